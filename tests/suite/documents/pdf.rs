//! What a PDF shows, what it hides, and pages that are damaged or huge.

use std::io::Write;

use super::{bytes, quirk, read, refusal, text};
use crate::project::{Project, block, run};

const TITLE: &str =
    "BT /F 16 Tf 72 700 Td (Tin Hound) Tj /F 10 Tf 0 -20 Td (Armor Class: 5) Tj 0 -12 Td (Hit Dice: 4) Tj ET\n";

/// A file whose further objects are numbered from 4, and whose pages come after those.
#[derive(Default)]
struct Pdf<'a> {
    catalog: &'a str,
    resources: &'a str,
    annotations: &'a str,
    objects: Vec<Vec<u8>>,
}

fn stream(keys: &str, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    [format!("<<{keys}/Length {}>>stream\n", content.len()).as_bytes(), content, b"\nendstream"].concat()
}

fn line(y: u32, words: &str) -> String {
    format!("BT /F 10 Tf 72 {y} Td ({words}) Tj ET\n")
}

fn defenses(words: &str) -> String {
    TITLE.to_owned() + &line(656, &format!("Special Defenses: {words}"))
}

impl Pdf<'_> {
    fn page(self, content: impl AsRef<[u8]>) -> Vec<u8> {
        self.pages(vec![stream("", content)])
    }

    fn pages(self, streams: Vec<Vec<u8>>) -> Vec<u8> {
        let Self { catalog, resources, annotations, .. } = self;
        let numbers = (4 + self.objects.len()..).step_by(2);
        let kids: String = numbers.clone().take(streams.len()).map(|number| format!("{number} 0 R ")).collect();
        let mut objects = vec![
            format!("<</Type/Catalog/Pages 2 0 R{catalog}>>").into_bytes(),
            format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 600 800]>>", streams.len()).into_bytes(),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_vec(),
        ];
        objects.extend(self.objects);
        for (number, stream) in numbers.zip(streams) {
            let keys = format!("/Resources<</Font<</F 3 0 R>>{resources}>>/Annots[{annotations}]");
            objects.extend([
                format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R{keys}>>", number + 1).into_bytes(),
                stream,
            ]);
        }
        let size = objects.len() + 1;
        let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
        for (number, object) in (1..).zip(objects) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend_from_slice(&[format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
        }
        let trailer = format!("{table}trailer<</Root 1 0 R/Size {size}>>\nstartxref\n{}\n%%EOF", file.len());
        [file, trailer.into_bytes()].concat()
    }
}

fn read_page(content: impl AsRef<[u8]>) -> Vec<String> {
    read("a.pdf", &Pdf::default().page(content))
}

fn findings(file: Vec<u8>) -> String {
    let ran = Project::with("a.pdf", file).run("check --output-format concise a.pdf");
    ran.stdout + &ran.stderr
}

#[test]
fn a_title_that_is_drawn_last_names_the_block_under_it() {
    let stats = [
        (670, "Armor Class: 5"),
        (658, "Special Defenses: immune to acid"),
        (470, "Armor Class: 2"),
        (458, "Special Defenses: DR/+2"),
    ];
    let titles = "BT /F 20 Tf 72 700 Td (Tin Hound) Tj 0 -200 Td (Tin Mare) Tj ET";
    assert_eq!(
        read_page(stats.map(|(y, words)| line(y, words)).concat() + titles),
        ["Tin Hound: immune to acid", "Tin Mare: DR/+2"]
    );
}

#[test]
fn a_statistic_at_the_edge_of_every_page_is_no_footer() {
    let cards = ["Fen", "Bog", "Mud", "Dry", "Wet", "Old"].iter().zip([1, 2, 3, 1, 2, 3]);
    assert_eq!(quirk("cards.pdf"), cards.map(|(kind, plus)| format!("{kind} Wight: DR/+{plus}")).collect::<Vec<_>>());
    for (last, expected) in
        [("Special Defenses: DR/+1", "DR/+1"), ("SD DR/+1", "DR/+1"), ("It is immune to fire.", "immune to fire")]
    {
        let card = stream("", [TITLE, &line(50, last), &line(20, "Tin Press")].concat());
        let file = Pdf::default().pages(vec![card; 3]);
        assert_eq!(read("a.pdf", &file), vec![format!("Tin Hound: {expected}"); 3]);
        assert!(!text("a.pdf", &file).contains("Tin Press"));
    }
}

