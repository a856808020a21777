use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::Ruleset;
use crate::syntax::ast::Body;
use crate::text::Span;

pub(super) static RULE: Rule = Rule {
    summary: "A weapon type stands before its material or bonus",
    explanation: "A type that stands first names what does not harm: `DR/piercing` stops piercing weapons. Beside a \
        material or bonus it names what does, so the notation puts the material or bonus first, where a \
        reader sees it before being misled.",
    example: ("DR/piercing and silver", Ruleset::House),
    instead: "DR/silver and piercing",
    fixable: Fixable::SafeOnly("safe, but not for a list of three"),
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, clause) in sheet.clauses() {
        let Body::Slash(slash) = &clause.body else { continue };
        let (Some(first), Some(last)) = (slash.terms.first(), slash.terms.last()) else { continue };
        if !slash.terms.is_sorted_by_key(|term| term.is_type) {
            let span = Span::new(first.span.start, last.span.end);
            let mut terms = slash.terms.clone();
            terms.sort_by_key(|term| term.is_type);
            let ordered = terms.iter().map(|term| line.words(term.span)).collect::<Vec<_>>().join(" and ");
            let diagnostic = line
                .report(Lint::MaterialOrder, span, "the material or bonus must come before the weapon type")
                .with_label("this looks like what does not harm")
                .with_help(format!("write `DR/{ordered}`, which means that only such weapons harm"));
            found.push(diagnostic.with_fix(!slash.looks_like_a_list_of_types(), line.rewrite(span, &ordered)));
        }
    }
}
