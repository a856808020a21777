//! OpenHero: immunity, resistance and vulnerability, then AR, cover, SR and DR, in that order.

use super::Defender;
use super::attack::{Attack, AttackError, refuse};
use super::outcome::{Outcome, Step, cite};
use crate::model::{Amount, Defense, DefenseKind, Stance, WEAPON_TYPES};
use crate::text::typo_of;

/// The entry's stance, if it concerns this type of damage.
fn stance_against(defense: &Defense, damage_type: &str) -> Option<Stance> {
    if let Some((set, measure)) = defense.kind.weapons() {
        let typed = set.against.iter().any(|one| one.sole_quality() == Some(damage_type));
        return (typed || set.against.is_empty() && is_physical(damage_type)).then_some(measure.stance);
    }
    defense
        .kind
        .effect()
        .filter(|(effect, ..)| *effect == damage_type || *effect == "all")
        .map(|(.., measure)| measure.stance)
}

fn is_physical(damage_type: &str) -> bool {
    damage_type == "physical" || WEAPON_TYPES.contains(&damage_type)
}

/// Damage types are open, so only a near miss of one of the creature's own is refused.
fn damage_type(defender: Defender, attack: &Attack) -> Result<String, AttackError> {
    let given = attack.effect.as_deref().unwrap_or_default().trim().to_lowercase();
    let own = defender
        .defenses
        .iter()
        .filter_map(|defense| defense.kind.effect())
        .map(|(effect, ..)| effect)
        .chain(["physical"]);
    let same = |effect: &&str| {
        defender
            .vocabulary
            .effects
            .get(effect)
            .is_some_and(|meaning| defender.vocabulary.effects.get(&given) == Some(meaning))
    };
    if let Some([weapon_type]) = defender.vocabulary.qualities.get(&given).map(Vec::as_slice) {
        return Ok(weapon_type.clone());
    }
    match (own.clone().find(same), typo_of(&given, own)) {
        (Some(effect), _) => Ok(effect.to_owned()),
        (None, Some(near)) if !defender.vocabulary.knows(&given) => {
            refuse(format!("the creature has no defense against `{given}`; did you mean `{near}`?"))
        }
        _ => Ok(given),
    }
}

pub(super) fn resolve(defender: Defender, attack: &Attack, outcome: &mut Outcome) -> Result<(), AttackError> {
    if attack.environmental && attack.critical {
        return refuse("environmental damage has no attack roll; leave out `--critical` or `--environmental`");
    }
    let damage_type = damage_type(defender, attack)?;
    let mut damage = attack.needed_damage()?;
    let mut stances: Vec<(Stance, &Defense)> = defender
        .defenses
        .iter()
        .filter_map(|defense| {
            let mut names = std::iter::once(damage_type.as_str())
                .chain(defender.ruleset.profile().effects.covering(&damage_type).map(|name| name as &str));
            Some((names.find_map(|name| stance_against(defense, name))?, defense))
        })
        .collect();
    stances.retain(|(_, defense)| outcome.counts(defense));
    stances.dedup_by_key(|(stance, _)| *stance);
    for (stance, defense) in stances {
        damage = by_stance(stance, defense, damage, attack, outcome);
    }
    let mut rating = |value_of: fn(&DefenseKind) -> Option<u32>| {
        let rated = defender.defenses.iter().filter_map(|defense| Some((value_of(&defense.kind)?, defense)));
        rated.filter(|(_, defense)| outcome.counts(defense)).map(|(value, _)| value).max()
    };
    let armor = rating(|kind| if let DefenseKind::ArmorRating { value } = kind { Some(*value) } else { None });
    let cover = rating(|kind| if let DefenseKind::Cover { value } = kind { Some(*value) } else { None });
    let surface = rating(|kind| if let DefenseKind::SurfaceRating { value } = kind { Some(*value) } else { None });
    let reduction = rating(|kind| if let DefenseKind::DamageReduction { value } = kind { Some(*value) } else { None });
    outcome.armor_rating = armor;
    if attack.bypass_armor {
        outcome.say("The attack bypasses armor and cover.");
    } else {
        if let Some(armor) = armor.filter(|_| damage > 0)
            && absorbs("AR", armor, attack.roll, "--roll", attack, outcome)?
        {
            outcome.armor_rating = Some(armor.saturating_sub(damage));
            outcome.say(format!("The armor wears from {armor} to {}.", armor.saturating_sub(damage)));
            damage = 0;
        }
        if let Some(cover) = cover.filter(|_| damage > 0)
            && absorbs("Cover", cover, attack.cover_roll, "--cover-roll", attack, outcome)?
        {
            damage = 0;
        }
    }
    match surface.filter(|_| damage > 0) {
        Some(_) if !is_physical(&damage_type) => outcome.say("SR holds only against physical damage."),
        Some(surface) if attack.unrolled => {
            outcome.steps.push(Step::Threshold(surface));
            outcome.say(format!("Damage below SR {surface} is ignored; more than that passes whole."));
        }
        Some(surface) if damage < surface => {
            outcome.say(format!("{damage} is below SR {surface}, so it is ignored."));
            damage = 0;
        }
        Some(surface) => outcome.say(format!("{damage} reaches SR {surface}, so all of it passes.")),
        None => {}
    }
    if let Some(reduction) = reduction.filter(|_| damage > 0) {
        outcome.steps.push(Step::Damage(Amount::Minus(reduction)));
        outcome.say(format!("DR {reduction} takes {}.", attack.reduction(damage, reduction)));
        damage = damage.saturating_sub(reduction);
    }
    if outcome.because.is_empty() {
        outcome.say(format!("It has no defense against {damage_type} damage."));
    }
    outcome.damage = Some(damage);
    Ok(())
}

