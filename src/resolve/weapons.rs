//! Weapons against defenses, in every ruleset but OpenHero and Nephilim.

use super::Defender;
use super::applies::amount_against;
use super::attack::{Attack, AttackError, refuse};
use super::damage::{Roll, TYPICAL_ROLL, decisive, settle, stops_all};
use super::outcome::{Outcome, cite};
use crate::model::{Alternative, Amount, Class, Defense, DefenseKind, HitDice, QualityKind, Weapon, listed_for};
use crate::text::nearest;

impl Defender<'_> {
    /// The weapon with all that its bonus and qualities bring with them.
    pub(crate) fn completed(self, mut weapon: Weapon) -> Weapon {
        let implied: Vec<String> =
            weapon.qualities.iter().flat_map(|quality| self.vocabulary.implied_by(quality)).cloned().collect();
        weapon.qualities.extend(implied);
        let profile = &self.ruleset.profile().weapons;
        let by_the_rules: Vec<&str> =
            weapon.qualities.iter().flat_map(|quality| listed_for(profile.implies, quality)).collect();
        weapon.qualities.extend(by_the_rules.into_iter().map(str::to_owned));
        if profile.magic_is_plus && weapon.qualities.iter().any(|quality| quality == "magic") {
            weapon.plus = weapon.plus.max(1);
        }
        let mut add = |quality: &str, holds: bool| weapon.qualities.extend(holds.then(|| quality.to_owned()));
        add("magic", weapon.plus > 0);
        add("epic", profile.epic_bonus.is_some_and(|epic| weapon.plus >= epic));
        if self.rules.bonus_passes_reduction {
            profile.passing_bonus.iter().for_each(|&(quality, bonus)| add(quality, weapon.plus >= bonus));
        }
        if !weapon.qualities.iter().any(|quality| quality == "missile") {
            weapon.qualities.push("melee".to_owned());
        }
        weapon
    }

    /// The protection and the vulnerability that count against a weapon, of those that always hold.
    pub(crate) fn against_weapon(self, weapon: &Weapon) -> Vec<Amount> {
        let weapon = self.completed(weapon.clone());
        let always = self.defenses.iter().filter(|defense| defense.condition.is_none());
        let amounts: Vec<((), Amount)> =
            always.filter_map(|defense| Some(((), amount_against(&defense.kind, &weapon)??))).collect();
        decisive(&amounts, TYPICAL_ROLL).into_iter().flatten().map(|((), amount)| amount).collect()
    }
}

/// Reads "+1 silver longsword".
pub(super) fn described(defender: Defender, text: &str, takes_any_word: bool) -> Result<Weapon, AttackError> {
    let vocabulary = defender.vocabulary;
    let lower = text.to_lowercase().replace('+', " +");
    let words: Vec<&str> =
        lower.split([' ', '-', ',']).filter(|word| !matches!(*word, "" | "a" | "an" | "and" | "weapon")).collect();
    let mentioned = |word: &str| mentioned_qualities(defender.defenses).any(|quality| quality == word);
    let mut weapon = Weapon::default();
    let mut at = 0;
    while let Some(&word) = words.get(at) {
        let ahead = |ahead: usize| words.get(at + ahead).copied();
        let named = [&vocabulary.qualities, &vocabulary.weapons]
            .into_iter()
            .filter_map(|lexicon| lexicon.longest(ahead))
            .max_by_key(|(length, _)| *length);
        at += if let Some(Ok(plus)) = word.strip_prefix('+').map(str::parse) {
            weapon.plus = plus;
            1
        } else if word == "sharp" {
            return refuse("a sharp weapon may be piercing or slashing; say which");
        } else if let Some((length, ())) = vocabulary.class(Class::Mundane).longest(ahead) {
            length
        } else if let Some((length, ())) = vocabulary.class(Class::Magical).longest(ahead) {
            weapon.qualities.push("magic".to_owned());
            length
        } else if let Some((length, qualities)) = named {
            let name = words[at..at + length].join(" ");
            let own: Vec<String> =
                listed_for(defender.ruleset.profile().weapons.types, &name).map(str::to_owned).collect();
            weapon.qualities.extend(if own.is_empty() { qualities.clone() } else { own });
            length
        } else if takes_any_word || mentioned(word) {
            weapon.qualities.push(word.to_owned());
            1
        } else {
            let near = nearest(word, vocabulary.qualities.single_words().chain(vocabulary.weapons.single_words()));
            let advice = near.map_or(
                "describe it by bonus, material and type, as in `--weapon \"+1 silver piercing\"`".to_owned(),
                |near| format!("did you mean `{near}`?"),
            );
            return refuse(format!("`{word}` is no weapon word that specdef knows; {advice}"));
        };
    }
    if words.is_empty() {
        return refuse("describe the weapon, as in `--weapon \"+1 silver piercing\"` or `--weapon mace`");
    }
    Ok(weapon)
}

pub(crate) fn mentioned_alternatives<'a>(
    defenses: impl IntoIterator<Item = &'a Defense>,
) -> impl Iterator<Item = &'a Alternative> {
    defenses.into_iter().flat_map(|defense| match &defense.kind {
        DefenseKind::Weapon { against, unless, .. } => against.iter().chain(unless),
        DefenseKind::Resist { unless, .. } => [].iter().chain(unless),
        _ => [].iter().chain(&[]),
    })
}

fn mentioned_qualities(defenses: &[Defense]) -> impl Iterator<Item = &str> {
    mentioned_alternatives(defenses).flat_map(|one| &one.qualities).map(String::as_str)
}

