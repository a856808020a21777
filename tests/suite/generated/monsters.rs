//! The creatures that every generated file holds, and the test that they came out of it.

use specdef::{Creature, Format, Options};

use super::choices::{Axis, Choices};
use crate::project::meaning;

pub struct Monster {
    pub name: &'static str,
    pub immunity: &'static str,
    pub dice: usize,
    pub sort: &'static str,
    pub lore: &'static str,
}

const fn monster(
    name: &'static str,
    immunity: &'static str,
    dice: usize,
    sort: &'static str,
    lore: &'static str,
) -> Monster {
    Monster { name, immunity, dice, sort, lore }
}

pub const MONSTERS: [Monster; 5] = [
    monster("Peat Lurcher", "fire", 3, "Large plant, unaligned", "It waits under the moss for a cart to pass."),
    monster("Tin Wasp", "poison", 2, "Tiny construct, unaligned", "Tinkers build them to guard their sheds."),
    monster("Gloamhound", "cold", 5, "Medium fey, neutral evil", "Packs follow the ferry along the bank at dusk."),
    monster("Warden of the Weir", "acid", 7, "Huge elemental, neutral", "Millers leave bread for it each spring."),
    monster("Salt-Back Toad", "necrotic", 4, "Small beast, unaligned", "Its croak carries for a mile over the flats."),
];

pub const COUNT: Axis = ("creatures", &["1", "2", "3", "5"]);
pub const LABELS: Axis = ("labels", &["old", "british", "short", "modern"]);
pub const ORDER: Axis = ("order", &["usual", "defense first", "defense inside", "reversed"]);

pub fn cast(choices: &Choices) -> &'static [Monster] {
    &MONSTERS[..choices.of("creatures").parse().unwrap()]
}

impl Monster {
    pub fn fields(&self, choices: &Choices) -> Vec<(&'static str, String)> {
        let Self { dice, immunity, .. } = self;
        let old = |labels: [&'static str; 5]| {
            let (armor, pace) = ((9 - dice).to_string(), (3 * dice).to_string());
            labels.into_iter().zip([armor, format!("{dice}+1"), pace, "1d6".into(), format!("immune to {immunity}")])
        };
        let mut fields: Vec<_> = match choices.of("labels") {
            "old" => old(["Armor Class", "Hit Dice", "Move", "Damage", "Special Defenses"]).collect(),
            "british" => old(["Armour Class", "Hit Dice", "Movement", "Damage", "Special Defences"]).collect(),
            "short" => old(["AC", "HD", "MV", "Dmg", "SD"]).collect(),
            _ => vec![
                ("Armor Class", (10 + dice).to_string()),
                ("Hit Points", format!("{} ({dice}d8)", dice * 9 / 2)),
                ("Speed", "30 ft.".into()),
                ("Challenge", dice.to_string()),
                ("Damage Immunities", immunity.to_string()),
            ],
        };
        match choices.of("order") {
            "defense first" => fields.rotate_right(1),
            "defense inside" => fields.swap(2, 4),
            "reversed" => fields.reverse(),
            _ => {}
        }
        fields
    }
}

pub fn defenses_of(creature: &Creature) -> Vec<String> {
    let word = |value: &serde_json::Value| value.as_str().unwrap_or("?").to_owned();
    meaning(&creature.defenses).iter().map(|one| format!("{} {}", word(&one["kind"]), word(&one["effect"]))).collect()
}

/// Each monster comes out under its name, with its own defense alone, and the file draws no finding.
pub fn come_out(monsters: &[Monster], extension: &str, source: &str) -> Result<(), String> {
    let path = format!("notes.{extension}");
    let (format, options) = (Format::of_path(&path).unwrap(), Options::default());
    let shown = |what: String| format!("{path}\n~~~~\n{}\n~~~~\n{what}\n", source.trim_end());
    let creatures = specdef::convert(source, format, &path, &options).map_err(|fault| shown(fault.to_string()))?;
    let found: Vec<_> = creatures.iter().map(|one| format!("{}: {}", one.name, defenses_of(one).join(", "))).collect();
    let wanted: Vec<_> = monsters.iter().map(|one| format!("{}: immune {}", one.name, one.immunity)).collect();
    let findings = specdef::check(source, format, &path, &options).unwrap();
    let findings: Vec<_> = findings.iter().map(|one| format!("{:?}: {}", one.lint, one.message)).collect();
    let (found, wanted) = (found.join(" | "), wanted.join(" | "));
    if found.eq_ignore_ascii_case(&wanted) && findings.is_empty() {
        return Ok(());
    }
    Err(shown(format!("wanted: {wanted}\nfound: {found}\nfindings: {findings:?}")))
}
