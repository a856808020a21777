//! Finds the labels in a line, and cuts it into fields.

use smallvec::{SmallVec, smallvec};

use crate::model::{Class, FieldKind, Label, Role, Vocabulary};
use crate::read::Field;
use crate::read::piece::Line;
use crate::text::Span;

/// No label is longer than this, in bytes or in words.
const LONGEST: usize = 40;
const MOST_WORDS: usize = 4;
/// Under a label that we do not know, a longer value is a paragraph.
const LONGEST_VALUE: usize = 120;

#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub(super) label: Span,
    pub(super) value_start: usize,
    /// It is in bold or has a colon. A bare label must be one that we know.
    pub(super) marked: bool,
    pub(super) known: Option<Label>,
}

impl Found {
    pub(super) fn defense(&self) -> Option<FieldKind> {
        match self.known?.role {
            Role::Defense(kind) => Some(kind),
            _ => None,
        }
    }
}

fn ends_label(byte: &u8) -> bool {
    matches!(byte, b':' | b';' | b',' | b'(')
}

fn past_marks(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', ':', '*', '=']).len()
}

fn bold(line: &Line, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let strong = line.strong_at(at).filter(|strong| strong.len() <= LONGEST)?;
    let words = strong.of(line.as_str()).trim_end_matches([':', ' ']);
    if words.bytes().any(|byte| byte == b':') {
        return None;
    }
    let known = vocabulary.labels.read(words);
    let value_start = past_marks(line.as_str(), strong.end);
    // "Magic Resistance." opens a trait, which is description.
    let is_trait = words.ends_with('.') || line.as_str()[strong.end..].starts_with('.');
    let fits = match known {
        Some(label) => {
            !is_trait
                || label.hint.is_some()
                || !matches!(label.role, Role::Defense(_) | Role::Mixed)
                || words.matches('.').count() > 1
        }
        None => !is_trait && value_start < line.text.len() && words.split(' ').count() < MOST_WORDS,
    };
    fits.then_some(Found { label: Span::new(at, at + words.len()), value_start, marked: true, known })
}

fn with_colon(text: &str, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let head = &text.as_bytes()[at..text.len().min(at + LONGEST)];
    let length = memchr::memchr(b':', head)?;
    let words = text[at..at + length].trim_end_matches([' ', '*']);
    if words.is_empty() || head[..length].iter().any(ends_label) {
        return None;
    }
    let known = vocabulary.labels.read(words);
    let is_key = at == 0 && words.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let plausible = is_key || words.starts_with(char::is_uppercase) && words.split(' ').count() <= MOST_WORDS;
    (known.is_some() || plausible).then(|| Found {
        label: Span::new(at, at + words.len()),
        value_start: past_marks(text, at + length),
        marked: true,
        known,
    })
}

fn bare(text: &str, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let rest = &text[at..];
    if !rest.starts_with(|first: char| first.is_ascii_uppercase() || first == '#' || first == '%')
        && !["hp", "hd ", "ac "].iter().any(|short| rest.starts_with(short))
    {
        return None;
    }
    let bytes = rest.as_bytes();
    let word_ends = (1..=bytes.len().min(LONGEST)).take_while(|&end| !ends_label(&bytes[end - 1])).filter(|&end| {
        bytes[end - 1] != b' '
            && bytes
                .get(end)
                .is_none_or(|&next| next == b' ' || next.is_ascii_digit() && bytes[end - 1].is_ascii_alphabetic())
    });
    let is_label = |end: usize| {
        Some((
            end,
            vocabulary
                .labels
                .get(&rest[..end])
                .filter(|_| bytes[end - 1].is_ascii_alphanumeric() || bytes[end - 1] == b'.')?,
        ))
    };
    let may_be_label = |&end: &usize| vocabulary.labels.has_one_opening_with(&rest[..end]);
    let (end, label) = word_ends.take(MOST_WORDS).take_while(may_be_label).filter_map(is_label).last()?;
    let (words, value) = (&rest[..end], rest[end..].trim_start());
    let fits = is_value_of_bare_label(label, words, value, vocabulary);
    fits.then_some(Found {
        label: Span::new(at, at + end),
        value_start: text.len() - value.len(),
        marked: false,
        known: Some(label),
    })
}

