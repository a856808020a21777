//! The values of statistics that are no defenses. Whatever is not one plain value gives nothing.

pub(crate) mod figures;
pub(crate) mod kind;
