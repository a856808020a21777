//! The cases in `fixtures/cases`: inputs with their right answers, one JSON object a line.

use serde_json::Value;

use crate::project::{Project, command, convert, finish, meaning, parse, read};

fn cases(name: &str) -> Vec<Value> {
    read(&format!("fixtures/cases/{name}.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// JSON with every list and object in a fixed order.
fn sorted(mut json: Value) -> Value {
    match &mut json {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| *item = sorted(item.take()));
            items.sort_by_key(Value::to_string);
        }
        Value::Object(pairs) => {
            pairs.values_mut().for_each(|value| *value = sorted(value.take()));
            pairs.sort_keys();
        }
        _ => {}
    }
    json
}

fn ruled(defenses: &[specdef::Defense]) -> Value {
    sorted(meaning(defenses).into_iter().filter(|entry| entry["kind"] != "other").collect())
}

#[test]
fn notation() {
    for case in cases("lines-notation") {
        let parsed = parse(case["text"].as_str().unwrap(), case["ruleset"].as_str().unwrap().parse().unwrap());
        let lints = parsed.diagnostics.iter().map(|diagnostic| diagnostic.lint.to_string()).collect();
        assert_eq!(sorted(lints), sorted(case["lints"].clone()), "{case}");
        if let Some(expected) = case.get("expect") {
            assert_eq!(ruled(&parsed.defenses), sorted(expected.clone()), "{case}");
        }
        if let Some(canonical) = case.get("canonical") {
            assert_eq!(*canonical, parsed.canonical, "{case}");
        }
    }
}

#[test]
fn files() {
    for case in [cases("files-layouts"), cases("files-pasted")].concat() {
        let creatures = convert(case["file"].as_str().unwrap(), case["content"].as_str().unwrap());
        let found: Vec<_> =
            creatures.iter().map(|creature| (creature.name.to_lowercase(), ruled(&creature.defenses))).collect();
        let expected = case["creatures"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| (one["name"].as_str().unwrap().to_lowercase(), sorted(one["expect"].clone())));
        assert_eq!(found, expected.collect::<Vec<_>>(), "{case}");
    }
}

#[test]
fn attacks() {
    let project = Project::new();
    for case in cases("attacks") {
        let given = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let args: Vec<&str> = ["resolve", "--json"].into_iter().chain(given).collect();
        let answer = finish(command(&project.path(""), &args), b"").exits(0).json();
        for (key, value) in case["answer"].as_object().unwrap() {
            assert_eq!(answer[key], *value, "{case}");
        }
        assert!(!answer["because"].as_array().unwrap().is_empty(), "{case}");
    }
}
