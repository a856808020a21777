//! The one step, shared by all formats, that finds stat blocks, their names and their descriptions.

mod describe;
mod document;
mod inline;
mod label;
mod names;
mod records;
mod table;
mod wrap;

use super::flow::Piece;
use super::{Contents, Malformed, Search};

pub(super) fn group(pieces: Vec<Piece>, search: Search) -> Result<Contents, Malformed> {
    let mut document = document::Document::new(search);
    document.read(pieces)?;
    Ok(document.finish())
}
