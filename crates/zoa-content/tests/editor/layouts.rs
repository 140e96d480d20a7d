//! Every edit, in every way of writing one definition, against the same edit of its plain value.

use zoa_content::Section::Abilities;
use zoa_content::editor::{Change, Draft, Edit, Table, Value};
use zoa_content::world::stats::fault::PathStep::{self, Index, Key};

use crate::{Desk, Outcome};

const LAYOUTS: [&str; 9] = [
    "# keep\n[abilities.a]\n\n# About b.\n[abilities.b] # its header\ncooldown = [3, 2] # slow\ncosts = [{ resource = 'm', amount = 1 }, { resource = 'n', amount = 2 }]\ndamage = { amount = 1, from = { x = 2 } }\n\n# keep\n[abilities.c]\n",
    "[abilities] # keep\n  b.cooldown=[3,2]\n  a = {} # keep\n  b.damage.amount = 1\n  c.name = 'c'\n  'b'.damage . from.x = 2\n  b.costs = [\n    # first\n    {resource='m',amount=1}, # m\n    {resource='n',amount=2} # n\n  ]\n",
    "abilities = { a = {}, b = { cooldown = [3, 2], damage.amount = 1, costs = [{ resource = 'm', amount = 1 }, { resource = 'n', amount = 2 },], damage.from.x = 2 } } # keep\n",
    "[abilities.b.damage.from]\nx = 2\n[[abilities.b.costs]]\nresource = 'm'\namount = 1\n[abilities.a] # keep\n[[abilities.b.costs]]\nresource = 'n'\namount = 2\n[ abilities . b ]\ncooldown = [\n  3\n  , 2\n]\n",
    "[abilities.a]\nabout = \'\'\'\n# keep\'\'\'\n[abilities.b.damage]\namount = 1\n",
    "abilities.b.cooldown = 1\n# keep\nabilities.a.cooldown = 1\n",
    "[abilities]\nb = {\n  cooldown = [], # none\n  damage = { },\n}\n# keep\n",
    "abilities = { b.damage.amount = 1, b.damage.crit = true, a = {}, b.damage.from.x = 1, b.damage.dice = '1d2' }",
    "[abilities.a]\n[[abilities.b.costs]]\namount = 1\n\n[[abilities.b.costs]]\namount = 2\n",
];

fn desks() -> Outcome<Vec<Desk>> {
    let saved = |text: &str| {
        [text.into(), text.replace('\n', "\r\n"), format!("\u{feff}{}", text.trim_end())]
    };
    LAYOUTS.into_iter().flat_map(saved).map(|text: String| Desk::new(&text)).collect()
}

/// Each change that can be made below a value, with the value that it leaves.
fn changes(value: &Value) -> Vec<(Change, Value)> {
    let new = Value::from(Table::from_iter([("k".into(), "it's \"new\"".into())]));
    let steps: Vec<PathStep> = match value {
        Value::Table(table) => table.keys().cloned().chain(["a key".into()]).map(Key).collect(),
        Value::Array(items) => (0..=items.len()).map(Index).collect(),
        _ => Vec::new(),
    };
    let with = |step: &PathStep, child: Option<Value>| {
        let mut value = value.clone();
        match (&mut value, step, child) {
            (Value::Table(table), Key(key), Some(child)) => _ = table.insert(key.clone(), child),
            (Value::Table(table), Key(key), None) => _ = table.remove(key),
            (Value::Array(items), Index(at), child) => {
                _ = items.splice(*at..items.len().min(at + 1), child)
            }
            _ => {}
        }
        value
    };
    let mut found = Vec::new();
    for step in steps {
        let child = match &step {
            Key(key) => value.get(key),
            Index(at) => value.get(at),
        };
        // A form never replaces a row whole.
        let is_row = matches!(step, Index(_)) && child.is_some_and(Value::is_table);
        for value in [Some(new.clone()), None].into_iter().filter(|it| it.is_none() || !is_row) {
            found.push((
                Change {
                    path: vec![step.clone()],
                    edit: value.clone().map_or(Edit::Remove, Edit::Set),
                },
                with(&step, value),
            ));
        }
        let mut left = value.clone();
        let edit = match (&mut left, &step, child) {
            (Value::Table(table), Key(key), Some(child)) => {
                table.remove(key);
                table.insert("re named".into(), child.clone());
                Some(Edit::Rename("re named".into()))
            }
            (Value::Array(items), Index(at), Some(Value::Integer(_))) => {
                items.insert(*at, 9.into());
                Some(Edit::Insert(9.into()))
            }
            _ => None,
        };
        found.extend(edit.map(|edit| (Change { path: vec![step.clone()], edit }, left)));
        for (change, left) in child.into_iter().flat_map(changes) {
            found.push((
                Change { path: [vec![step.clone()], change.path].concat(), ..change },
                with(&step, Some(left)),
            ));
        }
    }
    found
}

