use serde_json::{Value, json};

use super::{
    Key, at_least, by_id, count, either, flag, list, number, ranked, requiring, table, text, whole,
    word,
};
use crate::warning::CODES;

pub(super) fn sections() -> [Key; 8] {
    [
        ("stats", by_id(stat()), "Numbers that modifiers change."),
        ("resources", by_id(requiring(&["max"], resource())), "Pools, such as health and mana."),
        ("conditions", by_id(condition()), "Buffs, debuffs and states."),
        ("diminishing", by_id(diminishing()), "Categories of diminishing returns."),
        ("abilities", by_id(ability()), "What actors can do."),
        ("damage_types", by_id(damage_type()), "What resists each type of damage."),
        ("loot", by_id(loot_table()), "Loot tables."),
        ("settings", settings(), "Settings of the whole pack."),
    ]
}

fn settings() -> Value {
    let allowance = table([
        ("code", word(&CODES), "The warning's code, which it shows in brackets."),
        (
            "at",
            text(),
            "The keys that its message starts with, or a sheet's file. Default: anywhere.",
        ),
    ]);
    table([
        ("loot_max_depth", count(0), "How deep loot tables may nest, up to 64. Default 8."),
        ("ignore", list(text()), "Patterns of files to leave out, from the pack's top folder."),
        ("allow", list(requiring(&["code"], allowance)), "Warnings to silence."),
    ])
}

pub(super) fn definition(keys: impl IntoIterator<Item = Key>) -> Value {
    table(keys.into_iter().chain([(
        "extra",
        json!({ "type": "object" }),
        "The game's own data, such as icons and sounds.",
    )]))
}

fn seconds() -> Value {
    at_least(0.0)
}

fn period() -> Value {
    at_least(0.001)
}

fn chance() -> Value {
    json!({ "type": "number", "minimum": 0, "maximum": 1 })
}

fn stat() -> Value {
    definition([
        ("base", number(), "Where the formula starts. Default 0."),
        ("from", by_id(number()), "Other stats that feed its base, each with a factor."),
        ("round", word(&["down", "up", "nearest"]), "Rounds the value, after the formula."),
        ("min", number(), "The least that it reads as."),
        ("max", number(), "The most that it reads as."),
        ("about", text(), "A line for tooltips."),
    ])
}

fn resource() -> Value {
    definition([
        ("max", number(), "The base of its cap, the stat max_NAME."),
        (
            "regen",
            number(),
            "The base of what it regains each second, the stat NAME_regen. Default 0.",
        ),
        ("start", at_least(0.0), "What it starts at. Default: full."),
        ("regen_delay", seconds(), "Seconds that regaining waits after a loss. Default 0."),
        (
            "on_max_change",
            word(&["clamp", "ratio", "shift"]),
            "What a changed cap does to the value. Default clamp.",
        ),
        ("on_empty", text(), "A condition to apply when it reaches 0."),
        ("absorbs", flag(), "Whether it takes damage before health does."),
    ])
}

pub(super) fn modifier() -> Value {
    let keys = [
        ("stat", text(), "The stat that it changes."),
        ("flat", number(), "Added, before percents and mores."),
        ("percent", number(), "Summed with the other percents: 0.2 is +20%."),
        ("more", number(), "Multiplies by 1 + this."),
        (
            "group",
            text(),
            "Modifiers of one group do not add up: the best bonus and the worst penalty apply.",
        ),
        ("add", number(), "A step: added on its own, and then multiplied."),
        ("multiply", number(), "A step: multiplies on its own. 0 counts as 1."),
        ("set", number(), "Replaces the value."),
        ("order", whole(), "Lower orders are worked out first. Default 0."),
        ("source", text(), "In a scenario only: what gives it."),
        ("seconds", seconds(), "In a scenario only: how long it lasts."),
    ];
    requiring(&["stat"], table(keys))
}

