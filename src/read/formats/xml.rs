//! XML: an element with children is a record, and one with text is a value.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::entities::{Part, decode};
use crate::model::limits;
use crate::read::data::{Data, Scalar};
use crate::read::fault::Malformed;
use crate::read::flow::Sink;
use crate::read::piece::Piece;
use crate::read::portion;
use crate::text::{CleanText, Span};

struct Element<'a> {
    name: Scalar<'a>,
    start: usize,
    attributes: Vec<(Scalar<'a>, Data<'a>)>,
    children: Vec<(Scalar<'a>, Data<'a>)>,
    text: CleanText,
    /// Where in the text each line but the first starts.
    line_starts: Vec<usize>,
    /// How many keys and values its finished children hold.
    nodes: usize,
}

fn push_text(text: &mut CleanText, raw: &str, offset: usize) {
    decode(raw, offset, |part| match part {
        // A document's own entity is never expanded, so what it stands for is unknown.
        Part::Verbatim(raw, offset) if is_entity(raw) => {
            text.push_decoded("\u{fffd}", Span::new(offset, offset + raw.len()))
        }
        Part::Verbatim(raw, offset) => text.push(raw, offset),
        Part::Decoded(decoded, source) => text.push_decoded(decoded, source),
    });
}

fn is_entity(raw: &str) -> bool {
    let name = raw.strip_prefix('&').and_then(|rest| rest.strip_suffix(';'));
    name.is_some_and(|name| !name.is_empty() && !name.contains(' '))
}

/// Elements that only style the words of a value.
fn is_inline(name: &str) -> bool {
    matches!(name, "b" | "i" | "u" | "em" | "strong" | "a" | "span" | "br" | "sup" | "sub")
}

fn is_struck(name: &str) -> bool {
    matches!(name, "s" | "del" | "strike")
}

impl<'a> Element<'a> {
    /// `raw` is the whole start tag, at `start`.
    fn new(tag: &BytesStart, raw: &'a str, start: usize) -> Self {
        let mut searched = 0;
        let mut locate = |words: &str| {
            let at = searched + memchr::memmem::find(&raw.as_bytes()[searched..], words.as_bytes()).unwrap_or(0);
            searched = raw.ceil_char_boundary(at + words.len());
            (&raw[at..searched], start + at)
        };
        let (name, at) = locate(tag.local_name().as_ref());
        let attributes = tag
            .attributes()
            .with_checks(false)
            .flatten()
            .map(|attribute| {
                let (key, key_at) = locate(attribute.key.as_ref());
                let (value, value_at) = locate(&attribute.value);
                let mut text = CleanText::default();
                push_text(&mut text, value, value_at);
                (Scalar::bare(key, key_at), Data::Scalar(Scalar::Clean(text.trimmed())))
            })
            .collect();
        Self {
            name: Scalar::bare(name, at),
            start,
            attributes,
            children: Vec::new(),
            text: CleanText::default(),
            line_starts: Vec::new(),
            nodes: 0,
        }
    }

    fn add_lines(&mut self, raw: &str, mut offset: usize, push: fn(&mut CleanText, &str, usize)) {
        for line in raw.split_inclusive('\n') {
            push(&mut self.text, line, offset);
            self.line_starts.extend((line.ends_with('\n') && !self.text.is_empty()).then_some(self.text.len()));
            offset += line.len();
        }
    }

    fn close(mut self, end: usize, parent: &mut Self) {
        if is_struck(self.name.as_str()) && self.attributes.is_empty() {
            return;
        }
        if is_inline(self.name.as_str()) && self.children.is_empty() {
            parent.text.append(&self.text);
            return parent.text.push_joint(if self.text.is_empty() { " " } else { "" });
        }
        parent.nodes += self.nodes + 2 * (1 + self.attributes.len());
        let is_empty = self.text.is_empty();
        let text = if self.line_starts.len() > 1 {
            Scalar::Broken(self.text.trimmed(), self.line_starts)
        } else {
            Scalar::Clean(self.text.trimmed())
        };
        // `<ac type="number">5</ac>` is a value. `<monster name="..." ac="5">` is a record.
        let node = if self.children.is_empty()
            && (self.attributes.is_empty()
                || self.attributes.len() < 2
                    && (!is_empty && !matches!(self.attributes[0].0.as_str(), "name" | "label")
                        || self.attributes[0].0.as_str() == "type"))
        {
            Data::Scalar(text)
        } else {
            if !is_empty {
                self.children.push((Scalar::Clean(CleanText::new("text", self.start)), Data::Scalar(text)));
            }
            self.attributes.append(&mut self.children);
            Data::Map { span: Span::new(self.start, end), entries: self.attributes }
        };
        // Elements of one name in a row are a list.
        match parent.children.last_mut().filter(|(name, _)| name.as_str() == self.name.as_str()) {
            Some((_, Data::List(items))) => items.push(node),
            Some((_, first)) => *first = Data::List(vec![std::mem::replace(first, Data::NOTHING), node]),
            None => parent.children.push((self.name, node)),
        }
    }
}

/// Takes all that is finished as a tree of its own. The rest goes on in the same elements.
fn take_finished<'a>(open: &mut [Element<'a>], end: usize) -> Data<'a> {
    let mut taken: Vec<Element> = open
        .iter_mut()
        .map(|element| {
            let emptied =
                Element { name: element.name.clone(), ..Element::new(&BytesStart::new(""), "", element.start) };
            std::mem::replace(element, emptied)
        })
        .collect();
    while let (Some(element), parent) = (taken.pop(), taken.last_mut()) {
        match parent {
            Some(parent) => element.close(end, parent),
            None => return Data::List(element.children.into_iter().map(|(_, node)| node).collect()),
        }
    }
    Data::NOTHING
}

pub(in crate::read) fn read(text: &str, start: usize, sink: Sink) -> Result<(), Malformed> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let mut open = vec![Element::new(&BytesStart::new(""), "", start)];
    loop {
        let from = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|fault| {
            Malformed::new(start + reader.error_position() as usize, format!("this is not valid XML: {fault}"))
        })?;
        let span = Span::new(from, reader.buffer_position() as usize);
        let (raw, offset) = (span.of(text), start + from);
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            open.push(Element::new(tag, raw, offset));
            if open.len() > limits::DOCUMENT_DEPTH + 1 {
                return Err(Malformed::too_deep(offset));
            }
        }
        match (event, open.as_mut_slice()) {
            (Event::End(_) | Event::Empty(_), [_, _, ..]) => {
                if let (Some(element), Some(parent)) = (open.pop(), open.last_mut()) {
                    element.close(start + span.end, parent);
                    if parent.nodes >= portion::NODES {
                        sink(vec![Piece::Records(take_finished(&mut open, start + span.end))]);
                    }
                }
            }
            (Event::Text(_), [.., element]) if element.text.is_empty() && raw.trim_ascii().is_empty() => {}
            (Event::Text(_) | Event::GeneralRef(_), [.., element]) => element.add_lines(raw, offset, push_text),
            (Event::CData(_), [.., element]) => {
                let inside = raw.trim_start_matches("<![CDATA[");
                element.add_lines(
                    inside.strip_suffix("]]>").unwrap_or(inside),
                    offset + raw.len() - inside.len(),
                    CleanText::push,
                );
            }
            (Event::Eof, [_]) => {
                sink(vec![Piece::Records(take_finished(&mut open, offset))]);
                return Ok(());
            }
            (Event::Eof, [.., element]) => {
                return Err(Malformed::new(
                    element.start,
                    format!("this is not valid XML: <{}> is never closed", element.name.as_str()),
                ));
            }
            _ => {}
        }
    }
}
