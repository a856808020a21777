//! Plain text, such as a paste from a PDF.

use super::lines;
use crate::model::Vocabulary;
use crate::read::fault::Malformed;
use crate::read::flow::Flow;
use crate::read::piece::{Opening, Piece};
use crate::text::Span;

/// So many labels, in a row or a column of cells parted by tabs, make a table.
const FEWEST_LABELS: usize = 3;

pub(in crate::read) fn read(
    text: &str,
    start: usize,
    vocabulary: &Vocabulary,
    flow: &mut Flow,
) -> Result<(), Malformed> {
    let all: Vec<(&str, usize)> = if text.contains('\t') { lines(text, start).collect() } else { Vec::new() };
    let has_cells = |line: &str| line.trim_start_matches(' ').matches('\t').count() >= 2 && line.trim().contains('\t');
    let mut done = 0;
    for rows in
        all.chunk_by(|one, next| has_cells(one.0) && has_cells(next.0)).filter(|rows| is_table(rows, vocabulary))
    {
        feed(flow, &text[done..rows[0].1 - start], start + done);
        flow.start_table();
        for &(row, mut offset) in rows {
            flow.start_row();
            for cell in row.split('\t') {
                flow.start_cell(offset)?;
                flow.text(cell, offset);
                offset += cell.len() + 1;
            }
            done = offset - 1 - start;
        }
        flow.end_table();
    }
    feed(flow, &text[done..], start + done);
    Ok(())
}

/// Whether rows of cells, parted by tabs, have labels across the top or down the side.
pub(super) fn is_table(rows: &[(&str, usize)], vocabulary: &Vocabulary) -> bool {
    let is_label = |cell: &&str| vocabulary.labels.get(cell).is_some();
    let is_even = |row: &&(&str, usize)| !row.0.trim().contains("\t\t");
    let across = || {
        rows[0].0.split('\t').filter(is_label).count() >= FEWEST_LABELS
            && !rows[0].0.replace("THAC0", "").contains(char::is_numeric)
    };
    let down = || {
        rows.iter()
            .filter(is_even)
            .filter(|row| row.0.trim().matches('\t').count() >= 2)
            .filter_map(|row| row.0.split('\t').next())
            .filter(is_label)
            .count()
            >= FEWEST_LABELS
    };
    // The ability scores are a row of labels too, in the middle of a block.
    rows.len() > 1 && (across() && !rows[0].0.trim().to_lowercase().starts_with("str") || down())
}

/// Whether a text file is written in Markdown, which its labels or names in bold show.
pub(in crate::read) fn is_markdown(text: &str) -> bool {
    let has_bold = |line: &&str| {
        line.contains('*')
            && line.split("**").nth(1).is_some_and(|bold| bold.starts_with(char::is_alphabetic))
            && line.matches("**").count() >= 2
    };
    text.contains("**") && text.lines().filter(has_bold).nth(1).is_some()
}

/// The comments that are addressed to specdef.
pub(in crate::read) fn comments(text: &str) -> Vec<Span> {
    let comment = |(line, at): (&str, usize)| {
        let start = ["# specdef:", "// specdef:"].iter().find_map(|mark| line.find(mark))?;
        Some(Span::new(at + start, at + line.len()))
    };
    if text.contains("specdef:") { lines(text, 0).filter_map(comment).collect() } else { Vec::new() }
}

pub(super) fn feed(flow: &mut Flow, text: &str, start: usize) {
    for (line, offset) in lines(text, start) {
        let words = line.trim();
        let item = ["- ", "* ", "• ", "· "].iter().find_map(|bullet| line.trim_start().strip_prefix(bullet));
        if words.is_empty() {
            flow.end_paragraph();
        } else if words.len() >= 3 && words.chars().all(|character| "=-_*~—─ ".contains(character)) {
            flow.piece(Piece::Rule);
        } else if !words.trim_matches(['\u{ad}', '\u{200b}']).is_empty() {
            if item.is_some() {
                flow.end_line(Opening::ListItem);
            }
            let content = item.unwrap_or(line);
            unstruck(flow, content, offset + line.len() - content.len());
            flow.end_line(Opening::NextLine);
        }
    }
}

/// Adds a line, less what `~~` strikes out.
fn unstruck(flow: &mut Flow, line: &str, offset: usize) {
    let mut rest = line;
    // The search for one character is much the quicker, and mostly settles it.
    while rest.contains('~')
        && let Some((before, marked)) = rest.split_once("~~")
        && marked.starts_with(|first: char| !first.is_whitespace() && first != '~')
        && let Some((_, after)) = marked.split_once("~~")
    {
        flow.text(before, offset + line.len() - rest.len());
        rest = after;
    }
    flow.text(rest, offset + line.len() - rest.len());
}
