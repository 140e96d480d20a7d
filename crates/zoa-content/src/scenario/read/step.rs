//! One step as a file writes it, and what can be wrong with that.

use serde::Deserialize;
use serde::de::IgnoredAny;
use zoa_world::abilities::{AbilityId, CancelCause, MAX_RANKS};
use zoa_world::conditions::{Application, ConditionId, ConditionName};
use zoa_world::progression::kind::{Currency, Track};
use zoa_world::progression::{Cascade, NodeId, ProgressionRules, TreeId};
use zoa_world::stats::amount::Plain;
use zoa_world::stats::fault::Review;
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;
use zoa_world::stats::kind::{Resource, Stat};
use zoa_world::stats::{Bounds, IdMap, Source, SourceId, StatModifier};
use zoa_world::{Damage, DamageTypeId, HEALTH, Name, Rules, SignalId, Time};

use crate::diagnostic::Place;
use crate::scenario::Action;
use crate::scenario::expect::is_carrier;
use crate::scenario::step::Step;
use crate::suggest::{choose_from, listed};

/// Each action's key, and the keys that go with it.
const ACTIONS: [(&str, &[&str]); 27] = [
    ("use", &["target"]),
    ("release", &[]),
    ("cancel", &["cause"]),
    ("grant", &["rank", "source"]),
    ("revoke", &["rank", "source"]),
    ("reduce_cooldown", &["by"]),
    ("apply", &["source", "duration", "magnitude", "stacks"]),
    ("dispel", &["limit"]),
    ("modify", &[]),
    ("remove_source", &[]),
    ("set_base", &[]),
    ("set_bounds", &[]),
    ("restore", &[]),
    ("damage", &["type", "by"]),
    ("xp", &[]),
    ("set_xp", &[]),
    ("give_points", &[]),
    ("buy", &[]),
    ("refund", &["cascade"]),
    ("respec", &["cascade"]),
    ("queue", &["target", "within"]),
    ("repeat", &["target"]),
    ("stop", &[]),
    ("signal", &["value"]),
    ("deliver", &["target"]),
    ("equip", &["slot", "place", "affixes", "rolls"]),
    ("unequip", &["place"]),
];

