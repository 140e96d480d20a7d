//! How far a client must run ahead for its commands to arrive in time.

use zoa_stats::Time;

use super::lead::MAX_SURPLUS;

/// The most that it rises in one tick, so that one stall of the network does not set it.
const MAX_RISE: i128 = units(Time::from_millis(50));

/// It falls only once packets have been early for this long.
const PATIENCE: Time = Time::from_secs(2);

/// From the time on the client's clock at which it sends a packet, to the end of the server's tick in
/// which that arrives. Under a constant delay it is set once, and never moves.
#[derive(Debug, Clone, Default)]
pub(super) struct Offset {
    current: Option<i128>,
    world_time: Time,
    /// The client's clock in the first packet since the last tick, and in the newest of all.
    first_sent: Option<Time>,
    newest_sent: Time,
    early: Option<EarlySpell>,
}

/// A time in which every packet has come with more than a tick to spare.
#[derive(Debug, Clone, Copy)]
struct EarlySpell {
    since: Time,
    /// The offset that would have done for them all.
    enough: i128,
}

const fn units(time: Time) -> i128 {
    time.as_units() as i128
}

impl Offset {
    /// To be added with wrapping, since either clock may be ahead.
    pub(super) fn get(&self) -> Option<u64> {
        self.current.map(|offset| offset as u64)
    }

    /// One that another has overtaken tells nothing of the usual delay.
    pub(super) fn note_packet(&mut self, sent: Time) {
        if sent >= self.newest_sent {
            self.newest_sent = sent;
            self.first_sent.get_or_insert(sent);
        }
    }

    /// It is measured anew if the world has gone back, as it does when a save is loaded.
    pub(super) fn note_time(&mut self, now: Time) {
        if now < self.world_time {
            self.current = None;
        }
        self.world_time = now;
    }

    pub(super) fn note_tick(&mut self, start: Time, end: Time) {
        self.note_time(end);
        let Some(sent) = self.first_sent.take() else { return };
        let tick = units(end - start);
        // Wherever in its tick a packet with this delay arrived, it would be in time with this.
        let enough = units(end) - units(sent);
        let current = *self.current.get_or_insert(enough);
        let spare = current - enough;
        let spell = self.early.take();

        if spare < -tick {
            self.current = Some(enough.min(current + MAX_RISE));
        } else if spare > tick + units(MAX_SURPLUS) {
            self.current = Some(enough);
        } else if spare > tick {
            let mut spell = spell.unwrap_or(EarlySpell { since: end, enough });
            spell.enough = spell.enough.max(enough);
            if end - spell.since < PATIENCE {
                self.early = Some(spell);
            } else {
                self.current = Some(spell.enough);
            }
        }
    }
}
