//! A list of effects and weapons, each with its own notes. A comma joins items and clauses alike,
//! so most of the work is in telling where the list ends.

use nom::Parser;
use nom::branch::alt;
use nom::sequence::delimited;

use super::effect::{at_item_end, borrowing, described, everything, known_effect, origin, unknown_effect, unspecified};
use super::measure::noted_measure;
use super::qualifier::qualifier;
use super::weapon::{Place, exception, phrase};
use crate::model::{Amount, Class, FieldKind, Measure, Stance, limits};
use crate::syntax::ast::{Body, Form, Item, Limits, Target};
use crate::syntax::clause::{Said, starts_clause};
use crate::syntax::input::{Input, Parsed, Voice, ensure, fail, some};
use crate::syntax::parts::{Join, bracketed, join, maybe, number, percent};

/// `weapons = phrase`, unless the words are an effect such as "magic missiles".
fn weapons(input: Input<'_>) -> Parsed<'_, Target> {
    let start = input.skip_class(Class::EveryKind);
    ensure(start.look_up(&input.vocabulary().effects).is_none_or(|(rest, _)| start.len() - rest.len() == 1 || !at_item_end(rest)))?;
    let (rest, phrase) = phrase(input, Place::List)?;
    Ok((rest, Target::Weapons { sets: phrase.sets(), loose: phrase.is_loose() }))
}

/// `known-target = weapons / described / known-effect`
pub(super) fn known_target(input: Input<'_>) -> Parsed<'_, Target> {
    alt((weapons, described, known_effect)).parse(input)
}

pub(in crate::syntax) fn at_known_target(input: Input) -> bool {
    known_target(input).is_ok()
}

/// "Most poisons": an item that is in the list, and cannot be taken at its word.
fn hedged(input: Input<'_>) -> Parsed<'_, Target> {
    ensure(input.at_class(Class::Hedge) && !input.at("no|not|never|non|one|either"))?;
    let (rest, _) = known_target(input.skip_class(Class::Hedge).skip("types of|kinds of|forms of"))?;
    Ok((rest, Target::Unread(None)))
}

fn target(input: Input<'_>) -> Parsed<'_, Target> {
    let parsers = [weapons, described, known_effect, unspecified, everything, hedged, unknown_effect];
    let found = parsers.iter().find_map(|parser| parser(input).ok().filter(|(rest, _)| at_item_end(*rest) || at_save_tail(*rest)));
    some(found)
}

fn at_save_tail(input: Input) -> bool {
    input.at("+|are at|is at|are made|made at")
}

/// An item as it was found, before the list is known to go on that far.
struct Found<'a> {
    joined: Option<Join>,
    item: Item,
    /// Its qualifiers are of a kind that may hold for the whole list.
    reach: Reach,
    own_measure: bool,
    rest: Input<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Item,
    /// In brackets: for all of a list that a conjunction closes.
    ClosedList,
    List,
}

/// Puts a measure that an item states on top of the list's; none if they clash.
fn refine(base: Measure, own: Measure) -> Option<Measure> {
    match (base.stance, own.chance) {
        // "Immune to sleep (90%)"
        (Stance::Immune, Some(_)) => Some(own),
        // "Resistant to fire (no damage)"
        (Stance::Resist, _) if own.stance == Stance::Immune && base.is_bare() => Some(own),
        _ => base.and(own),
    }
}

/// `item = target [number] *( "(" measure ")" / "(" origin "only" ")" / qualifier )`
fn item<'a>(input: Input<'a>, target: Parsed<'a, Target>, base: Measure, joined: Option<Join>) -> Result<Found<'a>, nom::Err<()>> {
    let (mut rest, target) = target?;
    let mut item = Item { span: input.before(rest).span(), target, measure: base, limits: Limits::default() };
    let mut reach = Reach::Item;
    if base == Measure::of(Stance::Resist) {
        if let Ok((after, chance)) = percent(rest) {
            (rest, item.measure) = (after, Measure::chance(chance));
        } else if let Ok((after, points)) = number(rest) {
            (rest, item.measure) = (after, Measure::damage(Amount::Minus(points)));
        }
    }
    loop {
        if let Ok((after, own)) = bracketed(noted_measure).parse(rest) {
            (rest, item.measure) = (after, some(refine(item.measure, own))?);
        } else if let Target::Effect { magical: magical @ None, .. } = &mut item.target
            && let Ok((after, only)) = bracketed(delimited(maybe("only"), origin, maybe("only"))).parse(rest)
        {
            (rest, *magical) = (after, only);
        } else if let Target::Weapons { sets, .. } = &mut item.target
            && let Ok((after, excepted)) = bracketed(exception).parse(rest)
        {
            sets.iter_mut().for_each(|set| set.unless.extend(excepted.iter().cloned()));
            rest = after;
        } else if !rest.skip(",").past_class(Class::Example).is_some_and(|next| at_plain_item(next))
            && !(base.save == Some(0) && super::measure::at_modifier(rest).is_ok())
            && super::measure::on_save(rest.skip(",")).is_err()
            && let Ok((after, limits)) = qualifier(rest)
        {
            if limits.condition.is_some() || limits.attack_routines.is_some() {
                let narrowing = rest.at_class(Class::Narrowing);
                reach = if rest.at("(|[") { Reach::ClosedList } else if narrowing { Reach::Item } else { Reach::List };
            }
            (rest, item.limits) = (after, item.limits.and(limits));
        } else {
            item.span = input.before(rest).span();
            return Ok(Found { joined, own_measure: item.measure != base, item, reach, rest });
        }
    }
}

/// Whether a known effect stands here with nothing after it, as in "including sleep and charm".
fn at_plain_item(input: Input) -> bool {
    known_effect(input).is_ok_and(|(rest, _)| rest.at_stop() || join(rest).is_ok())
}

fn is_known(item: &Item) -> bool {
    !matches!(item.target, Target::Effect { known: false, .. })
}

/// How far a list is trusted to go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    /// Under a label or in the notation's brackets, everything is an item.
    Full,
    /// In free prose an unknown item needs a conjunction at or after it.
    Prose,
    /// Only known items count.
    Known,
}

fn next_item<'a>(previous: &Found<'a>, base: Measure, trust: Trust) -> Option<Found<'a>> {
    let example = previous.rest.skip(",").past_class(Class::Example).map(|rest| (rest, Join::And));
    let (start, joined) = example.or(join(previous.rest).ok())?;
    let start = if trust == Trust::Full { start } else { start.skip("to|from|by|against|vs") };
    if starts_clause(start) {
        return None;
    }
    let first_word = previous.item.span.of(start.context.text).split(' ').next()?.to_lowercase();
    let found = item(start, borrowing(&first_word, start).or_else(|_| target(start)), base, Some(joined)).ok()?;
    let ends = found.rest.at_stop() || at_item_end(found.rest) || at_save_tail(found.rest);
    // In Special Qualities these are qualities of their own.
    let own_quality = start.field() == FieldKind::SpecialQualities
        && joined == Join::Comma
        && matches!(&found.item.target, Target::Effect { effect, .. } if effect.ends_with(" traits") || matches!(effect.as_str(), "spells" | "psionics"));
    let fits = is_known(&found.item) || trust != Trust::Known && (start.voice != Voice::Sentences || joined == Join::Comma || names_its_kind(&found.item, start));
    (ends && fits && !own_quality).then_some(found)
}

