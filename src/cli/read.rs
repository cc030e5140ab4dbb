//! `msgctl read`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use indicatif::ProgressBar;
use memchr::memmem::Finder;

use super::global::{Global, Subject, group_name, positive_duration};
use super::{output, report};
use crate::codec::{self, Format, Printer};
use crate::config::Job;
use crate::config::access::Action;
use crate::config::destination::Codec;
use crate::credentials::Cluster;
use crate::handler::is_closed;
use crate::model::cluster::Need;
use crate::model::code::{Code, Exit};
use crate::model::envelope;
use crate::model::record::Record;
use crate::model::time::Position;
use crate::run::read::{self as driver, Begin, Query, Sink};

pub const EXAMPLES: &str = "\
A position is earliest, latest, an offset, a date and time (UTC unless it has a zone), or an age such as 2h.

Examples:
  msgctl read -b localhost:9092 -t orders --tail 5 -o json
  msgctl read orders --from '2027-01-01 09:00' --to 1h --grep refund
  msgctl read orders -g billing --count
  msgctl read orders --from latest --follow -f '%p@%o %k %s\\n'";

const WRITE_BYTES: usize = 64 << 10;
const RECORDS_PER_PROGRESS: u64 = 4096;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("begin").args(["from", "group", "tail"]))]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// Where to start [default: earliest]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    from: Option<Position>,
    /// Where to stop, exclusive [default: the end as it stands at launch]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    to: Option<Position>,
    /// Start at this group's offsets, without joining it
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
    /// Start N records before the end of each partition
    #[arg(long, value_name = "N")]
    tail: Option<u32>,
    /// Read only these partitions
    #[arg(short, long = "partition", value_delimiter = ',', value_name = "N,...")]
    partitions: Vec<i32>,
    /// Keep waiting for new records
    #[arg(long, conflicts_with_all = ["to", "count"])]
    follow: bool,
    /// Stop after N matching records
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_messages: Option<u64>,
    /// Print only the number of matching records
    #[arg(long, conflicts_with = "format")]
    count: bool,
    /// Only records with this key
    #[arg(short, long, allow_hyphen_values = true)]
    key: Option<OsString>,
    /// Only records whose value contains this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    grep: Option<OsString>,
    /// Only records with this message id
    #[arg(long)]
    id: Option<String>,
    /// Print each record like this: %s value, %k key, %S %K their lengths, %t topic, %p partition, %o offset, %T timestamp, %h headers, %i id
    #[arg(short, long, value_parser = Format::parse, allow_hyphen_values = true)]
    format: Option<Format>,
    /// Use no codec
    #[arg(long, conflicts_with = "codec")]
    raw: bool,
    /// Give up when the cluster is silent for this long
    #[arg(long, default_value = "30s", value_parser = positive_duration, value_name = "DURATION")]
    timeout: Duration,
}

pub fn position(text: &str) -> Result<Position, String> {
    Position::parse(text, jiff::Timestamp::now())
}

