//! What keys and sections are called on a page.

use zoa_content::Section;

/// `cast_time` is "Cast time".
pub(crate) fn label(key: &str) -> String {
    sentence(&key.replace('_', " "))
}

/// With a capital letter.
pub(crate) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn title(section: Section) -> String {
    match section {
        Section::Always => "Always rules".into(),
        Section::Loot => "Loot tables".into(),
        Section::Diminishing => "Diminishing returns".into(),
        section => label(section.key()),
    }
}

pub(crate) fn noun(section: Section) -> &'static str {
    match section {
        Section::Abilities => "ability",
        Section::Affixes => "affix",
        Section::Always => "always rule",
        Section::DamageTypes => "damage type",
        Section::Diminishing => "diminishing category",
        Section::Loot => "loot table",
        Section::Rarities => "rarity",
        section => section.key().trim_end_matches('s'),
    }
}
