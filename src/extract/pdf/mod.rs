//! PDF: the text in the order that the document draws it, less running headers and footers.

mod font;
mod furniture;
mod headings;
mod layout;
mod line;
mod matrix;
mod page;
mod painter;
mod table;

use lopdf::{DecompressError, Document, Error, LoadOptions};

use super::{Extract, Gap, Progress, Unreadable};
use crate::model::limits;
use page::{Page, PageReader};

/// How far into a file its header may stand.
const HEADER_WITHIN: usize = 1024;

pub(super) fn read(bytes: &[u8], progress: Progress) -> Result<Extract, Unreadable> {
    let document = open(bytes)?;
    let ids: Vec<_> = document.page_iter().collect();
    let mut reader = PageReader::new(&document);
    let mut pages = Vec::new();
    for &id in &ids {
        pages.push(reader.page(id)?);
        progress(pages.len(), ids.len());
    }
    furniture::remove(&mut pages);
    pages.iter_mut().for_each(|page| headings::restore(&mut page.lines));
    match cause_of_no_text(&pages) {
        Some(cause) => Err(cause),
        None => layout::write(&pages),
    }
}

fn open(bytes: &[u8]) -> Result<Document, Unreadable> {
    if memchr::memmem::find(&bytes[..bytes.len().min(HEADER_WITHIN)], b"%PDF-").is_none() {
        return Err(Unreadable::Misnamed);
    }
    let options = LoadOptions::with_max_decompressed_size(limits::FILE_BYTES as usize);
    let document = Document::load_mem_with_options(bytes, options).map_err(|error| cause(&error))?;
    // A file that opens with no password has been unlocked by now.
    if document.is_encrypted() { Err(Unreadable::Locked) } else { Ok(document) }
}

fn cause(error: &Error) -> Unreadable {
    match error {
        Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) | Error::Decryption(_) => Unreadable::Locked,
        Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => Unreadable::UnpacksTooLarge,
        _ => Unreadable::Damaged,
    }
}

fn cause_of_no_text(pages: &[Page]) -> Option<Unreadable> {
    let gives_text = |page: &Page| !page.lines.is_empty() && page.gap() != Some(Gap::UnknownLetters);
    if pages.iter().any(gives_text) {
        return None;
    }
    match pages.iter().filter_map(Page::gap).min() {
        Some(Gap::Damaged) => Some(Unreadable::Damaged),
        Some(Gap::UnknownLetters) => Some(Unreadable::UnknownLetters),
        Some(Gap::OnlyPictures) => Some(Unreadable::Scan),
        None if pages.is_empty() => Some(Unreadable::Damaged),
        // Letters that were turned into outlines are drawings too.
        None => pages.iter().any(|page| page.has_drawings).then_some(Unreadable::Scan),
    }
}
