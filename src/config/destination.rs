//! Destinations: logical names for topics, with the rules for using them.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU16};
use std::time::Duration;

use clap::ValueEnum;

use super::coding::{Codec, Coding, IdPlace};
use super::file::File;
use super::table::Places;
use crate::model::cluster::Need;
use crate::model::code::Code;
use crate::model::envelope::DEAD_LETTER_HEADER_BOUND;
use crate::model::error::{Error, Result};

pub(super) const DEFAULT_MAX_PAYLOAD: usize = 1 << 20;
/// The largest `max_payload`. The client refuses responses much larger than this.
pub const PAYLOAD_CEILING: usize = 64 << 20;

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

#[derive(Clone, Debug, Default)]
pub struct Topology {
    pub partitions: Option<NonZeroU16>,
    pub replication: Option<NonZeroU8>,
    pub config: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub struct Destination {
    pub name: String,
    pub topic: String,
    /// False for a topic that is named only on the command line.
    pub declared: bool,
    pub key: Coding,
    pub value: Coding,
    pub id_place: IdPlace,
    pub max_payload: usize,
    pub limit_is_declared: bool,
    pub ordering: Ordering,
    pub guarantee: Guarantee,
    pub dead_letter: Option<String>,
    pub quarantine: Option<String>,
    pub retry: Retry,
    pub retry_via: Vec<String>,
    pub topology: Topology,
    pub places: Places,
}

impl Destination {
    pub fn undeclared(topic: &str) -> Self {
        Self {
            name: topic.to_owned(),
            topic: topic.to_owned(),
            declared: false,
            key: Coding::plain(Codec::Bytes),
            value: Coding { is_guess: true, ..Coding::plain(Codec::Text) },
            id_place: IdPlace::default(),
            max_payload: DEFAULT_MAX_PAYLOAD,
            limit_is_declared: false,
            ordering: Ordering::Partition,
            guarantee: Guarantee::AtLeastOnce,
            dead_letter: None,
            quarantine: None,
            retry: Retry::DEFAULT,
            retry_via: Vec::new(),
            topology: Topology::default(),
            places: Places::default(),
        }
    }

    /// For bytes that have passed their codec already, or are to pass none.
    pub fn without_codecs(self) -> Self {
        Self { key: Coding::plain(Codec::Bytes), value: Coding::plain(Codec::Bytes), ..self }
    }

    /// For printing, which can show any bytes.
    pub fn take_text_as_bytes(&mut self) {
        for coding in [&mut self.key, &mut self.value].into_iter().filter(|coding| coding.codec == Codec::Text) {
            coding.codec = Codec::Bytes;
        }
    }

    pub fn retry_routes(&self) -> impl Iterator<Item = &str> {
        self.retry_via.iter().map(String::as_str)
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

#[derive(Clone, Debug, Default)]
pub struct Destinations(BTreeMap<String, Destination>);

impl Destinations {
    pub fn new(file: &File) -> Self {
        let (written, mut all) = (Self(file.destinations.clone()), file.destinations.clone());
        // A destination for copies with no limit of its own gets room for its sources' messages.
        // The headers of a second death replace those of the first, so one bound serves a whole chain.
        for source in written.iter() {
            let routes = written.downstream(source).chain(written.named(source.retry_routes()));
            for route in routes.filter(|route| !route.limit_is_declared) {
                let needed = source.max_payload + DEAD_LETTER_HEADER_BOUND;
                all.entry(route.name.clone()).and_modify(|route| route.max_payload = route.max_payload.max(needed));
            }
        }
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Destination> {
        self.0.values()
    }

    pub fn get(&self, name: &str) -> Option<&Destination> {
        self.0.get(name)
    }

    /// A name that is not declared is left out, and left to the startup checks.
    pub fn named<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &Destination> {
        names.into_iter().filter_map(|name| self.get(name))
    }

    /// The permissions on topics that consuming `source` takes.
    pub fn needs_to_consume(&self, source: &Destination) -> Vec<Need> {
        let read = self.named(source.retry_routes()).chain([source]).map(|each| Need::Read(each.topic.clone()));
        let copies = self.named(source.failure_routes().chain(source.retry_routes()));
        read.chain(copies.map(|each| Need::Write(each.topic.clone()))).collect()
    }

    /// Every destination that a failed message of `source` can end up in, at any remove.
    pub fn downstream<'a>(&'a self, source: &Destination) -> impl Iterator<Item = &'a Destination> + use<'a> {
        let (mut found, mut open) = (BTreeMap::new(), Vec::from_iter(self.named(source.failure_routes())));
        while let Some(route) = open.pop() {
            if found.insert(&route.name, route).is_none() {
                open.extend(self.named(route.failure_routes()));
            }
        }
        found.into_values()
    }

    /// A name is never taken as a topic; a topic resolves to the destination that declares it.
    pub fn find(&self, target: Target<'_>) -> Result<Destination> {
        match target {
            Target::Name(name) => self.get(name).cloned().ok_or_else(|| {
                let hint = if self.0.is_empty() {
                    "; none is declared, and with -b, -F or MSGCTL_BROKERS no configuration is read unless --profile or --config is given"
                } else {
                    ""
                };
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
