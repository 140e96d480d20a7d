//! Reports as `zoa sim --json` gives them.

use serde_json::{Map, Value, json};
use zoa_sim::{ActorReport, Estimate, Spread};

use super::Played;
use crate::failure::Outcome;
use crate::output::say_json;

pub(super) fn print(all: &[Played]) -> Outcome {
    say_json(&all.iter().map(fight).collect::<Vec<_>>())
}

fn fight(played: &Played) -> Value {
    let report = &played.report;
    let bins =
        report.histogram.iter().map(|it| json!({ "from": it.from, "to": it.to, "runs": it.runs }));
    let notes =
        report.notes.iter().map(|it| json!({ "kind": it.kind(), "message": it.to_string() }));
    let actors = report.actors.iter().map(|it| (it.name.to_string(), actor(it)));
    let mut fight = json!({
        "name": played.name,
        "runs": report.runs,
        "wins": by_id(report.wins.iter().map(|(team, wins)| (team, *wins))),
        "draws": figure(report.draws),
        "length": spread(report.length),
        "actors": actors.collect::<Map<_, _>>(),
        "histogram": bins.collect::<Vec<_>>(),
        "shortest": report.shortest,
        "longest": report.longest,
        "notes": notes.collect::<Vec<_>>(),
    });
    for varied in &played.overrides {
        fight["vary"][varied.key()] = json!(varied.value());
    }
    if let Some(weights) = &played.weights {
        fight["weights"] = by_id(weights.stats.iter().map(|it| (&it.stat, it.per_point)));
    }
    fight
}

fn actor(actor: &ActorReport) -> Value {
    json!({
        "dps": spread(actor.dps),
        "dealt": figure(actor.dealt),
        "taken": figure(actor.taken),
        "healed": figure(actor.healed),
        "survives": figure(actor.survives),
        "damage": by_id(actor.damage.iter().map(|(id, it)| (id, it.total))),
        "blows": by_id(actor.damage.iter().map(|(id, it)| (id, it.blows))),
        "crits": by_id(actor.damage.iter().map(|(id, it)| (id, it.crits))),
        "uses": by_id(actor.uses.iter().map(|(id, it)| (id, *it))),
        "triggers": by_id(actor.triggers.iter().map(|(id, it)| (id, *it))),
        "uptime": by_id(actor.uptime.iter().map(|(id, it)| (id, *it))),
    })
}

fn figure(estimate: Estimate) -> Value {
    json!({ "mean": estimate.mean, "error": estimate.error })
}

fn spread(Spread { estimate, p5, p50, p95, .. }: Spread) -> Value {
    json!({ "mean": estimate.mean, "error": estimate.error, "p5": p5, "p50": p50, "p95": p95 })
}

fn by_id(figures: impl Iterator<Item = (impl ToString, Estimate)>) -> Value {
    figures.map(|(id, estimate)| (id.to_string(), figure(estimate))).collect::<Map<_, _>>().into()
}
