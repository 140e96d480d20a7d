//! Loads the input as a pack, shows its faults, and works out its odds.

#![no_main]

use std::hint::black_box;

use zoa_content::Pack;
use zoa_content::world::loot::LootContext;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Pack::from_strings([("pack.toml", text)]) {
        Ok(pack) => {
            pack.warnings().iter().for_each(|warning| drop(black_box(warning.to_string())));
            // A table may fall back on many seeded rolls, which is slow but no fault.
            for odds in pack.rules().loot().odds(&LootContext::default()).take(4) {
                drop(black_box(odds));
            }
        }
        Err(faults) => drop(black_box(faults.to_string())),
    }
});
