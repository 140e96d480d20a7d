//! Work that may take longer than a page should. The page shows how far it is, and asks again.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::site::lock;

/// How long a page waits for a job, so that short ones never show as unfinished.
pub(crate) const MOMENT: Duration = Duration::from_millis(120);
/// A page that is open asks far more often than this.
const PATIENCE: Duration = Duration::from_secs(3);
const MAX_JOBS: usize = 4;

/// One piece of work on a thread of its own, and what it has found so far.
pub(crate) struct Job<T> {
    found: Mutex<T>,
    is_over: Mutex<bool>,
    ended: Condvar,
    is_stopped: AtomicBool,
    /// When a page last asked. `None` for one that goes on with no page open.
    asked: Option<Mutex<Instant>>,
}

/// The job, as its own thread has it. It is stopped once nobody else has it.
pub(crate) struct Worker<T>(Weak<Job<T>>);

impl<T: Send + 'static> Job<T> {
    /// It stops when no page has asked about it for a while.
    pub(crate) fn while_wanted(
        start: T,
        work: impl FnOnce(&Worker<T>) + Send + 'static,
    ) -> Arc<Self> {
        Self::start(start, Some(Mutex::new(Instant::now())), work)
    }

    pub(crate) fn until_done(
        start: T,
        work: impl FnOnce(&Worker<T>) + Send + 'static,
    ) -> Arc<Self> {
        Self::start(start, None, work)
    }

    fn start(
        start: T,
        asked: Option<Mutex<Instant>>,
        work: impl FnOnce(&Worker<T>) + Send + 'static,
    ) -> Arc<Self> {
        let job = Arc::new(Self {
            found: Mutex::new(start),
            is_over: Mutex::new(false),
            ended: Condvar::new(),
            is_stopped: AtomicBool::new(false),
            asked,
        });
        let worker = Worker(Arc::downgrade(&job));
        thread::spawn(move || work(&worker));
        job
    }
}

impl<T> Job<T> {
    /// Says whether it is over within this time.
    pub(crate) fn wait(&self, time: Duration) -> bool {
        if let Some(asked) = &self.asked {
            *lock(asked) = Instant::now();
        }
        let waited = self.ended.wait_timeout_while(lock(&self.is_over), time, |is_over| !*is_over);
        waited.is_ok_and(|(is_over, _)| *is_over)
    }

    pub(crate) fn found(&self) -> MutexGuard<'_, T> {
        lock(&self.found)
    }

    /// Unless it is over.
    pub(crate) fn stop(&self) {
        self.is_stopped.fetch_or(!*lock(&self.is_over), Ordering::Relaxed);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

impl<T> Worker<T> {
    /// Whether to go on.
    pub(crate) fn check(&self) -> ControlFlow<()> {
        let Some(job) = self.0.upgrade() else { return ControlFlow::Break(()) };
        if job.asked.as_ref().is_some_and(|asked| lock(asked).elapsed() > PATIENCE) {
            job.stop();
        }
        if job.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn report(&self, change: impl FnOnce(&mut T)) {
        if let Some(job) = self.0.upgrade() {
            change(&mut job.found());
        }
    }
}

/// Here, so that no page waits for ever on a thread that has panicked.
impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        if let Some(job) = self.0.upgrade() {
            *lock(&job.is_over) = true;
            job.ended.notify_all();
        }
    }
}

/// The latest few jobs of one kind, by what each was asked.
pub(crate) struct Jobs<T>(Mutex<Vec<(String, Arc<Job<T>>)>>);

impl<T> Default for Jobs<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Jobs<T> {
    pub(crate) fn get(&self, question: &str) -> Option<Arc<Job<T>>> {
        lock(&self.0).iter().find(|(other, _)| other == question).map(|(_, job)| Arc::clone(job))
    }

    /// One that was stopped for want of a page is started again.
    pub(crate) fn get_or(
        &self,
        question: &str,
        start: impl FnOnce() -> Arc<Job<T>>,
    ) -> Arc<Job<T>> {
        self.get(question)
            .filter(|job| !job.is_stopped())
            .unwrap_or_else(|| self.put(question, start()))
    }

    pub(crate) fn put(&self, question: &str, job: Arc<Job<T>>) -> Arc<Job<T>> {
        let mut jobs = lock(&self.0);
        jobs.retain(|(other, _)| other != question);
        if jobs.len() == MAX_JOBS {
            jobs.remove(0);
        }
        jobs.push((question.into(), Arc::clone(&job)));
        job
    }

    pub(crate) fn last_question(&self) -> Option<String> {
        lock(&self.0).last().map(|(question, _)| question.clone())
    }

    pub(crate) fn stop_all(&self) {
        for (_, job) in lock(&self.0).iter() {
            job.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// Works until it is told not to, and then says so.
    fn endless(ended: mpsc::Sender<()>) -> impl FnOnce(&Worker<()>) + Send {
        move |worker| {
            while worker.check().is_continue() {
                thread::sleep(Duration::from_millis(1));
            }
            ended.send(()).unwrap();
        }
    }

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn a_job_ends_once_it_is_dropped_or_stopped() {
        let (sender, ended) = mpsc::channel();
        drop(Job::until_done((), endless(sender.clone())));
        assert_eq!(ended.recv_timeout(LONG), Ok(()));

        let job = Job::until_done((), endless(sender));
        assert!(!job.wait(Duration::ZERO));
        job.stop();
        assert!(job.wait(LONG) && job.is_stopped());
    }

    #[test]
    fn a_job_that_no_page_asks_about_ends_and_is_started_again_when_one_does() {
        let (sender, ended) = mpsc::channel();
        let jobs = Jobs::default();
        let first = jobs.get_or("a", || Job::while_wanted((), endless(sender)));
        assert_eq!(ended.recv_timeout(LONG), Ok(()));

        let second = jobs.get_or("a", || Job::while_wanted((), |_| {}));
        assert!(!Arc::ptr_eq(&first, &second) && second.wait(LONG) && !second.is_stopped());
    }
}
