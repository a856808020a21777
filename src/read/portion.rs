//! How much of a sheet or a list of records is held at once. Cells and trees take many times the room of their text.
//! A document is held whole, since each of its creatures helps to find the others.

/// A fuzzer's inputs are short, and should be cut too.
const SCALE: usize = if cfg!(fuzzing) { 1 } else { 1000 };

/// Cells of a sheet.
pub(super) const CELLS: usize = 8 * SCALE;
/// A table with labels down its side has fewer rows than this for one set of creatures.
pub(super) const FEWEST_ROWS: usize = 128;
/// Keys and values in one list or map. No single creature has so many.
pub(super) const NODES: usize = 80 * SCALE;
