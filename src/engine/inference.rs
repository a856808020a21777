//! Weighs the signs of each ruleset in a file, and in each of its creatures.

use crate::model::{Class, Role, Ruleset, Stat, Vocabulary};
use crate::read::{Block, Field};
use crate::syntax::Evidence;

/// A modern game needs a sign for every so many creatures, so that one label never turns a file.
const CREATURES_PER_SIGN: usize = 4;

/// What the file has shown so far.
#[derive(Default)]
pub(super) struct Inference {
    all: Evidence,
    creatures: usize,
    of_second_edition: usize,
    /// Each creature of this portion, once one of them has needed a ruleset.
    portion: Vec<Signs>,
    file: Option<Ruleset>,
}

struct Signs {
    evidence: Evidence,
    /// It has the shape of Pathfinder second edition, whose labels are also those of other games.
    is_second_edition: bool,
    /// It has a mark that only fifth edition has, and no more of any other game.
    is_fifth: bool,
}

impl Inference {
    pub(super) fn next_portion(&mut self) {
        self.portion.clear();
    }

    fn weigh(&mut self, blocks: &[Block], vocabulary: &Vocabulary) {
        for block in blocks {
            let evidence = evidence(block, vocabulary);
            let is_second_edition = is_second_edition(block, &evidence, vocabulary);
            self.all = std::mem::take(&mut self.all).with(&evidence);
            self.of_second_edition += usize::from(is_second_edition);
            let is_fifth =
                block.fields.iter().any(gives_passive_perception) && evidence.verdict() == Some(Ruleset::Fifth);
            self.portion.push(Signs { evidence, is_second_edition, is_fifth });
        }
        self.creatures += blocks.len();
        let is_borne_out = |ruleset: &Ruleset| {
            ruleset.is_old_school() || self.all.weight(*ruleset) * CREATURES_PER_SIGN >= self.creatures
        };
        let is_mostly_second = 2 * self.of_second_edition > self.creatures;
        self.file = if is_mostly_second { Some(Ruleset::Pf2e) } else { self.all.verdict().filter(is_borne_out) };
    }

    /// The file's ruleset, unless the creature has clear marks of another game and none of that.
    pub(super) fn ruleset_of(&mut self, blocks: &[Block], at: usize, vocabulary: &Vocabulary) -> Option<Ruleset> {
        if self.portion.is_empty() {
            self.weigh(blocks, vocabulary);
        }
        let Signs { evidence, is_second_edition, is_fifth } = &self.portion[at];
        if *is_fifth {
            return Some(Ruleset::Fifth);
        }
        if *is_second_edition || self.file == Some(Ruleset::Pf2e) {
            return Some(Ruleset::Pf2e);
        }
        if evidence.rules_out(self.file.unwrap_or(Ruleset::House)) { evidence.verdict() } else { self.file }
    }
}

fn has_label(block: &Block, class: Class, vocabulary: &Vocabulary) -> bool {
    block.fields.iter().any(|field| vocabulary.is(class, field.label.as_str()))
}

/// Whether it is of a game that has no ruleset here, whose "Resist" and "Vulnerable" mean other things.
pub(super) fn is_of_other_game(block: &Block, vocabulary: &Vocabulary) -> bool {
    let Some(hit_points) = block.field(Role::HitPoints).filter(|field| !gives_dice(field)) else { return false };
    let note = hit_points.value.as_str().to_lowercase();
    has_label(block, Class::OtherGameLabel, vocabulary) || note.contains("bloodied") || note.contains("a minion")
}

/// It has that game's words, or Fortitude saves as d20 does, and none of the rest that d20 has.
fn is_second_edition(block: &Block, evidence: &Evidence, vocabulary: &Vocabulary) -> bool {
    let is_hinted = |field: &Field| field.known.is_some_and(|label| label.hint.is_some());
    let is_first_edition = |field: &Field| match field.role() {
        Role::Core => {
            ["touch", "flat-footed"].iter().any(|word| field.value.as_str().contains(word))
                && !field.value.as_str().contains(';')
        }
        Role::HitPoints => gives_dice(field),
        _ => false,
    };
    (block.fields.iter().any(names_fortitude)
        || evidence.has_second_edition_words() && !block.fields.iter().any(is_hinted))
        && block.field(Role::HitPoints).is_some()
        && !has_label(block, Class::FirstEditionLabel, vocabulary)
        && !block.fields.iter().any(is_first_edition)
}

fn evidence(block: &Block, vocabulary: &Vocabulary) -> Evidence {
    let mut evidence = Evidence::default();
    for field in &block.fields {
        let hint = field.known.and_then(|label| label.hint);
        evidence.note_label(hint);
        if gives_passive_perception(field) {
            evidence.note_label(Some(Ruleset::Fifth));
        } else if let Some(kind) = field.defense().filter(|_| hint.is_none_or(|hint| hint.is_old_school())) {
            evidence.note_text(field.value.as_str(), Some(kind), vocabulary);
        }
    }
    if let Some(ruleset) = leaning(block) {
        evidence.note_leaning(ruleset);
    }
    evidence
}

/// The modern game that a block's shape suggests: it has hit points, and a challenge rating or no Hit Dice.
fn leaning(block: &Block) -> Option<Ruleset> {
    let has = |stat: Stat| block.fields.iter().any(|field| field.stat() == Some(stat));
    let is_rated = has(Stat::Challenge);
    let hit_points = block.field(Role::HitPoints).filter(|_| is_rated || !has(Stat::HitDice))?;
    let is_list = |field: &&Field| field.defense().is_some_and(|kind| kind.stance().is_some());
    let is_plural = |field: &Field| field.label.as_str().to_lowercase().ends_with("es");
    let has_dice = gives_dice(hit_points) || has(Stat::HitPointsRoll);
    match block.fields.iter().find(is_list) {
        _ if is_rated && block.fields.iter().any(names_fortitude) => Some(Ruleset::D20),
        Some(list) if !has_dice && !is_plural(list) => Some(Ruleset::D20),
        list => (has_dice || is_rated || list.is_some()).then_some(Ruleset::Fifth),
    }
}

fn gives_passive_perception(field: &Field) -> bool {
    field.stat() == Some(Stat::Senses) && field.value.as_str().to_lowercase().contains("passive perception")
}

fn names_fortitude(field: &Field) -> bool {
    let is_fortitude = |word: &str| ["fort", "fortitude"].iter().any(|own| word.eq_ignore_ascii_case(own));
    field.label.as_str().split('_').next().is_some_and(is_fortitude)
        || field.role() == Role::Ordinary && field.value.as_str().split([' ', ',', ';', ':']).any(is_fortitude)
}

/// "45 (6d8+18)"
fn gives_dice(hit_points: &Field) -> bool {
    let is_dice =
        |text: &str| text.starts_with(char::is_numeric) && text.trim_start_matches(char::is_numeric).starts_with('d');
    hit_points.value.as_str().split_once('(').is_some_and(|(_, inside)| is_dice(inside))
}