fn by_stance(stance: Stance, defense: &Defense, damage: u32, attack: &Attack, outcome: &mut Outcome) -> u32 {
    let (left, dice, ruling) = match (stance, attack.environmental) {
        (Stance::Immune, true) => (0, 0, "It is immune, so environmental damage does nothing"),
        (Stance::Resist, true) => (damage / 2, 0, "It is resistant, so environmental damage is halved, rounded down"),
        (Stance::Vulnerable, true) => {
            (damage.saturating_mul(2), 0, "It is vulnerable, so environmental damage is doubled")
        }
        (Stance::Immune, false) if attack.critical => {
            (damage, 0, "It is immune, but a Critical Success hits, with no Wounds or Maximized Effect")
        }
        (Stance::Immune, false) => (0, 0, "It is immune, so only a Critical Success (`--critical`) hits"),
        (Stance::Resist, false) => (
            damage,
            -1,
            "It is resistant, so the attack roll gains one disadvantage die, and a hit does its full damage",
        ),
        (Stance::Vulnerable, false) => {
            (damage, 1, "It is vulnerable, so the attack roll gains one advantage die, and a hit does its usual damage")
        }
    };
    if stance == Stance::Immune && left == 0 {
        outcome.steps.push(Step::Damage(Amount::NONE));
    }
    if dice != 0 {
        *outcome.advantage_dice.get_or_insert(0) += dice;
    }
    outcome.say(format!("{ruling}: {}.", cite(defense)));
    left
}

/// Whether a d100 below the rating takes the hit. Armor meets attacks, so environmental damage is
/// tested against it only if a roll is given.
fn absorbs(
    name: &str,
    rating: u32,
    roll: Option<u32>,
    flag: &str,
    attack: &Attack,
    outcome: &mut Outcome,
) -> Result<bool, AttackError> {
    let Some(roll) = roll else {
        if attack.unrolled {
            outcome.add_chance(rating.saturating_sub(1));
            outcome.say(format!("{name} {rating} absorbs the damage on a d100 below {rating}."));
            return Ok(false);
        }
        if rating <= 1 || attack.environmental {
            outcome.say(format!("{name} {rating} is not tested; give `{flag}` if it should be."));
            return Ok(false);
        }
        return refuse(format!("{name} {rating} needs a d100; give it, as in `{flag} 57`, or use `--bypass-armor`"));
    };
    let verdict =
        if roll < rating { "below it, so the damage is absorbed" } else { "not below it, so the damage goes on" };
    outcome.say(format!("Against {name} {rating}, a roll of {roll} is {verdict}."));
    Ok(roll < rating)
}
