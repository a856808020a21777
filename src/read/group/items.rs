//! The finder's first step: what each piece of a document is, judged by itself and the piece after it.

use super::label;
use super::names::{first_cell_end, is_loud_title, is_section, is_title, is_type_line, name_in, names_its_stats};
use super::run;
use super::wrap::{Labelled, Unit, unwrap_lines};
use crate::model::{Class, Role, Vocabulary};
use crate::read::data::Data;
use crate::read::piece::{Line, Opening, Piece, Table};
use crate::read::{Block, Field, Search};
use crate::text::{CleanText, Span};

/// A line longer than this is running text, whatever it starts with.
pub(super) const LONGEST_TITLE: usize = 80;

/// How much a title stands out. A title's entry ends at the next one that stands out as much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Heading(usize),
    Bold,
    Plain,
}

pub(super) enum Item<'a> {
    Title(CleanText, Rank),
    /// A short line that is a title if nothing speaks against it.
    Short(Line),
    /// A subheading such as "Actions".
    Section(CleanText, Rank),
    /// "Medium undead, any evil alignment"
    TypeLine(CleanText),
    Fields {
        fields: Vec<Field>,
        line: CleanText,
    },
    /// A block that opens its line, with the rest of the line as its description.
    Entry(Box<Block>),
    /// A block that a sentence gives in passing.
    Aside(Box<Block>),
    Prose(CleanText),
    Table(Table),
    /// The creatures of columns that only spaces part, each with the name over it.
    Columns(Vec<(Option<CleanText>, Vec<Field>)>),
    /// A defense that belongs to one of some columns, and nobody can say which.
    Stray(Span),
    Records(Data<'a>),
    FrontMatter(Data<'a>),
}

pub(super) fn classify<'a>(pieces: Vec<Piece<'a>>, search: Search) -> Vec<Item<'a>> {
    let mut items = Vec::with_capacity(pieces.len());
    let mut units = unwrap_lines(pieces, search.vocabulary).peekable();
    while let Some(unit) = units.next() {
        match unit {
            Unit::Line(line) => classify_line(line, units.peek().is_some_and(opens_stats), search, &mut items),
            Unit::Piece(Piece::Heading { level, text }) => {
                items.push(title(text, Rank::Heading(level), search.vocabulary))
            }
            Unit::Piece(Piece::Table(table)) => items.push(Item::Table(table)),
            Unit::Piece(Piece::Records(node)) => items.push(Item::Records(node)),
            Unit::Piece(Piece::FrontMatter(node)) => items.push(Item::FrontMatter(node)),
            Unit::Piece(Piece::Rule | Piece::Line(_)) => {}
        }
    }
    items
}

fn opens_stats(unit: &Unit) -> bool {
    match unit {
        Unit::Line(line) => line
            .label
            .and_then(|label| label.known)
            .is_some_and(|label| matches!(label.role, Role::Core | Role::HitPoints)),
        Unit::Piece(piece) => matches!(piece, Piece::Table(_)),
    }
}

fn title<'a>(text: CleanText, rank: Rank, vocabulary: &Vocabulary) -> Item<'a> {
    if is_type_line(text.as_str(), vocabulary)
        && text.as_str().contains(", ")
        && !text.as_str().contains(" CR ")
        && ends_in_alignment(text.as_str())
    {
        Item::TypeLine(text)
    } else if is_section(text.as_str(), vocabulary) || name_in(text.as_str()).is_empty() {
        Item::Section(text, rank)
    } else {
        Item::Title(text, rank)
    }
}

/// It tells "Medium construct, unaligned" from a name such as "Large Elemental, Air".
fn ends_in_alignment(text: &str) -> bool {
    let lower = text.to_lowercase();
    ["good", "evil", "neutral", "unaligned", "alignment"].iter().any(|word| lower.ends_with(word))
}

fn classify_line(labelled: Labelled, stats_follow: bool, search: Search, items: &mut Vec<Item>) {
    let Labelled { line, label, is_name } = labelled;
    let vocabulary = search.vocabulary;
    let is_known = label.is_some_and(|label| label.known.is_some());
    if !is_known {
        let runs = run::blocks(&line, search);
        let is_entry = matches!(runs.as_slice(), [Item::Entry(_)]);
        items.extend(runs);
        if is_entry {
            return;
        }
    }
    let text = line.as_str();
    let is_name_with_colon =
        !is_known && stats_follow && text.len() < LONGEST_TITLE && text.ends_with(':') && is_title(text, vocabulary);
    let is_name_with_note = !is_known && stats_follow && !text.contains(':') && bold_title(&line).is_some();
    // "Fen Wight | source: page 12"
    let first_cell = || {
        first_cell_end(text).filter(|&end| !text[..end].contains(':') && is_title(&name_in(&text[..end]), vocabulary))
    };
    items.extend(match label {
        None if let Some(end) = first_cell().filter(|_| text.contains(": ")) => {
            Some(title(line.text.slice(Span::new(0, end)), Rank::Plain, vocabulary))
        }
        _ if is_name_with_colon => {
            Some(title(line.text, if line.strong.is_empty() { Rank::Plain } else { Rank::Bold }, vocabulary))
        }
        Some(first) if !is_name_with_note => {
            let fields = label::fields(&line, first, Span::new(0, text.len()), vocabulary);
            Some(Item::Fields { fields, line: line.text })
        }
        _ => unlabelled(callout_title(&line).unwrap_or(line), is_name, vocabulary),
    });
}

/// The title of an Obsidian callout: "[!statblock] Fen Wight".
fn callout_title(line: &Line) -> Option<Line> {
    let (_, title) = line.as_str().strip_prefix("[!")?.split_once(']')?;
    let start = line.text.len() - title.trim_start_matches(['+', '-']).len();
    Some(Line::bold(line.text.slice(Span::new(start, line.text.len()))))
}

/// The bold words of a line that has no others, or only a note in brackets.
fn bold_title(line: &Line) -> Option<Span> {
    let (text, strong) = (line.as_str(), line.strong_at(0)?);
    let rest = &text[strong.end..];
    let first_cell = &rest[..first_cell_end(rest).unwrap_or(rest.len())];
    let is_note = first_cell.starts_with([' ', '(']) && first_cell.ends_with(')');
    (text.len() < LONGEST_TITLE && !text.ends_with('.') && (rest.is_empty() || is_note)).then_some(strong)
}

fn unlabelled<'a>(line: Line, is_name: bool, vocabulary: &Vocabulary) -> Option<Item<'a>> {
    let text = line.as_str();
    let is_loud = is_loud_title(text, vocabulary);
    let is_page_header = is_loud && vocabulary.is(Class::Chapter, text.trim_end_matches('S'));
    Some(if !text.contains(char::is_alphabetic) || is_page_header {
        return None;
    } else if vocabulary.is(Class::Section, text.trim_end_matches([':', '.'])) {
        // Only a heading ends the fields. Pathfinder's "Defense" stands among them.
        return None;
    } else if text.len() < LONGEST_TITLE && is_type_line(text, vocabulary) {
        Item::TypeLine(line.text)
    } else if let Some(strong) = bold_title(&line) {
        title(line.text.slice(strong), Rank::Bold, vocabulary)
    } else if is_loud || is_name || is_section(text, vocabulary) || names_its_stats(text) {
        title(line.text, Rank::Plain, vocabulary)
    } else if is_title(text, vocabulary) && line.opening != Opening::ListItem {
        Item::Short(line)
    } else {
        Item::Prose(line.text)
    })
}
