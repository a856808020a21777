//! Creatures in tables: labels down the side with one in each column, or across the top with one in each row.

use super::names::is_type_line;
use super::records::Record;
use crate::model::Role;
use crate::read::block::is_stat_block;
use crate::read::piece::{Cell, TITLE_ROWS, Table, joined};
use crate::read::{Field, Malformed, Search};
use crate::text::{CleanText, Span};

pub(super) enum Reading {
    /// The fields of each column, with the name over it if there is one.
    Columns(Vec<(Option<CleanText>, Vec<Field>)>),
    Rows(Vec<Record>),
    /// No table of statistics, though its cells may hold some.
    Other,
}

pub(super) fn label(cell: &Cell) -> CleanText {
    let mut text = joined(cell.iter().map(|line| &line.text), " ");
    text.truncate(text.as_str().trim_end_matches([':', ' ']).len());
    text
}

fn value(cell: &Cell, is_defense: bool, search: Search) -> CleanText {
    let lines = cell.iter().map(|line| &line.text);
    if is_defense { super::breaks::clauses(lines, search.vocabulary) } else { joined(lines, " ") }
}

fn field(name: &Cell, cell: &Cell, search: Search) -> Field {
    let mut field = Field::new(label(name), CleanText::default(), &search.vocabulary.labels);
    field.value = value(cell, field.defense().is_some(), search);
    field
}

pub(super) fn role(cell: &Cell, search: Search) -> Option<Role> {
    let labels = &search.vocabulary.labels;
    let known = match cell.as_slice() {
        [figure, ..] if figure.as_str().starts_with(|first: char| first.is_ascii_digit() || first == '+') => None,
        [only] if only.text.len() < 48 => labels.read(only.as_str()),
        [first, second] if first.text.len() + second.text.len() < 48 => {
            labels.read(&format!("{}{}", first.as_str(), second.as_str()))
        }
        _ => None,
    };
    known.map(|label| label.role)
}

/// Where a table has its labels.
enum Shape {
    /// Across this row.
    Header(usize),
    /// In every other cell.
    Pairs,
    DownTheSide,
    Other,
}

pub(super) fn header<'a>(table: &'a Table, search: Search) -> Option<&'a Vec<Cell>> {
    if let Shape::Header(at) = shape(table, search) { table.rows.get(at) } else { None }
}

pub(super) fn read(table: &Table, search: Search) -> Result<Reading, Malformed> {
    Ok(match shape(table, search) {
        Shape::Header(at) => Reading::Rows(rows(table, at, search)?),
        Shape::Pairs => {
            let pairs = table.rows.iter().flat_map(|row| row.chunks_exact(2));
            let filled = pairs.filter(|pair| !pair[0].is_empty() && !pair[1].is_empty());
            Reading::Columns(vec![(None, filled.map(|pair| field(&pair[0], &pair[1], search)).collect())])
        }
        Shape::DownTheSide => Reading::Columns(columns(table, search)),
        Shape::Other => Reading::Other,
    })
}

fn shape(table: &Table, search: Search) -> Shape {
    let is_label = |cell: Option<&Cell>| cell.is_some_and(|cell| role(cell, search).is_some());
    let labels_in = |row: &[Cell]| row.iter().filter(|cell| is_label(Some(cell))).count();
    let down = table.rows.iter().take(4 * TITLE_ROWS).filter(|row| row.len() > 1 && is_label(row.first())).count();
    // With so many labels down the side, a header across the top could only be at the very start.
    let across = table
        .rows
        .iter()
        .take(if down > TITLE_ROWS / 2 { 3 } else { TITLE_ROWS })
        .enumerate()
        .map(|(at, row)| (labels_in(row), std::cmp::Reverse(at)))
        .max();
    let paired = |row: &[Cell]| {
        (0..row.len()).all(|at| is_label(row.get(at)) == (at % 2 == 0) || row[at].is_empty() || at % 2 == 0)
            && !is_label(row.get(1))
    };
    let Some((labels, std::cmp::Reverse(header))) = across else { return Shape::Other };
    let top = &table.rows[header];
    match labels {
        2.. if down < 2 || labels > down && !paired(top) => Shape::Header(header),
        2.. if paired(top) => Shape::Pairs,
        _ if down > 0 => Shape::DownTheSide,
        1 if top.iter().any(|cell| field(cell, cell, search).is_decisive()) => Shape::Header(header),
        _ => Shape::Other,
    }
}

