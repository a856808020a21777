//! The arithmetic of amounts, shared by weapons and effects.

use super::attack::{Attack, AttackError};
use super::outcome::{Outcome, Step, cite};
use crate::model::{Amount, Defense};

/// Damage as it was rolled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    pub(super) points: u32,
    pub(super) dice: u32,
}

/// Rolls that between them tell any two amounts apart.
pub(super) const SAMPLE_ROLLS: [Roll; 5] = [
    Roll { points: 1, dice: 1 },
    Roll { points: 3, dice: 1 },
    Roll { points: 12, dice: 12 },
    Roll { points: 40, dice: 8 },
    Roll { points: 100_000, dice: 100 },
];

/// A roll by which to rank protections when none is given.
pub(super) const TYPICAL_ROLL: Roll = Roll { points: 12, dice: 2 };

/// A roll that stands in for any, large enough that a protection of so many points leaves some of it.
pub(super) const LARGE_ROLL: Roll = Roll { points: 1000, dice: 100 };

impl Roll {
    pub(super) fn after(self, amount: Amount) -> Self {
        let points = i64::from(self.points);
        let left = match amount {
            Amount::Times(share) => points * i64::from(share.numerator) / i64::from(share.denominator.max(1)),
            Amount::Max(most) => points.min(most.into()),
            Amount::Minus(less) => points - i64::from(less),
            Amount::PerDie(change) => points.saturating_add(i64::from(change).saturating_mul(self.dice.into())),
            Amount::Minimum => points.min(self.dice.into()),
            Amount::Heals => 0,
            Amount::Plus(more) => points + i64::from(more),
        };
        Self { points: u32::try_from(left.max(0)).unwrap_or(u32::MAX), ..self }
    }
}

/// Protections do not stack: the one that leaves least counts, and the worst vulnerability comes after it.
pub(super) fn decisive<T: Copy>(amounts: &[(T, Amount)], roll: Roll) -> [Option<(T, Amount)>; 2] {
    let of_kind = |increase: bool| amounts.iter().copied().filter(move |(_, amount)| amount.is_increase() == increase);
    // A weakness of so many points comes before resistance, and after immunity.
    let weakness =
        of_kind(true).filter(|(_, amount)| matches!(amount, Amount::Plus(_))).max_by_key(|&(_, amount)| amount);
    if let Some((_, more)) = weakness.filter(|_| roll.points > 0 && !stops_all(amounts)) {
        return [weakness, of_kind(false).min_by_key(|&(_, amount)| roll.after(more).after(amount).points)];
    }
    let protection = of_kind(false)
        .min_by_key(|&(_, amount)| (roll.after(amount).points, amount != Amount::Heals, amount != Amount::NONE));
    let reduced = protection.map_or(roll, |(_, amount)| roll.after(amount));
    [protection, of_kind(true).max_by_key(|&(_, amount)| reduced.after(amount).points).filter(|_| reduced.points > 0)]
}

pub(super) fn taken<T: Copy>(amounts: &[(T, Amount)], roll: Roll) -> u32 {
    decisive(amounts, roll).into_iter().flatten().fold(roll, |roll, (_, amount)| roll.after(amount)).points
}

pub(super) fn stops_all<T>(amounts: &[(T, Amount)]) -> bool {
    amounts.iter().any(|(_, amount)| matches!(*amount, Amount::NONE | Amount::Heals))
}

/// Works out the damage that these entries leave, and says how.
pub(super) fn settle(
    amounts: &[(&Defense, Amount)],
    attack: &Attack,
    outcome: &mut Outcome,
) -> Result<(), AttackError> {
    let stopped = stops_all(amounts);
    let points = if stopped { attack.damage.unwrap_or(0) } else { attack.needed_damage()? };
    let by_die = amounts.iter().find(|(_, amount)| !stopped && matches!(amount, Amount::PerDie(_) | Amount::Minimum));
    if let (Some((defense, _)), None) = (by_die, attack.dice) {
        return Err(AttackError::new(format!(
            "{} counts the dice; say how many were rolled, as in `--dice 6`",
            cite(defense)
        )));
    }
    let mut roll = Roll { points, dice: attack.dice.unwrap_or(0) };
    for (defense, amount) in decisive(amounts, roll).into_iter().flatten() {
        let after = roll.after(amount);
        outcome.steps.push(Step::Damage(amount));
        outcome.say(match amount {
            Amount::NONE => format!("{} stops all of the damage.", cite(defense)),
            Amount::Heals => format!("{} turns the damage into healing.", cite(defense)),
            _ if attack.unrolled => format!("{} means {amount}.", cite(defense)),
            _ => format!("{} means {amount}, so {} becomes {}.", cite(defense), roll.points, after.points),
        });
        if let Some(lasts) = defense.lasts {
            outcome.say(format!(
                "That protection is spent after {}.",
                crate::text::count(lasts.attack_routines, "attack routine")
            ));
        }
        roll = after;
    }
    if amounts.iter().filter(|(_, amount)| !amount.is_increase()).count() > 1 {
        outcome.say("Protections do not stack: only the best one counts.");
    }
    outcome.damage = Some(roll.points);
    Ok(())
}
