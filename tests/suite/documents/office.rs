//! What Word, Writer and the spreadsheets show, and what they hide.

use super::{archive, bytes, calc_file, quirk, read, text, word_file};
use crate::project::{Project, run};

const DOCUMENT: &[u8] =
    br#"<Relationships><Relationship Id="a" Type="x/officeDocument" Target="d.xml"/></Relationships>"#;
const WRITER_TITLE: &str = "<h>Tin Hound</h><p>Armor Class: 5</p><p>Hit Dice: 4</p>";

fn writer_file(body: &str) -> Vec<u8> {
    archive(&[("content.xml", format!("<document><body><text>{body}</text></body></document>").as_bytes())])
}

fn read_writer(body: &str) -> Vec<String> {
    read("a.odt", &writer_file(body))
}

fn paragraphs(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("<p><r><t>{line}</t></r></p>")).collect()
}

fn tabbed(rows: &[&str]) -> Vec<String> {
    read_writer(&rows.iter().map(|row| format!("<p>{}</p>", row.replace('|', "<tab/>"))).collect::<String>())
}

fn calc_row(cells: &[&str]) -> String {
    let cell = |cell: &&str| {
        if cell.starts_with('<') { cell.to_string() } else { format!("<table-cell><p>{cell}</p></table-cell>") }
    };
    format!("<table-row>{}</table-row>", cells.iter().map(cell).collect::<String>())
}

#[test]
fn a_text_box_follows_the_paragraph_that_holds_it() {
    assert_eq!(quirk("textbox-anchor.docx"), ["Fen Wight: immune to fire, cold, and acid"]);
    assert_eq!(quirk("box-anchored-in-heading.docx"), ["Bog Hound: immune to cold", "Kiln Cat: immune to fire"]);
    let frame = |content: &str| format!("<frame><text-box>{content}</text-box></frame>");
    let in_field =
        format!("{WRITER_TITLE}<p>Special Defenses: immune to fire {}and cold</p>", frame("<p>It bays.</p>"));
    assert_eq!(read_writer(&in_field), ["Tin Hound: immune to fire and cold"]);
    let in_heading = format!("<h>{}Tin Mare</h>", frame("<p>Hit Dice: 2</p><p>Special Defenses: DR/+1</p>"));
    assert_eq!(read_writer(&in_heading), ["Tin Mare: DR/+1"]);
}

#[test]
fn a_boxed_creature_waits_for_the_end_of_the_block_that_it_floats_in() {
    let expected = [
        "Anchor Wight: immune to fire and cold",
        "Outer Wight: immune to cold; immune to poison",
        "Boxed Hound: immune to acid",
        "Row Wight: immune to fire",
    ];
    assert_eq!(quirk("textbox.docx")[13..], expected);
}

#[test]
fn a_fraction_keeps_its_bar_and_a_tick_box_its_state() {
    assert_eq!(quirk("textbox.docx")[10], "Math Wight: resist [fire; half]");
    let ticked = "<p><r><fldChar><ffData><checkBox><default val='0'/><checked/></checkBox></ffData></fldChar><t> Flies</t></r></p>";
    assert_eq!(text("a.docx", &word_file(ticked)), "☒ Flies\n");
}

#[test]
fn tabs_keep_their_columns() {
    let rows = ["Silt Eel: immune to cold", "Silt Crab: DR/+1"];
    assert_eq!([quirk("tabs.docx"), quirk("tabs.odt")], [rows, rows]);
    assert_eq!(quirk("side-tabs.docx"), ["Silt Eel: immune to cold", "Weed Eel: immune to fire"]);
    assert!(text("a.docx", &bytes("quirks/tabs.docx")).starts_with("Name\tAC\tHD\tSpecial Defenses\n"));
    assert_eq!(
        tabbed(&["|Name||AC|HD|Special Defenses", "|Silt Eel||8|1|immune to cold|", "|Silt Crab|3|2|DR/+1"]),
        rows
    );
    assert_eq!(tabbed(&["Name|AC|HD|Move|Immunities", "Silt Eel|8|1||cold"]), rows[..1]);
    assert_eq!(tabbed(&["Silt Crab", "Armor Class:||3|", "Hit Dice:||2", "Special Defenses:|DR/+1"]), rows[1..]);
}

#[test]
fn hidden_text_and_prompts_are_left_out() {
    assert_eq!(quirk("hidden-section.odt"), ["Bog Hound: immune to cold"]);
    assert_eq!(quirk("sdt-placeholder.docx"), ["Bog Hound: "]);
    for unseen in [
        "<p>Immunities: <placeholder>fire</placeholder></p>",
        "<p>Immunities: <content-control showing-place-holder='true'>fire</content-control></p>",
        "<p>Immunities: <hidden-text is-hidden='true'>fire</hidden-text></p>",
        "<p>Immunities: fire<hidden-paragraph is-hidden='true'/></p>",
        "<section display='condition' is-hidden='true'><p>Immunities: fire</p></section>",
    ] {
        assert_eq!(
            read_writer(&format!("{WRITER_TITLE}{unseen}<p>Special Defenses: DR/+1</p>")),
            ["Tin Hound: DR/+1"],
            "{unseen}"
        );
    }
    let prompt =
        |content: String| format!("<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{content}</sdtContent></sdt>");
    let cell = |words| format!("<tc>{}</tc>", paragraphs(&[words]));
    let table = format!("<tbl><tr>{}{}</tr></tbl>", prompt(cell("Type here")), cell("kept"));
    assert_eq!(text("a.docx", &word_file(&(prompt(paragraphs(&["Type here"])) + &table))), "\tkept\n");
}

