//! What set off what, so that a trigger never hears what it caused, and no chain runs for ever.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// How many triggers and casts deep one first cause may go.
pub(crate) const MAX_DEPTH: u32 = 16;
/// How many rows and hits it may make, beyond its first list.
pub(crate) const MAX_MADE: u32 = 100_000;

/// The line of causes that leads to whatever is happening.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Line {
    first_cause: u32,
    /// The last trigger on it, among the links.
    link: Option<u32>,
    depth: u32,
}

#[derive(Debug, Clone, Copy)]
struct Link {
    trigger: usize,
    before: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    made: u32,
    has_run_away: bool,
}

/// A line by itself, for a hit that the game carries.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trail<T> {
    /// The last one first.
    pub(crate) triggers: Vec<T>,
    pub(crate) depth: u32,
    pub(crate) made: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Causes {
    /// That of the present action.
    pub(crate) line: Line,
    first_causes: u32,
    links: Vec<Link>,
    /// By first cause, as far as any has set something off.
    tallies: SmallVec<[Tally; 2]>,
}

impl Causes {
    /// Whatever happens next has no cause before it.
    #[inline]
    pub(crate) fn start_afresh(&mut self) {
        self.first_causes = self.first_causes.wrapping_add(1);
        self.line = Line { first_cause: self.first_causes, ..Line::default() };
    }

    /// Call it only when nothing waits, since any line is void after it.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.line = Line::default();
        self.first_causes = 0;
        self.links.clear();
        self.tallies.clear();
    }

    #[inline]
    pub(crate) fn times_run(&self, trigger: usize) -> usize {
        self.triggers(self.line).filter(|other| *other == trigger).count()
    }

    fn triggers(&self, line: Line) -> impl Iterator<Item = usize> {
        let link = |position: Option<u32>| self.links.get(position? as usize);
        std::iter::successors(link(line.link), move |last| link(last.before)).map(|it| it.trigger)
    }

    /// Whether a further trigger or cast may run. It counts as one thing made.
    #[inline]
    pub(crate) fn may_go_deeper(&mut self) -> bool {
        self.line.depth < MAX_DEPTH && self.count_one()
    }

    /// Goes one deeper, through a trigger or else a cast.
    #[inline]
    pub(crate) fn go_deeper(&mut self, trigger: Option<usize>) {
        self.line.depth += 1;
        if let Some(trigger) = trigger {
            self.links.push(Link { trigger, before: self.line.link });
            self.line.link = Some(self.links.len() as u32 - 1);
        }
    }

    /// Whether one more row or hit may be made. Those of a first list always may.
    #[inline]
    pub(crate) fn may_make(&mut self) -> bool {
        self.line.depth == 0 || self.count_one()
    }

    /// Whether this is the first time that something of this first cause is dropped.
    pub(crate) fn is_first_runaway(&mut self) -> bool {
        !std::mem::replace(&mut self.tally().has_run_away, true)
    }

    #[inline]
    fn count_one(&mut self) -> bool {
        let tally = self.tally();
        tally.made = tally.made.saturating_add(1);
        tally.made <= MAX_MADE
    }

    #[inline]
    fn tally(&mut self) -> &mut Tally {
        let position = self.line.first_cause as usize;
        if self.tallies.len() <= position {
            self.tallies.resize(position + 1, Tally::default());
        }
        &mut self.tallies[position]
    }

    pub(crate) fn trail(&self, line: Line) -> Trail<usize> {
        let tally = self.tallies.get(line.first_cause as usize);
        let made = tally.filter(|_| line.depth > 0).map_or(0, |tally| tally.made);
        Trail { triggers: self.triggers(line).collect(), depth: line.depth, made }
    }

    /// Goes on from a trail.
    pub(crate) fn resume(&mut self, trail: &Trail<usize>) -> Line {
        self.start_afresh();
        for trigger in trail.triggers.iter().rev() {
            self.go_deeper(Some(*trigger));
        }
        self.line.depth = trail.depth.min(MAX_DEPTH);
        self.tally().made = trail.made;
        self.line
    }
}
