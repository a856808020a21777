//! Columns that only spaces part, as a table comes out of a PDF: `ARMOUR CLASS 7 [13] 4 [16]`.

use compact_str::CompactString;

use super::items::{Item, Rank};
use super::names::stem;
use crate::model::Role;
use crate::read::Field;
use crate::read::piece::joined;
use crate::text::{CleanText, Span};

const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 40;
const MOST_WRAPPED_LINES: usize = 4;
/// So many rows must have a value for each column, or the figures are one creature's.
const FEWEST_EVEN_ROWS: usize = 3;
/// How many items on, a subheading may still name a column.
const SUBHEADING_REACH: usize = 120;

pub(super) fn split(items: Vec<Item<'_>>) -> impl Iterator<Item = Item<'_>> {
    let (mut done, mut ahead) = (Vec::new(), items.into_iter());
    // Most documents have no columns, so items are moved only when some may have been found.
    let mut passed = 0;
    while passed < ahead.len() {
        let rows = rows(&ahead.as_slice()[passed..]);
        let Some(count) = column_count(all_fields(&ahead.as_slice()[passed..passed + rows])) else {
            passed += rows.max(1);
            continue;
        };
        done.extend(ahead.by_ref().take(passed));
        let Some((header_lines, names)) = header(&done, ahead.as_slice(), count) else {
            passed = rows.max(1);
            continue;
        };
        let (columns, strays) = columns(names, all_fields(&ahead.as_slice()[..rows]));
        done.truncate(done.len() - header_lines);
        done.extend(strays.into_iter().map(Item::Stray).chain([Item::Columns(columns)]));
        // What is no field is the end of a wrapped value, which nobody can share out.
        done.extend(ahead.by_ref().take(rows).filter_map(|item| match item {
            Item::Prose(text) | Item::Title(text, _) => Some(Item::Prose(text)),
            Item::Short(line) => Some(Item::Prose(line.text)),
            _ => None,
        }));
        passed = 0;
    }
    done.into_iter().chain(ahead)
}

fn all_fields<'a>(items: &'a [Item]) -> impl Iterator<Item = &'a Field> + Clone {
    items.iter().flat_map(fields_of)
}

/// How many items make the block that starts here. Wrapped values may stand between its rows.
fn rows(items: &[Item]) -> usize {
    let mut seen: Vec<&Field> = Vec::new();
    let mut rows = 0;
    for (at, item) in items.iter().take(MOST_ROWS).enumerate() {
        let is_wrapped = matches!(item, Item::Prose(_) | Item::Short(_) | Item::Title(_, Rank::Plain))
            && rows > 0
            && at < rows + MOST_WRAPPED_LINES;
        let is_name =
            || matches!(item, Item::Title(text, _) if !text.as_str().contains(char::is_numeric) && text.len() > 4);
        match fields_of(item).first() {
            Some(field) if field.known.is_none() && rows > 0 && at < rows + MOST_WRAPPED_LINES => {}
            Some(field) if !seen.iter().any(|earlier| earlier.has_label_of(field)) => {
                seen.push(field);
                rows = at + 1;
            }
            None if is_wrapped && !is_name() => {}
            _ => break,
        }
    }
    rows
}

fn fields_of<'a>(item: &'a Item) -> &'a [Field] {
    if let Item::Fields { fields, .. } = item { fields } else { &[] }
}

/// The words of a text. A bracket goes with the word before it.
fn words(text: &str) -> Vec<Span> {
    let mut words: Vec<Span> = Vec::new();
    let (mut start, mut is_open) = (0, false);
    for word in text.split(' ') {
        let span = Span::new(start, start + word.len());
        match words.last_mut() {
            Some(last) if is_open || word.starts_with(['(', '[']) => last.end = span.end,
            _ => words.push(span),
        }
        is_open = (is_open || word.contains(['(', '['])) && !word.contains([')', ']']);
        start = span.end + 1;
    }
    words
}

/// How many creatures stand side by side, which a core row of nothing but figures shows.
fn column_count<'a>(fields: impl Iterator<Item = &'a Field> + Clone) -> Option<usize> {
    let figures = |field: &Field| {
        let value = field.value.as_str();
        let words = (field.role() == Role::Core && value.contains(' ')).then(|| words(value))?;
        let is_figure = |word: &Span| {
            let text = word.of(value);
            text.trim_start_matches('-').starts_with(char::is_numeric) && !text.ends_with([',', ';', '/'])
        };
        Some(words.len()).filter(|count| (2..=MOST_COLUMNS).contains(count) && words.iter().all(is_figure))
    };
    let count = fields.clone().find_map(figures)?;
    let even_rows = fields.filter(|field| words(field.value.as_str()).len().is_multiple_of(count)).count();
    (even_rows >= FEWEST_EVEN_ROWS).then_some(count)
}

