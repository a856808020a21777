//! The finder's second step: puts items together into stat blocks, and decides what describes each.

mod fields;
mod finishing;
mod tables;
mod titles;

use super::columns;
use super::describe::{describe, inherited};
use super::items::{Item, LONGEST_TITLE, Rank, classify};
use super::names::{is_kin, is_same_name};
use super::records::Walk;
use super::strays::{self, Suspect};
use crate::model::{Class, Role};
use crate::read::data::Data;
use crate::read::piece::{Cell, Piece};
use crate::read::{Block, Contents, Field, Malformed, Search};
use crate::text::CleanText;
use titles::{Family, Title};

/// No stat block has more fields than this before it shows itself to be one, or than this at all.
const MOST_DRAFT_FIELDS: usize = 256;
const MOST_FIELDS: usize = 1024;
/// How many creatures of a table that goes on in others may share the text below it.
const MOST_SHARING: usize = 64;
/// A longer paragraph was joined from so many lines that its spare room counts.
const LONGEST_LOOSE: usize = 4096;

/// How far the newest block has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Only its front matter has been read, so the first title is its own.
    FrontMatter,
    /// Its fields are still coming.
    Fields,
    /// Prose has come since the last field, so a label may be a paragraph's title.
    Interrupted,
    /// It takes no more fields, and only its description goes on.
    Closed,
}

/// The newest block, or the blocks of the newest table.
struct Current {
    blocks: std::ops::Range<usize>,
    rank: Rank,
    stage: Stage,
}

pub(super) struct Document<'a> {
    search: Search<'a>,
    contents: Contents,
    /// The latest title that no block has taken, and the plain ones that it has replaced.
    title: Option<Title>,
    passed_titles: Vec<Title>,
    /// The headings that the waiting title stands under, with no block since.
    parents: Vec<Title>,
    /// The latest name, which a second table under one title shares.
    last_name: Option<String>,
    family: Option<Family>,
    current: Option<Current>,
    /// Fields that are not yet known to be a creature's, and the lines that they came from.
    draft: Vec<Field>,
    draft_lines: Vec<CleanText>,
    /// A type line or tags, which the next block keeps.
    preamble: Vec<Field>,
    /// Paragraphs that wait to learn whose they are.
    prose: Vec<CleanText>,
    /// The block that front matter gave.
    front_matter: Option<usize>,
    suspects: Vec<Suspect>,
    /// The rows of a cut table that its next piece needs in front of it.
    carried_rows: Vec<Vec<Cell>>,
}

