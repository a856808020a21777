//! A list of effects and weapons, each with its own notes. A comma joins items and clauses alike,
//! so most of the work is in telling where the list ends.

use nom::Parser;
use nom::branch::alt;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};

use super::effect::{
    at_item_end, borrowing, described, effect_alone, everything, known_effect, origin, unknown_effect, unspecified,
};
use super::measure::noted_measure;
use super::qualifier::qualifier;
use super::weapon::{Place, exception, phrase};
use crate::model::{Amount, Class, FieldKind, Measure, Stance, limits};
use crate::syntax::ast::{Body, Form, Item, Limits, Target};
use crate::syntax::clause::{Said, at_end, starts_clause};
use crate::syntax::input::{Input, Parsed, Voice, ensure, fail, some};
use crate::syntax::parts::{Join, bracketed, class, join, maybe, number, percent, taken};

/// `weapons = phrase`, unless the words are an effect such as "magic missiles".
fn weapons(input: Input<'_>) -> Parsed<'_, Target> {
    let start = input.skip_class(Class::EveryKind);
    ensure(
        start
            .look_up(&input.vocabulary().effects)
            .is_none_or(|(rest, _)| start.len() - rest.len() == 1 || !at_item_end(rest)),
    )?;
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

/// An effect with nothing after it, which can be nothing else and start no clause.
fn bare_effect(input: Input<'_>) -> Parsed<'_, Target> {
    let (rest, target) = effect_alone(input)?;
    ensure(rest.at_stop() && !input.at("magic"))?;
    Ok((rest, target))
}

fn target(input: Input<'_>) -> Parsed<'_, Target> {
    let parsers = [bare_effect, weapons, described, known_effect, unspecified, everything, hedged, unknown_effect];
    let found = parsers
        .iter()
        .find_map(|parser| parser(input).ok().filter(|(rest, _)| at_item_end(*rest) || at_save_tail(*rest)));
    some(found)
}

fn at_save_tail(input: Input) -> bool {
    input.at("+|half|are at|is at|are made|made at")
}

/// An item as it was found, before the list is known to go on that far.
struct Found<'a> {
    joined: Option<Join>,
    item: Item,
    /// Its qualifiers are of a kind that may hold for the whole list.
    reach: Reach,
    own_measure: bool,
    /// The effects in "(e.g. sleep, charm)", which the defense holds against too.
    examples: Vec<Item>,
    rest: Input<'a>,
}

impl Found<'_> {
    fn into_items(self) -> Vec<Item> {
        let examples: Vec<Item> = self
            .examples
            .into_iter()
            .map(|example| Item { measure: self.item.measure, limits: self.item.limits.clone(), ..example })
            .collect();
        std::iter::once(self.item).chain(examples).collect()
    }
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
fn item<'a>(
    input: Input<'a>,
    target: Parsed<'a, Target>,
    base: Measure,
    joined: Option<Join>,
) -> Result<Found<'a>, nom::Err<()>> {
    let (mut rest, target) = target?;
    let mut item = Item { span: input.before(rest).span(), target, measure: base, limits: Limits::default() };
    let (mut reach, mut examples) = (Reach::Item, Vec::new());
    if base == Measure::of(Stance::Resist) {
        if let Ok((after, chance)) = percent(rest) {
            (rest, item.measure) = (after, Measure::chance(chance));
        } else if let Ok((after, points)) = number(rest) {
            (rest, item.measure) = (after, Measure::damage(Amount::Minus(points)));
        } else if let Some(after) = rest.past("half") {
            (rest, item.measure) = (after.skip("damage"), Measure::damage(Amount::HALF));
        }
    }
    loop {
        // The usual case, which is worth not trying every qualifier on.
        let is_done = rest.is_empty()
            || rest.past(",|and|or").is_some_and(|next| next.look_up(&next.vocabulary().effects).is_some());
        if is_done {
            break;
        } else if let Ok((after, own)) = bracketed(noted_measure).parse(rest) {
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
        } else if let Ok((after, listed)) = bracketed(preceded(
            (class(Class::Example), maybe(".|:"), maybe(",")),
            separated_list1(join, taken(known_effect)),
        ))
        .parse(rest)
        {
            let example = |(words, target): (Input, Target)| Item {
                span: words.span(),
                target,
                measure: item.measure,
                limits: Limits::default(),
            };
            examples.extend(listed.into_iter().map(example));
            (rest, item.limits.remark) = (after, true);
        } else if !rest.skip(",").past_class(Class::Example).is_some_and(|next| at_plain_item(next.skip(":")))
            && !(base.save == Some(0) && super::measure::at_modifier(rest).is_ok())
            && super::measure::on_save(rest.skip(",")).is_err()
            && let Ok((after, limits)) = qualifier(rest)
        {
            if limits.condition.is_some() || limits.attack_routines.is_some() {
                let narrowing = rest.at_class(Class::Narrowing);
                reach = if rest.at("(|[") {
                    Reach::ClosedList
                } else if narrowing {
                    Reach::Item
                } else {
                    Reach::List
                };
            }
            (rest, item.limits) = (after, item.limits.and(limits));
        } else {
            break;
        }
    }
    item.span = input.before(rest).span();
    Ok(Found { joined, own_measure: item.measure != base, item, examples, reach, rest })
}

/// "1st and 2nd level spells": spells, with their level as the condition.
fn spells_by_level(input: Input<'_>, base: Measure, joined: Option<Join>) -> Result<Found<'_>, nom::Err<()>> {
    let start = input.skip("all");
    ensure(number(start).is_ok() || start.at("first|second|third|fourth|fifth|sixth|level"))?;
    let is_level = |here: Input| {
        number(here).is_ok()
            || here.at("st|nd|rd|th|first|second|third|fourth|fifth|sixth|and|or|to|through|-|,|lower|less|level")
    };
    let noun = start.until(|here| !is_level(here));
    let levels = start.before(noun);
    ensure(levels.mentions("level") && noun.at("spells") && base.chance.is_none())?;
    let spells = Target::Effect { effect: "spells".to_owned(), magical: None, known: true };
    let mut found = item(input, Ok((noun.advance(1), spells)), base, joined)?;
    found.item.limits = Limits::when(levels.text()).and(found.item.limits);
    Ok(found)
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
    let example = previous.rest.skip(",").past_class(Class::Example).map(|rest| (rest.skip(":"), Join::And));
    let (start, joined) = example.or(join(previous.rest).ok())?;
    let start = if trust == Trust::Full { start } else { start.skip("to|from|by|against|vs") };
    if bare_effect(start).is_err() && starts_clause(start) {
        return None;
    }
    let first_word = previous
        .item
        .span
        .of(start.context.text)
        .split_once(' ')
        .map(|(word, _)| word.to_lowercase())
        .unwrap_or_default();
    let plain = |_| item(start, borrowing(&first_word, start).or_else(|_| target(start)), base, Some(joined));
    let found = spells_by_level(start, base, Some(joined)).or_else(plain).ok()?;
    let ends = at_item_end(found.rest) || at_save_tail(found.rest) || at_end(found.rest);
    // In Special Qualities these are qualities of their own.
    let own_quality = start.field() == FieldKind::SpecialQualities
        && joined == Join::Comma
        && matches!(&found.item.target, Target::Effect { effect, .. } if effect.ends_with(" traits") || matches!(effect.as_str(), "spells" | "psionics"));
    let fits = is_known(&found.item)
        || trust != Trust::Known
            && (start.voice != Voice::Sentences
                || joined == Join::Comma
                || names_its_kind(&found.item)
                || !is_known(&previous.item) && found.rest.at_stop());
    (ends && fits && !own_quality).then_some(found)
}

/// In a sentence, unknown words after "and" are taken for an effect only if they say that they are one.
fn names_its_kind(item: &Item) -> bool {
    matches!(&item.target, Target::Effect { effect, .. } if [" spells", " attacks", " effects", " magic", " that "].iter().any(|kind| effect.contains(kind)))
}

/// `items = item *( join item )`
fn items(input: Input<'_>, base: Measure, trust: Trust) -> Parsed<'_, Vec<Item>> {
    let mut found = vec![spells_by_level(input, base, None).or_else(|_| item(input, target(input), base, None))?];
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
            let closed_later = found[at..].iter().any(closes)
                && first_close.is_none_or(|close| close >= at || input.field() != FieldKind::SpecialQualities);
            one.joined == Some(Join::Comma) && !is_known(&one.item) && !closed_later
        });
        found.truncate(loose_end.unwrap_or(found.len()));
    }
    spread(&mut found, base, trust);
    let rest = some(found.last())?.rest;
    Ok((rest, found.into_iter().flat_map(Found::into_items).collect()))
}

