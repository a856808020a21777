//! Known findings, held by path, creature, lint and text, so that moved lines do not disturb them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::json::indented;
use crate::diagnostic::{Diagnostic, Lint};
use crate::model::FORMAT;
use crate::read::name_in;
use crate::text::CleanText;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
        let [path, creature, text] = [self.path, name_in(&self.creature), self.text].map(|part| part.nfc().collect());
        Self { path, creature, lint: self.lint, text }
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

    /// Whether a finding is known more often than it has been `hidden` so far, to which it is then added.
    pub(crate) fn hides(&self, finding: Finding, hidden: &mut Self) -> bool {
        let is_known = self.0.get(&finding) > hidden.0.get(&finding);
        if is_known {
            hidden.add(finding);
        }
        is_known
    }

    pub(crate) fn into_json(self) -> String {
        let findings = self.0.into_iter().map(|(finding, count)| Counted { finding, count }).collect();
        indented(&Stored { format: FORMAT, findings }) + "\n"
    }
}
