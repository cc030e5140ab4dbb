//! The configuration file's keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::de::DeValue;

use super::access::Access;
use super::coding::{Codec, Coding, SchemaFile};
use super::destination::{DEFAULT_MAX_PAYLOAD, Destination, Topology, parse_max_payload};
use super::profile::{Approval, Profile};
use super::properties::{BROKERS, Properties, Source};
use super::registry;
use super::security::{self, Form};
use super::table::{self, Places, Table, keyword, number, scalar, switch, text, texts};
use crate::model::error::Error;
use crate::model::time::parse_duration;

#[derive(Debug, Default)]
pub struct File {
    pub default_profile: Option<String>,
    pub profiles: BTreeMap<String, Profile>,
    pub destinations: BTreeMap<String, Destination>,
    pub places: Places,
}

impl File {
    /// Gives what could be read, beside the keys at fault, so that one run reports everything.
    pub fn parse(source: &str, path: &Path) -> Result<(Self, Vec<Error>), Vec<Error>> {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = absolute.parent().unwrap_or(&absolute);
        table::parse(&path.display().to_string(), source, |root| Self {
            default_profile: root.get("default_profile", text),
            profiles: root.table("profiles", |all| all.sections(|name, table| profile(name, table, folder))),
            destinations: root
                .table("destinations", |all| all.sections(|name, table| destination(name, table, folder))),
            places: root.places.clone(),
        })
    }
}

fn profile(name: &str, table: &mut Table<'_>, folder: &Path) -> Profile {
    let mut properties = Properties::default();
    for (name, value, place) in table.table("properties", Table::settings) {
        properties.insert(&name, Source::Text(value), place);
    }
    // `user:password@host` is a common mistake.
    let brokers = table.hidden("brokers", texts).map(|brokers| brokers.join(","));
    let (acks, idempotence, transaction_id_prefix) = table.table("producer", |table| {
        (table.get("acks", scalar), table.get("idempotence", switch), table.get("transaction_id_prefix", text))
    });
    let auto_commit = table.table("consumer", |table| table.get("auto_commit", switch));
    for (key, property, value) in [
        ("brokers", BROKERS, brokers),
        ("producer.acks", "acks", acks),
        ("producer.idempotence", "enable.idempotence", idempotence.map(|on| on.to_string())),
        ("consumer.auto_commit", "enable.auto.commit", auto_commit.map(|on| on.to_string())),
    ] {
        if let Some(value) = value {
            properties.insert(property, Source::Text(value), table.place(key));
        }
    }
    let credentials = |keys: &'static [(&str, &str, Form)], table: &mut Table<'_>, properties: &mut Properties| {
        for (key, property, form) in keys {
            if let Some((property, source)) = table.hidden(key, |value| credential(value, property, form, folder)) {
                properties.insert(property, source, table.place(key));
            }
        }
    };
    let allow_insecure = table.table("security", |table| {
        credentials(security::KEYS, table, &mut properties);
        table.get("allow_insecure", switch).unwrap_or_default()
    });
    table.table("registry", |table| credentials(registry::KEYS, table, &mut properties));
    let sources = properties.sources().map(|(_, source)| source);
    Profile {
        name: Some(name.to_owned()),
        kind: table.get("kind", text),
        cluster_id: table.get("cluster_id", text),
        approval: table.hidden("approval", approval).unwrap_or_default(),
        access: Some(table.table("access", |table| Access {
            publish: table.get("publish", texts),
            consume: table.get("consume", texts),
            administer: table.get("administer", texts),
            undeclared_topics: table.get("undeclared_topics", switch).unwrap_or_default(),
        })),
        secret_variables: sources.filter_map(Source::variable).map(str::to_owned).collect(),
        properties,
        transaction_id_prefix,
        allow_insecure,
        places: table.places.clone(),
    }
}

