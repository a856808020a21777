//! The terse forms of each ruleset. These commit once their keyword is seen: what follows is read,
//! or is a fault with a position.

mod bracket;
mod d20;
mod nephilim;
mod openhero;
mod slash;

use nom::Parser;
use nom::branch::alt;

use super::ast::Limits;
use super::clause::Said;
use super::fault::Fault;
use super::input::{Input, Parsed};
use crate::model::Ruleset;

pub(super) use d20::{reduction, spell_resistance};
pub(super) use slash::sense;

pub(super) fn clause(input: Input<'_>) -> Parsed<'_, Said> {
    match input.ruleset() {
        Ruleset::OpenHero => alt((openhero::rating, slash::slash, bracket::resist)).parse(input),
        Ruleset::Nephilim => alt((nephilim::clause, slash::slash, bracket::resist)).parse(input),
        _ => alt((d20::clause, slash::slash, bracket::resist)).parse(input),
    }
}

/// Gives up on the clause, and goes on from `from` to its end.
fn faulty(from: Input<'_>, fault: Fault) -> Parsed<'_, Said> {
    Ok((from.until(|here| here.at(";|,|.")), (fault.into(), Limits::default())))
}
