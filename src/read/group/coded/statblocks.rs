//! The layouts of Obsidian's Fantasy Statblocks.

use super::text;
use crate::model::Role;
use crate::read::data::Data;
use crate::read::group::label;
use crate::read::piece::{Line, Opening, joined};
use crate::read::{Field, Search};
use crate::text::Span;

/// Some keep whole stat lines in lists: `{name: HP, desc: "80; Immunities sleep"}`.
pub(in crate::read::group) fn stat_lines(list: &Data, search: Search) -> Option<Vec<Field>> {
    if list.items().is_empty() {
        return None;
    }
    let line = |item: &Data| {
        let (Data::Scalar(name), Data::Scalar(rest)) = (item.at("name")?, item.at("desc")?) else { return None };
        search
            .vocabulary
            .labels
            .get(name.as_str())
            .filter(|label| matches!(label.role, Role::Core | Role::HitPoints))?;
        let line = Line::plain(joined([&name.clean(), &joined(&text(rest), " ")], " "), Opening::Paragraph);
        let first = label::label_at(&line, 0, search.vocabulary)?;
        Some(label::fields(&line, first, Span::new(0, line.text.len()), search.vocabulary))
    };
    let is_filled = |item: &&Data| item.text("name").or(item.text("desc")).or(item.text("")).is_some();
    let lines: Vec<Vec<Field>> = list.items().iter().filter(is_filled).map(line).collect::<Option<_>>()?;
    (!lines.is_empty()).then(|| lines.concat())
}
