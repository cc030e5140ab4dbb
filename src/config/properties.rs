//! Client properties from the profile, `-F` and `-X`, under one name each.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::security::{self, MECHANISM, PROTOCOL};
use crate::model::error::Place;

pub const BROKERS: &str = "bootstrap.servers";
/// How long a killed member holds its partitions, under the classic protocol.
pub const SESSION_MILLIS: usize = 10_000;

/// The two clients take several names for one setting; a check must see through all of them.
const ALIASES: &[(&str, &str)] = &[
    ("metadata.broker.list", BROKERS),
    ("request.required.acks", "acks"),
    ("max.in.flight.requests.per.connection", "max.in.flight"),
    ("auto.commit.enable", "enable.auto.commit"),
    ("delivery.timeout.ms", "message.timeout.ms"),
    ("compression.codec", "compression.type"),
    ("queue.buffering.max.ms", "linger.ms"),
    ("fetch.message.max.bytes", "max.partition.fetch.bytes"),
    ("message.send.max.retries", "retries"),
    ("sasl.mechanisms", MECHANISM),
    ("ssl.truststore.location", security::CA),
    ("ssl.truststore.certificates", security::CA_PEM),
    ("ssl.keystore.certificate.chain", security::CERTIFICATE_PEM),
    ("ssl.keystore.key", security::KEY_PEM),
    ("sasl.oauthbearer.client.credentials.client.id", security::CLIENT_ID),
    ("sasl.oauthbearer.client.credentials.client.secret", security::CLIENT_SECRET),
];

/// Two ways to give one thing, of which the later replaces the earlier.
const RIVALS: &[[&str; 2]] = &[
    [security::CA, security::CA_PEM],
    [security::CERTIFICATE, security::CERTIFICATE_PEM],
    [security::KEY, security::KEY_PEM],
];

/// What does not look like one may be a part of a secret, and is never quoted.
pub fn is_name(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

/// Where a value comes from. Only a secret has any source but its text.
#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Text(String),
    Variable(String),
    File(PathBuf),
    Command(String),
}

impl Source {
    pub fn variable(&self) -> Option<&str> {
        if let Self::Variable(name) = self { Some(name) } else { None }
    }

    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

pub fn main_name(name: &str) -> &str {
    // The client accepts `topic.` before any topic setting; only `topic.metadata.*` and `topic.blacklist` are names.
    let is_whole = name.starts_with("topic.metadata.") || name == "topic.blacklist";
    let name = if is_whole { name } else { name.trim_start_matches("topic.") };
    ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, main)| main)
}

#[derive(Clone, Default)]
pub struct Properties(BTreeMap<String, (Source, Option<Arc<Place>>)>);

impl Properties {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.insert(name, Source::Text(value.to_string()), None);
    }

    pub fn insert(&mut self, name: &str, mut source: Source, place: Option<Arc<Place>>) {
        let name = main_name(name);
        if let Source::Text(value) = &mut source {
            match name {
                PROTOCOL => *value = value.trim().to_lowercase().replace('-', "_"),
                // Heroku's scheme, which says no more than the protocol does.
                BROKERS => *value = value.replace("kafka+ssl://", "").replace("kafka://", ""),
                MECHANISM => *value = value.trim().to_uppercase().replace('_', "-").replace("KERBEROS", "GSSAPI"),
                // Java turns the check off with an empty value.
                security::VERIFY_HOSTNAME if value.trim().is_empty() => *value = "none".into(),
                _ => {}
            }
        }
        for rival in RIVALS.iter().filter(|rivals| rivals.contains(&name)).flatten() {
            self.0.remove(*rival);
        }
        self.0.insert(name.to_owned(), (source, place));
    }

    pub fn overlay(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, (source, place))| self.insert(name, source.clone(), place.clone()));
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| keep(name));
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn source(&self, name: &str) -> Option<&Source> {
        self.0.get(name).map(|(source, _)| source)
    }

    /// `None` also for a secret that has yet to be fetched.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.source(name)?.text()
    }

    /// The line that set it, if a file did.
    pub fn place(&self, name: &str) -> Option<Arc<Place>> {
        self.0.get(name)?.1.clone()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.trim().parse().ok()
    }

    /// Whether the property is unset or has one of these values. Checks list the safe values,
    /// so that a spelling that they do not know is refused.
    pub fn is_unset_or(&self, name: &str, values: &[&str]) -> bool {
        self.get(name).is_none_or(|value| values.iter().any(|known| known.eq_ignore_ascii_case(value.trim())))
    }

    pub fn acks_all(&self) -> bool {
        self.is_unset_or("acks", &["all", "-1"])
    }

    pub fn idempotent(&self) -> bool {
        self.is_unset_or("enable.idempotence", &["true", "t", "1"])
    }

    pub fn compresses(&self) -> bool {
        !self.is_unset_or("compression.type", &["none"])
    }

    pub fn has_classic_groups(&self) -> bool {
        self.is_unset_or("group.protocol", &["classic"])
    }

    pub fn commits_manually(&self) -> bool {
        self.is_unset_or("enable.auto.commit", &["false", "f", "0"])
    }

    pub fn protocol(&self) -> &str {
        self.get(PROTOCOL).unwrap_or("plaintext")
    }

    pub fn uses_tls(&self) -> bool {
        self.protocol().ends_with("ssl")
    }

    /// The SASL mechanism, if the protocol has one. Both clients take Kerberos where none is named.
    pub fn mechanism(&self) -> Option<&str> {
        self.protocol().starts_with("sasl").then(|| self.get(MECHANISM).unwrap_or("GSSAPI"))
    }

    pub fn verifies_certificate(&self) -> bool {
        self.is_unset_or(security::VERIFY, &["true", "t", "1"])
    }

    pub fn verifies_hostname(&self) -> bool {
        self.is_unset_or(security::VERIFY_HOSTNAME, &["https"])
    }

    pub fn brokers(&self) -> &str {
        self.get(BROKERS).unwrap_or_default()
    }

    pub fn sources(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.0.iter().map(|(name, (source, _))| (name.as_str(), source))
    }

    /// Those whose values are at hand.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sources().filter_map(|(name, source)| Some((name, source.text()?)))
    }
}

/// Shows names only, since values may be secrets.
impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