fn condition() -> Value {
    let reapply = word(&["reset", "keep", "extend", "longest", "pandemic"]);
    definition([
        ("name", text(), "What players see it called."),
        ("about", text(), "A line for tooltips."),
        ("tags", list(text()), "Further names that it answers to. cc.stun also answers to cc."),
        ("duration", period(), "Seconds. Default: endless."),
        ("duration_stat", text(), "A stat of the holder that multiplies the duration."),
        ("modifiers", list(modifier()), "What each stack gives."),
        (
            "instances",
            word(&["one", "per_source", "separate"]),
            "How many a holder can have. Default one.",
        ),
        ("max_stacks", count(1), "The cap on stacks, or on separate instances. Default 1."),
        ("reapply", reapply, "What applying it again does to the time left. Default reset."),
        ("max_duration", period(), "Caps the time left after any application."),
        (
            "keep_magnitude",
            word(&["newest", "oldest", "highest"]),
            "Which magnitude stays. Default newest.",
        ),
        (
            "expire",
            word(&["all", "one_stack"]),
            "What it loses when its time runs out. Default all.",
        ),
        ("overflow", text(), "The condition that it turns into past max_stacks."),
        ("tick_every", period(), "Seconds between ticks."),
        ("tick_on_apply", flag(), "Whether a new instance also ticks at once."),
        ("partial_tick", flag(), "Whether expiring between beats gives a last, smaller tick."),
        ("tick_damage", number(), "The damage of a tick, × stacks × magnitude."),
        ("tick_type", text(), "The type of that damage."),
        ("tick_restore", by_id(number()), "What a tick restores, × stacks × magnitude."),
        ("requires", list(text()), "Each must be in force, or it is refused."),
        ("immune_to", list(text()), "While it is in force, these are refused."),
        ("removes", list(text()), "These are removed when it lands."),
        ("suppressed_by", list(text()), "It is not in force while one of these is present."),
        ("group", text(), "Of a group's instances, one is in force."),
        ("priority", whole(), "Its rank in its group. Default 0."),
        ("diminishing", text(), "Its category of diminishing returns."),
        ("break_on_damage", flag(), "Whether damage to the holder removes it."),
        ("absorb", at_least(0.0), "Makes it a shield of this much, × stacks × magnitude."),
        ("grants", list(text()), "Abilities that its holder has while it is in force."),
    ])
}

fn diminishing() -> Value {
    let keys = [
        (
            "steps",
            list(at_least(0.0)),
            "What each application's duration is multiplied by, in turn.",
        ),
        ("reset", seconds(), "Seconds after the last instance until the count starts over."),
    ];
    requiring(&["steps", "reset"], definition(keys))
}

fn condition_rows() -> Value {
    let row = table([
        ("id", text(), "The condition."),
        ("duration", ranked(period()), "Seconds, in place of its own."),
        ("stacks", ranked(count(1)), "Default 1."),
        ("magnitude", ranked(number()), "Default 1."),
        ("scale_by", text(), "A stat of the user that multiplies the magnitude."),
        ("chance", ranked(chance()), "For target_conditions only. Default 1."),
    ]);
    list(either(text(), requiring(&["id"], row)))
}

fn amount() -> Value {
    let keys = [
        ("amount", ranked(number()), "The fixed part. Default 0."),
        ("up_to", ranked(number()), "Makes the fixed part uniform between amount and this."),
        ("dice", text(), "Dice to add, such as 2d6."),
        ("from", by_id(number()), "Each coefficient × the user's stat is added."),
        ("scale_by", text(), "A stat of the user that multiplies the sum."),
        ("type", text(), "For damage only: its type."),
        ("crit", flag(), "For damage only: whether it can crit. Default true."),
    ];
    either(ranked(number()), table(keys))
}

