//! From a `[[scenario]]` table to a scenario whose ids and times are all sound.

mod actor;
mod expect;
mod fight;
mod figures;
mod step;
mod wearing;

use std::collections::HashSet;
use std::sync::Arc;

use actor::ActorKeys;
use expect::ExpectReader;
pub(super) use fight::FightSetting;
#[cfg(feature = "editor")]
pub(crate) use fight::{FightKeys, FightTables};
use serde::Deserialize;
use step::{Setting, StepKeys, review_shape};
use wearing::WearingKeys;
use zoa_world::stats::fault::Review;
use zoa_world::stats::{Faults, IdMap, Source, SourceId};
use zoa_world::{Rules, Spawn, Time, WorldSave};

use super::cast::{Origin, saved, spawned};
use super::definition::MAX_EVENTS;
use super::step::Step;
use super::{Action, Scenario};
use crate::deserializer::keys_of;
use crate::node::{Field, Node, Value};
use crate::pack::Names;
use crate::reader::Reader;

pub(super) struct ScenarioReader<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) rules: &'a Rules,
    pub(super) names: &'a Names,
    pub(super) save: Option<&'a Arc<WorldSave>>,
}

/// It is never read whole: each key is read by itself, so that a fault in one spares the rest.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct ScenarioKeys {
    /// What it shows.
    name: Option<String>,
    /// Seeds every roll.
    seed: u64,
    /// Who is in it, by name. Left out, there is one: `hero`.
    actors: IdMap<zoa_world::stats::kind::Source, ActorKeys>,
    /// What happens, in order.
    #[cfg_attr(
        feature = "editor",
        schemars(with = "Vec<crate::pack::tables::Both<StepKeys, WearingKeys>>")
    )]
    steps: Vec<StepKeys>,
}

#[derive(Deserialize)]
struct Attacker {
    by: Option<SourceId>,
}

