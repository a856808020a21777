//! A creature's defenses in plain English, with grids that the resolver fills in.

mod grids;
mod sentences;

use super::wrapped;
use crate::model::{Combat, RulesetSource};
use crate::resolve::Defender;

pub(crate) fn render(title: &str, defender: Defender, source: RulesetSource) -> String {
    let origin = match source {
        RulesetSource::Flag => "",
        RulesetSource::File => ", as its file says",
        RulesetSource::Settings => ", as specdef.toml says",
        RulesetSource::Inferred => ", inferred from the wording; choose another with --ruleset",
        RulesetSource::Default => ", the default; choose another with --ruleset",
    };
    wrapped("", title) + &wrapped("", &format!("Ruleset: {}{origin}.", defender.ruleset)) + "\n" + &body(defender)
}

pub(crate) fn body(defender: Defender) -> String {
    let sentences: String = sentences::of(defender).iter().map(|sentence| wrapped("- ", sentence)).collect();
    let mut sections = vec![if sentences.is_empty() { "It has no special defenses.\n".to_owned() } else { sentences }];
    match defender.ruleset.profile().combat {
        Combat::Dice => sections.extend(grids::weapons(defender).into_iter().chain(grids::magic(defender))),
        Combat::Layers => {}
        Combat::Ka => sections.extend(grids::ka(defender)),
    }
    sections.join("\n")
}
