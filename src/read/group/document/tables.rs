//! Where the creatures of a table go in their document.

use super::{Document, Stage};
use crate::model::Class;
use crate::read::block::is_stat_block;
use crate::read::group::label;
use crate::read::group::names::{column_name, is_kin};
use crate::read::group::records::Record;
use crate::read::group::table::{self, Reading};
use crate::read::group::tiles;
use crate::read::piece::{Line, Table};
use crate::read::{Block, Field, Malformed};
use crate::text::{CleanText, Span};

impl Document<'_> {
    pub(super) fn table(&mut self, mut table: Table) -> Result<(), Malformed> {
        table.rows.splice(..0, std::mem::take(&mut self.carried_rows));
        if table.is_cut {
            self.carried_rows = match tiles::stack_cuts(&table, self.search).last() {
                Some(&last_block) => table.rows.split_off(last_block),
                None => table::header(&table, self.search).into_iter().cloned().collect(),
            };
        }
        tiles::split(table, self.search).into_iter().try_for_each(|table| self.one_table(table))
    }

    fn one_table(&mut self, table: Table) -> Result<(), Malformed> {
        match table::read(&table, self.search)? {
            Reading::Rows(mut records) if records.len() == 1 && records[0].name.is_none() => {
                self.one_column(None, records.remove(0).fields)
            }
            Reading::Rows(records) => {
                let creatures = records
                    .into_iter()
                    .filter(|record| record.is_described_monster() || record.is_stat_block(self.search));
                let blocks: Vec<Block> = creatures.map(Record::into_block).collect();
                if !blocks.is_empty() {
                    // Each row stands by itself: a list of creatures shares no title or description.
                    self.drop_draft();
                    self.end_description(self.prose.len());
                    self.contents.blocks.extend(blocks);
                }
            }
            Reading::Columns(mut columns) if columns.len() == 1 => {
                let (name, fields) = columns.remove(0);
                self.one_column(name, fields);
            }
            Reading::Columns(mut columns) => {
                columns.retain(|(_, fields)| is_stat_block(fields, self.search));
                self.columns(columns);
            }
            Reading::Other => {
                let vocabulary = self.search.vocabulary;
                let holds_stats = table.rows.iter().flatten().flatten().any(|line| {
                    line.heading.is_some()
                        || line.text.len() > 200
                        || label::label_at(line, 0, vocabulary).is_some_and(|label| {
                            label.marked && label.known.is_some() && label.value_start < line.text.len()
                        })
                });
                if holds_stats {
                    self.read(table.rows.into_iter().flatten().flatten().map(Line::into_piece).collect())?;
                }
            }
        }
        Ok(())
    }

    /// A table of one creature, which may be only a part of its block.
    fn one_column(&mut self, name: Option<CleanText>, mut fields: Vec<Field>) {
        let untitled = self.title.is_none();
        let repeats = |block: &Block| {
            fields.iter().any(|new| block.fields.iter().any(|old| old.has_label_of(new) && new.is_core()))
        };
        if let Some((block, _)) = self.open_block().filter(|(block, _)| untitled && !repeats(block)) {
            fields.retain(|field| field.known.is_some());
            return block.fields.append(&mut fields);
        }
        let mut all = self.draft.clone();
        all.append(&mut fields);
        if is_stat_block(&all, self.search) {
            (self.draft, self.draft_lines) = (Vec::new(), Vec::new());
            // The title is the better name, unless it is only a chapter's or a subheading.
            let in_title = |name: &CleanText| {
                self.title.as_ref().is_some_and(|title| {
                    name.as_str().to_lowercase().contains(&title.name.to_lowercase())
                        || title.name.to_lowercase().contains(&name.as_str().to_lowercase())
                        || title.prose_through == self.prose.len()
                })
            };
            self.columns(vec![(name.filter(|name| !in_title(name)), all)]);
        }
    }

    fn columns(&mut self, columns: Vec<(Option<CleanText>, Vec<Field>)>) {
        if columns.is_empty() {
            return;
        }
        self.drop_draft();
        let title = self.title.as_ref().map(|title| title.name.as_str()).or(self.last_name.as_deref());
        let blocks = columns.into_iter().map(|(name, fields)| {
            let span = fields
                .iter()
                .map(|field| field.label.extent().cover(field.value.extent()))
                .filter(|span| span.end > 0)
                .map(|span| Span::at(span.end));
            let start = name
                .as_ref()
                .map(CleanText::extent)
                .or(fields.first().map(|field| field.label.extent()))
                .unwrap_or_default();
            let name =
                name.map(|name| column_name(name.as_str(), title, self.search.vocabulary)).or(title.map(str::to_owned));
            Block {
                name,
                family: title.map(str::to_owned),
                span: span.fold(start, Span::cover),
                anchor: start.start,
                fields,
                ..Block::default()
            }
        });
        self.begin(blocks.collect());
        self.advance(Stage::Fields, Stage::Interrupted);
    }

    /// In plain text the waiting title may be a subheading of the entry before.
    pub(super) fn spaced_columns(&mut self, columns: Vec<(Option<CleanText>, Vec<Field>)>) {
        let names = || columns.iter().filter_map(|(name, _)| name.as_ref().map(CleanText::as_str));
        let needs_title = names().all(|name| self.search.vocabulary.is(Class::Variety, name));
        let paragraphs = self.prose.len();
        self.title.take_if(|title| {
            !needs_title && title.prose_through < paragraphs && !names().any(|name| is_kin(&title.name, name))
        });
        self.last_name = None;
        // A note on the title would stand between it and each column's own name.
        self.title.iter_mut().for_each(|title| title.name.truncate(title.name.find(" (").unwrap_or(title.name.len())));
        self.columns(columns);
    }
}
