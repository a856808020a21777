use std::cell::OnceCell;
use std::ops::Range;

use super::Span;

/// Bytes between two stored counts. With them no line or column takes a search of more than this.
const STRIDE: usize = 256;

/// Finds lines and columns, both counted from 1, for byte offsets.
pub(crate) struct LineIndex<'a> {
    source: &'a str,
    breaks: Counter,
    characters: Counter,
}

/// How many of something there are before any offset.
struct Counter {
    /// Counts them in a short part of the text.
    within: fn(&[u8], Range<usize>) -> usize,
    before_strides: OnceCell<Vec<usize>>,
}

impl Counter {
    fn new(within: fn(&[u8], Range<usize>) -> usize) -> Self {
        Self { within, before_strides: OnceCell::new() }
    }

    fn before_strides(&self, bytes: &[u8]) -> &[usize] {
        self.before_strides.get_or_init(|| {
            let running = (1..=bytes.len() / STRIDE).scan(0, |total, strides| {
                *total += (self.within)(bytes, (strides - 1) * STRIDE..strides * STRIDE);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        })
    }

    fn before(&self, bytes: &[u8], offset: usize) -> usize {
        let offset = offset.min(bytes.len());
        let whole_strides = if offset < STRIDE { 0 } else { self.before_strides(bytes)[offset / STRIDE] };
        whole_strides + (self.within)(bytes, offset / STRIDE * STRIDE..offset)
    }
}

fn characters(bytes: &[u8], part: Range<usize>) -> usize {
    bytes[part].iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// The last byte of each line ending.
fn break_places(bytes: &[u8], part: Range<usize>) -> impl Iterator<Item = usize> {
    let marks = memchr::memchr2_iter(b'\n', b'\r', &bytes[part.clone()]).map(move |at| part.start + at);
    marks.filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'))
}

fn breaks(bytes: &[u8], part: Range<usize>) -> usize {
    match memchr::memchr(b'\r', &bytes[part.clone()]) {
        None => memchr::memchr_iter(b'\n', &bytes[part]).count(),
        Some(_) => break_places(bytes, part).count(),
    }
}

impl<'a> LineIndex<'a> {
    pub(crate) fn new(source: &'a str) -> Self {
        Self { source, breaks: Counter::new(breaks), characters: Counter::new(characters) }
    }

    pub(crate) fn source(&self) -> &'a str {
        self.source
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        1 + self.breaks.before(self.source.as_bytes(), offset)
    }

    /// For a line past the last, the end of the text.
    fn start_of(&self, line: usize) -> usize {
        let bytes = self.source.as_bytes();
        let Some(earlier_breaks) = line.checked_sub(2) else {
            return if self.source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        };
        let counts = self.breaks.before_strides(bytes);
        let stride = counts.partition_point(|&count| count <= earlier_breaks) - 1;
        let found = break_places(bytes, stride * STRIDE..bytes.len()).nth(earlier_breaks - counts[stride]);
        found.map_or(bytes.len(), |at| at + 1)
    }

    /// The column in characters.
    pub(crate) fn column(&self, offset: usize) -> usize {
        let characters_to = |offset: usize| self.characters.before(self.source.as_bytes(), offset);
        match Span::new(self.start_of(self.line(offset)), offset.min(self.source.len())) {
            near if near.len() <= STRIDE => characters(self.source.as_bytes(), near.start..near.end) + 1,
            far => characters_to(far.end) - characters_to(far.start) + 1,
        }
    }

    /// The line that holds `offset`, without its line ending.
    pub(crate) fn line_span(&self, offset: usize) -> Span {
        let line = self.line(offset);
        let whole = Span::new(self.start_of(line), self.start_of(line + 1));
        Span::new(whole.start, whole.start + whole.of(self.source).trim_end_matches(['\r', '\n']).len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_any_line_ending() {
        let source = format!("a\r\nb\r{}x", "é".repeat(2000));
        let index = LineIndex::new(&source);
        assert_eq!((index.line(3), index.column(3)), (2, 1));
        assert_eq!((index.line(source.len() - 1), index.column(source.len() - 1)), (3, 2001));
        assert_eq!(index.line_span(0).of(&source), "a");
    }

    #[test]
    fn a_line_ending_counts_once_wherever_a_stride_ends() {
        for ending in ["\n", "\r\n", "\r"] {
            let line = format!("{}{ending}", "x".repeat(7 - ending.len()));
            let source = line.repeat(2 * STRIDE);
            let index = LineIndex::new(&source);
            for offset in 0..source.len() {
                assert_eq!((index.line(offset), index.column(offset)), (offset / 7 + 1, offset % 7 + 1));
                assert_eq!(index.line_span(offset).of(&source), line.trim_end());
            }
        }
    }
}
