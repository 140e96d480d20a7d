//! A save grows by sections, and a game's own data after it is still found.
#![cfg(feature = "serde")]

use std::error::Error;

use serde::{Deserialize, Serialize};
use serde_json::json;
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, review_sections};
use zoa_stats::{StatSave, StatSheet};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// One save as a release would define it, with that release's sections.
macro_rules! release {
    ($module:ident, $newest:literal, $($section:tt)*) => {
        mod $module {
            use super::*;

            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            pub(crate) enum Section { $($section)* }

            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            pub(crate) struct Fields {
                pub(crate) format: Format<$newest>,
                pub(crate) gold: u32,
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub(crate) sections: Option<Vec<Section>>,
            }

            impl Fields {
                fn review(&self, review: &Review<'_>) {
                    review_sections(self.format, self.sections.as_deref(), review);
                }
            }

            #[derive(Debug, PartialEq)]
            pub(crate) struct Purse(pub(crate) Fields);
            zoa_stats::checked_serde!(Purse);
        }
    };
}

release!(second, 2, Gems(u32));
release!(third, 3, Gems(u32), Debt(String));

/// What the first release wrote, before there were sections.
#[derive(Serialize)]
struct First {
    format: u32,
    gold: u32,
}

/// Reads it as the third release, from the middle of a game's own data, in both kinds of format.
fn read_by_third(save: &impl Serialize) -> Outcome<third::Fields> {
    type Embedded = (u8, third::Purse, u8);
    let stored = (8_u8, save, 9_u8);
    let from_bytes: Embedded = postcard::from_bytes(&postcard::to_allocvec(&stored)?)?;
    let from_json: Embedded = serde_json::from_value(json!(stored))?;
    assert_eq!((&from_bytes, from_bytes.2), (&from_json, 9));
    Ok(from_bytes.1.0)
}

#[test]
fn a_release_that_adds_a_section_reads_each_earlier_format_with_no_migration() -> Outcome {
    let first = read_by_third(&First { format: 1, gold: 30 })?;
    assert_eq!((first.gold, first.sections), (30, None));

    let format = Format::holding([2]);
    let sections = format.sections(vec![second::Section::Gems(4)]);
    let second = read_by_third(&second::Purse(second::Fields { format, gold: 30, sections }))?;
    assert_eq!((second.gold, second.sections), (30, Some(vec![third::Section::Gems(4)])));
    Ok(())
}

#[test]
fn an_earlier_release_says_that_a_save_with_a_later_section_is_newer() {
    let format = Format::holding([3]);
    let sections = format.sections(vec![third::Section::Debt("the guild".into())]);
    let save = json!(third::Purse(third::Fields { format, gold: 0, sections }));

    let error = serde_json::from_value::<second::Purse>(save).unwrap_err();
    assert_eq!(error.to_string(), "format 3 is newer than this version reads (2)");
}

#[test]
fn sections_that_were_edited_into_nonsense_are_refused() -> Outcome {
    let mut sheet = StatSheet::new();
    sheet.set_bounds("speed", 1.0..=8.0)?;
    let save = json!(sheet.save());
    let section = &save["sections"][0];
    assert_eq!(*section, json!({ "bounds": { "speed": { "min": 1.0, "max": 8.0 } } }));

    for (pointer, value, why) in [
        ("/format", json!(1), "sections: format 1 has none"),
        ("/sections", json!(null), "sections: is missing, and only format 1 does without"),
        ("/sections", json!([section, section]), "sections[1]: is listed twice: keep one"),
        (
            "/sections/0/bounds/speed/min",
            json!(9),
            "sections[0].bounds.speed: needs a min of at most its max, 8, not 9",
        ),
    ] {
        let mut edited = save.clone();
        *edited.pointer_mut(pointer).ok_or("no such key")? = value;
        assert_eq!(serde_json::from_value::<StatSave>(edited).unwrap_err().to_string(), why);
    }
    Ok(())
}
