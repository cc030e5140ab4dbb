//! What passes between the engine and its driver.

use std::time::{Duration, Instant};

use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::record::{OwnedBody, Record};

/// One message in one assignment of its partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub part: Part,
    pub epoch: u64,
    pub serial: u64,
}

/// The right to give one result. It cannot be cloned, so nothing is settled twice.
#[derive(Debug)]
pub struct Ticket {
    pub(super) place: Place,
    /// The rest of a batch, in order.
    pub(super) others: Box<[u64]>,
    pub(super) limits_crowd: bool,
    pub(super) since: Instant,
}

impl Ticket {
    pub fn part(&self) -> Part {
        self.place.part
    }

    pub(super) fn serials(&self) -> impl Iterator<Item = u64> {
        std::iter::once(self.place.serial).chain(self.others.iter().copied())
    }
}

/// A message that must be stored before its source's offset is committed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub source: Part,
    /// The driver's number for its destination.
    pub route: usize,
    pub body: OwnedBody,
}

impl Output {
    pub(super) fn cost(outputs: &[Self]) -> usize {
        outputs.iter().map(|output| size_of::<Self>() + output.body.memory()).sum()
    }
}

/// Why a message is not settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Queued,
    InFlight,
    /// After a failure with this code.
    Backoff(Code),
    NotDue,
    Copying,
    Parked(Code),
    Paused,
    Breaker,
    Outputs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub code: Code,
    /// In msgctl's words, so it is safe to log.
    pub cause: String,
    /// In the handler's words, which may quote the payload, so it goes only into the dead letter.
    pub detail: Option<String>,
}

impl Failure {
    pub fn new(code: Code, cause: impl Into<String>) -> Self {
        Self { code, cause: cause.into(), detail: None }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Ack(Vec<Output>),
    Discard,
    Retry {
        failure: Failure,
        after: Option<Duration>,
    },
    DeadLetter(Failure),
    /// A dead letter that the handler may not have meant, so it counts towards the breaker.
    Refused(Failure),
    /// The codec refused it, so no handler saw it.
    Undecodable(Failure),
    /// The handler is down. The message waits, and spends no attempt.
    Unavailable {
        failure: Failure,
        after: Option<Duration>,
    },
    /// Its worker died, and it may not be the cause. It spends no attempt. `suspects` is the number of
    /// messages that could have been the cause, if this is one of them.
    Interrupted {
        suspects: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grave {
    DeadLetter,
    Quarantine,
    RetryTopic { delay: Duration },
}

/// A copy that must be confirmed before its source is acknowledged.
pub struct Letter<'a> {
    pub ticket: Ticket,
    pub grave: Grave,
    pub record: Record<'a>,
    pub failure: &'a Failure,
    pub attempts: u32,
}

#[derive(Debug)]
pub enum Postage {
    Confirmed,
    /// It goes into the transaction that commits its source.
    Enclosed(Output),
    /// It is sent again.
    Unconfirmed(Failure),
    /// Sending it again cannot help, so its partition is parked.
    Impossible(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parked {
    pub part: Part,
    pub offset: i64,
    pub failure: Failure,
    /// Why its copy cannot be stored, if there is a destination for it.
    pub copy_failure: Option<Failure>,
}

/// Something that an operator would want to hear of.
#[derive(Debug, PartialEq, Eq)]
pub enum Notice {
    Waiting {
        part: Part,
        offset: i64,
        attempt: u32,
        failure: Failure,
        delay: Duration,
    },
    Buried {
        part: Part,
        offset: i64,
        grave: Grave,
        failure: Failure,
    },
    /// Given once everything before the message is settled, so that skipping it skips nothing else.
    Parked(Parked),
    /// The partition was given up with work still out, which must not run beside its new owner's.
    Abandoned {
        part: Part,
        unfinished: usize,
    },
    BreakerOpened,
    BreakerClosed,
}
