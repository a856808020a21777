//! Statements about the creature itself, read out of running text. Precision comes first: an
//! invented immunity is far worse than a missed one.

mod sentence;
mod topic;

use super::ast::Clause;
use super::input::{Context, Dialect, Input, Voice};
use super::prose::stem;
use super::token::{Kind, tokenize};
use crate::model::{Class, limits};
pub(super) use sentence::at_statement_end;
use topic::Topic;

/// Text that may speak of anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Paragraph,
    /// A "Special" field, where attacks and defenses mix.
    MixedField,
}

/// The defenses that a passage gives the creature called `name`. Each clause spans its sentence.
pub(crate) fn parse_description(text: &str, passage: Passage, name: &str, dialect: Dialect) -> Vec<Clause> {
    let words = tokenize(name, dialect.vocabulary);
    // A will-o'-wisp's name opens with what is otherwise a verb.
    let is_function = |word: &str| word != "will" && dialect.vocabulary.is(Class::Function, word);
    let nouns = words.iter().filter(|word| word.kind == Kind::Word && !is_function(&word.word));
    let name: Vec<String> =
        nouns.filter(|word| !matches!(&*word.word, "of" | "or" | "and")).map(|word| stem(&word.word)).collect();
    let tokens = tokenize(text, dialect.vocabulary);
    let context = Context { text, dialect, name: &name };
    let voice = if passage == Passage::MixedField { Voice::Mixed } else { Voice::Sentences };
    let mut input = Input::new(&tokens, &context, voice);
    let mut topic = Topic::default();
    if passage == Passage::Paragraph {
        input = topic.read_title(input);
    }
    let mut clauses = Vec::new();
    while !input.is_empty() {
        let end = input.until(|here| here.at(".|?"));
        let words = input.before(end);
        // No real sentence is this long, and the work on one grows faster than its length.
        if words.len() <= limits::FIELD_ENTRIES / 2 {
            clauses.extend(sentence::read(words, &mut topic));
        }
        input = end.advance(1);
    }
    clauses
}
