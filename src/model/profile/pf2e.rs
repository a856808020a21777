//! Pathfinder second edition, from before and after the remaster.

use super::{Combat, EDGE_AND_POINT, EffectNames, Effects, Flag, MIND, Notation, Profile, Weapons, Wording};

const AXE: &[&str] = &["slashing", "axe"];

pub(super) const PROFILE: Profile = Profile {
    name: "pf2e",
    wording: Wording {
        notation: Notation::PointLists,
        effect_names: EffectNames::Own,
        renames: &[("mind-affecting", &["mental"]), ("paralysis", &["paralyzed"])],
        lists_pass_semicolons: true,
        regenerates_each_round: true,
        halves_and_doubles: false,
        samples: Some("`Immunities fire`, `Weaknesses cold iron 5` or `Resistances physical 5 (except silver)`"),
    },
    combat: Combat::Dice,
    weapons: Weapons {
        types: &[
            ("axe", AXE),
            ("battle axe", AXE),
            ("battleaxe", AXE),
            ("greataxe", AXE),
            ("dagger", EDGE_AND_POINT),
            ("shortsword", EDGE_AND_POINT),
        ],
        best_type_counts: true,
        implies: &[],
        magic_is_plus: false,
        epic_bonus: None,
        passing_bonus: &[],
        failure_is_noticed: false,
    },
    effects: Effects {
        covers: &[
            ("mental", MIND),
            ("paralyzed", &["paralysis"]),
            ("blinded", &["blindness"]),
            ("fatigued", &["fatigue"]),
            ("nonlethal", &["nonlethal damage"]),
        ],
        vulnerability: None,
        spells_are_weapons: true,
    },
    resistance: None,
    flags: &[Flag::Weapon, Flag::Dice, Flag::Magical, Flag::Saved],
    sample_attacks: "`--weapon \"magic longsword\" --damage 8` or `--effect fire --damage 20`",
};
