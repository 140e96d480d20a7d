//! Making a new actor.

use zoa_abilities::{AbilityId, AbilitySet};
use zoa_conditions::{Application, ConditionSet};
use zoa_items::ItemId;
use zoa_loot::LootMemory;
use zoa_progression::kind::Track;
use zoa_progression::{NodeId, Progression, ProgressionEvent, ProgressionRefusal, TrackId};
use zoa_stats::kind::Stat;
use zoa_stats::{ActorId, IdMap, Source, StatId, StatSheet, Time};
use zoa_units::UnitId;

use super::{Actor, ActorRng};
use crate::rules::try_on;
use crate::runtime::Note;
use crate::turn::{Queue, Turn};
use crate::{Event, Refusal, Rules, TeamId, UnitWiring};

/// How a new actor differs from what the rules give everyone.
///
/// ```
/// use zoa_world::Spawn;
///
/// let ogre = Spawn::new().with_base("max_health", 500.0).with_ability("club");
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Spawn {
    /// The unit that it starts from, whose numbers become the bases of stats that share their names.
    pub unit: Option<UnitId>,
    /// Bases to set, over the unit's.
    pub bases: IdMap<Stat, f64>,
    /// Abilities that the source `game` grants it.
    pub abilities: Vec<AbilityId>,
    /// Conditions to apply. One that cannot land is passed over.
    pub conditions: Vec<Application>,
    /// Seeds its generator, with the world's seed.
    ///
    /// Left out, a world uses the number of actors that spawned before it. So an actor with seed 1
    /// rolls just as an unseeded second actor does. To avoid that, seed every actor or none, or use
    /// seeds that no count will reach, such as hashes. Outside a world, its id is mixed in as well.
    pub seed: Option<u64>,
    /// Its team, in place of its unit's.
    pub team: Option<TeamId>,
    /// The total experience that it starts with, by track.
    pub xp: IdMap<Track, u64>,
    /// Nodes that it starts with, bought in this order and once for each rank. It is given any points
    /// that it lacks for them, but must meet their other requirements.
    pub nodes: Vec<NodeId>,
    /// Items that it wears, after its unit's and before its pools fill. Each has only the affixes that
    /// it always has, with each roll at its middle, and its `if` is not tested.
    pub items: Vec<ItemId>,
}

impl Spawn {
    /// An actor with nothing of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// An actor of a unit, with that unit's numbers, abilities, items, conditions and loot.
    pub fn unit(unit: impl Into<UnitId>) -> Self {
        Self { unit: Some(unit.into()), ..Self::default() }
    }

    /// Adds to [`bases`](Self::bases).
    pub fn with_base(mut self, stat: impl Into<StatId>, base: f64) -> Self {
        self.bases.insert(stat, base);
        self
    }

    /// Adds to [`abilities`](Self::abilities).
    pub fn with_ability(mut self, ability: impl Into<AbilityId>) -> Self {
        self.abilities.push(ability.into());
        self
    }

    /// Adds to [`conditions`](Self::conditions).
    pub fn with_condition(mut self, condition: impl Into<Application>) -> Self {
        self.conditions.push(condition.into());
        self
    }

    /// Puts it on a team, in place of its unit's.
    pub fn with_team(self, team: impl Into<TeamId>) -> Self {
        Self { team: Some(team.into()), ..self }
    }

    /// Starts it with this much experience on a track, and with the levels that this brings.
    pub fn with_xp(mut self, track: impl Into<TrackId>, total: u64) -> Self {
        self.xp.insert(track, total);
        self
    }

    /// Starts it with one more rank of a node.
    pub fn with_node(mut self, node: impl Into<NodeId>) -> Self {
        self.nodes.push(node.into());
        self
    }

    /// Starts it wearing one more item.
    pub fn with_item(mut self, item: impl Into<ItemId>) -> Self {
        self.items.push(item.into());
        self
    }

    /// Sets [`seed`](Self::seed).
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The same, with the abilities, items and conditions of its unit written out before its own.
    fn spelled_out(&self, rules: &Rules) -> Result<Self, Refusal> {
        let Some(id) = &self.unit else { return Ok(self.clone()) };
        let unit =
            rules.units().get(id).ok_or_else(|| Refusal::unknown::<zoa_units::kind::Unit>(id))?;
        let UnitWiring { mut abilities, conditions, .. } = rules.unit_wiring(id);
        abilities.extend_from_slice(&self.abilities);
        let conditions = conditions.into_iter().map(Application::new);
        Ok(Self {
            unit: Some(unit.id().clone()),
            bases: self.bases.clone(),
            abilities,
            conditions: conditions.chain(self.conditions.iter().cloned()).collect(),
            seed: self.seed,
            team: self.team.clone(),
            xp: self.xp.clone(),
            nodes: self.nodes.clone(),
            items: [rules.unit_items(id), self.items.clone()].concat(),
        })
    }
}