/// Gives the earlier items what the last one says for them all: "fire and cold when in flight".
fn spread(found: &mut [Found], base: Measure, trust: Trust) {
    let [earlier @ .., last] = found else { return };
    let closed = earlier.iter().chain([&*last]).any(|one| matches!(one.joined, Some(Join::And | Join::Or)));
    let for_all = last.reach == Reach::List
        || (last.reach == Reach::ClosedList && (closed || trust != Trust::Full) && last.joined != Some(Join::Comma));
    if for_all && earlier.iter().all(|one| one.item.limits.condition.is_none()) {
        let limits = Limits { pointer: None, ..last.item.limits.clone() };
        earlier.iter_mut().for_each(|one| one.item.limits = one.item.limits.clone().and(limits.clone()));
    }
    if last.own_measure
        && (base.stance != Stance::Immune || last.item.measure.chance.is_some())
        && closed
        && earlier.iter().all(|one| !one.own_measure)
    {
        earlier.iter_mut().for_each(|one| one.item.measure = last.item.measure);
    }
    // "Fire- or cold-based spells"
    if let Target::Effect { magical: origin, .. } = last.item.target {
        for one in earlier.iter_mut().filter(|one| last.rest.context.text[one.item.span.end..].starts_with("- ")) {
            if let Target::Effect { magical, .. } = &mut one.item.target {
                *magical = magical.or(origin);
            }
        }
    }
    // "Normal weapons or missiles" are all normal.
    if let (Some(Target::Weapons { sets: normal, loose: true }), Target::Weapons { sets, loose }) =
        (earlier.last().map(|one| &one.item.target), &mut last.item.target)
        && let ([normal], [missiles]) = (normal.as_slice(), sets.as_mut_slice())
        && last.item.span.of(last.rest.context.text).eq_ignore_ascii_case("missiles")
    {
        (missiles.unless, *loose) = (normal.unless.clone(), true);
    }
    // "Most weapons or spells" hedges both.
    if let Some(hedge @ (Target::Unspecified | Target::Unread(None))) =
        earlier.last().map(|one| one.item.target.clone())
        && last.joined != Some(Join::Comma)
        && earlier.len() == 1
    {
        last.item.target = hedge;
    }
    // In "normal fire and cold" the narrower reading claims less.
    if let (
        [Found { item: Item { target: Target::Effect { magical: origin @ Some(_), .. }, span, .. }, .. }],
        Target::Effect { effect, magical: own @ None, .. },
    ) = (&*earlier, &mut last.item.target)
        && closed
        && last.rest.vocabulary().deals_damage(effect) == Some(true)
        && !span.of(last.rest.context.text).contains(['(', '['])
        && !last.item.span.of(last.rest.context.text).starts_with("all ")
    {
        *own = origin.filter(|_| {
            !["spell", "spells", " magic"].iter().any(|kind| span.of(last.rest.context.text).ends_with(kind))
        });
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
    let in_list =
        input.field().stance().is_some_and(|stance| stance == base.stance) && input.field() != FieldKind::Weaknesses;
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
    ensure(trust == Trust::Full || !input.before(rest).mentions("traits"))?;
    Ok((rest, (Body::Protection { form: Form::Listed, items }, Limits::default())))
}
