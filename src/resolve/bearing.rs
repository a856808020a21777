//! Whether words that could not be read may bear on an attack.

use super::{Attack, Defender};
use crate::model::{Class, Combat, Vocabulary};

/// A kind of attack, as words name it or as an attack is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Threat<'a> {
    Weapons,
    Magic,
    Effect(&'a str),
}

/// The words can be ruled out only if they name some attacks, and this is none of them.
pub(super) fn may_bear_on(attack: &Attack, text: &str, defender: Defender) -> bool {
    let vocabulary = defender.vocabulary;
    let Some(posed) = threats_posed(attack, defender) else { return true };
    let lower = text.to_lowercase();
    let words = Words { words: &words_in(&lower), vocabulary };
    let named = words.threats();
    let Some(&(first, _)) = named.first() else { return true };
    let covers = |named: Threat, posed: Threat| match (named, posed) {
        (Threat::Effect(broad), Threat::Effect(narrow)) => broad == narrow || vocabulary.may_cover(broad, narrow),
        (Threat::Magic, Threat::Effect(narrow)) => vocabulary.may_cover("spells", narrow),
        _ => named == posed,
    };
    words.speak_of_all()
        || words.single_out(first)
        || named.iter().any(|&(_, named)| posed.iter().any(|&posed| covers(named, posed)))
}

/// Whether the words of a defense with no rule say that a weapon may find nothing to hit.
pub(super) fn is_bodiless(text: &str, defender: Defender) -> bool {
    let lower = text.to_lowercase();
    let words = Words { words: &words_in(&lower), vocabulary: defender.vocabulary };
    (0..words.words.len()).any(|at| words.past(Class::Bodiless, at).is_some())
}

fn words_in(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// None for an effect outside the vocabulary, which any words might name.
fn threats_posed<'a>(attack: &Attack, defender: Defender<'a>) -> Option<Vec<Threat<'a>>> {
    let effect = attack.effect.as_deref().map(str::trim);
    if attack.weapon.is_some() || effect.is_some_and(|effect| defender.vocabulary.qualities.get(effect).is_some()) {
        return Some(vec![Threat::Weapons]);
    }
    let is_magic = attack.magical || attack.is_spell() || defender.ruleset.profile().combat == Combat::Ka;
    let mut threats = Vec::from_iter(is_magic.then_some(Threat::Magic));
    if let Some(effect) = effect {
        threats.push(Threat::of_effect(defender.vocabulary.effects.get(effect)?));
    }
    Some(threats)
}

impl<'a> Threat<'a> {
    fn of_effect(effect: &'a str) -> Self {
        if effect == "spells" { Self::Magic } else { Self::Effect(effect) }
    }
}

/// Lower-case words, without punctuation.
#[derive(Clone, Copy)]
struct Words<'a> {
    words: &'a [&'a str],
    vocabulary: &'a Vocabulary,
}

impl<'a> Words<'a> {
    /// Where a phrase of the class ends, if one starts here.
    fn past(self, class: Class, at: usize) -> Option<usize> {
        let (length, ()) = self.vocabulary.class(class).longest(|ahead| self.words.get(at + ahead).copied())?;
        Some(at + length)
    }

    /// Each attack that is named, and where.
    fn threats(self) -> Vec<(usize, Threat<'a>)> {
        let (mut named, mut at) = (Vec::new(), 0);
        while at < self.words.len() {
            named.extend(self.may_mean_weapons(at).then_some((at, Threat::Weapons)));
            let found = self.threat_at(at);
            named.extend(found.map(|(_, threat)| (at, threat)));
            at = found.map_or(at + 1, |(end, _)| end);
        }
        named
    }