#[test]
fn a_footnote_leaves_its_mark_and_follows_its_paragraph() {
    let expected = "Special Defenses: immune to fire*\n* It is also immune to acid.\nMagic Resistance: 10%\n";
    let note = "<note><note-citation>1</note-citation><note-body><p>It is also immune to acid.</p></note-body></note>";
    let writer = writer_file(&format!(
        "{WRITER_TITLE}<p>Special Defenses: immune to fire{note}</p><p>Magic Resistance: 10%</p>"
    ));
    let body = paragraphs(&["Tin Hound", "Armor Class: 5", "Hit Dice: 4"])
        + "<p><r><t>Special Defenses: immune to fire</t><footnoteReference id='2'/></r></p>"
        + &paragraphs(&["Magic Resistance: 10%"]);
    let word = archive(&[
        ("_rels/.rels", DOCUMENT),
        (
            "_rels/d.xml.rels",
            br#"<Relationships><Relationship Id="a" Type="x/footnotes" Target="f.xml"/></Relationships>"#,
        ),
        (
            "f.xml",
            format!(
                "<footnotes><footnote id='2'>{}</footnote></footnotes>",
                paragraphs(&[" It is also immune to acid."])
            )
            .as_bytes(),
        ),
        ("d.xml", format!("<document><body>{body}</body></document>").as_bytes()),
    ]);
    for (name, file) in [("a.odt", writer), ("a.docx", word)] {
        assert!(text(name, &file).ends_with(expected), "{name}");
        assert_eq!(read(name, &file), ["Tin Hound: immune to fire (footnote); MR 10%; immune to acid"], "{name}");
    }
}

#[test]
fn an_embedded_file_is_reported() {
    let finding = "a part could not be read: it is another file";
    run("check --output-format concise fixtures/documents/quirks/altchunk.docx").says(finding);
    let writer = writer_file(&format!("{WRITER_TITLE}<p><frame><object href='./Object 1'/></frame></p>"));
    Project::with("a.odt", writer).run("check --output-format concise a.odt").says(finding).says("1 creature");
}

#[test]
fn only_a_ticked_box_is_a_defense() {
    assert_eq!(quirk("bool.xlsx"), ["Eel: immune to fire"]);
    let tick =
        |value, shown| format!("<table-cell value-type='boolean' boolean-value='{value}'><p>{shown}</p></table-cell>");
    let header = calc_row(&["Name", "AC", "HD", "Immune to fire", "Immune to cold"]);
    let rows = calc_row(&["Eel", "8", "1", &tick(true, "WAHR"), &tick(false, "FALSCH")])
        + &calc_row(&["Ray", "8", "1", "☐", "☑"]);
    assert_eq!(
        read("a.ods", &calc_file(&format!("<table>{header}{rows}</table>"))),
        ["Eel: immune to fire", "Ray: immune to cold"]
    );
}

#[test]
fn a_formula_with_no_result_is_unread() {
    let unread = |name: &str, file: &[u8]| -> Vec<bool> {
        let creatures = &Project::with(name, file).run(&format!("convert {name}")).json()["creatures"];
        creatures.as_array().unwrap().iter().map(|creature| creature["defenses"][0]["kind"] == "unread").collect()
    };
    // The first gives empty text, which is a result.
    assert_eq!(unread("a.xlsx", &bytes("quirks/formula.xlsx")), [false, true, true, true]);
    let results = ["<p/>", "<p>#REF!</p>", "", "<p>Err:502</p>"];
    let rows = results
        .map(|shown| calc_row(&["Eel", "8", "1", &format!("<table-cell formula='of:=[.Z9]'>{shown}</table-cell>")]));
    let table = format!("<table>{}{}</table>", calc_row(&["Name", "AC", "HD", "Special Defenses"]), rows.concat());
    assert_eq!(unread("a.ods", &calc_file(&table)), [false, true, true, true]);
}

#[test]
fn a_text_box_on_a_sheet_is_read_apart_from_its_cells() {
    let lines = ["Tin Mare", "Hit Dice: 2", "Special Defenses: DR/+1"];
    let shape = format!("<custom-shape>{}</custom-shape>", lines.map(|line| format!("<p>{line}</p>")).concat());
    let rows = calc_row(&["Name", "AC", "HD", "Special Defenses"])
        + &calc_row(&["Eel", "8", "1", &format!("<table-cell>{shape}<p>DR/+2</p></table-cell>")]);
    assert_eq!(read("a.ods", &calc_file(&format!("<table>{rows}</table>"))), ["Eel: DR/+2", "Tin Mare: DR/+1"]);
    let drawing = format!(
        "<wsDr><oneCellAnchor><from><col>2</col><row>4</row></from><sp>{}</sp></oneCellAnchor></wsDr>",
        paragraphs(&lines)
    );
    let excel = archive(&[
        ("_rels/.rels", DOCUMENT),
        ("d.xml", br#"<workbook><sheets><sheet name="Barn" id="a"/></sheets></workbook>"#),
        (
            "_rels/d.xml.rels",
            br#"<Relationships><Relationship Id="a" Type="x/worksheet" Target="s/1.xml"/></Relationships>"#,
        ),
        ("s/1.xml", b"<worksheet><sheetData/></worksheet>"),
        (
            "s/_rels/1.xml.rels",
            br#"<Relationships><Relationship Id="a" Type="x/drawing" Target="../b.xml"/></Relationships>"#,
        ),
        ("b.xml", drawing.as_bytes()),
    ]);
    let creature = &Project::with("a.xlsx", excel).run("convert a.xlsx").json()["creatures"][0];
    assert_eq!(
        [&creature["name"], &creature["canonical"], &creature["sheet"], &creature["cell"]],
        ["Tin Mare", "DR/+1", "Barn", "C5"]
    );
}