impl<'a> Document<'a> {
    pub(super) fn new(search: Search<'a>) -> Self {
        Self {
            search,
            contents: Contents::default(),
            title: None,
            passed_titles: Vec::new(),
            parents: Vec::new(),
            last_name: None,
            family: None,
            current: None,
            draft: Vec::new(),
            draft_lines: Vec::new(),
            preamble: Vec::new(),
            prose: Vec::new(),
            front_matter: None,
            suspects: Vec::new(),
            carried_rows: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, pieces: Vec<Piece>) -> Result<(), Malformed> {
        for item in columns::split(classify(pieces, self.search)) {
            self.suspects.extend(strays::suspect(&item, self.search.vocabulary));
            match item {
                Item::Title(text, rank) => self.title(text, rank),
                Item::Short(line) => self.short_line(line),
                Item::Section(text, rank) => self.section(text, rank),
                Item::TypeLine(text) => self.type_line(text),
                Item::Fields { fields, line } => self.fields(fields, line),
                Item::Entry(block) => self.entry(*block),
                Item::Aside(block) => self.contents.blocks.push(*block),
                Item::Prose(text) => self.paragraph(text),
                Item::Table(table) => self.table(table)?,
                Item::Columns(columns) => self.spaced_columns(columns),
                Item::Stray(_) => {}
                Item::Records(node) => self.records(&node, false),
                Item::FrontMatter(node) => self.records(&node, true),
            }
        }
        Ok(())
    }

    fn advance(&mut self, from: Stage, to: Stage) {
        self.current.iter_mut().filter(|current| current.stage == from).for_each(|current| current.stage = to);
    }

    /// The block that takes further fields.
    fn open_block(&mut self) -> Option<(&mut Block, &mut Current)> {
        let current =
            self.current.as_mut().filter(|current| current.stage != Stage::Closed && current.blocks.len() == 1)?;
        let block = self.contents.blocks.get_mut(current.blocks.start)?;
        (block.fields.len() < MOST_FIELDS).then_some((block, current))
    }

    fn paragraph(&mut self, mut text: CleanText) {
        if text.len() > LONGEST_LOOSE {
            text.shrink();
        }
        if text.len() > LONGEST_TITLE || text.as_str().ends_with('.') {
            self.drop_draft();
            self.advance(Stage::FrontMatter, Stage::Interrupted);
            self.advance(Stage::Fields, Stage::Interrupted);
        }
        self.prose.push(text);
    }

    fn type_line(&mut self, text: CleanText) {
        self.preamble.retain(|field| field.known.is_none());
        self.preamble.push(Field::of_type_line(text, &self.search.vocabulary.labels));
    }

    /// A block in one line. It keeps the waiting title, unless it has another name.
    fn entry(&mut self, mut block: Block) {
        self.drop_draft();
        if let Some(title) = self.title.as_ref().filter(|title| title.rank < Rank::Plain) {
            self.last_name = Some(title.name.clone());
        }
        if let Some((name, title)) = block.name.as_mut().zip(self.last_name.as_ref())
            && self.search.vocabulary.is(Class::Variety, name)
        {
            *name = format!("{title}, {name}");
        }
        match block.name.as_ref().zip(self.title.as_ref()) {
            Some((name, title)) if is_same_name(name, &title.name) => block.name = None,
            Some((name, title)) if title.rank < Rank::Plain && is_kin(&title.name, name) => {}
            Some(_) => self.title = None,
            // A second line of statistics under one title is the same creature again.
            None if self.title.is_none() && self.prose.is_empty() && block.name.is_none() => {
                block.name.clone_from(&self.last_name)
            }
            None => {}
        }
        self.begin(vec![block]);
    }

    fn declare(&mut self, ruleset: CleanText) {
        self.search.ruleset = self.search.ruleset.or(ruleset.as_str().parse().ok());
        self.contents.ruleset.get_or_insert(ruleset);
    }

    /// Starts new blocks, which take the waiting title and the prose under it.
    fn begin(&mut self, mut blocks: Vec<Block>) {
        let title = self.title.take();
        let several = blocks.len() > 1;
        for block in &mut blocks {
            if let Some(at) =
                block.fields.iter().position(|field| field.role() == Role::Name && !field.value.is_empty())
            {
                block.name = Some(block.fields.remove(at).value.as_str().to_owned());
            }
            if let Some(title) = &title {
                block.name.get_or_insert_with(|| title.name.clone());
                block.rating = title.rating.clone().filter(|_| !several);
                block.span.start = title.start;
                block.anchor = if several { block.anchor } else { title.start };
            }
            block.nothing_below = block.description.is_empty();
            block.preamble.clone_from(&self.preamble);
        }
        self.preamble.clear();
        self.parents.clear();
        let rank = title.as_ref().map(|title| title.rank).or(self.current.as_ref().map(|current| current.rank));
        // A wide table that goes on in a second one shares the text below with it.
        let goes_on = title.is_none() && self.prose.is_empty() && several;
        let earlier = self.current.take_if(|current| {
            goes_on
                && (2..MOST_SHARING).contains(&current.blocks.len())
                && current.blocks.end == self.contents.blocks.len()
        });
        let own_text = title.as_ref().map_or(self.prose.len(), |title| title.prose_through);
        let intro = self.prose.split_off(own_text.min(self.prose.len()));
        let name = blocks.first().and_then(|block| block.name.as_deref()).unwrap_or_default();
        self.end_before(title.as_ref().map_or(own_text, |title| title.prose_before), name);
        self.last_name = title.map(|title| title.name).or(self.last_name.take());
        let first = earlier.map_or(self.contents.blocks.len(), |current| current.blocks.start);
        self.contents.blocks.append(&mut blocks);
        let blocks = first..self.contents.blocks.len();
        describe(&mut self.contents.blocks[blocks.clone()], intro, false);
        self.current = Some(Current { blocks, rank: rank.unwrap_or(Rank::Heading(0)), stage: Stage::Fields });
    }

    /// Gives the first `count` waiting paragraphs to the current blocks, which are then done.
    fn end_description(&mut self, count: usize) {
        let mut paragraphs: Vec<CleanText> = self.prose.drain(..count.min(self.prose.len())).collect();
        self.title = None;
        self.passed_titles.clear();
        let Some(current) = self.current.take() else { return };
        let blocks = &mut self.contents.blocks[current.blocks];
        if let Some(family) = &self.family {
            let pointed_to = inherited(&paragraphs, &family.intro);
            if pointed_to.is_empty() {
                blocks.iter_mut().for_each(|block| family.describe(block));
            }
            paragraphs.extend(pointed_to);
        }
        describe(blocks, paragraphs, true);
    }

    fn records(&mut self, node: &Data, front_matter: bool) {
        let mut walk = Walk { search: self.search, found: Vec::new() };
        let root = walk.root(node);
        self.drop_draft();
        let is_creature = root.is_stat_block(walk.search);
        if let Some(declared) =
            root.fields.iter().find(|field| field.role() == Role::Ruleset).filter(|_| front_matter || !is_creature)
        {
            self.declare(declared.value.clone());
        }
        self.contents.blocks.append(&mut walk.found);
        if is_creature {
            let in_document = front_matter || self.title.is_some();
            self.begin(vec![root.into_block()]);
            self.contents.blocks.last_mut().into_iter().for_each(|block| block.nothing_below &= in_document);
            if front_matter {
                self.advance(Stage::Fields, Stage::FrontMatter);
                self.front_matter = Some(self.contents.blocks.len() - 1);
            }
        } else if front_matter {
            self.preamble = root.fields.into_iter().filter(|field| field.label.as_str() == "tags").collect();
            self.title = root.name.map(|name| Title::of_page(name, root.span.start));
        }
    }
}
