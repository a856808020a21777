//! Characters of Roll20.

use std::borrow::Cow;

use crate::read::data::{Data, Scalar};
use crate::text::{CleanText, Span};

/// A monster's keys start with `npc_`.
pub(in crate::read) fn without_prefix<'a, 'n>(key: &'a Scalar<'n>) -> Cow<'a, Scalar<'n>> {
    const PREFIX: &str = "npc_";
    if !key.as_str().starts_with(PREFIX) {
        return Cow::Borrowed(key);
    }
    let whole = key.clean();
    Cow::Owned(Scalar::Clean(whole.slice(Span::new(PREFIX.len(), whole.len()))))
}

/// An exported character's `attribs: [{name, current, max}]`, as a record with those names for keys.
pub(in crate::read) fn as_record<'n>(character: &Data<'n>) -> Option<Data<'n>> {
    let (Data::Map { span, .. }, attributes @ [_, ..]) = (character, character.items_at("attribs")) else {
        return None;
    };
    let entry = |attribute: &Data<'n>| {
        let Data::Scalar(name) = attribute.at("name")? else { return None };
        let called = |key: &str| Scalar::Clean(CleanText::standing_for(key, name.clean().extent()));
        let (key, value) = match name.as_str() {
            "hp" => (name.clone(), "max"),
            "npc_hpformula" => (called("Hit Dice"), "current"),
            "strength" | "dexterity" | "constitution" | "intelligence" | "wisdom" | "charisma" => {
                (name.clone(), "current")
            }
            key if key.starts_with("npc_") => (name.clone(), "current"),
            key if key.starts_with("repeating_npctrait_") && key.contains("_desc") => {
                (called("description"), "current")
            }
            _ => return None,
        };
        Some((key, attribute.at(value)?.clone()))
    };
    let name = character.at("name").map(|name| (Scalar::Clean(CleanText::standing_for("name", *span)), name.clone()));
    Some(Data::Map { span: *span, entries: name.into_iter().chain(attributes.iter().filter_map(entry)).collect() })
}
