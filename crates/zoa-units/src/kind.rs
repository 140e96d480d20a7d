//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names a kind of unit, such as `archer`.
    UnitId = Unit as "unit";
    /// Names something that a unit can have, such as `max_health`.
    AttributeId = Attribute as "attribute";
}
