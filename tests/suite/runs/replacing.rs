//! What is kept when a run writes over a file.

use crate::project::{Project, block, read};

#[test]
fn convert_replaces_what_a_person_wrote_only_when_forced() {
    let imp = block("Imp", "DR/+1");
    let foreign = "is not an earlier export";
    for (name, content, reason) in [
        ("a.md", imp.as_bytes(), foreign),
        ("notes.md", b"The ferryman lies.\n", foreign),
        ("loot.csv", b"name,price\nlamp,5\n", foreign),
        ("latin.txt", b"Chim\xe8re\nAC 5; HD 9\n", foreign),
        ("specdef.toml", b"ruleset = 'house'", "holds settings"),
        ("known.json", br#"{"format": 1, "findings": []}"#, foreign),
    ] {
        let project = Project::with(name, content).and("b.md", block("Ox", "Nil"));
        project.run(&format!("convert -o {name} b.md")).exits(2).says(&format!("{name} {reason}")).says("--force");
        project.run(&format!("convert - -o {name}")).exits(2).says(reason);
        assert_eq!(project.bytes(name), content);
        project.run(&format!("convert -o {name} b.md --force")).exits(0);
        assert!(project.text(name).contains("Ox"));
    }
}

#[test]
fn convert_replaces_an_empty_file_or_an_export_freely_and_an_input_never() {
    let mut project = Project::with("a.md", block("Imp", "DR/+1"));
    let stored = read("fixtures/format-1/export.json");
    for old in ["", "\n", &stored, &stored.replace('\n', "\r\n"), &stored.replace("  ", "\t")] {
        project = project.and("out.json", old);
        project.run("convert a.md -o out.json").exits(0);
        assert!(project.text("out.json").contains(r#""name": "Imp""#));
    }
    project.run("convert a.md -o a.md --force").exits(2).says("one of the inputs");
}

#[test]
fn a_csv_file_has_a_byte_order_mark_and_is_an_export_with_or_without_one() {
    let mut project = Project::with("a.md", block("Chimère", "DR/+1"));
    let piped = project.run("convert a.md --to csv").stdout;
    assert!(piped.starts_with("name,"));
    let marked = format!("\u{feff}{piped}");
    for old in [&piped, &marked] {
        project = project.and("out.csv", old);
        project.run("check").exits(0).says("1 creature in 1 file");
        project.run("diff out.csv a.md").exits(2).says("export to JSON");
        project.run("convert -o out.csv").exits(0);
        assert_eq!(project.text("out.csv"), marked);
    }
}

#[test]
fn a_failed_conversion_says_so() {
    let project = Project::with("a.md", block("Imp", "DR/+1")).and("b.yaml", "special_defenses: [DR/+1");
    for (paths, said) in [
        ("b.yaml", "The conversion failed: 1 file could not be read, so out.json was not written."),
        ("a.md b.yaml", "The conversion failed in part: 1 file could not be read. Converted 1 creature in 1 file."),
    ] {
        assert!(!project.path("out.json").exists());
        let ran = project.run(&format!("convert {paths} -o out.json")).exits(2).says(said);
        assert!(!ran.stderr.contains("no faults"));
    }
}

#[test]
fn a_failed_run_leaves_the_baseline_alone() {
    let project = Project::with("a.md", block("Imp", "DR/+9")).and("b.md", block("Ox", "Nil"));
    project.run("check --write-baseline known.json").exits(0).says("Wrote 1 finding");
    let known = project.text("known.json");
    for paths in ["typo.md", "b.md typo.md"] {
        project.run(&format!("check --write-baseline known.json {paths}")).exits(2).says("known.json was not written");
        assert_eq!(project.text("known.json"), known);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    const ACL: &str = "system.posix_acl_access";

    /// `user::rw-, user:1234:rw-, group::r--, mask::rw-, other::---`, as the kernel stores it.
    fn shared_with_one_user() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] = [(1, 6, !0), (2, 6, 1234), (4, 4, !0), (16, 6, !0), (32, 0, !0)];
        let stored = entries
            .map(|(tag, rights, id)| [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
        [2u32.to_le_bytes().to_vec(), stored.concat()].concat()
    }

    #[test]
    fn a_fix_keeps_the_acl_and_extended_attributes() {
        let project = Project::with("a.md", block("Imp", "DR+1"));
        let attributes = [("user.tag", b"marsh".to_vec()), (ACL, shared_with_one_user())];
        attributes.iter().for_each(|(name, value)| xattr::set(project.path("a.md"), name, value).unwrap());
        project.run("check --fix").exits(0).says("Fixed 1 fault");
        for (name, value) in attributes {
            assert_eq!(xattr::get(project.path("a.md"), name).unwrap(), Some(value), "{name}");
        }
    }

    #[test]
    fn a_fix_does_not_hand_a_file_the_default_acl_of_its_folder() {
        let project = Project::with("book/a.md", block("Imp", "DR+1"));
        xattr::set(project.path("book"), "system.posix_acl_default", &shared_with_one_user()).unwrap();
        project.run("check --fix").exits(0).says("Fixed 1 fault");
        assert_eq!(xattr::get(project.path("book/a.md"), ACL).unwrap(), None);
    }
}
