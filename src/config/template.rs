//! Writes a first configuration.

use std::fmt::Write;

use super::profile::addresses;
use super::properties::{BROKERS, Properties, Source};
use super::security::{Form, KEYS, OAUTH_METHOD, SYSTEM_CAS};

pub struct First<'a> {
    pub profile: &'a str,
    pub properties: &'a Properties,
    pub allow_insecure: bool,
    /// Each gets a destination of its own name.
    pub topics: &'a [String],
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}

impl First<'_> {
    pub fn text(&self) -> String {
        let (profile, mut rest) = (format!("profiles.{}", key(self.profile)), self.properties.clone());
        let brokers = Vec::from_iter(addresses(rest.brokers()).into_iter().map(quoted)).join(", ");
        rest.retain(|name| name != BROKERS && name != OAUTH_METHOD);
        let mut text = format!(
            "# `msgctl validate` checks this file, and `msgctl doctor` the connection.\n\n\
             [{profile}]\nbrokers = [{brokers}]\n\
             # cluster_id = \"...\"   # refuse any other cluster; `msgctl doctor` shows the id\n\
             approval = \"operator\"  # who may approve a change; or \"plan\", \"deny\", {{ command = \"...\" }}\n"
        );
        let (mut security, registry) = (lines(KEYS, &mut rest), lines(super::registry::KEYS, &mut rest));
        if self.allow_insecure {
            security += "allow_insecure = true\n";
        }
        if !security.is_empty() {
            let _ = write!(
                text,
                "\n# A secret is a string, {{ env = \"NAME\" }}, {{ file = \"PATH\" }} or {{ command = \"...\" }}.\n\
                 [{profile}.security]\n{security}"
            );
        }
        if !registry.is_empty() {
            let _ = write!(text, "\n[{profile}.registry]\n{registry}");
        }
        if rest.iter().next().is_some() {
            let _ = write!(text, "\n# librdkafka's own properties.\n[{profile}.properties]\n");
            rest.iter().for_each(|(name, value)| text += &format!("{} = {}\n", key(name), quoted(value)));
        }
        let _ = write!(
            text,
            "\n# Destinations by name, with * and ?.\n[{profile}.access]\npublish = [\"*\"]\n\
             consume = [\"*\"]           # consume, read, replay and dlq list\n\
             administer = []           # offset resets, redrives and topology apply\n\
             undeclared_topics = {:<5} # whether -t may name a topic that no destination declares\n",
            self.topics.is_empty()
        );
        let options = "# ordering = \"key\"        # or \"partition\" (default), \"destination\", \"none\"\n\
                       # dead_letter = \"NAME\"    # another destination, for messages that fail\n";
        for topic in self.topics {
            let _ = write!(
                text,
                "\n[destinations.{}]\ntopic = {}\ncodec = \"text\"            # or \"json\", \"avro\", \"protobuf\", \"bytes\"\n{options}",
                key(topic),
                quoted(topic)
            );
        }
        if self.topics.is_empty() {
            text += "\n# A destination names a topic and its rules.\n# [destinations.orders]\n# topic = \"shop.orders.v1\"\n";
            text += options;
        }
        text
    }
}

/// Takes from `rest` what it writes.
fn lines(keys: &[(&str, &str, Form)], rest: &mut Properties) -> String {
    let mut lines = String::new();
    for (key, property, form) in keys {
        let name = match form {
            Form::PathOrPem(inline) if rest.has(inline) => inline,
            _ => property,
        };
        let value = match (rest.source(name), form) {
            (None, _) => continue,
            (Some(Source::Variable(name)), _) => format!("{{ env = {} }}", quoted(name)),
            (Some(Source::File(path)), _) => format!("{{ file = {} }}", quoted(&absolute(&path.to_string_lossy()))),
            (Some(Source::Command(command)), _) => format!("{{ command = {} }}", quoted(command)),
            (Some(Source::Text(_)), Form::Switch { on, .. }) => rest.is_unset_or(name, &[on, "t", "1"]).to_string(),
            (Some(Source::Text(path)), Form::Path | Form::PathOrPem(_)) if name == property => match &**path {
                SYSTEM_CAS => String::new(),
                _ => quoted(&absolute(path)),
            },
            (Some(Source::Text(text)), _) => quoted(text),
        };
        if !value.is_empty() {
            let _ = writeln!(lines, "{key} = {value}");
        }
        rest.retain(|other| other != *name);
    }
    lines
}

/// A path in the configuration is relative to it, and the one given was relative to the working folder.
fn absolute(path: &str) -> String {
    let is_own = path.starts_with("~/");
    std::path::absolute(path)
        .ok()
        .filter(|_| !is_own)
        .map_or_else(|| path.to_owned(), |path| path.display().to_string())
}
