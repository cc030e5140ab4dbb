//! What passes between the engine and its driver.

use std::time::Duration;

use crate::model::code::Code;
use crate::model::record::Record;

/// One message in one assignment of its partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub partition: i32,
    pub epoch: u64,
    pub serial: u64,
}

/// The right to give one result. It cannot be cloned, so nothing is settled twice.
#[derive(Debug)]
pub struct Ticket {
    pub(super) place: Place,
    pub(super) limits_crowd: bool,
}

impl Ticket {
    pub fn partition(&self) -> i32 {
        self.place.partition
    }
}

pub struct Delivery<'a> {
    pub ticket: Ticket,
    pub record: Record<'a>,
    pub attempt: u32,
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
    Ack,
    Discard,
    Retry {
        failure: Failure,
        after: Option<Duration>,
    },
    DeadLetter(Failure),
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
    /// It is sent again.
    Unconfirmed(Failure),
    /// Sending it again cannot help, so its partition is parked.
    Impossible(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parked {
    pub partition: i32,
    pub offset: i64,
    pub failure: Failure,
    /// Why its copy cannot be stored, if there is a destination for it.
    pub copy_failure: Option<Failure>,
}

/// Something that an operator would want to hear of.
#[derive(Debug, PartialEq, Eq)]
pub enum Notice {
    Waiting {
        partition: i32,
        offset: i64,
        attempt: u32,
        failure: Failure,
        delay: Duration,
    },
    Buried {
        partition: i32,
        offset: i64,
        grave: Grave,
        failure: Failure,
    },
    /// Given once everything before the message is settled, so that skipping it skips nothing else.
    Parked(Parked),
    /// The partition was given up with work still out, which must not run beside its new owner's.
    Abandoned {
        partition: i32,
        unfinished: usize,
    },
    BreakerOpened,
    BreakerClosed,
}
