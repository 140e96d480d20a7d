use serde_json::Value;
use zoa_world::abilities::AbilityPhase;

use super::{
    Key, at_least, by_id, count, either, flag, list, number, pack, table, text, whole, word,
};
use crate::scenario::{EVENT_KINDS, Part, REASONS};

pub(super) fn top_level() -> [Key; 2] {
    let actor = table([
        ("unit", text(), "A unit to spawn from."),
        ("stats", by_id(number()), "Bases to set."),
        ("abilities", list(text()), "Abilities to grant."),
        ("conditions", list(text()), "Conditions to apply."),
    ]);
    let scenario = table([
        ("name", text(), "What it shows."),
        ("seed", count(0), "Seeds every roll. Default 0."),
        ("actors", by_id(actor), "Who is in it, by name. Default: one, hero."),
        ("steps", list(step()), "What happens, in order."),
    ]);
    [
        (
            "content",
            list(text()),
            "In a scenario file: the packs to play against, from its folder.",
        ),
        ("scenario", list(scenario), "In a scenario file: the scenarios."),
    ]
}

fn step() -> Value {
    let cause = word(&[
        "player",
        "damage",
        "move",
        "other_ability",
        "weapon_switch",
        "blocked",
        "forced",
        "exhausted",
    ]);
    table([
        ("at", at_least(0.0), "When, in seconds. Default: the time reached so far."),
        ("actor", text(), "Who. Default: the first."),
        ("times", count(1), "Repeats the action."),
        ("every", at_least(0.0), "Seconds between repeats. Default 0."),
        ("refused", word(&REASONS), "The action must be refused, for this reason."),
        ("expect", expect(), "What must be true after the action."),
        ("use", text(), "Uses an ability."),
        ("target", text(), "With use: on whom."),
        ("release", text(), "Fires a charged ability."),
        ("cancel", text(), "Cancels an ability."),
        ("cause", cause, "With cancel. Default player."),
        ("grant", text(), "Grants an ability."),
        ("revoke", text(), "Revokes an ability."),
        ("rank", count(1), "With grant."),
        ("source", text(), "With grant, revoke or apply. Default game."),
        ("reduce_cooldown", text(), "Shortens an ability's cooldown or, without by, resets it."),
        ("by", at_least(0.0), "With reduce_cooldown: seconds."),
        ("apply", text(), "Applies a condition."),
        ("duration", at_least(0.0), "With apply: seconds, in place of its own."),
        ("magnitude", number(), "With apply. Default 1."),
        ("stacks", count(1), "With apply. Default 1."),
        ("dispel", text(), "Removes the conditions that match a name, newest first."),
        ("limit", count(0), "With dispel: at most this many."),
        ("modify", pack::modifier(), "Adds a modifier."),
        ("remove_source", text(), "Removes a source's modifiers, conditions and grants."),
        ("set_base", by_id(number()), "Sets bases."),
        ("restore", by_id(number()), "Adds to pools, or takes from them."),
        ("damage", number(), "Deals damage."),
        ("type", text(), "With damage: its type."),
        ("xp", by_id(number()), "Gives experience, by track."),
        ("set_xp", by_id(count(0)), "Sets total experience, by track."),
        ("give_points", by_id(whole()), "Gives points, or takes them, by currency."),
        ("buy", text(), "Buys a rank of a node."),
        ("refund", text(), "Refunds a rank of a node."),
        ("respec", text(), "Refunds a whole tree."),
        ("cascade", flag(), "With refund or respec: also refunds what depends on it."),
    ])
}

fn expect() -> Value {
    let shape = |field: &str| match field {
        "active" => flag(),
        "phase" => word(&[&AbilityPhase::ALL.map(AbilityPhase::name)[..], &["none"]].concat()),
        _ => number(),
    };
    let parts = Part::ALL.map(|(key, part)| {
        let fields = table(
            part.fields().iter().map(|field| (*field, shape(field), "Numbers match within 1e-6.")),
        );
        (
            key,
            by_id(either(shape(part.fields()[0]), fields)),
            "By id: a table of fields, or the first field's value.",
        )
    });
    let events = table(EVENT_KINDS.map(|kind| (kind, by_id(count(0)), "By id: how many so far.")));
    table(parts.into_iter().chain([(
        "events",
        events,
        "How many events the actor has had, by kind.",
    )]))
}
