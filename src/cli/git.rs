//! A copy of some files as they were in a commit, made by the `git` program. The repository is left as it is.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{file, settings, walk};
use crate::engine::FileKind;

/// The files that say how others are read.
const RULE_FILES: [&str; 3] = [settings::FILE_NAME, ".gitignore", ".ignore"];
const SUBMODULE_MODE: &str = "160000";

pub(super) struct Snapshot {
    folder: TempDir,
    /// Each path as it was given, and from the top of the repository.
    paths: Vec<(PathBuf, PathBuf)>,
    submodules: Vec<PathBuf>,
}

/// Runs git. A failure gives git's own first line.
fn output_of(git: &mut Command, stdin: &[u8]) -> Result<String, String> {
    let cannot_run = |fault: std::io::Error| match fault.kind() {
        ErrorKind::NotFound => {
            "`--since` needs git, which was not found; install it, or name the old version".to_owned()
        }
        _ => format!("git could not be run: {}", file::cause(&fault)),
    };
    let mut child =
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(cannot_run)?;
    let input = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(|| input.map(|mut input| input.write_all(stdin)));
        child.wait_with_output().map_err(cannot_run)
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(format!(
        "`--since` asked git, which says: {}",
        said.lines().next().unwrap_or("nothing").trim_start_matches("fatal: ")
    ))
}

fn git_in(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

/// The real path, though its last parts may have been deleted.
fn real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |above: &Path| Some(above.canonicalize().ok()?.join(absolute.strip_prefix(above).ok()?));
    absolute.ancestors().find_map(through).unwrap_or(absolute.clone()).components().collect()
}

impl Snapshot {
    pub(super) fn take(revision: &str, given: &[PathBuf]) -> Result<Self, String> {
        let first = real(given.first().map_or(Path::new("."), PathBuf::as_path));
        let start = first.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let top = output_of(git_in(start).args(["rev-parse", "--show-toplevel"]), b"")?;
        let top = real(Path::new(top.trim_end_matches('\n')));
        let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{tree}}")];
        let tree = output_of(git_in(&top).args(verify), b"").map_err(|_| {
            format!("git knows no commit, branch or tag called `{revision}` here; a shallow clone may have to fetch it first")
        })?;
        let inside = |path: &PathBuf| match real(path).strip_prefix(&top) {
            Ok(inside) => Ok((path.clone(), inside.to_owned())),
            Err(_) => Err(format!("{} is not in the repository at {}", path.display(), top.display())),
        };
        let paths = given.iter().map(inside).collect::<Result<_, _>>()?;
        let no_room = |fault: std::io::Error| format!("the old version could not be copied: {}", file::cause(&fault));
        let folder = tempfile::Builder::new().prefix("specdef").tempdir().map_err(no_room)?;
        let mut snapshot = Self { folder, paths, submodules: Vec::new() };
        // With this, a walk stops its search for ignore files at the top, as it does in the repository.
        std::fs::create_dir(snapshot.folder.path().join(".git")).map_err(no_room)?;
        snapshot.check_out(&top, tree.trim())?;
        Ok(snapshot)
    }

    /// Goes through an index of its own, so that git applies the same filters as in a checkout.
    fn check_out(&mut self, top: &Path, tree: &str) -> Result<(), String> {
        let index = self.folder.path().join(".git").join("index");
        let run = |args: &[&str], stdin: &[u8]| output_of(git_in(top).env("GIT_INDEX_FILE", &index).args(args), stdin);
        run(&["read-tree", tree], b"")?;
        let mut wanted = String::new();
        for (facts, name) in
            run(&["ls-files", "--stage", "-z"], b"")?.split('\0').filter_map(|row| row.split_once('\t'))
        {
            if facts.starts_with(SUBMODULE_MODE) {
                self.submodules.push(top.join(name));
            } else if self.needs(Path::new(name)) {
                wanted.extend([name, "\0"]);
            }
        }
        let prefix = format!("--prefix={}/", self.folder.path().display());
        run(&["checkout-index", "-z", "--stdin", &prefix], wanted.as_bytes()).map(drop)
    }

    fn needs(&self, file: &Path) -> bool {
        let is_asked_for =
            |inside: &Path| file == inside || file.starts_with(inside) && FileKind::of_path(file).is_some();
        RULE_FILES.iter().any(|name| file.ends_with(name)) || self.paths.iter().any(|(_, inside)| is_asked_for(inside))
    }

    /// Each path as it was given, and where its old version is, if it had one.
    pub(super) fn copies(&self) -> impl Iterator<Item = (&Path, PathBuf)> {
        self.paths.iter().map(|(given, inside)| (given.as_path(), self.folder.path().join(inside)))
    }

    /// The path that the file of a copy has in the working folder.
    pub(super) fn shown(&self, copied: &str) -> String {
        let original = |(given, copy): (&Path, PathBuf)| {
            let rest = Path::new(copied).strip_prefix(copy).ok()?;
            Some(walk::shown(&given.join(rest).components().collect::<PathBuf>()))
        };
        self.copies().find_map(original).unwrap_or_else(|| copied.to_owned())
    }

    /// The commit does not hold such a file, so it cannot be compared.
    pub(super) fn is_in_a_submodule(&self, real: &Path) -> bool {
        self.submodules.iter().any(|submodule| real.starts_with(submodule))
    }
}
