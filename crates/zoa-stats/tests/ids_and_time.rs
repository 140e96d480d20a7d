//! Ids, tables of them, and time.

use std::time::Duration;

use zoa_stats::{IdMap, Source, StatId, Time, kind};

#[test]
fn ids_ignore_case_and_outer_spaces_in_any_script() {
    for (a, b) in [("Recoil", " recoil "), ("Übung", "ÜBUNG"), ("οδός", "ΟΔΌΣ"), ("Maß", "MASS")]
    {
        assert_eq!(StatId::new(a), StatId::new(b));
        assert!(StatId::new(a).cmp(&StatId::new(b)).is_eq());
    }
    assert_ne!(StatId::new("move speed"), "movespeed");
    assert_eq!(StatId::new("\u{a0}Recoil\t").to_string(), "Recoil");
    assert!(StatId::new("  ").is_empty());
}

#[test]
fn a_constant_id_equals_one_made_at_run_time() {
    const IDS: [StatId; 2] = [StatId::from_static(" Recoil"), StatId::from_static("\u{a0}Übung")];
    let table: IdMap<kind::Stat, u32> = (0..40).map(|n| (format!("s{n}"), n)).collect();
    for (id, text) in IDS.into_iter().zip(["RECOIL", "übung"]) {
        let mut table = table.clone();
        table.insert(text, 99);
        assert_eq!((table.get(&id), id.as_str().len()), (Some(&99), text.len()));
    }
}

#[test]
fn a_table_keeps_the_order_of_the_folded_ids_at_any_size() {
    let mut table = IdMap::<kind::Stat, usize>::new();
    let letters = "qWeRtYuIoPaSdFgHjKlZxCvBnM";
    for (index, letter) in letters.chars().enumerate() {
        assert_eq!(table.insert(letter.to_string(), index), None);
        assert_eq!(table.get("Q"), Some(&0));
    }
    assert_eq!(table.remove("A"), Some(10));
    assert_eq!(table.keys().map(StatId::as_str).collect::<String>(), "BCdeFgHIjKlMnoPqRStuvWxYZ");
    assert_eq!(table.get("a"), None);
}

#[test]
fn sources_of_different_kinds_never_match() {
    assert_eq!(Source::from("Guard"), Source::from(" guard"));
    assert_ne!(Source::from("guard"), Source::Ability("guard".into()));
}

#[test]
fn common_frames_and_milliseconds_are_exact() {
    for rate in [30, 50, 60, 64, 120, 144, 240, 1000] {
        assert_eq!(Time::frame(rate) * rate.into(), Time::from_secs(1));
    }
    assert_eq!(Time::try_from_secs(31_557_600.125), Ok(Time::from_millis(31_557_600_125)));
}

#[test]
fn a_duration_converts_to_the_nearest_unit_and_back() {
    assert_eq!(Time::from(Duration::from_millis(350)), Time::from_millis(350));
    assert_eq!(Time::from(Duration::from_nanos(1)), Time::from_units(1));
    assert_eq!(Duration::from(Time::frame(60)), Duration::from_nanos(16_666_667));
    assert_eq!(Time::from(Duration::MAX), Time::FOREVER);
}

#[test]
fn seconds_that_are_no_time_are_refused() {
    for seconds in [f64::NAN, f64::INFINITY, -0.001, 3.2e9] {
        assert!(Time::try_from_secs(seconds).is_err());
    }
}

#[test]
fn extending_a_table_keeps_the_first_spelling_and_the_last_value() {
    let mut table: IdMap<kind::Stat, u32> = [("b", 1), ("Speed", 2)].into_iter().collect();
    table.extend([("SPEED", 3), ("a", 4)]);
    let entries: Vec<_> = table.into_iter().map(|(id, value)| format!("{id} {value}")).collect();
    assert_eq!(entries, ["a 4", "b 1", "Speed 3"]);
}

#[test]
fn a_table_finds_long_and_respelled_ids_and_misses_the_absent_at_any_size() {
    let name = |number: usize| format!("{}{number}", ["s", "a_rather_long_name_"][number % 2]);
    for size in 0..40 {
        let table: IdMap<kind::Stat, usize> = (0..size).map(|it| (name(it), it)).collect();
        let doubled = table.map(|number| number * 2);
        for number in 0..600 {
            let expected = (number < size).then_some(number);
            assert_eq!(table.get(StatId::new(&name(number))).copied(), expected);
            assert_eq!(
                doubled.get(name(number).to_uppercase()).copied(),
                expected.map(|it| it * 2)
            );
        }
    }
}
