//! Follows the operators that draw shapes. It keeps only how far each reaches, and the bars that may strike out text.

use super::content::{Operand, numbers};
use super::matrix::{Area, Matrix};

const MOST_BARS: usize = 20_000;
/// In points.
const THICKEST_BAR: f32 = 4.0;
const SHORTEST_BAR: f32 = 1.5;

/// What `q` saves of the way that shapes are drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) transform: Matrix,
    /// Nothing outside it is seen.
    pub(super) window: Area,
    pub(super) line_width: f32,
}

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) bars: Vec<Area>,
    pub(super) has_curves: bool,
    /// The path being built: its open part, all its other parts, and those of them that are thin.
    part: Option<Area>,
    path: Option<Area>,
    thin_parts: Vec<Area>,
    is_window: bool,
}

impl Shapes {
    /// Gives false if the operator is not one of a shape.
    pub(super) fn apply(&mut self, operator: &[u8], operands: &[Operand], pen: &mut Pen, is_hidden: bool) -> bool {
        match operator {
            b"m" => {
                self.end_part();
                self.reach(operands, pen);
            }
            b"l" => self.reach(operands, pen),
            b"c" | b"v" | b"y" => {
                self.has_curves = true;
                operands.chunks(2).for_each(|point| self.reach(point, pen));
            }
            b"re" => {
                self.end_part();
                let corners = numbers(operands).map(|[x, y, width, height]| [x, y, x + width, y + height]);
                self.part = corners.map(|corners| Area::between(corners).moved(pen.transform));
            }
            b"w" => pen.line_width = numbers(operands).map_or(pen.line_width, |[width]| width),
            b"W" | b"W*" => self.is_window = true,
            b"n" => self.end_path(None, pen),
            b"f" | b"F" | b"f*" => self.end_path((!is_hidden).then_some(0.0), pen),
            b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*" => self.end_path((!is_hidden).then_some(pen.line_width), pen),
            _ => return false,
        }
        true
    }

    fn reach(&mut self, point: &[Operand], pen: &Pen) {
        if let Some([x, y]) = numbers(point) {
            let point = Area::at(pen.transform.apply(x, y));
            self.part = Some(self.part.map_or(point, |part| part.cover(point)));
        }
    }

    fn end_part(&mut self) {
        let Some(part) = self.part.take() else { return };
        self.path = Some(self.path.map_or(part, |path| path.cover(part)));
        let (short, long) = (part.width().min(part.height()), part.width().max(part.height()));
        let is_thin = short <= THICKEST_BAR && long >= SHORTEST_BAR && long > 2.0 * short;
        if is_thin && self.bars.len() + self.thin_parts.len() < MOST_BARS {
            self.thin_parts.push(part);
        }
    }

    /// `outline` is the width of the line around the path, if it is painted at all.
    fn end_path(&mut self, outline: Option<f32>, pen: &mut Pen) {
        self.end_part();
        if let Some(outline) = outline.filter(|_| !self.thin_parts.is_empty()) {
            let [a, b, c, d, ..] = pen.transform.0;
            let more = outline * (a * d - b * c).abs().sqrt() / 2.0;
            self.bars.extend(self.thin_parts.iter().map(|&part| match part.width() > part.height() {
                true => Area { bottom: part.bottom - more, top: part.top + more, ..part },
                false => Area { left: part.left - more, right: part.right + more, ..part },
            }));
        }
        self.thin_parts.clear();
        if let (Some(path), true) = (self.path.take(), std::mem::take(&mut self.is_window)) {
            pen.window = pen.window.within(path);
        }
    }
}
