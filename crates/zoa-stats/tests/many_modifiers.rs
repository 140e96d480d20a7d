//! A stat with many modifiers keeps an index of them. It must give the bits that a plain list does.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zoa_stats::{
    Contribution, Layer, ModifierHandle, ScaledModifier, Stat, StatModifier as M, StatSheet, Time,
};

const STAT: &str = "armor";
const BASE: f64 = 3.3;

#[derive(Debug, Clone)]
enum Move {
    Add(M),
    Remove(Index),
    RemoveSource(&'static str),
    /// With no copies, it takes that owner's off.
    Lend {
        layer: Layer,
        serial: u64,
        modifiers: Vec<M>,
        scale: f64,
        count: u32,
    },
    Wait,
}

fn modifier(number: BoxedStrategy<f64>) -> impl Strategy<Value = M> {
    let order = prop_oneof![8 => Just(0), 1 => -1..3];
    (0..40, number, select(&["a", "b", "c"]), order).prop_map(|(kind, number, group, order)| {
        let modifier = match kind {
            0..8 => M::flat(STAT, number),
            8..16 => M::percent(STAT, number),
            16..22 => M::more(STAT, number),
            22..28 => M::flat(STAT, number).in_group(group),
            28..33 => M::percent(STAT, number).in_group(group),
            33..38 => M::more(STAT, number).in_group(group),
            38 => M::step(STAT, number, 1.1),
            // Below the others, or it would hide them.
            _ => return M::set(STAT, number).at_order(-2),
        };
        modifier.at_order(order)
    })
}

fn moves(number: BoxedStrategy<f64>) -> impl Strategy<Value = Vec<Move>> {
    let source = prop_oneof![6 => Just("kept"), 1 => Just("ring")];
    let own = (modifier(number.clone()), source, prop::option::weighted(0.2, 1..5_u8));
    let lent = prop::collection::vec(modifier(number), 1..3);
    let layer = select(&[Layer::Permanent, Layer::Conditions]);
    let one = prop_oneof![
        20 => own.prop_map(|(mut modifier, source, seconds)| {
            modifier.seconds = seconds.map(f64::from);
            Move::Add(modifier.with_source(source))
        }),
        12 => any::<Index>().prop_map(Move::Remove),
        1 => Just(Move::RemoveSource("ring")),
        10 => (layer, 0..8_u64, lent, select(&[1.0, 0.7]), 0..4_u32).prop_map(
            |(layer, serial, modifiers, scale, count)| Move::Lend { layer, serial, modifiers, scale, count }
        ),
        2 => Just(Move::Wait),
    ];
    prop::collection::vec(one, 0..250)
}

/// One modifier of the plain list.
struct Listed {
    /// Lent for good, the sheet's own or lent by a condition, and then which of those.
    owner: (u8, u64),
    modifier: M,
    scale: f64,
    count: u32,
    handle: Option<ModifierHandle>,
    ends: Time,
}

fn play(moves: Vec<Move>) -> Result<(), TestCaseError> {
    let (mut sheet, mut list) = (StatSheet::new(), Vec::<Listed>::new());
    sheet.set_base(STAT, BASE)?;
    for (number, step) in (0..).zip(moves) {
        match step {
            Move::Add(modifier) => {
                let lasts = modifier.seconds.map(Time::saturating_from_secs);
                let (handle, ends) =
                    (sheet.add_modifier(modifier.clone())?, sheet.now().after(lasts));
                let owner = (1, number);
                list.push(Listed {
                    owner,
                    modifier,
                    scale: 1.0,
                    count: 1,
                    handle: Some(handle),
                    ends,
                });
            }
            Move::Remove(_) if list.is_empty() => {}
            Move::Remove(index) => {
                let position = index.index(list.len());
                if let Some(handle) = list[position].handle {
                    prop_assert_eq!(
                        sheet.remove_modifier(handle),
                        Some(list.remove(position).modifier)
                    );
                    prop_assert_eq!(sheet.remove_modifier(handle), None);
                }
            }
            Move::RemoveSource(source) => {
                let before = list.len();
                list.retain(|it| it.modifier.source != source.into());
                prop_assert_eq!(sheet.remove_source(source), before - list.len());
            }
            Move::Lend { layer, serial, modifiers, scale, count } => {
                let ends = Time::FOREVER;
                sheet.contribute(Contribution {
                    layer,
                    serial,
                    modifiers: &modifiers,
                    scale,
                    count,
                    ends,
                });
                let owner = (if layer == Layer::Permanent { 0 } else { 2 }, serial);
                list.retain(|it| it.owner != owner);
                for modifier in modifiers.into_iter().filter(|_| count > 0) {
                    list.push(Listed { owner, modifier, scale, count, handle: None, ends });
                }
            }
            Move::Wait => {
                sheet.advance(Time::from_secs(1), &mut ());
                list.retain(|it| it.ends > sheet.now());
            }
        }
        list.sort_by_key(|it| (it.modifier.order, it.owner));
        let scaled = |it| {
            let &Listed { ref modifier, scale, count, .. } = it;
            ScaledModifier { modifier, scale, count }
        };
        prop_assert!(sheet.modifiers(STAT).map(ScaledModifier::from).eq(list.iter().map(scaled)));
        let expected = Stat::new(BASE).resolve(list.iter().map(scaled));
        prop_assert_eq!(sheet.value(STAT).map(f64::to_bits), Some(expected.to_bits()));
    }
    let explained = sheet.explain(STAT).map(|explanation| explanation.value.to_bits());
    prop_assert_eq!(explained, sheet.value(STAT).map(f64::to_bits));
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn many_modifiers_give_the_bits_of_a_plain_list(moves in moves((-0.9..0.9).boxed())) {
        play(moves)?;
    }

    #[test]
    fn they_do_so_where_members_of_a_group_tie(moves in moves(select(&[-0.3, 0.0, 0.1, 0.7]).boxed())) {
        play(moves)?;
    }

    #[test]
    fn they_do_so_where_sums_overflow(
        moves in moves(select(&[f64::MIN, -1e200, -1.0, 0.3, 1e200, f64::MAX]).boxed()),
    ) {
        play(moves)?;
    }
}
