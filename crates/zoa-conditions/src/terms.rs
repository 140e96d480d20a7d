//! How the rules above have a say in an application: its numbers, and whether it lands at all.

use zoa_stats::{EventSink, Source, StatId, Time};

use crate::instance::Instance;
use crate::{
    ConditionDefinition, ConditionEvent, ConditionHolder, ConditionId, ConditionInstance,
    ConditionRefusal, ConditionSet, Instances,
};

/// One application, or one stack of separate ones, that is about to land.
#[derive(Debug, Clone, Copy)]
pub struct Offer<'a> {
    pub condition: &'a ConditionId,
    pub definition: &'a ConditionDefinition,
    pub source: &'a Source,
    /// The duration that the application gives, in place of the definition's.
    pub given: Option<Time>,
    pub magnitude: f64,
    pub stacks: u32,
    pub held: bool,
}

impl Offer<'_> {
    /// The instance that it would join.
    pub fn joins<'s>(&self, set: &'s ConditionSet) -> Option<ConditionInstance<'s>> {
        if self.definition.instances == Instances::Separate {
            return None;
        }
        set.iter().find(|it| self.is_kin(it.instance))
    }

    /// Whether an instance counts towards its `max_stacks`.
    #[inline]
    pub(crate) fn is_kin(&self, instance: &Instance) -> bool {
        if self.held || instance.held || instance.known.id != *self.condition {
            return false;
        }
        self.definition.instances != Instances::PerSource || instance.sources.contains(self.source)
    }
}

/// The numbers of an offer. Each that is left out follows the definition.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terms {
    /// With `duration_stat`, and before diminishing.
    pub seconds: Option<f64>,
    pub magnitude: Option<f64>,
    /// At least a millisecond.
    pub period: Option<Time>,
    /// All that its shield will hold.
    pub shield: Option<f64>,
}

/// What testing an application reads.
pub trait ApplicationRules {
    fn stat(&self, stat: &StatId, conditions: &ConditionSet) -> Option<f64>;

    fn terms(&mut self, _offer: &Offer<'_>, _conditions: &ConditionSet) -> Terms {
        Terms::default()
    }
}

/// What landing one changes.
pub trait ApplicationHost: ApplicationRules {
    /// The last word on an offer that has passed its tests.
    fn admit(&mut self, _offer: &Offer<'_>, _: &ConditionSet) -> Result<(), ConditionRefusal> {
        Ok(())
    }

    fn parts(&mut self) -> (&mut impl ConditionHolder, &mut impl EventSink<ConditionEvent>);
}

/// Which numbers of a condition come from its [`Terms`] alone, so that its definition holds only a
/// stand-in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StandIns {
    pub tick_every: bool,
    pub absorb: bool,
}

/// A holder with no say of its own, to test with.
pub(crate) struct Reading<'a, H>(pub(crate) &'a H);

impl<H: ConditionHolder> ApplicationRules for Reading<'_, H> {
    fn stat(&self, stat: &StatId, conditions: &ConditionSet) -> Option<f64> {
        self.0.stat(stat, conditions)
    }
}

/// The same, to land with.
#[derive(Debug)]
pub struct Changing<'a, H, S>(pub &'a mut H, pub &'a mut S);

impl<H: ConditionHolder, S> ApplicationRules for Changing<'_, H, S> {
    fn stat(&self, stat: &StatId, conditions: &ConditionSet) -> Option<f64> {
        self.0.stat(stat, conditions)
    }
}

impl<H: ConditionHolder, S: EventSink<ConditionEvent>> ApplicationHost for Changing<'_, H, S> {
    fn parts(&mut self) -> (&mut impl ConditionHolder, &mut impl EventSink<ConditionEvent>) {
        (self.0, self.1)
    }
}
