//! The kinds of file that are not text.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DocumentKind {
    Pdf,
    Docx,
    Odt,
    Xlsx,
    Ods,
    /// Word before 2007. It is known only so that it can be refused by name.
    Doc,
    /// Excel before 2007, likewise.
    Xls,
}

impl DocumentKind {
    pub(crate) const READABLE: [Self; 5] = [Self::Pdf, Self::Docx, Self::Odt, Self::Xlsx, Self::Ods];

    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "pdf" => Some(Self::Pdf),
            "docx" | "docm" => Some(Self::Docx),
            "odt" => Some(Self::Odt),
            "xlsx" | "xlsm" => Some(Self::Xlsx),
            "ods" => Some(Self::Ods),
            "doc" => Some(Self::Doc),
            "xls" => Some(Self::Xls),
            _ => None,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Docx => "docx",
            Self::Odt => "odt",
            Self::Xlsx => "xlsx",
            Self::Ods => "ods",
            Self::Doc => "doc",
            Self::Xls => "xls",
        }
    }

    pub(crate) fn is_readable(self) -> bool {
        Self::READABLE.contains(&self)
    }

    pub(crate) fn is_spreadsheet(self) -> bool {
        matches!(self, Self::Xlsx | Self::Ods | Self::Xls)
    }
}
