//! Packs and saves of any size.

use std::fmt::Write;

use anyhow::{Result, anyhow};
use zoa_content::Pack;
use zoa_world::loot::LootContext;
use zoa_world::{World, WorldSave};

use crate::crowds::typical_world;
use crate::work::{Work, repeated};

/// It has more of each kind than any real game's pack that ZOA has been tried on. Files of different
/// numbers define different ids, and the first declares what all of them use.
pub fn file(number: usize) -> Result<String> {
    let mut text = String::new();
    if number == 0 {
        writeln!(
            text,
            "stats.might.base = 1\nresources.mana.max = 100\nresources.health.max = 100"
        )?;
    }
    let ids = |count: usize| number * count..(number + 1) * count;
    for it in ids(1000) {
        writeln!(
            text,
            "[conditions.c{it}]\nduration = 4\nmodifiers = [{{ stat = 'might', percent = 0.1 }}]"
        )?;
        writeln!(
            text,
            "[abilities.a{it}]\ncooldown = [9, 8, 7]\ndamage = 5\ntarget_conditions = ['c{it}']"
        )?;
        writeln!(text, "costs = [{{ resource = 'mana', amount = [50, 60, 70] }}]")?;
    }
    let root = ids(3000).start;
    writeln!(
        text,
        "[trees.t{number}]\ncurrency = 'p'\n[trees.t{number}.nodes]\nn{root}.start = true"
    )?;
    for it in ids(3000).skip(1) {
        writeln!(
            text,
            "n{it} = {{ links = ['n{}'], modifiers = [{{ stat = 'might', flat = 1 }}] }}",
            root + (it - root) * 2 / 3
        )?;
    }
    for it in ids(500) {
        // Each fifth table holds items, and the four after it each draw on the one before.
        let nested = (it % 5 > 0).then(|| format!("{{ table = 'l{}' }}", it - 1));
        let items =
            (0..10).map(|item| format!("{{ item = 'i{}', weight = {} }}", it * 4 + item, item + 1));
        writeln!(
            text,
            "[loot.l{it}]\nentries = [{}]",
            items.chain(nested).collect::<Vec<_>>().join(", ")
        )?;
    }
    Ok(text)
}

/// So many of those files, each with its name.
fn files(count: usize) -> Result<Vec<(String, String)>> {
    (0..count).map(|number| Ok((format!("{number}.toml"), file(number)?))).collect()
}

pub fn loaded(files: &[(String, String)]) -> Result<Pack> {
    let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    Pack::from_strings(files).map_err(|faults| anyhow!("{faults}"))
}

pub fn loading(size: usize) -> Result<Work> {
    let files = files(size)?;
    repeated(move |_| Ok(loaded(&files)?.rules().abilities().len() as f64))
}

pub fn odds(size: usize) -> Result<Work> {
    let pack = loaded(&files(size)?)?;
    repeated(move |_| {
        pack.rules()
            .loot()
            .odds(&LootContext::new())
            .map(|odds| Ok(odds?.awards.len() as f64))
            .sum()
    })
}

/// To bytes and back, for 5,000 actors at size 1.
pub fn saving(size: usize) -> Result<Work> {
    let world = typical_world(size * 5000)?;
    repeated(move |_| {
        let save = WorldSave::from_bytes(world.save().to_bytes())?;
        Ok(World::load(world.rules(), &save, &mut Vec::new()).0.actors().count() as f64)
    })
}
