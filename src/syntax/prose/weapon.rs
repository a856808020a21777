//! A weapon phrase: "+1 or better blunt weapons", "piercing from nonmagical attacks that aren't silvered".

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;
use nom::multi::many1;
use nom::sequence::{delimited, preceded};

use crate::model::{Alternative, Class, QualityKind, Ruleset, WeaponSet};
use crate::syntax::input::{Input, Parsed, ensure, fail, some};
use crate::syntax::parts::{Join, any_of, bracketed, class, join, maybe, plus, words};

/// More alternatives than any real phrase has. It keeps "sharp sharp sharp ..." from growing.
const MOST_ALTERNATIVES: usize = 64;

/// The weapons that match one of each list.
pub(in crate::syntax) fn both(first: &[Alternative], second: &[Alternative]) -> Vec<Alternative> {
    let mut pairs: Vec<_> = first.iter().flat_map(|one| second.iter().map(|other| one.clone().and(other))).collect();
    pairs.sort();
    pairs.dedup();
    pairs
}

/// Adjectives that describe one weapon: it has one of `has`, and none of `lacks`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Group {
    has: Vec<Alternative>,
    lacks: Vec<Alternative>,
    /// Said with "normal" or the like.
    loose: bool,
}

impl Group {
    fn any() -> Self {
        Self::having(vec![Alternative::default()])
    }

    fn having(has: Vec<Alternative>) -> Self {
        Self { has, lacks: Vec::new(), loose: false }
    }

    fn lacking(lacks: Vec<Alternative>) -> Self {
        Self { lacks, ..Self::any() }
    }

    fn and(self, other: &Self) -> Self {
        Self {
            has: both(&self.has, &other.has),
            lacks: [self.lacks, other.lacks.clone()].concat(),
            loose: self.loose || other.loose,
        }
    }

    fn is_negative(&self) -> bool {
        !self.lacks.is_empty() && self.has.iter().all(Alternative::is_any)
    }

    fn qualities(&self) -> impl Iterator<Item = &str> {
        self.has.iter().flat_map(|one| &one.qualities).map(String::as_str)
    }
}

/// A weapon phrase, as the groups that it lists.
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    groups: Vec<Group>,
    /// Whether a noun such as "weapons" ends it.
    pub(super) has_noun: bool,
}

impl Phrase {
    pub(super) fn is_loose(&self) -> bool {
        self.groups.iter().any(|group| group.loose)
    }

    /// One set for each different exception.
    pub(super) fn sets(&self) -> Vec<WeaponSet> {
        let mut sets: Vec<WeaponSet> = Vec::new();
        for group in &self.groups {
            let mut unless = group.lacks.clone();
            // "Magical weapons below +3" lets +3 through; "nonmagical weapons below +3" lets +1.
            let least = unless.iter().filter(|one| one.qualities.is_empty()).filter_map(|one| one.plus).min();
            unless.retain(|one| !one.qualities.is_empty() || one.plus == least);
            match sets.iter_mut().find(|set| set.unless == unless) {
                Some(set) => set.against.extend(group.has.iter().cloned()),
                None => sets.push(WeaponSet { against: group.has.clone(), unless }),
            }
        }
        sets.into_iter().map(WeaponSet::normalized).collect()
    }

    /// The weapons named, if it names them by what they have alone.
    pub(super) fn alternatives(&self) -> Option<Vec<Alternative>> {
        let positive =
            self.groups.iter().all(|group| group.lacks.is_empty() && !group.has.iter().any(Alternative::is_any));
        positive.then(|| self.groups.iter().flat_map(|group| group.has.clone()).collect())
    }

    /// Narrows every group to those of `other`.
    fn narrow(&mut self, other: &[Group]) -> Result<(), nom::Err<()>> {
        self.groups = self.groups.iter().flat_map(|own| other.iter().map(|one| own.clone().and(one))).collect();
        ensure(
            self.groups.iter().map(|group| group.has.len() + group.lacks.len()).sum::<usize>() <= 4 * MOST_ALTERNATIVES,
        )
    }
}

/// A magic weapon is a +1 weapon, except in fifth edition, where magic needs no bonus.
fn magic(input: Input) -> Vec<Alternative> {
    vec![if input.ruleset() == Ruleset::Fifth { Alternative::quality("magic") } else { Alternative::plus(1) }]
}

