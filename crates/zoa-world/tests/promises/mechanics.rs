//! Random valid mechanics, written as files would have them, for the rules of `content`.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, from_value, json};
use zoa_world::RulesBuilder;
use zoa_world::mechanics::{CarrierId, Number};

use crate::content::{ABILITIES, CONDITIONS, NODES, STATS};
use crate::items::{self, AFFIXES, ITEMS, SET};

pub(crate) const SIGNALS: [&str; 2] = ["ping", "pong"];

pub(crate) const EVENTS: [&str; 21] = [
    "used",
    "fired",
    "cancelled",
    "spent",
    "incoming",
    "gaining",
    "landed",
    "missed",
    "dying",
    "taken",
    "dealt",
    "death",
    "kill",
    "restored",
    "emptied",
    "applied",
    "removed",
    "signal",
    "start",
    "tick",
    "end",
];

pub(crate) const EFFECTS: [&str; 11] = [
    "damage",
    "restore",
    "remove",
    "apply",
    "extend",
    "reduce_cooldown",
    "interrupt",
    "xp",
    "cast",
    "signal",
    "effects",
];

/// Those of abilities come first.
pub(crate) const ADJUSTMENTS: [&str; 20] = [
    "cast_time",
    "active_duration",
    "recovery_time",
    "cooldown",
    "charge_regen_time",
    "shared_cooldown",
    "pulse_every",
    "cost.mana",
    "values.edge",
    "max_charges",
    "duration",
    "magnitude",
    "tick_every",
    "duration_taken",
    "crit_chance",
    "crit_damage",
    "damage_dealt",
    "damage_taken",
    "restore_given.health",
    "restore_taken.health",
];
const OF_ABILITIES: usize = 10;

/// All the mechanics of one set of rules, by the table that each stands in.
pub(crate) fn written(seed: u64) -> Value {
    let mut dice = Dice(Pcg32::seed_from_u64(seed));
    let ids = ["law"].iter().chain(&ABILITIES).chain(&NODES).chain(&CONDITIONS);
    let ids = ids.chain(&ITEMS).chain(&AFFIXES[..1]).chain(&[SET]);
    let carriers: Value = ids.map(|id| (*id, dice.carrier(id))).collect();
    let abilities: Value = ABILITIES.into_iter().map(|id| (id, dice.ability())).collect();
    let conditions: Value = CONDITIONS.into_iter().map(|id| (id, dice.condition())).collect();
    json!({
        "carriers": carriers,
        "abilities": abilities,
        "conditions": conditions,
        "gear": items::written(&mut dice),
        "armor": dice.live_number("armor"),
        "barrier": dice.pick(&["1", "event.amount > 8", "not event.tick", "event.is(cut)"]),
    })
}

