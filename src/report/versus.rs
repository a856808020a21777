//! The answer of `versus`: a table with footnotes, or JSON.

use rustc_hash::FxHashMap;
use serde::Serialize;
use textwrap::core::display_width;

use super::{WIDTH, banded, json, wrapped};
use crate::engine::Creature;
use crate::resolve::{Attack, Impact, Verdict};
use crate::text::printable;

/// The room that names keep, however many attacks there are.
const LEAST_NAME_WIDTH: usize = 26;
const MOST_HEAD_WIDTH: usize = 16;
/// The most footnotes on one cell.
const MOST_MARKS: usize = 2;
/// The space around each column.
const PADDING: usize = 2;

#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    path: String,
    line: usize,
    results: Vec<Verdict>,
    #[serde(skip)]
    whereabouts: String,
}

impl Row {
    pub(crate) fn new(creature: &Creature, results: Vec<Verdict>) -> Self {
        let Creature { name, path, line, .. } = creature;
        Self { name: name.clone(), path: path.clone(), line: *line, results, whereabouts: creature.whereabouts() }
    }

    /// Whether some attack is known to do other than its full effect.
    pub(crate) fn stands_out(&self) -> bool {
        self.results.iter().any(|verdict| verdict.result != Impact::Full)
    }

    pub(crate) fn takes_all_in_full(&self) -> bool {
        self.results.iter().all(Verdict::is_surely_full)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Asked<'a> {
    Weapon(&'a str),
    Effect(&'a str),
}

impl<'a> Asked<'a> {
    fn of(attack: &'a Attack) -> Self {
        attack.weapon.as_deref().map_or(Self::Effect(attack.effect.as_deref().unwrap_or_default()), Self::Weapon)
    }
}

pub(crate) fn as_json(attacks: &[Attack], creatures: &[Row]) -> String {
    #[derive(Serialize)]
    struct Answer<'a> {
        attacks: Vec<Asked<'a>>,
        creatures: &'a [Row],
    }
    json::indented(&json::versioned(Answer { attacks: attacks.iter().map(Asked::of).collect(), creatures })) + "\n"
}

/// Footnotes, numbered as they are first needed. Cells with the same doubt share one.
#[derive(Default)]
struct Footnotes {
    numbers: FxHashMap<String, usize>,
    text: String,
}

impl Footnotes {
    fn number(&mut self, note: String) -> usize {
        let next = self.numbers.len() + 1;
        *self.numbers.entry(note).or_insert_with_key(|note| {
            self.text += &wrapped(&format!("[{next}] "), note);
            next
        })
    }

    fn cell(&mut self, verdict: &Verdict) -> String {
        let (singly, together) = verdict.doubts.split_at(verdict.doubts.len().min(MOST_MARKS - 1));
        let notes = singly.iter().cloned().chain((!together.is_empty()).then(|| together.join(" ")));
        let marks: Vec<String> = notes.map(|note| self.number(note).to_string()).collect();
        if marks.is_empty() { verdict.brief.clone() } else { format!("{} [{}]", verdict.brief, marks.join(",")) }
    }
}

fn clipped(text: &str, width: usize) -> String {
    let mut text: String = printable(text).chars().take(width + 1).collect();
    if display_width(&text) > width {
        while display_width(&text) >= width && text.pop().is_some() {}
        text.push('…');
    }
    text
}

/// The names, with the place of each that another shares.
fn names(rows: &[Row], width: usize) -> Vec<String> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    rows.iter().for_each(|row| *counts.entry(clipped(&row.name, width)).or_default() += 1);
    let name = |row: &Row| {
        let name = clipped(&row.name, width);
        if counts[&name] == 1 {
            return name;
        }
        let place = row.whereabouts.rsplit('/').next().unwrap_or_default();
        let end: Vec<char> = printable(place).chars().rev().take(width / 2).collect();
        let place: String = end.into_iter().rev().collect();
        format!("{} ({place})", clipped(&row.name, width.saturating_sub(display_width(&place) + 3)))
    };
    rows.iter().map(name).collect()
}

pub(crate) fn as_table(attacks: &[Attack], rows: &[Row]) -> String {
    let head = |attack: &Attack| {
        let (Asked::Weapon(words) | Asked::Effect(words)) = Asked::of(attack);
        textwrap::wrap(&printable(words), MOST_HEAD_WIDTH).into_iter().map(String::from).collect::<Vec<_>>()
    };
    let mut grid: Vec<Vec<String>> = attacks.iter().map(head).collect();
    let head_lines = grid.iter().map(Vec::len).max().unwrap_or(0);
    grid.iter_mut().for_each(|column| column.resize(head_lines, String::new()));
    let mut footnotes = Footnotes::default();
    for row in rows {
        grid.iter_mut().zip(&row.results).for_each(|(column, verdict)| column.push(footnotes.cell(verdict)));
    }
    let width = |column: &Vec<String>| PADDING + column.iter().map(|cell| display_width(cell)).max().unwrap_or(0);
    let room = WIDTH.saturating_sub(PADDING + grid.iter().map(width).sum::<usize>());
    let side = [vec![String::new(); head_lines], names(rows, room.max(LEAST_NAME_WIDTH))].concat();
    let gap = if footnotes.text.is_empty() { "" } else { "\n" };
    banded(&side, &grid) + gap + &footnotes.text
}
