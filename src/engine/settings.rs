//! Reads `specdef.toml`, with the one check of it that takes the grammar.

use std::sync::Arc;

use super::{Options, parse};
use crate::diagnostic::Diagnostic;
use crate::model::{Ruleset, Vocabulary};
use crate::settings::{SettingsError, SettingsFile};
use crate::text::clip;

pub(crate) fn read_settings(toml: &str) -> Result<SettingsFile, SettingsError> {
    SettingsFile::parse(toml, check_meaning)
}

/// The user's lint levels and other meanings have no say in whether a meaning can be read.
fn check_meaning(defenses: &str, rulesets: &[Ruleset], vocabulary: &Arc<Vocabulary>) -> Result<(), String> {
    let mut options = Options::default();
    options.settings.vocabulary = Arc::clone(vocabulary);
    let fault_under = |&ruleset: &Ruleset| fault(defenses, &Options { ruleset: Some(ruleset), ..options.clone() });
    let faults: Option<Vec<String>> = rulesets.iter().map(fault_under).collect();
    faults.into_iter().flatten().next().map_or(Ok(()), Err)
}

fn fault(defenses: &str, options: &Options) -> Option<String> {
    let parsed = parse(defenses, options);
    if let Some(Diagnostic { message, help, .. }) = parsed.diagnostics.iter().find(|one| one.is_error()) {
        return Some(format!("this has an error under `{}`: {message}; {help}", parsed.ruleset));
    }
    let unread = parsed.defenses.iter().find(|defense| defense.is_unread())?;
    Some(format!(
        "`{}` could not be read as a defense; reword it until `specdef explain` reads it, or write \"\" for no defense",
        clip(&unread.text)
    ))
}
