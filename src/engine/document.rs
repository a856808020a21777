//! One document: its creatures, with their rulesets, defenses and diagnostics.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use super::inference::{Inference, is_of_other_game};
use super::location::{Locator, unread_pages};
use super::output::{canonical, defenses};
use super::suppress::Suppressions;
use super::{Creature, Field, Options, ReadError, description, id, stats};
use crate::diagnostic::{Diagnostic, Lint};
use crate::lint::{self, Description, Sheet, StatLine, stray_stats, wrong_ruleset};
use crate::model::{FieldKind, Role, Ruleset, Stats};
use crate::read::{self, Block, Contents, Layout, Search};
use crate::syntax::Dialect;
use crate::text::{CleanText, LineIndex, Span};

/// The faults of a document, and how many creatures it holds.
pub(crate) struct Findings {
    pub(crate) creatures: usize,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// All that a document gives.
#[derive(Default)]
pub(crate) struct Examined {
    pub(crate) creatures: Vec<Creature>,
    /// The faults that are no creature's.
    pub(crate) strays: Vec<Diagnostic>,
}

impl From<Examined> for Findings {
    fn from(Examined { creatures, strays }: Examined) -> Self {
        let count = creatures.len();
        let mut diagnostics: Vec<Diagnostic> = creatures.into_iter().flat_map(|one| one.diagnostics).collect();
        if !strays.is_empty() {
            diagnostics.extend(strays);
            diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        }
        Self { creatures: count, diagnostics }
    }
}

/// A document, less its text.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) layout: Layout<'a>,
    pub(crate) path: &'a str,
    pub(crate) options: &'a Options,
}

/// The text of a defense field and its kind. Pathfinder puts regeneration after the hit points.
fn defense_text(field: &read::Field) -> Option<(CleanText, FieldKind)> {
    if field.role() == Role::HitPoints && field.value.len() > "regeneration".len() {
        let lower = field.value.as_str().to_ascii_lowercase();
        let start = ["regeneration", "fast healing", "negative healing", "void healing"]
            .iter()
            .filter_map(|word| lower.find(word))
            .min()?;
        // In "80 (regeneration 10)" the last bracket is not the clause's.
        let mut depth = 0;
        let closes_outer = |byte: u8| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth < 0
        };
        let end = lower[start..].bytes().position(closes_outer).map_or(lower.len(), |length| start + length);
        let mut text = field.value.slice(Span::new(start, end));
        text.append_part(&field.value, Span::new(lower.len().min(end + 1), lower.len()));
        return Some((text, FieldKind::SpecialQualities));
    }
    field.defense().map(|kind| (field.value.clone(), kind))
}

