//! The examples in the README and the docs are true.

use std::fs;
use std::path::PathBuf;

use crate::project::{Project, files_in, parse, root, run};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    files_in("docs")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root().join("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn fences<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |fence| fence.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn commands_print_what_is_shown() {
    let mut examples = 0;
    for (path, page) in pages() {
        for (command, shown) in fences(&page, "console").map(|fence| fence.split_once('\n').unwrap()) {
            let args = command.strip_prefix("$ specdef ").or(command.strip_prefix("$ cargo run -q -- ")).unwrap();
            let ran = run(args);
            assert_eq!(ran.stdout + &ran.stderr, shown, "{command} in {}", path.display());
            examples += 1;
        }
    }
    assert!(examples >= 8);
}

/// A table whose header is `| under RULESET | becomes |`.
#[test]
fn wording_becomes_what_is_shown() {
    let mut rows = 0;
    for (_, page) in pages() {
        for table in page.split("\n| under `").skip(1) {
            let ruleset = table.split('`').next().unwrap().parse().unwrap();
            for row in table.lines().skip(2).take_while(|line| line.starts_with('|')) {
                let cells: Vec<&str> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
                let parsed = parse(cells[1], ruleset);
                let kinds: Vec<_> = crate::project::meaning(&parsed.defenses)
                    .iter()
                    .map(|entry| format!("*{}*", entry["kind"].as_str().unwrap()))
                    .collect();
                assert_eq!(
                    if cells[2].starts_with('*') { kinds.join(", ") } else { parsed.canonical },
                    cells[2],
                    "{row}"
                );
                rows += 1;
            }
        }
    }
    assert!(rows > 50);
}

#[test]
fn settings_are_valid_and_links_lead_somewhere() {
    for (path, page) in pages() {
        for settings in fences(&page, "toml").filter(|_| !path.ends_with("files.md")) {
            Project::with("specdef.toml", settings).run("parse DR/+1 --ruleset house").exits(0);
        }
        let prose: String = page.split("```").step_by(2).collect();
        for target in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.starts_with("http"))
        {
            assert!(path.with_file_name(target).exists(), "{target} in {}", path.display());
        }
    }
}

#[test]
fn each_game_s_creature_gives_the_json_that_is_shown() {
    let page = fs::read_to_string(root().join("docs/blocks.md")).unwrap();
    let games: Vec<&str> = page.split("\n```\n\n## ").collect();
    assert_eq!(games.len(), 4);
    for game in games.iter().map(|game| format!("{game}\n```\n")) {
        let text = fences(&game, "text").map(|text| (text, specdef::Format::Text));
        let (source, format) =
            text.chain(fences(&game, "markdown").map(|text| (text, specdef::Format::Markdown))).next().unwrap();
        let creatures = specdef::convert(source, format, "a", &Default::default()).unwrap();
        let mut found = serde_json::to_value(&creatures[0]).unwrap();
        for feature in found["features"].as_array_mut().unwrap() {
            feature.as_object_mut().unwrap().remove("span");
        }
        let shown: serde_json::Value = serde_json::from_str(fences(&game, "json").next().unwrap()).unwrap();
        assert_eq!((&found["stats"], &found["features"]), (&shown["stats"], &shown["features"]));
    }
}
