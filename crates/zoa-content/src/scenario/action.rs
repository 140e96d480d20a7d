use zoa_world::abilities::{AbilityId, CancelCause};
use zoa_world::conditions::{Application, ConditionName};
use zoa_world::items::{Item, Place, Placement};
use zoa_world::progression::kind::{Currency, Track};
use zoa_world::progression::{Cascade, NodeId, TreeId};
use zoa_world::stats::kind::{Resource, Stat};
use zoa_world::stats::{Bounds, Id, IdMap, Source, SourceId, StatModifier};
use zoa_world::{Acting, ActorId, Command, Damage, Name, Refusal, SignalId, Time};

/// What a step of a scenario does. Actors and sources go by the names that the file gives them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// `use`, with its `target`.
    Use(AbilityId, Option<SourceId>),
    /// `release`.
    Release(AbilityId),
    /// `cancel`, with its `cause`.
    Cancel(AbilityId, CancelCause),
    /// `grant`, with its `source` and `rank`.
    Grant(AbilityId, Source, Option<u32>),
    /// `revoke`, with its `source`.
    Revoke(AbilityId, Source),
    /// `reduce_cooldown`, with its `by`. Without that, it is a reset.
    ReduceCooldown(AbilityId, Option<Time>),
    /// `apply`.
    Apply(Application),
    /// `dispel`, with its `limit`.
    Dispel(ConditionName, Option<usize>),
    /// `modify`.
    Modify(StatModifier),
    /// `remove_source`.
    RemoveSource(Source),
    /// `set_base`.
    SetBase(IdMap<Stat, f64>),
    /// `restore`.
    Restore(IdMap<Resource, f64>),
    /// `damage`, with its `type`.
    Damage(Damage),
    /// `xp`.
    Xp(IdMap<Track, f64>),
    /// `set_xp`.
    SetXp(IdMap<Track, u64>),
    /// `give_points`.
    GivePoints(IdMap<Currency, i64>),
    /// `buy`.
    Buy(NodeId),
    /// `refund`, with its `cascade`.
    Refund(NodeId, Cascade),
    /// `respec`, with its `cascade`.
    Respec(TreeId, Cascade),
    /// `set_bounds`.
    SetBounds(IdMap<Stat, Bounds>),
    /// `damage`, with its `type` and the actor that it is `by`.
    DamageBy(Damage, SourceId),
    /// `queue`, with its `target` and `within`.
    Queue(AbilityId, Option<SourceId>, Time),
    /// `repeat`, with its `target`.
    Repeat(AbilityId, Option<SourceId>),
    /// `stop`.
    Stop(AbilityId),
    /// `signal`, with its `value`.
    Signal(SignalId, f64),
    /// `deliver`, of an ability or a carrier, with its `target`. It stands for no commands, since only a
    /// [`Play`](crate::Play) has kept the hits.
    Deliver(Name, SourceId),
    /// `equip`, with its `affixes` and `rolls` on the item, and its `slot` and `place`.
    Equip(Item, Placement),
    /// `unequip`, with its `place`.
    Unequip(Place),
}

impl Action {
    /// The source that it gives something under.
    pub(super) fn gives_as(&self) -> Option<&Source> {
        match self {
            Self::Grant(_, source, _) => Some(source),
            Self::Apply(application) => Some(&application.source),
            Self::Modify(modifier) => Some(&modifier.source),
            _ => None,
        }
    }

    /// Performs its [`commands`](Self::commands) on an actor, as one action.
    ///
    /// # Errors
    /// If any is refused. Then none is performed.
    pub fn perform(
        &self,
        mut actor: Acting<'_>,
        named: impl Fn(&SourceId) -> Option<ActorId>,
    ) -> Result<(), Refusal> {
        let commands = self.commands(named);
        if let [only] = commands.as_slice() {
            return actor.perform(only).map(drop);
        }
        // Those that come in numbers have no target, and do not depend on each other.
        for command in &commands {
            actor.actor()?.check(command, &())?;
        }
        actor.together(|actor| {
            for command in &commands {
                actor.perform(command)?;
            }
            Ok(())
        })
    }

    /// The calls that it stands for: one, or one for each key of its table. `named` gives the actor
    /// that has a name in the scenario.
    pub fn commands(&self, named: impl Fn(&SourceId) -> Option<ActorId>) -> Vec<Command> {
        let resolve = |source: Source| match &source {
            Source::Game(name) => named(name).map_or(source, Source::Actor),
            _ => source,
        };
        match self.clone() {
            Self::Use(ability, target) => {
                vec![Command::Activate { ability, target: target.as_ref().and_then(&named) }]
            }
            Self::Release(ability) => vec![Command::Release(ability)],
            Self::Cancel(ability, cause) => vec![Command::Cancel { ability, cause }],
            Self::Grant(ability, source, rank) => {
                vec![Command::Grant { ability, source: resolve(source), rank }]
            }
            Self::Revoke(ability, source) => {
                vec![Command::Revoke { ability, source: resolve(source) }]
            }
            Self::ReduceCooldown(ability, None) => vec![Command::ResetCooldown(ability)],
            Self::ReduceCooldown(ability, Some(by)) => {
                vec![Command::ReduceCooldown { ability, by }]
            }
            Self::Apply(mut application) => {
                application.source = resolve(application.source);
                vec![Command::Apply(application)]
            }
            Self::Dispel(name, limit) => vec![Command::Dispel { name, limit }],
            Self::Modify(mut modifier) => {
                modifier.source = resolve(modifier.source);
                vec![Command::AddModifier(modifier)]
            }
            Self::RemoveSource(source) => vec![Command::RemoveSource(resolve(source))],
            Self::SetBase(bases) => each(&bases, |stat, base| Command::SetBase { stat, base }),
            Self::SetBounds(all) => each(&all, |stat, bounds| Command::SetBounds { stat, bounds }),
            Self::Restore(amounts) => {
                each(&amounts, |resource, amount| Command::Restore { resource, amount })
            }
            Self::Damage(damage) => vec![Command::Damage(damage)],
            Self::Xp(amounts) => each(&amounts, |track, amount| Command::GainXp { track, amount }),
            Self::SetXp(totals) => each(&totals, |track, total| Command::SetXp { track, total }),
            Self::GivePoints(amounts) => {
                each(&amounts, |currency, amount| Command::GivePoints { currency, amount })
            }
            Self::Buy(node) => vec![Command::Buy(node)],
            Self::Refund(node, cascade) => vec![Command::Refund { node, cascade }],
            Self::Respec(tree, cascade) => vec![Command::Respec { tree, cascade }],
            Self::DamageBy(mut damage, attacker) => {
                damage.attacker = named(&attacker);
                vec![Command::Damage(damage)]
            }
            Self::Queue(ability, target, within) => {
                vec![Command::Queue { ability, target: target.as_ref().and_then(&named), within }]
            }
            Self::Repeat(ability, target) => {
                vec![Command::Repeat { ability, target: target.as_ref().and_then(&named) }]
            }
            Self::Stop(ability) => vec![Command::Stop(ability)],
            Self::Signal(name, value) => vec![Command::Signal { name, value }],
            Self::Deliver(..) => Vec::new(),
            Self::Equip(item, placement) => vec![Command::Equip { item, placement }],
            Self::Unequip(place) => vec![Command::Unequip(place)],
        }
    }
}

fn each<K, V: Copy>(table: &IdMap<K, V>, command: impl Fn(Id<K>, V) -> Command) -> Vec<Command> {
    table.iter().map(|(id, value)| command(id.clone(), *value)).collect()
}
