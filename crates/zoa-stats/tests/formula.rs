//! The formula, through `StatBlock`, `ModifierTotals` and a stat held apart.

use zoa_stats::amount::{self, equal};
use zoa_stats::{
    ModifierTotals, ScaledModifier, Stat, StatBlock, StatError, StatModifier as M,
    StatModifierSource,
};

fn value(base: f64, modifiers: &[M]) -> f64 {
    Stat::new(base).resolve(modifiers)
}

#[test]
fn a_compensator_and_then_a_heavy_stock_leave_a_recoil_of_2_9() {
    let mut block = StatBlock::new();
    block.set_base("recoil", 4.0).unwrap();
    let at = |compensator, stock| {
        let stock = M::step("recoil", -0.5, 1.0).at_order(stock);
        block.evaluate("recoil", &[stock, M::step("recoil", 0.0, 0.85).at_order(compensator)])
    };
    assert!(equal(at(0, 10), 2.9));
    assert!(equal(at(10, 0), 2.975));
}

#[test]
fn adding_ten_and_doubling_depend_on_their_order() {
    let (plus, times) = (M::step("x", 10.0, 1.0), M::step("x", 0.0, 2.0));
    assert_eq!(value(1.0, &[plus.clone(), times.clone().at_order(1)]), 22.0);
    assert_eq!(value(1.0, &[plus.at_order(1), times]), 12.0);
}

#[test]
fn percents_sum_and_mores_multiply() {
    let (percent, more) = (|by| M::percent("x", by), |by| M::more("x", by));
    assert_eq!(value(1000.0, &[percent(1.0), percent(1.0), more(1.0)]), 6000.0);
    assert_eq!(value(1000.0, &[percent(1.0), percent(1.0), percent(1.0)]), 4000.0);
    assert_eq!(value(1.0, &[more(0.5), more(0.5)]), 2.25);
    assert_eq!(value(1.0, &[percent(0.5), percent(0.5)]), 2.0);
}

#[test]
fn an_order_runs_its_pool_then_its_steps_then_its_newest_override() {
    assert_eq!(value(1.0, &[M::step("x", 1.0, 3.0), M::percent("x", 1.0)]), 9.0);
    let overridden = [M::set("x", 7.0), M::set("x", 5.0), M::flat("x", 100.0)];
    assert_eq!(value(1.0, &overridden), 5.0);
    assert_eq!(value(1.0, &[M::flat("x", 1.0).at_order(1), M::set("x", 5.0)]), 6.0);
}

#[test]
fn a_multiply_of_zero_counts_as_one() {
    assert_eq!(value(6.0, &[M::step("x", 1.0, 0.0)]), 7.0);
}

#[test]
fn a_group_keeps_its_largest_bonus_and_penalty_of_each_kind_and_order() {
    let flat = |by| M::flat("x", by).in_group("status");
    assert_eq!(value(10.0, &[flat(2.0), flat(3.0), flat(3.0), flat(-1.0), flat(-4.0)]), 9.0);
    assert_eq!(value(10.0, &[flat(2.0), M::percent("x", 0.5).in_group("STATUS")]), 18.0);
    assert_eq!(value(10.0, &[flat(2.0), flat(3.0).in_group("item")]), 15.0);
    assert_eq!(value(10.0, &[flat(2.0), flat(3.0).at_order(1)]), 15.0);
}

#[test]
fn a_count_is_that_many_copies_and_a_scale_leaves_multiply_and_set_alone() {
    let group = M::flat("x", 2.0).in_group("g");
    for modifier in [M::flat("x", 3.0), M::more("x", 0.1), M::step("x", 1.0, 1.5), group] {
        let counted =
            Stat::new(2.0).resolve([ScaledModifier { modifier: &modifier, scale: 1.0, count: 11 }]);
        assert!(equal(counted, value(2.0, &vec![modifier; 11])));
    }
    let doubled =
        |modifier| Stat::new(1.0).resolve([ScaledModifier { modifier, scale: 2.0, count: 1 }]);
    let (step, set) = (M::step("x", 1.0, 3.0), M::set("x", 4.0));
    assert_eq!((doubled(&step), doubled(&set)), (9.0, 4.0));
}

#[test]
fn a_block_starts_a_missing_base_at_zero_and_skips_other_stats() {
    let list = [M::flat("range", 5.0), M::flat("recoil", 1.0)];
    assert_eq!(StatBlock::new().evaluate(" RANGE ", &list), 5.0);
    assert_eq!(StatBlock::new().evaluate("spread", &list), 0.0);
}

#[test]
fn several_sources_fold_into_one_evaluation() {
    struct ArmorPlate(M);
    impl StatModifierSource for ArmorPlate {
        fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
            list.push((&self.0).into());
        }
    }
    let worn = |integrity: f64| ArmorPlate(M::step("handling", 0.0, 0.8 + 0.2 * (1.0 - integrity)));
    let mut block = StatBlock::new();
    block.set_base("handling", 100.0).unwrap();
    let (fresh, half, sling) = (worn(1.0), worn(0.5), vec![M::flat("handling", 25.0)]);

    let mut list = Vec::new();
    for source in [&fresh as &dyn StatModifierSource, &half, &sling] {
        source.stat_modifiers(&mut list);
    }
    assert!(equal(block.evaluate("handling", &list), 125.0 * 0.8 * 0.9));
}

#[test]
fn totals_sum_several_lists_and_can_be_used_again() {
    let mut totals = ModifierTotals::new();
    totals.add_modifiers(&[M::flat("a", 10.0), M::percent("a", 0.5), M::set("a", 0.0)]);
    totals.add_modifiers(&[M::percent("b", 0.5), M::more("b", 0.5)]);
    assert_eq!(totals.apply(10.0), 60.0);
    totals.clear();
    assert_eq!(totals.apply(10.0), 10.0);
}

#[test]
fn arithmetic_saturates_and_numbers_that_are_not_finite_never_get_in() {
    let huge = [M::more("x", 1e308), M::more("x", 1e308)];
    assert_eq!(value(1e308, &huge), f64::MAX);
    assert_eq!(value(0.0, &huge), 0.0);
    assert_eq!(value(3.0, &[M::flat("x", f64::NAN), M::set("x", f64::INFINITY)]), 3.0);
    assert_eq!(
        StatBlock::new().set_base("x", f64::INFINITY),
        Err(StatError::NotFinite(f64::INFINITY))
    );
}

#[test]
fn rounding_is_not_fooled_by_binary_fractions() {
    assert_eq!(amount::floor(100.0 * 1.15), 115.0);
    assert_eq!(amount::ceil(100.0 * 1.1), 110.0);
    assert_eq!(amount::round(1.15 * 10.0 - 9.0), 3.0);
    assert_eq!([-2.5, -0.4, 2.49, 1e17].map(amount::round), [-3.0, 0.0, 2.0, 1e17]);
    assert_eq!([-0.5, 2.999].map(amount::floor), [-1.0, 2.0]);
}

#[test]
fn the_default_modifier_changes_nothing() {
    let mut harmless = M::default();
    harmless.stat = "x".into();
    assert_eq!(value(7.5, &[M::default(), harmless.clone()]), 7.5);
    assert_eq!(value(7.5, &[harmless, M::more("x", 1.0)]), 15.0);
}
