//! Joins the lines that a page or an editor broke, so that a value or a paragraph is one line.

use std::cell::LazyCell;
use std::collections::VecDeque;

use smallvec::SmallVec;

use super::items::{Item, LONGEST_TITLE};
use super::label::{Found, label_at};
use super::names::{is_loud_title, is_section, is_title, is_type_line, names_its_stats, undoubled};
use super::run;
use crate::model::{Class, FieldKind, Role, Vocabulary};
use crate::read::Search;
use crate::read::piece::{Line, Opening, Piece};

/// How far ahead a label shows that the lines before it were part of a value.
const LOOKAHEAD: usize = 4;
const LONGEST_HALF_LABEL: usize = 12;
const LONGEST_VALUE_BELOW: usize = 200;

/// A line, and the label that it opens with.
pub(super) struct Labelled {
    pub(super) line: Line,
    pub(super) label: Option<Found>,
    /// It is printed twice, or stands just above a line such as "Medium undead", so it is a name whatever precedes it.
    pub(super) is_name: bool,
}

impl Labelled {
    fn new(line: Line, vocabulary: &Vocabulary) -> Self {
        Self { label: label_at(&line, 0, vocabulary), line, is_name: false }
    }
}

pub(super) enum Unit<'a> {
    Line(Labelled),
    Piece(Piece<'a>),
}

fn labelled<'a>(pieces: Vec<Piece<'a>>, vocabulary: &Vocabulary) -> impl Iterator<Item = Unit<'a>> {
    let mut pieces = pieces.into_iter();
    std::iter::from_fn(move || {
        let piece = pieces.next()?;
        let next = if let [Piece::Line(line), ..] = pieces.as_slice() { Some(line) } else { None };
        Some(match piece {
            Piece::Line(mut line) => {
                let first_printing = line.strong.is_empty().then(|| undoubled(line.as_str())).flatten();
                first_printing.into_iter().for_each(|length| line.text.truncate(length));
                if let Some(whole) = next.and_then(|next| with_rest_of_label(&line, next, vocabulary)) {
                    line = whole;
                    pieces.next();
                }
                Unit::Line(Labelled { is_name: first_printing.is_some(), ..Labelled::new(line, vocabulary) })
            }
            Piece::Heading { text, .. } if is_label_heading(text.as_str(), next, vocabulary) => {
                Unit::Line(Labelled::new(Line::bold(text), vocabulary))
            }
            other => Unit::Piece(other),
        })
    })
}

/// "NO." and "ENCOUNTERED 2d4" as one line.
fn with_rest_of_label(line: &Line, next: &Line, vocabulary: &Vocabulary) -> Option<Line> {
    if next.opening != Opening::NextLine
        || line.text.len() > LONGEST_HALF_LABEL
        || !line.as_str().starts_with(char::is_uppercase)
        || line.as_str().contains(char::is_numeric)
    {
        return None;
    }
    if !vocabulary.labels.has_one_opening_with(line.as_str()) {
        return None;
    }
    let mut whole = line.clone();
    whole.text.push_joint(" ");
    whole.append(next);
    let label = label_at(&whole, 0, vocabulary)?;
    (label.known.is_some()
        && label.label.len() > line.text.len() + 2
        && label_at(next, 0, vocabulary)
            .is_none_or(|own| own.known.is_none() || !line.as_str().contains(char::is_lowercase)))
    .then_some(whole)
}

/// "### Armor Class", with its value below it and not a paragraph.
fn is_label_heading(text: &str, below: Option<&Line>, vocabulary: &Vocabulary) -> bool {
    let is_value = |line: &Line| {
        let is_sentence = line.as_str().ends_with('.') && !line.as_str().ends_with("ft.");
        line.strong.is_empty()
            && !is_sentence
            && line.text.len() < LONGEST_VALUE_BELOW
            && label_at(line, 0, vocabulary).is_none_or(|label| label.known.is_none())
    };
    match vocabulary.labels.get(text).map(|label| label.role) {
        None | Some(Role::Name) => false,
        Some(Role::Defense(FieldKind::SpecialDefenses)) if text.to_lowercase().starts_with("special") => true,
        Some(Role::Defense(_)) => below.is_some_and(is_value),
        Some(_) => below.is_some_and(|line| is_value(line) && line.opening != Opening::ListItem),
    }
}

