//! Other programs' data. Each reader turns codes into ordinary labelled fields, so that one grammar reads them all.

pub(super) mod fivetools;
mod foundry;
pub(super) mod open5e;
pub(super) mod roll20;
pub(super) mod statblocks;
mod tags;
mod tetra;

use super::records::Record;
use crate::read::Search;
use crate::read::data::{Data, Scalar};
use crate::read::formats::markdown::without_markup;
use crate::read::piece::Paragraphs;
use crate::text::{CleanText, Span};

/// The creature in a record of a shape that one of the programs writes.
pub(super) fn read(node: &Data, search: Search) -> Option<Record> {
    let Data::Map { span, .. } = node else { return None };
    let mut sheet = Sheet { record: Record { span: *span, ..Record::default() }, search };
    foundry::read(node, &mut sheet).or_else(|| tetra::read(node, &mut sheet))?;
    sheet.record.name = node.text("name").map(str::to_owned);
    Some(sheet.record)
}

/// A value's paragraphs, as a reader sees them.
pub(super) fn text(scalar: &Scalar) -> Paragraphs {
    without_markup(tags::as_shown(scalar.clean()))
}

/// A record being filled in.
struct Sheet<'a> {
    record: Record,
    search: Search<'a>,
}

impl Sheet<'_> {
    /// Adds a field whose words stand for the codes in `source`. They are not the file's, so no fix may touch them.
    fn field(&mut self, label: &str, words: &str, source: &Data) {
        let span = source.extent().unwrap_or(self.record.span);
        if !words.is_empty() {
            self.record.add(
                CleanText::standing_for(label, Span::at(span.start)),
                [CleanText::standing_for(words, span)].into(),
                "",
                self.search,
            );
        }
    }

    /// Adds the first of these paths that has a value.
    fn copy(&mut self, label: &str, node: &Data, paths: &[&str]) {
        if let Some((words, source)) = paths.iter().find_map(|path| node.text(path).zip(node.at(path))) {
            self.field(label, words, source);
        }
    }

    /// Adds a trait, or with no title the creature's own text, to its description.
    fn describe(&mut self, title: Option<&Data>, text: Option<&Data>) {
        let clean = |node: Option<&Data>| {
            if let Some(Data::Scalar(text)) = node { self::text(text) } else { Paragraphs::new() }
        };
        let mut paragraphs = clean(text);
        if let (Some(first), Some(title)) = (paragraphs.first_mut(), clean(title).first()) {
            *first = crate::read::piece::joined([title, &*first], ". ");
        }
        self.record.prose.extend(paragraphs);
    }
}

/// The parts that are not empty, as one text.
fn listed(parts: impl IntoIterator<Item = impl AsRef<str>>, joint: &str) -> String {
    let parts: Vec<String> =
        parts.into_iter().map(|part| part.as_ref().to_owned()).filter(|part| !part.is_empty()).collect();
    parts.join(joint)
}
