//! The rows that hold ZOA against what a game would use instead.

use std::path::PathBuf;

use anyhow::Result;
use zoa_bench::work::{ACTORS, FRAMES, LONG_TIMERS, SHORT_TIMERS, Timers, USERS, Work};
use zoa_bench::{abilities, content, crowds, fights, formulas, hits, items, loot, stats};
use zoa_content::Pack;

use crate::peers;
use crate::table::{Proof, Side, Table};

/// The peers count in `f32`.
const SAME: Proof = Proof { repeats: 64, tolerance: 1e-6 };
/// Twenty seconds, in which each timer ends at least once.
const SAME_COUNT: Proof = Proof { repeats: 20, tolerance: 0.0 };
/// The sides draw differently, so only their means can agree.
const SAME_MEAN: Proof = Proof { repeats: 1_000_000, tolerance: 0.005 };
/// They add the same blows up in another order.
const SAME_DAMAGE: Proof = Proof { repeats: 1, tolerance: 1e-9 };

pub fn stats(table: &mut Table) -> Result<()> {
    let sides: [Side<'_>; 3] = [
        ("ZOA", &stats::read),
        ("bevy_gauge", &peers::stats::gauge_read),
        ("game_stat", &peers::stats::game_stat_read),
    ];
    table.race("read a stat", &sides, SAME, 1, 5.0)?;
    let sides: [Side<'_>; 2] = [("that part", &stats::read_from_an_array), sides[1]];
    table.bound("read a stat: from an array, by its index", sides, Some(SAME), 1)?;
    let sides: [Side<'_>; 3] = [
        ("ZOA", &stats::add_remove_read),
        ("bevy_gauge", &peers::stats::gauge_add_remove_read),
        ("game_stat", &peers::stats::game_stat_add_remove_read),
    ];
    table.race("add a modifier, remove it, read", &sides, SAME, 1, 2.0)?;
    let sides: [Side<'_>; 2] =
        [("ZOA", &stats::evaluate), ("filter, sort, fold", &peers::stats::filter_sort_fold)];
    table.race("evaluate 8 of 32 modifiers", &sides, SAME, 1, 2.0)?;

    let sides: [Side<'_>; 4] = [
        ("ZOA", &formulas::evaluate),
        ("fasteval", &peers::formulas::fasteval),
        ("exmex", &peers::formulas::exmex),
        ("evalexpr", &peers::formulas::evalexpr),
    ];
    table.race("a formula of 5 names and 8 operations", &sides, SAME, 1, 1.5)?;
    let sides: [Side<'_>; 2] = [
        ("ZOA", &formulas::change_and_read),
        ("bevy_gauge", &peers::formulas::gauge_change_and_read),
    ];
    table.race("change a stat, read its 3 formulas", &sides, SAME, 1, 2.0)
}

pub fn timers(table: &mut Table) -> Result<()> {
    type Peer = (&'static str, fn(Timers) -> Result<Work>);
    let leafwing: Peer = ("leafwing_abilities", peers::abilities::cooldowns);
    let alchemy: Peer = ("bevy_alchemy", peers::conditions::conditions);
    let frames = ACTORS * FRAMES as usize;
    for (what, world, peer, timers, target) in [
        ("8 cooldowns", crowds::cooldowns as fn(Timers) -> _, leafwing, LONG_TIMERS, 20.0),
        ("8 cooldowns", crowds::cooldowns, leafwing, SHORT_TIMERS, 2.0),
        ("4 conditions", crowds::conditions, alchemy, LONG_TIMERS, 10.0),
        ("4 conditions", crowds::conditions, alchemy, SHORT_TIMERS, 2.0),
    ] {
        let row = format!("an actor's frame, {what} of {}", timers.name);
        let peer: Side<'_> = (peer.0, &|| peer.1(timers));
        let ours: Side<'_> = ("ZOA", &|| crowds::running_timers(world(timers)?));
        table.race(&row, &[ours, peer], SAME_COUNT, frames, target)?;
        let in_cache = || crowds::running_timers_in_cache(world(timers)?);
        let row = format!("{row}: with its actors in the cache");
        table.bound(&row, [("that part", &in_cache), peer], Some(SAME_COUNT), frames)?;
    }
    Ok(())
}

pub fn abilities(table: &mut Table) -> Result<()> {
    let peer: Side<'_> = ("leafwing_abilities", &peers::abilities::use_ability);
    let sides = [("ZOA", &abilities::lone as _), peer];
    table.race("use an ability, alone with a pool", &sides, SAME, USERS, 1.0)?;
    let sides = [("that part", &abilities::only_paying as _), peer];
    table.bound("use an ability, alone: only paying from the pool", sides, Some(SAME), USERS)?;
    let sides = [("ZOA", &abilities::through_an_actor as _), peer];
    table.race("use an ability through an actor", &sides, SAME, USERS, 0.5)?;
    let sides = [("that part", &abilities::lone_with_events as _), peer];
    table.bound("use an ability: alone, and copy its four events", sides, Some(SAME), USERS)
}

pub fn hits(table: &mut Table) -> Result<()> {
    let ours: Side<'_> = ("ZOA", &hits::as_content);
    let plain: Side<'_> = ("plain numbers", &hits::with_plain_numbers);
    let scripted: Side<'_> = ("Luau callbacks", &peers::scripts::hit);
    table.race("a hit with mechanics", &[ours, scripted], SAME, 1, 5.0)?;
    table.bound(
        "a hit: its three actions, with plain numbers",
        [plain, scripted],
        Some(SAME),
        1,
    )?;
    table.overhead("that hit, beside its three actions", [ours, plain], SAME, 2.0)?;
    let sides: [Side<'_>; 2] = [("that part", &hits::with_no_formulas), plain];
    table.least_overhead("that hit, beside its three actions: with no formula", sides, SAME)?;
    let sides: [Side<'_>; 2] = [("ZOA", &hits::beside_other_triggers), ("none", ours.1)];
    table.overhead("that hit, among 100 other triggers", sides, SAME, 1.2)
}

pub fn loot(table: &mut Table) -> Result<()> {
    for entries in [8, 64, 1024] {
        let sides: [Side<'_>; 3] = [
            ("ZOA", &|| loot::pick(entries)),
            ("WeightedIndex", &|| peers::loot::weighted_index(entries)),
            ("WeightedAliasIndex", &|| peers::loot::alias_table(entries)),
        ];
        table.race(&format!("pick from {entries}"), &sides, SAME_MEAN, 1, 1.0)?;
    }
    let sides: [Side<'_>; 2] = [("ZOA", &loot::flat), ("lootr", &peers::loot::flat)];
    table.race("roll 64 flat", &sides, SAME_MEAN, 1, 3.0)?;
    let sides: [Side<'_>; 2] = [("ZOA", &loot::nested), ("lootr", &peers::loot::nested)];
    table.race("roll 4×4×4 nested", &sides, SAME_MEAN, 1, 15.0)
}

/// On a generated catalog, and on each of the packs that has affixes to roll.
pub fn items(table: &mut Table, packs: &[PathBuf]) -> Result<()> {
    let row = "roll a rare item";
    let mut loaded =
        vec![("generated".into(), content::loaded(&[("items.toml".into(), items::pack()?)])?)];
    for path in packs {
        // The rows of the command take packs with faults too.
        if let Ok(pack) = Pack::load(path) {
            loaded.push((path.file_stem().unwrap_or_default().to_string_lossy(), pack));
        }
    }
    for (name, pack) in &loaded {
        let catalog = pack.rules().items();
        if items::Request::of(catalog).is_some() {
            let sides: [Side<'_>; 2] = [
                ("ZOA", &|| items::roll(catalog)),
                ("WeightedIndex", &|| peers::items::weighted_index(catalog)),
            ];
            let row = format!("{row}, of {} affixes ({name})", catalog.affixes().len());
            table.race(&row, &sides, SAME_MEAN, 1, 5.0)?;
            let sides: [Side<'_>; 2] = [("that part", &|| items::only_storing(catalog)), sides[1]];
            table.bound(&format!("{row}: only storing it"), sides, None, 1)?;
        }
    }
    Ok(())
}

pub fn fights(table: &mut Table) -> Result<()> {
    let on_one_thread = || fights::simulated(1);
    let sides: [Side<'_>; 2] = [("ZOA", &on_one_thread), ("a bare world", &fights::bare)];
    table.overhead("zoa sim, 200 runs of a caster's five minutes", sides, SAME_DAMAGE, 1.5)?;
    let sides: [Side<'_>; 2] = [("ZOA", &|| fights::simulated(2)), ("one", &on_one_thread)];
    table.race("zoa sim, the same on two threads", &sides, SAME_DAMAGE, 1, 1.8)
}
