//! Where a creature or a fault is: its line, and its page or cell where the text was extracted.

use std::collections::BTreeMap;

use super::Creature;
use crate::diagnostic::{Diagnostic, Lint};
use crate::extract::{Extract, Gap, Place};
use crate::text::{LineIndex, Span, join};

/// How many pages a message lists.
const MOST_LISTED: usize = 12;

pub(super) struct Locator<'a> {
    path: &'a str,
    index: LineIndex<'a>,
    extract: Option<&'a Extract>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(path: &'a str, source: &'a str, extract: Option<&'a Extract>) -> Self {
        Self { path, index: LineIndex::new(source), extract }
    }

    /// The page, the sheet and the cell.
    fn in_document(&self, offset: usize) -> (Option<usize>, Option<String>, Option<String>) {
        match self.extract.and_then(|extract| extract.place_of(offset)) {
            Some(Place::Page(page)) => (Some(page), None, None),
            Some(Place::Cell { sheet, cell }) => (None, Some(sheet.to_owned()), Some(cell)),
            None => (None, None, None),
        }
    }

    /// Places a creature that starts at `offset`, and its faults.
    pub(super) fn creature(&self, creature: &mut Creature, offset: usize) {
        creature.line = self.index.line(offset);
        (creature.page, creature.sheet, creature.cell) = self.in_document(offset);
        creature.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        for diagnostic in &mut creature.diagnostics {
            self.diagnostic(diagnostic);
            diagnostic.creature = Some(creature.name.clone());
        }
    }

    pub(super) fn diagnostic(&self, diagnostic: &mut Diagnostic) {
        diagnostic.path = Some(self.path.to_owned());
        diagnostic.line = Some(self.index.line(diagnostic.span.start));
        diagnostic.column = Some(self.index.column(diagnostic.span.start));
        (diagnostic.page, diagnostic.sheet, diagnostic.cell) = self.in_document(diagnostic.span.start);
        diagnostic.is_in_extract = self.extract.is_some();
    }
}

/// One finding for each cause that kept pages or parts from being read.
pub(super) fn unread_pages(extract: &Extract) -> Vec<Diagnostic> {
    let mut by_cause: BTreeMap<Gap, (Span, Vec<String>)> = BTreeMap::new();
    for &(notice, gap) in &extract.gaps {
        let (_, pages) = by_cause.entry(gap).or_insert((notice, Vec::new()));
        if let Some(Place::Page(page)) = extract.place_of(notice.start) {
            pages.push(page.to_string());
        }
    }
    let finding = |(gap, (notice, mut pages)): (Gap, (Span, Vec<String>))| {
        let noun = if pages.len() == 1 { "page" } else { "pages" };
        if pages.len() > MOST_LISTED {
            let more = format!("{} more", pages.len() - MOST_LISTED);
            pages.splice(MOST_LISTED.., [more]);
        }
        let lost = if pages.is_empty() { "a part".into() } else { format!("{noun} {}", join(pages, "and")) };
        let message = format!("{lost} could not be read: {}", gap.cause());
        Diagnostic::new(Lint::Unread, notice, message).with_label("not read").with_help(gap.help())
    };
    by_cause.into_iter().map(finding).collect()
}
