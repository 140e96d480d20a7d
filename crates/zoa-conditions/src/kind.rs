//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

use zoa_stats::{AsId, IdRef};

zoa_stats::id_kinds! {
    /// Names one condition, such as `stunned`.
    ConditionId = Condition as "condition";
    /// Matches conditions by id, by tag, or by a dotted parent of a tag: `cc` matches `cc.stun`.
    ConditionName = Name as "condition or tag";
    /// Names a category of diminishing returns.
    DiminishingId = Diminishing as "diminishing category";
}

/// A condition's id is one of its names.
impl AsId<Name> for ConditionId {
    fn as_id(&self) -> IdRef<'_, Name> {
        AsId::<Condition>::as_id(self).cast()
    }
}
