//! One row for each creature, with columns to sort by.

use crate::engine::Creature;
use crate::model::{Ability, Defense, DefenseKind, Level, Measure, Movement, Size, Stance, Stat, Vital};
use crate::resolve::Defender;
use crate::settings::Settings;
use crate::syntax::print::gloss_weapons;
use crate::text::printable;

/// Without it, Excel takes a CSV file for the system's old code page.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// How many columns every release has. New ones go at the end.
const FIRST_COLUMNS: usize = 20;
const COLUMNS: [&str; 56] = [
    "name",
    "path",
    "line",
    "ruleset",
    "armor_class",
    "hit_dice",
    "hit_points",
    "plus_to_hit",
    "weapons",
    "immune",
    "resist",
    "vulnerable",
    "magic_resistance",
    "spell_resistance",
    "regeneration",
    "other",
    "unknown",
    "canonical",
    "errors",
    "warnings",
    "id",
    "ac",
    "ac_ascending",
    "hd_count",
    "hd_sides",
    "hd_bonus",
    "hp",
    "level",
    "size",
    "type",
    "tags",
    "page",
    "sheet",
    "cell",
    "alignment",
    "walk",
    "burrow",
    "climb",
    "fly",
    "swim",
    "speed_unit",
    "str",
    "dex",
    "con",
    "int",
    "wis",
    "cha",
    "save_as",
    "passive_perception",
    "initiative",
    "proficiency_bonus",
    "xp",
    "morale",
    "thac0",
    "attack_bonus",
    "untyped",
];

/// A spreadsheet runs a cell that starts like a formula. A plain negative number is no danger.
fn guarded(cell: &str) -> String {
    let cell = printable(cell);
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && (cell.starts_with('+') || cell.parse::<i64>().is_err());
    // Where semicolons part the cells, what follows one starts a cell of its own.
    let cell =
        ["=", "+", "-", "@"].iter().fold(cell, |cell, sign| cell.replace(&format!(";{sign}"), &format!("; {sign}")));
    if is_formula { format!("'{cell}") } else { cell }
}