impl Actor {
    /// Makes an actor that stands alone, with its clock at 0. Each needs an id of its own.
    ///
    /// # Errors
    /// If `spawn` names something that the rules lack, a number that is not finite, a node that it
    /// cannot buy, or an item that it cannot wear.
    pub fn spawn(
        rules: &Rules,
        id: ActorId,
        spawn: &Spawn,
        events: &mut Vec<Event>,
    ) -> Result<Self, Refusal> {
        let rng = ActorRng::new(spawn.seed.unwrap_or(0), id.0);
        let mut actor = Self::blank(rules, id, rng, Time::ZERO);
        let mut queue = Queue::default();
        let turn = &mut Turn::new(id, &(), rules.plans(), &mut queue, events);
        actor.set_up(spawn, turn)?;
        actor.settle_alone(turn);
        Ok(actor)
    }

    /// Starts its generator again, as if it had spawned with this [`Spawn::seed`], and changes
    /// nothing else.
    pub fn reseed(&mut self, seed: u64) {
        self.seed(ActorRng::new(seed, self.id.0));
    }

    /// An actor with nothing but what the rules give everyone.
    pub(crate) fn blank(rules: &Rules, id: ActorId, rng: ActorRng, now: Time) -> Self {
        let mut stats = StatSheet::starting_at(rules.stats(), now);
        let progression = Progression::new(rules.progression(), &mut stats);
        let mut actor = Self {
            id,
            rules: rules.clone(),
            stats,
            conditions: ConditionSet::new(rules.conditions()),
            abilities: AbilitySet::new(),
            progression,
            loot_memory: LootMemory::new(),
            unit: None,
            rng: rng.clone(),
            targets: IdMap::new(),
            state: None,
        };
        actor.seed(rng);
        if rules.plans().is_some() {
            actor.conditions.keep_departed();
        }
        actor.wait_until(now);
        actor
    }

    pub(crate) fn set_up(&mut self, spawn: &Spawn, turn: &mut Turn<'_>) -> Result<(), Refusal> {
        let spawn = spawn.spelled_out(&self.rules)?;
        self.check_spawn(&spawn)?;
        let earned = self.earn(&spawn)?;

        self.unit = spawn.unit;
        self.preset_bases();
        for (stat, base) in &spawn.bases {
            self.stats.set_base(stat, *base)?;
        }
        if spawn.team.is_some() {
            self.set_team(spawn.team)?;
        }
        turn.note(|| Note::Spawned);
        if turn.plans.is_some() {
            // So that the formulas of its first abilities and conditions find them as they start.
            self.fill_pools(turn);
        }
        for ability in &spawn.abilities {
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.grant(host.rules.ability(ability)?, Source::GAME, &mut host);
        }
        self.tell_of_progress(earned, turn);
        self.follow_earned_grants(turn);
        self.dress(&spawn.items, turn);
        for application in spawn.conditions {
            self.apply_each(&[application], turn);
            // At once, so that a later piece of equipment can require what an earlier one brings.
            self.follow_condition_grants(turn);
            turn.queue.forget_passives();
        }
        self.fill_pools(turn);
        self.follow_up(turn);
        Ok(())
    }

    /// Ahead of the first event, since a refusal changes nothing.
    fn check_spawn(&self, spawn: &Spawn) -> Result<(), Refusal> {
        Self::check_team(spawn.team.as_ref())?;
        for (stat, base) in &spawn.bases {
            self.check_set_base(stat, *base)?;
        }
        for ability in &spawn.abilities {
            self.rules.ability(ability)?;
        }
        for application in &spawn.conditions {
            self.check_application(application)?;
        }
        if !spawn.items.is_empty() {
            for outcome in try_on(self.rules.items(), &spawn.items) {
                outcome?;
            }
        }
        Ok(())
    }

    /// Gives it its levels and nodes. Their events are held back, in case a later node is refused.
    fn earn(&mut self, spawn: &Spawn) -> Result<Vec<ProgressionEvent>, Refusal> {
        let Self { progression, stats, .. } = self;
        let mut raised = Vec::new();
        for (track, total) in &spawn.xp {
            Refusal::of_progression(track, progression.set_xp(track, *total, stats, &mut raised))?;
        }
        for node in &spawn.nodes {
            if let Err(ProgressionRefusal::Points { currency, need, have }) =
                progression.check_buy(node)
            {
                let lacking = i64::try_from(need - have).unwrap_or(i64::MAX);
                Refusal::of_progression(&currency, progression.give_points(&currency, lacking))?;
            }
            Refusal::of_progression(node, progression.buy(node, stats, &mut raised))?;
        }
        Ok(raised)
    }

    /// A number that its unit has under a stat's name becomes that stat's base.
    pub(super) fn preset_bases(&mut self) {
        let Some(unit) = self.unit.as_ref().and_then(|id| self.rules.units().get(id)) else {
            return;
        };
        for attribute in unit.attributes() {
            let stat = attribute.id.cast::<Stat>();
            if let Some(base) = attribute.value.as_number()
                && self.rules.stats().stat(&stat).is_some()
            {
                // The rules have checked both the id and the number.
                _ = self.stats.preset_base(stat, base);
            }
        }
    }
}
