use std::collections::BTreeMap;

/// What has been typed into a [`Form`](super::Form), by the name of each field.
///
/// A field that is not named stays as it is. A list's own name holds the labels of its rows: the
/// number of one that is in the file, and anything else for one that is new.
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
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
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
