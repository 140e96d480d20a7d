use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};
use crate::output::{plain, say};
use crate::starter;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write to. It is made if it is missing, and no file in it is replaced
    dir: PathBuf,
}

pub(crate) fn run(Args { dir }: &Args) -> Outcome {
    let schema = zoa_content::json_schema();
    let files: Vec<_> = starter::CONTENT
        .into_iter()
        .chain([starter::SCENARIOS, starter::FIGHTS, ("zoa.schema.json", &schema)])
        .collect();
    if let Some(taken) =
        files.iter().map(|(name, _)| dir.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        let message = format!(
            "`{}` is already there, so nothing was written: choose another folder",
            taken.display()
        );
        return Err(Failure::WrongCall(message));
    }
    let mut written = Vec::new();
    if let Err(error) = write_all(dir, &files, &mut written) {
        // Half a pack would not load, and would stand in the way of a second try.
        written.into_iter().for_each(|path| _ = fs::remove_file(path));
        return Err(Failure::WrongCall(format!("cannot write to `{}`: {error}", dir.display())));
    }

    let dir = plain(&dir.display().to_string());
    let quoted = |path: String| if path.contains(' ') { format!("\"{path}\"") } else { path };
    let (pack, scenarios) = (
        quoted(dir.clone()),
        quoted(Path::new(&dir).join(starter::SCENARIOS.0).display().to_string()),
    );
    say(format!("Wrote {} files to {dir}. Edit them, and try:\n", files.len()))?;
    say(format!(
        "  zoa check {pack}\n  zoa test {pack}\n  zoa run {scenarios}\n  zoa sim {pack}\n  zoa odds {pack} wight\n  zoa workbench {pack}"
    ))
}

fn write_all(dir: &Path, files: &[(&str, &str)], written: &mut Vec<PathBuf>) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    for (name, text) in files {
        let mut file = File::create_new(dir.join(name))?;
        written.push(dir.join(name));
        file.write_all(text.as_bytes())?;
    }
    Ok(())
}
