//! Finding a fault's field, and mending it there.

use zoa_content::Section;

use super::{DASH, Outcome, Served, assert_says, link, value, version, words};

#[test]
fn every_kind_of_definition_can_be_made_edited_renamed_and_deleted() -> Outcome {
    let before = "slots.hand = {}\ntrees.t.currency = 'p'\n";
    for section in Section::all() {
        let served = Served::new(before)?;
        let needed = match section {
            Section::Resources => ("max", "5"),
            Section::Diminishing => ("steps", "1, 0.5"),
            Section::Attributes => ("type", "int"),
            Section::Tracks => ("xp", "0, 10"),
            Section::Trees => ("currency", "p"),
            _ => ("tree", "t"),
        };
        let reset = ("reset", "5");
        let steps = [
            ("new", "one", vec![("id", "one"), needed, reset], "Saved."),
            ("edit", "one", vec![("id", "one"), ("was", "none")], "Saved."),
            ("rename", "one", vec![("original", "one"), ("id", "two")], "Renamed one to two"),
            ("delete", "two", vec![("id", "two")], "Deleted two"),
        ];
        for (verb, id, fields, expected) in steps {
            let page = served.save(&format!("/{verb}/{section}?id={id}&tree=t"), &fields)?.1;
            assert!(words(&page).contains(expected), "{verb} {section}: {}", words(&page));
        }
        assert_eq!(served.get(&format!("/edit/{section}?id=two"))?.0, 404);
    }
    Ok(())
}

#[test]
fn following_a_fault_leads_to_its_field_and_offers_to_make_what_is_missing() -> Outcome {
    let served = Served::new("abilities.dash.costs = [{ resource = 'mana', amount = 1 }]")?;
    let form = served.follow(&served.get("/")?.1, "/edit/abilities")?;
    assert!(form.contains("data-focus=\"costs.0.resource\""));
    assert_eq!(link(&form, "/new/resources")?, "/new/resources?id=mana");
    Ok(())
}

#[test]
fn a_misspelt_key_is_renamed_with_its_value_and_its_comment() -> Outcome {
    let served = Served::new("[abilities.dash]\ncooldwon = 2 # tuned\n")?;
    let form = served.get("/edit/abilities?id=dash")?.1;
    let (_, rest) = form.split_once("class=\"meant\" for=\"field-").ok_or("no offer")?;
    let name = rest.split('"').next().unwrap_or_default();
    served.save("/edit/abilities?id=dash", &[("id", "dash"), (name, "cooldown")])?;
    assert_eq!(served.read("a.toml")?, "[abilities.dash]\ncooldown = 2 # tuned\n");
    Ok(())
}

#[test]
fn a_misspelt_table_and_a_slip_in_the_toml_are_mended_on_the_page_of_the_file() -> Outcome {
    let table = [("name", "a.toml"), ("table", "abilites"), ("section", "abilities")];
    let text = [("name", "a.toml"), ("text", DASH)];
    for (broken, fields) in
        [(DASH.replace("ties", "tes"), &table[..]), (DASH.replace(']', ""), &text)]
    {
        let served = Served::new(&broken)?;
        served.save(&link(&served.get("/")?.1, "/file")?, fields)?;
        assert_eq!(served.read("a.toml")?, DASH);
    }
    Ok(())
}

#[test]
fn the_page_of_a_file_opens_none_outside_the_pack() -> Outcome {
    let served = Served::new(DASH)?;
    served.write("../secret.toml", "key = 1")?;
    assert_eq!(served.get("/file?name=../secret.toml")?.0, 404);
    Ok(())
}

#[test]
fn a_lone_value_where_a_table_by_id_belongs_can_be_given_its_name_or_removed() -> Outcome {
    for (fields, expected) in [
        (&[("points", "0"), ("points.0.id", "embers")][..], "points = { embers = 1 }\n"),
        (&[("points", "")], ""),
    ] {
        let served = Served::new("[tracks.renown]\nxp = [0, 9]\npoints = 1\n")?;
        served.save("/edit/tracks?id=renown", &[&[("id", "renown")], fields].concat())?;
        assert_eq!(served.read("a.toml")?, format!("[tracks.renown]\nxp = [0, 9]\n{expected}"));
    }
    Ok(())
}

