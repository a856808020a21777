//! The monsters of 5etools, where one may be a `_copy` of another with a `_mod` to its lists.

use rustc_hash::FxHashMap;

use crate::read::node::{Node, Scalar};
use crate::text::{CleanText, Span};

type Entries<'n> = Vec<(Scalar<'n>, Node<'n>)>;

/// What a copy takes from its parent, of all that specdef reads.
const INHERITED: [&str; 10] =
    ["size", "type", "ac", "hp", "cr", "vulnerable", "resist", "immune", "conditionImmune", "trait"];
/// No book has a longer line of copies. It also ends a circle.
const MOST_ANCESTORS: usize = 8;
/// How many bytes of parents may be copied in one file. Past that a copy only points to its parent.
const MOST_COPIED: usize = 32 << 20;

pub(in crate::read::group) struct Bestiary<'a, 'n> {
    by_name: FxHashMap<&'a str, Vec<&'a Node<'n>>>,
    copied: usize,
}

impl<'a, 'n> Bestiary<'a, 'n> {
    pub(in crate::read::group) fn of(monsters: &'a [Node<'n>]) -> Self {
        let mut by_name: FxHashMap<&str, Vec<&Node>> = FxHashMap::default();
        for (name, monster) in monsters.iter().filter_map(|monster| Some((monster.text("name")?, monster))) {
            by_name.entry(name).or_default().push(monster);
        }
        Self { by_name, copied: 0 }
    }

    /// A copy, with all that it inherits. Its own keys override its parent's, and null clears one.
    pub(in crate::read::group) fn whole(&mut self, monster: &Node<'n>) -> Option<Node<'n>> {
        let Node::Map { span, .. } = monster else { return None };
        monster.at("_copy").map(|_| Node::Map { span: *span, entries: self.entries(monster, MOST_ANCESTORS) })
    }

    fn entries(&mut self, monster: &Node<'n>, ancestors: usize) -> Entries<'n> {
        let mut entries: Entries =
            monster.entries().iter().filter(|(key, _)| key.as_str() != "_copy").cloned().collect();
        let Some(copy) = monster.at("_copy") else { return entries };
        let parent = self.parent(monster, copy).filter(|_| ancestors > 0 && self.copied < MOST_COPIED);
        let elsewhere =
            copy.items_at("_templates").iter().chain(copy.at("_trait")).chain(parent.is_none().then_some(copy));
        entries.extend(elsewhere.map(|link| remark(&format!("see {}", link.text("name").unwrap_or("below")), link)));
        if let Some(parent) = parent {
            self.copied += parent.extent().map_or(0, Span::len);
            let is_inherited = |key: &Scalar| {
                (INHERITED.contains(&key.as_str()) || key.as_str() == REMARKS) && monster.at(key.as_str()).is_none()
            };
            for (key, mut value) in self.entries(parent, ancestors - 1).into_iter().filter(|(key, _)| is_inherited(key))
            {
                value.lock();
                entries.push((key, value));
            }
        }
        let changes = copy.at("_mod").map_or(&[][..], Node::entries);
        for (key, change) in changes.iter().filter(|(key, _)| INHERITED.contains(&key.as_str())) {
            modify(&mut entries, key, change);
        }
        entries
    }

    fn parent(&self, monster: &Node, copy: &Node) -> Option<&'a Node<'n>> {
        let is_meant = |other: &&Node| {
            let sources = other.text("source").zip(copy.text("source"));
            other.extent() != monster.extent() && sources.is_none_or(|(own, wanted)| own.eq_ignore_ascii_case(wanted))
        };
        self.by_name.get(copy.text("name")?)?.iter().copied().take(MOST_ANCESTORS).find(is_meant)
    }
}

const REMARKS: &str = "Defenses";

/// A defense field that says what could not be followed.
fn remark<'n>(words: &str, source: &Node) -> (Scalar<'n>, Node<'n>) {
    let text = |words| Scalar::Clean(CleanText::standing_for(words, source.extent().unwrap_or_default()));
    (text(REMARKS), Node::Scalar(text(words)))
}

fn modify<'n>(entries: &mut Entries<'n>, key: &Scalar<'n>, changes: &Node<'n>) {
    let old = entries.iter().position(|(own, _)| own.as_str() == key.as_str()).map(|at| entries.remove(at).1);
    let mut list = old.map_or_else(Vec::new, |old| old.one_or_more().to_vec());
    for change in changes.one_or_more() {
        if change_list(&mut list, change).is_none() && key.as_str() != "trait" {
            list.clear();
            entries.push(remark(&format!("{} changed by an unknown rule of damage", key.as_str()), change));
        }
    }
    entries.push((key.clone(), Node::List(list)));
}

/// None for a change that is not known.
fn change_list<'n>(list: &mut Vec<Node<'n>>, change: &Node<'n>) -> Option<()> {
    let given = |key: &str| change.at(key).map_or(&[][..], Node::one_or_more);
    let name_of = |item: &Node| item.text("").or(item.text("name")).map(str::to_owned);
    let mut remove = |gone: &[Node]| {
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
