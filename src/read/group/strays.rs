//! Lines that look like part of a stat block, and that no creature has.

use super::items::Item;
use super::names;
use crate::model::{Class, Role, Vocabulary};
use crate::read::{Block, Field};
use crate::text::Span;

/// Past these a line is rules prose.
const LONGEST_VALUE: usize = 120;
const MOST_SMALL_WORDS: usize = 2;
/// "SD" is many things.
const LONGEST_ABBREVIATION: usize = 3;

pub(super) struct Suspect {
    pub(super) span: Span,
    /// A description may hold a defense, but not a second set of statistics.
    may_be_described: bool,
}

pub(super) fn suspect(item: &Item, vocabulary: &Vocabulary) -> Option<Suspect> {
    match item {
        Item::Stray(span) => Some(Suspect { span: *span, may_be_described: false }),
        Item::Fields { fields, line } if fields.iter().any(is_plain_defense) => {
            Some(Suspect { span: line.extent(), may_be_described: true })
        }
        // A PDF may give all the labels of a block first, and its values far below.
        Item::Fields { fields, line } if line.as_str().ends_with(':') && fields.iter().any(is_blank_armour) => {
            Some(Suspect { span: line.extent(), may_be_described: false })
        }
        Item::Fields { line, .. } | Item::Prose(line) | Item::Short(crate::read::piece::Line { text: line, .. }) => {
            has_statistics(line.as_str(), vocabulary).then(|| Suspect { span: line.extent(), may_be_described: false })
        }
        _ => None,
    }
}

/// A label that only stat blocks have, and a value that is no sentence.
fn is_plain_defense(field: &Field) -> bool {
    let value = field.value.as_str();
    let is_sentence = || value.ends_with('.') && value.split(' ').count() > 5;
    let is_telling = field.is_telling() && field.label.len() > LONGEST_ABBREVIATION
        || field.label.as_str().eq_ignore_ascii_case("immunities");
    is_telling && !value.is_empty() && value.len() <= LONGEST_VALUE && !is_sentence()
}

fn is_blank_armour(field: &Field) -> bool {
    field.role() == Role::Core && field.value.is_empty() && field.label.as_str().to_lowercase().ends_with(" class")
}

/// Whether a line has a figure beside both AC and Hit Dice or hit points, outside any remark in brackets.
fn has_statistics(text: &str, vocabulary: &Vocabulary) -> bool {
    let has_ac = || text.as_bytes().array_windows().any(|pair| matches!(pair, b"AC" | b"ac" | b"Ac"));
    if text.len() > 2 * LONGEST_VALUE || text.ends_with('.') || !has_ac() || !text.contains(char::is_numeric) {
        return false;
    }
    let lower = text.split('(').next().unwrap_or(text).to_lowercase();
    let words: Vec<&str> = names::words(&lower).collect();
    let has = |labels: &[&str]| {
        words.windows(2).any(|pair| {
            let is_figure = |word: &str| word.len() <= 5 && word.starts_with(char::is_numeric);
            labels.contains(&pair[0]) && is_figure(pair[1]) || is_figure(pair[0]) && labels.contains(&pair[1])
        })
    };
    let is_small = |word: &&&str| vocabulary.is(Class::Function, word) || vocabulary.is(Class::Verb, word);
    has(&["ac"]) && has(&["hd", "hp"]) && words.iter().filter(is_small).count() <= MOST_SMALL_WORDS
}

/// The suspects that no block accounts for.
pub(super) fn unclaimed(suspects: Vec<Suspect>, blocks: &[Block]) -> Vec<Span> {
    if suspects.is_empty() {
        return Vec::new();
    }
    let sorted = |mut starts: Vec<usize>| {
        starts.sort_unstable();
        starts
    };
    let fields =
        sorted(blocks.iter().flat_map(|block| &block.fields).map(|field| field.label.extent().start).collect());
    let paragraphs =
        sorted(blocks.iter().flat_map(|block| &block.description).map(|text| text.extent().start).collect());
    let has_any = |starts: &[usize], span: Span| {
        starts.get(starts.partition_point(|&start| start < span.start)).is_some_and(|&start| start < span.end)
    };
    let is_claimed =
        |one: &Suspect| has_any(&fields, one.span) || one.may_be_described && has_any(&paragraphs, one.span);
    suspects.into_iter().filter(|one| !is_claimed(one)).map(|one| one.span).collect()
}
