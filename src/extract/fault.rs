//! Why a document gives no text, and what to do about it.

use super::DocumentKind;
use crate::model::limits;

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
            #[cfg(not(all(feature = "office", feature = "pdf")))]
            Self::NotBuiltIn => {
                let feature = if kind == DocumentKind::Pdf { "pdf" } else { "office" };
                format!("this build does not read .{extension}; build it with the `{feature}` feature")
            }
        }
    }
}
