//! Tagged tokens, the input that every parser reads, and the smallest parsers.

mod input;
mod parts;
mod phrase_set;
mod policy;
mod token;

pub(crate) use input::*;
pub(crate) use parts::*;
pub(crate) use phrase_set::{Choice, Phrases, any};
pub(crate) use policy::*;
pub(crate) use token::*;