pub(crate) fn add(mut rules: RulesBuilder, written: &Value) -> RulesBuilder {
    let each = |table: &str| written[table].as_object().cloned().unwrap_or_default();
    for (id, carrier) in each("carriers") {
        let id = match id.as_str() {
            id if ABILITIES.contains(&id) => CarrierId::Ability(id.into()),
            id if CONDITIONS.contains(&id) => CarrierId::Condition(id.into()),
            id if NODES.contains(&id) => CarrierId::Node(id.into()),
            id if ITEMS.contains(&id) => CarrierId::Item(id.into()),
            id if AFFIXES.contains(&id) => CarrierId::Affix(id.into()),
            SET => CarrierId::Bonus(SET.into(), 0),
            id => CarrierId::Always(id.into()),
        };
        rules.mechanics.carriers.insert(id, from_value(carrier).expect("it is written to fit"));
    }
    for (id, mut ability) in each("abilities") {
        let definition =
            rules.abilities.iter().find(|it| it.id == id.as_str()).expect("it is written to fit");
        if definition.tick_every.is_none() {
            ability.as_object_mut().expect("it is written to fit").remove("tick_every");
        }
        rules = rules
            .ability_mechanics(id.as_str(), from_value(ability).expect("it is written to fit"));
    }
    for (id, condition) in each("conditions") {
        rules = rules
            .condition_mechanics(id.as_str(), from_value(condition).expect("it is written to fit"));
    }
    let number =
        |key: &str| from_value::<Number>(written[key].clone()).expect("it is written to fit");
    let rules = items::add(rules, &written["gear"]);
    rules.stat_formula("armor", number("armor")).absorbs_if("barrier", number("barrier"))
}

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub(crate) fn one_in(&mut self, tries: usize) -> bool {
        self.below(tries) == 0
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn some(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    /// Gives a table each of these keys, one time in `tries`.
    pub(crate) fn sprinkle(&mut self, table: &mut Value, tries: usize, keys: Value) {
        for (key, value) in keys.as_object().into_iter().flatten() {
            if self.one_in(tries) {
                table[key] = value.clone();
            }
        }
    }

    /// About 0 to 2. It reads only what cannot lead back to `stat`.
    fn live_number(&mut self, stat: &str) -> String {
        let place = STATS.iter().position(|other| *other == stat).unwrap_or(STATS.len());
        let mut facts = vec![
            format!("stacks({}) / 2", self.pick(&CONDITIONS)),
            format!("magnitude({}) * 0.3", self.pick(&CONDITIONS)),
            "(rank(n0) + level(t)) / 3".into(),
            "base(armor) / 9".into(),
        ];
        for (after, fact) in [(0, "power"), (3, "health / 50"), (5, "mana / 30")] {
            if place > after {
                facts.extend([fact.into(), fact.into()]);
            }
        }
        format!("clamp({}, 0.1, 2)", self.pick(&facts))
    }

    pub(crate) fn own_number(&mut self) -> String {
        let timers = ["left(c0)", "cooldown(a1)", "charges(a0) / 2", "shield() / 9", "busy()"];
        match self.one_in(3) {
            true => format!("clamp({}, 0.25, 2)", self.pick(&timers)),
            false => self.live_number(""),
        }
    }

    /// `event` is what may be read of the event, if anything.
    fn any_number(&mut self, event: Option<&str>) -> String {
        let more = [
            "target.health / 40",
            "source.power",
            "1d4 / 2",
            "random(0, 2)",
            "count(enemies) / 2",
            "target.stacks(c1, mine) + 0.5",
            "target.is_ally() + 0.5",
        ];
        match (self.below(3), event) {
            (0, _) => self.own_number(),
            (1, Some(field)) => format!("clamp(event.{field} / 9, 0, 2)"),
            _ => self.pick(&more).into(),
        }
    }

    fn name(&mut self) -> &'static str {
        self.pick(&["a0", "a1", "a2", "c0", "c1", "c2", "cut", "health", "mana"])
    }

    fn carrier(&mut self, id: &str) -> Value {
        let most = if id == "law" { 5 } else { 1 };
        json!({
            "tooltip": format!("about {{{}}}", self.own_number()),
            "modifiers": self.some(1, Self::modifier),
            "triggers": self.some(most, |dice| dice.trigger(CONDITIONS.contains(&id))),
            "adjusts": self.some(most, Self::adjustment),
        })
    }

    pub(crate) fn modifier(&mut self) -> Value {
        let stat = self.pick(&STATS);
        let mut modifier = json!({ "stat": stat, "order": self.below(2) });
        modifier[self.pick(&["flat", "percent", "more"])] = match self.one_in(4) {
            true => json!(0.3),
            false => json!(format!("{} - 0.6", self.live_number(stat))),
        };
        let test = format!("{} < 0.7", self.live_number(stat));
        self.sprinkle(&mut modifier, 3, json!({ "if": test }));
        modifier
    }

    fn adjustment(&mut self) -> Value {
        let position = self.below(ADJUSTMENTS.len());
        let what = ADJUSTMENTS[position];
        let (number, of) = match what {
            "values.edge" | "max_charges" => (self.live_number(""), self.pick(&ABILITIES)),
            _ if position < OF_ABILITIES => (self.own_number(), self.pick(&ABILITIES)),
            _ => (self.any_number(Some("amount")), self.name()),
        };
        let mut adjustment = json!({ "what": what, "order": self.below(2) });
        let how = self.pick(&["flat", "flat", "percent", "more", "set"]);
        adjustment[how] = if self.one_in(3) { json!(0.75) } else { json!(number) };
        self.sprinkle(&mut adjustment, 5, json!({ "of": of, "if": format!("{number} > 0.4") }));
        adjustment
    }

    fn trigger(&mut self, is_of_condition: bool) -> Value {
        let on = match self.pick(&EVENTS) {
            "tick" if !is_of_condition => "dealt",
            // Nothing misses unless something prevents it.
            "emptied" | "end" if self.one_in(2) => "incoming",
            on => on,
        };
        let field = match on {
            "used" | "fired" | "cancelled" => Some("power"),
            "spent" | "restored" | "dying" | "death" | "kill" => Some("amount"),
            "taken" | "dealt" => Some(self.pick(&["raw", "dealt", "absorbed", "excess"])),
            "gaining" | "applied" | "removed" => Some("stacks"),
            "signal" => Some("value"),
            _ => None,
        };
        let rows: Vec<_> = (0..=self.below(2)).map(|_| self.row(field, 0)).collect();
        let mut trigger = json!({ "on": on, "effects": rows });
        let filters = json!({
            "if": format!("{} > 0.5", self.any_number(field)),
            "every": 2,
            "chains": 1,
            "order": -1,
            "by": self.pick(&["self", "source"]),
        });
        self.sprinkle(&mut trigger, 5, filters);
        self.sprinkle(&mut trigger, 2, json!({ "cooldown": 0.5 }));
        if self.one_in(3) {
            trigger["chance"] = json!(0.6);
            trigger["pseudo_random"] = json!(self.one_in(2));
        }
        if ["incoming", "gaining", "dying"].contains(&on) {
            self.sprinkle(&mut trigger, 2, json!({ "prevent": true }));
        }
        if is_of_condition {
            self.sprinkle(&mut trigger, 3, json!({ "consume": 1 }));
        }
        if on == "signal" {
            trigger["with"] = json!(self.pick(&SIGNALS));
        } else if !["start", "tick", "end"].contains(&on) && self.one_in(6) {
            trigger["with"] = json!(self.name());
        }
        trigger
    }

    fn row(&mut self, event: Option<&str>, depth: usize) -> Value {
        let mut row = json!({});
        for _ in 0..=self.below(2) {
            let key = self.pick(&EFFECTS[..EFFECTS.len() - depth]);
            row[key] = self.part(key, event);
        }
        let test = format!("{} > 0.5", self.any_number(event));
        self.sprinkle(&mut row, 5, json!({ "if": test, "chance": 0.7, "tags": ["marked"] }));
        if depth > 0 {
            return row;
        }
        if row.get("if").is_some() {
            row["else"] = json!([self.row(event, 1)]);
        }
        if self.one_in(5) {
            row["let"] = json!({ "kept": self.any_number(event) });
            row["damage"] = json!("7 * this.kept");
        }
        row["to"] =
            json!(self.pick(&["self", "self", "target", "target", "source", "enemies", "allies"]));
        if row["to"] == "enemies" || row["to"] == "allies" {
            let lowest = self.pick(&["target.health", "random(0, 1)"]);
            self.sprinkle(&mut row, 2, json!({ "first": 1, "lowest": lowest }));
        } else if row["to"] == "target" {
            self.sprinkle(&mut row, 6, json!({ "delivery": "manual" }));
        }
        self.sprinkle(&mut row, 8, json!({ "repeat": 2 }));
        row
    }

    fn part(&mut self, key: &str, event: Option<&str>) -> Value {
        let (number, condition) = (self.any_number(event), self.pick(&CONDITIONS));
        match key {
            "damage" => {
                json!({ "amount": format!("12 * ({number})"), "type": "cut", "crit": self.one_in(2) })
            }
            "restore" => json!({ self.pick(&["health", "mana"]): format!("6 * ({number}) - 3") }),
            "remove" if self.one_in(2) => json!(condition),
            "remove" => json!({ "name": condition, "stacks": 1, "mine": self.one_in(2) }),
            "apply" => {
                json!([{ "id": condition, "stacks": format!("1 + {number}"), "magnitude": number }])
            }
            "extend" => json!({ "name": condition, "by": format!("{number} - 1") }),
            "reduce_cooldown" => {
                json!({ "name": self.pick(&ABILITIES), "by": format!("({number}) / 4") })
            }
            "interrupt" => json!(true),
            "xp" => json!({ "t": format!("4 * ({number})") }),
            "cast" => json!(ABILITIES[3]),
            "signal" => json!({ "name": self.pick(&SIGNALS), "value": number }),
            _ => json!([self.row(event, 1)]),
        }
    }

    fn ability(&mut self) -> Value {
        let mut rows = vec![json!({ "to": "target", "damage": "3 * this.edge" })];
        rows.extend((0..self.below(3)).map(|_| self.row(None, 0)));
        // One that cast itself would run away every time.
        rows.retain(|row| !row.to_string().contains("\"cast\""));
        let mut ability = json!({ "effects": rows, "values": { "edge": self.own_number() } });
        let numbers = json!({
            "cast_time": self.own_number(),
            "cooldown": self.own_number(),
            "tick_every": self.own_number(),
            "costs": [{ "resource": "mana", "amount": format!("3 * {}", self.own_number()) }],
            "if": "target.health > 10 or mana > 20",
            "active_speed": "haste",
            "shared_cooldowns": { "slow": 1.5 },
        });
        self.sprinkle(&mut ability, 5, numbers);
        ability
    }

    fn condition(&mut self) -> Value {
        let mut condition = json!({});
        let numbers = json!({ "duration": self.own_number(), "absorb": "9 * source.power" });
        self.sprinkle(&mut condition, 5, numbers);
        if self.one_in(4) {
            condition["tick_every"] = json!(format!("0.2 + {}", self.own_number()));
            condition["tick_damage"] = json!("1d6 * this.stacks + source.power");
        }
        condition
    }
}