fn record(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

pub(crate) fn header() -> String {
    record(COLUMNS)
}

/// What the header of any release starts with.
pub(crate) fn header_start() -> String {
    COLUMNS[..FIRST_COLUMNS].join(",")
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// "fire (half)", "sleep (90%)"
fn effect(defense: &Defense, stance: Stance) -> Option<String> {
    let (effect, magical, measure) = defense.kind.effect().filter(|(.., measure)| measure.stance == stance)?;
    let Measure { chance, save, damage, damage_on_save, advantage, .. } = measure;
    let notes = [
        magical.map(|magical| if magical { "magical only" } else { "normal only" }.to_owned()),
        chance.map(|chance| format!("{chance}%")),
        save.map(|save| format!("{save:+} on saves")),
        damage.map(|amount| amount.brief()),
        damage_on_save.map(|amount| format!("{amount} on a save")),
        advantage.then(|| "advantage on saves".to_owned()),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    Some(if notes.is_empty() { effect.to_owned() } else { format!("{effect} ({})", notes.join(", ")) })
}

pub(crate) fn row(creature: &Creature, settings: &Settings) -> String {
    let list = |words: &dyn Fn(&Defense) -> Option<String>| {
        let limited = |defense: &Defense| {
            let lasts = defense.lasts.map(|lasts| crate::text::count(lasts.attack_routines, "attack routine"));
            let words = words(defense)?;
            let unsaid = defense.condition.iter().filter(|condition| !words.contains(*condition));
            let limits: String = unsaid.chain(&lasts).map(|limit| format!(" ({limit})")).collect();
            Some(words + &limits)
        };
        creature.defenses.iter().filter_map(limited).collect::<Vec<_>>().join("; ")
    };
    let stat = |vital: Vital| {
        let found = creature.fields.iter().find(|field| field.stat.and_then(Stat::vital) == Some(vital));
        found.map(|field| field.text.clone()).unwrap_or_default()
    };
    let needed = creature
        .defenses
        .iter()
        .filter(|defense| defense.is_absolute())
        .filter_map(|defense| defense.kind.requirement());
    let plus = needed.filter_map(|weapons| weapons.iter().filter_map(|one| one.plus).min()).max();
    let figure = Defender::new(&creature.defenses, creature.ruleset, settings).resistance_figure();
    let counted = |defense: &Defense| figure.as_ref().is_some_and(|(_, parts)| parts.contains(&defense));
    let figure_for = |old_school: bool| {
        figure.as_ref().filter(|_| creature.ruleset.is_old_school() == old_school).map(|(figure, _)| figure.to_string())
    };
    let has_column = |defense: &Defense| {
        let kind = &defense.kind;
        kind.effect().is_some()
            || kind.weapons().is_some()
            || counted(defense)
            || matches!(kind, DefenseKind::Regeneration { .. } | DefenseKind::Reference | DefenseKind::Unread)
    };
    let stats = &creature.stats;
    let errors = creature.diagnostics.iter().filter(|one| one.is_error()).count();
    let cells: [String; COLUMNS.len()] = [
        creature.name.clone(),
        creature.path.clone(),
        creature.line.to_string(),
        creature.ruleset.to_string(),
        stat(Vital::Armor),
        stat(Vital::Dice),
        stat(Vital::Points),
        cell(plus),
        list(&|defense| gloss_weapons(&defense.kind, creature.ruleset)),
        list(&|defense| effect(defense, Stance::Immune)),
        list(&|defense| effect(defense, Stance::Resist)),
        list(&|defense| effect(defense, Stance::Vulnerable)),
        figure_for(true).unwrap_or_default(),
        figure_for(false).unwrap_or_default(),
        list(&|defense| match &defense.kind {
            DefenseKind::Regeneration { points: Some(points), per: Some(per), .. } => {
                Some(format!("{points} per {per}"))
            }
            DefenseKind::Regeneration { points, .. } => Some(points.clone().unwrap_or_else(|| "yes".to_owned())),
            _ => None,
        }),
        list(&|defense| match defense.kind {
            DefenseKind::Hardness { value } => Some(format!("hardness {value}")),
            _ => (!has_column(defense)).then(|| defense.text.clone()),
        }),
        list(&|defense| {
            matches!(defense.kind, DefenseKind::Reference | DefenseKind::Unread).then(|| defense.text.clone())
        }),
        creature.canonical.clone(),
        errors.to_string(),
        (creature.diagnostics.len() - errors).to_string(),
        creature.id.clone(),
        cell(stats.armor_class),
        cell(stats.armor_class_ascending),
        cell(stats.hit_dice.map(|dice| dice.count)),
        cell(stats.hit_dice.and_then(|dice| dice.sides)),
        cell(stats.hit_dice.and_then(|dice| dice.bonus)),
        cell(stats.hit_points),
        cell(stats.level.as_ref().map(Level::value)),
        cell(stats.size.map(Size::name)),
        cell(stats.creature_type.as_ref()),
        stats.tags.join("; "),
        cell(creature.page),
        cell(creature.sheet.as_ref()),
        cell(creature.cell.as_ref()),
        cell(stats.alignment),
        cell(stats.speed.get(&Movement::Walk)),
        cell(stats.speed.get(&Movement::Burrow)),
        cell(stats.speed.get(&Movement::Climb)),
        cell(stats.speed.get(&Movement::Fly)),
        cell(stats.speed.get(&Movement::Swim)),
        cell(stats.speed_unit),
        cell(stats.abilities.get(&Ability::Str)),
        cell(stats.abilities.get(&Ability::Dex)),
        cell(stats.abilities.get(&Ability::Con)),
        cell(stats.abilities.get(&Ability::Int)),
        cell(stats.abilities.get(&Ability::Wis)),
        cell(stats.abilities.get(&Ability::Cha)),
        cell(stats.save_as.as_ref()),
        cell(stats.passive_perception),
        cell(stats.initiative),
        cell(stats.proficiency_bonus),
        cell(stats.xp),
        cell(stats.morale),
        cell(stats.thac0),
        cell(stats.attack_bonus),
        creature.untyped.join("; "),
    ];
    record(cells.iter().map(|cell| guarded(cell)))
}
