//! The text of a document, how it was laid out, and where each part of it stands.

use std::fmt;

use super::{Limit, Unreadable};
use crate::model::limits;
use crate::text::Span;

/// How a line follows the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    Paragraph,
    ListItem,
    Heading(u8),
    /// In the same paragraph.
    Line,
}

/// A change of layout, at an offset in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Strong(bool),
    Raised(bool),
    Break(Break),
    /// What follows is the name of a sheet, and then its table.
    Sheet,
    Table,
    /// Lines that stand in columns, which may be a table or only a way to save room.
    LikelyTable,
    Row,
    Cell,
    /// The cell before is merged with so many more columns and rows.
    Spread {
        columns: u16,
        rows: u16,
    },
    TableEnd,
    /// What follows is our word on a gap, and no text of the document's.
    Notice,
}

/// Where a person finds some text in the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place<'a> {
    Page(usize),
    Cell { sheet: &'a str, cell: String },
}

impl<'a> Place<'a> {
    pub(crate) fn from_parts(page: Option<usize>, sheet: Option<&'a str>, cell: Option<&str>) -> Option<Self> {
        page.map(Self::Page).or_else(|| Some(Self::Cell { sheet: sheet?, cell: cell?.to_owned() }))
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Page(page) => write!(f, "page {page}"),
            Self::Cell { sheet, cell } => write!(f, "{sheet}!{cell}"),
        }
    }
}

/// What a page or a document holds that could not be made into text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Past(Limit),
    Damaged,
    UnknownLetters,
    OnlyPictures,
    /// Another file that is shown inside this one.
    Embedded,
}

impl Gap {
    pub(crate) fn cause(self) -> String {
        match self {
            Self::Past(limit) => format!("past {limit}"),
            Self::Damaged => "damaged".into(),
            Self::UnknownLetters => "the fonts do not say which letters they draw".into(),
            Self::OnlyPictures => "only pictures, and no text".into(),
            Self::Embedded => "it is another file, embedded in this one".into(),
        }
    }

    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Past(_) => "a creature there may be missing; split the file, or save it with simpler art",
            Self::Damaged => "a creature there may be missing; download or save the file again",
            Self::UnknownLetters | Self::OnlyPictures => {
                "if a stat block is there, run the file through text recognition (OCR)"
            }
            Self::Embedded => "if a stat block is there, open the document, paste that part as text, and save it",
        }
    }
}

/// A cell's row and column, from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub(super) row: u32,
    pub(super) column: u32,
}

impl Address {
    /// As in "F14".
    fn name(self) -> String {
        let columns = std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let letters: Vec<char> = columns.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(self.row) + 1)
    }
}

/// The styles that change what text means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) strong: bool,
    pub(super) raised: bool,
}

/// A merged cell is copied to each place that it covers, and so costs as much as this many marks.
const COST_OF_COPY: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Extract {
    /// Each line of the document is a line here, and a tab parts cells or typed columns.
    pub(crate) text: String,
    pub(crate) marks: Vec<(usize, Mark)>,
    /// The notice that stands for each page or part that was not read whole.
    pub(crate) gaps: Vec<(Span, Gap)>,
    /// The offset at which each page, sheet and cell starts.
    pages: Vec<usize>,
    sheets: Vec<(usize, String)>,
    cells: Vec<(usize, Address)>,
    look: Look,
    copies: usize,
    open_tables: usize,
    /// Where the newest cell starts.
    cell_start: Option<usize>,
}

