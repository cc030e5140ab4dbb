//! Whatever takes a delivery and gives a verdict. Handlers know nothing of Kafka, retries or commits.

mod command;
mod exec;
mod pipe;
mod print;
mod reply;
mod worker;
mod workers;

use std::task::{Context, Poll};
use std::time::Instant;

pub use command::CommandLine;
pub use exec::Exec;
pub use pipe::is_closed;
pub use print::Print;
pub use workers::Workers;

use crate::model::error::Error;
use crate::settle::{Delivery, Ticket, Verdict};

/// What is the same for every delivery of a run.
#[derive(Clone)]
pub struct Source {
    pub topic: String,
    pub values_are_json: bool,
    pub replay_id: Option<String>,
}

pub enum Report {
    Verdict(Ticket, Verdict),
    /// Nothing more can be delivered. No error means that the reader of the output has simply left.
    Stop(Option<Error>),
}

/// Every delivery's ticket comes back in one report. Dropping a handler kills what it started.
pub trait Handler {
    /// Never waits. The work may not begin until `flush`, so that it can go out in bulk.
    fn deliver(&mut self, delivery: Delivery<'_>, now: Instant);

    fn flush(&mut self, _: &mut Context<'_>) {}

    /// Does what can be done now, and arranges to be woken when there is more.
    fn poll(&mut self, cx: &mut Context<'_>, now: Instant, reports: &mut Vec<Report>);

    /// When time alone next changes something.
    fn next_wake(&self) -> Option<Instant> {
        None
    }

    /// Kills whatever still runs a delivery of this partition, since another member is about to run it too.
    fn abandon(&mut self, _partition: i32) {}

    /// Lets what it started end by itself.
    fn poll_close(&mut self, _: &mut Context<'_>) -> Poll<()> {
        Poll::Ready(())
    }
}
