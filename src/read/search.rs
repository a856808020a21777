use crate::model::{Ruleset, Vocabulary};

/// What the search for stat blocks goes by.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    /// The ruleset, where it was chosen. OpenHero and Nephilim have labels of their own.
    pub(crate) ruleset: Option<Ruleset>,
    /// The file's name, less its folders and extension.
    pub(crate) file_name: &'a str,
    pub(crate) rows: &'a Rows,
}

/// What the user says of a CSV or TSV file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    pub(crate) separator: Option<u8>,
    /// The header that it lacks, if it lacks one. A column with an empty name is not read.
    pub(crate) columns: Vec<String>,
}
