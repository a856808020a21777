use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::syntax::fault::{Fault, Figure};

pub(super) static RULE: Rule = Rule {
    summary: "A figure is impossible",
    explanation: "A bonus starts at +1, a chance runs from 1% to 100%, a protection lasts at least one attack \
        routine, and OpenHero's AR and cover end at 100. Magic resistance above 100% is ordinary, and is \
        not reported.",
    example: ("resist [sleep; 120%]", Ruleset::House),
    instead: "resist [sleep; 90%]",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, _, fault) in sheet.faults() {
        let Fault::OutOfRange { figure, span } = fault else { continue };
        let (rule, help) = match figure {
            Figure::Bonus => (
                "a weapon bonus starts at +1",
                "write `DR/+1` if it takes a magic weapon, or leave the clause out if any weapon harms",
            ),
            Figure::Chance => (
                "a chance runs from 1% to 100%",
                "write a chance in that range, `immune to ...` if it never fails, or leave the \
                    clause out if it never works",
            ),
            Figure::AttackRoutines => (
                "a protection lasts at least 1 attack routine",
                "write `(1 attack routine)`, or leave the clause out if it is spent",
            ),
            Figure::Rating => ("this rating is tested with a d100", "write a figure from 0 to 100"),
            Figure::Range => (
                "magic resistance is a percentage, or a range from low to high",
                "write it like `MR 25%` or `MR 5%-20%`",
            ),
        };
        let diagnostic = line.report(Lint::OutOfRange, *span, format!("{} is out of range", line.quote(*span)));
        found.push(diagnostic.with_label(rule).with_help(help));
    }
}
