//! How long the workbench takes over its slowest page.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use ureq::Agent;

use crate::alone::under;
use crate::table::Table;

/// How many pages of each kind are asked for.
const EACH: usize = 25;

pub fn workbench(table: &mut Table, zoa: &Path, packs: &[PathBuf]) -> Result<()> {
    if !table.wants("workbench") {
        return Ok(());
    }
    let (mut slowest, mut count) = ((0.0, String::new()), 0);
    for pack in packs {
        let mut server = Command::new(zoa)
            .arg("workbench")
            .arg(pack)
            .args(["--port", "0"])
            .stdout(Stdio::piped())
            .spawn()?;
        let mut lines = BufReader::new(server.stdout.take().context("no output")?).lines();
        let pages = lines
            .next()
            .context("no address")
            .and_then(|line| crawl(line?.rsplit(' ').next().unwrap_or_default()));
        server.kill().and_then(|()| server.wait())?;
        let (name, pages) = (pack.file_stem().unwrap_or_default().display(), pages?);
        count += pages.len();
        let (path, time) =
            pages.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).context("no page")?;
        eprintln!("{name}: {path} took {time:.3} s");
        if time > slowest.0 {
            slowest = (time, name.to_string());
        }
    }
    under(
        table,
        &format!("workbench, the slowest of {count} pages ({})", slowest.1),
        slowest.0,
        0.3,
    );
    Ok(())
}

/// Follows links from the overview. Each page is timed once, as a first visit, with nothing cached for it.
fn crawl(origin: &str) -> Result<Vec<(String, f64)>> {
    let agent: Agent = Agent::config_builder().proxy(None).build().into();
    let (mut pages, mut kinds, mut next) =
        (vec![("/".to_owned(), 0.0), ("/search?q=e".into(), 0.0)], HashMap::new(), 0);
    while let Some((path, time)) = pages.get_mut(next) {
        let start = Instant::now();
        let page = agent
            .get(format!("{origin}{path}"))
            .call()
            .context(path.clone())?
            .body_mut()
            .read_to_string()?;
        (*time, next) = (start.elapsed().as_secs_f64(), next + 1);
        for link in page.split("href=\"/").skip(1).filter_map(|rest| rest.split(['"', '#']).next())
        {
            let link = format!("/{}", link.replace("&amp;", "&"));
            let seen =
                kinds.entry(link.split('?').next().unwrap_or_default().to_owned()).or_insert(0);
            if *seen < EACH
                && !link.starts_with("/assets")
                && pages.iter().all(|(other, _)| *other != link)
            {
                *seen += 1;
                pages.push((link, 0.0));
            }
        }
    }
    Ok(pages)
}
