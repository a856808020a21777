//! The readers of PDF, Word and spreadsheet files. Changed bytes would seldom get past a checksum or a table of
//! offsets, so the input is the inner text, and the file is built round it.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Parts the pieces of an input.
const BETWEEN: u8 = 0x1e;

const ARCHIVES: [(&str, &[&str]); 4] = [
    ("a.docx", &["word/document.xml", "word/styles.xml"]),
    ("a.odt", &["content.xml", "styles.xml"]),
    ("a.ods", &["content.xml", "styles.xml"]),
    (
        "a.xlsx",
        &["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"],
    ),
];

fn archive(names: &[&str], pieces: &[&[u8]]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, piece) in names.iter().zip(pieces) {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(piece).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// One page, from its drawing, the entries of its font, and the font's map to Unicode.
fn pdf(pieces: &[&[u8]]) -> Vec<u8> {
    let piece = |at: usize| pieces.get(at).copied().unwrap_or_default();
    let stream = |data: &[u8]| [format!("<</Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"].concat();
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>".to_vec(),
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>".to_vec(),
        stream(piece(0)),
        [b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica ", piece(1), b">>"].concat(),
        stream(piece(2)),
    ];
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), "xref\n0 7\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    table += &format!("trailer\n<</Size 7/Root 1 0 R>>\nstartxref\n{}\n%%EOF", file.len());
    [file, table.into_bytes()].concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The first byte picks the kind: 0 to 3 as listed, and any other a PDF.
    let Some((&kind, rest)) = input.split_first() else { return };
    let pieces: Vec<&[u8]> = rest.split(|&byte| byte == BETWEEN).collect();
    let (path, bytes) = match ARCHIVES.get(usize::from(kind)) {
        Some(&(path, names)) => (path, archive(names, &pieces)),
        None => ("a.pdf", pdf(&pieces)),
    };
    let _ = specdef::convert_bytes(&bytes, path, &specdef::Options::default());
});
