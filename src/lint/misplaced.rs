use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{DefenseKind, FieldKind, Ruleset};

pub(super) static RULE: Rule = Rule {
    summary: "A defense stands in the wrong field or form",
    explanation: "A weapon defense is in the Magic Resistance field, a damage type is among fifth edition's \
        conditions or the reverse, or magic resistance is written as a general resistance. That last is a \
        different defense: it cannot be dropped, and ignores the caster's level. Each is read as written. A \
        fifth edition file that mixes the lists throughout, as Black Flag does, draws no warning.",
    example: ("resist [magic; 50%]", Ruleset::House),
    instead: "MR 50%",
    fixable: Fixable::No,
    check,
};

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    let fifth = &sheet.settings.vocabulary.fifth;
    for (line, entry) in sheet.entries() {
        let effect =
            entry.defense.kind.effect().map(|(effect, ..)| effect).filter(|_| sheet.ruleset.has_closed_lists());
        let within = |list: &[String]| effect.is_some_and(|effect| list.iter().any(|word| word == effect));
        let is_weapon = matches!(entry.defense.kind, DefenseKind::Weapon { .. });
        let quoted = || line.quote(entry.own);
        let (span, message, help) = match (entry.field, &entry.defense.kind) {
            (FieldKind::MagicResistance, _) if is_weapon => (
                entry.own,
                format!("{} concerns weapons, but stands under Magic Resistance", quoted()),
                "move it to Special Defenses".to_owned(),
            ),
            (FieldKind::ConditionImmunities, _)
                if is_weapon || within(&fifth.damage_types) && !within(&fifth.conditions) =>
            {
                let condition = effect.and_then(|effect| fifth.condition_for.get(effect));
                let help = condition.map_or("move it to Damage Immunities".to_owned(), |condition| {
                    format!("write `{condition}` for the condition, or move it to Damage Immunities")
                });
                (entry.own, format!("{} is a damage type, but stands under Condition Immunities", quoted()), help)
            }
            (FieldKind::DamageImmunities | FieldKind::Resistances | FieldKind::Vulnerabilities, _)
                if within(&fifth.conditions) && !within(&fifth.damage_types) =>
            {
                let help = if effect == Some("poisoned") {
                    "write `poison` for the damage type, or move it to Condition Immunities"
                } else {
                    "move it to Condition Immunities"
                };
                (entry.own, format!("{} is a condition, but stands among damage types", quoted()), help.to_owned())
            }
            (_, DefenseKind::Resist { effect, chance: Some(chance), .. })
                if effect == "spells" && entry.defense.is_absolute() && sheet.ruleset.is_old_school() =>
            {
                (
                    entry.defense.span,
                    format!("{} is not magic resistance", line.quote(entry.defense.span)),
                    format!(
                        "write `MR {chance}%` if that is meant. As written it cannot be dropped, and \
                            ignores the caster's level"
                    ),
                )
            }
            _ => continue,
        };
        let diagnostic = line.report(Lint::Misplaced, span, message).with_label("read as written").with_help(help);
        if found.last() != Some(&diagnostic) {
            found.push(diagnostic);
        }
    }
}
