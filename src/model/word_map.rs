//! A map from words, for the lookups that every token and every line of a file goes through.

use rustc_hash::FxHashMap;

/// Nearly every word is short, and is looked up as a number: with no comparing of strings and no new one.
#[derive(Clone, Debug)]
pub(super) struct WordMap<T> {
    words: Vec<String>,
    values: Vec<T>,
    short: FxHashMap<u128, usize>,
    long: FxHashMap<String, usize>,
}

impl<T> Default for WordMap<T> {
    fn default() -> Self {
        Self { words: Vec::new(), values: Vec::new(), short: FxHashMap::default(), long: FxHashMap::default() }
    }
}

/// A one in each byte of a key.
const ONES: u128 = u128::MAX / 0xff;
const HIGH_BITS: u128 = 0x80 * ONES;

/// A short word's two ends, which overlap, and its length.
fn packed(word: &str) -> Option<u128> {
    fn ends<const N: usize>(word: &[u8]) -> Option<u128> {
        let mut key = [0; 16];
        key[..N].copy_from_slice(word.first_chunk::<N>()?);
        key[N..2 * N].copy_from_slice(word.last_chunk::<N>()?);
        // This place is empty, or has a byte of the overlap.
        key[8] = u8::try_from(word.len()).ok()?;
        Some(u128::from_ne_bytes(key))
    }
    match word.len() {
        1 => ends::<1>(word.as_bytes()),
        2..4 => ends::<2>(word.as_bytes()),
        4..8 => ends::<4>(word.as_bytes()),
        8..16 => ends::<8>(word.as_bytes()),
        _ => None,
    }
}

/// All the bytes of an ASCII key at once.
fn in_lower_case(key: u128) -> u128 {
    let at_least = |letter: u8| (key + u128::from(0x80 - letter) * ONES) & HIGH_BITS;
    key | (at_least(b'A') ^ at_least(b'Z' + 1)) >> 2
}

impl<T> WordMap<T> {
    fn get_packed(&self, key: u128) -> Option<&T> {
        Some(&self.values[*self.short.get(&key)?])
    }

    pub(super) fn get(&self, word: &str) -> Option<&T> {
        match packed(word) {
            Some(key) => self.get_packed(key),
            None => Some(&self.values[*self.long.get(word)?]),
        }
    }

    /// The value of the word in lower case.
    pub(super) fn get_in_any_case(&self, word: &str) -> Option<&T> {
        match packed(word) {
            Some(key) if key & HIGH_BITS == 0 => self.get_packed(in_lower_case(key)),
            _ => self.get(&word.to_lowercase()),
        }
    }

    pub(super) fn get_or_insert_with(&mut self, word: &str, value: impl FnOnce() -> T) -> &mut T {
        let end = self.values.len();
        let at = match packed(word) {
            Some(key) => *self.short.entry(key).or_insert(end),
            None => *self.long.entry(word.to_owned()).or_insert(end),
        };
        if at == end {
            self.words.push(word.to_owned());
            self.values.push(value());
        }
        &mut self.values[at]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&String, &T)> + Clone {
        self.words.iter().zip(&self.values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_of_every_length_and_script_are_told_apart() {
        let mut words =
            vec![String::new(), "épée".to_owned(), "z@".to_owned(), "z`".to_owned(), "z[".to_owned(), "z{".to_owned()];
        for length in 1..20 {
            words.push("a".repeat(length));
            words.extend((0..length).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1))));
        }
        let mut map = WordMap::default();
        for (at, word) in words.iter().enumerate() {
            map.get_or_insert_with(word, || at);
        }
        for (at, word) in words.iter().enumerate() {
            assert_eq!(map.get(word), Some(&at));
            assert_eq!(map.get_in_any_case(&word.to_uppercase()), Some(&at));
            assert_eq!(*map.get_or_insert_with(word, || 99), at);
        }
        assert_eq!(map.get("A"), None);
    }
}
