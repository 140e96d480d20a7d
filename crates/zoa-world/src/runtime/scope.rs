//! What the names of a formula are worth, at one moment and in one place.

use zoa_conditions::InstanceId;
use zoa_formulas::Values;
use zoa_stats::{ActorId, Time};

use super::adjusting::Asked;
use super::carried::{Holding, Kind};
use super::sight::{Asker, Sight, flag, seconds};
use super::working::Working;
use crate::plans::{EventField, Fact, NameSet, Party, Reading, ThisField, ValueRef, Var};
use crate::{ActorRng, TeamId};

/// What `event.` reads.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) names: NameSet,
    pub(crate) numbers: Numbers,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Numbers {
    /// Also an event's `power`, `stacks` or `value`.
    pub(crate) amount: f64,
    pub(crate) raw: f64,
    pub(crate) absorbed: f64,
    pub(crate) dealt: f64,
    pub(crate) excess: f64,
    pub(crate) is_crit: bool,
    pub(crate) is_tick: bool,
    pub(crate) is_triggered: bool,
    pub(crate) has_expired: bool,
}

impl Facts {
    #[inline]
    pub(crate) fn new(names: NameSet, amount: f64) -> Self {
        Self { names, numbers: Numbers { amount, ..Numbers::default() } }
    }
}

/// What `this.` and `source.` read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct This {
    pub(crate) rank: u32,
    pub(crate) power: f64,
    pub(crate) instance: Instance,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Instance {
    None,
    /// One that the owner has, or has only just lost.
    Held(InstanceId),
    /// One as an application is about to leave it.
    Coming(InstanceFacts),
    /// No condition, but this part of the owner's gear.
    Worn(u32),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct InstanceFacts {
    pub(crate) stacks: u32,
    pub(crate) magnitude: f64,
    pub(crate) left: Time,
    pub(crate) source: ActorId,
}

impl This {
    pub(crate) const fn at_rank(rank: u32) -> Self {
        Self { rank, power: 1.0, instance: Instance::None }
    }

    pub(crate) fn of_instance(instance: Instance) -> Self {
        Self { instance, ..Self::at_rank(1) }
    }

    #[inline]
    pub(crate) fn of(holding: &Holding) -> Self {
        let instance = match holding.kind {
            Kind::Worn => Instance::Worn(holding.part),
            _ => holding.instance.map_or(Instance::None, Instance::Held),
        };
        Self { instance, ..Self::at_rank(holding.rank) }
    }
}

/// What a hit has kept of its maker.
#[derive(Clone, Copy)]
pub(crate) struct Kept<'a> {
    pub(crate) values: &'a [f64],
    pub(crate) team: Option<&'a TeamId>,
}

pub(crate) struct Scope<'a> {
    pub(crate) sight: &'a Sight<'a>,
    pub(crate) owner: ActorId,
    pub(crate) target: Option<ActorId>,
    pub(crate) this: This,
    pub(crate) facts: Option<&'a Facts>,
    /// In an adjustment: the number as the lower orders left it, which `event.amount` reads.
    pub(crate) adjusted: Option<f64>,
    pub(crate) lets: &'a [f64],
    pub(crate) kept: Option<Kept<'a>>,
    /// `None` where the compiler allows no dice.
    pub(crate) rng: Option<&'a mut ActorRng>,
    pub(crate) sees_pools_late: bool,
}

impl<'a> Scope<'a> {
    /// The actor whose turn it is, alone.
    #[inline]
    pub(crate) fn new(sight: &'a Sight<'a>, this: This) -> Self {
        Self {
            sight,
            owner: sight.id(),
            target: None,
            this,
            facts: None,
            adjusted: None,
            lets: &[],
            kept: None,
            rng: None,
            sees_pools_late: false,
        }
    }

    /// Nearly every name is a stat or a number of the event, and those take a short way.
    #[inline]
    pub(crate) fn read(&self, reading: &Reading) -> f64 {
        match reading {
            Reading::Of(Party::Owner, Fact::Stat(stat)) => self.sight.stat(self.owner, stat),
            Reading::Of(Party::Target, Fact::Stat(stat)) => {
                self.target.map_or(0.0, |target| self.sight.stat(target, stat))
            }
            Reading::Event(field) => self.of_event(*field),
            _ => self.read_any(reading),
        }
    }

    #[inline(never)]
    fn read_any(&self, reading: &Reading) -> f64 {
        match reading {
            Reading::Of(party, fact) => self.fact(*party, fact),
            Reading::This(field) => self.of_this(*field),
            Reading::Value(value) => self.ability_value(*value),
            Reading::Roll(name) => self.roll(name),
            Reading::ItemValue(name) => self.item_value(name),
            Reading::Let(position) => self.lets.get(*position).copied().unwrap_or(0.0),
            Reading::Event(field) => self.of_event(*field),
            Reading::EventIs(name) => flag(self.facts.is_some_and(|facts| facts.names.meets(name))),
            Reading::KeptOnly => 0.0,
        }
    }