impl Job<'_> {
    pub(crate) fn findings(self, source: &str) -> Result<Findings, ReadError> {
        self.examine(source, |_, _, _| {}).map(Findings::from)
    }

    pub(crate) fn creatures(self, source: &str) -> Result<Vec<Creature>, ReadError> {
        Ok(self.examined(source)?.creatures)
    }

    pub(crate) fn examined(self, source: &str) -> Result<Examined, ReadError> {
        let mut examined = self.examine(source, fill)?;
        id::assign(&mut examined.creatures);
        Ok(examined)
    }

    /// As `examined`, and shows `inspect` each creature's sheet.
    pub(super) fn examined_with(self, source: &str, mut inspect: impl FnMut(&Sheet)) -> Result<Examined, ReadError> {
        self.examine(source, |creature, block, sheet| {
            inspect(sheet);
            fill(creature, block, sheet);
        })
    }

    /// The one pipeline. It gives each creature its name, place and diagnostics, and leaves the rest to `finish`.
    fn examine(
        self,
        source: &str,
        mut finish: impl FnMut(&mut Creature, &Block, &Sheet),
    ) -> Result<Examined, ReadError> {
        let settings = &self.options.settings;
        let search = Search { vocabulary: &settings.vocabulary, ruleset: self.options.ruleset.or(settings.ruleset) };
        let extract = self.layout.extract();
        let contents = read::read(source, self.layout, search).map_err(|fault| {
            let place = extract.and_then(|extract| extract.place_of(fault.offset));
            ReadError::at(source, fault.offset, place.map_or(String::new(), |at| format!("{at}: ")) + &fault.message)
        })?;
        let strays = contents.strays.iter().map(|&line| stray_stats::at(line));
        let strays = strays.chain(extract.map(unread_pages).unwrap_or_default());
        let mut strays: Vec<Diagnostic> = strays.filter_map(|stray| self.levelled(stray)).collect();
        if contents.blocks.is_empty() && strays.is_empty() {
            return Ok(Examined::default());
        }
        let inference = OnceCell::new();
        let mut suppressions = Suppressions::find(source, self.layout, &contents.blocks);
        let mut said_once = BTreeSet::new();
        let mut creatures = Vec::with_capacity(contents.blocks.len());
        for (at, block) in contents.blocks.iter().enumerate() {
            let name = block.name.clone().unwrap_or_else(|| self.file_name());
            let declaration = block.field(Role::Ruleset).map(|field| &field.value).or(contents.ruleset.as_ref());
            let declared = declaration.map(|text| (text.as_str().parse::<Ruleset>(), text.extent()));
            let named = declared.as_ref().and_then(|(ruleset, _)| ruleset.clone().ok());
            let is_chosen = search.ruleset.or(named).is_some();
            let has_no_rules = !is_chosen && is_of_other_game(block, &settings.vocabulary);
            let describe = |sheet: &Sheet| {
                let described = description::read(sheet, block, &name, self.options.descriptions);
                if has_no_rules { description::all_unread(described) } else { described }
            };
            let infer =
                || inference.get_or_init(|| Inference::of(&contents.blocks, &settings.vocabulary)).ruleset_of(at);
            let mut sheet = self.sheet(block, Description::read_by(&describe), named, infer);
            if has_no_rules {
                let dialect =
                    Dialect { ruleset: sheet.ruleset, vocabulary: &settings.vocabulary, meanings: &settings.meanings };
                sheet.lines.iter_mut().for_each(|line| line.unread(dialect));
            }
            let mut diagnostics = lint::check(&sheet);
            if let (Some((Err(unknown), span)), None) = (declared, self.options.ruleset) {
                diagnostics.extend(self.levelled(wrong_ruleset::unknown(span, &unknown)));
            }
            diagnostics.retain(|diagnostic| is_first_of_its_kind(diagnostic, &contents, &mut said_once));
            suppressions.apply(at, &mut diagnostics);
            let mut creature = Creature {
                name: name.clone(),
                id: String::new(),
                stats: Stats::default(),
                path: self.path.to_owned(),
                line: 0,
                page: None,
                sheet: None,
                cell: None,
                ruleset: sheet.ruleset,
                ruleset_source: sheet.ruleset_source,
                fields: Vec::new(),
                description: String::new(),
                canonical: String::new(),
                defenses: Vec::new(),
                diagnostics,
            };
            finish(&mut creature, block, &sheet);
            creatures.push(creature);
        }
        for (at, unused) in suppressions.unused(settings) {
            creatures
                .get_mut(at)
                .into_iter()
                .for_each(|creature| creature.diagnostics.extend(self.levelled(unused.clone())));
        }
        excuse_house_style(&mut creatures);
        let locator = Locator { path: self.path, index: LineIndex::new(source), extract };
        creatures.iter_mut().zip(&contents.blocks).for_each(|(one, block)| locator.creature(one, block.anchor));
        strays.iter_mut().for_each(|stray| locator.diagnostic(stray));
        Ok(Examined { creatures, strays })
    }

    fn file_name(self) -> String {
        Path::new(self.path)
            .file_stem()
            .map_or_else(|| self.path.to_owned(), |stem| stem.to_string_lossy().into_owned())
    }

    fn levelled(self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        Some(Diagnostic { severity: self.options.settings.level(diagnostic.lint).severity()?, ..diagnostic })
    }

    fn sheet<'a>(
        &'a self,
        block: &Block,
        description: Description<'a>,
        declared: Option<Ruleset>,
        infer: impl FnOnce() -> Option<Ruleset>,
    ) -> Sheet<'a> {
        let settings = &self.options.settings;
        let (ruleset, ruleset_source) = self.options.choose_ruleset(declared, infer);
        let dialect = Dialect { ruleset, vocabulary: &settings.vocabulary, meanings: &settings.meanings };
        let lines = block.fields.iter().filter_map(|field| {
            let (text, kind) = defense_text(field).filter(|(_, kind)| kind.exists_in(ruleset))?;
            let misspelled_label = field.meant.clone().map(|meant| (field.label.clone(), meant));
            Some(StatLine { misspelled_label, ..StatLine::parse(text, Some(kind), dialect) })
        });
        Sheet {
            lines: lines.collect(),
            description,
            ruleset,
            ruleset_source,
            settings,
            in_file: true,
            nothing_below: block.nothing_below,
        }
    }
}

/// A fault of the whole file, or of a sentence that creatures share, is reported for its first creature only.
fn is_first_of_its_kind(diagnostic: &Diagnostic, contents: &Contents, said: &mut BTreeSet<(Lint, Span)>) -> bool {
    let key = match diagnostic.lint {
        Lint::AssumedRuleset => (diagnostic.lint, Span::default()),
        Lint::UnreadDescription => (diagnostic.lint, diagnostic.span),
        Lint::WrongRuleset if contents.ruleset.as_ref().is_some_and(|text| text.extent() == diagnostic.span) => {
            (diagnostic.lint, diagnostic.span)
        }
        _ => return true,
    };
    said.insert(key)
}

/// Black Flag lists conditions under the labels for damage. What so much of a book does is no slip.
fn excuse_house_style(creatures: &mut [Creature]) {
    const FEWEST_CREATURES: usize = 5;
    const ONE_IN: usize = 5;
    let is_misplaced = |diagnostic: &Diagnostic| diagnostic.lint == Lint::Misplaced;
    let is_fifth = |creature: &&mut Creature| creature.ruleset.has_closed_lists();
    let count = creatures.iter_mut().filter(is_fifth).filter(|one| one.diagnostics.iter().any(is_misplaced)).count();
    if count >= FEWEST_CREATURES && count * ONE_IN >= creatures.len() {
        creatures.iter_mut().filter(is_fifth).for_each(|one| one.diagnostics.retain(|found| !is_misplaced(found)));
    }
}

/// Adds the parts that only output needs.
fn fill(creature: &mut Creature, block: &Block, sheet: &Sheet) {
    let field = |field: &read::Field| Field {
        label: field.label.as_str().to_owned(),
        text: field.value.as_str().to_owned(),
        span: if field.meant.is_some() {
            field.label.extent().cover(field.value.extent())
        } else {
            field.value.extent()
        },
        role: Some(field.role()),
        joints: field.value.joints(),
    };
    let described = description::news(sheet);
    creature.fields = block.fields.iter().map(field).collect();
    creature.stats = stats::of(block);
    creature.description = block.description.iter().map(CleanText::as_str).collect::<Vec<_>>().join("\n\n");
    creature.canonical = canonical(sheet, &described);
    creature.defenses = defenses(sheet, &described);
}
