use super::{Fixable, Rule, Sheet};
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::{Amount, DefenseKind, Ruleset};
use crate::resolve::weapons::mentioned_alternatives;

pub(super) static RULE: Rule = Rule {
    summary: "A figure is possible, but likely a slip",
    explanation: "The figure is far from what the ruleset uses: an old-school weapon bonus past +6, a save modifier \
        past 10, magic resistance over 200% (100% in second edition), a weakness, resistance or \
        reduction of over 100 points, or OpenHero DR over 5. It is read as written.",
    example: ("DR/+9", Ruleset::House),
    instead: "DR/+3",
    fixable: Fixable::No,
    check,
};

const MOST_BONUS: u32 = 6;
const MOST_MAGIC_RESISTANCE: u32 = 200;
const MOST_POINTS: u32 = 100;
const MOST_SAVE: u32 = 10;
const MOST_OPENHERO_REDUCTION: u32 = 5;

fn check(sheet: &Sheet, found: &mut Vec<Diagnostic>) {
    for (line, entry) in sheet.entries() {
        let bonus = mentioned_alternatives([&entry.defense]).filter_map(|one| one.plus).max();
        let save = entry.defense.kind.effect().and_then(|(.., measure)| measure.save);
        let measure =
            entry.defense.kind.effect().map(|(.., measure)| measure).or(entry.defense.kind.measure_of_weapons());
        let (label, help) = match entry.defense.kind {
            _ if sheet.ruleset.is_old_school() && bonus > Some(MOST_BONUS) => {
                ("hardly any weapon is better than +5", "check the bonus; write `DR/-` if no weapon is meant to harm")
            }
            _ if save.is_some_and(|save| save.unsigned_abs() > MOST_SAVE) => (
                "a saving throw is rolled on a d20",
                "check the modifier; a chance takes a percent sign, as in `resist [sleep; 30%]`",
            ),
            DefenseKind::MagicResistance { percent: Some(101..), .. }
                if !sheet.ruleset.profile().resistance.as_ref().is_some_and(|rules| rules.level_counts) =>
            {
                (
                    "under `adnd2` the figure is the chance itself",
                    "write 100% at most, or choose `house` or `adnd1`, where the caster's level counts",
                )
            }
            DefenseKind::MagicResistance { percent: Some(percent), .. } if percent > MOST_MAGIC_RESISTANCE => {
                ("no caster could overcome this", "check the figure")
            }
            _ if let Some(Amount::Plus(points) | Amount::Minus(points)) =
                measure.and_then(|measure| measure.damage)
                && points > MOST_POINTS =>
            {
                (
                    "hardly any blow deals so much",
                    "check the figure; write an immunity if nothing is meant to get through",
                )
            }
            DefenseKind::DamageReduction { value } if value > MOST_OPENHERO_REDUCTION => {
                ("OpenHero's DR should not pass 5", "write `DR 5` at most; for a hard surface use `SR`")
            }
            _ => continue,
        };
        let diagnostic = line.report(
            Lint::ImplausibleValue,
            entry.defense.span,
            format!("{} is higher than is likely meant", line.quote(entry.defense.span)),
        );
        if found.last().is_none_or(|last| (last.lint, last.span) != (diagnostic.lint, diagnostic.span)) {
            found.push(diagnostic.with_label(label).with_help(help));
        }
    }
}