/// A table that only its dotted keys made goes with the last of them.
fn without_empties(value: &Value) -> Option<Value> {
    let Value::Table(table) = value else { return Some(value.clone()) };
    let table: Table = table
        .iter()
        .filter_map(|(key, value)| Some((key.clone(), without_empties(value)?)))
        .collect();
    (!table.is_empty()).then(|| table.into())
}

/// Holds that all else is as it was, and gives the ability with this id.
fn checked(desk: &Desk, draft: &Draft, id: &str) -> Outcome<Option<Value>> {
    let (before, after) = (desk.text()?, draft.text());
    let story = format!("{before}\n-----\n{after}");
    after.parse::<Table>().map_err(|error| format!("{error}{story}"))?;
    for other in desk.editor.definitions().filter(|it| it.id != id) {
        assert_eq!(
            draft.after().definition(Abilities, &other.id).map(|it| &it.keys),
            Some(&other.keys),
            "{story}"
        );
    }
    let habits = |text: &str| (text.matches("# keep").count(), text.starts_with('\u{feff}'));
    assert_eq!(habits(after), habits(&before), "{story}");
    assert_eq!(
        after.matches("\r\n").count(),
        if before.contains('\r') { after.matches('\n').count() } else { 0 },
        "{story}"
    );
    Ok(draft.after().definition(Abilities, id).map(|it| it.keys.clone().into()))
}

#[test]
fn any_key_or_item_can_be_set_added_renamed_or_removed() -> Outcome {
    let mut count = 0;
    for desk in desks()? {
        let b = desk.get(Abilities, "b")?;
        for (change, expected) in changes(&b.keys.clone().into()) {
            let draft = desk.editor.change(b, std::slice::from_ref(&change))?;
            let found = checked(&desk, &draft, "b")?.ok_or("it has gone")?;
            assert_eq!(
                without_empties(&found),
                without_empties(&expected),
                "{change:?}\n{}",
                draft.text()
            );
            count += 1;
        }
    }
    assert!(count > 400, "{count}");
    Ok(())
}

#[test]
fn a_definition_can_be_made_copied_and_deleted() -> Outcome {
    for desk in desks()? {
        let b = desk.get(Abilities, "b")?;
        for draft in
            [desk.editor.duplicate(b, "b two")?, desk.editor.create(Abilities, "b two", &b.keys)?]
        {
            assert_eq!(
                checked(&desk, &draft, "b two")?,
                Some(b.keys.clone().into()),
                "{}",
                draft.text()
            );
            let copy = draft.after().definition(Abilities, "b two").ok_or("no copy")?;
            assert_eq!(draft.after().delete(copy)?.text().trim_end(), desk.text()?.trim_end());
        }
        assert_eq!(checked(&desk, &desk.editor.delete(b)?, "b")?, None);
    }
    Ok(())
}

#[test]
fn a_copy_leaves_the_former_ids_to_the_original() -> Outcome {
    for text in [
        "[abilities.b]\nwas = ['a']\ncooldown = 2\n",
        "[abilities.b]\nwas = ['a']\n",
        "abilities.b.was = ['a']\n",
        "abilities = { b = { cooldown = 2, was = ['a'] } }\n",
    ] {
        let desk = Desk::new(text)?;
        let original = desk.get(Abilities, "b")?;
        let draft = desk.editor.duplicate(original, "z")?;
        let mut expected = original.keys.clone();
        expected.remove("was");
        assert_eq!(checked(&desk, &draft, "z")?, Some(expected.into()), "{text}");
        draft.save()?;
    }
    Ok(())
}

#[test]
fn a_copy_has_the_comments_and_a_deletion_takes_those_just_above() -> Outcome {
    let desk = Desk::new(LAYOUTS[0])?;
    let b = desk.get(Abilities, "b")?;
    assert_eq!(desk.editor.duplicate(b, "z")?.text().matches("# slow").count(), 2);
    assert_eq!(desk.editor.delete(b)?.text(), "# keep\n[abilities.a]\n\n# keep\n[abilities.c]\n");
    Ok(())
}
