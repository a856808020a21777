//! How much of a file is held at once. Pieces, trees and blocks take many times the room of their text, so a large file
//! goes through in portions. Each size is above what a long book needs, or is cut where no stat block goes on.

/// A fuzzer's inputs are short, and should be cut too.
const SCALE: usize = if cfg!(fuzzing) { 1 } else { 1000 };

/// Lines and cells that a reader gathers before it looks for a place to hand them over.
pub(super) const LINES: usize = 8 * SCALE;
/// It accepts a worse place after each so many more.
pub(super) const MORE_LINES: usize = 3 * SCALE;
/// Bytes of one line, past which the next sentence starts a new paragraph. Some files have no line breaks at all.
pub(super) const LINE_BYTES: usize = 128 * SCALE;
/// A table with labels down its side has fewer rows than this for one set of creatures.
pub(super) const FEWEST_ROWS: usize = 128;
/// Keys and values in one list or map. No single creature has so many.
pub(super) const NODES: usize = 80 * SCALE;
/// Bytes that are given to a parser which builds a tree of its own.
pub(super) const PARSED_BYTES: usize = 256 * SCALE;
/// Fields and paragraphs of the blocks that are judged together.
pub(super) const FIELDS: usize = 32 * SCALE;
/// What a block counts for against that, apart from its fields.
pub(super) const FIELDS_PER_BLOCK: usize = 16;
/// Blocks or paragraphs after a creature, past which its description is over.
pub(super) const DESCRIPTION: usize = 20 * SCALE;
