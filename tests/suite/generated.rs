//! Files built from independent choices of layout. However the choices fall, the creatures are the same.

mod choices;
mod data;
mod documents;
mod monsters;
mod planted;
