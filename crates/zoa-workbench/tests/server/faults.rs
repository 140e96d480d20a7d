//! Jobs that must be able to be finished, and pages that must say what is so.

use super::{DASH, Outcome, Served, assert_says, link, value, version, words};

#[test]
fn a_definition_that_is_no_table_is_made_one_by_its_form() -> Outcome {
    for number in ["1", "40"] {
        let served = Served::new(&format!("[stats]\nhaste = {number}\n"))?;
        served.save("/edit/stats?id=haste", &[("id", "haste"), ("base", "2")])?;
        assert_eq!(served.read("a.toml")?, "[stats]\nhaste = { base = 2 }\n");
    }
    Ok(())
}

#[test]
fn a_form_that_is_sent_twice_is_done_once_and_says_so() -> Outcome {
    let copied = format!("{DASH}\n{}", DASH.replace("dash", "roll"));
    for (path, fields, expected) in [
        ("/edit/abilities", [("id", "dash"), ("cooldown", "3")], DASH.replace('2', "3")),
        ("/duplicate/abilities", [("id", "roll"), ("original", "dash")], copied),
        ("/delete/abilities", [("id", "dash"), ("", "")], String::new()),
    ] {
        let served = Served::new(DASH)?;
        let page = served.get(&format!("{path}?id=dash"))?.1;
        let fields = [fields, [("version", version(&page)?), ("do", "save")]].concat();
        for _ in 0..2 {
            let (status, page) = served.post(path, &[], &fields)?;
            assert_eq!((status, words(&page).contains("Not saved")), (200, false), "{path}");
            assert_eq!(served.read("a.toml")?, expected);
        }
    }
    Ok(())
}

#[test]
fn a_value_of_the_wrong_type_has_the_usual_field() -> Outcome {
    for (written, typed, expected) in [
        ("[]", "", ""),
        ("{}", "", ""),
        ("''", "", ""),
        ("true", "6, 5, 4", "cooldown = [6, 5, 4]\n"),
        ("'six'", "6", "cooldown = 6\n"),
    ] {
        let served = Served::new(&format!("[abilities.dash]\ncooldown = {written}\n"))?;
        served.save("/edit/abilities?id=dash", &[("id", "dash"), ("cooldown", typed)])?;
        assert_eq!(served.read("a.toml")?, format!("[abilities.dash]\n{expected}"));
    }
    Ok(())
}

#[test]
fn a_deletion_shows_the_banner_that_goes_and_can_be_undone() -> Outcome {
    let before = format!("[stats.might]\n\n# Ways to move\n{DASH}");
    let served = Served::new(&before)?;
    assert_says(&served.get("/delete/abilities?id=dash")?.1, "Ways to move");
    let page = served.save("/delete/abilities?id=dash", &[("id", "dash")])?.1;
    assert_eq!(served.read("a.toml")?, "[stats.might]\n");
    served.post("/undo", &[], &[("number", value(&page, "number")?), ("do", "undo")])?;
    assert_eq!(served.read("a.toml")?, before);
    Ok(())
}

#[test]
fn any_name_of_loopback_is_served_at_any_port_if_the_origin_is_the_same() -> Outcome {
    let served = Served::new(DASH)?;
    for host in ["localhost:8000", "[::1]:7420", "127.0.0.1:8000", "localhost"] {
        let own = format!("http://{host}");
        for (origin, status) in [(&*own, 200), ("http://localhost:9", 403)] {
            let answer = served.post("/abilities", &[("Host", host), ("Origin", origin)], &[])?;
            assert_eq!(answer.0, status, "{host} from {origin}");
        }
    }
    Ok(())
}

#[test]
fn of_two_definitions_with_one_id_the_one_whose_fault_is_followed_goes() -> Outcome {
    let served = Served::new(DASH)?;
    served.write("b.toml", "stats.might = {}\n[abilities.dash]\ncooldown = 9\n")?;
    let form = served.follow(&served.get("/")?.1, "/edit/abilities")?;
    assert_eq!(value(&form, "cooldown")?, "9");
    let deletion = link(&form, "/delete/")?;
    let copy = value(&served.get(&deletion)?.1, "copy")?.to_owned();
    served.save(&deletion, &[("id", "dash"), ("copy", &copy)])?;
    assert_eq!([served.read("a.toml")?, served.read("b.toml")?], [DASH, "stats.might = {}\n"]);
    Ok(())
}

