use std::hint::black_box;

use anyhow::{Context, Result, anyhow};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::App;
use bevy_gauge::attribute_id::Interner;
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin};
use evalexpr::{ContextWithMutableVariables, DefaultNumericTypes, HashMapContext, Value};
use exmex::Express;
use fasteval::{Compiler, Evaler};
use zoa_bench::work::{DERIVED, FORMULA, NAMES, Work, inputs, repeated, timed};

pub fn fasteval() -> Result<Work> {
    let mut slab = fasteval::Slab::new();
    let parsed = fasteval::Parser::new().parse(FORMULA, &mut slab.ps)?;
    let compiled = parsed.from(&slab.ps).compile(&slab.ps, &mut slab.cs);
    repeated(move |turn| {
        let inputs = inputs(turn);
        let mut lookup = |name: &str, _: Vec<f64>| {
            NAMES.iter().position(|known| *known == name).map(|position| inputs[position])
        };
        Ok(black_box(&compiled).eval(&slab, &mut lookup)?)
    })
}

/// It takes its values in the order of their names, which is that of `NAMES`.
pub fn exmex() -> Result<Work> {
    let expression = exmex::parse::<f64>(FORMULA)?;
    repeated(move |turn| Ok(black_box(&expression).eval(&inputs(turn))?))
}

pub fn evalexpr() -> Result<Work> {
    let tree = evalexpr::build_operator_tree::<DefaultNumericTypes>(FORMULA)?;
    let mut context = HashMapContext::new();
    for (name, value) in NAMES.into_iter().zip(inputs(0)) {
        context.set_value(name.into(), Value::Float(value))?;
    }
    repeated(move |turn| {
        // Only the first changes.
        context.set_value(NAMES[0].into(), Value::Float(inputs(turn)[0]))?;
        Ok(black_box(&tree).eval_float_with_context(&context)?)
    })
}

pub fn gauge_change_and_read() -> Result<Work> {
    let mut app = App::new();
    let entity = app.add_plugins(AttributesPlugin).world_mut().spawn(Attributes::new()).id();
    let set_up = move |mut attributes: AttributesMut| {
        attributes.flat_attribute(entity, "strength", 10.0);
        attributes.flat_attribute(entity, "agility", 7.0);
        let mut add = |(stat, formula)| attributes.add_expr_modifier(entity, stat, formula).is_ok();
        DERIVED.into_iter().all(&mut add)
    };
    let is_added = app.world_mut().run_system_once(set_up).map_err(|error| anyhow!("{error}"))?;
    anyhow::ensure!(is_added, "a formula does not compile");
    let derived = DERIVED.map(|(stat, _)| Interner::global().get_or_intern(stat));
    Ok(Box::new(move |times| {
        let system = move |mut attributes: AttributesMut| {
            timed(times, |turn| {
                attributes.set_base(entity, "strength", inputs(turn)[0] as f32);
                let own = attributes.get_attributes(entity).context("no attributes")?;
                Ok(derived.iter().map(|stat| f64::from(own.get(*stat))).sum())
            })
            .map_err(|error| error.to_string())
        };
        let done = app.world_mut().run_system_once(system).map_err(|error| anyhow!("{error}"))?;
        done.map_err(|error: String| anyhow!(error))
    }))
}
