//! Questions about topics: their partitions, their limits and their offsets.

use std::ptr;
use std::sync::Arc;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::errors::checked;
use super::handle::{Handle, TopicHandle};
use super::partitions::{NO_OFFSET, Offsets, elements, entries, list_across, mark, place};
use super::queue::text;
use super::{Client, Patience};
use crate::config::destination::Ordering;
use crate::model::cluster::{Broker, Floor, Marks, Positions, Replicas, TopicPartition, Topics};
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

    pub fn led_partitions(&self) -> Vec<i32> {
        (0..).zip(&self.leaders).filter(|(_, leader)| **leader >= 0).map(|(partition, _)| partition).collect()
    }

    /// The broker for admin requests: a leader is connected to anyway, and the controller may not be.
    pub fn any_leader(&self) -> Option<i32> {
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
        let partitions = self.replicas(name, patience)?;
        Ok(Topic { name: name.to_owned(), leaders: partitions.iter().map(|each| each.leader.unwrap_or(-1)).collect() })
    }

    pub fn replicas(&mut self, topic: &str, patience: Patience<'_>) -> Result<Vec<Replicas>> {
        Ok(self.metadata(Some(topic), patience)?.remove(topic).unwrap_or_default())
    }

    /// Where the topic ends now, as far as the cluster says so in time.
    pub fn floor(&mut self, topic: &Topic, patience: Patience<'_>) -> Floor {
        let ends =
            self.offsets_at(&topic.name, &topic.led_partitions(), Position::Latest, patience).unwrap_or_default();
        let ids = self.topic_ids(&[&topic.name], topic.any_leader(), patience);
        Floor::new(ids.ok().and_then(|mut ids| ids.remove(&topic.name)), &ends)
    }

    /// Every topic that this client may see.
    pub fn topics(&mut self, patience: Patience<'_>) -> Result<Topics> {
        self.metadata(None, patience)
    }

    fn metadata(&mut self, only: Option<&str>, patience: Patience<'_>) -> Result<Topics> {
        let (subject, only) =
            (only.map_or("the list of topics".into(), |name| format!("the topic `{name}`")), only.map(str::to_owned));
        let topics =
            self.request(&subject, patience, move |client, timeout| metadata(client, only.as_deref(), timeout))?;
        self.check_cluster_id().map(|()| topics)
    }

    /// Connects and authenticates, and needs no permission.
    pub fn brokers(&mut self, patience: Patience<'_>) -> Result<Vec<Broker>> {
        let brokers = self.request("the list of brokers", patience, |client, timeout| {
            let mut metadata = ptr::null();
            // SAFETY: on success the metadata is ours, and is read before it is destroyed.
            unsafe {
                checked(sys::rd_kafka_metadata(client.ptr(), 0, ptr::null_mut(), &mut metadata, timeout))?;
                let listed = elements((*metadata).brokers, (*metadata).broker_cnt).iter();
                let brokers =
                    listed.map(|each| Broker { id: each.id, host: text(each.host), port: each.port as u16 }).collect();
                sys::rd_kafka_metadata_destroy(metadata);
                Ok(brokers)
            }
        })?;
        self.check_cluster_id().map(|()| brokers)
    }

    fn check_cluster_id(&mut self) -> Result<()> {
        self.serve_events();
        if self.watch.has_met_two_clusters() {
            let cause = format!(
                "{} names brokers that, from here, belong to another cluster",
                self.settings.properties.brokers()
            );
            return Err(Error::new(Code::AdvertisedUnreachable, cause));
        }
        match (self.settings.cluster.id(), self.cluster_id()) {
            (Some(expected), found) if found != expected => Err(Error::new(
                Code::ClusterIdMismatch,
                format!("the brokers belong to cluster `{found}`, and the profile is for `{expected}`"),
            )),
            _ => Ok(()),
        }
    }

    /// Like [`Client::topic`], and fails if the topic is not the one that the first call found. The
    /// client itself just goes silent when a topic is deleted and made again.
    pub fn same_topic(&mut self, name: &str, first_id: &mut Option<String>, patience: Patience<'_>) -> Result<Topic> {
        let topic = self.topic(name, patience)?;
        match self.topic_ids(&[name], topic.any_leader(), patience).ok().and_then(|mut ids| ids.remove(name)) {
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
        self.topic_settings(&topic.name, topic.any_leader(), patience)
            .ok()?
            .get("max.message.bytes")?
            .value
            .parse()
            .ok()
    }

    /// Where each partition stands at `position`. The end is the last stable offset, and a time after
    /// a partition's last record leaves that partition out. An offset stands for itself.
    pub fn positions_at(
        &mut self,
        places: &[TopicPartition],
        position: Position,
        patience: Patience<'_>,
    ) -> Result<Positions> {
        let query = match position {
            Position::Offset(offset) => return Ok(places.iter().map(|place| (place.clone(), offset)).collect()),
            Position::Earliest => sys::RD_KAFKA_OFFSET_BEGINNING.into(),
            Position::Latest => sys::RD_KAFKA_OFFSET_END.into(),
            Position::Time(time) => time,
        };
        let subject = match places {
            [(first, _), ..] if places.iter().all(|(topic, _)| topic == first) => format!("the topic `{first}`"),
            _ => "a topic".to_owned(),
        };
        self.ask_for_offsets(&subject, places.to_vec(), query, patience, sys::rd_kafka_offsets_for_times)
            .map(offsets_of)
    }

    /// [`Client::positions_at`] for one topic.
    pub fn offsets_at(
        &mut self,
        topic: &str,
        partitions: &[i32],
        position: Position,
        patience: Patience<'_>,
    ) -> Result<Offsets> {
        self.positions_at(&places(topic, partitions), position, patience).map(of_one_topic)
    }

    /// How far this client's group has come, in the partitions where it has committed. It does not join the group.
    pub fn marks(&mut self, places: &[TopicPartition], patience: Patience<'_>) -> Result<Marks> {
        self.ask_for_offsets(&self.group_subject(), places.to_vec(), NO_OFFSET, patience, sys::rd_kafka_committed)
    }

    /// The offsets of [`Client::marks`], for one topic.
    pub fn committed(&mut self, topic: &str, partitions: &[i32], patience: Patience<'_>) -> Result<Offsets> {
        self.marks(&places(topic, partitions), patience).map(offsets_of).map(of_one_topic)
    }

    fn ask_for_offsets(
        &mut self,
        subject: &str,
        places: Vec<TopicPartition>,
        query: i64,
        patience: Patience<'_>,
        call: unsafe extern "C" fn(
            *mut sys::rd_kafka_t,
            *mut sys::rd_kafka_topic_partition_list_t,
            i32,
        ) -> RDKafkaRespErr,
    ) -> Result<Marks> {
        if places.is_empty() {
            return Ok(Marks::new());
        }
        self.request(subject, patience, move |client, timeout| {
            let list = list_across(places.iter().map(|(topic, partition)| (topic.as_str(), *partition, query)));
            // SAFETY: the client and the list are alive, and the list outlives its entries.
            unsafe {
                checked(call(client.ptr(), list.ptr(), timeout))?;
                let entries = entries(list.ptr());
                entries.iter().try_for_each(|entry| checked(entry.err))?;
                Ok(entries.iter().filter(|entry| entry.offset >= 0).map(|entry| (place(entry), mark(entry))).collect())
            }
        })
    }
}

