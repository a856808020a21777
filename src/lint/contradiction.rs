use super::{Fixable, Rule, Sheet, StatLine};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{DefenseKind, Ruleset, limits};
use crate::resolve::compare::contradict;
use crate::syntax::Entry;

pub(super) static RULE: Rule = Rule {
    summary: "Two defenses cannot both be true",
    explanation: "The creature is both immune and vulnerable to one thing, has two different measures for one thing, \
        or has two figures for magic resistance with no source for either. Entries with a condition are \
        left alone.",
    example: ("immune to fire; vulnerable to fire", Ruleset::House),
    instead: "immune to fire",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    // Each different entry is kept once, so that a long list of repeats costs little.
    let mut earlier: Vec<(&StatLine, &Entry)> = Vec::new();
    for (line, entry) in sheet.entries().filter(|(_, entry)| entry.defense.is_absolute()) {
        let clash = earlier.iter().copied().find(|(_, other)| contradict(&other.defense.kind, &entry.defense.kind));
        if earlier.len() < limits::FIELD_ENTRIES
            && earlier.iter().all(|(_, other)| other.defense.kind != entry.defense.kind)
        {
            earlier.push((line, entry));
        }
        let Some((other_line, other)) = clash else { continue };
        let span = line.source(entry.defense.span);
        if found.last().is_some_and(|last| last.lint == Lint::Contradiction && last.span == span) {
            continue;
        }
        let help = match entry.defense.kind {
            DefenseKind::MagicResistance { .. } => {
                "keep one figure. If the two add up, name the source of one, as in `MR 20% (from ring)`"
            }
            _ => {
                "keep the one that is right, or say in brackets when each holds, as in `immune to fire (in flame form)`"
            }
        };
        let about = entry
            .defense
            .kind
            .effect()
            .map_or("both cannot be true".to_owned(), |(effect, ..)| format!("they disagree about {effect}"));
        let message =
            format!("{} contradicts {}", line.quote(entry.defense.span), other_line.quote(other.defense.span));
        found.push(Diagnostic::new(Lint::Contradiction, span, message).with_label(about).with_help(help));
    }
}
