//! Holds a rewritten document against the original.

use super::{Creature, Options};
use crate::resolve::Defender;
use crate::resolve::compare::same_meaning;
use crate::text::Span;

/// Where a pass changed the source, in order, and whether each change must keep the meaning.
pub(super) struct Touched(pub(super) Vec<(Span, bool)>);

impl Touched {
    fn at(&self, span: Span) -> impl Iterator<Item = bool> {
        let first = self.0.partition_point(|(edit, _)| edit.end < span.start);
        self.0[first..].iter().take_while(move |(edit, _)| edit.start <= span.end).map(|(_, safe)| *safe)
    }

    fn reaches(&self, span: Span) -> bool {
        self.at(span).next().is_some()
    }
}

/// What changed in a creature that the edits did not set out to change, if anything did.
pub(super) fn flaw(before: &Creature, after: &Creature, touched: &Touched, options: &Options) -> Option<&'static str> {
    let same_fields = before.fields.len() == after.fields.len()
        && before
            .fields
            .iter()
            .zip(&after.fields)
            .all(|(old, new)| touched.reaches(old.span) || (&old.label, &old.text) == (&new.label, &new.text));
    if before.name != after.name || before.description != after.description || !same_fields {
        return Some("the file would read differently outside the defense");
    }
    if before.ruleset != after.ruleset {
        return Some("another ruleset would be inferred");
    }
    let errors = |creature: &Creature| creature.diagnostics.iter().filter(|one| one.is_error()).count();
    if errors(after) > errors(before) {
        return Some("it would bring a new error");
    }
    let (changed, kept): (Vec<_>, Vec<_>) = before.defenses.iter().partition(|defense| touched.reaches(defense.span));
    // A mended slip gives unread text a meaning, and an unsafe fix is meant to change one.
    let must_match = changed.iter().all(|defense| !defense.is_unread() && touched.at(defense.span).all(|safe| safe));
    let sound = if must_match {
        same_meaning(Defender::new(&before.defenses, before.ruleset, &options.settings), &after.defenses)
    } else {
        kept.iter().all(|old| old.from.is_some() || after.defenses.iter().any(|new| new.meaning() == old.meaning()))
    };
    (!sound).then_some("the defenses would not mean the same")
}
