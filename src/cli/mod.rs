//! One file for each command; loading settings, walking folders and writing files. The only place with I/O.

mod args;
mod bug;
mod check;
mod console;
mod convert;
mod creature;
mod diff;
mod explain;
mod export;
mod file;
mod fmt;
mod git;
#[cfg(unix)]
mod identity;
mod overwrite;
mod parse;
mod pipeline;
mod reach;
mod reference;
mod repository;
mod resolve;
mod rewrite;
mod run;
mod settings;
mod text;
mod versus;
mod walk;
mod wildcard;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use args::{Cli, Command};
use console::Console;

/// How a command ended. These are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    /// Errors were found in the text.
    Faults = 1,
    /// The job could not be done, or not all of it.
    Failed = 2,
}

/// Why a command stopped early.
enum Stop {
    /// A message that says what to do about it.
    Refused(String),
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(fault: io::Error) -> Self {
        Self::Output(fault)
    }
}

type Done = Result<Status, Stop>;

fn dispatch(command: Command, console: &mut Console) -> Done {
    match command {
        Command::Check(args) => check::run(&args, console),
        Command::Parse(args) => parse::run(&args, console),
        Command::Convert(args) => convert::run(&args, console),
        Command::Fmt(args) => fmt::run(&args, console),
        Command::Explain(args) => explain::run(&args, console),
        Command::Resolve(args) => resolve::run(*args, console),
        Command::Versus(args) => versus::run(&args, console),
        Command::Diff(args) => diff::run(&args, console),
        Command::Text(args) => text::run(&args, console),
        Command::Lints(args) => reference::lints(&args, console),
        Command::Schema => reference::schema(console),
        Command::Completions(args) => reference::completions(&args, console),
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut console = Console::new(cli.quiet);
    bug::print_only_the_place_of_panics();
    let done = bug::guard(|| dispatch(cli.command, &mut console)).unwrap_or_else(|bug| Err(Stop::Refused(bug)));
    let status = match done.and_then(|status| Ok(console.flush().map(|()| status)?)) {
        Ok(status) => status,
        Err(Stop::Output(fault)) => console.error(&format!("the output could not be written: {}", file::cause(&fault))),
        Err(Stop::Refused(message)) => console.error(&message),
    };
    ExitCode::from(status as u8)
}
