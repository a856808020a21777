//! OpenDocument text: Writer's `.odt`, and the inside of a cell of an `.ods`.

use super::archive::Archive;
use super::odf_styles;
use super::style::{Style, Styles};
use super::xml::{Child, Tag, Xml};
use crate::extract::{Break, Extract, Mark, Unreadable};

pub(in crate::extract) fn read(bytes: &[u8]) -> Result<Extract, Unreadable> {
    let mut archive = Archive::open(bytes)?;
    let source = archive.open_content()?;
    let mut xml = Xml::new(&source);
    let styles = odf_styles::read(&mut archive, &mut xml)?;
    xml.element()?.filter(|tag| tag.name() == "text").ok_or(Unreadable::Misnamed)?;
    let mut body = Body::new(&mut xml, &styles);
    body.blocks(Style::default())?;
    body.out.end_text_line();
    if body.has_pictures && body.out.text.trim().is_empty() { Err(Unreadable::Scan) } else { Ok(body.out) }
}

/// The text in the open element.
pub(super) fn text_in(xml: &mut Xml, styles: &Styles, style: Style) -> Result<Extract, Unreadable> {
    let mut body = Body::new(xml, styles);
    body.blocks(style)?;
    Ok(body.out)
}

struct Body<'a, 'source> {
    xml: &'a mut Xml<'source>,
    styles: &'a Styles,
    out: Extract,
    has_pictures: bool,
}

/// Deleted text, comments, footnotes, and what a picture is called.
fn is_not_content(tag: &Tag) -> bool {
    matches!(tag.name(), "tracked-changes" | "annotation" | "note" | "title" | "desc" | "number" | "binary-data")
}

impl<'a, 'source> Body<'a, 'source> {
    fn new(xml: &'a mut Xml<'source>, styles: &'a Styles) -> Self {
        Self { xml, styles, out: Extract::default(), has_pictures: false }
    }

    fn blocks(&mut self, around: Style) -> Result<(), Unreadable> {
        while let Some(tag) = self.xml.element()? {
            self.out.within_limits()?;
            self.has_pictures |= tag.name() == "image";
            match tag.name() {
                "p" | "h" => {
                    let style = self.styles.named_by(&tag, "style-name").over(around);
                    let heading = (tag.name() == "h").then(|| Break::Heading(tag.number("outline-level").unwrap_or(1)));
                    let opening = heading.or(style.opening).unwrap_or(Break::Paragraph);
                    self.out.start_line(opening);
                    self.inline(Style { opening: Some(opening), ..style })?;
                }
                "list-item" => self.blocks(Style { opening: Some(Break::ListItem), ..around })?,
                "table" => {
                    self.out.mark(Mark::Table);
                    self.blocks(Style::default())?;
                    self.out.mark(Mark::TableEnd);
                }
                "table-row" => {
                    self.out.mark(Mark::Row);
                    self.blocks(around)?;
                }
                "table-cell" => self.cell(&tag)?,
                "covered-table-cell" => self.xml.skip()?,
                _ if is_not_content(&tag) => self.xml.skip()?,
                _ => self.blocks(around)?,
            }
        }
        Ok(())
    }

    fn cell(&mut self, tag: &Tag) -> Result<(), Unreadable> {
        let more = |attribute: &str| tag.number::<u16>(attribute).unwrap_or(1).saturating_sub(1);
        self.out.mark(Mark::Cell);
        self.blocks(Style::default())?;
        let columns = more("number-columns-spanned").max(more("number-columns-repeated"));
        let rows = more("number-rows-spanned");
        if columns > 0 || rows > 0 {
            self.out.spread(columns, rows);
        }
        Ok(())
    }

    fn inline(&mut self, style: Style) -> Result<(), Unreadable> {
        while let Some(child) = self.xml.child()? {
            self.out.within_limits()?;
            match child {
                Child::Text(words) => style.write(&words, &mut self.out),
                Child::Element(tag) => self.inline_element(&tag, style)?,
            }
        }
        Ok(())
    }

    fn inline_element(&mut self, tag: &Tag, style: Style) -> Result<(), Unreadable> {
        match tag.name() {
            "s" | "tab" => style.write(" ", &mut self.out),
            "line-break" if style.is_content() => self.out.start_line(Break::Line),
            "frame" | "custom-shape" | "g" | "rect" => {
                let start = self.out.text.len();
                self.blocks(Style::default())?;
                if self.out.text.len() > start {
                    self.out.start_line(style.opening.unwrap_or(Break::Paragraph));
                }
                return Ok(());
            }
            _ if is_not_content(tag) => return self.xml.skip(),
            _ => {}
        }
        self.inline(self.styles.named_by(tag, "style-name").over(style))
    }
}
