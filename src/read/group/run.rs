//! Stat blocks that run on in one line: `Fen Wight (AC 5; HD 4+3; SD DR/+1)`, `**fen wight** HD 4 AC 5 MV 9`.

use super::items::Item;
use super::label::{Found, fields, label_at};
use super::names::name_in;
use crate::model::{Class, Role};
use crate::read::block::is_stat_block;
use crate::read::piece::Line;
use crate::read::{Block, Field, Search};
use crate::text::Span;

/// How far back a name is looked for, how far back the first label, and how far on the block's end.
const NAME_REACH: usize = 80;
const LABEL_REACH: usize = 160;
const BLOCK_REACH: usize = 20_000;
const MOST_NAME_WORDS: usize = 6;
/// With fewer fields, "leaders (AC 4, HD 2)" is a remark on another creature.
const FEWEST_IN_PASSING: usize = 4;
/// With no punctuation to set them off, fewer fields are part of a sentence: "the door has AC 15, hp 30".
const FEWEST_UNMARKED: usize = 3;

/// The blocks in a line that opens with no label.
pub(super) fn blocks<'a>(line: &Line, search: Search) -> Vec<Item<'a>> {
    let text = line.as_str();
    let mut found: Vec<(Block, Span, bool)> = Vec::new();
    let mut done = 0;
    for at in core_label_starts(text) {
        if at < done || !is_core_label(line, at, search) {
            continue;
        }
        // "17 HD: MV 21, AC 2" is one size of the creature above.
        if text[..at].trim_end().bytes().all(|byte| byte.is_ascii_digit()) && at > 0 && text[at..].starts_with("HD:") {
            return Vec::new();
        }
        let bracket = open_bracket(text, done, at);
        let Some(first) = first_label(line, bracket.map_or(done, |at| at + 1), at, search) else { continue };
        let end = sentence_end(line, first.label.start, search);
        let fields = fields(line, first, Span::new(first.label.start, end), search.vocabulary);
        let lead = text[..bracket.unwrap_or(first.label.start)].trim_end();
        let (name, from) = name_before(line, lead.len(), done, search);
        let is_bold_before = line.strong.iter().take(4).any(|strong| strong.end == lead.len());
        let is_set_off = bracket.is_some() && text[lead.len()..first.label.start].trim().len() == 1
            || bracket.is_none()
                && (lead.ends_with([':', '—', '-', ',', '.', ')', '|', ';']) || is_bold_before || first.marked);
        // After a semicolon it is the rest of a block that began on the line above.
        let from = if lead.ends_with(';') { from.max(text.ceil_char_boundary(1)) } else { from };
        let opens_line = from == 0 && !is_clause(lead, search);
        let closer = bracket.map_or(end, |_| bracket_end(text, end));
        let is_whole = from == 0 && text[closer..].trim_matches([')', ']', '.', ' ']).is_empty();
        let is_substantial = is_whole
            || opens_line && bracket.is_none()
            || fields.len() >= FEWEST_IN_PASSING
            || fields.iter().any(|field| field.defense().is_some() || field.value.as_str().contains(';'));
        let stands_out = is_set_off || opens_line && fields.len() >= FEWEST_UNMARKED;
        let is_in_sentence = bracket.is_none()
            && name.as_ref().is_some_and(|name| name.starts_with(char::is_lowercase) && name.matches(' ').count() > 2);
        // "**Web.** ... It can be cut (AC 10; hp 5; immunity to poison)" tells of a thing that the creature makes.
        let is_in_trait = line.strong_at(0).is_some_and(|title| title.of(text).ends_with('.'))
            && lead.len() > NAME_REACH
            && fields.len() < FEWEST_IN_PASSING;
        if is_substantial && stands_out && !is_in_sentence && !is_in_trait && is_stat_block(&fields, search) {
            let span = line.text.source_span(Span::new(from, closer));
            let description = words_in(line, Span::new(end, closer)).into_iter().collect();
            let block = Block { name, span, anchor: span.start, fields, description, ..Block::default() };
            found.push((block, Span::new(closer, text.len()), is_whole || opens_line && bracket.is_none()));
        }
        done = end.max(at + 1);
    }
    if found.is_empty() {
        return figures_first(line, search).map(|block| Item::Entry(block.into())).into_iter().collect();
    }
    let is_alone = found.len() == 1;
    let item = |(mut block, rest, is_entry): (Block, Span, bool)| {
        if !(is_alone && is_entry) {
            return Item::Aside(block.into());
        }
        block.description.extend(words_in(line, rest));
        Item::Entry(block.into())
    };
    found.into_iter().map(item).collect()
}

