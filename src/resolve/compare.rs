//! Compares sets of defenses by what they do to every attack that can tell them apart.

use std::collections::{BTreeMap, BTreeSet};

use super::applies::{Blow, amount_against};
use super::damage::{SAMPLE_ROLLS, decisive, stops_all, taken};
use super::effects::Shield;
use super::weapons::mentioned_alternatives;
use super::{Defender, magic};
use crate::model::{Amount, Defense, DefenseKind, QualityKind, Ruleset, Stance, WEAPON_TYPES, Weapon, limits};

/// Every kind of weapon that the entries can tell apart: only the bonuses and qualities that they
/// mention, and one material to a weapon. None if that is too many.
fn armory(defender: Defender, defenses: &[&Defense]) -> Option<Vec<Weapon>> {
    let mentioned = || mentioned_alternatives(defenses.iter().copied());
    let kind = |quality: &str| defender.vocabulary.quality_kind(quality);
    let of_kind = |wanted| {
        mentioned()
            .flat_map(|one| &one.qualities)
            .map(String::as_str)
            .filter(move |quality| kind(quality) == wanted)
            .collect::<BTreeSet<_>>()
    };
    let pluses: BTreeSet<u32> = mentioned().filter_map(|one| one.plus).chain([0]).collect();
    let mut types: BTreeSet<Vec<&str>> =
        of_kind(QualityKind::Type).into_iter().chain(WEAPON_TYPES).map(|one| vec![one]).collect();
    types.extend(
        mentioned()
            .map(|one| {
                one.qualities
                    .iter()
                    .map(String::as_str)
                    .filter(|quality| kind(quality) == QualityKind::Type)
                    .collect::<Vec<_>>()
            })
            .filter(|all| !all.is_empty()),
    );
    let materials: Vec<Option<&str>> = of_kind(QualityKind::Material).into_iter().map(Some).chain([None]).collect();
    let others: Vec<&str> = of_kind(QualityKind::Other)
        .into_iter()
        .map(|quality| if quality == "melee" { "missile" } else { quality })
        .collect();
    let subsets = 1usize.checked_shl(u32::try_from(others.len()).ok()?)?;
    [pluses.len(), types.len(), materials.len()]
        .into_iter()
        .try_fold(subsets, usize::checked_mul)
        .filter(|&size| size <= limits::ARMORY)?;
    let mut weapons = Vec::new();
    for (&plus, types) in pluses.iter().flat_map(|plus| types.iter().map(move |types| (plus, types))) {
        for (material, subset) in
            materials.iter().flat_map(|material| (0..subsets).map(move |subset| (material, subset)))
        {
            let chosen =
                others.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1).map(|(_, quality)| quality);
            let qualities = types.iter().chain(material).chain(chosen).map(|&quality| quality.to_owned()).collect();
            weapons.push(defender.completed(Weapon { plus, qualities }));
        }
    }
    Some(weapons)
}

fn amounts(defenses: &[&Defense], weapon: &Weapon) -> Vec<(usize, Amount)> {
    defenses
        .iter()
        .enumerate()
        .filter_map(|(at, defense)| Some((at, amount_against(&defense.kind, weapon)??)))
        .collect()
}

pub(crate) fn is_measured_weapon(defense: &Defense) -> bool {
    defense.is_absolute() && matches!(defense.kind, DefenseKind::Weapon { damage: Some(_), .. })
}

/// Whether these weapon entries leave no weapon that does harm.
pub(crate) fn no_weapon_harms(defender: Defender, entries: &[&Defense]) -> bool {
    armory(defender, entries).is_some_and(|weapons| weapons.iter().all(|weapon| stops_all(&amounts(entries, weapon))))
}

/// The groups that can all be taken away with no change to any weapon's damage. `groups` gives each
/// entry's group. Of two that do the same, the later is the needless one.
pub(crate) fn needless_weapon_groups(defender: Defender, entries: &[&Defense], groups: &[usize]) -> Vec<usize> {
    let Some(weapons) = armory(defender, entries) else { return Vec::new() };
    // For each attack, the groups of which any one would give its result.
    let mut sufficient: BTreeSet<Vec<usize>> = BTreeSet::new();
    for amounts in weapons.iter().map(|weapon| amounts(entries, weapon)).collect::<BTreeSet<_>>() {
        for roll in SAMPLE_ROLLS {
            for (_, best) in decisive(&amounts, roll).into_iter().flatten() {
                let as_good = amounts.iter().filter(|(_, amount)| {
                    amount.is_increase() == best.is_increase() && roll.after(*amount).points == roll.after(best).points
                });
                sufficient.insert(as_good.map(|(at, _)| groups[*at]).collect());
            }
        }
    }
    let mut needless: BTreeSet<usize> = BTreeSet::new();
    for &group in groups.iter().rev() {
        let has_other = |set: &Vec<usize>| set.iter().any(|other| *other != group && !needless.contains(other));
        if sufficient.iter().all(|set| !set.contains(&group) || has_other(set)) {
            needless.insert(group);
        }
    }
    needless.into_iter().collect()
}

