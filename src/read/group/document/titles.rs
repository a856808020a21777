//! Which title is a creature's name, and which is its family's.

use super::{Document, Stage};
use crate::model::Class;
use crate::read::group::items::Rank;
use crate::read::group::names::{is_kin, is_level_line, is_same_name, is_title, name_in, rating_in};
use crate::read::piece::{Line, Opening};
use crate::read::{Block, Field};
use crate::text::{CleanText, Span};

/// How many paragraphs a family of creatures may share, and how many titles back its own may stand.
const MOST_SHARED: usize = 32;
const MOST_PASSED: usize = 16;
/// How many lines of one word may stand between a rated name and its statistics.
const MOST_TRAITS: usize = 12;

pub(super) struct Title {
    pub(super) name: String,
    pub(super) start: usize,
    pub(super) rank: Rank,
    /// It has a challenge rating, as only a creature's name does.
    is_rated: bool,
    pub(super) rating: Option<String>,
    /// How much of the waiting prose stood before it, and how much up to and with it.
    pub(super) prose_before: usize,
    pub(super) prose_through: usize,
}

impl Title {
    pub(super) fn of_page(name: String, start: usize) -> Self {
        Self { name, start, rank: Rank::Heading(1), is_rated: false, rating: None, prose_before: 0, prose_through: 0 }
    }

    pub(super) fn at_start_of_prose(self) -> Self {
        Self { prose_before: 0, prose_through: 1, ..self }
    }
}

/// A title that had prose and no block, and what the creatures under it share.
pub(super) struct Family {
    name: String,
    rank: Rank,
    pub(super) intro: Vec<CleanText>,
}

impl Family {
    fn new(title: &Title, prose: &[CleanText]) -> Self {
        let intro = prose.iter().skip(title.prose_through).take(MOST_SHARED).cloned().collect();
        Self { name: title.name.clone(), rank: title.rank, intro }
    }

    /// What is said of golems holds for the Clay Golem. What is said under "Monsters" holds for nobody.
    pub(super) fn describe(&self, block: &mut Block) {
        if block.name.as_ref().is_some_and(|name| is_kin(&self.name, name)) {
            block.description.splice(..0, self.intro.iter().cloned());
            block.family.get_or_insert_with(|| self.name.clone());
        }
    }
}

