//! What a rewrite would change, as a unified diff.

use std::time::Duration;

use similar::TextDiff;

use crate::text::printable;

pub(crate) fn unified(path: &str, before: &str, after: &str) -> String {
    let path = printable(path);
    // Past the time limit the diff is still right, only not the shortest.
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(before, after);
    let text = diff.unified_diff().context_radius(1).header(&path, &path).to_string();
    let line = |line: &str| {
        let content = line.trim_end_matches(['\r', '\n']);
        let shown = content.split('\t').map(printable).collect::<Vec<_>>().join("\t").replace("##[", "## [");
        // A CI runner would take an unchanged line that starts with `::` as a command.
        let shown = if shown.trim_start().starts_with("::") { shown.replacen("::", ": :", 1) } else { shown };
        shown + &line[content.len()..]
    };
    text.split_inclusive('\n').map(line).collect()
}
