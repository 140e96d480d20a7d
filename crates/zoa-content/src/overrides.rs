//! Values that take the place of what the files say, for one loading.

use std::fmt;

use crate::Section;
use crate::node::{Node, Value};

/// Under these, a designer makes the keys up, so a misspelt one would be added and change nothing.
const OPEN_TABLES: [&str; 3] = ["nodes", "values", "let"];

/// The keys of a fight itself that can be given another value.
const OF_A_FIGHT: [&str; 3] = ["time", "think", "initiative"];

/// One key with another value, for [`ScenarioFile::load_with`](crate::ScenarioFile::load_with).
///
/// ```
/// use zoa_content::Override;
///
/// let of_the_pack = Override::new("abilities.fireball.cooldown", "2.5")?;
/// let of_an_actor = Override::new("boss.unit", "ogre")?;
/// assert_eq!((of_the_pack.actor(), of_an_actor.actor()), (None, Some("boss")));
/// # Ok::<(), zoa_content::OverrideError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Override {
    key: String,
    pub(crate) holder: Holder,
    /// The keys below the holder. There is at least one.
    pub(crate) path: Vec<String>,
    value: toml::Value,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Holder {
    Definition(Section, String),
    /// In each fight that has it.
    Actor(String),
    /// Every fight.
    Fight,
}

/// A key that is neither an actor's nor a pack's.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error(
    "`{0}` is no key: write ACTOR.STAT, ACTOR.unit, ACTOR.count, time, or a key of the pack such as \
     abilities.fireball.cooldown"
)]
pub struct OverrideError(String);

impl Override {
    /// `key` is `ACTOR.STAT` for a stat's base, another key of a fight's actor such as `ACTOR.unit`,
    /// a fight's `time`, `think` or `initiative`, or a key of the pack. Rows of a list go by their numbers, from 0.
    ///
    /// `value` is TOML, or else it is taken as text, so that an id or a formula needs no quotes.
    ///
    /// # Errors
    /// If the key has no such form. Whether it names anything is found at loading.
    pub fn new(key: &str, value: &str) -> Result<Self, OverrideError> {
        let (key, value) = (key.trim(), value.trim());
        let mut steps = steps_of(key);
        let is_of_fight = OF_A_FIGHT.contains(&key);
        if !is_of_fight && (steps.len() < 2 || steps.iter().any(String::is_empty)) {
            return Err(OverrideError(key.into()));
        }
        let holder = match Section::from_key(&steps[0]) {
            _ if is_of_fight => Holder::Fight,
            Some(section) if steps.len() > 2 => {
                steps.remove(0);
                Holder::Definition(section, steps.remove(0))
            }
            _ => Holder::Actor(steps.remove(0)),
        };
        let value = value.parse().unwrap_or_else(|_| value.into());
        Ok(Self { key: key.into(), holder, path: steps, value })
    }

    /// Its key, as it was given.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its value.
    pub fn value(&self) -> &toml::Value {
        &self.value
    }

    /// Its value as it was typed, in which text has no quotes.
    pub fn label(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), String::from)
    }

    /// The actor whose key it is, if it is an actor's.
    pub fn actor(&self) -> Option<&str> {
        match &self.holder {
            Holder::Actor(name) => Some(name),
            Holder::Definition(..) | Holder::Fight => None,
        }
    }

    /// Puts its value at its path below a table, or says why that has no such place.
    pub(crate) fn apply(&self, table: &mut Node) -> Result<(), String> {
        // On a copy, since the way down adds the tables that are missing.
        let mut changed = table.clone();
        let (mut at, mut above) = (&mut changed, "");
        for step in &self.path {
            if OPEN_TABLES.contains(&above)
                && matches!(at.value, Value::Table(_))
                && at.field_by_id(step).is_none()
            {
                return Err(format!("`{above}` has no `{step}`"));
            }
            if at.fields().is_empty()
                && matches!(at.value, Value::Table(_))
                && step.parse::<usize>().is_ok()
            {
                return Err(format!("`{above}` is not written here: vary it where it is"));
            }
            let why_not = match &at.value {
                Value::List(rows) => {
                    format!("`{above}` has no row `{step}`: it has {}, numbered from 0", rows.len())
                }
                _ => {
                    format!("`{above}` is written as one value, with no keys: leave `.{step}` out")
                }
            };
            at = at.entry(step).ok_or(why_not)?;
            above = step;
        }
        // Its other keys would be lost without a word.
        if let (Some(first), false) = (at.fields().first(), self.value.is_table()) {
            return Err(format!(
                "is a table: name a key of it, such as `{}.{}`",
                self.key, first.key
            ));
        }
        at.replace_with(&Node::from_toml(&self.value));
        *table = changed;
        Ok(())
    }
}

/// As a line of TOML.
impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

/// Splits a key at the dots that are outside quotes.
fn steps_of(key: &str) -> Vec<String> {
    let mut is_quoted = false;
    let steps = key.split(|letter| {
        is_quoted ^= letter == '"';
        letter == '.' && !is_quoted
    });
    steps.map(|step| step.trim().trim_matches('"').into()).collect()
}
