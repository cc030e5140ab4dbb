//! `msgctl consume`.

use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::global::{Global, Subject, group_name, positive_duration};
use super::output;
use super::settlements::{announce, conclude};
use crate::codec::Format;
use crate::config::access::Action;
use crate::config::destination::{Codec, Destination, Ordering, Target};
use crate::config::{Consuming, Job as Check, Setup};
use crate::credentials::Cluster;
use crate::handler::{CommandLine, Exec, Handler, Print, Source, Workers};
use crate::model::cluster::Need;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::time::parse_duration;
use crate::run::consume::{self as driver, Job, Summary};

pub const EXAMPLES: &str = "\
An exec handler gets the value on stdin and MSGCTL_KEY, _OFFSET, _ATTEMPT and more in its environment. Exit 0
acknowledges, 65 dead-letters, 75 waits without spending an attempt, and any other status retries.

Examples:
  msgctl consume -b localhost:9092 -t orders -g billing \\
    --handler ./bill.sh --dead-letter orders-dead
  msgctl consume orders -g billing --ordering key \\
    --mode worker --handler 'python3 -u bill.py'
  msgctl consume orders -g export --print -o json -e > orders.jsonl";

/// Printing is in order whatever the number, so it only sets the size of the writes.
const PRINT_CONCURRENCY: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Mode {
    /// Run the command for each message
    Exec,
    /// Keep the command running: a JSON record a line in, a JSON reply a line out
    Worker,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Start {
    Earliest,
    Latest,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The consumer group
    #[arg(short, long, value_parser = group_name)]
    group: String,
    /// The destination for messages that fail; with -t, a topic. With none, a failure parks its partition
    #[arg(long, value_name = "NAME")]
    dead_letter: Option<String>,
    /// Exit after settling N messages
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_messages: Option<u64>,
    /// Exit at the end as it stands at launch
    #[arg(short, long)]
    exit_at_end: bool,
    /// Where a group with no offsets starts
    #[arg(long, value_enum, ignore_case = true, default_value = "earliest")]
    start: Start,
    #[command(flatten)]
    handling: Handling,
}

/// How messages are handled, in a group or in a replay.
#[derive(clap::Args)]
pub struct Handling {
    /// The command that handles messages, run as `sh -c` would run it
    #[arg(long, value_name = "CMD")]
    handler: Option<String>,
    /// In place of a handler, print each message and commit what was written
    #[arg(long, conflicts_with_all = ["handler", "mode", "workers", "discard_exit_code"])]
    print: bool,
    /// With --print, print each record like this; the tokens are those of `read -f`
    #[arg(short, long, value_parser = Format::parse, requires = "print", conflicts_with = "handler", allow_hyphen_values = true)]
    format: Option<Format>,
    /// How the handler is run
    #[arg(long, value_enum, ignore_case = true, default_value = "exec")]
    mode: Mode,
    /// Deliveries in flight [default: 1 for exec, 16 for workers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    concurrency: Option<u32>,
    /// Worker processes [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    workers: Option<u32>,
    /// What may not be in flight together [default: the destination's, or partition]
    #[arg(long, value_enum, ignore_case = true)]
    ordering: Option<Ordering>,
    /// Attempts for each message [default: the destination's, or 10]
    #[arg(long, value_name = "N")]
    max_attempts: Option<u32>,
    /// The longest wait before the first retry; it doubles each time [default: the destination's, or 500ms]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    retry_initial: Option<Duration>,
    /// The longest wait before any retry [default: the destination's, or 30s]
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    retry_max: Option<Duration>,
    /// The exit status by which an exec handler drops a message
    #[arg(long, value_name = "STATUS", value_parser = discard_status)]
    discard_exit_code: Option<i32>,
    /// Kill a handler that takes longer over one message, and retry
    #[arg(long, default_value = "60s", value_name = "DURATION", value_parser = positive_duration)]
    handler_timeout: Duration,
    /// How long deliveries in flight may take after a signal or a rebalance
    #[arg(long, default_value = "25s", value_name = "DURATION", value_parser = positive_duration)]
    drain_timeout: Duration,
    /// Stop dead-lettering after ten failures in a row with no ack between them
    #[arg(long, value_enum, ignore_case = true, default_value = "on")]
    breaker: Switch,
    /// At startup and in a finite run, give up when the cluster is silent for this long
    #[arg(long, default_value = "30s", value_name = "DURATION", value_parser = positive_duration)]
    pub timeout: Duration,
}

fn discard_status(text: &str) -> Result<i32, String> {
    let status = text.parse().ok().filter(|status| (1..=255).contains(status) && ![65, 75, 126, 127].contains(status));
    status.ok_or_else(|| "it must be 1 to 255, and not 65, 75, 126 or 127, which have their own meanings".into())
}

pub fn run(mut args: Args, global: &Global) -> anyhow::Result<Exit> {
    let started = Instant::now();
    args.handling.check()?;
    let (setup, codec) = (global.setup()?, args.subject.codec);
    let target = args.subject.named.target(&setup)?;
    let source = args.handling.source(&setup, target, codec)?;

    // A name that the file routes to and does not declare is left to the startup checks.
    let declared = |name: &Option<String>| name.as_deref().and_then(|name| setup.destinations.get(name)).cloned();
    let dead_letter = match args.dead_letter.as_deref() {
        Some(name) => Some(setup.destinations.find(target.alike(name))?),
        None => declared(&source.dead_letter),
    };
    let quarantine = declared(&source.quarantine).or_else(|| dead_letter.clone());
    let failure_routes: Vec<&Destination> = dead_letter.iter().chain(&quarantine).collect();
    let cluster = Cluster::open(
        setup.check(&Check::Consume(Consuming { failure_routes: &failure_routes, ..Consuming::plain(&source) }))?,
    )?;
    for route in failure_routes {
        setup
            .profile
            .permit(Action::Publish, route)
            .map_err(|error| Error { cause: format!("{}, where failed messages go", error.cause), ..error })?;
    }
    let job = Job {
        dead_letter,
        quarantine,
        max_messages: args.max_messages,
        exit_at_end: args.exit_at_end,
        start_at_latest: args.start == Start::Latest,
        ..args.handling.job(global, cluster, source, &args.group)
    };
    Ok(conclude(&job, &args.handling.run(global, &setup, &job, drop)?, started.elapsed()))
}

impl Handling {
    pub fn check(&self) -> Result<()> {
        let usage = |cause| Err(Error::new(Code::Usage, cause).then("See `msgctl consume --help`."));
        match self.handler.as_deref().map(str::trim) {
            // An empty command succeeds, so an unset variable in a script would acknowledge a whole topic.
            None | Some("") if !self.print => {
                Err(Error::new(Code::HandlerRequired, "nothing would handle the messages"))
            }
            Some(url) if url.starts_with("http://") || url.starts_with("https://") => {
                Err(Error::new(Code::FeatureUnavailable, "this version has no HTTP handler")
                    .then("Use a command, such as curl --fail --data-binary @- URL."))
            }
            _ if self.workers.is_some() && self.mode != Mode::Worker => {
                usage("--workers needs --mode worker; for exec, --concurrency sets the number of processes")
            }
            _ if self.discard_exit_code.is_some() && self.mode == Mode::Worker => {
                usage("--discard-exit-code is for exec; a worker answers \"discard\"")
            }
            _ => Ok(()),
        }
    }

    pub fn source(&self, setup: &Setup, target: Target<'_>, codec: Option<Codec>) -> Result<Destination> {
        let mut source = setup.destinations.find(target)?;
        setup.profile.permit(Action::Consume, &source)?;
        source.ordering = self.ordering.unwrap_or(source.ordering);
        source.retry = source.retry.with(self.max_attempts, self.retry_initial, self.retry_max);
        source.codec = match codec.unwrap_or(source.codec) {
            // Any bytes can be printed, as `read` prints them.
            Codec::Text if self.print => Codec::Bytes,
            codec => codec,
        };
        Ok(source)
    }

    /// A job that never ends, and has nowhere to put a failure.
    pub fn job(&self, global: &Global, cluster: Cluster, source: Destination, group: &str) -> Job {
        let usual = if self.mode == Mode::Exec { 1 } else { self.workers.unwrap_or(1).max(16) };
        let (ordering, concurrency) = if self.print {
            (Ordering::None, PRINT_CONCURRENCY)
        } else {
            (source.ordering, self.concurrency.unwrap_or(usual) as usize)
        };
        Job {
            cluster,
            cluster_flags: global.cluster_flags(),
            source,
            group: group.to_owned(),
            dead_letter: None,
            quarantine: None,
            replay: None,
            ordering,
            concurrency,
            breaker: self.breaker == Switch::On,
            max_messages: None,
            exit_at_end: false,
            start_at_latest: false,
            drain_timeout: self.drain_timeout,
            timeout: self.timeout,
        }
    }

    pub fn run(&self, global: &Global, setup: &Setup, job: &Job, progress: impl FnMut(u64)) -> Result<Summary> {
        let copies = job.dead_letter.iter().chain(&job.quarantine).map(|route| Need::Write(route.topic.clone()));
        let needs = copies.chain([Need::Read(job.source.topic.clone()), Need::Join(job.group.clone())]).collect();
        global.rotate(setup, &job.cluster, needs, true)?;
        let command = |text| CommandLine::new(text, &setup.profile.secret_variables);
        let source = Source {
            topic: job.source.topic.clone(),
            values_are_json: job.source.codec == Codec::Json,
            replay_id: job.replay.as_ref().map(|replay| replay.plan.replay_id.clone()),
        };
        let printer = output::printer(global, &source.topic, self.format.clone())?;
        let start_handler = || -> Result<Box<dyn Handler>> {
            Ok(match (&self.handler, self.mode) {
                (None, _) => Box::new(Print::start(printer, source.values_are_json, output::stdout()?)?),
                (Some(text), Mode::Exec) => {
                    Box::new(Exec::new(command(text), source, self.handler_timeout, self.discard_exit_code))
                }
                (Some(text), Mode::Worker) => Box::new(Workers::start(
                    command(text),
                    self.workers.unwrap_or(1) as usize,
                    source,
                    self.handler_timeout,
                )?),
            })
        };
        driver::run(job, start_handler, |notice| announce(job, notice), progress)
    }
}
