//! The one path by which any message reaches Kafka: stages 4 to 8, in their order.

use std::task::Waker;
use std::time::{Duration, Instant};

use super::Signals;
use crate::credentials::Cluster;
use crate::kafka::{Patience, Producer, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::{Outcome, Reason, Rejection};
use crate::model::record::HeaderBuf;
use crate::publish::{Content, Draft, Entry, Ids, Message, Route, Window, fits_topic, time_left};

/// How many messages a caller has, and whether each waits for the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    One,
    Stream,
    /// Several at a time, each holding up other work until it is confirmed.
    Urgent,
}

/// `T` is the caller's own note on each message, which comes back with its outcome.
pub struct Publisher<T> {
    route: Route,
    settings: Settings,
    deadline: Duration,
    traffic: Traffic,
    window: Window<T>,
    /// The current client generation, made when a message first needs it.
    producer: Option<Producer>,
    /// The newest generation that was tried. While a newer one waits, the producer only drains.
    generation: u64,
    is_draining: bool,
    /// After a failure at stage 7 or 8, what every later message gets, since it would overtake the failed one.
    halted: Option<Rejection>,
    now: Instant,
    unix_millis: u64,
    ids: Ids,
    scratch: HeaderBuf,
    waker: Waker,
    signals: Signals,
}

/// The client's settings for a route, checked before any work starts.
pub fn settings(cluster: &Cluster, route: &Route, deadline: Duration, traffic: Traffic) -> Result<Settings> {
    let linger = if traffic == Traffic::Stream { Duration::from_millis(5) } else { Duration::ZERO };
    let settings = Settings::producer(cluster, deadline, linger, route.max_payload);
    settings.validate().map(|()| settings)
}

impl<T> Publisher<T> {
    pub fn new(
        settings: Settings,
        route: Route,
        deadline: Duration,
        traffic: Traffic,
        waker: Waker,
        signals: Signals,
    ) -> Self {
        let mut publisher = Self {
            route,
            settings,
            deadline,
            traffic,
            window: Window::default(),
            producer: None,
            generation: 0,
            is_draining: false,
            halted: None,
            now: Instant::now(),
            unix_millis: 0,
            ids: Ids::new(uuid::Uuid::new_v4().as_u128()),
            scratch: HeaderBuf::default(),
            waker,
            signals,
        };
        publisher.poll();
        publisher
    }

    pub fn has_room(&self) -> bool {
        self.window.has_room() && !self.is_draining
    }

    pub fn is_idle(&self) -> bool {
        self.window.is_empty()
    }

    pub fn is_halted(&self) -> bool {
        self.halted.is_some()
    }

    pub fn halt(&mut self, cause: &str) {
        self.halted.get_or_insert_with(|| Reason::Stopped.unsent(cause));
    }

    /// Lets the next message lease a new generation. Call it only when idle.
    pub fn restart(&mut self) {
        (self.producer, self.halted) = (None, None);
    }

    pub fn cluster_id(&self) -> Option<String> {
        self.producer.as_ref().map(Producer::cluster_id)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.window.next_deadline()
    }

    /// The time of the last `poll`, or of the last wait for a connection.
    pub fn now(&self) -> Instant {
        self.now
    }

    /// The deadline counts from `called`. It waits only to connect, and the next `poll` sends the message.
    pub fn submit(&mut self, tag: T, draft: Draft<'_>, called: Instant) {
        self.now = self.now.max(called);
        let deadline = called + self.deadline;
        let message = self.route.envelop(draft, || self.ids.next(self.unix_millis), &mut self.scratch);
        let rejection = self.admit(&message, deadline).err();
        self.window.push(tag, Content::Message(message), deadline, rejection.map(Outcome::Rejected));
    }

    /// Gives input that is not a message its receipt, in its turn.
    pub fn refuse(&mut self, tag: T, input: Option<&[u8]>, rejection: Rejection) {
        self.window.push(tag, Content::Unparsed(input.map(Into::into)), self.now, Some(Outcome::Rejected(rejection)));
    }

    /// Stages 4 to 7.
    fn admit(&mut self, message: &Message, deadline: Instant) -> Result<(), Rejection> {
        let body = message.body.view();
        self.route.encode(&body)?;
        time_left(deadline, self.now)?;
        self.route.admit(&body)?;
        if let Some(rejection) = &self.halted {
            return Err(rejection.clone());
        }
        if !self.window.has_room() {
            return Err(Reason::Backpressure.unsent("too many messages are waiting for their outcome"));
        }
        if let Err(rejection) = self.lease(deadline) {
            return Err(self.halted.insert(rejection).clone());
        }
        // Connecting may have used the time up, and only now is the topic's own limit known.
        time_left(deadline, self.now)?;
        self.producer
            .as_ref()
            .and_then(|producer| producer.message_limit)
            .map_or(Ok(()), |limit| fits_topic(message, limit))
    }

