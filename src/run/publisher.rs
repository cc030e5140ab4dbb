//! The one path by which any message reaches Kafka: stages 4 to 8, in their order.

use std::task::Waker;
use std::time::{Duration, Instant};

use super::Signals;
use crate::config::destination::PAYLOAD_CEILING;
use crate::credentials::Cluster;
use crate::kafka::{Membership, Patience, Producer, Settings};
use crate::model::cluster::Floor;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::{Outcome, Reason, Rejection, Stored};
use crate::publish::{Content, Draft, Entry, Floors, Ids, Message, Route, Scratch, Spot, Window, time_left};
use crate::run::unix_millis;

const ROTATION_WAIT: Duration = Duration::from_secs(5);
const ROTATION_RETRY: Duration = Duration::from_secs(30);
const ABORT_WAIT: Duration = Duration::from_secs(3);
const FLOOR_WAIT: Duration = Duration::from_secs(1);
const AFTER_FAILURE: &str = "it was not sent, because another message had failed";

/// How many messages a caller has, and whether each waits for the last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    One,
    Stream,
    /// Several at a time, each holding up other work until it is confirmed. One that is in doubt is sent again.
    Urgent,
}

/// What a publisher is made from. It can be sent to the thread that will publish.
pub struct Terms {
    settings: Settings,
    deadline: Duration,
    traffic: Traffic,
    is_transactional: bool,
    keeps_floor: bool,
    raises_floor: bool,
    has_no_gaps: bool,
    /// A message that was held does not linger as well, where that is long or no company is coming.
    hurries_held: bool,
}

impl Terms {
    /// Refuses faulty client properties before any work starts. `transaction` is an id, and the time that one may take.
    pub fn new(
        cluster: &Cluster,
        deadline: Duration,
        traffic: Traffic,
        transaction: Option<(&str, Duration)>,
    ) -> Result<Self> {
        let linger = if traffic == Traffic::Stream { Duration::from_millis(5) } else { Duration::ZERO };
        let mut settings = Settings::producer(cluster, deadline, linger, 2 * PAYLOAD_CEILING);
        if let Some((id, time)) = transaction {
            settings = settings.transactional(id, time);
        } else if traffic != Traffic::Urgent {
            settings = settings.without_doubles();
        }
        let is_transactional = transaction.is_some();
        settings.validate()?;
        Ok(Self {
            settings,
            deadline,
            traffic,
            is_transactional,
            keeps_floor: false,
            raises_floor: false,
            has_no_gaps: false,
            hurries_held: cluster.properties().has("linger.ms"),
        })
    }

    /// For a publisher of one route that is not restarted, and whose unconfirmed messages may be looked up later.
    pub fn traceable(self, cluster: &Cluster) -> Self {
        let raises_floor = cluster.properties().idempotent() && !self.is_transactional;
        let settings = if self.is_transactional { self.settings } else { self.settings.without_gaps() };
        Self { settings, keeps_floor: true, raises_floor, ..self }
    }

    /// Even a message that runs out of time before it is sent stops all later ones.
    pub fn without_gaps(self) -> Self {
        Self { has_no_gaps: true, ..self }
    }
}

/// `T` is the caller's own note on each message, which comes back with its outcome.
pub struct Publisher<T> {
    routes: Vec<Route>,
    terms: Terms,
    window: Window<T>,
    /// The current client generation, made when a message first needs it.
    producer: Option<Producer>,
    /// A newer generation waits for this one's last outcome.
    is_draining: bool,
    next_rotation: Instant,
    in_transaction: bool,
    /// Asked for once, when the first of its messages is in doubt.
    transaction_fault: Option<Option<Error>>,
    /// After a failure at stage 7 or 8, what every later message gets, since it would overtake the failed one.
    halted: Option<Rejection>,
    /// Why `prepare` failed, which is kept for the first message.
    unprepared: Option<Error>,
    floors: Floors,
    now: Instant,
    last_poll: Instant,
    unix_millis: u64,
    ids: Ids,
    scratch: Scratch,
    waker: Waker,
    signals: Signals,
}