/// Whether two sets of entries do the same to one effect, magical or not, saved against or not.
pub(crate) fn same_against<'a>(effect: &str, first: &[&'a Defense], second: &[&'a Defense]) -> bool {
    [(false, false), (false, true), (true, false), (true, true)].into_iter().all(|(magical, saved)| {
        let blow = Blow { effect, also: &[], magical, saved };
        let [own, theirs] = [first, second].map(|side| Shield::of(side.iter().copied(), blow).profile());
        own == theirs
    })
}

/// Whether two entries that always hold cannot both be meant.
pub(crate) fn contradict(first: &DefenseKind, second: &DefenseKind) -> bool {
    use DefenseKind::{
        ArmorRating, Cover, DamageReduction, MagicResistance, Nature, SolarResistance, SpellResistance, SurfaceRating,
        Weapon,
    };
    let measures = match (first, second) {
        (
            MagicResistance { percent: Some(one), source: None, .. },
            MagicResistance { percent: Some(other), source: None, .. },
        ) => return one != other,
        (
            SpellResistance { .. }
            | ArmorRating { .. }
            | Cover { .. }
            | SurfaceRating { .. }
            | DamageReduction { .. }
            | Nature { .. }
            | SolarResistance { .. },
            _,
        ) => {
            return std::mem::discriminant(first) == std::mem::discriminant(second) && first != second;
        }
        // Two grades of d20 damage reduction are one too many, but no contradiction.
        (Weapon { damage: Some(Amount::Minus(_)), .. }, Weapon { .. }) => return false,
        (Weapon { against, unless, .. }, Weapon { against: same, unless: too, .. })
            if (against, unless) == (same, too) =>
        {
            first.weapons().zip(second.weapons()).map(|((_, one), (_, other))| (one, other))
        }
        _ => first
            .effect()
            .zip(second.effect())
            .filter(|(one, other)| one.0 == other.0 && one.1 == other.1)
            .map(|(one, other)| (one.2, other.2)),
    };
    measures.is_some_and(|(one, other)| match (one.stance, other.stance) {
        (Stance::Immune, Stance::Vulnerable) | (Stance::Vulnerable, Stance::Immune) => true,
        (own, theirs) => own == theirs && own != Stance::Immune && one.and(other).is_none(),
    })
}

/// Whether the defender's magic resistance would give the same chances under another ruleset.
pub(crate) fn same_scale(defender: Defender, other: Ruleset) -> bool {
    let chances = |ruleset: Ruleset| {
        let (figure, _) = Defender { ruleset, ..defender }.resistance_figure()?;
        let rules = ruleset.profile().resistance.as_ref()?;
        Some([1, 5, 11, 20].map(|level| magic::chance(rules, figure, level)))
    };
    chances(defender.ruleset) == chances(other)
}

/// Whether every attack resolves the same against both.
pub(crate) fn same_meaning(defender: Defender, other: &[Defense]) -> bool {
    let sides = [defender.defenses, other];
    let is_effect = |defense: &Defense| defense.is_absolute() && defense.kind.effect().is_some();
    let rest = sides.map(|side| {
        let unruled = side.iter().filter(|defense| !is_measured_weapon(defense) && !is_effect(defense));
        // Harmless and unread text has no meaning but its words.
        unruled
            .map(|defense| {
                (
                    defense.meaning(),
                    matches!(defense.kind, DefenseKind::Other | DefenseKind::Unread).then_some(&defense.text),
                )
            })
            .collect::<BTreeSet<_>>()
    });
    let mut by_effect: BTreeMap<&str, [Vec<&Defense>; 2]> = BTreeMap::new();
    for (side, defense) in
        sides.iter().enumerate().flat_map(|(side, all)| all.iter().map(move |defense| (side, defense)))
    {
        if let Some((effect, ..)) = defense.kind.effect().filter(|_| is_effect(defense)) {
            by_effect.entry(effect).or_default()[side].push(defense);
        }
    }
    let [first, second] =
        sides.map(|side| side.iter().filter(|defense| is_measured_weapon(defense)).collect::<Vec<_>>());
    let same_weapons = first.iter().map(|one| &one.kind).eq(second.iter().map(|one| &one.kind))
        || armory(defender, &[first.as_slice(), &second].concat()).is_some_and(|weapons| {
            weapons.iter().all(|weapon| {
                let (own, theirs) = (amounts(&first, weapon), amounts(&second, weapon));
                SAMPLE_ROLLS.into_iter().all(|roll| taken(&own, roll) == taken(&theirs, roll))
            })
        });
    rest[0] == rest[1]
        && same_weapons
        && by_effect.iter().all(|(effect, [own, theirs])| same_against(effect, own, theirs))
}
