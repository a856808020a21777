//! TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::limits;
use crate::read::data::{Data, Scalar};
use crate::read::fault::Malformed;
use crate::read::flow::Sink;
use crate::read::piece::Piece;
use crate::text::Span;

pub(in crate::read) fn read(text: &str, start: usize, sink: Sink) -> Result<(), Malformed> {
    whole(text, start).map(|data| sink(vec![Piece::Records(data)]))
}

pub(super) fn whole(text: &str, start: usize) -> Result<Data<'_>, Malformed> {
    let table = DeTable::parse(text).map_err(|fault| {
        let offset = start + fault.span().map_or(0, |span| span.start);
        if fault.message().contains("recursion") {
            return Malformed::new(offset, "this is nested deeper than the limit for TOML, of 80 levels");
        }
        Malformed::new(offset, format!("this is not valid TOML: {}", fault.message().trim()))
    })?;
    node(Spanned::new(table.span(), DeValue::Table(table.into_inner())), text, start, 0)
}

fn node<'a>(value: Spanned<DeValue<'a>>, text: &'a str, start: usize, depth: usize) -> Result<Data<'a>, Malformed> {
    let span = Span::from(value.span());
    if depth > limits::DOCUMENT_DEPTH {
        return Err(Malformed::too_deep(start + span.start));
    }
    Ok(match value.into_inner() {
        DeValue::String(string) => Data::Scalar(Scalar::spelled(string, span.of(text), start + span.start)),
        DeValue::Array(items) => {
            Data::List(items.into_iter().map(|item| node(item, text, start, depth + 1)).collect::<Result<_, _>>()?)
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
            Data::Map { span: whole.shifted(start), entries: entries.collect::<Result<_, _>>()? }
        }
        _ => Data::Scalar(Scalar::bare(span.of(text), start + span.start)),
    })
}
