//! Follows the operators that draw text, and finds where each glyph lands.

use lopdf::Object;

use super::font::{Font, tidy};
use super::line::{Lines, Placed};
use super::matrix::Matrix;

/// Filling and stroking a letter makes a bold of a font that has none.
const FILL_AND_STROKE: f32 = 2.0;
const DEEPEST_SAVE: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) transform: Matrix,
    /// Its place among the document's fonts.
    pub(super) font: Option<usize>,
    size: f32,
    letter_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
    rise: f32,
    is_stroked: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            transform: Matrix::default(),
            font: None,
            size: 1.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            is_stroked: false,
        }
    }
}

#[derive(Default)]
pub(super) struct Painter {
    pub(super) state: State,
    saved: Vec<State>,
    line_start: Matrix,
    pen: Matrix,
    /// The left, bottom, right and top of the page. What lies outside is not seen.
    pub(super) bounds: [f32; 4],
    /// The text that runs each of the four ways.
    pub(super) lines: [Lines; 4],
    pub(super) glyphs: usize,
    /// Text was drawn in a font that the file does not hold.
    pub(super) lacks_font: bool,
    /// What the document says that the next glyph means, as it does of a ligature.
    actual_text: Option<String>,
}

pub(super) fn numbers<const N: usize>(operands: &[Object]) -> Option<[f32; N]> {
    let numbers: Vec<f32> = operands.iter().filter_map(|operand| operand.as_float().ok()).collect();
    numbers.try_into().ok()
}

impl Painter {
    pub(super) fn within(bounds: [f32; 4]) -> Self {
        Self { bounds, ..Self::default() }
    }

    pub(super) fn apply(&mut self, operator: &str, operands: &[Object], fonts: &mut [Font]) {
        let number = || operands.last().and_then(|last| last.as_float().ok()).unwrap_or(0.0);
        match operator {
            "q" if self.saved.len() < DEEPEST_SAVE => self.saved.push(self.state),
            "Q" => self.state = self.saved.pop().unwrap_or(self.state),
            "cm" => self.state.transform = numbers(operands).map(Matrix).unwrap_or_default().then(self.state.transform),
            "BT" => self.start_line_at(Matrix::default()),
            "Tm" => self.start_line_at(numbers(operands).map(Matrix).unwrap_or_default()),
            "Td" | "TD" => {
                let [right, up] = numbers(operands).unwrap_or_default();
                self.state.leading = if operator == "TD" { -up } else { self.state.leading };
                self.start_line_at(Matrix::shift(right, up).then(self.line_start));
            }
            "T*" => self.next_line(),
            "Tf" => self.state.size = number(),
            "Tc" => self.state.letter_spacing = number(),
            "Tw" => self.state.word_spacing = number(),
            "Tz" => self.state.stretch = number() / 100.0,
            "TL" => self.state.leading = number(),
            "Ts" => self.state.rise = number(),
            "Tr" => self.state.is_stroked = number() == FILL_AND_STROKE,
            "BDC" => self.actual_text = operands.last().and_then(short_actual_text),
            "EMC" => self.actual_text = None,
            "Tj" => self.show(operands, fonts),
            "TJ" => {
                self.show(operands.last().and_then(|parts| parts.as_array().ok()).map_or(&[], Vec::as_slice), fonts)
            }
            "'" | "\"" => {
                if let Some([word, letter]) = numbers(operands) {
                    (self.state.word_spacing, self.state.letter_spacing) = (word, letter);
                }
                self.next_line();
                self.show(&operands[operands.len().saturating_sub(1)..], fonts);
            }
            _ => {}
        }
    }

    fn start_line_at(&mut self, start: Matrix) {
        (self.line_start, self.pen) = (start, start);
    }

    fn next_line(&mut self) {
        self.start_line_at(Matrix::shift(0.0, -self.state.leading).then(self.line_start));
    }

    fn advance(&mut self, distance: f32) {
        self.pen = Matrix::shift(distance * self.state.stretch, 0.0).then(self.pen);
    }

    /// Draws strings. A number among them moves the pen back, in thousandths of the size.
    fn show(&mut self, parts: &[Object], fonts: &mut [Font]) {
        let Some(font) = self.state.font.and_then(|index| fonts.get_mut(index)) else {
            self.lacks_font = true;
            return;
        };
        for part in parts {
            match part {
                Object::String(bytes, _) => self.show_string(bytes, font),
                other => self.advance(-other.as_float().unwrap_or(0.0) / 1000.0 * self.state.size),
            }
        }
    }

    fn show_string(&mut self, bytes: &[u8], font: &mut Font) {
        let State { size, stretch, rise, letter_spacing, word_spacing, transform, is_stroked, .. } = self.state;
        let scale = Matrix([size * stretch, 0.0, 0.0, size, 0.0, rise]);
        let turns = scale.then(self.pen).then(transform).quarter_turns();
        let upright = Matrix::upright(turns.unwrap_or(0));
        let is_bold = font.is_bold || is_stroked;
        for code in bytes.chunks(font.code_bytes) {
            let glyph = font.glyph(code);
            let on_page = scale.then(self.pen).then(transform);
            let [across, _, _, height, left, y] = on_page.then(upright).0;
            let actual = self.actual_text.take().filter(|_| glyph.text == "\u{fffd}");
            // Text at a slant is a watermark.
            if let Some(turns) = turns.filter(|_| self.is_on_page(on_page) && height.is_normal()) {
                // Wide letter spacing is a gap between words or cells, and narrow spacing is a style.
                let tracking = (letter_spacing / size).clamp(-0.5, 0.15);
                let right = left + (glyph.width + tracking) * across;
                let text = actual.as_deref().unwrap_or(&glyph.text);
                self.lines[turns].add(&Placed { text, left, right, y, size: height.abs(), is_bold });
                self.glyphs += 1;
            }
            self.advance(glyph.width * size + letter_spacing + if code == b" " { word_spacing } else { 0.0 });
        }
    }

    fn is_on_page(&self, glyph: Matrix) -> bool {
        let ([left, bottom, right, top], (x, y)) = (self.bounds, glyph.apply(0.1, 0.3));
        (left..=right).contains(&x) && (bottom..=top).contains(&y)
    }
}

fn short_actual_text(properties: &Object) -> Option<String> {
    let text = lopdf::decode_text_string(properties.as_dict().ok()?.get(b"ActualText").ok()?).ok()?;
    Some(tidy(&text))
}
