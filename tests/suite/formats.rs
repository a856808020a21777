//! Finding creatures in files, as people save them.

use std::fs;

use crate::project::{Project, block, convert, files_in, meaning, parse, utf16};

fn samples() -> impl Iterator<Item = (String, String)> {
    files_in("fixtures/formats")
        .into_iter()
        .map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap()))
}

/// Each creature as "name: canonical form".
fn listed(path: &str, source: &str) -> Vec<String> {
    convert(path, source).into_iter().map(|creature| format!("{}: {}", creature.name, creature.canonical)).collect()
}

#[test]
fn one_creature_in_every_format_has_the_same_defenses() {
    let expected = meaning(
        &parse("DR/+1 or silver; immune to sleep and charm; resist [cold; half]; MR 25%", specdef::Ruleset::House)
            .defenses,
    );
    for (name, source) in samples() {
        for saved in [
            source.clone(),
            source.replace('\n', "\r\n"),
            source.replace('\n', "\r"),
            format!("\u{feff}{source}"),
            source.trim_end().to_owned(),
        ] {
            let found: Vec<_> = convert(&name, &saved)
                .iter()
                .map(|creature| (creature.name.to_lowercase(), meaning(&creature.defenses)))
                .collect();
            assert_eq!(found, [("fen wight".to_owned(), expected.clone())], "{name}: {saved:?}");
        }
    }
}

