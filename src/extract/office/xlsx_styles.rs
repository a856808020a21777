//! Excel's styles: a cell's font, and how it shows a number.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use ssfmt::{FormatOptions, NumberFormat};

use super::style::Style;
use super::xml::Xml;
use crate::extract::{Limit, Unreadable};

/// Excel's own limit.
const LONGEST_CODE: usize = 255;

#[derive(Clone, Default)]
pub(super) struct CellStyle {
    pub(super) font: Style,
    number: Option<Rc<NumberFormat>>,
}

impl CellStyle {
    pub(super) fn show(&self, value: f64, options: &FormatOptions) -> String {
        match &self.number {
            Some(format) => format.format(value, options),
            None => ssfmt::format(value, "General", options).unwrap_or_else(|_| value.to_string()),
        }
    }
}

fn parsed(code: &str) -> Option<Rc<NumberFormat>> {
    (code.len() <= LONGEST_CODE).then(|| NumberFormat::parse(code).ok().map(Rc::new))?
}

pub(super) fn read(source: &str) -> Result<Vec<CellStyle>, Unreadable> {
    let mut xml = Xml::new(source);
    let mut numbers: FxHashMap<u32, Option<Rc<NumberFormat>>> = FxHashMap::default();
    let (mut fonts, mut styles) = (Vec::new(), Vec::new());
    let _root = xml.element()?;
    while let Some(section) = xml.element()? {
        while let Some(tag) = xml.element()? {
            if fonts.len().max(styles.len()).max(numbers.len()) > Limit::CellStyles.most() {
                return Err(Unreadable::Past(Limit::CellStyles));
            }
            if section.name() == "fonts" {
                fonts.push(font(&mut xml)?);
                continue;
            }
            let id = tag.number("numFmtId").unwrap_or(0);
            match section.name() {
                "numFmts" => drop(numbers.insert(id, tag.get("formatCode").and_then(|code| parsed(&code)))),
                "cellXfs" => styles.push(CellStyle {
                    font: tag.number("fontId").and_then(|id: usize| fonts.get(id)).copied().unwrap_or_default(),
                    number: numbers.entry(id).or_insert_with(|| parsed(ssfmt::format_code_from_id(id)?)).clone(),
                }),
                _ => {}
            }
            xml.skip()?;
        }
    }
    Ok(styles)
}

/// Reads a `font` or an `rPr` element. What it does not switch on is off.
pub(super) fn font(xml: &mut Xml) -> Result<Style, Unreadable> {
    let mut style = Style { strong: Some(false), raised: Some(false), struck: Some(false), ..Style::default() };
    xml.each_tag(|tag| style.switch(tag))?;
    Ok(style)
}
