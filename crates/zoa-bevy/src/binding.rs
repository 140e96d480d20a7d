use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use zoa_world::ActorId;
use zoa_world::stats::{FieldBindings, StatField, StatId};

use crate::plugin::Schedules;
use crate::{Actors, ZoaActor, ZoaSystems};

/// Ties stats to the fields of components.
pub trait BindStat {
    /// Writes a stat to a field whenever it changes, on every entity that has both an actor and that
    /// component. If the stat has no base, the field's first value becomes it.
    ///
    /// # Panics
    /// If the [`ZoaPlugin`](crate::ZoaPlugin) has not been added yet.
    fn bind_stat<C: Component<Mutability = Mutable>, F: StatField + 'static>(
        &mut self,
        stat: impl Into<StatId>,
        field: fn(&mut C) -> &mut F,
    ) -> &mut Self;
}

#[derive(Resource)]
struct Bindings<C: Component>(FieldBindings<C>);

/// The actor that has been given this component's first values.
#[derive(Component)]
struct Bound<C: Component>(ActorId, PhantomData<C>);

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
        }
        self.insert_resource(Bindings(earlier.map(|it| it.0).unwrap_or_default().bind(stat, field)))
    }
}

type Target<C> = (Entity, &'static mut C, Option<&'static Bound<C>>);
type Stale<C> = (With<ZoaActor>, Or<(Changed<ZoaActor>, Changed<C>)>);

fn write<C: Component<Mutability = Mutable>>(
    bindings: Res<Bindings<C>>,
    mut actors: ResMut<Actors>,
    targets: Query<Target<C>, Stale<C>>,
    mut commands: Commands,
) {
    for (entity, mut component, bound) in targets {
        let Ok(id) = actors.id(entity) else { continue };
        if bound.is_none_or(|bound| bound.0 != id) {
            commands.entity(entity).try_insert(Bound::<C>(id, PhantomData));
            if let Err(why) =
                declare(&bindings.0, &mut actors, entity, component.bypass_change_detection())
            {
                tracing::error!(
                    "a stat cannot be bound to `{}` of {entity}: {why}",
                    std::any::type_name::<C>()
                );
            }
        }
        if actors
            .get(entity)
            .is_ok_and(|actor| bindings.0.write(actor.stats(), component.bypass_change_detection()))
        {
            component.set_changed();
        }
    }
}

/// Tried on a copy of the sheet, since an actor's own changes only through its calls.
fn declare<C: 'static>(
    bindings: &FieldBindings<C>,
    actors: &mut Actors,
    entity: Entity,
    component: &mut C,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut sheet = actors.get(entity)?.stats().clone();
    bindings.declare(&mut sheet, component)?;
    for (stat, base) in bindings.stats().filter_map(|stat| Some((stat, sheet.base(stat)?))) {
        if actors.get(entity)?.stats().base(stat) != Some(base) {
            actors.act(entity)?.set_base(stat, base)?;
        }
    }
    Ok(())
}
