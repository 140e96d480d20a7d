use std::any::type_name;
use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use zoa_world::Actor;
use zoa_world::stats::{FieldBindings, StatField, StatId};

use super::bevy::{OnDiscard, bevy_app, bevy_ecs};
use super::plugin::Schedules;
use super::{Actors, ZoaActor, ZoaSystems};

/// Ties stats to the fields of components.
pub trait BindStat {
    /// Writes a stat to a field whenever it changes, on every entity that has both an actor and that
    /// component.
    ///
    /// If the stat has no base, the field's first value becomes it. A later actor of the same entity, or
    /// of a clone, starts from that value too, unless the game has set the field since.
    ///
    /// # Panics
    /// If the [`ZoaPlugin`](super::ZoaPlugin) has not been added yet.
    fn bind_stat<C: Component<Mutability = Mutable>, F: StatField + 'static>(
        &mut self,
        stat: impl Into<StatId>,
        field: fn(&mut C) -> &mut F,
    ) -> &mut Self;
}

#[derive(Resource)]
struct Bindings<C: Component>(FieldBindings<C>);

/// What a component's fields held before any stat was written to them, and what they hold since.
#[derive(Component)]
struct Bound<C: Component> {
    /// Whether the entity's present actor has been given the first values.
    is_given: bool,
    first: Vec<f64>,
    written: Vec<f64>,
    component: PhantomData<C>,
}

impl<C: Component> Default for Bound<C> {
    fn default() -> Self {
        Self { is_given: false, first: Vec::new(), written: Vec::new(), component: PhantomData }
    }
}

// A clone of the entity must know the first values, and has an actor of its own to give them to.
impl<C: Component> Clone for Bound<C> {
    fn clone(&self) -> Self {
        Self { first: self.first.clone(), written: self.written.clone(), ..Self::default() }
    }
}

impl BindStat for App {
    fn bind_stat<C: Component<Mutability = Mutable>, F: StatField + 'static>(
        &mut self,
        stat: impl Into<StatId>,
        field: fn(&mut C) -> &mut F,
    ) -> &mut Self {
        let earlier = self.world_mut().remove_resource::<Bindings<C>>();
        if earlier.is_none() {
            let schedules = self
                .world()
                .get_resource::<Schedules>()
                .expect("add `ZoaPlugin` before `bind_stat`");
            for schedule in schedules.0.clone() {
                self.add_systems(schedule, write::<C>.in_set(ZoaSystems::Bind));
            }
            self.add_observer(forget_written::<C>).add_observer(forget_actor::<C>);
            // So that a clone of chosen components has it too. Bevy refuses once an entity has had a `C`.
            _ = self.try_register_required_components::<C, Bound<C>>();
        }
        let bindings = earlier.map(|Bindings(earlier)| earlier).unwrap_or_default();
        self.insert_resource(Bindings(bindings.bind(stat, field)))
    }
}

/// A component that the game inserts holds the game's values, even if those equal the last ones.
fn forget_written<C: Component>(replaced: OnDiscard<'_, '_, C>, mut world: DeferredWorld<'_>) {
    if let Some(mut bound) = world.get_mut::<Bound<C>>(replaced.entity) {
        bound.written.clear();
    }
}

fn forget_actor<C: Component>(gone: OnDiscard<'_, '_, ZoaActor>, mut world: DeferredWorld<'_>) {
    if let Some(mut bound) = world.get_mut::<Bound<C>>(gone.entity) {
        bound.is_given = false;
    }
}

type Target<C> = (Entity, &'static mut C, Option<&'static mut Bound<C>>);
type Stale<C> = (With<ZoaActor>, Or<(Changed<ZoaActor>, Changed<C>)>);

/// It only reads the actors, so that bindings run side by side. Giving a base is left to a command.
fn write<C: Component<Mutability = Mutable>>(
    bindings: Res<Bindings<C>>,
    actors: Res<Actors>,
    targets: Query<Target<C>, Stale<C>>,
    mut commands: Commands,
) {
    for (entity, component, bound) in targets {
        let Ok(actor) = actors.get(entity) else { continue };
        match bound.filter(|bound| bound.is_given) {
            Some(mut bound) => bindings.write(actor, component, &mut bound.written),
            None => commands.queue(move |world: &mut World| bind::<C>(entity, world)),
        }
    }
}

fn bind<C: Component<Mutability = Mutable>>(entity: Entity, world: &mut World) {
    let earlier = world.get::<Bound<C>>(entity).cloned();
    let bound = world.resource_scope(|world, bindings: Mut<Bindings<C>>| {
        world.resource_scope(|world, mut actors: Mut<Actors>| {
            let component = world.get_mut::<C>(entity)?;
            bindings.bind(entity, component, earlier, &mut actors)
        })
    });
    if let Some(bound) = bound {
        world.entity_mut(entity).insert(bound);
    }
}

impl<C: Component> Bindings<C> {
    fn write(&self, actor: &Actor, mut component: Mut<'_, C>, written: &mut Vec<f64>) {
        if self.0.write(actor.stats(), component.bypass_change_detection()) {
            component.set_changed();
        }
        written.clear();
        written.extend(self.0.values(component.bypass_change_detection()));
    }

    fn bind(
        &self,
        entity: Entity,
        mut component: Mut<'_, C>,
        earlier: Option<Bound<C>>,
        actors: &mut Actors,
    ) -> Option<Bound<C>> {
        let mut first: Vec<_> = self.0.values(component.bypass_change_detection()).collect();
        // What an earlier actor wrote has its buffs in it, which must not become a base.
        if let Some(earlier) = earlier {
            for ((value, written), own) in first.iter_mut().zip(earlier.written).zip(earlier.first)
            {
                if *value == written {
                    *value = own;
                }
            }
        }
        if let Err(why) = self.give_bases(&first, entity, actors) {
            tracing::error!("a stat cannot be bound to `{}` of {entity}: {why}", type_name::<C>());
        }
        let actor = actors.get(entity).ok()?;
        let mut written = Vec::new();
        self.write(actor, component, &mut written);
        Some(Bound { is_given: true, first, written, component: PhantomData })
    }

    /// A client's actors have the bases that their server gave them.
    fn give_bases(&self, values: &[f64], entity: Entity, actors: &mut Actors) -> Result {
        let stats = actors.get(entity)?.stats();
        let bases = self.0.stats().zip(values).filter(|(stat, _)| stats.lacks_base(stat));
        let bases: Vec<_> = bases.filter(|_| actors.client().is_none()).collect();
        for (stat, base) in bases {
            if actors.get(entity)?.stats().base(stat) != Some(*base) {
                actors.act(entity)?.set_base(stat, *base)?;
            }
        }
        Ok(())
    }
}
