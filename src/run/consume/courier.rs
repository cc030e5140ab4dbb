//! Stores one commit's outputs, alone or in a transaction with its offsets. It has a thread, because both wait.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use super::Job;
use crate::kafka::{Membership, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::{NotStored, Outcome, Reason, Rejection};
use crate::publish::{Draft, Route};
use crate::run::publisher::{Publisher, Terms, Traffic};
use crate::run::status::Publishes;
use crate::run::{Signals, unparker};
use crate::settle::Output;

const IDLE_INTERVAL: Duration = Duration::from_millis(100);
/// Outputs handed over between two looks at the delivery reports.
const OUTPUTS_PER_ROUND: usize = 4096;

pub struct Shipment {
    pub outputs: Vec<Output>,
    /// All of them, when there are new ones.
    pub routes: Option<Vec<Route>>,
    pub offsets: Option<Membership>,
}

pub enum Fate {
    Stored,
    /// These outputs may be sent again: the unconfirmed ones, or all of an aborted transaction.
    Failed(Error, Vec<Output>),
    /// The commit has no answer, so only the group's offsets can tell what became of it.
    InDoubt(Error),
    /// The topic will never take these.
    Refused(Error, Vec<Output>),
}

pub struct Courier {
    pub shipments: Sender<Shipment>,
    pub fates: Receiver<Fate>,
}

impl Courier {
    pub fn start(job: &Job, publishes: Publishes, engine: Waker) -> Result<Self> {
        let transaction = job.transactional_id.as_deref().map(|id| (id, Settings::TRANSACTION_TIME));
        let (terms, time) = (Terms::new(&job.cluster, job.timeout, Traffic::Urgent, transaction)?, job.timeout);
        let ((shipments, incoming), (tell, fates)) = (mpsc::channel::<Shipment>(), mpsc::channel());
        let is_transactional = transaction.is_some();
        crate::run::spawn("outputs", move || {
            // A drain must still be able to connect, so signals do not reach this publisher.
            let publisher = Publisher::new(terms, Vec::new(), unparker(), Signals::default());
            let mut carrier = Carrier { publisher, publishes, is_transactional, time };
            loop {
                let shipment = incoming.recv_timeout(IDLE_INTERVAL);
                carrier.publisher.poll();
                match shipment {
                    Ok(shipment) => drop(tell.send(carrier.ship(shipment))),
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                engine.wake_by_ref();
            }
        })?;
        Ok(Self { shipments, fates })
    }
}

#[derive(Default)]
struct Sent {
    /// Before the first that was not.
    confirmed: usize,
    failure: Option<Error>,
    /// The places of those that are themselves at fault.
    refused: Vec<usize>,
}

struct Carrier {
    publisher: Publisher<usize>,
    publishes: Publishes,
    is_transactional: bool,
    time: Duration,
}

impl Carrier {
    fn ship(&mut self, Shipment { outputs, routes, offsets }: Shipment) -> Fate {
        routes.into_iter().for_each(|routes| self.publisher.reroute(routes));
        if let Err(error) = self.publisher.lease(Instant::now() + self.time) {
            let reason = Rejection::of_connection(error.clone()).reason;
            self.publishes.add("rejected", Some(reason.code()), outputs.len());
            self.publisher.abort();
            return Fate::Failed(error, outputs);
        }
        let Sent { confirmed, failure, refused } = self.send(&outputs);
        let until = Instant::now() + self.time;
        let failure = failure.or_else(|| self.publisher.enclose(offsets?, until).err());
        let fate = match failure {
            Some(error) if !refused.is_empty() => {
                Fate::Refused(error, refused.iter().map(|index| outputs[*index].clone()).collect())
            }
            Some(error) if self.is_transactional => Fate::Failed(error, outputs),
            Some(error) => Fate::Failed(error, outputs.into_iter().skip(confirmed).collect()),
            None => self.publisher.commit(until).map_or_else(Fate::InDoubt, |()| Fate::Stored),
        };
        let (outcome, code) = match fate {
            Fate::InDoubt(_) => ("ambiguous", Some(Code::PublishOutcomeUnknown)),
            Fate::Failed(..) | Fate::Refused(..) if self.is_transactional => {
                ("rejected", Some(Code::TransactionAborted))
            }
            _ => ("confirmed", None),
        };
        self.publishes.add(outcome, code, confirmed);
        if !matches!(fate, Fate::Stored) {
            self.publisher.abort();
        }
        fate
    }

    fn send(&mut self, outputs: &[Output]) -> Sent {
        let (mut waiting, mut sent, mut in_large_batches) =
            (outputs.iter().enumerate().peekable(), Sent::default(), Vec::new());
        while !self.publisher.is_idle() || (sent.failure.is_none() && waiting.peek().is_some()) {
            let (now, mut submitted) = (Instant::now(), 0);
            while submitted < OUTPUTS_PER_ROUND
                && sent.failure.is_none()
                && self.publisher.has_room()
                && let Some((index, Output { route, body, .. })) = waiting.next()
            {
                self.publisher.submit(index, Draft { route: *route, body: body.view(), ..Draft::default() }, now);
                submitted += 1;
            }
            self.publisher.poll();
            let mut has_news = submitted > 0;
            while let Some((entry, outcome)) = self.publisher.pop() {
                has_news = true;
                let Some(error) = outcome.error() else {
                    sent.confirmed += usize::from(sent.failure.is_none());
                    continue;
                };
                self.publishes.add(outcome.name(), Some(error.code), 1);
                match outcome {
                    Outcome::Rejected(Rejection {
                        reason: Reason::TooLarge,
                        evidence: NotStored::BrokerRefused,
                        ..
                    }) => in_large_batches.push(entry.tag),
                    Outcome::Rejected(Rejection { reason: Reason::TooLarge | Reason::RecordRefused, .. }) => {
                        sent.refused.push(entry.tag)
                    }
                    // One failure stops or purges the rest, which say nothing of the cause.
                    _ if sent.failure.as_ref().is_some_and(|first| first.code != Code::PublishStopped) => continue,
                    _ => {}
                }
                sent.failure = Some(error);
            }
            if !has_news {
                thread::park_timeout(IDLE_INTERVAL);
            }
        }
        // The broker refuses a batch for its size whole, which blames a message only if it was alone.
        sent.refused.extend(in_large_batches.iter().filter(|_| in_large_batches.len() == 1));
        sent
    }
}
