//! Which parts of modifiers in a group count: the largest bonus and the largest penalty, and of two
//! that tie, the older.

use std::collections::HashMap;

use crate::{GroupId, ScaledModifier};

/// Among up to so many modifiers, looking through all of them beats keeping an index.
pub(crate) const SCANNED: usize = 16;

/// For each of flat, percent and more: the position and size of the leading bonus, and of the penalty.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Leaders([[(usize, f64); 2]; 3]);

impl Leaders {
    #[inline]
    pub(crate) fn enter(&mut self, index: usize, parts: [f64; 3]) {
        for (leaders, part) in self.0.iter_mut().zip(parts) {
            if part == 0.0 {
                continue;
            }
            let leader = &mut leaders[usize::from(part < 0.0)];
            if part.abs() > leader.1.abs() || (part == leader.1 && index < leader.0) {
                *leader = (index, part);
            }
        }
    }

    /// Those of the modifiers that lead in anything.
    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().filter(|(_, part)| *part != 0.0).map(|(index, _)| *index)
    }

    /// Follows the modifiers from `index` on, which move up by one.
    pub(crate) fn make_room_at(&mut self, index: usize) {
        for (leader, part) in self.0.iter_mut().flatten() {
            if *part != 0.0 && *leader >= index {
                *leader += 1;
            }
        }
    }

    pub(crate) fn parts_of(&self, index: usize) -> [f64; 3] {
        self.0.map(|leaders| {
            leaders
                .iter()
                .filter(|(leader, _)| *leader == index)
                .fold(0.0, |sum, (_, part)| sum + part)
        })
    }
}

/// What counts of the modifier at `index`. It allocates nothing, and looks at the whole order.
#[inline(never)]
pub(crate) fn counted_by_scan<'a>(
    index: usize,
    own: ScaledModifier<'a>,
    order: impl Iterator<Item = ScaledModifier<'a>>,
) -> [f64; 3] {
    let (group, mut leaders) = (own.grouped().map(|(group, _)| group), Leaders::default());
    for (index, (other, parts)) in
        order.enumerate().filter_map(|(index, it)| Some((index, it.grouped()?)))
    {
        if Some(other) == group {
            leaders.enter(index, parts);
        }
    }
    leaders.parts_of(index)
}

/// The same for a sheet, which may allocate: a long order is looked at once, and not for each member.
#[derive(Default)]
pub(crate) struct Groups<'a>(Option<HashMap<&'a GroupId, Leaders>>);

impl<'a> Groups<'a> {
    #[inline(never)]
    pub(crate) fn counted(
        &mut self,
        index: usize,
        own: ScaledModifier<'a>,
        order: impl ExactSizeIterator<Item = ScaledModifier<'a>>,
    ) -> [f64; 3] {
        if order.len() <= SCANNED {
            return counted_by_scan(index, own, order);
        }
        let groups = self.0.get_or_insert_with(|| {
            let mut groups = HashMap::<_, Leaders>::new();
            for (index, (group, parts)) in
                order.enumerate().filter_map(|(index, it)| Some((index, it.grouped()?)))
            {
                groups.entry(group).or_default().enter(index, parts);
            }
            groups
        });
        own.grouped()
            .and_then(|(group, _)| groups.get(group))
            .map_or([0.0; 3], |leaders| leaders.parts_of(index))
    }
}
