//! The files that the page has open, as last read.

use std::collections::HashMap;

use serde::Deserialize;
use specdef::page::{self, Opened};
use specdef::{Creature, Diagnostic, Options, ReadError};

use crate::views::{self, FileView};

pub struct Book {
    pub path: String,
    pub opened: Opened,
    pub options: Options,
    pub creatures: Vec<Creature>,
    strays: Vec<Diagnostic>,
}

/// The `specdef.toml` that governs a file.
#[derive(Deserialize)]
pub struct Governed {
    toml: String,
    /// The file's path from the folder of that file.
    path: String,
}

#[derive(Deserialize)]
pub struct ReadRequest {
    id: u32,
    path: String,
    /// Its text as edited. With none, it comes as bytes, unless it is a document that is open already.
    text: Option<String>,
    is_open: bool,
    encoding: String,
    /// It was chosen by itself, and not found in a folder.
    is_named: bool,
    settings: Governed,
}

type OptionsFor = Box<dyn Fn(&str) -> Option<Options>>;

#[derive(Default)]
pub struct Shelf {
    books: HashMap<u32, Book>,
    /// The settings last used, since a folder's files share them.
    settings: Option<(String, OptionsFor)>,
}

impl Shelf {
    pub fn book(&self, id: u32) -> Result<&Book, String> {
        self.books.get(&id).ok_or_else(|| "that file is no longer open".to_owned())
    }

    pub fn close(&mut self, ids: &[u32]) {
        ids.iter().for_each(|id| drop(self.books.remove(id)));
    }

    pub fn creatures<'a>(&'a self, ids: &'a [u32]) -> impl Iterator<Item = (&'a Creature, &'a Options)> {
        let books = ids.iter().filter_map(|id| self.books.get(id));
        books.flat_map(|book| book.creatures.iter().map(|creature| (creature, &book.options)))
    }

    pub fn strays<'a>(&'a self, ids: &'a [u32]) -> impl Iterator<Item = &'a Diagnostic> {
        ids.iter().filter_map(|id| self.books.get(id)).flat_map(|book| &book.strays)
    }

    /// None if the settings exclude the file.
    pub fn options(&mut self, governed: &Governed) -> Result<Option<Options>, String> {
        if self.settings.as_ref().is_none_or(|(toml, _)| *toml != governed.toml) {
            let options_for = page::settings(&governed.toml).map_err(|fault| format!("specdef.toml:{fault}"))?;
            self.settings = Some((governed.toml.clone(), Box::new(options_for)));
        }
        Ok(self.settings.as_ref().and_then(|(_, options_for)| options_for(&governed.path)))
    }

    pub fn read(
        &mut self,
        request: ReadRequest,
        bytes: &[u8],
        progress: &dyn Fn(usize, usize),
    ) -> Result<FileView, String> {
        let ReadRequest { id, path, text, is_open, encoding, is_named, settings } = request;
        let earlier = self.books.remove(&id).filter(|_| is_open);
        let Some(options) = self.options(&settings)? else { return Ok(FileView::excluded()) };
        let is_document = Opened::is_document(&path, &options);
        let gives_text = text.is_none();
        let opened = match (text, earlier) {
            (Some(text), _) => Ok(Opened::from_text(text)),
            (None, Some(book)) => Ok(book.opened),
            (None, None) => Opened::from_bytes(bytes, &path, &options, &encoding, progress),
        };
        let failed = |fault: ReadError, bytes: &[u8]| match is_named
            || is_document
            || page::may_hold_defenses(bytes, &options)
        {
            true => FileView::failed(fault, is_document),
            false => FileView::default(),
        };
        let opened = match opened {
            Ok(opened) => opened,
            Err(fault) => return Ok(FileView { is_document, ..failed(fault, bytes) }),
        };
        let (view, creatures, strays) = match opened.read(&path, &options) {
            Ok(reading) => {
                (views::file(&reading, opened.text(), is_document, &options), reading.creatures, reading.strays)
            }
            Err(fault) => (failed(fault, opened.text().as_bytes()), Vec::new(), Vec::new()),
        };
        let text = gives_text.then(|| opened.text().to_owned());
        self.books.insert(id, Book { path, opened, options, creatures, strays });
        Ok(FileView { text, is_document, ..view })
    }
}
