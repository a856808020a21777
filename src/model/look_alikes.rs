//! The real words of `grammar/look-alikes.txt`, which are never taken for typos.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../grammar/look-alikes.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect()
});

/// `word` is in lower case.
pub(crate) fn is_look_alike(word: &str) -> bool {
    WORDS.contains(word)
}
