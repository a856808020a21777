//! CSV and TSV, as spreadsheets export them.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::markdown::without_markup;
use crate::model::{Vocabulary, limits};
use crate::read::fault::Malformed;
use crate::read::flow::Flow;
use crate::read::format::Format;
use crate::read::piece::{Cell, Line, Opening, TITLE_ROWS};
use crate::text::{CleanText, Quoting};

pub(in crate::read) fn read(
    text: &str,
    start: usize,
    format: Format,
    vocabulary: &Vocabulary,
    flow: &mut Flow,
) -> Result<(), Malformed> {
    // Where a decimal comma is used, spreadsheets write semicolons. The header tells which it is.
    let labels_found = |delimiter: &u8| {
        let in_row = |line: &str| {
            line.split(char::from(*delimiter)).filter(|cell| vocabulary.labels.get(cell).is_some()).count()
        };
        text.lines().take(TITLE_ROWS).map(in_row).max()
    };
    let usual = if format == Format::Tsv { b'\t' } else { b',' };
    let delimiter = [b'|', b'\t', b';', b',', usual].into_iter().max_by_key(labels_found).unwrap_or(usual);
    flow.start_grid();
    rows(text, start, delimiter, flow)
}

fn rows(text: &str, start: usize, delimiter: u8, flow: &mut Flow) -> Result<(), Malformed> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut buffer = vec![0; text.len() + 1];
    let mut row = Vec::new();
    let (mut from, mut at, mut written) = (0, 0, 0);
    loop {
        let (result, read, wrote) = reader.read_field(&text.as_bytes()[at..], &mut buffer[written..]);
        (at, written) = (at + read, written + wrote);
        match result {
            ReadFieldResult::Field { record_end } => {
                let decoded = String::from_utf8_lossy(&buffer[..written]);
                let raw = text[from..at].trim_start_matches(['\r', '\n']);
                let offset = start + at - raw.len();
                let raw = if record_end {
                    raw.trim_end_matches(['\r', '\n'])
                } else {
                    raw.strip_suffix(char::from(delimiter)).unwrap_or(raw)
                };
                let cell = cell(&decoded, raw, offset)?;
                // A spreadsheet whose whole rows were formatted exports thousands of empty columns.
                if row.len() < limits::TABLE_COLUMNS {
                    row.push(cell);
                } else if !cell.is_empty() {
                    return Err(Malformed::too_wide(offset));
                }
                if record_end {
                    let next = Vec::with_capacity(row.len());
                    flow.add_row(std::mem::replace(&mut row, next));
                }
                (from, written) = (at, 0);
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(()),
        }
    }
}

fn cell(decoded: &str, raw: &str, offset: usize) -> Result<Cell, Malformed> {
    let text = match raw.strip_prefix('"') {
        Some(inside)
            if inside.matches('"').count() % 2 == 0 || (inside.contains('\n') && !inside.trim_end().ends_with('"')) =>
        {
            return Err(Malformed::new(
                offset,
                "this quotation mark is never closed, so the rows after it run together",
            ));
        }
        Some(inside) => {
            CleanText::unquoted(decoded, inside.strip_suffix('"').unwrap_or(inside), offset + 1, Quoting::Doubled('"'))
        }
        None => CleanText::new(raw, offset),
    };
    Ok(text
        .lines_as(decoded)
        .into_iter()
        .flat_map(without_markup)
        .filter(|text| !text.is_empty())
        .map(|text| Line::plain(text, Opening::NextLine))
        .collect())
}