const REASONS: [&str; 31] = [
    "not_granted",
    "passive",
    "busy",
    "cooldown",
    "no_charges",
    "shared_cooldown",
    "locked",
    "blocked",
    "missing",
    "no_target",
    "target_blocked",
    "target_missing",
    "unmet",
    "cost",
    "not_charging",
    "not_cancellable",
    "immune",
    "diminished",
    "resisted",
    "maxed",
    "excluded",
    "level",
    "requires",
    "spent",
    "unlinked",
    "points",
    "not_owned",
    "needed",
    "no_slot",
    "limit",
    "empty",
];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(super) struct StepKeys {
    /// When, in seconds. Left out, it is the time reached so far.
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds()))]
    at: Option<f64>,
    /// Who acts. Left out, it is the first.
    actor: Option<SourceId>,
    /// Repeats the action.
    #[cfg_attr(feature = "editor", schemars(transform = key().count().default(1)))]
    times: Option<u32>,
    /// Seconds between repeats.
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds().default(0)))]
    every: Option<f64>,
    /// The action must be refused, for this reason.
    #[cfg_attr(feature = "editor", schemars(extend("enum" = REASONS)))]
    refused: Option<String>,
    /// Uses an ability.
    r#use: Option<AbilityId>,
    /// Fires a charged ability.
    release: Option<AbilityId>,
    /// Cancels an ability.
    cancel: Option<AbilityId>,
    /// Grants an ability.
    grant: Option<AbilityId>,
    /// Revokes an ability.
    revoke: Option<AbilityId>,
    /// Shortens an ability's cooldown or, without `by`, resets it.
    reduce_cooldown: Option<AbilityId>,
    /// Applies a condition.
    apply: Option<ConditionId>,
    /// Removes the conditions that match a name, newest first.
    dispel: Option<ConditionName>,
    /// Adds a modifier.
    modify: Option<StatModifier>,
    /// Removes a source's modifiers, conditions and grants.
    remove_source: Option<SourceId>,
    /// Sets bases.
    set_base: Option<IdMap<Stat, f64>>,
    /// Gives stats bounds on this actor alone, in place of its earlier ones. `speed = {}` takes them off.
    set_bounds: Option<IdMap<Stat, Bounds>>,
    /// Adds to pools, or takes from them.
    restore: Option<IdMap<Resource, f64>>,
    /// Deals damage.
    damage: Option<f64>,
    /// Orders one use of an ability, as soon as its gate opens.
    queue: Option<AbilityId>,
    /// Orders an ability to be used whenever its gate opens.
    repeat: Option<AbilityId>,
    /// Ends the orders for an ability.
    stop: Option<AbilityId>,
    /// Sends the actor a signal.
    signal: Option<SignalId>,
    /// Lands the newest manual hits that the actor made with this ability or carrier.
    deliver: Option<Name>,
    /// With `queue`: the seconds after which it lapses.
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds().default(0)))]
    within: Option<f64>,
    /// With `signal`: the number that goes with it.
    #[cfg_attr(feature = "editor", schemars(transform = key().default(0)))]
    value: Option<f64>,
    /// With `use`, `queue`, `repeat` or `deliver`: on whom.
    target: Option<SourceId>,
    /// With `cancel`: why.
    #[cfg_attr(feature = "editor", schemars(transform = key().default(CancelCause::Player)))]
    cause: Option<CancelCause>,
    /// With `grant`: at which rank.
    #[cfg_attr(feature = "editor", schemars(transform = key().rank()))]
    rank: Option<u32>,
    /// With `grant`, `revoke` or `apply`: what gives it.
    #[cfg_attr(feature = "editor", schemars(transform = key().default("game")))]
    source: Option<SourceId>,
    /// With `reduce_cooldown`: seconds. With `damage`: the actor that deals it.
    #[cfg_attr(feature = "editor", schemars(extend("type" = ["number", "string"])))]
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds()))]
    by: Option<f64>,
    /// The `by` of a `damage`, which is read apart.
    #[serde(skip)]
    pub(super) attacker: Option<SourceId>,
    /// With `apply`: seconds, in place of its own.
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds()))]
    duration: Option<f64>,
    /// With `apply`: how strongly.
    #[cfg_attr(feature = "editor", schemars(transform = key().default(1)))]
    magnitude: Option<f64>,
    /// With `apply`: how many.
    #[cfg_attr(feature = "editor", schemars(transform = key().count().default(1)))]
    stacks: Option<u32>,
    /// With `dispel`: at most this many.
    limit: Option<usize>,
    /// With `damage`: its type.
    r#type: Option<DamageTypeId>,
    /// Gives experience, by track.
    xp: Option<IdMap<Track, f64>>,
    /// Sets total experience, by track.
    set_xp: Option<IdMap<Track, u64>>,
    /// Gives points, or takes them, by currency.
    give_points: Option<IdMap<Currency, i64>>,
    /// Buys a rank of a node.
    buy: Option<NodeId>,
    /// Refunds a rank of a node.
    refund: Option<NodeId>,
    /// Refunds a whole tree.
    respec: Option<TreeId>,
    /// With `refund` or `respec`: also refunds what depends on it.
    cascade: Option<bool>,
    /// What must be true after the action.
    #[expect(dead_code, reason = "it is taken out, and read against the rules")]
    #[cfg_attr(feature = "editor", schemars(schema_with = "super::expect::describe", default))]
    expect: Option<IgnoredAny>,
}

/// What a step is held against.
pub(super) struct Setting<'a> {
    pub(super) rules: &'a Rules,
    pub(super) actors: &'a [&'a str],
    pub(super) positions: &'a IdMap<zoa_world::stats::kind::Source, usize>,
    /// The time that the steps before it have reached.
    pub(super) reached: Time,
}

/// Requires at most one action, and with it only the keys that go with it.
pub(super) fn review_shape(written: &[&str], review: &Review<'_>) {
    let mut actions = ACTIONS.iter().filter(|(key, _)| written.contains(key));
    let first = actions.next();
    if let Some(((first, _), (second, _))) = first.zip(actions.next()) {
        return review
            .key(second)
            .error(format!("a step has at most one action, and this one has `{first}`: split it"));
    }
    for key in written.iter().filter(|key| !first.is_some_and(|(_, with)| with.contains(key))) {
        let owners: Vec<_> = ACTIONS
            .iter()
            .filter(|(_, with)| with.contains(key))
            .map(|(action, _)| *action)
            .collect();
        if *key == "source" && written.contains(&"modify") {
            review.key(key).error("move it inside the table of `modify`");
        } else if !owners.is_empty() {
            review.key(key).error(format!("goes only with {}: remove it", listed(&owners)));
        } else if first.is_none() && ["times", "every", "refused"].contains(key) {
            review.key(key).error("needs an action in its step: add one, or remove this");
        } else if *key == "every" && !written.contains(&"times") {
            review.key(key).warn("unused-key", "does nothing without `times`: add that");
        }
    }
    if written.contains(&"deliver") && !written.contains(&"target") {
        review.key("deliver").error("needs a `target`, on whom the hits land: add one");
    }
    if written.contains(&"revoke") && written.contains(&"rank") {
        let message = "does nothing, as `revoke` takes the source's whole grant: remove it";
        review.key("rank").warn("unused-key", message);
    }
}

