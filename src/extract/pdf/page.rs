//! One page: its streams, its fonts and the forms that it draws, within the limits.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cause;
use super::font::Font;
use super::line::{Line, Lines};
use super::matrix::Matrix;
use super::painter::{Painter, numbers};
use crate::extract::{Gap, Unreadable};
use crate::model::limits;

/// Operators take some sixty times the room of their text, so a page of more than this is not read.
const PAGE_BYTES: usize = 12 << 20;
const DEEPEST_FORM: usize = 8;
const DEEPEST_PAGE_TREE: usize = 32;
const MOST_FONTS: usize = 20_000;
/// What drawing a form costs besides its bytes, so that empty ones cannot be drawn without end.
const COST_OF_FORM: usize = 64;
/// Text that runs another way than the page's, and is no longer than this, is a tab at its edge.
const LONGEST_TAB: usize = 120;
/// A page with one glyph in so many unknown is not read.
const UNKNOWN_ONE_IN: usize = 4;

#[derive(Default)]
pub(super) struct Page {
    pub(super) lines: Vec<Line>,
    /// Its lower and upper edge, when its text is upright.
    pub(super) bottom: f32,
    pub(super) top: f32,
    pub(super) has_drawings: bool,
    has_pictures: bool,
    is_damaged: bool,
}

impl Page {
    pub(super) fn gap(&self) -> Option<Gap> {
        let characters = || self.lines.iter().flat_map(|line| &line.runs).flat_map(|run| run.text.chars());
        let is_unknown = |character: &char| matches!(character, '\u{fffd}' | '\u{e000}'..='\u{f8ff}');
        if self.is_damaged {
            Some(Gap::Damaged)
        } else if characters().filter(is_unknown).count() * UNKNOWN_ONE_IN > characters().count() {
            Some(Gap::UnknownLetters)
        } else {
            (self.lines.is_empty() && self.has_pictures).then_some(Gap::OnlyPictures)
        }
    }
}

pub(super) struct PageReader<'a> {
    document: &'a Document,
    fonts: Vec<Font<'a>>,
    /// The place in `fonts` of the font with each dictionary.
    font_places: FxHashMap<*const Dictionary, usize>,
    /// The forms that only draw shapes, as a page's border does.
    forms_without_text: FxHashSet<*const Stream>,
    bytes_left: usize,
    glyphs: usize,
    lines: usize,
}

/// The page being read.
struct Canvas {
    page: Page,
    painter: Painter,
    bytes_left: usize,
}

