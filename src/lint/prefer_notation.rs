use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::syntax::print;

pub(super) static RULE: Rule = Rule {
    summary: "Prose says what the notation can say",
    explanation: "For a bestiary that has settled on the notation. It is off unless `specdef.toml` turns it on, and \
        fires only where an old-school ruleset was chosen, not inferred. `specdef fmt --notation` makes \
        the same changes, and names any that markup keeps it from making.",
    example: ("+1 or better weapon to hit", Ruleset::House),
    instead: "DR/+1",
    fixable: Fixable::Safe,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for line in sheet.lines.iter().filter(|_| sheet.ruleset_source.is_chosen()) {
        for (clause, notation) in line.tree.clauses.iter().zip(line.notations(sheet.dialect(), true)) {
            if let Some(notation) = notation.filter(|_| !print::is_notation(clause, line.text.as_str())) {
                let diagnostic = line
                    .report(Lint::PreferNotation, clause.span, "the notation can say this")
                    .with_label("prose")
                    .with_help(format!("write `{notation}`"));
                found.push(diagnostic.with_fix(true, line.rewrite(clause.span, &notation)));
            }
        }
    }
}
