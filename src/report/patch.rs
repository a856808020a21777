//! What a rewrite would change, as a unified diff.

use std::time::Duration;

use encoding_rs::Encoding;
use similar::udiff::UnifiedDiffHunk;
use similar::{DiffOp, TextDiff, TextDiffConfig, group_diff_ops};

use crate::text::printable;

const CONTEXT_LINES: usize = 1;

pub(crate) struct Diff<'a> {
    pub(crate) path: &'a str,
    pub(crate) before: &'a str,
    pub(crate) after: &'a str,
}

fn differ() -> TextDiffConfig {
    let mut config = TextDiff::configure();
    // Past the time limit the diff is still right, only not the shortest.
    config.timeout(Duration::from_secs(1)).newline_terminated(true);
    config
}

fn is_runner_command(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

/// A CI runner would obey a context line that starts with `::`. Taken out and put back, it starts with a sign.
fn with_commands_replaced(operations: &[DiffOp], old_lines: &[&str]) -> Vec<DiffOp> {
    let split = |(at, &operation): (usize, &DiffOp)| {
        let DiffOp::Equal { old_index, new_index, len } = operation else { return vec![operation] };
        let lines = &old_lines[operation.old_range()];
        let (follows_change, precedes_change) = (at > 0, at + 1 < operations.len());
        let head = lines.iter().take_while(|line| follows_change && is_runner_command(line)).count();
        let tail = lines[head..].iter().rev().take_while(|line| precedes_change && is_runner_command(line)).count();
        let replaced = |skip, len| DiffOp::Replace {
            old_index: old_index + skip,
            old_len: len,
            new_index: new_index + skip,
            new_len: len,
        };
        let kept = DiffOp::Equal { old_index: old_index + head, new_index: new_index + head, len: len - head - tail };
        [replaced(0, head), kept, replaced(len - tail, tail)]
            .into_iter()
            .filter(|part| !part.old_range().is_empty())
            .collect()
    };
    operations.iter().enumerate().flat_map(split).collect()
}

/// Changes what a terminal or a CI runner would act on. Tabs and the page breaks of pasted text do no harm.
fn defused(diff: &str) -> String {
    let is_layout = |character| matches!(character, '\t' | '\u{c}');
    let piece = |piece: &str| {
        let words = piece.trim_end_matches(is_layout);
        printable(words) + &piece[words.len()..]
    };
    let line = |line: &str| {
        let content = line.trim_end_matches(['\r', '\n']);
        let shown = content.split_inclusive(is_layout).map(piece).collect::<String>().replace("##[", "## [");
        let shown = if is_runner_command(&shown) { shown.replacen("::", ": :", 1) } else { shown };
        shown + &line[content.len()..]
    };
    diff.split_inclusive('\n').map(line).collect()
}

/// Whether a patch can go to a terminal or a log as it is.
pub(crate) fn is_fit_to_show(patch: &[u8]) -> bool {
    str::from_utf8(patch).is_ok_and(|text| defused(text) == text)
}

impl Diff<'_> {
    /// A tab ends a name that has spaces, as in git's own diffs.
    fn header(&self) -> String {
        let path = printable(self.path);
        let end = if path.contains(' ') { "\t" } else { "" };
        format!("--- {path}{end}\n+++ {path}{end}\n")
    }

    /// For `git apply`, which compares bytes and ends a line only at a line feed.
    pub(crate) fn patch(&self, encoding: &'static Encoding) -> Vec<u8> {
        let [old, new] = [self.before, self.after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let diff = differ().diff_slices(&old, &new);
        let groups = group_diff_ops(with_commands_replaced(diff.ops(), &old), CONTEXT_LINES);
        let hunks: String =
            groups.into_iter().map(|group| UnifiedDiffHunk::new(group, &diff, true).to_string()).collect();
        [self.header().as_bytes(), &encoding.encode(&hunks).0].concat()
    }

    /// For the eye only, where the patch is not fit to show.
    pub(crate) fn likeness(&self) -> String {
        let [before, after] = [self.before, self.after].map(|text| text.replace("\r\n", "\n").replace('\r', "\n"));
        let diff = differ().diff_lines(&before, &after);
        defused(&format!("{}{}", self.header(), diff.unified_diff().context_radius(CONTEXT_LINES)))
    }
}
