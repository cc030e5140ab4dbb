//! `msgctl init`.

use std::io::{self, Write};
use std::path::Path;

use super::global::Global;
use crate::config::Setup;
use crate::config::destination::Destinations;
use crate::config::file::File;
use crate::config::profile::Profile;
use crate::config::properties::{BROKERS, Properties, Source};
use crate::config::security::*;
use crate::config::template::First;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Findings, Result};
use crate::run::{create_private, refused_properties};

pub const EXAMPLES: &str = "\
With -b or -F, nothing is asked. The file goes to --config, or to the user's configuration folder.

Examples:
  msgctl init
  msgctl init -F client.properties --profile prod -t orders";

#[derive(clap::Args)]
pub struct Args {
    /// Declare a destination for this topic; may be repeated
    #[arg(short, long = "topic", value_name = "TOPIC")]
    topics: Vec<String>,
}

pub fn run(Args { mut topics }: Args, global: &Global) -> anyhow::Result<Exit> {
    let path = global
        .config_path()
        .ok_or_else(|| Error::new(Code::Usage, "there is no home folder").then("Give --config FILE."))?;
    let exists = || Error::new(Code::ConfigExists, format!("{} exists, and is never overwritten", path.display()));
    if path.symlink_metadata().is_ok() {
        return Err(exists().into());
    }
    let (mut properties, findings) = global.overrides()?;
    if !findings.is_empty() {
        return Err(Findings(findings).into());
    }
    if !global.names_a_cluster() {
        interview(&mut properties, &mut topics)?;
    }
    // Here a finding still has its line in the file that -F names.
    let profile =
        Profile { properties: properties.clone(), allow_insecure: global.allow_insecure, ..Profile::default() };
    check_profile(profile, Destinations::default())?;
    topics.sort();
    topics.dedup();
    let profile = global.profile().unwrap_or("default");
    let text =
        First { profile, properties: &properties, allow_insecure: global.allow_insecure, topics: &topics }.text();
    check(&text, &path)?;
    create_private(&path, text.as_bytes()).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => exists(),
        _ => Error::new(Code::OutputFailed, format!("cannot write {}: {error}", path.display())),
    })?;
    log::info!("wrote {}, which only you can read; `msgctl doctor` tries the connection", path.display());
    log::info!("it permits no changes yet: to create topics or move offsets, fill in its `administer` list");
    Ok(Exit::Done)
}

/// Nothing is written that `validate` would refuse. Lines are left out, since their file does not exist.
fn check(text: &str, path: &Path) -> Result<(), Findings> {
    let (file, _) = File::parse(text, path).map_err(Findings)?;
    let checked =
        file.profiles.values().try_for_each(|profile| check_profile(profile.clone(), Destinations::new(&file)));
    checked.map_err(|Findings(findings)| Findings(findings.into_iter().map(|error| error.at(None)).collect()))
}

fn check_profile(profile: Profile, destinations: Destinations) -> Result<(), Findings> {
    let setup = Setup { profile, destinations };
    let findings = [setup.check_all(), refused_properties(&setup.profile.properties)].concat();
    if findings.is_empty() { Ok(()) } else { Err(Findings(findings)) }
}

/// Asks where each secret is kept, and never for the secret.
fn interview(properties: &mut Properties, topics: &mut Vec<String>) -> Result<()> {
    properties.set(BROKERS, ask("Brokers, with commas between them", "localhost:9092")?);
    let protocol = choose("Security", &["plaintext", "ssl", "sasl_ssl"])?;
    let mut text = |property, question| {
        let answer = ask(question, "")?;
        if !answer.is_empty() {
            properties.set(property, &answer);
        }
        Ok::<_, Error>(!answer.is_empty())
    };
    if protocol != "plaintext" {
        text(CA, "The CA's certificate file (none: the system's CAs)")?;
    }
    if protocol == "ssl" && text(CERTIFICATE, "The client's certificate file (none: no mutual TLS)")? {
        text(KEY, "Its key file")?;
    }
    if protocol == "sasl_ssl" {
        let mechanism = choose("Mechanism", &["scram-sha-512", "scram-sha-256", "plain", "oauthbearer"])?;
        let variable = |question, usual| ask(question, usual).map(Source::Variable);
        let (property, source) = if mechanism != "oauthbearer" {
            text(USERNAME, "User name")?;
            (PASSWORD, variable("The variable that holds the password", "KAFKA_PASSWORD")?)
        } else if text(TOKEN_URL, "The token endpoint's URL (none: a command prints the token)")? {
            text(CLIENT_ID, "Client id")?;
            (CLIENT_SECRET, variable("The variable that holds the client secret", "KAFKA_CLIENT_SECRET")?)
        } else {
            (TOKEN, Source::Command(ask("That command", "")?))
        };
        properties.insert(property, source, None);
        properties.set(MECHANISM, mechanism);
    }
    if protocol != "plaintext" {
        properties.set(PROTOCOL, protocol);
    }
    if topics.is_empty() {
        let answer = ask("Topics to declare, with commas between them (none: any topic by -t)", "")?;
        topics.extend(answer.split([',', ' ']).filter(|topic| !topic.is_empty()).map(str::to_owned));
    }
    Ok(())
}

/// A plain line, because an editing prompt ignores Ctrl-D and takes no answers from a pipe.
fn ask(question: &str, usual: &str) -> Result<String> {
    let (mut typed, hint) = (String::new(), if usual.is_empty() { String::new() } else { format!(" [{usual}]") });
    match write!(io::stderr(), "{question}{hint}: ").and_then(|()| io::stdin().read_line(&mut typed)) {
        Ok(1..) => Ok(Some(typed.trim()).filter(|typed| !typed.is_empty()).unwrap_or(usual).to_owned()),
        _ => {
            let _ = writeln!(io::stderr());
            Err(Error::new(Code::Usage, "the input ended before the questions did, and nothing was written")
                .then("Answer them all, or give -b or -F."))
        }
    }
}

fn choose(question: &str, choices: &[&'static str]) -> Result<&'static str> {
    loop {
        let answer = ask(&format!("{question} ({})", choices.join(", ")), choices[0])?;
        match choices.iter().find(|choice| choice.eq_ignore_ascii_case(&answer)) {
            Some(choice) => return Ok(choice),
            None if io::IsTerminal::is_terminal(&io::stdin()) => {}
            None => return Err(Error::new(Code::Usage, format!("{question} is one of {}", choices.join(", ")))),
        }
    }
}
