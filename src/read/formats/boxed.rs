//! A table that is drawn with `+---+` and bars, as Pandoc and reStructuredText write one.

use super::lines;
use crate::read::fault::Malformed;
use crate::read::flow::Flow;
use crate::read::piece::Opening;

fn is_border(line: &str) -> bool {
    let line = line.trim();
    line.len() > 4 && line.starts_with('+') && line.ends_with('+') && line.chars().all(|mark| "+-=:".contains(mark))
}

/// The length of the table that `text` starts with, if it has more than one column.
pub(super) fn length(text: &str) -> Option<usize> {
    let mut own = lines(text, 0).take_while(|(line, _)| is_border(line) || line.trim_start().starts_with('|'));
    own.next().filter(|(top, _)| is_border(top) && top.matches('+').count() > 2)?;
    own.last().map(|(line, at)| at + line.len())
}

pub(super) fn feed(flow: &mut Flow, table: &str, start: usize) -> Result<(), Malformed> {
    let all: Vec<(&str, usize)> = lines(table, start).collect();
    flow.start_table();
    for row in all.split(|(line, _)| is_border(line)).filter(|row| !row.is_empty()) {
        let mut cells: Vec<_> =
            row.iter().map(|(line, _)| line.trim().trim_end_matches('|').split('|').skip(1).peekable()).collect();
        flow.start_row();
        while cells.iter_mut().any(|parts| parts.peek().is_some()) {
            flow.start_cell(row[0].1)?;
            for (&(line, offset), parts) in row.iter().zip(&mut cells) {
                for words in parts.next().unwrap_or_default().split('\\').flat_map(|part| part.split("**")) {
                    flow.text(words, offset + words.as_ptr().addr().saturating_sub(line.as_ptr().addr()));
                }
                flow.end_line(Opening::NextLine);
            }
        }
    }
    flow.end_table();
    Ok(())
}
