//! The house rules, and the two editions of AD&D. They differ only in magic resistance.

use super::{Combat, EDGE_AND_POINT, EffectNames, Effects, Flag, Notation, Profile, Resistance, Weapons, Wording};
use crate::model::Ruleset;

/// The house figure is this much higher than first edition's for the same chances.
const GAP: i64 = 55;

pub(super) const SECOND: Profile = Profile {
    name: "adnd2",
    wording: Wording {
        notation: Notation::Slash,
        effect_names: EffectNames::Common,
        renames: &[],
        lists_pass_semicolons: false,
        regenerates_each_round: false,
        halves_and_doubles: false,
        samples: None,
    },
    combat: Combat::Dice,
    weapons: Weapons {
        types: &[
            ("dagger", EDGE_AND_POINT),
            ("knife", EDGE_AND_POINT),
            ("short sword", EDGE_AND_POINT),
            ("shortsword", EDGE_AND_POINT),
        ],
        best_type_counts: false,
        implies: &[],
        magic_is_plus: true,
        epic_bonus: None,
        passing_bonus: &[],
        failure_is_noticed: true,
    },
    effects: Effects { covers: &[], vulnerability: None, spells_are_weapons: true },
    resistance: Some(Resistance {
        chance: |figure, _| figure,
        scale: "the figure itself, whatever the caster's level",
        level_counts: false,
        adds_up: false,
        twin: None,
        dropping: "The creature may lower it by choice.",
        shattering: Some("a major action of 6 segments"),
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
        Flag::HitDice,
    ],
    sample_attacks: "`--weapon \"+1 longsword\" --damage 8`, `--effect fire --damage 20` or `--caster-level 9`",
};

pub(super) const FIRST: Profile = Profile {
    name: "adnd1",
    resistance: Some(Resistance {
        chance: |figure, level| figure + 5 * (11 - level),
        scale: "the figure against an 11th-level caster, 5% more for each level below and 5% less for each above",
        level_counts: true,
        adds_up: true,
        twin: Some((Ruleset::House, GAP)),
        dropping: "Dropping it takes 6 segments, and damage makes the creature start again. It returns after 14 segments.",
        shattering: Some("a major action of 6 segments"),
        checks_weapon_powers: false,
        wards_bind_summoned: false,
    }),
    ..SECOND
};

pub(super) const HOUSE: Profile = Profile {
    name: "house",
    resistance: Some(Resistance {
        chance: |figure, level| figure - 5 * level,
        scale: "the figure less 5% for each caster level",
        level_counts: true,
        adds_up: true,
        twin: Some((Ruleset::Adnd1, -GAP)),
        dropping: "Dropping it is a major action. It stays down to the end of the next round, and a minor action keeps \
            it down a round more.",
        shattering: Some("a major action"),
        checks_weapon_powers: true,
        wards_bind_summoned: true,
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
        Flag::HitDice,
        Flag::AttuneDays,
    ],
    ..SECOND
};
