//! Destinations: logical names for topics, with the rules for using them.

use std::time::Duration;

use clap::ValueEnum;

use super::file;
use crate::model::code::Code;
use crate::model::envelope::DEAD_LETTER_HEADER_BOUND;
use crate::model::error::{Error, Result};

const DEFAULT_MAX_PAYLOAD: usize = 1 << 20;
/// The largest `max_payload`. The client refuses responses much larger than this.
pub const PAYLOAD_CEILING: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Codec {
    /// UTF-8 text
    Text,
    /// One JSON document
    Json,
    /// Any bytes, unchecked
    Bytes,
    #[value(hide = true)]
    Avro,
    #[value(hide = true)]
    Protobuf,
}

/// What may not be in flight together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Ordering {
    /// No order: any messages may be in flight together
    None,
    /// One message at a time for each key
    Key,
    /// One message at a time for each partition
    Partition,
    /// One message at a time, on a topic of one partition
    Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Guarantee {
    AtLeastOnce,
    KafkaTransaction,
    InboxTransactional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retry {
    pub max_attempts: u32,
    pub initial: Duration,
    pub max: Duration,
}

impl Retry {
    const DEFAULT: Self = Self { max_attempts: 10, initial: Duration::from_millis(500), max: Duration::from_secs(30) };

    /// A delay that is not given yields to one that is, so that setting only one of them always works.
    pub fn with(self, max_attempts: Option<u32>, initial: Option<Duration>, max: Option<Duration>) -> Self {
        let (initial, max) = match (initial, max) {
            (Some(initial), Some(max)) => (initial, max),
            (Some(initial), None) => (initial, self.max.max(initial)),
            (None, Some(max)) => (self.initial.min(max), max),
            (None, None) => (self.initial, self.max),
        };
        Self { max_attempts: max_attempts.unwrap_or(self.max_attempts), initial, max }
    }
}

#[derive(Clone, Debug)]
pub struct Destination {
    pub name: String,
    pub topic: String,
    /// False for a topic that is named only on the command line.
    pub declared: bool,
    pub codec: Codec,
    pub schema: Option<String>,
    pub max_payload: usize,
    pub limit_is_declared: bool,
    pub ordering: Ordering,
    pub guarantee: Guarantee,
    pub dead_letter: Option<String>,
    pub quarantine: Option<String>,
    pub retry: Retry,
    pub retry_via: Vec<String>,
    pub topology: file::Topology,
}

impl Destination {
    fn undeclared(topic: &str) -> Self {
        Self {
            name: topic.to_owned(),
            topic: topic.to_owned(),
            declared: false,
            codec: Codec::Text,
            schema: None,
            max_payload: DEFAULT_MAX_PAYLOAD,
            limit_is_declared: false,
            ordering: Ordering::Partition,
            guarantee: Guarantee::AtLeastOnce,
            dead_letter: None,
            quarantine: None,
            retry: Retry::DEFAULT,
            retry_via: Vec::new(),
            topology: file::Topology::default(),
        }
    }

    fn declared(name: &str, written: &file::Destination) -> Self {
        let defaults = Self::undeclared(&written.topic);
        Self {
            name: name.to_owned(),
            declared: true,
            codec: written.codec.unwrap_or(Codec::Json),
            schema: written.schema.clone(),
            max_payload: written.max_payload.unwrap_or(defaults.max_payload),
            limit_is_declared: written.max_payload.is_some(),
            ordering: written.ordering.unwrap_or(defaults.ordering),
            guarantee: written.guarantee.unwrap_or(defaults.guarantee),
            dead_letter: written.dead_letter.clone(),
            quarantine: written.quarantine.clone(),
            retry: defaults.retry.with(written.retry.max_attempts, written.retry.initial, written.retry.max),
            retry_via: written.retry.via.clone(),
            topology: written.topology.clone(),
            ..defaults
        }
    }

    /// The destinations that take this one's failed messages.
    pub fn failure_routes(&self) -> impl Iterator<Item = &str> {
        [&self.dead_letter, &self.quarantine].into_iter().flatten().map(String::as_str)
    }
}

pub fn parse_max_payload(text: &str) -> Result<usize, String> {
    match text.trim().parse::<bytesize::ByteSize>().map(|size| size.as_u64()) {
        Ok(size) if (1..=PAYLOAD_CEILING as u64).contains(&size) => Ok(size as usize),
        _ => Err("a payload limit is a size from 1 byte to 64MiB, such as 512KiB".into()),
    }
}

/// How a command names what it works on.
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    Name(&'a str),
    Topic(&'a str),
}

impl Target<'_> {
    /// A second name on a command line is of the same kind as the first.
    pub fn alike(self, name: &str) -> Target<'_> {
        if matches!(self, Self::Topic(_)) { Target::Topic(name) } else { Target::Name(name) }
    }
}

#[derive(Debug, Default)]
pub struct Destinations(Vec<Destination>);

impl Destinations {
    pub fn new(file: &file::File) -> Self {
        let mut all: Vec<_> =
            file.destinations.iter().map(|(name, written)| Destination::declared(name, written)).collect();
        // A dead-letter destination with no limit of its own gets room for its sources' messages.
        // The headers of a second death replace those of the first, so one bound serves a whole chain.
        for (source, written) in file.destinations.values().enumerate() {
            let needed = written.max_payload.unwrap_or(DEFAULT_MAX_PAYLOAD) + DEAD_LETTER_HEADER_BOUND;
            for index in reachable(&all, &all[source]) {
                if !all[index].limit_is_declared {
                    all[index].max_payload = all[index].max_payload.max(needed);
                }
            }
        }
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Destination> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Destination> {
        self.iter().find(|destination| destination.name == name)
    }

    /// Every destination that a failed message of `source` can end up in, at any remove.
    pub fn downstream(&self, source: &Destination) -> impl Iterator<Item = &Destination> {
        reachable(&self.0, source).into_iter().map(|index| &self.0[index])
    }

    /// A name is never taken as a topic; a topic resolves to the destination that declares it.
    pub fn find(&self, target: Target<'_>) -> Result<Destination> {
        match target {
            Target::Name(name) => self.get(name).cloned().ok_or_else(|| {
                let hint =
                    if self.0.is_empty() { "; none is declared, and -b alone reads no configuration" } else { "" };
                Error::new(Code::DestinationNotRegistered, format!("no destination is named `{name}`{hint}"))
                    .suggest(name, self.iter().map(|destination| destination.name.as_str()))
            }),
            Target::Topic(topic) => {
                let declared = self.iter().find(|destination| destination.topic == topic);
                Ok(declared.cloned().unwrap_or_else(|| Destination::undeclared(topic)))
            }
        }
    }
}

fn reachable(all: &[Destination], source: &Destination) -> Vec<usize> {
    let mut found = Vec::new();
    let mut names: Vec<&str> = source.failure_routes().collect();
    while let Some(name) = names.pop() {
        if let Some(index) = all.iter().position(|destination| destination.name == name)
            && !found.contains(&index)
        {
            found.push(index);
            names.extend(all[index].failure_routes());
        }
    }
    found
}
