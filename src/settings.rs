//! The contents of `specdef.toml` as plain data. Knows nothing of where it was loaded from.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use crate::diagnostic::{Level, Lint, UnknownName};
use crate::model::{ExtraWords, FORMAT, HitDice, Ka, Meanings, Ruleset, Vocabulary};
use crate::text::{LineIndex, Span};

/// The settings that hold for one file.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) ruleset: Option<Ruleset>,
    levels: BTreeMap<Lint, Level>,
    pub(crate) vocabulary: Arc<Vocabulary>,
    pub(crate) meanings: Meanings,
    pub(crate) rules: Rules,
    /// A walk reads PDF, Word and spreadsheet files too.
    pub(crate) documents: bool,
}

/// Rulings that a table may make differently.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Rules {
    /// The least Hit Dice that count as +1, +2 and so on.
    #[serde(deserialize_with = "rising")]
    pub(crate) hit_dice_as_plus: Vec<HitDice>,
    /// The elements in order, each neutral to its neighbours.
    #[serde(deserialize_with = "all_elements")]
    pub(crate) element_ring: Vec<Ka>,
    /// Pathfinder's rule that a +3, +4 or +5 weapon counts as a material or an alignment.
    pub(crate) bonus_passes_reduction: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hit_dice_as_plus: [(4, 1), (6, 2), (8, 3), (10, 4)].map(|(dice, bonus)| HitDice { dice, bonus }).into(),
            element_ring: vec![Ka::Fire, Ka::Air, Ka::Water, Ka::Moon, Ka::Earth],
            bonus_passes_reduction: false,
        }
    }
}

fn rising<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<HitDice>, D::Error> {
    let steps = Vec::<HitDice>::deserialize(from)?;
    let fault = || de::Error::custom("list the Hit Dice for +1, +2 and so on, from least to most");
    steps.is_sorted().then_some(steps).ok_or_else(fault)
}

fn all_elements<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Ka>, D::Error> {
    let ring = Vec::<Ka>::deserialize(from)?;
    let whole = ring.len() == 5 && Ka::ALL.iter().all(|ka| ring.contains(ka) == ka.is_element());
    whole.then_some(ring).ok_or_else(|| de::Error::custom("list fire, air, water, moon and earth, each once"))
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ruleset: None,
            levels: BTreeMap::new(),
            vocabulary: Vocabulary::built_in(),
            meanings: Meanings::default(),
            rules: Rules::default(),
            documents: false,
        }
    }
}

impl Settings {
    pub(crate) fn level(&self, lint: Lint) -> Level {
        self.levels.get(&lint).copied().unwrap_or(lint.default_level())
    }

    /// Makes the lint a warning, unless it is on already.
    pub(crate) fn turn_on(&mut self, lint: Lint) {
        if self.level(lint) == Level::Off {
            self.levels.insert(lint, Level::Warning);
        }
    }
}

/// Patterns in the manner of `.gitignore`: a folder stands for all that it holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Paths(GlobSet);

impl TryFrom<Vec<String>> for Paths {
    type Error = globset::Error;

