//! Changes to a `specdef.toml` that leave the rest of it, comments included, as it is.

use specdef::{Ruleset, page};
use toml_edit::{DocumentMut, Item, Table, value};

fn changed(toml: &str, change: impl FnOnce(&mut DocumentMut)) -> Result<String, String> {
    let mut document: DocumentMut = toml.parse().map_err(|fault: toml_edit::TomlError| fault.message().to_owned())?;
    change(&mut document);
    let toml = document.to_string();
    page::settings(&toml).map(drop).map_err(|fault| fault.message)?;
    Ok(toml)
}

pub fn with_ruleset(toml: &str, ruleset: Option<Ruleset>) -> Result<String, String> {
    changed(toml, |document| match ruleset {
        Some(ruleset) => document["ruleset"] = value(ruleset.to_string()),
        None => drop(document.remove("ruleset")),
    })
}

/// With no `meaning`, the line is taken out.
pub fn with_meaning(toml: &str, words: &str, meaning: Option<&str>) -> Result<String, String> {
    changed(toml, |document| {
        let table = document.entry("meanings").or_insert(Item::Table(Table::new())).as_table_like_mut();
        table.map(|table| match meaning {
            Some(meaning) => table.insert(words, value(meaning)),
            None => table.remove(words),
        });
    })
}

/// What the page shows of a settings file.
#[derive(Default, serde::Serialize)]
pub struct Summary {
    ruleset: Option<String>,
    meanings: Vec<(String, String)>,
    fault: Option<String>,
}

pub fn summary(toml: &str) -> Summary {
    let fault = page::settings(toml).err().map(|fault| format!("line {}: {}", fault.line, fault.message));
    let document: DocumentMut = toml.parse().unwrap_or_default();
    let lines = document.get("meanings").and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter());
    Summary {
        ruleset: document.get("ruleset").and_then(Item::as_str).map(str::to_owned),
        meanings: lines.filter_map(|(words, meaning)| Some((words.to_owned(), meaning.as_str()?.to_owned()))).collect(),
        fault,
    }
}
