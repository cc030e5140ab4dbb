//! `msgctl dlq list` and `dlq redrive`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStringExt;
use std::time::Duration;

use serde_json::{Value, json};

use super::change::ChangeArgs;
use super::coding::{self, CodecFlags};
use super::global::{Global, Named, Reach, group_name, interval, position, state_folder};
use super::output::{self, or_dash};
use super::picture::picture;
use crate::codec::{JsonObject, escape_remaining_controls};
use crate::config::access::Action;
use crate::config::destination::Destination;
use crate::config::{Job, Setup};
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Findings, Result};
use crate::model::letter::without_numbers;
use crate::model::time::Position;
use crate::run::change::{AuditLog, Selection};
use crate::run::inspect::Inspector;
use crate::run::{Codecs, Sieve};

pub const EXAMPLES: &str = "\
Examples:
  msgctl dlq list orders-dead --summary
  msgctl dlq list orders-dead --from 2h -o json
  msgctl dlq redrive orders-dead --matching 'timed out' --rate 100 --approve";

/// A table is held in memory, so it has a limit; JSON is a stream.
const MOST_ROWS: usize = 10_000;
const MOST_REASON_CHARACTERS: usize = 100;

#[derive(clap::Args)]
pub struct Choice {
    #[command(flatten)]
    named: Named,
    /// Only letters from here on: an offset, a date and time, or an age
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    from: Option<Position>,
    /// Only letters before this
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    until: Option<Position>,
    /// Only these partitions of the dead-letter topic
    #[arg(short, long = "partition", value_delimiter = ',', value_name = "N,...")]
    partitions: Vec<i32>,
    /// Only letters with this key
    #[arg(short, long, allow_hyphen_values = true)]
    key: Option<OsString>,
    /// Only letters that this group gave up on
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
    /// Only letters whose code or reason contains this text
    #[arg(long, value_name = "TEXT")]
    matching: Option<String>,
    /// Only letters that this jq program passes, given each as `dlq list -o json` prints it
    #[arg(long, value_name = "JQ", value_parser = coding::filter)]
    filter: Option<String>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Each dead letter's origin and reason
    List {
        #[command(flatten)]
        choice: Choice,
        /// As --until
        #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true, conflicts_with = "until")]
        to: Option<Position>,
        /// Count them by origin, code and reason
        #[arg(long)]
        summary: bool,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        codecs: CodecFlags,
    },
    /// Send dead letters back where they came from, behind a plan and an approval
    #[command(group = clap::ArgGroup::new("choice").multiple(true).args(["destination", "topic", "from", "until", "partitions", "key", "group", "matching", "filter", "to"]).conflicts_with("plan"))]
    Redrive {
        #[command(flatten)]
        choice: Choice,
        /// Send them to this destination instead; with -t, a topic
        #[arg(long, value_name = "NAME")]
        to: Option<String>,
        /// Send at most N messages a second
        #[arg(long = "rate", value_name = "N", value_parser = interval)]
        interval: Option<Duration>,
        #[command(flatten)]
        change: ChangeArgs,
        #[command(flatten)]
        codecs: CodecFlags,
    },
}

impl Choice {
    /// Naming a source means its own letters in its dead-letter destination.
    fn selection(&mut self, setup: &Setup) -> Result<(Destination, Selection)> {
        let named = setup.destinations.find(self.named.target(setup)?)?;
        let takes_letters =
            setup.destinations.iter().any(|source| source.failure_routes().any(|route| route == named.name));
        let grave = named
            .failure_routes()
            .next()
            .filter(|_| !takes_letters)
            .and_then(|name| setup.destinations.get(name))
            .cloned();
        if let Some(other) =
            named.quarantine.as_ref().filter(|other| grave.as_ref().is_some_and(|grave| grave.name != **other))
        {
            log::warn!("what `{}` could not decode is in `{other}`, which is not covered here", named.name);
        }
        let (origin_topic, grave) = (grave.is_some().then(|| named.topic.clone()), grave.unwrap_or(named));
        let (from, until) = (self.from.unwrap_or(Position::Earliest), self.until.unwrap_or(Position::Latest));
        from.check_before(until)?;
        let (partitions, key, matching) =
            (self.partitions.clone(), self.key.clone().map(OsString::into_vec), self.matching.clone());
        let selection = Selection {
            topic: grave.topic.clone(),
            partitions,
            from,
            until,
            key,
            matching,
            origin_topic,
            origin_group: self.group.clone(),
            sieves: Vec::new(),
        };
        Ok((grave, selection))
    }

