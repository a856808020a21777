//! Struck-out words. A PDF only draws a bar, so they are known by where it lies.

use std::ops::RangeInclusive;

use super::matrix::{Area, Matrix};
use super::placed::{Placed, Showing};

// As parts of the font's size.
const HEIGHT_OF_STRIKE: RangeInclusive<f32> = 0.15..=0.55;
const THICKEST_STRIKE: f32 = 0.2;
/// A bar that reaches further than this past the words is a rule or a grid that runs behind them.
const OVERHANG: f32 = 0.8;
/// How many points from the middle of a glyph's small letters a bar is looked for.
const REACH: i32 = 4;
/// How often each glyph is held against a bar at most, so that time stays linear.
const MOST_TRIES: usize = 32;

pub(super) fn mark(glyphs: &mut [Placed], bars: &[Area]) {
    if bars.is_empty() {
        return;
    }
    let row_of = |glyph: &Placed| (glyph.turns, (glyph.y + 0.3 * glyph.size).round() as i32);
    let mut order: Vec<((usize, i32), f32, usize)> =
        glyphs.iter().enumerate().map(|(index, glyph)| (row_of(glyph), glyph.middle(), index)).collect();
    order.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let mut tries_left = glyphs.len() * MOST_TRIES;
    for (turns, bar) in (0..4).flat_map(|turns| bars.iter().map(move |bar| (turns, bar.moved(Matrix::upright(turns)))))
    {
        if bar.height() > bar.width() {
            continue;
        }
        let height = bar.bottom.midpoint(bar.top).round() as i32;
        let near = (-REACH..=REACH).flat_map(|step| {
            let row = (turns, height.saturating_add(step));
            let from = |x: f32| order.partition_point(|&(its_row, middle, _)| (its_row, middle) < (row, x));
            order.get(from(bar.left)..from(bar.right)).unwrap_or_default()
        });
        let mut crossed: Vec<usize> = near.take(tries_left).map(|&(.., index)| index).collect();
        tries_left -= crossed.len();
        crossed.retain(|&index| crosses(bar, &glyphs[index]));
        let crossed_glyphs = || crossed.iter().map(|&index| &glyphs[index]);
        let starts_with_them = crossed_glyphs().any(|glyph| glyph.left - bar.left < OVERHANG * glyph.size);
        let ends_with_them = crossed_glyphs().any(|glyph| bar.right - glyph.right < OVERHANG * glyph.size);
        if starts_with_them && ends_with_them {
            crossed.into_iter().for_each(|index| glyphs[index].showing = Showing::Struck);
        }
    }
}

fn crosses(bar: Area, glyph: &Placed) -> bool {
    HEIGHT_OF_STRIKE.contains(&((bar.bottom.midpoint(bar.top) - glyph.y) / glyph.size))
        && bar.height() <= THICKEST_STRIKE * glyph.size
}
