//! Effects against immunities, resistances and vulnerabilities.

use super::applies::{Blow, Strike, applies};
use super::attack::{Attack, AttackError, refuse};
use super::damage::{SAMPLE_ROLLS, settle, taken};
use super::outcome::{Outcome, Step, cite};
use super::{Defender, MagicKind};
use crate::model::{Amount, Class, Defense, EffectNames, Measure, Stance, listed_for};
use crate::text::nearest;

/// A common spell, and the magical effect that it is.
#[derive(Clone, Copy)]
pub(super) struct Spell {
    name: &'static str,
    effect: &'static str,
    /// What a defense against just this spell is called.
    own_effect: &'static str,
}

const SPELLS: [Spell; 4] = [
    Spell { name: "fireball", effect: "fire", own_effect: "fireballs" },
    Spell { name: "lightning bolt", effect: "electricity", own_effect: "lightning bolt" },
    Spell { name: "cone of cold", effect: "cold", own_effect: "cone of cold" },
    Spell { name: "magic missile", effect: "magic missile", own_effect: "magic missile" },
];

pub(super) fn spell(text: &str) -> Option<Spell> {
    SPELLS.into_iter().find(|spell| text.trim().trim_end_matches('s').eq_ignore_ascii_case(spell.name))
}

/// All that a set of entries does to a blow.
#[derive(Debug, Default)]
pub(super) struct Shield<'a> {
    immunity: Option<&'a Defense>,
    chance: Option<(u32, &'a Defense)>,
    /// The best bonus and the worst penalty.
    saves: [Option<(i32, &'a Defense)>; 2],
    advantage: Option<&'a Defense>,
    amounts: Vec<(&'a Defense, Amount)>,
    unmeasured: Vec<(&'a Defense, Stance)>,
}

impl<'a> Shield<'a> {
    pub(super) fn of(defenses: impl IntoIterator<Item = &'a Defense>, blow: Blow) -> Self {
        let mut shield = Self::default();
        for (defense, measure) in
            defenses.into_iter().filter_map(|defense| Some((defense, applies(&defense.kind, Strike::Effect(blow))?)))
        {
            if measure.stance == Stance::Immune {
                shield.immunity = Some(defense);
                shield.amounts.push((defense, measure.damage.unwrap_or(Amount::NONE)));
                continue;
            }
            if measure.chance > shield.chance.map(|(best, _)| best) {
                shield.chance = measure.chance.map(|chance| (chance, defense));
            }
            if let Some(save) = measure.save {
                let held = &mut shield.saves[usize::from(save < 0)];
                if held.is_none_or(|(best, _)| save.unsigned_abs() > best.unsigned_abs()) {
                    *held = Some((save, defense));
                }
            }
            shield.advantage = shield.advantage.or(measure.advantage.then_some(defense));
            shield.amounts.extend(
                measure.damage_on_save.filter(|_| blow.saved).or(measure.damage).map(|amount| (defense, amount)),
            );
            shield.unmeasured.extend(measure.is_bare().then_some((defense, measure.stance)));
        }
        shield
    }

    fn save_modifier(&self) -> Option<i32> {
        self.saves.iter().flatten().map(|(save, _)| *save).reduce(i32::saturating_add)
    }

    /// Equal for two shields just when no attack can tell them apart.
    pub(super) fn profile(&self) -> impl PartialEq + use<'a> {
        let heals = self.amounts.iter().any(|(_, amount)| *amount == Amount::Heals);
        let has = |stance| self.unmeasured.iter().any(|(_, own)| *own == stance);
        let open = self.immunity.is_none().then(|| {
            let damage = SAMPLE_ROLLS.map(|roll| taken(&self.amounts, roll));
            (
                self.chance.map(|(chance, _)| chance),
                self.save_modifier(),
                self.advantage.is_some(),
                damage,
                has(Stance::Resist),
            )
        });
        (heals, open, has(Stance::Vulnerable))
    }
}

/// The effect's name in the model, if we know it or the creature has a defense against it.
fn named(defender: Defender, text: &str) -> Result<String, AttackError> {
    let lower = text.trim().to_lowercase();
    let words: Vec<&str> = lower.split([' ', '-']).collect();
    let own = defender.defenses.iter().filter_map(|defense| defense.kind.effect()).map(|(effect, ..)| effect);
    let is_games_own = defender.ruleset.wording().effect_names == EffectNames::Own
        && (own.clone().any(|effect| effect == lower) || defender.vocabulary.is(Class::SecondEditionWord, &lower));
    match defender.vocabulary.effect(defender.ruleset, |at| words.get(at).copied()) {
        _ if is_games_own => Ok(lower),
        Some((length, effect)) if length == words.len() => Ok(effect.to_owned()),
        _ if own.clone().any(|effect| effect == lower) || defender.vocabulary.fifth.conditions.contains(&lower) => {
            Ok(lower)
        }
        _ => {
            let advice = match nearest(&lower, defender.vocabulary.effects.single_words().chain(own)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "name one such as `fire`, `poison` or `sleep`, and add `--magical` if it is magic".to_owned(),
            };
            refuse(format!(
                "`{text}` is no effect that specdef knows, and none that is named in the defenses; {advice}"
            ))
        }
    }
}

/// Refuses words that are no effect, common spell or type of weapon.
pub(super) fn check_known(defender: Defender, text: &str) -> Result<(), AttackError> {
    if spell(text).is_some() || defender.vocabulary.qualities.get(text).is_some() {
        return Ok(());
    }
    named(defender, text).map(drop)
}

/// Whether the effect may come with a damage roll.
pub(super) fn may_deal_damage(defender: Defender, text: &str) -> bool {
    let effect = named(defender, spell(text).map_or(text, |spell| spell.effect));
    effect.is_ok_and(|effect| defender.vocabulary.deals_damage(&effect) != Some(false))
        || defender.vocabulary.qualities.get(text).is_some()
}

pub(super) fn resolve(
    defender: Defender,
    text: &str,
    attack: &Attack,
    outcome: &mut Outcome,
) -> Result<(), AttackError> {
    let spell = spell(text);
    let effect = match named(defender, spell.map_or(text, |spell| spell.effect)) {
        // Some other creature has a defense against it, or it would have been refused.
        Err(_) if attack.unrolled => text.to_lowercase(),
        Err(_) if attack.is_spell() => {
            outcome.doubt(
                text,
                format!("`{text}` is no spell that specdef knows, so a defense against its effect is not counted."),
            );
            text.to_lowercase()
        }
        named => named?,
    };
    let profile = &defender.ruleset.profile().effects;
    let also: Vec<&str> = profile.covering(&effect).chain(spell.map(|spell| spell.own_effect)).collect();
    let magical = attack.magic.map_or(attack.magical || attack.is_spell(), MagicKind::is_magical);
    let blow = Blow { effect: &effect, also: &also, magical, saved: attack.saved };
    let mut shield = Shield::of(defender.defenses.iter().filter(|defense| defense.condition.is_none()), blow);
    if let Some(amount) = profile.vulnerability.filter(|_| defender.vocabulary.deals_damage(&effect) == Some(true)) {
        let weaknesses = shield.unmeasured.extract_if(.., |(_, stance)| *stance == Stance::Vulnerable);
        shield.amounts.extend(weaknesses.map(|(defense, _)| (defense, amount)));
    }
    if attack.dropped {
        outcome.say("A listed resistance or immunity cannot be dropped.");
    }
    outcome.chance_to_resist = Some(0);
    if let Some(immunity) = shield.immunity {
        outcome.chance_to_resist = Some(100);
        outcome.say(format!("It is immune to {effect}: {}.", cite(immunity)));
        return if attack.damage.is_some() { settle(&shield.amounts, attack, outcome) } else { Ok(()) };
    }
    if let Some((chance, defense)) = shield.chance {
        outcome.add_chance(chance);
        outcome.say(format!("It has a {chance}% chance to ignore {effect}: {}.", cite(defense)));
    }
    outcome.save_modifier = shield.save_modifier();
    for (save, defense) in shield.saves.into_iter().flatten() {
        outcome.say(format!("It saves at {save:+}: {}.", cite(defense)));
    }
    if let Some(defense) = shield.advantage {
        outcome.steps.push(Step::SaveAdvantage);
        outcome.say(format!("It has advantage on the saving throw: {}.", cite(defense)));
    }
    let unguarded = outcome.because.len() == usize::from(attack.dropped)
        && shield.amounts.is_empty()
        && shield.unmeasured.is_empty();
    if attack.damage.is_some() || !shield.amounts.is_empty() && defender.vocabulary.deals_damage(&effect) != Some(false)
    {
        settle(&shield.amounts, attack, outcome)?;
    }
    if attack.saved
        && !shield
            .amounts
            .iter()
            .any(|(defense, _)| defense.kind.effect().is_some_and(|(.., measure)| measure.damage_on_save.is_some()))
    {
        outcome.say("No defense turns on the saving throw; what the save does is up to the attack's own rules.");
    }
    for (defense, stance) in shield.unmeasured {
        outcome.unmeasured(defense, stance);
    }
    note_near_misses(defender, blow, attack, outcome);
    let is_immune_to_spells = |defense: &Defense| {
        blow.magical && matches!(defense.kind.effect(), Some(("spells", _, Measure { stance: Stance::Immune, .. })))
    };
    if unguarded && !defender.defenses.iter().any(is_immune_to_spells) {
        outcome.say(format!("It has no defense that is sure to hold against {effect}."));
    }
    Ok(())
}

/// Entries that were left out and that a game master may want to count.
fn note_near_misses(defender: Defender, blow: Blow, attack: &Attack, outcome: &mut Outcome) {
    for defense in defender.defenses {
        let Some((effect, magical, _)) = defense.kind.effect() else { continue };
        let is_settled = listed_for(defender.ruleset.profile().effects.covers, effect).next().is_some();
        let broader =
            !is_settled && defender.vocabulary.may_cover(effect, blow.effect) || effect == "spells" && blow.magical;
        if applies(&defense.kind, Strike::Effect(blow)).is_some() {
            outcome.counts(defense);
        } else if effect == blow.effect {
            let (kind, advice) = if magical == Some(true) { ("magical", "add") } else { ("ordinary", "leave out") };
            outcome
                .say(format!("{} holds only against {kind} {effect}; {advice} `--magical` for that.", cite(defense)));
        } else if broader && !(effect == "spells" && attack.is_spell()) {
            outcome.depends(defense, &format!("may take in {}, as the game master rules", blow.effect));
        }
    }
}
