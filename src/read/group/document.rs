//! Walks a document's flow, and decides where each stat block starts and what describes it.

use super::describe::{describe, inherited};
use super::names::{column_name, is_loud_title, is_section, is_title, is_type_line, name_in};
use super::records::{Record, Walk};
use super::table::{self, Reading};
use super::wrap::{Labelled, Unit, unwrap_lines};
use super::{inline, label};
use crate::model::{Class, FieldKind, Role};
use crate::read::block::is_stat_block;
use crate::read::flow::{Line, Opening, Piece, Table};
use crate::read::node::Node;
use crate::read::{Block, Contents, Field, Malformed, Search};
use crate::text::{CleanText, Span};

/// The levels of titles that are no headings: a line in bold, and a short line of plain text.
const BOLD: usize = 7;
const PLAIN: usize = 8;
/// No stat block has more fields than this before it shows itself to be one.
const MOST_FIELDS: usize = 256;
/// How many paragraphs a family of creatures may share.
const MOST_SHARED: usize = 32;

struct Title {
    name: String,
    start: usize,
    level: usize,
    /// How much of the waiting prose stood before it, and how much up to and with it.
    prose_before: usize,
    prose_through: usize,
}

/// The newest block, or the blocks of the newest table.
struct Current {
    blocks: std::ops::Range<usize>,
    level: usize,
    /// More fields may still come.
    open: bool,
    /// Prose has come since the last field, so a label may be a paragraph's title.
    interrupted: bool,
    /// Only front matter has been read of it so far.
    in_front_matter: bool,
    /// Its fields are front matter with no defense, which gives way to a full block below it.
    is_summary: bool,
}

pub(super) struct Document<'a> {
    search: Search<'a>,
    contents: Contents,
    /// The latest title that no block has taken.
    title: Option<Title>,
    /// The latest name, which a second table under one title shares.
    last_name: Option<String>,
    /// The level of a heading that had prose and no block, and that prose: what the creatures under it share.
    family: Option<(usize, Vec<CleanText>)>,
    current: Option<Current>,
    /// Fields that are not yet known to be a creature's, and the lines that they came from.
    draft: Vec<Field>,
    draft_lines: Vec<CleanText>,
    /// Paragraphs that wait to learn whose they are.
    prose: Vec<CleanText>,
}

