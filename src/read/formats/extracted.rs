//! The text of a PDF, Word or spreadsheet file, laid out as its marks say.

use crate::extract::{Break, Extract, Mark};
use crate::read::Malformed;
use crate::read::flow::{CellReach, Flow, Opening, Piece};

pub(in crate::read) fn read<'a>(extract: &Extract) -> Result<Vec<Piece<'a>>, Malformed> {
    let mut flow = Flow::default();
    let mut done = 0;
    let (mut is_heading, mut is_notice) = (false, false);
    for &(offset, mark) in &extract.marks {
        if !is_notice {
            flow.text(&extract.text[done..offset], done);
        }
        (done, is_notice) = (offset, mark == Mark::Notice);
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
            Mark::Table => flow.start_table(),
            Mark::Row => flow.start_row(),
            Mark::Cell => flow.start_cell(offset)?,
            Mark::Spread { columns, rows } => {
                flow.end_cell();
                flow.spread_cell(CellReach { more_columns: columns.into(), more_rows: rows.into() }, offset)?;
            }
            Mark::TableEnd => flow.end_table(),
            Mark::Notice => {}
        }
    }
    flow.text(&extract.text[done..], done);
    Ok(flow.finish())
}
