//! Does a list of jobs on several threads, and hands back the results in the list's order, so that
//! a report is the same however the threads were scheduled.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, Scope};
use std::time::Duration;

use crate::diagnostic::Finding;
use crate::frontend::plain_reason;

/// As much as a main thread has on Linux, for which the limits on nesting were chosen.
const STACK_BYTES: usize = 8 << 20;

/// When this is dropped, each thread stops after the job that it is doing.
pub struct Workers<R> {
    results: Receiver<(usize, R)>,
    /// The results that came before their turn, by the index of their job.
    early: HashMap<usize, R>,
    next_index: usize,
}

impl<R: Send> Workers<R> {
    /// A job never waits, so there is no use for more threads than processors.
    pub fn start<'scope, J: Sync>(
        scope: &'scope Scope<'scope, '_>,
        jobs: &'scope [J],
        most_threads: Option<NonZeroUsize>,
        work: &'scope (impl Fn(&J) -> R + Sync),
    ) -> Result<Self, Finding>
    where
        R: 'scope,
    {
        let processors = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = most_threads.unwrap_or(processors).min(processors).get().min(jobs.len());
        let (sender, results) = mpsc::channel();
        let jobs_taken = Arc::new(AtomicUsize::new(0));
        for _ in 0..threads {
            let sender = sender.clone();
            let jobs_taken = Arc::clone(&jobs_taken);
            let take_jobs = move || {
                loop {
                    let index = jobs_taken.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { return };
                    if sender.send((index, work(job))).is_err() {
                        return;
                    }
                }
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if let Err(error) = builder.spawn_scoped(scope, take_jobs) {
                let message = format!("cannot start a thread: {}", plain_reason(&error));
                return Err(Finding::error(message).hint("ask for fewer with --jobs"));
            }
        }
        Ok(Self { results, early: HashMap::new(), next_index: 0 })
    }

    /// The result of the next job, or `None` if it has not come yet.
    pub fn next_within(&mut self, timeout: Duration) -> Result<Option<R>, Finding> {
        if !self.early.contains_key(&self.next_index) {
            match self.results.recv_timeout(timeout) {
                Ok((index, result)) => _ = self.early.insert(index, result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Finding::error("a replay stopped without giving its result"));
                }
            }
        }
        let result = self.early.remove(&self.next_index);
        if result.is_some() {
            self.next_index += 1;
        }
        Ok(result)
    }
}
