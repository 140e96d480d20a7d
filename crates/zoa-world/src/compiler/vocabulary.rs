//! The words that formulas read actors by, for tools that complete them or follow a rename.

use zoa_stats::IdKind;

use super::binder::THIS_FIELDS;
use super::places;
use crate::kind;
use crate::mechanics::On;

/// A function that reads an actor.
#[derive(Debug, Clone, Copy)]
pub struct ActorFunction {
    /// What stands before its brackets.
    pub name: &'static str,
    /// How it is written, for a message.
    pub forms: &'static str,
    /// The name of the kind of id that it takes first, if it takes one.
    pub argument: Option<&'static str>,
}

const fn function(
    name: &'static str,
    forms: &'static str,
    argument: Option<&'static str>,
) -> ActorFunction {
    ActorFunction { name, forms, argument }
}

const CONDITION: Option<&str> = Some(zoa_conditions::kind::Name::NAME);
const ABILITY: Option<&str> = Some(zoa_abilities::kind::Ability::NAME);

/// Every function that reads an actor.
pub const ACTOR_FUNCTIONS: [ActorFunction; 13] = [
    function("base", "`base(STAT)`", Some(zoa_stats::kind::Stat::NAME)),
    function("has", "`has(NAME)` or `has(NAME, mine)`", CONDITION),
    function("stacks", "`stacks(NAME)` or `stacks(NAME, mine)`", CONDITION),
    function("left", "`left(NAME)` or `left(NAME, mine)`", CONDITION),
    function("magnitude", "`magnitude(NAME)` or `magnitude(NAME, mine)`", CONDITION),
    function("shield", "`shield()`, `shield(NAME)` or `shield(NAME, mine)`", CONDITION),
    function("cooldown", "`cooldown(ABILITY)`", ABILITY),
    function("charges", "`charges(ABILITY)`", ABILITY),
    function("busy", "`busy()` or `busy(NAME)`", Some(kind::AbilityOrTag::NAME)),
    function("rank", "`rank(ID)`", Some(kind::AbilityOrNode::NAME)),
    function("level", "`level(TRACK)`", Some(zoa_progression::kind::Track::NAME)),
    function("is_ally", "`is_ally()`", None),
    function("count", "`count(enemies)` or `count(allies)`", None),
];

/// What every definition has after `this.`.
pub fn this_fields() -> impl Iterator<Item = &'static str> {
    THIS_FIELDS.into_iter().map(|(name, _)| name)
}

/// What a trigger on this event has after `event.`.
pub fn event_fields(on: On) -> impl Iterator<Item = &'static str> {
    places::of_trigger(on).event.into_iter().flatten().map(|(name, _)| *name)
}
