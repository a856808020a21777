//! From the lines of the pages to headings and paragraphs, which go on across columns and pages.

use std::collections::BTreeMap;

use super::line::Line;
use super::page::Page;
use crate::extract::{Break, Extract, Gap, Unreadable};

/// How much larger than the text under it a heading is.
const HEADING_SIZE: f32 = 1.12;
const LONGEST_HEADING: usize = 80;
/// How much more than the usual distance between lines parts paragraphs.
const PARAGRAPH_PITCH: f32 = 1.25;

/// The measures of a document's ordinary text.
struct Measures {
    body_size: f32,
    /// The distance between lines, in sizes of their font.
    pitch: f32,
    /// In half points, the largest first.
    heading_sizes: Vec<i32>,
}

fn half_points(size: f32) -> i32 {
    (size * 2.0).round() as i32
}

fn commonest(weighted: impl Iterator<Item = (i32, usize)>) -> Option<i32> {
    let mut weights = BTreeMap::<i32, usize>::new();
    weighted.for_each(|(value, weight)| *weights.entry(value).or_default() += weight);
    weights.into_iter().rev().max_by_key(|&(_, weight)| weight).map(|(value, _)| value)
}

impl Measures {
    fn of(pages: &[Page]) -> Self {
        let lines = || pages.iter().flat_map(|page| &page.lines);
        let body_size = commonest(lines().map(|line| (half_points(line.size), line.len()))).unwrap_or(20) as f32 / 2.0;
        let pitches = lines().zip(lines().skip(1)).map(|(above, line)| (above.y - line.y) / line.size);
        let pitches =
            pitches.filter(|pitch| (0.8..3.0).contains(pitch)).map(|pitch| ((pitch * 20.0).round() as i32, 1));
        let pitch = commonest(pitches).unwrap_or(24) as f32 / 20.0;
        let mut measures = Self { body_size, pitch, heading_sizes: Vec::new() };
        let mut sizes: Vec<i32> =
            lines().filter(|line| measures.is_large(line)).map(|line| half_points(line.size)).collect();
        sizes.sort_unstable_by(|one, other| other.cmp(one));
        sizes.dedup();
        measures.heading_sizes = sizes;
        measures
    }

    fn is_large(&self, line: &Line) -> bool {
        line.size >= HEADING_SIZE * self.body_size && line.len() <= LONGEST_HEADING
    }

    fn heading_level(&self, line: &Line) -> Option<u8> {
        // A large first letter makes no heading of its line, but small capitals do.
        let is_heading = self.is_large(line)
            && line.least_size >= 0.65 * line.size
            && line.text().chars().filter(|character| character.is_alphabetic()).count() >= 2;
        let rank = self.heading_sizes.partition_point(|&size| size > half_points(line.size));
        is_heading.then(|| u8::try_from(rank + 1).unwrap_or(u8::MAX))
    }

    /// How `line` follows the one before it, or nothing if they are one heading.
    fn opening(&self, before: Option<&Line>, line: &Line) -> Option<Break> {
        let level = self.heading_level(line);
        let Some(before) = before else { return Some(level.map_or(Break::Paragraph, Break::Heading)) };
        let drop = (before.y - line.y) / line.size.max(before.size);
        let is_spaced = drop > self.pitch * PARAGRAPH_PITCH;
        match (self.heading_level(before), level) {
            (Some(above), Some(level)) if above == level && drop > 0.0 && drop < 1.3 => None,
            (_, Some(level)) => Some(Break::Heading(level)),
            (Some(_), None) => Some(Break::Paragraph),
            _ if line.runs.first().is_some_and(|run| run.text.starts_with('•')) => Some(Break::ListItem),
            _ if is_spaced => Some(Break::Paragraph),
            _ => Some(Break::Line),
        }
    }
}

pub(super) fn write(pages: &[Page]) -> Result<Extract, Unreadable> {
    let measures = Measures::of(pages);
    let mut out = Extract::default();
    let mut before: Option<&Line> = None;
    for (index, page) in pages.iter().enumerate() {
        out.start_page();
        let is_cover = pages.len() > 2 && (index == 0 || index + 1 == pages.len());
        let gap = page.gap().filter(|&gap| !(is_cover && gap == Gap::OnlyPictures));
        gap.into_iter().for_each(|gap| out.note_gap(gap));
        for line in &page.lines {
            match measures.opening(before, line) {
                Some(Break::Paragraph) => {
                    out.leave_blank_line();
                    out.start_line(Break::Paragraph);
                }
                Some(opening) => out.start_line(opening),
                None => out.write(" ", Default::default()),
            }
            for (index, run) in line.runs.iter().enumerate() {
                out.write(if index == 0 { run.text.trim_start_matches(['•', ' ']) } else { &run.text }, run.look);
            }
            before = Some(line);
        }
        out.within_limits()?;
    }
    out.end_text_line();
    Ok(out)
}
