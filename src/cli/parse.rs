use std::io::{self, BufRead, IsTerminal};

use clap::Args;
use encoding_rs::Encoding;

use super::args::{EncodingFlag, RulesetFlag};
use super::console::Console;
use super::settings::SettingsCache;
use super::{Done, Status, Stop, file};
use crate::diagnostic::Diagnostic;
use crate::engine::{self, Options};
use crate::report::json;

/// Read one defense string, and print it as JSON
#[derive(Args)]
#[command(after_help = "\
Examples:
  specdef parse \"DR/+1 or silver; resist [sleep, charm; 90%]\"
  specdef parse --ruleset d20 \"DR 10/cold iron and good; SR 25\"
  specdef parse --lines < defenses.txt")]
pub(super) struct ParseArgs {
    /// The string, with or without its label; `-` is stdin
    #[arg(required_unless_present = "lines", conflicts_with = "lines", allow_hyphen_values = true)]
    text: Option<String>,
    /// Read a string from each line of stdin, and print one line of JSON for each
    #[arg(long)]
    lines: bool,
    /// Print the syntax tree, whose shape may change between releases
    #[arg(long)]
    ast: bool,
    #[command(flatten)]
    rules: RulesetFlag,
    #[command(flatten)]
    bytes: EncodingFlag,
}

fn stdin_bytes() -> Result<Vec<u8>, Stop> {
    file::read_limited(io::stdin().lock(), 0).map_err(|fault| Stop::Refused(format!("stdin: {}", file::cause(&fault))))
}

/// The string given, or all of stdin for `-`.
pub(super) fn text_or_stdin(text: &str, encoding: &'static Encoding) -> Result<String, Stop> {
    // Text may start with a dash, so clap lets a mistyped flag through.
    if text.strip_prefix("--").is_some_and(|flag| flag.starts_with(char::is_alphabetic)) {
        return Err(Stop::Refused(format!("there is no flag `{text}`; see `--help`")));
    }
    if text != "-" {
        return Ok(text.to_owned());
    }
    let bytes = stdin_bytes()?;
    let decoded = engine::decode(&bytes, encoding).map_err(|fault| Stop::Refused(format!("stdin:{fault}")))?;
    Ok(decoded.text.trim_start_matches('\u{feff}').trim_end().to_owned())
}

fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(Diagnostic::is_error) { Status::Faults } else { Status::Clean }
}

pub(super) fn run(args: &ParseArgs, console: &mut Console) -> Done {
    let options =
        Options { ruleset: args.rules.ruleset, settings: SettingsCache::default().here()?, ..Options::default() };
    let Some(text) = &args.text else { return lines(args, &options, console) };
    let text = text_or_stdin(text, args.bytes.encoding)?;
    let parsed = engine::parse(&text, &options);
    let status = status(&parsed.diagnostics);
    if args.ast {
        console.print(&(json::indented(&engine::syntax_tree(&text, &options)) + "\n"))?;
    } else if status == Status::Clean || !io::stdout().is_terminal() {
        console.print(&(json::indented(&json::versioned(&parsed)) + "\n"))?;
    }
    console.diagnostics(&parsed.diagnostics, &text);
    Ok(status)
}

/// Answers each line as it comes, so that another program can keep a conversation going.
fn lines(args: &ParseArgs, options: &Options, console: &mut Console) -> Done {
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(args.bytes.encoding))
        .bom_override(true)
        .strip_bom(true)
        .build(io::stdin().lock());
    let mut input = io::BufReader::new(decoder);
    let (mut line, mut worst) = (String::new(), Status::Clean);
    for number in 1.. {
        line.clear();
        if input.read_line(&mut line).map_err(|fault| Stop::Refused(format!("stdin: {}", file::cause(&fault))))? == 0 {
            break;
        }
        let text = line.trim_end_matches(['\r', '\n']);
        let parsed = engine::parse(text, options);
        worst = worst.max(status(&parsed.diagnostics));
        if text.contains('\u{fffd}') {
            worst = console.error(&format!(
                "stdin:{number}: some bytes do not decode; name the encoding, as in `--encoding windows-1252`"
            ));
        }
        let answer = if args.ast {
            json::compact(&engine::syntax_tree(text, options))
        } else {
            json::compact(&json::versioned(&parsed))
        };
        console.print(&(answer + "\n"))?;
        if input.buffer().is_empty() {
            console.flush()?;
        }
        // The input may have no end.
        if console.reader_left() {
            break;
        }
    }
    Ok(worst)
}
