//! The lists of Open5e and Archives of Nethys, whose qualifiers stand under keys of their own.

use crate::model::limits;
use crate::read::data::{Data, Scalar};
use crate::read::piece::{Paragraphs, joined};
use crate::text::{CleanText, Span};

const TEXT_OF: [&str; 6] = ["_display", "_text", "_raw", "_markdown", "Display", "Text"];

/// Whether the key only says more of a list of defenses, with which it is read.
pub(in crate::read) fn stands_for_another(key: &Scalar, entries: &[(Scalar, Data)]) -> bool {
    let list = TEXT_OF.iter().find_map(|ending| key.as_str().strip_suffix(ending));
    let is_there = |list: &str| entries.iter().take(limits::TABLE_COLUMNS).any(|(other, _)| other.as_str() == list);
    key.as_str().starts_with("nonmagical_attack_")
        || list.is_some_and(|list| {
            is_there(list)
                && ["immun", "resist", "weak", "vulnerab"].iter().any(|stem| list.to_lowercase().contains(stem))
        })
}

/// The text beside a list of codes, as in `damage_resistances_display`, which has the qualifiers that the list lacks.
pub(in crate::read) fn displayed<'a, 'n>(key: &Scalar, entries: &'a [(Scalar, Data<'n>)]) -> Option<&'a Data<'n>> {
    let is_its_text =
        |other: &Scalar| other.as_str().strip_prefix(key.as_str()).is_some_and(|rest| TEXT_OF.contains(&rest));
    let found =
        entries.iter().take(limits::TABLE_COLUMNS).find(|(other, _)| is_its_text(other)).map(|(_, value)| value);
    found.filter(|value| matches!(value, Data::Scalar(text) if !text.as_str().is_empty()))
}

/// Where Open5e says that the physical types of a list hold only against nonmagical attacks.
pub(in crate::read) fn nonmagical_flag(key: &Scalar, entries: &[(Scalar, Data)]) -> Option<Span> {
    let flag = match key.as_str() {
        "damage_resistances" => "nonmagical_attack_resistance",
        "damage_immunities" => "nonmagical_attack_immunity",
        _ => return None,
    };
    entries.iter().find(|(key, value)| key.as_str() == flag && value.text("") == Some("true"))?.1.extent()
}

pub(in crate::read) fn with_nonmagical(parts: Paragraphs, flag: Span) -> Paragraphs {
    let is_physical = |part: &CleanText| matches!(part.as_str(), "bludgeoning" | "piercing" | "slashing");
    let (physical, mut others): (Paragraphs, Paragraphs) = parts.into_iter().partition(is_physical);
    let mut weapons = joined(&physical, " and ");
    weapons.push_decoded(if physical.is_empty() { "nonmagical attacks" } else { " from nonmagical attacks" }, flag);
    others.push(weapons.locked());
    others
}
