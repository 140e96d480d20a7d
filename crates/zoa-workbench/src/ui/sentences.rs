//! Effects, triggers and adjustments, each read as a sentence. Ids and formulas are in backticks.

use std::fmt::Display;

use zoa_world::Delivery;
use zoa_world::mechanics::{
    Adjusted, Adjustment, Apply, Credit, Crit, Effect, EffectAmount, EffectDamage, Interrupt,
    Modifier, Number, On, Recipient, Remove, Trigger,
};
use zoa_world::stats::amount::Plain;

use super::{label, sentence};

/// A trigger's row has no default for whom it is.
pub(crate) const NOBODY_YET: &str = "someone yet to be chosen";

/// Such as "When this deals damage with `attack`: heal self for 10% of it."
pub(crate) fn trigger(trigger: &Trigger) -> String {
    let mut when = vec![format!("When {}", event(trigger.on, &either(&trigger.with)))];
    when.extend(trigger.test.as_ref().map(|test| format!("if `{test}`")));
    when.extend(trigger.every.as_ref().map(|every| format!("once in every {}", number(every))));
    let evened = if trigger.pseudo_random { ", evened out" } else { "" };
    when.extend(trigger.chance.as_ref().map(|it| format!("{} of the time{evened}", share(it))));
    when.extend(trigger.cooldown.as_ref().map(|it| format!("at most once in {} s", number(it))));

    let mut does = Vec::from_iter(trigger.prevent.then(|| "prevent that".to_owned()));
    does.extend(trigger.effects.iter().map(|effect| row(effect, NOBODY_YET)));
    does.extend(trigger.consume.as_ref().map(|it| format!("use up {}", stacks(it))));
    if does.is_empty() {
        does.push("do nothing yet".into());
    }

    let mut sentence = format!("{}: {}.", when.join(", "), does.join("; then "));
    if let Some(chains) = &trigger.chains {
        sentence += &format!(" It can set itself off {} times in a line.", number(chains));
    }
    sentence += match trigger.by {
        Some(Credit::Source) => " The source gets the credit.",
        Some(_) => " Its owner gets the credit.",
        None => "",
    };
    sentence + &in_order(trigger.order)
}

/// `whom` is who it is for if it does not say.
pub(crate) fn effect(effect: &Effect, whom: &str) -> String {
    sentence(&row(effect, whom)) + "."
}

/// Such as "Damage dealt with `fire`, if `target.has(wet)`: 50% more."
pub(crate) fn adjustment(adjustment: &Adjustment) -> String {
    let (what, link) = match &adjustment.what {
        Adjusted::Cost(resource) => (format!("The `{resource}` cost"), "of"),
        Adjusted::Value(name) => (format!("The value `{name}`"), "of"),
        Adjusted::RestoreGiven(resource) => {
            (format!("The `{resource}` that this restores"), "with")
        }
        Adjusted::RestoreTaken(resource) => (format!("The `{resource}` restored to this"), "by"),
        Adjusted::DamageDealt => ("Damage dealt".into(), "with"),
        Adjusted::DamageTaken => ("Damage taken".into(), "from"),
        Adjusted::DurationTaken => ("Duration on this".into(), "of"),
        Adjusted::PulseEvery | Adjusted::TickEvery => ("The time between ticks".into(), "of"),
        other => (label(&other.to_string()), "of"),
    };
    let of = either(&adjustment.of).map(|names| format!(" {link} {names}")).unwrap_or_default();
    let test = adjustment.test.as_ref().map(|test| format!(", if `{test}`")).unwrap_or_default();
    let changes =
        changes([&adjustment.flat, &adjustment.percent, &adjustment.more, &adjustment.set]);
    let change = if changes.is_empty() { "no change yet".into() } else { changes.join(", ") };
    format!("{what}{of}{test}: {change}.{}", in_order(adjustment.order))
}

/// One that has a formula or a test, such as "armor +`2 * grit`, if `has(wet)`".
pub(crate) fn modifier(modifier: &Modifier) -> String {
    let mut changes = changes([&modifier.flat, &modifier.percent, &modifier.more, &modifier.set]);
    changes.extend(modifier.add.as_ref().map(|add| signed(add, number(add))));
    changes.extend(modifier.multiply.as_ref().map(|factor| format!("×{}", number(factor))));
    changes.extend(modifier.test.as_ref().map(|test| format!("if `{test}`")));
    format!("{} {}", modifier.stat, changes.join(", "))
}

