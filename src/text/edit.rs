use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::{CleanText, Span};

/// One replacement in the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Edit {
    /// What to take out.
    pub span: Span,
    /// What to put in its place.
    pub text: String,
}

/// Characters that some format would need escaped. The notation has no use for them.
const NEEDS_ESCAPING: &[char] = &['"', '\\', '&', '<', '>', '|', '*', '_', '`'];

/// Splits text into words and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

/// The edits to the source that turn `part` of `clean` into `replacement`, leaving the words that
/// they share untouched. None if markup is in the way.
pub(crate) fn smallest_edits(clean: &CleanText, part: Span, replacement: &str) -> Option<Vec<Edit>> {
    let (old, new) = (pieces(part.of(clean.as_str())), pieces(replacement));
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    let mut at = part.start;
    let mut edits: Vec<Edit> = Vec::new();
    let mut markup = clean.markup_in(part);
    if !markup.is_empty() {
        // What opens inside the part may close at its end, and the reverse.
        markup.extend([part.start, part.end]);
    }
    if moves_a_word_across(&markup, part.start, &old, &new, &steps) {
        return None;
    }
    for step in steps {
        let length: usize = old[step.old_range()].iter().map(|piece| piece.len()).sum();
        if step.tag() != DiffTag::Equal {
            let text = new[step.new_range()].concat();
            let replaced = Span::new(at, at + length);
            let span = clean.editable(replaced)?;
            if !leaves_markup_alone(replaced, replaced.of(clean.as_str()), &text, &markup) {
                return None;
            }
            if text.contains(NEEDS_ESCAPING) || edits.last().is_some_and(|last| last.span.end > span.start) {
                return None;
            }
            edits.push(Edit { span, text });
        }
        at += length;
    }
    Some(edits)
}

/// Whether a word is taken out on one side of some markup and put in on the other. It would change places with a
/// struck-out word, or lose its emphasis to another. `old` begins at `start`.
fn moves_a_word_across(markup: &[usize], start: usize, old: &[&str], new: &[&str], steps: &[DiffOp]) -> bool {
    let side = |step: &DiffOp| {
        let at = start + old[..step.old_range().start].iter().map(|piece| piece.len()).sum::<usize>();
        markup.iter().filter(|&&mark| mark <= at).count()
    };
    let changes = || steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    let carries_a_word = |from: &DiffOp, to: &DiffOp| {
        let mut words = old[from.old_range()].iter().filter(|piece| piece.starts_with(char::is_alphanumeric));
        words.any(|word| new[to.new_range()].iter().any(|added| added.eq_ignore_ascii_case(word)))
    };
    !markup.is_empty() && changes().any(|from| changes().any(|to| carries_a_word(from, to) && side(from) != side(to)))
}

/// Whether each mark that an edit touches keeps the same kind of character beside it. Markdown tells by that
/// character whether a mark opens or closes, and words put in beside one could land on its wrong side.
fn leaves_markup_alone(replaced: Span, old: &str, new: &str, markup: &[usize]) -> bool {
    let sort = |character: Option<char>| character.map(|one| (one.is_alphanumeric(), one == ' '));
    let keeps_start = !old.is_empty() && sort(old.chars().next()) == sort(new.chars().next());
    let keeps_end = !old.is_empty() && sort(old.chars().next_back()) == sort(new.chars().next_back());
    (keeps_start || !markup.contains(&replaced.start)) && (keeps_end || !markup.contains(&replaced.end))
}

/// Splices edits into `source`. Of two that overlap, the earlier stands.
pub(crate) fn apply<'a>(source: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup();
    let mut result = String::with_capacity(source.len());
    let mut done = 0;
    for edit in edits {
        if edit.span.start >= done {
            result.push_str(Span::new(done, edit.span.start).of(source));
            result.push_str(&edit.text);
            done = edit.span.end;
        }
    }
    result + Span::new(done, source.len()).of(source)
}
