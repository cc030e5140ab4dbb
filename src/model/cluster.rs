//! What a cluster says of its topics and groups.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

/// A topic's name and a partition's number.
pub type TopicPartition = (String, i32);
pub type Positions = BTreeMap<TopicPartition, i64>;
/// From the first offset to the last stable one. A partition with no leader has no entry.
pub type Logs = BTreeMap<TopicPartition, Range<i64>>;
/// Each topic's partitions, by their number.
pub type Topics = BTreeMap<String, Vec<Replicas>>;

#[derive(Clone, Debug, Serialize)]
pub struct Replicas {
    pub leader: Option<i32>,
    pub replicas: Vec<i32>,
    pub in_sync: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Setting {
    pub value: String,
    /// Set on the topic itself, and not inherited from the broker.
    pub own: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Member {
    pub id: String,
    pub client_id: String,
    pub host: String,
    #[serde(skip)]
    pub partitions: Vec<TopicPartition>,
}

#[derive(Clone, Debug)]
pub struct GroupState {
    pub name: String,
    pub state: String,
    pub members: Vec<Member>,
    pub committed: Positions,
}

impl GroupState {
    /// Kafka describes a group that it has never heard of as dead.
    pub fn exists(&self) -> bool {
        self.state != "Dead"
    }

    /// The topics that it has an offset for or is assigned, with repeats.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        self.committed
            .keys()
            .chain(self.members.iter().flat_map(|member| &member.partitions))
            .map(|(topic, _)| topic.as_str())
    }
}
