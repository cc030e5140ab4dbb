//! Chooses a profile and merges the command line into it.

use std::collections::BTreeSet;

use super::access::Access;
use super::file::File;
use super::properties::Properties;
use super::registry;
use super::security::TOKEN_URL;
use super::table::Places;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// With no profile there is nothing to share ids with, so transactions need no set-up.
const DEFAULT_TRANSACTION_PREFIX: &str = "msgctl";

/// What flags and variables say about the cluster.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'a> {
    pub profile: Option<&'a str>,
    /// Only `--profile` on the command line lets a profile's settings go to other addresses.
    pub profile_is_flag: bool,
    /// From `-b`, `-F` and `-X`.
    pub properties: &'a Properties,
    pub allow_insecure: bool,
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

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub name: Option<String>,
    pub kind: Option<String>,
    pub properties: Properties,
    pub cluster_id: Option<String>,
    pub transaction_id_prefix: Option<String>,
    pub access: Option<Access>,
    pub approval: Approval,
    pub allow_insecure: bool,
    /// The variables that hold secrets, which no handler may inherit.
    pub secret_variables: Vec<String>,
    pub places: Places,
}

impl Profile {
    pub fn resolve(file: &File, choice: &Choice<'_>) -> Result<Self> {
        let own = choose(file, choice.profile)?;
        let mut profile = own.cloned().unwrap_or_default();
        profile.properties.overlay(choice.properties);
        profile.allow_insecure |= choice.allow_insecure;
        profile.secret_variables = file.profiles.values().flat_map(|each| each.secret_variables.clone()).collect();
        let Some(Self { name: Some(name), properties: own, .. }) = own.filter(|_| !choice.profile_is_flag) else {
            return Ok(profile);
        };
        let other = if !addresses(profile.properties.brokers()).is_subset(&addresses(own.brokers())) {
            "brokers given are not those"
        } else if profile.properties.get(TOKEN_URL) != own.get(TOKEN_URL) {
            "token endpoint given is not that"
        } else if profile.properties.get(registry::URL) != own.get(registry::URL)
            && own.sources().any(|(name, _)| registry::is_own(name))
        {
            let cause = format!("the registry given is not that of profile `{name}`");
            return Err(Error::new(Code::RegistryOverrideRefused, cause));
        } else {
            return Ok(profile);
        };
        Err(Error::new(Code::BrokerOverrideRefused, format!("the {other} of profile `{name}`")))
    }

    pub fn has_registry(&self) -> bool {
        self.properties.has(registry::URL)
    }

    pub fn transaction_prefix(&self) -> Option<&str> {
        self.transaction_id_prefix.as_deref().or(self.name.is_none().then_some(DEFAULT_TRANSACTION_PREFIX))
    }
}

pub fn addresses(brokers: &str) -> BTreeSet<&str> {
    addresses_as_written(brokers).collect()
}

pub fn addresses_as_written(brokers: &str) -> impl Iterator<Item = &str> {
    brokers.split([',', ' ']).filter(|address| !address.is_empty())
}

/// Reads `[PROTOCOL://]HOST[:PORT]`, with an IPv6 address in brackets.
pub fn host_and_port(address: &str) -> Option<(&str, u16)> {
    let (protocol, address) = address.split_once("://").unwrap_or(("ssl", address));
    let is_protocol = ["ssl", "plaintext"].contains(&protocol.to_lowercase().trim_start_matches("sasl_"));
    let (host, port) = match address.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?,
        None => address.split_at(address.find(':').unwrap_or(address.len())),
    };
    let port = if port.is_empty() { 9092 } else { port.strip_prefix(':')?.parse().ok()? };
    let is_host = host.chars().all(|each| each.is_alphanumeric() || ".-_:%".contains(each));
    (is_protocol && is_host && port > 0 && !host.is_empty()).then_some((host, port))
}

fn choose<'a>(file: &'a File, asked: Option<&str>) -> Result<Option<&'a Profile>> {
    let names = || file.profiles.keys().map(String::as_str);
    let list = || names().collect::<Vec<_>>().join(", ");
    match asked.or(file.default_profile.as_deref()) {
        Some(name) => file.profiles.get(name).map(Some).ok_or_else(|| {
            Error::new(
                Code::ProfileNotFound,
                format!("no profile is named `{name}`; the configuration has [{}]", list()),
            )
            .suggest(name, names())
            .at(file.places.of("default_profile").filter(|_| asked.is_none()))
        }),
        None if file.profiles.len() <= 1 => Ok(file.profiles.values().next()),
        None => {
            let names = list();
            Err(Error::new(
                Code::ProfileRequired,
                format!("the configuration has several profiles ({names}) and no default"),
            ))
        }
    }
}
