//! Word's `.docx`: the body of the document, with its text boxes.

use rustc_hash::FxHashMap;

use super::archive::Archive;
use super::docx_styles::{self, Paragraph};
use super::style::{Style, Styles};
use super::xml::{Tag, Xml};
use crate::extract::{Break, Extract, Mark, Unreadable};

pub(in crate::extract) fn read(bytes: &[u8]) -> Result<Extract, Unreadable> {
    let mut archive = Archive::open(bytes)?;
    let main = archive.main_part()?;
    let relations = archive.relations(&main)?;
    let styles = docx_styles::read(&archive.related(&relations, "styles")?)?;
    let source = archive.part(&main)?;
    let mut body =
        Body { xml: Xml::new(&source), styles, out: Extract::default(), runs_on: false, has_pictures: false };
    body.xml.find("body")?.ok_or(Unreadable::Misnamed)?;
    body.blocks()?;
    body.out.end_text_line();
    if body.has_pictures && body.out.text.trim().is_empty() { Err(Unreadable::Scan) } else { Ok(body.out) }
}

struct Body<'a> {
    xml: Xml<'a>,
    styles: Styles,
    out: Extract,
    /// The end of the last paragraph is deleted.
    runs_on: bool,
    has_pictures: bool,
}

/// For each column of a table, the handle of the cell that a merge from below would lengthen.
type Merges = FxHashMap<usize, usize>;

/// Deleted text, and the second copy of a text box that is kept for older programs.
fn is_not_content(tag: &Tag) -> bool {
    matches!(tag.name(), "del" | "moveFrom" | "Fallback")
}

impl Body<'_> {
    fn blocks(&mut self) -> Result<(), Unreadable> {
        while let Some(tag) = self.xml.element()? {
            self.block(&tag)?;
        }
        Ok(())
    }

    fn block(&mut self, tag: &Tag) -> Result<(), Unreadable> {
        self.out.within_limits()?;
        self.has_pictures |= matches!(tag.name(), "blip" | "imagedata");
        match tag.name() {
            "p" => self.paragraph(),
            "tbl" => {
                self.out.mark(Mark::Table);
                self.rows(&mut Merges::default())?;
                self.out.mark(Mark::TableEnd);
                Ok(())
            }
            _ if is_not_content(tag) => self.xml.skip(),
            _ => self.blocks(),
        }
    }

    fn paragraph(&mut self) -> Result<(), Unreadable> {
        let mut next = self.xml.element()?;
        let mut paragraph = Paragraph::default();
        if next.as_ref().is_some_and(|tag| tag.name() == "pPr") {
            paragraph = docx_styles::paragraph(&mut self.xml, &self.styles)?;
            next = self.xml.element()?;
        }
        let goes_on = std::mem::take(&mut self.runs_on);
        if !goes_on {
            self.out.start_line(paragraph.style.opening.unwrap_or(Break::Paragraph));
        }
        let start = self.out.text.len();
        while let Some(tag) = next {
            self.inline(&tag, paragraph.style)?;
            next = self.xml.element()?;
        }
        // A paragraph that is deleted whole leaves the next one its own style.
        self.runs_on = paragraph.runs_on && (goes_on || self.out.text.len() > start);
        Ok(())
    }

    fn inline(&mut self, tag: &Tag, mut style: Style) -> Result<(), Unreadable> {
        self.out.within_limits()?;
        match tag.name() {
            "t" => {
                style.write(&self.xml.text()?, &mut self.out);
                return Ok(());
            }
            "drawing" | "pict" | "object" => return self.drawing(style),
            "tab" | "ptab" => style.write(" ", &mut self.out),
            "noBreakHyphen" => style.write("-", &mut self.out),
            // A symbol font's character means nothing without the font.
            "sym" => style.write("\u{fffd}", &mut self.out),
            "br" | "cr" if style.is_content() => self.out.start_line(Break::Line),
            _ if is_not_content(tag) => return self.xml.skip(),
            _ => {}
        }
        while let Some(child) = self.xml.element()? {
            match child.name() {
                "rPr" => style = docx_styles::run(&mut self.xml, &self.styles)?.over(style),
                _ => self.inline(&child, style)?,
            }
        }
        Ok(())
    }

    /// A picture or a text box, within a paragraph of this style.
    fn drawing(&mut self, style: Style) -> Result<(), Unreadable> {
        let start = self.out.text.len();
        self.blocks()?;
        if self.out.text.len() > start {
            self.out.start_line(style.opening.unwrap_or(Break::Paragraph));
        }
        Ok(())
    }

    fn rows(&mut self, merges: &mut Merges) -> Result<(), Unreadable> {
        while let Some(tag) = self.xml.element()? {
            match tag.name() {
                "tr" => self.row(merges)?,
                "sdt" | "sdtContent" | "customXml" | "ins" => self.rows(merges)?,
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    fn row(&mut self, merges: &mut Merges) -> Result<(), Unreadable> {
        let (mut is_deleted, mut columns_before) = (false, 0);
        let mut column = None;
        while let Some(tag) = self.xml.element()? {
            match tag.name() {
                "trPr" => self.xml.each_tag(|property| match property.name() {
                    "del" => is_deleted = true,
                    "gridBefore" => columns_before = property.number::<u8>("val").unwrap_or(0),
                    _ => {}
                })?,
                "tc" | "sdt" | "customXml" if !is_deleted => {
                    let column = column.get_or_insert_with(|| {
                        self.out.mark(Mark::Row);
                        (0..columns_before).for_each(|_| self.out.mark(Mark::Cell));
                        usize::from(columns_before)
                    });
                    self.cells(&tag, column, merges)?;
                }
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    /// A cell, or the cells inside a form's control.
    fn cells(&mut self, tag: &Tag, column: &mut usize, merges: &mut Merges) -> Result<(), Unreadable> {
        if tag.name() == "tc" {
            return self.cell(column, merges);
        }
        while let Some(child) = self.xml.element()? {
            self.cells(&child, column, merges)?;
        }
        Ok(())
    }

    fn cell(&mut self, column: &mut usize, merges: &mut Merges) -> Result<(), Unreadable> {
        self.out.within_limits()?;
        let (mut width, mut starts_merge, mut goes_on_with_merge) = (1, false, false);
        let mut next = self.xml.element()?;
        if next.as_ref().is_some_and(|tag| tag.name() == "tcPr") {
            self.xml.each_tag(|property| match property.name() {
                "gridSpan" => width = property.number::<u16>("val").unwrap_or(1).max(1),
                "vMerge" if property.has("val", "restart") => starts_merge = true,
                "vMerge" => goes_on_with_merge = true,
                _ => {}
            })?;
            next = self.xml.element()?;
        }
        let first_column = std::mem::replace(column, *column + usize::from(width));
        let above = merges.get(&first_column).copied().filter(|_| goes_on_with_merge);
        match above {
            Some(handle) => self.out.spread_down(handle),
            None => self.out.mark(Mark::Cell),
        }
        self.runs_on = false;
        while let Some(tag) = next {
            if above.is_some() {
                self.xml.skip()?
            } else {
                self.block(&tag)?
            }
            next = self.xml.element()?;
        }
        if above.is_none() {
            merges.remove(&first_column);
            let handle = (width > 1 || starts_merge).then(|| self.out.spread(width - 1, 0));
            merges.extend(handle.filter(|_| starts_merge).map(|handle| (first_column, handle)));
        }
        Ok(())
    }
}