#[test]
fn validating_tells_of_the_warnings_that_a_change_brings_elsewhere() -> Outcome {
    let served = Served::new(
        "attributes.reach = { type = 'float', about = 'x' }
         units.orc.attributes.reach = 1.5
         tracks.renown = { xp = [0, 10, 30], points.embers = 1 }
         trees.t = { currency = 'embers', nodes.beacon.levels.renown = 3 }",
    )?;
    for (path, id, change, elsewhere) in [
        ("/edit/attributes", "reach", ("type", "int"), "orc"),
        ("/edit/tracks", "renown", ("xp", "0, 10"), "beacon"),
    ] {
        let form = served.get(&format!("{path}?id={id}"))?.1;
        let fields = [("id", id), ("version", version(&form)?), change, ("do", "check")];
        let page = served.post(path, &[], &fields)?.1;
        assert_says(
            &page,
            &format!("What this does elsewhere Kind Where Cause warning {elsewhere}"),
        );
        assert!(!words(&page).contains("It is valid"));
    }
    Ok(())
}

#[test]
fn a_sheet_with_a_fault_shows_it_on_a_unit_and_one_without_lists_its_columns() -> Outcome {
    let served = Served::new("sheets = [{ file = 'u.csv' }]")?;
    served.write("u.csv", "name,hp,reach\norc,9,1\n")?;
    let attributes = served.get("/attributes")?.1;
    assert_eq!(words(&attributes).matches("a column of a sheet").count(), 2);

    served.write("u.csv", "name,hp,reach\norc,9,1\norc,7,1\n")?;
    let page = served.get("/edit/units?id=orc")?.1;
    assert_says(&page, "u.csv:3");
    assert!(!words(&page).contains("No file"));
    Ok(())
}

#[test]
fn a_list_of_users_or_of_columns_is_whole_or_says_how_many_more_there_are() -> Outcome {
    let users = (0..60).map(|it| format!("abilities.a{it}.applied_conditions = ['rage']\n"));
    let served = Served::new(&format!(
        "sheets = [{{ file = 'u.csv' }}]\nconditions.rage = {{}}\n{}",
        String::from_iter(users)
    ))?;
    let sheet = |columns: usize| {
        let names = (0..columns).map(|it| format!(",c{it}"));
        format!("name{}\norc{}\n", String::from_iter(names), ",1".repeat(columns))
    };
    served.write("u.csv", &sheet(120))?;
    let page = served.get("/edit/conditions?id=rage")?.1;
    assert_says(&page, "and 45 more");
    assert_eq!(page.matches("href=\"/edit/abilities?id=a").count(), 60);
    assert_eq!(served.get("/units")?.1.matches("sort=c").count(), 120);

    served.write("u.csv", &sheet(310))?;
    assert_says(&served.get("/units")?.1, "10 more columns are not shown");
    Ok(())
}

#[test]
fn a_failing_scenario_reaches_the_side_bar_of_any_page() -> Outcome {
    let served = Served::new("stats.might.base = 1")?;
    let scenario = "content = ['.']\n[[scenario]]\nsteps = [{ expect.stats.might = 2 }]";
    served.write("b.scenario.toml", scenario)?;
    served.finished("/")?;
    assert_says(&served.get("/abilities")?.1, "1 scenario fails");
    Ok(())
}

#[test]
fn undo_is_no_longer_offered_once_its_file_has_changed() -> Outcome {
    let served = Served::new(DASH)?;
    let page = served.save("/edit/abilities?id=dash", &[("id", "dash"), ("cooldown", "3")])?.1;
    assert_says(&page, "Undo the change to dash");
    served.write("a.toml", &DASH.replace('2', "40"))?;
    assert!(!words(&served.get("/abilities")?.1).contains("Undo"));
    Ok(())
}

#[test]
fn a_list_and_a_form_say_when_a_slip_in_their_file_may_hide_values() -> Outcome {
    let served = Served::new("[conditions.mired]\nduration = \"four\n")?;
    for path in ["/conditions", "/edit/conditions?id=mired"] {
        let page = served.get(path)?.1;
        assert_says(&page, "a.toml:2 is not valid TOML, so what is shown");
        assert_eq!(link(&page, "/file?name=a.toml&line=2")?, "/file?name=a.toml&line=2");
    }
    Ok(())
}

#[test]
fn a_deletion_warns_of_what_will_go_on_naming_it_and_gives_no_line_that_is_not_so_yet() -> Outcome {
    let served = Served::new(
        "items.ring = {}
         loot.chest.entries = [{ item = 'ring' }]
         conditions.rage = {}
         abilities.roar.applied_conditions = ['rage']",
    )?;
    assert_says(&served.get("/delete/items?id=ring")?.1, "They will go on naming it");
    let page = words(&served.get("/delete/conditions?id=rage")?.1);
    assert!(
        page.contains("[conditions] a.toml What goes") && !page.contains("go on naming"),
        "{page}"
    );
    Ok(())
}
