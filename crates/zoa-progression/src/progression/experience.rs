//! Experience and levels.

use zoa_stats::amount::{self, add, mul};
use zoa_stats::{AsId, EventSink};

use super::{LeftOver, Progression};
use crate::tables::find;
use crate::{AtCap, ProgressionEvent, ProgressionHolder, ProgressionRefusal, TrackId, kind};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Xp {
    pub(super) total: u64,
    /// What scaled gains have left over, so that small bonuses are not rounded away.
    pub(super) fraction: f64,
}

/// Where an entity stands in one track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Its level, from 1.
    pub level: u32,
    /// Its total experience, rounded down.
    pub xp: u64,
    /// How much of that is past the start of the level.
    pub into_level: u64,
    /// How much more the next level takes, or `None` at the last.
    pub to_next: Option<u64>,
}

impl Standing {
    /// How far it is to the next level, from 0 to 1, for a bar. At the last level it is 1.
    pub fn fraction(&self) -> f64 {
        self.to_next
            .map_or(1.0, |to_next| self.into_level as f64 / (self.into_level + to_next) as f64)
    }
}

impl Progression {
    /// Where it stands in a track, or `None` if the rules lack that.
    pub fn standing(&self, track: impl AsId<kind::Track>) -> Option<Standing> {
        let track = self.rules.0.tracks.position(track)?;
        let (totals, level, xp) = (
            &self.rules.0.tracks.at(track).1.totals,
            self.level_at(track),
            self.xp_at(track).total,
        );
        let to_next = totals.get(level as usize).map(|next| next - xp);
        Some(Standing { level, xp, into_level: xp - totals[level as usize - 1], to_next })
    }

    /// The dry run of [`gain_xp`](Self::gain_xp).
    ///
    /// # Errors
    /// If the rules lack the track, or the amount is not finite.
    pub fn check_gain_xp(
        &self,
        track: impl AsId<kind::Track>,
        amount: f64,
    ) -> Result<(), ProgressionRefusal> {
        self.check_set_xp(track)?;
        if amount.is_finite() { Ok(()) } else { Err(ProgressionRefusal::NotFinite(amount)) }
    }

    /// The dry run of [`set_xp`](Self::set_xp).
    ///
    /// # Errors
    /// If the rules lack the track.
    pub fn check_set_xp(&self, track: impl AsId<kind::Track>) -> Result<(), ProgressionRefusal> {
        find(&self.rules.0.tracks, track).map(drop)
    }

    /// Gains experience, times the track's `xp_stat`. A negative amount never costs a level.
    ///
    /// # Errors
    /// If the rules lack the track, or the amount is not finite.
    pub fn gain_xp(
        &mut self,
        track: impl AsId<kind::Track>,
        amount: f64,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Result<(), ProgressionRefusal> {
        self.check_gain_xp(&track, amount)?;
        let track = find(&self.rules.0.tracks, track)?;
        let (known, old) = (self.rules.0.tracks.at(track).1, self.xp_at(track));
        let factor = known
            .track
            .xp_stat
            .as_ref()
            .filter(|_| amount > 0.0)
            .and_then(|stat| holder.stat(stat));
        let change = add(old.fraction, mul(amount, amount::max(factor.unwrap_or(1.0), 0.0)));
        let whole = amount::floor(change);
        let total = i128::from(old.total).saturating_add(whole as i128);
        let floor = known.totals[self.level_at(track) as usize - 1];
        let xp = match u64::try_from(total.min(u64::MAX.into())) {
            Ok(total) if total >= floor => Xp { total, fraction: amount::max(change - whole, 0.0) },
            _ => Xp { total: floor, fraction: 0.0 },
        };
        self.move_to(track, xp, holder, events);
        Ok(())
    }

    /// Sets a track's experience to anything, and then repairs the build. Returns what that lost.
    ///
    /// # Errors
    /// If the rules lack the track.
    pub fn set_xp(
        &mut self,
        track: impl AsId<kind::Track>,
        total: u64,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) -> Result<Vec<LeftOver>, ProgressionRefusal> {
        self.move_to(
            find(&self.rules.0.tracks, track)?,
            Xp { total, fraction: 0.0 },
            holder,
            events,
        );
        Ok(self.repair(holder, events))
    }

    pub(super) fn level_at(&self, track: usize) -> u32 {
        let xp = self.xp_at(track).total;
        self.rules.0.tracks.at(track).1.totals.partition_point(|total| *total <= xp) as u32
    }

    pub(super) fn xp_at(&self, track: usize) -> Xp {
        self.record.xp.get(&track).copied().unwrap_or_default()
    }

    pub(super) fn move_to(
        &mut self,
        track: usize,
        xp: Xp,
        holder: &mut impl ProgressionHolder,
        events: &mut impl EventSink<ProgressionEvent>,
    ) {
        let ((id, known), before) = (self.rules.0.tracks.at(track), self.level_at(track));
        let cap = known
            .totals
            .last()
            .filter(|cap| known.track.at_cap == AtCap::Discard && xp.total >= **cap);
        self.record.xp.insert(track, cap.map_or(xp, |cap| Xp { total: *cap, fraction: 0.0 }));
        let after = self.level_at(track);
        raise_levels(id, before, after, events);
        if after != before {
            self.of_track(track).for_each(|contribution| holder.contribute(contribution));
        }
    }
}

pub(super) fn raise_levels(
    track: &TrackId,
    from: u32,
    to: u32,
    events: &mut impl EventSink<ProgressionEvent>,
) {
    (from + 1..=to)
        .for_each(|level| events.raise(ProgressionEvent::LevelGained(track.clone(), level)));
    (to + 1..=from)
        .rev()
        .for_each(|level| events.raise(ProgressionEvent::LevelLost(track.clone(), level)));
}
