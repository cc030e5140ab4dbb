//! Hands messages to the client, and reads what its delivery reports prove.

use std::ptr;
use std::task::Waker;
use std::time::{Duration, Instant};

use rdkafka::bindings::{self as sys, rd_kafka_msg_status_t as Status};
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::handle::TopicHandle;
use super::handover::{Placed, enqueue, raw};
use super::queue::describe;
use super::{Client, Patience, Settings, Topic};
use crate::model::cluster::Broker;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::{NotStored, Outcome, Reason, Rejection, Stored};
use crate::publish::{Gates, Message, Path, SizeLimit};

const DEFAULT_BATCH_BYTES: usize = 1_000_000;
const LIMIT_LOOKUP_WAIT: Duration = Duration::from_secs(5);
const DEFAULT_REFRESH_MS: usize = 300_000;
/// A later refusal may be of a retry, after leadership went away and came back.
const PROMPT_REFUSAL_MICROS: i64 = 3_000_000;
const LOST_SEQUENCE: &str = "the client's writes fell out of sequence, when a leader moved or a write was refused";
const LEADER_LOOKUP_WAIT: Duration = Duration::from_secs(1);

/// The client's last word on the message that was sent with this serial number.
pub struct Report {
    pub serial: u64,
    pub outcome: Outcome,
}

/// One of a producer's topics.
pub struct Outlet {
    handle: TopicHandle,
    /// As it was at first, and as it was last seen.
    pub topic: Topic,
    pub latest: Topic,
    /// The lower of the client's limit and the topic's, where that is known and compression cannot get a larger
    /// message under it. The client checks its own before it has the headers, and aborts if they exceed it.
    pub message_limit: SizeLimit,
}

/// A client that has connected and found its topics, so that a failure up to here proves nothing was sent.
pub struct Producer {
    /// By [`Message::route`].
    pub outlets: Vec<Outlet>,
    pub client: Client,
    pub gates: Gates,
    evidence: Stored,
    places_keys_as_java: bool,
    has_confirmed: bool,
    outages_when_verified: u64,
    verified_at: Instant,
    refresh_interval: Duration,
}

impl Producer {
    /// `batching` says that several messages may be sent, and so must fit the topic's limit together.
    pub fn connect(
        settings: &Settings,
        topics: &[&str],
        batching: bool,
        waker: &Waker,
        patience: Patience<'_>,
    ) -> Result<Self> {
        let (mut client, mut outlets, mut limits) = (Client::new(settings, waker)?, Vec::new(), Vec::new());
        let bytes = settings.properties.number("message.max.bytes").unwrap_or(DEFAULT_BATCH_BYTES);
        let message_limit = SizeLimit { bytes, name: "the client's message.max.bytes" };
        for name in topics {
            let handle = TopicHandle::new(&client.handle, name)?;
            let topic = client.topic(name, patience)?;
            let lookup = Patience { until: patience.until.min(Instant::now() + LIMIT_LOOKUP_WAIT), ..patience };
            limits.push(batching.then(|| client.message_limit(&topic, lookup)).flatten());
            outlets.push(Outlet { handle, latest: topic.clone(), topic, message_limit });
        }
        let properties = &settings.properties;
        let batch_bytes = properties.number("batch.size").unwrap_or(DEFAULT_BATCH_BYTES);
        let refresh_ms = properties.number("topic.metadata.refresh.interval.ms").unwrap_or(DEFAULT_REFRESH_MS);
        let mut producer = match limits.iter().flatten().min().filter(|limit| **limit < batch_bytes) {
            // The broker refuses a batch above the topic's limit whole, and the client does not split it.
            Some(limit) => {
                let mut smaller = settings.clone();
                smaller.properties.set("batch.size", limit.max(&1));
                Self::connect(&smaller, topics, false, waker, patience)?
            }
            None => {
                let mut producer = Self {
                    outlets,
                    client,
                    gates: Gates::default(),
                    evidence: if properties.acks_all() { Stored::Replicated } else { Stored::Leader },
                    places_keys_as_java: properties.is_unset_or("partitioner", &["murmur2_random"]),
                    has_confirmed: false,
                    outages_when_verified: 0,
                    verified_at: Instant::now(),
                    refresh_interval: Duration::from_millis(refresh_ms as u64),
                };
                // A second answer, from a broker that is now known by its id, makes the client ask for its
                // producer id at once instead of after 500 ms.
                producer.verify(patience)?;
                producer
            }
        };
        if !properties.compresses() {
            for (outlet, limit) in producer.outlets.iter_mut().zip(limits) {
                outlet.message_limit =
                    limit.map_or(message_limit, |bytes| SizeLimit::of_topic(bytes).min(message_limit));
            }
        }
        Ok(producer)
    }

