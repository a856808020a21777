//! Which paragraphs describe which creature.

use super::items::LONGEST_TITLE;
use super::names::{is_kin, named_in, own_words};
use crate::read::Block;
use crate::text::CleanText;

/// Each creature of a table gets its own copy of a shared paragraph, so there is a bound on them.
const MOST_SHARED: usize = 128;

/// Shares paragraphs among blocks. Under a table of several, a paragraph goes to the one that it
/// names, and one that names none goes on from a titled paragraph or else is about them all.
pub(super) fn describe(blocks: &mut [Block], paragraphs: Vec<CleanText>, below: bool) {
    let is_shared = blocks.len() > 1 && !paragraphs.is_empty();
    let names = own_words(blocks.iter().filter(|_| is_shared).map(|block| block.name.as_deref().unwrap_or_default()));
    let mut owners: Vec<usize> = Vec::new();
    let most = if blocks.len() > 1 { MOST_SHARED } else { usize::MAX };
    for paragraph in paragraphs.into_iter().take(most) {
        let end = paragraph.extent().end;
        blocks
            .iter_mut()
            .filter(|_| below)
            .for_each(|block| (block.nothing_below, block.span.end) = (false, block.span.end.max(end)));
        if let [only] = blocks {
            only.description.push(paragraph);
            continue;
        }
        let named = named_in(paragraph.as_str(), &names);
        if !named.is_empty() {
            owners = named;
        } else if let Some(plain) = plain_kind(blocks, paragraph.as_str()).filter(|_| below) {
            owners = vec![plain];
        }
        for (_, block) in blocks.iter_mut().enumerate().filter(|(at, _)| owners.is_empty() || owners.contains(at)) {
            block.description.push(paragraph.clone());
        }
    }
}

/// Below the columns "Normal" and "Quartz" of "Roper", the subheading "Ropers" is the normal one's.
fn plain_kind(blocks: &[Block], subheading: &str) -> Option<usize> {
    let family = blocks.first()?.family.as_ref().filter(|_| subheading.len() < LONGEST_TITLE)?;
    let is_plain = |block: &Block| {
        block.name.as_ref().is_some_and(|name| ["normal", "ordinary", "common"].iter().any(|word| is_kin(word, name)))
    };
    blocks.iter().position(is_plain).filter(|_| is_kin(family, subheading) && is_kin(subheading, family))
}

/// The paragraphs of a family's entry that one of its members takes over: "Immunity: See main entry."
pub(super) fn inherited(own: &[CleanText], shared: &[CleanText]) -> Vec<CleanText> {
    let title = |paragraph: &CleanText| {
        paragraph.as_str().split_once(':').map(|(title, _)| title.to_lowercase()).filter(|title| title.len() < 200)
    };
    if shared.is_empty() {
        return Vec::new();
    }
    let pointers = own.iter().filter(|paragraph| paragraph.len() < 240 && paragraph.as_str().contains("main entry"));
    let wanted: Vec<String> = pointers.filter_map(title).collect();
    let is_wanted = |paragraph: &&CleanText| {
        title(paragraph)
            .is_some_and(|title| wanted.iter().flat_map(|list| list.split([';', ','])).any(|one| one.trim() == title))
    };
    shared.iter().filter(|paragraph| !wanted.is_empty() && paragraph.len() < 2000).filter(is_wanted).cloned().collect()
}
