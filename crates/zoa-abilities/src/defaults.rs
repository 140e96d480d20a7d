use crate::AbilityId;

/// Ids for abilities that many games have, so that separate parts of a project agree on them.
///
/// They are only names: each game writes its own definitions.
#[derive(Debug)]
#[non_exhaustive]
pub struct DefaultAbilities;

/// What one of the [`DefaultAbilities`] is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AbilityRole {
    /// Throws and melee.
    Tactical,
    /// Things that are carried and used.
    Equipment,
    /// Getting about.
    Movement,
    /// Staying alive.
    Defensive,
    /// Helping a team.
    Support,
}

macro_rules! defaults {
    ($($role:ident: $($name:ident = $id:literal),+;)+) => {
        impl DefaultAbilities {
            $($(
                #[doc = concat!("`", $id, "`, of the role [`AbilityRole::", stringify!($role), "`].")]
                pub const $name: AbilityId = AbilityId::from_static($id);
            )+)+

            /// Every one of them, grouped by role.
            pub const ALL: &[(AbilityRole, AbilityId)] = &[$($((AbilityRole::$role, Self::$name),)+)+];
        }
    };
}

defaults! {
    Tactical: THROW_GRENADE = "throw_grenade", THROW_FLASHBANG = "throw_flashbang",
        THROW_SMOKE = "throw_smoke", MELEE = "melee";
    Equipment: DEPLOY_TURRET = "deploy_turret", USE_STIM_PACK = "use_stim_pack";
    Movement: DASH = "dash", WALL_CLIMB = "wall_climb";
    Defensive: ACTIVATE_SHIELD = "activate_shield", CLOAK = "cloak";
    Support: REVIVE = "revive", MARK_TARGET = "mark_target", HACK_DEVICE = "hack_device";
}

impl DefaultAbilities {
    /// Those of one role.
    pub fn of_role(role: AbilityRole) -> impl Iterator<Item = &'static AbilityId> {
        Self::ALL.iter().filter(move |(other, _)| *other == role).map(|(_, id)| id)
    }
}