fn changes([flat, percent, more, set]: [&Option<Number>; 4]) -> Vec<String> {
    let changes = [
        flat.as_ref().map(|flat| signed(flat, number(flat))),
        percent.as_ref().map(|percent| signed(percent, share(percent))),
        more.as_ref().map(|more| match is_negative(more) {
            true => format!("{} less", unsigned(&share(more))),
            false => format!("{} more", share(more)),
        }),
        set.as_ref().map(|value| format!("set to {}", number(value))),
    ];
    changes.into_iter().flatten().collect()
}

/// What a trigger hears. `names` are those that it is kept to.
pub(crate) fn event(on: On, names: &Option<String>) -> String {
    let named = |any: &str| names.clone().unwrap_or_else(|| any.into());
    let by =
        |link: &str| names.as_ref().map(|names| format!(" {link} {names}")).unwrap_or_default();
    match on {
        On::Used => format!("this uses {}", named("an ability")),
        On::Fired => format!("this fires {}", named("an ability")),
        On::Cancelled => format!("this has {} cancelled", named("an ability")),
        On::Spent => format!("this pays a cost{}", by("in or for")),
        On::Incoming => format!("this is about to be hit{}", by("by")),
        On::Gaining => format!("this is about to get {}", named("a condition")),
        On::Landed => format!("this lands a hit{}", by("with")),
        On::Missed => format!("this misses{}", by("with")),
        On::Dying => format!("this is about to die{}", by("of")),
        On::Taken => format!("this takes damage{}", by("from")),
        On::Dealt => format!("this deals damage{}", by("with")),
        On::Death => format!("this dies{}", by("of")),
        On::Kill => format!("this kills{}", by("with")),
        On::Restored => format!("this is restored{}", by("with")),
        On::Emptied => format!("this runs out of {}", named("a resource")),
        On::Applied => format!("this gets {}", named("a condition")),
        On::Removed => format!("this loses {}", named("a condition")),
        On::Signal => format!("this is sent {}", named("a signal")),
        On::Start => "it starts".into(),
        On::Tick => "it ticks".into(),
        On::End => "it ends".into(),
        other => format!("this hears `{other}`"),
    }
}

fn row(effect: &Effect, otherwise_whom: &str) -> String {
    let whom = recipient(effect).unwrap_or_else(|| otherwise_whom.into());
    let mut before = Vec::new();
    before.extend(
        effect.lets.iter().map(|(name, value)| format!("let `{name}` be {}", number(value))),
    );
    before.extend(effect.repeat.as_ref().map(|times| format!("{} times", number(times))));
    before.extend(effect.test.as_ref().map(|test| format!("if `{test}`")));
    before.extend(effect.chance.as_ref().map(|chance| format!("{} of the time", share(chance))));

    let actions = actions(effect, &whom);
    if actions.is_empty() && effect.lets.is_empty() {
        before.push("do nothing yet".into());
    }
    before.extend((!actions.is_empty()).then(|| actions.join(", and ")));
    let mut words = before.join(", ");
    if !effect.tags.is_empty() {
        words += &format!(", tagged {}", all(&effect.tags, " and "));
    }
    if effect.delivery == Some(Delivery::Manual) {
        words += ", as a hit that the game delivers";
    }
    if !effect.otherwise.is_empty() {
        let rows = match &effect.otherwise[..] {
            [only] => vec![row(only, same(&whom))],
            rows => rows.iter().map(|it| row_among_others(it, same(&whom))).collect(),
        };
        words += &format!("; or else {}", rows.join(", and "));
    }
    words
}

/// In brackets, if its terms would seem to hold for those after it.
fn row_among_others(effect: &Effect, whom: &str) -> String {
    let has_terms = effect.test.is_some() || effect.chance.is_some() || !effect.tags.is_empty();
    if has_terms { format!("({})", row(effect, whom)) } else { row(effect, whom) }
}

