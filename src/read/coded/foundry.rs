//! Actors of Foundry VTT, whose game is told by the keys that they have.

use super::sheet::{Sheet, listed};
use crate::read::data::Data;

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

pub(super) fn read(actor: &Data, sheet: &mut Sheet) -> Option<()> {
    let system = actor.at("system").or(actor.at("data"))?;
    let (attributes, traits) = (system.at("attributes")?, system.at("traits"));
    // The packs of pf1 leave out every key that has its default value.
    let is_pathfinder =
        ["traits.eres", "attributes.naturalAC", "details.cr.base"].iter().any(|key| system.at(key).is_some());
    match traits {
        Some(traits) if is_pathfinder => pathfinder(attributes, traits, sheet),
        _ if attributes.at("hp").is_none() => return None,
        _ if system.at("saves.fortitude").is_some() => second_edition(actor, system, attributes, sheet),
        Some(traits) if traits.at("di").or(traits.at("dr")).or(traits.at("ci")).is_some() => fifth(traits, sheet),
        _ if attributes.at("allSaves").or(attributes.at("immunities")).is_some() => {
            second_edition(actor, system, attributes, sheet)
        }
        _ => return None,
    }
    // Where Foundry works it out from armor worn, `flat` is left over from before.
    if attributes.text("ac.calc").is_none_or(|calc| ["flat", "natural"].contains(&calc)) {
        sheet.copy("Armor Class", attributes, &["ac.flat", "ac.value", "ac.normal.total"]);
    }
    sheet.copy("Hit Points", attributes, &["hp.max", "hp.value"]);
    sheet.copy("Hit Dice", attributes, &["hp.formula", "hd.total"]);
    sheet.copy("Challenge", system, &["details.cr", "details.cr.base"]);
    sheet.copy("Level", system, &["details.level.value"]);
    sheet.copy("Size", system, &["traits.size", "traits.size.value"]);
    sheet.copy("Type", system, &["details.type.value", "details.type"]);
    sheet.copy("Subtype", system, &["details.type.subtype"]);
    super::stats::foundry(system, sheet);
    if let Some(traits) = system.at("traits.value").or(system.at("traits.traits.value")) {
        sheet.field("Traits", &listed(codes(traits, ""), ", "), traits);
    }
    for (item, section) in actor.items_at("items").iter().filter_map(|item| Some((item, section_of(item)?))) {
        sheet.feature(
            section,
            item.at("name"),
            item.at("system.description.value").or(item.at("data.description.value")),
        );
    }
    Some(())
}

/// Where a book would give an item; none if it is gear or a spell.
fn section_of(item: &Data) -> Option<&'static str> {
    let system = item.at("system").or(item.at("data"))?;
    let activity = system.at("activities").and_then(|all| all.entries().first()).map(|(_, first)| first);
    let cost = system.text("activation.type").or(activity.and_then(|own| own.text("activation.type")));
    Some(match (item.text("type")?, cost.or(system.text("actionType.value"))) {
        ("feat" | "action" | "weapon", Some("bonus")) => "Bonus Actions",
        ("feat" | "action" | "weapon", Some("reaction")) => "Reactions",
        ("feat" | "weapon", Some("legendary")) => "Legendary Actions",
        ("feat" | "weapon", Some("mythic")) => "Mythic Actions",
        ("feat" | "weapon", Some("lair")) => "Lair Actions",
        ("feat" | "action" | "weapon", Some("action")) | ("melee" | "attack", _) => "Actions",
        ("feat" | "action", _) => "Traits",
        _ => return None,
    })
}

fn codes<'a>(node: &'a Data, key: &str) -> Vec<&'a str> {
    node.items_at(key).iter().filter_map(|code| code.text("")).collect()
}

