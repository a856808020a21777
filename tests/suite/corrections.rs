//! The user has the last word: how a file is read, and `[[creatures]]`.

use serde_json::Value;
use specdef::Options;

use crate::project::{Project, block};

const ROWS: &str = "Tin Wasp|immune to acid|5|2|immune to fire, cold\nOx|x|7|3|DR/+1\n";
const FOR_ROWS: &str = r#"[[overrides]]
paths = ["data/*.dat"]
input-format = "csv"
separator = "|"
columns = ["name", "", "armor class", "hit dice", "special defenses"]
"#;

/// The id, name and defenses of each creature.
fn listed(project: &Project) -> Vec<String> {
    let line = |one: &Value| format!("{} / {} / {}", one["id"], one["name"], one["canonical"]).replace('"', "");
    project.run("convert").json()["creatures"].as_array().unwrap().iter().map(line).collect()
}

fn entry(id: &str, rest: &str) -> String {
    format!("[[creatures]]\npath = 'a.md'\nid = '{id}'\n{rest}\n")
}

fn git(project: &Project, args: &str) {
    let mut git = std::process::Command::new("git");
    git.current_dir(project.path("")).args(["-c", "user.name=a", "-c", "user.email=a@example.com"]);
    assert!(git.args(args.split(' ')).output().unwrap().status.success(), "{args}");
}

#[test]
fn a_walk_takes_rows_with_no_header_as_the_settings_say() {
    let project = Project::with("data/a.dat", ROWS).and("other/b.dat", ROWS).and("specdef.toml", FOR_ROWS);
    assert_eq!(listed(&project), ["tin-wasp / Tin Wasp / immune to fire and cold", "ox / Ox / DR/+1"]);
    project.run("check data/a.dat --deny-warnings").exits(0);
    project.run("check --as-walk data/a.dat other/b.dat").exits(0).says("2 creatures");
    let options = Options::from_settings(FOR_ROWS, "data/a.dat").unwrap();
    let creatures = specdef::convert_bytes(ROWS.as_bytes(), "data/a.dat", &options).unwrap();
    assert_eq!((creatures[1].line, creatures[1].stats.armor_class), (2, Some(7)));
}

#[test]
fn a_cell_past_the_last_column_is_refused() {
    let project = Project::with("data/a.dat", "Ox|x|7|3|Nil|DR/+1\n").and("specdef.toml", FOR_ROWS);
    project.run("check").exits(2).says("data/a.dat:1:14: this row has more than the 5 `columns`");
}

#[test]
fn such_rows_are_fixed_and_compared() {
    let rows = |defenses: &str| ROWS.replace("DR/+1", defenses);
    let project = Project::with("data/a.dat", rows("DR/blunt and +2")).and("specdef.toml", FOR_ROWS);
    project.run("check --fix").exits(0);
    assert_eq!(project.text("data/a.dat"), rows("DR/+2 and blunt"));
    ["init", "add .", "commit -m a"].iter().for_each(|args| git(&project, args));
    project.run("diff --since HEAD").exits(0).says("Compared 2 creatures with 2");
}

