//! The table `settings`.

use serde::{Deserialize, Deserializer};

use crate::folder;
use crate::warning::Allowance;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) loot_max_depth: Option<usize>,
    /// Only checked here: it has done its work before any file is loaded.
    #[serde(default)]
    pub(super) ignore: Vec<SoundPattern>,
    #[serde(default)]
    pub(super) allow: Vec<Allowance>,
}

pub(super) struct SoundPattern;

impl<'de> Deserialize<'de> for SoundPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match folder::pattern(&text) {
            Ok(_) => Ok(Self),
            Err(error) => {
                Err(serde::de::Error::custom(format!("`{text}` is no pattern: {}", error.msg)))
            }
        }
    }
}
