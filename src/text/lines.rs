use std::cell::OnceCell;

use super::Span;

/// Bytes between two stored character counts, which keep a column cheap on a very long line.
const STRIDE: usize = 1024;

/// Finds lines and columns, both counted from 1, for byte offsets.
pub(crate) struct LineIndex<'a> {
    source: &'a str,
    starts: OnceCell<Vec<usize>>,
    characters_before: OnceCell<Vec<usize>>,
}

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl<'a> LineIndex<'a> {
    pub(crate) fn new(source: &'a str) -> Self {
        Self { source, starts: OnceCell::new(), characters_before: OnceCell::new() }
    }

    pub(crate) fn source(&self) -> &'a str {
        self.source
    }

    fn starts(&self) -> &[usize] {
        self.starts.get_or_init(|| {
            let bytes = self.source.as_bytes();
            let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            let first = if self.source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
            std::iter::once(first).chain(breaks.map(|at| at + 1)).collect()
        })
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        self.starts().partition_point(|&start| start <= offset).max(1)
    }

    /// The column in characters.
    pub(crate) fn column(&self, offset: usize) -> usize {
        let start = self.starts()[self.line(offset) - 1];
        match self.source.as_bytes().get(start..offset) {
            Some(before) if before.len() <= STRIDE => characters(before) + 1,
            _ => self.characters_to(offset).saturating_sub(self.characters_to(start)) + 1,
        }
    }

    /// The line that holds `offset`, without its line ending.
    pub(crate) fn line_span(&self, offset: usize) -> Span {
        let line = self.line(offset);
        let whole = Span::new(self.starts()[line - 1], self.starts().get(line).copied().unwrap_or(self.source.len()));
        Span::new(whole.start, whole.start + whole.of(self.source).trim_end_matches(['\r', '\n']).len())
    }

    fn characters_to(&self, offset: usize) -> usize {
        let bytes = self.source.as_bytes();
        let before = self.characters_before.get_or_init(|| {
            let running = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += characters(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        let offset = offset.min(bytes.len());
        before[offset / STRIDE] + characters(&bytes[offset / STRIDE * STRIDE..offset])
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
}