    /// Nothing enters the client's queue until the topic has been found, and found again after an
    /// outage, because a message that never entered it is the only kind that is provably not stored.
    fn lease(&mut self, deadline: Instant) -> Result<(), Rejection> {
        let signals = self.signals.clone();
        let patience =
            Patience { until: deadline, outlast_outage: self.producer.is_some(), cancelled: &|| signals.count() > 0 };
        let connected = match &mut self.producer {
            Some(producer) => match producer.fatal() {
                Some(cause) => return Err(Reason::RuntimeUnavailable.unsent(cause)),
                None if producer.needs_verifying(self.now) => producer.verify(patience),
                None => return Ok(()),
            },
            None => self.connect(patience).map(|producer| {
                (self.generation, self.producer) = (producer.generation(), Some(producer));
            }),
        };
        self.now = Instant::now();
        connected.map_err(|Error { code, cause, .. }| {
            let reason = match code {
                Code::ClusterUnreachable => Reason::NotTransmitted,
                Code::ClusterUnauthenticated => Reason::Unauthenticated,
                Code::ClusterUnauthorized => Reason::Unauthorized,
                Code::ClusterIdMismatch => Reason::WrongCluster,
                Code::OrderingNeedsOnePartition => Reason::SeveralPartitions,
                Code::TopicMissing => Reason::TopicMissing,
                _ => Reason::RuntimeUnavailable,
            };
            reason.unsent(cause)
        })
    }

    fn connect(&self, patience: Patience<'_>) -> Result<Producer> {
        let batching = self.traffic != Traffic::One;
        let producer = Producer::connect(&self.settings, &self.route.topic, batching, &self.waker, patience)?;
        producer.topic.check_ordering(self.route.ordering).map(|()| producer)
    }

    /// Two producers could reorder messages, so the next starts only when the last has nothing left.
    fn rotate(&mut self) {
        let newest = self.settings.generation();
        self.is_draining = self.producer.is_some() && newest > self.generation;
        if !self.is_draining || !self.window.is_empty() {
            return;
        }
        (self.generation, self.is_draining) = (newest, false);
        let signals = &self.signals;
        match self.connect(Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(ROTATION_WAIT) }) {
            Ok(next) => {
                let last = self.producer.replace(next).map_or(0, |last| last.generation());
                log::info!("the producer of generation {last} is drained and closed");
            }
            Err(error) => log::warn!("{}: the producer stays as it is: {error}", Code::CredentialRotationFailed),
        }
    }

    /// Stage 8. The clock is read before the delivery reports, so an acknowledgement that came in time is never missed.
    pub fn poll(&mut self) {
        self.rotate();
        self.now = Instant::now();
        self.unix_millis = jiff::Timestamp::now().as_millisecond() as u64;
        let Some(producer) = &mut self.producer else { return };
        let (mut failed, stopped) = (false, || Reason::Stopped.unsent(AFTER_FAILURE));
        producer.poll(|report| {
            failed |= report.outcome.failure().is_some();
            self.window.resolve(report.serial, report.outcome);
        });
        let admitted = self.window.take_admitted();
        let unsent = if failed {
            Some((admitted.map(|(serial, _)| serial).collect(), stopped()))
        } else {
            producer.send(admitted)
        };
        if let Some((serials, first)) = unsent {
            for (serial, rejection) in
                serials.into_iter().zip(std::iter::once(first).chain(std::iter::repeat(stopped())))
            {
                self.window.resolve(serial, Outcome::Rejected(rejection));
            }
            self.halt(AFTER_FAILURE);
        }
    }

    /// Stops waiting: whatever is in the client's hands is ambiguous.
    pub fn abandon(&mut self, cause: &str) {
        self.window.abandon(cause);
    }

    /// The next outcome, in the order of the calls.
    pub fn pop(&mut self) -> Option<(Entry<T>, Outcome)> {
        let (entry, outcome) = self.window.pop(self.now)?;
        if matches!(outcome, Outcome::Ambiguous { .. }) {
            self.halt(AFTER_FAILURE);
        }
        Some((entry, outcome))
    }
}

const ROTATION_WAIT: Duration = Duration::from_secs(10);
const AFTER_FAILURE: &str = "it was not sent, because another message had failed";
