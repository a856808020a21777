//! Comments that hold `specdef: allow(LINT)`.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Level, Lint, UnknownName};
use crate::lint::unused_suppression;
use crate::read::{Block, Format, Layout};
use crate::settings::Settings;
use crate::text::Span;

const MARK: &str = "specdef:";
/// How far from the mark its comment may start or end.
const REACH: usize = 400;

/// One lint named in a comment.
struct Allowance {
    lint: Result<Lint, UnknownName>,
    name: Span,
    /// What to take out to be rid of it.
    removal: Span,
    creatures: Range<usize>,
    used: bool,
}

pub(super) struct Suppressions(Vec<Allowance>);

/// How comments open and close. An empty closer is the end of the line.
fn comment_marks(format: Format) -> &'static [(&'static str, &'static str)] {
    match format {
        Format::Markdown => &[("<!--", "-->"), ("%%", "%%"), ("#", "")],
        Format::Html | Format::Xml => &[("<!--", "-->")],
        Format::Yaml | Format::Toml => &[("#", "")],
        Format::Json | Format::JsonLines => &[("//", ""), ("/*", "*/")],
        Format::Text => &[("#", ""), ("//", "")],
        Format::Csv | Format::Tsv => &[],
    }
}

/// The comment around `inner`, and whether it holds nothing else.
fn comment_around(source: &str, inner: Span, format: Format) -> Option<(Span, bool)> {
    let from = source.ceil_char_boundary(inner.start.saturating_sub(REACH));
    let (before, after) =
        (&source[from..inner.start], &source[inner.end..source.floor_char_boundary(inner.end + REACH)]);
    comment_marks(format).iter().find_map(|&(opener, closer)| {
        let open = before.rfind(opener)?;
        let lead = &before[open + opener.len()..];
        let (close, closed) = match closer {
            "" => (after.find(['\r', '\n']).unwrap_or(after.len()), lead.contains('\n')),
            _ => (after.find(closer)?, opener != closer && lead.contains(closer)),
        };
        let span = Span::new(from + open, inner.end + close + closer.len());
        (!closed).then(|| (span, lead.trim().is_empty() && after[..close].trim().is_empty()))
    })
}

/// The comment with the spaces before it, and its line ending if it is alone on its line.
fn with_its_line(source: &str, comment: Span) -> Span {
    let start = source[..comment.start].trim_end_matches([' ', '\t']).len();
    let rest = source[comment.end..].trim_start_matches([' ', '\t']);
    let ending = ["\r\n", "\n"].into_iter().find(|ending| rest.starts_with(ending)).map(str::len);
    match ending.filter(|_| start == 0 || source[..start].ends_with('\n')) {
        Some(length) => Span::new(start, source.len() - rest.len() + length),
        None => Span::new(start, comment.end),
    }
}

/// The creatures that a comment stands just above, or else in.
fn creatures_at(source: &str, comment: Span, blocks: &[Block]) -> Range<usize> {
    let next = blocks.partition_point(|block| block.anchor < comment.end);
    let is_filler = |line: &str| {
        line.contains(MARK)
            || !line.contains(char::is_alphanumeric)
            || line.trim_start().starts_with(['#', '<', '/', '`']) && line.len() < 120 && !line.contains("</")
    };
    let just_above = blocks.get(next).is_some_and(|block| {
        let gap = Span::new(comment.end, block.span.start).of(source);
        let own_line = source[..comment.start].trim_end_matches([' ', '\t']).ends_with(['\n', '>', '[', ',']);
        // Straight under one creature and apart from the next, it belongs to the first.
        let lead = &source[source[..comment.start].trim_end().len()..comment.start];
        let hangs_below = next > 0
            && lead.matches('\n').count() == 1
            && gap.lines().skip(1).take(1).any(|line| line.trim().is_empty())
            && gap.matches('\n').count() > 1;
        own_line && !hangs_below && gap.len() <= REACH && gap.lines().all(is_filler) && !gap.contains('}')
    });
    let first = if just_above { next } else { next.saturating_sub(1) };
    // The columns of one table overlap, and share its comments.
    let overlaps =
        |other: &Block| other.span.start < blocks[first].span.end && blocks[first].span.start < other.span.end;
    let start = first - blocks[..first].iter().rev().take_while(|other| overlaps(other)).count();
    start..first + 1 + blocks[first + 1..].iter().take_while(|other| overlaps(other)).count()
}

impl Suppressions {
    /// `blocks` may not be empty.
    pub(super) fn find(source: &str, layout: Layout, blocks: &[Block]) -> Self {
        // A comment in an extracted text would be content too, as it would in a CSV file.
        let format = match layout {
            Layout::Text(format) => format,
            Layout::Extracted(_) => Format::Csv,
        };
        let mut allowances = Vec::new();
        for at in memchr::memmem::find_iter(source.as_bytes(), MARK) {
            let rest = &source[at + MARK.len()..source.floor_char_boundary(at + REACH)];
            let Some((list, _)) = rest.trim_start().strip_prefix("allow(").and_then(|list| list.split_once(')')) else {
                continue;
            };
            let list_start = at + MARK.len() + (rest.len() - rest.trim_start().len()) + "allow(".len();
            let Some((comment, bare)) = comment_around(source, Span::new(at, list_start + list.len() + 1), format)
            else {
                continue;
            };
            let creatures = creatures_at(source, comment, blocks);
            let mut start = list_start;
            for part in list.split(',') {
                let name = Span::new(0, part.trim().len()).shifted(start + part.len() - part.trim_start().len());
                let removal = match (part.len() == list.len(), start == list_start) {
                    (true, _) if bare => with_its_line(source, comment),
                    (true, _) => Span::new(at, list_start + list.len() + 1),
                    (false, true) => {
                        Span::new(start, source.len() - source[start + part.len() + 1..].trim_start().len())
                    }
                    (false, false) => Span::new(start - 1, name.end),
                };
                allowances.push(Allowance {
                    lint: name.of(source).parse(),
                    name,
                    removal,
                    creatures: creatures.clone(),
                    used: false,
                });
                start += part.len() + 1;
            }
        }
        allowances.sort_by_key(|allowance| allowance.creatures.end);
        Self(allowances)
    }

    /// Takes out the diagnostics that are allowed for this creature.
    pub(super) fn apply(&mut self, creature: usize, diagnostics: &mut Vec<Diagnostic>) {
        let first = self.0.partition_point(|allowance| allowance.creatures.end <= creature);
        for allowance in self.0[first..].iter_mut().take_while(|allowance| allowance.creatures.start <= creature) {
            let before = diagnostics.len();
            diagnostics.retain(|diagnostic| allowance.lint != Ok(diagnostic.lint));
            allowance.used |= diagnostics.len() < before;
        }
    }

    /// A diagnostic for each name that hid nothing, and the creature that it goes to. A lint that is
    /// off could not have fired, so its comments are left in peace.
    pub(super) fn unused(&self, settings: &Settings) -> Vec<(usize, Diagnostic)> {
        let excused: std::collections::BTreeSet<usize> = self
            .0
            .iter()
            .filter(|one| one.lint == Ok(Lint::UnusedSuppression))
            .map(|one| one.creatures.start)
            .collect();
        let idle = self.0.iter().filter(|one| {
            !one.used
                && !excused.contains(&one.creatures.start)
                && !one.lint.as_ref().is_ok_and(|&lint| settings.level(lint) == Level::Off)
        });
        idle.map(|one| (one.creatures.start, unused_suppression::report(one.name, &one.lint, one.removal))).collect()
    }
}