impl Extract {
    pub(crate) fn place_of(&self, offset: usize) -> Option<Place<'_>> {
        let page = self.pages.partition_point(|&start| start <= offset);
        if page > 0 {
            return Some(Place::Page(page));
        }
        let (sheet_start, sheet) = last_from(&self.sheets, offset)?;
        let in_sheet = last_from(&self.cells, offset).filter(|(start, _)| start >= sheet_start);
        Some(Place::Cell { sheet, cell: in_sheet.map_or(Address::default(), |cell| cell.1).name() })
    }

    pub(super) fn within_limits(&self) -> Result<(), Unreadable> {
        let marks = self.marks.len().saturating_add(self.copies.saturating_mul(COST_OF_COPY));
        let fits = self.text.len() <= limits::EXTRACTED_BYTES && marks <= limits::EXTRACTED_MARKS;
        if fits { Ok(()) } else { Err(Unreadable::TooMuchText) }
    }

    pub(super) fn write(&mut self, words: &str, look: Look) {
        self.set_look(look);
        // Only a mark starts a line or a cell, and a terminal obeys nothing that is printed from here.
        self.text.extend(words.chars().map(|character| if character.is_control() { ' ' } else { character }));
    }

    /// Inside a table, a tab could not be told from the end of a cell.
    pub(super) fn write_tab(&mut self) {
        self.text.push(if self.is_in_table() { ' ' } else { '\t' });
    }

    /// An empty one, for what a cell shows.
    pub(super) fn for_cell() -> Self {
        Self { open_tables: 1, ..Self::default() }
    }

    pub(super) fn is_in_table(&self) -> bool {
        self.open_tables > 0
    }

    fn is_at_cell_start(&self) -> bool {
        self.cell_start == Some(self.text.len())
    }

    /// Adds lines that were read apart.
    pub(super) fn append(&mut self, lines: Self) -> Result<(), Unreadable> {
        if lines.text.trim().is_empty() {
            return Ok(());
        }
        if !self.is_at_cell_start() {
            self.end_text_line();
        }
        let start = self.text.len();
        self.gaps.extend(lines.gaps.iter().map(|&(notice, gap)| (notice.shifted(start), gap)));
        self.copies = self.copies.saturating_add(lines.copies);
        self.go_on_with(&lines);
        self.within_limits()
    }

    fn go_on_with(&mut self, other: &Self) {
        let start = self.text.len();
        self.marks.extend(other.marks.iter().map(|&(offset, mark)| (start + offset, mark)));
        self.text.push_str(&other.text);
        self.look = other.look;
    }

    /// Takes back the words from `start` on, which are in the paragraph being written.
    pub(super) fn take_back(&mut self, start: usize) {
        self.set_look(Look::default());
        self.text.truncate(start);
        self.marks.iter_mut().rev().take_while(|(offset, _)| *offset > start).for_each(|(offset, _)| *offset = start);
    }

    fn set_look(&mut self, look: Look) {
        if look.raised != self.look.raised {
            self.marks.push((self.text.len(), Mark::Raised(look.raised)));
        }
        if look.strong != self.look.strong {
            self.marks.push((self.text.len(), Mark::Strong(look.strong)));
        }
        self.look = look;
    }

    pub(super) fn start_line(&mut self, kind: Break) {
        self.mark(Mark::Break(kind));
    }

    /// Adds the mark, after the white space that shows it in the text.
    pub(super) fn mark(&mut self, mark: Mark) {
        self.set_look(Look::default());
        match (mark, self.marks.last().map(|last| last.1)) {
            (Mark::Cell, Some(Mark::Row)) | (Mark::Spread { .. }, _) => {}
            (Mark::Cell, _) => self.text.push('\t'),
            (Mark::Break(_), _) if self.is_at_cell_start() => {}
            (Mark::Break(Break::Heading(_)) | Mark::Sheet | Mark::Table | Mark::LikelyTable, _) => {
                self.leave_blank_line()
            }
            _ => self.end_text_line(),
        }
        match mark {
            Mark::Table | Mark::LikelyTable => self.open_tables += 1,
            Mark::TableEnd => (self.open_tables, self.cell_start) = (self.open_tables.saturating_sub(1), None),
            Mark::Cell => self.cell_start = Some(self.text.len()),
            _ => {}
        }
        self.marks.push((self.text.len(), mark));
    }

    pub(super) fn end_text_line(&mut self) {
        self.set_look(Look::default());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    pub(super) fn leave_blank_line(&mut self) {
        self.end_text_line();
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Merges the cell just written with further columns and rows, and gives a handle for `spread_down`.
    pub(super) fn spread(&mut self, columns: u16, rows: u16) -> usize {
        self.copies = self.copies.saturating_add((usize::from(columns) + 1).saturating_mul(usize::from(rows) + 1) - 1);
        self.mark(Mark::Spread { columns, rows });
        self.marks.len() - 1
    }

    /// Merges an earlier cell with one more row.
    pub(super) fn spread_down(&mut self, handle: usize) {
        if let Some((_, Mark::Spread { columns, rows })) = self.marks.get_mut(handle) {
            *rows = rows.saturating_add(1);
            self.copies = self.copies.saturating_add(usize::from(*columns) + 1);
        }
    }

    pub(super) fn start_page(&mut self) {
        self.end_text_line();
        self.pages.push(self.text.len());
    }

    pub(super) fn note_gap(&mut self, gap: Gap) {
        self.mark(Mark::Notice);
        let start = self.text.len();
        self.text += &match self.pages.len() {
            0 => format!("[not read: {}]", gap.cause()),
            page => format!("[page {page}: {}]", gap.cause()),
        };
        self.gaps.push((Span::new(start, self.text.len()), gap));
        self.start_line(Break::Line);
    }

    pub(super) fn start_sheet(&mut self, name: &str) {
        self.mark(Mark::Sheet);
        let start = self.text.len();
        self.write(name, Look::default());
        self.sheets.push((start, self.text[start..].to_owned()));
    }

    /// Starts a sheet that has no cells, and may have boxes.
    pub(super) fn skip_sheet(&mut self, name: &str) {
        self.sheets.push((self.text.len(), name.replace(char::is_control, " ")));
    }

    /// Adds the text of a spreadsheet's cell, which was read apart.
    pub(super) fn write_cell(&mut self, address: Address, content: &Self) {
        self.cells.push((self.text.len(), address));
        self.go_on_with(content);
    }

    /// Adds a text box that floats over this cell of the newest sheet.
    pub(super) fn write_box(&mut self, address: Address, content: Self) -> Result<(), Unreadable> {
        if !content.text.trim().is_empty() {
            self.leave_blank_line();
            self.cells.push((self.text.len(), address));
            self.append(content)?;
            self.end_text_line();
        }
        Ok(())
    }
}

fn last_from<T>(starts: &[(usize, T)], offset: usize) -> Option<&(usize, T)> {
    starts[..starts.partition_point(|(start, _)| *start <= offset)].last()
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn a_cell_is_named_as_a_spreadsheet_names_it() {
        let names = [0, 25, 26, 701, 702].map(|column| Address { row: 13, column }.name());
        assert_eq!(names, ["A14", "Z14", "AA14", "ZZ14", "AAA14"]);
    }
}