/// dnd5e, where `dr` is resistance.
fn fifth(traits: &Data, sheet: &mut Sheet) {
    sheet.field("Ruleset", "5e", traits);
    let lists = [
        ("dv", "Damage Vulnerabilities"),
        ("dr", "Damage Resistances"),
        ("di", "Damage Immunities"),
        ("ci", "Condition Immunities"),
    ];
    for (label, list) in lists.into_iter().filter_map(|(key, label)| Some((label, traits.at(key)?))) {
        let (physical, others): (Vec<&str>, Vec<&str>) =
            codes(list, "value").into_iter().partition(|code| PHYSICAL.contains(code));
        let others = others.into_iter().map(|code| match code {
            "ALL" => "all damage",
            "diseased" => "disease",
            // Before there were bypasses.
            "physical" => "bludgeoning, piercing, and slashing from nonmagical attacks",
            other => other,
        });
        let weapons = if physical.is_empty() {
            String::new()
        } else {
            physical.join(" and ") + &bypassed(&codes(list, "bypasses"))
        };
        sheet.field(
            label,
            &listed([&listed(others, "; "), &weapons, list.text("custom").unwrap_or_default()], "; "),
            list,
        );
    }
    if let Some(amounts @ Data::Map { entries, .. }) = traits.at("dm.amount") {
        let change = |(kind, by): &(crate::read::data::Scalar, Data)| {
            Some(format!("{} damage changed by {}", kind.as_str(), by.text("")?))
        };
        sheet.field("Defenses", &listed(entries.iter().filter_map(change), "; "), amounts);
    }
}

/// Any one bypass lets a weapon through. A code that is not known stays as it is, and so is not read.
fn bypassed(codes: &[&str]) -> String {
    let materials = codes.iter().filter(|code| **code != "mgc").map(|&code| match code {
        "sil" => "silvered",
        "ada" => "adamantine",
        other => other,
    });
    match (codes.contains(&"mgc"), listed(materials, " or ").as_str()) {
        (false, "") => String::new(),
        (true, "") => " from nonmagical attacks".to_owned(),
        (true, materials) => format!(" from nonmagical attacks that aren't {materials}"),
        (false, materials) => format!(" from attacks that aren't {materials}"),
    }
}

/// A code of pf1 as words: "coldIron".
fn spaced(code: &str) -> String {
    let code = match code {
        "petrify" => "petrification",
        "confuse" => "confusion",
        "sicken" => "sickened",
        "deaf" => "deafness",
        "negative" => "negative energy",
        "positive" => "positive energy",
        "nonlethal" => "nonlethal damage",
        other => other,
    };
    code.chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()))
        .collect()
}

/// pf1
fn pathfinder(attributes: &Data, traits: &Data, sheet: &mut Sheet) {
    sheet.field("Ruleset", "d20", traits);
    for (key, label) in [("dr", "Damage Reduction"), ("eres", "Resistances")] {
        let Some(list) = traits.at(key) else { continue };
        for entry in list.items_at("value") {
            let amount = entry.text("amount").unwrap_or_default();
            let joint = if entry.text("operator") == Some("false") { " and " } else { " or " };
            let types: Vec<String> = codes(entry, "types").into_iter().map(spaced).collect();
            let words = match key {
                "dr" if types.is_empty() => format!("{amount}/-"),
                "dr" => format!("{amount}/{}", types.join(joint)),
                _ => listed(types.iter().map(|kind| format!("{kind} {amount}")), ", "),
            };
            sheet.field(label, &words, entry);
        }
        sheet.copy(label, list, &["custom", ""]);
        list.items_at("custom").iter().for_each(|custom| sheet.copy(label, custom, &[""]));
    }
    for (key, label) in [("di", "Immunities"), ("ci", "Immunities"), ("dv", "Vulnerabilities")] {
        let Some(list) = traits.at(key) else { continue };
        let all =
            [codes(list, ""), codes(list, "value"), codes(list, "custom"), list.text("custom").into_iter().collect()]
                .concat();
        sheet.field(label, &listed(all.into_iter().map(spaced), ", "), list);
    }
    if attributes.text("sr.formula") != Some("0") {
        sheet.copy("Spell Resistance", attributes, &["sr.formula"]);
    }
    sheet.copy("Resistances", traits, &["cres"]);
    sheet.copy("Regeneration", traits, &["regen"]);
    if let Some((rate, source)) = traits.text("fastHealing").zip(traits.at("fastHealing")) {
        sheet.field("Defensive Abilities", &format!("fast healing {rate}"), source);
    }
}

/// The immunities that pf2e adds for a trait, and that its packs therefore leave out.
const TRAIT_IMMUNITIES: [(&str, &str); 3] = [
    (
        "construct",
        "bleed, death effects, disease, doomed, drained, fatigued, healing, nonlethal attacks, paralyzed, poison, \
         sickened, spirit, unconscious, vitality, void",
    ),
    ("mindless", "mental"),
    ("swarm", "grabbed, prone, restrained"),
];

