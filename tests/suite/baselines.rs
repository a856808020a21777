//! A baseline outlives new names, and still lets a new finding through.

use std::fs;

use crate::project::{Project, block, read};

fn accepted(path: &str, text: &str) -> Project {
    let project = Project::with(path, text);
    project.run("check --write-baseline known.json").exits(0);
    project
}

fn without(project: Project, path: &str) -> Project {
    fs::remove_file(project.path(path)).unwrap();
    project
}

/// The path and creature of each finding that shows.
fn shown(project: &Project, paths: &str) -> Vec<String> {
    let ran = project.run(&format!("check --baseline known.json --deny-warnings --output-format json {paths}"));
    let place = |one: &serde_json::Value| format!("{} {}", one["path"], one["creature"]).replace('"', "");
    let places: Vec<String> = ran.json()["diagnostics"].as_array().unwrap().iter().map(place).collect();
    ran.exits(i32::from(!places.is_empty()));
    places
}

#[test]
fn a_creature_may_be_renamed() {
    let project = accepted("a.md", &block("Imp", "DR/sliver")).and("a.md", block("Tin Wasp", "DR/sliver"));
    assert_eq!(shown(&project, ""), [""; 0]);
    let project = project.and("a.md", block("Tin Wasp", "DR/sliver") + &block("Ox", "DR/sliver"));
    assert_eq!(shown(&project, ""), ["a.md Ox"]);
    assert_eq!(shown(&project.and("a.md", block("Tin Wasp", "DR/+0")), ""), ["a.md Tin Wasp"]);
}

#[test]
fn a_mended_finding_hides_no_other_creatures() {
    let project = accepted("a.md", &block("Imp", "DR/sliver"));
    let project = project.and("a.md", block("Ox", "DR/sliver") + &block("Imp", "DR/silver"));
    assert_eq!(shown(&project, ""), ["a.md Ox"]);
}

#[test]
fn a_file_may_be_renamed_but_not_copied() {
    let imp = block("Imp", "DR/sliver");
    let project = accepted("a.md", &imp).and("deep/b.md", &imp);
    assert_eq!(shown(&project, "deep"), ["deep/b.md Imp"]);
    let project = without(project, "a.md");
    assert_eq!(shown(&project, ""), [""; 0]);
    assert_eq!(shown(&project.and("deep/c.md", &imp), ""), ["deep/c.md Imp"]);
}

#[test]
fn a_deleted_file_hides_no_other_creatures_finding() {
    let project = without(accepted("a.md", &block("Imp", "DR/sliver")), "a.md");
    assert_eq!(shown(&project.and("b.md", block("Ox", "DR/sliver")), ""), ["b.md Ox"]);
}

#[test]
fn a_creature_that_is_named_after_its_file_is_renamed_with_it() {
    let text = "Special Defenses: DR/sliver\n";
    assert_eq!(shown(&without(accepted("imp.md", text), "imp.md").and("wasp.md", text), ""), [""; 0]);
}

#[test]
fn a_stored_baseline_outlives_new_names_for_its_file_and_creature() {
    let stored = |name: &str| read(&format!("fixtures/format-1/{name}"));
    let project = Project::with("known.json", stored("baseline.json"))
        .and("specdef.toml", stored("specdef.toml"))
        .and("fort.md", stored("keep.md").replace("Gate Warden", "Door Warden"));
    assert_eq!(shown(&project, ""), [""; 0]);
}