/// Whether what follows a label with no mark is its value, and not the rest of a sentence or a name.
fn is_value_of_bare_label(label: Label, words: &str, value: &str, vocabulary: &Vocabulary) -> bool {
    let has_figure = value.starts_with(|first: char| first.is_numeric() || "+-—".contains(first));
    let first_word = value.split([' ', ';', ',']).next().unwrap_or_default();
    let is_in_capitals = !words.contains(char::is_lowercase);
    let is_abbreviation = words.len() <= 3 && is_in_capitals;
    let is_sentence = || {
        let has_full_stop = value.ends_with('.') && !value.ends_with("ft.") && !is_abbreviation;
        let is_small = first_word.starts_with(char::is_lowercase) && vocabulary.is(Class::Function, first_word);
        has_full_stop || is_small && first_word != "see"
    };
    match label.role {
        Role::Name | Role::Ruleset | Role::Mixed if !is_abbreviation => false,
        Role::Defense(kind) if kind.is_free_text() => {
            !vocabulary.is(Class::Section, words) && (is_abbreviation || !is_sentence())
        }
        Role::Defense(kind) if kind.stance().is_some() => {
            // "Sw 12" is a swimming speed.
            let is_surely_label = words.len() > 2 || is_abbreviation && !value.starts_with(char::is_numeric);
            let opens_clause =
                words.ends_with(" to") || value.starts_with(['[', '(']) || matches!(first_word, "and" | "&");
            is_surely_label && !opens_clause && !value.is_empty() && (label.hint.is_some() || !is_sentence())
        }
        Role::Defense(_) | Role::Core | Role::HitPoints => {
            let awaits_value = value.is_empty() && !is_abbreviation;
            let is_likened = label.role == Role::Core && first_word == "as" && value.len() < LONGEST;
            let has_stand_in =
                || [Class::Nothing, Class::Pointer].iter().any(|&class| vocabulary.is(class, first_word));
            has_figure && !value.starts_with("- ") || awaits_value || is_likened || has_stand_in()
        }
        _ => {
            let differs_in_case =
                is_in_capitals && value.contains(char::is_lowercase) || !value.starts_with(char::is_uppercase);
            let is_no_first_name = is_abbreviation
                || label.hint.is_some()
                || words.contains(' ')
                || label.role == Role::Other && words.len() > 5;
            let has_words = || !value.is_empty() && words.len() > 1 && first_word != "of" && !is_sentence();
            has_figure && !words.ends_with('.') || (differs_in_case || is_no_first_name) && has_words()
        }
    }
}

/// The label that starts at `at`, if one does.
pub(super) fn label_at(line: &Line, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let marked = bold(line, at, vocabulary)
        .or_else(|| with_colon(line.as_str(), at, vocabulary))
        .or_else(|| with_note(line.as_str(), at, vocabulary))
        .or_else(|| with_bar(line.as_str(), at, vocabulary));
    match marked {
        Some(Found { known: Some(_), .. }) => marked,
        _ if line.strong_at(at).is_some_and(|strong| strong.end < line.text.len()) => marked,
        _ => bare(line.as_str(), at, vocabulary).or(marked),
    }
}

/// What stands between a value and a word that may be the next label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parting {
    Bold,
    Mark,
    Space,
    Nothing,
}

fn parting(line: &Line, at: usize) -> Option<Parting> {
    let bytes = line.as_str().as_bytes();
    let (before, first) = (*bytes.get(at.checked_sub(1)?)?, bytes[at]);
    let is_capital = first.is_ascii_uppercase();
    if !first.is_ascii_alphabetic() && !matches!(first, b'#' | b'%') || before.is_ascii_alphabetic() && !is_capital {
        return None;
    }
    let mark = bytes[..at].trim_ascii_end().last().filter(|byte| matches!(byte, b';' | b',' | b'.' | b'|'));
    match mark {
        _ if line.strong_at(at).is_some() && (b" ;,|".contains(&before) || is_capital) => Some(Parting::Bold),
        Some(_) if before != b'.' => Some(Parting::Mark),
        _ if before == b' ' => {
            (is_capital || first == b'#' || bytes[at..].starts_with(b"hp")).then_some(Parting::Space)
        }
        _ => (is_capital && !before.is_ascii_uppercase() && !b"/-(".contains(&before)).then_some(Parting::Nothing),
    }
}