fn title_text<'a>(item: &'a Item) -> Option<&'a CleanText> {
    match item {
        Item::Title(text, Rank::Plain) => Some(text),
        Item::Short(line) => Some(&line.text),
        Item::Prose(text) if !text.as_str().contains(char::is_lowercase) => Some(text),
        _ => None,
    }
}

/// The names over the columns, and how many of the last items they take up.
fn header(before: &[Item], ahead: &[Item], count: usize) -> Option<(usize, Vec<CleanText>)> {
    let mut lines: Vec<&CleanText> = before.iter().rev().take(3 * count).map_while(title_text).collect();
    lines.reverse();
    let subheadings: Vec<Vec<CompactString>> = ahead
        .iter()
        .take(SUBHEADING_REACH)
        .filter_map(title_text)
        .map(|text| text.as_str().split([' ', ',']).filter(|word| !word.is_empty()).map(stem).collect())
        .collect();
    let by = |starts_of: &dyn Fn(&[CompactString]) -> Option<Vec<usize>>| {
        (1..=lines.len()).find_map(|taken| {
            let text = joined(lines[lines.len() - taken..].iter().copied(), " ");
            let words = words(text.as_str());
            let stems: Vec<CompactString> = words.iter().map(|word| stem(word.of(text.as_str()))).collect();
            let starts = starts_of(&stems).filter(|starts| starts.len() == count && starts[0] == 0)?;
            let ends = starts.iter().skip(1).copied().chain([words.len()]);
            let name = |(&start, end): (&usize, usize)| text.slice(words[start].cover(words[end - 1]));
            Some((taken, starts.iter().zip(ends).map(name).collect()))
        })
    };
    let is_one_word_each = lines.last().is_some_and(|line| {
        words(line.as_str()).len() == count
            && starts_by_repeat(&line.as_str().split(' ').map(stem).collect::<Vec<_>>()).is_none()
    });
    let evenly = |stems: &[CompactString]| {
        stems.len().is_multiple_of(count).then(|| (0..stems.len()).step_by(stems.len() / count).collect())
    };
    by(&starts_by_repeat)
        .or_else(|| by(&|stems| starts_by_subheadings(stems, &subheadings)))
        .or_else(|| {
            (!is_one_word_each && lines.len() >= count)
                .then(|| (count, lines[lines.len() - count..].iter().copied().cloned().collect()))
        })
        .or_else(|| by(&evenly))
}

/// "Clay Golem Flesh Golem", "Giant Blow Fly Giant Horsefly"
fn starts_by_repeat(stems: &[CompactString]) -> Option<Vec<usize>> {
    let places = |word: &CompactString| -> Vec<usize> { (0..stems.len()).filter(|&at| stems[at] == *word).collect() };
    let (firsts, lasts) = (places(stems.first()?), places(stems.last()?));
    if lasts.len() > 1 && lasts.len() >= firsts.len() {
        return Some([0].into_iter().chain(lasts[..lasts.len() - 1].iter().map(|at| at + 1)).collect());
    }
    Some(firsts).filter(|firsts| firsts.len() > 1)
}

/// Each name is the most words in a row that one subheading below has.
fn starts_by_subheadings(stems: &[CompactString], subheadings: &[Vec<CompactString>]) -> Option<Vec<usize>> {
    let (mut starts, mut at) = (Vec::new(), 0);
    while at < stems.len() {
        let matched = |heading: &Vec<CompactString>| {
            stems[at..].iter().take(heading.len()).take_while(|stem| heading.contains(stem)).count()
        };
        starts.push(at);
        at += subheadings.iter().map(matched).max().filter(|&length| length > 0)?;
    }
    Some(starts)
}

type Column = (Option<CleanText>, Vec<Field>);

/// Each column's fields, and the defenses that cannot be shared out. Any other uneven row goes whole to all.
fn columns<'a>(names: Vec<CleanText>, fields: impl Iterator<Item = &'a Field>) -> (Vec<Column>, Vec<Span>) {
    let mut columns: Vec<Column> = names.into_iter().map(|name| (Some(name), Vec::new())).collect();
    let mut strays = Vec::new();
    for field in fields {
        let words = words(field.value.as_str());
        if field.defense().is_some() && words.len() != columns.len() {
            strays.push(field.label.extent().cover(field.value.extent()));
            continue;
        }
        let each = Some(words.len() / columns.len()).filter(|each| each * columns.len() == words.len());
        for (at, (_, own)) in columns.iter_mut().enumerate() {
            let part = each.map(|each| field.value.slice(words[at * each].cover(words[(at + 1) * each - 1])));
            own.push(Field { value: part.unwrap_or_else(|| field.value.clone()), ..field.clone() });
        }
    }
    (columns, strays)
}