impl<T> Publisher<T> {
    pub fn new(terms: Terms, routes: Vec<Route>, waker: Waker, signals: Signals) -> Self {
        let mut publisher = Self {
            routes,
            terms,
            window: Window::default(),
            producer: None,
            is_draining: false,
            next_rotation: Instant::now(),
            in_transaction: false,
            transaction_fault: None,
            halted: None,
            unprepared: None,
            floors: Floors::default(),
            now: Instant::now(),
            last_poll: Instant::now(),
            unix_millis: 0,
            ids: Ids::new(uuid::Uuid::new_v4()),
            scratch: Scratch::default(),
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
        (self.producer, self.halted, self.is_draining, self.in_transaction) = (None, None, false, false);
        self.transaction_fault = None;
    }

    /// A client's batches must fit all of its topics, so other routes take a new one. Call it only when idle.
    pub fn reroute(&mut self, routes: Vec<Route>) {
        self.routes = routes;
        self.restart();
    }

    pub fn cluster_id(&self) -> Option<String> {
        self.producer.as_ref().map(|producer| producer.client.cluster_id())
    }

    /// Lies below every message that has not come out of `pop`, and below the last that has unless it is confirmed.
    pub fn floor(&self) -> &Floor {
        &self.floors.current
    }

    /// Connects ahead of the first message, and gives the cluster's id.
    pub fn prepare(&mut self) -> Result<String> {
        let leased = self.lease(Instant::now() + self.terms.deadline);
        self.floors.reach(self.window.serials().start);
        self.unprepared = leased.clone().err();
        leased.map(|()| self.cluster_id().unwrap_or_default())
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
        let deadline = called + self.terms.deadline;
        let (message, prepared) =
            self.routes[draft.route].prepare(draft, || self.ids.next(self.unix_millis), &mut self.scratch);
        if prepared.as_ref().is_err_and(|rejection| rejection.reason != Reason::Preparation) {
            self.halt(AFTER_FAILURE);
        }
        let rejection = prepared.and_then(|()| self.admit(&message, deadline)).err();
        self.window.push(tag, Content::Message(message), deadline, rejection.map(Outcome::Rejected));
    }

    /// Gives input that is not a message its receipt, in its turn.
    pub fn refuse(&mut self, tag: T, input: Option<&[u8]>, rejection: Rejection) {
        self.window.push(tag, Content::Unparsed(input.map(Into::into)), self.now, Some(Outcome::Rejected(rejection)));
    }

    /// Gives a message that an earlier run has stored its receipt, in its turn.
    pub fn recall(&mut self, tag: T, draft: Draft<'_>, (partition, offset): Spot) {
        let message = self.routes[draft.route].envelop(draft, || "", &mut self.scratch.headers);
        // A reader sees only what every replica in sync has.
        let outcome = Outcome::Confirmed { partition, offset, evidence: Stored::Replicated };
        self.window.push(tag, Content::Message(message), self.now, Some(outcome));
    }

    #[inline]
    fn check_time(&mut self, deadline: Instant) -> Result<(), Rejection> {
        let left = time_left(deadline, self.now);
        if left.is_err() && self.terms.has_no_gaps {
            self.halt(AFTER_FAILURE);
        }
        left
    }

    /// Stages 5 to 7.
    fn admit(&mut self, message: &Message, deadline: Instant) -> Result<(), Rejection> {
        let body = message.body.view();
        self.check_time(deadline)?;
        self.routes[message.route].admit(&body)?;
        if let Some(rejection) = &self.halted {
            return Err(rejection.clone());
        }
        if !self.window.has_room() {
            return Err(Reason::Backpressure.unsent("too many messages are waiting for their outcome"));
        }
        if let Err(error) = self.lease(deadline).and_then(|()| self.begin()) {
            return Err(self.halted.insert(Rejection::of_connection(error)).clone());
        }
        // Connecting may have used the time up, and only now is the topic's own limit known.
        self.check_time(deadline)?;
        let limit = self.producer.as_ref().map(|producer| producer.outlets[message.route].message_limit);
        limit.map_or(Ok(()), |limit| limit.admit(&message.body))
    }

    /// Nothing enters the client's queue until the topic has been found, and found again after an
    /// outage, because a message that never entered it is the only kind that is provably not stored.
    pub fn lease(&mut self, deadline: Instant) -> Result<()> {
        match &self.producer {
            None if let Some(error) = self.unprepared.take() => return Err(error),
            Some(producer) if let Some(fatal) = producer.client.fatal() => {
                let cause = producer.lost_sequence().unwrap_or(fatal);
                return Err(producer.denial().unwrap_or_else(|| Error::new(Code::PublishRuntimeUnavailable, cause)));
            }
            Some(producer) if !producer.needs_verifying(self.now) => return Ok(()),
            _ => {}
        }
        let signals = self.signals.clone();
        let patience =
            Patience { until: deadline, outlast_outage: self.producer.is_some(), cancelled: &|| signals.count() > 0 };
        let connected = match &mut self.producer {
            Some(producer) => producer.verify(patience),
            None => self.connect(patience).map(|producer| self.producer = Some(producer)),
        };
        let outlets = self.producer.iter().flat_map(|producer| &producer.outlets);
        self.window.widen_for(outlets.map(|outlet| outlet.latest.leaders.len()).sum());
        if let Some(producer) = self.producer.as_mut().filter(|_| self.terms.keeps_floor && connected.is_ok()) {
            // A floor only narrows a later search, so it gets little of the message's time.
            let wait = FLOOR_WAIT.min(deadline.saturating_duration_since(Instant::now()) / 4);
            let ends = producer.client.floor(&producer.outlets[0].latest, Patience::brief(wait));
            self.floors.measure(self.window.serials().end, ends);
        }
        self.now = Instant::now();
        connected
    }

    fn connect(&self, patience: Patience<'_>) -> Result<Producer> {
        let topics: Vec<_> = self.routes.iter().map(|route| &*route.topic).collect();
        let batching = self.terms.traffic != Traffic::One;
        let mut producer = Producer::connect(&self.terms.settings, &topics, batching, &self.waker, patience)?;
        for (outlet, route) in producer.outlets.iter().zip(&self.routes) {
            outlet.topic.check_ordering(route.ordering)?;
        }
        if self.terms.is_transactional {
            producer.client.init_transactions(patience)?;
        }
        Ok(producer)
    }

    /// Two producers could reorder messages, so the next starts only when the last has nothing left.
    fn rotate(&mut self) {
        let is_outdated = self.producer.as_ref().is_some_and(|producer| producer.client.is_outdated());
        self.is_draining = is_outdated && !self.in_transaction && self.now >= self.next_rotation;
        if !self.is_draining || !self.window.is_empty() {
            return;
        }
        self.is_draining = false;
        let signals = &self.signals;
        match self.connect(Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(ROTATION_WAIT) }) {
            Ok(next) => {
                let last = self.producer.replace(next).map_or(0, |last| last.client.generation());
                log::info!("the producer of generation {last} is drained and closed");
            }
            Err(error) => {
                log::warn!("{}: the producer stays as it is for now: {error}", Code::CredentialRotationFailed);
                self.next_rotation = Instant::now() + ROTATION_RETRY;
            }
        }
    }