#[test]
fn a_diagnostic_marks_the_right_characters_in_every_format() {
    let escaped = [
        ("a.json", r#"{"name": "\u00e9\ud83d\ude00", "special_defenses": "\"Wet\"; DR\/sliver"}"#),
        ("a.yaml", "special_defenses: >\n  Wet;\n  DR/sliver\n"),
        ("b.yaml", "special_defenses: 'It''s wet; DR/sliver'\n"),
        ("a.toml", "special_defenses = \"\"\"\nW\\u00e9t; \\\n  DR/sliver\"\"\"\n"),
        ("a.csv", "Name,Special Defenses\r\né,\"\"\"Wet\"\"; DR/sliver\"\r\n"),
        ("a.html", "<p><b>Special Defenses:</b> W&eacute;t &amp; cold; DR/<i>sliver</i></p>"),
        ("a.xml", "<m><SpecialDefense>W&#233;t & cold; <![CDATA[DR/sliver]]></SpecialDefense></m>"),
        ("a.md", "> **Special Defenses:** *Wet* \\& [cold](x);\n> DR/`sliver`"),
    ];
    let escaped = escaped.map(|(name, source)| (name.to_owned(), source.to_owned()));
    for (name, source) in samples().map(|(name, source)| (name, source.replace("silver", "sliver"))).chain(escaped) {
        let fault = convert(&name, &source)
            .remove(0)
            .diagnostics
            .into_iter()
            .find(|one| one.lint == specdef::Lint::UnknownQuality)
            .unwrap();
        assert_eq!(&source[fault.span.start..fault.span.end], "sliver", "{name}");
        let line = source.lines().nth(fault.line.unwrap() - 1).unwrap();
        assert!(line.chars().skip(fault.column.unwrap() - 1).collect::<String>().starts_with("sliver"), "{name}");
    }
}

#[test]
fn layouts() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "page.txt",
            "1/Day Each: Long-\nstrider, Moonbeam\nBog Imps\nBog Imp\nTiny Fey, Neutral\nAC 12\nHP 7 (2d6)\n\
             MOD SAVE MOD SAVE\nStr 8 -1 -1 Dex 14 +2 +2\nImmunities Poison; Charmed\nCR 1\nActions\n\
             Multiattack. The imp makes two attacks, using\nClaw or Bite.\nBog Ox\nLarge Beast, Unaligned\nAC 9\nHP 30 (4d10)\n",
            &["Bog Imp: Damage Immunities poison; Condition Immunities charmed", "Bog Ox: "],
        ),
        (
            "notes.json",
            r#"{"name": "Imp", "ac": 12, "hp": 7, "conditionImmune": [], "resist": [{"special": "damage from spells"},
                {"resist": ["cold", "fire"], "note": "(in mist form)"},
                {"resist": ["piercing", "slashing"], "preNote": "nonmagical"}]}"#,
            &["Imp: half damage from spells; Damage Resistances cold (in mist form); fire (in mist form); \
               piercing and slashing from nonmagical attacks"],
        ),
        (
            "a.md",
            "# Eel\n\n| | Normal | Moray |\n|-|-|-|\n| HD | 1 | 3 |\n| AC | 9 | 7 |\n",
            &["Eel, Normal: ", "Eel, Moray: "],
        ),
        (
            "a.md",
            "| Monster | AC | HD | SD |\n|-|-|-|-|\n| Imp | 5 | 2 | DR/+1 |\n| Ox | 7 | 4 | Nil |\n",
            &["Imp: DR/+1", "Ox: "],
        ),
        (
            "a.md",
            "# Imp\n\n| AC | 5 | HD | 2 |\n|-|-|-|-|\n| Move | 12 | Special Defenses | DR/+1 |\n",
            &["Imp: DR/+1"],
        ),
        (
            "a.md",
            "**Imp**\n\n<table><tr><td></td><td>Imp</td><td>Great Imp</td></tr><tr><td>Special Defences:</td><td colspan=2>DR/+1</td></tr></table>",
            &["Imp: DR/+1", "Great Imp: DR/+1"],
        ),
        (
            "a.md",
            "# Imp\n\n**Special Defenses:**\n- DR/+1\n- Immune to fire\n\nIt is small.",
            &["Imp: DR/+1; immune to fire"],
        ),
        ("a.md", "# Imp\n\nHit Dice: 2\n\n### Special Defenses\n\nImmune to fire\n", &["Imp: immune to fire"]),
        (
            "a.md",
            "# Imp\n\n**Hit Dice:** 2\n**Special Defenses:** DR/+1\n---\n# Ox\n**Special Defenses: **DR/blunt",
            &["Imp: DR/+1", "Ox: DR/blunt"],
        ),
        (
            "a.md",
            "---\nac: 15\nhp: 9\n---\n# Imp\n\n**Armor Class** 15\n**Hit Points** 9\n**Damage Immunities** fire",
            &["Imp: Damage Immunities fire"],
        ),
        (
            "a.md",
            "---\nac: 15\nhp: 9\n---\n```statblock\nname: Imp\nac: 15\nhp: 9\ndamage_immunities: \"fire\"\n```",
            &["Imp: Damage Immunities fire"],
        ),
        (
            "a.md",
            "___\n> ## Imp\n> *Tiny fiend, evil*\n> ___\n> - **Armor Class** 13\n> - **Hit Points** 9\n> ___\n> |STR|DEX|\n> |:-:|:-:|\n> |6|17|\n> ___\n> - **Damage Resistances** cold",
            &["Imp: Damage Resistances cold"],
        ),
        (
            "a.md",
            "## Imp CR 2\n\n**AC** 17, touch 16\n**hp** 16 (3d10); fast healing 2\n**DR** 5/good; **Immune** fire; **SR** 13",
            &["Imp: fast healing 2; DR 5/good; Immune fire; SR 13"],
        ),
        (
            "a.txt",
            "Imp\nTiny fiend, lawful evil\nArmor Class 13\nHit Points 10\nSTR DEX CON\n6 (-2) 17 (+3) 13 (+1)\nDamage Resistances cold; slashing from non-\nmagical attacks\nShapechanger. The imp can turn into a rat.",
            &["Imp: Damage Resistances cold; slashing from nonmagical attacks"],
        ),
        (
            "a.txt",
            "IMP\nARMOR CLASS: 2   HIT DICE: 2+2\nMONSTERS\nMAGIC RESISTANCE: 25%\nOX\nARMOR CLASS: 7\nHIT DICE: 4",
            &["IMP: MR 25%", "OX: "],
        ),
        (
            "a.txt",
            "IMP\nSPECIAL DEFENSES: +1 weapon to hit;\nImmune to mind-\naffecting spells\nSIZE: S\nThe imp is small.",
            &["IMP: DR/+1; immune to mind-affecting"],
        ),
        (
            "a.txt",
            "Imps (3): AC 2, HD 2+2, hp 9, SD +1 to hit, MR 25%.\n\nThe leaders (AC 4, HD 2) wait outside.",
            &["Imps: DR/+1; MR 25%"],
        ),
        (
            "a.json",
            r#"{"Imp": {"ac": 2, "hd": 2, "sd": "DR/+1"}, "Ox": {"stats": {"ac": 7, "hd": 4}},}"#,
            &["Imp: DR/+1", "Ox: "],
        ),
        (
            "a.json",
            r#"[{"name": "Imp", "armor_class": [{"type": "natural", "value": 13}], "hit_points": 10, "damage_resistances": ["bludgeoning", "piercing", "and slashing from nonmagical weapons"], "condition_immunities": [{"index": "poisoned", "name": "Poisoned", "url": "/a"}]}]"#,
            &[
                "Imp: Damage Resistances bludgeoning, piercing, and slashing from nonmagical attacks; Condition Immunities poisoned",
            ],
        ),
        (
            "a.json",
            r#"{"name": "Imp", "AC": {"AC": 17}, "HP": {"total": 16}, "DR": [{"amount": 5, "weakness": "good"}], "resistances": {"acid": 10}}"#,
            &["Imp: DR 5/good; Resist acid 10"],
        ),
        (
            "a.yaml",
            "base: &undead\n  sd: immune to sleep\nall:\n- {<<: *undead, name: Imp, ac: 2, hd: 2}",
            &["Imp: immune to sleep"],
        ),
        (
            "a.xml",
            "<c><monster><name>Imp</name><ac>13</ac><hp>10</hp><immune>fire</immune><conditionImmune>poisoned</conditionImmune></monster></c>",
            &["Imp: Damage Immunities fire; Condition Immunities poisoned"],
        ),
        (
            "a.html",
            "<h1>Imp</h1><dl><dt>Hit Dice</dt><dd>2</dd><dt>Special Defenses</dt><dd>DR/+1</dd></dl>",
            &["Imp: DR/+1"],
        ),
        ("Bog Imp.toml", "special_defences = ['DR/+1', 'immune to [[fire]]']", &["Bog Imp: DR/+1; immune to fire"]),
        ("a.md", "# Imp\n\nHit Dice: 2\n\u{1b}[32mSpecial Defenses：DR/+1\u{1b}[0m", &["Imp: DR/+1"]),
        ("a.tsv", "Name;HD;Magic Resistance\nImp 👨\u{200d}🔧;2;25.0", &["Imp 👨\u{200d}🔧: MR 25%"]),
        (
            "a.md",
            "title: Imp\ntags: tiny\n\nHit Dice: 2\nArmor Class: 5\n\n## Combat\n**Spell Resistance:** It is equal to its level.",
            &["Imp: "],
        ),
        (
            "a.html",
            "<table><tr><td><h1>Golem</h1></table><table><tr><th><th>Tallow<th>Wicker<tr><th>HD<td>9<td>7<tr><th>AC<td>9<td>7</table>",
            &["Golem, Tallow: ", "Golem, Wicker: "],
        ),
        (
            "a.csv",
            "Name,AC,HP,HP_Mods,DR,SR,Weak\nImp,17,16,fast healing 2,5/good,0,cold",
            &["Imp: fast healing 2; DR 5/good; vulnerable to cold"],
        ),
        (
            "a.json",
            r#"{"name": "Imp", "ac": 13, "hp": 9, "damage_resistances": ["slashing"], "damage_resistances_display": "slashing from nonmagical attacks"}"#,
            &["Imp: Damage Resistances slashing from nonmagical attacks"],
        ),
        (
            "a.json",
            r#"{"name": "Imp", "ac": 13, "hp": 9, "resist": [{"resist": ["slashing"], "note": "from nonmagical attacks", "cond": true}]}"#,
            &["Imp: Damage Resistances slashing from nonmagical attacks"],
        ),
        // None of these is a creature.
        (
            "a.md",
            "**Hit Dice:** The number of dice that are rolled for its hit points.\n\n**Special Defences:** This entry lists them.",
            &[],
        ),
        ("a.md", "```yaml\nspecial_defenses: DR/+1\n```\n\nSD: 3\nDR: 4\nVulnerabilities: none known\n", &[]),
        ("a.md", "| Age | Speed | AC |\n|-|-|-|\n| Young | 40 ft. | 15 |\n| Old | 40 ft. | 25 |\n", &[]),
        ("a.json", r#"{"name": "7th level", "ac": "+2 natural armor", "attack": "bite (1d6)"}"#, &[]),
    ];
    let faults: Vec<_> = cases
        .iter()
        .filter(|(path, source, expected)| listed(path, source) != *expected)
        .map(|(path, source, _)| (source, listed(path, source)))
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn convert_keeps_every_field_and_the_description() {
    let creature = convert("a.md", "# Imp\n\n**Armor Class:** 2\n**Favourite Food:** toads\n**Hit Dice:** 2\n\nIt is *small*.\n\nIt bites.\n\n# Index\n\nImp, 1").remove(0);
    let fields: Vec<_> = creature.fields.iter().map(|field| (field.label.as_str(), field.text.as_str())).collect();
    assert_eq!(fields, [("Armor Class", "2"), ("Favourite Food", "toads"), ("Hit Dice", "2")]);
    assert_eq!((creature.description.as_str(), creature.line), ("It is small.\n\nIt bites.", 1));
}

