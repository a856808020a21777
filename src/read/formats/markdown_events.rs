//! The events of a Markdown text. The parser first builds a tree many times the size of its input, so a large text
//! is given to it a window at a time.

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashSet;

use crate::read::{Malformed, portion};
use crate::text::{Span, sentence_start_after};

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_WIKILINKS).union(Options::ENABLE_STRIKETHROUGH);

/// Where a window starts.
#[derive(Clone, Copy)]
struct Window<'a> {
    from: usize,
    /// It ends at the first line after so many bytes that is not indented, or at a sentence if that line is as long
    /// again.
    length: usize,
    /// The head of the table that the last window left open.
    reopening: Option<&'a str>,
}

/// A paragraph has an end, and no start.
pub(super) fn each(text: &str, mut take: impl FnMut(Event, Span) -> Result<(), Malformed>) -> Result<(), Malformed> {
    let link_labels = if text.len() > portion::PARSED_BYTES { link_labels(text) } else { FxHashSet::default() };
    let mut next = Some(Window::at(0));
    while let Some(window) = next {
        next = window.read(text, &link_labels, &mut take)?;
    }
    Ok(())
}

/// The labels of lines such as `[ogre]: ogre.md`, which a link in any window may use.
fn link_labels(text: &str) -> FxHashSet<String> {
    let label = |end: usize| {
        let head = &text[text.ceil_char_boundary(end.saturating_sub(200))..end];
        Some(head.rsplit('\n').next()?.trim_start().strip_prefix('[')?.to_lowercase())
    };
    memchr::memmem::find_iter(text.as_bytes(), "]:").filter_map(label).collect()
}

impl<'a> Window<'a> {
    fn at(from: usize) -> Self {
        Self { from, length: portion::PARSED_BYTES, reopening: None }
    }

    fn end(self, text: &str) -> usize {
        let least = self.from.saturating_add(self.length).min(text.len());
        let line_starts = memchr::memchr_iter(b'\n', &text.as_bytes()[least..]).map(|at| least + at + 1);
        let is_flush = |&at: &usize| text.as_bytes().get(at).is_none_or(|first| !first.is_ascii_whitespace());
        self.end_in_long_line(text, least).or_else(|| line_starts.into_iter().find(is_flush)).unwrap_or(text.len())
    }

    fn end_in_long_line(self, text: &str, least: usize) -> Option<usize> {
        let most = least.saturating_add(self.length);
        let is_one_line = !text.as_bytes().get(least..most)?.contains(&b'\n');
        is_one_line.then(|| sentence_start_after(&text[..text.floor_char_boundary(most)], least))?
    }

    /// Gives the events of the blocks that lie whole in the window, and then the window for the rest.
    fn read(
        self,
        text: &'a str,
        link_labels: &FxHashSet<String>,
        take: &mut impl FnMut(Event, Span) -> Result<(), Malformed>,
    ) -> Result<Option<Self>, Malformed> {
        let (end, opening) = (self.end(text), self.reopening.unwrap_or_default());
        let joined = (!opening.is_empty()).then(|| [opening, &text[self.from..end]].concat());
        let seen = joined.as_deref().unwrap_or(&text[self.from..end]);
        let in_text = |at: usize| self.from + at.saturating_sub(opening.len());
        let link_elsewhere = |link: BrokenLink| {
            link_labels.contains(&link.reference.to_lowercase()).then_some((CowStr::from(""), CowStr::from("")))
        };
        let parser = Parser::new_with_broken_link_callback(seen, OPTIONS, Some(link_elsewhere));
        let (mut depth, mut is_first_block, mut reopening) = (0usize, true, None);
        let may_go_on_from = if end < text.len() { seen.trim_end().len() } else { usize::MAX };
        for (event, range) in parser.into_offset_iter() {
            let (span, is_cut) = (Span::new(in_text(range.start), in_text(range.end)), range.end >= may_go_on_from);
            let is_outermost = depth == usize::from(matches!(event, Event::End(_)));
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
            let is_repeated = range.end <= opening.len() || is_outermost && is_first_block && self.reopening.is_some();
            match event {
                Event::Start(_) if is_outermost && is_cut && !is_first_block => {
                    // The block keeps its indentation.
                    return Ok(Some(Self::at(text[..span.start].trim_end_matches([' ', '\t']).len())));
                }
                // These have few events for their size.
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) if is_outermost && is_cut && !is_repeated => {
                    return Ok(Some(Self { length: self.length.saturating_mul(2), ..self }));
                }
                Event::End(TagEnd::Table) if is_outermost && is_cut => {
                    let head: usize = span.of(text).split_inclusive('\n').take(2).map(str::len).sum();
                    reopening = self.reopening.or(Some(&span.of(text)[..head]));
                }
                Event::End(TagEnd::Paragraph) if is_outermost && is_cut && !seen.ends_with("\n\n") => {
                    take(Event::SoftBreak, span)?;
                }
                Event::Start(Tag::Paragraph) => {}
                Event::End(_) if is_outermost => take(event, span)?,
                _ if is_repeated => {}
                _ => take(event, span)?,
            }
            is_first_block &= depth > 0;
        }
        Ok((end < text.len()).then_some(Self { reopening, ..Self::at(end) }))
    }
}
