//! Sizes past which input is refused, so that time and memory stay linear.

pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// A document is held whole, and takes many times its size.
pub(crate) const DOCUMENT_BYTES: u64 = 64 << 20;
pub(crate) const FIELD_BYTES: usize = 16 << 10;
pub(crate) const FIELD_ENTRIES: usize = 512;
pub(crate) const DEFENSE_FIELDS: usize = 32;
pub(crate) const BRACKET_DEPTH: usize = 16;
pub(crate) const DOCUMENT_DEPTH: usize = 128;
pub(crate) const TABLE_COLUMNS: usize = 256;
/// The most kinds of weapon that a lint tries.
pub(crate) const ARMORY: usize = 4096;
/// The text of one PDF, Word or spreadsheet file.
pub(crate) const EXTRACTED_BYTES: usize = 64 << 20;
/// Its lines, cells and changes of style.
pub(crate) const EXTRACTED_MARKS: usize = 2_000_000;
