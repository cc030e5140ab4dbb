//! Lists of partitions, to and from the client's form.

use std::collections::BTreeMap;

use rdkafka::TopicPartitionList;
use rdkafka::bindings as sys;

use super::queue::text;
use crate::model::cluster::{Mark, TopicPartition};
use crate::model::finished;

/// An offset for each partition.
pub type Offsets = BTreeMap<i32, i64>;

pub(super) const NO_OFFSET: i64 = sys::RD_KAFKA_OFFSET_INVALID as i64;

/// The numbers go in as they are, since the client also reads them as times and as "earliest".
pub(super) fn list_across<'a>(offsets: impl IntoIterator<Item = (&'a str, i32, i64)>) -> TopicPartitionList {
    let mut list = TopicPartitionList::new();
    for (topic, partition, offset) in offsets {
        list.add_partition(topic, partition);
        // SAFETY: the list has just gained its last element.
        unsafe { (*(*list.ptr()).elems.add(list.count() - 1)).offset = offset };
    }
    list
}

/// Each with its metadata.
pub(super) fn list_of_marks<'a>(marks: impl Iterator<Item = (&'a str, i32, i64, String)>) -> TopicPartitionList {
    let mut list = TopicPartitionList::new();
    for (topic, partition, offset, metadata) in marks {
        let mut entry = list.add_partition(topic, partition);
        // It refuses only a negative offset, which no mark has.
        let _ = entry.set_offset(rdkafka::Offset::Offset(offset));
        if !metadata.is_empty() {
            entry.set_metadata(metadata);
        }
    }
    list
}

/// # Safety
/// `entry` belongs to a live list.
pub(super) unsafe fn mark(entry: &sys::rd_kafka_topic_partition_t) -> Mark {
    // SAFETY: by the caller's promise.
    let metadata = unsafe { elements(entry.metadata.cast::<u8>(), entry.metadata_size as i32) };
    Mark { offset: entry.offset, finished: finished::decode(entry.offset, metadata) }
}

/// # Safety
/// `entry` belongs to a live list.
pub(super) unsafe fn place(entry: &sys::rd_kafka_topic_partition_t) -> TopicPartition {
    // SAFETY: by the caller's promise.
    (unsafe { text(entry.topic) }, entry.partition)
}

/// # Safety
/// `first` points to `count` elements that outlive the slice, or `count` is not positive.
pub(super) unsafe fn elements<'a, T>(first: *const T, count: i32) -> &'a [T] {
    // SAFETY: by the caller's promise.
    if count > 0 { unsafe { std::slice::from_raw_parts(first, count as usize) } } else { &[] }
}

/// # Safety
/// `list` is null or outlives the slice.
pub(super) unsafe fn entries<'a>(
    list: *const sys::rd_kafka_topic_partition_list_t,
) -> &'a [sys::rd_kafka_topic_partition_t] {
    // SAFETY: by the caller's promise.
    unsafe { list.as_ref().map_or(&[], |list| elements(list.elems, list.cnt)) }
}
