//! One string or one document from end to end: the ruleset, the lints, suppressions, and fixes with
//! their proof. Does no I/O.

mod changes;
mod compared;
mod corrections;
mod description;
mod document;
mod draft;
mod encoding;
mod examiner;
mod features;
mod id;
mod inference;
mod input;
mod line;
mod location;
mod options;
mod output;
mod pairing;
mod pool;
mod proof;
mod reread;
mod rewrite;
mod settings;
pub(crate) mod skipped;
mod stats;
mod style;
mod suppress;
mod versus;

pub(crate) use crate::settings::FileKind;
pub use changes::{Change, ChangeKind};
pub(crate) use changes::{Difference, changes};
pub(crate) use compared::{Common, Compared};
pub(crate) use document::{Examined, Findings, Job};
pub(crate) use draft::Tally;
pub(crate) use encoding::{Decoded, decode};
pub(crate) use id::{name_fits, name_key};
pub(crate) use input::Input;
pub(crate) use line::{parse, syntax_tree};
pub use options::{Descriptions, Options};
pub use output::{Bestiary, Creature, Field, Parsed, ReadError};
pub(crate) use pool::Pool;
pub(crate) use rewrite::{Proposal, Refused, Rewrite};
pub(crate) use settings::read_settings;
pub(crate) use versus::Party;