/// The part of a line, less the punctuation that it opens with, if it has any words.
fn words_in(line: &Line, part: Span) -> Option<crate::text::CleanText> {
    let words = part.of(line.as_str()).trim_start_matches([')', ']', '.', ',', ';', ' ']);
    words.contains(char::is_alphabetic).then(|| line.text.slice(Span::new(part.end - words.len(), part.end)))
}

/// The places where a core label could start, in order. Prose is full of small aitches, so "hp" is sought by its end.
fn core_label_starts(text: &str) -> impl Iterator<Item = usize> {
    let start = |at: usize| match text.as_bytes()[at] {
        b'p' => text[..at].ends_with('h').then(|| at - 1),
        _ => Some(at),
    };
    memchr::memchr3_iter(b'A', b'H', b'p', text.as_bytes()).filter_map(start)
}

fn is_core_label(line: &Line, at: usize, search: Search) -> bool {
    let text = line.as_str();
    ["AC", "HD", "HP", "hp", "Hp", "Armor", "Armour", "Hit "].iter().any(|label| text[at..].starts_with(label))
        && !text[..at].ends_with(char::is_alphanumeric)
        && label_at(line, at, search.vocabulary)
            .and_then(|label| label.known)
            .is_some_and(|label| matches!(label.role, Role::Core | Role::HitPoints))
}

/// The bracket that `at` stands in, if it opens not long before.
fn open_bracket(text: &str, floor: usize, at: usize) -> Option<usize> {
    let mut depth = 0usize;
    (floor.max(at.saturating_sub(LABEL_REACH))..at).rev().find(|&before| match text.as_bytes()[before] {
        b')' | b']' => {
            depth += 1;
            false
        }
        b'(' | b'[' => depth.checked_sub(1).map(|less| depth = less).is_none(),
        _ => false,
    })
}

/// The earliest label of the run that has a core label at `core`.
fn first_label(line: &Line, floor: usize, core: usize, search: Search) -> Option<Found> {
    let text = line.as_str();
    let floor = text.ceil_char_boundary(floor.max(core.saturating_sub(LABEL_REACH)));
    let sentence = text[floor..core].rfind(". ").map_or(floor, |stop| floor + stop + 2);
    let opens_run = |at: usize| {
        let is_parted = at == floor || text[..at].trim_end().ends_with([':', ',', ';', '—', '-', ')']);
        let label =
            label_at(line, at, search.vocabulary).filter(|_| is_parted && open_bracket(text, floor, at).is_none())?;
        let has_figure = text[label.value_start..].starts_with(|first: char| first.is_numeric() || first == '+');
        Some(label).filter(|label| {
            label.known.is_some_and(|known| known.role != Role::Name)
                && (label.marked || has_figure)
                && label.label.len() > 1
        })
    };
    let capitals = (sentence..core).filter(|&at| text.as_bytes()[at].is_ascii_uppercase());
    capitals.filter_map(opens_run).next().or_else(|| label_at(line, core, search.vocabulary))
}

/// The bracket that closes the block, or else the end of its sentence.
fn sentence_end(line: &Line, start: usize, search: Search) -> usize {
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
        depth < 0 || at > start + BLOCK_REACH || (depth == 0 && character == '.' && next_sentence())
    });
    end.map_or(text.len(), |(at, _)| at)
}

/// Where the bracket that is open at `from` closes.
fn bracket_end(text: &str, from: usize) -> usize {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        depth < 0
    };
    text.bytes().skip(from).take(BLOCK_REACH).position(closes).map_or(from, |length| from + length)
}

/// Whether the words before a block are the start of a sentence, and so more than a name.
fn is_clause(lead: &str, search: Search) -> bool {
    let name = lead.split('(').next().unwrap_or(lead);
    let is_verb = |word: &str| word.starts_with(char::is_lowercase) && search.vocabulary.is(Class::Verb, word);
    lead.len() > NAME_REACH || name.split(' ').count() > MOST_NAME_WORDS || name.split(' ').any(is_verb)
}