/// A monster's own Hit Dice count as a plus, with any weapon.
fn count_hit_dice(
    defender: Defender,
    dice: &str,
    weapon: &mut Weapon,
    outcome: &mut Outcome,
) -> Result<(), AttackError> {
    let dice: HitDice = dice.parse().map_err(AttackError::new)?;
    let steps = defender.rules.hit_dice_as_plus.iter().take_while(|&&step| step <= dice).count();
    let plus = u32::try_from(steps).unwrap_or(u32::MAX);
    outcome.say(match plus {
        0 => format!("{dice} Hit Dice are too few to count as a magic weapon."),
        _ => format!(
            "{dice} Hit Dice count as a +{plus} weapon, though never as a material. Dice \
            from class levels do not count."
        ),
    });
    weapon.plus = weapon.plus.max(plus);
    Ok(())
}

/// What the answer would turn on if the weapon's description said it.
fn check_complete(
    defender: Defender,
    weapon: &Weapon,
    attack: &Attack,
    outcome: &mut Outcome,
) -> Result<(), AttackError> {
    let kind = |quality: &str| defender.vocabulary.quality_kind(quality);
    let lacks = |wanted| !weapon.qualities.iter().any(|quality| kind(quality) == wanted);
    let matters = |quality: &&str| {
        let mut with = weapon.clone();
        with.qualities.push((*quality).to_owned());
        defender.against_weapon(&with) != defender.against_weapon(weapon)
    };
    if lacks(QualityKind::Type)
        && mentioned_qualities(defender.defenses)
            .filter(|quality| kind(quality) == QualityKind::Type)
            .any(|quality| matters(&quality))
    {
        let advice = "add `blunt`, `piercing` or `slashing`, or a name such as `mace`";
        if !attack.unrolled {
            return refuse(format!("the answer depends on the weapon's type; {advice}"));
        }
        outcome.doubt("the weapon's type", format!("The weapon's type could change this; {advice}."));
    }
    let mut everyday =
        mentioned_qualities(defender.defenses).filter(|quality| matches!(*quality, "metal" | "wood" | "steel"));
    if lacks(QualityKind::Material)
        && let Some(material) = everyday.find(matters)
    {
        outcome.doubt(
            "the weapon's material",
            format!("The weapon is taken not to be {material}, which would change this. Name its material to be sure."),
        );
    }
    Ok(())
}

/// Of a weapon with several types, the one that does most harm, where the attacker may choose.
fn with_best_type(defender: Defender, weapon: Weapon, outcome: &mut Outcome) -> Weapon {
    let is_type = |quality: &&String| defender.vocabulary.quality_kind(quality) == QualityKind::Type;
    let types: Vec<&String> = weapon.qualities.iter().filter(is_type).collect();
    if types.len() < 2 {
        return weapon;
    }
    let only = |kept: &String| {
        let mut one = weapon.clone();
        one.qualities.retain(|quality| quality == kept || !is_type(&quality));
        one
    };
    let harm = |one: &Weapon| defender.against_weapon(one).into_iter().fold(TYPICAL_ROLL, Roll::after).points;
    let best =
        types.iter().copied().max_by_key(|kept| harm(&only(kept))).filter(|kept| harm(&only(kept)) > harm(&weapon));
    let all = crate::text::join(types.iter().map(|name| (*name).clone()), "and");
    match best.filter(|_| defender.ruleset.profile().weapons.best_type_counts) {
        Some(kept) => {
            outcome.say(format!("The weapon is {all}, and counts as {kept}, which does most."));
            only(kept)
        }
        None => {
            outcome.say(format!("The weapon is taken to be {all}."));
            weapon
        }
    }
}

pub(super) fn resolve(
    defender: Defender,
    text: &str,
    attack: &Attack,
    outcome: &mut Outcome,
) -> Result<(), AttackError> {
    let mut weapon = described(defender, text, attack.unrolled)?;
    if let Some(dice) = &attack.hit_dice {
        count_hit_dice(defender, dice, &mut weapon, outcome)?;
    }
    check_complete(defender, &weapon, attack, outcome)?;
    let weapon = defender.completed(with_best_type(defender, weapon, outcome));
    let concerned: Vec<_> = defender
        .defenses
        .iter()
        .filter_map(|defense| Some((defense, amount_against(&defense.kind, &weapon)?)))
        .collect();
    let amounts: Vec<(&Defense, Amount)> = concerned
        .iter()
        .filter(|(defense, _)| defense.condition.is_none())
        .filter_map(|&(defense, amount)| Some((defense, amount?)))
        .collect();
    settle(&amounts, attack, outcome)?;
    let stopped = stops_all(&amounts);
    for &(defense, amount) in concerned.iter().filter(|_| !stopped) {
        if outcome.counts(defense) && amount.is_none() {
            outcome.unmeasured(defense, defense.kind.measure_of_weapons().unwrap_or_default().stance);
        }
    }
    if amounts.is_empty() {
        let escaped = defender
            .defenses
            .iter()
            .filter(|defense| defense.kind.weapons().is_some() && !concerned.iter().any(|(other, _)| other == defense));
        escaped.for_each(|defense| outcome.say(format!("{} does not hold against this weapon.", cite(defense))));
        outcome.say("The weapon does its full damage.");
    }
    if defender.ruleset.profile().weapons.failure_is_noticed {
        outcome.noticed = Some(stopped);
        if stopped {
            outcome.say("The attacker notices at the end of the round after the first hit.");
        } else if amounts.iter().any(|(_, amount)| !amount.is_increase()) {
            outcome.say("The attacker does not notice a partial resistance.");
        }
    }
    Ok(())
}