#[test]
fn a_row_that_is_moved_takes_its_comment_along() -> Outcome {
    let [gem, coin] = ["  { item = 'gem' }, # rare\n", "  { item = 'coin' },\n"];
    let served = Served::new(&format!("[loot.chest]\nentries = [\n{gem}{coin}]\n"))?;
    let form = served.get("/edit/loot?id=chest")?.1;
    let fields = [
        ("id", "chest"),
        ("version", version(&form)?),
        ("entries", "0"),
        ("entries", "1"),
        ("do", "up:entries.1"),
    ];
    let moved = served.post("/edit/loot", &[], &fields)?.1;
    let order = ("!in_order", value(&moved, "!in_order")?);
    served.save(
        "/edit/loot?id=chest",
        &[("id", "chest"), ("entries", "1"), ("entries", "0"), order],
    )?;
    assert_eq!(served.read("a.toml")?, format!("[loot.chest]\nentries = [\n{coin}{gem}]\n"));
    Ok(())
}

#[test]
fn a_unit_that_is_detached_keeps_all_that_it_had_as_its_own() -> Outcome {
    let start = format!(
        "attributes.hp = {{ type = 'int', about = 'x' }}\nunits.orc = {{ abilities = ['dash'], attributes.hp = 9 }}\n{DASH}\n[units.chief]\n"
    );
    let served = Served::new(&format!("{start}like = 'orc'\n"))?;
    let detach = link(&served.get("/edit/units?id=chief")?.1, "/detach/")?;
    served.save(&detach, &[("id", "chief")])?;
    assert_eq!(
        served.read("a.toml")?,
        format!("{start}abilities = [\"dash\"]\nattributes.hp = 9\n")
    );
    Ok(())
}

#[test]
fn a_formula_is_worked_out_for_the_unit_that_is_chosen_and_a_large_percent_is_questioned() -> Outcome
{
    let served = Served::new(
        "stats.might.base = 1
         attributes.might = { type = 'int', about = 'x' }
         units.ogre.attributes.might = 30
         conditions.rage = { duration = '2 * might', modifiers = [{ stat = 'might', percent = 10 }] }",
    )?;
    let page = served.get("/edit/conditions?id=rage")?.1;
    assert_says(&page, "= 2 ");
    assert_says(&page, "That is +1000%");
    assert_says(&served.get("/edit/conditions?id=rage&view.owner=ogre")?.1, "= 60 ");
    Ok(())
}

#[test]
fn a_table_of_five_thousand_entries_is_a_small_page_and_an_edit_to_one_keeps_the_others() -> Outcome
{
    let entries =
        String::from_iter((0..5000).map(|it| format!("  {{ item = 'i{it}', weight = 1 }},\n")));
    let before = format!("[loot.hoard]\nentries = [\n{entries}]\n");
    let served = Served::new(&before)?;
    let page = served.get("/edit/loot?id=hoard")?.1;
    assert!(page.len() < 1_000_000, "{}", page.len());
    assert_says(&page, "1–50 of 5,000");
    served.save(
        "/edit/loot?id=hoard",
        &[("id", "hoard"), ("entries", "0..5000"), ("entries.0.weight", "7")],
    )?;
    assert_eq!(served.read("a.toml")?, before.replacen("= 1", "= 7", 1));
    Ok(())
}

#[test]
fn luck_and_flags_outlast_a_save_and_go_along_each_link() -> Outcome {
    let served = Served::new(
        "loot.chest.entries = [{ table = 'gems', when = 'night' }]\nloot.gems.entries = [{ item = 'gem' }]",
    )?;
    let fields = [("id", "chest"), ("rolls", "2"), ("luck", "3"), ("flag", "night")];
    let page = served.save("/edit/loot?id=chest", &fields)?.1;
    assert_eq!(link(&page, "/edit/loot?id=gems")?, "/edit/loot?id=gems&luck=3&flag=night");
    Ok(())
}

#[test]
fn like_suggests_the_units_of_a_sheet() -> Outcome {
    let served = Served::new("sheets = [{ file = 'u.csv' }]")?;
    served.write("u.csv", "name,hp\norc,9\n")?;
    let form = served.get("/new/units")?.1;
    let (_, list) = form.split_once("<datalist").ok_or("no suggestions")?;
    assert!(list.contains("value=\"orc\""));
    Ok(())
}
