use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Number;

/// What is left of the damage dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "AmountJson", try_from = "AmountJson")]
#[non_exhaustive]
pub enum Amount {
    /// This share of it, rounded down.
    Times(Fraction),
    /// At most this many points.
    Max(u32),
    /// This many points less, never below 0.
    Minus(u32),
    /// This much more on each die; less if negative.
    PerDie(i32),
    /// Each die counts as 1.
    Minimum,
    /// The attack heals the creature.
    Heals,
    /// This many points more.
    Plus(u32),
}

/// A multiplier in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Fraction {
    /// The number above the line.
    pub numerator: u32,
    /// The number below the line, never 0.
    pub denominator: u32,
}

impl Amount {
    pub(crate) const NONE: Self = Self::Times(Fraction { numerator: 0, denominator: 1 });
    pub(crate) const QUARTER: Self = Self::Times(Fraction { numerator: 1, denominator: 4 });
    pub(crate) const HALF: Self = Self::Times(Fraction { numerator: 1, denominator: 2 });
    pub(crate) const FULL: Self = Self::Times(Fraction { numerator: 1, denominator: 1 });
    pub(crate) const DOUBLE: Self = Self::Times(Fraction { numerator: 2, denominator: 1 });

    /// None for a share that no book would give, such as 1/0 or 1/5000.
    pub(crate) fn times(numerator: u32, denominator: u32) -> Option<Self> {
        if !(1..=100).contains(&denominator) || numerator > 1000 {
            return None;
        }
        let divides = |n: &u32| numerator.is_multiple_of(*n) && denominator.is_multiple_of(*n);
        let common = (1..=denominator).rev().find(divides)?;
        Some(Self::Times(Fraction { numerator: numerator / common, denominator: denominator / common }))
    }

    /// Whether it leaves more than was dealt.
    pub(crate) fn is_increase(self) -> bool {
        match self {
            Self::Times(share) => share.numerator > share.denominator,
            Self::PerDie(points) => points > 0,
            Self::Plus(_) => true,
            _ => false,
        }
    }

    /// The amount as a table shows it: "none", "half", "-10".
    pub(crate) fn cell(self) -> String {
        match self {
            Self::NONE => "none".to_owned(),
            Self::Minus(points) => format!("-{points}"),
            Self::Plus(points) => format!("+{points}"),
            _ => self.brief(),
        }
    }

    /// The amount as it stands in the notation's brackets: "half", "1 point".
    pub(crate) fn brief(self) -> String {
        match self {
            Self::Max(points) => crate::text::count(points, "point"),
            _ => self.to_string().replace(" damage", ""),
        }
    }
}

/// The fixed English form: "half damage".
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("no damage"),
            Self::QUARTER => f.write_str("quarter damage"),
            Self::HALF => f.write_str("half damage"),
            Self::FULL => f.write_str("full damage"),
            Self::DOUBLE => f.write_str("double damage"),
            Self::Times(Fraction { numerator, denominator: 1 }) => write!(f, "x{numerator} damage"),
            Self::Times(share) => write!(f, "{}/{} damage", share.numerator, share.denominator),
            Self::Max(points) => write!(f, "at most {} of damage", crate::text::count(points, "point")),
            Self::Minus(points) => write!(f, "{points} less damage"),
            Self::PerDie(points) => write!(f, "{points:+} damage per die"),
            Self::Minimum => f.write_str("minimum damage"),
            Self::Heals => f.write_str("healing"),
            Self::Plus(points) => write!(f, "{points} more damage"),
        }
    }
}

/// What is left of the damage dealt.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum AmountJson {
    /// This share of it, rounded down.
    Times(Number),
    /// At most this many points.
    Max(u32),
    /// This many points less, never below 0.
    Minus(u32),
    /// This much more on each die; less if negative.
    PerDie(i32),
    /// Each die counts as 1.
    Minimum(bool),
    /// The attack heals the creature.
    Heals(bool),
    /// This many points more.
    Plus(u32),
}

impl From<Amount> for AmountJson {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Times(Fraction { numerator, denominator }) => {
                let share = Number::from_f64(f64::from(numerator) / f64::from(denominator));
                Self::Times(share.filter(|_| denominator > 1).unwrap_or(numerator.into()))
            }
            Amount::Max(points) => Self::Max(points),
            Amount::Minus(points) => Self::Minus(points),
            Amount::PerDie(points) => Self::PerDie(points),
            Amount::Minimum => Self::Minimum(true),
            Amount::Heals => Self::Heals(true),
            Amount::Plus(points) => Self::Plus(points),
        }
    }
}

impl TryFrom<AmountJson> for Amount {
    type Error = &'static str;

    fn try_from(json: AmountJson) -> Result<Self, Self::Error> {
        Ok(match json {
            AmountJson::Times(share) => {
                let share = share.as_f64().unwrap_or(f64::NAN);
                let exact = |denominator: u32| {
                    let numerator = share * f64::from(denominator);
                    let whole = numerator >= 0.0 && (numerator - numerator.round()).abs() < 1e-9;
                    Self::times(numerator.round() as u32, denominator).filter(|_| whole)
                };
                (1..=100).find_map(exact).ok_or("`times` is not a simple fraction")?
            }
            AmountJson::Max(points) => Self::Max(points),
            AmountJson::Minus(points) => Self::Minus(points),
            AmountJson::PerDie(points) => Self::PerDie(points),
            AmountJson::Minimum(_) => Self::Minimum,
            AmountJson::Heals(_) => Self::Heals,
            AmountJson::Plus(points) => Self::Plus(points),
        })
    }
}

impl JsonSchema for Amount {
    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        AmountJson::json_schema(generator)
    }
}
