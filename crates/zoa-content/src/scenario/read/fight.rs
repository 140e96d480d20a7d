//! From a `[[fight]]` table to a fight that can be played.

use serde::Deserialize;
use zoa_sim::{FightBuilder, Fighter, Plan, PlanRow};
use zoa_world::mechanics::Number;
use zoa_world::progression::NodeId;
use zoa_world::progression::kind::Track;
use zoa_world::stats::IdMap;
use zoa_world::stats::fault::PathStep;
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;
use zoa_world::{FormulaCompiler, Spawn};

use super::ScenarioReader;
use super::actor::ActorKeys;
use crate::deserializer::keys_of;
use crate::node::{Field, Node, Value};
use crate::overrides::Holder;
use crate::pack::{PlacedPlan, read_part};
use crate::scenario::FightDefinition;
use crate::{Diagnostic, Override, Pack};

/// All of a fight's keys but its tables.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct FightKeys {
    /// What it shows.
    name: Option<String>,
    /// Each run has a seed of its own, from this and its number.
    seed: u64,
    /// The seconds, or with `turns` the rounds, after which a run ends whoever is living.
    #[cfg_attr(feature = "editor", schemars(transform = key().seconds()))]
    time: f64,
    /// How often it is played.
    #[cfg_attr(feature = "editor", schemars(transform = key().between(1.0, zoa_sim::MAX_RUNS.into())))]
    runs: u32,
    /// Everyone also decides at each multiple of these seconds.
    #[cfg_attr(feature = "editor", schemars(transform = key().period()))]
    think: f64,
    /// Whether actors take turns, in rounds of one second.
    turns: bool,
    /// With `turns`: a formula that each actor works out once. The highest goes first.
    initiative: Option<Number>,
}

impl Default for FightKeys {
    fn default() -> Self {
        let FightBuilder { seed, time, runs, think, turns, initiative, .. } =
            FightBuilder::default();
        Self { name: None, seed, time, runs, think, turns, initiative }
    }
}

/// The keys that only a fight's actor has.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
struct FighterKeys {
    /// How many copies spawn. They are reported together, as their mean.
    #[cfg_attr(feature = "editor", schemars(transform = key().between(1.0, zoa_sim::MAX_ACTORS.into())))]
    count: u32,
    /// What it does, in place of its unit's plan.
    plan: Option<Vec<PlanRow>>,
    /// The total experience that it starts with, by track.
    xp: IdMap<Track, u64>,
    /// Nodes to buy, in order. It is given the points that they need.
    nodes: Vec<NodeId>,
}

impl Default for FighterKeys {
    fn default() -> Self {
        Self { count: 1, plan: None, xp: IdMap::new(), nodes: Vec::new() }
    }
}

/// These are read by hand, against the rules.
#[cfg(feature = "editor")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its shape is used")]
pub(crate) struct FightTables {
    /// Who is in it, by name.
    #[schemars(extend("minProperties" = 1))]
    actors: IdMap<zoa_sim::kind::Fighter, crate::pack::tables::Both<ActorKeys, FighterKeys>>,
    /// Figures of the report, each with the range that its mean must lie in.
    #[schemars(schema_with = "super::figures::describe", default)]
    expect: Option<serde::de::IgnoredAny>,
}

/// What fights are read against, beside the rules.
pub(in crate::scenario) struct FightSetting<'a> {
    pub(in crate::scenario) pack: &'a Pack,
    pub(in crate::scenario) compiler: &'a FormulaCompiler<'a>,
    pub(in crate::scenario) overrides: &'a [Override],
}

