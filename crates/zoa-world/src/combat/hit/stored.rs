//! A hit as games store it. They have done so by position, so its fields cannot grow: the rest of one
//! that has effects goes in a third kind of `delivery`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zoa_abilities::AbilityId;
use zoa_conditions::Application;
use zoa_stats::{ActorId, ResourceId};

use crate::runtime::{Rest, StoredRest};
use crate::{Damage, Delivery};

#[derive(Serialize, Deserialize)]
struct Hit {
    attacker: ActorId,
    ability: AbilityId,
    target: Option<ActorId>,
    delivery: StoredDelivery,
    damage: Option<Damage>,
    restore: Vec<(ResourceId, f64)>,
    conditions: Vec<Application>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Delivery", rename_all = "snake_case")]
enum StoredDelivery {
    Direct,
    Manual,
    Carrying(Delivery, Box<StoredRest>),
}

impl Serialize for super::Hit {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let delivery = match (&self.rest, self.delivery) {
            (None, Delivery::Direct) => StoredDelivery::Direct,
            (None, Delivery::Manual) => StoredDelivery::Manual,
            (Some(rest), delivery) => StoredDelivery::Carrying(delivery, Box::new(rest.stored())),
        };
        let stored = Hit {
            attacker: self.attacker,
            ability: self.ability.clone(),
            target: self.target,
            delivery,
            damage: self.damage.clone(),
            restore: self.restore.clone(),
            conditions: self.conditions.clone(),
        };
        stored.serialize(output)
    }
}

impl<'de> Deserialize<'de> for super::Hit {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Hit { attacker, ability, target, delivery, damage, restore, conditions } =
            Hit::deserialize(input)?;
        let (delivery, rest) = match delivery {
            StoredDelivery::Direct => (Delivery::Direct, None),
            StoredDelivery::Manual => (Delivery::Manual, None),
            StoredDelivery::Carrying(delivery, rest) => {
                (delivery, Some(Box::new(Rest::Stored(*rest))))
            }
        };
        Ok(Self { attacker, ability, target, delivery, damage, restore, conditions, rest })
    }
}
