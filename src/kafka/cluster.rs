//! Questions about a topic: its partitions, its limit and its offsets.

use std::ffi::CString;
use std::ptr;
use std::sync::Arc;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::client::{Handle, TopicHandle, checked};
use super::partitions::{NO_OFFSET, Offsets, elements, entries, list};
use super::queue::{Event, Queue, text};
use super::{Client, Patience};
use crate::config::destination::Ordering;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::time::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub name: String,
    /// Each partition's leader, or -1 while it has none.
    pub leaders: Vec<i32>,
}

impl Topic {
    pub fn partitions(&self) -> Vec<i32> {
        (0..self.leaders.len() as i32).collect()
    }

    /// The broker for admin requests: a leader is connected to anyway, and the controller may not be.
    fn any_leader(&self) -> Option<i32> {
        self.leaders.iter().copied().find(|leader| *leader >= 0)
    }

    pub fn check_ordering(&self, ordering: Ordering) -> Result<()> {
        if ordering == Ordering::Destination && self.leaders.len() > 1 {
            let cause =
                format!("`{}` has {} partitions, and Kafka keeps no order between them", self.name, self.leaders.len());
            return Err(Error::new(Code::OrderingNeedsOnePartition, cause));
        }
        Ok(())
    }
}

impl Client {
    /// Connects, authenticates, finds the topic and checks that this is the profile's cluster.
    pub fn topic(&mut self, name: &str, patience: Patience<'_>) -> Result<Topic> {
        let topic = name.to_owned();
        let leaders = self.request(&format!("the topic `{name}`"), patience, move |client, timeout| {
            leaders(client, &topic, timeout)
        })?;
        if let Some(expected) = &self.settings.cluster_id {
            let found = self.cluster_id();
            if found != *expected {
                return Err(Error::new(
                    Code::ClusterIdMismatch,
                    format!("the brokers belong to cluster `{found}`, and the profile is for `{expected}`"),
                ));
            }
        }
        Ok(Topic { name: name.to_owned(), leaders })
    }

    /// Like [`Client::topic`], and fails if the topic is not the one that the first call found. The
    /// client itself just goes silent when a topic is deleted and made again.
    pub fn same_topic(&mut self, name: &str, first_id: &mut Option<String>, patience: Patience<'_>) -> Result<Topic> {
        let (topic, own_name) = (self.topic(name, patience)?, CString::new(name).unwrap_or_default());
        let broker = topic.any_leader();
        let id = self.request("the topic's id", patience, move |client, timeout| {
            Ok(topic_id(client, &own_name, broker, timeout))
        })?;
        match id {
            Some(id) if *first_id.get_or_insert_with(|| id.clone()) != id => {
                Err(Error::new(Code::TopicReplaced, format!("the topic `{name}` was deleted and made again")))
            }
            _ => Ok(topic),
        }
    }

    /// Empty until the client has had metadata.
    pub fn cluster_id(&self) -> String {
        // SAFETY: the client is alive; the string is ours to free, and is copied first.
        unsafe {
            let raw = sys::rd_kafka_clusterid(self.handle.ptr(), 0);
            let id = text(raw);
            sys::rd_kafka_mem_free(self.handle.ptr(), raw.cast());
            id
        }
    }

    /// The topic's `max.message.bytes`, or `None` where the cluster will not say.
    pub fn message_limit(&mut self, topic: &Topic, patience: Patience<'_>) -> Option<usize> {
        let (name, broker) = (CString::new(&*topic.name).ok()?, topic.any_leader());
        let ask =
            move |client: &Arc<Handle>, timeout| Ok(topic_setting(client, &name, broker, "max.message.bytes", timeout));
        self.request("the topic's settings", patience, ask).ok()??.parse().ok()
    }

    /// Where each partition stands at `position`. The end is the last stable offset, and a time after
    /// a partition's last record leaves that partition out. An offset stands for itself.
    pub fn offsets_at(
        &mut self,
        topic: &str,
        partitions: &[i32],
        position: Position,
        patience: Patience<'_>,
    ) -> Result<Offsets> {
        let query = match position {
            Position::Offset(offset) => return Ok(partitions.iter().map(|partition| (*partition, offset)).collect()),
            Position::Earliest => sys::RD_KAFKA_OFFSET_BEGINNING.into(),
            Position::Latest => sys::RD_KAFKA_OFFSET_END.into(),
            Position::Time(time) => time,
        };
        let subject = format!("the topic `{topic}`");
        self.ask_for_offsets(&subject, topic, partitions, query, patience, sys::rd_kafka_offsets_for_times)
    }

    /// The offsets of this client's group, for the partitions that have one. It does not join the group.
    pub fn committed(&mut self, topic: &str, partitions: &[i32], patience: Patience<'_>) -> Result<Offsets> {
        let subject = format!("the group `{}`", self.settings.properties.get("group.id").unwrap_or_default());
        self.ask_for_offsets(&subject, topic, partitions, NO_OFFSET, patience, sys::rd_kafka_committed)
    }

