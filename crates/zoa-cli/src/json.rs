//! Events and actors as `zoa run --json` gives them.

use serde_json::{Map, Value, json};
use zoa_content::EVENT_KINDS;
use zoa_world::{Actor, DamageReport, Event, EventKind, Why};

use zoa_workbench::words::log::Names;

/// `None` for the kinds that only a log tells of.
pub(crate) fn event(event: &Event, names: &Names) -> Option<Value> {
    let details = match &event.kind {
        EventKind::Damaged(report) => blow(report, names),
        EventKind::Triggered { on, .. } | EventKind::Prevented { on, .. } => json!({ "on": on }),
        EventKind::Runaway { on, .. } => json!({ "on": on }),
        EventKind::Signalled { value, from, .. } => {
            json!({ "value": value, "from": from.map(|actor| names.actor(actor)) })
        }
        EventKind::Equipped { place, .. } | EventKind::Unequipped { place, .. } => {
            json!({ "slot": place.slot, "place": place.number })
        }
        EventKind::Why(why) => match &**why {
            Why::Blow(terms) => json!({ "terms": terms }),
            Why::Passed { on, reason, .. } => json!({ "on": on, "reason": reason }),
            _ => return None,
        },
        kind if EVENT_KINDS.contains(&kind.name()) => json!({}),
        _ => return None,
    };
    let mut fields = Map::new();
    fields.insert("at".into(), json!(event.at.as_secs()));
    fields.insert("actor".into(), json!(names.actor(event.actor)));
    fields.insert("kind".into(), json!(event.kind.name()));
    fields.insert("id".into(), json!(event.kind.id()));
    if let Value::Object(details) = details {
        fields.extend(details);
    }
    Some(fields.into())
}

fn blow(report: &DamageReport, names: &Names) -> Value {
    json!({
        "by": report.raw.attacker.map(|actor| names.actor(actor)),
        "cause": report.raw.cause.id(),
        "type": report.raw.damage_type,
        "crit": report.raw.is_crit,
        "raw": report.raw.amount,
        "amount": report.absorbed + report.dealt + report.excess,
        "absorbed": report.absorbed,
        "dealt": report.dealt,
        "excess": report.excess,
    })
}

pub(crate) fn dump(actor: &Actor) -> Value {
    let mut dump = json!(actor.dump());
    for ability in actor.rules().abilities().keys() {
        if let Some(tooltip) = actor.tooltip(ability.clone()) {
            dump["abilities"][ability.as_str()]["tooltip"] = tooltip.into();
        }
    }
    dump
}
