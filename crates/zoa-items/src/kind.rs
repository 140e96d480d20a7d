//! The kinds of [`Id`](zoa_stats::Id) that this crate defines.

zoa_stats::id_kinds! {
    /// Names the definition of an item, such as `iron_ring`.
    ItemId = Item as "item";
    /// Names an affix, such as `of_the_bear`.
    AffixId = Affix as "affix";
    /// Names a slot, such as `ring`.
    SlotId = Slot as "slot";
    /// Names a rarity, such as `magic`.
    RarityId = Rarity as "rarity";
    /// Names a set of items.
    SetId = Set as "set";
    /// Names a kind of affix, such as `prefix`.
    AffixKindId = AffixKind as "kind of affix";
    /// Names a group of affixes, of which an item has at most one.
    AffixGroupId = AffixGroup as "group of affixes";
    /// Names a roll or a value, which formulas read as `this.NAME`.
    NumberId = Number as "roll or value";
    /// Names one of an item's `values`.
    ValueName = Value as "value of an item";
    /// Names what an item blocks: a slot, or else items.
    BlockedName = SlotOrItem as "slot, item or tag";
    /// Selects items by an id, a tag, or what comes before a dot in a tag.
    ItemName = ItemOrTag as "item or tag";
    /// Selects affixes in the same ways, or by their group.
    AffixName = AffixOrTag as "affix, group or tag";
    /// Names an ability, which this crate knows only by name.
    AbilityName = Ability as "ability";
}
