//! `msgctl consume`.

use std::io::{self, IsTerminal};
use std::time::Instant;

use clap::ValueEnum;

use super::coding::CodecFlags;
use super::global::{Global, Named, group_name};
use super::handling::Handling;
use super::settlements::{LiveLine, conclude};
use crate::config::destination::{Destination, Guarantee, Target};
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::run::consume::{Job, Source};

pub const EXAMPLES: &str = "\
An exec handler gets the value on stdin and MSGCTL_KEY, _OFFSET, _ATTEMPT and more in its environment. Exit 0
acknowledges, 65 dead-letters, 75 waits without spending an attempt, and any other status retries.

Examples:
  msgctl consume -b localhost:9092 -t orders -g billing \\
    --handler ./bill.sh --dead-letter orders-dead
  msgctl consume orders -g billing --ordering key \\
    --mode worker --handler 'python3 -u bill.py'
  msgctl consume orders refunds -g shop --handler http://localhost:8080/events --metrics :9464
  msgctl consume orders -g pricing --transactional --handler ./price.sh --reply-to priced
  msgctl consume orders -g export --print -o json -e > orders.jsonl";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Start {
    Earliest,
    Latest,
}

#[derive(clap::Args)]
pub struct Args {
    /// Destinations that the configuration declares
    destinations: Vec<String>,
    /// A topic, in place of a destination; may be repeated
    #[arg(short, long = "topic", value_name = "TOPIC", conflicts_with = "destinations")]
    topics: Vec<String>,
    /// The consumer group
    #[arg(short, long, value_parser = group_name)]
    group: String,
    /// The destination for messages that fail; with -t, a topic. With none, a failure parks its partition
    #[arg(long, value_name = "NAME")]
    dead_letter: Option<String>,
    /// Exit after settling N messages
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_messages: Option<u64>,
    /// Exit at the end as it stands at launch
    #[arg(short, long)]
    exit_at_end: bool,
    /// Where a group with no offsets starts
    #[arg(long, value_enum, ignore_case = true, default_value = "earliest")]
    start: Start,
    /// This member's lasting name, so that a quick restart keeps its partitions
    #[arg(long, value_name = "ID", value_parser = group_name)]
    instance_id: Option<String>,
    /// How the group shares partitions; `consumer` needs Kafka 4 [default: classic]
    #[arg(long, value_name = "PROTOCOL", ignore_case = true, value_parser = ["classic", "consumer"])]
    group_protocol: Option<String>,
    #[command(flatten)]
    handling: Handling,
    #[command(flatten)]
    codecs: CodecFlags,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Exit> {
    let started = Instant::now();
    args.handling.check()?;
    let mut setup = global.setup()?;
    let protocol = args.group_protocol.as_deref().map(str::to_lowercase);
    for (name, value) in [("group.instance.id", args.instance_id.clone()), ("group.protocol", protocol)] {
        value.into_iter().for_each(|value| setup.profile.properties.set(name, value));
    }
    let mut asked = Named::default();
    let mut targets: Vec<_> = args.destinations.iter().map(|name| Target::Name(name)).collect();
    targets.extend(args.topics.iter().map(|topic| Target::Topic(topic)));
    if targets.is_empty() {
        targets.push(asked.target(&setup)?);
    }

    // A name that the file routes to and does not declare is left to the startup checks.
    let declared = |name: &Option<String>| name.as_deref().and_then(|name| setup.destinations.get(name)).cloned();
    let source = |target: &Target<'_>| {
        let destination = args.handling.source(&setup, *target, &args.codecs)?;
        let named = args.dead_letter.as_deref().map(|name| setup.destinations.find(target.alike(name))).transpose()?;
        let dead_letter = named.or_else(|| declared(&destination.dead_letter));
        let quarantine = declared(&destination.quarantine).or_else(|| dead_letter.clone());
        let retry_topics = setup.destinations.named(destination.retry_routes()).cloned().collect();
        Ok(Source { destination, dead_letter, quarantine, retry_topics })
    };
    let mut sources = targets.iter().map(source).collect::<Result<Vec<_>>>()?;
    sources.sort_by(|a, b| a.destination.topic.cmp(&b.destination.topic));
    sources.dedup_by(|a, b| a.destination.topic == b.destination.topic);
    check_together(&sources)?;
    let transactional = sources.iter().any(|source| source.destination.guarantee == Guarantee::KafkaTransaction);
    let job = Job {
        max_messages: args.max_messages,
        exit_at_end: args.exit_at_end,
        start_at_latest: args.start == Start::Latest,
        ..args.handling.job(global, &setup, &sources, targets[0], &args.group, transactional)?
    };
    if let Some(own) = job.reply_to.as_ref().filter(|own| job.feeds.iter().any(|feed| feed.topic == own.topic)) {
        let cause = format!("--reply-to names `{}`, which this run consumes", own.name);
        return Err(Error::new(Code::OutputCycle, cause).into());
    }
    let mut line = LiveLine::new(!job.is_sequential || !io::stdout().is_terminal());
    let summary = match line.is_shown() {
        true => args.handling.run(global, &job, Some(&mut |status| line.show(status))),
        false => args.handling.run(global, &job, None),
    };
    drop(line);
    Ok(conclude(&job, &summary?, started.elapsed()))
}

/// No source may take the copies of one, itself or another, or failures would go round for ever.
fn check_together(sources: &[Source]) -> Result<()> {
    for Source { destination: Destination { name, topic, .. }, .. } in sources {
        let is_fed_by =
            |other: &&Source| other.destination.topic != *topic && other.routes().any(|route| route.topic == *topic);
        let Some(other) = sources.iter().find(is_fed_by) else { continue };
        let is_retry_topic = other.retry_topics.iter().any(|route| route.topic == *topic);
        let cause = format!("`{name}` takes the failures of `{}`, which this run consumes too", other.destination.name);
        let code = if is_retry_topic { Code::RetryTopicShared } else { Code::DeadLetterCycle };
        return Err(Error::new(code, cause).then(
            "Leave it out: retry topics are consumed with their source, and dead letters in a run of their own.",
        ));
    }
    Ok(())
}
