//! Kinds of id that only the descriptions of keys need.

zoa_world::stats::id_kinds! {
    /// Names what a loot entry gives or rolls.
    AwardOrTableId = AwardOrTable as "item, currency or loot table";
}
