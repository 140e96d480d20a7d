//! One key of a form.

use zoa_world::stats::fault::{PathStep, Severity};

use super::Kind;
use crate::Section;

/// One key of a [`Form`](super::Form).
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its key in the file.
    pub key: String,
    /// Its name in [`Typed`](super::Typed), such as `costs.0.amount`.
    pub name: String,
    /// What it means.
    pub about: String,
    /// Whether it must be given.
    pub is_required: bool,
    /// The title that it stands under, if its definition's keys are grouped.
    pub group: Option<&'static str>,
    /// Whether it deserves to be in sight even while it is empty.
    pub is_shown: bool,
    /// The section whose ids to suggest, if its text is one.
    pub names: Option<Section>,
    /// What it holds.
    pub input: Input,
    /// What is wrong with it.
    pub faults: Vec<(Severity, String)>,
    /// Where it will lie below the field above it.
    pub(super) step: Option<PathStep>,
}

/// What a [`Field`] holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// One line of text.
    Value(Kind, String),
    /// A table with keys of its own.
    Group(Vec<Field>),
    /// A list of tables, or a table by id.
    Rows(Vec<Row>),
}

impl Default for Input {
    fn default() -> Self {
        Self::Group(Vec::new())
    }
}

/// One of several rows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What stands for it in [`Typed`](super::Typed).
    pub label: String,
    /// In a table by id, the id.
    pub id: Option<Field>,
    /// The rest.
    pub value: Field,
}

impl Field {
    /// Its text, if it holds one.
    pub fn text(&self) -> &str {
        if let Input::Value(_, text) = &self.input { text } else { "" }
    }

    /// The fields just below it.
    pub fn fields(&self) -> Vec<&Self> {
        match &self.input {
            Input::Value(..) => Vec::new(),
            Input::Group(fields) => fields.iter().collect(),
            Input::Rows(rows) => {
                rows.iter().flat_map(|row| row.id.iter().chain([&row.value])).collect()
            }
        }
    }

    /// Itself, and every field below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.fields().into_iter().flat_map(Self::all)).collect()
    }

    /// Whether it or a field below it has an error.
    pub fn has_error(&self) -> bool {
        self.all()
            .iter()
            .flat_map(|field| &field.faults)
            .any(|(severity, _)| *severity == Severity::Error)
    }

    /// The deepest field on a path.
    pub(super) fn nearest(&mut self, path: &[PathStep]) -> &mut Self {
        let is_next = |field: &Self| field.step.is_some() && field.step.as_ref() == path.first();
        if !self.fields().into_iter().any(is_next) {
            return self;
        }
        let next = match &mut self.input {
            Input::Group(fields) => fields.iter_mut().find(|it| is_next(it)),
            Input::Rows(rows) => rows.iter_mut().map(|row| &mut row.value).find(|it| is_next(it)),
            Input::Value(..) => None,
        };
        next.expect("it was found above").nearest(&path[1..])
    }
}
