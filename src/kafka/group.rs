//! Membership of a consumer group. Nothing here waits for the cluster: answers come back as events.

use std::ffi::CString;
use std::ptr;
use std::task::Waker;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::*;

use super::client::{checked, refusal};
use super::partitions::{entries, list, list_without_offsets};
use super::queue::{Event, Queue, describe, take_error, text};
use super::{Client, Fetcher, Offsets};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// A seek is handled by the client's own thread, with no request.
const SEEK_WAIT_MS: i32 = 5000;

/// The group waits until each of these is answered by [`Group::assign`] or [`Group::unassign`].
#[derive(Debug)]
pub enum Rebalance {
    Assign(Vec<i32>),
    /// `lost` partitions already belong to another member.
    Revoke {
        partitions: Vec<i32>,
        lost: bool,
    },
}

pub enum GroupEvent {
    Rebalance(Rebalance),
    /// The offsets that the broker stored, and why it did not store the rest.
    Committed {
        stored: Offsets,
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
    topic: String,
    subject: String,
}

impl Group {
    pub fn join(mut client: Client, topic: &str, waker: &Waker) -> Result<Self> {
        let (subject, events) = (client.group_subject(), client.group_events.take());
        let events = events.ok_or_else(|| Error::new(Code::Usage, "the group has no name"))?.waking(waker);
        let topics = list_without_offsets(topic, &[-1]);
        // SAFETY: the client is alive, and copies the list.
        checked(unsafe { sys::rd_kafka_subscribe(client.handle.ptr(), topics.ptr()) })
            .map_err(|error| refusal(&subject, error))?;
        Ok(Self {
            fetcher: Fetcher::new(&client, topic, true, waker),
            events,
            client,
            topic: topic.to_owned(),
            subject,
        })
    }

    fn ptr(&self) -> *mut sys::rd_kafka_t {
        self.client.handle.ptr()
    }

    /// Also tells the client that this member is alive, however long a handler takes.
    pub fn poll(&mut self) -> Option<GroupEvent> {
        self.client.serve_events();
        loop {
            let event = self.events.poll(0)?;
            match event.kind() {
                sys::RD_KAFKA_EVENT_REBALANCE => return Some(GroupEvent::Rebalance(self.rebalance(&event))),
                sys::RD_KAFKA_EVENT_OFFSET_COMMIT => return Some(committed(&event)),
                sys::RD_KAFKA_EVENT_ERROR => return Some(self.error(&event)),
                _ => {}
            }
        }
    }

    fn rebalance(&self, event: &Event) -> Rebalance {
        // SAFETY: the event owns the list, and the client is alive.
        let (entries, lost) = unsafe {
            (
                entries(sys::rd_kafka_event_topic_partition_list(event.ptr())),
                sys::rd_kafka_assignment_lost(self.ptr()) != 0,
            )
        };
        let partitions = entries.iter().map(|entry| entry.partition).collect();
        match event.error() {
            RD_KAFKA_RESP_ERR__ASSIGN_PARTITIONS => Rebalance::Assign(partitions),
            _ => Rebalance::Revoke { partitions, lost },
        }
    }

    fn error(&self, event: &Event) -> GroupEvent {
        let detail = format!("{}: {}", self.subject, event.error_text());
        match event.error() {
            RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED => {
                GroupEvent::Failed(refusal(&format!("the topic `{}`", self.topic), event.error()))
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
            | RD_KAFKA_RESP_ERR_GROUP_MAX_SIZE_REACHED => GroupEvent::Failed(Error::new(Code::ClusterRefused, detail)),
            // SAFETY: the event is alive.
            _ if unsafe { sys::rd_kafka_event_error_is_fatal(event.ptr()) } != 0 => GroupEvent::Failed(Error::new(Code::ClusterRefused, detail)),
            _ => GroupEvent::Trouble(detail),
        }
    }

    fn is_cooperative(&self) -> bool {
        // SAFETY: the client is alive, and the string is static.
        unsafe { text(sys::rd_kafka_rebalance_protocol(self.ptr())) == "COOPERATIVE" }
    }

    pub fn assign(&mut self, starts: &Offsets) -> Result<()> {
        let name = CString::new(&*self.topic).unwrap_or_default();
        let list = list(&self.topic, starts.clone());
        // SAFETY: the client, the queues and the list are alive.
        let assigned = unsafe {
            for &partition in starts.keys() {
                if let Some(own) = Queue::adopt(
                    &self.client.handle,
                    sys::rd_kafka_queue_get_partition(self.ptr(), name.as_ptr(), partition),
                ) {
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
    pub fn assign_idle(&mut self, partitions: &[i32]) -> Result<()> {
        self.assign(&partitions.iter().map(|partition| (*partition, sys::RD_KAFKA_OFFSET_END.into())).collect())
    }

    pub fn unassign(&mut self, partitions: &[i32]) {
        partitions.iter().for_each(|partition| self.fetcher.forget(*partition));
        let list = list_without_offsets(&self.topic, partitions);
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
    pub fn pause(&mut self, partition: i32) {
        self.fetcher.forget(partition);
        let list = list_without_offsets(&self.topic, &[partition]);
        // SAFETY: the client and the list are alive.
        unsafe { sys::rd_kafka_pause_partitions(self.ptr(), list.ptr()) };
    }

    /// The client would resume after the last record that it handed over, which may have been thrown
    /// away, so the position is always set. The seek also wakes the fetching thread.
    pub fn resume(&mut self, partition: i32, offset: i64) -> Result<()> {
        self.fetcher.forget(partition);
        let list = list(&self.topic, [(partition, offset)]);
        // SAFETY: the client and the list are alive.
        let sought = unsafe {
            sys::rd_kafka_resume_partitions(self.ptr(), list.ptr());
            take_error(sys::rd_kafka_seek_partitions(self.ptr(), list.ptr(), SEEK_WAIT_MS))
                .map_err(|(error, _)| error)
                .and_then(|()| entries(list.ptr()).iter().try_for_each(|entry| checked(entry.err)))
        };
        sought.map_err(|error| refusal(&format!("resuming partition {partition} of `{}`", self.topic), error))
    }

    /// Exactly one [`GroupEvent::Committed`] follows.
    pub fn commit(&mut self, offsets: &Offsets) {
        let list = list(&self.topic, offsets.clone());
        // SAFETY: the client and the queue are alive, and the list is copied. It fails only with no group.
        unsafe { sys::rd_kafka_commit_queue(self.ptr(), list.ptr(), self.events.ptr(), None, ptr::null_mut()) };
    }

    /// Starts to leave. Keep answering rebalances until [`Group::has_left`].
    pub fn leave(&mut self) {
        // SAFETY: the client and the queue are alive. It fails only for a client that has failed already.
        let _ = unsafe { take_error(sys::rd_kafka_consumer_close_queue(self.ptr(), self.events.ptr())) };
    }

    pub fn has_left(&self) -> bool {
        // SAFETY: the client is alive.
        unsafe { sys::rd_kafka_consumer_closed(self.ptr()) != 0 }
    }
}

fn committed(event: &Event) -> GroupEvent {
    // SAFETY: the event owns the list.
    let entries = unsafe { entries(sys::rd_kafka_event_topic_partition_list(event.ptr())) };
    let error_of = |entry: &sys::rd_kafka_topic_partition_t| checked(event.error()).and(checked(entry.err)).err();
    GroupEvent::Committed {
        stored: entries
            .iter()
            .filter(|entry| error_of(entry).is_none())
            .map(|entry| (entry.partition, entry.offset))
            .collect(),
        failure: entries.iter().find_map(error_of).map(describe),
    }
}
