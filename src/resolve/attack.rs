use std::fmt;

use super::MagicKind;
use crate::model::{Flag, Ruleset};

/// One attack. Each field is the flag of `specdef resolve` with the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// A weapon in words: "+1 silver piercing", "mace".
    pub weapon: Option<String>,
    /// An effect or type of damage: "fire", "sleep".
    pub effect: Option<String>,
    /// The damage rolled.
    pub damage: Option<u32>,
    /// How many dice were rolled for it.
    pub dice: Option<u32>,
    /// The attacker's own Hit Dice, such as "6+2".
    pub hit_dice: Option<String>,
    /// The effect is magical.
    pub magical: bool,
    /// The creature made its saving throw.
    pub saved: bool,
    /// The caster's level.
    pub caster_level: Option<u32>,
    /// How the magic reaches the creature.
    pub magic: Option<MagicKind>,
    /// The creature has dropped its magic resistance.
    pub dropped: bool,
    /// The creature was conjured or summoned.
    pub summoned: bool,
    /// The days that an item takes to attune.
    pub attune_days: Option<u32>,
    /// OpenHero: the damage is not aimed at the creature.
    pub environmental: bool,
    /// OpenHero: the attack roll was a Critical Success.
    pub critical: bool,
    /// OpenHero: the d100 against AR.
    pub roll: Option<u32>,
    /// OpenHero: the d100 against cover.
    pub cover_roll: Option<u32>,
    /// OpenHero: the attack skips armor and cover.
    pub bypass_armor: bool,
    /// Nephilim: the Ka of an Ar-Kaïm that is aimed at.
    pub target_ka: Option<String>,
    /// Nephilim: the spell's Difficulty.
    pub difficulty: Option<u32>,
    /// Nephilim: the attack steals Ka.
    pub drain: bool,
    /// No dice have been rolled, and no flag can be added: the answer is to be in words, with doubts for what is missing.
    pub(crate) unrolled: bool,
}

/// Why an attack cannot be resolved. The message says what to give instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackError(String);

impl AttackError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for AttackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for AttackError {}

pub(super) fn refuse<T>(message: impl Into<String>) -> Result<T, AttackError> {
    Err(AttackError::new(message))
}

impl Attack {
    /// Whether it asks about magic resistance.
    pub(super) fn is_spell(&self) -> bool {
        self.caster_level.is_some()
            || self.magic.is_some()
            || self.attune_days.is_some()
            || (self.dropped && self.effect.is_none())
    }

    pub(super) fn needed_damage(&self) -> Result<u32, AttackError> {
        self.damage
            .ok_or_else(|| AttackError::new("the answer depends on the damage rolled; add it, as in `--damage 8`"))
    }

    /// What taking away so many points does, as the end of a sentence.
    pub(super) fn reduction(&self, damage: u32, points: u32) -> String {
        match self.unrolled {
            true => format!("{points} off the damage"),
            false => format!("{damage} down to {}", damage.saturating_sub(points)),
        }
    }

    /// The flags that are given, of those that not every game has.
    fn flags(&self) -> impl Iterator<Item = (&'static str, Flag)> {
        let flags = [
            ("weapon", Flag::Weapon, self.weapon.is_some()),
            ("dice", Flag::Dice, self.dice.is_some()),
            ("hit-dice", Flag::HitDice, self.hit_dice.is_some()),
            ("magical", Flag::Magical, self.magical),
            ("saved", Flag::Saved, self.saved),
            ("caster-level", Flag::CasterLevel, self.caster_level.is_some()),
            ("magic", Flag::Magic, self.magic.is_some()),
            ("dropped", Flag::Dropped, self.dropped),
            ("summoned", Flag::Summoned, self.summoned),
            ("attune-days", Flag::AttuneDays, self.attune_days.is_some()),
            ("environmental", Flag::Environmental, self.environmental),
            ("critical", Flag::Critical, self.critical),
            ("roll", Flag::Roll, self.roll.is_some()),
            ("cover-roll", Flag::CoverRoll, self.cover_roll.is_some()),
            ("bypass-armor", Flag::BypassArmor, self.bypass_armor),
            ("target-ka", Flag::TargetKa, self.target_ka.is_some()),
            ("difficulty", Flag::Difficulty, self.difficulty.is_some()),
            ("drain", Flag::Drain, self.drain),
        ];
        flags.into_iter().filter(|&(.., is_given)| is_given).map(|(name, flag, _)| (name, flag))
    }

    /// Refuses flags that mean nothing in this ruleset or beside each other.
    pub(super) fn check_flags(&self, ruleset: Ruleset) -> Result<(), AttackError> {
        let example = ruleset.profile().sample_attacks;
        if let Some((flag, kind)) = self.flags().find(|(_, kind)| !ruleset.profile().flags.contains(kind)) {
            let homes = Ruleset::ALL.iter().filter(|home| home.profile().flags.contains(&kind));
            let homes = crate::text::join(homes.map(|home| format!("`{home}`")), "or");
            return refuse(format!(
                "`--{flag}` means nothing under `{ruleset}`; choose {homes} with `--ruleset`, or ask with {example}"
            ));
        }
        let (weapon, effect) = (self.weapon.is_some(), self.effect.is_some());
        if weapon && (effect || self.is_spell() || self.saved || self.summoned) {
            refuse("a weapon and an effect or spell are two attacks; ask about each by itself")
        } else if weapon && self.magical {
            refuse(
                "`--magical` is for effects; say it in the weapon, as in `--weapon \"+1 mace\"` \
                    or `--weapon \"magic mace\"`",
            )
        } else if self.hit_dice.is_some() && !weapon {
            refuse("`--hit-dice` counts only for a weapon; add one, as in `--weapon claw`")
        } else if !weapon && !effect && (self.difficulty.is_none() && !self.is_spell() || self.damage.is_some()) {
            refuse(format!("say what the attack is, as in {example}"))
        } else if [self.dice, self.caster_level, self.attune_days].contains(&Some(0)) {
            refuse("`--dice`, `--caster-level` and `--attune-days` start at 1")
        } else if [self.roll, self.cover_roll].iter().flatten().any(|roll| !(1..=100).contains(roll)) {
            refuse("a d100 roll is from 1 to 100")
        } else {
            Ok(())
        }
    }
}