pub fn run(mut args: Args, global: &Global) -> anyhow::Result<Exit> {
    args.from.zip(args.to).map_or(Ok(()), |(from, to)| from.check_before(to))?;
    let setup = global.setup()?;
    let mut destination = setup.destinations.find(args.subject.named.target(&setup)?)?;
    setup.profile.permit(Action::Consume, &destination)?;
    if args.raw {
        (destination.codec, destination.schema) = (Codec::Bytes, None);
    }
    destination.codec = args.subject.codec.unwrap_or(destination.codec);
    let cluster = Cluster::open(setup.check(&Job::Read(&destination))?)?;
    if args.follow {
        global.rotate(&setup, &cluster, vec![Need::Read(destination.topic.clone())], true)?;
    }
    let printer = output::printer(global, &destination.topic, args.format)?;
    let query = Query {
        cluster,
        topic: destination.topic,
        partitions: args.partitions,
        begin: args
            .group
            .map(Begin::Group)
            .or(args.tail.map(Begin::Tail))
            .unwrap_or(Begin::At(args.from.unwrap_or(Position::Earliest))),
        end: (!args.follow).then_some(args.to.unwrap_or(Position::Latest)),
        with_headers: args.id.is_some() || (printer.needs_headers() && !args.count),
        timeout: args.timeout,
    };
    let mut listing = Listing {
        printer,
        count_only: args.count,
        decodes_json: destination.codec == Codec::Json,
        key: args.key.map(OsString::into_vec),
        grep: args.grep.map(|text| Finder::new(text.as_bytes()).into_owned()),
        id: args.id,
        limit: args.max_messages.unwrap_or(u64::MAX),
        seen: 0,
        matched: 0,
        out: output::stdout()?,
        pending: Vec::with_capacity(2 * WRITE_BYTES),
        written: Ok(()),
        bar: ProgressBar::hidden(),
    };
    let scanned = driver::run(&query, &mut listing);
    listing.bar.finish_and_clear();
    if args.count && scanned.is_ok() {
        let count = listing.matched;
        listing.pending =
            if global.json() { format!("{{\"count\":{count}}}\n") } else { format!("{count}\n") }.into_bytes();
    }
    let _ = listing.flush();
    scanned?;
    if listing.id.is_some() && listing.matched == 0 {
        log::warn!("no record in the range has that id; one in transit or behind an open transaction shows later");
    }
    output::unless_closed(listing.written)?;
    Ok(Exit::Done)
}

struct Listing {
    printer: Printer,
    count_only: bool,
    decodes_json: bool,
    key: Option<Vec<u8>>,
    grep: Option<Finder<'static>>,
    id: Option<String>,
    limit: u64,
    seen: u64,
    matched: u64,
    out: File,
    pending: Vec<u8>,
    written: io::Result<()>,
    bar: ProgressBar,
}

impl Listing {
    fn matches(&self, record: &Record<'_>) -> bool {
        self.key.as_deref().is_none_or(|key| record.body.key == Some(key))
            && self.grep.as_ref().is_none_or(|text| record.body.value.is_some_and(|value| text.find(value).is_some()))
            && self.id.as_ref().is_none_or(|id| *id == envelope::message_id(&self.printer.topic, record))
    }

    fn flush(&mut self) -> ControlFlow<()> {
        if self.written.is_ok() && !self.pending.is_empty() {
            self.written = self.bar.suspend(|| self.out.write_all(&self.pending));
            self.pending.clear();
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Sink for Listing {
    fn expect(&mut self, offsets: u64) {
        // A pipe may end on this screen too, where a bar would tear its lines.
        let is_search = self.key.is_some() || self.grep.is_some() || self.id.is_some();
        if self.count_only
            || (self.printer.terminal && is_search)
            || self.out.metadata().is_ok_and(|about| about.is_file())
        {
            self.bar = report::progress(Some(offsets), "{bar:30} {percent}%  {human_pos} records  {eta} left");
        }
    }

    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        self.seen += 1;
        if self.seen.is_multiple_of(RECORDS_PER_PROGRESS) {
            self.bar.set_position(self.seen);
            self.flush()?;
        }
        if !self.matches(record) {
            return ControlFlow::Continue(());
        }
        self.matched += 1;
        if !self.count_only {
            let warn = |fault: &String| {
                let (code, Record { partition, offset, .. }) = (Code::DecodeFailed, record);
                log::warn!(target: "delivery", "{code}: partition {partition}, offset {offset} is printed as it is: {fault}");
            };
            let is_json = self.decodes_json && codec::check(Codec::Json, record.body.value).inspect_err(warn).is_ok();
            self.printer.write(&mut self.pending, record, is_json);
        }
        if self.pending.len() >= WRITE_BYTES {
            self.flush()?;
        }
        if self.matched < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.flush()?;
        if is_closed(&self.out) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
