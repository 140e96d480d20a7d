//! Random items, and the promise that none is ever lost or doubled.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use rand_core::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::{Value, from_value, json};
use zoa_world::items::{Item, ItemContext, Place, Placement};
use zoa_world::{ActorId, Command, Refusal, Reply, Rules, RulesBuilder, Time, World, WorldSave};

use crate::content::{ABILITIES, rules};
use crate::mechanics::Dice;
use crate::moves::{ACTORS, Move, moves};
use crate::play::Game;
use crate::{ADVANCE, seeded};

pub(crate) const SLOTS: [&str; 2] = ["hand", "neck"];
pub(crate) const ITEMS: [&str; 3] = ["i0", "i1", "i2"];
pub(crate) const AFFIXES: [&str; 2] = ["f0", "f1"];
pub(crate) const SET: &str = "pair";

/// The definitions of one set of rules. Their triggers and adjustments are those of any carrier.
pub(crate) fn written(dice: &mut Dice) -> Value {
    let slots: Value =
        SLOTS.into_iter().map(|id| (id, json!({ "count": 1 + dice.below(2) }))).collect();
    let items: Value = ITEMS.into_iter().map(|id| (id, item(dice))).collect();
    // A patch can take one away.
    let affixes = &AFFIXES[..1 + usize::from(!dice.one_in(4))];
    let affixes: Value = affixes.iter().map(|id| (*id, affix(dice))).collect();
    let mut bonus = json!({ "pieces": 1 + dice.below(2), "modifiers": [dice.modifier()] });
    let grants = json!({ "grants": [dice.pick(&ABILITIES)] });
    dice.sprinkle(&mut bonus, 2, grants);
    json!({ "slots": slots, "items": items, "affixes": affixes, "set": { "bonuses": [bonus] } })
}

fn item(dice: &mut Dice) -> Value {
    let mut item = json!({
        "slot": dice.pick(&[json!("hand"), json!("neck"), json!(["neck", "hand"])]),
        "rolls": { "edge": [1, 2 + dice.below(5)] },
        "values": { "worth": dice.pick(&["this.edge / 3", "this.edge * power / 7"]) },
        "modifiers": [{ "stat": dice.pick(&["max_health", "max_mana"]), "flat": "9 * this.worth" }, dice.modifier()],
    });
    let keys = json!({
        "blocks": dice.pick(&["neck", "i0", "i1"]),
        "if": format!("{} > 0.3", dice.own_number()),
        "limit": 1,
        "grants": [dice.pick(&ABILITIES)],
    });
    dice.sprinkle(&mut item, 4, keys);
    dice.sprinkle(&mut item, 2, json!({ "set": SET }));
    item
}

fn affix(dice: &mut Dice) -> Value {
    json!({
        "rolls": { "shine": [0.1, 0.3 + dice.below(3) as f64] },
        "modifiers": [
            { "value": "worth", "percent": "this.shine" },
            { "stat": dice.pick(&["power", "haste"]), "more": "this.shine / 7" },
        ],
    })
}

pub(crate) fn add(mut rules: RulesBuilder, written: &Value) -> RulesBuilder {
    const FITS: &str = "it is written to fit";
    let each = |table: &str| written[table].as_object().cloned().unwrap_or_default();
    for (id, slot) in each("slots") {
        rules = rules.slot(id.as_str(), from_value(slot).expect(FITS));
    }
    for (id, item) in each("items") {
        rules = rules.item(id.as_str(), from_value(item).expect(FITS));
    }
    for (id, affix) in each("affixes") {
        rules = rules.affix(id.as_str(), from_value(affix).expect(FITS));
    }
    let rarity = from_value(json!({ "affixes": [0, 2] })).expect(FITS);
    rules.rarity("any", rarity).set(SET, from_value(written["set"].clone()).expect(FITS))
}

/// Items from a bag that is older than any of the rules. Each has a level of its own, to be known by.
static BAG: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let rolls = |name: &str| json!({ "rolls": { name: [1, 4] } });
    let items: Value = ITEMS.into_iter().map(|id| (id, rolls("edge"))).collect();
    let affixes: Value = AFFIXES.into_iter().map(|id| (id, rolls("shine"))).collect();
    let old = json!({ "items": items, "affixes": affixes, "set": {} });
    let rules = add(Rules::builder(), &old).build().expect("it is sound");
    let mut rng = Pcg32::seed_from_u64(1);
    let roll = |level: u32| {
        let context = ItemContext::at_level(level).with_rarity("any");
        let mut item = rules.items().make(ITEMS[level as usize % 3], &context)?;
        for affix in AFFIXES.into_iter().take(level as usize / 3 % 3) {
            rules.items().add_affix(&mut item, affix)?;
        }
        rules.items().reroll_numbers(&mut item, &mut rng).map(|()| item)
    };
    (0..45).map(roll).collect::<Result<_, _>>().expect("they are defined")
});

pub(crate) fn places() -> Vec<Place> {
    SLOTS.into_iter().flat_map(|slot| [1, 2].map(|number| (slot, number).into())).collect()
}