fn places(topic: &str, partitions: &[i32]) -> Vec<TopicPartition> {
    partitions.iter().map(|partition| (topic.to_owned(), *partition)).collect()
}

pub(super) fn offsets_of(marks: Marks) -> Positions {
    marks.into_iter().map(|(place, mark)| (place, mark.offset)).collect()
}

fn of_one_topic(positions: Positions) -> Offsets {
    positions.into_iter().map(|((_, partition), offset)| (partition, offset)).collect()
}

fn metadata(client: &Arc<Handle>, only: Option<&str>, timeout: i32) -> Result<Topics, RDKafkaRespErr> {
    let only =
        only.map(|topic| TopicHandle::new(client, topic)).transpose().map_err(|_| RD_KAFKA_RESP_ERR__INVALID_ARG)?;
    let mut metadata = ptr::null();
    // SAFETY: on success the metadata is ours, and is read before it is destroyed.
    unsafe {
        let handle = only.as_ref().map_or(ptr::null_mut(), TopicHandle::ptr);
        checked(sys::rd_kafka_metadata(client.ptr(), only.is_none().into(), handle, &mut metadata, timeout))?;
        let replicas = |each: &sys::rd_kafka_metadata_partition| Replicas {
            leader: (each.leader >= 0).then_some(each.leader),
            replicas: elements(each.replicas, each.replica_cnt).to_vec(),
            in_sync: elements(each.isrs, each.isr_cnt).to_vec(),
        };
        let topic = |found: &sys::rd_kafka_metadata_topic| {
            checked(found.err)?;
            let mut partitions: Vec<_> = elements(found.partitions, found.partition_cnt).iter().collect();
            partitions.sort_by_key(|each| each.id);
            Ok((text(found.topic), partitions.into_iter().map(replicas).collect()))
        };
        // In a list of all, a topic with an error is one that is just being made or deleted.
        let topics = elements((*metadata).topics, (*metadata).topic_cnt)
            .iter()
            .map(topic)
            .filter(|found| only.is_some() || found.is_ok())
            .collect();
        sys::rd_kafka_metadata_destroy(metadata);
        topics
    }
}
