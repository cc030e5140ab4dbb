//! The client properties for each role: msgctl's defaults, overlaid with the user's.

use std::time::Duration;

use rdkafka::ClientConfig;
use rdkafka::config::NativeClientConfig;
use rdkafka::error::KafkaError;
use rdkafka::types::{RDKafkaConfRes, RDKafkaType};

use crate::config::properties::{BROKERS, Properties, SESSION_MILLIS};
use crate::config::security::{is_credential, is_own};
use crate::credentials::{Cluster, Credentials};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

const COMMON: &[(&str, &str)] = &[
    ("client.id", "msgctl"),
    ("allow.auto.create.topics", "false"),
    // Half of this is also the wait between the first connection and the second.
    ("reconnect.backoff.ms", "20"),
    ("reconnect.backoff.max.ms", "500"),
    ("socket.nagle.disable", "true"),
    ("socket.keepalive.enable", "true"),
    ("enable.metrics.push", "false"),
];

const PRODUCER: &[(&str, &str)] = &[
    ("enable.idempotence", "true"),
    ("acks", "all"),
    // Java's partitioner.
    ("partitioner", "murmur2_random"),
    // The publisher's window is the bound; these only stop expired messages from piling up.
    ("queue.buffering.max.messages", "1000000"),
    ("queue.buffering.max.kbytes", "262144"),
];

/// The client spends some 300 bytes on each fetched record, so a fetch's size sets peak memory.
/// A larger record still arrives whole.
const FETCH_BYTES: usize = 1 << 20;

const CONSUMER: &[(&str, &str)] = &[
    ("enable.auto.offset.store", "false"),
    ("enable.partition.eof", "true"),
    // How soon a group notices new partitions.
    ("topic.metadata.refresh.interval.ms", "30000"),
    ("check.crcs", "true"),
    ("queued.min.messages", "30000"),
    ("queued.max.messages.kbytes", "8192"),
    ("fetch.queue.backoff.ms", "5"),
    ("fetch.error.backoff.ms", "100"),
];

/// How a consumer fetches.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Learns of the end soon, at the price of frequent fetches.
    Finite,
    Endless,
    /// Asks about offsets, and fetches only a record here and there.
    Inspecting,
}

/// All but the credentials, which each new client takes from the cluster's current generation.
#[derive(Clone)]
pub struct Settings {
    pub(super) kind: RDKafkaType,
    pub(super) properties: Properties,
    pub(super) cluster: Cluster,
    pub(super) guards_sequences: bool,
}

impl Settings {
    /// How long readers wait for a transaction whose owner has crashed, until the broker next looks for such.
    pub const TRANSACTION_TIME: Duration = Duration::from_secs(5);

    fn new(cluster: &Cluster, kind: RDKafkaType, defaults: &[&[(&str, &str)]]) -> Self {
        let mut properties = Properties::default();
        COMMON.iter().chain(defaults.iter().copied().flatten()).for_each(|(name, value)| properties.set(name, value));
        properties.overlay(cluster.properties());
        Self { kind, properties, cluster: cluster.clone(), guards_sequences: false }
    }

    pub fn starting_from(mut self, address: &str) -> Self {
        self.properties.set(BROKERS, address);
        self
    }

    /// With a multiple of the usual size of a fetch, unless the user has chosen one.
    pub fn fetching(mut self, factor: usize) -> Option<Self> {
        for name in ["fetch.max.bytes", "max.partition.fetch.bytes"] {
            self.properties.set(name, factor * FETCH_BYTES);
        }
        let is_chosen = |name| self.cluster.properties().has(name);
        let sizes =
            ["fetch.max.bytes", "max.partition.fetch.bytes", "fetch.message.max.bytes", "receive.message.max.bytes"];
        (!sizes.into_iter().any(is_chosen)).then_some(self)
    }

    pub fn transactional(mut self, id: &str, time: Duration) -> Self {
        let time = self.properties.number("transaction.timeout.ms").unwrap_or(time.as_millis() as usize);
        // The client lets neither a message nor a request outlast the transaction.
        let message_time = self.properties.number("message.timeout.ms").unwrap_or(time).min(time);
        self.properties.set("transactional.id", id);
        self.properties.set("transaction.timeout.ms", time);
        self.properties.set("message.timeout.ms", message_time);
        // A transaction that follows another is told to wait for its end, and the usual wait is 100 ms.
        if !self.properties.has("retry.backoff.ms") {
            self.properties.set("retry.backoff.ms", 2);
        }
        self
    }

    /// A client that gives up on one message goes on with the next, which would then overtake it when it is sent
    /// again. This one never gives up, so its owner must drop it after the first message that outlasts its deadline.
    pub fn without_gaps(mut self) -> Self {
        // The client refuses to linger past the time-out, and should go on doing so.
        if self.properties.number("linger.ms") < self.properties.number("message.timeout.ms") {
            self.properties.set("message.timeout.ms", 0);
        }
        self
    }

    /// This client stops where it would send a stored message again under a new sequence number.
    pub fn without_doubles(mut self) -> Self {
        // It tells of that only when debugging, in a few lines for each partition.
        self.properties.set("debug", format!("eos,{}", self.properties.get("debug").unwrap_or_default()));
        Self { guards_sequences: true, ..self }
    }