    fn ask_for_offsets(
        &mut self,
        subject: &str,
        topic: &str,
        partitions: &[i32],
        query: i64,
        patience: Patience<'_>,
        call: unsafe extern "C" fn(
            *mut sys::rd_kafka_t,
            *mut sys::rd_kafka_topic_partition_list_t,
            i32,
        ) -> RDKafkaRespErr,
    ) -> Result<Offsets> {
        if partitions.is_empty() {
            return Ok(Offsets::new());
        }
        let (topic, partitions) = (topic.to_owned(), partitions.to_vec());
        self.request(subject, patience, move |client, timeout| {
            let list = list(&topic, partitions.iter().map(|partition| (*partition, query)));
            // SAFETY: the client and the list are alive, and the list outlives its entries.
            let entries = unsafe {
                checked(call(client.ptr(), list.ptr(), timeout))?;
                entries(list.ptr())
            };
            entries.iter().try_for_each(|entry| checked(entry.err))?;
            Ok(entries.iter().filter(|entry| entry.offset >= 0).map(|entry| (entry.partition, entry.offset)).collect())
        })
    }
}

fn leaders(client: &Arc<Handle>, topic: &str, timeout: i32) -> Result<Vec<i32>, RDKafkaRespErr> {
    let topic = TopicHandle::new(client, topic).map_err(|_| RD_KAFKA_RESP_ERR__INVALID_ARG)?;
    let mut metadata = ptr::null();
    // SAFETY: on success the metadata is ours, and is read before it is destroyed.
    unsafe {
        checked(sys::rd_kafka_metadata(client.ptr(), 0, topic.ptr(), &mut metadata, timeout))?;
        let found = elements((*metadata).topics, (*metadata).topic_cnt).first().ok_or(RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC);
        let leaders = found.and_then(|found| {
            checked(found.err)?;
            let mut partitions: Vec<_> =
                elements(found.partitions, found.partition_cnt).iter().map(|each| (each.id, each.leader)).collect();
            partitions.sort_unstable();
            Ok(partitions.into_iter().map(|(_, leader)| leader).collect())
        });
        sys::rd_kafka_metadata_destroy(metadata);
        leaders
    }
}

/// Makes one admin request, of `broker` if one is named, and waits for an answer that is no error.
fn ask_admin(
    client: &Arc<Handle>,
    broker: Option<i32>,
    timeout: i32,
    send: impl FnOnce(*const sys::rd_kafka_AdminOptions_t, *mut sys::rd_kafka_queue_t),
) -> Option<Event> {
    let answers = Queue::new(client);
    // SAFETY: a request copies its options, which are ours to destroy.
    unsafe {
        let options = sys::rd_kafka_AdminOptions_new(client.ptr(), sys::rd_kafka_admin_op_t::RD_KAFKA_ADMIN_OP_ANY);
        if let Some(broker) = broker {
            sys::rd_kafka_AdminOptions_set_broker(options, broker, ptr::null_mut(), 0);
        }
        sys::rd_kafka_AdminOptions_set_request_timeout(options, timeout, ptr::null_mut(), 0);
        send(options, answers.ptr());
        sys::rd_kafka_AdminOptions_destroy(options);
    }
    answers.poll(timeout).filter(|answer| checked(answer.error()).is_ok())
}

fn topic_id(client: &Arc<Handle>, topic: &CString, broker: Option<i32>, timeout: i32) -> Option<String> {
    // SAFETY: the request copies the collection, which is ours to destroy.
    let answer = ask_admin(client, broker, timeout, |options, answers| unsafe {
        let topics = sys::rd_kafka_TopicCollection_of_topic_names(&mut topic.as_ptr(), 1);
        sys::rd_kafka_DescribeTopics(client.ptr(), topics, options, answers);
        sys::rd_kafka_TopicCollection_destroy(topics);
    })?;
    let mut count = 0;
    // SAFETY: the answer is this request's result, which owns everything read here.
    unsafe {
        let topics = sys::rd_kafka_DescribeTopics_result_topics(
            sys::rd_kafka_event_DescribeTopics_result(answer.ptr()),
            &mut count,
        );
        let topic = elements(topics, count as i32)
            .iter()
            .find(|topic| sys::rd_kafka_TopicDescription_error(**topic).is_null())?;
        Some(text(sys::rd_kafka_Uuid_base64str(sys::rd_kafka_TopicDescription_topic_id(*topic))))
    }
}

fn topic_setting(
    client: &Arc<Handle>,
    topic: &CString,
    broker: Option<i32>,
    setting: &str,
    timeout: i32,
) -> Option<String> {
    // SAFETY: the request copies the resource, which is ours to destroy.
    let answer = ask_admin(client, broker, timeout, |options, answers| unsafe {
        let mut resource =
            sys::rd_kafka_ConfigResource_new(sys::rd_kafka_ResourceType_t::RD_KAFKA_RESOURCE_TOPIC, topic.as_ptr());
        sys::rd_kafka_DescribeConfigs(client.ptr(), &mut resource, 1, options, answers);
        sys::rd_kafka_ConfigResource_destroy(resource);
    })?;
    let (mut resource_count, mut entry_count) = (0, 0);
    // SAFETY: the answer is this request's result, which owns everything read here.
    unsafe {
        let result = sys::rd_kafka_event_DescribeConfigs_result(answer.ptr());
        let resources = sys::rd_kafka_DescribeConfigs_result_resources(result, &mut resource_count);
        let entries = sys::rd_kafka_ConfigResource_configs(
            *elements(resources, resource_count as i32).first()?,
            &mut entry_count,
        );
        let entry = elements(entries, entry_count as i32)
            .iter()
            .find(|entry| text(sys::rd_kafka_ConfigEntry_name(**entry)) == setting)?;
        Some(text(sys::rd_kafka_ConfigEntry_value(*entry)))
    }
}
