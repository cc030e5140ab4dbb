//! How messages are handled, in a group or in a replay: the flags, and the job and the handler that they make.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use reqwest::header::HeaderName;

use super::coding::CodecFlags;
use super::global::{Global, positive_duration, state_folder};
use super::output;
use super::settlements::announce;
use crate::codec::Format;
use crate::config::access::Action;
use crate::config::coding::Codec;
use crate::config::destination::{Destination, Ordering, Target};
use crate::config::properties::Source as Secret;
use crate::config::{Consuming, Job as Check, Setup};
use crate::credentials::Cluster;
use crate::handler::{self, CommandLine, Endpoint, Exec, Handler, Http, Print, Setting, Workers};
use crate::model::code::Code;
use crate::model::error::{Error, Findings, Result};
use crate::model::time::parse_duration;
use crate::run::Codecs;
use crate::run::consume::{self as driver, Feed, Job, Source, Summary, Watcher};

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
enum Switch {
    On,
    Off,
}

#[derive(clap::Args)]
pub struct Handling {
    /// The command that handles messages, run as `sh -c` would run it, or an http(s) URL to POST them to
    #[arg(long, value_name = "CMD|URL")]
    handler: Option<String>,
    /// In place of a handler, print each message and commit what was written
    #[arg(long, conflicts_with_all = ["handler", "mode", "workers", "discard_exit_code", "batch", "reply_to"])]
    print: bool,
    /// With --print, print each record like this; the tokens are those of `read -f`
    #[arg(short, long, value_parser = Format::parse, requires = "print", conflicts_with = "handler", allow_hyphen_values = true)]
    format: Option<Format>,
    /// How the handler is run [default: exec]
    #[arg(long, value_enum, ignore_case = true)]
    mode: Option<Mode>,
    /// Deliveries in flight [default: 1 for exec, otherwise 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    concurrency: Option<u32>,
    /// Deliver up to N messages of one partition together, as JSON records
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    batch: Option<u32>,
    /// Publish what the handler prints or answers to this destination; with -t, a topic
    #[arg(long, value_name = "NAME")]
    pub reply_to: Option<String>,
    /// The codec of what goes to --reply-to [default: the destination's, or bytes with -t]
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        hide_possible_values = true,
        value_name = "CODEC",
        requires = "reply_to"
    )]
    reply_codec: Option<Codec>,
    /// Commit outputs, dead letters and offsets in one transaction
    #[arg(long)]
    transactional: bool,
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
    /// Serve /metrics, /healthz and /readyz at HOST:PORT, or at :PORT on every interface
    #[arg(long, value_name = "ADDR", value_parser = listen_address)]
    metrics: Option<std::vec::Vec<SocketAddr>>,
    /// Add a header to each request; may be repeated
    #[arg(long = "http-header", value_name = "NAME: VALUE")]
    http_headers: Vec<String>,
    /// Add a header whose value is a secret: NAME=env:VARIABLE, NAME=file:PATH or NAME=command:CMD
    #[arg(long = "http-header-from", value_name = "NAME=SOURCE")]
    http_secrets: Vec<String>,
    /// Trust only this CA for an https handler
    #[arg(long, value_name = "FILE")]
    http_ca: Option<PathBuf>,
}

fn discard_status(text: &str) -> Result<i32, String> {
    let status = text.parse().ok().filter(|status| (1..=255).contains(status) && ![65, 75, 126, 127].contains(status));
    status.ok_or_else(|| "it must be 1 to 255, and not 65, 75, 126 or 127, which have their own meanings".into())
}

/// `:PORT` is for every interface.
fn listen_address(text: &str) -> Result<Vec<SocketAddr>, String> {
    let full = if text.starts_with(':') { format!("0.0.0.0{text}") } else { text.to_owned() };
    full.to_socket_addrs()
        .map(Vec::from_iter)
        .map_err(|_| "write it as HOST:PORT, or as :PORT for every interface".into())
}

fn usage(cause: &str) -> Error {
    Error::new(Code::Usage, cause)
}

