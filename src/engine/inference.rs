//! Weighs the signs of each ruleset in a file, and in each of its creatures.

use crate::model::{Class, Role, Ruleset, Vocabulary};
use crate::read::{Block, Field};
use crate::syntax::Evidence;

/// A modern game needs a sign for every so many creatures, so that one label never turns a file.
const CREATURES_PER_SIGN: usize = 4;

pub(super) struct Inference {
    file: Option<Ruleset>,
    creatures: Vec<Evidence>,
    /// Which creatures have the shape of Pathfinder second edition, whose labels are also those of other games.
    second_edition: Vec<bool>,
}

impl Inference {
    pub(super) fn of(blocks: &[Block], vocabulary: &Vocabulary) -> Self {
        let creatures: Vec<Evidence> = blocks.iter().map(|block| evidence(block, vocabulary)).collect();
        let all = creatures.iter().fold(Evidence::default(), Evidence::with);
        let is_borne_out =
            |ruleset: &Ruleset| ruleset.is_old_school() || all.weight(*ruleset) * CREATURES_PER_SIGN >= blocks.len();
        let second_edition: Vec<bool> =
            blocks.iter().zip(&creatures).map(|(block, own)| is_second_edition(block, own, vocabulary)).collect();
        let is_mostly_second = 2 * second_edition.iter().filter(|&&is| is).count() > blocks.len();
        let file = if is_mostly_second { Some(Ruleset::Pf2e) } else { all.verdict().filter(is_borne_out) };
        Self { file, creatures, second_edition }
    }

    /// The file's ruleset, unless the creature has clear marks of another game and none of that.
    pub(super) fn ruleset_of(&self, creature: usize) -> Option<Ruleset> {
        if self.second_edition[creature] || self.file == Some(Ruleset::Pf2e) {
            return Some(Ruleset::Pf2e);
        }
        let own = &self.creatures[creature];
        if own.rules_out(self.file.unwrap_or(Ruleset::House)) { own.verdict() } else { self.file }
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
    let names_fortitude = |field: &Field| {
        let is_fortitude = |word: &str| ["fort", "fortitude"].iter().any(|own| word.eq_ignore_ascii_case(own));
        field.label.as_str().split('_').next().is_some_and(is_fortitude)
            || field.role() == Role::Ordinary && field.value.as_str().split([' ', ',', ';', ':']).any(is_fortitude)
    };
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
        if field.label.as_str().eq_ignore_ascii_case("senses") && field.value.as_str().contains("assive Perception") {
            evidence.note_label(Some(Ruleset::Fifth));
        } else if let Some(kind) = field.defense().filter(|_| hint.is_none_or(|hint| hint.is_old_school())) {
            evidence.note_text(field.value.as_str(), Some(kind), vocabulary);
        }
    }
    let hit_dice = vocabulary.labels.get("Hit Dice");
    let hit_points = block.field(Role::HitPoints).filter(|_| block.fields.iter().all(|field| field.known != hit_dice));
    if let Some(hit_points) = hit_points {
        let has_dice = gives_dice(hit_points);
        let is_list = |field: &&Field| field.defense().is_some_and(|kind| kind.stance().is_some());
        let is_plural = |field: &Field| field.label.as_str().to_lowercase().ends_with("es");
        let list = block.fields.iter().find(is_list);
        if has_dice || list.is_some() {
            evidence.note_leaning(if has_dice || list.is_some_and(is_plural) { Ruleset::Fifth } else { Ruleset::D20 });
        }
    }
    evidence
}

/// "45 (6d8+18)"
fn gives_dice(hit_points: &Field) -> bool {
    let is_dice =
        |text: &str| text.starts_with(char::is_numeric) && text.trim_start_matches(char::is_numeric).starts_with('d');
    hit_points.value.as_str().split_once('(').is_some_and(|(_, inside)| is_dice(inside))
}