fn immunities_of_traits(traits: &Data, listed_already: &[Data], sheet: &mut Sheet) {
    let has = |name: &str| codes(traits, "").contains(&name);
    let is_new = |words: &&str| !listed_already.iter().any(|one| one.text("type") == Some(&words.replace(' ', "-")));
    let given = TRAIT_IMMUNITIES.iter().filter(|(name, _)| has(name) && !(*name == "construct" && has("eidolon")));
    sheet.field("Immunities", &listed(given.flat_map(|(_, all)| all.split(", ")).filter(is_new), ", "), traits);
}

/// pf2e, whose codes are its words with hyphens.
fn second_edition(actor: &Data, system: &Data, attributes: &Data, sheet: &mut Sheet) {
    sheet.field("Ruleset", "pf2e", attributes);
    if let Some((details, source)) = attributes.text("hp.details").zip(attributes.at("hp.details")) {
        sheet.field("Defensive Abilities", details, source);
    }
    let hardness = attributes.text("hardness.value").or(attributes.text("hardness"));
    if hardness != Some("0") {
        sheet.copy("Hardness", attributes, &["hardness.value", "hardness"]);
    }
    if let Some(traits) = system.at("traits.value").filter(|_| actor.text("type") != Some("character")) {
        immunities_of_traits(traits, attributes.items_at("immunities"), sheet);
    }
    if let Some(traits) = system.at("traits") {
        older_lists(traits, sheet);
    }
    let rules: Vec<&Data> = actor.items_at("items").iter().flat_map(|item| item.items_at("system.rules")).collect();
    for (key, rule, label) in [
        ("immunities", "Immunity", "Immunities"),
        ("weaknesses", "Weakness", "Weaknesses"),
        ("resistances", "Resistance", "Resistances"),
    ] {
        let granted = rules.iter().copied().filter(|one| one.text("key") == Some(rule));
        attributes
            .items_at(key)
            .iter()
            .chain(granted)
            .for_each(|entry| sheet.field(label, &second_edition_items(entry), entry));
    }
}

/// Older versions of pf2e keep the lists under the keys of dnd5e, with each exception in words.
fn older_lists(traits: &Data, sheet: &mut Sheet) {
    let words = |code: &str| code.replace("coldiron", "cold iron").replace('-', " ");
    if let Some(list) = traits.at("di") {
        let all = codes(list, "value").into_iter().chain(list.text("custom"));
        sheet.field("Immunities", &listed(all.map(words), ", "), list);
    }
    for (key, label) in [("dv", "Weaknesses"), ("dr", "Resistances")] {
        for entry in traits.items_at(key) {
            let note = entry.text("exceptions").filter(|note| !note.is_empty());
            let note = note.map(|note| format!("({})", note.trim_matches(['(', ')']))).unwrap_or_default();
            let (kind, points) = (words(entry.text("type").unwrap_or("?")), entry.text("value").unwrap_or_default());
            sheet.field(label, &listed([&kind, points, &note], " "), entry);
        }
    }
}

fn second_edition_items(entry: &Data) -> String {
    let words = |code: &str| {
        if code == "flat-footed" || code == "off-guard" { code.to_owned() } else { code.replace('-', " ") }
    };
    let noted = |opening: &str, key: &str| {
        // A custom exception is a record, for which there is no word.
        let all = listed(entry.items_at(key).iter().map(|code| code.text("").map_or("?".to_owned(), words)), " or ");
        if all.is_empty() { all } else { format!("{opening} {all}") }
    };
    let bracketed = |note: String| if note.is_empty() { note } else { format!("({note})") };
    let note = bracketed(listed([noted("except", "exceptions"), noted("double resistance vs.", "doubleVs")], "; "));
    let condition = if entry.items_at("predicate").is_empty() { "" } else { "(when its rule applies)" };
    // A rule that takes a defense away has no form in the lists, and so is left unread.
    let taken_away = if entry.text("mode") == Some("remove") { "not" } else { "" };
    let types = entry.text("type").into_iter().chain(codes(entry, "type"));
    listed(
        types.map(|code| {
            listed([taken_away, &words(code), entry.text("value").unwrap_or_default(), &note, condition], " ")
        }),
        ", ",
    )
}
