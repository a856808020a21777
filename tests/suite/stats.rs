//! `stats` and `id`.

use serde_json::{Value, json};

use crate::project::{Project, block, convert};

fn stats_of(lines: &str) -> Value {
    let source = format!("# Tin Rat\n\n{lines}\nSpecial Defenses: immune to fire\n");
    serde_json::to_value(&convert("a.md", &source)[0].stats).unwrap()
}

#[test]
fn one_plain_value_becomes_a_number() {
    for (lines, expected) in [
        ("AC: 5 [14]", json!({"armor_class": 5, "armor_class_ascending": 14})),
        ("Armour Class: -2", json!({"armor_class": -2})),
        ("Armor Class: 17 (natural armor)", json!({"armor_class": 17})),
        ("AC: 20, touch 14, flat-footed 16", json!({"armor_class": 20})),
        ("Hit Dice: 4+3", json!({"hit_dice": {"count": 4, "bonus": 3}})),
        ("Hit Dice: 1-1", json!({"hit_dice": {"count": 1, "bonus": -1}})),
        ("Hit Dice: 3** (13hp)", json!({"hit_dice": {"count": 3}, "hit_points": 13})),
        ("Hit Dice: 60 hp", json!({"hit_points": 60})),
        ("Hit Points: 45 (6d8 + 18)", json!({"hit_dice": {"count": 6, "sides": 8, "bonus": 18}, "hit_points": 45})),
        ("Challenge: 1/4 (50 XP)", json!({"level": 0.25})),
        ("Level/XP: 3/115 + 2/hp", json!({"level": 3})),
        ("Size: Man-sized", json!({"size": "medium"})),
        (
            "Type: Large undead (shapechanger), chaotic evil",
            json!({"size": "large", "type": "undead", "tags": ["shapechanger"]}),
        ),
    ] {
        assert_eq!(stats_of(lines), expected, "{lines}");
    }
}

#[test]
fn anything_else_stays_in_the_fields() {
    for lines in ["AC: 3/7", "AC: varies", "Hit Dice: 7 to 9", "Hit Dice: 5-8", "AC: 4 (or 2)", "Size: Small to large"]
    {
        assert_eq!(stats_of(lines), json!({}), "{lines}");
    }
}

#[test]
fn hit_points_that_were_never_rolled_are_left_out() {
    assert_eq!(stats_of("HD: 8\nHP: 1"), json!({"hit_dice": {"count": 8}}));
    assert_eq!(stats_of("HP: 1 (1d4 - 1)")["hit_points"], 1);
}

#[test]
fn an_id_is_unique_in_its_file() {
    let source = ["Ogre", "Ogre", "Ogre 2", "Will-o'-Gäst, Lesser", "???"].map(|name| block(name, "DR/+1")).concat();
    let ids: Vec<String> = convert("a.md", &source).into_iter().map(|creature| creature.id).collect();
    assert_eq!(ids[..4], ["ogre", "ogre-3", "ogre-2", "will-o-gast-lesser"]);
}

#[test]
fn the_csv_ends_with_the_typed_columns() {
    let ran = Project::with("a.md", block("Tin Rat", "DR/+1")).run("convert a.md --to csv").exits(0);
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert!(
        lines[0].ends_with(
            ",warnings,id,ac,ac_ascending,hd_count,hd_sides,hd_bonus,hp,level,size,type,tags,page,sheet,cell"
        )
    );
    assert!(lines[1].ends_with(",tin-rat,,,4,,,,,,,,,,"), "{}", lines[1]);
}
