use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// No list in a pack is longer.
const MAX_ROWS: usize = zoa_world::stats::fault::MAX_COUNT as usize;

// No field's name starts so.
const CLEARED: &str = "!cleared";
const MENDED: &str = "!mended";
const REVEALED: &str = "!revealed";
const IN_ORDER: &str = "!in_order";
const PAGE_SIZE: &str = "!page_size";
const FIRST_ROW: &str = "!first_row.";

/// What has been typed into a [`Form`](super::Form), by the name of each field.
///
/// A field that is not named stays as it is. A list's own name holds the labels of its rows: the
/// number of one that is in the file, and anything else for one that is new. `3..9` stands for the
/// labels from 3 to 8.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Typed(BTreeMap<String, Vec<String>>);

impl Typed {
    /// The last text under a name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.last().map(String::as_str)
    }

    /// Every text under a name that is not empty, as for boxes that are ticked.
    pub fn get_all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.get(name).into_iter().flatten().map(String::as_str).filter(|text| !text.is_empty())
    }

    /// Every name with each of its texts.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .flat_map(|(name, texts)| texts.iter().map(move |text| (name.as_str(), text.as_str())))
    }

    /// Types a text, in place of any other under that name.
    pub fn set(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.0.insert(name.into(), vec![text.into()]);
    }

    /// Adds a row after those that a list names, and gives the name of that row.
    pub fn add_row(&mut self, list: &str) -> String {
        let is_free = |label: &String| {
            self.below(&format!("{list}.{label}")).next().is_none()
                && self.get_all(list).all(|it| it != label)
        };
        let label = (0..).map(|number| format!("new{number}")).find(is_free).unwrap_or_default();
        self.0.entry(list.into()).or_default().push(label.clone());
        format!("{list}.{label}")
    }

    /// Takes a row, such as `costs.1`, off those that its list names.
    pub fn remove_row(&mut self, row: &str) {
        if let Some((labels, label)) =
            row.rsplit_once('.').and_then(|(list, label)| Some((self.0.get_mut(list)?, label)))
        {
            labels.retain(|other| other != label);
        }
        self.forget(row);
    }

    /// Has a row change places with the one above it, or with the one below it.
    pub fn move_row(&mut self, row: &str, is_upwards: bool) {
        let Some((list, label)) = row.rsplit_once('.') else { return };
        let mut labels = self.labels(list, MAX_ROWS);
        let Some(position) = labels.iter().position(|other| other == label) else { return };
        let other = if is_upwards { position.checked_sub(1) } else { Some(position + 1) };
        if let Some(other) = other.filter(|other| *other < labels.len()) {
            labels.swap(position, other);
            self.0.insert(list.into(), labels);
            self.set(IN_ORDER, "true");
        }
    }

    /// Takes a key out, with all that lies below it, whatever the file has there.
    pub fn clear(&mut self, name: &str) {
        self.forget(name);
        self.0.entry(CLEARED.into()).or_default().push(name.into());
    }

    /// Makes a field [open](super::Field::is_open). A list that is empty gets a row.
    pub fn reveal(&mut self, name: &str) {
        self.forget(name);
        self.set(REVEALED, name);
    }

    /// Has a [mistyped](super::Field::is_mistyped) value written as its field shows it.
    pub fn mend(&mut self, name: &str) {
        self.0.entry(MENDED.into()).or_default().push(name.into());
    }

    /// Whether that has been asked for.
    pub fn is_mended(&self, name: &str) -> bool {
        self.get_all(MENDED).any(|other| other == name)
    }

    /// Gives fields to only so many rows of each list, beside those that have been typed into.
    pub fn set_page_size(&mut self, rows: usize) {
        self.set(PAGE_SIZE, rows.to_string());
    }

    /// Turns a list to the page that has the row at this position, or else to its last.
    pub fn turn_to(&mut self, list: &str, position: usize) {
        self.set(format!("{FIRST_ROW}{list}"), position.to_string());
    }

    /// What belongs to no field, and has to come back with the fields for the form to stay as it is.
    pub fn carried(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_carried =
            |name: &str| [CLEARED, IN_ORDER].contains(&name) || name.starts_with(FIRST_ROW);
        self.iter().filter(move |(name, _)| is_carried(name))
    }

    fn forget(&mut self, name: &str) {
        let start = format!("{name}.");
        let is_within = |other: &str| other == name || other.starts_with(&start);
        self.0.retain(|other, _| !is_within(other));
        if let Some(cleared) = self.0.get_mut(CLEARED) {
            cleared.retain(|other| !is_within(other));
        }
    }

    pub(super) fn has_fields(&self) -> bool {
        self.0.keys().any(|name| !name.starts_with('!'))
    }

    pub(super) fn is_cleared(&self, name: &str) -> bool {
        self.get_all(CLEARED).any(|other| other == name)
    }

    /// Whether anything has been typed there or below it.
    pub(super) fn reaches(&self, name: &str) -> bool {
        self.0.contains_key(name)
            || self.get(REVEALED) == Some(name)
            || self.below(name).next().is_some()
    }

    /// Each row's label, and its place among the `written` that the file has.
    pub(super) fn rows(&self, list: &str, written: usize) -> Vec<(String, Option<usize>)> {
        let mut labels = self.labels(list, written);
        if !self.0.contains_key(list) {
            labels.extend((0..written).map(|place| place.to_string()));
            labels.extend(self.below(list).map(String::from));
        }
        if labels.is_empty() && self.get(REVEALED) == Some(list) {
            labels.push("new0".into());
        }
        let mut seen = HashSet::new();
        labels.retain(|label| seen.insert(label.clone()));
        let place = |label: &str| {
            label
                .parse()
                .ok()
                .filter(|place: &usize| *place < written && place.to_string() == label)
        };
        let mut rows: Vec<_> = labels.iter().map(|label| (label.clone(), place(label))).collect();
        if self.get(IN_ORDER).is_none() {
            rows.sort_by_key(|(label, place)| {
                (place.is_none(), label.parse().unwrap_or(usize::MAX))
            });
        }
        rows
    }

    /// No run of them goes past `written`.
    fn labels(&self, list: &str, written: usize) -> Vec<String> {
        let mut labels = Vec::new();
        for label in self.get_all(list) {
            let run = label.split_once("..");
            match run.and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?)) {
                Some(Range::<usize> { start, end }) if labels.len() <= MAX_ROWS => {
                    labels.extend((start..end.min(written)).map(|place| place.to_string()));
                }
                Some(_) => {}
                None => labels.push(label.into()),
            }
        }
        labels
    }

    /// The positions of those of a list's rows that are to have fields.
    pub(super) fn page(&self, list: &str, rows: usize) -> Range<usize> {
        let number = |name: &str| self.get(name).and_then(|text| text.parse::<usize>().ok());
        let Some(size) = number(PAGE_SIZE).filter(|size| *size > 0) else { return 0..rows };
        let wanted = number(&format!("{FIRST_ROW}{list}")).unwrap_or(0).min(rows.saturating_sub(1));
        let first = wanted - wanted % size;
        first..first.saturating_add(size)
    }

    /// The next step of each name that goes on from this one.
    pub(super) fn below(&self, name: &str) -> impl Iterator<Item = &str> {
        let start = format!("{name}.");
        self.0
            .range(start.clone()..)
            .map_while(move |(name, _)| name.strip_prefix(&start)?.split('.').next())
    }
}

impl<N: Into<String>, T: Into<String>> FromIterator<(N, T)> for Typed {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(pairs: I) -> Self {
        let mut typed = Self::default();
        for (name, text) in pairs {
            typed.0.entry(name.into()).or_default().push(text.into());
        }
        typed
    }
}