    fn try_from(patterns: Vec<String>) -> Result<Self, Self::Error> {
        let mut set = GlobSetBuilder::new();
        for pattern in &patterns {
            let pattern = pattern.trim_end_matches('/');
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            for inside in ["", "/**"] {
                set.add(GlobBuilder::new(&format!("{anywhere}{pattern}{inside}")).literal_separator(true).build()?);
            }
        }
        set.build().map(Self)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Override {
    paths: Paths,
    ruleset: Option<Ruleset>,
    #[serde(default)]
    lints: BTreeMap<Lint, Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    format: Option<u32>,
    ruleset: Option<Ruleset>,
    exclude: Paths,
    documents: bool,
    lints: BTreeMap<Lint, Level>,
    overrides: Vec<Override>,
    vocabulary: Option<Spanned<ExtraWords>>,
    meanings: BTreeMap<Spanned<String>, Spanned<String>>,
    rules: Rules,
}

/// Says why a value of `[meanings]` can be read under none of these rulesets, if it cannot. That takes the
/// grammar, which is out of reach here.
pub(crate) type MeaningCheck = fn(&str, &[Ruleset], &Arc<Vocabulary>) -> Result<(), String>;

impl Written {
    /// The rulesets that these settings may have a file read with.
    fn rulesets(&self) -> Vec<Ruleset> {
        let of_overrides = self.overrides.iter().filter_map(|section| section.ruleset);
        self.ruleset.map_or_else(|| Ruleset::ALL.to_vec(), |own| std::iter::once(own).chain(of_overrides).collect())
    }

    /// The meanings, or the first fault in them.
    fn meanings(&self, vocabulary: &Arc<Vocabulary>, check: MeaningCheck) -> Result<Meanings, (Span, String)> {
        let mut lines: Vec<_> = self.meanings.iter().collect();
        lines.sort_by_key(|(key, _)| key.span().start);
        let (rulesets, mut meanings) = (self.rulesets(), Meanings::default());
        for (key, value) in lines {
            let (words, defenses) = (key.get_ref(), value.get_ref().trim());
            if !words.contains(char::is_alphanumeric) {
                return Err((key.span().into(), "this key has no words; copy a whole clause or sentence".to_owned()));
            }
            if meanings.get(words).is_some_and(|earlier| earlier != defenses) {
                return Err((
                    key.span().into(),
                    "an earlier line gives these words another meaning; keep one".to_owned(),
                ));
            }
            check(defenses, &rulesets, vocabulary).map_err(|fault| (value.span().into(), fault))?;
            meanings.insert(words, defenses);
        }
        Ok(meanings)
    }
}

/// A whole `specdef.toml`.
#[derive(Clone, Debug, Default)]
pub(crate) struct SettingsFile {
    base: Settings,
    exclude: Paths,
    overrides: Vec<Override>,
}

/// Why the text of a `specdef.toml` cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingsError {
    /// What is wrong, and what to write instead.
    pub message: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for SettingsError {}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a suggestion.
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let what = if message.starts_with("unknown field") { "setting" } else { "choice" };
    match quoted.next() {
        Some(name) if message.starts_with("unknown ") => UnknownName::new(what, name, quoted).to_string(),
        _ => message.trim().to_owned(),
    }
}

impl SettingsFile {
    pub(crate) fn parse(text: &str, check_meaning: MeaningCheck) -> Result<Self, SettingsError> {
        let error = |span: Span, message: String| {
            let index = LineIndex::new(text);
            SettingsError { message, line: index.line(span.start), column: index.column(span.start) }
        };
        let written: Written = toml::from_str(text)
            .map_err(|fault| error(fault.span().unwrap_or_default().into(), with_suggestion(fault.message())))?;
        if written.format.is_some_and(|format| format > FORMAT) {
            return Err(error(Span::default(), "these settings are for a later specdef; upgrade it".to_owned()));
        }
        let vocabulary = match &written.vocabulary {
            Some(extra) => {
                Vocabulary::extended(extra.get_ref()).map_err(|fault| error(extra.span().into(), fault.to_string()))?
            }
            None => Vocabulary::built_in(),
        };
        let meanings = written.meanings(&vocabulary, check_meaning).map_err(|(span, message)| error(span, message))?;
        let base = Settings {
            ruleset: written.ruleset,
            levels: written.lints,
            vocabulary,
            meanings,
            documents: written.documents,
            rules: written.rules,
        };
        Ok(Self { base, exclude: written.exclude, overrides: written.overrides })
    }

    /// `path` is relative to the settings file.
    pub(crate) fn excludes(&self, path: &Path) -> bool {
        self.exclude.0.is_match(path)
    }

    /// `path` is relative to the settings file. Later overrides win.
    pub(crate) fn for_path(&self, path: &Path) -> Settings {
        let mut settings = self.base.clone();
        for section in self.overrides.iter().filter(|section| section.paths.0.is_match(path)) {
            settings.ruleset = section.ruleset.or(settings.ruleset);
            settings.levels.extend(&section.lints);
        }
        settings
    }
}
