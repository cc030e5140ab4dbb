//! The flags that every command takes, and the way from them to a configuration and a destination.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;

use crate::config::destination::{Codec, Destinations, Target};
use crate::config::file::File;
use crate::config::profile::{Choice, Profile};
use crate::config::{Job, Setup};
use crate::model::code::Code;
use crate::model::envelope::MAX_GROUP_BYTES;
use crate::model::error::{Error, Result};
use crate::model::text::shell_word;
use crate::model::time::parse_duration;
use crate::run::inspect::Inspector;

const MAX_TEXT_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Output {
    /// For people
    Table,
    /// One JSON object a line
    Json,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Brokers to start from. With no --config or --profile, no configuration is read
    #[arg(short, long, global = true, env = "MSGCTL_BROKERS", hide_env_values = true, value_name = "HOST:PORT,...")]
    brokers: Option<String>,
    /// The configuration file [default: msgctl/config.toml in the user's configuration folder]
    #[arg(long, global = true, env = "MSGCTL_CONFIG", hide_env_values = true, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    config: Option<OsString>,
    /// The configuration's profile to use
    #[arg(long, global = true, env = "MSGCTL_PROFILE", hide_env_values = true, value_name = "NAME")]
    profile: Option<String>,
    #[arg(skip)]
    pub profile_is_flag: bool,
    /// A librdkafka client property; may be repeated
    #[arg(short = 'X', global = true, value_name = "KEY=VALUE")]
    properties: Vec<String>,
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
    output: Output,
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

    pub fn setup(&self) -> Result<Setup> {
        let split =
            |text: &String| text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned()));
        // The argument is not quoted, since it may be a secret.
        let properties = self
            .properties
            .iter()
            .map(split)
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| Error::new(Code::Usage, "-X takes KEY=VALUE"))?;
        let file = self.file()?;
        let choice = Choice {
            profile: self.profile.as_deref().filter(|name| !name.is_empty()),
            profile_is_flag: self.profile_is_flag,
            brokers: self.brokers.as_deref().filter(|brokers| !brokers.is_empty()),
            properties: &properties,
        };
        Ok(Setup { profile: Profile::resolve(&file, &choice)?, destinations: Destinations::new(&file) })
    }

    /// Leaves `-X` out, since it may hold a secret.
    pub fn cluster_flags(&self) -> String {
        let config = self.config.as_ref().map(|path| path.to_string_lossy().into_owned());
        let given = [("--config", &config), ("--profile", &self.profile), ("-b", &self.brokers)];
        given
            .into_iter()
            .filter_map(|(flag, value)| {
                Some(format!("{flag} {} ", shell_word(value.as_ref().filter(|value| !value.is_empty())?)))
            })
            .collect()
    }

    fn file(&self) -> Result<File> {
        let is_given = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.is_empty());
        if let Some(path) = self.config.as_ref().filter(|path| !path.is_empty()) {
            return load(Path::new(path));
        }
        if is_given(&self.brokers) && !is_given(&self.profile) {
            return Ok(File::default());
        }
        let usual = dirs::config_dir().map(|folder| folder.join("msgctl/config.toml"));
        usual.filter(|path| path.exists()).map_or_else(|| Ok(File::default()), |path| load(&path))
    }
}

fn load(path: &Path) -> Result<File> {
    File::parse(&read_text(path, Code::ConfigUnreadable)?, &path.display().to_string())
}

/// A file that people write, in whichever encoding its byte order mark names.
pub fn read_text(path: &Path, code: Code) -> Result<String> {
    let (name, mut text) = (path.display(), String::new());
    std::fs::File::open(path)
        .and_then(|file| DecodeReaderBytes::new(file).take(MAX_TEXT_BYTES + 1).read_to_string(&mut text))
        .map_err(|error| Error::new(code, format!("cannot read {name}: {error}")))?;
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(Error::new(code, format!("{name} is larger than 32 MiB")));
    }
    Ok(text)
}

pub fn state_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("MSGCTL_STATE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("msgctl")))
}

/// What a command works on.
#[derive(clap::Args)]
pub struct Named {
    /// A destination that the configuration declares
    destination: Option<String>,
    /// A topic, in place of a destination
    #[arg(short, long, conflicts_with = "destination")]
    topic: Option<String>,
}

/// What a command works on, and how it takes its values.
#[derive(clap::Args)]
pub struct Subject {
    #[command(flatten)]
    pub named: Named,
    /// What values must be [default: the destination's, or text with -t]
    #[arg(long, value_enum, ignore_case = true)]
    pub codec: Option<Codec>,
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
        Ok(Inspector::connect(&setup.check(&Job::Administer)?, self.timeout)?)
    }
}

impl Named {
    /// On a terminal, a missing destination is asked for. Anywhere else it is an error.
    pub fn target(&mut self, setup: &Setup) -> Result<Target<'_>> {
        let names: Vec<_> = setup.destinations.iter().map(|destination| destination.name.as_str()).collect();
        let can_ask = !names.is_empty() && io::stdin().is_terminal() && io::stderr().is_terminal();
        if self.destination.is_none() && self.topic.is_none() && can_ask {
            let chosen = dialoguer::Select::new().with_prompt("Destination").items(&names).interact_opt();
            self.destination = chosen.ok().flatten().map(|index| names[index].to_owned());
        }
        let named = self.destination.as_deref().map(Target::Name).or(self.topic.as_deref().map(Target::Topic));
        named.ok_or_else(|| Error::new(Code::DestinationRequired, "no destination or topic is named"))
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