fn columns(table: &Table, search: Search) -> Vec<(Option<CleanText>, Vec<Field>)> {
    let is_stat =
        |row: &Vec<Cell>| row.first().and_then(|cell| role(cell, search)).is_some_and(|role| role != Role::Name);
    let (head, body) = table.rows.split_at(table.rows.iter().position(is_stat).unwrap_or(0));
    let width = body.iter().filter(|row| is_stat(row)).map(Vec::len).max().unwrap_or(0);
    let column = |at: usize| {
        // A header row may lack its empty corner cell.
        let over = head.iter().filter_map(|row| {
            row.get(if row.len() + 1 == width { at - 1 } else { at })
                .filter(|cell| !cell.is_empty())
                .or(row.first().filter(|_| width == 2))
        });
        let is_name = |name: &CleanText| {
            !name.is_empty()
                && !is_type_line(name.as_str(), search.vocabulary)
                && !["value", "values", "stat", "stats"].contains(&name.as_str().to_lowercase().as_str())
        };
        let mut lines_over = over.clone().flatten().map(|line| &line.text);
        let type_line = lines_over.rfind(|text| is_type_line(text.as_str(), search.vocabulary));
        let type_line = type_line.map(|text| Field::of_type_line(text.clone(), &search.vocabulary.labels));
        let name = over
            .filter_map(|cell| {
                Some(joined(cell.iter().map(|line| &line.text).filter(|text| is_name(text)), " ")).filter(is_name)
            })
            .next_back();
        let cells = body.iter().filter_map(|row| Some((row.first().filter(|cell| !cell.is_empty())?, row.get(at)?)));
        let fields = cells
            .map(|(name, cell)| field(name, cell, search))
            .filter(|field| field.label.extent() != field.value.extent() && field.label.len() < 48);
        (name, type_line.into_iter().chain(fields).collect::<Vec<_>>())
    };
    (1..width).map(column).filter(|(_, fields)| fields.iter().any(|field| !field.value.is_empty())).collect()
}

fn rows(table: &Table, header: usize, search: Search) -> Result<Vec<Record>, Malformed> {
    let labels = &table.rows[header];
    let roles: Vec<Option<Role>> = labels.iter().map(|cell| role(cell, search)).collect();
    let names: Vec<CleanText> = labels.iter().map(label).collect();
    let named = roles.contains(&Some(Role::Name));
    // Without a name column, only a table that is plainly of creatures counts: not "Dragons by age".
    let core = roles.iter().filter(|role| matches!(role, Some(Role::Core | Role::HitPoints))).count();
    let has_defenses = roles.iter().any(|role| matches!(role, Some(Role::Defense(_))));
    let is_keyed_by_a_stat = roles.first() == Some(&Some(Role::Other)) && !has_defenses;
    if !named
        && (core < 2 || is_keyed_by_a_stat)
        && table.rows.len() > header + 2
        && !labels.iter().any(|cell| field(cell, cell, search).is_decisive())
    {
        return Ok(Vec::new());
    }
    // A list of names and their defenses needs no other statistic.
    let lists =
        roles.iter().filter(|role| matches!(role, Some(Role::Defense(kind)) if kind.stance().is_some())).count();
    let lists_defenses = named && (lists >= 2 || lists == 1 && table.is_grid);
    let mut records = Vec::new();
    for row in &table.rows[header + 1..] {
        let Some(span) = row.iter().flatten().map(|line| line.text.extent()).reduce(Span::cover) else { continue };
        let mut record = Record { span, ..Record::default() };
        for (at, cell) in row.iter().enumerate().take(labels.len()) {
            let value = value(cell, matches!(roles[at], Some(Role::Defense(_))), search);
            if at == 0 && !named && roles[0].is_none() {
                record.name = Some(value.as_str().to_owned()).filter(|name| !name.is_empty());
            } else if value.as_str() != names[at].as_str() && !value.is_empty() {
                record.add(names[at].clone(), [value].into(), " ", search);
            }
        }
        let surplus = row
            .iter()
            .skip(labels.len())
            .flatten()
            .next()
            .filter(|_| table.is_grid && is_stat_block(&record.fields, search));
        if let Some(line) = surplus {
            let cause =
                "this row has more cells than the header; put quotation marks around any cell that holds the separator";
            return Err(Malformed::new(line.text.extent().start, cause));
        }
        record.is_creature =
            lists_defenses && record.name.is_some() && record.fields.iter().any(|field| field.defense().is_some());
        records.push(record);
    }
    Ok(records)
}
