//! Lines that look like part of a stat block, and that no creature has.

use super::cut::Cut;
use super::ledger::{Ledger, Owner};
use crate::model::{Class, Stat, Vocabulary};
use crate::read::block::{Block, Field};
use crate::read::outline::Node;
use crate::read::titles::words;
use crate::text::Span;

/// Past these a line is rules prose.
const LONGEST_VALUE: usize = 120;
const MOST_SMALL_WORDS: usize = 2;
/// "SD" is many things.
const LONGEST_ABBREVIATION: usize = 3;

pub(super) fn find(nodes: &[Node], cut: &Cut, ledger: &Ledger, blocks: &[Block], vocabulary: &Vocabulary) -> Vec<Span> {
    let mut taken: Vec<usize> =
        blocks.iter().flat_map(|block| &block.fields).map(|field| field.label.extent().start).collect();
    taken.extend(cut.objects.iter().map(|object| nodes[object.first].extent().start));
    taken.sort_unstable();
    let is_taken = |span: Span| {
        taken.get(taken.partition_point(|&start| start < span.start)).is_some_and(|&start| start < span.end)
    };
    let is_suspect = |(node, owner): &(&Node, &Owner)| {
        let is_described = matches!(owner, Owner::Creature(_));
        node.is_line()
            && (!is_described && node.fields().iter().any(is_plain_defense)
                || node.text().ends_with(':') && node.fields().iter().any(is_blank_armour)
                || has_statistics(node.text(), vocabulary))
    };
    let lines = nodes
        .iter()
        .zip(&ledger.owners)
        .filter(is_suspect)
        .map(|(node, _)| node.extent())
        .filter(|&span| !is_taken(span));
    let variants =
        cut.variants.iter().filter(|variant| variant.tally.vitals() > 1).map(|variant| nodes[variant.first].extent());
    let mut strays: Vec<Span> = lines.chain(variants).collect();
    strays.sort_unstable();
    strays.dedup();
    strays
}

/// A label that only stat blocks have, and a value that is no sentence.
fn is_plain_defense(field: &Field) -> bool {
    let value = field.value.as_str();
    let is_sentence = || value.ends_with('.') && value.split(' ').count() > 5;
    let is_telling = field.is_telling() && field.label.len() > LONGEST_ABBREVIATION
        || field.label.as_str().eq_ignore_ascii_case("immunities");
    is_telling && !value.is_empty() && value.len() <= LONGEST_VALUE && !is_sentence()
}

/// A PDF may give all the labels of a block first, and its values far below.
fn is_blank_armour(field: &Field) -> bool {
    field.stat() == Some(Stat::ArmorClass) && field.value.is_empty() && field.label.len() > LONGEST_ABBREVIATION
}

/// Whether a line has a figure beside both AC and Hit Dice or hit points, outside any remark in brackets. This goes by
/// its words alone, so that it sees what the labels' scanner does not.
fn has_statistics(text: &str, vocabulary: &Vocabulary) -> bool {
    let has_ac = || text.as_bytes().array_windows().any(|pair| matches!(pair, b"AC" | b"ac" | b"Ac"));
    if text.len() > 2 * LONGEST_VALUE || text.ends_with('.') || !has_ac() || !text.contains(char::is_numeric) {
        return false;
    }
    let lower = text.split('(').next().unwrap_or(text).to_lowercase();
    let words: Vec<&str> = words(&lower).collect();
    let has = |labels: &[&str]| {
        words.windows(2).any(|pair| {
            let is_figure = |word: &str| word.len() <= 5 && word.starts_with(char::is_numeric);
            labels.contains(&pair[0]) && is_figure(pair[1]) || is_figure(pair[0]) && labels.contains(&pair[1])
        })
    };
    let is_small = |word: &&&str| vocabulary.is(Class::Function, word) || vocabulary.is(Class::Verb, word);
    has(&["ac"]) && has(&["hd", "hp"]) && words.iter().filter(is_small).count() <= MOST_SMALL_WORDS
}
