//! The kinds of being and of Ka in Nephilim.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a creature is, as far as magic damage goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Being {
    /// An immortal with one dominant element.
    Nephilim,
    /// Any other being of one element.
    Elemental,
    /// An immortal of the Black Moon.
    Selenim,
    /// A being with several Ka, each hurt by itself.
    ArKaim,
    /// A human or an animal.
    Mortal,
    /// An entity of Orichalc.
    Orichalc,
    /// A being of Solar-Ka.
    Solar,
}

impl fmt::Display for Being {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nephilim => "Nephilim",
            Self::Elemental => "elemental",
            Self::Selenim => "Selenim",
            Self::ArKaim => "Ar-Kaïm",
            Self::Mortal => "mortal",
            Self::Orichalc => "Orichalc entity",
            Self::Solar => "Solar being",
        })
    }
}

/// One of the eight kinds of magical energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ka {
    /// The element Fire.
    Fire,
    /// The element Air.
    Air,
    /// The element Water.
    Water,
    /// The element Earth.
    Earth,
    /// The element Moon.
    Moon,
    /// Black Moon.
    #[serde(rename = "black moon")]
    BlackMoon,
    /// Orichalc.
    Orichalc,
    /// Solar-Ka.
    Solar,
}

impl Ka {
    pub(crate) const ALL: &[Self] =
        &[Self::Fire, Self::Air, Self::Water, Self::Earth, Self::Moon, Self::BlackMoon, Self::Orichalc, Self::Solar];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Air => "air",
            Self::Water => "water",
            Self::Earth => "earth",
            Self::Moon => "moon",
            Self::BlackMoon => "black moon",
            Self::Orichalc => "orichalc",
            Self::Solar => "solar",
        }
    }

    pub(crate) fn is_element(self) -> bool {
        !matches!(self, Self::BlackMoon | Self::Orichalc | Self::Solar)
    }
}

impl fmt::Display for Ka {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
