//! Lines up a value that a format's parser has decoded with the characters that spell it.

use super::{CleanText, Span};

/// How a format escapes characters inside a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    /// Nothing is escaped, though line breaks may be folded.
    Bare,
    /// `\"`, `\n`, `\u00e9`.
    Backslash,
    /// This quotation mark is written twice.
    Doubled(char),
}

impl Quoting {
    /// The length of the escape that `raw` starts with, if it starts with one.
    fn escape_length(self, raw: &str) -> Option<usize> {
        let mut characters = raw.chars();
        let length = match (self, characters.next()?, characters.next()?) {
            (Self::Doubled(quote), first, second) if first == quote && second == quote => 2,
            (Self::Backslash, '\\', 'u') => match raw.as_bytes().get(2..4) {
                Some([b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B']) => 12,
                _ => 6,
            },
            (Self::Backslash, '\\', 'U') => 10,
            (Self::Backslash, '\\', 'x') => 4,
            (Self::Backslash, '\\', other) => 1 + other.len_utf8(),
            _ => return None,
        };
        raw.is_char_boundary(length).then_some(length)
    }
}

impl CleanText {
    /// Cleans `decoded`, which the source spells as `raw` at `offset`, quotation marks left out.
    pub(crate) fn unquoted(decoded: &str, raw: &str, offset: usize, quoting: Quoting) -> Self {
        if decoded == raw {
            return Self::new(raw, offset);
        }
        let mut clean = Self::with_room_for(decoded.len());
        let (mut wanted, mut at) = (decoded, 0);
        while let Some(character) = wanted.chars().next() {
            let (rest, width) = (&raw[at..], character.len_utf8());
            let shared = shared_prefix(wanted, rest);
            let (decoded_length, raw_length) = if shared > 0 {
                clean.push(&rest[..shared], offset + at);
                (shared, shared)
            } else if quoting == Quoting::Backslash && (rest.starts_with("\\\n") || rest.starts_with("\\\r")) {
                (0, 1)
            } else if let Some(length) = quoting.escape_length(rest) {
                clean.push_decoded(&wanted[..width], Span::new(at, at + length).shifted(offset));
                (width, length)
            } else if rest.starts_with(character) {
                clean.push(&rest[..width], offset + at);
                (width, width)
            } else if character.is_whitespace() || rest.is_empty() {
                let folded = rest.len() - rest.trim_start().len();
                clean.push_decoded(&wanted[..width], Span::new(at, at + folded).shifted(offset));
                (width, folded)
            } else {
                (0, rest.chars().next().map_or(0, char::len_utf8))
            };
            wanted = &wanted[decoded_length..];
            at += raw_length;
        }
        clean.trimmed()
    }
}

/// How far the two agree, up to the first character that may start an escape.
fn shared_prefix(decoded: &str, raw: &str) -> usize {
    let same = |(a, b): &(u8, u8)| a == b && !matches!(a, b'\\' | b'"' | b'\'');
    decoded.floor_char_boundary(decoded.bytes().zip(raw.bytes()).take_while(same).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_behind_escapes_and_folds() {
        for (decoded, raw, quoting) in [
            ("\"é😀\" fire", r#"\"\u00e9\ud83d\ude00\" fire"#, Quoting::Backslash),
            ("é\u{200d}é fire", r"\u00e9\u200d\u00e9 fire", Quoting::Backslash),
            ("it's fire", "it''s fire", Quoting::Doubled('\'')),
            ("cold and fire", "cold\n    and\r\n    fire", Quoting::Bare),
            ("cold fire", "cold \\\n   fire", Quoting::Backslash),
        ] {
            let clean = CleanText::unquoted(decoded, raw, 0, quoting);
            assert_eq!(clean.as_str(), decoded);
            assert_eq!(clean.source_span(Span::new(clean.len() - 4, clean.len())).of(raw), "fire");
        }
    }
}