fn destination(name: &str, table: &mut Table<'_>, folder: &Path) -> Destination {
    if !table.has("topic") {
        table.refuse(table.place("topic"), "topic", "a destination needs it");
    }
    let defaults = Destination::undeclared(&table.get("topic", text).unwrap_or_else(|| "unnamed".into()));
    let max_payload = table.get("max_payload", |value| parse_max_payload(&scalar(value)?));
    let duration = |value: &DeValue<'_>| parse_duration(&scalar(value)?);
    let (retry, retry_via) = table.table("retry", |table| {
        let attempts = table.get("max_attempts", number("that is not negative"));
        let retry = defaults.retry.with(attempts, table.get("initial", duration), table.get("max", duration));
        (retry, table.get("via", texts).unwrap_or_default())
    });
    Destination {
        name: name.to_owned(),
        declared: true,
        value: coding(table, ["codec", "schema", "subject", "schema_id", "message_type"], Codec::Json, folder),
        key: coding(
            table,
            ["key_codec", "key_schema", "key_subject", "key_schema_id", "key_message_type"],
            Codec::Bytes,
            folder,
        ),
        id_place: table.get("schema_id_in", keyword).unwrap_or_default(),
        max_payload: max_payload.unwrap_or(DEFAULT_MAX_PAYLOAD),
        limit_is_declared: max_payload.is_some(),
        ordering: table.get("ordering", keyword).unwrap_or(defaults.ordering),
        guarantee: table.get("guarantee", keyword).unwrap_or(defaults.guarantee),
        dead_letter: table.get("dead_letter", text),
        quarantine: table.get("quarantine", text),
        retry,
        retry_via,
        topology: table.table("topology", |table| Topology {
            partitions: table.get("partitions", number("from 1 to 65535")),
            replication: table.get("replication", number("from 1 to 255")),
            config: table.table("config", Table::settings).into_iter().map(|(name, value, _)| (name, value)).collect(),
        }),
        places: table.places.clone(),
        ..defaults
    }
}

fn coding(table: &mut Table<'_>, keys: [&'static str; 5], default: Codec, folder: &Path) -> Coding {
    let [codec, schema, subject, schema_id, message_type] = keys;
    let codec = table.get(codec, keyword);
    let schema =
        table.get(schema, |value| path(value, folder)).map(|path| SchemaFile::new(path, codec.or(Some(default))));
    let codec = codec.or(schema.as_ref().map(SchemaFile::codec)).unwrap_or(default);
    Coding {
        schema,
        subject: table.get(subject, text),
        schema_id: table.get(schema_id, number("that is not negative")),
        message_type: table.get(message_type, text),
        ..Coding::plain(codec)
    }
}

/// Relative to the configuration's folder, or after `~/` to the user's.
fn path(value: &DeValue<'_>, folder: &Path) -> Result<PathBuf, String> {
    let written = text(value)?;
    Ok(match written.strip_prefix("~/").zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(written),
    })
}

/// The one key of a table such as `{ env = "NAME" }`, with its value.
fn only_entry<'a>(value: &'a DeValue<'a>) -> Option<(&'a str, &'a DeValue<'a>)> {
    let (key, inner) = value.as_table().filter(|table| table.len() == 1)?.iter().next()?;
    // An empty command would succeed, and so approve everything.
    inner.get_ref().as_str().filter(|text| !text.trim().is_empty()).map(|_| (&**key.get_ref(), inner.get_ref()))
}

fn secret(value: &DeValue<'_>, folder: &Path) -> Result<Source, String> {
    match (value.as_str(), only_entry(value)) {
        (Some(literal), _) => Ok(Source::Text(literal.to_owned())),
        (_, Some(("env", name))) => text(name).map(Source::Variable),
        (_, Some(("file", file))) => path(file, folder).map(Source::File),
        (_, Some(("command", command))) => text(command).map(Source::Command),
        _ => Err(r#"expected a string in quotes, { env = "..." }, { file = "..." } or { command = "..." }"#.into()),
    }
}

fn credential<'a>(
    value: &DeValue<'_>,
    property: &'a str,
    form: &'a Form,
    folder: &Path,
) -> Result<(&'a str, Source), String> {
    let location = |path: PathBuf| (property, Source::Text(path.display().to_string()));
    Ok(match form {
        Form::Text => (property, Source::Text(text(value)?)),
        Form::Secret => (property, secret(value, folder)?),
        Form::Path => location(path(value, folder)?),
        Form::Switch { on, off } => (property, Source::Text((*if switch(value)? { on } else { off }).to_owned())),
        Form::PathOrPem(inline) => match secret(value, folder)? {
            Source::Text(written) if !written.contains("-----BEGIN") => location(path(value, folder)?),
            Source::File(path) => location(path),
            source => (inline, source),
        },
    })
}

fn approval(value: &DeValue<'_>) -> Result<Approval, String> {
    match (value.as_str().map(str::to_lowercase).as_deref(), only_entry(value)) {
        (Some("operator"), _) => Ok(Approval::Operator),
        (Some("plan"), _) => Ok(Approval::Plan),
        (Some("deny"), _) => Ok(Approval::Deny),
        (_, Some(("command", command))) => text(command).map(Approval::Command),
        _ => Err(r#"expected "operator", "plan", "deny" or { command = "..." }"#.into()),
    }
}
