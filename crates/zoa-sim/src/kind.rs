//! The kinds of [`Id`](zoa_world::stats::Id) that this crate defines.

zoa_world::stats::id_kinds! {
    /// Names one of a fight's actors, with all its copies.
    FighterId = Fighter as "actor";
}
