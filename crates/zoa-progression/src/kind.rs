//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names something that has levels, such as `hero` or `mining`.
    TrackId = Track as "track";
    /// Names a tree of nodes.
    TreeId = Tree as "tree";
    /// Names a node. It is unique across all the trees.
    NodeId = Node as "node";
    /// Names a kind of points, such as `talent`.
    CurrencyId = Currency as "currency";
    /// Names an ability, which this crate knows nothing more about.
    AbilityName = Ability as "ability";
}
