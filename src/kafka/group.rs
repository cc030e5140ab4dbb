//! Membership of a consumer group. Nothing here waits for the cluster: answers come back as events.

use std::collections::BTreeMap;
use std::task::Waker;
use std::{ptr, thread};

use rdkafka::TopicPartitionList;
use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::errors::{checked, refusal};
use super::partitions::{NO_OFFSET, entries, list_across, list_of_marks, place};
use super::queue::{Event, Queue, describe, take_error, text};
use super::transaction::Membership;
use super::{Client, Fetcher};
use crate::model::cluster::{Mark, Part};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::finished;

/// A seek is handled by the client's own thread, with no request.
const SEEK_WAIT_MS: i32 = 5000;
/// The default of the broker's `offset.metadata.max.bytes`.
const METADATA_BYTES: usize = 4096;

/// The group waits until each of these is answered by [`Group::assign`] or [`Group::unassign`].
#[derive(Debug)]
pub enum Rebalance {
    Assign(Vec<Part>),
    /// `lost` partitions already belong to another member.
    Revoke {
        partitions: Vec<Part>,
        lost: bool,
    },
}

pub enum GroupEvent {
    Rebalance(Rebalance),
    /// The partitions whose offsets the broker stored, and why it did not store the rest.
    Committed {
        stored: Vec<Part>,
        failure: Option<String>,
    },
    /// Something that the client recovers from by itself.
    Trouble(String),
    Failed(Error),
}

pub struct Group {
    pub fetcher: Fetcher,
    events: Queue,
    pub client: Client,
    topics: Vec<String>,
    subject: String,
    metadata_bytes: usize,
    /// A request that reaches the client just as it has left is never answered, so none is waited for from then on.
    is_leaving: bool,
}

impl Group {
    pub fn join(mut client: Client, topics: &[&str], waker: &Waker) -> Result<Self> {
        let (subject, events) = (client.group_subject(), client.group_events.take());
        let events = events.ok_or_else(|| Error::new(Code::Usage, "the group has no name"))?.waking(waker);
        let subscription = list_across(topics.iter().map(|topic| (*topic, -1, NO_OFFSET)));
        // SAFETY: the client is alive, and copies the list.
        checked(unsafe { sys::rd_kafka_subscribe(client.handle.ptr(), subscription.ptr()) })
            .map_err(|error| refusal(&subject, error))?;
        Ok(Self {
            fetcher: Fetcher::new(&client, topics, true, waker),
            events,
            client,
            topics: topics.iter().map(|topic| (*topic).to_owned()).collect(),
            subject,
            metadata_bytes: METADATA_BYTES,
            is_leaving: false,
        })
    }

    fn ptr(&self) -> *mut sys::rd_kafka_t {
        self.client.handle.ptr()
    }

    fn list(&self, offsets: impl IntoIterator<Item = (Part, i64)>) -> TopicPartitionList {
        list_across(offsets.into_iter().map(|(part, offset)| (&*self.topics[part.feed()], part.partition, offset)))
    }

    /// Each partition in the event, with its own error.
    fn parts(&self, event: &Event) -> Vec<(Part, RDKafkaRespErr)> {
        // SAFETY: the event owns the list.
        let listed = unsafe {
            entries(sys::rd_kafka_event_topic_partition_list(event.ptr())).iter().map(|entry| (place(entry), entry.err))
        };
        let part = |topic, partition| Some(Part::new(self.topics.iter().position(|own| *own == topic)?, partition));
        listed.filter_map(|((topic, partition), error)| Some((part(topic, partition)?, error))).collect()
    }

    /// Also tells the client that this member is alive, however long a handler takes.
    pub fn poll(&mut self) -> Option<GroupEvent> {
        self.client.serve_events();
        loop {
            let event = self.events.poll(0)?;
            match event.kind() {
                sys::RD_KAFKA_EVENT_REBALANCE => return Some(GroupEvent::Rebalance(self.rebalance(&event))),
                sys::RD_KAFKA_EVENT_OFFSET_COMMIT => return Some(self.committed(&event)),
                sys::RD_KAFKA_EVENT_ERROR => return Some(self.error(&event)),
                _ => {}
            }
        }
    }

    fn is_lost(&self) -> bool {
        // SAFETY: the client is alive.
        unsafe { sys::rd_kafka_assignment_lost(self.ptr()) != 0 }
    }

    fn rebalance(&self, event: &Event) -> Rebalance {
        let partitions = self.parts(event).into_iter().map(|(part, _)| part).collect();
        match event.error() {
            RD_KAFKA_RESP_ERR__ASSIGN_PARTITIONS => Rebalance::Assign(partitions),
            _ => Rebalance::Revoke { partitions, lost: self.is_lost() },
        }
    }

