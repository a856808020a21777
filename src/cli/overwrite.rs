//! What would be lost if `convert` wrote over a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::args::Reading;
use super::settings::{self, SettingsCache};
use super::{Stop, export, file};
use crate::engine::{Job, Options, decode};
use crate::extract::DocumentKind;
use crate::read::{Format, Layout};
use crate::report::baseline::Baseline;

/// Enough of a file to tell an export by, since one may be too large to read whole.
const OPENING_BYTES: u64 = 1024;

#[derive(Clone, Copy)]
pub(super) enum Loss {
    Settings,
    Baseline,
    StatBlocks,
    Document,
    Unknown,
}

impl Loss {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Settings => "holds settings",
            Self::Baseline => "is a baseline",
            Self::StatBlocks => "holds stat blocks",
            Self::Document => "is a document",
            Self::Unknown => "cannot be read and may hold stat blocks",
        }
    }
}

pub(super) fn is_empty_or_export(path: &Path) -> bool {
    let mut opening = Vec::new();
    let read = File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut opening));
    read.is_ok() && (opening.is_empty() || export::is_export(&opening))
}

pub(super) fn loss(path: &Path, reading: &Reading) -> Result<Option<Loss>, Stop> {
    let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else { return Ok(None) };
    if [path, &real].iter().any(|name| name.ends_with(settings::FILE_NAME)) {
        return Ok(Some(Loss::Settings));
    }
    if is_empty_or_export(&real) {
        return Ok(None);
    }
    if DocumentKind::of_path(&real).is_some() {
        return Ok(Some(Loss::Document));
    }
    let Ok(bytes) = file::read_bytes(&real) else { return Ok(Some(Loss::Unknown)) };
    let Ok(decoded) = decode(&bytes, reading.bytes.encoding) else { return Ok(Some(Loss::Unknown)) };
    if Baseline::parse(decoded.text.trim_start_matches('\u{feff}')).is_ok() {
        return Ok(Some(Loss::Baseline));
    }
    let settings = SettingsCache::default().for_file(&real, true)?.unwrap_or_default();
    let options = Options { ruleset: reading.rules.ruleset, settings, ..Options::default() };
    let holds_stat_blocks =
        |format| match (Job { layout: Layout::Text(format), path: "", options: &options }).creatures(&decoded.text) {
            Ok(found) => !found.is_empty(),
            Err(_) => options.settings.vocabulary.labels.any_defense_in(&bytes),
        };
    let holds = match Format::of_path(&real) {
        Some(format) => holds_stat_blocks(format),
        None => Format::ALL.iter().copied().any(holds_stat_blocks),
    };
    Ok(holds.then_some(Loss::StatBlocks))
}