/// The name that ends at `end`, and where its sentence starts.
fn name_before(line: &Line, end: usize, floor: usize, search: Search) -> (Option<String>, usize) {
    let text = line.as_str();
    let floor = text.ceil_char_boundary(floor.max(end.saturating_sub(NAME_REACH)).min(end));
    let mut lead = text[floor..end].trim_end_matches([':', '(', '[', '—', '-', ',', '.', '|', ';', ' ']);
    // "Ghouls (3):"
    if let Some((name, _)) =
        lead.rsplit_once(" (").filter(|(_, count)| count.starts_with(char::is_numeric) && count.ends_with(')'))
    {
        lead = name;
    }
    let start =
        [". ", "; ", ": ", "! "].iter().filter_map(|stop| Some(lead.rfind(stop)? + stop.len())).max().unwrap_or(0);
    let named = Span::new(floor + start, floor + lead.len());
    let bold = line.strong.get(line.strong.partition_point(|strong| strong.start < named.end).wrapping_sub(1));
    let name = match bold {
        Some(bold) if bold.start == 0 && bold.len() < NAME_REACH => return (Some(name_in(bold.of(text))), 0),
        Some(bold) if bold.start >= named.start => name_in(Span::new(bold.start, bold.end.min(named.end)).of(text)),
        _ => last_name_in(named.of(text), search),
    };
    (name.contains(char::is_alphabetic).then_some(name), named.start)
}

/// "Hask, Lord of Flues" whole, and "ghouls" of "In the pit wait two ghouls".
fn last_name_in(phrase: &str, search: Search) -> String {
    let words: Vec<&str> = phrase.split(' ').collect();
    let is_link = |word: &str| matches!(word, "of" | "the");
    let is_proper = words.len() <= MOST_NAME_WORDS
        && words.iter().all(|word| word.starts_with(char::is_uppercase) || is_link(word));
    let ends_name = |word: &&str| {
        let is_count = word.contains(char::is_numeric) && !word.contains(char::is_alphabetic);
        let is_small_word = search.vocabulary.is(Class::BeforeName, word)
            && (words.len() > 4 && !is_proper || std::ptr::eq(*word, words[0]));
        is_count || is_small_word || word.ends_with(',') && words.len() > 3 && !is_proper
    };
    let length = words.iter().rev().take(MOST_NAME_WORDS).take_while(|word| !ends_name(word)).count();
    words[words.len() - length..].join(" ")
}

/// "4 HP, 1 Armor, 12 STR, claws (d6)": each figure before its label, and then words.
fn figures_first(line: &Line, search: Search) -> Option<Block> {
    let text = line.as_str();
    let labels = &search.vocabulary.labels;
    let start = text.bytes().take(NAME_REACH).position(|byte| byte.is_ascii_digit())?;
    let lead = text[..start].trim_end();
    let is_set_off = lead.is_empty() || lead.ends_with([':', '—', '-', ',', '.']) || line.strong_at(0).is_some();
    if !is_set_off {
        return None;
    }
    let (mut fields, mut at) = (Vec::new(), start);
    // The first figure must have a core label.
    let first = text[start..].trim_start_matches(char::is_numeric).split([',', ';', '.']).next()?;
    labels.get(first).filter(|label| matches!(label.role, Role::Core | Role::HitPoints))?;
    for part in text[start..].split_inclusive([',', ';', '.']) {
        let item = part.trim_matches([' ', ',', ';', '.']);
        let from = at + part.len() - part.trim_start().len();
        let label = item.trim_start_matches(char::is_numeric).trim_start();
        let field = if label.len() < item.len() && labels.get(label).is_some() {
            let (figure, end) = (Span::new(from, from + item.len() - label.len()), from + item.len());
            Field::new(line.text.slice(Span::new(figure.end, end)), line.text.slice(figure), labels)
        } else if let Some(first) = label_at(line, from, search.vocabulary)
            .filter(|label| label.known.is_some() && !fields.is_empty() && label.value_start < from + item.len())
        {
            Field::new(
                line.text.slice(first.label),
                line.text.slice(Span::new(first.value_start, from + item.len())),
                labels,
            )
        } else {
            break;
        };
        fields.push(field);
        at += part.len();
    }
    let is_block = fields.len() >= FEWEST_UNMARKED
        && fields[0].is_core()
        && !is_clause(lead, search)
        && is_stat_block(&fields, search);
    is_block.then(|| {
        let span = line.text.extent();
        let description = words_in(line, Span::new(at, text.len())).into_iter().collect();
        Block {
            name: name_before(line, lead.len(), 0, search).0,
            span,
            anchor: span.start,
            fields,
            description,
            ..Block::default()
        }
    })
}
