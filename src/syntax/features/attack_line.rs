//! The attacks that one line lists: "2 claws +7 (1d6+4), bite +2 (1d8)", "2 × claw (1d4), 1 × bite (1d8)".

use nom::branch::alt;
use nom::bytes::complete::{take_until, take_while1};
use nom::character::complete::{char, one_of, space0, space1, u32};
use nom::combinator::{all_consuming, not, opt, recognize};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::rolls::{attack_kind, damage_type, dice, plain, signed};
use crate::model::{AttackKind, DamageRoll};
use crate::text::Span;

const LONGEST_NAME: usize = 60;
/// What dice may count that is no damage.
const NOT_POINTS: [&str; 21] = [
    "round",
    "turn",
    "minute",
    "hour",
    "day",
    "level",
    "time",
    "x",
    "per",
    "str",
    "dex",
    "con",
    "int",
    "wi",
    "cha",
    "strength",
    "dexterity",
    "constitution",
    "intelligence",
    "wisdom",
    "charisma",
];

pub(crate) struct Listed {
    pub(crate) span: Span,
    pub(crate) name: String,
    pub(crate) count: u32,
    pub(crate) bonus: Option<i32>,
    pub(crate) kind: Option<AttackKind>,
    pub(crate) damage: Vec<DamageRoll>,
}

/// The parts of a line, which commas, slashes, "and" and "or" part outside brackets.
fn parts(text: &str) -> Vec<Span> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        let rest = &text[at..];
        let joint = [", and ", ", or ", "; or ", "; ", ", ", " and ", " or ", " + ", "/"]
            .into_iter()
            .find(|joint| rest.starts_with(joint));
        let is_iterative = rest.starts_with('/') && rest[1..].starts_with(['+', '-', '–', '−']);
        if let Some(joint) = joint.filter(|_| depth == 0 && at >= start && !is_iterative) {
            found.push(Span::new(start, at));
            start = at + joint.len();
        }
    }
    found.push(Span::new(start, text.len()));
    found
}

/// The count and the name: "2 claws", "2 × claw", "+1 longsword".
fn counted_name(text: &str) -> IResult<&str, (Option<u32>, &str)> {
    let cost = || opt((char('['), take_until("]"), char(']'), space0));
    let count = terminated(u32, alt((recognize((space0, one_of("x×"), space1)), space1)));
    let letters = take_while1(|letter: char| letter.is_alphabetic() || letter == '\'');
    let word = (opt(one_of(" -")), letters, not(one_of("0123456789")));
    preceded((space0, cost()), (opt(count), recognize((opt((char('+'), u32)), many0(word))))).parse(text)
}

/// The dice that open a text, and those that "plus" adds.
fn damage_in(text: &str) -> Vec<DamageRoll> {
    let roll = |text: &str| {
        let (rest, (dice, damage_type)) = preceded(space0, (dice, opt(damage_type))).parse(text).ok()?;
        let next = rest.trim_start().split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let is_points = !rest.starts_with(['x', '*']) && !NOT_POINTS.contains(&next.trim_end_matches('s'));
        is_points.then_some(DamageRoll { dice: Some(dice), average: None, damage_type })
    };
    text.split(" plus ").flat_map(|part| part.split(" + ")).map_while(|part| roll(part.trim_end())).collect()
}

fn attack(line: &str, span: Span) -> Option<Listed> {
    let (rest, (count, name)) = counted_name(span.of(line)).ok()?;
    let rest = plain(rest);
    let bonus = terminated(signed, many0((char('/'), signed)));
    let (rest, (bonus, kind)) =
        (opt(preceded(space0, bonus)), opt(preceded(space1, attack_kind))).parse(rest.as_str()).ok()?;
    let bracket = delimited((take_until("("), char('(')), take_until::<_, _, ()>(")"), char(')')).parse(rest);
    let damage = damage_in(&bracket.map_or(rest, |(_, inside)| inside).replace(" + ", "+"));
    let is_attack = name.contains(char::is_alphabetic)
        && name.len() <= LONGEST_NAME
        && (count.is_some() || bonus.is_some() || !damage.is_empty());
    is_attack.then(|| Listed { span, name: name.trim().to_owned(), count: count.unwrap_or(1), bonus, kind, damage })
}

/// "3 (claw, claw, bite)", "3 (2 claws, bite)": the names stand in brackets after the total.
fn bracketed(line: &str) -> Option<Vec<Listed>> {
    let names = delimited((space0, char('(')), take_until::<_, _, ()>(")"), char(')'));
    let (_, (total, names)) = all_consuming((u32, names)).parse(line.trim_end()).ok()?;
    let start = line.find('(')? + 1;
    let named = |span: Span| {
        let (_, (count, name)) = all_consuming(counted_name).parse(span.of(names)).ok()?;
        let (span, name, count) = (span.shifted(start), name.to_owned(), count.unwrap_or(1));
        Some(Listed { span, name, count, bonus: None, kind: None, damage: Vec::new() })
            .filter(|own| !own.name.is_empty())
    };
    let mut found: Vec<Listed> = parts(names).into_iter().map(named).collect::<Option<_>>()?;
    if let [only] = found.as_mut_slice() {
        only.count = total;
    }
    (found.iter().map(|own| u64::from(own.count)).sum::<u64>() == u64::from(total)).then_some(found)
}

/// `damage` is the line that gives their damage apart, which counts only where it has one part for each.
pub(crate) fn attacks(line: &str, damage: Option<&str>) -> Vec<Listed> {
    let all: Vec<Option<Listed>> = match bracketed(line) {
        Some(named) => named.into_iter().map(Some).collect(),
        None => parts(line).into_iter().map(|span| attack(line, span)).collect(),
    };
    let is_whole = all.iter().all(Option::is_some);
    let mut found: Vec<Listed> = all.into_iter().flatten().collect();
    let damage = plain(damage.unwrap_or_default());
    let amounts =
        if found.len() == 1 && found[0].bonus.is_some() { vec![Span::new(0, damage.len())] } else { parts(&damage) };
    if is_whole && amounts.len() == found.len() {
        for (attack, amount) in found.iter_mut().zip(amounts).filter(|(attack, _)| attack.damage.is_empty()) {
            attack.damage = damage_in(amount.of(&damage));
        }
    }
    found
}
