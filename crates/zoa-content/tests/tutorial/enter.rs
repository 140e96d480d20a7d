// Moves the tutorial's program into a folder that holds the files which the tutorial has written.
{
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    std::fs::create_dir("arena")?;
    for block in include_str!("../../../../docs/tutorial.md").split("```toml\n# ").skip(1) {
        let (name, rest) = block.split_once('\n').ok_or("no name")?;
        std::fs::write(name, rest.split("```").next().unwrap_or_default())?;
    }
    folder
}
