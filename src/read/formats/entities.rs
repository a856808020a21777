//! Character references in HTML and XML text.

use crate::text::Span;

pub(super) enum Part<'a> {
    Verbatim(&'a str, usize),
    Decoded(&'a str, Span),
}

/// The longest name of a character, with its `&` and `;`.
const LONGEST: usize = 34;

/// Gives `each` the parts of `raw`, which starts at `offset`. An `&` that starts no known reference
/// is text, so a document's own entities are never expanded.
pub(super) fn decode(raw: &str, offset: usize, mut each: impl FnMut(Part)) {
    let mut done = 0;
    for at in memchr::memchr_iter(b'&', raw.as_bytes()) {
        let Some(length) = raw.as_bytes()[at..].iter().take(LONGEST).position(|&byte| byte == b';') else { continue };
        let reference = &raw[at..=at + length];
        let decoded = html_escape::decode_html_entities(reference);
        if decoded != reference && !reference[1..].contains('&') {
            each(Part::Verbatim(&raw[done..at], offset + done));
            done = at + reference.len();
            each(Part::Decoded(&decoded, Span::new(at, done).shifted(offset)));
        }
    }
    each(Part::Verbatim(&raw[done..], offset + done));
}
