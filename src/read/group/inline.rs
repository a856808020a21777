//! Stat blocks in running text: `Fen Wight: AC 5; HD 4+3; SD DR/+1`.

use super::label::{fields, label_at};
use crate::model::Role;
use crate::read::block::is_stat_block;
use crate::read::flow::Line;
use crate::read::{Block, Search};
use crate::text::Span;

/// How far back a name is looked for, and how far on the block's end.
const NAME_REACH: usize = 80;
const BLOCK_REACH: usize = 20_000;

/// The blocks in a line of prose. The flag is whether a block is all that the line holds.
pub(super) fn blocks(line: &Line, search: Search) -> Vec<(Block, bool)> {
    let text = line.as_str();
    let mut found = Vec::new();
    let mut done = 0;
    let openers = memchr::memchr3_iter(b'A', b'H', b'h', text.as_bytes()).filter(|&at| {
        ["AC", "HD", "hp ", "Armor Class", "Armour Class", "Hit Dice"].iter().any(|label| text[at..].starts_with(label))
    });
    for at in openers {
        let lead = text[..at].trim_end();
        if at < done
            || !lead.ends_with([':', '(', '[', '—', '-', ',', '.', ')'])
                && line.strong_at(at).is_none()
                && line.strong.first().is_none_or(|strong| strong.end != lead.len())
        {
            continue;
        }
        let Some(first) = label_at(line, at, search.vocabulary)
            .filter(|label| label.known.is_some_and(|known| matches!(known.role, Role::Core | Role::HitPoints)))
        else {
            continue;
        };
        let end = block_end(line, at, lead.ends_with(['(', '[']), search);
        let fields = fields(line, first, Span::new(at, end), search.vocabulary);
        let (name, from) = name_before(line, lead.len(), done);
        let whole = from == 0 && text[end..].trim_matches([')', ']', '.', ' ']).is_empty();
        // In passing, "leaders (AC 4, HD 2)" is a remark on another creature.
        let substantial = whole || fields.len() > 3 || fields.iter().any(|field| field.defense().is_some());
        let is_clause = !lead.ends_with(['(', '['])
            && name.as_ref().is_some_and(|name| name.starts_with(char::is_lowercase) && name.matches(' ').count() > 2);
        if substantial && !is_clause && is_stat_block(&fields, search) {
            let span = line.text.source_span(Span::new(from, end));
            found.push((Block { name, span, anchor: span.start, fields, ..Block::default() }, whole));
        }
        done = end;
    }
    found
}

/// The bracket that closes the block, or else the end of its sentence.
fn block_end(line: &Line, start: usize, bracketed: bool, search: Search) -> usize {
    let text = line.as_str();
    let mut depth = 0;
    let end = text[start..].char_indices().map(|(at, character)| (start + at, character)).find(|&(at, character)| {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
        let next_sentence = || {
            text[at..].starts_with(". ")
                && text[at + 2..].starts_with(char::is_uppercase)
                && label_at(line, at + 2, search.vocabulary).is_none_or(|label| label.known.is_none())
        };
        depth < 0 || at > start + BLOCK_REACH || (!bracketed && depth == 0 && character == '.' && next_sentence())
    });
    end.map_or(text.len(), |(at, _)| at)
}

/// The name that ends at `end`, and where its sentence starts.
fn name_before(line: &Line, end: usize, floor: usize) -> (Option<String>, usize) {
    let text = line.as_str();
    let floor = text.ceil_char_boundary(floor.max(end.saturating_sub(NAME_REACH)).min(end));
    let mut lead = text[floor..end].trim_end_matches([':', '(', '[', '—', '-', ',', '.', ' ']);
    // "Ghouls (3):"
    if let Some((name, _)) =
        lead.rsplit_once(" (").filter(|(_, count)| count.starts_with(char::is_numeric) && count.ends_with(')'))
    {
        lead = name;
    }
    let start =
        [". ", "; ", ": ", "! "].iter().filter_map(|stop| Some(lead.rfind(stop)? + stop.len())).max().unwrap_or(0);
    let named = Span::new(floor + start, floor + lead.len());
    let bold = line
        .strong
        .get(line.strong.partition_point(|strong| strong.start < named.end).wrapping_sub(1))
        .filter(|strong| strong.start >= named.start && strong.end + 1 >= named.end);
    let words: Vec<&str> = bold.map_or(named, |bold| Span::new(bold.start, named.end)).of(text).split(' ').collect();
    let ends_name = |word: &&str| {
        word.contains(char::is_numeric) && !word.contains(char::is_alphabetic)
            || word.ends_with(',') && words.len() > 3
            || matches!(
                word.to_lowercase().as_str(),
                "a" | "an"
                    | "the"
                    | "two"
                    | "three"
                    | "four"
                    | "five"
                    | "six"
                    | "several"
                    | "some"
                    | "are"
                    | "is"
                    | "by"
                    | "with"
                    | "and"
            ) && (words.len() > 4 || **word == *words[0])
    };
    let length = words.iter().rev().take(5).take_while(|word| !ends_name(word)).count();
    let name = words[words.len() - length..].join(" ");
    ((!name.is_empty()).then_some(name), named.start)
}