#[test]
fn a_font_gives_its_letters_in_any_way_that_the_format_allows() {
    assert_eq!(quirk("cmap-space.pdf"), read("marsh.pdf", &bytes("marsh.pdf")));
    assert_eq!(quirk("diff-agl.pdf"), ["Bog Hound: immune to fire; resist [cold; half]"]);
    assert_eq!(quirk("actualtext.pdf"), ["Bog Hound: immune to fire"]);
    let replaced = "BT /F 10 Tf 72 656 Td (Special Defenses: immune to ) Tj /Span<</ActualText(acid)>> BDC /P BMC (xx) Tj EMC (yy) Tj EMC ET";
    assert_eq!(read_page(TITLE.to_owned() + replaced), ["Tin Hound: immune to acid"]);
}

#[test]
fn filled_fields_and_typed_notes_follow_their_labels() {
    assert_eq!(quirk("form.pdf"), ["Fen Wight: immune to fire"]);
    assert_eq!(quirk("freetext.pdf"), ["Bog Hound: immune to cold"]);
    let form = [
        &defenses("________"),
        &line(644, "Magic Resistance:"),
        &line(620, "Notes:"),
        "BT /F 10 Tf 90 560 Td (Flies) Tj ET",
    ]
    .concat();
    let annotations = "<</Subtype/Widget/FT/Tx/V(It is shy.\\rIt bays.)/Rect[72 580 300 616]>>\
        <</Subtype/Widget/FT/Btn/AS/Off/Rect[72 558 82 568]>>\
        <</Subtype/Widget/Parent<</FT/Tx/V(immune to acid)>>/Rect[156 652 300 666]>>\
        <</Subtype/Widget/FT/Tx/F 2/V(50%)/Rect[156 640 300 652]>>\
        <</Subtype/Text/Contents(immune to fire)/Rect[156 640 300 652]>>";
    let text = text("a.pdf", &Pdf { annotations, ..Pdf::default() }.page(form));
    let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).skip(3).collect();
    assert_eq!(
        lines,
        ["Special Defenses: immune to acid", "Magic Resistance:", "Notes:", "It is shy.", "It bays.", "☐ Flies"]
    );
}

#[test]
fn what_is_not_shown_is_not_read() {
    assert_eq!(quirk("ocg-off.pdf"), ["Bog Hound: immune to cold"]);
    let secret = line(644, "Immunities: fire");
    let with = |more: &str| {
        let pdf = Pdf {
            catalog: "/OCProperties<</OCGs[4 0 R 5 0 R]/D<</BaseState/OFF/ON[5 0 R]>>>>",
            resources: "/XObject<</X 6 0 R>>/Properties<</Is#20On 5 0 R/Both<</Type/OCMD/P/AllOn/OCGs[4 0 R 5 0 R]>>\
                /NotOn<</Type/OCMD/VE[/Not 5 0 R]>>>>",
            objects: vec![
                b"<</Type/OCG>>".to_vec(),
                b"<</Type/OCG>>".to_vec(),
                stream("/Subtype/Form/OC 4 0 R", &secret),
            ],
            ..Pdf::default()
        };
        read("a.pdf", &pdf.page(defenses("DR/+1") + &more.replace("SECRET", &secret)))
    };
    for unseen in [
        "/X Do",
        "/OC/Both BDC /P BMC EMC SECRET EMC",
        "/OC/NotOn BDC SECRET EMC",
        "0 0 9 9 re W n SECRET",
        "3 Tr SECRET",
    ] {
        assert_eq!(with(unseen), ["Tin Hound: DR/+1"], "{unseen}");
    }
    // The last is the text behind a scan.
    for seen in [
        "/OC/Is#20On BDC SECRET EMC",
        "/OC/Both BDC EMC SECRET",
        "q 0 0 9 9 re W n Q SECRET",
        "BI /W 1 ID \0 EI 3 Tr SECRET",
    ] {
        assert_eq!(with(seen), ["Tin Hound: DR/+1; immune to fire"], "{seen}");
    }
}

