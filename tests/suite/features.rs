//! A creature's traits, actions and attacks.

use serde_json::{Value, json};

fn creature(path: &str, source: &str) -> Value {
    let format = specdef::Format::of_path(path).unwrap();
    serde_json::to_value(&specdef::convert(source, format, path, &Default::default()).unwrap()[0]).unwrap()
}

fn features(path: &str, source: &str) -> Vec<Value> {
    creature(path, source)["features"].as_array().cloned().unwrap_or_default()
}

/// Each as "section: name".
fn titles(path: &str, source: &str) -> Vec<String> {
    let word = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    features(path, source).iter().map(|one| format!("{}: {}", word(&one["section"]), word(&one["name"]))).collect()
}

const HEAD: &str = "## Tin Owl\n*Small construct, unaligned*\n\n**Armor Class** 14\n**Hit Points** 27 (6d6 + 6)\n\
                    **Challenge** 1 (200 XP)\n\n";
const BODY: &str = "***Spellcasting.*** The owl casts these spells:\n\nAt will: light\n1/day each: sleep, shield\n\n\
    ### Actions\n\n\
    ***Beak.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 5 (1d6 + 2) piercing damage plus \
    3 (1d6) fire damage.\n\n\
    ***Screech (Recharge 5–6).*** Each creature near it makes a DC 12 Constitution saving throw.\n\n\
    On a failure the target is deafened.\n\n\
    ### Legendary Actions\n\nThe owl can take 1 legendary action.\n\n**Flit.** The owl flies.\n\n\
    Tinkers build them to keep mice from the grain.\n";

#[test]
fn a_block_gives_its_features_in_order() {
    let wanted = ["trait: Spellcasting", "action: Beak", "action: Screech", "note: ", "legendary_action: Flit"];
    assert_eq!(titles("a.md", &format!("{HEAD}{BODY}")), wanted);
    let plain = format!("{HEAD}{BODY}").replace(['*', '#'], "");
    assert_eq!(titles("a.txt", &plain), wanted);
}

#[test]
fn a_feature_has_its_figures_and_its_place() {
    let source = format!("{HEAD}{BODY}");
    let all = features("a.md", &source);
    assert_eq!(all[1]["attack"], json!({"kind": "melee", "bonus": 4, "reach": 5}));
    assert_eq!(
        all[1]["damage"],
        json!([{"dice": "1d6+2", "average": 5, "type": "piercing"}, {"dice": "1d6", "average": 3, "type": "fire"}])
    );
    assert_eq!((&all[2]["usage"], &all[2]["save"]), (&json!("Recharge 5-6"), &json!({"dc": 12, "against": "con"})));
    let [start, end] = ["start", "end"].map(|key| all[2]["span"][key].as_u64().unwrap() as usize);
    assert!(source[start..end].starts_with("Screech") && source[start..end].ends_with("deafened."));
}

#[test]
fn a_feature_keeps_its_lines_and_leaves_lore_out() {
    let owl = creature("a.md", &format!("{HEAD}{BODY}"));
    assert_eq!(owl["features"][0]["text"], "The owl casts these spells:\nAt will: light\n1/day each: sleep, shield");
    assert_eq!(owl["features"][4]["text"], "The owl flies.");
    let labels: Vec<_> = owl["fields"].as_array().unwrap().iter().map(|field| field["label"].clone()).collect();
    assert_eq!(labels, ["Type", "Armor Class", "Hit Points", "Challenge"]);
}

#[test]
fn a_variant_holds_the_titles_under_it() {
    let rest =
        "### Actions\n\n**Beak.** It pecks.\n\n> **Variant: Brass Owls**\n>\n> **Shine.** It sheds light for 5 feet.\n";
    assert_eq!(titles("a.md", &format!("{HEAD}{rest}")), ["action: Beak", "variant: Variant: Brass Owls"]);
}

#[test]
fn actions_of_a_new_sort_are_actions() {
    assert_eq!(titles("a.md", &format!("{HEAD}### Epic Actions\n\n**Beak.** It pecks.\n")), ["action: Beak"]);
}

