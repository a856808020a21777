//! The lines in `fixtures/lines`: each is `text => canonical form`, with `!lint` for each diagnostic.

use specdef::Ruleset;

use crate::project::{meaning, parse, read};

fn holds(file: &str, ruleset: Ruleset) {
    let mut faults = Vec::new();
    for line in read(file).lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (text, expected) = line.split_once(" =>").unwrap();
        let parsed = parse(text, ruleset);
        let lints: String = parsed.diagnostics.iter().map(|diagnostic| format!(" !{}", diagnostic.lint)).collect();
        let found = format!("{}{lints}", parsed.canonical);
        if found != expected.trim() {
            faults.push(format!("{text} => {found}"));
        }
        let again = parse(&parsed.canonical, ruleset);
        if (meaning(&again.defenses), &again.canonical) != (meaning(&parsed.defenses), &parsed.canonical) {
            faults.push(format!("`{}` reads back as `{}`", parsed.canonical, again.canonical));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn old_school() {
    holds("fixtures/lines/old-school.txt", Ruleset::Adnd1);
}

#[test]
fn d20() {
    holds("fixtures/lines/d20.txt", Ruleset::D20);
}

#[test]
fn pathfinder_second_edition() {
    holds("fixtures/lines/pf2e.txt", Ruleset::Pf2e);
}

#[test]
fn fifth_edition() {
    holds("fixtures/lines/5e.txt", Ruleset::Fifth);
}

#[test]
fn an_item_has_its_own_text_and_the_span_of_its_clause() {
    let text = "Camouflage; immune to ﬁre and cold-based attacks";
    let parsed = parse(text, Ruleset::House);
    let found: Vec<_> =
        parsed.defenses.iter().map(|one| (one.text.as_str(), &text[one.span.start..one.span.end])).collect();
    let clause = "immune to ﬁre and cold-based attacks";
    assert_eq!(found, [("cold-based attacks", clause), ("fire", clause), ("Camouflage", "Camouflage")]);
}

#[test]
fn the_ruleset_is_inferred_from_wording() {
    for (text, ruleset) in [
        ("DR 10/cold iron", Ruleset::D20),
        ("Resist fire 10", Ruleset::D20),
        ("SR 25", Ruleset::D20),
        ("Damage Resistances cold", Ruleset::Fifth),
        ("Immunities Poison; Charmed", Ruleset::Fifth),
        ("DR/+1; DR 5/piercing", Ruleset::House),
        ("AR 40; DR 2", Ruleset::House),
    ] {
        assert_eq!(specdef::parse(text, &Default::default()).ruleset, ruleset, "{text}");
    }
}

#[test]
fn the_bracket_after_pathfinders_regeneration_is_what_stops_it() {
    let found = serde_json::to_value(&parse("regeneration 5 (fire or cold iron)", Ruleset::D20).defenses[0]).unwrap();
    assert_eq!((&found["stopped_by"], found.get("condition")), (&serde_json::json!(["cold iron", "fire"]), None));
}
