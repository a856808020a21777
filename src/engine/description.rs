//! Decides which descriptions are read, and reads them.

use super::{Descriptions, Detail};
use crate::lint::Sheet;
use crate::model::{Defense, DefenseKind, FieldKind, Origin, Role};
use crate::read::Block;
use crate::syntax::{Entry, Passage, lower, parse_description, reconcile};
use crate::text::CleanText;

/// Reads what the sheet needs of the block's description, and says how many of the first entries in
/// `sheet.described` are the creature's defenses. The rest are only for the lints to compare with.
pub(super) fn read(sheet: &mut Sheet, block: &Block, name: &str, mode: Descriptions, detail: Detail) -> usize {
    let states = |wanted: fn(&DefenseKind) -> bool| sheet.entries().any(|(_, entry)| wanted(&entry.defense.kind));
    let has_field = block.fields.iter().any(|field| {
        field.defense().is_some() && (!field.value.is_empty() || field.defense() == Some(FieldKind::SpecialDefenses))
    });
    let wanted = match mode {
        Descriptions::None => return 0,
        _ if detail == Detail::Findings => false,
        Descriptions::All => true,
        Descriptions::Referenced => {
            states(|kind| *kind == DefenseKind::Reference) || (sheet.ruleset.is_old_school() && !has_field)
        }
    };
    let compared = states(|kind| {
        kind.requirement().is_some_and(|needed| needed.iter().any(|one| one.plus.is_some()))
            || matches!(kind, DefenseKind::MagicResistance { .. })
    });
    let mixed = block.fields.iter().filter(|field| {
        field.role() == Role::Mixed
            && (wanted || sheet.ruleset.is_old_school() && (compared || detail == Detail::Whole))
    });
    let mut passages: Vec<(&CleanText, Passage)> = mixed.map(|field| (&field.value, Passage::MixedField)).collect();
    let always = passages.len();
    passages.extend(
        block
            .description
            .iter()
            .filter(|paragraph| wanted || compared && has_figure(paragraph.as_str()))
            .map(|paragraph| (paragraph, Passage::Paragraph)),
    );
    let dialect = sheet.dialect();
    let mut found: Vec<(usize, Entry)> = Vec::new();
    for (at, (text, passage)) in passages.into_iter().enumerate() {
        let clauses = parse_description(text.as_str(), passage, name, dialect);
        found.extend(lower(&clauses, text.as_str(), dialect).into_iter().map(|mut entry| {
            entry.defense.span = text.source_span(entry.defense.span);
            entry.defense.from = Some(Origin::Description);
            (at, entry)
        }));
        // No creature has more, and the work below grows faster than their number.
        found.truncate(crate::model::limits::FIELD_ENTRIES);
    }
    reconcile(&mut found.iter_mut().map(|(_, entry)| entry).collect::<Vec<_>>(), dialect);
    found.retain(|(_, entry)| entry.defense.kind != DefenseKind::Other);
    let own = found.iter().filter(|(at, _)| wanted || *at < always).count();
    sheet.described = found.into_iter().map(|(_, entry)| entry.defense).collect();
    own
}

/// Whether text writes out a bonus or a percentage, which is all that the lints compare.
fn has_figure(text: &str) -> bool {
    text.contains('+') && ["eapon", "only"].iter().any(|word| text.contains(word))
        || text.contains('%') && text.contains("esist")
}

/// The first `count` described entries, less those that say again what has been said.
pub(super) fn news<'a>(sheet: &'a Sheet, count: usize) -> Vec<&'a Defense> {
    let mut news: Vec<&Defense> = Vec::new();
    for defense in sheet.described.iter().take(count) {
        let same = |other: &Defense| {
            other.meaning() == defense.meaning() && (!defense.is_unread() || other.span == defense.span)
        };
        if !sheet.entries().any(|(_, entry)| same(&entry.defense)) && !news.iter().any(|other| same(other)) {
            news.push(defense);
        }
    }
    news
}
