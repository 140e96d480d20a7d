//! How long the workbench takes over its slowest page.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use ureq::Agent;

use crate::alone::under;
use crate::panning::pan;
use crate::table::Table;

/// How many pages of each kind are asked for.
const EACH: usize = 25;

/// A program, which is stopped when this is dropped.
pub struct Running(Child);

impl Running {
    /// Gives what the program prints after these words, up to the end of that line.
    pub fn start(command: &mut Command, words: &str) -> Result<(Self, String)> {
        let mut running = Self(command.stdout(Stdio::piped()).spawn()?);
        let output = BufReader::new(running.0.stdout.take().context("no output")?);
        let mut lines = output.lines().map_while(Result::ok);
        let rest = lines.find_map(|line| Some(line.split_once(words)?.1.to_owned()));
        thread::spawn(|| lines.count());
        Ok((running, rest.context("it did not start")?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn agent() -> Agent {
    Agent::config_builder().proxy(None).build().into()
}

struct Answer {
    pack: String,
    path: String,
    seconds: f64,
    /// Of its graph, if it has one.
    nodes: usize,
}

pub fn workbench(table: &mut Table, zoa: &Path, packs: &[PathBuf]) -> Result<()> {
    if !table.wants("workbench") || packs.is_empty() {
        return Ok(());
    }
    let (mut pages, mut keys, mut pans) = (Vec::new(), Vec::new(), Vec::new());
    for pack in packs {
        let mut command = Command::new(zoa);
        command.arg("workbench").arg(pack).args(["--port", "0"]);
        let (_server, origin) = Running::start(&mut command, "is at ")?;
        let name = pack.file_stem().unwrap_or_default().display().to_string();
        let own = crawl(&origin, &name)?;
        keys.extend(type_into_forms(&origin, &own)?);
        if let Some(tree) = own.iter().max_by_key(|it| it.nodes).filter(|it| it.nodes > 0) {
            let (frame, requests) = pan(&format!("{origin}{}", tree.path))?;
            eprintln!("{name}: a frame of {} nodes took {frame:.4} s", tree.nodes);
            pans.push((frame, requests, format!("{name}, {} nodes", tree.nodes)));
        }
        let Answer { path, seconds, .. } = slowest(&own)?;
        eprintln!("{name}: {path} took {seconds:.3} s");
        pages.extend(own);
    }
    for (answers, what) in [(pages, "pages"), (keys, "answers to typing")] {
        let Answer { pack, seconds, .. } = slowest(&answers)?;
        let row = format!("workbench, the slowest of {} {what} ({pack})", answers.len());
        under(table, &row, *seconds, 0.3);
    }
    if let Some((frame, _, tree)) = pans.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        under(table, &format!("workbench, a frame of panning a tree ({tree})"), *frame, 0.033);
        let requests: u64 = pans.iter().map(|(_, requests, _)| requests).sum();
        let row = "workbench, requests while panning";
        table.add([row, &requests.to_string(), "", "", "0"], requests == 0);
    }
    Ok(())
}

fn slowest(answers: &[Answer]) -> Result<&Answer> {
    answers.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no page")
}

/// Follows links from the overview. Each page is timed once, as a first visit.
fn crawl(origin: &str, pack: &str) -> Result<Vec<Answer>> {
    let agent = agent();
    let mut paths = vec!["/".to_owned(), "/search?q=e".into()];
    let mut kinds = HashMap::<String, usize>::new();
    let mut answers = Vec::new();
    while let Some(path) = paths.get(answers.len()).cloned() {
        let start = Instant::now();
        let answer = agent.get(format!("{origin}{path}")).call();
        let page = answer.context(path.clone())?.body_mut().read_to_string()?;
        let seconds = start.elapsed().as_secs_f64();
        for link in page.split("href=\"/").skip(1).filter_map(|rest| rest.split(['"', '#']).next())
        {
            let link = format!("/{}", link.replace("&amp;", "&"));
            let seen = kinds.entry(link.split('?').next().unwrap_or_default().into()).or_default();
            if *seen < EACH && !link.starts_with("/assets") && !paths.contains(&link) {
                *seen += 1;
                paths.push(link);
            }
        }
        let nodes = page.matches(" id=\"node-").count();
        answers.push(Answer { pack: pack.into(), path, seconds, nodes });
    }
    Ok(answers)
}

/// Sends each form with one key changed, as its page does after a keystroke. That checks the whole pack.
fn type_into_forms(origin: &str, pages: &[Answer]) -> Result<Vec<Answer>> {
    let agent = agent();
    let mut answers = Vec::new();
    for Answer { pack, path, .. } in pages {
        let Some((action, id)) = path.split_once('?').filter(|_| path.starts_with("/edit/")) else {
            continue;
        };
        let request = agent.post(format!("{origin}{action}"));
        let request = request.content_type("application/x-www-form-urlencoded");
        let start = Instant::now();
        request.send(format!("{id}&was=former")).context(path.clone())?.body_mut().read_to_vec()?;
        let seconds = start.elapsed().as_secs_f64();
        answers.push(Answer { pack: pack.clone(), path: path.clone(), seconds, nodes: 0 });
    }
    Ok(answers)
}
