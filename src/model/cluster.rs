//! What a cluster says of its topics and groups.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// A topic's name and a partition's number.
pub type TopicPartition = (String, i32);
pub type Positions = BTreeMap<TopicPartition, i64>;
/// From the first offset to the last stable one. A partition with no leader has no entry.
pub type Logs = BTreeMap<TopicPartition, Range<i64>>;
/// Each topic's partitions, by their number.
pub type Topics = BTreeMap<String, Vec<Replicas>>;

/// As it advertises itself.
#[derive(Clone, Debug)]
pub struct Broker {
    pub id: i32,
    pub host: String,
    pub port: u16,
}

impl Broker {
    pub fn address(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

/// A permission on a topic or a group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Read(String),
    Write(String),
    Join(String),
}

impl Need {
    pub fn name(&self) -> &str {
        let (Self::Read(name) | Self::Write(name) | Self::Join(name)) = self;
        name
    }
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(topic) => write!(f, "Read on the topic `{topic}`"),
            Self::Write(topic) => write!(f, "Write on the topic `{topic}`"),
            Self::Join(group) => write!(f, "Read on the group `{group}`"),
        }
    }
}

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
