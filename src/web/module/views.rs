//! What the page shows, as JSON. `app/engine/protocol.ts` has the same types.

use serde::Serialize;
use serde_json::Value;
use specdef::page::{self, Reading};
use specdef::{
    Creature, Defense, DefenseKind, Diagnostic, Field, Options, ReadError, Ruleset, RulesetSource, Severity, Span,
    Stats,
};

use crate::offsets::{Offsets, Range};
use crate::shelf::Book;

#[derive(Default, Serialize)]
pub struct FileView {
    /// Its text, if it came as bytes.
    pub text: Option<String>,
    pub is_document: bool,
    pub is_excluded: bool,
    pub failure: Option<Failure>,
    pub creatures: Vec<Row>,
    pub faults: Vec<Fault>,
}

#[derive(Serialize)]
pub struct Failure {
    message: String,
    line: Option<usize>,
}

impl FileView {
    pub fn excluded() -> Self {
        Self { is_excluded: true, ..Self::default() }
    }

    pub fn failed(fault: ReadError, is_document: bool) -> Self {
        let failure = Failure { message: fault.message, line: (!is_document).then_some(fault.line) };
        Self { failure: Some(failure), ..Self::default() }
    }
}

#[derive(Serialize)]
pub struct Row {
    name: String,
    line: usize,
    place: String,
    ruleset: Ruleset,
    stats: Stats,
    /// Its defenses in plain English, less those that were not read.
    sentences: Vec<String>,
    canonical: String,
    has_unread: bool,
    has_error: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Weight {
    Error,
    Warning,
    /// A sentence to review, which is no fault.
    Info,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum FixKind {
    Safe,
    Guess,
}

#[derive(Serialize)]
pub struct Fault {
    weight: Weight,
    message: String,
    help: String,
    lines: Option<String>,
    creature: Option<String>,
    place: String,
    span: Span,
    range: Range,
    fix: Option<FixKind>,
    /// The words that a meaning would settle.
    unread: Option<String>,
}

fn fault(diagnostic: &Diagnostic, offsets: &Offsets, is_document: bool) -> Fault {
    let Diagnostic { line, page, sheet, cell, .. } = diagnostic;
    let unread = page::unread_words(diagnostic);
    let (help, lines) = unread.map_or_else(|| page::help_and_lines(diagnostic), |(_, advice)| (advice, None));
    let fix = diagnostic.fix.as_ref().filter(|_| !is_document);
    Fault {
        weight: if diagnostic.severity == Severity::Error { Weight::Error } else { Weight::Warning },
        message: diagnostic.message.clone(),
        help: help.to_owned(),
        lines: lines.map(str::to_owned),
        creature: diagnostic.creature.clone(),
        place: page::place(*line, *page, sheet.as_deref(), cell.as_deref()),
        span: diagnostic.span,
        range: offsets.range(diagnostic.span),
        fix: fix.map(|fix| if fix.safe { FixKind::Safe } else { FixKind::Guess }),
        unread: unread.map(|(words, _)| words.to_owned()),
    }
}

fn row(creature: &Creature, options: &Options) -> Row {
    let has_rule =
        |defense: &&Defense| !matches!(defense.kind, DefenseKind::Unread | DefenseKind::Reference | DefenseKind::Other);
    let mut ruled: Vec<Defense> = creature.defenses.iter().filter(has_rule).cloned().collect();
    // A table need not say where each came from.
    ruled.iter_mut().for_each(|defense| defense.from = None);
    let unruled =
        creature.defenses.iter().filter(|one| matches!(one.kind, DefenseKind::Reference | DefenseKind::Other));
    let sentences = page::sentences(&ruled, creature.ruleset, options).into_iter().map(|(text, _)| text);
    Row {
        name: creature.name.clone(),
        line: creature.line,
        place: page::place(Some(creature.line), creature.page, creature.sheet.as_deref(), creature.cell.as_deref()),
        ruleset: creature.ruleset,
        stats: creature.stats.clone(),
        sentences: sentences.chain(unruled.map(|defense| format!("“{}”", defense.text))).collect(),
        canonical: creature.canonical.clone(),
        has_unread: creature.defenses.iter().any(|defense| defense.kind == DefenseKind::Unread),
        has_error: creature.diagnostics.iter().any(|fault| fault.severity == Severity::Error),
    }
}

pub fn file(reading: &Reading, text: &str, is_document: bool, options: &Options) -> FileView {
    let offsets = Offsets::new(text);
    let fault = |diagnostic: &Diagnostic| fault(diagnostic, &offsets, is_document);
    let found = reading.creatures.iter().flat_map(|creature| &creature.diagnostics).chain(&reading.strays);
    let to_review = reading.to_review.iter().map(|sentence| Fault { weight: Weight::Info, ..fault(sentence) });
    let mut faults: Vec<Fault> = found.map(fault).chain(to_review).collect();
    faults.sort_by_key(|fault| fault.span.start);
    FileView {
        creatures: reading.creatures.iter().map(|creature| row(creature, options)).collect(),
        faults,
        ..FileView::default()
    }
}

#[derive(Serialize)]
struct Quote<'a> {
    words: &'a str,
    range: Range,
}

#[derive(Serialize)]
struct Sentence<'a> {
    text: String,
    sources: Vec<Quote<'a>>,
}

#[derive(Serialize)]
pub struct Explanation<'a> {
    ruleset: Ruleset,
    ruleset_source: RulesetSource,
    sentences: Vec<Sentence<'a>>,
    grids: Value,
    fields: &'a [Field],
}

pub fn explanation<'a>(book: &'a Book, creature: &'a Creature) -> Explanation<'a> {
    let text = book.opened.text();
    let offsets = Offsets::new(text);
    let quote =
        |span: Span| Quote { words: text.get(span.start..span.end).unwrap_or_default(), range: offsets.range(span) };
    let sentences = page::sentences(&creature.defenses, creature.ruleset, &book.options).into_iter();
    Explanation {
        ruleset: creature.ruleset,
        ruleset_source: creature.ruleset_source,
        sentences: sentences
            .map(|(text, spans)| Sentence { text, sources: spans.into_iter().map(quote).collect() })
            .collect(),
        grids: page::grids(creature, &book.options),
        fields: &creature.fields,
    }
}
