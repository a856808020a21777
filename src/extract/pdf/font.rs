//! A font: which letters its codes stand for, how wide they are, and whether it is bold.

use lopdf::{Dictionary, Document, Encoding, Object};
use rustc_hash::FxHashMap;

use super::cause;
use crate::extract::Unreadable;

/// The most that a font's table of letters may unpack to.
const TABLE_BYTES: usize = 16 << 20;
/// The longest text of one glyph. A ligature has three letters.
const LONGEST_GLYPH: usize = 16;
const UNKNOWN: &str = "\u{fffd}";

pub(super) struct Glyph {
    pub(super) text: String,
    /// As a part of the font's size.
    pub(super) width: f32,
}

pub(super) struct Font<'a> {
    pub(super) is_bold: bool,
    pub(super) code_bytes: usize,
    encoding: Option<Encoding<'a>>,
    /// The first code, last code and width of each run of codes, in order.
    widths: Vec<(u32, u32, f32)>,
    default_width: Option<f32>,
    /// What a width of 1 is, as a part of the font's size.
    unit: f32,
    is_fixed_pitch: bool,
    glyphs: FxHashMap<u32, Glyph>,
}

impl<'a> Font<'a> {
    pub(super) fn new(font: &'a Dictionary, document: &'a Document) -> Result<Self, Unreadable> {
        let get = |dictionary: &'a Dictionary, key: &[u8]| dictionary.get_deref(key, document).ok();
        let number = |object: &Object| document.dereference(object).ok()?.1.as_float().ok();
        let first_of = |key: &[u8]| document.dereference(get(font, key)?.as_array().ok()?.first()?).ok();
        let descendant = first_of(b"DescendantFonts").and_then(|(_, first)| first.as_dict().ok());
        let descriptor = get(descendant.unwrap_or(font), b"FontDescriptor").and_then(|one| one.as_dict().ok());
        let described = |key: &[u8]| get(descriptor?, key);
        let name = get(font, b"BaseFont").or(described(b"FontName")).and_then(|name| name.as_name().ok());
        let name = String::from_utf8_lossy(name.unwrap_or_default()).to_lowercase();
        let has_bare_codes = descendant.is_some()
            && !font.has(b"ToUnicode")
            && get(font, b"Encoding")
                .and_then(|one| one.as_name().ok())
                .is_none_or(|name| name.starts_with(b"Identity"));
        let encoding = match font.get_font_encoding_with_limit(document, TABLE_BYTES).map_err(|error| cause(&error)) {
            Err(Unreadable::UnpacksTooLarge) => return Err(Unreadable::UnpacksTooLarge),
            encoding => encoding.ok().filter(|_| !has_bare_codes),
        };
        let list = |dictionary: &'a Dictionary, key: &[u8]| {
            get(dictionary, key).and_then(|list| list.as_array().ok()).map_or(&[][..], Vec::as_slice)
        };
        let mut widths = match descendant {
            Some(descendant) => width_runs(list(descendant, b"W"), document),
            None => listed(get(font, b"FirstChar").and_then(number).unwrap_or(0.0), list(font, b"Widths"), document),
        };
        widths.sort_by_key(|run| run.0);
        Ok(Self {
            is_bold: is_bold_name(&name) || described(b"FontWeight").and_then(number).is_some_and(|one| one >= 600.0),
            code_bytes: if descendant.is_some() { 2 } else { 1 },
            encoding,
            widths,
            default_width: descendant.map(|descendant| get(descendant, b"DW").and_then(number).unwrap_or(1000.0)),
            unit: first_of(b"FontMatrix").and_then(|(_, scale)| number(scale)).map_or(0.001, f32::abs),
            is_fixed_pitch: name.contains("courier"),
            glyphs: FxHashMap::default(),
        })
    }

    pub(super) fn glyph(&mut self, bytes: &[u8]) -> &Glyph {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        self.glyphs.entry(code).or_insert_with(|| {
            let text = self.encoding.as_ref().and_then(|encoding| encoding.bytes_to_string(bytes).ok());
            let text = tidy(text.as_deref().unwrap_or(UNKNOWN));
            let run = self.widths[..self.widths.partition_point(|run| run.0 <= code)].last();
            let width = run.filter(|run| code <= run.1).map(|run| run.2).or(self.default_width);
            let guess = || if self.is_fixed_pitch { 0.6 } else { usual_width(&text) };
            Glyph { width: width.map_or_else(guess, |width| width * self.unit), text }
        })
    }
}

fn is_bold_name(name: &str) -> bool {
    let name = name.rsplit('+').next().unwrap_or(name);
    ["bold", "black", "heavy", "demi", "-bd", "-medi", "cmbx", "sfbx"].iter().any(|word| name.contains(word))
        && !name.contains("-medium")
}

/// Some programs map one glyph to every character that it can stand for, such as a tab, a return and a space.
pub(super) fn tidy(text: &str) -> String {
    let is_only = |test: fn(char) -> bool| !text.is_empty() && text.chars().all(test);
    if is_only(char::is_whitespace) {
        " ".into()
    } else if is_only(|character| matches!(character, '-' | '\u{ad}' | '\u{2010}' | '\u{2011}')) {
        "-".into()
    } else if text.is_empty() || text.len() > LONGEST_GLYPH || text.contains(char::is_control) {
        UNKNOWN.into()
    } else {
        text.into()
    }
}

/// The fourteen standard fonts come with no widths. These lie between Times' and Helvetica's.
fn usual_width(text: &str) -> f32 {
    match text.chars().next() {
        Some(' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '/') => 0.27,
        Some('f' | 't' | 'r' | '(' | ')' | '-') => 0.33,
        Some('m' | 'w' | 'M' | 'W' | '%') => 0.82,
        Some('A'..='Z') => 0.69,
        _ => 0.52,
    }
}

fn listed(first: f32, widths: &[Object], document: &Document) -> Vec<(u32, u32, f32)> {
    let run = |(code, width): (u32, &Object)| Some((code, code, document.dereference(width).ok()?.1.as_float().ok()?));
    (first as u32..=u32::from(u16::MAX)).zip(widths).filter_map(run).collect()
}

/// Reads a composite font's widths: "first [width ...]" or "first last width", again and again.
fn width_runs(list: &[Object], document: &Document) -> Vec<(u32, u32, f32)> {
    let mut items = list.iter().filter_map(|item| Some(document.dereference(item).ok()?.1));
    let mut runs = Vec::new();
    while let (Some(Ok(first)), Some(second)) = (items.next().map(Object::as_float), items.next())
        && runs.len() <= usize::from(u16::MAX)
    {
        match (second.as_array(), second.as_float()) {
            (Ok(widths), _) => runs.extend(listed(first, widths, document)),
            (_, Ok(last)) => {
                runs.extend(items.next().and_then(|width| Some((first as u32, last as u32, width.as_float().ok()?))))
            }
            _ => break,
        }
    }
    runs
}
