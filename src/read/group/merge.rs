//! Blocks that take fields from one another.

use rustc_hash::FxHashMap;

use super::names::is_same_name;
use crate::model::Labels;
use crate::read::{Block, Field};
use crate::text::CleanText;

/// No book has a longer line of heirs. It also ends a circle.
const MOST_ANCESTORS: usize = 8;
/// How much of a description is handed down.
const MOST_PARAGRAPHS: usize = 32;

/// Lists a creature once, where the block after its front matter gives it again. The text has the last word.
pub(super) fn front_matter(blocks: &mut Vec<Block>, at: usize) {
    let [summary, full, others @ ..] = &blocks[at..] else { return };
    let is_bare = others.is_empty() && summary.fields.iter().all(|field| field.defense().is_none());
    let names = summary.name.as_ref().zip(full.name.as_ref());
    if !is_bare && names.is_some_and(|(one, other)| !is_same_name(one, other)) {
        return;
    }
    let summary = blocks.remove(at);
    let full = &mut blocks[at];
    let missing: Vec<Field> =
        summary.fields.into_iter().filter(|old| !full.fields.iter().any(|new| new.has_label_of(old))).collect();
    full.fields.splice(..0, missing);
    full.description.splice(..0, summary.description);
    full.name = full.name.take().or(summary.name);
    full.rating = full.rating.take().or(summary.rating);
    (full.anchor, full.span.start) = (summary.anchor, summary.span.start);
}

/// Gives a block with `extends` the statistics that it lacks, and the description if it has none, from the block of
/// that name. If the file has none, the block points to where its defenses are.
pub(super) fn extensions(blocks: &mut [Block], labels: &Labels) {
    if !blocks.iter().any(|block| link(block).is_some()) {
        return;
    }
    let named: FxHashMap<String, usize> =
        blocks.iter().enumerate().rev().filter_map(|(at, block)| Some((block.name.clone()?, at))).collect();
    for at in 0..blocks.len() {
        let mut heir = at;
        for generation in 1..=MOST_ANCESTORS {
            let Some(link) = link(&blocks[heir]) else { break };
            let parent = named.get(link.value.as_str()).filter(|&&parent| parent != at && generation < MOST_ANCESTORS);
            let Some(Ok([block, ancestor])) = parent.map(|&parent| blocks.get_disjoint_mut([at, parent])) else {
                let pointer = self::link(&blocks[heir]).map(|link| pointer(link, labels));
                blocks[at].fields.extend(pointer);
                break;
            };
            inherit(block, ancestor);
            heir = parent.copied().unwrap_or(at);
            // One that stands above has had its turn.
            if heir < at {
                break;
            }
        }
    }
}

fn link(block: &Block) -> Option<&Field> {
    block.fields.iter().find(|field| field.label.as_str() == "extends" && !field.value.is_empty())
}

fn inherit(block: &mut Block, parent: &Block) {
    let is_lacking = |old: &&Field| old.known.is_some() && !block.fields.iter().any(|own| own.has_label_of(old));
    let locked = |field: &Field| Field { value: field.value.clone().locked(), ..field.clone() };
    let inherited: Vec<Field> = parent.fields.iter().filter(is_lacking).map(locked).collect();
    block.fields.extend(inherited);
    if block.description.is_empty() {
        block.description.extend(parent.description.iter().take(MOST_PARAGRAPHS).cloned());
    }
}

fn pointer(link: &Field, labels: &Labels) -> Field {
    let mut value = CleanText::standing_for("see ", link.label.extent());
    value.append(&link.value);
    Field { value: value.locked(), known: labels.get("Defenses"), ..link.clone() }
}