#[test]
fn struck_out_words_are_left_out() {
    // "fire and " lies from 203.7 to 240.4.
    let page = defenses("immune to fire and cold");
    for strike in ["204 659 m 240 659 l S", "204 658.5 36 0.6 re f"] {
        assert_eq!(read_page(page.clone() + strike), ["Tin Hound: immune to cold"], "{strike}");
    }
    let annotations = "<</Subtype/StrikeOut/Rect[0 0 1 1]/QuadPoints[204 665 240 665 204 654 240 654]>>";
    assert_eq!(read("a.pdf", &Pdf { annotations, ..Pdf::default() }.page(&page)), ["Tin Hound: immune to cold"]);
    // An underline, a ruled page and a highlighter.
    for other in ["204 654.5 m 240 654.5 l S", "0 659 m 600 659 l S", "9 w 204 659 m 240 659 l S"] {
        assert_eq!(read_page(page.clone() + other), ["Tin Hound: immune to fire and cold"], "{other}");
    }
}

#[test]
fn a_damaged_page_is_named_whatever_is_wrong_with_it() {
    run("check fixtures/documents/quirks/damaged-stream.pdf").says("page 2 could not be read: damaged");
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(defenses("DR/+2").as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    let second = |stream| Pdf::default().pages(vec![self::stream("", defenses("DR/+1")), stream]);
    let deflated = |bytes: &[u8]| second(stream("/Filter/FlateDecode", bytes));
    let mut changed = packed.clone();
    changed[packed.len() - 14] ^= 1;
    let mut without_page = second(stream("", ""));
    let kid = without_page.windows(6).position(|bytes| bytes == b"6 0 R ").unwrap();
    without_page[kid] = b'9';
    let broken = [deflated(&packed[..60]), deflated(&changed), without_page, second(b"7".to_vec())];
    for file in broken
        .into_iter()
        .chain(["/Gone Do", "BT (never closed", "BI ID no end"].map(|content| second(stream("", content))))
    {
        assert!(findings(file).contains("page 2 could not be read: damaged"));
    }
    let without_checksum = deflated(&packed[..packed.len() - 4]);
    assert!(findings(without_checksum).contains("2 creatures in 1 file: no faults"));
}

#[test]
fn a_drawing_of_any_kind_is_passed_over() {
    let past_12_mib = [b"%".to_vec(), vec![b'x'; 13 << 20], b"\n".to_vec()].concat();
    let drawings = ["q ", "1 1 m 2 2 l S ", "0 9 m 9 9 l S ", "BI /W 1 ID x EI ", "/P BMC "]
        .map(|part| part.repeat(30_000).into_bytes());
    for drawing in drawings.into_iter().chain([past_12_mib]) {
        let report = findings(Pdf::default().page([drawing, defenses("DR/+1").into_bytes()].concat()));
        assert!(report.contains("1 creature in 1 file: no faults"), "{report}");
    }
}

#[test]
fn a_limit_that_is_passed_is_named_and_costs_only_its_page() {
    let huge = stream("", vec![b' '; 65 << 20]);
    let file = Pdf::default().pages(vec![huge, stream("", defenses("DR/+1"))]);
    let project = Project::with("a.pdf", file).and("b.md", block("Imp", "DR/+1"));
    let ran = project.run("check --output-format concise a.pdf b.md").says("2 creatures in 2 files");
    ran.says("page 1 could not be read: past the limit of 64 MiB of drawing on one page");
    let looped =
        || Pdf { resources: "/XObject<</X 4 0 R>>", objects: vec![stream("/Subtype/Form", "/X Do")], ..Pdf::default() };
    assert!(findings(looped().page(defenses("DR/+1") + "/X Do")).contains("past the limit of 32 drawings"));
    assert!(refusal("a.pdf", &looped().page("/X Do")).contains("past the limit of 32 drawings"));
}

#[test]
fn objects_past_the_limit_are_refused_before_they_fill_the_memory() {
    let packed = |number| stream("/Type/ObjStm/N 1/First 5", format!("{number} 0 [{}]", "()".repeat(100_000)));
    let file = Pdf { objects: (50..81).map(packed).collect(), ..Pdf::default() }.page(defenses("DR/+1"));
    assert!(refusal("a.pdf", &file).contains("past the limit of 3 million values"));
}

#[test]
fn a_file_with_a_wrong_index_is_read() {
    let mut file = Pdf::default().page(defenses("DR/+1"));
    file.splice(9..9, *b"% a line that moves every object\n");
    assert_eq!(read("a.pdf", &file), ["Tin Hound: DR/+1"]);
}
