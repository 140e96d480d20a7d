//! Games store our types inside their own JSON and `postcard`. The release wrote these samples, and
//! `cargo xtask compat` checks that it did. Never write them with today's crates.

mod rewrite;

use rewrite::rewrite;

use crate::Outcome;

const SAMPLES: &str = include_str!("format_1/samples.txt");

#[test]
fn each_released_type_reads_what_the_release_wrote_and_loses_nothing() -> Outcome {
    let written = rewrite(SAMPLES)?;
    assert_eq!(written.lines().count(), SAMPLES.lines().count());
    for (today, released) in written.lines().zip(SAMPLES.lines()) {
        assert_eq!(today, released);
    }
    Ok(())
}

#[test]
fn a_sample_whose_two_forms_differ_is_caught() {
    // As if the fields of a type had changed places.
    let swapped = "Ack\n[[{\"session\":3,\"number\":4}],42]\n0104032a\n";
    assert!(rewrite(&swapped.replace("0403", "0304")).is_ok());
    assert!(rewrite(swapped).is_err_and(|why| why.to_string().starts_with("Ack: JSON gives")));
}
