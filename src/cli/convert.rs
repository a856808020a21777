use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::args::{DescriptionsFlag, Paths, Reading};
use super::console::Console;
use super::file::{self, Replacement};
use super::pipeline::Give;
use super::walk::{self, Found, Source};
use super::{Done, Stop, overwrite, run};
use crate::diagnostic::Diagnostic;
use crate::engine::{Creature, Examined, Input};
use crate::read::Format;
use crate::report::{Summary, csv, json};
use crate::text::count;

/// Turn stat blocks into JSON or a spreadsheet
#[derive(Args)]
#[command(after_help = "\
Examples:
  specdef convert monsters.md -o monsters.json
  specdef convert vault/ --to csv -o defenses.csv
  specdef convert --to jsonl --descriptions none book.html
  specdef convert - --input-format yaml < wight.yaml")]
pub(super) struct ConvertArgs {
    #[command(flatten)]
    paths: Paths,
    /// The format to write [default: by the extension of -o, else json]
    #[arg(long, value_name = "FORMAT", value_enum)]
    to: Option<Target>,
    /// Write to this file, which may not be one of the inputs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let -o replace a file that is not an earlier export
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    which: DescriptionsFlag,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// One document
    Json,
    /// One creature on each line
    Jsonl,
    /// One creature in each row
    Csv,
}

impl Target {
    /// What opens the output, and stands between two creatures.
    fn frame(self) -> (String, &'static str) {
        match self {
            Self::Json => (json::list_opening("creatures"), ","),
            Self::Jsonl => (String::new(), ""),
            Self::Csv => (csv::header(), ""),
        }
    }

    fn item(self, creature: &Creature, source: &Source) -> String {
        match self {
            Self::Json => json::list_item(creature),
            Self::Jsonl => json::compact(&json::versioned(creature)) + "\n",
            Self::Csv => csv::row(creature, &source.options.settings),
        }
    }
}

/// One creature, ready to be written and counted.
struct Converted {
    item: Box<str>,
    diagnostics: Vec<Diagnostic>,
    needs_review: bool,
}

/// Opens the output. An earlier export that a walk comes upon is no input, and is written over.
fn open_output(path: &Path, args: &ConvertArgs, found: &mut Found) -> Result<Replacement, Stop> {
    let real = path.canonicalize().ok();
    if let Some(at) = found.sources.iter().position(|source| real.is_some() && source.real == real) {
        let is_ours = overwrite::is_empty_or_export(path);
        if found.sources.remove(at).named || !is_ours {
            return Err(Stop::Refused(format!(
                "{} is one of the inputs, so it is not written over; give `-o` another name",
                path.display()
            )));
        }
    }
    if !args.force
        && let Some(objection) = overwrite::objection(path)
    {
        return Err(Stop::Refused(format!(
            "{} {objection}, so it is not written over; give `-o` another name, or add `--force`",
            path.display()
        )));
    }
    Replacement::new(path).map_err(|fault| Stop::Refused(format!("{}: {}", path.display(), file::cause(&fault))))
}

/// What the run came to, in a line.
fn verdict(summary: &Summary, output: Option<&Path>) -> String {
    let failed = count(summary.failures.len(), "file");
    let has_findings = summary.errors + summary.warnings > 0;
    let advice = if has_findings { " Run `specdef check` to see them." } else { "" };
    if summary.has_only_failures() {
        let unwritten = output.map(|path| format!(", so {} was not written", path.display())).unwrap_or_default();
        format!("The conversion failed: {failed} could not be read{unwritten}.")
    } else if summary.failures.is_empty() {
        format!("Converted {}, with {}.{advice}", summary.scope(), summary.findings())
    } else {
        let findings = if has_findings { format!(", with {}", summary.findings()) } else { String::new() };
        format!(
            "The conversion failed in part: {failed} could not be read. Converted {}{findings}.{advice}",
            summary.scope()
        )
    }
}

pub(super) fn run(args: &ConvertArgs, console: &mut Console) -> Done {
    let path = args.output.as_deref().filter(|path| *path != Path::new("-"));
    let target = args.to.unwrap_or(match path.and_then(Format::of_path) {
        Some(Format::Csv) => Target::Csv,
        Some(Format::JsonLines) => Target::Jsonl,
        _ => Target::Json,
    });
    let mut found = walk::find(&args.paths, &args.reading, args.which.descriptions)?;
    let mut output = path.map(|path| open_output(path, args, &mut found)).transpose()?;
    let mut write = |text: &str, console: &mut Console| match &mut output {
        Some(output) => output.file.write_all(text.as_bytes()),
        None => console.print(text),
    };
    let (opening, between) = target.frame();
    if target == Target::Csv && path.is_some() {
        write(csv::BYTE_ORDER_MARK, console)?;
    }
    write(&opening, console)?;
    let work = |source: &Source, input: &Input, give: Give<_>| {
        let converted = |creature: Creature| Converted {
            item: target.item(&creature, source).into(),
            needs_review: creature.defenses.iter().any(|defense| defense.is_unread() && defense.from.is_some()),
            diagnostics: creature.diagnostics,
        };
        source.job(input).each_examined(input.text(), |Examined { creatures, strays }| {
            give((creatures.into_iter().map(converted).collect(), strays))
        })
    };
    let (mut to_review, mut all_strays) = (0, Vec::new());
    let take = |_: &Source,
                (items, strays): (Vec<Converted>, Vec<Diagnostic>),
                summary: &mut Summary,
                console: &mut Console| {
        strays.iter().for_each(|stray| summary.add(stray));
        all_strays.extend(strays);
        for Converted { item, diagnostics, needs_review } in items {
            write(if summary.creatures > 0 { between } else { "" }, console)?;
            write(&item, console)?;
            summary.creatures += 1;
            to_review += usize::from(needs_review);
            diagnostics.iter().for_each(|diagnostic| summary.add(diagnostic));
        }
        Ok(())
    };
    let summary = run::each_file(&found, &args.reading, console, work, take)?;
    if target == Target::Json {
        write(&json::export_closing(&all_strays), console)?;
    }
    // A mistyped input path must not wipe out an earlier export.
    if let Some(output) = output.filter(|_| !summary.has_only_failures()) {
        output.commit(None)?;
    }
    console.flush()?;
    console.note(&verdict(&summary, path));
    if to_review > 0 {
        let creatures = count(to_review, "creature");
        console
            .note(&format!("Some description text of {creatures} is unread. Run `specdef check --review` to see it."));
    }
    summary.skipped_lines().iter().for_each(|line| console.note(line));
    run::warn_if_empty(&summary, console);
    Ok(run::status(&summary, summary.errors > 0))
}
