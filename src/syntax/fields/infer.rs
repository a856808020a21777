//! Tells the ruleset from labels and wording.

use bumpalo::Bump;

use super::clause::policy;
use crate::model::{Class, FieldKind, Meanings, Ruleset, Vocabulary, limits};
use crate::syntax::tokens::{Context, Dialect, Input, Kind, any, number, tokenize};

/// The signs of each ruleset seen so far. OpenHero and Nephilim are never inferred, because their
/// `DR` and `SR` mean other things.
#[derive(Default)]
pub(crate) struct Evidence {
    /// It speaks against d20 and fifth edition, but is at home in all three old-school rulesets.
    notation: usize,
    adnd1: usize,
    adnd2: usize,
    d20: usize,
    fifth: usize,
    /// Words that only Pathfinder second edition has. Its labels are also those of other games.
    second_edition: usize,
    /// What the shapes of blocks suggest, which counts only where nothing else does.
    leaning_d20: usize,
    leaning_fifth: usize,
}

/// So many signs of one game are clear marks of it.
const CLEAR: usize = 2;

impl Evidence {
    pub(crate) fn note_label(&mut self, hint: Option<Ruleset>) {
        match hint {
            Some(Ruleset::House) => self.notation += 1,
            Some(Ruleset::Adnd1) => self.adnd1 += 1,
            Some(Ruleset::Adnd2) => self.adnd2 += 1,
            Some(Ruleset::D20) => self.d20 += 1,
            Some(Ruleset::Fifth) => self.fifth += 1,
            _ => {}
        }
    }

    /// Notes a block that has hit points and no Hit Dice, as only modern ones do.
    pub(crate) fn note_leaning(&mut self, ruleset: Ruleset) {
        *(if ruleset == Ruleset::Fifth { &mut self.leaning_fifth } else { &mut self.leaning_d20 }) += 1;
    }

    pub(crate) fn with(self, other: &Self) -> Self {
        Self {
            notation: self.notation + other.notation,
            adnd1: self.adnd1 + other.adnd1,
            adnd2: self.adnd2 + other.adnd2,
            d20: self.d20 + other.d20,
            fifth: self.fifth + other.fifth,
            second_edition: self.second_edition + other.second_edition,
            leaning_d20: self.leaning_d20 + other.leaning_d20,
            leaning_fifth: self.leaning_fifth + other.leaning_fifth,
        }
    }

    /// The signs of a game. The old-school rulesets count as one.
    fn signs(&self, ruleset: Ruleset) -> usize {
        match ruleset {
            Ruleset::D20 => self.d20,
            Ruleset::Fifth => self.fifth,
            _ => self.notation + self.adnd1 + self.adnd2,
        }
    }

    /// The signs of a modern game, and the blocks of a modern shape.
    pub(crate) fn weight(&self, ruleset: Ruleset) -> usize {
        self.signs(ruleset) + self.leaning_d20 + self.leaning_fifth
    }

    /// Whether there are clear marks of another game, and none of this.
    pub(crate) fn rules_out(&self, ruleset: Ruleset) -> bool {
        self.signs(ruleset) == 0
            && [Ruleset::House, Ruleset::D20, Ruleset::Fifth].into_iter().any(|other| self.signs(other) >= CLEAR)
    }

    pub(crate) fn has_second_edition_words(&self) -> bool {
        self.second_edition > 0
    }

    /// Notes the wording of one defense field.
    pub(crate) fn note_text(&mut self, text: &str, field: Option<FieldKind>, vocabulary: &Vocabulary) {
        if text.len() > limits::FIELD_BYTES {
            return;
        }
        let store = Bump::new();
        let tokens = tokenize(text, vocabulary, &store);
        let dialect = Dialect { ruleset: Ruleset::House, vocabulary, meanings: &Meanings::default() };
        let context = Context { text, dialect, name: &[] };
        let input = Input::new(tokens, &context, policy(None));
        let listed = field.is_some_and(|field| field.stance().is_some())
            || input.at(any!("immunities|resistances|vulnerabilities|immune|resist"));
        self.second_edition += usize::from(is_second_edition(input, field, listed));
        for (at, here) in input.positions().enumerate() {
            if at > 0
                && !listed
                && !here.at(any!("dr|sr|damage|spell|fast|resist|acid|cold|electricity|fire|sonic"))
                && field.is_some()
            {
                continue;
            }
            let figure = |keyword, own| {
                here.past(keyword)
                    .or((at == 0 && field == Some(own)).then_some(here))
                    .and_then(|rest| number(rest.skip(":")).ok())
            };
            let amount = |rest: Input| number(rest).is_ok_and(|(after, _)| !after.at("%"));
            let opens = at == 0 || input.advance(at - 1).at(";");
            let is_reduction =
                || figure(Class::DamageReduction, FieldKind::DamageReduction).is_some_and(|(rest, _)| rest.at("/"));
            let is_spell_resistance =
                || figure(Class::SpellResistance, FieldKind::SpellResistance).is_some_and(|(_, value)| value > 0);
            let is_energy_resistance = || {
                here.past(Class::EnergyType).is_some_and(amount)
                    && (listed || input.first(at).mentions("resistance to"))
            };
            let is_type_traits = || listed && here.past(Class::ImmuneType).is_some_and(|rest| rest.at("traits"));
            if here.at(any!("dr /|resist [")) {
                self.notation += 1;
            } else if is_reduction()
                || is_spell_resistance()
                || here.at("fast healing")
                || is_energy_resistance()
                || is_type_traits()
            {
                self.d20 += 1;
            } else if listed && here.at(Class::FifthWord) {
                self.fifth += 1;
            } else if opens && field.is_none() && !here.at(Class::Vague) {
                self.note_label(
                    vocabulary
                        .labels
                        .get(here.first(2).text())
                        .and_then(|label| label.hint)
                        .filter(|&hint| hint != Ruleset::House),
                );
            }
        }
    }

    /// The ruleset with the most signs, if one has more than all the others.
    pub(crate) fn verdict(&self) -> Option<Ruleset> {
        let old_school = self.notation + self.adnd1 + self.adnd2;
        match self.adnd1.cmp(&self.adnd2) {
            _ if self.d20 > self.fifth.max(old_school) => Some(Ruleset::D20),
            _ if self.fifth > self.d20.max(old_school) => Some(Ruleset::Fifth),
            std::cmp::Ordering::Greater => Some(Ruleset::Adnd1),
            std::cmp::Ordering::Less => Some(Ruleset::Adnd2),
            _ if old_school + self.d20 + self.fifth > 0 => None,
            _ if self.leaning_d20 > self.leaning_fifth => Some(Ruleset::D20),
            _ => (self.leaning_fifth > 0).then_some(Ruleset::Fifth),
        }
    }
}

/// Whether it has a mark of Pathfinder second edition: one of its words, or a weakness with a figure.
fn is_second_edition(input: Input, field: Option<FieldKind>, is_list: bool) -> bool {
    let weakness = input.positions().find_map(|here| here.past("weaknesses"));
    let weakness = weakness.or((field == Some(FieldKind::Weaknesses)).then_some(input));
    let figure = weakness.map(|list| list.first(4).until(|here| here.kind() != Some(Kind::Word)));
    let has_figure = figure.is_some_and(|here| number(here).is_ok_and(|(rest, _)| rest.at_stop()));
    has_figure || input.mentions("deactivated by") || is_list && input.mentions(Class::SecondEditionMark)
}
