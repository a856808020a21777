//! Fifth edition, of 2014 and 2024.

use super::{Combat, EffectNames, Effects, Flag, Notation, Profile, Weapons, Wording};

pub(super) const PROFILE: Profile = Profile {
    name: "5e",
    wording: Wording {
        notation: Notation::DamageLists,
        effect_names: EffectNames::Closed,
        renames: &[],
        lists_pass_semicolons: true,
        regenerates_each_round: false,
        halves_and_doubles: true,
        samples: Some("`fire` or `bludgeoning, piercing, and slashing from nonmagical attacks`"),
    },
    combat: Combat::Dice,
    weapons: Weapons {
        types: &[("morningstar", &["piercing"]), ("morning star", &["piercing"])],
        best_type_counts: false,
        implies: &[],
        magic_is_plus: false,
        epic_bonus: None,
        passing_bonus: &[],
        failure_is_noticed: false,
    },
    effects: Effects {
        covers: &[
            ("blinded", &["blindness"]),
            ("charmed", &["charm"]),
            ("deafened", &["deafness"]),
            ("frightened", &["fear"]),
            ("paralyzed", &["paralysis"]),
            ("petrified", &["petrification"]),
            ("stunned", &["stunning"]),
        ],
        vulnerability: None,
        spells_are_weapons: true,
    },
    resistance: None,
    flags: &[Flag::Weapon, Flag::Dice, Flag::Magical, Flag::Saved],
    sample_attacks: "`--weapon \"magic longsword\" --damage 8` or `--effect fire --damage 20`",
};
