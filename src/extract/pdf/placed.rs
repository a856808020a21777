//! A glyph where it has landed, and whether a reader sees it.

use compact_str::CompactString;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Seen,
    Struck,
    /// It lies outside the window that it is drawn through.
    Clipped,
    /// It is drawn with no ink, as the text behind a scan is.
    Inkless,
}

/// Its measures are those of the page turned so that it is upright, with `y` growing upwards.
pub(super) struct Placed {
    pub(super) text: CompactString,
    /// How many quarter turns to the left it runs at.
    pub(super) turns: usize,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) y: f32,
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) showing: Showing,
}

impl Placed {
    pub(super) fn middle(&self) -> f32 {
        self.left.midpoint(self.right)
    }

    pub(super) fn is_level_with(&self, other: &Self) -> bool {
        self.turns == other.turns && (self.y - other.y).abs() < self.size / 2.0
    }
}

/// Leaves out each line that is wholly out of sight. One that is only cut short is kept whole, lest it lose a limit
/// such as "except dragon fire". Inkless text is kept where it may stand for the words of a picture.
pub(super) fn drop_unseen(glyphs: &mut Vec<Placed>, has_art: bool) {
    let is_unseen = |glyph: &Placed| glyph.showing == Showing::Clipped || glyph.showing == Showing::Inkless && !has_art;
    let lines = glyphs.chunk_by(|one, next| one.is_level_with(next) && next.left - one.right < one.size);
    let verdicts = lines.flat_map(|line| std::iter::repeat_n(!line.iter().all(is_unseen), line.len()));
    let mut is_kept = verdicts.collect::<Vec<bool>>().into_iter();
    glyphs.retain(|glyph| is_kept.next() == Some(true) && (has_art || glyph.showing != Showing::Inkless));
}