    fn committed(&mut self, event: &Event) -> GroupEvent {
        let parts = self.parts(event);
        let failures =
            || parts.iter().map(|(_, error)| *error).chain([event.error()]).filter_map(|error| checked(error).err());
        if failures().any(|error| error == RD_KAFKA_RESP_ERR_OFFSET_METADATA_TOO_LARGE) {
            self.shrink_metadata();
        }
        let stored = parts.iter().filter(|(_, error)| checked(event.error()).and(checked(*error)).is_ok());
        GroupEvent::Committed {
            stored: stored.map(|(part, _)| *part).collect(),
            failure: failures().next().map(describe),
        }
    }

    /// For a broker whose limit is below the default.
    pub fn shrink_metadata(&mut self) {
        self.metadata_bytes /= 4;
    }

    fn error(&self, event: &Event) -> GroupEvent {
        let detail = format!("{}: {}", self.subject, event.error_text());
        match event.error() {
            RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED => {
                GroupEvent::Failed(refusal(&format!("the topic `{}`", self.topics.join("` or `")), event.error()))
            }
            RD_KAFKA_RESP_ERR_GROUP_AUTHORIZATION_FAILED => GroupEvent::Failed(refusal(&self.subject, event.error())),
            RD_KAFKA_RESP_ERR_INCONSISTENT_GROUP_PROTOCOL => GroupEvent::Failed(
                Error::new(Code::ClusterRefused, detail)
                    .then("Its other members use another assignment strategy: stop them, or match it with -X partition.assignment.strategy=range."),
            ),
            RD_KAFKA_RESP_ERR__FATAL
            | RD_KAFKA_RESP_ERR_FENCED_INSTANCE_ID
            | RD_KAFKA_RESP_ERR_INVALID_GROUP_ID
            | RD_KAFKA_RESP_ERR_INVALID_SESSION_TIMEOUT
            | RD_KAFKA_RESP_ERR_GROUP_MAX_SIZE_REACHED => GroupEvent::Failed(self.fatal(detail)),
            // SAFETY: the event is alive.
            _ if unsafe { sys::rd_kafka_event_error_is_fatal(event.ptr()) } != 0 => GroupEvent::Failed(self.fatal(detail)),
            _ => GroupEvent::Trouble(detail),
        }
    }

    /// Whether the client will do nothing more, not even commit.
    pub fn is_dead(&self) -> bool {
        self.client.fatal_code() != RD_KAFKA_RESP_ERR_NO_ERROR
    }

    /// Kafka 4's protocol keeps an instance id for its last owner, even a killed one, until its session expires.
    pub fn is_id_unreleased(&self) -> bool {
        self.client.fatal_code() == RD_KAFKA_RESP_ERR_UNRELEASED_INSTANCE_ID
    }

    pub fn fatal(&self, cause: String) -> Error {
        if self.is_id_unreleased() || self.client.fatal_code() == RD_KAFKA_RESP_ERR_FENCED_INSTANCE_ID {
            return Error::new(
                Code::InstanceIdTaken,
                format!("another member of {} has this instance id", self.subject),
            );
        }
        Error::new(Code::ClusterRefused, cause)
    }

    fn is_cooperative(&self) -> bool {
        // SAFETY: the client is alive, and the string is static.
        unsafe { text(sys::rd_kafka_rebalance_protocol(self.ptr())) == "COOPERATIVE" }
    }

    /// The answer to any rebalance while it leaves.
    fn give_up_all(&self) {
        if !self.has_left() {
            let client = self.client.handle.clone();
            // SAFETY: the thread keeps the client alive.
            let _ = thread::Builder::new().spawn(move || unsafe { sys::rd_kafka_assign(client.ptr(), ptr::null()) });
        }
    }

    pub fn assign(&mut self, starts: impl IntoIterator<Item = (Part, i64)>) -> Result<()> {
        if self.is_leaving {
            self.give_up_all();
            return Ok(());
        }
        let list = self.list(starts);
        // SAFETY: the client, the queues and the list are alive.
        let assigned = unsafe {
            for entry in entries(list.ptr()) {
                let own = sys::rd_kafka_queue_get_partition(self.ptr(), entry.topic, entry.partition);
                if let Some(own) = Queue::adopt(&self.client.handle, own) {
                    sys::rd_kafka_queue_forward(own.ptr(), self.fetcher.queue.ptr());
                }
            }
            // A pause outlives an assignment.
            sys::rd_kafka_resume_partitions(self.ptr(), list.ptr());
            if self.is_cooperative() {
                take_error(sys::rd_kafka_incremental_assign(self.ptr(), list.ptr())).map_err(|(error, _)| error)
            } else {
                checked(sys::rd_kafka_assign(self.ptr(), list.ptr()))
            }
        };
        assigned.map_err(|error| refusal(&self.subject, error))
    }

