//! `cargo bench` times the library on bestiaries that it makes itself, at two sizes ten times apart.
//! The throughput should be the same at both.

use divan::Bencher;
use divan::counter::BytesCount;
use specdef::{Format, Options};

const DEFENSES: [&str; 5] = [
    "Nil",
    "DR/+1 or silver; resist [sleep, charm; 90%]",
    "+2 or better weapon to hit, immune to cold-based attacks, never surprised",
    "See below",
    "DR/sliver",
];
const PROSE: &str = "It keeps to the reeds by day and walks the causeway by night, counting the lanterns that pass. \
    It cannot be harmed by normal weapons. Those whom it touches grow cold, and remember nothing of it.";
const CREATURES: [usize; 2] = [1_000, 10_000];

fn bestiary(format: Format, creatures: usize) -> String {
    let creature = |at: usize| {
        let defenses = DEFENSES[at % DEFENSES.len()];
        match format {
            Format::Markdown => format!(
                "## Wight {at}\n\n**Armor Class:** 5\n**Hit Dice:** 4\n**Special Defenses:** {defenses}\n\n{PROSE}\n\n"
            ),
            Format::Json => format!(
                r#"{{"name": "Wight {at}", "ac": 5, "hd": 4, "specialDefenses": "{defenses}", "description": "{PROSE}"}},"#
            ),
            _ => format!(
                "<m><name>Wight {at}</name><ac>5</ac><SpecialDefense>{defenses}</SpecialDefense><text>{PROSE}</text></m>"
            ),
        }
    };
    let all: String = (0..creatures).map(creature).collect();
    match format {
        Format::Markdown => all,
        Format::Json => format!("[{all}]"),
        _ => format!("<all>{all}</all>"),
    }
}

fn check(bencher: Bencher, format: Format, creatures: usize) {
    let (source, options) = (bestiary(format, creatures), Options::default());
    bencher.counter(BytesCount::of_str(&source)).bench(|| specdef::check(&source, format, "bestiary", &options));
}

#[divan::bench(args = CREATURES, sample_count = 10)]
fn check_markdown(bencher: Bencher, creatures: usize) {
    check(bencher, Format::Markdown, creatures);
}

#[divan::bench(args = CREATURES, sample_count = 10)]
fn check_json(bencher: Bencher, creatures: usize) {
    check(bencher, Format::Json, creatures);
}

#[divan::bench(args = CREATURES, sample_count = 10)]
fn check_xml_on_one_line(bencher: Bencher, creatures: usize) {
    check(bencher, Format::Xml, creatures);
}

#[divan::bench(args = CREATURES, sample_count = 10)]
fn convert_markdown(bencher: Bencher, creatures: usize) {
    let (source, options) = (bestiary(Format::Markdown, creatures), Options::default());
    bencher
        .counter(BytesCount::of_str(&source))
        .bench(|| specdef::convert(&source, Format::Markdown, "bestiary", &options));
}

#[divan::bench(args = DEFENSES)]
fn parse(bencher: Bencher, text: &str) {
    let options = Options::default();
    bencher.bench(|| specdef::parse(text, &options));
}

fn main() {
    divan::main();
}