impl<'a> PageReader<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self {
            document,
            fonts: Vec::new(),
            font_places: FxHashMap::default(),
            forms_without_text: FxHashSet::default(),
            bytes_left: limits::FILE_BYTES as usize,
            glyphs: 0,
            lines: 0,
        }
    }

    pub(super) fn page(&mut self, id: ObjectId) -> Result<Page, Unreadable> {
        let [left, bottom, right, top] = [&b"CropBox"[..], b"MediaBox"]
            .iter()
            .find_map(|key| numbers(self.inherited(id, key)?.as_array().ok()?))
            .unwrap_or([-1e5, -1e5, 1e5, 1e5]);
        let bounds = [left.min(right), bottom.min(top), left.max(right), bottom.max(top)];
        let mut canvas = Canvas { page: Page::default(), painter: Painter::within(bounds), bytes_left: PAGE_BYTES };
        let mut content = Vec::new();
        for part in self.document.get_page_contents(id) {
            match self.document.get_object(part).and_then(Object::as_stream) {
                Ok(stream) => content.extend(self.unpacked(stream, &mut canvas)?),
                Err(_) => canvas.page.is_damaged = true,
            }
            content.push(b'\n');
        }
        let resources = self.inherited(id, b"Resources").and_then(|resources| resources.as_dict().ok());
        self.draw(&content, resources, 0, &mut canvas)?;
        self.finish(canvas)
    }

    fn finish(&mut self, Canvas { page, painter, .. }: Canvas) -> Result<Page, Unreadable> {
        let mut ways = painter.lines.map(Lines::finish);
        let length = |lines: &[Line]| lines.iter().map(Line::len).sum::<usize>();
        let turns = (0..ways.len()).rev().max_by_key(|&turns| length(&ways[turns])).unwrap_or(0);
        let mut lines = std::mem::take(&mut ways[turns]);
        lines.extend(ways.into_iter().filter(|other| length(other) > LONGEST_TAB).flatten());
        self.glyphs += painter.glyphs;
        self.lines += 1 + lines.iter().map(|line| line.runs.len()).sum::<usize>();
        if self.glyphs > limits::EXTRACTED_BYTES || self.lines > limits::EXTRACTED_MARKS {
            return Err(Unreadable::TooMuchText);
        }
        let [left, bottom, right, top] = painter.bounds;
        let upright = Matrix::upright(turns);
        let (one, other) = (upright.apply(left, bottom).1, upright.apply(right, top).1);
        let is_damaged = page.is_damaged || painter.lacks_font;
        Ok(Page { lines, bottom: one.min(other), top: one.max(other), is_damaged, ..page })
    }

    fn inherited(&self, page: ObjectId, key: &[u8]) -> Option<&'a Object> {
        let document = self.document;
        let parent = |node: &&'a Dictionary| node.get_deref(b"Parent", document).ok()?.as_dict().ok();
        let nodes = std::iter::successors(document.get_dictionary(page).ok(), parent);
        nodes.take(DEEPEST_PAGE_TREE).find_map(|node| node.get_deref(key, document).ok())
    }

    fn unpacked(&mut self, stream: &Stream, canvas: &mut Canvas) -> Result<Vec<u8>, Unreadable> {
        let bytes = match stream.get_plain_content_with_limit(self.bytes_left).map_err(|error| cause(&error)) {
            Err(Unreadable::UnpacksTooLarge) => return Err(Unreadable::UnpacksTooLarge),
            bytes => bytes.ok(),
        };
        let cost = bytes.as_ref().map_or(stream.content.len(), Vec::len) + COST_OF_FORM;
        self.bytes_left = self.bytes_left.checked_sub(cost).ok_or(Unreadable::UnpacksTooLarge)?;
        let fitting = bytes.filter(|_| cost <= canvas.bytes_left);
        canvas.bytes_left = canvas.bytes_left.saturating_sub(cost);
        canvas.page.is_damaged |= fitting.is_none();
        Ok(fitting.unwrap_or_default())
    }

    fn draw(
        &mut self,
        content: &[u8],
        resources: Option<&'a Dictionary>,
        depth: usize,
        canvas: &mut Canvas,
    ) -> Result<(), Unreadable> {
        let operations = Content::decode_strict(content).or_else(|_| {
            canvas.page.is_damaged = true;
            Content::decode(content)
        });
        for Operation { operator, operands } in operations.map_or(Vec::new(), |content| content.operations) {
            let document = self.document;
            let named = |kind: &[u8]| {
                let all = resources?.get_deref(kind, document).ok()?.as_dict().ok()?;
                all.get_deref(operands.first()?.as_name().ok()?, document).ok()
            };
            match operator.as_str() {
                "Tf" => canvas.painter.state.font = self.font(named(b"Font").and_then(|font| font.as_dict().ok()))?,
                "Do" => match named(b"XObject").and_then(|object| object.as_stream().ok()) {
                    Some(object) => self.draw_object(object, resources, depth, canvas)?,
                    None => canvas.page.has_pictures = true,
                },
                "BI" => canvas.page.has_pictures = true,
                "c" => canvas.page.has_drawings = true,
                _ => {}
            }
            canvas.painter.apply(&operator, &operands, &mut self.fonts);
        }
        Ok(())
    }

    fn draw_object(
        &mut self,
        object: &'a Stream,
        resources: Option<&'a Dictionary>,
        depth: usize,
        canvas: &mut Canvas,
    ) -> Result<(), Unreadable> {
        let get = |key: &[u8]| object.dict.get_deref(key, self.document).ok();
        if get(b"Subtype").and_then(|kind| kind.as_name().ok()) != Some(b"Form") {
            canvas.page.has_pictures = true;
            return Ok(());
        }
        if depth >= DEEPEST_FORM || canvas.bytes_left == 0 {
            canvas.page.is_damaged = true;
            return Ok(());
        }
        if self.forms_without_text.contains(&std::ptr::from_ref(object)) {
            return Ok(());
        }
        let matrix = get(b"Matrix").and_then(|matrix| numbers(matrix.as_array().ok()?)).map(Matrix);
        let resources = get(b"Resources").and_then(|own| own.as_dict().ok()).or(resources);
        let content = self.unpacked(object, canvas)?;
        let may_hold_text = [b"BT", b"Do"].iter().any(|operator| memchr::memmem::find(&content, *operator).is_some());
        if !may_hold_text && !canvas.page.is_damaged {
            canvas.page.has_drawings = true;
            self.forms_without_text.insert(object);
            return Ok(());
        }
        let outer = canvas.painter.state;
        canvas.painter.state.transform = matrix.unwrap_or_default().then(outer.transform);
        self.draw(&content, resources, depth + 1, canvas)?;
        canvas.painter.state = outer;
        Ok(())
    }

    fn font(&mut self, dictionary: Option<&'a Dictionary>) -> Result<Option<usize>, Unreadable> {
        let Some(dictionary) = dictionary else { return Ok(None) };
        let place = *self.font_places.entry(dictionary).or_insert(self.fonts.len());
        if place >= MOST_FONTS {
            return Err(Unreadable::TooMuchText);
        }
        if place == self.fonts.len() {
            self.fonts.push(Font::new(dictionary, self.document)?);
        }
        Ok(Some(place))
    }
}
