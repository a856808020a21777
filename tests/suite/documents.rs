//! PDF, Word and spreadsheet files. `fixtures/documents/source/build` makes the books; those in
//! `quirks` are each made to show one thing that programs write.

mod office;
mod pdf;

use std::io::{Cursor, Write};

use specdef::Options;

use crate::project::{Project, block, root, run};

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(root().join("fixtures/documents").join(name)).unwrap()
}

fn project(name: &str) -> Project {
    Project::with(name, bytes(name))
}

fn read(name: &str, bytes: &[u8]) -> Vec<String> {
    let creatures = specdef::convert_bytes(bytes, name, &Options::default()).unwrap();
    creatures.iter().map(|creature| format!("{}: {}", creature.name, creature.canonical)).collect()
}

fn quirk(name: &str) -> Vec<String> {
    read(name, &bytes(&format!("quirks/{name}")))
}

fn text(name: &str, bytes: &[u8]) -> String {
    Project::with(name, bytes).run(&format!("text {name}")).exits(0).stdout
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    specdef::convert_bytes(bytes, name, &Options::default()).unwrap_err().message
}

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn word_file(body: &str) -> Vec<u8> {
    let relations = br#"<Relationships><Relationship Id="a" Type="x/officeDocument" Target="d.xml"/></Relationships>"#;
    archive(&[("_rels/.rels", relations), ("d.xml", format!("<document><body>{body}</body></document>").as_bytes())])
}

fn calc_file(tables: &str) -> Vec<u8> {
    let content = format!("<document><body><spreadsheet>{tables}</spreadsheet></body></document>");
    archive(&[("content.xml", content.as_bytes())])
}

#[test]
fn a_book_reads_the_same_as_word_writer_and_pdf() {
    for name in ["marsh.docx", "marsh.odt", "marsh.pdf", "restricted.pdf"] {
        let expected = [
            "Fen Wight: DR/+1 or silver; immune to sleep, charm, poison, and cold; MR 30%",
            "Reed Stalker: DR/silver and piercing",
            "Mire Golem, Peat: immune to fire; DR/piercing (half)",
            "Mire Golem, Marl: DR/+2",
        ];
        assert_eq!(read(name, &bytes(name)), expected, "{name}");
    }
}

#[test]
fn deleted_and_struck_text_is_no_content_and_a_merged_cell_is_shared() {
    for name in ["draft.docx", "draft.odt"] {
        let expected = [
            "Bog Hound: immune to cold",
            "Silt Eel: immune to electricity",
            "Silt Pike: immune to electricity",
            "Silt Crab: DR/+1",
        ];
        assert_eq!(read(name, &bytes(name)), expected, "{name}");
    }
}

#[test]
fn every_sheet_is_read_as_it_is_shown() {
    for name in ["hoard.xlsx", "hoard.ods"] {
        let expected = [
            "Barrow Moth: MR 50%; immune to sleep",
            "Urn Adder: immune to sleep",
            "Dust Monk: ",
            "Candle Ghast: DR/silver and piercing",
            "Well Lurker: immune to cold",
            "Gate Imp: immune to fire",
        ];
        assert_eq!(read(name, &bytes(name)), expected, "{name}");
    }
}

