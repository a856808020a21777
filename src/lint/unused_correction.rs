use super::{Fixable, Rule};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::text::{Span, clip};

pub(super) static RULE: Rule = Rule {
    summary: "An entry of `[[creatures]]` matches no creature",
    explanation: "specdef.toml corrects a creature of this file by its id, and no creature here is read with that id. \
        The book may have changed, or this release may read the name better. Mend the id, or take the entry out.",
    example: ("[[creatures]]\npath = \"marsh.md\"\nid = \"Fen Wight\"\nignore = true", Ruleset::House),
    instead: "[[creatures]]\npath = \"marsh.md\"\nid = \"fen-wight\"\nignore = true",
    fixable: Fixable::No,
    // It is known only at the end of a file, so the engine calls `report`.
    check: |_, _| {},
};

/// `near` is the id that comes closest.
pub(crate) fn report(id: &str, near: Option<&str>) -> Diagnostic {
    let message = format!("specdef.toml corrects `{}`, but no creature of this file has that id", clip(id));
    let help = match near {
        Some(near) => format!("did you mean `{near}`? If not, take the entry out of `[[creatures]]`"),
        None => "`specdef convert` shows each `id`; mend the entry of `[[creatures]]`, or take it out".to_owned(),
    };
    Diagnostic::new(Lint::UnusedCorrection, Span::default(), message).with_label("in this file").with_help(help)
}