fn quality(input: Input<'_>) -> Parsed<'_, Vec<Alternative>> {
    let (rest, qualities) = some(input.look_up(&input.vocabulary().qualities))?;
    Ok((rest, qualities.iter().map(|quality| Alternative::quality(quality)).collect()))
}

/// `negated = "non" quality`, with or without the hyphen.
fn negated(input: Input<'_>) -> Parsed<'_, Vec<Alternative>> {
    if let Some(rest) = input.past("non") {
        return quality(rest);
    }
    let word = some(input.word(0))?;
    let root = some(word.strip_prefix("non").or(word.strip_prefix("un")).filter(|_| word != "unholy"))?;
    let qualities = some(input.vocabulary().qualities.get(root))?;
    Ok((input.advance(1), qualities.iter().map(|quality| Alternative::quality(quality)).collect()))
}

/// `bonus = ["at least"] plus ["or better"] / "less than" plus / plus "or less"`
fn bonus(input: Input<'_>) -> Parsed<'_, Group> {
    let at_least = |bonus| Group::having(vec![Alternative::plus(bonus)]);
    let below = |bonus| Group::lacking(vec![Alternative::plus(bonus)]);
    let next = |bonus: u32| bonus.saturating_add(1);
    let (rest, group) = alt((
        preceded(words("less than|lower than|weaker than|below|under"), plus).map(below),
        preceded(words("greater than|better than|more than|higher than|above|over"), plus).map(next).map(at_least),
        alt((
            delimited(maybe("up to"), plus, words("or less|or lower|or worse|or below|or weaker")),
            preceded(words("up to"), plus),
        ))
        .map(next)
        .map(below),
        delimited((maybe("at least|a minimum of|minimum"), maybe("a")), plus, any_of(Class::OrBetter)).map(at_least),
    ))
    .parse(input)?;
    ensure(!group.has.iter().chain(&group.lacks).any(|one| one.plus == Some(0)) && !rest.at("%"))?;
    Ok((rest.skip("enchantment|bonus").skip_class(Class::OrBetter), group))
}

/// `adjective = bonus / "magical" / "nonmagical" / negated / quality`
fn adjective(input: Input<'_>) -> Parsed<'_, Group> {
    let loose = input.at("normal|ordinary|mundane|conventional|regular");
    ensure(!input.at("natural"))?;
    alt((
        bonus,
        class(Class::Mundane).map(|()| Group { loose, ..Group::lacking(magic(input)) }),
        class(Class::Magical).map(|()| Group::having(magic(input))),
        negated.map(Group::lacking),
        quality.map(Group::having),
        words("physical").map(|()| Group::any()),
    ))
    .parse(input)
}

/// The bonus that a bracket after "magical weapons" says is needed: "(+2 or better)".
pub(super) fn noted_bonus(input: Input<'_>) -> Parsed<'_, Vec<Alternative>> {
    let (rest, (group, _)) = bracketed((bonus, maybe("weapons|weapon"))).parse(input)?;
    ensure(group.lacks.is_empty())?;
    Ok((rest, group.has))
}

pub(in crate::syntax) fn at_weapon_word(input: Input) -> bool {
    input.at_class(Class::WeaponNoun) || plus(input).is_ok() || input.look_up(&input.vocabulary().qualities).is_some()
}

/// `group = 1*adjective`. Two that say what a weapon is not are one, whatever joins them.
fn group(input: Input<'_>) -> Parsed<'_, Group> {
    let adjectives = |input| many1(adjective).map(|all| all.iter().fold(Group::any(), Group::and)).parse(input);
    let (mut rest, mut group) = adjectives(input.skip("a|an"))?;
    while group.is_negative()
        && let Ok((after, (_, next))) = (join, adjectives).parse(rest)
        && !next.lacks.is_empty()
    {
        (rest, group) = (after, group.and(&next));
    }
    Ok((rest, group))
}

/// `heads = group *( join group )`, each with the input after it.
fn heads(input: Input<'_>) -> Result<Vec<(Input<'_>, Join, Group)>, nom::Err<()>> {
    let (mut rest, first) = group(input)?;
    let mut heads = vec![(rest, Join::Comma, first)];
    while heads.len() < MOST_ALTERNATIVES
        && let Ok((after, (joined, next))) = (join, group).parse(rest)
    {
        heads.push((after, joined, next));
        rest = after;
    }
    Ok(heads)
}

/// Shares out a leading adjective, as in "nonmagical bludgeoning, piercing, and slashing".
fn share_out(mut groups: Vec<Group>, input: Input) -> Result<Vec<Group>, nom::Err<()>> {
    let kind = |quality: &str| match quality {
        "missile" | "melee" => QualityKind::Type,
        _ => input.vocabulary().quality_kind(quality),
    };
    let lone = |group: &Group, wanted| {
        group.lacks.is_empty() && group.has.iter().all(|one| one.sole_quality().map(kind) == Some(wanted))
    };
    let [first, others @ ..] = groups.as_mut_slice() else { return Ok(groups) };
    for wanted in [QualityKind::Type, QualityKind::Material] {
        if first.qualities().any(|quality| kind(quality) == wanted) && others.iter().all(|other| lone(other, wanted)) {
            let mut shared = first.clone();
            shared.has.iter_mut().for_each(|one| one.qualities.retain(|quality| kind(quality) != wanted));
            others.iter_mut().for_each(|other| *other = other.clone().and(&shared));
            return Ok(groups);
        }
    }
    // "Normal and silver weapons" are the nonmagical ones, silver or not.
    if first.loose
        && first.is_negative()
        && !others.is_empty()
        && others.iter().all(|other| lone(other, QualityKind::Material))
    {
        return Ok(vec![Group { loose: false, ..first.clone() }]);
    }
    // In "silver or magical edged weapons" nobody can tell whether the silver must be edged.
    let typed = |group: &Group| group.qualities().any(|quality| kind(quality) == QualityKind::Type);
    ensure(!others.last().is_some_and(|last| typed(last) && !lone(last, QualityKind::Type) && !typed(first)))?;
    Ok(groups)
}

/// `noun = "weapons" / "attacks" / "missiles"`
fn noun(input: Input<'_>) -> Parsed<'_, Group> {
    let shot = |kinds: &'static [&str]| {
        move |()| {
            Group::having(vec![
                kinds.iter().fold(Alternative::quality("missile"), |all, kind| all.and(&Alternative::quality(kind))),
            ])
        }
    };
    alt((
        (class(Class::WeaponNoun), maybe("/ attacks|or attacks|and attacks|attacks")).map(|_| Group::any()),
        class(Class::AttackNoun).map(|()| Group::any()),
        words("arrows|crossbow bolts|bolts|quarrels").map(shot(&["piercing"])),
        words("sling stones|sling bullets").map(shot(&["blunt"])),
        words("missiles|projectiles").map(shot(&[])),
    ))
    .parse(input)
}

/// Where a weapon phrase stands, which sets what it may leave unsaid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Among effects. Without a noun only types and materials are weapons, and "magic" is spells.
    List,
    /// Where only weapons can be meant: "+1 or silver to hit".
    Weapons,
}

/// `core = heads [noun] / noun`
fn core(input: Input<'_>, place: Place) -> Parsed<'_, Phrase> {
    let start = input.skip("either").skip_class(Class::EveryKind);
    let Ok(mut heads) = heads(start) else {
        let (rest, group) = noun(start.skip("a"))?;
        ensure(place == Place::Weapons || !start.at_class(Class::AttackNoun) || start.at("blows|physical"))?;
        return Ok((rest, Phrase { groups: vec![group], has_noun: true }));
    };
    let mut named = heads.last().and_then(|(rest, ..)| noun(*rest).ok());
    if place == Place::List {
        // "Immune to magic and normal weapons" starts with spells.
        ensure(!(start.at("magic and|magic ,") && heads.iter().any(|(.., group)| group.loose)))?;
        let vocabulary = input.vocabulary();
        let bare = |group: &Group| {
            let plain = |quality| vocabulary.quality_kind(quality) != QualityKind::Other || quality == "magic";
            group.qualities().any(|quality| quality != "magic") && group.qualities().all(plain)
        };
        // "Holy damage" and "evil attacks" are no weapons.
        let vague_noun = heads.last().is_some_and(|(rest, _, group)| {
            rest.at_class(Class::AttackNoun)
                && !bare(group)
                && !group.is_negative()
                && !group.has.iter().any(Alternative::is_any)
                && !group.qualities().any(|quality| matches!(quality, "missile" | "melee"))
        });
        if named.is_none() || vague_noun {
            named = None;
            heads.truncate(heads.iter().take_while(|(.., group)| bare(group)).count());
        }
    }
    let (after_heads, ..) = *some(heads.last())?;
    let singular = named.is_none() || after_heads.at("weapon");
    let joined_by_and = heads.len() == 2 && heads[1].1 == Join::And;
    let numbered = start.before(after_heads).mentions("+");
    let mut groups: Vec<Group> = heads.into_iter().map(|(.., group)| group).collect();
    if place == Place::Weapons && joined_by_and && (input.at("both") && singular || numbered && singular) {
        groups = vec![groups.iter().fold(Group::any(), Group::and)];
    }
    let mut phrase = Phrase { groups: share_out(groups, input)?, has_noun: named.is_some() };
    let Some((rest, kind)) = named else { return Ok((after_heads, phrase)) };
    phrase.narrow(&[kind])?;
    Ok((rest, phrase))
}

/// `either = core *( join core )`: weapons named by what they have.
fn either(input: Input<'_>) -> Parsed<'_, Vec<Alternative>> {
    let one = |input| {
        let (rest, phrase) = core(input, Place::Weapons)?;
        Ok((rest.skip_class(Class::OrBetter), some(phrase.alternatives())?))
    };
    let (mut rest, mut all) = one(input)?;
    while let Ok((after, (Join::Or | Join::And, more))) = (join, one).parse(rest) {
        all.extend(more);
        rest = after;
    }
    Ok((rest, all))
}

/// `exception = ( "except" / "that aren't" / "not made of" ) either`
pub(super) fn exception(input: Input<'_>) -> Parsed<'_, Vec<Alternative>> {
    let negation = "that aren't|that are not|that isn't|that is not|which aren't|which are not|that's not|not";
    let except = (
        maybe(","),
        words("except for|except|other than|but not|but|excluding|save|unless they are|unless it is|unless"),
    );
    let which =
        (maybe("those that are|those|ones"), maybe("made with|made of|made from|made by|dealt by|from|by|with|of"));
    let (rest, weapons) = preceded((alt((words(negation), value((), except))), which), either).parse(input)?;
    ensure(super::effect::at_item_end(rest) || rest.at_class(Class::Deals) || rest.at_class(Class::NoEffect))?;
    // "Except silver and fire" is a list that weapons alone cannot hold.
    ensure(!join(rest).is_ok_and(|(next, joined)| joined != Join::Comma && super::effect::known_effect(next).is_ok()))?;
    Ok((rest, weapons))
}

/// `narrowing = ["of"] bonus / ("from" / "made of" / "that are") core / exception`
fn narrowing(input: Input<'_>) -> Parsed<'_, Vec<Group>> {
    if let Ok((rest, excepted)) = exception(input) {
        return Ok((rest, vec![Group::lacking(excepted)]));
    }
    let lead = (maybe("of|with|having"), maybe("a bonus of|an enchantment of|a magical bonus of|enchantment|an|a"));
    if let Ok((rest, group)) = preceded(lead, bonus).parse(input) {
        return Ok((rest, vec![group]));
    }
    let lead = "that are made of|that are|that is|which are|made of|made from|made with|forged from|forged of|dealt by|from|with|by|of";
    let (rest, inner) = core(some(input.past(lead))?, Place::Weapons)?;
    let every = input.first(4).mentions("both");
    Ok((rest, if every { vec![inner.groups.iter().fold(Group::any(), Group::and)] } else { inner.groups }))
}

/// `phrase = core *narrowing`
pub(super) fn phrase(input: Input<'_>, place: Place) -> Parsed<'_, Phrase> {
    let (mut rest, mut phrase) = core(input, place)?;
    if !phrase.has_noun && place == Place::Weapons {
        return Ok((rest, phrase));
    }
    loop {
        rest = rest.skip_class(Class::OrBetter);
        let Ok((after, groups)) = narrowing(rest) else { break };
        phrase.narrow(&groups)?;
        rest = after;
    }
    // A weapon phrase that was read only in part must not pass for a condition.
    let broken_off = rest.at("from|that|which|not|made");
    let tail = rest.before(rest.until(Input::at_stop));
    if broken_off
        && (tail.len() <= 1
            || tail.mentions_class(Class::Mundane)
            || crate::syntax::recover::misspelled_alarm(tail).is_some())
    {
        return fail();
    }
    Ok((rest, phrase))
}
