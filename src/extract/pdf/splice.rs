//! Puts words that were added to a page where a reader meets them: after the label beside them, or the line above.

use super::matrix::Area;
use super::placed::Placed;

// As parts of the font's size.
const SAME_LINE: f32 = 0.8;
const CAPTION_REACH: f32 = 2.5;

/// Words and the upright area that was set aside for them.
pub(super) struct Insert {
    pub(super) glyphs: Vec<Placed>,
    pub(super) area: Area,
    /// A tick box belongs to the words that follow it closely.
    pub(super) is_tick: bool,
}

pub(super) fn splice(page: &mut Vec<Placed>, Insert { mut glyphs, area, is_tick }: Insert) {
    let Some(first) = glyphs.first() else { return };
    // The blank that it fills.
    page.retain(|glyph| !(glyph.text == "_" && area.holds((glyph.middle(), glyph.y + glyph.size / 2.0))));
    let letters = || page.iter().enumerate().filter(|(_, glyph)| glyph.turns == first.turns && glyph.text != " ");
    let is_level = |glyph: &Placed| (glyph.y - first.y).abs() < SAME_LINE * glyph.size.max(first.size);
    let level = || letters().filter(|(_, glyph)| is_level(glyph));
    let by_left = |one: &(usize, &Placed), other: &(usize, &Placed)| one.1.left.total_cmp(&other.1.left);
    let before = level().filter(|(_, glyph)| glyph.left < first.left).max_by(by_left);
    let is_caption = |glyph: &Placed| (0.0..CAPTION_REACH * glyph.size).contains(&(glyph.left - first.middle()));
    let caption = level().filter(|(_, glyph)| is_tick && is_caption(glyph)).min_by(by_left);
    let higher = || letters().filter(|(_, glyph)| glyph.y > first.y && !is_level(glyph));
    let by_height = |one: &(usize, &Placed), other: &(usize, &Placed)| one.1.y.total_cmp(&other.1.y);
    let over = higher().filter(|(_, glyph)| (area.left..area.right).contains(&glyph.middle())).min_by(by_height);
    let above = over.or_else(|| higher().min_by(by_height)).map(|(index, _)| end_of_line(page, index));
    let ends_label = |index: usize| page[index].text.ends_with(':');
    // Words to its left may be another column's.
    let has_label_above = over.is_some() && above.is_some_and(ends_label);
    let (at, beside) = match (before, caption) {
        (Some((index, label)), _) if ends_label(index) => (index + 1, Some(label)),
        (_, Some((index, caption))) => (index, Some(caption)),
        (Some((index, words)), _) if !has_label_above => (index + 1, Some(words)),
        _ => (above.map_or(0, |index| index + 1), None),
    };
    // A field's type is often larger than its label's, and would make a heading of the line.
    if let Some((rise, size)) = beside.map(|beside| (beside.y - first.y, beside.size)) {
        glyphs.iter_mut().for_each(|glyph| (glyph.y, glyph.size) = (glyph.y + rise, size));
    }
    page.splice(at..at, glyphs);
}

/// The last letter of the line that holds this glyph.
fn end_of_line(page: &[Placed], index: usize) -> usize {
    let rest = page.iter().enumerate().skip(index).take_while(|(_, glyph)| glyph.is_level_with(&page[index]));
    rest.filter(|(_, glyph)| glyph.text != " ").last().map_or(index, |(last, _)| last)
}
