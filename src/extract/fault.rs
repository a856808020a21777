//! Why a document gives no text, and what to do about it.

use std::fmt;

use super::DocumentKind;
use crate::model::limits;

/// A limit that only one kind of document has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limit {
    PageDrawing,
    FileDrawing,
    PageLetters,
    NestedDrawings,
    FontTables,
    PackedObjects,
    Values,
    Nesting,
    CellStyles,
}

impl Limit {
    pub(super) const fn most(self) -> usize {
        match self {
            Self::PageDrawing => 64 << 20,
            Self::FileDrawing => 512 << 20,
            Self::PageLetters => 1_000_000,
            Self::NestedDrawings => 32,
            Self::FontTables => 32 << 20,
            Self::PackedObjects => 8 << 20,
            Self::Values => 3_000_000,
            Self::Nesting => limits::DOCUMENT_DEPTH,
            Self::CellStyles => 65_536,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mebibytes) = (self.most(), self.most() >> 20);
        f.write_str("the limit of ")?;
        match self {
            Self::PageDrawing => write!(f, "{mebibytes} MiB of drawing on one page"),
            Self::FileDrawing => write!(f, "{mebibytes} MiB of drawing in one file"),
            Self::PageLetters => write!(f, "{most} letters on one page"),
            Self::NestedDrawings => write!(f, "{most} drawings, one inside another"),
            Self::FontTables => write!(f, "{mebibytes} MiB of font tables"),
            Self::PackedObjects => write!(f, "{mebibytes} MiB for one stream of objects"),
            Self::Values => write!(f, "{} million values in its objects", most / 1_000_000),
            Self::Nesting => write!(f, "{most} levels of nesting"),
            Self::CellStyles => write!(f, "{most} cell styles"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    Empty,
    Damaged,
    /// Its first bytes are not those of its kind.
    Misnamed,
    Locked,
    /// It holds pictures and no text.
    Scan,
    /// Its fonts do not say which letters they draw.
    UnknownLetters,
    OldFormat,
    TooLarge,
    UnpacksTooLarge,
    TooMuchText,
    Past(Limit),
    #[cfg(not(all(feature = "office", feature = "pdf")))]
    NotBuiltIn,
}

impl Unreadable {
    pub(crate) fn message(self, kind: DocumentKind) -> String {
        let extension = kind.extension();
        let mebibytes = limits::FILE_BYTES >> 20;
        let recognise = "run it through text recognition (OCR), and try the file that this gives";
        match self {
            Self::Empty => "the file is empty; download or save it again".into(),
            Self::Damaged => "the file is damaged or cut short; download or save it again".into(),
            Self::Misnamed => format!(
                "this is not a .{extension} file, or its start is damaged; give it the ending of what it is, or save it again"
            ),
            Self::Locked => "the file is locked with a password; open it, and save a copy with no password".into(),
            Self::Scan => format!("the file has no text, only pictures, as a scan does; {recognise}"),
            Self::UnknownLetters => format!("the file's fonts do not say which letters they draw; {recognise}"),
            Self::OldFormat if kind.is_spreadsheet() => {
                "this is Excel's old .xls format, which is not read; open it, and save it as .xlsx".into()
            }
            Self::OldFormat => {
                "this is Word's old .doc format, which is not read; open it, and save it as .docx".into()
            }
            Self::TooLarge => format!("the file is larger than the limit of {mebibytes} MiB; split it into parts"),
            Self::UnpacksTooLarge => {
                format!("the file unpacks to more than the limit of {mebibytes} MiB; split it into parts")
            }
            Self::TooMuchText => format!(
                "the file is past the limit of {} MiB of text, or {} million lines and cells; split it into parts",
                limits::EXTRACTED_BYTES >> 20,
                limits::EXTRACTED_MARKS / 1_000_000
            ),
            Self::Past(limit) => format!("the file is past {limit}; save a smaller or simpler copy"),
            #[cfg(not(all(feature = "office", feature = "pdf")))]
            Self::NotBuiltIn => {
                let feature = if kind == DocumentKind::Pdf { "pdf" } else { "office" };
                format!("this build does not read .{extension}; build it with the `{feature}` feature")
            }
        }
    }
}
