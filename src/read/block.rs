//! A stat block as labelled text, and the test of what counts as one.

use super::Search;
use crate::model::{Class, FieldKind, Label, Labels, Role, Ruleset};
use crate::text::{CleanText, Span};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) label: CleanText,
    pub(crate) value: CleanText,
    pub(crate) known: Option<Label>,
    /// The proper spelling, if the label is a typo.
    pub(crate) meant: Option<String>,
}

impl Field {
    pub(super) fn new(label: CleanText, value: CleanText, labels: &Labels) -> Self {
        let (known, meant) = match labels.get(label.as_str()) {
            Some(known) => (Some(known), None),
            None => labels.misspelled(label.as_str()).unzip(),
        };
        Self { label, value, known, meant: meant.flatten().map(str::to_owned) }
    }

    /// "Medium undead, chaotic evil" has no label of its own.
    pub(super) fn of_type_line(text: CleanText, labels: &Labels) -> Self {
        Self::new(CleanText::standing_for("Type", Span::at(text.extent().start)), text, labels)
    }

    pub(crate) fn role(&self) -> Role {
        self.known.map_or(Role::Other, |label| label.role)
    }

    pub(crate) fn defense(&self) -> Option<FieldKind> {
        match self.role() {
            Role::Defense(kind) => Some(kind),
            _ => None,
        }
    }

    /// The label and the value, as a paragraph with a title.
    pub(crate) fn with_label(&self) -> CleanText {
        let label = self.label.slice(Span::new(0, self.label.as_str().trim_end_matches('?').len()));
        super::piece::joined([&label, &self.value], ": ")
    }

    /// Whether the value is for programs, as an address or a piece of JSON is.
    pub(crate) fn is_data(&self) -> bool {
        let value = self.value.as_str();
        // Authors also set their own words in brackets: "{Regenerate 3}".
        let is_record = value.starts_with(['[', '{']) && (value.contains("\":") || value.contains("':"));
        ["false", "no", "n", "off", "unchecked"].iter().any(|unticked| value.eq_ignore_ascii_case(unticked))
            || is_record
            || !value.contains(' ') && (value.contains(['/', '_']) || self.label.as_str().ends_with("Id"))
    }

    /// Whether the value is a tick, so that the label holds.
    pub(crate) fn is_ticked(&self) -> bool {
        matches!(self.value.as_str(), "☑" | "☒" | "✓" | "✔" | "✅")
    }

    pub(super) fn is_core(&self) -> bool {
        matches!(self.role(), Role::Core | Role::HitPoints)
    }

    /// "Special Defenses" in full, which makes a stat block by itself. "SD" and "Defenses" do not.
    pub(super) fn is_decisive(&self) -> bool {
        let label = self.label.as_str();
        self.defense() == Some(FieldKind::SpecialDefenses)
            && label.len() > 4
            && !self.value.as_str().starts_with(label)
            && !label.to_lowercase().starts_with("defen")
    }

    /// A spelled-out defense label is as telling as an ordinary stat. `DR` and "Resistance" are not.
    pub(super) fn is_telling(&self) -> bool {
        self.defense().is_some() && (self.known.is_some_and(|label| label.hint.is_some()) || self.label.len() > 15)
    }

    pub(super) fn has_label_of(&self, other: &Self) -> bool {
        match (self.known, other.known) {
            (Some(own), Some(theirs)) => own.id == theirs.id,
            _ => self.label.as_str() == other.label.as_str(),
        }
    }

    /// Whether the value could be a game statistic, as a line of a glossary could not.
    pub(super) fn is_plausible(&self) -> bool {
        let value = self.value.as_str();
        let figure = value.chars().take(12).any(|character| character.is_numeric());
        // "+2 natural armor" is a change to a statistic.
        let change = self.is_core() && value.starts_with('+') && value.contains(char::is_alphabetic);
        let is_of_class = value.contains("per level") || value.contains("/level");
        figure && !change && !is_of_class
            || (value.len() <= 24
                && ["see ", "varie", "varia", "special"].iter().any(|word| value.to_lowercase().starts_with(word)))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) name: Option<String>,
    /// The heading over it and its kin, which their description may call them by.
    pub(crate) family: Option<String>,
    /// "CR 6", where its title ends with that.
    pub(crate) rating: Option<String>,
    /// From its title to the end of its description.
    pub(crate) span: Span,
    /// Where its line number is taken from.
    pub(crate) anchor: usize,
    pub(crate) fields: Vec<Field>,
    /// Fields from above its first label, which join the others once it is complete.
    pub(super) preamble: Vec<Field>,
    /// One text for each paragraph.
    pub(crate) description: Vec<CleanText>,
    /// It stands in a document, and no text follows it.
    pub(crate) nothing_below: bool,
}

/// Where a block stands.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) span: Span,
    pub(crate) anchor: usize,
}

impl Block {
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { span: self.span, anchor: self.anchor }
    }

    pub(crate) fn field(&self, role: Role) -> Option<&Field> {
        self.fields.iter().find(|field| field.role() == role && !field.value.is_empty())
    }
}

/// Whether these fields are a creature's.
pub(super) fn is_stat_block(fields: &[Field], search: Search) -> bool {
    let distinct = |wanted: &dyn Fn(&Field) -> bool| {
        let mut ids = fields.iter().filter(|field| wanted(field)).filter_map(|field| field.known).map(|label| label.id);
        ids.next().map_or(0, |first| 1 + usize::from(ids.any(|id| id != first)))
    };
    let is_armour_in_words = |field: &Field| {
        let first =
            field.value.as_str().trim_start_matches("as ").trim_start_matches("As ").split([' ', ',', '+']).next();
        field.label.as_str().starts_with(['A', 'a'])
            && first.is_some_and(|word| search.vocabulary.is(Class::Armour, word))
    };
    let core = distinct(&|field| field.is_core() && (field.is_plausible() || is_armour_in_words(field)));
    let glossary = core == 0 && fields.iter().any(|field| field.is_core() && field.value.len() > 40);
    let is_ability =
        |field: &Field| field.known.is_some() && search.vocabulary.is(Class::Ability, field.label.as_str());
    let supported = fields.iter().any(|field| {
        (field.role() == Role::Ordinary || is_ability(field)) && field.is_plausible() || field.is_telling()
    });
    let declared =
        fields.iter().find(|field| field.role() == Role::Ruleset).and_then(|field| field.value.as_str().parse().ok());
    let own_label = |field: &Field| match (declared.or(search.ruleset), field.defense()) {
        (Some(Ruleset::OpenHero), Some(kind)) => kind.exists_in(Ruleset::OpenHero) && kind != FieldKind::Regeneration,
        (Some(Ruleset::Nephilim), Some(kind)) => kind.own_ruleset() == Some(Ruleset::Nephilim) || kind.is_free_text(),
        _ => false,
    };
    // A template or a picture may give the core statistics.
    let lacks_only_core = || {
        fields.iter().any(Field::is_telling)
            && distinct(&|field| field.role() == Role::Ordinary && field.is_plausible()) > 0
            && distinct(&|field| field.role() == Role::Other) > 1
    };
    let has_statistics = core >= 2 || core == 1 && supported;
    has_statistics
        || !glossary && (lacks_only_core() || fields.iter().any(Field::is_decisive))
        || fields.iter().any(own_label)
}
