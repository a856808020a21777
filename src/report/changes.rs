//! The answer of `diff`: for a terminal, a pull request's summary, and programs.

use serde::Serialize;

use super::{json, wrapped};
use crate::engine::{Change, ChangeKind, Difference};
use crate::text::{count, join, printable};

/// What happened, with each piece of a file's text passed through `quote`.
fn sentence(change: &Change, quote: impl Fn(&str) -> String) -> String {
    let step = |step: &Difference| match (step, change.change) {
        (Difference::Gained(words), ChangeKind::Added) => format!("added, with {}", quote(words)),
        (Difference::Lost(words), ChangeKind::Removed) => format!("removed; it had {}", quote(words)),
        (Difference::Gained(words), _) => format!("gained {}", quote(words)),
        (Difference::Lost(words), _) => format!("lost {}", quote(words)),
        (Difference::Became { old, new }, _) => format!("{} became {}", quote(old), quote(new)),
        (Difference::Rescaled { figure, old, new }, _) => {
            format!("{} is now on the {new} scale, and was on the {old} scale", quote(figure))
        }
    };
    match (change.steps.is_empty(), change.change) {
        (true, ChangeKind::Added) => "added".to_owned(),
        (true, _) => "removed".to_owned(),
        (false, _) => change.steps.iter().map(step).collect::<Vec<_>>().join("; "),
    }
}

/// "2 creatures changed and 1 creature added."
pub(crate) fn headline(changes: &[Change]) -> String {
    let kinds = [(ChangeKind::Changed, "changed"), (ChangeKind::Added, "added"), (ChangeKind::Removed, "removed")];
    let counts = kinds.into_iter().filter_map(|(kind, word)| {
        let number = changes.iter().filter(|change| change.change == kind).count();
        (number > 0).then(|| format!("{} {word}", count(number, "creature")))
    });
    if changes.is_empty() { "No defense changed.".to_owned() } else { join(counts, "and") + "." }
}

pub(crate) fn pretty(changes: &[Change]) -> String {
    let file = |changes: &[Change]| {
        let line = |change: &Change| wrapped("- ", &format!("{}: {}", change.name, sentence(change, str::to_owned)));
        format!("{}\n{}", printable(&changes[0].path), changes.iter().map(line).collect::<String>())
    };
    changes.chunk_by(|one, other| one.path == other.path).map(file).collect::<Vec<_>>().join("\n")
}

/// Text as a code span, where no markup, address or @mention has any effect.
fn code(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", printable(text))
}

/// `unread_files` could not be compared, which a reader of the summary alone must be told.
pub(crate) fn markdown(changes: &[Change], unread_files: usize) -> String {
    let line =
        |change: &Change| format!("- {} in {}: {}\n", code(&change.name), code(&change.path), sentence(change, code));
    let gap = if changes.is_empty() { "" } else { "\n" };
    let left_out = match unread_files {
        0 => String::new(),
        files => format!(" {} could not be read.", count(files, "file")),
    };
    format!("### Defenses\n\n{}{left_out}\n{gap}{}", headline(changes), changes.iter().map(line).collect::<String>())
}

pub(crate) fn as_json(changes: &[Change]) -> String {
    #[derive(Serialize)]
    struct Answer<'a> {
        changes: &'a [Change],
    }
    json::indented(&json::versioned(Answer { changes })) + "\n"
}