impl StepKeys {
    /// Records its faults, and makes of it what can be made.
    pub(super) fn review(self, setting: &Setting<'_>, place: Place, review: &Review<'_>) -> Step {
        let seconds = |key, seconds: Option<f64>| {
            seconds.inspect(|seconds| review.key(key).seconds(*seconds, Time::ZERO));
            seconds.map(|seconds| Time::try_from_secs(seconds).ok())
        };
        let actor = |key, name: &Option<SourceId>| {
            let name = name.as_ref()?;
            let position = setting.positions.get(name).copied();
            if position.is_none() {
                review.key(key).error(format!(
                    "there is no actor `{name}`: {}",
                    choose_from(name.as_str(), setting.actors)
                ));
            }
            position
        };
        let at = seconds("at", self.at).flatten().unwrap_or(setting.reached);
        if at < setting.reached {
            let reached = Plain(setting.reached.as_secs());
            review.key("at").require(
                false,
                &format!("at least {reached}, which the steps before it reach"),
                at.as_secs(),
            );
        }
        review.key("times").count(self.times.unwrap_or(1), 1);
        actor("target", &self.target);
        actor("by", &self.attacker);
        seconds("duration", self.duration);
        let refused = self.refused.as_ref().and_then(|word| {
            let reason =
                REASONS.into_iter().find(|reason| reason.eq_ignore_ascii_case(word.trim()));
            if reason.is_none() {
                review
                    .key("refused")
                    .error(format!("unknown reason `{word}`: {}", choose_from(word, &REASONS)));
            }
            reason
        });
        self.review_numbers(review);
        self.review_ids(setting.rules, review);
        self.review_progression(setting.rules.progression(), review);

        let by = seconds("by", self.by).flatten();
        let within = seconds("within", self.within).flatten().unwrap_or(Time::ZERO);
        let step = Step {
            at,
            every: seconds("every", self.every).flatten().unwrap_or(Time::ZERO),
            times: self.times.unwrap_or(1),
            actor: actor("actor", &self.actor).unwrap_or(0),
            refused,
            expectations: Vec::new(),
            place,
            action: self.action(by, within),
        };
        if step.ends() > Time::LIMIT && step.at <= Time::LIMIT {
            review
                .key("every")
                .error("the repeats run past the limit of 100 years: make them fewer");
        }
        step
    }

    fn review_numbers(&self, review: &Review<'_>) {
        review.key("magnitude").finite(self.magnitude.unwrap_or(1.0));
        review.key("damage").finite(self.damage.unwrap_or(0.0));
        review.key("value").finite(self.value.unwrap_or(0.0));
        if self.damage.is_some_and(|damage| damage < 0.0) {
            let message = "damage below 0 does nothing: to heal, use `restore`";
            review.key("damage").warn("negative-amount", message);
        }
        review.key("stacks").count(self.stacks.unwrap_or(1), 1);
        let rank = self.rank.unwrap_or(1);
        review.key("rank").require(
            (1..=MAX_RANKS).contains(&rank),
            "from 1 to the limit of 10,000",
            rank.into(),
        );
    }

