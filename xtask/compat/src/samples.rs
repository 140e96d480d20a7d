//! Prints a file of samples as these crates write them.

#[path = "../../../crates/zoa-content/tests/saves/samples/rewrite.rs"]
mod rewrite;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the file of samples")?;
    print!("{}", rewrite::rewrite(&std::fs::read_to_string(path)?)?);
    Ok(())
}
