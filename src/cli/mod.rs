//! Flags in, tables or JSON out. The only part that prints.

mod consume;
mod demo;
mod global;
mod output;
mod publish;
mod read;
mod receipts;
mod report;
mod settlements;

use std::io::Write;
use std::time::Instant;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::model::code::Exit;
use global::Global;

const EXAMPLES: &str = "\
Examples:
  msgctl demo
  msgctl publish -b localhost:9092 -t orders -K '\\t' < orders.tsv
  msgctl consume -b localhost:9092 -t orders -g billing --handler ./bill.sh
  msgctl read -b localhost:9092 -t orders -o json";

/// Publish to, read and consume from Apache Kafka, with outcomes you can trust
#[derive(Parser)]
#[command(name = "msgctl", version, after_help = EXAMPLES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// Send messages with a deadline, and learn for each whether it is stored
    #[command(after_help = publish::EXAMPLES)]
    Publish(publish::Args),
    /// Deliver messages to a handler in a group, with retries and dead letters
    #[command(after_help = consume::EXAMPLES)]
    Consume(consume::Args),
    /// Print or search a range, without joining a group or committing
    #[command(after_help = read::EXAMPLES)]
    Read(read::Args),
    /// See the main job on an embedded broker, with no set-up
    #[command(after_help = demo::EXAMPLES)]
    Demo(demo::Args),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  msgctl completions bash > ~/.local/share/bash-completion/completions/msgctl")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The definitions that the help, the man pages and the completions come from.
pub fn command() -> clap::Command {
    Cli::command()
}

pub fn main() -> Exit {
    let called = Instant::now();
    let parsed = command().try_get_matches().and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (Cli { command, mut global }, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return report::usage(&error),
    };
    global.profile_is_flag = matches.value_source("profile") == Some(clap::parser::ValueSource::CommandLine);
    report::start(&global);
    let result = match command {
        Command::Publish(args) => publish::run(args, &global, called),
        Command::Consume(args) => consume::run(args, &global),
        Command::Read(args) => read::run(args, &global),
        Command::Demo(args) => demo::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|error| report::failure(&error))
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "msgctl", &mut script);
    output::unless_closed(output::stdout()?.write_all(&script))?;
    Ok(Exit::Done)
}
