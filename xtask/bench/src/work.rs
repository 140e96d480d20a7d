//! What both sides of a row are given.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;

/// Does its piece of work so many times.
pub type Work = Box<dyn FnMut(u64) -> Result<Done>>;

pub struct Done {
    pub took: Duration,
    /// The mean of what each piece computed, for holding one side against the other.
    pub result: f64,
}

/// Times a piece of work that needs nothing done between repeats. It is told which repeat it is.
pub fn repeated(mut piece: impl FnMut(usize) -> Result<f64> + 'static) -> Result<Work> {
    Ok(Box::new(move |times| timed(times, &mut piece)))
}

#[inline(always)]
pub fn timed(times: u64, mut piece: impl FnMut(usize) -> Result<f64>) -> Result<Done> {
    // With a single sum, the quickest pieces would each wait for the last one's addition.
    let (start, mut sums) = (Instant::now(), [0.0; 8]);
    for repeat in 0..times as usize {
        sums[repeat % 8] += piece(repeat)?;
    }
    Ok(Done { took: start.elapsed(), result: sums.iter().sum::<f64>() / times as f64 })
}

/// Times only some parts of a piece of work.
#[derive(Default)]
pub struct Stopwatch(pub Duration);

impl Stopwatch {
    #[inline(always)]
    pub fn time<T>(&mut self, part: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = part();
        self.0 += start.elapsed();
        outcome
    }
}

/// As [`repeated`], for a piece that has to put things back between its timed parts.
pub fn in_parts(mut piece: impl FnMut(&mut Stopwatch) -> Result<f64> + 'static) -> Result<Work> {
    Ok(Box::new(move |times| {
        let (mut stopwatch, mut sum) = (Stopwatch::default(), 0.0);
        for _ in 0..times {
            sum += piece(&mut stopwatch)?;
        }
        Ok(Done { took: stopwatch.0, result: sum / times as f64 })
    }))
}

pub const STATS: usize = 20;
pub const ACTORS: usize = 10_000;
/// How many actors use their ability in one piece of work.
pub const USERS: usize = 500;
pub const FRAMES: u32 = 60;

pub fn stat_name(stat: usize) -> String {
    format!("stat_{stat}")
}

/// Which stat to read, in an order that gives each its turn.
pub const fn stat_order() -> [usize; 32] {
    let (mut order, mut turn) = ([0; 32], 0);
    while turn < order.len() {
        (order[turn], turn) = (turn * 7 % STATS, turn + 1);
    }
    order
}

/// The stat, addend, factor and order of each of 32 modifiers. Eight are of the first stat.
pub fn attachments() -> impl Iterator<Item = (String, f64, f64, i32)> {
    (0..32).map(|it| {
        (stat_name(it * 5 / 3 % 4), it as f64 / 8.0, 0.9 + it as f64 / 100.0, it as i32 * 7 % 5)
    })
}

/// The lengths that the timers of a row have.
#[derive(Clone, Copy)]
pub struct Timers {
    pub name: &'static str,
    shortest: f64,
    /// From that to the longest.
    frames: usize,
}

pub const LONG_TIMERS: Timers = Timers { name: "5 to 15 s", shortest: 5.005, frames: 597 };
pub const SHORT_TIMERS: Timers = Timers { name: "0.5 to 1.5 s", shortest: 0.505, frames: 59 };

impl Timers {
    /// One of `count` lengths, none of which ends on the edge of a frame.
    pub fn seconds(self, index: usize, count: usize) -> f64 {
        self.shortest + (index * self.frames / (count - 1)) as f64 / f64::from(FRAMES)
    }
}

/// Each actor's speed, and what each of its conditions adds to that.
pub const SPEED: f64 = 5.0;
pub const HASTE: f64 = 0.25;

/// How much of a length has passed as the measuring starts: whole frames, spread evenly.
pub fn head_start(actor: usize, index: usize, seconds: f64) -> f64 {
    let scattered = ((actor * 8 + index) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
    (scattered % (seconds * f64::from(FRAMES)) as u64) as f64 / f64::from(FRAMES)
}

pub fn weights(entries: usize) -> impl Iterator<Item = f64> {
    (0..entries).map(|entry| (1 + entry * 37 % 101) as f64)
}

/// One of 64 names, which its first byte tells apart.
pub fn item_name(item: usize) -> &'static str {
    format!("{} of the deep", char::from(b'0' + item as u8)).leak()
}

/// Five names and eight operations.
pub const FORMULA: &str = "(attack * 2 + bonus) * 100 / (100 + defence - pierce) + rank * 3";
pub const NAMES: [&str; 5] = ["attack", "bonus", "defence", "pierce", "rank"];

/// A value for each of the names. The first differs from turn to turn.
#[inline]
pub fn inputs(turn: usize) -> [f64; 5] {
    black_box([(20 + turn % 32) as f64, 7.0, 35.0, 10.0, 3.0])
}

/// Three stats, each with a formula that reads `strength`.
pub const DERIVED: [(&str, &str); 3] = [
    ("vigour", "strength * 10.0 + 50.0"),
    ("melee", "strength * 2.0 + agility"),
    ("burden", "(strength + agility) * strength / 4.0"),
];
