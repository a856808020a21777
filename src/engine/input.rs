//! A file's bytes, opened: its text, and how that is laid out.

use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::encoding::{Decoded, decode};
use super::{Job, Options, ReadError};
use crate::diagnostic::UnknownName;
use crate::extract::{DocumentKind, Extract, Progress, extract};
use crate::read::{Format, Layout, may_be_statistic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Text(Format),
    Document(DocumentKind),
}

impl FileKind {
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Format::of_path(path).map(Self::Text).or_else(|| DocumentKind::of_path(path).map(Self::Document))
    }

    pub(crate) fn is_document(self) -> bool {
        matches!(self, Self::Document(_))
    }
}

impl Default for FileKind {
    fn default() -> Self {
        Self::Text(Format::default())
    }
}

impl FromStr for FileKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        DocumentKind::of_extension(name).map_or_else(|| name.parse().map(Self::Text), |kind| Ok(Self::Document(kind)))
    }
}

pub(crate) enum Input<'a> {
    Text(Decoded<'a>, Format),
    /// It cannot be written back.
    Document(Extract),
}

impl<'a> Input<'a> {
    pub(crate) fn open(
        bytes: &'a [u8],
        kind: FileKind,
        encoding: &'static Encoding,
        progress: Progress,
    ) -> Result<Self, ReadError> {
        match kind {
            FileKind::Text(format) => Ok(Self::Text(decode(bytes, encoding)?, format)),
            FileKind::Document(kind) => extract(bytes, kind, may_be_statistic, progress)
                .map(Self::Document)
                .map_err(|why| ReadError::at("", 0, why.message(kind))),
        }
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(decoded, _) => &decoded.text,
            Self::Document(extract) => &extract.text,
        }
    }

    pub(crate) fn job<'job>(&'job self, path: &'job str, options: &'job Options) -> Job<'job> {
        let layout = match self {
            Self::Text(_, format) => Layout::Text(*format),
            Self::Document(extract) => Layout::Extracted(extract),
        };
        Job { layout, path, options }
    }
}