impl Document<'_> {
    pub(super) fn short_line(&mut self, line: Line) {
        let goes_on = line.opening == Opening::NextLine;
        let is_subtitle = goes_on && self.title.as_ref().is_some_and(|title| title.prose_through == self.prose.len());
        let opens_as_blocks_do = |first: &Field| {
            self.contents
                .blocks
                .last()
                .and_then(|block| block.fields.first())
                .is_none_or(|usual| usual.has_label_of(first))
        };
        let is_among_fields = self.draft.first().is_some_and(|first| goes_on || opens_as_blocks_do(first));
        if is_subtitle || is_among_fields { self.paragraph(line.text) } else { self.title(line.text, Rank::Plain) }
    }

    /// "Attributes" after "Summoning a Wight" leads back to the heading that both stand under.
    pub(super) fn section(&mut self, text: CleanText, rank: Rank) {
        if is_level_line(text.as_str()) {
            self.rate_title(&text);
        }
        // A heading such as "Immunities" tells what the paragraphs under it are about.
        if self.title.is_none() && self.draft.is_empty() && !self.search.vocabulary.is(Class::Section, text.as_str()) {
            self.prose.push(text);
        }
        self.advance(Stage::Fields, Stage::Interrupted);
        if self.title.as_ref().is_some_and(|title| rank < title.rank && title.rank < Rank::Bold)
            && let Some(at) = self.parents.iter().rposition(|parent| parent.rank < rank)
        {
            let (prose_before, prose_through) = (0, 0);
            self.title = self.parents.drain(at..).next().map(|parent| Title { prose_before, prose_through, ..parent });
        }
    }

    /// The line over a creature's level is its name, whatever heading stands over that.
    fn rate_title(&mut self, level: &CleanText) {
        let Some(title) = self.title.as_mut().filter(|_| self.draft.is_empty()) else { return };
        match self.prose.get(title.prose_through..).unwrap_or_default() {
            [] => {}
            [name] if is_title(name.as_str(), self.search.vocabulary) && !is_same_name(name.as_str(), &title.name) => {
                // A subtitle does not repeat the words of its title.
                if is_kin(name.as_str(), &title.name) {
                    title.name = name_in(name.as_str());
                }
            }
            _ => return,
        }
        title.is_rated = true;
        let label = CleanText::standing_for("Level", Span::at(level.extent().start));
        self.preamble.push(Field::new(label, level.clone(), &self.search.vocabulary.labels));
    }

    pub(super) fn title(&mut self, text: CleanText, rank: Rank) {
        let (name, rating) = (name_in(text.as_str()), rating_in(text.as_str()).map(str::to_owned));
        let is_rated = rating.is_some();
        if let Some((block, current)) = self.open_block().filter(|(_, current)| current.stage == Stage::FrontMatter) {
            (current.stage, current.rank) = (Stage::Fields, rank);
            block.name.get_or_insert(name);
            block.rating = rating;
            return;
        }
        // A pasted page has each trait on a line of its own.
        let has_only_traits = |title: &Title| {
            let since = self.prose.get(title.prose_through..).unwrap_or_default();
            since.len() <= 1 || since.len() < MOST_TRAITS && since.iter().all(|line| !line.as_str().contains(' '))
        };
        let outranks = |title: &Title| title.rank < Rank::Plain || title.is_rated && has_only_traits(title);
        if rank == Rank::Plain && name.len() == text.len() && self.title.as_ref().is_some_and(outranks) {
            return self.prose.push(text);
        }
        self.drop_draft();
        // Only the tags of the page outlast a title.
        self.preamble.retain(|field| field.label.as_str() == "tags");
        if rank < Rank::Plain {
            self.end_entry(rank);
        } else if let Some(passed) = self.title.take() {
            self.passed_titles.drain(..self.passed_titles.len().saturating_sub(MOST_PASSED));
            self.passed_titles.push(passed);
        }
        let (start, prose_before) = (text.extent().start, self.prose.len());
        self.prose.push(text);
        self.title = Some(Title { name, start, rank, is_rated, rating, prose_before, prose_through: self.prose.len() });
    }

    /// A heading ends the fields of any block, and the description of one that is not above it.
    fn end_entry(&mut self, rank: Rank) {
        let family =
            self.title.as_ref().filter(|parent| parent.rank < rank).map(|parent| Family::new(parent, &self.prose));
        self.parents.extend(self.title.take());
        self.parents.retain(|parent| parent.rank < rank);
        self.current.iter_mut().for_each(|current| current.stage = Stage::Closed);
        if self.current.as_ref().is_none_or(|current| rank <= current.rank) {
            self.end_description(self.prose.len());
            self.last_name = None;
        }
        self.family = family.or(self.family.take().filter(|family| family.rank < rank));
    }

    /// Ends the current description, where the title of the creature called `next` has `count` paragraphs before it.
    /// Plain text has no ranks, so a family's title is known by its members' names.
    pub(super) fn end_before(&mut self, count: usize, next: &str) {
        let current = self.current.as_ref().map_or(&[][..], |current| &self.contents.blocks[current.blocks.clone()]);
        let is_current = |title: &Title| {
            current.iter().filter_map(|block| block.name.as_ref()).any(|name| is_kin(&title.name, name))
        };
        // "Phantom", and then "Phantoms are ..."
        let is_introduced = |title: &Title| {
            let opening = self.prose.get(title.prose_through).and_then(|text| text.as_str().split_once(" are "));
            opening.is_some_and(|(subject, _)| is_kin(&title.name, subject) && is_kin(subject, &title.name))
        };
        let head = self
            .passed_titles
            .iter()
            .find(|title| (is_kin(&title.name, next) || is_introduced(title)) && !is_current(title));
        let family = head.map(|title| Family::new(title, &self.prose[..count.min(self.prose.len())]));
        self.end_description(head.map_or(count, |title| title.prose_before));
        self.prose.clear();
        self.family =
            family.or(self.family.take().filter(|family| family.rank < Rank::Plain || is_kin(&family.name, next)));
    }
}
