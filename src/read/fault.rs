use crate::model::limits;

/// Why a file cannot be read, and where.
#[derive(Debug)]
pub(crate) struct Malformed {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

impl Malformed {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }

    pub(super) fn too_deep(offset: usize) -> Self {
        Self::new(offset, format!("this is nested deeper than the limit of {} levels", limits::DOCUMENT_DEPTH))
    }

    pub(super) fn too_wide(offset: usize) -> Self {
        Self::new(offset, format!("this table is wider than the limit of {} columns", limits::TABLE_COLUMNS))
    }
}
