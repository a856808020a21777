use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{Defense, Ruleset};
use crate::resolve::compare::{is_measured_weapon, no_weapon_harms};

pub(super) static RULE: Rule = Rule {
    summary: "Together the clauses stop every weapon",
    explanation: "No weapon can meet all that the clauses ask, most often because a weapon has only one material. If \
        that is meant, `DR/-` says so plainly and is not reported.",
    example: ("DR/silver and cold iron", Ruleset::House),
    instead: "DR/silver or cold iron",
    fixable: Fixable::No,
    check,
};

/// Whether no weapon harms, though no entry says so outright.
pub(super) fn is_untouchable(sheet: &Sheet, entries: &[&Defense]) -> bool {
    let outright = entries.iter().any(|entry| entry.kind.requirement().is_some_and(<[_]>::is_empty));
    // One entry can do it only by asking for two things at once.
    let simple = matches!(entries, [only] if only.kind.requirement().is_none_or(|needed| needed.iter().any(|one| one.qualities.len() < 2)));
    !entries.is_empty() && !outright && !simple && no_weapon_harms(sheet.defender(), entries)
}

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    let weapons: Vec<_> = sheet.entries().filter(|(_, entry)| is_measured_weapon(&entry.defense)).collect();
    let defenses: Vec<&Defense> = weapons.iter().map(|(_, entry)| &entry.defense).collect();
    if let Some((line, last)) = weapons.last().filter(|_| is_untouchable(sheet, &defenses)) {
        let (label, help) = match weapons.len() {
            1 => (
                "a weapon has only one material",
                "write `or` in place of `and` if either will do, or `DR/-` if no weapon is meant to harm",
            ),
            _ => (
                "this stops the last weapons that the other clauses let through",
                "check the sense: `DR/piercing` stops piercing, and `DR/silver and piercing` \
                    needs it. Write `DR/-` if no weapon is meant to harm",
            ),
        };
        found.push(
            line.report(Lint::NoWeaponHarms, last.defense.span, "no weapon can harm this creature")
                .with_label(label)
                .with_help(help),
        );
    }
}
