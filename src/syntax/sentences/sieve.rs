//! A quick test that lets most sentences go unread. It must pass every sentence in which the grammar could read a
//! defense or the audit find a cue, so it looks only at which words are there, and errs towards yes.

use crate::model::Class::{self, *};
use crate::model::ClassSet;
use crate::syntax::audit::at_attack;
use crate::syntax::tokens::{Input, Kind, any};

/// These words are enough by themselves.
const PROTECTION: ClassSet = ClassSet::of(&[
    Immune,
    Resistant,
    Vulnerable,
    NoEffect,
    Unruled,
    StanceNoun,
    StancePlural,
    Resists,
    Ignores,
    Ward,
    ChanceVerb,
    Regenerates,
    FastHealing,
    MagicResistance,
    MagicResistant,
    SpellResistance,
    DamageReduction,
    Healed,
    Heals,
    IsHalved,
]);
const SHARE: ClassSet =
    ClassSet::of(&[PlainShare, Half, Quarter, Third, ThreeQuarters, Double, Triple, HalfAgain, Least]);
const QUANTITY: ClassSet = ClassSet::of(&[Points, Full, Less, More, AtMost]);
const RESTRICTION: ClassSet = ClassSet::of(&[Cannot, Needed, Restriction, Zero]);
const HARM: ClassSet = ClassSet::of(&[Harm, Harmed, Bother, Bothered, Slain, Takes, PutTo, DamageNoun]);
const MAGIC: ClassSet = ClassSet::of(&[AttackNoun, SpellNoun, Metal]);

/// What the figures and symbols of a sentence could be part of.
#[derive(Default)]
struct Marks {
    /// "50%", "x2", "1/3", "per die".
    rate: bool,
    /// "+2", but not in "1d6+2" or a bare "+2 to hit".
    plus: bool,
    minus: bool,
    one: bool,
    /// "Silver to hit".
    purpose: bool,
}

impl Marks {
    fn of(sentence: Input) -> Self {
        let mut marks = Self::default();
        let is_figure = |at: usize| sentence.tokens.get(at).is_some_and(|token| matches!(token.kind, Kind::Number(_)));
        let is_attack_bonus = |at: usize| {
            let is_alternative = matches!(sentence.word(at.wrapping_sub(1)), Some("or" | "and" | "/"));
            sentence.word(at) == Some("+") && sentence.advance(at + 2).at("to hit") && !is_alternative
        };
        for (at, token) in sentence.tokens.iter().enumerate() {
            let follows_figure = || is_figure(at.wrapping_sub(1));
            match token.word {
                "%" | "percent" | "cent" | "x" | "times" | "die" | "dice" => marks.rate = true,
                "/" => marks.rate |= follows_figure() && is_figure(at + 1),
                "+" | "plus" => marks.plus |= is_figure(at + 1) && !follows_figure() && !is_attack_bonus(at),
                "-" | "minus" => marks.minus |= is_figure(at + 1),
                "1" => marks.one |= sentence.word(at + 1) != Some("d"),
                "to" => {
                    marks.purpose |= sentence.advance(at + 1).skip(any!("be|successfully")).at(HARM)
                        && !is_attack_bonus(at.wrapping_sub(2))
                }
                _ => {}
            }
        }
        marks
    }
}

pub(super) fn may_concern_defenses(sentence: Input) -> bool {
    let classes = sentence.classes();
    if classes.meets(PROTECTION) || !sentence.context.dialect.meanings.is_empty() {
        return true;
    }
    let has = |class: Class| classes.contains(class);
    let Marks { rate, plus, minus, one, purpose } = Marks::of(sentence);
    let names_attack = || plus || classes.meets(MAGIC) || sentence.positions().any(at_attack);
    let has_amount =
        rate || classes.meets(SHARE) || classes.meets(QUANTITY) && (has(Takes) || has(Deals) || has(DamageNoun));
    let has_small_amount = (one || minus) && (has(Takes) || has(Deals));
    let limits_harm = has_amount || has_small_amount || classes.meets(RESTRICTION) || has(FallsShort);
    let is_harmed = purpose || has(Harmed) && sentence.mentions(any!("by|with")) || has(Harm) && (plus || has(AsUsual));
    let is_against_effect = || has(Effect) && sentence.mentions(any!("vs|versus|against"));
    let modifies_save = has(Save) && has(SaveEdge) || (plus || minus) && (has(Save) || is_against_effect());
    let heals = has(Regains) && (has(Period) || has(EachRound));
    modifies_save || heals || limits_harm && classes.meets(HARM) || (limits_harm || is_harmed) && names_attack()
}