/// Whom a sentence has just named.
fn same(whom: &str) -> &'static str {
    if whom == "self" { "self" } else { "them" }
}

fn recipient(effect: &Effect) -> Option<String> {
    let (one, many) = match effect.to? {
        Recipient::Owner => return Some("self".into()),
        Recipient::Source => return Some("the source".into()),
        Recipient::Allies => ("ally", "allies"),
        Recipient::Enemies => ("enemy", "enemies"),
        _ => return Some("the target".into()),
    };
    let first = effect.first.as_ref().map(number);
    Some(match (first.as_deref(), &effect.lowest) {
        (None, None) => format!("all {many}"),
        (None, Some(lowest)) => format!("all {many}, from the lowest `{lowest}` up"),
        (Some("1"), None) => format!("the first {one}"),
        (Some(count), None) => format!("the first {count} {many}"),
        (Some("1"), Some(lowest)) => format!("the {one} with the lowest `{lowest}`"),
        (Some(count), Some(lowest)) => format!("the {count} {many} with the lowest `{lowest}`"),
    })
}

/// In the order in which they happen.
fn actions(effect: &Effect, whom: &str) -> Vec<String> {
    // Each has a mark where its recipient goes, since only the first names that in full.
    const WHOM: &str = "\u{0}";
    let mut actions = Vec::from_iter(effect.damage.as_ref().map(|it| damage(it, WHOM)));
    for (resource, restored) in effect.restore.iter() {
        let amount = amount(restored);
        actions.push(if is_negative(&restored.amount) && amount == number(&restored.amount) {
            format!("take {} `{resource}` from {WHOM}", unsigned(&amount))
        } else if *resource == zoa_world::HEALTH {
            format!("heal {WHOM} for {amount}")
        } else {
            format!("give {WHOM} {amount} `{resource}`")
        });
    }
    actions.extend(effect.remove.iter().map(|it| format!("take {} off {WHOM}", removed(it))));
    actions.extend(effect.apply.iter().map(|it| applied(it, WHOM)));
    if let Some(extend) = &effect.extend {
        actions.push(format!("add {} s to `{}` on {WHOM}", number(&extend.by), extend.name));
    }
    actions.extend(effect.reduce_cooldown.as_ref().map(|reduce| match &reduce.by {
        Some(by) => {
            format!("take {} s off the cooldown of `{}` for {WHOM}", number(by), reduce.name)
        }
        None => format!("reset the cooldown of `{}` for {WHOM}", reduce.name),
    }));
    actions.extend(effect.interrupt.as_ref().map(|interrupt| match interrupt {
        Interrupt::Only(name) => format!("interrupt `{name}` of {WHOM}"),
        _ => format!("interrupt {WHOM}"),
    }));
    for (track, xp) in effect.xp.iter() {
        actions.push(format!("give {WHOM} {} `{track}` experience", number(xp)));
    }
    actions.extend(effect.cast.as_ref().map(|ability| format!("cast `{ability}` on {WHOM}")));
    actions.extend(effect.signal.as_ref().map(|signal| match number(&signal.value).as_str() {
        "0" => format!("send {WHOM} the signal `{}`", signal.name),
        value => format!("send {WHOM} the signal `{}` with {value}", signal.name),
    }));
    let mut whom = whom;
    for action in &mut actions {
        *action = action.replace(WHOM, whom);
        whom = same(whom);
    }
    actions.extend(effect.effects.iter().map(|nested| row_among_others(nested, whom)));
    actions
}

fn damage(damage: &EffectDamage, whom: &str) -> String {
    let mut size = EffectAmount::default();
    size.amount.clone_from(&damage.amount);
    size.up_to.clone_from(&damage.up_to);
    size.dice = damage.dice;
    size.from.clone_from(&damage.from);
    size.scale_by.clone_from(&damage.scale_by);
    let size = amount(&size);
    let as_word = if size.ends_with(" it") { " as" } else { "" };
    let kind = damage.damage_type.as_ref().map(|it| format!(" `{it}`")).unwrap_or_default();
    let crit = match &damage.crit {
        None => String::new(),
        Some(Crit::Never) => ", never a crit".into(),
        Some(Crit::When(test)) => format!(", a crit if `{test}`"),
        Some(_) => ", which can crit".into(),
    };
    format!("deal {size}{as_word}{kind} damage to {whom}{crit}")
}

