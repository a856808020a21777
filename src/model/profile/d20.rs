//! 3.0, 3.5, Pathfinder first edition and Starfinder.

use super::{
    Combat, EDGE_AND_POINT, EffectNames, Effects, Flag, MIND, Notation, Profile, Resistance, Table, Weapons, Wording,
};
use crate::model::{Amount, Fraction};

/// The immunities that the traits of each type give.
const TRAITS: Table = &[
    ("undead traits", MIND),
    (
        "undead traits",
        &[
            "poison",
            "sleep",
            "paralysis",
            "stunning",
            "disease",
            "death magic",
            "critical hits",
            "nonlethal damage",
            "ability drain",
            "energy drain",
            "fatigue",
            "exhaustion",
        ],
    ),
    ("construct traits", MIND),
    (
        "construct traits",
        &[
            "poison",
            "sleep",
            "paralysis",
            "stunning",
            "disease",
            "death magic",
            "necromancy",
            "critical hits",
            "nonlethal damage",
            "ability damage",
            "ability drain",
            "energy drain",
            "fatigue",
            "exhaustion",
        ],
    ),
    ("elemental traits", &["poison", "sleep", "paralysis", "stunning", "critical hits", "flanking"]),
    ("ooze traits", MIND),
    ("ooze traits", &["poison", "sleep", "paralysis", "polymorph", "stunning", "critical hits", "flanking", "gaze"]),
    ("plant traits", MIND),
    ("plant traits", &["poison", "sleep", "paralysis", "polymorph", "stunning", "critical hits"]),
];

pub(super) const PROFILE: Profile = Profile {
    name: "d20",
    wording: Wording {
        notation: Notation::Reduction,
        effect_names: EffectNames::Common,
        lists_pass_semicolons: false,
        regenerates_each_round: true,
        halves_and_doubles: false,
        samples: Some("`DR 10/silver or good`, `Immune fire`, `Resist cold 10` or `SR 20`"),
    },
    combat: Combat::Dice,
    weapons: Weapons {
        types: &[
            ("dagger", EDGE_AND_POINT),
            ("scythe", EDGE_AND_POINT),
            ("halberd", EDGE_AND_POINT),
            ("claw", EDGE_AND_POINT),
            ("morningstar", &["blunt", "piercing"]),
            ("morning star", &["blunt", "piercing"]),
            ("bite", &["blunt", "piercing", "slashing"]),
        ],
        best_type_counts: true,
        implies: &[
            ("holy", &["good"]),
            ("unholy", &["evil"]),
            ("axiomatic", &["lawful"]),
            ("anarchic", &["chaotic"]),
            ("epic", &["magic"]),
        ],
        magic_is_plus: true,
        epic_bonus: Some(6),
        passing_bonus: &[
            ("cold iron", 3),
            ("silver", 3),
            ("adamantine", 4),
            ("good", 5),
            ("evil", 5),
            ("lawful", 5),
            ("chaotic", 5),
        ],
        failure_is_noticed: false,
    },
    effects: Effects {
        covers: TRAITS,
        vulnerability: Some(Amount::Times(Fraction { numerator: 3, denominator: 2 })),
        spells_are_weapons: false,
    },
    resistance: Some(Resistance {
        chance: |figure, level| 5 * (figure - level - 1),
        scale: "how often d20 + caster level falls short of the figure",
        level_counts: true,
        adds_up: false,
        twin: None,
        dropping: "The creature may lower it by choice.",
        shattering: None,
        checks_weapon_powers: false,
        wards_bind_summoned: false,
    }),
    flags: &[
        Flag::Weapon,
        Flag::Dice,
        Flag::Magical,
        Flag::Saved,
        Flag::CasterLevel,
        Flag::Magic,
        Flag::Dropped,
        Flag::Summoned,
    ],
    sample_attacks: "`--weapon \"+1 longsword\" --damage 8`, `--effect fire --damage 20` or `--caster-level 9`",
};
