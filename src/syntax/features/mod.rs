//! The figures in a feature's text, and the attacks of an attack line.

pub(crate) mod attack_line;
pub(crate) mod rolls;
