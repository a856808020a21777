//! Text that stands apart from the paragraph that holds it, and must not cut into it: boxes and footnotes.

use std::mem::take;

use crate::extract::text::Look;
use crate::extract::{Break, Extract, Gap, IsSought, Mark, Unreadable};

pub(super) const FOOTNOTE_MARK: &str = "*";

#[derive(Default)]
pub(super) struct Asides {
    /// The boxes of the paragraph being read, without a heading of their own and with one.
    boxes: Extract,
    headed_boxes: Extract,
    /// Headed boxes that float among the lines of another stat block, and wait for its end.
    waiting: Extract,
    /// These never go into a table's cell, whose value they would change.
    notes: Extract,
}

impl Asides {
    pub(super) fn add_box(&mut self, content: Extract) -> Result<(), Unreadable> {
        let first = content.marks.iter().rfind(|&&(offset, mark)| offset == 0 && matches!(mark, Mark::Break(_)));
        let is_headed = matches!(first, Some((_, Mark::Break(Break::Heading(_)))));
        if is_headed { self.headed_boxes.append(content) } else { self.boxes.append(content) }
    }

    pub(super) fn add_footnote(&mut self, text: &str) -> Result<(), Unreadable> {
        self.notes.start_line(Break::Paragraph);
        self.notes.write(&format!("{FOOTNOTE_MARK} {}", text.trim()), Look::default());
        self.notes.within_limits()
    }

    pub(super) fn add_embedded_file(&mut self) -> Result<(), Unreadable> {
        self.notes.note_gap(Gap::Embedded);
        self.notes.within_limits()
    }

    pub(super) fn start_paragraph(&mut self, opening: Break, out: &mut Extract) -> Result<(), Unreadable> {
        if matches!(opening, Break::Heading(_)) && !out.is_in_table() {
            out.append(take(&mut self.waiting))?;
        }
        out.start_line(opening);
        Ok(())
    }

    /// Ends the paragraph or table that `out` holds from `start` on.
    pub(super) fn end_block(&mut self, start: usize, is_sought: IsSought, out: &mut Extract) -> Result<(), Unreadable> {
        if !self.headed_boxes.text.is_empty() && !out.is_in_table() && out.text.get(start..).is_some_and(is_sought) {
            self.waiting.append(take(&mut self.headed_boxes))?;
        }
        if !out.is_in_table() {
            out.append(take(&mut self.notes))?;
        }
        out.append(take(&mut self.boxes))?;
        out.append(take(&mut self.headed_boxes))
    }

    pub(super) fn finish(self, mut out: Extract) -> Result<Extract, Unreadable> {
        [self.notes, self.boxes, self.headed_boxes, self.waiting].into_iter().try_for_each(|rest| out.append(rest))?;
        Ok(out)
    }
}
