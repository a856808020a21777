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

/// One phrase. Several are written `any!("to|on")`.
impl Phrases for &str {
    #[inline]
    fn length_at(self, tokens: &[Token]) -> Option<usize> {
        let word = tokens.first()?.word.as_bytes();
        let may_be_first = (word.first() == self.as_bytes().first())
            & (word.len() == self.bytes().position(|byte| byte == b' ').unwrap_or(self.len()));
        if may_be_first { first_phrase_length(self.as_bytes(), tokens) } else { None }
    }
}

/// The first that fits of the phrases that `|` separates.
macro_rules! any {
    ($pattern:literal) => {
        const { &$crate::syntax::tokens::Choice::of($pattern) }
    };
}
pub(crate) use any;

/// No choice has more phrases. One that did would not compile.
const MOST_PHRASES: usize = 32;

/// It is made by the compiler, so that most words are ruled out by two bits.
pub(crate) struct Choice {
    pattern: &'static [u8],
    first_words: [u64; 2],
    /// For each phrase, the places of its first word and where it starts in the pattern.
    phrases: [(Places, u8); MOST_PHRASES],
    count: usize,
}

/// A word's place in each of two rough sets of 64. It shares one with many other words, and both with few.
pub(super) type Places = [u8; 2];

pub(super) const fn places_of(word: &[u8]) -> Places {
    let (Some(&first), Some(&last)) = (word.first(), word.last()) else { return [0, 0] };
    let letters = u32::from_le_bytes([first, word[word.len() / 2], last, word.len() as u8]);
    let mixed = letters.wrapping_mul(0x9e37_79b1);
    [(mixed >> 26) as u8, (mixed >> 20) as u8 % 64]
}

impl Choice {
    pub(crate) const fn of(pattern: &'static str) -> Self {
        let pattern = pattern.as_bytes();
        assert!(pattern.len() <= u8::MAX as usize);
        let mut choice = Self { pattern, first_words: [0; 2], phrases: [([0; 2], 0); MOST_PHRASES], count: 0 };
        let (mut phrase_start, mut at) = (Some(0), 0);
        while at <= pattern.len() {
            let byte = if at < pattern.len() { pattern[at] } else { b'|' };
            if let (b' ' | b'|', Some(start)) = (byte, phrase_start) {
                let places = places_of(pattern.split_at(at).0.split_at(start).1);
                choice.first_words[0] |= 1 << places[0];
                choice.first_words[1] |= 1 << places[1];
                choice.phrases[choice.count] = (places, start as u8);
                choice.count += 1;
                phrase_start = None;
            }
            at += 1;
            if byte == b'|' {
                phrase_start = Some(at);
            }
        }
        choice
    }

    #[inline(never)]
    fn first_that_fits(&self, tokens: &[Token]) -> Option<usize> {
        let wanted = tokens.first()?.places;
        let mut likely = self.phrases[..self.count].iter().filter(|&&(places, _)| places == wanted);
        likely.find_map(|&(_, start)| first_phrase_length(&self.pattern[start.into()..], tokens))
    }
}

impl Phrases for &Choice {
    #[inline]
    fn length_at(self, tokens: &[Token]) -> Option<usize> {
        let places = tokens.first()?.places;
        let bit = |set: usize| self.first_words[set] >> (places[set] % 64);
        if bit(0) & bit(1) & 1 == 1 { self.first_that_fits(tokens) } else { None }
    }
}

fn first_phrase_length(mut pattern: &[u8], tokens: &[Token]) -> Option<usize> {
    for (at, token) in tokens.iter().enumerate() {
        let (own, rest) = pattern.split_at_checked(token.word.len())?;
        // Words are too short to be worth a call to the system's comparison.
        own.iter().zip(token.word.bytes()).all(|(&wanted, byte)| wanted == byte).then_some(())?;
        match rest.split_first() {
            None | Some((b'|', _)) => return Some(at + 1),
            Some((b' ', more)) => pattern = more,
            Some(_) => return None,
        }
    }
    None
}