pub(crate) fn command() -> BoxedStrategy<Command> {
    let placement = prop_oneof![
        4 => Just(Placement::Anywhere),
        1 => select(&SLOTS).prop_map(Placement::from),
        1 => select(places()).prop_map(Placement::from),
    ];
    prop_oneof![
        3 => (select(BAG.clone()), placement).prop_map(|(item, placement)| Command::Equip { item, placement }),
        1 => select(places()).prop_map(Command::Unequip),
    ]
    .boxed()
}

/// What tells one item from another, whatever a patch does to its numbers.
type Identity = (String, u32, Vec<String>);

fn identity(item: &Item) -> Identity {
    let affixes = item.affixes().iter().map(|affix| affix.id().to_string());
    (item.id().to_string(), item.level(), affixes.collect())
}

/// Who should be wearing what, from nothing but what the game has given and been handed.
#[derive(Default)]
struct Ledger(Vec<(ActorId, Identity)>);

impl Ledger {
    fn handed_back(&mut self, by: ActorId, item: &Item) -> Result<(), TestCaseError> {
        let position = self.0.iter().position(|it| *it == (by, identity(item)));
        self.0.remove(position.ok_or(TestCaseError::fail("an item was doubled"))?);
        Ok(())
    }

    fn note(
        &mut self,
        actor: ActorId,
        command: &Command,
        reply: Result<Reply, Refusal>,
    ) -> Result<(), TestCaseError> {
        let Ok(Reply::TakenOff(items)) = reply else { return Ok(()) };
        items.iter().try_for_each(|item| self.handed_back(actor, item))?;
        if let Command::Equip { item, .. } = command {
            self.0.push((actor, identity(item)));
        }
        Ok(())
    }

    fn check(&mut self, world: &World) -> Result<(), TestCaseError> {
        let mut worn = Vec::new();
        for actor in world.actors() {
            worn.extend(actor.equipment().iter().map(|(_, item)| (actor.id(), identity(item))));
        }
        worn.sort();
        self.0.sort();
        prop_assert_eq!(&worn, &self.0, "an item was lost or doubled");
        Ok(())
    }
}

/// After each move it loads a save, under the next of `patches` every fifth time.
fn check_no_item_is_lost(
    patches: &[Rules],
    moves: &[(ActorId, Move)],
    keeps_returned_items: bool,
) -> Result<(), TestCaseError> {
    let (mut game, mut ledger) = (Game::new(&patches[0])?, Ledger::default());
    for (number, (id, step)) in moves.iter().enumerate() {
        let Game { world, events, .. } = &mut game;
        match step {
            Move::Call(call) => ledger.note(*id, call, world.act(*id, events).perform(call))?,
            Move::Together(calls) => {
                let mut actor = world.act(*id, events);
                let replies = actor.together(|actor| {
                    Ok(calls.iter().map(|call| actor.perform(call)).collect::<Vec<_>>())
                })?;
                calls.iter().zip(replies).try_for_each(|(call, it)| ledger.note(*id, call, it))?;
            }
            _ => game = game.play(&moves[number..=number], Time::FOREVER, ADVANCE)?,
        }
        ledger.check(&game.world)?;

        let save = WorldSave::from_bytes(game.world.save().to_bytes())?;
        let rules = &patches[number / 5 % patches.len()];
        let (world, report) = World::load(rules, &save, &mut game.events);
        for (actor, item) in report.returned_items().iter().filter(|_| keeps_returned_items) {
            ledger.handed_back(*actor, item)?;
        }
        game.world = world;
        ledger.check(&game.world)?;
    }
    Ok(())
}

fn patches() -> impl Strategy<Value = Vec<Rules>> {
    let built = rules().prop_map(|rules| rules.build().expect("they are sound"));
    prop::collection::vec(built.boxed(), 3)
}

/// Every third move puts something on or takes it off.
fn dressing() -> impl Strategy<Value = Vec<(ActorId, Move)>> {
    let calls = prop::collection::vec((select(&ACTORS), command().prop_map(Move::Call)), 30);
    (moves(|| -1.5..1.5), calls).prop_map(|(moves, calls)| {
        let pairs = moves.chunks(2).zip(calls);
        pairs.flat_map(|(others, call)| others.iter().cloned().chain([call])).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..seeded() })]

    #[test]
    fn no_call_save_or_patch_loses_an_item_or_doubles_one(patches in patches(), moves in dressing()) {
        check_no_item_is_lost(&patches, &moves, true)?;
    }
}

#[test]
fn the_ledger_catches_a_game_that_drops_what_a_patch_hands_back() {
    let config = ProptestConfig { max_shrink_iters: 0, ..seeded() };
    let verdict = proptest::test_runner::TestRunner::new(config)
        .run(&(patches(), dressing()), |(patches, moves)| {
            check_no_item_is_lost(&patches, &moves, false)
        });
    assert!(verdict.is_err_and(|why| why.to_string().contains("an item was lost or doubled")));
}