    /// Stage 8. The clock is read before the delivery reports, so an acknowledgement that came in time is never missed.
    pub fn poll(&mut self) {
        self.rotate();
        self.now = Instant::now();
        let absence = self.now - std::mem::replace(&mut self.last_poll, self.now);
        self.unix_millis = unix_millis() as u64;
        let Some(producer) = &mut self.producer else { return };
        let (mut failed, lost_sequence) = (None, producer.lost_sequence());
        producer.poll(|report| {
            if report.outcome.failure().is_some() {
                failed = Some(report.serial.min(failed.unwrap_or(u64::MAX)));
            }
            self.window.resolve(report.serial, report.outcome);
        });
        if let Some(cause) = lost_sequence {
            return self.abandon(cause);
        }
        if let Some(serial) = failed {
            self.stop_from(serial);
        }
        self.send(absence);
    }

    fn send(&mut self, absence: Duration) {
        let Some(producer) = &mut self.producer else { return };
        let (released, admitted) = (producer.gates.take_released(), self.window.take_admitted());
        // Their gate may have been free to open all the while that the caller was held up.
        released.iter().for_each(|(serial, _)| self.window.postpone(*serial, absence));
        let refused = producer.send(
            released.iter().filter_map(|(serial, path)| Some((*serial, *path, self.window.unresolved(*serial)?))),
            admitted.filter_map(|serial| Some((serial, self.window.unresolved(serial)?))),
        );
        producer.gates.end_handover(self.window.has_backlog(self.now));
        if self.terms.hurries_held && !released.is_empty() {
            producer.hurry();
        }
        let Some((serials, first)) = refused else { return };
        self.window.resolve(serials[0], Outcome::Rejected(first));
        self.reject(serials.iter().copied());
        self.stop_from(serials.into_iter().min().unwrap_or_default());
    }