/// Units are given as they are finished, so that each is used while it is still in the processor's cache.
pub(super) fn unwrap_lines<'a>(pieces: Vec<Piece<'a>>, vocabulary: &Vocabulary) -> impl Iterator<Item = Unit<'a>> {
    let mut units = labelled(pieces, vocabulary);
    // The unit being finished, the next, and those that bear on it.
    let mut window: VecDeque<Unit> = VecDeque::with_capacity(2 + LOOKAHEAD);
    let mut listing = false;
    window.extend(units.by_ref().take(2 + LOOKAHEAD));
    note_name(&mut window, 0, vocabulary);
    std::iter::from_fn(move || {
        loop {
            window.extend(units.by_ref().take(2 + LOOKAHEAD - window.len()));
            note_name(&mut window, 1, vocabulary);
            let mut all = window.iter_mut();
            let (Some(Unit::Line(last)), Some(Unit::Line(next))) = (all.next(), all.next()) else { break };
            let ahead: SmallVec<[&Unit; LOOKAHEAD]> = all.map(|unit| &*unit).collect();
            if next.is_name || !take_in(last, next, &ahead, &mut listing, vocabulary) {
                break;
            }
            drop(ahead);
            window.swap_remove_front(1);
        }
        window.pop_front()
    })
}

/// Marks the line at `at` if a type line and then a label follow it.
fn note_name(window: &mut VecDeque<Unit>, at: usize, vocabulary: &Vocabulary) {
    let mut lines = window.iter_mut().skip(at);
    if let (Some(Unit::Line(name)), Some(Unit::Line(kind)), Some(Unit::Line(first))) =
        (lines.next(), lines.next(), lines.next())
    {
        name.is_name |= name.label.is_none()
            && kind.label.is_none()
            && first.label.is_some_and(|label| label.known.is_some())
            && is_type_line(kind.line.as_str(), vocabulary)
            && is_title(name.line.as_str(), vocabulary);
    }
}

/// Adds `next` to `last` if it belongs there, and says whether it did. `listing` holds while the items of a list
/// are a defense label's value.
fn take_in(last: &mut Labelled, next: &Labelled, ahead: &[&Unit], listing: &mut bool, vocabulary: &Vocabulary) -> bool {
    let awaits_value =
        last.label.is_some_and(|label| label.known.is_some() && label.value_start >= last.line.text.len());
    let item = next.line.opening == Opening::ListItem && last.label.is_some_and(|label| label.defense().is_some());
    let unlabelled =
        next.label.is_none_or(|label| label.known.is_none() || !label.marked && label.defense().is_some() && item);
    *listing = item && (awaits_value || *listing) && unlabelled;
    if *listing && !awaits_value {
        last.line.text.push_joint("; ");
        last.line.append(&next.line);
        return true;
    }
    let belongs = *listing
        || awaits_value && next.label.is_none() && is_value_below(last, next)
        || continues(last, next, ahead, vocabulary);
    if belongs {
        join(&mut last.line, &next.line, vocabulary);
    }
    belongs
}

fn is_value_below(last: &Labelled, next: &Labelled) -> bool {
    let marked = last.label.is_some_and(|label| label.marked && label.defense().is_some());
    next.line.strong.is_empty()
        && (next.line.text.len() < 60
            || marked
                && (next.line.opening == Opening::NextLine
                    || !last.line.as_str().ends_with(':')
                    || next.line.text.len() < 200))
}

/// Whether the text stops where no value or sentence would.
pub(super) fn hangs(text: &str, vocabulary: &Vocabulary) -> bool {
    let tail = &text[text.floor_char_boundary(text.len().saturating_sub(200))..];
    let last = |one: u8, other: u8| memchr::memrchr2(one, other, tail.as_bytes());
    let is_open = || last(b'(', b'[').is_some_and(|opener| Some(opener) > last(b')', b']'));
    let last_word = &tail[tail.bytes().rposition(|byte| byte == b' ').map_or(0, |space| space + 1)..];
    let is_joining = || {
        matches!(last_word, "and" | "or" | "of" | "from" | "with" | "that" | "vs.")
            || last_word.starts_with(char::is_lowercase) && vocabulary.is(Class::Function, last_word)
    };
    tail.ends_with([',', ';', '/']) || is_joining() || is_open()
}

