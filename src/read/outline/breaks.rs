//! What a line break means inside one value: a cell, or a block of YAML.

use super::wrap::hangs;
use crate::model::{Class, Vocabulary};
use crate::text::CleanText;

/// A line this long was more likely broken by its width than by its author.
const FULL_LINE: usize = 50;

/// The lines of a defense field as one text. A break parts two clauses, unless the next line plainly goes on.
pub(super) fn clauses<'a>(lines: impl IntoIterator<Item = &'a CleanText>, vocabulary: &Vocabulary) -> CleanText {
    let mut text = CleanText::default();
    let mut before = "";
    for line in lines {
        let is_parted = before.ends_with('.') || hangs(before, vocabulary);
        text.push_joint(if is_parted || goes_on(before, line.as_str(), vocabulary) { " " } else { "; " });
        text.append(line);
        before = line.as_str();
    }
    text
}

fn goes_on(before: &str, line: &str, vocabulary: &Vocabulary) -> bool {
    let first = line.split([' ', ',', ';', '.']).next().unwrap_or_default();
    let last = before.rsplit(' ').next().unwrap_or_default();
    let is_any = |word: &str, classes: &[Class]| classes.iter().any(|&class| vocabulary.is(class, word));
    let opens_clause =
        first.starts_with(char::is_uppercase) || is_any(first, &[Class::Immune, Class::Resists, Class::Vulnerable]);
    let ends_phrase =
        is_any(first, &[Class::Function, Class::WeaponNoun, Class::DamageNoun, Class::Harmed, Class::Subordinator]);
    let wants_more =
        is_any(last, &[Class::Magical, Class::Mundane, Class::Half, Class::OrBetter]) && !before.contains('/');
    line.starts_with(['(', '[']) || !opens_clause && (ends_phrase || wants_more || before.len() >= FULL_LINE)
}
