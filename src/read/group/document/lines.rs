//! What each line of a document is: a title, more fields, or prose.

use super::{BOLD, Document, PLAIN};
use crate::model::{Class, FieldKind, Role};
use crate::read::block::is_stat_block;
use crate::read::flow::{Line, Opening};
use crate::read::group::names::{is_loud_title, is_section, is_title, is_type_line};
use crate::read::group::wrap::Labelled;
use crate::read::group::{inline, label};
use crate::read::{Block, Field};
use crate::text::{CleanText, Span};

impl Document<'_> {
    pub(super) fn line(&mut self, Labelled { mut line, label, is_name }: Labelled) {
        let vocabulary = self.search.vocabulary;
        if label.is_none_or(|label| label.known.is_none()) && self.inline_blocks(&line) {
            return;
        }
        if let Some(first) = label {
            let fields = label::fields(&line, first, Span::new(0, line.text.len()), vocabulary);
            return self.labelled(fields, line.text);
        }
        // An Obsidian callout's title: "[!statblock] Fen Wight"
        if let Some(end) = line.as_str().strip_prefix("[!").and_then(|rest| rest.find(']')) {
            let start = line.text.len() - line.as_str()[end + 3..].trim_start_matches(['+', '-']).len();
            let name = line.text.slice(Span::new(start, line.text.len()));
            line = Line::bold(name);
        }
        let text = line.as_str();
        if !text.contains(char::is_alphabetic)
            || is_section(text, vocabulary)
            || text.len() < 80 && is_type_line(text, vocabulary)
        {
            return;
        }
        let bold = line.strong_at(0).filter(|strong| {
            strong.len() < 80
                && (strong.end == text.len()
                    || text[strong.end..].starts_with([' ', '(']) && text.ends_with(')') && text.len() < 80)
        });
        if let Some(strong) = bold.filter(|_| !text.ends_with('.')) {
            return self.title(line.text.slice(strong), BOLD);
        }
        let follows_title = line.opening == Opening::NextLine
            && self.title.as_ref().is_some_and(|title| title.prose_through == self.prose.len());
        let loud = is_loud_title(text, vocabulary);
        if loud && vocabulary.is(Class::Chapter, text.trim_end_matches('S')) {
            // A page header.
            return;
        }
        if loud
            || is_name
            || is_title(text, vocabulary)
                && line.opening != Opening::ListItem
                && !follows_title
                && self.draft.is_empty()
        {
            return self.title(line.text, PLAIN);
        }
        if text.len() > 80 || text.ends_with('.') {
            self.drop_draft();
            self.current.iter_mut().for_each(|current| (current.interrupted, current.in_front_matter) = (true, false));
        }
        self.prose.push(line.text);
    }

    /// Takes the blocks out of a line of prose, and says whether that was all it held.
    fn inline_blocks(&mut self, line: &Line) -> bool {
        let mut whole_line = false;
        for (mut block, whole) in inline::blocks(line, self.search) {
            if whole {
                self.drop_draft();
                if let Some(title) = self.title.as_ref().filter(|title| title.level < PLAIN) {
                    self.last_name = Some(title.name.clone());
                }
                if let Some((name, title)) = block
                    .name
                    .as_mut()
                    .zip(self.last_name.as_ref())
                    .filter(|(name, _)| self.search.vocabulary.is(Class::Variety, name))
                {
                    *name = format!("{title}, {name}");
                }
                self.title = self.title.take().filter(|_| block.name.is_none());
                self.begin(vec![block]);
                whole_line = true;
            } else {
                self.contents.blocks.push(block);
            }
        }
        whole_line
    }

    fn labelled(&mut self, fields: Vec<Field>, line: CleanText) {
        if self.draft.is_empty()
            && self.title.is_none()
            && let Some((block, current)) = self.open_block()
        {
            let repeats = |field: &Field| block.fields.iter().any(|own| own.has_label_of(field));
            let restarts = |field: &Field| {
                let first = block.fields.first().is_some_and(|first| first.has_label_of(field));
                field.role() == Role::Name || (field.is_core() || field.is_decisive() || first) && repeats(field)
            };
            let restart = fields.iter().any(restarts);
            let is_trait = line.as_str().ends_with('.')
                && fields
                    .first()
                    .is_some_and(|first| first.known.is_none() || first.defense() == Some(FieldKind::Regeneration));
            if restart && std::mem::take(&mut current.is_summary) {
                block.fields.retain(|field| field.role() == Role::Ruleset);
            } else if restart {
                current.open = false;
                return self.labelled(fields, line);
            } else if (current.interrupted || is_trait) && is_paragraph(&fields, &line) {
                return self.prose.push(line);
            }
            current.in_front_matter = false;
            current.is_summary &= fields.iter().all(|field| field.defense().is_none());
            block.span.end = line.extent().end;
            return block.fields.extend(fields);
        }
        if self.draft.len() > super::MOST_FIELDS
            || fields.iter().any(|new| new.known.is_some() && self.draft.iter().any(|old| old.has_label_of(new)))
        {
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
}

/// Whether a labelled line is a titled paragraph, such as "Immunity: Unharmed by gas."
fn is_paragraph(fields: &[Field], line: &CleanText) -> bool {
    let Some(first) = fields.first() else { return true };
    let sentence = line.as_str().ends_with('.') && !line.as_str().ends_with("ft.");
    let opens_sentence = first.value.as_str().starts_with(char::is_uppercase)
        && first.value.as_str().split(' ').skip(1).filter(|word| word.starts_with(char::is_lowercase)).count() > 2;
    let surely_a_field = first.is_decisive()
        || first.known.is_some_and(|label| label.hint.is_some() && first.defense().is_some()) && !opens_sentence
        || first.value.as_str().starts_with(char::is_numeric) && first.value.len() < 12;
    !surely_a_field
        && (sentence
            || first.value.is_empty() && first.defense().is_some()
            || first.known.is_none() && first.value.len() > 60)
}