fn continues(last: &Labelled, next: &Labelled, ahead: &[&Unit], vocabulary: &Vocabulary) -> bool {
    let (before, text) = (last.line.as_str(), next.line.as_str());
    // Bold that was closed after a space stays as its stars, and still opens a line of its own.
    if text.starts_with("**") {
        return false;
    }
    if next.line.opening != Opening::NextLine {
        // Some pastes have a blank line after every line, even in the middle of a value.
        let is_plain = next.line.opening == Opening::Paragraph
            && next.line.strong.is_empty()
            && next.label.is_none_or(|label| !label.marked);
        let has_more = || text.starts_with('(') || !before.ends_with([';', '/']) && hangs(before, vocabulary);
        return last.label.is_some() && is_plain && !text.trim_end_matches(')').ends_with('.') && has_more();
    }
    let hanging = LazyCell::new(|| hangs(before, vocabulary));
    let is_entry =
        || matches!(run::blocks(&next.line, Search { vocabulary, ruleset: None }).as_slice(), [Item::Entry(_)]);
    if last.label.is_none() && (names_its_stats(before) || before.starts_with("[!"))
        || next.label.is_none() && is_entry() && !*hanging
    {
        return false;
    }
    if let Some(label) = next.label {
        // An inline block goes on after a semicolon. Otherwise a label starts a line of its own.
        let inline = last.label.is_none_or(|label| label.known.is_none())
            && before.ends_with([';', ',', ':'])
            && before.len() > 20;
        if label.known.is_some() || label.marked && last.label.is_some() || next.line.strong_at(0).is_some() {
            return inline || !label.marked && label.defense().is_some() && !before.ends_with([';', ',']) && *hanging;
        }
    }
    if last.label.is_none() && is_section(before, vocabulary) {
        return false;
    }
    if text.starts_with(char::is_lowercase) || !text.starts_with(char::is_uppercase) && last.label.is_some() || *hanging
    {
        return true;
    }
    let is_shouted = text.len() > 1 && !text.contains(char::is_lowercase);
    if is_shouted && last.label.is_some() && ["AND ", "OR "].iter().any(|word| text.starts_with(word)) {
        return true;
    }
    let is_row_of_names =
        is_shouted && before.ends_with('.') && before.contains(char::is_lowercase) && !text.contains(char::is_numeric);
    if is_loud_title(text, vocabulary) && !text.contains(['/', '%'])
        || is_row_of_names
        || is_section(text, vocabulary)
        || next.line.strong_at(0).is_some()
    {
        return false;
    }
    let Some(label) = last.label.filter(|label| label.known.is_some()) else {
        let stands_alone = before.len() <= 30 || is_title(before, vocabulary) || is_section(before, vocabulary);
        let title_follows = || before.ends_with('.') && is_title(text, vocabulary);
        return !stands_alone && !title_follows();
    };
    // A line that starts with a capital is part of a defense if more of the same block follows it.
    let mut same_paragraph = ahead.iter().map_while(|unit| match unit {
        Unit::Line(line) if line.line.opening == Opening::NextLine => Some(line),
        _ => None,
    });
    let is_last = same_paragraph.clone().next().is_none();
    let resumes = same_paragraph
        .find_map(|line| line.label?.known)
        .is_some_and(|known| !matches!(known.role, Role::Core | Role::Name));
    let speaks_of_defense =
        text.starts_with("DR/") || text.split(' ').take(3).any(|word| vocabulary.is(Class::AlarmWord, word));
    let is_trait = text.split_once(". ").is_some_and(|(title, _)| title.len() < 30);
    let is_between_fields = resumes && !is_title(text, vocabulary);
    let may_end_block = resumes || is_last && text.len() < LONGEST_TITLE;
    label.defense().is_some() && !is_trait && (is_between_fields || may_end_block && speaks_of_defense)
}

/// Joins two lines, mending a word that was hyphenated over the break.
fn join(line: &mut Line, next: &Line, vocabulary: &Vocabulary) {
    let text = line.as_str();
    let broken = text.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphabetic));
    let tail = next.as_str().split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    if let Some(stem) = text.strip_suffix(" -").filter(|stem| is_broken_word(stem, tail, vocabulary)) {
        line.text.truncate(stem.len());
        return line.append(next);
    }
    let shouting = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase);
    let head = broken.and_then(|stem| stem.rsplit(|character: char| !character.is_alphabetic()).next());
    match head.filter(|head| tail.starts_with(char::is_lowercase) || shouting(head) && shouting(tail)) {
        Some(_) if matches!(tail, "and" | "or") => line.text.push_joint(" "),
        Some(head) if vocabulary.is(Class::Hyphenated, head) || vocabulary.is(Class::Hyphenated, tail) => {}
        Some(_) => line.text.truncate(text.len() - 1),
        // A soft hyphen at the break has been dropped, and leaves two halves of a known word.
        None if is_split_word(text, tail, vocabulary) => {}
        None if next.as_str().starts_with("DR/")
            && !hangs(text, vocabulary)
            && !text.ends_with(':')
            && text.contains("DR/") =>
        {
            line.text.push_joint("; ")
        }
        None => line.text.push_joint(" "),
    }
    line.append(next);
}

/// Whether "poi -" and "son" are one word, as "fire -" and "except" are not.
fn is_broken_word(stem: &str, tail: &str, vocabulary: &Vocabulary) -> bool {
    let head = stem.rsplit(|character: char| !character.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let are_two_words = head.len() > 3
        && vocabulary.knows(&head)
        && vocabulary.knows(tail)
        && !vocabulary.knows(&format!("{head}{tail}"));
    !head.is_empty() && tail.starts_with(char::is_lowercase) && !are_two_words
}

fn is_split_word(text: &str, tail: &str, vocabulary: &Vocabulary) -> bool {
    let head = text.rsplit(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    !head.is_empty()
        && !tail.is_empty()
        && head.len() < 16
        && !vocabulary.knows(tail)
        && vocabulary.knows(&format!("{head}{tail}").to_lowercase())
}