/// A bare label with only a space before it, as in `HD 3 AC 6`. It takes a figure to show that it is one.
fn after_space(text: &str, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let found = bare(text, at, vocabulary)?;
    let words = found.label.of(text);
    let word_before = text[..at].trim_end().rsplit(' ').next().unwrap_or_default();
    let is_short = (2..=5).contains(&words.len()) && !words.contains(char::is_lowercase);
    let is_statistic = matches!(found.known?.role, Role::Core | Role::HitPoints | Role::Ordinary) && words.len() > 1;
    let is_in_phrase = vocabulary.is(Class::Function, word_before) || vocabulary.is(Class::Verb, word_before);
    let has_figure = text[found.value_start..].starts_with(|first: char| first.is_numeric() || "+-".contains(first));
    let is_heading_of_list = found.known?.hint.is_some() && found.defense().is_some() && words.contains(' ');
    (((is_short || is_statistic) && has_figure || is_heading_of_list) && !is_in_phrase).then_some(found)
}

/// A label that a paste has glued to the value before it: "acidCondition Immunities prone".
fn glued(line: &Line, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let found = label_at(line, at, vocabulary)?;
    let (words, label) = (found.label.of(line.as_str()), found.known?);
    // "ColdImmunity" is one word.
    let is_part_of_word = found.defense().is_some() && label.hint.is_none() && !words.ends_with("es");
    (words.len() > 1 && !is_part_of_word && label.role != Role::Name).then_some(found)
}

/// A row of a table that was saved as text: "Magic Resistance | Nil |".
fn with_bar(text: &str, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let length = (at == 0).then(|| memchr::memchr(b'|', &text.as_bytes()[..text.len().min(LONGEST)]))??;
    let words = text[..length].trim_end();
    let known = Some(vocabulary.labels.get(words)?);
    Some(Found { label: Span::new(0, words.len()), value_start: past_marks(text, length + 1), marked: true, known })
}

/// A defense label with a note that holds for its whole value: "Resistances (each is halved): Acid, Fire".
fn with_note(text: &str, at: usize, vocabulary: &Vocabulary) -> Option<Found> {
    let head = &text[at..text.floor_char_boundary(at + 2 * LONGEST)];
    let end = memchr::memchr_iter(b':', head.as_bytes()).find(|&colon| head[..colon].ends_with(')'))? - 1;
    let (words, _) = head.split_once(" (")?;
    let known = vocabulary
        .labels
        .get(words)
        .filter(|label| matches!(label.role, Role::Defense(kind) if kind.stance().is_some()));
    let is_tag = end < words.len() + " (Ex".len() + 1;
    known.filter(|_| !is_tag).map(|_| Found {
        label: Span::new(at, at + words.len()),
        value_start: past_marks(text, at + end + 1),
        marked: true,
        known,
    })
}

/// How many bytes after the first are small letters and spaces that go on from others. No label starts there but "hp".
fn plain_run(bytes: &[u8]) -> usize {
    let goes_on = |&[before, byte]: &[u8; 2]| match byte {
        b' ' => before.is_ascii_alphabetic(),
        b'a'..=b'z' => before.is_ascii_alphabetic() || before == b' ' && byte != b'h',
        _ => false,
    };
    if bytes.first().is_some_and(u8::is_ascii_alphabetic) {
        bytes.array_windows().take_while(|pair| goes_on(pair)).count()
    } else {
        0
    }
}

