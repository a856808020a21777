//! Creatures in a tree of records, at any depth.

use super::coded::fivetools;
use super::coded::open5e::{displayed, nonmagical_flag, stands_for_another, with_nonmagical};
use super::coded::roll20::{self, without_prefix};
use super::coded::statblocks::stat_lines;
use super::flatten::flatten;
use super::names::is_same_name;
use crate::model::{Class, FieldKind, Role};
use crate::read::block::is_stat_block;
use crate::read::data::{Data, Scalar};
use crate::read::formats::json_copies::ORIGINAL;
use crate::read::formats::markdown::without_markup;
use crate::read::formats::{json, statblock};
use crate::read::piece::{Paragraphs, joined};
use crate::read::{Block, Field, Search};
use crate::text::{CleanText, Span};

/// Text this long under a key that we do not know is description.
const LONG_TEXT: usize = 100;

/// What a record holds, whether or not it proves to be a creature.
#[derive(Default)]
pub(super) struct Record {
    pub(super) name: Option<String>,
    pub(super) fields: Vec<Field>,
    pub(super) prose: Vec<CleanText>,
    pub(super) span: Span,
    /// Its name stood under "Monster" or "Creature".
    pub(super) is_called_monster: bool,
    /// Its shape shows that it is a creature, whatever fields it has.
    pub(super) is_creature: bool,
}

impl Record {
    /// Files a value as the name, a field, or description.
    pub(super) fn add(&mut self, label: CleanText, paragraphs: Paragraphs, joint: &str, search: Search) {
        let mut field = Field::new(label, CleanText::default(), &search.vocabulary.labels);
        let is_long = |text: &CleanText| {
            text.len() >= LONG_TEXT && text.as_str().contains(' ') && !text.as_str().starts_with(['[', '{'])
        };
        let is_prose = match field.role() {
            Role::Other | Role::Mixed if field.known.is_none() => {
                paragraphs.iter().any(is_long) || search.vocabulary.is(Class::Description, field.label.as_str())
            }
            _ => false,
        };
        if is_prose {
            return self.prose.extend(paragraphs.into_iter().filter(|text| !text.is_empty()));
        }
        field.value = match paragraphs.into_inner() {
            Ok([only]) => only,
            Err(several) => joined(&several, joint),
        };
        if field.known.is_none() {
            field = turned_round(&field, search).unwrap_or(field);
        }
        // An empty "Damage Immunities" still shows which game this is.
        let names_ruleset = field.defense().is_some() && field.known.is_some_and(|label| label.hint.is_some());
        if field.role() == Role::Name
            && !field.value.is_empty()
            && (self.name.is_none() || field.label.as_str().eq_ignore_ascii_case("name"))
        {
            self.name = Some(field.value.as_str().to_owned());
            self.is_called_monster =
                ["monster", "creature"].iter().any(|word| field.label.as_str().eq_ignore_ascii_case(word));
        } else if !field.value.is_empty() || field.is_decisive() || names_ruleset {
            self.fields.push(field);
        }
    }

    /// In the lightest games a row of a table has only a name, Hit Dice and some words.
    pub(super) fn is_described_monster(&self) -> bool {
        let has_words = !self.prose.is_empty()
            || self.fields.iter().any(|field| field.known.is_none() && field.value.as_str().matches(' ').count() > 2);
        self.is_called_monster && has_words && self.fields.iter().any(|field| field.is_core() && field.is_plausible())
    }

    pub(super) fn is_stat_block(&self, search: Search) -> bool {
        self.is_creature || is_stat_block(&self.fields, search)
    }

    pub(super) fn into_block(self) -> Block {
        Block {
            name: self.name,
            span: self.span,
            anchor: self.span.start,
            fields: self.fields,
            description: self.prose,
            ..Block::default()
        }
    }

    fn absorb(&mut self, mut inner: Self) {
        self.fields.append(&mut inner.fields);
        self.prose.append(&mut inner.prose);
    }
}

