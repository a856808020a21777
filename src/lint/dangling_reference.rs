use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{DefenseKind, Ruleset};

pub(super) static RULE: Rule = Rule {
    summary: "\"See below\" has nothing below it",
    explanation: "The stat block sends the reader to the text below it, and the next creature or the end of the \
        document comes first. Records, such as the rows of a spreadsheet, are not reported.",
    example: ("Special Defenses: See below", Ruleset::House),
    instead: "Special Defenses: immune to fire",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    let mut references =
        sheet.entries().filter(|(_, entry)| sheet.nothing_below && entry.defense.kind == DefenseKind::Reference);
    if let Some((line, entry)) = references.find(|(_, entry)| entry.defense.text.to_lowercase().contains("below")) {
        let diagnostic = line.report(
            Lint::DanglingReference,
            entry.own,
            format!("{} points to a description, and there is none", line.quote(entry.own)),
        );
        found.push(
            diagnostic
                .with_label("no text follows this stat block")
                .with_help("describe the defense under the stat block, or state it here, as in `immune to fire`"),
        );
    }
}
