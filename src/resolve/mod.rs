//! What defenses do to an attack. This is the meaning of the model: the lints, `explain` and the proof
//! of a fix all ask here. Knows nothing of text or files.

mod applies;
mod attack;
mod bearing;
pub(crate) mod compare;
mod damage;
mod effects;
pub(crate) mod magic;
mod nephilim;
mod openhero;
mod outcome;
mod verdict;
pub(crate) mod weapons;

pub use attack::{Attack, AttackError};
pub use magic::MagicKind;
pub use outcome::Outcome;
pub use verdict::{Impact, Verdict};
pub(crate) use verdict::{check_words, judge};

use outcome::Step;

use crate::model::{Amount, Combat, Defense, DefenseKind, Ruleset, Vocabulary};
use crate::settings::{Rules, Settings};

/// A creature's defenses and the rules that they are played by.
#[derive(Clone, Copy)]
pub(crate) struct Defender<'a> {
    pub(crate) defenses: &'a [Defense],
    pub(crate) ruleset: Ruleset,
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) rules: &'a Rules,
}

impl<'a> Defender<'a> {
    pub(crate) fn new(defenses: &'a [Defense], ruleset: Ruleset, settings: &'a Settings) -> Self {
        Self { defenses, ruleset, vocabulary: &settings.vocabulary, rules: &settings.rules }
    }
}

pub(crate) fn resolve(defender: Defender, attack: &Attack) -> Result<Outcome, AttackError> {
    attack.check_flags(defender.ruleset)?;
    outcome_of(defender, attack)
}

fn outcome_of(defender: Defender, attack: &Attack) -> Result<Outcome, AttackError> {
    let is_common_spell = attack.effect.as_deref().and_then(effects::spell).is_some();
    let attack = &Attack { magical: attack.magical || is_common_spell, ..attack.clone() };
    let mut outcome = Outcome::new(defender.ruleset);
    match (defender.ruleset.profile().combat, &attack.weapon, &attack.effect) {
        (Combat::Layers, ..) => openhero::resolve(defender, attack, &mut outcome)?,
        (Combat::Ka, ..) => nephilim::resolve(defender, attack, &mut outcome)?,
        (Combat::Dice, Some(weapon), _) => weapons::resolve(defender, weapon, attack, &mut outcome)?,
        // Blunt, piercing and slashing damage is a weapon's in every ruleset.
        (Combat::Dice, _, Some(effect)) if defender.vocabulary.qualities.get(effect).is_some() => {
            let is_magic = attack.magic.map_or(attack.magical || attack.is_spell(), MagicKind::is_magical);
            if attack.is_spell() && is_magic && !defender.ruleset.profile().effects.spells_are_weapons {
                outcome.say("A spell's damage ignores damage reduction.");
                outcome.damage = attack.damage;
            } else {
                let magic = if is_magic { "magic " } else { "" };
                weapons::resolve(defender, &format!("{magic}{effect}"), attack, &mut outcome)?;
            }
            if attack.is_spell() {
                magic::resolve(defender, attack, &mut outcome)?;
            }
        }
        (Combat::Dice, _, effect) => {
            if let Some(effect) = effect {
                effects::resolve(defender, effect, attack, &mut outcome)?;
            }
            if attack.is_spell() {
                magic::resolve(defender, attack, &mut outcome)?;
            } else if effect.is_some() && attack.magical {
                magic::note_unchecked(defender, &mut outcome);
            }
        }
    }
    for open in defender.defenses {
        match open.kind {
            DefenseKind::Hardness { value }
                if let Some(damage @ 1..) = outcome.damage
                    && outcome.counts(open) =>
            {
                let left = damage.saturating_sub(value);
                outcome.steps.push(Step::Damage(Amount::Minus(value)));
                outcome.say(format!("Hardness {value} takes {}.", attack.reduction(damage, value)));
                outcome.damage = Some(left);
            }
            DefenseKind::Reference => outcome.depends(open, "points to other text, which could change this"),
            DefenseKind::Unread if open.from.is_some() && bearing::may_bear_on(attack, &open.text, defender) => {
                let why =
                    format!("The description says \"{}\", which could not be read and could change this.", open.text);
                outcome.doubt(&open.text, why);
            }
            DefenseKind::Unread if open.from.is_none() => {
                outcome.depends(open, "could not be read, and could change this")
            }
            DefenseKind::Other if attack.weapon.is_some() && bearing::is_bodiless(&open.text, defender) => {
                outcome.depends(open, "has no rule here, and could change this")
            }
            _ => {}
        }
    }
    Ok(outcome)
}
