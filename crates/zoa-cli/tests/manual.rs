//! Every command in the manual and in `--help` is run as it stands there.

use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// `cargo xtask ci --full` is these, or runs them. Only the benchmark's timings are left to a person.
const ELSEWHERE: [&str; 2] = ["cargo xtask ", "cargo install --path crates/zoa-cli"];

/// Gives whether it succeeded, and what it printed.
fn run(folder: &Path, line: &str) -> Outcome<(bool, String)> {
    let words = shlex::split(line)
        .filter(|words| words.first().is_some_and(|it| it == "zoa"))
        .ok_or(format!("nothing runs `{line}`"))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_zoa"));
    command.args(&words[1..]).current_dir(folder).env_remove("CLICOLOR_FORCE");
    if words[1] == "workbench" && !line.contains("--help") {
        let mut server = command.stdout(Stdio::piped()).spawn()?;
        let first =
            BufReader::new(server.stdout.take().ok_or("no output")?).lines().next().transpose();
        server.kill().and_then(|()| server.wait())?;
        return Ok(first?
            .map_or((false, String::new()), |line| (line.contains("http://127.0.0.1:"), line)));
    }
    let output = command.output()?;
    let printed = String::from_utf8([output.stderr, output.stdout].concat())?.replace('\\', "/");
    // On a slow machine, a fight says how long it will take.
    let lines = printed.split_inclusive('\n').filter(|line| !line.ends_with(" to go\n"));
    Ok((output.status.success(), lines.collect()))
}

/// Whether `shown` is all that was printed, where a line of `…` stands for any lines.
fn is_excerpt(shown: &str, printed: &str) -> bool {
    let Some((head, shown_after)) = shown.split_once("…\n") else {
        return shown.trim_end() == printed.trim_end();
    };
    let Some(rest) = printed.strip_prefix(head) else { return false };
    rest.match_indices('\n').any(|(end, _)| is_excerpt(shown_after, &rest[end + 1..]))
}

#[test]
fn an_excerpt_leaves_lines_out_only_where_it_says_so() {
    let printed = "a\nb\nc\nd\n";
    assert!(["a\nb\nc\nd", "a\n…\nd\n", "a\n…\nc\n…\n"].iter().all(|it| is_excerpt(it, printed)));
    assert!(
        !["a\nd\n", "b\n…\n", "a\n…\nc\n", "a\n…\nx\n…\n"].iter().any(|it| is_excerpt(it, printed))
    );
}

/// A block of `sh` must succeed, and one of `console` must print what it shows. One of `toml` that
/// starts with its file's name is written there.
fn follow(page: &str) -> Outcome<usize> {
    let (folder, mut count) = (tempfile::tempdir()?, 0);
    if page.contains(" my-game") && !page.contains("\nzoa init my-game") {
        run(folder.path(), "zoa init my-game")?;
    }
    for (language, text) in
        page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        match (language, text.split_once('\n').unwrap_or_default()) {
            ("toml", (first, rest)) if first.starts_with("# arena/") => {
                fs::create_dir_all(folder.path().join("arena"))?;
                fs::write(folder.path().join(&first[2..]), rest)?;
            }
            ("sh", _) => {
                for line in
                    text.lines().filter(|line| !ELSEWHERE.iter().any(|it| line.starts_with(it)))
                {
                    let (is_ok, printed) =
                        run(folder.path(), &line.replace("cargo run --", "zoa"))?;
                    assert!(is_ok, "{line}\n{printed}");
                    count += 1;
                }
            }
            ("console", (first, shown)) => {
                let printed = run(folder.path(), first.trim_start_matches("$ "))?.1;
                assert!(
                    is_excerpt(shown, &printed),
                    "{first} should print\n{shown}\nnot\n{printed}"
                );
                count += 1;
            }
            _ => {}
        }
    }
    Ok(count)
}

#[test]
fn the_commands_of_each_page_do_what_it_says() -> Outcome {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut paths = vec![root.join("README.md"), root.join("crates/zoa-cli/README.md")];
    paths.extend(fs::read_dir(root.join("docs"))?.flatten().map(|entry| entry.path()));
    let pages = paths.iter().filter(|path| path.extension() == Some("md".as_ref()));
    let count = pages.map(|path| follow(&fs::read_to_string(path)?)).sum::<Outcome<usize>>()?;
    assert!(count > 15, "{count}");
    Ok(())
}

#[test]
fn each_command_has_examples_in_its_help_and_they_run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let help = run(folder.path(), "zoa --help")?.1;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    fs::write(folder.path().join("monsters.csv"), "name,hp\norc,15")?;
    let names: Vec<_> = listed.filter(|name| *name != "help").collect();
    for name in &names {
        let help = run(folder.path(), &format!("zoa {name} --help"))?.1;
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  zoa ")).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let (is_ok, printed) = run(folder.path(), example)?;
            assert!(is_ok, "{example}\n{printed}");
        }
    }
    assert!(names.len() > 12);
    Ok(())
}