impl<'a> Document<'a> {
    pub(super) fn new(search: Search<'a>) -> Self {
        Self {
            search,
            contents: Contents::default(),
            title: None,
            last_name: None,
            family: None,
            current: None,
            draft: Vec::new(),
            draft_lines: Vec::new(),
            prose: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, pieces: Vec<Piece>) -> Result<(), Malformed> {
        for unit in unwrap_lines(pieces, self.search.vocabulary) {
            match unit {
                Unit::Line(line) => self.line(line),
                Unit::Piece(Piece::Heading { level, text }) => self.title(text, level),
                Unit::Piece(Piece::Table(table)) => self.table(table)?,
                Unit::Piece(Piece::Records(node)) => self.records(&node, false),
                Unit::Piece(Piece::FrontMatter(node)) => self.records(&node, true),
                Unit::Piece(Piece::Rule | Piece::Line(_)) => {}
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Contents {
        self.drop_draft();
        self.end_description(self.prose.len());
        self.contents.blocks.sort_by_key(|block| block.anchor);
        self.contents
    }

    /// The block that takes further fields.
    fn open_block(&mut self) -> Option<(&mut Block, &mut Current)> {
        let current = self.current.as_mut().filter(|current| current.open && current.blocks.len() == 1)?;
        Some((
            self.contents.blocks.get_mut(current.blocks.start).filter(|block| block.fields.len() < 4 * MOST_FIELDS)?,
            current,
        ))
    }

    fn title(&mut self, text: CleanText, level: usize) {
        if is_section(text.as_str(), self.search.vocabulary) {
            return;
        }
        let name = name_in(text.as_str());
        if let Some((block, current)) = self.open_block().filter(|(_, current)| current.in_front_matter) {
            (current.in_front_matter, current.level) = (false, level);
            block.name.get_or_insert(name);
            return;
        }
        // A short line of plain text under a heading is a subtitle, unless it has a challenge rating.
        if level == PLAIN && name.len() == text.len() && self.title.as_ref().is_some_and(|title| title.level < PLAIN) {
            return self.prose.push(text);
        }
        self.drop_draft();
        if level < PLAIN {
            let parent = self.title.as_ref().filter(|parent| parent.level < level);
            let family = parent.map(|parent| {
                (parent.level, self.prose.iter().skip(parent.prose_through).take(MOST_SHARED).cloned().collect())
            });
            self.current.iter_mut().for_each(|current| current.open = false);
            if self.current.as_ref().is_none_or(|current| level <= current.level) {
                self.end_description(self.prose.len());
                self.last_name = None;
            }
            self.family = family.or(self.family.take().filter(|(parent, _)| *parent < level));
        }
        let (start, prose_before) = (text.extent().start, self.prose.len());
        self.prose.push(text);
        self.title = Some(Title { name, start, level, prose_before, prose_through: self.prose.len() });
    }

    fn line(&mut self, Labelled { mut line, label }: Labelled) {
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
        if self.draft.len() > MOST_FIELDS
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

    /// The draft proved to be no creature. It is the rest of the open block, if a stray line such as a
    /// page header cut that in two, and otherwise prose.
    fn drop_draft(&mut self) {
        let (mut fields, mut lines) = (std::mem::take(&mut self.draft), std::mem::take(&mut self.draft_lines));
        if let Some(declared) = fields.iter().find(|field| field.role() == Role::Ruleset) {
            self.declare(declared.value.clone());
        }
        match self.open_block() {
            Some((block, _))
                if !fields.is_empty()
                    && !fields.iter().any(|new| block.fields.iter().any(|old| old.has_label_of(new))) =>
            {
                block.fields.append(&mut fields);
                self.title = None;
            }
            _ => self.prose.append(&mut lines),
        }
    }

    fn declare(&mut self, ruleset: CleanText) {
        self.search.ruleset = self.search.ruleset.or(ruleset.as_str().parse().ok());
        self.contents.ruleset.get_or_insert(ruleset);
    }

    /// Starts new blocks, which take the waiting title and the prose under it.
    fn begin(&mut self, mut blocks: Vec<Block>) {
        let title = self.title.take();
        let before = title.as_ref().map_or(self.prose.len(), |title| title.prose_before);
        let level =
            title.as_ref().map(|title| title.level).or(self.current.as_ref().map(|current| current.level)).unwrap_or(0);
        // A wide table that goes on in a second one shares the text below with it.
        let goes_on = title.is_none() && self.prose.is_empty() && blocks.len() > 1;
        let earlier = self.current.take_if(|current| {
            goes_on
                && current.blocks.len() > 1
                && current.blocks.end == self.contents.blocks.len()
                && current.blocks.len() < 64
        });
        self.end_description(before);
        let intro: Vec<CleanText> =
            self.prose.drain(..).skip(title.as_ref().map_or(0, |title| title.prose_through - before)).collect();
        let several = blocks.len() > 1;
        for block in &mut blocks {
            if let Some(at) =
                block.fields.iter().position(|field| field.role() == Role::Name && !field.value.is_empty())
            {
                block.name = Some(block.fields.remove(at).value.as_str().to_owned());
            }
            if let Some(title) = &title {
                block.name.get_or_insert_with(|| title.name.clone());
                block.span.start = title.start;
                block.anchor = if several { block.anchor } else { title.start };
            }
            block.nothing_below = block.description.is_empty();
        }
        self.last_name = title.map(|title| title.name).or(self.last_name.take());
        let first = earlier.map_or(self.contents.blocks.len(), |current| current.blocks.start);
        self.contents.blocks.append(&mut blocks);
        let blocks = first..self.contents.blocks.len();
        describe(&mut self.contents.blocks[blocks.clone()], intro, false);
        self.current =
            Some(Current { blocks, level, open: true, interrupted: false, in_front_matter: false, is_summary: false });
    }

    /// Gives the first `count` waiting paragraphs to the current blocks, which are then done.
    fn end_description(&mut self, count: usize) {
        let mut paragraphs: Vec<CleanText> = self.prose.drain(..count.min(self.prose.len())).collect();
        if let Some((_, shared)) = &self.family {
            paragraphs.extend(inherited(&paragraphs, shared));
        }
        self.title = None;
        if let Some(current) = self.current.take() {
            describe(&mut self.contents.blocks[current.blocks], paragraphs, true);
        }
    }

    fn table(&mut self, table: Table) -> Result<(), Malformed> {
        match table::read(&table, self.search)? {
            Reading::Rows(mut records) if records.len() == 1 && records[0].name.is_none() => {
                self.one_column(None, records.remove(0).fields)
            }
            Reading::Rows(records) => {
                let creatures = records.into_iter().filter(|record| is_stat_block(&record.fields, self.search));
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
                    line.text.len() > 200
                        || label::label_at(line, 0, vocabulary).is_some_and(|label| {
                            label.marked && label.known.is_some() && label.value_start < line.text.len()
                        })
                });
                if holds_stats {
                    self.read(table.rows.into_iter().flatten().flatten().map(Piece::Line).collect())?;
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
            Block { name, span: span.fold(start, Span::cover), anchor: start.start, fields, ..Block::default() }
        });
        self.begin(blocks.collect());
        self.current.iter_mut().for_each(|current| current.interrupted = true);
    }

    fn records(&mut self, node: &Node, front_matter: bool) {
        let mut walk =
            Walk { search: Search { whole: self.search.whole || front_matter, ..self.search }, found: Vec::new() };
        let mut root = walk.root(node);
        self.drop_draft();
        let is_creature = is_stat_block(&root.fields, walk.search);
        if let Some(declared) =
            root.fields.iter().find(|field| field.role() == Role::Ruleset).filter(|_| front_matter || !is_creature)
        {
            self.declare(declared.value.clone());
        }
        self.contents.blocks.append(&mut walk.found);
        if is_creature {
            if let Some((summary, _)) = self.open_block().filter(|(_, current)| current.is_summary) {
                root.name = root.name.or(summary.name.take());
                self.current
                    .take()
                    .into_iter()
                    .for_each(|current| drop(self.contents.blocks.remove(current.blocks.start)));
            }
            let in_document = front_matter || self.title.is_some();
            let is_summary = front_matter && root.fields.iter().all(|field| field.defense().is_none());
            self.begin(vec![root.into_block()]);
            self.current
                .iter_mut()
                .for_each(|current| (current.in_front_matter, current.is_summary) = (front_matter, is_summary));
            self.contents.blocks.last_mut().into_iter().for_each(|block| block.nothing_below &= in_document);
        } else if let Some(name) = root.name.filter(|_| front_matter) {
            self.title = Some(Title { name, start: root.span.start, level: 1, prose_before: 0, prose_through: 0 });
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
