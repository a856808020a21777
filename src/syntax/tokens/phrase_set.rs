//! What the grammar may ask for at a place: a class of the vocabulary, several, or some small joining words.

use super::Token;
use crate::model::{Class, ClassSet};

pub(crate) trait Phrases: Copy {
    /// How many tokens the phrase has that `tokens` start with.
    fn length_at(self, tokens: &[Token]) -> Option<usize>;
}

/// The longest phrase of any of the classes.
impl Phrases for ClassSet {
    #[inline]
    fn length_at(self, tokens: &[Token]) -> Option<usize> {
        if tokens.first()?.tag.opens.meets(self) { longest(self, tokens) } else { None }
    }
}

impl Phrases for Class {
    #[inline]
    fn length_at(self, tokens: &[Token]) -> Option<usize> {
        if tokens.first()?.tag.opens.contains(self) { longest(ClassSet::of(&[self]), tokens) } else { None }
    }
}

/// Most tests fail at the first word's bits, so only that part is worth inlining.
#[inline(never)]
fn longest(classes: ClassSet, tokens: &[Token]) -> Option<usize> {
    let (first, rest) = tokens.split_first()?;
    first.tag.longest(classes, |at| rest.get(at)?.tag.id)
}

/// The first that fits of the phrases that `|` separates.
impl Phrases for &str {
    #[inline]
    fn length_at(self, tokens: &[Token]) -> Option<usize> {
        // The pattern is a constant, so the compiler reduces this to a comparison for each phrase.
        let initial = *tokens.first()?.word.as_bytes().first()?;
        let pattern = self.as_bytes();
        let opens_one =
            pattern.array_windows().fold(false, |found, &[before, byte]| found | (byte == initial) & (before == b'|'));
        if opens_one || pattern.first() == Some(&initial) { first_that_fits(pattern, initial, tokens) } else { None }
    }
}

#[inline(never)]
fn first_that_fits(mut pattern: &[u8], initial: u8, tokens: &[Token]) -> Option<usize> {
    loop {
        if pattern.first() == Some(&initial)
            && let Some(length) = first_phrase_length(pattern, tokens)
        {
            return Some(length);
        }
        pattern = &pattern[pattern.array_windows().position(|pair| *pair == [b'|', initial])? + 1..];
    }
}

fn first_phrase_length(mut pattern: &[u8], tokens: &[Token]) -> Option<usize> {
    for (at, token) in tokens.iter().enumerate() {
        match pattern.strip_prefix(token.word.as_bytes())?.split_first() {
            None | Some((b'|', _)) => return Some(at + 1),
            Some((b' ', more)) => pattern = more,
            Some(_) => return None,
        }
    }
    None
}
