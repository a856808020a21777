//! TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::lines;
use crate::model::limits;
use crate::read::flow::Sink;
use crate::read::node::{Node, Scalar};
use crate::read::piece::Piece;
use crate::read::{Malformed, portion};
use crate::text::Span;

/// How many headers are weighed as places to cut.
const HEADERS_WEIGHED: usize = 64;

pub(in crate::read) fn read(mut text: &str, mut start: usize, sink: Sink) -> Result<(), Malformed> {
    // What does not parse has a fault, or was cut inside a string. The whole of the rest tells which.
    while let Some(length) = portion_length(text)
        && let Ok(node) = whole(&text[..length], start)
    {
        sink(vec![Piece::Records(node)]);
        (text, start) = (&text[length..], start + length);
    }
    sink(vec![Piece::Records(whole(text, start)?)]);
    Ok(())
}

/// The keys that a header goes on under. The last one of `[[monster]]` starts something new.
fn header(line: &str) -> Option<(Vec<&str>, usize)> {
    let (path, _) = line.trim_start().strip_prefix('[')?.split_once(']').filter(|(_, rest)| !rest.contains(','))?;
    let keys: Vec<&str> = path.trim_start_matches('[').split('.').map(str::trim).collect();
    let old = keys.len() - usize::from(path.starts_with('['));
    Some((keys, old))
}

/// Where to cut a large text: before the header that has least in common with the one above it.
fn portion_length(text: &str) -> Option<usize> {
    let from = text.ceil_char_boundary(portion::PARSED_BYTES);
    let headers = lines(&text[from..], from).skip(1).filter_map(|(line, at)| Some((header(line)?, at)));
    let headers: Vec<_> = headers.take(HEADERS_WEIGHED).collect();
    let cuts = headers.array_windows().map(|[((above, _), _), ((keys, old), at)]| {
        (keys[..*old].iter().zip(above).take_while(|(own, theirs)| own == theirs).count(), *at)
    });
    cuts.min().filter(|_| headers.len() == HEADERS_WEIGHED).map(|(_, at)| at)
}

pub(super) fn whole(text: &str, start: usize) -> Result<Node<'_>, Malformed> {
    let table = DeTable::parse(text).map_err(|fault| {
        let offset = start + fault.span().map_or(0, |span| span.start);
        if fault.message().contains("recursion") {
            return Malformed::new(offset, "this is nested deeper than the limit for TOML, of 80 levels");
        }
        Malformed::new(offset, format!("this is not valid TOML: {}", fault.message().trim()))
    })?;
    node(Spanned::new(table.span(), DeValue::Table(table.into_inner())), text, start, 0)
}

fn node<'a>(value: Spanned<DeValue<'a>>, text: &'a str, start: usize, depth: usize) -> Result<Node<'a>, Malformed> {
    let span = Span::from(value.span());
    if depth > limits::DOCUMENT_DEPTH {
        return Err(Malformed::too_deep(start + span.start));
    }
    Ok(match value.into_inner() {
        DeValue::String(string) => Node::Scalar(Scalar::spelled(string, span.of(text), start + span.start)),
        DeValue::Array(items) => {
            Node::List(items.into_iter().map(|item| node(item, text, start, depth + 1)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            let mut pairs: Vec<_> = table.into_iter().collect();
            pairs.sort_by_key(|(key, _)| key.span().start);
            // A table's own span is only its header.
            let whole = pairs.iter().fold(span, |whole, (_, value)| whole.cover(value.span().into()));
            let entries = pairs.into_iter().map(|(key, value)| {
                let at = Span::from(key.span());
                Ok((
                    Scalar::spelled(key.into_inner(), at.of(text), start + at.start),
                    node(value, text, start, depth + 1)?,
                ))
            });
            Node::Map { span: whole.shifted(start), entries: entries.collect::<Result<_, _>>()? }
        }
        _ => Node::Scalar(Scalar::bare(span.of(text), start + span.start)),
    })
}
