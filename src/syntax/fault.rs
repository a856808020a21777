//! Why a clause could not be read. The lints put these into words.

use serde::Serialize;

use crate::model::DefenseKind;
use crate::text::{Edit, Span};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fault {
    /// The notation is mistyped. `mend` is empty unless only one reading exists.
    Syntax {
        slip: Slip,
        span: Span,
        mend: Vec<Edit>,
    },
    /// Each reading is a list of entries.
    Ambiguous(Vec<Vec<DefenseKind>>),
    OutOfRange {
        figure: Figure,
        span: Span,
    },
    UnknownQuality(Span),
    /// A name in one of fifth edition's lists that is no damage type or condition.
    NotInList(Span),
    /// A near miss of an effect.
    MistypedEffect {
        span: Span,
        meant: String,
    },
    Misspelled {
        span: Span,
        meant: String,
    },
    /// The creature is of a game that has no ruleset here.
    OtherGame,
    WrongRuleset(Foreign),
    TooLarge(Excess),
}

impl Fault {
    pub(super) fn slip(slip: Slip, span: Span) -> Self {
        Self::Syntax { slip, span, mend: Vec::new() }
    }

    /// A slip that is mended by putting `text` in place of `span`.
    pub(super) fn mendable(slip: Slip, span: Span, text: &str) -> Self {
        Self::Syntax { slip, span, mend: vec![Edit { span, text: text.to_owned() }] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Slip {
    /// `DR+2`
    NoSlash,
    /// `DR/`, `DR/+1 or`
    NoWeapon,
    /// `DR/2`, `DR/+`
    BadBonus,
    /// `DR/+1 silver`
    NoJoin,
    /// `DR 3`
    BareNumber,
    /// `DR/blunt half`
    BareAmount,
    /// `DR/blunt (50%)`
    BadAmount,
    /// `DR/+2 (half`
    UnclosedRound,
    /// `resist [fire; half`
    UnclosedSquare,
    /// `resist (fire; half)`
    WrongBrackets,
    /// `resist [fire, half]`
    NoSemicolon,
    /// `resist [sleep; charm; 90%]`
    SemicolonInList,
    /// `DR/+2 (half))`
    StrayBracket,
    /// `resist [; 90%]`, `immune to`
    NoEffect,
    /// `resist [fire; ]`, `resist [fire; 90]`
    BadMeasure,
    /// `MR`, `MR %`
    NoFigure,
    /// `Nephilim`, `Nephilim (wood)`
    BadKa,
    /// `DR/+2 foo`
    Leftover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Figure {
    Bonus,
    Chance,
    AttackRoutines,
    Rating,
    Range,
}

/// Wording that belongs to another ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Foreign {
    /// `DR/piercing`
    Slash,
    /// `DR 5/piercing`
    Reduction,
    MagicResistance,
    SpellResistance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Excess {
    Bytes,
    Entries,
    Brackets,
}
