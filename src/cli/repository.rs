//! Where a file stands in its git repository.

use std::path::{Component, Path, PathBuf};

use super::walk::{self, Found};

/// The top folder of the repository that a real path is in. In a worktree or a submodule, `.git` is a file.
pub(super) fn top_of(real: &Path) -> Option<&Path> {
    real.ancestors().find(|above| above.join(".git").exists())
}

/// An absolute path without its `..`, worked out from the names alone.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// Names each file from the top of its repository, which is how a code host finds it.
pub(super) fn name_from_top(found: &mut Found) {
    let Ok(here) = Path::new(".").canonicalize() else { return };
    let own_top = top_of(&here);
    let from_top = |shown: &str| {
        let as_named = tidy(&here.join(shown));
        let through_links = || Some(as_named.parent()?.canonicalize().ok()?.join(as_named.file_name()?));
        let within = |place: &Path, top: Option<&Path>| place.strip_prefix(top?).ok().map(walk::shown);
        within(&as_named, own_top).or_else(|| {
            let place = through_links()?;
            within(&place, own_top).or_else(|| within(&place, top_of(&place)))
        })
    };
    let files = found.sources.iter_mut().filter(|source| source.real.is_some()).map(|source| &mut source.shown);
    for shown in files.chain(found.failures.iter_mut().map(|failure| &mut failure.path)) {
        if let Some(path) = from_top(shown) {
            *shown = path;
        }
    }
}
