//! Works on files in parallel, and hands over the results in order.

use rayon::prelude::*;

use super::args::Reading;
use super::console::{self, Console};
use super::export::is_export;
use super::file;
use super::walk::{Found, Source};
use super::{Status, Stop, bug};
use crate::engine::{Input, Job, ReadError};
use crate::extract::Progress;
use crate::report::{Failure, Summary};

/// Results wait only for the rest of their batch, so memory follows this and the largest file.
const BATCH_BYTES: u64 = 8 << 20;
const BATCH_FILES: usize = 2048;

impl Source {
    pub(super) fn job<'a>(&'a self, input: &'a Input) -> Job<'a> {
        input.job(&self.shown, &self.options)
    }
}

/// None for a file that is passed over: one that was only found, and shows no sign of holding defenses.
fn read_and<T>(
    source: &Source,
    reading: &Reading,
    progress: Progress,
    work: impl Fn(&Source, &Input) -> Result<T, ReadError>,
) -> Result<Option<T>, Failure> {
    let bytes = source.real.as_deref().map_or_else(|| file::read_limited(std::io::stdin().lock(), 0), file::read_bytes);
    let bytes = bytes.map_err(|fault| Failure::new(&source.shown, file::cause(&fault)))?;
    if !source.named && bytes.starts_with(b"name,path,") && is_export(&bytes) {
        return Ok(None);
    }
    match Input::open(&bytes, source.kind, reading.bytes.encoding, progress).and_then(|input| work(source, &input)) {
        Ok(result) => Ok(Some(result)),
        Err(fault) if source.kind.is_document() => Err(Failure::new(&source.shown, fault.message)),
        Err(_) if !source.named && !source.options.settings.vocabulary.labels.any_defense_in(&bytes) => Ok(None),
        Err(fault) => Err(Failure::at(&source.shown, fault)),
    }
}

/// Starting with the largest files keeps one of them from holding up the end of the batch.
fn largest_first<'a, T: Send>(batch: &'a [Source], work: impl Fn(&'a Source) -> T + Sync) -> Vec<T> {
    if let [only] = batch {
        return vec![work(only)];
    }
    let mut queue: Vec<(usize, &Source)> = batch.iter().enumerate().collect();
    queue.sort_by_key(|(_, source)| std::cmp::Reverse(source.size));
    let mut results: Vec<(usize, T)> = queue.into_iter().par_bridge().map(|(at, source)| (at, work(source))).collect();
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Gives each file to `work`, and then each result to `take`. Files that cannot be read are reported and
/// counted in the summary, and do not stop the others.
pub(super) fn each_file<T: Send>(
    found: &Found,
    reading: &Reading,
    console: &mut Console,
    work: impl Fn(&Source, &Input) -> Result<T, ReadError> + Sync,
    mut take: impl FnMut(&Source, T, &mut Summary, &mut Console) -> Result<(), Stop>,
) -> Result<Summary, Stop> {
    let mut summary = Summary::default();
    summary.skipped.clone_from(&found.skipped);
    found.failures.iter().for_each(|failure| fail(failure.clone(), &mut summary, console));
    found.excluded.iter().for_each(|path| console.note(&format!("{path} is excluded by specdef.toml.")));
    let progress = console.start_progress(found.sources.len());
    let mut waiting = found.sources.as_slice();
    let mut outcome = Ok(());
    while !waiting.is_empty() && outcome.is_ok() {
        let totals = waiting
            .iter()
            .take(BATCH_FILES)
            .scan(0, |total, source| Some(std::mem::replace(total, *total + source.size)));
        let (batch, later) = waiting.split_at(totals.take_while(|&before| before < BATCH_BYTES).count());
        waiting = later;
        let one = |source: &Source| {
            let show_pages = |done: usize, pages: usize| console::show_pages(&progress, done, pages);
            let result = bug::guard(|| read_and(source, reading, &show_pages, &work));
            console::show_file_done(&progress);
            result.unwrap_or_else(|bug| Err(Failure::new(&source.shown, bug)))
        };
        let results = largest_first(batch, one);
        outcome = batch.iter().zip(results).try_for_each(|(source, result)| {
            match result {
                Ok(Some(result)) => {
                    summary.files += 1;
                    take(source, result, &mut summary, console)?;
                }
                Ok(None) => {}
                Err(failure) => fail(failure, &mut summary, console),
            }
            Ok(())
        });
    }
    progress.finish_and_clear();
    outcome.map(|()| summary)
}

pub(super) fn fail(failure: Failure, summary: &mut Summary, console: &mut Console) {
    console.error(&failure.to_string());
    summary.failures.push(failure);
}

/// Says so if nothing was found, since silence would look like a clean bill.
pub(super) fn warn_if_empty(summary: &Summary, console: &mut Console) -> bool {
    let empty = summary.creatures == 0 && summary.failures.is_empty();
    if empty {
        console.warning(
            "found no stat block. One needs a Special Defenses field, or two stats such as Armor Class and Hit Dice",
        );
    }
    empty
}

/// For commands that list creatures and show no findings, so that a block that was missed is not missed in silence.
pub(super) fn warn_of_strays(strays: usize, console: &mut Console) {
    if strays > 0 {
        let places = crate::text::count(strays, "place");
        console.warning(&format!("in {places} there may be a creature that was not read; `specdef check` shows where"));
    }
}

pub(super) fn status(summary: &Summary, has_faults: bool) -> Status {
    match (summary.failures.is_empty(), has_faults) {
        (false, _) => Status::Failed,
        (true, true) => Status::Faults,
        (true, false) => Status::Clean,
    }
}

#[cfg(test)]
mod tests {
    use super::super::args::{EncodingFlag, Paths, RulesetFlag};
    use super::super::walk;
    use super::*;
    use crate::engine::Descriptions;

    #[test]
    fn a_panic_fails_its_own_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a", "b", "c"] {
            std::fs::write(folder.path().join(name).with_extension("md"), name).unwrap();
        }
        let bytes = EncodingFlag { encoding: encoding_rs::UTF_8 };
        let reading =
            Reading { rules: RulesetFlag { ruleset: None }, bytes, format: Default::default(), documents: false };
        let found = walk::find(&Paths::only(folder.path()), &reading, Descriptions::None).ok().unwrap();
        let work = |_: &Source, input: &Input| {
            assert!(input.text() != "b", "no room for {}", input.text());
            Ok(input.text().to_string())
        };
        let mut taken = Vec::new();
        let take = |_: &Source, text, _: &mut Summary, _: &mut Console| {
            taken.push(text);
            Ok(())
        };
        let summary = each_file(&found, &reading, &mut Console::new(true), work, take).ok().unwrap();
        assert_eq!(taken, ["a", "c"]);
        let failure = summary.failures[0].to_string();
        assert!(failure.ends_with("b.md: this met a bug in specdef; please report it, with the input: no room for b"));
        assert_eq!(status(&summary, false) as u8, 2);
    }
}