    /// Whether every broker has been down since the topics were last found, or they may have gained partitions.
    pub fn needs_verifying(&self, now: Instant) -> bool {
        self.client.outages() != self.outages_when_verified || now > self.verified_at + self.refresh_interval
    }

    /// A user who may write to no topic is refused a producer id, and without one the client has sent nothing.
    pub fn denial(&self) -> Option<Error> {
        let is_denied =
            !self.has_confirmed && self.client.fatal_code() == RD_KAFKA_RESP_ERR_CLUSTER_AUTHORIZATION_FAILED;
        is_denied.then(|| Error::new(Code::ClusterUnauthorized, "the cluster refuses this user a producer id"))
    }

    /// Why no more reports are to be waited for, if that is so.
    pub fn lost_sequence(&self) -> Option<&'static str> {
        self.client.has_lost_sequence().then_some(LOST_SEQUENCE)
    }

    /// A broker that leads one of its partitions, and could not be reached.
    pub fn failed_leader(&self) -> Option<&Broker> {
        let leads =
            |id| self.outlets.iter().any(|each| each.topic.leaders.contains(id) || each.latest.leaders.contains(id));
        self.client.failed_broker().filter(|broker| leads(&broker.id))
    }

    pub fn verify(&mut self, patience: Patience<'_>) -> Result<()> {
        if self.outlets.is_empty() {
            self.client.brokers(patience)?;
        }
        for outlet in &mut self.outlets {
            outlet.latest = self.client.topic(&outlet.topic.name, patience)?;
        }
        (self.outages_when_verified, self.verified_at) = (self.client.outages(), Instant::now());
        Ok(())
    }

    /// Hands over what the gates let pass. Returns those that the client did not take, with the first one's reason.
    /// A message that was held keeps the partition that it was given, even if the topic has grown.
    ///
    /// They go partition by partition, each in its order. The client walks a partition's messages several
    /// times on two threads, and having them side by side in memory halves the CPU time of a publish.
    pub fn send<'a>(
        &mut self,
        released: impl Iterator<Item = (u64, Path, &'a Message)>,
        admitted: impl Iterator<Item = (u64, &'a Message)>,
    ) -> Option<(Vec<u64>, Rejection)> {
        let released = released.map(|(serial, (_, partition), message)| Placed { partition, serial, message });
        let admitted = admitted.map(|(serial, message)| Placed { partition: self.partition(message), serial, message });
        let mut placed: Vec<_> = released.chain(admitted).collect();
        // The client refuses a message for a partition that it does not know, so nothing may pass that.
        let partitions = |each: &Placed<'_>| 0..self.outlets[each.message.route].latest.leaders.len() as i32;
        if placed.iter().all(|each| each.partition.is_none_or(|partition| partitions(each).contains(&partition))) {
            placed.sort_by_key(|each| (each.message.route as u32, each.partition));
        }
        let passed: Vec<_> = placed
            .chunk_by(|one, next| one.path() == next.path())
            .map(|run| &run[..self.gates.pass(run[0].path(), run.iter().map(|each| each.serial))])
            .collect();
        let mut runs = passed.into_iter().flat_map(|run| run.chunk_by(Placed::goes_with));
        let (refused, rejection) = runs.find_map(|run| {
            let outlet = &self.outlets[run[0].message.route];
            let refused = enqueue(&self.client.handle, &outlet.handle, run);
            let error = match refused.first()?.1 {
                RD_KAFKA_RESP_ERR__FATAL => self.client.fatal_code(),
                error => error,
            };
            let rejection = unqueued(error, &outlet.topic, run[0].partition);
            Some((refused, rejection))
        })?;
        let refused = refused.into_iter().map(|(serial, _)| serial);
        Some((refused.chain(runs.flatten().map(|each| each.serial)).collect(), rejection))
    }

    /// Sends what is lingering.
    pub fn hurry(&self) {
        // SAFETY: the client is alive. It ignores `linger.ms` only during the call, which therefore takes a moment.
        unsafe { sys::rd_kafka_flush(self.client.handle.ptr(), 1) };
    }

    fn partition(&self, message: &Message) -> Option<i32> {
        let outlet = &self.outlets[message.route];
        // With a key or without, all of a single partition's messages keep their order by taking one path.
        message.partition.or((outlet.latest.leaders.len() == 1).then_some(0)).or_else(|| {
            let outlet = Some(outlet).filter(|outlet| self.places_keys_as_java && !outlet.latest.leaders.is_empty())?;
            let ((key, length), count) = (raw(Some(message.body.view().key?)), outlet.latest.leaders.len() as i32);
            // SAFETY: the call only hashes the key, which is alive.
            Some(unsafe {
                sys::rd_kafka_msg_partitioner_murmur2(
                    outlet.handle.ptr(),
                    key,
                    length,
                    count,
                    ptr::null_mut(),
                    ptr::null_mut(),
                )
            })
        })
    }

    pub fn poll(&mut self, mut each: impl FnMut(Report)) {
        self.client.serve_events();
        let mut leaders_held = None;
        while !self.client.reports.is_empty() {
            for event in std::mem::take(&mut self.client.reports) {
                // SAFETY: the event is a delivery report, and owns its messages.
                while let Some(message) = unsafe { sys::rd_kafka_event_message_next(event.ptr()).as_ref() } {
                    let (serial, outcome) = (message._private.addr() as u64, self.outcome(message, &mut leaders_held));
                    if outcome.failure().is_none() {
                        self.gates.confirm(serial);
                    }
                    each(Report { serial, outcome });
                }
            }
        }
    }

    fn outcome(&mut self, message: &sys::rd_kafka_message_t, leaders_held: &mut Option<bool>) -> Outcome {
        if message.err == RD_KAFKA_RESP_ERR_NO_ERROR {
            self.has_confirmed = true;
            return match message.offset {
                // The acknowledgement may be of a second copy.
                _ if self.client.watch.has_renumbered_retry() => Outcome::unknown(LOST_SEQUENCE),
                offset @ 0.. => Outcome::Confirmed { partition: message.partition, offset, evidence: self.evidence },
                // The client takes a later write's success for this one's, and a broker does not promise that.
                _ => Outcome::unknown("the broker acknowledged a later message of its partition, and not this one"),
            };
        }
        // SAFETY: the message is alive.
        let (status, age) = unsafe { (sys::rd_kafka_message_status(message), sys::rd_kafka_message_latency(message)) };
        let never_in_doubt = status == Status::RD_KAFKA_MSG_STATUS_NOT_PERSISTED && age < PROMPT_REFUSAL_MICROS;
        if let Some(denial) = self.denial().filter(|_| status == Status::RD_KAFKA_MSG_STATUS_NOT_PERSISTED) {
            return Outcome::Rejected(Rejection::of_connection(denial));
        }
        let cause = describe(message.err).into();
        // The client also says "not persisted" of a write that a deposed leader had appended. So a
        // refusal proves something only if it is prompt and no leader has moved. A time-out never does.
        match refusal_reason(message.err) {
            Some(reason) if never_in_doubt && *leaders_held.get_or_insert_with(|| self.leaders_held()) => {
                Outcome::Rejected(Rejection { reason, evidence: NotStored::BrokerRefused, cause })
            }
            _ if message.err == RD_KAFKA_RESP_ERR__MSG_TIMED_OUT => Outcome::deadline_exceeded(),
            None if let Some(cause) = self.lost_sequence() => Outcome::unknown(cause),
            _ => Outcome::unknown(cause),
        }
    }

    fn leaders_held(&mut self) -> bool {
        self.outlets.iter().all(|Outlet { topic, .. }| {
            let now = self.client.topic(&topic.name, Patience::brief(LEADER_LOOKUP_WAIT));
            now.is_ok_and(|now| now.leaders.starts_with(&topic.leaders))
        })
    }
}

