//! The values of statistics that are no defenses. Whatever is not one plain value gives nothing.

pub(crate) mod figures;
mod fit;
pub(crate) mod kind;

pub(crate) use fit::{Fit, fit, is_own_value};
