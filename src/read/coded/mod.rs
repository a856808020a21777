//! Other programs' data. Each reader turns codes into ordinary labelled fields, so that one grammar reads them all.

pub(super) mod fivetools;
mod foundry;
pub(super) mod open5e;
pub(super) mod roll20;
pub(super) mod sheet;
mod stats;
pub(super) mod tags;
mod tetra;

use super::data::Data;
use crate::model::Labels;
use sheet::Sheet;

/// The creature in a record of a shape that one of the programs writes.
pub(super) fn read<'a>(record: &Data, labels: &'a Labels) -> Option<Sheet<'a>> {
    let Data::Map { span, .. } = *record else { return None };
    let mut sheet = Sheet { fields: Vec::new(), features: Vec::new(), span, labels };
    foundry::read(record, &mut sheet).or_else(|| tetra::read(record, &mut sheet))?;
    sheet.copy("Name", record, &["name"]);
    Some(sheet)
}
