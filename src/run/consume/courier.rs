//! Stores one commit's outputs, alone or in a transaction with its offsets. It has a thread, because both wait.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use super::Job;
use crate::kafka::{Membership, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::Rejection;
use crate::publish::{Draft, Route, fits_topic};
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
    /// An output is above its topic's limit, which was not known when it was admitted. None was sent.
    TooLarge,
}

pub struct Courier {
    pub shipments: Sender<Shipment>,
    /// Each with the topics' limits.
    pub fates: Receiver<(Fate, Vec<Option<usize>>)>,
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
                    Ok(shipment) => drop(tell.send((carrier.ship(shipment), carrier.publisher.topic_limits()))),
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                engine.wake_by_ref();
            }
        })?;
        Ok(Self { shipments, fates })
    }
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
        let limits = self.publisher.topic_limits();
        if outputs
            .iter()
            .any(|output| limits[output.route].is_some_and(|limit| fits_topic(&output.body, limit).is_err()))
        {
            return Fate::TooLarge;
        }
        let (confirmed, failure) = self.send(&outputs);
        let until = Instant::now() + self.time;
        let failure = failure.or_else(|| self.publisher.enclose(offsets?, until).err());
        let (fate, outcome, code) = match failure {
            Some(error) if self.is_transactional => {
                (Fate::Failed(error, outputs), "rejected", Some(Code::TransactionAborted))
            }
            Some(error) => (Fate::Failed(error, outputs.into_iter().skip(confirmed).collect()), "confirmed", None),
            None => match self.publisher.commit(until) {
                Ok(()) => (Fate::Stored, "confirmed", None),
                Err(error) => (Fate::InDoubt(error), "ambiguous", Some(Code::PublishOutcomeUnknown)),
            },
        };
        self.publishes.add(outcome, code, confirmed);
        if !matches!(fate, Fate::Stored) {
            self.publisher.abort();
        }
        fate
    }

    /// How many were confirmed before the first that was not, and that one's error.
    fn send(&mut self, outputs: &[Output]) -> (usize, Option<Error>) {
        let (mut waiting, mut confirmed, mut failure) = (outputs.iter().enumerate().peekable(), 0, None::<Error>);
        loop {
            let (now, mut submitted) = (Instant::now(), 0);
            while submitted < OUTPUTS_PER_ROUND
                && failure.is_none()
                && self.publisher.has_room()
                && let Some((index, Output { route, body, .. })) = waiting.next()
            {
                self.publisher.submit(index, Draft { route: *route, body: body.view(), ..Draft::default() }, now);
                submitted += 1;
            }
            self.publisher.poll();
            let mut has_news = submitted > 0;
            while let Some((_, outcome)) = self.publisher.pop() {
                has_news = true;
                match outcome.error() {
                    None => confirmed += usize::from(failure.is_none()),
                    Some(error) => {
                        self.publishes.add(outcome.name(), Some(error.code), 1);
                        // A message that was only stopped by another's failure says nothing of the cause.
                        failure = failure.filter(|first| first.code != Code::PublishStopped).or(Some(error));
                    }
                }
            }
            if self.publisher.is_idle() && (failure.is_some() || waiting.peek().is_none()) {
                return (confirmed, failure);
            } else if !has_news {
                thread::park_timeout(IDLE_INTERVAL);
            }
        }
    }
}
