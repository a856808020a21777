//! From the bytes of a PDF, Word or spreadsheet file to its text, with marks for the layout. Knows
//! nothing of stat blocks.

// Without one of the readers, the marks and faults that only it gives are never made.
#![cfg_attr(not(all(feature = "office", feature = "pdf")), allow(dead_code))]

mod fault;
mod kind;
#[cfg(feature = "office")]
mod office;
#[cfg(feature = "pdf")]
mod pdf;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use fault::{Limit, Unreadable};
pub(crate) use kind::DocumentKind;
pub(crate) use text::{Break, Extract, Gap, Mark, Place};

use crate::model::limits;

/// Told how many pages are done, and of how many.
pub(crate) type Progress<'a> = &'a dyn Fn(usize, usize);

/// Says whether a line may be a part of what is sought, so that it is not taken for a footer or cut off by a box.
pub(crate) type IsSought = fn(&str) -> bool;

pub(crate) fn extract(
    bytes: &[u8],
    kind: DocumentKind,
    is_sought: IsSought,
    progress: Progress,
) -> Result<Extract, Unreadable> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    if bytes.is_empty() {
        return Err(Unreadable::Empty);
    }
    // The crates that open these files are not ours, and one that panics has met a damaged file.
    let extract = catch_unwind(AssertUnwindSafe(|| read(bytes, kind, is_sought, progress)))
        .unwrap_or(Err(Unreadable::Damaged))?;
    extract.within_limits()?;
    Ok(extract)
}

#[cfg_attr(not(feature = "pdf"), allow(unused_variables))]
fn read(bytes: &[u8], kind: DocumentKind, is_sought: IsSought, progress: Progress) -> Result<Extract, Unreadable> {
    match kind {
        #[cfg(feature = "pdf")]
        DocumentKind::Pdf => pdf::read(bytes, is_sought, progress),
        #[cfg(feature = "office")]
        DocumentKind::Docx => office::docx::read(bytes, is_sought),
        #[cfg(feature = "office")]
        DocumentKind::Odt => office::odt::read(bytes, is_sought),
        #[cfg(feature = "office")]
        DocumentKind::Xlsx => office::xlsx::read(bytes),
        #[cfg(feature = "office")]
        DocumentKind::Ods => office::ods::read(bytes),
        DocumentKind::Doc | DocumentKind::Xls => Err(Unreadable::OldFormat),
        #[cfg(not(all(feature = "office", feature = "pdf")))]
        _ => Err(Unreadable::NotBuiltIn),
    }
}
