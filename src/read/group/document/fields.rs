//! Which block a line of fields belongs to: the open one, a new one, or none.

use super::{Document, MOST_DRAFT_FIELDS, Stage};
use crate::model::{FieldKind, Role};
use crate::read::block::is_stat_block;
use crate::read::{Block, Field};
use crate::text::{CleanText, Span};

impl Document<'_> {
    pub(super) fn fields(&mut self, fields: Vec<Field>, line: CleanText) {
        let is_waiting = !self.draft.is_empty() || self.title.is_some();
        let Some((block, current)) = self.open_block().filter(|_| !is_waiting) else {
            return self.add_to_draft(fields, line);
        };
        let repeats = |field: &Field| block.fields.iter().any(|own| own.has_label_of(field));
        let restarts = |field: &Field| {
            let first = block.fields.first().is_some_and(|first| first.has_label_of(field));
            field.role() == Role::Name || (field.is_core() || field.is_decisive() || first) && repeats(field)
        };
        let is_sentence = line.as_str().ends_with('.');
        let is_trait = |first: &Field| first.known.is_none() || first.defense() == Some(FieldKind::Regeneration);
        let may_be_prose = current.stage == Stage::Interrupted || is_sentence && fields.first().is_some_and(is_trait);
        if fields.iter().any(restarts) {
            current.stage = Stage::Closed;
            self.add_to_draft(fields, line);
        } else if may_be_prose && is_paragraph(&fields, &line) {
            self.prose.push(line);
        } else {
            block.span.end = line.extent().end;
            block.fields.extend(fields);
            self.advance(Stage::FrontMatter, Stage::Fields);
        }
    }

    fn add_to_draft(&mut self, fields: Vec<Field>, line: CleanText) {
        let repeats = |new: &Field| new.known.is_some() && self.draft.iter().any(|old| old.has_label_of(new));
        if self.draft.len() > MOST_DRAFT_FIELDS || fields.iter().any(repeats) {
            self.drop_draft();
        }
        if self.draft.is_empty() && is_paragraph(&fields, &line) && !fields.iter().any(Field::is_core) {
            return self.prose.push(line);
        }
        self.draft.extend(fields);
        self.draft_lines.push(line);
        if is_stat_block(&self.draft, self.search) {
            let span = self.draft_lines.drain(..).map(|line| line.extent()).reduce(Span::cover).unwrap_or_default();
            let fields = std::mem::take(&mut self.draft);
            self.begin(vec![Block { span, anchor: span.start, fields, ..Block::default() }]);
        }
    }

    /// The draft proved to be no creature. It is the rest of the open block, if a stray line such as a
    /// page header cut that in two, and otherwise prose.
    pub(super) fn drop_draft(&mut self) {
        let (mut fields, mut lines) = (std::mem::take(&mut self.draft), std::mem::take(&mut self.draft_lines));
        if let Some(declared) = fields.iter().find(|field| field.role() == Role::Ruleset) {
            self.declare(declared.value.clone());
        }
        let is_rest_of = |block: &Block| {
            !fields.is_empty() && !fields.iter().any(|new| block.fields.iter().any(|old| old.has_label_of(new)))
        };
        match self.open_block() {
            Some((block, _)) if is_rest_of(block) => {
                block.fields.append(&mut fields);
                self.title = None;
            }
            _ => self.prose.append(&mut lines),
        }
    }
}

/// Whether a labelled line is a titled paragraph, such as "Immunity: Unharmed by gas."
fn is_paragraph(fields: &[Field], line: &CleanText) -> bool {
    let Some(first) = fields.first() else { return true };
    let sentence = line.as_str().ends_with('.') && !line.as_str().ends_with("ft.");
    let opens_sentence = || {
        let mut small_words =
            first.value.as_str().split(' ').skip(1).filter(|word| word.starts_with(char::is_lowercase));
        first.value.as_str().starts_with(char::is_uppercase) && small_words.nth(2).is_some()
    };
    let surely_a_field = first.is_decisive()
        || first.known.is_some_and(|label| label.hint.is_some() && first.defense().is_some()) && !opens_sentence()
        || first.value.as_str().starts_with(char::is_numeric) && first.value.len() < 12;
    !surely_a_field
        && (sentence
            || first.value.is_empty() && first.defense().is_some()
            || first.known.is_none() && first.value.len() > 60)
}
