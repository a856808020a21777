//! The zip archive, and how much may be unpacked from it.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::Xml;
use crate::extract::Unreadable;
use crate::model::limits;

/// How Office's files began before 2007, and how its locked files still begin.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: u64,
}

/// A link from one part of a Word or Excel file to another.
pub(super) struct Relation {
    pub(super) id: String,
    kind: String,
    pub(super) part: String,
}

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        if bytes.starts_with(COMPOUND_FILE) {
            let name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            let is_locked = memchr::memmem::find(bytes, &name).is_some();
            return Err(if is_locked { Unreadable::Locked } else { Unreadable::OldFormat });
        }
        let fault = if bytes.starts_with(b"PK") { Unreadable::Damaged } else { Unreadable::Misnamed };
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(|_| fault)?, bytes_left: limits::FILE_BYTES })
    }

    pub(super) fn part(&mut self, name: &str) -> Result<String, Unreadable> {
        self.optional_part(name)?.ok_or(Unreadable::Damaged)
    }

    pub(super) fn optional_part(&mut self, name: &str) -> Result<Option<String>, Unreadable> {
        let file = match self.zip.by_name(name) {
            Ok(file) => file,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => return Err(Unreadable::Locked),
            Err(_) => return Err(Unreadable::Damaged),
        };
        if file.size() > self.bytes_left {
            return Err(Unreadable::UnpacksTooLarge);
        }
        // The size that an archive declares may be false.
        let mut bytes = Vec::new();
        file.take(self.bytes_left + 1).read_to_end(&mut bytes).map_err(|_| Unreadable::Damaged)?;
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or(Unreadable::UnpacksTooLarge)?;
        Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    /// The name of the document or workbook in a Word or Excel file.
    pub(super) fn main_part(&mut self) -> Result<String, Unreadable> {
        let main = self.relations("")?.into_iter().find(|relation| relation.kind == "officeDocument");
        Ok(main.ok_or(Unreadable::Misnamed)?.part)
    }

    pub(super) fn relations(&mut self, part: &str) -> Result<Vec<Relation>, Unreadable> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let source = self.optional_part(&format!("{folder}_rels/{name}.rels"))?.unwrap_or_default();
        let mut xml = Xml::new(&source);
        let mut relations = Vec::new();
        while let Some(tag) = xml.find("Relationship")? {
            let (Some(id), Some(kind), Some(target)) = (tag.get("Id"), tag.get("Type"), tag.get("Target")) else {
                continue;
            };
            let part = part_at(folder, &target);
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            relations.push(Relation { id: id.into_owned(), kind, part });
        }
        Ok(relations)
    }

    /// The part of this kind, or no text if there is none.
    pub(super) fn related(&mut self, relations: &[Relation], kind: &str) -> Result<String, Unreadable> {
        let relation = relations.iter().find(|relation| relation.kind == kind);
        relation.map_or(Ok(String::new()), |relation| self.part(&relation.part))
    }

    /// The content of an OpenDocument file.
    pub(super) fn open_content(&mut self) -> Result<String, Unreadable> {
        if self.optional_part("META-INF/manifest.xml")?.is_some_and(|list| list.contains(":encryption-data")) {
            return Err(Unreadable::Locked);
        }
        self.optional_part("content.xml")?.ok_or(Unreadable::Misnamed)
    }
}

/// The name of the part that `target` leads to from this folder.
fn part_at(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/")
}