    /// A letter is decoded as its source's messages are. JSON stays under `value` unless a flag or the filter asks.
    fn sieves(
        &self,
        setup: &Setup,
        grave: &Destination,
        flags: &CodecFlags,
        timeout: Duration,
    ) -> Result<Vec<(Option<String>, Sieve)>, Findings> {
        let (codecs, filter) = (Codecs::new(&setup.profile), self.filter.as_deref());
        let sources =
            setup.destinations.iter().filter(|source| source.failure_routes().any(|route| route == grave.name));
        let sieve = |(origin, source): (Option<String>, &Destination)| {
            let mut letters = Destination::undeclared(&grave.topic);
            for (own, coding) in [(&mut letters.key, &source.key), (&mut letters.value, &source.value)] {
                if coding.codec.is_binary() {
                    *own = coding.clone();
                }
            }
            flags.apply_to_read(&mut letters);
            Ok((origin, coding::sieve((setup, &codecs), &mut letters, filter, Some(timeout))?))
        };
        sources.map(|source| (Some(source.topic.clone()), source)).chain([(None, grave)]).map(sieve).collect()
    }
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    match command {
        Command::List { mut choice, to, summary, reach, codecs } => {
            choice.until = choice.until.or(to);
            setup.check(&Job::Administer)?;
            let (grave, mut selection) = choice.selection(&setup)?;
            setup.profile.permit(Action::Consume, &grave)?;
            // A table shows no value, and must not need a registry at a bad time.
            if (global.json() && !summary) || choice.filter.is_some() || choice.key.is_some() || codecs.is_given() {
                selection.sieves = choice.sieves(&setup, &grave, &codecs, reach.timeout)?;
            }
            let show = match (summary, global.json()) {
                (true, _) => summarize,
                (false, true) => stream,
                (false, false) => tabulate,
            };
            show(&reach.connect(&setup)?, &mut selection, global)?;
            Ok(Exit::Done)
        }
        Command::Redrive { mut choice, to, interval, mut change, codecs } => {
            change.interval = interval;
            setup.check(&Job::Redrive)?;
            let timeout = change.reach.timeout;
            change.run(global, &setup, "dlq redrive", None, picture, |inspector| {
                let (grave, mut selection) = choice.selection(&setup)?;
                setup.profile.permit(Action::Administer, &grave)?;
                if choice.filter.is_some() || choice.key.is_some() {
                    let first = |Findings(mut all)| all.swap_remove(0);
                    selection.sieves = choice.sieves(&setup, &grave, &codecs, timeout).map_err(first)?;
                }
                let named = choice.named.target(&setup)?;
                let is_known =
                    |name: &str| inspector.topics.contains_key(name) || setup.destinations.get(name).is_some();
                if to.as_deref().is_some_and(|to| position(to).is_ok() && !is_known(to)) {
                    return Err(Error::new(Code::Usage, "here --to names where the letters go")
                        .then("End the range with --until."));
                }
                let to = to.map(|name| setup.destinations.find(named.alike(&name))).transpose()?;
                if to.as_ref().is_some_and(|to| to.topic == grave.topic) {
                    return Err(Error::new(Code::DeadLetterCycle, "--to names the dead-letter topic itself")
                        .then("Name another, or leave --to out."));
                }
                inspector.plan_redrive(&mut selection, to.map(|to| to.topic), &AuditLog::in_folder(state_folder())?)
            })
        }
    }
}

fn brief(reason: Option<&str>) -> String {
    format!("{:.MOST_REASON_CHARACTERS$}", or_dash(reason.and_then(|reason| reason.lines().next())))
}

fn time(millis: i64) -> String {
    or_dash(jiff::Timestamp::from_millisecond(millis).ok().map(|time| time.strftime("%FT%TZ")))
}

fn stream(inspector: &Inspector, selection: &mut Selection, _: &Global) -> Result<()> {
    let (mut out, mut line, mut written) = (io::BufWriter::new(output::stdout()?), Vec::new(), Ok(()));
    let terminal = out.get_ref().is_terminal();
    let topic = selection.topic.clone();
    inspector.letters(selection, |record, forms, origin| {
        line.clear();
        JsonObject::new(&mut line).record(&topic, record, forms).value("origin", &json!(origin)).end_line();
        if terminal {
            escape_remaining_controls(&mut line, 0);
        }
        written = out.write_all(&line);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    output::unless_closed(written.and_then(|()| out.flush()))
}

fn tabulate(inspector: &Inspector, selection: &mut Selection, _: &Global) -> Result<()> {
    let mut rows = Vec::new();
    inspector.letters(selection, |record, _, origin| {
        if rows.len() == MOST_ROWS {
            log::warn!("only the first {MOST_ROWS} are shown; --summary counts them all, and -o json lists them all");
            return ControlFlow::Break(());
        }
        let key = record.body.key.map(|key| format!("{:.40}", String::from_utf8_lossy(key)));
        let source =
            origin.topic.map(|topic| format!("{topic}:{}@{}", or_dash(origin.partition), or_dash(origin.offset)));
        let place = format!("{}@{}", record.partition, record.offset);
        rows.push(vec![
            place,
            time(record.timestamp),
            or_dash(key),
            or_dash(source),
            or_dash(origin.group),
            or_dash(origin.code),
            brief(origin.reason.as_deref()),
        ]);
        ControlFlow::Continue(())
    })?;
    output::print(&output::table(&["LETTER", "DIED", "KEY", "ORIGIN", "GROUP", "CODE", "REASON"], rows))
}

fn summarize(inspector: &Inspector, selection: &mut Selection, global: &Global) -> Result<()> {
    let mut kinds = BTreeMap::new();
    inspector.letters(selection, |record, _, origin| {
        let mut kind = (origin.topic, origin.group, origin.code, without_numbers(&brief(origin.reason.as_deref())));
        if kinds.len() >= MOST_ROWS && !kinds.contains_key(&kind) {
            kind = (None, None, None, "(others)".into());
        }
        let (count, first, last) = kinds.entry(kind).or_insert((0u64, record.timestamp, record.timestamp));
        (*count, *first, *last) = (*count + 1, record.timestamp.min(*first), record.timestamp.max(*last));
        ControlFlow::Continue(())
    })?;
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|(_, (count, ..))| std::cmp::Reverse(*count));
    let entries: Vec<Value> = kinds
        .into_iter()
        .map(|((topic, group, code, reason), (count, first, last))| {
            json!({ "count": count, "topic": topic, "group": group, "code": code, "reason": reason, "first": time(first), "last": time(last) })
        })
        .collect();
    let fields = ["count", "topic", "group", "code", "reason", "first", "last"];
    output::print(&if global.json() {
        format!("{}\n", json!({ "reasons": entries }))
    } else {
        output::table_of(&fields, &entries)
    })
}
