//! A field of one line.

use zoa_world::stats::fault::{PathStep, Severity};

use super::{At, Builder, Built, change, swaps};
use crate::Section;
use crate::editor::form::line::Line;
use crate::editor::{Change, Edit, Formulas, Input, Kind, Value};
use crate::keys::Description;

impl Builder<'_> {
    pub(super) fn value(&self, at: &At<'_>, line: Line) -> Built {
        let fitting = at.old.map_or(Some(String::new()), |old| line.show(old));
        let is_mistyped = fitting.is_none();
        let shown = fitting.unwrap_or_else(|| match at.old {
            Some(Value::String(text)) => text.clone(),
            other => other.map(Value::to_string).unwrap_or_default(),
        });
        let text = match (&line.kind, self.typed.get(&at.name)) {
            (_, None) => shown.clone(),
            (Kind::Words(_), _) => ticked(self.typed.get_all(&at.name).collect(), &shown),
            (_, Some(text)) => text.replace("\r\n", "\n"),
        };
        let read = |text: &str| match text.trim() {
            "" => Ok(None),
            text => line.read(text, at.old).map(Some),
        };
        let input = Input::Value(line.kind.clone(), text.clone());
        let mut built = match read(&text) {
            Ok(value) if is_same(&text, &shown) && is_mistyped => {
                self.mended(at, Built::unchanged(input, at.old), value)
            }
            _ if is_same(&text, &shown) => Built::unchanged(input, at.old),
            Ok(value) => edited(input, at.old, value),
            Err(unread) => {
                let mut built = Built::unchanged(input, at.old);
                built.field.faults.push((Severity::Error, unread.why));
                built.field.mark(unread.within, true);
                built
            }
        };
        built.field.formulas = if line.takes_formula { Formulas::Whole } else { Formulas::None };
        built.field.takes_pairs = line.takes_pairs;
        built.field.value.clone_from(&built.value);
        built
    }

    /// A word such as `cost.RESOURCE` stands for one for each resource.
    pub(super) fn with_dotted_words(&self, mut line: Line, described: Description) -> Line {
        let Kind::Word(words) = &mut line.kind else { return line };
        for (word, id) in described.spellings().into_iter().flat_map(Description::dotted_words) {
            let mut ids = self.editor.ids(Section::Resources);
            if id != "RESOURCE" {
                let abilities =
                    self.editor.definitions().filter(|it| it.section == Section::Abilities);
                let values = abilities.filter_map(|it| it.keys.get(word)?.as_table());
                ids =
                    values.flat_map(|values| values.keys()).map(|id| id.as_str().into()).collect();
            }
            words.extend(ids.iter().map(|id| format!("{word}.{id}")));
        }
        line
    }
}

/// A page cannot show some letters, and so cannot send them back.
fn is_same(typed: &str, shown: &str) -> bool {
    let seen = |text: &str| text.trim().replace(['\r', '\0', '\u{fffd}'], "");
    seen(typed) == seen(shown)
}

fn edited(input: Input, old: Option<&Value>, value: Option<Value>) -> Built {
    match (old, &value) {
        (Some(Value::Array(before)), Some(Value::Array(after)))
            if !before.iter().any(Value::is_table) =>
        {
            let changes = item_changes(before, after);
            Built::holding(input, old, value, changes)
        }
        _ => Built::replacing(input, old, value),
    }
}

/// The words that were there keep their order and spelling, whatever order the boxes have.
fn ticked(typed: Vec<&str>, shown: &str) -> String {
    let typed: Vec<_> = typed.iter().flat_map(|text| text.split(',')).map(str::trim).collect();
    let has =
        |words: &[&str], word: &str| words.iter().any(|other| other.eq_ignore_ascii_case(word));
    let kept: Vec<_> = shown.split(", ").filter(|word| has(&typed, word)).collect();
    kept.iter()
        .chain(typed.iter().filter(|word| !has(&kept, word)))
        .copied()
        .collect::<Vec<_>>()
        .join(", ")
}

/// Item by item, so that a list keeps its lines and its comments.
fn item_changes(before: &[Value], after: &[Value]) -> Vec<Change> {
    let count = |items: &[Value], item: &Value| items.iter().filter(|other| *other == item).count();
    let mut displaced = before.iter().zip(after).filter(|(old, new)| old != new);
    if before.len() == after.len() && displaced.all(|(it, _)| count(before, it) == count(after, it))
    {
        return swaps(before.to_vec(), after, |position, _| PathStep::Index(position));
    }
    // The items that stay are found in order, and those between them are paired off.
    let is_later =
        |items: &[Value], item: &Value| items.iter().take(100).any(|other| other == item);
    let (mut changes, mut rest) = (Vec::new(), before);
    let mut edit = |at, edit| changes.push(change(PathStep::Index(at), edit));
    for (at, item) in after.iter().enumerate() {
        let wanted = &after[at..];
        while rest.len() > wanted.len() && rest[0] != *item && is_later(rest, item) {
            edit(at, Edit::Remove);
            rest = &rest[1..];
        }
        match rest.first() {
            Some(old) if old == item => {}
            Some(old) if rest.len() < wanted.len() && is_later(wanted, old) => {
                edit(at, Edit::Insert(item.clone()));
                continue;
            }
            _ => edit(at, Edit::Set(item.clone())),
        }
        rest = rest.get(1..).unwrap_or_default();
    }
    rest.iter().for_each(|_| edit(after.len(), Edit::Remove));
    changes
}
