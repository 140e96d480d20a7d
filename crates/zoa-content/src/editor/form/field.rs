//! One key of a form.

use std::ops::Range;

use serde::de::DeserializeOwned;
use zoa_world::stats::SourceId;
use zoa_world::stats::fault::{PathStep, Severity};

use super::Kind;
use crate::Section;
use crate::editor::{PlacedFault, Value};
use crate::node::Node;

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
    /// The bytes of its text that those faults point at.
    pub marks: Vec<Range<usize>>,
    /// What those faults say is not defined.
    pub missing: Vec<(Section, String)>,
    /// The kind of id that it holds one or several of, for [`names`](crate::editor::PackEditor::names).
    pub kind_of_id: Option<&'static str>,
    /// Where its text may have formulas.
    pub formulas: Formulas,
    /// Whether it is a part of a whole, so that 0.2 is 20%.
    pub is_share: bool,
    /// Whether each name or number in it may be given a number, as in `a = 2, b = 1`.
    pub takes_pairs: bool,
    /// Whether the order of its rows counts.
    pub is_ordered: bool,
    /// Whether it means anything beside the keys that are given with it.
    pub applies: bool,
    /// Whether anything has been typed into it or below it, even if that is empty.
    pub is_open: bool,
    /// Whether saving would change it.
    pub is_changed: bool,
    /// Whether the file has a value of the wrong type there, which [`Typed::mend`](super::Typed::mend)
    /// would put right.
    pub is_mistyped: bool,
    /// For a key that is unknown: a choice of the keys that it may be renamed to, the likeliest first.
    pub meant_key: Option<Box<Field>>,
    /// What it comes to, unless it has rows.
    pub(super) value: Option<Value>,
    /// Where it will lie below the field above it.
    pub(super) step: Option<PathStep>,
    /// Whether it is all that will be written of the field above it.
    pub(super) stands_for_parent: bool,
}

/// Where a [`Field`]'s text may have formulas.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Formulas {
    /// Nowhere.
    #[default]
    None,
    /// All of it may be one.
    Whole,
    /// In `{ }`, as in a tooltip.
    InBraces,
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
    /// Whether it is on [the page](super::Typed::set_page_size) that its list is turned to. Any other
    /// has fields only if it has been typed into.
    pub is_on_page: bool,
}

impl Field {
    /// Its text, if it holds one.
    pub fn text(&self) -> &str {
        if let Input::Value(_, text) = &self.input { text } else { "" }
    }

    /// Its text, if that is a formula or has any.
    pub fn formula(&self) -> Option<&str> {
        let text = self.value.as_ref()?.as_str()?;
        match self.formulas {
            Formulas::None => None,
            Formulas::Whole => Some(text),
            Formulas::InBraces => text.contains('{').then_some(text),
        }
    }

    /// What a line or a group comes to, as the loader would read it.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(&Node::from_toml(self.value.as_ref()?)).ok()
    }

    /// The fields just below it.
    pub fn fields(&self) -> Vec<&Self> {
        match &self.input {
            Input::Value(..) => self.meant_key.as_deref().into_iter().collect(),
            Input::Group(fields) => fields.iter().collect(),
            Input::Rows(rows) => {
                rows.iter().flat_map(|row| row.id.iter().chain([&row.value])).collect()
            }
        }
    }

    /// Itself, and every field below it.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = Vec::new();
        let mut waiting = vec![self];
        while let Some(field) = waiting.pop() {
            all.push(field);
            waiting.extend(field.fields().into_iter().rev());
        }
        all
    }

    /// Whether it or a field below it has an error.
    pub fn has_error(&self) -> bool {
        self.all()
            .iter()
            .flat_map(|field| &field.faults)
            .any(|(severity, _)| *severity == Severity::Error)
    }

    /// Puts a fault beside the field that it is about, at or below this one.
    pub(super) fn place(&mut self, fault: &PlacedFault) {
        let (way, _) = self.way_to(fault);
        let field =
            way.into_iter().fold(self, |field, position| field.fields_mut().swap_remove(position));
        let severity =
            if fault.diagnostic.is_error() { Severity::Error } else { Severity::Warning };
        field.faults.push((severity, fault.diagnostic.message_in_place()));
        field.mark(fault.diagnostic.within(), field.is_changed);
        field.missing.extend(fault.missing().map(|(section, id)| (section, id.into())));
    }

    /// A text that was typed is read without the spaces before it.
    pub(super) fn mark(&mut self, within: Option<Range<usize>>, is_trimmed: bool) {
        let text = self.text();
        let spaces = if is_trimmed { text.len() - text.trim_start().len() } else { 0 };
        let within = within.map(|it| it.start + spaces..it.end + spaces);
        let within = within.filter(|it| text.get(it.clone()).is_some());
        self.marks.extend(within);
    }

    /// The field that a fault is about, with the position among its [`fields`](Self::fields) of each on
    /// the way there.
    pub(super) fn way_to(&self, fault: &PlacedFault) -> (Vec<usize>, &Self) {
        let mut way = Vec::new();
        let mut field = self;
        let mut path = fault.path.as_slice();
        loop {
            let below = field.fields();
            let is_next = |it: &&Self| {
                it.stands_for_parent || (it.step.is_some() && it.step.as_ref() == path.first())
            };
            let Some(position) = below.iter().position(is_next) else { break };
            // A row's id comes just before its value.
            if let Some(id) =
                position.checked_sub(1).filter(|id| below[*id].is_undefined_id(field, fault))
            {
                way.push(id);
                return (way, below[id]);
            }
            way.push(position);
            field = below[position];
            path = if field.stands_for_parent { path } else { &path[1..] };
        }
        // One that is about a whole table often names the key to mend.
        let Input::Group(fields) = &field.input else { return (way, field) };
        let message = fault.diagnostic.message_in_place();
        let named_at = |(position, it): (usize, &Self)| {
            Some((message.find(&format!("`{}`", it.key))?, position))
        };
        if let Some((_, position)) = fields.iter().enumerate().filter_map(named_at).min() {
            way.push(position);
            field = &fields[position];
        }
        (way, field)
    }

    fn is_undefined_id(&self, holder: &Self, fault: &PlacedFault) -> bool {
        let undefined =
            fault.diagnostic.undefined().filter(|_| fault.diagnostic.within().is_none());
        matches!(holder.input, Input::Rows(_))
            && self.key == "id"
            && undefined.is_some_and(|(_, id)| SourceId::new(id) == self.text())
    }

    fn fields_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.input {
            Input::Value(..) => self.meant_key.as_deref_mut().into_iter().collect(),
            Input::Group(fields) => fields.iter_mut().collect(),
            Input::Rows(rows) => {
                rows.iter_mut().flat_map(|row| row.id.iter_mut().chain([&mut row.value])).collect()
            }
        }
    }
}
