//! Plays many runs. They may be played on any threads, but are always taken in by their numbers, so
//! that every sum comes out the same to the bit.

use std::ops::{ControlFlow, Range};

use crate::RunError;

/// About a twentieth of a second's work, so that a watcher is asked often and threads seldom idle.
const STEPS_EACH: u64 = 200_000;
/// Bounds the outcomes that wait to be taken in.
const MAX_RUNS_EACH: u64 = 512;

/// Returns how many runs were played. `take` says how many steps each took.
pub(crate) fn play_runs<T: Send>(
    runs: u32,
    play: impl Fn(u32) -> Result<T, RunError> + Send + Sync,
    mut take: impl FnMut(T) -> u64,
    mut watch: impl FnMut(u32) -> ControlFlow<()>,
) -> Result<u32, RunError> {
    let (mut played, mut steps) = (0, 0);
    let mut runs_each = 1;
    while played < runs {
        let last = played.saturating_add(runs_each * threads()).min(runs);
        for outcome in play_batch(played + 1..last + 1, &play) {
            steps += take(outcome?);
        }
        played = last;
        if watch(played).is_break() {
            break;
        }
        let steps_a_run = steps.div_ceil(played.into()).max(1);
        runs_each = (STEPS_EACH / steps_a_run).clamp(1, MAX_RUNS_EACH) as u32;
    }
    Ok(played)
}

#[cfg(feature = "rayon")]
fn threads() -> u32 {
    rayon::current_num_threads() as u32
}

#[cfg(not(feature = "rayon"))]
fn threads() -> u32 {
    1
}

#[cfg(feature = "rayon")]
fn play_batch<T: Send>(numbers: Range<u32>, play: impl Fn(u32) -> T + Send + Sync) -> Vec<T> {
    use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

    // One at a time, so that no thread is left with a long row of runs while the others are done.
    numbers.into_par_iter().with_max_len(1).map(play).collect()
}

#[cfg(not(feature = "rayon"))]
fn play_batch<T>(numbers: Range<u32>, play: impl Fn(u32) -> T) -> Vec<T> {
    numbers.map(play).collect()
}