    /// Answers an assignment that comes too late to be used.
    pub fn assign_idle(&mut self, parts: &[Part]) -> Result<()> {
        self.assign(parts.iter().map(|part| (*part, sys::RD_KAFKA_OFFSET_END.into())))
    }

    pub fn unassign(&mut self, parts: &[Part]) {
        parts.iter().for_each(|part| self.fetcher.forget(*part));
        if self.is_leaving {
            return self.give_up_all();
        }
        let list = self.list(parts.iter().map(|part| (*part, NO_OFFSET)));
        // SAFETY: the client and the list are alive. It fails only for partitions that are gone already.
        unsafe {
            if self.is_cooperative() {
                let _ = take_error(sys::rd_kafka_incremental_unassign(self.ptr(), list.ptr()));
            } else {
                sys::rd_kafka_assign(self.ptr(), ptr::null());
            }
        }
    }

    /// Stops fetching a partition, and throws away what was fetched ahead.
    pub fn pause(&mut self, part: Part) {
        self.fetcher.forget(part);
        let list = self.list([(part, NO_OFFSET)]);
        // SAFETY: the client and the list are alive.
        unsafe { sys::rd_kafka_pause_partitions(self.ptr(), list.ptr()) };
    }

    /// The client would resume after the last record that it handed over, which may have been thrown
    /// away, so the position is always set. The seek also wakes the fetching thread.
    pub fn resume(&mut self, part: Part, offset: i64) -> Result<()> {
        self.fetcher.forget(part);
        let list = self.list([(part, offset)]);
        // SAFETY: the client and the list are alive.
        let sought = unsafe {
            sys::rd_kafka_resume_partitions(self.ptr(), list.ptr());
            take_error(sys::rd_kafka_seek_partitions(self.ptr(), list.ptr(), SEEK_WAIT_MS))
                .map_err(|(error, _)| error)
                .and_then(|()| entries(list.ptr()).iter().try_for_each(|entry| checked(entry.err)))
        };
        let topic = &self.topics[part.feed()];
        sought.map_err(|error| refusal(&format!("resuming partition {} of `{topic}`", part.partition), error))
    }

    fn marks(&self, marks: &BTreeMap<Part, Mark>) -> TopicPartitionList {
        list_of_marks(marks.iter().map(|(part, Mark { offset, finished })| {
            (
                &*self.topics[part.feed()],
                part.partition,
                *offset,
                finished::encode(*offset, finished, self.metadata_bytes),
            )
        }))
    }

    /// Exactly one [`GroupEvent::Committed`] follows.
    pub fn commit(&mut self, marks: &BTreeMap<Part, Mark>) {
        let list = self.marks(marks);
        // SAFETY: the client and the queue are alive, and the list is copied. It fails only with no group.
        unsafe { sys::rd_kafka_commit_queue(self.ptr(), list.ptr(), self.events.ptr(), None, ptr::null_mut()) };
    }

    /// What a transaction needs in order to commit these for this member, unless it has lost its place.
    pub fn membership(&self, marks: &BTreeMap<Part, Mark>) -> Option<Membership> {
        (!self.is_leaving).then(|| Membership::of(&self.client, self.marks(marks)))?.filter(|_| !self.is_lost())
    }

    pub fn member_id(&self) -> Option<String> {
        self.membership(&BTreeMap::new())?.member_id()
    }

    /// Whether the coordinator has taken this member in.
    pub fn is_admitted(&self) -> bool {
        self.membership(&BTreeMap::new()).is_some_and(|membership| membership.generation() > 0)
    }

    /// Starts to leave. Keep answering rebalances until [`Group::has_left`].
    pub fn leave(&mut self) {
        self.is_leaving = true;
        // SAFETY: the client and the queue are alive. It fails only for a client that has failed already.
        let _ = unsafe { take_error(sys::rd_kafka_consumer_close_queue(self.ptr(), self.events.ptr())) };
    }

    pub fn has_left(&self) -> bool {
        // SAFETY: the client is alive.
        unsafe { sys::rd_kafka_consumer_closed(self.ptr()) != 0 || self.is_dead() }
    }
}
