use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every weapon is at least one of these.
pub(crate) const WEAPON_TYPES: [&str; 3] = ["blunt", "piercing", "slashing"];

/// One way for a weapon to match: it has at least this bonus and all of these qualities.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Alternative {
    /// Types, materials and the like, in alphabetical order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<String>,
    /// The least bonus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plus: Option<u32>,
}

impl Alternative {
    pub(crate) fn plus(plus: u32) -> Self {
        Self { plus: Some(plus), qualities: Vec::new() }
    }

    pub(crate) fn quality(quality: &str) -> Self {
        Self { plus: None, qualities: vec![quality.to_owned()] }
    }

    /// What a weapon needs in order to match both.
    pub(crate) fn and(mut self, other: &Self) -> Self {
        self.plus = self.plus.max(other.plus);
        self.qualities.extend(other.qualities.iter().cloned());
        self.qualities.sort();
        self.qualities.dedup();
        self
    }

    /// Whether every weapon matches.
    pub(crate) fn is_any(&self) -> bool {
        self.plus.is_none() && self.qualities.is_empty()
    }

    /// The quality, if that is all there is to it.
    pub(crate) fn sole_quality(&self) -> Option<&str> {
        match (self.plus, self.qualities.as_slice()) {
            (None, [quality]) => Some(quality),
            _ => None,
        }
    }

    pub(crate) fn is_type(&self) -> bool {
        self.sole_quality().is_some_and(|quality| WEAPON_TYPES.contains(&quality))
    }

    /// Its words in the order that they are said: the bonus first and the types last.
    pub(crate) fn words(&self) -> Vec<String> {
        let mut qualities = self.qualities.clone();
        qualities.sort_by_key(|quality| (quality != "magic", WEAPON_TYPES.contains(&quality.as_str())));
        self.plus.map(|plus| format!("+{plus}")).into_iter().chain(qualities).collect()
    }
}

/// The weapons that match `against` (empty: all) and do not match `unless`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct WeaponSet {
    pub(crate) against: Vec<Alternative>,
    pub(crate) unless: Vec<Alternative>,
}

impl WeaponSet {
    pub(crate) fn only(against: Vec<Alternative>) -> Self {
        Self { against, unless: Vec::new() }
    }

    pub(crate) fn all_but(unless: Vec<Alternative>) -> Self {
        Self { against: Vec::new(), unless }
    }

    /// Gives one spelling to each set, so that the order of words changes nothing.
    pub(crate) fn normalized(mut self) -> Self {
        for every_kind in [&WEAPON_TYPES[..], &["melee", "missile"]] {
            self.against = merged(&self.against, every_kind);
        }
        if self.against.iter().any(Alternative::is_any) {
            self.against.clear();
        }
        for list in [&mut self.against, &mut self.unless] {
            list.sort_by_cached_key(|one| (one.plus.is_none(), one.sole_quality() != Some("magic"), one.clone()));
            list.dedup();
        }
        self
    }
}

/// Every weapon is one of `kinds`, so alternatives that differ only in naming each of them are one.
fn merged(alternatives: &[Alternative], kinds: &[&str]) -> Vec<Alternative> {
    let merge = |one: &Alternative| {
        let mut rest = one.clone();
        rest.qualities.retain(|quality| !kinds.contains(&quality.as_str()));
        let has_each = kinds.iter().all(|kind| alternatives.contains(&rest.clone().and(&Alternative::quality(kind))));
        if has_each { rest } else { one.clone() }
    };
    if alternatives.len() < kinds.len() { alternatives.to_vec() } else { alternatives.iter().map(merge).collect() }
}

/// One actual weapon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weapon {
    pub(crate) plus: u32,
    pub(crate) qualities: Vec<String>,
}

/// A creature's own Hit Dice, such as 6+2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct HitDice {
    pub(crate) dice: u32,
    pub(crate) bonus: i32,
}

impl FromStr for HitDice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tight = text.replace(' ', "");
        let (dice, bonus) = tight.find(['+', '-']).map_or((tight.as_str(), "0"), |at| tight.split_at(at));
        match (dice.parse(), bonus.parse()) {
            (Ok(dice), Ok(bonus)) => Ok(Self { dice, bonus }),
            _ => Err(format!("`{text}` is not a number of Hit Dice; write it like 6 or 6+2")),
        }
    }
}

impl TryFrom<String> for HitDice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bonus {
            0 => write!(f, "{}", self.dice),
            bonus => write!(f, "{}{bonus:+}", self.dice),
        }
    }
}
