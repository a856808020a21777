//! Tests of specdef as its users meet it: through the library and the program.

mod abnf;
mod cases;
mod commands;
mod descriptions;
mod diff;
mod docs;
mod documents;
mod formats;
mod harmless_rewrites;
mod layers;
mod layouts;
mod limits;
mod lints;
mod portions;
mod project;
mod properties;
mod reports;
mod review;
mod rules;
mod runs;
mod settings;
mod stats;
mod stored;
mod versus;
mod wording;
mod writing;
