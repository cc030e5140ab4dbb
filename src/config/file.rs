//! The configuration file as written.

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU16};
use std::time::Duration;

use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::destination::{Codec, Guarantee, Ordering, parse_max_payload};
use super::profile::Approval;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::time::parse_duration;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct File {
    pub default_profile: Option<String>,
    pub profiles: BTreeMap<String, Profile>,
    pub destinations: BTreeMap<String, Destination>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Profile {
    pub kind: Option<String>,
    pub brokers: Vec<String>,
    pub cluster_id: Option<String>,
    #[serde(deserialize_with = "approval")]
    pub approval: Approval,
    pub producer: Producer,
    pub consumer: Consumer,
    pub access: Access,
    // Left unparsed, so that no message about these can quote a secret.
    pub security: Option<IgnoredAny>,
    pub registry: Option<IgnoredAny>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Producer {
    #[serde(deserialize_with = "word_or_number")]
    pub acks: Option<String>,
    pub idempotence: Option<bool>,
    pub transaction_id_prefix: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Consumer {
    pub auto_commit: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Access {
    pub publish: Option<Vec<String>>,
    pub consume: Vec<String>,
    pub administer: Vec<String>,
    pub undeclared_topics: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Destination {
    pub topic: String,
    #[serde(default, deserialize_with = "keyword")]
    pub codec: Option<Codec>,
    pub schema: Option<String>,
    #[serde(default, deserialize_with = "size")]
    pub max_payload: Option<usize>,
    #[serde(default, deserialize_with = "keyword")]
    pub ordering: Option<Ordering>,
    #[serde(default, deserialize_with = "keyword")]
    pub guarantee: Option<Guarantee>,
    pub dead_letter: Option<String>,
    pub quarantine: Option<String>,
    #[serde(default)]
    pub retry: Retry,
    #[serde(default)]
    pub topology: Topology,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Retry {
    pub max_attempts: Option<u32>,
    #[serde(deserialize_with = "duration")]
    pub initial: Option<Duration>,
    #[serde(deserialize_with = "duration")]
    pub max: Option<Duration>,
    pub via: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Topology {
    pub partitions: Option<NonZeroU16>,
    pub replication: Option<NonZeroU8>,
    pub config: BTreeMap<String, toml::Value>,
}

impl File {
    /// An error gives the line's number but never its text, which may hold a secret.
    pub fn parse(text: &str, path: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|byte| *byte == b'\n').count();
            let message = error.message().trim_end();
            let cause = format!("{path}, line {line}: {message}");
            let mut quoted = message.split('`').skip(1).step_by(2);
            match quoted.next() {
                Some(key) if message.starts_with("unknown field") => {
                    Error::new(Code::ConfigUnknownKey, cause).suggest(key, quoted)
                }
                _ => Error::new(Code::ConfigInvalid, cause),
            }
        })
    }
}

fn word_or_number<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    match toml::Value::deserialize(input)? {
        toml::Value::String(word) => Ok(Some(word)),
        toml::Value::Integer(number) => Ok(Some(number.to_string())),
        other => Err(D::Error::custom(format!("expected a string, not a value of type {}", other.type_str()))),
    }
}

fn approval<'de, D: Deserializer<'de>>(input: D) -> Result<Approval, D::Error> {
    let written = toml::Value::deserialize(input)?;
    let command = written.as_table().filter(|table| table.len() == 1).and_then(|table| table.get("command")?.as_str());
    match (written.as_str().map(str::to_lowercase).as_deref(), command) {
        (Some("operator"), _) => Ok(Approval::Operator),
        (Some("plan"), _) => Ok(Approval::Plan),
        (Some("deny"), _) => Ok(Approval::Deny),
        // An empty command would succeed, and so approve everything.
        (_, Some(command)) if !command.trim().is_empty() => Ok(Approval::Command(command.to_owned())),
        _ => Err(D::Error::custom(r#"approval is "operator", "plan", "deny" or { command = "..." }"#)),
    }
}

fn parsed<'de, D: Deserializer<'de>, T>(
    input: D,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    word_or_number(input)?.map(|text| parse(&text).map_err(D::Error::custom)).transpose()
}

fn duration<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Duration>, D::Error> {
    parsed(input, parse_duration)
}

fn size<'de, D: Deserializer<'de>>(input: D) -> Result<Option<usize>, D::Error> {
    parsed(input, parse_max_payload)
}

/// Takes the same words as the matching flag, in any letter case.
fn keyword<'de, D: Deserializer<'de>, T: clap::ValueEnum>(input: D) -> Result<Option<T>, D::Error> {
    parsed(input, |word| {
        T::from_str(&word.replace('_', "-"), true).map_err(|_| {
            let known = T::value_variants().iter().filter_map(T::to_possible_value);
            let known: Vec<_> = known.map(|value| value.get_name().to_owned()).collect();
            format!("`{word}` is not one of {}", known.join(", "))
        })
    })
}