    /// What the client has not yet been given would overtake a failed message.
    fn stop_from(&mut self, failed: u64) {
        let held = self.producer.as_mut().map(|producer| producer.gates.withdraw_from(failed)).unwrap_or_default();
        let admitted = self.window.take_admitted();
        self.reject(held.into_iter().chain(admitted));
    }

    fn reject(&mut self, unsent: impl Iterator<Item = u64>) {
        let rejection = self.halted.get_or_insert_with(|| Reason::Stopped.unsent(AFTER_FAILURE));
        unsent.for_each(|serial| self.window.resolve(serial, Outcome::Rejected(rejection.clone())));
    }

    /// No more messages are coming, so those that were submitted need not wait for company.
    pub fn hurry(&mut self) {
        self.terms.hurries_held = true;
        self.poll();
        self.producer.iter().for_each(Producer::hurry);
    }

    /// Stops waiting: whatever is in the client's hands is ambiguous.
    pub fn abandon(&mut self, cause: &str) {
        self.stop_from(0);
        self.window.abandon(cause);
    }

    /// The next outcome, in the order of the calls. In a transaction, `confirmed` holds only once that is committed.
    pub fn pop(&mut self) -> Option<(Entry<T>, Outcome)> {
        self.floors.reach(self.window.serials().start);
        let (entry, mut outcome) = self.window.pop(self.now)?;
        // Only an idempotent client stores a partition's messages in their order, and a transaction may yet fail.
        if let Outcome::Confirmed { partition, offset, .. } = outcome
            && self.terms.raises_floor
            && self.producer.as_ref().is_none_or(|producer| !producer.gates.can_cross())
        {
            self.floors.current.raise(partition, offset + 1);
        }
        if let Outcome::Ambiguous { cause, .. } = &mut outcome {
            let open = self.producer.as_mut().filter(|_| self.in_transaction);
            if let Some(fault) = open
                .and_then(|open| self.transaction_fault.get_or_insert_with(|| open.client.transaction_fault()).as_ref())
            {
                *cause = fault.cause.as_str().into();
            } else if let Some(broker) = self.producer.as_ref().and_then(Producer::failed_leader) {
                *cause =
                    format!("{cause}; a connection to broker {} at {} has failed", broker.id, broker.address()).into();
            }
            self.stop_from(0);
        }
        Some((entry, outcome))
    }

    fn begin(&mut self) -> Result<()> {
        if let Some(producer) = self.producer.as_mut().filter(|_| self.terms.is_transactional && !self.in_transaction) {
            producer.client.begin_transaction()?;
            self.in_transaction = true;
        }
        Ok(())
    }

    /// Adds a group's offsets to the transaction. After an error, it is certain not to be committed.
    pub fn enclose(&mut self, offsets: Membership, until: Instant) -> Result<()> {
        self.lease(until).and_then(|()| self.begin())?;
        let patience = Patience { until, outlast_outage: true, cancelled: &|| false };
        self.producer.as_mut().map_or(Ok(()), |producer| producer.client.enclose_offsets(offsets, patience))
    }

    /// Call it only when idle. After an error, the transaction may or may not be committed.
    pub fn commit(&mut self, until: Instant) -> Result<()> {
        let signals = &self.signals;
        let patience = Patience { until, outlast_outage: true, cancelled: &|| signals.count() > 1 };
        let open = self.producer.as_mut().filter(|_| self.in_transaction);
        open.map_or(Ok(()), |producer| producer.client.commit_transaction(patience))?;
        self.in_transaction = false;
        Ok(())
    }

    /// Claims the id anew, which works whatever state the client is in. Should that fail, the broker aborts the
    /// transaction at its time-out, so only its readers' wait is at stake.
    pub fn abort(&mut self) {
        let was_open = self.in_transaction;
        self.restart();
        if was_open {
            self.producer = self.connect(Patience::brief(ABORT_WAIT)).ok();
        }
    }
}