fn ability() -> Value {
    let cost = table([
        ("resource", text(), "What it is paid from."),
        ("amount", ranked(number()), "How much."),
        ("per_tick", flag(), "Whether it is paid at each tick, instead of once."),
        ("scale_by", text(), "A stat of the user that multiplies it."),
    ]);
    let cancel = word(&[
        "during_cast",
        "during_active",
        "on_damage",
        "on_move",
        "on_other_ability",
        "on_weapon_switch",
        "on_blocked",
        "freely_cancellable",
        "fragile",
    ]);
    let category = word(&["instant", "channeled", "charged", "toggle", "passive"]);
    definition([
        ("name", text(), "What players see it called."),
        ("about", text(), "A line for tooltips."),
        ("tags", list(text()), "The game's own labels."),
        ("category", category, "How it is used. Default instant."),
        ("cast_time", ranked(seconds()), "Seconds of wind-up before it fires."),
        ("active_duration", ranked(seconds()), "Seconds that its effect goes on."),
        ("recovery_time", ranked(seconds()), "Seconds that its user stays committed afterwards."),
        ("cooldown", ranked(seconds()), "Seconds until it can be used again."),
        ("max_charges", ranked(whole()), "How many uses it can bank. Default 1."),
        (
            "charge_regen_time",
            ranked(seconds()),
            "Seconds to regain a charge. At 0, all return on Idle.",
        ),
        ("recharge", word(&["idle", "always", "manual"]), "When charges come back. Default idle."),
        (
            "cooldown_from",
            word(&["end", "fire"]),
            "What the cooldown is measured from. Default end.",
        ),
        ("cancel", list(cancel), "What may cancel it."),
        ("costs", list(requiring(&["resource", "amount"], cost)), "What it costs."),
        (
            "commit",
            word(&["activation", "fire"]),
            "When the charge and costs are taken. Default activation.",
        ),
        (
            "tick_every",
            period(),
            "Seconds between ticks while Active. Default 1 with a per-tick cost.",
        ),
        ("applied_conditions", condition_rows(), "Put on its user as it commits."),
        (
            "held_conditions",
            condition_rows(),
            "Kept on its user during Active, or for as long as a passive is granted.",
        ),
        ("required_conditions", list(text()), "Each must be in force on its user."),
        ("blocking_conditions", list(text()), "None may be in force on its user."),
        ("target_required", list(text()), "Each must be in force on its target."),
        ("target_blocking", list(text()), "None may be in force on its target."),
        ("shared_cooldowns", by_id(seconds()), "Timers that it waits for, and starts."),
        ("lock", text(), "Only one ability with this lock can be busy."),
        ("cast_speed", text(), "Casting runs as fast as this stat says: 2 halves it."),
        ("cooldown_speed", text(), "A stat that speeds up Cooldown and the regaining of charges."),
        ("input_action", text(), "The input that uses it."),
        ("interaction_verb", text(), "The interaction that uses it."),
        ("values", by_id(ranked(number())), "The game's own numbers, by name."),
        ("damage", amount(), "The damage of its hit."),
        ("restore", by_id(amount()), "What its hit restores."),
        ("target_conditions", condition_rows(), "What its hit puts on the target."),
        (
            "delivery",
            word(&["direct", "manual"]),
            "Whether the game carries the hit itself. Default direct.",
        ),
    ])
}

fn damage_type() -> Value {
    let armor = table([
        ("stat", text(), "The defender's stat."),
        (
            "half_at",
            json!({ "type": "number", "exclusiveMinimum": 0 }),
            "The armour that halves the damage.",
        ),
    ]);
    definition([
        ("armor", requiring(&["stat", "half_at"], armor), "The armour against it."),
        ("taken", text(), "A stat of the defender that multiplies it."),
    ])
}

fn loot_table() -> Value {
    let range = || {
        either(
            count(0),
            json!({ "type": "array", "items": count(0), "minItems": 2, "maxItems": 2 }),
        )
    };
    let pity = table([
        ("after", count(0), "The last try that has the plain chance. Default 0."),
        ("step", chance(), "What each later try adds. Default 0."),
        ("sure", count(1), "The try that cannot fail."),
    ]);
    let entry = table([
        ("item", text(), "Gives this item."),
        ("currency", text(), "Gives this currency."),
        ("table", text(), "Rolls this table."),
        ("nothing", flag(), "Gives nothing, on purpose."),
        (
            "weight",
            at_least(0.0),
            "Its share of a weighted table, or its count in a bag. Default 1.",
        ),
        ("chance", either(chance(), text()), "Its chance, such as 0.25 or \"1/128\". Default 1."),
        ("quantity", range(), "A number, or [min, max]. Default 1."),
        ("luck", number(), "Added to its weight or chance for each point of luck."),
        ("when", either(text(), list(text())), "It is there only with all of these flags."),
        ("unless", either(text(), list(text())), "It is there only with none of these flags."),
        ("limit", count(0), "How many times it can ever win, for each player."),
        ("pity", pity, "Lets its chance grow after a run of bad luck."),
        ("pseudo_random", flag(), "Evens its wins out, at the same long-run rate."),
    ]);
    definition([
        (
            "mode",
            word(&["weighted", "independent", "first", "bag"]),
            "What one roll does. Default weighted.",
        ),
        ("rolls", range(), "A number, or [min, max]. Default 1."),
        (
            "duplicates",
            flag(),
            "Whether one visit to the table can give the same entry twice. Default true.",
        ),
        ("about", text(), "A note for designers."),
        ("entries", list(entry), "What it can give."),
    ])
}
