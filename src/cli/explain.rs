use clap::Args;

use super::Done;
use super::console::Console;
use super::creature::WhoArgs;
use crate::report::explain;

/// Say in plain English what defenses do, with a grid for weapons and for magic
#[derive(Args)]
#[command(after_help = "\
Examples:
  specdef explain \"DR/+2 (half); DR/piercing; MR 70%\"
  specdef explain --ruleset adnd1 \"MR 30%\"
  specdef explain --from monsters.md --creature \"Fen Wight\"")]
pub(super) struct ExplainArgs {
    #[command(flatten)]
    who: WhoArgs,
}

pub(super) fn run(args: &ExplainArgs, console: &mut Console) -> Done {
    let (subject, status) = args.who.load(console)?;
    let Some(subject) = subject else { return Ok(status) };
    console.print(&explain::render(&subject.title, subject.defender(), subject.ruleset_source))?;
    Ok(status)
}
