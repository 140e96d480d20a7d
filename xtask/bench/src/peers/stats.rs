use std::collections::HashMap;
use std::hint::black_box;

use anyhow::{Context, Result, anyhow};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::{App, Entity};
use bevy_gauge::attribute_id::Interner;
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Modifier};
use game_stat::prelude::{Stat, StatModifier, StatModifierHandle};
use zoa_bench::work::{STATS, Work, attachments, repeated, stat_name, stat_order, timed};

/// The handles keep the modifiers on. There is room for a ninth without the heap.
fn game_stats() -> (Vec<Stat<9>>, Vec<StatModifierHandle>) {
    let mut stats: Vec<_> = (0..STATS).map(|_| Stat::new(10.0)).collect();
    let amounts = (0..STATS).flat_map(|stat| (0..8).map(move |it| (stat, stat + it)));
    let handles = amounts
        .map(|(stat, amount)| stats[stat].add_modifier(StatModifier::Flat(amount as f32)))
        .collect();
    (stats, handles)
}

pub fn game_stat_read() -> Result<Work> {
    let (kept, order) = (game_stats(), stat_order());
    repeated(move |turn| Ok(black_box(&kept).0[order[turn % 32]].value().into()))
}

pub fn game_stat_add_remove_read() -> Result<Work> {
    let (mut kept, order) = (game_stats(), stat_order());
    repeated(move |turn| {
        let stat = &mut black_box(&mut kept).0[order[turn % 32]];
        drop(stat.add_modifier(StatModifier::Flat(black_box(5.0))));
        Ok(stat.value().into())
    })
}

fn gauge() -> Result<(App, Entity)> {
    let mut app = App::new();
    let entity = app.add_plugins(AttributesPlugin).world_mut().spawn(Attributes::new()).id();
    let set_up = move |mut attributes: AttributesMut| {
        for stat in 0..STATS {
            attributes.flat_attribute(entity, &stat_name(stat), 10.0);
            (0..8).for_each(|it| {
                attributes.add_modifier(entity, &stat_name(stat), (stat + it) as f32)
            });
        }
    };
    app.world_mut().run_system_once(set_up).map_err(|error| anyhow!("{error}"))?;
    Ok((app, entity))
}

pub fn gauge_read() -> Result<Work> {
    let (app, entity) = gauge()?;
    let ids = stat_order().map(|stat| Interner::global().get_or_intern(&stat_name(stat)));
    Ok(Box::new(move |times| {
        let attributes = app.world().get::<Attributes>(entity).context("no attributes")?;
        timed(times, |turn| Ok(black_box(attributes).get(ids[turn % 32]).into()))
    }))
}

pub fn gauge_add_remove_read() -> Result<Work> {
    let (mut app, entity) = gauge()?;
    Ok(Box::new(move |times| {
        let system = move |mut attributes: AttributesMut| {
            let names = stat_order().map(stat_name);
            timed(times, |turn| {
                let (name, modifier) = (&names[turn % 32], Modifier::from(black_box(5.0)));
                attributes.add_modifier(entity, name, modifier.clone());
                attributes.remove_modifier(entity, name, &modifier);
                Ok(attributes.value(entity, name).into())
            })
        };
        app.world_mut().run_system_once(system).map_err(|error| anyhow!("{error}"))?
    }))
}

/// The usual way to write it: collect those whose key matches, sort them, and fold them.
pub fn filter_sort_fold() -> Result<Work> {
    let (modifiers, stat): (Vec<_>, _) = (attachments().collect(), stat_name(0));
    let bases = HashMap::from([(stat.clone(), 10.0)]);
    repeated(move |_| {
        let all = black_box(&modifiers).iter();
        let mut matching: Vec<_> =
            all.filter(|(other, ..)| other.eq_ignore_ascii_case(&stat)).collect();
        matching.sort_by_key(|(.., order)| *order);
        Ok(matching
            .iter()
            .fold(bases[&stat], |value, (_, add, multiply, _)| (value + add) * multiply))
    })
}
