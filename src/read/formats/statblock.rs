//! The `statblock` fence of Obsidian's Fantasy Statblocks. It looks like YAML and often is not, and then it
//! is read as labelled lines.

use super::{lines, yaml};
use crate::read::node::{Node, Scalar};
use crate::read::piece::joined;
use crate::text::{CleanText, Span};

/// A value less its quotation marks and, if it is a list on one line, its brackets.
fn value(raw: &str, offset: usize) -> Node<'static> {
    let words = raw.trim();
    let offset = offset + raw.len() - raw.trim_start().len();
    let quoted = words.starts_with(['"', '\'']) || words.starts_with('[') && !words.starts_with("[[");
    let uncommented = words.split(" #").next().filter(|_| words.contains("specdef:")).unwrap_or(words);
    match quoted.then(|| yaml::whole(words, offset)) {
        Some(Ok(node)) => owned(&node),
        _ if words.starts_with(['|', '>']) && words.len() <= 2 => Node::NOTHING,
        _ => Node::Scalar(Scalar::Clean(CleanText::new(uncommented, offset))),
    }
}

fn owned(node: &Node) -> Node<'static> {
    match node {
        Node::Scalar(scalar) => Node::Scalar(Scalar::Clean(scalar.clean())),
        Node::List(items) => Node::List(items.iter().map(owned).collect()),
        Node::Map { entries, .. } => Node::List(entries.iter().map(|(_, value)| owned(value)).collect()),
    }
}

fn key_and_value(line: &str, offset: usize) -> Option<(Scalar<'static>, Node<'static>)> {
    let (key, rest) = line.split_once(':').filter(|(key, _)| key.len() < 40 && !key.contains(['[', '(', ',', ';']))?;
    Some((
        Scalar::Clean(CleanText::new(key.trim_matches('"'), offset + usize::from(key.starts_with('"')))),
        value(rest, offset + key.len() + 1),
    ))
}

/// The records, if the text is valid YAML.
pub(super) fn strict(text: &str, start: usize) -> Option<Node<'static>> {
    let node = yaml::whole(text, start).ok().filter(|node| !matches!(node, Node::Scalar(_)))?;
    Some(node.into_owned())
}

pub(super) fn read(text: &str, start: usize) -> Node<'static> {
    // YAML would take a wikilink for a list in a list.
    strict(text, start).filter(|_| !text.contains(": [[")).unwrap_or_else(|| as_lines(text, start))
}

/// The key for the creature that a fence is based on, whichever word the fence has for it.
pub(in crate::read) const PARENT: &str = "statblock parent";

/// A fence. Beside a `name` of its own, `monster` and `creature` say what `extends` says.
pub(super) fn read_fence(text: &str, start: usize) -> Node<'static> {
    let mut node = read(text, start);
    let name = node.text("name").map(str::to_owned);
    let names_another =
        |key: &&str| name.is_some() && node.text(key).is_some_and(|other| Some(other) != name.as_deref());
    if let (Some(link), Node::Map { entries, .. }) =
        (["extends", "monster", "creature"].into_iter().find(names_another), &mut node)
    {
        for (key, _) in entries.iter_mut().filter(|(key, _)| key.as_str() == link) {
            *key = Scalar::Clean(CleanText::standing_for(PARENT, key.clean().extent()));
        }
    }
    node
}

fn as_lines(text: &str, start: usize) -> Node<'static> {
    // For each key: its lines, and the items listed under it.
    let mut keys: Vec<(Scalar, Vec<Node>, Vec<Node>)> = Vec::new();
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
                items.push(Node::Map { span: Span::at(at), entries: vec![pair] });
            }
            (_, Some((.., items))) if item.is_some() => items.push(value(content, at)),
            (_, Some((_, wrapped, items))) if items.is_empty() => wrapped.push(value(content, at)),
            _ => {}
        }
    }
    let entries = keys.into_iter().map(|(key, mut wrapped, items)| match wrapped.len() {
        _ if !items.is_empty() => (key, Node::List(items)),
        1 => (key, wrapped.remove(0)),
        _ => {
            let texts: Vec<CleanText> = wrapped
                .iter()
                .filter_map(|node| if let Node::Scalar(text) = node { Some(text.clean()) } else { None })
                .collect();
            (key, Node::Scalar(Scalar::Clean(joined(&texts, " "))))
        }
    });
    Node::Map { span: Span::new(start, start + text.len()), entries: entries.collect() }
}
