//! The flags that commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use crate::config::destination::Target;
use crate::config::{Job, Setup};
use crate::credentials::Cluster;
use crate::model::code::Code;
use crate::model::envelope::MAX_GROUP_BYTES;
use crate::model::error::{Error, Result};
use crate::model::text::shell_word;
use crate::model::time::{Position, parse_duration};
use crate::run::inspect::Inspector;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Output {
    /// For people
    Table,
    /// One JSON object a line
    Json,
    /// For `capabilities` only
    #[value(alias = "md")]
    Markdown,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Brokers to start from. With no --config or --profile, no configuration is read
    #[arg(
        short,
        long,
        alias = "bootstrap-server",
        global = true,
        env = "MSGCTL_BROKERS",
        hide_env_values = true,
        value_name = "HOST:PORT,..."
    )]
    brokers: Option<String>,
    /// The configuration file [default: msgctl/config.toml in the user's configuration folder]
    #[arg(long, global = true, env = "MSGCTL_CONFIG", hide_env_values = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    config: Option<OsString>,
    /// The configuration's profile to use
    #[arg(long, global = true, env = "MSGCTL_PROFILE", hide_env_values = true, value_name = "NAME")]
    profile: Option<String>,
    #[arg(skip)]
    pub profile_is_flag: bool,
    #[arg(skip)]
    pub brokers_are_flag: bool,
    /// A Java client's or kcat's properties file. With no --config or --profile, no configuration is read
    #[arg(short = 'F', global = true, value_name = "FILE")]
    pub client_file: Option<PathBuf>,
    /// A schema registry with Confluent's API
    #[arg(long, global = true, value_name = "URL")]
    pub registry: Option<String>,
    /// A librdkafka client property; may be repeated
    #[arg(short = 'X', global = true, value_name = "KEY=VALUE")]
    pub properties: Vec<String>,
    /// Allow a password without TLS, or TLS without verification
    #[arg(long, global = true)]
    pub allow_insecure: bool,
    /// The form of the output
    #[arg(
        short,
        long,
        global = true,
        value_enum,
        ignore_case = true,
        default_value = "table",
        hide_possible_values = true,
        value_name = "table|json"
    )]
    pub output: Output,
    /// The form of what goes to stderr [default: json with -o json, otherwise text]
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true, value_parser = ["text", "json"], value_name = "text|json")]
    pub log_format: Option<String>,
    /// Print only data, warnings and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Also print the client's log
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

impl Global {
    pub fn json(&self) -> bool {
        self.output == Output::Json
    }

    // An empty variable counts as unset.
    pub fn brokers(&self) -> Option<&str> {
        self.brokers.as_deref().filter(|brokers| !brokers.is_empty())
    }

    pub fn profile(&self) -> Option<&str> {
        self.profile.as_deref().filter(|name| !name.is_empty())
    }

    pub fn config(&self) -> Option<&Path> {
        self.config.as_ref().filter(|path| !path.is_empty()).map(Path::new)
    }

    /// Leaves out `-X` and an address with a user in it, since they may hold a secret.
    pub fn cluster_flags(&self) -> String {
        let (config, client_file) =
            (self.config().and_then(Path::to_str), self.client_file.as_deref().and_then(Path::to_str));
        let brokers = self.brokers().filter(|_| self.brokers_are_flag || client_file.is_none());
        let registry = self.registry.as_deref().filter(|url| !url.contains('@'));
        let given = [
            ("--config", config),
            ("--profile", self.profile()),
            ("-F", client_file),
            ("-b", brokers),
            ("--registry", registry),
        ];
        let given = given.into_iter().filter_map(|(flag, value)| Some(format!("{flag} {} ", shell_word(value?))));
        given.chain(self.allow_insecure.then(|| "--allow-insecure ".into())).collect()
    }
}

pub fn state_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("MSGCTL_STATE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("msgctl")))
}

/// What a command works on.
#[derive(Default, clap::Args)]
pub struct Named {
    /// A destination that the configuration declares
    destination: Option<String>,
    /// A topic, in place of a destination
    #[arg(short, long, conflicts_with = "destination")]
    topic: Option<String>,
}

/// How a command that only looks at the cluster, or changes a group, reaches it.
#[derive(clap::Args)]
pub struct Reach {
    /// Give up when the cluster is silent for this long
    #[arg(long, default_value = "30s", value_parser = positive_duration, value_name = "DURATION")]
    pub timeout: Duration,
}

impl Reach {
    pub fn connect(&self, setup: &Setup) -> anyhow::Result<Inspector> {
        Ok(Inspector::connect(&Cluster::open(setup.check(&Job::Administer)?)?, self.timeout)?)
    }
}

impl Named {
    pub fn given(&self) -> Option<Target<'_>> {
        self.destination.as_deref().map(Target::Name).or(self.topic.as_deref().map(Target::Topic))
    }

    /// On a terminal, a missing destination is asked for. Anywhere else it is an error.
    pub fn target(&mut self, setup: &Setup) -> Result<Target<'_>> {
        let names: Vec<_> = setup.destinations.iter().map(|destination| destination.name.as_str()).collect();
        let can_ask = !names.is_empty() && io::stdin().is_terminal() && io::stderr().is_terminal();
        if self.destination.is_none() && self.topic.is_none() && can_ask {
            let chosen = dialoguer::Select::new().with_prompt("Destination").items(&names).interact_opt();
            self.destination = chosen.ok().flatten().map(|index| names[index].to_owned());
        }
        self.given().ok_or_else(|| Error::new(Code::DestinationRequired, "no destination or topic is named"))
    }
}

pub fn positive_duration(text: &str) -> Result<Duration, String> {
    Some(parse_duration(text)?).filter(|duration| !duration.is_zero()).ok_or_else(|| "it must be above zero".into())
}

pub fn group_name(text: &str) -> Result<String, String> {
    let longest = MAX_GROUP_BYTES;
    if (1..=longest).contains(&text.len()) && !text.contains(char::is_control) {
        Ok(text.to_owned())
    } else {
        Err(format!("a group's name has 1 to {longest} bytes and no control character"))
    }
}

pub fn position(text: &str) -> Result<Position, String> {
    Position::parse(text, jiff::Timestamp::now())
}

pub fn interval(rate: &str) -> Result<Duration, String> {
    let rate = rate.parse::<f64>().ok().filter(|rate| (0.001..=1e9).contains(rate));
    rate.map(|rate| Duration::from_secs_f64(1.0 / rate))
        .ok_or_else(|| "a rate is a number of messages a second, from 0.001 to a billion".into())
}
