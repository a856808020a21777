//! HTML, as a page or in pieces inside Markdown.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Tokenizer};

use super::entities::{Part, decode};
use crate::model::limits;
use crate::read::Malformed;
use crate::read::flow::{Flow, Opening, Piece};
use crate::text::Span;

pub(in crate::read) fn read(text: &str, start: usize) -> Result<Vec<Piece<'_>>, Malformed> {
    let mut flow = Flow::default();
    Html::default().feed(&mut flow, text, start)?;
    Ok(flow.finish())
}

/// Turns off the tokenizer's search for faults in the HTML, which is slow and is not our business.
struct Lenient<E>(E);

impl<E: Emitter> ForwardingEmitter for Lenient<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Self::Token> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }
}

/// What is open, from one piece of HTML to the next.
#[derive(Default)]
pub(super) struct Html {
    depth: usize,
    hidden: bool,
    preformatted: bool,
    /// How many more columns the open cell spans.
    spanned: usize,
    tag: Vec<u8>,
    in_colspan: bool,
    colspan: usize,
}

/// Elements that are always closed, so that counting them gives the depth.
fn is_container(tag: &[u8]) -> bool {
    matches!(tag, b"div" | b"table" | b"ul" | b"ol" | b"dl" | b"blockquote" | b"section" | b"article")
}

/// Text in which a line break is one.
fn preformatted(flow: &mut Flow, raw: &str, mut offset: usize) {
    for line in raw.split_inclusive('\n') {
        flow.text(line, offset);
        if line.ends_with('\n') {
            flow.end_line(if line.trim().is_empty() { Opening::Paragraph } else { Opening::NextLine });
        }
        offset += line.len();
    }
}

impl Html {
    pub(super) fn feed(&mut self, flow: &mut Flow, text: &str, start: usize) -> Result<(), Malformed> {
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: html5gum::Span<usize>| {
            self.event(flow, event, Span::new(span.start, span.end).of(text), start + span.start).err()
        });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(text, Lenient(emitter)).next().map_or(Ok(()), |Ok(fault)| Err(fault))
    }

    fn event(&mut self, flow: &mut Flow, event: CallbackEvent, raw: &str, offset: usize) -> Result<(), Malformed> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut self.tag);
                self.colspan = 1;
            }
            CallbackEvent::AttributeName { name } => self.in_colspan = name == b"colspan",
            CallbackEvent::AttributeValue { value } if self.in_colspan => {
                self.colspan = String::from_utf8_lossy(value).trim().parse().unwrap_or(1);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let tag = std::mem::take(&mut self.tag);
                self.element(flow, &tag, true, offset)?;
                if self_closing && tag != b"br" {
                    self.element(flow, &tag, false, offset)?;
                }
                self.tag = tag;
            }
            CallbackEvent::EndTag { name } => self.element(flow, name, false, offset)?,
            CallbackEvent::String { .. } if !self.hidden => decode(raw, offset, |part| match part {
                Part::Verbatim(raw, offset) if self.preformatted => preformatted(flow, raw, offset),
                Part::Verbatim(raw, offset) => flow.text(raw, offset),
                Part::Decoded(decoded, source) => flow.decoded(decoded, source),
            }),
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self, flow: &mut Flow, offset: usize) -> Result<(), Malformed> {
        flow.end_cell();
        (0..std::mem::take(&mut self.spanned)).try_for_each(|_| flow.repeat_cell(offset))
    }

    fn element(&mut self, flow: &mut Flow, tag: &[u8], opens: bool, offset: usize) -> Result<(), Malformed> {
        if is_container(tag) {
            self.depth = if opens { self.depth + 1 } else { self.depth.saturating_sub(1) };
            if self.depth > limits::DOCUMENT_DEPTH {
                return Err(Malformed::too_deep(offset));
            }
        }
        if matches!(tag, b"table" | b"tr" | b"td" | b"th") {
            self.end_cell(flow, offset)?;
        }
        match (tag, opens) {
            (b"script" | b"style" | b"title" | b"nav" | b"svg" | b"template" | b"select", _) => self.hidden = opens,
            (b"b" | b"strong", _) => flow.strong(opens),
            (b"a", _) => flow.link(opens),
            (b"br", _) => flow.end_line(Opening::NextLine),
            (b"hr", true) => flow.piece(Piece::Rule),
            ([b'h', level @ b'1'..=b'6'], _) => flow.heading(opens.then_some(usize::from(level - b'0'))),
            (b"caption" | b"dt" | b"summary", _) => {
                flow.end_paragraph();
                flow.strong(opens);
            }
            (b"table", true) => flow.start_table(),
            (b"table", false) => flow.end_table(),
            (b"tr", true) => flow.start_row(),
            (b"td" | b"th", true) => {
                flow.start_cell(offset)?;
                // Pages write colspan="100" for "all the way across".
                self.spanned = self.colspan.clamp(1, 16) - 1;
            }
            (b"li", true) => flow.end_line(Opening::ListItem),
            (b"pre", _) => {
                flow.end_paragraph();
                self.preformatted = opens;
            }
            (b"p" | b"dd" | b"header" | b"footer" | b"main" | b"aside" | b"figure" | b"center", _) => {
                flow.end_paragraph()
            }
            _ if is_container(tag) => flow.end_paragraph(),
            _ => {}
        }
        Ok(())
    }
}
