//! `msgctl reconcile`.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::global::{Global, Reach};
use super::receipts::write_outcome;
use super::{output, report};
use crate::codec::JsonObject;
use crate::config::Job;
use crate::config::access::Action;
use crate::config::destination::Target;
use crate::credentials::Cluster;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::model::outcome::Outcome;
use crate::model::text::count;
use crate::model::time::parse_duration;
use crate::publish::Route;
use crate::run::Waits;
use crate::run::reconcile::{Finding, Reconciliation, Republish, Status};

pub const EXAMPLES: &str = "\
Exit status: 0 every status is known, 3 a republished message is rejected, 4 some status is unknown.

Examples:
  msgctl reconcile -b localhost:9092 unconfirmed.jsonl
  msgctl reconcile -b localhost:9092 unconfirmed.jsonl --republish -o json";

const MOST_ROWS: usize = 50;
const MOST_REASONS: usize = 10;
const WRITE_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The file of unconfirmed messages that `publish` has saved
    file: PathBuf,
    /// Send the messages that are proved absent, with the same ids
    #[arg(long)]
    republish: bool,
    /// How long each republished message may take
    #[arg(long, default_value = "30s", value_parser = parse_duration, value_name = "DURATION")]
    deadline: Duration,
    #[command(flatten)]
    late_writes: LateWrites,
    #[command(flatten)]
    reach: Reach,
}

#[derive(clap::Args)]
pub struct LateWrites {
    /// How long a write may take to land after its sender has stopped [default: 30s, or 45s on a replicated topic]
    #[arg(long, value_parser = parse_duration, value_name = "DURATION")]
    pub late_writes: Option<Duration>,
}

pub fn run(args: &Args, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    let waits = Waits { late_writes: args.late_writes.late_writes, timeout: args.reach.timeout };
    let mut reconciliation = Reconciliation::open(&args.file, waits, args.republish)?;
    let is_atomic = args.republish && reconciliation.has_atomic_runs();
    let mut topics = Vec::new();
    for topic in reconciliation.topics() {
        // The saved bytes have passed the codec already.
        let destination = setup.destinations.find(Target::Topic(&topic))?.without_codecs();
        setup.profile.permit(Action::Publish, &destination)?;
        let checked =
            setup.check(&if is_atomic { Job::PublishAtomically(&destination) } else { Job::Publish(&destination) })?;
        topics.push((Route { ordering: destination.ordering, ..Route::for_copies_to(&destination) }, checked));
    }
    let (mut cluster, mut failure) = (None, None);
    for (route, checked) in topics {
        let cluster = match &cluster {
            Some(cluster) => cluster,
            None => cluster.insert(Cluster::open(checked)?),
        };
        let transaction_prefix = setup.profile.transaction_prefix().map(str::to_owned);
        let terms = Republish { route, deadline: args.deadline, transaction_prefix };
        failure = reconciliation.settle(cluster, &terms.route.topic, args.republish.then_some(&terms)).err();
        match failure.take_if(|_| !reconciliation.has_findings()) {
            Some(error) => return Err(error.into()),
            None if failure.is_some() => break,
            None => {}
        }
    }

    let (mut tally, mut rows, mut pending, mut out) = (Tally::default(), Vec::new(), Vec::new(), output::stdout()?);
    let mut written = Ok(());
    reconciliation.findings(|finding| {
        tally.add(finding);
        if global.json() {
            write_json(&mut pending, finding);
        } else if rows.len() < MOST_ROWS {
            rows.push(row(finding));
        }
        if pending.len() >= WRITE_BYTES {
            written = std::mem::replace(&mut written, Ok(())).and_then(|()| out.write_all(&pending));
            pending.clear();
        }
        ControlFlow::Continue(())
    })?;
    let shown = rows.len() as u64;
    if shown > 0 {
        pending = output::table(&["LINE", "MESSAGE ID", "STATUS", "PARTITION", "OFFSET", "NOTE"], rows).into_bytes();
    }
    let written = output::unless_closed(written.and_then(|()| out.write_all(&pending)));
    if (1..tally.present + tally.absent + tally.unknown).contains(&shown) {
        log::info!("these are the first {MOST_ROWS}; -o json lists all");
    }
    let exit = tally.conclude(args.republish);
    let failed = report::errors(&Vec::from_iter(failure.into_iter().chain(written.err())));
    Ok(if exit == Exit::Done { failed } else { exit })
}