/// The next label in `within`, after the value of `current` has begun.
fn next_label(line: &Line, current: &Found, within: Span, seen: &[Found], vocabulary: &Vocabulary) -> Option<Found> {
    let bytes = line.as_str().as_bytes();
    let mut depth = 0usize;
    let mut places = current.value_start..within.end;
    let next_place = || {
        let next_bold = line.strong.get(line.strong.partition_point(|strong| strong.start < places.start));
        let end = next_bold.map_or(places.end, |strong| strong.start.min(places.end));
        places.nth(bytes.get(places.start.wrapping_sub(1)..end).map_or(0, plain_run))
    };
    std::iter::from_fn(next_place).find_map(|at| {
        match bytes[at] {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let parting =
            parting(line, at).filter(|&parting| parting == Parting::Bold || depth == 0 && at > current.value_start)?;
        let found = match parting {
            Parting::Bold | Parting::Mark => label_at(line, at, vocabulary)?,
            Parting::Space => with_colon(line.as_str(), at, vocabulary)
                .filter(|label| label.known.is_some())
                .or_else(|| after_space(line.as_str(), at, vocabulary))?,
            Parting::Nothing => glued(line, at, vocabulary)?,
        };
        let in_bold = parting == Parting::Bold;
        let after_semicolon = bytes[..at].trim_ascii_end().ends_with(b";");
        let Some(label) = found.known else {
            return (in_bold
                && current
                    .defense()
                    .is_none_or(|_| line.as_str()[at..found.value_start].contains(':') || after_semicolon))
            .then_some(found);
        };
        // Inside a defense field, words such as "Immune" are the field's own unless they are marked as a label.
        let inside_defense = current.defense().is_some_and(|kind| {
            let abbreviation = found.label.of(line.as_str()).bytes().all(|byte| !byte.is_ascii_lowercase());
            let own_words = kind.is_free_text()
                && kind != FieldKind::DefensiveAbilities
                && found.defense().is_some()
                && !abbreviation;
            !found.marked
                && parting != Parting::Nothing
                && (current.marked || own_words || !after_semicolon && !abbreviation)
        });
        // In "Special: Dread, Immunity (acid)" the second word is an item like the first.
        let is_item =
            current.known.is_some_and(|known| known.role == Role::Mixed) && !found.marked && found.defense().is_some();
        let repeated =
            seen.iter().rev().take(64).any(|earlier| earlier.known.is_some_and(|other| other.id == label.id));
        // "Saving Throws Con +10, Int +12" is one field.
        let is_one_save = !found.marked
            && vocabulary.is(Class::Ability, found.label.of(line.as_str()))
            && current.known.zip(vocabulary.labels.get("Saves")).is_some_and(|(own, saves)| own.id == saves.id);
        // In a trait's paragraph, "the cage has Hardness 10" is part of a sentence.
        let is_in_paragraph = current.known.is_none() && !found.marked && at > current.value_start + LONGEST_VALUE;
        (!is_in_paragraph
            && !inside_defense
            && !is_item
            && !is_one_save
            && (!repeated || found.marked && found.defense().is_some()))
        .then_some(found)
    })
}

/// Cuts `within` into fields, of which `first` is the first.
pub(super) fn fields(line: &Line, first: Found, within: Span, vocabulary: &Vocabulary) -> Vec<Field> {
    let mut found: SmallVec<[Found; 4]> = smallvec![first];
    while let Some(next) = found.last().and_then(|current| next_label(line, current, within, &found, vocabulary)) {
        found.push(next);
    }
    let ends = found.iter().skip(1).map(|next| next.label.start).chain([within.end]);
    let cut = found.iter().zip(ends).map(|(one, end)| {
        let value = Span::new(one.value_start.min(end), end);
        let words = value.of(line.as_str());
        let length = if end < within.end {
            words.trim_end_matches([' ', ';', ',', '|']).len()
        } else {
            words.trim_end_matches([' ', '|']).len()
        };
        let (label, labels) = (line.text.slice(one.label), &vocabulary.labels);
        // A note on the label holds for the whole list, so the grammar must see them together.
        if Span::new(one.label.end.min(end), one.value_start.min(end)).of(line.as_str()).contains("):") {
            let whole = line.text.slice(Span::new(one.label.start, value.start + length));
            return Field { known: labels.get("Defenses"), ..Field::new(label, whole, labels) };
        }
        Field::new(label, line.text.slice(Span::new(value.start, value.start + length)), labels)
    });
    cut.collect()
}
