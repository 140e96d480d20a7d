//! Any definition, however it is written, through its form and back.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use zoa_content::Section;
use zoa_content::editor::{Form, Input, Typed};

use super::{Desk, Outcome};

/// Each is right for some keys, and wrong for most. None is empty: where that is wrong, the field is
/// empty, and saving removes the key.
const VALUES: [&str; 14] = [
    "1",
    "-40",
    "0.25",
    "1e3",
    "true",
    "'six'",
    "'2 * might'",
    "1979-05-27",
    "[1, 2]",
    "['a', 3]",
    "[[1]]",
    TABLE,
    TABLES,
    "[{ id = 'a' }, 2]",
];
const TABLE: &str = "{ a = 1 }";
const TABLES: &str = "[{ a = 1 }, { a = 1 }]";

#[derive(Debug, Clone, Copy)]
enum Spelling {
    Header,
    Dotted,
    Inline,
    /// With further headers, for its tables and its lists of them.
    Headers,
}

const SPELLINGS: [Spelling; 4] =
    [Spelling::Header, Spelling::Dotted, Spelling::Inline, Spelling::Headers];

/// The keys that lead to the definition `x`.
fn path(section: Section) -> Vec<&'static str> {
    match section {
        Section::Nodes => vec!["trees", "t", "nodes", "x"],
        _ => vec![section.key(), "x"],
    }
}

fn written(section: Section, spelling: Spelling, pairs: &[String]) -> String {
    let path = path(section).join(".");
    let body = match spelling {
        Spelling::Header => format!("[{path}]\n{}\n", pairs.join("\n")),
        Spelling::Dotted => pairs.iter().map(|pair| format!("{path}.{pair}\n")).collect(),
        Spelling::Inline => format!("{path} = {{ {} }}\n", pairs.join(", ")),
        Spelling::Headers => {
            let (mut own, mut below) = (format!("[{path}]\n"), String::new());
            for pair in pairs {
                match pair.split_once(" = ") {
                    Some((key, TABLE)) => below += &format!("[{path}.{key}]\na = 1\n"),
                    Some((key, TABLES)) => below += &format!("[[{path}.{key}]]\na = 1\n").repeat(2),
                    _ => own += &format!("{pair} # ours\n"),
                }
            }
            own + &below
        }
    };
    format!("# Ours.\n\n{body}")
}

/// What a browser sends of a form that nobody has touched.
fn untouched(form: &Form) -> Vec<(String, String)> {
    let fields = form.root().all().into_iter();
    let values = fields.filter(|field| matches!(field.input, Input::Value(..)));
    values.map(|field| (field.name.clone(), field.text().to_owned())).collect()
}

/// A key that takes any word, and its pair with the word `old`.
fn key_for_words(form: &Form) -> (&'static str, &'static str) {
    match form.field("about") {
        Some(_) => ("about", "about = \"old\""),
        None => ("was", "was = [\"old\"]"),
    }
}

fn go_round(
    section: Section,
    spelling: Spelling,
    line_end: &str,
    chosen: &[(Index, &str)],
) -> Outcome {
    let plain = Desk::new(&written(section, Spelling::Inline, &[]))?.form(section, "x", &[])?;
    let (edited, pair) = key_for_words(&plain);
    let keys = plain.root().fields().into_iter().map(|field| field.key.as_str());
    let keys: Vec<_> = keys.filter(|key| *key != edited).collect();
    let pairs: std::collections::BTreeMap<_, _> =
        chosen.iter().map(|(index, value)| (*index.get(&keys), *value)).collect();
    let pairs = pairs.iter().map(|(key, value)| format!("{key} = {value}"));
    let pairs: Vec<_> = pairs.chain([pair.into()]).collect();
    let before = written(section, spelling, &pairs).replace('\n', line_end);
    let desk = Desk::new(&before)?;
    let sent = untouched(&desk.form(section, "x", &[])?);

    for word in ["old", "new"] {
        let typed = sent
            .iter()
            .map(|(name, text)| (name.as_str(), if name == edited { word } else { text }));
        let mut form =
            Form::editing(&desk.editor, desk.get(section, "x")?, &Typed::from_iter(typed));
        match form.draft(&desk.editor) {
            Ok(draft) => draft.save()?,
            // A lone value in place of a table of names is shown as a row, which asks for its name first.
            Err(why) if why.to_string().ends_with(".0.id: give it a name") => return Ok(()),
            Err(why) => return Err(why.into()),
        }
        assert_eq!(desk.text()?, before.replace("\"old\"", &format!("\"{word}\"")));
    }
    Ok(())
}

fn any_section() -> impl Strategy<Value = Section> {
    select(Section::all().collect::<Vec<_>>())
}

proptest! {
    #[test]
    fn nothing_changes_but_the_field_that_was_edited(
        section in any_section(),
        spelling in select(&SPELLINGS[..]),
        line_end in select(&["\n", "\r\n"][..]),
        chosen in prop::collection::vec((any::<Index>(), select(&VALUES[..])), 0..5),
    ) {
        go_round(section, spelling, line_end, &chosen)
            .map_err(|why| TestCaseError::fail(why.to_string()))?;
    }

    #[test]
    fn a_definition_that_is_no_table_becomes_one(section in any_section(), value in select(&VALUES[..11])) {
        let fail = |why: Box<dyn std::error::Error>| TestCaseError::fail(why.to_string());
        let desk = Desk::new(&format!("{} = {value}\n", path(section).join("."))).map_err(fail)?;
        let (key, _) = key_for_words(&desk.form(section, "x", &[]).map_err(fail)?);
        let mut form = desk.form(section, "x", &[(key, "new")]).map_err(fail)?;
        let draft = form.draft(&desk.editor)?;
        prop_assert!(form.definition_in(&draft).is_some_and(|it| it.keys.contains_key(key)));
    }
}