impl ScenarioReader<'_> {
    /// Reads what it can. The fight is sound only if the reader has found no error.
    pub(in crate::scenario) fn fight(
        &mut self,
        mut node: Node,
        number: usize,
        setting: &FightSetting<'_>,
    ) -> FightDefinition {
        self.reader.is_table("fight", &node);
        let all_keys = [keys_of::<FightKeys>(), &["actors", "expect"]].concat();
        self.reader.check_keys("fight", &mut node, &all_keys);
        for own in setting.overrides.iter().filter(|it| it.holder == Holder::Fight) {
            if let Err(why) = own.apply(&mut node) {
                self.reader.error(&node.span, own.key(), why);
            }
        }
        let keys: FightKeys = read_part("", &mut node, &mut self.reader).unwrap_or_default();

        let mut builder = FightBuilder::default().with_seed(keys.seed).with_runs(keys.runs);
        (builder.time, builder.think) = (keys.time, keys.think);
        (builder.turns, builder.initiative) = (keys.turns, keys.initiative);
        let plans = self.fighters(&mut node, &mut builder, setting);
        let mut fight = None;
        self.review("", &node, |at| fight = Some(builder.review(setting.compiler, at)));
        let fight = fight.expect("a review always runs");

        // What is expected of the fight as written says nothing of another.
        let expect = node.take("expect").filter(|_| setting.overrides.is_empty());
        FightDefinition {
            name: keys.name.unwrap_or_else(|| format!("fight {number}")),
            expectations: expect
                .map(|it| self.expected_figures(it.node, &fight))
                .unwrap_or_default(),
            fight,
            plans,
            place: self.reader.place(&node.span),
        }
    }

    fn fighters(
        &mut self,
        fight: &mut Node,
        builder: &mut FightBuilder,
        setting: &FightSetting<'_>,
    ) -> Vec<PlacedPlan> {
        let key = PathStep::Key("actors".into());
        let Some(actors) = fight.child_mut(&key) else { return Vec::new() };
        let mut plans = Vec::new();
        if !self.reader.is_table("actors", actors) {
            fight.cut_out(&key);
        } else if let Value::Table(fields) = &mut actors.value {
            for field in fields {
                let (fighter, plan) = self.fighter(field, setting);
                // A count that is varied down to 0 asks what the fight is like without that actor.
                if fighter.count == 0 && !setting.overrides.is_empty() {
                    continue;
                }
                builder.actors.push((field.key.as_str().into(), fighter));
                plans.push(plan);
            }
        }
        plans
    }

    fn fighter(&mut self, field: &mut Field, setting: &FightSetting<'_>) -> (Fighter, PlacedPlan) {
        let (rules, reported) = (self.rules, self.reader.found.len());
        let within = format!("actors.{}", field.key);
        self.apply_overrides(field, setting.overrides);
        self.reader.check_keys(&within, &mut field.node, &actor_keys());

        let mut own = field.node.split_off(keys_of::<FighterKeys>());
        let keys: FighterKeys = self.reader.read(&within, &mut own).unwrap_or_default();
        let mut spawn = self.spawn(&within, &field.key_span, &mut field.node);
        field.node.rejoin(own);
        let mut own_plan = None;
        self.review(&within, &field.node, |at| {
            let progression = rules.progression();
            for track in keys.xp.keys() {
                at.key("xp").key(track).known(track, progression.track(track).is_some());
            }
            at.each("nodes", &keys.nodes, |at, id| at.known(id, progression.node(id).is_some()));
            let review = |rows: &Vec<_>| Plan::review(rows, setting.compiler, &at.key("plan"));
            own_plan = keys.plan.as_ref().map(review);
        });

        let plan = match own_plan {
            Some(plan) => PlacedPlan::new(plan, self.reader.file, &field.node),
            None => {
                let of_unit = spawn.unit.as_ref().and_then(|unit| setting.pack.placed_plan(unit));
                of_unit.cloned().unwrap_or_default()
            }
        };
        (spawn.xp, spawn.nodes) = (keys.xp, keys.nodes);
        if self.reader.found[reported..].iter().any(Diagnostic::is_error) {
            // Or the fight would report that it cannot spawn, too.
            let team = spawn.team.take();
            spawn = Spawn::new();
            spawn.team = team;
        }
        (Fighter::new(spawn).with_plan(plan.plan.clone()).with_count(keys.count), plan)
    }

    fn apply_overrides(&mut self, actor: &mut Field, overrides: &[Override]) {
        let name = zoa_sim::FighterId::new(&actor.key);
        for own in overrides.iter().filter(|it| it.actor().is_some_and(|other| name == other)) {
            let mut own = own.clone();
            if !actor_keys().contains(&own.path[0].as_str()) {
                own.path.insert(0, "stats".into());
            }
            if let Err(why) = own.apply(&mut actor.node) {
                self.reader.error(&actor.key_span, own.key(), why);
            }
        }
    }
}

fn actor_keys() -> Vec<&'static str> {
    [keys_of::<ActorKeys>(), keys_of::<FighterKeys>()].concat()
}
