use super::{Fixable, Rule, Sheet};
use crate::diagnostic::UnknownName;
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::text::{Edit, Span};

pub(super) static RULE: Rule = Rule {
    summary: "An `allow` comment hides nothing",
    explanation: "A comment holding `specdef: allow(LINT)` names a lint that does not fire for its creature, or no \
        lint at all. Left in place, it would hide a later fault.",
    example: ("Special Defenses: DR/+1\n<!-- specdef: allow(redundant) -->", Ruleset::House),
    instead: "Special Defenses: DR/+1",
    fixable: Fixable::Safe,
    check,
};

/// Whether a comment is used is known only once the other lints have run, so the engine calls `report`.
fn check(_: &Sheet, _: &mut Vec<Diagnostic>) {}

/// For the name at `span`. `removal` is what to take out of the source to be rid of it.
pub(crate) fn report(span: Span, lint: &Result<Lint, UnknownName>, removal: Span) -> Diagnostic {
    match lint {
        Ok(lint) => {
            Diagnostic::new(Lint::UnusedSuppression, span, format!("`{lint}` is allowed here, but does not fire"))
                .with_label("this hides nothing")
                .with_help("take it out, or move the comment into the creature that it is for")
                .with_fix(true, Some(vec![Edit { span: removal, text: String::new() }]))
        }
        Err(unknown) => {
            Diagnostic::new(Lint::UnusedSuppression, span, "this comment allows a lint that does not exist")
                .with_label("so it hides nothing")
                .with_help(unknown.to_string())
        }
    }
}
