use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::syntax::fault::Fault;
use crate::syntax::print;

pub(super) static RULE: Rule = Rule {
    summary: "A `DR/` clause has more than one reading",
    explanation: "The rules give no meaning to an amount beside a material, to a type joined by `or` or a comma to a \
        bonus or material, or to `and` mixed with `or`. The help spells out each reading in words that \
        specdef accepts; copy the one that you mean.",
    example: ("DR/silver (half)", Ruleset::House),
    instead: "DR/silver; half damage from silver weapons",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, span, fault) in sheet.faults() {
        if let Fault::Ambiguous(readings) = fault {
            let choices = readings.iter().map(|reading| {
                let glosses: Vec<String> =
                    reading.iter().filter_map(|kind| print::gloss_weapons(kind, sheet.ruleset)).collect();
                let text = print::kinds(reading, sheet.dialect());
                if text.contains("DR/") {
                    format!("\n- `{text}` ({})", glosses.join("; "))
                } else {
                    format!("\n- `{text}`")
                }
            });
            let diagnostic =
                line.report(Lint::Ambiguous, span, format!("{} can be read in more than one way", line.quote(span)));
            found.push(
                diagnostic
                    .with_label("the rules give this no meaning")
                    .with_help(format!("write the one that you mean:{}", choices.collect::<String>())),
            );
        }
    }
}
