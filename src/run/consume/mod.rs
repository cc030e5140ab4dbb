//! `consume`: one thread owns the consumer, the engine and the handler, and moves work between them.

mod letters;
mod lookout;
mod member;
mod session;

use std::future::poll_fn;
use std::path::PathBuf;
use std::task::Poll;
use std::time::Duration;

use letters::Letters;
use lookout::Lookout;
use member::Member;
use session::Session;

use super::Signals;
use crate::config::destination::{Destination, Ordering};
use crate::credentials::Cluster;
use crate::handler::Handler;
use crate::kafka::{Client, Pace, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::Replay;
use crate::settle::{Engine, Notice, Parked, Policy, Tally};

const BUFFER_BYTES: usize = 14 << 20;
/// So that a very high concurrency is not starved by the buffer.
const BUFFER_BYTES_PER_DELIVERY: usize = 1 << 10;

pub struct Replaying {
    pub plan: Replay,
    /// Takes the place of the dead-letter and quarantine topics.
    pub failures: PathBuf,
}

pub struct Job {
    pub cluster: Cluster,
    /// The flags that chose the cluster, each with a space after it, for the commands that errors suggest.
    pub cluster_flags: String,
    pub source: Destination,
    pub group: String,
    pub dead_letter: Option<Destination>,
    pub quarantine: Option<Destination>,
    /// The source's, unless the handler keeps every order by itself.
    pub ordering: Ordering,
    pub replay: Option<Replaying>,
    pub concurrency: usize,
    pub breaker: bool,
    pub max_messages: Option<u64>,
    pub exit_at_end: bool,
    pub start_at_latest: bool,
    pub drain_timeout: Duration,
    /// How long a finite run waits for a cluster that does not answer, and a copy for its confirmation.
    pub timeout: Duration,
}

impl Job {
    pub fn is_finite(&self) -> bool {
        self.exit_at_end || self.max_messages.is_some()
    }
}

pub struct Summary {
    pub tally: Tally,
    pub parked: Vec<Parked>,
    /// Copies that were marked for another group.
    pub passed_over: u64,
    pub errors: Vec<Error>,
    /// It ended because it had nothing left to do.
    pub is_complete: bool,
}

/// An error means that nothing was delivered. What goes wrong later is in the summary.
/// `progress` hears how many of a replay's offsets are done.
pub fn run(
    job: &Job,
    start_handler: impl FnOnce() -> Result<Box<dyn Handler>>,
    mut notify: impl FnMut(Notice),
    mut progress: impl FnMut(u64),
) -> Result<Summary> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime =
        runtime.map_err(|error| Error::new(Code::SystemFailure, format!("cannot start the runtime: {error}")))?;
    runtime.block_on(async {
        let waker = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
        let letters = Letters::start(job, &waker)?;
        let pace = if job.exit_at_end { Pace::Finite } else { Pace::Endless };
        let mut client = Client::new(&Settings::consumer(&job.cluster, pace, Some(&job.group)), &waker)?;
        let lookout = Lookout::survey(job, &mut client)?;
        let signals = Signals::watch(&waker)?;
        let handler = start_handler()?;
        let member = Member::join(job, client, lookout, signals.clone(), &waker)?;
        let policy = Policy {
            ordering: job.ordering,
            concurrency: job.concurrency,
            retry: job.source.retry,
            has_dead_letter: job.dead_letter.is_some() || job.replay.is_some(),
            has_quarantine: job.quarantine.is_some() || job.replay.is_some(),
            breaker: job.breaker,
            max_messages: job.max_messages,
            buffer_bytes: BUFFER_BYTES + job.concurrency * BUFFER_BYTES_PER_DELIVERY,
        };
        let mut session = Session::new(job, Engine::new(policy, fastrand::u64(..)), member, handler, letters, signals);
        poll_fn(|cx| {
            if let Some(done) = session.replayed() {
                progress(done);
            }
            session.poll(cx, &mut notify)
        })
        .await;
        Ok(session.into_summary())
    })
}
