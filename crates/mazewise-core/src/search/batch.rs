//! Many queries on one maze, spread over threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::solution::Solution;
use super::solver::Solver;
use crate::budget::Limit;
use crate::error::Error;
use crate::grid::Cell;

const MOST_THREADS: usize = 256;

impl Solver {
    /// Solves between each pair of cells, on `threads` threads or else one for each core.
    ///
    /// `keep` turns each answer into what is returned for it, in the order of the queries. The time limit applies
    /// to each query. The watcher is called on this thread, with the queries begun as its states, and cancels all
    /// that are left.
    pub fn batch<T: Send>(
        &mut self,
        queries: &[(Cell, Cell)],
        threads: Option<NonZeroUsize>,
        keep: impl Fn(Result<Solution, Error>) -> T + Sync,
    ) -> Vec<T> {
        self.answer_each(queries, threads, true, keep)
    }

    /// The same for the least times alone, which is quicker.
    pub fn batch_times<T: Send>(
        &mut self,
        queries: &[(Cell, Cell)],
        threads: Option<NonZeroUsize>,
        keep: impl Fn(Result<Solution, Error>) -> T + Sync,
    ) -> Vec<T> {
        self.answer_each(queries, threads, false, |answer| keep(answer.map(Solution::without_route)))
    }

    fn answer_each<T: Send>(
        &mut self,
        queries: &[(Cell, Cell)],
        threads: Option<NonZeroUsize>,
        with_route: bool,
        keep: impl Fn(Result<Solution, Error>) -> T + Sync,
    ) -> Vec<T> {
        if cfg!(target_family = "wasm") {
            return queries.iter().map(|&(start, goal)| keep(self.answer_between(start, goal, with_route))).collect();
        }
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let threads = threads.min(queries.len()).clamp(1, MOST_THREADS);
        let mut answers: Vec<Option<T>> = queries.iter().map(|_| None).collect();
        // Scenarios are sorted by length, so taking the last first leaves no thread with a long one at the end.
        let tasks = Mutex::new(queries.iter().zip(&mut answers).rev());
        let goes_on = Arc::new(AtomicBool::new(true));
        let work = |solver: &mut Self, _running: mpsc::Sender<()>| {
            while let Some((&(start, goal), answer)) = tasks.lock().map_or(None, |mut tasks| tasks.next()) {
                *answer = Some(keep(match goes_on.load(Ordering::Relaxed) {
                    true => solver.answer_between(start, goal, with_route),
                    false => Ok(Solution::new(&solver.maze, start, Err(Limit::Cancelled))),
                }));
            }
        };
        let own = self.limits.clone();
        let flag = goes_on.clone();
        self.limits = own.clone().shared_by(threads).watch(move |_| flag.load(Ordering::Relaxed));
        let mut others: Vec<Self> = (1..threads).map(|_| self.clone()).collect();
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel();
            let began = Instant::now();
            for (solver, running) in others.iter_mut().chain([&mut *self]).zip(std::iter::repeat_n(running, threads)) {
                scope.spawn(move || work(solver, running));
            }
            while ended.recv_timeout(mazewise_search::budget::Budget::BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout)
            {
                let states = (queries.len() - tasks.lock().map_or(0, |tasks| tasks.len())) as u64;
                goes_on.fetch_and(own.report(states, 0, began.elapsed()), Ordering::Relaxed);
            }
        });
        self.limits = own;
        answers.into_iter().flatten().collect()
    }
}
