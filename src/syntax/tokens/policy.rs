//! What the text round a clause allows. Fields and sentences each choose a policy, which their shared parsers ask.

use super::input::Input;
use crate::model::FieldKind;

/// Where clauses part. A list or a condition must know that to end, and only the layer that holds clauses can say.
pub(crate) struct Boundaries {
    /// Whether a clause that states a defense starts here.
    pub(crate) starts_clause: fn(Input) -> bool,
    /// Whether a clause may end here: nothing that follows can take any of it back.
    pub(crate) ends_clause: fn(Input) -> bool,
    /// Whether the bracket here holds a clause of its own: "(half damage from magical fire)".
    pub(crate) holds_clause: fn(Input) -> bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Policy {
    pub(crate) boundaries: &'static Boundaries,
    /// The field whose label goes without saying: "fire" under Immunities, "25%" under Magic Resistance.
    pub(crate) field: FieldKind,
    /// No label says which field it is, so a figure alone is magic resistance.
    pub(crate) is_unlabelled: bool,
    /// The words may be about anything, and not only about defenses: "+2 to hit" is then an attack bonus.
    pub(crate) any_topic: bool,
    /// Verbs may be left out, as in "fire resistance" and "90% vs. sleep".
    pub(crate) allows_shorthand: bool,
    /// This is a look ahead for the start of a clause. Such a look never takes another, which keeps the work linear.
    pub(crate) is_lookahead: bool,
}

impl Input<'_> {
    pub(crate) fn starts_clause(self) -> bool {
        !self.policy.is_lookahead && (self.policy.boundaries.starts_clause)(self.looking_ahead())
    }

    pub(crate) fn ends_clause(self) -> bool {
        (self.policy.boundaries.ends_clause)(self)
    }

    pub(crate) fn holds_clause(self) -> bool {
        (self.policy.boundaries.holds_clause)(self)
    }

    pub(crate) fn looking_ahead(self) -> Self {
        Self { policy: Policy { is_lookahead: true, ..self.policy }, ..self }
    }
}
