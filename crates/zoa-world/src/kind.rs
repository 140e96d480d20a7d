//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names a type of damage, such as `fire`.
    DamageTypeId = DamageType as "damage type";
    /// Names a loot table of the rules.
    LootTableId = LootTable as "loot table";
    /// Names a flag that loot entries test, such as `night`.
    LootFlag = Flag as "flag";
    /// Names a rule that is in force on every actor.
    AlwaysId = Always as "always rule";
    /// Selects things by an id, a tag, or what comes before a dot in a tag.
    Name = AnyName as "id or tag";
    /// Names a signal, such as `turn_start`.
    SignalId = Signal as "signal";
    /// Names a team.
    TeamId = Team as "team";
    /// Selects abilities by id or tag.
    AbilityName = AbilityOrTag as "ability or tag";
    /// Names something that has a rank.
    RankedId = AbilityOrNode as "ability or node";
    /// Names a number that a formula reads of an actor.
    QuantityId = Quantity as "stat, resource or attribute";
}
