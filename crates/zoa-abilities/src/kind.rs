//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names an ability, such as `dash`.
    AbilityId = Ability as "ability";
    /// Names a timer that several abilities wait for, such as `global`.
    SharedCooldownId = SharedCooldown as "shared cooldown";
    /// Names something that only one ability can use at a time, such as `hands`.
    LockId = Lock as "lock";
    /// Names one of an ability's own numbers, such as `range`.
    ValueId = Value as "value";
}
