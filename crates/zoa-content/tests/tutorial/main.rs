//! The tutorial's program, beside the files that the tutorial writes. It is alone here, since it
//! changes the working folder.

use std::{env, fs};

mod program {
    include!("program.rs");

    pub(crate) const MAIN: fn() -> Result<(), Box<dyn std::error::Error>> = main;
}

#[test]
fn the_tutorials_program_plays_its_pack() -> Result<(), Box<dyn std::error::Error>> {
    let (page, folder) = (include_str!("../../../../docs/tutorial.md"), tempfile::tempdir()?);
    assert_eq!(
        Vec::from_iter(page.split("```rust\n").skip(1).flat_map(|rest| rest.split("```").next())),
        [include_str!("program.rs")]
    );
    env::set_current_dir(&folder)?;
    fs::create_dir("arena")?;
    for block in page.split("```toml\n# ").skip(1) {
        let (name, rest) = block.split_once('\n').ok_or("no name")?;
        fs::write(name, rest.split("```").next().unwrap_or_default())?;
    }
    (program::MAIN)()
}
