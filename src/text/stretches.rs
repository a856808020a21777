//! Cuts text that is too long to be worked on whole.

use super::Span;

/// Where the first sentence starts that does so after `from`. A capital must show it, as "30 ft. long" has none.
pub(crate) fn sentence_start_after(text: &str, from: usize) -> Option<usize> {
    let starts = memchr::memmem::find_iter(text.as_bytes().get(from..)?, ". ").map(|stop| from + stop + ". ".len());
    starts.into_iter().find(|&start| text[start..].trim_start_matches('*').starts_with(char::is_uppercase))
}

/// The text in parts of about `size` bytes, and at most twice that. Each ends with a sentence, or failing that a word.
pub(crate) fn stretches(text: &str, size: usize) -> impl Iterator<Item = Span> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[done..]).filter(|rest| !rest.is_empty())?;
        let most = &rest[..rest.ceil_char_boundary(2 * size)];
        let word_start = || most.rfind(' ').filter(|_| most.len() < rest.len()).map(|space| space + 1);
        let start = done;
        done += sentence_start_after(most, size).or_else(word_start).unwrap_or(most.len());
        Some(Span::new(start, done))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_after_a_sentence_or_else_a_word_or_else_a_letter() {
        let cut = |text: &'static str| stretches(text, 8).map(|part| part.of(text)).collect::<Vec<_>>();
        assert_eq!(cut("It is old. It is cold."), ["It is old. ", "It is cold."]);
        assert_eq!(cut("It is 30 ft. in all"), ["It is 30 ft. in ", "all"]);
        assert_eq!(cut("aéééééééééé"), ["aéééééééé", "éé"]);
        assert_eq!(cut(""), [""; 0]);
    }
}
