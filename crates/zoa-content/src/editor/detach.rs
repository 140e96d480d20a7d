//! Making a unit stand alone, so that it can do without something that it has inherited.

use zoa_world::stats::fault::PathStep;
use zoa_world::units;

use super::{Change, Definition, Draft, Edit, EditError, PackEditor, Table, Value};
use crate::Section;

/// These add up along a line of units. Of any other key, the nearest unit's counts.
const ADDED_UP: [&str; 3] = ["abilities", "items", "conditions"];
const NEAREST: [&str; 3] = ["loot", "team", "plan"];

impl PackEditor {
    /// Writes into a unit all that it has from the one that it is `like`, and takes the `like` out.
    ///
    /// # Errors
    /// If the pack has errors, or the unit is like no other.
    pub fn detach(&self, unit: &Definition) -> Result<Draft, EditError> {
        let refused = |why: &str| EditError::Faulty(vec![why.into()]);
        let pack = self.pack().ok_or_else(|| refused("mend the pack's errors first"))?;
        let catalog = pack.rules().units();
        let data = catalog.get(unit.id.as_str()).filter(|data| data.like().is_some());
        let data = data.filter(|_| unit.section == Section::Units);
        let data = data.ok_or_else(|| refused("it is like no other unit"))?;
        let line: Vec<&Table> = catalog
            .line_of(data.id())
            .filter_map(|it| Some(&self.definition(Section::Units, it.id().as_str())?.keys))
            .collect();

        let mut changes = Vec::new();
        let mut set = |keys: &[&str], value| {
            let path = keys.iter().map(|key| PathStep::Key((*key).into())).collect();
            changes.push(Change { path, edit: Edit::Set(value) });
        };
        for key in ADDED_UP {
            let lists = line.iter().rev().filter_map(|keys| keys.get(key)?.as_array());
            let all: Vec<_> = lists.flatten().cloned().collect();
            if all.len() > unit.keys.get(key).and_then(Value::as_array).map_or(0, Vec::len) {
                set(&[key], all.into());
            }
        }
        for key in NEAREST.into_iter().filter(|key| !unit.keys.contains_key(*key)) {
            if let Some(value) = line.iter().find_map(|keys| keys.get(key)) {
                set(&[key], value.clone());
            }
        }
        let own = unit.keys.get("attributes").and_then(Value::as_table);
        for attribute in data.attributes() {
            let former = catalog.attributes().get(attribute.id).map_or(&[][..], |it| &it.was);
            let is_it = |key: &String| attribute.id == key || former.iter().any(|was| was == key);
            if !own.is_some_and(|own| own.keys().any(is_it)) {
                set(&["attributes", attribute.id.as_str()], written(attribute.value));
            }
        }
        changes.push(Change { path: vec![PathStep::Key("like".into())], edit: Edit::Remove });
        self.change(unit, &changes)
    }
}

fn written(value: &units::Value) -> Value {
    match value {
        units::Value::Bool(flag) => (*flag).into(),
        units::Value::Int(whole) => (*whole).into(),
        units::Value::Float(number) => (*number).into(),
        units::Value::Text(text) => text.to_string().into(),
    }
}
