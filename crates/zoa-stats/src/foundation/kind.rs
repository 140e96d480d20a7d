//! The kinds of [`Id`](crate::Id) that this crate defines.

/// Defines kinds of [`Id`](crate::Id): for each, a marker type and an alias for its id.
///
/// ```
/// zoa_stats::id_kinds! {
///     /// Names a quest.
///     QuestId = Quest as "quest";
/// }
/// assert_eq!(QuestId::new("Rats"), "rats");
/// ```
#[macro_export]
macro_rules! id_kinds {
    ($($(#[$doc:meta])* $alias:ident = $kind:ident as $name:literal;)+) => {$(
        #[doc = concat!("Marks an id as a [`", stringify!($alias), "`].")]
        #[derive(Debug)]
        pub enum $kind {}

        impl $crate::IdKind for $kind {
            const NAME: &'static str = $name;
        }

        $(#[$doc])*
        pub type $alias = $crate::Id<$kind>;
    )+};
}

id_kinds! {
    /// Names a stat, such as `move_speed`.
    StatId = Stat as "stat";
    /// Names a resource, such as `mana`.
    ResourceId = Resource as "resource";
    /// Names what gave something, within a [`Source`](crate::Source).
    SourceId = Source as "source";
    /// Names a group whose members do not add up.
    GroupId = Group as "group";
}
