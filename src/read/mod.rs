//! From a file's text to its stat blocks. Each format gives labelled text with source positions, and
//! one shared step groups it. Knows nothing of what a defense means.

mod block;
mod flow;
mod format;
mod formats;
mod group;
mod node;
mod prepare;

pub(crate) use block::{Block, Field};
pub use format::Format;
pub(crate) use group::name_in;

use crate::extract::Extract;
use crate::model::{Ruleset, Vocabulary, limits};
use crate::text::{CleanText, Span};
use flow::Piece;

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

#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) blocks: Vec<Block>,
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

pub(crate) fn read(source: &str, layout: Layout, search: Search) -> Result<Contents, Malformed> {
    let contents = match layout {
        Layout::Text(format) => read_text(source, format, search)?,
        Layout::Extracted(extract) => group::group(formats::extracted::read(extract, search.vocabulary)?, search)?,
    };
    let surplus = contents
        .blocks
        .iter()
        .find_map(|block| block.fields.iter().filter(|field| field.defense().is_some()).nth(limits::DEFENSE_FIELDS));
    match surplus {
        Some(field) => Err(Malformed::new(
            field.label.extent().start,
            format!("one creature is past the limit of {} defense fields", limits::DEFENSE_FIELDS),
        )),
        None => Ok(contents),
    }
}

fn read_text(source: &str, format: Format, search: Search) -> Result<Contents, Malformed> {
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
    let pieces = match format {
        Format::Markdown => formats::markdown::read(text, start),
        Format::Text if formats::plain::is_markdown(text) => formats::markdown::read(text, start),
        Format::Text => formats::plain::read(text, start, search.vocabulary),
        Format::Html => formats::html::read(text, start),
        Format::Csv | Format::Tsv => formats::csv::read(text, start, format, search.vocabulary),
        Format::Json => formats::json::read(text, start).map(|node| vec![Piece::Records(node)]),
        Format::JsonLines => formats::json::read_lines(text, start).map(|node| vec![Piece::Records(node)]),
        Format::Yaml => formats::yaml::read(text, start).map(|node| vec![Piece::Records(node)]),
        Format::Toml => formats::toml::read(text, start).map(|node| vec![Piece::Records(node)]),
        Format::Xml => formats::xml::read(text, start).map(|node| vec![Piece::Records(node)]),
    };
    group::group(pieces?, search)
}

/// A lone value, less any Markdown or HTML that it holds.
pub(crate) fn without_markup(value: CleanText) -> CleanText {
    flow::joined(&formats::markdown::without_markup(value), "; ")
}
