//! Calc's `.ods`, which keeps each value as it is shown.

use std::rc::Rc;

use super::archive::Archive;
use super::sheet::{Content, Sheet, is_blank};
use super::style::{Style, Styles};
use super::xml::{Tag, Xml};
use super::{odf_styles, odt};
use crate::extract::text::Address;
use crate::extract::{Extract, Unreadable};
use crate::model::limits;

pub(in crate::extract) fn read(bytes: &[u8]) -> Result<Extract, Unreadable> {
    let mut archive = Archive::open(bytes)?;
    let source = archive.open_content()?;
    let mut xml = Xml::new(&source);
    let styles = odf_styles::read(&mut archive, &mut xml)?;
    xml.element()?.filter(|tag| tag.name() == "spreadsheet").ok_or(Unreadable::Misnamed)?;
    let mut out = Extract::default();
    while let Some(tag) = xml.element()? {
        if tag.name() != "table" {
            xml.skip()?;
            continue;
        }
        let mut table = Table::default();
        table.read(&mut xml, &styles)?;
        table.merges.iter().try_for_each(|&(first, last)| table.sheet.merge(first, last))?;
        table.sheet.write(&tag.get("name").unwrap_or_default(), &mut out)?;
    }
    Ok(out)
}

#[derive(Default)]
struct Table {
    sheet: Sheet,
    merges: Vec<(Address, Address)>,
    next_row: u32,
    /// The style of each column, for a cell that names none.
    column_styles: Vec<Style>,
}

fn count(tag: &Tag, attribute: &str) -> u32 {
    tag.number(attribute).unwrap_or(1).max(1)
}

impl Table {
    fn read(&mut self, xml: &mut Xml, styles: &Styles) -> Result<(), Unreadable> {
        while let Some(tag) = xml.element()? {
            match tag.name() {
                "table-row" => self.row(&tag, xml, styles)?,
                "table-column" => {
                    let room = limits::TABLE_COLUMNS - self.column_styles.len();
                    let columns = room.min(count(&tag, "number-columns-repeated") as usize);
                    let style = styles.named_by(&tag, "default-cell-style-name");
                    self.column_styles.extend(std::iter::repeat_n(style, columns));
                    xml.skip()?;
                }
                "shapes" => xml.skip()?,
                _ => self.read(xml, styles)?,
            }
        }
        Ok(())
    }

    fn row(&mut self, row: &Tag, xml: &mut Xml, styles: &Styles) -> Result<(), Unreadable> {
        let rows = self.next_row..self.next_row.saturating_add(count(row, "number-rows-repeated"));
        self.next_row = rows.end;
        let mut next_column = 0_u32;
        while let Some(cell) = xml.element()? {
            let columns = next_column..next_column.saturating_add(count(&cell, "number-columns-repeated"));
            next_column = columns.end;
            let style = match cell.get("style-name") {
                Some(_) => styles.named_by(&cell, "style-name"),
                None => self.column_styles.get(columns.start as usize).copied().unwrap_or_default(),
            };
            let content = shown(&cell, odt::text_in(xml, styles, style)?, style);
            if cell.name() != "table-cell" || is_blank(&content) || columns.is_empty() {
                continue;
            }
            let (more_rows, more_columns) =
                (count(&cell, "number-rows-spanned") - 1, count(&cell, "number-columns-spanned") - 1);
            for first in rows.clone().flat_map(|row| columns.clone().map(move |column| Address { row, column })) {
                self.sheet.set(first, Rc::clone(&content))?;
                if more_rows > 0 || more_columns > 0 {
                    let (row, column) =
                        (first.row.saturating_add(more_rows), first.column.saturating_add(more_columns));
                    self.merges.push((first, Address { row, column }));
                }
            }
        }
        Ok(())
    }
}

/// A program other than Calc may leave out the text of a number.
fn shown(cell: &Tag, mut text: Extract, style: Style) -> Content {
    if let Some(value) = cell.number::<f64>("value").filter(|_| text.marks.is_empty()) {
        let code = if cell.has("value-type", "percentage") { "0%" } else { "General" };
        style.write(&ssfmt::format_default(value, code).unwrap_or_else(|_| value.to_string()), &mut text);
    }
    Rc::new(text)
}
