//! Takes fetched records from the client in bulk, and reads ranges without a group.

use std::ffi::{CStr, CString};
use std::ptr;
use std::task::Waker;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::*;

use super::Client;
use super::errors::{is_passing, refusal};
use super::handle::TopicHandle;
use super::queue::{Queue, describe};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::record::{Body, HeaderBuf, Record};

const BULK: usize = 512;

pub enum Fetched<'a> {
    Record(Record<'a>),
    /// Everything below `offset` has been fetched, and for now there is no more.
    End {
        partition: i32,
        offset: i64,
    },
    /// The log does not hold the offset that was asked for, and fetching has stopped there.
    OutOfRange {
        partition: i32,
        offset: i64,
    },
    /// The client fetches the same offset again by itself.
    Hiccup,
    Failed(Error),
}

/// One queue for the records of all partitions, so that the client's bound on it bounds memory.
pub struct Fetcher {
    taken: Vec<*mut sys::rd_kafka_message_t>,
    next: usize,
    headers: HeaderBuf,
    with_headers: bool,
    topics: Vec<CString>,
    pub(super) queue: Queue,
}

impl Fetcher {
    pub(super) fn new(client: &Client, topics: &[&str], with_headers: bool, waker: &Waker) -> Self {
        let queue = Queue::new(&client.handle).waking(waker);
        let topics = super::admin::c_strings(topics);
        Self { taken: Vec::with_capacity(BULK), next: 0, headers: HeaderBuf::default(), with_headers, topics, queue }
    }

    fn subject(&self, message: &sys::rd_kafka_message_t) -> String {
        format!("the topic `{}`", self.topics[feed_of(&self.topics, message)].to_string_lossy())
    }

    /// For a fetcher of one topic.
    pub fn take(&mut self) -> Option<Fetched<'_>> {
        self.take_with_feed().map(|(_, fetched)| fetched)
    }

    /// Never waits; the waker fires when there is more. The number is the topic's place in the list.
    pub fn take_with_feed(&mut self) -> Option<(usize, Fetched<'_>)> {
        if self.next == self.taken.len() {
            self.release();
            // SAFETY: the call fills at most `BULK` slots, which the vector has, and says how many.
            unsafe {
                let count = sys::rd_kafka_consume_batch_queue(self.queue.ptr(), 0, self.taken.as_mut_ptr(), BULK);
                self.taken.set_len(count.max(0) as usize);
            }
        }
        // SAFETY: the message lives until `release`, which cannot run while the result borrows `self`.
        let message = unsafe { &**self.taken.get(self.next)? };
        self.next += 1;
        let (partition, offset) = (message.partition, message.offset);
        let feed = feed_of(&self.topics, message);
        let fetched = match message.err {
            RD_KAFKA_RESP_ERR_NO_ERROR => self.record(message),
            RD_KAFKA_RESP_ERR__PARTITION_EOF => Fetched::End { partition, offset },
            RD_KAFKA_RESP_ERR__AUTO_OFFSET_RESET | RD_KAFKA_RESP_ERR__LOG_TRUNCATION => {
                Fetched::OutOfRange { partition, offset }
            }
            RD_KAFKA_RESP_ERR__UNKNOWN_PARTITION => {
                Fetched::Failed(refusal(&self.subject(message), RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC))
            }
            error if is_passing(error) => Fetched::Hiccup,
            // This includes a batch that fails its checksum, which the client would pass over.
            error => Fetched::Failed(refusal(
                &format!("{}, partition {partition}, offset {offset}", self.subject(message)),
                error,
            )),
        };
        Some((feed, fetched))
    }

    fn record<'a>(&'a mut self, message: &'a sys::rd_kafka_message_t) -> Fetched<'a> {
        let (partition, offset) = (message.partition, message.offset);
        self.headers.clear();
        let mut list = ptr::null_mut();
        // SAFETY: the message owns its key, value and headers, each of the stated length.
        unsafe {
            match if self.with_headers {
                sys::rd_kafka_message_headers(message, &mut list)
            } else {
                RD_KAFKA_RESP_ERR__NOENT
            } {
                RD_KAFKA_RESP_ERR__NOENT => {}
                RD_KAFKA_RESP_ERR_NO_ERROR => {
                    for index in 0..sys::rd_kafka_header_cnt(list) {
                        let (mut name, mut value, mut size) = (ptr::null(), ptr::null(), 0);
                        sys::rd_kafka_header_get_all(list, index, &mut name, &mut value, &mut size);
                        self.headers.push(CStr::from_ptr(name).to_bytes(), bytes(value.cast(), size));
                    }
                }
                error => {
                    let cause = format!(
                        "{}, partition {partition}, offset {offset}: its headers cannot be read: {}",
                        self.subject(message),
                        describe(error)
                    );
                    return Fetched::Failed(Error::new(Code::ClusterRefused, cause));
                }
            }
            let body = Body {
                key: bytes(message.key.cast(), message.key_len),
                value: bytes(message.payload.cast(), message.len),
                headers: self.headers.view(),
            };
            Fetched::Record(Record {
                partition,
                offset,
                timestamp: sys::rd_kafka_message_timestamp(message, ptr::null_mut()),
                body,
            })
        }
    }

    /// Drops what was taken for a partition before its position changed; the client drops the rest.
    pub(super) fn forget(&mut self, part: Part) {
        // SAFETY: these messages are ours, and each is destroyed as it leaves the list.
        unsafe {
            let stale = self.taken.extract_if(self.next.., |message| {
                Part::new(feed_of(&self.topics, &**message), (**message).partition) == part
            });
            stale.for_each(|message| sys::rd_kafka_message_destroy(message));
        }
    }

    fn release(&mut self) {
        // SAFETY: these messages are ours, and each is destroyed as it leaves the list.
        self.taken.drain(..).for_each(|message| unsafe { sys::rd_kafka_message_destroy(message) });
        self.next = 0;
    }
}

