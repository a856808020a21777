//! The monsters of 5etools, where one may be a `_copy` of another with a `_mod` to its lists.

use crate::read::data::{Data, Scalar};
use crate::read::formats::json_copies::ORIGINAL;
use crate::text::CleanText;

type Entries<'n> = Vec<(Scalar<'n>, Data<'n>)>;

/// What a copy takes from its parent, of all that specdef reads.
const INHERITED: [&str; 10] =
    ["size", "type", "ac", "hp", "cr", "vulnerable", "resist", "immune", "conditionImmune", "trait"];

/// It takes these too, unless a template or a `_mod` may change them by a sum of its own.
const FIGURES: [&str; 13] =
    ["alignment", "speed", "str", "dex", "con", "int", "wis", "cha", "save", "skill", "senses", "passive", "languages"];

/// A monster of the list under `monster`, if it has the marks of 5etools. A copy has all that it inherits: its own keys
/// override its parent's, and null clears one.
pub(in crate::read) fn whole<'n>(monster: &Data<'n>) -> Option<Data<'n>> {
    let Data::Map { span, .. } = *monster else { return None };
    let place = monster.at("hp.average").or(monster.at("_copy"))?.extent()?;
    let words = |words: &str| Scalar::Clean(CleanText::standing_for(words, place));
    // Its keys are `resist` and `immune`, which alone would suggest d20.
    let mut all: Entries = vec![(words("Ruleset"), Data::Scalar(words("5e")))];
    all.extend(entries(monster));
    let points = all.iter().find(|(key, _)| key.as_str() == "hp");
    if let Some(mut roll) = points.and_then(|(_, points)| points.at("formula")).cloned() {
        roll.lock();
        all.push((words("Hit Dice"), roll));
    }
    Some(Data::Map { span, entries: all })
}

fn entries<'n>(monster: &Data<'n>) -> Entries<'n> {
    let own = monster.entries().iter().filter(|(key, _)| !matches!(key.as_str(), "_copy" | ORIGINAL));
    let mut all: Entries = own.cloned().collect();
    let Some(copy) = monster.at("_copy") else { return all };
    let parent = monster.at(ORIGINAL);
    let elsewhere = copy.items_at("_templates").iter().chain(copy.at("_trait")).chain(parent.is_none().then_some(copy));
    all.extend(elsewhere.map(|link| remark(&format!("see {}", link.text("name").unwrap_or("below")), link)));
    let keeps_figures = ["_templates", "_trait", "_mod._"].iter().all(|change| copy.at(change).is_none());
    let is_kept = |key: &str| keeps_figures && FIGURES.contains(&key) && copy.at(&format!("_mod.{key}")).is_none();
    let is_inherited = |key: &Scalar| {
        (is_kept(key.as_str()) || INHERITED.contains(&key.as_str()) || key.as_str() == REMARKS)
            && monster.at(key.as_str()).is_none()
    };
    for (key, mut value) in parent.into_iter().flat_map(entries).filter(|(key, _)| is_inherited(key)) {
        value.lock();
        all.push((key, value));
    }
    let changes = copy.at("_mod").map_or(&[][..], Data::entries);
    for (key, change) in changes.iter().filter(|(key, _)| INHERITED.contains(&key.as_str())) {
        modify(&mut all, key, change);
    }
    all
}

const REMARKS: &str = "Defenses";

/// A defense field that says what could not be followed.
fn remark<'n>(words: &str, source: &Data) -> (Scalar<'n>, Data<'n>) {
    let text = |words| Scalar::Clean(CleanText::standing_for(words, source.extent().unwrap_or_default()));
    (text(REMARKS), Data::Scalar(text(words)))
}

fn modify<'n>(entries: &mut Entries<'n>, key: &Scalar<'n>, changes: &Data<'n>) {
    let old = entries.iter().position(|(own, _)| own.as_str() == key.as_str()).map(|at| entries.remove(at).1);
    let mut list = old.map_or_else(Vec::new, |old| old.one_or_more().to_vec());
    for change in changes.one_or_more() {
        if change_list(&mut list, change).is_none() && key.as_str() != "trait" {
            list.clear();
            entries.push(remark(&format!("{} changed by an unknown rule of damage", key.as_str()), change));
        }
    }
    entries.push((key.clone(), Data::List(list)));
}

/// None for a change that is not known.
fn change_list<'n>(list: &mut Vec<Data<'n>>, change: &Data<'n>) -> Option<()> {
    let given = |key: &str| change.at(key).map_or(&[][..], Data::one_or_more);
    let name_of = |item: &Data| item.text("").or(item.text("name")).map(str::to_owned);
    let mut remove = |gone: &[Data]| {
        let names: Vec<String> = gone.iter().map(name_of).collect::<Option<_>>()?;
        list.retain(|item| name_of(item).is_none_or(|name| !names.contains(&name)));
        Some(())
    };
    match change.text("").or(change.text("mode"))? {
        "remove" => list.clear(),
        "removeArr" => remove(given("items")).and(remove(given("names")))?,
        "replaceArr" | "replaceOrAppendArr" => {
            remove(given("replace"))?;
            list.extend_from_slice(given("items"));
        }
        "appendIfNotExistsArr" => {
            remove(given("items"));
            list.extend_from_slice(given("items"));
        }
        "appendArr" | "prependArr" | "insertArr" => list.extend_from_slice(given("items")),
        _ => return None,
    }
    Some(())
}