#[test]
fn encodings() {
    let text = block("Chimère", "DR/+1");
    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let project = Project::with("é/le.md", utf16(&text, u16::to_le_bytes))
        .and("é/be.md", utf16(&text, u16::to_be_bytes))
        .and("old.md", latin);
    assert_eq!(project.run("convert é --to jsonl").exits(0).stdout.matches("\"Chimère\"").count(), 2);
    project
        .run("check")
        .exits(2)
        .says("old.md:1:7: this is not UTF-8")
        .says("--encoding windows-1252")
        .says("2 creatures");
    project.run("convert old.md --encoding windows-1252").exits(0).says("Chimère");
    Project::with("a.md", &utf16(&text.replace('è', "e"), u16::to_le_bytes)[2..])
        .run("check")
        .exits(2)
        .says("--encoding utf-16le");
}

#[test]
fn a_broken_file_is_named_with_its_place_and_the_others_are_still_read() {
    let project = Project::with("good.md", block("Imp", "DR/+1"))
        .and("broken.json", "{\"special_defenses\": \"DR/+1\"\n\"hd\": 2}")
        .and("broken.xml", "<m><SpecialDefense>DR/+1</m>")
        .and("comma.csv", "Name,Special Defenses\nImp,immune to fire, cold\n")
        .and("quote.csv", "Name,Special Defenses\nImp,\"DR/+1\nOx,Nil\n")
        .and("unrelated.json", "{ nonsense");
    let ran = project.run("check").exits(2).says("broken.json:1:").says("broken.xml:1:").says("1 creature in 1 file");
    let ran =
        ran.says("comma.csv:2:21: this row has more cells").says("quote.csv:2:5: this quotation mark is never closed");
    assert!(!ran.stderr.contains("unrelated"));
    project.run("check unrelated.json").exits(2).says("not valid JSON");
}

