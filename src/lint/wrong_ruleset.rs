use super::{Fixable, Rule, Sheet};
use crate::diagnostic::UnknownName;
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{Notation, Ruleset, RulesetSource};
use crate::syntax::fault::{Fault, Foreign};
use crate::text::Span;

pub(super) static RULE: Rule = Rule {
    summary: "The wording belongs to another ruleset",
    explanation: "`DR 5/piercing` (d20) and `DR/piercing` (the notation) look alike and mean opposite things: in the \
        first piercing gets through, and in the second it is stopped. Neither is read under the other's \
        ruleset. The same holds for `MR` and `SR`. A `ruleset` field that names no ruleset is also \
        reported here.",
    example: ("DR 5/piercing", Ruleset::House),
    instead: "DR/blunt, slashing (half)",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    let origin = match sheet.ruleset_source {
        RulesetSource::Flag => "chosen with `--ruleset`",
        RulesetSource::File => "named in the file",
        RulesetSource::Settings => "set in specdef.toml",
        RulesetSource::Inferred => "inferred from the wording",
        RulesetSource::Default => "the default",
    };
    for (line, span, fault) in sheet.faults() {
        let Fault::WrongRuleset(foreign) = fault else { continue };
        let opposite =
            "for weapon types the sense is opposite: `DR 5/piercing` lets piercing through, and `DR/piercing` stops it";
        let (what, help) = match foreign {
            Foreign::Reduction => (
                "d20 damage reduction",
                format!(
                    "if the creature is d20, use `--ruleset d20` or set `ruleset` in specdef.toml. \
                        If not, reword it with care, because {opposite}"
                ),
            ),
            Foreign::Slash if sheet.ruleset.notation() == Notation::Reduction => (
                "the old-school notation",
                format!(
                    "write the points, as in `DR 10/silver`, or use `--ruleset house`. Take care, because {opposite}"
                ),
            ),
            Foreign::Slash => (
                "the old-school notation",
                "say it in words, as in \"half damage from nonmagical weapons\", or use `--ruleset house`".to_owned(),
            ),
            Foreign::MagicResistance => (
                "old-school magic resistance",
                "use `--ruleset house`, `adnd1` or `adnd2`; d20 writes spell resistance like `SR 20`".to_owned(),
            ),
            Foreign::SpellResistance => (
                "d20 spell resistance",
                "use `--ruleset d20` (or `openhero` for a Surface Rating), or write a percentage, as in `MR 25%`"
                    .to_owned(),
            ),
        };
        let message = format!("{} is {what}, but the ruleset is `{}`", line.quote(span), sheet.ruleset);
        found.push(
            line.report(Lint::WrongRuleset, span, message)
                .with_label(format!("`{}` is {origin}", sheet.ruleset))
                .with_help(help),
        );
    }
}

/// For a `ruleset` field at `span` that names none.
pub(crate) fn unknown(span: Span, fault: &UnknownName) -> Diagnostic {
    Diagnostic::new(Lint::WrongRuleset, span, "this names no ruleset that specdef knows")
        .with_label("so it was not used")
        .with_help(fault.to_string())
}
