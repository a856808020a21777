//! Blocks that take fields from another, which they name under `extends`.

use rustc_hash::FxHashMap;

use crate::model::Labels;
use crate::read::block::{Block, Field};
use crate::text::CleanText;

/// No book has a longer line of heirs. It also ends a circle.
const MOST_ANCESTORS: usize = 8;
/// How much of a description is handed down.
const MOST_PARAGRAPHS: usize = 32;

/// Gives a block with `extends` the statistics that it lacks, and the description if it has none, from the block of
/// that name. If the file has none, the block points to where its defenses are.
pub(super) fn follow(blocks: &mut [Block], labels: &Labels) {
    if !blocks.iter().any(|block| link(block).is_some()) {
        return;
    }
    let named: FxHashMap<String, usize> =
        blocks.iter().enumerate().rev().map(|(at, block)| (block.name.clone(), at)).collect();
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
