//! From a file's text to its stat blocks. Each format gives labelled text with source positions, and
//! one shared step groups it. Knows nothing of what a defense means.

mod block;
mod data;
mod flow;
mod format;
mod formats;
mod group;
mod piece;
mod portion;
mod prepare;
mod tree;

pub(crate) use block::{Block, Bounds, Field};
pub use format::Format;
pub(crate) use formats::extracted::may_be_statistic;
pub(crate) use group::name_in;

use crate::extract::Extract;
use crate::model::{Ruleset, Vocabulary, limits};
use crate::text::{CleanText, Span};
use flow::{Flow, Sink};

/// Why a file cannot be read, and where.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

impl Malformed {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    fn too_deep(offset: usize) -> Self {
        Self::new(offset, format!("this is nested deeper than the limit of {} levels", limits::DOCUMENT_DEPTH))
    }

    fn too_wide(offset: usize) -> Self {
        Self::new(offset, format!("this table is wider than the limit of {} columns", limits::TABLE_COLUMNS))
    }
}

/// What the search for stat blocks goes by.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    /// The ruleset, where it was chosen. OpenHero and Nephilim have labels of their own.
    pub(crate) ruleset: Option<Ruleset>,
}

/// What a file holds, or one portion of a file with very many creatures.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) blocks: Vec<Block>,
    /// The first block of the next portion.
    pub(crate) following: Option<Bounds>,
    /// A `ruleset` key outside any stat block, which holds for them all.
    pub(crate) ruleset: Option<CleanText>,
    /// Lines of statistics that belong to no block.
    pub(crate) strays: Vec<Span>,
}

/// What says how a text is laid out.
#[derive(Clone, Copy)]
pub(crate) enum Layout<'a> {
    /// Its own markup.
    Text(Format),
    /// The marks that were extracted with it.
    Extracted(&'a Extract),
}

impl<'a> Layout<'a> {
    pub(crate) fn extract(self) -> Option<&'a Extract> {
        match self {
            Self::Text(_) => None,
            Self::Extracted(extract) => Some(extract),
        }
    }
}

/// Gives `take` the file's contents, in order. A fault may come to light after the first portions.
pub(crate) fn read(
    source: &str,
    layout: Layout,
    search: Search,
    take: &mut dyn FnMut(Contents),
) -> Result<(), Malformed> {
    let mut finder = group::Finder::new(search, take);
    let sink: Sink = &mut |pieces| finder.read(pieces);
    match layout {
        Layout::Text(format) => read_text(source, format, search.vocabulary, sink)?,
        Layout::Extracted(extract) => as_flow(sink, |flow| formats::extracted::read(extract, search.vocabulary, flow))?,
    }
    finder.finish()
}

fn as_flow<'a>(sink: Sink<'a>, read: impl FnOnce(&mut Flow<'a>) -> Result<(), Malformed>) -> Result<(), Malformed> {
    let mut flow = Flow::new(sink);
    read(&mut flow).map(|()| drop(flow.finish()))
}

fn read_text(source: &str, format: Format, vocabulary: &Vocabulary, sink: Sink) -> Result<(), Malformed> {
    if source.len() as u64 > limits::FILE_BYTES {
        return Err(Malformed::new(
            0,
            format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20),
        ));
    }
    let source = prepare::with_line_feeds(source);
    let source = prepare::blanked(&source, prepare::colour_codes(&source));
    let source =
        prepare::blanked(&source, if format == Format::Text { formats::plain::comments(&source) } else { Vec::new() });
    // Readers start past a byte order mark, so that offsets stay those of the file.
    let start = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    let text = &source[start..];
    let is_markdown = format == Format::Markdown || format == Format::Text && formats::plain::is_markdown(text);
    match format {
        Format::Text if !is_markdown => as_flow(sink, |flow| formats::plain::read(text, start, vocabulary, flow)),
        Format::Markdown | Format::Text => as_flow(sink, |flow| formats::markdown::read(text, start, flow)),
        Format::Html => as_flow(sink, |flow| formats::html::read(text, start, flow)),
        Format::Csv | Format::Tsv => as_flow(sink, |flow| formats::csv::read(text, start, format, vocabulary, flow)),
        Format::Json => formats::json::read(text, start, sink),
        Format::JsonLines => formats::json::read_lines(text, start, sink),
        Format::Yaml => formats::yaml::read(text, start, sink),
        Format::Toml => formats::toml::read(text, start, sink),
        Format::Xml => formats::xml::read(text, start, sink),
    }
}

/// A lone value, less any Markdown or HTML that it holds.
pub(crate) fn without_markup(value: CleanText) -> CleanText {
    piece::joined(&formats::markdown::without_markup(value), "; ")
}