#[test]
fn a_sheet_names_a_creature_that_has_no_other_name() {
    let row = |label, value| {
        format!("<table-row><table-cell><p>{label}</p></table-cell><table-cell><p>{value}</p></table-cell></table-row>")
    };
    let sheet = |name, defense| {
        format!(r#"<table name="{name}">{}{}</table>"#, row("Hit Dice", "3"), row("Special Defenses", defense))
    };
    let file = calc_file(&(sheet("Moor Hag", "DR/+1") + &sheet("Tor Ape", "DR/+2")));
    assert_eq!(read("a.ods", &file), ["Moor Hag: DR/+1", "Tor Ape: DR/+2"]);
}

#[test]
fn a_text_box_is_read_once() {
    let paragraph = |text| format!("<p><r><t>{text}</t></r></p>");
    let lines = ["Moor Hag", "Hit Dice: 3", "Special Defenses: DR/+1"].map(paragraph).concat();
    let boxed = format!("<drawing><txbxContent>{lines}</txbxContent></drawing>");
    let body = format!(
        "<p><r><AlternateContent><Choice>{boxed}</Choice><Fallback>{boxed}</Fallback></AlternateContent></r></p>"
    );
    assert_eq!(read("a.docx", &word_file(&body)), ["Moor Hag: DR/+1"]);
}

#[test]
fn the_text_of_a_pdf_has_no_headers_or_footers() {
    let text = run("text fixtures/documents/marsh.pdf").exits(0).stdout;
    assert!(text.starts_with("Fen Wight\n") && text.contains("cold\nMagic Resistance: 30%\n"), "{text}");
    assert!(!text.contains("Marsh"), "{text}");
}

#[test]
fn a_finding_gives_its_page_or_cell_and_shows_the_line() {
    project("marsh.pdf").run("check marsh.pdf").exits(1).says("marsh.pdf, page 2").says("Defenses: DR/piercing and");
    let sheet = project("hoard.xlsx");
    for format in ["pretty", "concise", "github", "sarif"] {
        sheet.run(&format!("check hoard.xlsx --output-format {format}")).exits(1).says("Crypt!F7");
    }
    let creature = &sheet.run("convert hoard.xlsx").json()["creatures"][3];
    assert_eq!([&creature["sheet"], &creature["cell"], &creature["diagnostics"][0]["cell"]], ["Crypt", "B7", "F7"]);
    assert_eq!(project("marsh.pdf").run("convert marsh.pdf").json()["creatures"][1]["page"], 2);
}

#[test]
fn a_document_is_never_written() {
    let project = project("marsh.docx");
    let change = "Reed Stalker: change `piercing and silver` to `silver and piercing`";
    project.run("check --fix marsh.docx").exits(1).says("marsh.docx is never rewritten").says(change);
    project.run("fmt --notation --ruleset adnd1 marsh.docx").exits(0).says("to `DR/+1 or silver");
    project.run("fmt --notation --ruleset adnd1 --check marsh.docx").exits(1);
    assert!(!project.run("check marsh.docx").stderr.contains("--fix"));
    project.pipe("", "convert - -o marsh.docx").exits(2).says("is not an earlier export");
    assert_eq!(project.bytes("marsh.docx"), bytes("marsh.docx"));
}

#[test]
fn a_walk_takes_documents_only_when_asked() {
    let project = project("draft.docx").and("~$draft.docx", "locked").and("a.md", block("Imp", "DR/+1"));
    project.run("check").says("1 creature in 1 file").says("(1 .docx); add `--documents`");
    project.run("check --documents").exits(0).says("5 creatures in 2 files");
    project.and("specdef.toml", "documents = true").run("check").exits(0).says("5 creatures in 2 files");
}

#[test]
fn a_document_comes_through_stdin_and_answers_questions() {
    Project::new().pipe(bytes("draft.odt"), "check - --input-format odt").says("4 creatures");
    project("marsh.pdf").run("explain --from marsh.pdf --creature marl").exits(0).says("(marsh.pdf, page 2)");
}

#[test]
fn a_file_that_gives_no_text_says_why_and_stops_no_other() {
    let compound = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec();
    let locked: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases = [
        ("a.pdf", bytes("scan.pdf"), "only pictures, as a scan does"),
        ("a.pdf", bytes("locked.pdf"), "locked with a password"),
        ("a.pdf", bytes("marsh.pdf")[..900].to_vec(), "damaged"),
        ("a.pdf", bytes("marsh.docx"), "not a .pdf file"),
        ("a.docx", bytes("marsh.docx")[..3000].to_vec(), "damaged"),
        ("a.docx", bytes("hoard.xlsx"), "not a .docx file"),
        ("a.docx", [compound.clone(), locked].concat(), "locked with a password"),
        ("a.docx", Vec::new(), "empty"),
        ("a.doc", compound.clone(), "save it as .docx"),
        ("a.xls", compound, "save it as .xlsx"),
        ("a.odt", archive(&[("META-INF/manifest.xml", b"<m:encryption-data/>")]), "locked with a password"),
    ];
    for (name, content, cause) in cases {
        let project = Project::with(name, content).and("b.md", block("Imp", "DR/+1"));
        let ran = project.run(&format!("check {name} b.md")).exits(2).says(cause).says("1 creature in 1 file");
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{ran:#?}");
    }
}

#[test]
fn a_scanned_page_among_others_is_reported() {
    let ran = run("check --output-format concise fixtures/documents/part-scan.pdf");
    ran.says("warning[unread] page 2: page 2 could not be read: only pictures").says("4 creatures");
}

#[test]
fn what_unpacks_past_the_limits_is_refused() {
    let mut file = calc_file("");
    let header = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[header + 24..header + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(refusal("a.ods", &file).contains("unpacks to more than the limit"));
    let span = r#"<tbl><tr><tc><tcPr><gridSpan val="60000"/></tcPr></tc></tr></tbl>"#;
    assert!(refusal("a.docx", &word_file(&span.repeat(5))).contains("lines and cells"));
    assert!(refusal("a.docx", &word_file(&"<p>".repeat(100_000))).contains("limit of 128 levels"));
}

#[test]
fn a_changed_byte_gives_a_message_or_the_same_creatures_and_never_a_panic() {
    for name in ["draft.docx", "draft.odt", "hoard.xlsx", "hoard.ods"] {
        let (whole, expected) = (bytes(name), read(name, &bytes(name)));
        for at in (0..whole.len()).step_by(whole.len() / 40) {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x55;
            if specdef::convert_bytes(&damaged, name, &Options::default()).is_ok() {
                assert_eq!(read(name, &damaged), expected, "{name} at {at}");
            }
        }
    }
}

#[test]
fn a_damaged_page_is_reported() {
    let mut pdf = bytes("marsh.pdf");
    let stream = pdf.windows(7).position(|bytes| bytes == b"stream\n").unwrap();
    pdf[stream + 100..stream + 140].fill(0xff);
    Project::with("a.pdf", pdf).run("check a.pdf").says("page 1 could not be read: damaged");
}
