//! Threads, the progress bar, and Ctrl+C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::failure::{Failure, INTERRUPTED, Outcome};
use crate::output::{Progress, complain};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) fn use_threads(threads: Option<u16>) -> Outcome {
    let Some(threads) = threads else { return Ok(()) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
    pool.build_global()
        .map_err(|why| Failure::WrongCall(format!("cannot start {threads} threads: {why}")))
}

/// Follows the runs of one fight after another, and stops them at Ctrl+C.
pub(super) struct Watcher {
    progress: Progress,
    done: u64,
}

impl Watcher {
    pub(super) fn new(runs: u64) -> Self {
        // Where no handler can be set, Ctrl+C just ends the command.
        _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
            // By then the command has usually ended.
            std::thread::sleep(Duration::from_secs(1));
            complain("finishing the run in hand; press Ctrl+C again to quit at once");
        });
        Self { progress: Progress::new(runs).announcing("runs").ticking(), done: 0 }
    }

    /// What to watch the next fight with.
    pub(super) fn next(&mut self) -> impl FnMut(u32) -> ControlFlow<()> {
        let before = self.done;
        move |done| {
            self.done = before + u64::from(done);
            self.progress.reach(self.done);
            if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    /// Takes the bar off the screen while something is printed.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.progress.suspend(print)
    }
}