fn write_json(out: &mut Vec<u8>, Finding { line, topic, message_id, status, outcome }: &Finding<'_>) {
    let mut object = JsonObject::new(out);
    if let Some(line) = line {
        object.number("line", *line);
    }
    object.bytes("message_id", message_id.map(str::as_bytes)).string("status", status.name());
    if let Some(topic) = topic {
        object.string("topic", topic);
    }
    match (status, outcome) {
        (Status::Present((partition, offset)), _) => object.number("partition", *partition).number("offset", *offset),
        (Status::Unknown(reason), _) => object.string("reason", reason),
        (Status::Absent, Some(outcome)) => write_outcome(&mut object, None, outcome),
        (Status::Absent, None) => &mut object,
    }
    .end_line();
}

fn row(Finding { line, message_id, status, outcome, .. }: &Finding<'_>) -> Vec<String> {
    let (partition, offset, note) = match (status, outcome) {
        (Status::Present((partition, offset)), _) => (Some(partition), Some(*offset), String::new()),
        (Status::Unknown(reason), _) => (None, None, reason.to_string()),
        (_, Some(Outcome::Confirmed { partition, offset, .. })) => {
            (Some(partition), Some(*offset), "republished".into())
        }
        (_, outcome) => {
            let failure = outcome.and_then(|outcome| Some((outcome.name(), outcome.failure()?.0)));
            (None, None, failure.map(|(name, code)| format!("republish {name}: {code}")).unwrap_or_default())
        }
    };
    vec![
        output::or_dash(*line),
        output::or_dash(*message_id),
        status.name().into(),
        output::or_dash(partition),
        output::or_dash(offset),
        note,
    ]
}

#[derive(Default)]
struct Tally {
    present: u64,
    absent: u64,
    unknown: u64,
    republished: u64,
    reasons: BTreeMap<Arc<str>, u64>,
    /// For each code of a republish that failed: how many had it, and the first one's error.
    failures: BTreeMap<Code, (u64, Error)>,
    exit: Option<Exit>,
}

impl Tally {
    fn add(&mut self, finding: &Finding<'_>) {
        match finding.status {
            Status::Present(_) => self.present += 1,
            Status::Absent => self.absent += 1,
            Status::Unknown(reason) => {
                (self.unknown, self.exit) = (self.unknown + 1, Some(Exit::Ambiguous));
                if self.reasons.len() < MOST_REASONS || self.reasons.contains_key(reason) {
                    *self.reasons.entry(reason.clone()).or_default() += 1;
                }
            }
        }
        let Some(outcome) = finding.outcome else { return };
        match outcome {
            Outcome::Confirmed { .. } => self.republished += 1,
            Outcome::Rejected(_) => self.exit = self.exit.or(Some(Exit::Rejected)),
            Outcome::Ambiguous { .. } => self.exit = Some(Exit::Ambiguous),
        }
        if let Some((code, cause)) = outcome.failure() {
            self.failures.entry(code).or_insert_with(|| (0, Error::new(code, cause))).0 += 1;
        }
    }

    fn conclude(self, republishes: bool) -> Exit {
        let Self { present, absent, unknown, republished, exit, .. } = self;
        for (reason, messages) in &self.reasons {
            report::error(&Error::new(Code::AbsenceUnproven, format!("{}: {reason}", count(*messages, "message"))));
        }
        for (messages, error) in self.failures.into_values() {
            report::error(&Error { cause: format!("{}: {}", count(messages, "message"), error.cause), ..error });
        }
        if exit.is_some() || log::log_enabled!(log::Level::Info) {
            let more = match (republishes, absent) {
                (true, _) => format!("; {republished} republished"),
                (false, 0) => String::new(),
                (false, _) => "; --republish sends the absent ones".into(),
            };
            report::line(&[&format!("{present} present, {absent} absent, {unknown} unknown{more}")], |object| {
                object.string("level", "summary").number("present", present).number("absent", absent);
                object.number("unknown", unknown).number("republished", republished);
            });
        }
        exit.unwrap_or(Exit::Done)
    }
}