    pub fn producer(cluster: &Cluster, deadline: Duration, linger: Duration, largest_message: usize) -> Self {
        let own: &[(&str, &str)] = &[
            ("linger.ms", &linger.as_millis().to_string()),
            // The publisher enforces the deadline; this stops the client from sending long after it.
            ("message.timeout.ms", &deadline.max(Duration::from_secs(1)).as_millis().to_string()),
            // Admission enforces the real limit. The slack is for the id and the framing.
            ("message.max.bytes", &(largest_message + (1 << 20)).to_string()),
        ];
        Self::new(cluster, RDKafkaType::RD_KAFKA_PRODUCER, &[PRODUCER, own])
    }

    pub fn consumer(cluster: &Cluster, pace: Pace, group: Option<&str>) -> Self {
        let pace: &[(&str, &str)] = match pace {
            Pace::Finite => &[("fetch.wait.max.ms", "5")],
            Pace::Endless => &[("fetch.wait.max.ms", "100")],
            // It talks to most brokers anyway, and connecting to all at once saves a wait of 11 ms.
            Pace::Inspecting => &[
                ("fetch.wait.max.ms", "5"),
                ("max.partition.fetch.bytes", "16384"),
                ("enable.sparse.connections", "false"),
            ],
        };
        let classic = group.is_some() && cluster.properties().has_classic_groups();
        // Kafka 4's protocol sets these on the broker, and refuses them from a client.
        let classic_group: &[(&str, &str)] = &[
            ("partition.assignment.strategy", "cooperative-sticky"),
            ("session.timeout.ms", &SESSION_MILLIS.to_string()),
            ("heartbeat.interval.ms", "1000"),
        ];
        let size: &[(&str, &str)] = &[("fetch.max.bytes", &FETCH_BYTES.to_string())];
        let defaults = [CONSUMER, size, pace, if classic { classic_group } else { &[] }];
        let mut settings = Self::new(cluster, RDKafkaType::RD_KAFKA_CONSUMER, &defaults);
        // A profile that only publishes may set these for others, and is still used to look its messages up.
        settings.properties.set("enable.auto.commit", "false");
        settings.properties.set("auto.offset.reset", "error");
        settings.properties.set("isolation.level", "read_committed");
        // This matters only to a producer, yet the client refuses a `fetch.max.bytes` that is below it.
        let fetch_bytes = settings.properties.number("fetch.max.bytes").unwrap_or(usize::MAX);
        settings.properties.set("message.max.bytes", fetch_bytes.clamp(1000, 1_000_000));
        if let Some(group) = group {
            settings.properties.set("group.id", group);
        }
        settings
    }

    /// For asking where partitions end, open transactions included. It must not be used to fetch.
    pub fn for_true_ends(cluster: &Cluster) -> Self {
        let mut settings = Self::consumer(cluster, Pace::Finite, None);
        settings.properties.set("isolation.level", "read_uncommitted");
        settings
    }

    /// Refuses a property that the client does not know, before any work starts.
    pub fn validate(&self) -> Result<()> {
        self.native(&self.cluster.credentials()).map(drop)
    }

    pub(super) fn native(&self, credentials: &Credentials) -> Result<NativeClientConfig> {
        let mut properties = self.properties.clone();
        properties.overlay(&credentials.properties);
        // The watch needs every line, at once.
        properties.set("log_level", 7);
        properties.set("log.queue", false);
        native(&properties, properties.iter())
    }
}

/// `chosen` are some of `properties`.
fn native<'a>(properties: &Properties, chosen: impl Iterator<Item = (&'a str, &'a str)>) -> Result<NativeClientConfig> {
    let config: ClientConfig =
        chosen.filter(|(name, _)| !is_own(name)).map(|(name, value)| (name.into(), value.into())).collect();
    config.create_native_config().map_err(|error| {
        let KafkaError::ClientConfig(result, detail, name, _) = error else {
            return Error::new(Code::ClientPropertyInvalid, "a client property holds a NUL");
        };
        let cause = match result {
            RDKafkaConfRes::RD_KAFKA_CONF_UNKNOWN => format!("the client has no property `{name}`"),
            // The detail quotes the value.
            _ if is_credential(&name) => format!("the client refuses the value of `{name}`"),
            _ => format!("the client refuses `{name}`: {detail}"),
        };
        Error::new(Code::ClientPropertyInvalid, cause).at(properties.place(&name))
    })
}

/// What making a client would find, one property at a time.
pub fn refused_properties(properties: &Properties) -> Vec<Error> {
    // Merely setting this one loads the library that it names.
    let harmless = properties.iter().filter(|(name, _)| *name != "plugin.library.paths");
    harmless.filter_map(|property| native(properties, std::iter::once(property)).err()).collect()
}

pub fn client_knows(name: &str) -> bool {
    let tried = ClientConfig::new().set(name, "").create_native_config();
    !matches!(tried, Err(KafkaError::ClientConfig(RDKafkaConfRes::RD_KAFKA_CONF_UNKNOWN, ..)) | Err(KafkaError::Nul(_)))
}
