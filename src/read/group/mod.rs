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

use super::flow::Piece;
use super::{Contents, Malformed, Search};

pub(super) fn group(pieces: Vec<Piece>, search: Search) -> Result<Contents, Malformed> {
    let mut document = document::Document::new(search);
    document.read(furniture::removed(pieces, search.vocabulary))?;
    Ok(document.finish())
}
