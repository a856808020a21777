//! Opens a PDF's objects, within the limits.

use std::cell::Cell;

use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId};

use crate::extract::{Limit, Unreadable};

/// How far into a file its header may stand.
const HEADER_WITHIN: usize = 1024;

thread_local! {
    /// How many values the file being opened has given. lopdf's filter is a plain function, so it can count nowhere else.
    static VALUES: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(super) fn open(bytes: &[u8]) -> Result<Document, Unreadable> {
    if memchr::memmem::find(&bytes[..bytes.len().min(HEADER_WITHIN)], b"%PDF-").is_none() {
        return Err(Unreadable::Misnamed);
    }
    let mut document = load(bytes, false)?;
    // The file's index of its objects may be wrong, though they are all there.
    if !document.is_encrypted() && document.page_iter().next().is_none() {
        drop(document);
        document = load(bytes, true)?;
    }
    // A file that opens with no password has been unlocked by now.
    if document.is_encrypted() { Err(Unreadable::Locked) } else { Ok(document) }
}

fn load(bytes: &[u8], force_reconstruct: bool) -> Result<Document, Unreadable> {
    let limited = LoadOptions::with_max_decompressed_size(Limit::PackedObjects.most());
    VALUES.set(Some(0));
    let loaded =
        Document::load_mem_with_options(bytes, LoadOptions { filter: Some(admit), force_reconstruct, ..limited });
    if VALUES.take() > Some(Limit::Values.most()) {
        return Err(Unreadable::Past(Limit::Values));
    }
    loaded.map_err(|error| match error {
        Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) | Error::Decryption(_) => Unreadable::Locked,
        Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => Unreadable::Past(Limit::PackedObjects),
        _ => Unreadable::Damaged,
    })
}

/// Lets objects in up to the limit. A value takes sixty times the room of its text, and that text may be packed.
fn admit(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    // The tags for screen readers are most of a large book's objects, and are not used.
    if object.as_dict().is_ok_and(|tag| tag.has_type(b"StructElem") || tag.has(b"S") && tag.has(b"P") && tag.has(b"K"))
    {
        return None;
    }
    VALUES.set(VALUES.get().map(|count| count.saturating_add(values_in(object))));
    // lopdf keeps what is given back only for a packed object, which a stream never is.
    let kept = || if object.as_stream().is_ok() { Object::Null } else { object.clone() };
    (VALUES.get() <= Some(Limit::Values.most())).then(|| (id, kept()))
}

fn values_in(object: &Object) -> usize {
    1 + match object {
        Object::Array(items) => items.iter().map(values_in).sum(),
        Object::Dictionary(entries) => entries.iter().map(|(_, value)| values_in(value)).sum(),
        _ => 0,
    }
}
