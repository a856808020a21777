//! The `statblock` fence of Obsidian's Fantasy Statblocks. It looks like YAML and often is not, and then it
//! is read as labelled lines.

use super::{lines, yaml};
use crate::read::data::{Data, Scalar};
use crate::read::piece::joined;
use crate::text::{CleanText, Span};

/// A value less its quotation marks and, if it is a list on one line, its brackets.
fn value(raw: &str, offset: usize) -> Data<'static> {
    let words = raw.trim();
    let offset = offset + raw.len() - raw.trim_start().len();
    let quoted = words.starts_with(['"', '\'']) || words.starts_with('[') && !words.starts_with("[[");
    let uncommented = words.split(" #").next().filter(|_| words.contains("specdef:")).unwrap_or(words);
    match quoted.then(|| yaml::whole(words, offset)) {
        Some(Ok(node)) => owned(&node),
        _ if words.starts_with(['|', '>']) && words.len() <= 2 => Data::NOTHING,
        _ => Data::Scalar(Scalar::Clean(CleanText::new(uncommented, offset))),
    }
}

fn owned(node: &Data) -> Data<'static> {
    match node {
        Data::Scalar(scalar) => Data::Scalar(Scalar::Clean(scalar.clean())),
        Data::List(items) => Data::List(items.iter().map(owned).collect()),
        Data::Map { entries, .. } => Data::List(entries.iter().map(|(_, value)| owned(value)).collect()),
    }
}

fn key_and_value(line: &str, offset: usize) -> Option<(Scalar<'static>, Data<'static>)> {
    let (key, rest) = line.split_once(':').filter(|(key, _)| key.len() < 40 && !key.contains(['[', '(', ',', ';']))?;
    Some((
        Scalar::Clean(CleanText::new(key.trim_matches('"'), offset + usize::from(key.starts_with('"')))),
        value(rest, offset + key.len() + 1),
    ))
}

/// The records, if the text is valid YAML.
pub(super) fn strict(text: &str, start: usize) -> Option<Data<'static>> {
    let node = yaml::whole(text, start).ok().filter(|node| !matches!(node, Data::Scalar(_)))?;
    Some(node.into_owned())
}

pub(super) fn read(text: &str, start: usize) -> Data<'static> {
    // YAML would take a wikilink for a list in a list.
    strict(text, start).filter(|_| !text.contains(": [[")).unwrap_or_else(|| as_lines(text, start))
}

/// The key for the creature that a fence is based on, whichever word the fence has for it.
pub(in crate::read) const PARENT: &str = "statblock parent";

/// A fence. Beside a `name` of its own, `monster` and `creature` say what `extends` says.
pub(super) fn read_fence(text: &str, start: usize) -> Data<'static> {
    let mut node = read(text, start);
    let name = node.text("name").map(str::to_owned);
    let names_another =
        |key: &&str| name.is_some() && node.text(key).is_some_and(|other| Some(other) != name.as_deref());
    if let (Some(link), Data::Map { entries, .. }) =
        (["extends", "monster", "creature"].into_iter().find(names_another), &mut node)
    {
        for (key, _) in entries.iter_mut().filter(|(key, _)| key.as_str() == link) {
            *key = Scalar::Clean(CleanText::standing_for(PARENT, key.clean().extent()));
        }
    }
    node
}

fn as_lines(text: &str, start: usize) -> Data<'static> {
    // For each key: its lines, and the items listed under it.
    let mut keys: Vec<(Scalar, Vec<Data>, Vec<Data>)> = Vec::new();
    let unquoted = lines(text, start).map(|(line, at)| {
        let content = line.trim_start_matches("> ");
        (content, at + line.len() - content.len())
    });
    let mut margin = None;
    for (line, at) in unquoted.filter(|(line, _)| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        let indent = line.len() - line.trim_start().len();
        let item = line.trim_start().strip_prefix("- ");
        let content = item.unwrap_or(line.trim_start());
        let at = at + line.len() - content.len();
        let pair = key_and_value(content, at);
        match (pair, keys.last_mut()) {
            (Some((key, value)), _) if item.is_none() && indent <= *margin.get_or_insert(indent) => {
                keys.push((key, vec![value], Vec::new()))
            }
            (Some(pair), Some((.., items))) if matches!(pair.0.as_str(), "name" | "desc") => {
                items.push(Data::Map { span: Span::at(at), entries: vec![pair] });
            }
            (_, Some((.., items))) if item.is_some() => items.push(value(content, at)),
            (_, Some((_, wrapped, items))) if items.is_empty() => wrapped.push(value(content, at)),
            _ => {}
        }
    }
    let entries = keys.into_iter().map(|(key, mut wrapped, items)| match wrapped.len() {
        _ if !items.is_empty() => (key, Data::List(items)),
        1 => (key, wrapped.remove(0)),
        _ => {
            let texts: Vec<CleanText> = wrapped
                .iter()
                .filter_map(|node| if let Data::Scalar(text) = node { Some(text.clean()) } else { None })
                .collect();
            (key, Data::Scalar(Scalar::Clean(joined(&texts, " "))))
        }
    });
    Data::Map { span: Span::new(start, start + text.len()), entries: entries.collect() }
}
