//! The text of a PDF, Word or spreadsheet file, laid out as its marks say.

use super::plain::is_table;
use super::tab_stops::marks_with_tables;
use crate::extract::{Break, Extract, Mark};
use crate::model::{Class, Role, Vocabulary};
use crate::read::fault::Malformed;
use crate::read::flow::{CellReach, Flow};
use crate::read::piece::{Opening, Piece};

pub(in crate::read) fn read(extract: &Extract, vocabulary: &Vocabulary, flow: &mut Flow) -> Result<(), Malformed> {
    let mut done = 0;
    let (mut is_heading, mut is_skipped) = (false, false);
    let mut is_only_lines = false;
    let marks = marks_with_tables(extract, vocabulary);
    for (index, &(offset, mark)) in marks.iter().enumerate() {
        if !is_skipped {
            flow.text(&extract.text[done..offset], done);
        }
        (done, is_skipped) = (offset, false);
        let ends_heading = !matches!(mark, Mark::Strong(_) | Mark::Raised(_));
        if ends_heading && std::mem::take(&mut is_heading) {
            flow.heading(None);
        }
        match mark {
            Mark::Strong(on) => flow.strong(on),
            Mark::Raised(on) => flow.raised(on),
            Mark::Break(Break::Paragraph) => flow.end_paragraph(),
            Mark::Break(Break::ListItem) => flow.end_line(Opening::ListItem),
            Mark::Break(Break::Line) => flow.end_line(Opening::NextLine),
            Mark::Break(Break::Heading(level)) => {
                flow.heading(Some(level.into()));
                is_heading = true;
            }
            Mark::LikelyTable if !holds_statistics(&extract.text, &marks[index..], vocabulary) => is_only_lines = true,
            Mark::Row if is_only_lines => flow.end_line(Opening::NextLine),
            Mark::Cell if is_only_lines => {}
            Mark::TableEnd if is_only_lines => {
                is_only_lines = false;
                flow.end_line(Opening::NextLine);
            }
            Mark::Table | Mark::LikelyTable => flow.start_table(),
            Mark::Row => flow.start_row(),
            Mark::Cell => flow.start_cell(offset)?,
            Mark::Spread { columns, rows } => {
                flow.end_cell();
                flow.spread_cell(CellReach { more_columns: columns.into(), more_rows: rows.into() }, offset)?;
            }
            Mark::TableEnd => flow.end_table(),
            Mark::Sheet if names_its_creature(&extract.text[offset..], vocabulary) => {
                flow.heading(Some(1));
                is_heading = true;
            }
            Mark::Sheet => {
                flow.piece(Piece::Rule);
                is_skipped = true;
            }
            Mark::Notice => is_skipped = true,
        }
    }
    flow.text(&extract.text[done..], done);
    Ok(())
}

/// Whether a line opens with the label of a statistic, or has a word of a defense.
pub(crate) fn may_be_statistic(line: &str) -> bool {
    const LONGEST_LABEL_IN_WORDS: usize = 4;
    let vocabulary = Vocabulary::built_in();
    let ends_of_words = line.match_indices([' ', ':', '/']).map(|(at, _)| at).chain([line.len()]);
    let mut labels = ends_of_words.take(LONGEST_LABEL_IN_WORDS).filter_map(|end| vocabulary.labels.get(&line[..end]));
    labels.any(|label| !matches!(label.role, Role::Other | Role::Name | Role::Ruleset))
        || line
            .to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| vocabulary.is(Class::AlarmWord, word))
}

/// Whether the likely table that these marks open with has labels for a header.
fn holds_statistics(text: &str, marks: &[(usize, Mark)], vocabulary: &Vocabulary) -> bool {
    let start = marks[0].0;
    let end = marks.iter().find(|(_, mark)| *mark == Mark::TableEnd).map_or(start, |mark| mark.0);
    is_table(&super::lines(&text[start..end], start).collect::<Vec<_>>(), vocabulary)
}

/// Whether a sheet has a name of its own, and opens with a statistic that has no other name over it.
fn names_its_creature(sheet: &str, vocabulary: &Vocabulary) -> bool {
    let mut lines = sheet.lines().filter(|line| !line.is_empty());
    let (name, first_row) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    let mut roles = first_row.split('\t').map(|cell| vocabulary.labels.read(cell).map(|label| label.role));
    let is_numbered_by_default = name.ends_with(char::is_numeric) && !name.contains(' ');
    !is_numbered_by_default && roles.next().flatten().is_some_and(|role| role != Role::Name)
}
