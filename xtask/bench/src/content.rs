//! Packs and saves of any size.

use std::fmt::Write;

use anyhow::{Result, anyhow};
use zoa_content::Pack;
use zoa_world::loot::LootContext;
use zoa_world::{World, WorldSave};

use crate::crowds::typical_world;
use crate::work::{Work, repeated};

/// At size 1, it has more of each kind than any real game's pack that ZOA has been tried on.
pub fn pack(size: usize) -> Result<String> {
    let mut text = String::from(
        "stats.might.base = 1\nresources.mana.max = 100\nresources.health.max = 100\n",
    );
    for it in 0..size * 1000 {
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
    writeln!(text, "[trees.t]\ncurrency = 'p'\n[trees.t.nodes]\nn0.start = true")?;
    for it in 1..size * 3000 {
        writeln!(
            text,
            "n{it} = {{ links = ['n{}'], modifiers = [{{ stat = 'might', flat = 1 }}] }}",
            it * 2 / 3
        )?;
    }
    for it in 0..size * 500 {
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

fn loaded(text: &str) -> Result<Pack> {
    Pack::from_strings([("pack.toml", text)]).map_err(|faults| anyhow!("{faults}"))
}

pub fn loading(size: usize) -> Result<Work> {
    let text = pack(size)?;
    repeated(move |_| Ok(loaded(&text)?.rules().abilities().len() as f64))
}

pub fn odds(size: usize) -> Result<Work> {
    let pack = loaded(&pack(size)?)?;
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
