//! How far a client must run ahead for its commands to arrive in time.

use zoa_stats::Time;

/// The offset falls only once this many packets in a row have shown that it can.
const PATIENCE: u32 = 40;

/// From the time on the client's clock at which it sends a packet, to the end of the server's tick in
/// which that arrives. Under a constant delay it is set once, and never moves.
#[derive(Debug, Clone, Default)]
pub(super) struct Offset {
    current: Option<i128>,
    world_time: Time,
    /// The client's clock in the packets since the last tick: the earliest, and the latest of any.
    earliest_sent: Option<Time>,
    latest_sent: Time,
    /// Of the packets in a row that came with more than a tick to spare: how many, and the slowest.
    early: Option<(u32, i128)>,
}

impl Offset {
    /// To be added with wrapping, since either clock may be ahead.
    pub(super) fn get(&self) -> Option<u64> {
        self.current.map(|offset| offset as u64)
    }

    /// One that another has overtaken tells nothing of the usual delay.
    pub(super) fn note_packet(&mut self, sent: Time) {
        if sent >= self.latest_sent {
            self.latest_sent = sent;
            self.earliest_sent.get_or_insert(sent);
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
        let Some(sent) = self.earliest_sent.take() else { return };
        let since_sent = |time: Time| i128::from(time.as_units()) - i128::from(sent.as_units());
        let (least, enough) = (since_sent(start), since_sent(end));
        let tick = enough - least;
        let early = self.early.take();
        match self.current {
            Some(current) if current > enough + tick => {
                let (count, slowest) = early.unwrap_or((0, enough));
                let slowest = slowest.max(enough);
                if count < PATIENCE {
                    self.early = Some((count + 1, slowest));
                } else {
                    self.current = Some(slowest);
                }
            }
            Some(current) if current >= least => {}
            _ => self.current = Some(enough),
        }
    }
}
