//! Cuts a large TOML text into documents of their own, since the parser's tree is many times the size of its input.

use std::borrow::Cow;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::model::limits;
use crate::read::{Malformed, portion};
use crate::text::Span;

/// How many headers are weighed as places to cut.
const HEADERS_WEIGHED: usize = 64;

/// What bears on where a text may be cut.
enum Mark {
    /// `[[monster]]`, with its line ending.
    Header(Span),
    /// `attacks = [`, and the bracket that will close it.
    Opening(Span, char),
    Closing,
    /// A line or an item ends just before here.
    Boundary(usize),
}

fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let (mut depth, mut item_start) = (0usize, 0);
    let (mut is_in_header, mut has_key) = (false, false);
    Source::new(text).lex().filter_map(move |token| {
        let item = Span::new(item_start, token.span().end());
        let mark = match token.kind() {
            TokenKind::Newline if is_in_header => Some(Mark::Header(item)),
            _ if is_in_header => return None,
            TokenKind::LeftSquareBracket if depth == 0 && !has_key => {
                is_in_header = true;
                return None;
            }
            TokenKind::LeftSquareBracket => Some(Mark::Opening(item, ']')),
            TokenKind::LeftCurlyBracket => Some(Mark::Opening(item, '}')),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => Some(Mark::Closing),
            TokenKind::Comma => Some(Mark::Boundary(item.end)),
            TokenKind::Newline => (depth == 0).then_some(Mark::Boundary(item.end)),
            kind => {
                has_key |= kind == TokenKind::Equals;
                return None;
            }
        };
        match mark {
            Some(Mark::Opening(..)) => depth += 1,
            Some(Mark::Closing) => depth = depth.saturating_sub(1),
            _ => {}
        }
        (item_start, is_in_header, has_key) = (item.end, false, false);
        mark
    })
}

/// Gives `take` each document, and the offset at which its text would start if it all stood in the file.
pub(super) fn each(
    mut text: &str,
    mut start: usize,
    mut take: impl FnMut(&str, usize) -> Result<(), Malformed>,
) -> Result<(), Malformed> {
    while text.len() > portion::PARSED_BYTES {
        let length = header_to_cut_at(text).unwrap_or(text.len());
        cut_long_lists(&text[..length], start, &mut take)?;
        (text, start) = (&text[length..], start + length);
    }
    take(text, start)
}

/// The keys that a header goes on under. The last one of `[[monster]]` starts something new.
fn keys(header: &str) -> (Vec<&str>, usize) {
    let path = header.split(']').next().unwrap_or_default().trim_start();
    let keys: Vec<&str> = path.trim_start_matches('[').split('.').map(str::trim).collect();
    let old = keys.len() - usize::from(path.starts_with("[["));
    (keys, old)
}

/// The start of the header, some way in, that has least in common with the one above it.
fn header_to_cut_at(text: &str) -> Option<usize> {
    let far_enough = marks(text).filter_map(|mark| match mark {
        Mark::Header(span) if span.start > portion::PARSED_BYTES => Some((keys(span.of(text)), span.start)),
        _ => None,
    });
    let headers: Vec<_> = far_enough.take(HEADERS_WEIGHED).collect();
    let cuts = headers.array_windows().map(|[((above, _), _), ((keys, old), at)]| {
        (keys[..*old].iter().zip(above).take_while(|(own, theirs)| own == theirs).count(), *at)
    });
    cuts.min().filter(|_| headers.len() == HEADERS_WEIGHED).map(|(_, at)| at)
}

/// A table under a header, or a list or table in brackets, that has not ended.
#[derive(Default)]
struct Open {
    opening: Span,
    closer: Option<char>,
}

/// Cuts each list or table that is too large to be one creature. Its rest goes on under the same keys.
fn cut_long_lists(
    text: &str,
    start: usize,
    take: &mut impl FnMut(&str, usize) -> Result<(), Malformed>,
) -> Result<(), Malformed> {
    let mut open = vec![Open::default()];
    let (mut done, mut reopening) = (0, String::new());
    for mark in marks(text) {
        match mark {
            Mark::Header(opening) => open = vec![Open { opening, closer: None }],
            Mark::Opening(opening, closer) if open.len() <= limits::DOCUMENT_DEPTH => {
                open.push(Open { opening, closer: Some(closer) });
            }
            Mark::Opening(opening, _) => return Err(Malformed::too_deep(start + opening.start)),
            Mark::Closing => drop(open.pop_if(|innermost| innermost.closer.is_some())),
            Mark::Boundary(end) => {
                let innermost_from = open.last().map_or(0, |innermost| innermost.opening.end).max(done);
                if end - innermost_from > portion::PARSED_BYTES + reopening.len() {
                    let closers: String = open.iter().rev().filter_map(|one| one.closer).collect();
                    take(&[&reopening, &text[done..end], &closers].concat(), start + done - reopening.len())?;
                    (done, reopening) = (end, open.iter().map(|one| one.opening.of(text)).collect());
                }
            }
        }
    }
    let rest = if done == 0 { Cow::Borrowed(text) } else { [&reopening, &text[done..]].concat().into() };
    take(&rest, start + done - reopening.len())
}