impl Handling {
    fn url(&self) -> Option<&str> {
        let is_url = |text: &&str| {
            text.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_lowercase()))
        };
        self.handler.as_deref().map(str::trim).filter(is_url)
    }

    pub fn check(&self) -> Result<()> {
        let (is_worker, is_http) = (self.mode == Some(Mode::Worker), self.url().is_some());
        let has_http_flag = !self.http_headers.is_empty() || !self.http_secrets.is_empty() || self.http_ca.is_some();
        Err(match self.handler.as_deref().map(str::trim) {
            // An empty command succeeds, so an unset variable in a script would acknowledge a whole topic.
            None | Some("") if !self.print => Error::new(Code::HandlerRequired, "nothing would handle the messages"),
            _ if is_http && (is_worker || self.discard_exit_code.is_some()) => {
                usage("--mode and --discard-exit-code are for a command, and the handler is a URL")
            }
            _ if has_http_flag && !is_http => usage("the --http flags need a handler that is a URL"),
            _ if self.workers.is_some() && !is_worker => {
                usage("--workers needs --mode worker; otherwise --concurrency sets how many run at once")
            }
            _ if self.discard_exit_code.is_some() && is_worker => {
                usage("--discard-exit-code is for exec; a worker answers \"discard\"")
            }
            Some(command) if self.mode.is_none() && !is_http && handler::reads_as_worker(command) => {
                Error::new(Code::HandlerIsWorker, "the handler's text has a worker's reply, and there is no --mode")
            }
            _ => return self.endpoint().map(drop),
        })
    }

    /// No error quotes the URL or a header, since either may hold a secret.
    fn endpoint(&self) -> Result<Option<Endpoint>> {
        let Some(url) = self.url() else { return Ok(None) };
        let url =
            reqwest::Url::parse(url).map_err(|fault| usage(&format!("the handler's URL is not valid: {fault}")))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(usage(
                "the handler's URL holds credentials; give an Authorization header with --http-header-from",
            ));
        }
        let name = |name: &str| HeaderName::try_from(name.trim()).ok();
        let plain = self.http_headers.iter().map(|text| {
            let header =
                text.split_once(':').and_then(|(own, value)| Some((name(own)?, Secret::Text(value.trim().into()))));
            header.ok_or_else(|| usage("--http-header takes 'NAME: VALUE'"))
        });
        let fetched = self.http_secrets.iter().map(|text| {
            let header = text.split_once('=').and_then(|(own, source)| {
                Some((
                    name(own)?,
                    match source.split_once(':')? {
                        ("env", variable) => Secret::Variable(variable.into()),
                        ("file", path) => Secret::File(path.into()),
                        ("command", command) => Secret::Command(command.into()),
                        _ => return None,
                    },
                ))
            });
            header
                .ok_or_else(|| usage("--http-header-from takes NAME=env:VARIABLE, NAME=file:PATH or NAME=command:CMD"))
        });
        Ok(Some(Endpoint { url, headers: plain.chain(fetched).collect::<Result<_>>()?, ca: self.http_ca.clone() }))
    }

    pub fn source(&self, setup: &Setup, target: Target<'_>, codecs: &CodecFlags) -> Result<Destination> {
        let mut source = setup.destinations.find(target)?;
        setup.profile.permit(Action::Consume, &source)?;
        source.ordering = self.ordering.unwrap_or(source.ordering);
        source.retry = source.retry.with(self.max_attempts, self.retry_initial, self.retry_max);
        codecs.apply_to_read(&mut source);
        if self.print {
            source.take_text_as_bytes();
        }
        Ok(source)
    }

    /// A job that has passed the startup checks, and never ends. Other names are of the same kind as `named`.
    pub fn job(
        &self,
        global: &Global,
        setup: &Setup,
        sources: &[Source],
        named: Target<'_>,
        group: &str,
        is_guaranteed: bool,
    ) -> Result<Job, Findings> {
        let mut reply_to =
            self.reply_to.as_deref().map(|name| setup.destinations.find(named.alike(name))).transpose()?;
        if let Some((destination, codec)) = reply_to.as_mut().zip(self.reply_codec) {
            (destination.value.codec, destination.value.is_guess) = (codec, false);
        }
        let (transactional, batched) = (is_guaranteed || self.transactional, self.batch.is_some());
        // Its findings are reported last: a source's own come first.
        let checked = setup.check(&reply_to.as_ref().map_or(Check::Connect, Check::Publish));
        for Source { destination: source, dead_letter, quarantine, retry_topics } in sources {
            let failure_routes: Vec<_> = dead_letter.iter().chain(quarantine).collect();
            let outputs: Vec<_> = retry_topics.iter().chain(&reply_to).collect();
            let consuming =
                Consuming { source, failure_routes: &failure_routes, outputs: &outputs, transactional, batched };
            setup.check(&Check::Consume(consuming))?;
            failure_routes.into_iter().chain(outputs).try_for_each(|route| setup.profile.permit_route(route))?;
        }
        // A lasting id lets a restart end its own open transaction at once. Any other must be this run's alone.
        let instance = setup
            .profile
            .properties
            .get("group.instance.id")
            .map_or_else(|| uuid::Uuid::new_v4().to_string(), str::to_owned);
        let prefix = setup.profile.transaction_prefix().filter(|_| transactional);
        let usual =
            if self.mode != Some(Mode::Worker) && self.url().is_none() { 1 } else { self.workers.unwrap_or(1).max(16) };
        let (codecs, feeds) = (Codecs::new(&setup.profile), Vec::from_iter(sources.iter().flat_map(Feed::all_of)));
        Ok(Job {
            setup: setup.clone(),
            cluster: Cluster::open(checked?)?,
            cluster_flags: global.cluster_flags(),
            decoders: feeds.iter().map(|feed| codecs.decoders(&feed.source.destination)).collect::<Result<_>>()?,
            feeds,
            codecs,
            group: group.to_owned(),
            names_topics: matches!(named, Target::Topic(_)),
            reply_to,
            transactional_id: prefix.map(|prefix| format!("{prefix}-{group}/{instance}")),
            is_sequential: self.print,
            replay: None,
            concurrency: if self.print { PRINT_CONCURRENCY } else { self.concurrency.unwrap_or(usual) as usize },
            batch: self.batch.map(|batch| batch as usize),
            breaker: self.breaker == Switch::On,
            max_messages: None,
            exit_at_end: false,
            start_at_latest: false,
            drain_timeout: self.drain_timeout,
            timeout: self.timeout,
            metrics: self.metrics.clone(),
            state_folder: state_folder(),
        })
    }

    pub fn run<'a>(&self, global: &Global, job: &'a Job, watcher: Option<Watcher<'a>>) -> Result<Summary> {
        global.rotate(&job.setup, &job.cluster, job.needs(), true)?;
        let sources = job.feeds.iter().map(|feed| &feed.source.destination);
        let setting = Setting {
            sources: sources
                .map(|source| handler::Source { topic: source.topic.clone(), codec: source.value.codec })
                .collect(),
            replay_id: job.replay.as_ref().map(|replay| replay.plan.replay_id.clone()),
            is_batched: job.batch.is_some(),
            reply_codec: job.reply_to.as_ref().map(|destination| destination.value.codec),
            reply_encodes_key: job.reply_to.as_ref().is_some_and(|destination| destination.key.codec.kind().is_some()),
        };
        let printer = |source: &handler::Source| output::printer(global, &source.topic, self.format.clone());
        let printers = setting.sources.iter().map(printer).collect::<Result<_>>()?;
        let command = |text| CommandLine::new(text, &job.setup.profile.secret_variables);
        let timeout = self.handler_timeout;
        // Its secrets are fetched now, so that a fault in them disturbs no group.
        let http = self.endpoint()?.map(|endpoint| Http::new(endpoint, setting.clone(), timeout)).transpose()?;
        let start_handler = || -> Result<Box<dyn Handler>> {
            Ok(match (http, &self.handler, self.mode) {
                (Some(http), ..) => Box::new(http),
                (_, None, _) => Box::new(Print::start(printers, output::stdout()?)?),
                (_, Some(text), None | Some(Mode::Exec)) => {
                    Box::new(Exec::new(command(text), setting, timeout, self.discard_exit_code))
                }
                (_, Some(text), Some(Mode::Worker)) => {
                    Box::new(Workers::start(command(text), self.workers.unwrap_or(1) as usize, setting, timeout)?)
                }
            })
        };
        driver::run(job, start_handler, |notice| announce(job, notice), watcher)
    }
}
