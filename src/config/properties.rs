//! Client properties from the profile and from `-X`, under one name each.

use std::collections::BTreeMap;
use std::fmt;

pub const BROKERS: &str = "bootstrap.servers";

/// The client takes several names for one setting; a check must see through all of them.
const ALIASES: &[(&str, &str)] = &[
    ("metadata.broker.list", BROKERS),
    ("request.required.acks", "acks"),
    ("max.in.flight.requests.per.connection", "max.in.flight"),
    ("auto.commit.enable", "enable.auto.commit"),
    ("delivery.timeout.ms", "message.timeout.ms"),
    ("compression.codec", "compression.type"),
    ("queue.buffering.max.ms", "linger.ms"),
    ("fetch.message.max.bytes", "max.partition.fetch.bytes"),
    ("sasl.mechanisms", "sasl.mechanism"),
];

#[derive(Clone, Default)]
pub struct Properties(BTreeMap<String, String>);

impl Properties {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        // The client accepts `topic.` before any topic setting; only `topic.metadata.*` and `topic.blacklist` are names.
        let is_whole = name.starts_with("topic.metadata.") || name == "topic.blacklist";
        let name = if is_whole { name } else { name.trim_start_matches("topic.") };
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, main)| main);
        self.0.insert(name.to_owned(), value.to_string());
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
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

    pub fn brokers(&self) -> &str {
        self.get(BROKERS).unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// Shows names only, since values may be secrets.
impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
