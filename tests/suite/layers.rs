//! The tables in docs/architecture.md are the order of imports.

use std::fs;
use std::path::Path;

use crate::project::{files_in, read, root};

/// The modules that a file's paths lead into, each as its path from the crate's root.
fn imports(file: &Path) -> Vec<Vec<String>> {
    let inside = file.strip_prefix(root().join("src")).unwrap().with_extension("");
    let own: Vec<String> =
        inside.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
    let source = fs::read_to_string(file).unwrap();
    let code = source.split("#[cfg(test)]").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths =
        code.flat_map(|line| line.split(|character: char| !character.is_alphanumeric() && !"_:".contains(character)));
    let absolute = |path: &str| {
        let mut parts = path.split("::").peekable();
        let mut from = match parts.next()? {
            "crate" => Vec::new(),
            "super" => own[..own.len() - 1].to_vec(),
            _ => return None,
        };
        while parts.next_if_eq(&"super").is_some() {
            from.pop();
        }
        from.extend(parts.map(str::to_owned));
        Some(from)
    };
    paths.filter_map(absolute).collect()
}

#[test]
fn each_part_imports_only_those_above_it_in_its_table() {
    let page = read("docs/architecture.md");
    for folder in ["src/", "src/syntax/"] {
        let table = page.split(&format!("| in `{folder}`")).nth(1).unwrap().split("\n\n").next().unwrap();
        let parts: Vec<&str> = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
        let (depth, mut seen) = (folder.matches('/').count() - 1, 0);
        for part in files_in(folder) {
            let own = part.file_stem().unwrap().to_str().unwrap();
            if ["lib", "main", "mod", "web"].contains(&own) {
                continue;
            }
            let place = parts.iter().position(|listed| *listed == own).unwrap_or_else(|| panic!("{own} is not listed"));
            for file in ignore::Walk::new(&part).map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
                for path in
                    imports(&file).iter().filter(|path| depth == 0 || path.first().is_some_and(|top| top == "syntax"))
                {
                    let theirs = path.get(depth).and_then(|name| parts.iter().position(|listed| listed == name));
                    assert!(theirs <= Some(place), "{} imports {}", file.display(), path.join("::"));
                    seen += usize::from(theirs.is_some());
                }
            }
        }
        assert!(seen > 100, "the imports of {folder} were not found");
    }
}
