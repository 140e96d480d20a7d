//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names a type of damage, such as `fire`.
    DamageTypeId = DamageType as "damage type";
    /// Names a loot table of the rules.
    LootTableId = LootTable as "loot table";
    /// Names a flag that loot entries test, such as `night`.
    LootFlag = Flag as "flag";
}
