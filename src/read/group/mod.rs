//! The step, shared by all formats, that finds stat blocks, their names and their descriptions. It first says what
//! each piece of a document is (`items`), and then puts the items together (`document`).

mod breaks;
mod coded;
mod columns;
mod describe;
mod document;
mod flatten;
mod furniture;
mod items;
mod label;
mod merge;
mod names;
mod records;
mod run;
mod strays;
mod table;
mod tiles;
mod wrap;

pub(crate) use names::name_in;

use super::piece::Piece;
use super::{Block, Contents, Malformed, Search};
use crate::model::limits;
use document::Document;

/// Takes a document's pieces as its reader comes by them, and hands on the blocks.
pub(super) struct Finder<'a> {
    search: Search<'a>,
    document: Document<'a>,
    take: &'a mut dyn FnMut(Contents),
    /// After the first fault nothing more is read.
    outcome: Result<(), Malformed>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(search: Search<'a>, take: &'a mut dyn FnMut(Contents)) -> Self {
        Self { search, document: Document::new(search), take, outcome: Ok(()) }
    }

    pub(super) fn read(&mut self, pieces: Vec<Piece>) {
        if self.outcome.is_ok() {
            self.outcome = self.try_to_read(pieces);
        }
    }

    fn try_to_read(&mut self, pieces: Vec<Piece>) -> Result<(), Malformed> {
        if let Some(contents) = self.document.full_portion() {
            (self.take)(within_limits(contents)?);
        }
        self.document.read(furniture::removed(pieces, self.search.vocabulary))
    }

    pub(super) fn finish(self) -> Result<(), Malformed> {
        self.outcome?;
        within_limits(self.document.finish()).map(self.take)
    }
}

fn within_limits(contents: Contents) -> Result<Contents, Malformed> {
    let surplus = |block: &Block| {
        let field = block.fields.iter().filter(|field| field.defense().is_some()).nth(limits::DEFENSE_FIELDS)?;
        let message = format!("one creature is past the limit of {} defense fields", limits::DEFENSE_FIELDS);
        Some(Malformed::new(field.label.extent().start, message))
    };
    contents.blocks.iter().find_map(surplus).map_or(Ok(contents), Err)
}
