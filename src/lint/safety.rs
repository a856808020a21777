//! When a fix that would be safe by itself is not, because of what stands beside it.

use super::{Sheet, StatLine};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::DefenseKind;
use crate::text::Span;

/// Makes every fix unsafe in a field that may mean more than was read.
pub(super) fn demote_doubtful_fixes(sheet: &Sheet, found: &mut [Diagnostic]) {
    let has_fix = |one: &Diagnostic| one.fix.is_some() || one.blocked_fix.is_some();
    if !found.iter().any(has_fix) {
        return;
    }
    let mended: Vec<Span> =
        found.iter().filter(|one| one.lint == Lint::Syntax && has_fix(one)).map(|one| one.span).collect();
    for line in sheet.lines.iter().filter(|line| may_mean_more(line, &mended)) {
        found.iter_mut().filter(|one| one.span.touches(line.text.extent())).for_each(Diagnostic::make_fix_unsafe);
    }
}

/// `mended` are the slips that have one reading, and so are as good as read.
fn may_mean_more(line: &StatLine, mended: &[Span]) -> bool {
    let is_mended = |span: Span| mended.iter().any(|slip| slip.touches(line.source(span)));
    line.has_footnote_mark()
        || line.may_go_on
        || line.entries.iter().any(|entry| match entry.defense.kind {
            DefenseKind::Reference => true,
            DefenseKind::Unread => !is_mended(entry.defense.span),
            _ => false,
        })
}
