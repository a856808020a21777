//! Tests of specdef as its users meet it: through the library and the program.

mod abnf;
mod cases;
mod commands;
mod descriptions;
mod docs;
mod documents;
mod formats;
mod harmless_rewrites;
mod layers;
mod layouts;
mod limits;
mod lints;
mod project;
mod properties;
mod reports;
mod review;
mod rules;
mod runs;
mod settings;
mod stored;
mod wording;
mod writing;
