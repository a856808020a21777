//! Keys and columns that give one part of a statistic, as `fly_speed` and `wisdom_save` do. They do not help to find a
//! stat block, so they are no labels.

use crate::model::{Ruleset, Stat};
use crate::read::Field;
use crate::syntax::stats::{ability_named, is_blank, is_skill, movement_named, save_named};
use crate::text::key_words;

/// The statistic that a field is part of, and its value as that statistic's own field would have it.
pub(super) fn part(field: &Field, ruleset: Ruleset) -> Option<(Stat, String)> {
    let value = field.value.as_str();
    let words: Vec<String> = key_words(field.label.as_str()).map(str::to_lowercase).collect();
    let words: Vec<&str> =
        words.iter().map(String::as_str).filter(|word| !["json", "npc", "value", "total"].contains(word)).collect();
    let is_figure = value.trim_start_matches(['+', '-', '−']).starts_with(char::is_numeric);
    let named = |stat: Stat, name: &str| (is_figure && !is_blank(value)).then(|| (stat, format!("{name} {value}")));
    let whole = |stat: Stat| Some((stat, value.to_owned()));
    match words[..] {
        ["speed"] => whole(Stat::Speed),
        ["skills" | "skillsaves"] => whole(Stat::Skills),
        ["stats"] | ["ability", "mods" | "modifiers"] => whole(Stat::Abilities),
        ["passive", "perception" | "wisdom"] => whole(Stat::PassivePerception),
        ["passive"] | ["pp"] if ruleset == Ruleset::Fifth && is_figure => whole(Stat::PassivePerception),
        ["pb"] | ["prof" | "proficiency"] | ["prof", "bonus"] if is_figure => whole(Stat::ProficiencyBonus),
        ["hover"] | ["can", "hover"] if value.eq_ignore_ascii_case("true") => Some((Stat::Speed, "hover".to_owned())),
        [way, "speed"] | ["speed", way] if movement_named(way).is_some() && value != "0" => named(Stat::Speed, way),
        // In the d20 games, Swim and Climb are also skills.
        [way @ ("fly" | "swim" | "climb" | "burrow" | "flying" | "swimming")]
            if ruleset != Ruleset::D20 && !value.starts_with(['+', '0']) =>
        {
            named(Stat::Speed, way)
        }
        [save, "save"] | ["save", save] | [save, "saving", "throw"] if save_named(save).is_some() => {
            named(Stat::Saves, save)
        }
        [ability, "mod" | "modifier"] if ability_named(ability).is_some() && is_figure => {
            let sign = if value.starts_with(char::is_numeric) { "+" } else { "" };
            Some((Stat::Abilities, format!("{ability} {sign}{value}")))
        }
        [sense @ ("darkvision" | "blindsight" | "tremorsense" | "truesight")] => named(Stat::Senses, sense),
        _ => None,
    }
}

/// A skill that is a key of its own. Programs that do so list the others with 0 or nothing.
pub(super) fn skill(field: &Field, ruleset: Ruleset) -> Option<(Stat, String)> {
    let name = key_words(field.label.as_str()).collect::<Vec<_>>().join(" ").to_lowercase();
    let bonus = field.value.as_str().parse::<i32>().ok().filter(|&bonus| bonus != 0 && ruleset == Ruleset::Fifth)?;
    is_skill(&name).then(|| (Stat::Skills, format!("{name} {bonus}")))
}
