//! The mechanics of `zoa_bench::hits` as callbacks, which the game calls around the same `World`.

use anyhow::{Context, Result, anyhow};
use mlua::{Function, Lua};
use zoa_bench::hits::{Duel, rules};
use zoa_bench::work::{Work, repeated};
use zoa_world::abilities::AbilityDefinition;
use zoa_world::stats::StatId;
use zoa_world::{Damage, HEALTH};

const CALLBACKS: &str = "
    return
        function(might, armor) return 10 + 0.5 * might + 0.1 * armor end,
        function(amount, fury) return amount * (1 + 0.01 * fury) end,
        function(amount, armor) return amount * 100 / (100 + armor) end,
        function(dealt) return 0.1 * dealt end,
        function(dealt) return dealt > 20 end
";

/// Its errors cannot be sent between threads.
fn told(error: mlua::Error) -> anyhow::Error {
    anyhow!("{error}")
}

pub fn hit() -> Result<Work> {
    let lua = Lua::new();
    let callbacks: (Function, Function, Function, Function, Function) =
        lua.load(CALLBACKS).eval().map_err(told)?;
    let (damage, on_dealing, on_taking, steal, procs) = callbacks;
    let mut duel = Duel::new(rules().ability(AbilityDefinition::builder("strike")))?;
    let [might, fury, armor] = ["might", "fury", "armor"].map(StatId::new);
    repeated(move |_| {
        // The functions last only as long as their state does.
        let _ = &lua;
        duel.world.act(duel.attacker, &mut duel.events).activate_on(&duel.strike, duel.defender)?;
        let attacker = duel.world.actor(duel.attacker)?;
        let might = attacker.stat(&might).context("no might")?;
        let fury = attacker.stat(&fury).context("no fury")?;
        let armor = duel.world.actor(duel.defender)?.stat(&armor).context("no armor")?;

        let amount: f64 = damage.call((might, armor)).map_err(told)?;
        let amount: f64 = on_dealing.call((amount, fury)).map_err(told)?;
        let amount: f64 = on_taking.call((amount, armor)).map_err(told)?;
        let blow = Damage::new(amount).by(duel.attacker);
        let dealt =
            duel.world.act(duel.defender, &mut duel.events).damage(blow)?.context("no blow")?.dealt;

        let stolen: f64 = steal.call(dealt).map_err(told)?;
        duel.world.act(duel.attacker, &mut duel.events).restore(HEALTH, stolen)?;
        if procs.call(dealt).map_err(told)? {
            duel.chill()?;
        }
        duel.stolen()
    })
}