    /// The longest name that starts here, and its end: "cold iron" is no cold.
    fn threat_at(self, at: usize) -> Option<(usize, Threat<'a>)> {
        let Vocabulary { effects, qualities, weapons, .. } = self.vocabulary;
        let word = |ahead: usize| self.words.get(at + ahead).copied();
        let names = [
            qualities.longest(word).map(|(length, _)| (at + length, Threat::Weapons)),
            weapons.longest(word).map(|(length, _)| (at + length, Threat::Weapons)),
            self.past(Class::WeaponNoun, at).map(|end| (end, Threat::Weapons)),
            self.past(Class::Magical, at).map(|end| (end, Threat::Magic)),
            effects.longest(word).map(|(length, effect)| (at + length, Threat::of_effect(effect))),
        ];
        names.into_iter().flatten().max_by_key(|&(end, _)| end)
    }

    /// "Blows", "nonmagical attacks" and "magical attacks" take in weapons. "Cold attacks" does not.
    fn may_mean_weapons(self, at: usize) -> bool {
        let is_attack_noun = |at| self.past(Class::AttackNoun, at).is_some();
        let qualified = self.past(Class::Mundane, at).or(self.past(Class::Magical, at));
        qualified.is_some_and(is_attack_noun) || is_attack_noun(at) && self.past(Class::EffectFiller, at).is_none()
    }

    /// "All attacks" and "anything else", but not "all forms of cold".
    fn speak_of_all(self) -> bool {
        self.words.iter().enumerate().any(|(at, &word)| match word {
            "all" => self.past(Class::EveryKind, at).and_then(|end| self.threat_at(end)).is_none(),
            "everything" | "anything" | "nothing" => true,
            _ => self.past(Class::Remainder, at).is_some(),
        })
    }

    /// Whether the attack named at `first` is set apart, which says something of every other: "harmed only by fire",
    /// "any attack but fire".
    fn single_out(self, first: usize) -> bool {
        let limits_an_amount = |at: usize| at > 0 && self.past(Class::Takes, at - 1).is_some() && at + 1 != first;
        let is_only = |at: usize| self.words.get(at) == Some(&"only") && !limits_an_amount(at);
        let is_excepted = |at: usize| {
            self.past(Class::Exception, at).is_some_and(|end| self.past(Class::Against, end).unwrap_or(end) == first)
        };
        (0..first).any(|at| is_only(at) || is_excepted(at)) || self.words.last() == Some(&"only")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Ruleset;
    use crate::settings::Settings;

    #[test]
    fn words_bear_on_the_attacks_that_they_name_or_leave_open() {
        let effect = |name: &str| Attack { effect: Some(name.into()), ..Attack::default() };
        let attacks = [
            ("sword", Attack { weapon: Some("sword".into()), ..Attack::default() }),
            ("cold", effect("frost")),
            ("charm", effect("charm")),
            ("spell", Attack { caster_level: Some(9), ..Attack::default() }),
        ];
        let (settings, every) = (Settings::default(), "sword cold charm spell");
        for (text, expected) in [
            ("It is nearly immune to cold-based attacks", "cold"),
            ("However, it is not much hurt by all forms of ice", "cold"),
            ("It usually takes only half damage from cold", "cold"),
            ("It is nearly immune to fire but not acid", ""),
            ("Cold iron burns it", "sword"),
            ("Arrows and other weapons seldom bite", "sword"),
            ("Blows and frost barely mark it", "sword cold"),
            ("It is nearly immune to cold and nonmagical attacks", "sword cold"),
            ("It is nearly immune to mind-affecting powers", "charm"),
            ("Most spells slide off it", "charm spell"),
            ("It is nearly invulnerable", every),
            ("It shrugs off fire and nearly all other attacks", every),
            ("It can only be slain by fire", every),
            ("It is hurt by fire only", every),
            ("It laughs at any attack but fire", every),
        ] {
            let defender = Defender::new(&[], Ruleset::House, &settings);
            let borne = attacks.iter().filter(|(_, attack)| may_bear_on(attack, text, defender));
            assert_eq!(borne.map(|(name, _)| *name).collect::<Vec<_>>().join(" "), expected, "{text}");
            assert!(may_bear_on(&effect("dragon song"), text, defender));
        }
    }
}
