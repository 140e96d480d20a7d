//! Plays an hour of fighting, looting, wearing and levelling, and sums up each ten minutes.

mod content;

use std::error::Error;
use std::sync::LazyLock;

use zoa_world::conditions::Application;
use zoa_world::items::ItemContext;
use zoa_world::loot::LootContext;
use zoa_world::progression::Cascade;
use zoa_world::stats::StatModifier;
use zoa_world::{Actor, ActorId, Event, Refusal, Rules, Spawn, Time, World, WorldSave};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// One of [`checksums`], or 0 past the last and on an error.
#[expect(unsafe_code, reason = "a wasm module exports only what has a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn checksum(index: usize) -> u64 {
    static ALL: LazyLock<Vec<u64>> = LazyLock::new(|| checksums().unwrap_or_default());
    ALL.get(index).copied().unwrap_or(0)
}

/// The rules and their odds; then, for each stretch, the state and all that was raised or dropped.
pub fn checksums() -> Outcome<Vec<u64>> {
    let rules = content::rules()?;
    let odds = rules.loot_table("hag")?.odds(&LootContext::new().with_luck(0.7)?)?;
    let affixes = rules.items().affix_odds("ring", &ItemContext::at_level(1).with_luck(0.7)?)?;
    let mut sums = vec![rules.fingerprint(), digest(0, &(odds, affixes))];

    let mut fight = Fight::new(&rules)?;
    for _ in 0..6 {
        let end = fight.world.now() + Time::from_secs(600);
        while fight.world.now() < end {
            fight.turn()?;
        }
        sums.extend([fight.world.checksum(), fight.told]);
        fight.world = World::load(
            &rules,
            &WorldSave::from_bytes(fight.world.save().to_json())?,
            &mut fight.events,
        )
        .0;
    }
    let levels = fight.world.actors().flat_map(|actor| actor.progression().standing("renown"));
    match (fight.kills, fight.worn, levels.map(|standing| standing.level).max()) {
        (100.., 50.., Some(10..)) => Ok(sums),
        tame => Err(format!("the fight shows too little: (kills, worn, level) is {tame:?}").into()),
    }
}

/// `Debug` prints the shortest text that gives a number back, so it loses no bit.
fn digest(sum: u64, value: &impl std::fmt::Debug) -> u64 {
    format!("{value:?}")
        .bytes()
        .fold(sum, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

struct Fight {
    world: World,
    events: Vec<Event>,
    dice: u64,
    told: u64,
    kills: u32,
    worn: u32,
}

impl Fight {
    fn new(rules: &Rules) -> Outcome<Self> {
        let (mut world, mut events) = (World::new(rules, 2027), Vec::new());
        for unit in ["knight", "knight", "hag", "hag", "hag", "hag"] {
            world.spawn(&Spawn::unit(unit).with_condition("longbow"), &mut events)?;
        }
        Ok(Self { world, events, dice: 1, told: 0, kills: 0, worn: 0 })
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.dice >> 33) % limit
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize].clone()
    }

    fn turn(&mut self) -> Outcome<()> {
        let ids: Vec<_> = self.world.actors().map(Actor::id).collect();
        let (user, target) = (self.pick(&ids), self.pick(&ids));
        let refusal = self.act(user, target).err();
        let span = Time::from_units(self.below(Time::UNITS_PER_SECOND / 8));
        self.world.advance(span, &mut self.events);

        let victim = self.world.actor(target)?;
        if victim.has("fallen")
            && victim.unit().is_some_and(|unit| *unit == "hag")
            && user != target
        {
            let context = LootContext::new().with_luck(self.below(9) as f64 / 3.0)?;
            let won = self.world.roll_loot(target, user, &context)?;
            self.told = digest(self.told, &won.awards().collect::<Vec<_>>());
            let found_at = ItemContext::at_level(1).with_luck(context.luck())?;
            for item in self.world.roll_items(target, &won, &found_at)? {
                let displaced = self.world.act(user, &mut self.events).equip(&item);
                self.worn += u32::from(displaced.is_ok());
                self.told = digest(self.told, &(item, displaced));
            }
            self.world.act(user, &mut self.events).gain_xp("renown", 97.3)?;
            self.world.despawn(target)?;
            self.world.spawn(&Spawn::unit("hag"), &mut self.events)?;
            self.kills += 1;
        }
        self.told = digest(self.told, &(refusal, std::mem::take(&mut self.events)));
        Ok(())
    }

    fn act(&mut self, user: ActorId, target: ActorId) -> Result<(), Refusal> {
        let ability = self.pick(&["slash", "slash", "slash", "aimed_shot", "hex", "brace", "mend"]);
        let (node, stat) = (
            self.pick(&["grip", "hide"]),
            self.pick(&["haste", "might", "max_mana", "mana_regen"]),
        );
        // Zeros of both signs are among them.
        let number = (self.below(9) as f64 - 4.0) / 3.0 * self.pick(&[1.0, -1.0]);
        let verb = self.below(20);
        let mut actor = self.world.act(user, &mut self.events);
        match verb {
            0 => actor.release("aimed_shot"),
            1 => actor.buy(node),
            2 => actor.refund(node, Cascade::No).map(drop),
            3 => actor.add_modifier(StatModifier::more(stat, number).lasting(2.3)).map(drop),
            4 => actor.apply(Application::new("frost").with_magnitude(number)),
            5 => actor.apply(Application::new("bulwark").with_magnitude(number / 9.0)),
            6 => actor.restore("mana", number * 30.0).map(drop),
            7 => actor.set_bounds("armor", number * 30.0..),
            8 => actor.queue(ability, target, Time::from_millis(900)),
            9 if number > 1.0 => actor.repeat("slash", target),
            9 => actor.stop("slash"),
            _ => actor.activate_on(ability, target),
        }
    }
}