#[test]
fn labels_hold_for_their_paths_in_text_keys_and_columns() {
    let labels = "labels = { Beast = 'name', Hide = 'Armor Class', Wards = 'special defenses' }";
    for (path, text) in [
        ("a.md", "Beast: Tin Wasp\nHide: 5\nWards: DR/+1\n"),
        ("a.json", r#"[{"beast": "Tin Wasp", "hide": 5, "wards": "DR/+1"}]"#),
        ("a.csv", "Hide;Beast;Wards\n5;Tin Wasp;DR/+1\n"),
    ] {
        let project = Project::with(path, text)
            .and(&format!("other/b{path}"), text)
            .and("specdef.toml", format!("[[overrides]]\npaths = ['{path}']\n{labels}"));
        assert_eq!(listed(&project), ["tin-wasp / Tin Wasp / DR/+1"], "{path}");
    }
}

#[test]
fn a_wrong_value_is_refused_with_its_line() {
    let section = |line: &str| format!("[[overrides]]\npaths = ['a']\n{line}");
    for (toml, line, words) in [
        (section("labels = { Wards = 'special defnses' }"), 3, "did you mean `special defenses`?"),
        (section("labels = { Wards = 'zzz' }"), 3, "choose from name, armor class"),
        (section("labels = { '--' = 'name' }"), 3, "a label is a few words"),
        (section("input-format = 'cvs'"), 3, "did you mean `csv`?"),
        (section("separator = '||'"), 3, "one mark"),
        (entry("imp", "defenses = 'DR/+0'"), 4, "has an error"),
        (entry("imp", "name = ' '"), 4, "empty"),
        (entry("imp", "ignored = true"), 4, "did you mean `ignore`?"),
        (entry("imp", "ignore = true").repeat(2), 7, "an earlier entry"),
    ] {
        let fault = Options::from_settings(&toml, "a").unwrap_err();
        assert!(fault.line == line && fault.message.contains(words), "{fault} for {toml}");
    }
}

#[test]
fn entries_go_by_the_ids_as_read_and_other_creatures_keep_theirs() {
    let book = ["DR/+1", "DR/+2", "DR/+3", "DR/+4"].map(|defenses| block("Imp", defenses)).concat();
    let toml = entry("imp", "ignore = true") + &entry("imp-2", "name = 'Ox'") + &entry("imp-4", "defenses = ''");
    let project = Project::with("a.md", book).and("deep/a.md", block("Imp", "DR/+1")).and("specdef.toml", toml);
    assert_eq!(listed(&project), ["ox / Ox / DR/+2", "imp-3 / Imp / DR/+3", "imp-4 / Imp / ", "imp / Imp / DR/+1"]);
    project.run("versus a.md --weapon mace").exits(0).says("Ox");
}

#[test]
fn given_defenses_replace_all_that_was_read_and_are_never_written_to_the_book() {
    let imp =
        block("Imp", "DR/blunt and +2; dr/+1") + "It is immune to acid.\n<!-- specdef: allow(material-order) -->\n\n";
    let book = |ox: &str| imp.clone() + &block("Rat", "DR/blunt and +2") + &block("Ox", ox);
    let toml = "ruleset = 'house'\n".to_owned()
        + &entry("imp", "defenses = 'Hit only by magic weapons; IMMUNE TO COLD; immune to cold'")
        + &entry("rat", "ignore = true");
    let project = Project::with("a.md", book("DR/blunt and +2")).and("specdef.toml", toml);
    assert!(listed(&project)[0].starts_with("imp / Imp / DR/+1; immune to cold"));
    assert!(!listed(&project)[0].contains("acid"));
    project.run("check").says("in its `defenses` in specdef.toml");
    for command in ["check --fix --unsafe-fixes", "fmt --notation", "fmt --check"] {
        let ran = project.run(command).exits(0);
        assert!(!ran.stderr.contains("in the way"), "{ran:#?}");
        assert_eq!(project.text("a.md"), book("DR/+2 and blunt"));
    }
}

#[test]
fn an_entry_that_matches_nothing_is_a_warning() {
    let project = Project::with("a.md", block("Imp", "DR/+1")).and("specdef.toml", entry("Imp", "ignore = true"));
    project.run("check").exits(0).says("unused-correction").says("did you mean `imp`?");
    project.run("check --deny-warnings").exits(1);
    let project = project.and("a.md", "");
    assert_eq!(project.run("convert").json()["diagnostics"][0]["lint"], "unused-correction");
    std::fs::rename(project.path("a.md"), project.path("b.md")).unwrap();
    project.run("check").exits(0).says("names a.md, but there is no such file");
}

/// The lines that the first finding of this lint offers.
fn offered(project: &Project, lint: &str) -> String {
    let found = crate::project::run_in(&project.path("deep"), "check --output-format json").json();
    let finding = found["diagnostics"].as_array().unwrap().iter().find(|one| one["lint"] == lint).unwrap();
    finding["help"].as_str().unwrap().split_once('\n').unwrap().1.to_owned()
}

#[test]
fn the_lines_that_a_doubtful_name_offers_settle_it() {
    let project = Project::with("deep/a.md", "# Imp\n\nAC 5, HD 2\n\nAC 3, HD 6\n").and("specdef.toml", "");
    let lines = offered(&project, "doubtful-name");
    project.run("check").says("        path = \"deep/a.md\"\n");
    let (start, _) = lines.split_once("name = ").unwrap();
    let project = project.and("specdef.toml", format!("{start}name = 'Great Imp'"));
    project.run("check --deny-warnings").exits(0);
    assert_eq!(listed(&project), ["imp / Imp / ", "great-imp / Great Imp / "]);
}

#[test]
fn the_lines_that_a_stray_offers_settle_it() {
    let text = "Tin Wasp\nHide: 13\nVigour: 2\nDamage Immunities: fire\n";
    let project = Project::with("deep/[a].md", text).and("specdef.toml", "");
    let lines = offered(&project, "stray-stats").replace("Your label", "Hide").replace("Your other label", "Vigour");
    let project = project.and("specdef.toml", lines);
    project.run("check --deny-warnings").exits(0);
    assert_eq!(listed(&project), ["tin-wasp / Tin Wasp / Damage Immunities fire"]);
}
