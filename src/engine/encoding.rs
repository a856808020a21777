//! Bytes to text and back.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;

/// A file's text, and all that it takes to write it back the same way.
pub(crate) struct Decoded<'a> {
    /// A UTF-8 byte order mark stays in it, so that offsets are those of the file.
    pub(crate) text: std::borrow::Cow<'a, str>,
    pub(crate) bytes: &'a [u8],
    pub(crate) encoding: &'static Encoding,
}

pub(crate) fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Decoded<'a>, ReadError> {
    let (mut text, encoding, malformed) = encoding.decode(bytes);
    let bad = if malformed { text.find('\u{fffd}') } else { memchr::memchr(0, text.as_bytes()) };
    if let Some(offset) = bad {
        let message = match malformed {
            true => format!(
                "this is not {} text; save it as UTF-8, or name its encoding, as in `--encoding \
                windows-1252`",
                encoding.name()
            ),
            false => "this holds zero bytes, as UTF-16 with no byte order mark does; save it as \
                UTF-8, or use `--encoding utf-16le`"
                .to_owned(),
        };
        return Err(ReadError::at(&text, offset, message));
    }
    if encoding == UTF_8 && text.len() < bytes.len() {
        text.to_mut().insert(0, '\u{feff}');
    }
    Ok(Decoded { text, bytes, encoding })
}

impl Decoded<'_> {
    fn encode(&self, text: &str) -> Vec<u8> {
        let unit_bytes = match self.encoding {
            encoding if encoding == UTF_16LE => u16::to_le_bytes,
            encoding if encoding == UTF_16BE => u16::to_be_bytes,
            encoding => return encoding.encode(text).0.into_owned(),
        };
        // encoding_rs does not write UTF-16.
        let mark = Encoding::for_bom(self.bytes).map(|_| 0xfeff);
        mark.into_iter().chain(text.encode_utf16()).flat_map(unit_bytes).collect()
    }

    /// New text in the file's own encoding; none if that would change any other byte.
    pub(crate) fn encode_exactly(&self, text: &str) -> Option<Vec<u8>> {
        let bytes = self.encode(text);
        (self.encode(&self.text) == self.bytes && decode(&bytes, self.encoding).is_ok_and(|again| again.text == text))
            .then_some(bytes)
    }
}
