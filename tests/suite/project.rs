//! What all the tests share: a scratch folder to run the program in, and short ways into the library.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use specdef::{Creature, Defense, Format, Options, Parsed, Ruleset};
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// The files of a folder, in order.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

pub fn under(ruleset: Ruleset) -> Options {
    let mut options = Options::default();
    options.ruleset = Some(ruleset);
    options
}

pub fn parse(text: &str, ruleset: Ruleset) -> Parsed {
    specdef::parse(text, &under(ruleset))
}

pub fn convert(path: &str, source: &str) -> Vec<Creature> {
    specdef::convert(source, Format::of_path(path).unwrap(), path, &Options::default()).unwrap()
}

/// The entries as JSON, less where and how they were written.
pub fn meaning(defenses: &[Defense]) -> Vec<Value> {
    let bare = |defense| {
        let mut json = serde_json::to_value(defense).unwrap();
        json.as_object_mut().unwrap().retain(|key, _| key != "text" && key != "span");
        json
    };
    defenses.iter().map(bare).collect()
}

/// A generator that gives the same numbers on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|fault| panic!("{fault} in {self:#?}"))
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    /// Asserts that stdout or stderr holds the words.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stdout.contains(words) || self.stderr.contains(words), "no {words:?} in {self:#?}");
        self
    }
}

pub fn command(folder: &Path, args: &[impl AsRef<std::ffi::OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_specdef"));
    command.args(args).current_dir(folder).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(mut command: Command, stdin: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs the program in a folder, with arguments as a shell would split them.
pub fn run_in(folder: &Path, args: &str) -> Ran {
    finish(command(folder, &shlex::split(args).unwrap()), b"")
}

pub fn run(args: &str) -> Ran {
    run_in(root(), args)
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, content)
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn run(&self, args: &str) -> Ran {
        run_in(self.0.path(), args)
    }

    pub fn pipe(&self, stdin: impl AsRef<[u8]>, args: &str) -> Ran {
        finish(command(self.0.path(), &shlex::split(args).unwrap()), stdin.as_ref())
    }
}

/// A Markdown stat block with these defenses.
pub fn block(name: &str, defenses: &str) -> String {
    format!("# {name}\n\n**Hit Dice:** 4\n**Special Defenses:** {defenses}\n\n")
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    std::iter::once(0xfeff).chain(text.encode_utf16()).flat_map(unit).collect()
}
