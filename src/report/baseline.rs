//! Known findings, held by path, creature, lint and text, so that moved lines do not disturb them. One whose
//! creature or file is gone may be found again under a new name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::json::indented;
use crate::diagnostic::{Diagnostic, Lint};
use crate::engine::name_key;
use crate::model::FORMAT;
use crate::read::name_in;
use crate::text::CleanText;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// Relative to the baseline file.
    path: String,
    creature: String,
    lint: String,
    text: String,
}

impl Finding {
    pub(crate) fn new(path: &str, diagnostic: &Diagnostic, source: &str) -> Self {
        // This one is about the file, whichever creature it happens to be reported for.
        let (creature, text) = match diagnostic.lint {
            Lint::AssumedRuleset => Default::default(),
            // This one has no words in the file, and its message has the id.
            Lint::UnusedCorrection => {
                (String::new(), diagnostic.message.split('`').nth(1).unwrap_or_default().to_owned())
            }
            _ => (
                diagnostic.creature.clone().unwrap_or_default(),
                CleanText::new(diagnostic.span.of(source), 0).as_str().to_owned(),
            ),
        };
        Self { path: path.to_owned(), creature, lint: diagnostic.lint.to_string(), text }.composed()
    }

    /// macOS and git spell the accents in a file's name differently, and a creature may be named after its file.
    /// A stored name may also have the number or level of its heading.
    fn composed(self) -> Self {
        let [path, creature, text] = [self.path, name_in(&self.creature), self.text].map(|part| composed(&part));
        Self { path, creature, lint: self.lint, text }
    }

    fn is_named_after_file(&self) -> bool {
        let stem = Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy();
        name_key(&name_in(&stem)) == name_key(&self.creature)
    }
}

#[derive(Serialize, Deserialize)]
struct Counted {
    #[serde(flatten)]
    finding: Finding,
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    findings: Vec<Counted>,
}

#[derive(Default)]
pub(crate) struct Baseline(BTreeMap<Finding, usize>);

impl Baseline {
    pub(crate) fn parse(json: &str) -> Result<Self, String> {
        let stored: Stored = serde_json::from_str(json)
            .map_err(|fault| format!("this is no baseline ({fault}); make one with `--write-baseline`"))?;
        if stored.format > FORMAT {
            return Err("this baseline was written by a later specdef; upgrade it".to_owned());
        }
        let mut baseline = Self::default();
        for Counted { finding, count } in stored.findings {
            let total = baseline.0.entry(finding.composed()).or_default();
            *total = total.saturating_add(count);
        }
        Ok(baseline)
    }

    pub(crate) fn add(&mut self, finding: Finding) {
        *self.0.entry(finding).or_default() += 1;
    }

    fn entries_of(&self, path: &str) -> impl Iterator<Item = (&Finding, &usize)> {
        let first = Finding { path: path.to_owned(), ..Finding::default() };
        self.0.range(first..).take_while(move |(finding, _)| finding.path == path)
    }

    pub(crate) fn of_file(&self, path: &str) -> Self {
        Self(self.entries_of(&composed(path)).map(|(finding, &count)| (finding.clone(), count)).collect())
    }

    /// Whether the finding is known. Each that is known hides one.
    pub(crate) fn take(&mut self, finding: &Finding) -> bool {
        take_one(&mut self.0, finding)
    }

    /// The findings of the creatures that now have none of these names.
    pub(crate) fn without_creatures<'a>(self, names: impl Iterator<Item = &'a String>) -> Unowned {
        let names: BTreeSet<String> = names.map(|name| composed(&name_in(name))).collect();
        Unowned::of(self.0.iter().filter(|(finding, _)| !names.contains(&finding.creature)))
    }

    /// The findings of the files that are neither being read nor `exist`.
    pub(crate) fn of_gone_files(&self, read: impl Iterator<Item = String>, exists: impl Fn(&str) -> bool) -> Gone {
        let read: BTreeSet<String> = read.map(|path| composed(&path)).collect();
        let paths: BTreeSet<&String> = self.0.keys().map(|finding| &finding.path).collect();
        let gone = paths.into_iter().filter(|path| !read.contains(*path) && !exists(path));
        Gone(gone.map(|path| (path.clone(), self.of_file(path))).collect())
    }

    pub(crate) fn into_json(self) -> String {
        let findings = self.0.into_iter().map(|(finding, count)| Counted { finding, count }).collect();
        indented(&Stored { format: FORMAT, findings }) + "\n"
    }
}

fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn take_one<K: Ord>(counts: &mut BTreeMap<K, usize>, key: &K) -> bool {
    let Some(count) = counts.get_mut(key).filter(|count| **count > 0) else { return false };
    *count -= 1;
    true
}

/// Known findings by their lint and text alone, since their creatures may have new names.
pub(crate) struct Unowned(BTreeMap<(String, String), usize>);

impl Unowned {
    fn of<'a>(entries: impl Iterator<Item = (&'a Finding, &'a usize)>) -> Self {
        let mut counts: BTreeMap<(String, String), usize> = BTreeMap::new();
        for (finding, &count) in entries {
            let total = counts.entry((finding.lint.clone(), finding.text.clone())).or_default();
            *total = total.saturating_add(count);
        }
        Self(counts)
    }

    pub(crate) fn take(&mut self, finding: &Finding) -> bool {
        take_one(&mut self.0, &(finding.lint.clone(), finding.text.clone()))
    }
}

/// The known findings of each file that may have a new name.
#[derive(Default)]
pub(crate) struct Gone(BTreeMap<String, Baseline>);

impl Gone {
    /// Says of each of one file's findings whether it was known under another path.
    pub(crate) fn take(&mut self, findings: &[Finding]) -> Vec<bool> {
        let mut hidden: Vec<bool> = findings.iter().map(|finding| self.take_of_same_creature(finding)).collect();
        if hidden.contains(&false) {
            self.take_whole_file(findings, &mut hidden);
        }
        hidden
    }

    fn take_of_same_creature(&mut self, finding: &Finding) -> bool {
        let mut old = finding.clone();
        self.0.iter_mut().any(|(path, known)| {
            old.path.clone_from(path);
            known.take(&old)
        })
    }

    /// Where the creatures have new names too, only all of a file's findings together show that it is the same file.
    /// One alone shows it if its creature is named after the file.
    fn take_whole_file(&mut self, findings: &[Finding], hidden: &mut [bool]) {
        for known in self.0.values_mut() {
            let total = known.0.values().fold(0, |total: usize, &count| total.saturating_add(count));
            let is_telling = known.0.len() > 1 || known.0.keys().all(Finding::is_named_after_file);
            if !(1..=findings.len()).contains(&total) || !is_telling {
                continue;
            }
            let mut unowned = Unowned::of(known.0.iter());
            let may_be_same = |finding: &Finding| known.0.len() > 1 || finding.is_named_after_file();
            let is_found = |&at: &usize| !hidden[at] && may_be_same(&findings[at]) && unowned.take(&findings[at]);
            let found: Vec<usize> = (0..findings.len()).filter(is_found).collect();
            if found.len() == total {
                found.into_iter().for_each(|at| hidden[at] = true);
                known.0.clear();
            }
        }
    }
}