fn unqueued(error: RDKafkaRespErr, Topic { name, leaders }: &Topic, partition: Option<i32>) -> Rejection {
    match (error, partition) {
        (RD_KAFKA_RESP_ERR__QUEUE_FULL, _) => Reason::Backpressure.unsent("the client's queue is full"),
        (RD_KAFKA_RESP_ERR__UNKNOWN_PARTITION, Some(partition)) => Reason::PartitionMissing
            .unsent(format!("`{name}` has no partition {partition}; its last is {}", leaders.len().saturating_sub(1))),
        _ => {
            let cause = format!("the client does not take the message: {}", describe(error));
            refusal_reason(error).unwrap_or(Reason::RuntimeUnavailable).unsent(cause)
        }
    }
}

/// The errors that a broker gives before it appends anything.
fn refusal_reason(error: RDKafkaRespErr) -> Option<Reason> {
    match error {
        RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE | RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE => Some(Reason::TooLarge),
        RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED | RD_KAFKA_RESP_ERR_CLUSTER_AUTHORIZATION_FAILED => {
            Some(Reason::Unauthorized)
        }
        // Another record of its batch was at fault.
        RD_KAFKA_RESP_ERR__INVALID_DIFFERENT_RECORD => Some(Reason::Stopped),
        RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC => Some(Reason::TopicMissing),
        RD_KAFKA_RESP_ERR_INVALID_RECORD
        | RD_KAFKA_RESP_ERR_INVALID_TIMESTAMP
        | RD_KAFKA_RESP_ERR_TOPIC_EXCEPTION
        | RD_KAFKA_RESP_ERR_UNSUPPORTED_COMPRESSION_TYPE => Some(Reason::RecordRefused),
        _ => None,
    }
}
