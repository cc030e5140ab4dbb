//! Chooses a profile and merges the command line into it.

use std::collections::BTreeSet;

use super::file::{self, File};
use super::properties::{BROKERS, Properties};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// What flags and variables say about the cluster.
#[derive(Debug)]
pub struct Choice<'a> {
    pub profile: Option<&'a str>,
    /// Only `--profile` on the command line lets a profile's settings go to other brokers.
    pub profile_is_flag: bool,
    pub brokers: Option<&'a str>,
    pub properties: &'a [(String, String)],
}

/// Who may approve a planned change.
#[derive(Clone, Debug, Default)]
pub enum Approval {
    #[default]
    Operator,
    Plan,
    Command(String),
    Deny,
}

#[derive(Debug, Default)]
pub struct Profile {
    pub name: Option<String>,
    pub kind: Option<String>,
    pub properties: Properties,
    pub cluster_id: Option<String>,
    pub access: Option<file::Access>,
    pub approval: Approval,
    pub has_security_table: bool,
}

impl Profile {
    pub fn resolve(file: &File, choice: &Choice<'_>) -> Result<Self> {
        let mut profile =
            choose(file, choice.profile)?.map_or_else(Self::default, |(name, written)| Self::declared(name, written));
        let own_brokers = profile.properties.brokers().to_owned();
        if let Some(brokers) = choice.brokers {
            profile.properties.set(BROKERS, brokers);
        }
        for (name, value) in choice.properties {
            profile.properties.set(name, value);
        }
        if let Some(name) = &profile.name
            && !choice.profile_is_flag
            && !addresses(profile.properties.brokers()).is_subset(&addresses(&own_brokers))
        {
            return Err(Error::new(
                Code::BrokerOverrideRefused,
                format!("the brokers given are not those of profile `{name}`"),
            ));
        }
        Ok(profile)
    }

    fn declared(name: &str, written: &file::Profile) -> Self {
        let mut properties = Properties::default();
        properties.set(BROKERS, written.brokers.join(","));
        for (property, value) in [
            ("acks", written.producer.acks.clone()),
            ("enable.idempotence", written.producer.idempotence.map(|on| on.to_string())),
            ("enable.auto.commit", written.consumer.auto_commit.map(|on| on.to_string())),
        ] {
            if let Some(value) = value {
                properties.set(property, value);
            }
        }
        Self {
            name: Some(name.to_owned()),
            kind: written.kind.clone(),
            properties,
            cluster_id: written.cluster_id.clone(),
            access: Some(written.access.clone()),
            approval: written.approval.clone(),
            has_security_table: written.security.is_some(),
        }
    }
}

pub fn addresses(brokers: &str) -> BTreeSet<&str> {
    brokers.split([',', ' ']).filter(|address| !address.is_empty()).collect()
}

/// Reads `[PROTOCOL://]HOST[:PORT]`, with an IPv6 address in brackets.
pub fn host_and_port(address: &str) -> Option<(&str, u16)> {
    let address = address.rsplit("://").next()?;
    let (host, port) = match address.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?,
        None => address.split_at(address.find(':').unwrap_or(address.len())),
    };
    let port = if port.is_empty() { 9092 } else { port.strip_prefix(':')?.parse().ok()? };
    (port > 0 && !host.is_empty() && !host.contains('@')).then_some((host, port))
}

fn choose<'a>(file: &'a File, asked: Option<&str>) -> Result<Option<(&'a String, &'a file::Profile)>> {
    let names = || file.profiles.keys().map(String::as_str);
    let list = || names().collect::<Vec<_>>().join(", ");
    match asked.or(file.default_profile.as_deref()) {
        Some(name) => file.profiles.get_key_value(name).map(Some).ok_or_else(|| {
            Error::new(
                Code::ProfileNotFound,
                format!("no profile is named `{name}`; the configuration has [{}]", list()),
            )
            .suggest(name, names())
        }),
        None if file.profiles.len() <= 1 => Ok(file.profiles.first_key_value()),
        None => {
            let names = list();
            Err(Error::new(
                Code::ProfileRequired,
                format!("the configuration has several profiles ({names}) and no default"),
            ))
        }
    }
}
