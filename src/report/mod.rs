//! One file for each output format. Knows nothing of how anything was found.

pub(crate) mod answer;
#[cfg(feature = "cli")]
pub(crate) mod baseline;
pub(crate) mod changes;
pub(crate) mod csv;
pub(crate) mod explain;
#[cfg(feature = "cli")]
mod findings;
#[cfg(feature = "cli")]
mod github;
pub(crate) mod json;
pub(crate) mod lints;
#[cfg(feature = "cli")]
pub(crate) mod patch;
#[cfg(feature = "cli")]
pub(crate) mod pretty;
#[cfg(feature = "cli")]
mod sarif;
#[cfg(feature = "cli")]
mod summary;
pub(crate) mod versus;

#[cfg(feature = "cli")]
pub(crate) use findings::{Failure, FindingsFormat, inert};
#[cfg(feature = "cli")]
pub(crate) use summary::Summary;

use comfy_table::{Table, presets};
use textwrap::core::display_width;

/// The width that text for people is wrapped to.
const WIDTH: usize = 80;

/// A paragraph that fits the width, with `lead` before its first line and as much space before the rest.
fn wrapped(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.chars().count());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&crate::text::printable(text), options.word_separator(textwrap::WordSeparator::AsciiSpace)) + "\n"
}

/// Rows in aligned columns, with no rules between them.
fn columns<R: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for row in rows {
        table.add_row(row.into_iter().map(|cell| crate::text::printable(&cell)));
    }
    table.trim_fmt() + "\n"
}

/// Lays out columns beside `side`, starting a new band whenever the width is used up.
fn banded(side: &[String], grid: &[Vec<String>]) -> String {
    let width = |column: &[String]| 2 + column.iter().map(|cell| display_width(cell)).max().unwrap_or(0);
    let mut bands: Vec<Vec<&[String]>> = Vec::new();
    for column in grid {
        match bands
            .last_mut()
            .filter(|band| band.iter().map(|column| width(column)).sum::<usize>() + width(column) <= WIDTH)
        {
            Some(band) => band.push(column),
            None => bands.push(vec![side, column]),
        }
    }
    let draw = |band: &Vec<&[String]>| {
        let rows = (0..side.len()).map(|row| band.iter().map(|column| column[row].clone()).collect::<Vec<_>>());
        columns(rows.filter(|row| row.iter().any(|cell| !cell.is_empty())))
    };
    bands.iter().map(draw).collect::<Vec<_>>().join("\n")
}
