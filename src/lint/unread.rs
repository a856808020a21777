use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint, Unread};
use crate::model::{FieldKind, Notation, Ruleset};
use crate::syntax::fault::Fault;

pub(super) static RULE: Rule = Rule {
    summary: "Text speaks of a defense and could not be read whole",
    explanation: "specdef reads a clause whole or not at all, because half of a clause can mean the opposite of the \
        whole. The words are kept as an `unread` entry, and `resolve` calls its answer uncertain. The text \
        may be good English; if programs are to use it, reword it or say what it means under `[meanings]` in \
        specdef.toml.",
    example: ("nearly immune to fire", Ruleset::House),
    instead: "resist [fire; quarter]",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, span, _) in sheet.faults().filter(|(.., fault)| matches!(fault, Fault::OtherGame)) {
        let advice = "specdef has no rules for fourth edition or 13th Age. If the creature is of another game, choose \
            it with `--ruleset`";
        let message = format!("{} is of a game that specdef does not know", line.quote(span));
        found.push(with_way_to_settle(line.report(Lint::Unread, span, message), advice, line.words(span)));
    }
    let unread: Vec<_> = sheet.entries().filter(|(_, entry)| entry.defense.is_unread()).collect();
    let explained: Vec<_> =
        sheet.faults().filter(|_| !unread.is_empty()).map(|(line, span, _)| line.source(span)).collect();
    for (line, entry) in unread {
        let own = line.source(entry.own);
        if !explained.iter().any(|span| span.start < own.end && own.start < span.end) {
            let diagnostic = line.report(
                Lint::Unread,
                entry.own,
                format!("{} could not be read as a defense", line.quote(entry.own)),
            );
            let advice = advice(&line.words(entry.own).to_lowercase(), entry.field, sheet.ruleset);
            found.push(with_way_to_settle(diagnostic, &advice, line.words(entry.defense.span)));
        }
    }
}

/// Gives the advice, and then the line of `[meanings]` for a whole clause or sentence.
pub(super) fn with_way_to_settle(diagnostic: Diagnostic, advice: &str, words: &str) -> Diagnostic {
    // Clean text has no control characters, so TOML needs no other escape.
    let key = words.replace('\\', "\\\\").replace('"', "\\\"");
    let help = format!(
        "{advice}. Or add this line under `[meanings]` in specdef.toml, with the defenses between its last two quotes, \
        or nothing there if it states none:"
    );
    Diagnostic { unread: Some(Box::new(Unread { words: words.to_owned(), advice: advice.to_owned() })), ..diagnostic }
        .with_label("kept as text, with no meaning")
        .with_help(help)
        .with_lines_to_copy(&format!("\"{key}\" = \"\""))
}

/// Wording to copy, chosen by what the text seems to be about.
fn advice(words: &str, field: FieldKind, ruleset: Ruleset) -> String {
    let about = |stems: &[&str]| stems.iter().any(|stem| words.contains(stem));
    let examples = match (ruleset.wording().samples, field) {
        (_, FieldKind::SpellResistance) if ruleset.notation() == Notation::Reduction => "`SR 20`",
        (Some(samples), _) => samples,
        _ if about(&["regenera"]) => "`regenerates 1 hp per round`",
        _ if about(&["save", "saving"]) => "`resist [poison; +4]` or `saves at +2`",
        _ if about(&["weapon", "hit", "silver", "iron", "dr", "struck"]) => {
            "`DR/+1 or silver` for what harms, or `half damage from blunt weapons`"
        }
        (_, FieldKind::MagicResistance) => "`25%`, `5%-20%`, `5% per HD` or `90% to sleep and charm`",
        _ if about(&["mr", "magic resist", "%"]) => "`MR 25%` or `resist [sleep; 90%]`",
        _ => "`immune to fire`, `resist [fire; half]` or `double damage from fire`",
    };
    format!(
        "write it like {examples}. Put any condition in brackets after it, or write \"See below\" and explain it there"
    )
}