#[test]
fn a_walk_skips_what_is_not_a_bestiary_and_has_a_fixed_order() {
    let project = ["b.md", "a/z.txt", ".hidden/a.md", "node_modules/a.md", "target/a.md", "ignored/a.md", "a.rs"]
        .iter()
        .fold(Project::with(".gitignore", "ignored/"), |project, name| project.and(name, "Special Defenses: DR/+1"));
    let found = project.run("convert . b.md").exits(0).json();
    assert_eq!(
        found["creatures"].as_array().unwrap().iter().map(|one| &one["path"]).collect::<Vec<_>>(),
        ["a/z.txt", "b.md"]
    );
    project.run("check a.rs").exits(2).says("--input-format");
    project.run("check gone.md").exits(2).says("gone.md: no such file");
}

#[test]
fn an_underscore_inside_a_word_does_not_make_a_value_markdown() {
    let value = |text: &str| {
        let source = format!(r#"{{"name": "Imp", "ac": 5, "hd": 2, "source": "{text}"}}"#);
        convert("a.json", &source)[0].fields.last().unwrap().text.clone()
    };
    assert_eq!(value("1. fen_book"), "1. fen_book");
    assert_eq!(value("the _fen_ book"), "the fen book");
}

#[test]
fn empty_columns_at_the_end_of_a_csv_do_not_count_against_the_limit() {
    let empty = ",".repeat(16_000);
    for rows in [["Name,AC,Special Defenses", "Imp,5,DR/+1"], ["Name,Imp", "Special Defenses,DR/+1"]] {
        let found = convert("a.csv", &rows.map(|row| format!("{row}{empty}\r\n")).concat());
        assert_eq!(found.iter().map(|one| (&*one.name, &*one.canonical)).collect::<Vec<_>>(), [("Imp", "DR/+1")]);
    }
    let filled = format!("Name,Special Defenses\nImp,Nil{empty}DR/+1\n");
    Project::with("a.csv", filled).run("check").exits(2).says("256 columns");
}

#[test]
fn a_range_of_magic_resistance_needs_no_percent_sign() {
    for range in ["5-20", "5 – 20", "5 to 20", "5%-20", "5-20%"] {
        let found = convert("a.csv", &format!("Name,AC,HD,Magic Resistance\nImp,5,2,{range}\n"));
        assert_eq!((found[0].canonical.as_str(), found[0].defenses.len()), ("MR 5%-20%", 1), "{range}");
    }
}