impl ScenarioReader<'_> {
    /// Reads what it can. The scenario is sound only if the reader has found no error.
    pub(super) fn scenario(&mut self, mut node: Node, number: usize) -> Scenario {
        self.reader.is_table("scenario", &node);
        self.reader.check_keys("scenario", &mut node, keys_of::<ScenarioKeys>());
        let name = node.take("name").and_then(|mut it| self.reader.read("name", &mut it.node));
        let seed = node.take("seed").and_then(|mut it| self.reader.read("seed", &mut it.node));
        let actors = node.take("actors");
        if actors.as_ref().is_some_and(|it| !matches!(it.node.value, Value::Table(_))) {
            // Every step that names one of them would be reported too.
            node.take("steps");
        }
        let mut actors = actors.map(|it| self.actors(it.node)).unwrap_or_default();
        if let Some(save) = self.save {
            actors = saved(save, &actors.into_iter().map(|(name, _)| name).collect::<Vec<_>>());
        }
        if actors.is_empty() {
            actors.push(spawned("hero".into(), Spawn::new()));
        }

        let names: Vec<_> = actors.iter().map(|(name, _)| name.as_str()).collect();
        let positions = &actors.iter().map(|(name, _)| name).zip(0..).collect();
        let mut steps = Vec::<Step>::new();
        for node in node
            .take("steps")
            .map(|it| self.reader.list("steps", "a list of tables", it.node))
            .unwrap_or_default()
        {
            let reached = steps.last().map_or(Time::ZERO, Step::ends);
            steps.extend(
                self.step(node, &Setting { rules: self.rules, actors: &names, positions, reached }),
            );
        }
        if steps.iter().map(|step| u64::from(step.times)).sum::<u64>() > MAX_EVENTS {
            self.reader.error(
                &node.span,
                "steps",
                "their repeats add up past the limit of 10,000,000 events",
            );
        }
        self.resolve_sources(&mut steps, &names);
        if steps.is_empty() && self.reader.found.is_empty() {
            self.reader.warn(
                &node.span,
                "tests-nothing",
                "scenario",
                "has no steps, so it tests nothing",
            );
        }
        Scenario {
            name: name.unwrap_or_else(|| format!("scenario {number}")),
            rules: self.rules.clone(),
            seed: seed.unwrap_or(0),
            actors,
            save: self.save.cloned(),
            steps,
            place: self.reader.place(&node.span),
        }
    }

    /// A source that no step gives anything under, and that is no actor, may be an ability or a resource.
    fn resolve_sources(&self, steps: &mut [Step], actors: &[&str]) {
        let given = steps.iter().filter_map(|step| step.action.as_ref()?.gives_as()).cloned();
        let taken: HashSet<_> = given
            .chain(actors.iter().map(|name| Source::from(*name)))
            .chain([Source::GAME])
            .collect();
        for step in steps {
            if let Some(Action::RemoveSource(source)) = &mut step.action
                && !taken.contains(source)
                && let Source::Game(name) = source.clone()
            {
                if self.rules.abilities().contains(name.as_str()) {
                    *source = Source::Ability(name);
                } else if self.rules.stats().resource(name.as_str()).is_some() {
                    *source = Source::Resource(name);
                }
            }
        }
    }

    fn actors(&mut self, node: Node) -> Vec<(SourceId, Origin)> {
        let mut actors = Vec::new();
        let mut seen = HashSet::new();
        for Field { key, key_span, mut node, .. } in self.reader.table("actors", node) {
            let (name, within) = (SourceId::new(&key), format!("actors.{key}"));
            if name.is_empty() || !seen.insert(name.clone()) {
                self.reader.error(&key_span, &within, "each actor needs a name of its own");
            }
            let spawn = self.spawn(&within, &key_span, &mut node);
            actors.push(spawned(name, spawn));
        }
        actors
    }

    fn step(&mut self, mut node: Node, setting: &Setting<'_>) -> Option<Step> {
        // Beside `equip`, it is a slip for `rolls`.
        if node.get("equip").is_none()
            && let Some(roll) = node.take("roll")
        {
            let message = "a scenario does not roll loot: use `zoa roll` or `zoa odds`";
            self.reader.error(&roll.key_span, "steps", message);
            node.cut.push(roll.key);
        }
        self.reader.check_keys(
            "steps",
            &mut node,
            &[keys_of::<StepKeys>(), keys_of::<WearingKeys>()].concat(),
        );
        let mut expect =
            ExpectReader { reader: &mut self.reader, rules: self.rules, names: self.names };
        let expectations =
            node.take("expect").map(|it| expect.expectations(it.node)).unwrap_or_default();
        // A blow is `by` an actor, and a cooldown is reduced `by` seconds.
        let mut by = node.split_off(if node.get("damage").is_some() { &["by"] } else { &[] });
        wearing::join_dotted_rolls(&mut node);
        let mut worn = node.split_off(keys_of::<WearingKeys>());
        let wearing: WearingKeys = self.reader.read("steps", &mut worn).unwrap_or_default();
        let mut keys: StepKeys = self.reader.read("steps", &mut node)?;
        keys.attacker = self.reader.read("steps", &mut by).and_then(|it: Attacker| it.by);
        node.rejoin(by);
        node.rejoin(worn);
        let (place, mut step) = (self.reader.place(&node.span), None);
        self.review("steps", &node, |at| {
            // What was cut out may have been its action.
            if node.cut.is_empty() {
                review_shape(
                    &node.fields().iter().map(|field| field.key.as_str()).collect::<Vec<_>>(),
                    at,
                );
            }
            let of_items = wearing.review(setting.rules.items(), at);
            let own = keys.review(setting, place, at);
            step = Some(Step { action: own.action.or(of_items), ..own });
        });
        step.map(|step| Step { expectations, ..step })
    }

    fn review(&mut self, name: &str, node: &Node, review: impl FnOnce(&Review<'_>)) {
        for fault in Faults::collect(review).unwrap_or_else(Vec::from) {
            self.reader.fault(name, &fault, &fault.path, node, &node.span, self.names.help(&fault));
        }
    }
}
