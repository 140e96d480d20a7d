//! Jobs that must be able to be finished, and pages that must say what is so.

use super::{DASH, Outcome, Served, assert_says, value, version, words};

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
fn the_inspector_shows_an_error_that_a_file_gains_while_it_is_open() -> Outcome {
    let served = Served::new("stats.might.base = 10")?;
    served.write("b.scenario.toml", "content = ['.']\n[[scenario]]\nsteps = [{ at = 3 }]")?;
    assert!(served.finished("/inspector?at=1")?.contains("value-might"));
    served.write("a.toml", "stats.might.bass = 10")?;
    let page = served.finished("/inspector?at=2")?;
    assert_says(&page, "bass");
    assert!(!page.contains("value-might") && !page.contains("No faults"));
    Ok(())
}

#[test]
fn the_scrubber_reaches_the_last_step_whenever_that_is() -> Outcome {
    let served = Served::new("stats.might.base = 10\nconditions.rage = {}")?;
    let steps = "steps = [{ at = 70.3, modify = { stat = 'might', flat = 3, source = 'potion' } }]";
    served.write("b.scenario.toml", &format!("content = ['.']\n[[scenario]]\n{steps}"))?;
    let page = served.finished("/inspector?at=70.3")?;
    let (_, slider) = page.split_once("name=\"at\" min=\"0\" max=\"").ok_or("no slider")?;
    let end = slider.split('"').next().unwrap_or_default();
    assert_says(&served.finished(&format!("/inspector?at={end}"))?, "+3 · potion");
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