#[test]
fn records_give_features_by_their_keys() {
    let owl = json!({"name": "Tin Owl", "ac": 14, "hp": 27, "desc": "**Old Craft.** Tinkers build them by the dozen.",
        "special_abilities": [{"name": "Keen Sight", "desc": "It sees far."}],
        "bonusActions": {"Hop": "It hops 5 feet."},
        "reactions_json": r#"[{"name": "Duck", "desc": "It ducks."}]"#});
    let mut found = titles("a.json", &owl.to_string());
    found.sort();
    assert_eq!(found, ["bonus_action: Hop", "reaction: Duck", "trait: Keen Sight"]);
}

#[test]
fn the_tags_of_5etools_are_spelled_out() {
    let beak =
        "{@atk mw} {@hit 4} to hit, reach 5 ft. {@h}5 ({@damage 1d6 + 2}) piercing damage, {@dc 12} Wisdom save.";
    let owl = json!({"monster": [{"name": "Tin Owl", "ac": [14], "hp": {"average": 27},
        "action": [{"name": "Beak {@recharge 5}", "entries": [beak]}]}]});
    let found = &features("a.json", &owl.to_string())[0];
    assert_eq!(found["usage"], "Recharge 5-6");
    assert_eq!(
        found["text"],
        "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage, DC 12 Wisdom save."
    );
}

#[test]
fn an_actor_gives_its_items_by_what_they_cost() {
    let item = |name: &str, sort: &str, cost: &str| json!({"name": name, "type": sort, "system": {"activation": {"type": cost}, "description": {"value": "It does."}}});
    let owl = json!({"name": "Tin Owl", "system": {"attributes": {"hp": {"max": 27}}, "traits": {"di": {"value": ["fire"]}}},
        "items": [item("Keen Sight", "feat", ""), item("Beak", "weapon", "action"), item("Sleep", "spell", "action")]});
    assert_eq!(titles("a.json", &owl.to_string()), ["trait: Keen Sight", "action: Beak"]);
}

/// Each as "count name bonus dice".
fn attacks(lines: &str) -> Vec<String> {
    let shown = |one: &Value| {
        format!("{} {} {} {}", one["count"], one["name"], one["attack"]["bonus"], one["damage"][0]["dice"])
    };
    let all = features("a.txt", &format!("Tin Owl\nArmor Class: 5\nHit Dice: 2\n{lines}\n"));
    all.iter().map(|one| shown(one).replace('"', "").replace("null", "-")).collect()
}

#[test]
fn an_attack_line_gives_actions() {
    assert_eq!(
        attacks("Melee: 2 claws +7 (1d6+4), +1 spear +9/+4 (1d8/19-20)"),
        ["2 claws 7 1d6+4", "1 +1 spear 9 1d8"]
    );
    assert_eq!(attacks("Attack: Beak +2 melee (1d4)\nFull Attack: 2 claws +2 melee (1d3)"), ["2 claws 2 1d3"]);
    assert_eq!(attacks("Attacks: 2 × claw (1d4), 1 × beak (1d8 + rust)"), ["2 claw - 1d4", "1 beak - 1d8"]);
    assert_eq!(attacks("Attacks: 2 claws/1 beak\nDamage: 1d4/1d8"), ["2 claws - 1d4", "1 beak - 1d8"]);
    assert_eq!(attacks("Attacks: 3 (2 claws, beak)\nDamage: 1d4/1d8"), ["2 claws - 1d4", "1 beak - 1d8"]);
}

#[test]
fn no_figure_of_an_attack_is_guessed() {
    assert_eq!(attacks("Attacks: 3\nDamage: 1d4/1d4/1d8"), [""; 0]);
    assert_eq!(attacks("Attacks: 1 claw/1 beak\nDamage: 1d4/1d6/1d8"), ["1 claw - -", "1 beak - -"]);
    assert_eq!(attacks("Melee: touch +3 (1d4 Con)"), ["1 touch 3 -"]);
}

#[test]
fn boxes_side_by_side_are_not_glued() {
    let strike = |name: &str| format!("<span class=\"box\">**Melee** {name} +9, **Damage** 1d6 slashing</span>");
    let source = format!("# Tin Owl\n**AC** 15\n**HP** 20\n**Speed** 30 feet\n{}{}\n", strike("beak"), strike("claw"));
    let all = features("a.md", &source);
    assert_eq!(all.iter().map(|one| &one["damage"][0]["type"]).collect::<Vec<_>>(), ["slashing", "slashing"]);
}