fn feed_of(topics: &[CString], message: &sys::rd_kafka_message_t) -> usize {
    if topics.len() == 1 || message.rkt.is_null() {
        return 0;
    }
    // SAFETY: the message holds its topic, which owns its name.
    let name = unsafe { CStr::from_ptr(sys::rd_kafka_topic_name(message.rkt)) };
    topics.iter().position(|topic| **topic == *name).expect("only subscribed topics are fetched")
}

impl Drop for Fetcher {
    fn drop(&mut self) {
        self.release();
    }
}

/// # Safety
/// `start` is null, or points to `length` bytes that outlive the slice.
unsafe fn bytes<'a>(start: *const u8, length: usize) -> Option<&'a [u8]> {
    // SAFETY: by the caller's promise.
    (!start.is_null()).then(|| unsafe { std::slice::from_raw_parts(start, length) })
}

/// Fetches partitions from given offsets. It needs no group, so it can neither join one nor commit.
pub struct RangeReader {
    pub fetcher: Fetcher,
    topic: TopicHandle,
    started: Vec<i32>,
}

impl RangeReader {
    pub fn new(client: &Client, topic: &str, with_headers: bool, waker: &Waker) -> Result<Self> {
        let fetcher = Fetcher::new(client, &[topic], with_headers, waker);
        Ok(Self { fetcher, topic: TopicHandle::new(&client.handle, topic)?, started: Vec::new() })
    }

    pub fn start(&mut self, partition: i32, offset: i64) -> Result<()> {
        // SAFETY: the topic and the queue are alive.
        if unsafe { sys::rd_kafka_consume_start_queue(self.topic.ptr(), partition, offset, self.fetcher.queue.ptr()) }
            != 0
        {
            return Err(Error::new(
                Code::ClusterRefused,
                format!("the client cannot fetch partition {partition} from offset {offset}"),
            ));
        }
        self.started.push(partition);
        Ok(())
    }

    pub fn stop(&mut self, partition: i32) {
        if let Some(index) = self.started.iter().position(|started| *started == partition) {
            self.started.swap_remove(index);
            // SAFETY: the topic is alive, and the partition was started.
            unsafe { sys::rd_kafka_consume_stop(self.topic.ptr(), partition) };
            self.fetcher.forget(Part::new(0, partition));
        }
    }
}

impl Drop for RangeReader {
    fn drop(&mut self) {
        while let Some(&partition) = self.started.first() {
            self.stop(partition);
        }
    }
}
