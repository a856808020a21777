//! A creature's defenses in plain English, with grids that the resolver fills in.

mod grids;
mod sentences;

use serde::Serialize;

use super::{banded, wrapped};
use crate::model::{Combat, RulesetSource};
use crate::resolve::Defender;
use crate::text::Span;

pub(crate) struct Sentence {
    pub(crate) text: String,
    /// The clauses that it came from.
    #[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page shows them"))]
    pub(crate) sources: Vec<Span>,
}

/// A table, by columns. Each column starts with `head_rows` cells of heading, and the first column names the rows.
#[derive(Serialize)]
pub(crate) struct Grid {
    title: String,
    head_rows: usize,
    columns: Vec<Vec<String>>,
    notes: Vec<String>,
}

impl Grid {
    fn render(&self) -> String {
        let table = self.columns.split_first().map(|(side, rest)| banded(side, rest)).unwrap_or_default();
        let notes: String = self.notes.iter().map(|note| wrapped("", note)).collect();
        format!("{}\n{table}{notes}", self.title)
    }
}

pub(crate) fn sentences(defender: Defender) -> Vec<Sentence> {
    sentences::of(defender)
}

pub(crate) fn grids(defender: Defender) -> Vec<Grid> {
    match defender.ruleset.profile().combat {
        Combat::Dice => grids::weapons(defender).into_iter().chain(grids::magic(defender)).collect(),
        Combat::Layers => Vec::new(),
        Combat::Ka => grids::ka(defender).into_iter().collect(),
    }
}

pub(crate) fn render(title: &str, defender: Defender, source: RulesetSource) -> String {
    let origin = match source {
        RulesetSource::Flag => "",
        RulesetSource::File => ", as its file says",
        RulesetSource::Settings => ", as specdef.toml says",
        RulesetSource::Inferred => ", inferred from the wording; choose another with --ruleset",
        RulesetSource::Default => ", the default; choose another with --ruleset",
    };
    wrapped("", title) + &wrapped("", &format!("Ruleset: {}{origin}.", defender.ruleset)) + "\n" + &body(defender)
}

pub(crate) fn body(defender: Defender) -> String {
    let list: String = sentences(defender).iter().map(|sentence| wrapped("- ", &sentence.text)).collect();
    let list = if list.is_empty() { "It has no special defenses.\n".to_owned() } else { list };
    std::iter::once(list).chain(grids(defender).iter().map(Grid::render)).collect::<Vec<_>>().join("\n")
}
