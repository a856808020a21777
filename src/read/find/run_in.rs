//! The title that a paragraph opens with: "Keen Smell. The owl ...".

use crate::model::{Class, Vocabulary};
pub(super) use crate::read::block::Setting;
use crate::read::piece::{Line, Opening};
use crate::read::titles::{unnoted, words};
use crate::text::{CleanText, Span};

const LONGEST: usize = 120;
const MOST_WORDS: usize = 7;

pub(super) struct RunIn {
    /// With any bracket after the name.
    pub(super) title: CleanText,
    pub(super) text: CleanText,
    pub(super) setting: Setting,
}

/// "Rend (Ex)"
pub(super) fn is_special_ability(title: &str) -> bool {
    ["(Ex", "(Su", "(Sp", "(Ps"]
        .iter()
        .any(|sort| title.split_once(sort).is_some_and(|(_, rest)| rest.starts_with([')', ',', ' ', '/'])))
}

/// Where the first full stop or colon outside brackets stands.
fn first_stop(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().take(LONGEST).enumerate().position(|(at, byte)| {
        depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        depth == 0
            && !text[..text.floor_char_boundary(at)].eq_ignore_ascii_case("variant")
            && b".:!".contains(&byte)
            && !text[at + 1..].starts_with(|next: char| next.is_numeric() || next.is_lowercase())
    })
}

/// Where a title in bold ends, with the bracket that may follow it in plain type.
fn end_of_bold(text: &str, bold: Span) -> Option<usize> {
    let stop = first_stop(text);
    let between = |stop: &usize| text.get(bold.end..*stop).map(str::trim);
    let is_of_title =
        |stop: &usize| between(stop).is_none_or(|rest| rest.is_empty() || rest.starts_with('(') && rest.ends_with(')'));
    let is_subject = text[bold.end..].trim_start().starts_with(|next: char| next.is_lowercase() || next == ',');
    stop.filter(is_of_title).or((!is_subject && bold.end <= LONGEST).then_some(bold.end))
}

fn is_in_title_case(title: &str, vocabulary: &Vocabulary) -> bool {
    let is_of_title = |word: &str| {
        !word.starts_with(char::is_lowercase)
            || [Class::TitleWord, Class::Function].iter().any(|&class| vocabulary.is(class, word))
    };
    let name = unnoted(title);
    name.split(' ').all(is_of_title)
        && !name.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase))
}

impl RunIn {
    pub(super) fn of(line: &Line, vocabulary: &Vocabulary) -> Option<Self> {
        let (text, bold) = (line.as_str(), line.strong_at(0));
        let end = match bold {
            Some(bold) => end_of_bold(text, bold)?,
            None => {
                first_stop(text).filter(|&end| is_in_title_case(&text[..end], vocabulary) && end + 1 < text.len())?
            }
        };
        let length = end + usize::from(text[end..].starts_with('!'));
        let title = line.text.slice(Span::new(0, length)).trimmed();
        let name = unnoted(title.as_str());
        let is_name = name.starts_with(|first: char| {
            first.is_alphabetic() && (bold.is_some() || first.is_uppercase()) || first == '+'
        }) && words(name).count() <= MOST_WORDS
            && !vocabulary.is(Class::FeaturePart, name);
        let rest = text[length..].trim_start_matches(['.', ':', ' ']);
        let rest = ["- ", "—"].iter().find_map(|dash| rest.strip_prefix(dash)).unwrap_or(rest).trim_start();
        let setting = Setting::RunIn {
            is_bold: bold.is_some(),
            has_full_stop: text[end..].starts_with(['.', '!']),
            is_item: line.opening == Opening::ListItem,
        };
        is_name.then(|| Self { title, text: line.text.slice(Span::new(text.len() - rest.len(), text.len())), setting })
    }

    /// A label has a colon, or nothing.
    pub(super) fn is_surely_feature(&self) -> bool {
        matches!(self.setting, Setting::RunIn { has_full_stop: true, .. }) && self.has_sentence()
            || is_special_ability(self.title.as_str())
    }

    pub(super) fn has_sentence(&self) -> bool {
        let text = self.text.as_str();
        text.ends_with(['.', ':']) && !text.ends_with("ft.") && text.contains(' ') || words(text).nth(7).is_some()
    }

    pub(super) fn is_variant(&self) -> bool {
        words(self.title.as_str()).next().is_some_and(|first| first.eq_ignore_ascii_case("variant"))
    }

    pub(super) fn is_attack(&self) -> bool {
        let text = self.text.as_str();
        self.title.as_str() == "Multiattack"
            || (text.starts_with("Melee ") || text.starts_with("Ranged ")) && text.contains("Attack")
    }
}