fn amount(amount: &EffectAmount) -> String {
    let mut terms = Vec::from_iter(amount.dice.map(|dice| dice.to_string()));
    terms.extend(amount.from.iter().map(|(stat, each)| format!("{} × `{stat}`", Plain(*each))));
    let base = part_of_event(&amount.amount).unwrap_or_else(|| number(&amount.amount));
    match &amount.up_to {
        Some(most) => terms.insert(0, format!("{base} to {}", number(most))),
        None if base != "0" || terms.is_empty() => terms.insert(0, base),
        None => {}
    }
    match (&amount.scale_by, terms.len()) {
        (Some(stat), 1) if amount.up_to.is_none() => format!("{} × `{stat}`", terms[0]),
        (Some(stat), _) => format!("({}) × `{stat}`", terms.join(" + ")),
        (None, _) => terms.join(" + "),
    }
}

/// `10% * event.dealt` is "10% of it".
fn part_of_event(formula: &Number) -> Option<String> {
    let Number::Formula(text) = formula else { return None };
    let is_it = |factor: &str| factor.eq_ignore_ascii_case("event.dealt");
    let factor = match text.split('*').map(str::trim).collect::<Vec<_>>()[..] {
        [it] if is_it(it) => return Some("all of it".into()),
        [factor, it] | [it, factor] if is_it(it) => factor,
        _ => return None,
    };
    match factor.strip_suffix('%') {
        Some(percents) => percents.trim().parse::<f64>().ok().map(|_| format!("{factor} of it")),
        None => factor.parse().ok().map(|part| format!("{} of it", percent(part))),
    }
}

fn removed(Remove { name, stacks: count, mine, .. }: &Remove) -> String {
    let count = count.as_ref().map(|it| format!("{} of ", stacks(it))).unwrap_or_default();
    format!("{count}{}`{name}`", if *mine { "its own " } else { "" })
}

fn applied(apply: &Apply, whom: &str) -> String {
    let count = apply.stacks.as_ref().map(|it| format!("{} of ", stacks(it))).unwrap_or_default();
    let more = [
        apply.duration.as_ref().map(|it| format!(" for {} s", number(it))),
        apply.magnitude.as_ref().map(|it| format!(" at magnitude {}", number(it))),
        apply.scale_by.as_ref().map(|stat| format!(" scaled by `{stat}`")),
        apply.chance.as_ref().map(|it| format!(" {} of the time", share(it))),
    ];
    format!("put {count}`{}` on {whom}{}", apply.id, more.into_iter().flatten().collect::<String>())
}

fn stacks(count: &Number) -> String {
    match number(count).as_str() {
        "1" => "1 stack".into(),
        count => format!("{count} stacks"),
    }
}

fn number(number: &Number) -> String {
    if number.is_formula() { format!("`{number}`") } else { number.to_string() }
}

fn share(share: &Number) -> String {
    match share.plain().map(|by_rank| by_rank.values()) {
        Some([only]) => percent(*only),
        Some(all) => {
            format!("[{}]", all.iter().map(|it| percent(*it)).collect::<Vec<_>>().join(", "))
        }
        None => number(share),
    }
}

fn percent(share: f64) -> String {
    format!("{}%", super::number(share * 100.0))
}

/// At every rank at which it is anything.
fn is_negative(number: &Number) -> bool {
    let values = number.plain().map(|by_rank| by_rank.values()).unwrap_or_default();
    values.iter().any(|it| *it < 0.0) && values.iter().all(|it| *it <= 0.0)
}

fn unsigned(numbers: &str) -> String {
    numbers.replace('-', "")
}

fn signed(number: &Number, words: String) -> String {
    if is_negative(number) { format!("-{}", unsigned(&words)) } else { format!("+{words}") }
}

fn in_order(order: i32) -> String {
    if order == 0 { String::new() } else { format!(" Its order is {order}.") }
}

fn either(names: &[impl Display]) -> Option<String> {
    (!names.is_empty()).then(|| all(names, " or "))
}

fn all(names: &[impl Display], between: &str) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(between)
}
