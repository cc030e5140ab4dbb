//! `consume`: one thread owns the consumer, the engine and the handler, and moves work between them.

mod commits;
mod courier;
mod job;
mod letters;
mod lookout;
mod member;
mod outlets;
mod reporter;
mod session;

use std::future::poll_fn;
use std::task::Poll;

use commits::Commits;
pub use job::{Feed, Job, Replaying, Source};
use letters::Letters;
use lookout::Lookout;
use member::Member;
use reporter::Reporter;
use session::Session;

use super::Signals;
use super::status::{Publishes, Status};
use crate::handler::Handler;
use crate::kafka::{Client, Pace, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::settle::{Notice, Parked, Tally};

pub struct Summary {
    pub tally: Tally,
    pub parked: Vec<Parked>,
    /// Copies that were marked for another group.
    pub passed_over: u64,
    pub errors: Vec<Error>,
    /// It ended because it had nothing left to do.
    pub is_complete: bool,
}

/// Hears how the run stands, a few times a second.
pub type Watcher<'a> = &'a mut dyn FnMut(&Status);

/// An error means that nothing was delivered. What goes wrong later is in the summary.
pub fn run<'a>(
    job: &'a Job,
    start_handler: impl FnOnce() -> Result<Box<dyn Handler>>,
    mut notify: impl FnMut(Notice),
    watcher: Option<Watcher<'a>>,
) -> Result<Summary> {
    let runtime = super::runtime()?;
    let summary = runtime.block_on(async {
        let (waker, publishes) = (poll_fn(|cx| Poll::Ready(cx.waker().clone())).await, Publishes::default());
        let reporter = Reporter::start(job, publishes.clone(), watcher)?;
        let letters = Letters::start(job, &publishes, &waker)?;
        let pace = if job.exit_at_end { Pace::Finite } else { Pace::Endless };
        let mut client = Client::new(&Settings::consumer(&job.cluster, pace, Some(&job.group)), &waker)?;
        let lookout = Lookout::survey(job, &mut client)?;
        let commits = Commits::start(job, &mut client, publishes, &waker)?;
        let signals = Signals::watch(&waker)?;
        let handler = start_handler()?;
        let member = Member::join(job, client, lookout, signals.clone(), &waker)?;
        let mut session = Session::new(job, member, commits, handler, letters, reporter, signals);
        poll_fn(|cx| session.poll(cx, &mut notify)).await;
        // The answers to the last control requests are still to be written.
        tokio::task::yield_now().await;
        Ok::<_, Error>(session.into_summary())
    });
    runtime.shutdown_background();
    summary
}

/// Whether waiting may mend it. A service also waits for a missing topic or ACL; a finite run has to end.
fn is_worth_waiting(job: &Job, error: &Error) -> bool {
    !matches!(error.code, Code::PublishTooLarge | Code::PublishRecordRefused | Code::OrderingNeedsOnePartition)
        && (!job.is_finite() || error.code.category() == crate::model::code::Category::Transient)
}
