//! What levels and nodes give: modifiers and abilities.

use std::collections::BTreeMap;

use zoa_stats::{
    Contribution, Layer, ScaledModifier, Source, StatModifier, StatModifierSource, Time,
};

use super::Progression;
use crate::{AbilityName, NodeId, ProgressionHolder, ProgressionRules, TrackId};

/// Modifiers count as added by track, with its levels before its rewards, and then by node.
fn serial(owner: u64, part: usize) -> u64 {
    (owner << 32) + part as u64
}

impl ProgressionRules {
    /// Where the modifiers of a track's levels count as added. Those of its rewards follow by one.
    #[doc(hidden)]
    pub fn track_serial(&self, track: &TrackId) -> Option<u64> {
        Some(serial(self.0.tracks.position(track)? as u64, 0))
    }

    /// Where the modifiers of a node count as added.
    #[doc(hidden)]
    pub fn node_serial(&self, node: &NodeId) -> Option<u64> {
        Some(serial(u32::MAX.into(), self.0.nodes.position(node)?))
    }
}

fn contribution(
    owner: u64,
    part: usize,
    modifiers: &[StatModifier],
    count: u32,
) -> Contribution<'_> {
    Contribution {
        layer: Layer::Permanent,
        serial: serial(owner, part),
        modifiers,
        scale: 1.0,
        count,
        ends: Time::FOREVER,
    }
}

impl Progression {
    /// Each ability that a reward or a node gives, with that source and its rank.
    pub fn abilities(&self) -> impl Iterator<Item = (&AbilityName, Source, u32)> {
        let tables = &self.rules.0;
        let rewards = tables.tracks.iter().enumerate().flat_map(|(track, (id, known))| {
            let level = self.level_at(track);
            let reached = known.track.rewards.iter().filter(move |reward| reward.level <= level);
            reached.flat_map(|reward| {
                reward.grants.iter().map(|it| (it, Source::Level(id.cast(), reward.level), 1))
            })
        });
        rewards.chain(self.ranks().into_iter().flat_map(|(node, rank)| {
            let (id, known) = tables.nodes.at(node);
            known.node.grants.iter().map(move |ability| (ability, Source::Node(id.cast()), rank))
        }))
    }

    pub(super) fn contribute_all(&self, holder: &mut impl ProgressionHolder) {
        self.contributions().for_each(|contribution| holder.contribute(contribution));
    }

    pub(super) fn of_track(&self, track: usize) -> impl Iterator<Item = Contribution<'_>> {
        let (known, level) = (self.rules.0.tracks.at(track).1, self.level_at(track));
        let counts = [level - 1]
            .into_iter()
            .chain(known.track.rewards.iter().map(move |it| u32::from(it.level <= level)));
        let parts = known.modifiers.iter().zip(counts).enumerate();
        parts.map(move |(part, (modifiers, count))| {
            contribution(track as u64, part, modifiers, count)
        })
    }

    pub(super) fn of_node(&self, node: usize, rank: u32) -> Contribution<'_> {
        contribution(u32::MAX.into(), node, &self.rules.0.node(node).modifiers, rank)
    }

    fn contributions(&self) -> impl Iterator<Item = Contribution<'_>> {
        let tracks = (0..self.rules.0.tracks.len()).flat_map(|track| self.of_track(track));
        tracks
            .chain(self.ranks().into_iter().map(|(node, rank)| self.of_node(node, rank)))
            .filter(|it| it.count > 0)
    }

    /// A node's ranks are bought in order, so the last of each stays.
    fn ranks(&self) -> BTreeMap<usize, u32> {
        let mut ranks = BTreeMap::new();
        ranks.extend(self.record.purchases.iter().copied());
        ranks
    }
}

impl StatModifierSource for Progression {
    fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
        for Contribution { modifiers, count, .. } in self.contributions() {
            list.extend(modifiers.iter().map(|modifier| ScaledModifier {
                modifier,
                scale: 1.0,
                count,
            }));
        }
    }
}
