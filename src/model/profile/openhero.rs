//! OpenHero.

use super::{Combat, EffectNames, Effects, Flag, Notation, Profile, Weapons, Wording};

pub(super) const PROFILE: Profile = Profile {
    name: "openhero",
    wording: Wording {
        notation: Notation::Ratings,
        effect_names: EffectNames::Open,
        renames: &[],
        lists_pass_semicolons: false,
        regenerates_each_round: false,
        halves_and_doubles: false,
        samples: Some("`Resistance: cold`, `AR 40`, `SR 3` or `DR 2`"),
    },
    combat: Combat::Layers,
    weapons: Weapons {
        types: &[],
        best_type_counts: false,
        implies: &[],
        magic_is_plus: true,
        epic_bonus: None,
        passing_bonus: &[],
        failure_is_noticed: false,
    },
    effects: Effects { covers: &[("thermal", &["fire", "lava"])], vulnerability: None, spells_are_weapons: true },
    resistance: None,
    flags: &[Flag::Environmental, Flag::Critical, Flag::Roll, Flag::CoverRoll, Flag::BypassArmor],
    sample_attacks: "`--effect physical --damage 8`",
};
