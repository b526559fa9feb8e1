//! A thread that answers questions about the level, one at a time, and drops one that nobody is waiting for.

use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};

use mazewise::Limits;
use mazewise::script::Stop;
use tokio::sync::oneshot;

use super::outlook::Memo;
use super::rules::Rules;
use super::watcher::Snapshot;

/// What a worker keeps for one version of the level.
pub struct Context {
    pub version: u64,
    pub rules: Box<dyn Rules>,
    pub memo: Memo,
}

type Task = Box<dyn FnOnce(Result<&mut Context, Stop>) + Send>;

struct Job {
    snapshot: Snapshot,
    task: Task,
    /// It lives as long as someone waits for the answer.
    asker: Weak<()>,
}

pub struct Worker(mpsc::Sender<Job>);

/// With the stack that a main thread has, which is what the limits on a script's nesting allow for.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(work).expect("a thread can be started");
}

impl Worker {
    pub fn new(limits: Limits) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        let asker = Arc::new(Mutex::new(Weak::new()));
        let watched = asker.clone();
        let limits = limits.watch(move |_| watched.lock().is_ok_and(|asker| asker.strong_count() > 0));
        spawn(move || {
            let mut kept: Option<Context> = None;
            for job in jobs.iter().filter(|job| job.asker.strong_count() > 0) {
                *asker.lock().unwrap_or_else(PoisonError::into_inner) = job.asker;
                let Snapshot { level, version, .. } = job.snapshot;
                let fresh = || Ok(Context { version, rules: level.rules(limits.clone())?, memo: Memo::default() });
                let context = kept.take().filter(|context| context.version == version).map_or_else(fresh, Ok);
                (job.task)(context.map(|context| kept.insert(context)));
            }
        });
        Self(sender)
    }

    /// Dropping the future cancels the search.
    pub async fn ask<T: Send + 'static>(
        &self,
        snapshot: Snapshot,
        question: impl FnOnce(&mut Context) -> Result<T, Stop> + Send + 'static,
    ) -> Result<T, Stop> {
        let (asker, (sender, answer)) = (Arc::new(()), oneshot::channel());
        let task: Task = Box::new(|context| drop(sender.send(context.and_then(question))));
        self.0.send(Job { snapshot, task, asker: Arc::downgrade(&asker) }).expect("a worker never ends");
        answer.await.expect("a worker answers whoever waits")
    }
}
