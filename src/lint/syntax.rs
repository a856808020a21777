use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{Notation, Ruleset, limits};
use crate::syntax::fault::{Excess, Fault, Slip};
use crate::text::{Edit, Span, apply, clip};

pub(super) static RULE: Rule = Rule {
    summary: "The notation is mistyped",
    explanation: "A clause starts in the notation and does not go on in it: a bracket is left open, a slash or a \
        part is missing, or words are left over. The clause is kept as `unread`, and the rest of the line \
        is still read. A field past a size limit is also reported here.",
    example: ("DR/+2 (half", Ruleset::House),
    instead: "DR/+2 (half)",
    fixable: Fixable::SafeOnly("safe, where only one reading exists"),
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, clause, fault) in sheet.faults() {
        match fault {
            Fault::Syntax { slip, span, mend } => {
                let (message, label, help) = wording(*slip, line.words(*span), sheet.ruleset);
                let span = if span.len() == 0 { clause } else { *span };
                let diagnostic = line.report(Lint::Syntax, span, message).with_label(label);
                let in_clause = |edit: &Edit| Edit {
                    span: Span::new(edit.span.start - clause.start, edit.span.end - clause.start),
                    text: edit.text.clone(),
                };
                let mended = apply(line.words(clause), &mend.iter().map(in_clause).collect::<Vec<_>>());
                found.push(match mend.is_empty() {
                    true => diagnostic.with_help(help),
                    false => diagnostic
                        .with_help(format!("write `{}`", clip(&mended)))
                        .with_fix(true, line.rewrite(clause, &mended)),
                });
            }
            Fault::TooLarge(excess) => {
                let limit = match excess {
                    Excess::Bytes => format!("longer than the limit of {} KiB", limits::FIELD_BYTES >> 10),
                    Excess::Entries => format!("past the limit of {} entries", limits::FIELD_ENTRIES),
                    Excess::Brackets => {
                        format!("past the limit of {} brackets inside one another", limits::BRACKET_DEPTH)
                    }
                };
                let diagnostic = line
                    .report(Lint::Syntax, clause, format!("this field is {limit}"))
                    .with_label("none of it was read");
                found.push(diagnostic.with_help(
                    "check that it has not run on into other text, and move long explanations to the description",
                ));
            }
            _ => {}
        }
    }
}

/// The message, the label and the help.
fn wording(slip: Slip, words: &str, ruleset: Ruleset) -> (String, &'static str, String) {
    let words = clip(words);
    let figure: String = words.chars().filter(char::is_ascii_digit).take(9).collect();
    let (message, label, help) = match slip {
        Slip::NoSlash => ("`DR` needs a slash after it".into(), "put `/` after `DR`", "write it like `DR/+2`".into()),
        Slip::NoWeapon if ruleset.notation() == Notation::Reduction => (
            "this `DR` does not say what gets through".into(),
            "something must follow",
            "write it like `DR 10/silver`, or `DR 10/-` if nothing does".into(),
        ),
        Slip::NoWeapon => (
            format!("`{words}` is not followed by a weapon"),
            "something must follow",
            "name a bonus (`DR/+1`), a material (`DR/silver`) or a type (`DR/blunt`); `DR/-` stops every weapon".into(),
        ),
        Slip::BadBonus => (
            format!("`{words}` is not a weapon bonus"),
            "a bonus is a plus sign and a number",
            format!("write it like `DR/+{}`", if figure.is_empty() { "2" } else { &figure }),
        ),
        Slip::NoJoin => (
            format!("nothing joins `{words}` to what stands before it"),
            "put `or` or `and` before this",
            "`DR/+1 or silver` means that either harms; `DR/+1 and silver` means that the weapon must be both".into(),
        ),
        Slip::BareNumber if ruleset.notation() == Notation::Reduction => (
            format!("`{words}` does not say what gets through"),
            "a slash must follow",
            format!("write `DR {figure}/-` if nothing does, or name it, as in `DR {figure}/magic`"),
        ),
        Slip::BareNumber => (
            format!("`{words}` has no meaning under `{ruleset}`"),
            "is this a bonus, or points off the damage?",
            format!(
                "write `DR/+{figure}` if it takes a +{figure} weapon. For points off the damage, \
                choose the ruleset `openhero` (`DR {figure}`) or `d20` (`DR {figure}/-`)"
            ),
        ),
        Slip::BareAmount => (
            "an amount goes in round brackets".into(),
            "put brackets around this",
            "write it like `DR/blunt (half)`".into(),
        ),
        Slip::BadAmount => (
            format!("`{words}` is not an amount of damage that `DR/` can leave"),
            "say how much damage is left",
            "write `(half)`, `(quarter)`, `(1 point)` or `(1 attack routine)`; for extra \
                damage write \"double damage from blunt weapons\""
                .into(),
        ),
        Slip::UnclosedRound => {
            ("this bracket is never closed".into(), "add `)` at the end", "close it, as in `DR/+2 (half)`".into())
        }
        Slip::UnclosedSquare => (
            "this bracket is never closed".into(),
            "add `]` at the end",
            "close it, as in `resist [fire; half]`".into(),
        ),
        Slip::WrongBrackets => {
            ("`resist` takes square brackets".into(), "use `[` and `]`", "write it like `resist [fire; half]`".into())
        }
        Slip::NoSemicolon => (
            "a semicolon parts the effects from the measure".into(),
            "put `;` here",
            "write it like `resist [fire; half]`".into(),
        ),
        Slip::SemicolonInList => (
            "commas part the effects in `resist [...]`".into(),
            "put `,` here",
            "write it like `resist [sleep, charm; 90%]`".into(),
        ),
        Slip::StrayBracket => ("this bracket closes nothing".into(), "take it out", "take it out, or open it".into()),
        Slip::NoEffect => (
            format!("`{words}` names no effect"),
            "against what?",
            "name what it is against, as in `immune to poison` or `resist [sleep, charm; 90%]`".into(),
        ),
        Slip::BadMeasure if !figure.is_empty() && figure == words => (
            format!("`{words}` could be a chance, a save modifier or points of damage"),
            "say which",
            format!(
                "write `{figure}%` for a chance, `+{figure}` for a saving throw, or `{figure} \
                points` for the most damage taken"
            ),
        ),
        Slip::BadMeasure => (
            "this does not say how well the effect is resisted".into(),
            "a measure must follow the semicolon",
            "give a chance (`90%`), an amount (`half`) or a save modifier (`+4`), as in `resist [fire; half]`".into(),
        ),
        Slip::NoFigure => {
            ("magic resistance has no figure".into(), "how many percent?", "write it like `MR 25%`".into())
        }
        Slip::BadKa => (
            format!("`{words}` does not give the Ka that such a being has"),
            "check the Ka in brackets",
            "a Nephilim or elemental has one of fire, air, water, earth and moon, as in \
                `Nephilim (fire)`; an Ar-Kaïm lists its own; the others take none"
                .into(),
        ),
        Slip::Leftover => (
            format!("`{words}` does not belong to the clause before it"),
            "left over",
            "put `;` before it if it is another defense, or round brackets around it if it is a condition".into(),
        ),
    };
    (message, label, help)
}
