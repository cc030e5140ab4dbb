//! The client properties for each role: msgctl's defaults, overlaid with the user's.

use std::time::Duration;

use rdkafka::ClientConfig;
use rdkafka::config::{NativeClientConfig, RDKafkaLogLevel};
use rdkafka::error::KafkaError;
use rdkafka::types::{RDKafkaConfRes, RDKafkaType};

use crate::config::Cluster;
use crate::config::properties::Properties;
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
    ("batch.num.messages", "2000"),
    // The publisher's window is the bound; these only stop expired messages from piling up.
    ("queue.buffering.max.messages", "1000000"),
    ("queue.buffering.max.kbytes", "262144"),
];

const CONSUMER: &[(&str, &str)] = &[
    ("enable.auto.commit", "false"),
    ("enable.auto.offset.store", "false"),
    ("auto.offset.reset", "error"),
    ("isolation.level", "read_committed"),
    ("enable.partition.eof", "true"),
    // How soon a group notices new partitions.
    ("topic.metadata.refresh.interval.ms", "30000"),
    ("check.crcs", "true"),
    // The client spends some 300 bytes on each fetched record, so a fetch's size sets peak memory.
    // A larger record still arrives whole.
    ("fetch.max.bytes", "1048576"),
    ("queued.min.messages", "30000"),
    ("queued.max.messages.kbytes", "8192"),
    ("fetch.queue.backoff.ms", "5"),
    ("fetch.error.backoff.ms", "100"),
];

/// Kafka 4's protocol sets these on the broker, and refuses them from a client.
const CLASSIC_GROUP: &[(&str, &str)] = &[
    ("partition.assignment.strategy", "cooperative-sticky"),
    // How long a killed member holds its partitions.
    ("session.timeout.ms", "10000"),
    ("heartbeat.interval.ms", "1000"),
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

#[derive(Clone, Debug)]
pub struct Settings {
    pub(super) kind: RDKafkaType,
    pub(super) properties: Properties,
    pub(super) cluster_id: Option<String>,
}

impl Settings {
    fn new(cluster: &Cluster, kind: RDKafkaType, defaults: &[&[(&str, &str)]]) -> Self {
        let mut properties = Properties::default();
        let defaults = COMMON.iter().chain(defaults.iter().copied().flatten()).copied();
        for (name, value) in defaults.chain(cluster.properties().iter()) {
            properties.set(name, value);
        }
        // The built-in OpenSSL does not know where this system keeps its CA certificates. A CA that the
        // user names must be the only one.
        if !properties.iter().any(|(name, _)| name.starts_with("ssl.ca.")) {
            properties.set("ssl.ca.location", "probe");
        }
        Self { kind, properties, cluster_id: cluster.id().map(str::to_owned) }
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
        let classic = group.is_some() && cluster.properties().is_unset_or("group.protocol", &["classic"]);
        let defaults = [CONSUMER, pace, if classic { CLASSIC_GROUP } else { &[] }];
        let mut settings = Self::new(cluster, RDKafkaType::RD_KAFKA_CONSUMER, &defaults);
        // A profile may allow automatic commits for others; no client here ever makes one.
        settings.properties.set("enable.auto.commit", "false");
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
        self.native().map(drop)
    }

    pub(super) fn native(&self) -> Result<(ClientConfig, NativeClientConfig)> {
        let mut config: ClientConfig =
            self.properties.iter().map(|(name, value)| (name.into(), value.into())).collect();
        config.set_log_level(if log::log_enabled!(log::Level::Debug) {
            RDKafkaLogLevel::Debug
        } else {
            RDKafkaLogLevel::Emerg
        });
        let native = config.create_native_config().map_err(|error| {
            // The error's own text quotes the value, which may be a secret.
            let cause = match error {
                KafkaError::ClientConfig(RDKafkaConfRes::RD_KAFKA_CONF_UNKNOWN, _, name, _) => {
                    format!("the client has no property `{name}`")
                }
                KafkaError::ClientConfig(_, _, name, _) if name.starts_with("sasl.") || name.starts_with("ssl.") => {
                    format!("the client refuses the value of `{name}`")
                }
                KafkaError::ClientConfig(_, detail, name, _) => format!("the client refuses `{name}`: {detail}"),
                _ => "a client property holds a NUL".to_owned(),
            };
            Error::new(Code::ClientPropertyInvalid, cause)
        })?;
        Ok((config, native))
    }
}
