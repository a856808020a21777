//! The operators of a page, one at a time, so that a drawing of any size is never held.

use hayro_postscript::{Scanner, Token};

/// No operator takes so many, not even with a whole line of text in an array.
const MOST_OPERANDS: usize = 1 << 16;
/// How many bytes after a picture's end must be text, to show that it is the end.
const PROOF_OF_END: usize = 8;

/// An array or a dictionary is given as the things in it.
#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Number(f32),
    Name(&'a [u8]),
    String(hayro_postscript::String<'a>),
}

impl Operand<'_> {
    pub(super) fn number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// With its escapes, such as `#20`, undone.
    pub(super) fn name(&self) -> Option<Vec<u8>> {
        let Self::Name(name) = self else { return None };
        let as_in_address: Vec<u8> = name.iter().map(|&byte| if byte == b'#' { b'%' } else { byte }).collect();
        Some(percent_encoding::percent_decode(&as_in_address).collect())
    }

    pub(super) fn string(&self) -> Option<Vec<u8>> {
        if let Self::String(string) = self { string.decode().ok() } else { None }
    }
}

/// The last so many operands, if they are all numbers.
pub(super) fn numbers<const N: usize>(operands: &[Operand]) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for (number, operand) in numbers.iter_mut().zip(operands.last_chunk::<N>()?) {
        *number = operand.number()?;
    }
    Some(numbers)
}

pub(super) struct Operations<'a> {
    content: &'a [u8],
    scanner: Scanner<'a>,
    operands: Vec<Operand<'a>>,
    /// Something was passed over that is no operator or operand.
    pub(super) has_garbage: bool,
}

impl<'a> Operations<'a> {
    pub(super) fn new(content: &'a [u8]) -> Self {
        Self { content, scanner: Scanner::new(content), operands: Vec::new(), has_garbage: false }
    }

    pub(super) fn next_operation(&mut self) -> Option<(&'a [u8], &[Operand<'a>])> {
        self.operands.clear();
        while !self.scanner.at_end() {
            let start = self.scanner.offset();
            let operand = match self.scanner.parse_token() {
                Ok(Token::Number(number)) => Operand::Number(number.as_f64() as f32),
                Ok(Token::String(string)) => Operand::String(string),
                Ok(Token::Name(name)) if name.is_literal() => Operand::Name(name.as_bytes()),
                Ok(Token::Name(name)) => match name.as_bytes() {
                    b"[" | b"]" | b"<<" | b">>" | b"true" | b"false" | b"null" => continue,
                    b"ID" => {
                        self.skip_picture();
                        return Some((b"ID", &[]));
                    }
                    operator => {
                        self.has_garbage |= !may_be_operator(operator);
                        return Some((operator, &self.operands));
                    }
                },
                Ok(Token::Procedure(_)) | Err(_) => {
                    self.has_garbage = true;
                    self.scanner.set_offset(self.scanner.offset().max(start + 1));
                    continue;
                }
            };
            if self.operands.len() < MOST_OPERANDS {
                self.operands.push(operand);
            } else {
                self.has_garbage = true;
            }
        }
        None
    }

    /// A picture that stands among the operators does not say how long it is.
    fn skip_picture(&mut self) {
        let start = self.scanner.offset();
        let data = &self.content[start..];
        let is_end = |&at: &usize| {
            let mut after = data[at + 2..].iter().take(PROOF_OF_END);
            data[..at].last().is_some_and(|before| !before.is_ascii_graphic() || *before == b'>')
                && after.next().is_none_or(u8::is_ascii_whitespace)
                && after.all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
        };
        let end = memchr::memmem::find_iter(data, "EI").find(is_end);
        self.has_garbage |= end.is_none();
        self.scanner.set_offset(start + end.unwrap_or(data.len()));
    }
}

fn may_be_operator(word: &[u8]) -> bool {
    matches!(word, [b'a'..=b'z' | b'A'..=b'Z' | b'\'' | b'"', rest @ ..] if rest.iter().all(u8::is_ascii_graphic))
}