/// A column for each kind of damage: "Immune" under "Fire" is "Immune: Fire".
fn turned_round(field: &Field, search: Search) -> Option<Field> {
    let labels = &search.vocabulary.labels;
    let Role::Defense(kind) = labels.get(field.value.as_str())?.role else { return None };
    let name = field.label.as_str().to_lowercase();
    let is_effect = search.vocabulary.effects.get(&name).is_some() || search.vocabulary.qualities.get(&name).is_some();
    (is_effect && kind.stance().is_some()).then(|| {
        let effect = CleanText::standing_for(field.label.as_str(), field.value.extent());
        Field::new(field.value.clone(), effect, labels)
    })
}

pub(super) struct Walk<'a> {
    pub(super) search: Search<'a>,
    pub(super) found: Vec<Block>,
}

impl Walk<'_> {
    fn role(&self, key: &Scalar) -> Option<Role> {
        self.search.vocabulary.labels.get(key.as_str()).map(|label| label.role)
    }

    /// Finds the creatures in `node`, and gives what is left of it if it is a record.
    pub(super) fn root(&mut self, node: &Data) -> Record {
        let Data::Map { span, entries } = node else {
            self.items(node, &mut Record::default());
            return Record::default();
        };
        if let Some(record) = super::coded::read(node, self.search) {
            return record;
        }
        if let Some(Data::Map { entries, .. }) = roll20::as_record(node) {
            return self.record(*span, &entries);
        }
        let declared = entries.iter().find_map(|(key, value)| match value {
            Data::Scalar(name) if key.as_str().eq_ignore_ascii_case("ruleset") => name.as_str().parse().ok(),
            _ => None,
        });
        self.search.ruleset = self.search.ruleset.or(declared);
        self.record(*span, entries)
    }

    /// Each record of a list is a creature, or else a trait or the like whose text goes to `owner`.
    fn items(&mut self, node: &Data, owner: &mut Record) {
        match node {
            Data::Scalar(_) => {}
            Data::List(items) => items.iter().for_each(|item| self.items(item, owner)),
            Data::Map { .. } => {
                let mut record = self.root(node);
                if record.is_stat_block(self.search) {
                    self.found.push(record.into_block());
                } else {
                    // A trait's name may say what its text does not: "Construct Armor (Hardness 2)".
                    if let (Some(first), Some(Data::Scalar(name))) = (record.prose.first_mut(), node.at("name")) {
                        let title = joined(&super::coded::text(name), " ");
                        *first =
                            joined([&title, &*first], if title.as_str().ends_with(['.', ':']) { " " } else { ". " });
                    }
                    owner.prose.append(&mut record.prose);
                    owner.fields.extend(record.fields.into_iter().filter(|field| field.role() == Role::Ruleset));
                }
            }
        }
    }

    fn bestiary(&mut self, monsters: &[Data]) {
        for monster in monsters {
            let copy = fivetools::whole(monster);
            let mut record = self.root(copy.as_ref().unwrap_or(monster));
            // Its keys are `resist` and `immune`, which alone would suggest d20.
            if let Some(place) = monster.at("hp.average").or(monster.at("_copy")).and_then(Data::extent) {
                let [label, value] = ["Ruleset", "5e"].map(|words| CleanText::standing_for(words, place));
                record.fields.insert(0, Field::new(label, value, &self.search.vocabulary.labels));
            }
            if let Some(Data::Scalar(roll)) = copy.as_ref().unwrap_or(monster).at("hp.formula") {
                let label = CleanText::standing_for("Hit Dice", Span::at(roll.clean().extent().start));
                record.fields.push(Field::new(label, roll.clean().locked(), &self.search.vocabulary.labels));
            }
            if copy.is_some() || record.is_stat_block(self.search) {
                self.found.push(record.into_block());
            }
        }
    }

    fn record(&mut self, span: Span, entries: &[(Scalar, Data)]) -> Record {
        let mut record = Record { span, ..Record::default() };
        let mut inner_blocks = Vec::new();
        for (key, value) in entries {
            let key = &*without_prefix(key);
            let role = self.role(key);
            if let (statblock::PARENT, Data::Scalar(parent)) = (key.as_str(), value) {
                let label = CleanText::standing_for("extends", key.clean().extent());
                record.fields.push(Field::new(label, parent.clean(), &self.search.vocabulary.labels));
                record.is_creature = true;
                continue;
            }
            if matches!(key.as_str(), "_copy" | ORIGINAL) || stands_for_another(key, entries) {
                continue;
            }
            if let Some(fields) = stat_lines(value, self.search) {
                record.fields.retain(|old| !fields.iter().any(|new| new.has_label_of(old)));
                record.fields.extend(fields);
            } else if let (None, Data::Scalar(text)) = (role, value)
                && let Some(inner) = json::nested(text)
            {
                self.items(&inner, &mut record);
            } else if self.is_value(role, value) {
                let value = if matches!(role, Some(Role::Defense(_))) {
                    displayed(key, entries).unwrap_or(value)
                } else {
                    value
                };
                let mut parts = Paragraphs::new();
                match value {
                    Data::Scalar(text)
                        if matches!(role, Some(Role::Defense(_))) && text.as_str().trim_end().contains('\n') =>
                    {
                        let lines: Vec<CleanText> =
                            text.clean().lines_as(text.as_str()).into_iter().flat_map(without_markup).collect();
                        parts.push(super::breaks::clauses(&lines, self.search.vocabulary));
                    }
                    _ => flatten(value, role, &mut parts),
                }
                if let Some(origin) = nonmagical_flag(key, entries).filter(|_| matches!(value, Data::List(_))) {
                    parts = with_nonmagical(parts, origin);
                }
                // A sentence that was once cut at its commas is put together again.
                let cut_at_commas = parts.iter().any(|part| part.as_str().starts_with("and "));
                let joint =
                    if matches!(role, Some(Role::Defense(_) | Role::Mixed)) && !cut_at_commas { "; " } else { ", " };
                record.add(key.clean(), parts, joint, self.search);
            } else if let Data::Map { span, entries } = value {
                let inner = super::coded::read(value, self.search).unwrap_or_else(|| self.record(*span, entries));
                let is_no_other =
                    |name: &String| is_same_name(name, key.as_str()) || record.name.as_ref() == Some(name);
                let groups_fields = inner.name.as_ref().is_none_or(is_no_other)
                    && self.search.vocabulary.is(Class::Container, key.as_str());
                if !groups_fields && inner.is_stat_block(self.search) {
                    inner_blocks.push((key.clone(), inner));
                } else if inner.name.is_some() && !groups_fields {
                    record.prose.extend(inner.prose);
                } else {
                    record.absorb(inner);
                }
            } else if key.as_str() == "monster" {
                self.bestiary(value.items());
            } else {
                self.items(value, &mut record);
            }
        }
        // A named record with one nameless set of statistics is one creature.
        if record.name.is_some()
            && matches!(inner_blocks.as_slice(), [(_, only)] if only.name.is_none())
            && !record.is_stat_block(self.search)
        {
            inner_blocks.drain(..).for_each(|(_, inner)| record.absorb(inner));
        }
        for (key, mut inner) in inner_blocks {
            let key = key.clean();
            inner.span.start = inner.span.start.min(key.extent().start);
            inner.name.get_or_insert_with(|| key.as_str().to_owned());
            self.found.push(inner.into_block());
        }
        record
    }

    /// Whether the node is one field's value, and not a place to look for more fields.
    fn is_value(&self, role: Option<Role>, node: &Data) -> bool {
        let statistic = matches!(role, Some(Role::Defense(_) | Role::Core | Role::HitPoints | Role::Ordinary));
        match node {
            Data::Scalar(_) => true,
            Data::List(items) => items.iter().all(|item| self.is_value(role, item)),
            Data::Map { .. } if !statistic => false,
            Data::Map { entries, .. } => {
                let groups_fields = entries.iter().any(|(key, _)| match self.role(key) {
                    Some(Role::Core | Role::Defense(_)) => role == Some(Role::Defense(FieldKind::SpecialDefenses)),
                    Some(Role::Ordinary) => role == Some(Role::Ordinary),
                    _ => self.search.vocabulary.is(Class::Description, key.as_str()) && role == Some(Role::Ordinary),
                });
                !groups_fields
            }
        }
    }
}
