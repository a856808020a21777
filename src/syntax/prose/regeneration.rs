//! "Regenerates 1d4 hp per turn", "fast healing 2".

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::preceded;

use super::qualifier::limits;
use crate::model::{Class, DefenseKind, FieldKind, Ruleset};
use crate::syntax::ast::{Body, Limits};
use crate::syntax::clause::Said;
use crate::syntax::input::{Input, Parsed, Voice, ensure};
use crate::syntax::parts::{bracketed, class, count, maybe, number, signed, taken, words};

/// `points = count / [number] "d" number [signed] / number "-" number`
fn points(input: Input<'_>) -> Parsed<'_, String> {
    let dice = value((), (opt(number), words("d"), number, opt(signed)));
    let rolled =
        taken(alt((dice, value((), (number, words("-"), number))))).map(|(words, ())| words.text().replace(' ', ""));
    alt((rolled, count.map(|points| points.to_string()))).parse(input)
}

/// `period = ( "per" / "/" / "every" ) [number] "round"`
fn period(input: Input<'_>) -> Parsed<'_, String> {
    if let Some(rest) = input.past(
        "at the start of its turn|at the start of each of its turns|\
        at the start of each round|at the end of each round",
    ) {
        return Ok((rest, "round".to_owned()));
    }
    let (rest, (many, (unit, ()))) =
        preceded(words("per|/|each|every|a|an"), (opt(count), taken(class(Class::Period)))).parse(input)?;
    let unit = match unit.word(unit.len() - 1).unwrap_or_default() {
        "rd" | "rnd" => "round",
        other => other.trim_end_matches('s'),
    };
    Ok((rest, many.filter(|many| *many != 1).map_or(unit.to_owned(), |many| format!("{many} {unit}s"))))
}

/// `rate = ["at the rate of"] points ["hp"] [period]`
fn rate(input: Input<'_>) -> Parsed<'_, (String, Option<String>)> {
    let lead = (maybe("damage|hit points"), maybe("at the rate of|at a rate of|at|of|:"));
    let unit = (maybe("lost"), maybe("hit points|hit point|points|point|hps|hp|pts|pt"), maybe("of damage"));
    (lead, points, unit, opt(period)).map(|(_, points, _, per)| (points, per)).parse(input)
}

/// The figure in "its regeneration ability (1 hp/round)".
pub(in crate::syntax) fn owned_regeneration(input: Input<'_>) -> Parsed<'_, Said> {
    let (rest, (points, per)) =
        preceded((words("regeneration"), maybe("ability|power")), alt((bracketed(rate), rate))).parse(input)?;
    Ok((
        rest,
        (Body::Simple(DefenseKind::Regeneration { points: Some(points), per, fast_healing: false }), Limits::default()),
    ))
}

/// `regeneration = ( "regenerates" / "fast healing" ) [ rate / "(" rate ")" ] limits`
pub(super) fn regeneration(input: Input<'_>) -> Parsed<'_, Said> {
    let start = input.skip("can|will");
    let fast_healing = start.at("fast healing");
    let named = start.past("fast healing").or(start.past_class(Class::Regenerates));
    let verb = named.or(start.past("regains|regain|recovers|recover|heals|heal|gains|gain"));
    let (rest, found) = opt(alt((rate, bracketed(rate)))).parse(verb.unwrap_or(input))?;
    let (points, mut per) = found.map_or((None, None), |(points, per)| (Some(points), per));
    let in_own_field = input.field() == FieldKind::Regeneration && points.is_some();
    ensure(named.is_some() || (verb.is_some() && per.is_some()) || in_own_field)?;
    // In a sentence the bare noun is only a mention.
    ensure(input.voice != Voice::Sentences || points.is_some() || start.at("regenerates|regenerate"))?;
    if points.is_some() && (fast_healing || input.ruleset() == Ruleset::D20) {
        per.get_or_insert_with(|| "round".to_owned());
    }
    let (rest, limits) = limits(rest)?;
    ensure(input.voice != Voice::Sentences || points.is_some() || limits.condition.is_none())?;
    Ok((rest, (Body::Simple(DefenseKind::Regeneration { points, per, fast_healing }), limits)))
}
