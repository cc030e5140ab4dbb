//! Flags in, tables or JSON out. The only part that prints.

mod audit;
mod capabilities;
mod change;
mod coding;
mod completions;
mod consume;
mod control;
mod demo;
mod dlq;
mod doctor;
mod global;
mod groups;
mod handling;
mod init;
mod inputs;
mod listing;
mod offsets;
mod output;
mod picture;
mod publish;
mod read;
mod receipts;
mod reconcile;
mod replay;
mod report;
mod settlements;
mod topics;
mod topology;
mod validate;

use std::time::Instant;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use global::{Global, Output};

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
    #[command(after_help = publish::EXAMPLES, alias = "produce")]
    Publish(Box<publish::Args>),
    /// Find out whether unconfirmed messages are stored, and send the absent ones again
    #[command(after_help = reconcile::EXAMPLES)]
    Reconcile(reconcile::Args),
    /// Deliver messages to a handler in a group, with retries and dead letters
    #[command(after_help = consume::EXAMPLES)]
    Consume(Box<consume::Args>),
    /// Ask a running consume what it holds; pause and resume it
    #[command(subcommand, after_help = control::EXAMPLES)]
    Control(control::Command),
    /// Print or search a range, without joining a group or committing
    #[command(after_help = read::EXAMPLES)]
    Read(Box<read::Args>),
    /// List, describe and delete consumer groups
    #[command(subcommand, after_help = groups::EXAMPLES)]
    Groups(groups::Command),
    /// List and describe topics
    #[command(subcommand, after_help = topics::EXAMPLES)]
    Topics(topics::Command),
    /// Reset, undo and export a group's offsets
    #[command(subcommand, after_help = offsets::EXAMPLES)]
    Offsets(offsets::Command),
    /// Process a past range again, in a temporary group
    #[command(subcommand, after_help = replay::EXAMPLES)]
    Replay(Box<replay::Command>),
    /// See why messages died, and send them back
    #[command(subcommand, after_help = dlq::EXAMPLES)]
    Dlq(Box<dlq::Command>),
    /// Compare declared destinations with the cluster, and create missing topics
    #[command(subcommand, after_help = topology::EXAMPLES)]
    Topology(topology::Command),
    /// The changes that were made from this machine
    #[command(after_help = audit::EXAMPLES)]
    Audit(audit::Args),
    /// Run every startup check on every profile; --live adds the cluster's side
    #[command(after_help = validate::EXAMPLES)]
    Validate(validate::Args),
    /// Find out why a connection fails, step by step
    #[command(after_help = doctor::EXAMPLES)]
    Doctor(doctor::Args),
    /// What a profile and a destination can promise; check a document's claims
    #[command(after_help = capabilities::EXAMPLES)]
    Capabilities(capabilities::Args),
    /// Write a first configuration, by questions or from -F
    #[command(after_help = init::EXAMPLES)]
    Init(init::Args),
    /// See the main job on an embedded broker, with no set-up
    #[command(after_help = demo::EXAMPLES)]
    Demo(demo::Args),
    /// Print a shell's completions
    #[command(after_help = "Examples:\n  msgctl completions bash > ~/.local/share/bash-completion/completions/msgctl")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The definitions that the help, the man pages and the completions come from.
pub fn command() -> clap::Command {
    Cli::command().mut_subcommands(|family| match family.get_after_help().cloned() {
        Some(examples) => family.mut_subcommands(|member| member.after_help(examples.clone())),
        None => family,
    })
}

pub fn main() -> Exit {
    let called = Instant::now();
    completions::answer_shell();
    let parsed = command().try_get_matches().and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (Cli { command, mut global }, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return report::usage(&error),
    };
    let is_flag = |name| matches.value_source(name) == Some(clap::parser::ValueSource::CommandLine);
    (global.profile_is_flag, global.brokers_are_flag) = (is_flag("profile"), is_flag("brokers"));
    report::start(&global);
    let result = match command {
        Command::Capabilities(args) => capabilities::run(&args, &global),
        _ if global.output == Output::Markdown => {
            Err(Error::new(Code::Usage, "only `capabilities` prints Markdown").into())
        }
        Command::Validate(args) => validate::run(&args, &global),
        Command::Doctor(args) => doctor::run(args, &global),
        Command::Init(args) => init::run(args, &global),
        Command::Publish(args) => publish::run(*args, &global, called),
        Command::Reconcile(args) => reconcile::run(&args, &global),
        Command::Consume(args) => consume::run(*args, &global),
        Command::Control(command) => control::run(command, &global),
        Command::Read(args) => read::run(*args, &global),
        Command::Groups(command) => groups::run(command, &global),
        Command::Topics(command) => topics::run(command, &global),
        Command::Offsets(command) => offsets::run(command, &global),
        Command::Replay(command) => replay::run(*command, &global),
        Command::Dlq(command) => dlq::run(*command, &global),
        Command::Topology(command) => topology::run(command, &global),
        Command::Audit(args) => audit::run(&args, &global),
        Command::Demo(args) => demo::run(&args),
        Command::Completions { shell } => completions::print(shell),
    };
    result.unwrap_or_else(|error| report::failure(&error))
}