    fn review_ids(&self, rules: &Rules, review: &Review<'_>) {
        for (key, ability) in [
            ("use", &self.r#use),
            ("release", &self.release),
            ("cancel", &self.cancel),
            ("grant", &self.grant),
            ("revoke", &self.revoke),
            ("reduce_cooldown", &self.reduce_cooldown),
            ("queue", &self.queue),
            ("repeat", &self.repeat),
            ("stop", &self.stop),
        ] {
            ability.iter().for_each(|id| review.key(key).known(id, rules.abilities().contains(id)));
        }
        if let Some(name) = &self.deliver {
            review.key("deliver").known(name, is_carrier(rules, name.as_str()));
        }
        let stats = rules.stats();
        let conditions = rules.conditions();
        self.apply
            .iter()
            .for_each(|id| review.key("apply").known(id, conditions.get(id).is_some()));
        self.dispel
            .iter()
            .for_each(|name| review.key("dispel").known(name, conditions.has_name(name)));
        self.r#type
            .iter()
            .for_each(|id| review.key("type").known(id, rules.damage_types().contains(id)));
        if let Some(modifier) = &self.modify {
            modifier.review(&review.key("modify"));
            if stats.stat(&modifier.stat).is_none() {
                review.key("modify").key("stat").undefined(&modifier.stat);
            }
        }
        self.set_base.iter().for_each(|bases| review_bases(bases, rules, &review.key("set_base")));
        for (id, bounds) in self.set_bounds.iter().flatten() {
            review.key("set_bounds").key(id).known(id, stats.stat(id).is_some());
            if let Err(error) = bounds.check() {
                review.key("set_bounds").key(id).error(error.to_string());
            }
        }
        for (id, amount) in self.restore.iter().flatten() {
            review.key("restore").key(id).known(id, stats.resource(id).is_some());
            review.key("restore").key(id).finite(*amount);
        }
        if self.damage.is_some() && stats.resource(HEALTH).is_none() {
            review
                .key("damage")
                .error("damage comes off the resource `health`, and there is none: define it");
        }
    }

    fn review_progression(&self, rules: &ProgressionRules, review: &Review<'_>) {
        for (id, amount) in self.xp.iter().flatten() {
            review.key("xp").key(id).known(id, rules.track(id).is_some());
            review.key("xp").key(id).finite(*amount);
        }
        for (id, _) in self.set_xp.iter().flatten() {
            review.key("set_xp").key(id).known(id, rules.track(id).is_some());
        }
        for (id, _) in self.give_points.iter().flatten() {
            review.key("give_points").key(id).known(id, rules.has_currency(id));
        }
        for (key, node) in [("buy", &self.buy), ("refund", &self.refund)] {
            node.iter().for_each(|id| review.key(key).known(id, rules.node(id).is_some()));
        }
        self.respec
            .iter()
            .for_each(|id| review.key("respec").known(id, rules.currency_of(id).is_some()));
    }

    fn action(self, by: Option<Time>, within: Time) -> Option<Action> {
        let source = self.source.map_or(Source::GAME, Source::Game);
        let application = |condition| {
            let mut application = Application::new(condition)
                .with_source(&source)
                .with_stacks(self.stacks.unwrap_or(1));
            (application.duration, application.magnitude) =
                (self.duration, self.magnitude.unwrap_or(1.0));
            application
        };
        let damage = |amount| self.r#type.into_iter().fold(Damage::new(amount), Damage::of_type);
        let cascade = if self.cascade == Some(true) { Cascade::Yes } else { Cascade::No };
        let actions = [
            self.r#use.map(|ability| Action::Use(ability, self.target.clone())),
            self.release.map(Action::Release),
            self.cancel.map(|ability| Action::Cancel(ability, self.cause.unwrap_or_default())),
            self.grant.map(|ability| Action::Grant(ability, source.clone(), self.rank)),
            self.revoke.map(|ability| Action::Revoke(ability, source.clone())),
            self.reduce_cooldown.map(|ability| Action::ReduceCooldown(ability, by)),
            self.apply.map(application).map(Action::Apply),
            self.dispel.map(|name| Action::Dispel(name, self.limit)),
            self.modify.map(Action::Modify),
            self.remove_source.map(Source::Game).map(Action::RemoveSource),
            self.set_base.map(Action::SetBase),
            self.set_bounds.map(Action::SetBounds),
            self.restore.map(Action::Restore),
            self.damage.map(damage).map(|damage| match self.attacker {
                Some(attacker) => Action::DamageBy(damage, attacker),
                None => Action::Damage(damage),
            }),
            self.queue.map(|ability| Action::Queue(ability, self.target.clone(), within)),
            self.repeat.map(|ability| Action::Repeat(ability, self.target.clone())),
            self.stop.map(Action::Stop),
            self.signal.map(|name| Action::Signal(name, self.value.unwrap_or(0.0))),
            self.deliver.zip(self.target).map(|(name, target)| Action::Deliver(name, target)),
            self.xp.map(Action::Xp),
            self.set_xp.map(Action::SetXp),
            self.give_points.map(Action::GivePoints),
            self.buy.map(Action::Buy),
            self.refund.map(|node| Action::Refund(node, cascade)),
            self.respec.map(|tree| Action::Respec(tree, cascade)),
        ];
        actions.into_iter().flatten().next()
    }
}

pub(super) fn review_bases(bases: &IdMap<Stat, f64>, rules: &Rules, review: &Review<'_>) {
    for (id, base) in bases {
        review.key(id).known(id, rules.stats().stat(id).is_some());
        review.key(id).finite(*base);
    }
}
