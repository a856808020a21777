//! The same records in each data format.

use serde_json::{Map, Value, json};

use super::choices::{Axis, Choices, holds};
use super::monsters::{COUNT, LABELS, Monster, ORDER, cast, come_out};

const NAME_KEY: Axis = ("name key", &["Name", "Title", "Monster", "Creature Name"]);
const NAME_PLACE: Axis = ("name place", &["first", "last"]);
const KEYS: Axis = ("keys", &["snake", "camel", "spaced", "kebab", "upper"]);
const EXTRAS: Axis = ("extra keys", &["no", "before", "after"]);

const ROWS: &[Axis] = &[COUNT, LABELS, ORDER, NAME_KEY, NAME_PLACE, KEYS, EXTRAS];
const TREES: &[Axis] = &[
    COUNT,
    LABELS,
    ORDER,
    NAME_KEY,
    NAME_PLACE,
    KEYS,
    EXTRAS,
    ("keyed by name", &["no", "yes"]),
    ("stats", &["flat", "nested", "split", "label and value", "name and value", "pairs"]),
    ("wrapper", &["no", "one", "deep", "titled"]),
    ("figures", &["strings", "numbers"]),
];

fn key(label: &str, choices: &Choices) -> String {
    match choices.of("keys") {
        "snake" => label.to_lowercase().replace(' ', "_"),
        "kebab" => label.to_lowercase().replace(' ', "-"),
        "upper" => label.to_uppercase().replace(' ', "_"),
        "camel" => {
            let (first, rest) = label.split_once(' ').unwrap_or((label, ""));
            first.to_lowercase() + rest
        }
        _ => label.into(),
    }
}

fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>, choices: &Choices) -> Map<String, Value> {
    entries.into_iter().map(|(label, value)| (key(label, choices), value)).collect()
}

fn record(monster: &Monster, mut entries: Vec<(&str, Value)>, is_named: bool, choices: &Choices) -> Map<String, Value> {
    if is_named {
        let place = if choices.of("name place") == "first" { 0 } else { entries.len() };
        entries.insert(place, (choices.of("name key"), json!(monster.name)));
    }
    let extras = [
        ("Ref Code", json!(format!("FEN-{}", monster.dice))),
        ("Painted By", json!("The Reed Guild")),
        ("Rumour", json!(monster.lore)),
    ];
    match choices.of("extra keys") {
        "before" => object(extras.into_iter().chain(entries), choices),
        "after" => object(entries.into_iter().chain(extras), choices),
        _ => object(entries, choices),
    }
}

fn stats(monster: &Monster, choices: &Choices) -> Vec<(&'static str, Value)> {
    let value = |text: String| match text.parse::<u32>() {
        Ok(figure) if choices.of("figures") == "numbers" => json!(figure),
        _ => json!(text),
    };
    let fields: Vec<_> = monster.fields(choices).into_iter().map(|(label, text)| (label, value(text))).collect();
    let group = |fields: &[(&str, Value)]| Value::Object(object(fields.to_vec(), choices));
    let listed = |item: fn(&str, &Value) -> Value| -> Vec<(&'static str, Value)> {
        vec![("Stats", fields.iter().map(|(label, value)| item(label, value)).collect())]
    };
    match choices.of("stats") {
        "nested" => vec![("Stats", group(&fields))],
        "split" => vec![("Basics", group(&fields[..2])), ("Combat", group(&fields[2..]))],
        "label and value" => listed(|label, value| json!({"label": label, "value": value})),
        "name and value" => listed(|label, value| json!({"name": label, "value": value})),
        "pairs" => listed(|label, value| json!([label, value])),
        _ => fields,
    }
}

fn tree(monsters: &[Monster], choices: &Choices) -> Value {
    let is_keyed = choices.has("keyed by name");
    let record = |monster| Value::Object(record(monster, stats(monster, choices), !is_keyed, choices));
    let all: Value = match monsters {
        _ if is_keyed => monsters.iter().map(|monster| (monster.name, record(monster))).collect(),
        [monster] => record(monster),
        _ => monsters.iter().map(record).collect(),
    };
    match choices.of("wrapper") {
        "one" => json!({"monsters": all}),
        "deep" => json!({"version": 2, "data": {"results": all}}),
        "titled" => json!({"name": "Beasts of the Fen", "entries": all}),
        _ => all,
    }
}

fn yaml(value: &Value) -> String {
    let under = |value: &Value| yaml(value).replace('\n', "\n  ");
    let entry = |(key, value): (&String, &Value)| match value {
        Value::Object(_) | Value::Array(_) => format!("{key}:\n  {}", under(value)),
        _ => format!("{key}: {}", yaml(value)),
    };
    match value {
        Value::Object(entries) => entries.iter().map(entry).collect::<Vec<_>>().join("\n"),
        Value::Array(items) => items.iter().map(|item| format!("- {}", under(item))).collect::<Vec<_>>().join("\n"),
        Value::String(text) => text.clone(),
        figure => figure.to_string(),
    }
}

/// A key that cannot be a tag becomes an attribute.
fn xml(key: &str, value: &Value) -> String {
    let inside = match value {
        Value::Object(entries) => {
            "\n".to_owned() + &entries.iter().map(|(key, value)| xml(key, value)).collect::<String>()
        }
        Value::Array(items) => items.iter().map(|item| xml("item", item)).collect(),
        scalar => yaml(scalar),
    };
    if key.contains(' ') {
        format!("<entry name=\"{key}\">{inside}</entry>\n")
    } else {
        format!("<{key}>{inside}</{key}>\n")
    }
}

fn every_tree_reads(extension: &str, write: impl Fn(Value) -> String) {
    holds(TREES, 80, |choices| come_out(cast(choices), extension, &write(tree(cast(choices), choices))));
}

#[test]
fn json_gives_its_creatures_in_any_shape() {
    every_tree_reads("json", |tree| tree.to_string());
}

#[test]
fn yaml_gives_its_creatures_in_any_shape() {
    every_tree_reads("yaml", |tree| yaml(&tree));
}

#[test]
fn toml_gives_its_creatures_in_any_shape() {
    let table = |tree: Value| if tree.is_array() { json!({"monster": tree}) } else { tree };
    every_tree_reads("toml", |tree| toml::to_string(&table(tree)).unwrap());
}

#[test]
fn xml_gives_its_creatures_in_any_shape() {
    every_tree_reads("xml", |tree| xml("bestiary", &tree));
}

#[test]
fn json_lines_give_their_creatures_in_any_shape() {
    holds(TREES, 80, |choices| {
        let lines: Vec<_> = cast(choices).chunks(1).map(|one| tree(one, choices).to_string()).collect();
        come_out(cast(choices), "jsonl", &lines.join("\n"))
    });
}

#[test]
fn csv_gives_its_creatures_in_any_order_of_columns() {
    holds(ROWS, 80, |choices| {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        for (at, monster) in cast(choices).iter().enumerate() {
            let cells = monster.fields(choices).into_iter().map(|(label, text)| (label, json!(text))).collect();
            let row = record(monster, cells, true, choices);
            if at == 0 {
                sheet.write_record(row.keys()).unwrap();
            }
            sheet.write_record(row.values().map(|cell| cell.as_str().unwrap())).unwrap();
        }
        come_out(cast(choices), "csv", &String::from_utf8(sheet.into_inner().unwrap()).unwrap())
    });
}
