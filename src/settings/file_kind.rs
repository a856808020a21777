//! What a file is read as.

use std::path::Path;
use std::str::FromStr;

use serde::Deserialize;

use crate::diagnostic::UnknownName;
use crate::extract::DocumentKind;
use crate::read::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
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

impl TryFrom<String> for FileKind {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        name.parse()
    }
}