/// In a sentence, unknown words after "and" are taken for an effect only if they say that they are one.
fn names_its_kind(item: &Item, input: Input) -> bool {
    let last = item.span.of(input.context.text).rsplit(' ').next().unwrap_or_default();
    matches!(last, "spells" | "attacks" | "effects" | "magic") || item.span.of(input.context.text).contains(" that ")
}

/// `items = item *( join item )`
fn items(input: Input<'_>, base: Measure, trust: Trust) -> Parsed<'_, Vec<Item>> {
    let mut found = vec![item(input, target(input), base, None)?];
    ensure(trust != Trust::Known || is_known(&found[0].item))?;
    while found.len() <= limits::FIELD_ENTRIES
        && let Some(next) = found.last().and_then(|last| next_item(last, base, trust))
    {
        found.push(next);
    }
    if trust == Trust::Prose {
        let closes = |one: &Found| matches!(one.joined, Some(Join::And | Join::Or));
        let first_close = found.iter().position(closes);
        let loose_end = found.iter().enumerate().position(|(at, one)| {
            let closed_later = found[at..].iter().any(closes) && first_close.is_none_or(|close| close >= at || input.field() != FieldKind::SpecialQualities);
            one.joined == Some(Join::Comma) && !is_known(&one.item) && !closed_later
        });
        found.truncate(loose_end.unwrap_or(found.len()));
    }
    spread(&mut found, base, trust);
    let rest = some(found.last())?.rest;
    Ok((rest, found.into_iter().map(|one| one.item).collect()))
}

/// Gives the earlier items what the last one says for them all: "fire and cold when in flight".
fn spread(found: &mut [Found], base: Measure, trust: Trust) {
    let [earlier @ .., last] = found else { return };
    let closed = earlier.iter().chain([&*last]).any(|one| matches!(one.joined, Some(Join::And | Join::Or)));
    let for_all = last.reach == Reach::List || (last.reach == Reach::ClosedList && (closed || trust != Trust::Full) && last.joined != Some(Join::Comma));
    if for_all && earlier.iter().all(|one| one.item.limits.condition.is_none()) {
        let limits = Limits { pointer: None, ..last.item.limits.clone() };
        earlier.iter_mut().for_each(|one| one.item.limits = one.item.limits.clone().and(limits.clone()));
    }
    if last.own_measure && base.stance != Stance::Immune && closed && earlier.iter().all(|one| !one.own_measure) {
        earlier.iter_mut().for_each(|one| one.item.measure = last.item.measure);
    }
    // "Blunt weapons and piercing weapons except silver ones"
    if let Target::Weapons { sets, .. } = &last.item.target
        && let [set] = sets.as_slice()
        && last.item.span.of(last.rest.context.text).contains(" except ")
    {
        for one in earlier {
            if let Target::Weapons { sets, .. } = &mut one.item.target {
                sets.iter_mut().filter(|own| own.unless.is_empty()).for_each(|own| own.unless.clone_from(&set.unless));
            }
        }
    }
}

/// The list after a verb of protection.
pub(super) fn prose_items(input: Input<'_>, base: Measure) -> Parsed<'_, Vec<Item>> {
    let in_list = input.field().stance().is_some_and(|stance| stance == base.stance) && input.field() != FieldKind::Weaknesses;
    items(input, base, if in_list { Trust::Full } else { Trust::Prose })
}

/// A list where an unknown word is more likely something else than an effect.
pub(super) fn known_items(input: Input<'_>, base: Measure) -> Parsed<'_, Vec<Item>> {
    items(input, base, Trust::Known)
}

pub(in crate::syntax) fn bracket_items(input: Input<'_>, base: Measure) -> Parsed<'_, Vec<Item>> {
    items(Input { peeking: true, ..input }, base, Trust::Full)
}

/// The items under a label such as Damage Immunities.
pub(in crate::syntax) fn listed(input: Input<'_>, stance: Stance) -> Parsed<'_, Said> {
    if input.at_pointer() {
        return fail();
    }
    // Most weaknesses are named powers, such as "light blindness".
    let trust = if input.field() == FieldKind::Weaknesses { Trust::Known } else { Trust::Full };
    let (rest, items) = items(input.skip("to"), Measure::of(stance), trust)?;
    Ok((rest, (Body::Protection { form: Form::Listed, items }, Limits::default())))
}
