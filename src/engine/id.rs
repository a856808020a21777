//! Names as keys: to search by, to match two versions by, and as slugs that do not change when lines move.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::Creature;

/// The words of a name, in lower case and without accents.
fn words_of(name: &str) -> Vec<String> {
    let is_kept = |letter: &char| !matches!(letter, '\u{300}'..='\u{36f}' | '\'' | '’');
    let plain: String = name.nfkd().filter(is_kept).nfc().flat_map(char::to_lowercase).collect();
    plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The words of a name in a fixed order, so that "iron golem" is "Golem, Iron".
pub(crate) fn name_key(name: &str) -> Vec<String> {
    let mut words = words_of(name);
    words.sort();
    words
}

/// Whether each word that is wanted starts some word of the name.
pub(crate) fn name_fits(name: &str, wanted: &str) -> bool {
    let words = words_of(name);
    words_of(wanted).iter().all(|start| words.iter().any(|word| word.starts_with(start)))
}

fn slug(name: &str) -> String {
    Some(words_of(name).join("-")).filter(|slug| !slug.is_empty()).unwrap_or_else(|| "creature".to_owned())
}

/// The second Ogre is `ogre-2`, unless a creature is called "Ogre 2".
pub(super) fn assign(creatures: &mut [Creature]) {
    let slugs: Vec<String> = creatures.iter().map(|creature| slug(&creature.name)).collect();
    let taken: FxHashSet<&str> = slugs.iter().map(String::as_str).collect();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for (creature, slug) in creatures.iter_mut().zip(&slugs) {
        let count = counts.entry(slug).or_default();
        creature.id = loop {
            *count += 1;
            let id = if *count == 1 { slug.clone() } else { format!("{slug}-{count}") };
            if *count == 1 || !taken.contains(id.as_str()) {
                break id;
            }
        };
    }
}