    #[inline]
    pub(super) fn fact(&self, party: Party, fact: &Fact) -> f64 {
        let about = match party {
            Party::Owner => Some(self.owner),
            Party::Target => self.target,
            Party::Source => Some(self.source()),
        };
        let asker = Asker {
            id: self.owner,
            kept_team: self.kept.map(|kept| kept.team),
            sees_pools_late: self.sees_pools_late,
        };
        about.map_or(0.0, |about| self.sight.fact(about, fact, &asker))
    }

    /// The actor that last applied its condition, or else the owner.
    pub(crate) fn source(&self) -> ActorId {
        self.instance().map_or(self.owner, |instance| instance.source)
    }

    pub(crate) fn instance(&self) -> Option<InstanceFacts> {
        let id = match self.this.instance {
            Instance::None | Instance::Worn(_) => return None,
            Instance::Coming(facts) => return Some(facts),
            Instance::Held(id) => id,
        };
        self.sight.read(self.owner, |owner| {
            let instance = owner.frame.conditions.recall(id)?;
            Some(InstanceFacts {
                stacks: instance.stacks(),
                magnitude: instance.magnitude(),
                left: instance.time_left(),
                source: owner.frame.source_of(instance),
            })
        })?
    }

    /// The magnitude of a holding's plain numbers, and how many times they count.
    #[inline]
    pub(crate) fn scale_of(&self, holding: &Holding) -> (f64, u32) {
        if matches!(self.this.instance, Instance::None) {
            return (1.0, holding.copies);
        }
        self.instance().map_or((1.0, holding.copies), |it| (it.magnitude, it.stacks))
    }

    fn of_this(&self, field: ThisField) -> f64 {
        match field {
            ThisField::Rank => self.this.rank.into(),
            ThisField::Power => self.this.power,
            ThisField::Stacks => self.instance().map_or(1, |it| it.stacks).into(),
            ThisField::Magnitude => self.instance().map_or(1.0, |it| it.magnitude),
            ThisField::Left => seconds(self.instance().map_or(Time::FOREVER, |it| it.left)),
        }
    }

    fn of_event(&self, field: EventField) -> f64 {
        let Some(Facts { numbers, .. }) = self.facts else {
            return self.adjusted.filter(|_| field == EventField::Amount).unwrap_or(0.0);
        };
        match field {
            EventField::Amount => self.adjusted.unwrap_or(numbers.amount),
            EventField::Raw => numbers.raw,
            EventField::Absorbed => numbers.absorbed,
            EventField::Dealt => numbers.dealt,
            EventField::Excess => numbers.excess,
            EventField::Crit => flag(numbers.is_crit),
            EventField::Tick => flag(numbers.is_tick),
            EventField::Triggered => flag(numbers.is_triggered),
            EventField::Expired => flag(numbers.has_expired),
        }
    }

    /// One of the `values` of the ability that `this` is, as adjusted.
    pub(crate) fn ability_value(&self, value: ValueRef) -> f64 {
        self.explain_value(value, &mut Working::off())
    }

    pub(crate) fn explain_value(&self, value: ValueRef, working: &mut Working) -> f64 {
        let ability = self.sight.plans.abilities.at(value.ability).1;
        let plan = ability.values.at(value.value).1;
        let mut scope = Scope {
            owner: self.owner,
            sees_pools_late: self.sees_pools_late,
            ..Scope::new(self.sight, self.this)
        };
        let written = plan.number.value(&mut scope);
        working.start(written, || plan.number.explained(&mut scope));
        let Some(topic) = plan.topic else { return written };
        let facts = Facts::new(ability.names.clone(), written);
        let asked = Asked {
            sees_pools_late: self.sees_pools_late,
            ..Asked::new(self.owner, topic, &facts)
        };
        self.sight.adjust(&asked, written, None, working)
    }
}

impl Values<Var> for Scope<'_> {
    #[inline]
    fn value(&mut self, var: &Var) -> f64 {
        match (var.kept, self.kept) {
            (Some(position), Some(kept)) => kept.values.get(position).copied().unwrap_or(0.0),
            _ => self.read(&var.reading),
        }
    }

    fn rank(&self) -> u32 {
        self.this.rank
    }

    fn random(&mut self) -> f64 {
        self.rng.as_mut().map_or(0.5, |rng| rng.fraction())
    }
}
