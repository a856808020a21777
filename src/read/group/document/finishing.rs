//! Hands out the blocks that nothing later can change.

use super::Document;
use crate::read::group::{merge, strays};
use crate::read::{Block, Contents, Field, portion};

impl Document<'_> {
    pub(in crate::read::group) fn finish(mut self) -> Contents {
        self.drop_draft();
        self.end_description(self.prose.len());
        self.hand_out(self.contents.blocks.len())
    }

    /// The finished blocks, once there are enough of them. The newest stay, since more of them may come.
    pub(in crate::read::group) fn full_portion(&mut self) -> Option<Contents> {
        let count = self.contents.blocks.len();
        let blocks_since = self.current.as_ref().map_or(0, |current| count - current.blocks.end);
        if self.prose.len() + blocks_since * portion::FIELDS_PER_BLOCK > portion::DESCRIPTION {
            // A title that has only just come keeps its place.
            let title = self.title.take().filter(|title| title.prose_before + 1 == self.prose.len());
            self.end_description(self.prose.len() - usize::from(title.is_some()));
            self.title = title.map(super::Title::at_start_of_prose);
        }
        let finished = self.current.as_ref().map_or(count.saturating_sub(1), |current| current.blocks.start);
        let weight = |block: &Block| portion::FIELDS_PER_BLOCK + block.fields.len() + block.description.len();
        if self.contents.blocks[..finished].iter().map(weight).sum::<usize>() < portion::FIELDS {
            return None;
        }
        self.current.iter_mut().for_each(|current| current.blocks = 0..current.blocks.len());
        Some(self.hand_out(finished))
    }

    /// The first `count` blocks, completed and in the order of the file.
    fn hand_out(&mut self, count: usize) -> Contents {
        let later = self.contents.blocks.split_off(count);
        let mut blocks = std::mem::replace(&mut self.contents.blocks, later);
        let following = self.contents.blocks.first().map(Block::bounds);
        let end = following.map_or(usize::MAX, |next| next.span.start);
        let suspects = self.suspects.extract_if(.., |suspect| suspect.span.start < end).collect();
        let strays = strays::unclaimed(suspects, &blocks);
        for block in &mut blocks {
            let is_new = |field: &Field| !block.fields.iter().any(|own| own.has_label_of(field));
            let preamble: Vec<Field> = std::mem::take(&mut block.preamble).into_iter().filter(is_new).collect();
            block.fields.splice(..0, preamble);
        }
        if let Some(at) = self.front_matter.take().filter(|&at| at < count) {
            merge::front_matter(&mut blocks, at);
        }
        blocks.sort_by_key(|block| block.anchor);
        merge::extensions(&mut blocks, &self.search.vocabulary.labels);
        Contents { blocks, following, ruleset: self.contents.ruleset.clone(), strays }
    }
}
