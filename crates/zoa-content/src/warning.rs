//! The kinds of warning, and how a pack silences one that it means.

use std::collections::HashSet;

use serde::Deserialize;
use zoa_world::stats::SourceId;

/// Every warning's code, those of the crates below included.
pub(crate) const CODES: [&str; 34] = [
    "bonus-twice",
    "comment-row",
    "doubtful-number",
    "empty-sheet",
    "free-toggle",
    "heals-victim",
    "holds-itself",
    "id-only-row",
    "mixed-column",
    "mixed-decimal-marks",
    "near-item",
    "negative-amount",
    "never-drops",
    "no-about",
    "no-tick",
    "not-landed",
    "number-as-text",
    "picks-before-if",
    "scale-by-zero",
    "short-row",
    "stat-not-set",
    "summary-row",
    "tests-nothing",
    "text-row",
    "type-row",
    "unknown-attribute",
    "unreachable-node",
    "unread-row",
    "unread-worksheet",
    "unused-group",
    "unused-key",
    "unused-name",
    "wrong-type",
    "zero-counts-as-one",
];

#[derive(Debug, Clone)]
pub(crate) struct Warning {
    pub(crate) code: &'static str,
    pub(crate) subject: String,
}

impl Warning {
    pub(crate) fn new(code: &'static str, subject: String) -> Self {
        debug_assert!(CODES.contains(&code), "`{code}` is missing from the list of codes");
        Self { code, subject }
    }
}

/// One of `settings.allow`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Allowance {
    /// The warning's code, which it shows in brackets.
    #[cfg_attr(feature = "editor", schemars(with = "String", extend("enum" = CODES.to_vec())))]
    code: Code,
    /// The keys that its message starts with, or a sheet's file. Left out, it is allowed anywhere.
    at: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Code(&'static str);

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        match CODES.into_iter().find(|code| code.eq_ignore_ascii_case(word.trim())) {
            Some(code) => Ok(Self(code)),
            None => Err(serde::de::Error::unknown_variant(&word, &CODES)),
        }
    }
}

/// All that a pack allows. An empty place stands for everywhere.
#[derive(Debug, Clone, Default)]
pub(crate) struct Allowed(HashSet<(Code, SourceId)>);

impl Allowed {
    pub(crate) fn add(&mut self, allowance: Allowance) {
        self.0.insert((allowance.code, SourceId::new(&allowance.at.unwrap_or_default())));
    }

    /// Whether it is allowed at its own place, or at one that it lies within.
    pub(crate) fn covers(&self, Warning { code, subject }: &Warning) -> bool {
        let above = subject.match_indices('.').map(|(end, _)| &subject[..end]);
        let mut places = above.chain([subject.as_str(), ""]);
        places.any(|place| self.0.contains(&(Code(code), SourceId::new(place))))
    }
}
