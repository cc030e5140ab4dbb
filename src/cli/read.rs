//! `msgctl read`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use indicatif::ProgressBar;
use memchr::memmem::Finder;

use super::coding::{self, CodecFlags};
use super::global::{Global, Named, group_name, positive_duration};
use super::{output, report};
use crate::codec::{Format, Forms, Printer, has_key};
use crate::config::Job;
use crate::config::access::Action;
use crate::credentials::Cluster;
use crate::handler::is_closed;
use crate::model::cluster::Need;
use crate::model::code::Exit;
use crate::model::envelope;
use crate::model::error::Error;
use crate::model::record::Record;
use crate::model::time::Position;
use crate::run::read::{self as driver, Begin, Query, Sink};
use crate::run::{Codecs, Sieve};

pub const EXAMPLES: &str = "\
A position is earliest, latest, an offset, a date and time (UTC unless it has a zone), or an age such as 2h.

Examples:
  msgctl read -b localhost:9092 -t orders --tail 5 -o json
  msgctl read orders --from '2027-01-01 09:00' --to 1h --grep refund
  msgctl read -b localhost:9092 --registry http://localhost:8081 -t orders --filter '.value_json.cents > 500'
  msgctl read orders -g billing --count
  msgctl read orders --from latest --follow -f '%p@%o %k %s\\n'";

const WRITE_BYTES: usize = 64 << 10;
const RECORDS_PER_PROGRESS: u64 = 4096;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("begin").args(["from", "group", "tail"]))]
pub struct Args {
    #[command(flatten)]
    named: Named,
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
    /// Only records for which this jq program, given the record as `-o json` prints it, is neither false nor null
    #[arg(long, value_name = "JQ", value_parser = coding::filter)]
    filter: Option<String>,
    /// Only records with this message id
    #[arg(long)]
    id: Option<String>,
    /// Print each record like this: %s value, %k key, %S %K their lengths, %t topic, %p partition, %o offset, %T timestamp, %h headers, %i id
    #[arg(short, long, value_parser = Format::parse, allow_hyphen_values = true)]
    format: Option<Format>,
    /// Use no codec
    #[arg(long, conflicts_with_all = CodecFlags::NAMES)]
    raw: bool,
    /// Give up when the cluster is silent for this long
    #[arg(long, default_value = "30s", value_parser = positive_duration, value_name = "DURATION")]
    timeout: Duration,
    #[command(flatten)]
    codecs: CodecFlags,
}

pub fn position(text: &str) -> Result<Position, String> {
    Position::parse(text, jiff::Timestamp::now())
}

pub fn run(mut args: Args, global: &Global) -> anyhow::Result<Exit> {
    args.from.zip(args.to).map_or(Ok(()), |(from, to)| from.check_before(to))?;
    let setup = global.setup()?;
    let mut destination = setup.destinations.find(args.named.target(&setup)?)?;
    setup.profile.permit(Action::Consume, &destination)?;
    if args.raw {
        destination = destination.without_codecs();
    }
    args.codecs.apply_to_read(&mut destination);
    let timeout = (!args.follow).then_some(args.timeout);
    let mut sieve =
        coding::sieve((&setup, &Codecs::new(&setup.profile)), &mut destination, args.filter.as_deref(), timeout)?;
    sieve.minds_keys = global.json() || args.format.is_some() || args.key.is_some();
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
        with_headers: args.id.is_some() || sieve.needs_headers() || (printer.needs_headers() && !args.count),
        timeout: args.timeout,
    };
    let mut listing = Listing {
        printer,
        count_only: args.count,
        sieve,
        failure: None,
        search: Search {
            key: args.key.map(OsString::into_vec),
            grep: args.grep.map(|text| Finder::new(text.as_bytes()).into_owned()),
            id: args.id,
        },
        limit: args.max_messages.unwrap_or(u64::MAX),
        seen: 0,
        matched: 0,
        out: output::stdout()?,
        pending: Vec::with_capacity(2 * WRITE_BYTES),
        written: Ok(()),
        bar: ProgressBar::hidden(),
    };
    let scanned = driver::run(&query, &mut listing).and(listing.failure.take().map_or(Ok(()), Err));
    listing.bar.finish_and_clear();
    if args.count && scanned.is_ok() {
        let count = listing.matched;
        listing.pending =
            if global.json() { format!("{{\"count\":{count}}}\n") } else { format!("{count}\n") }.into_bytes();
    }
    let _ = listing.flush();
    scanned?;
    if listing.search.id.is_some() && listing.matched == 0 {
        log::warn!("no record in the range has that id; one in transit or behind an open transaction shows later");
    }
    output::unless_closed(listing.written)?;
    Ok(Exit::Done)
}

struct Listing {
    printer: Printer,
    count_only: bool,
    sieve: Sieve,
    failure: Option<Error>,
    search: Search,
    limit: u64,
    seen: u64,
    matched: u64,
    out: File,
    pending: Vec<u8>,
    written: io::Result<()>,
    bar: ProgressBar,
}

struct Search {
    key: Option<Vec<u8>>,
    grep: Option<Finder<'static>>,
    id: Option<String>,
}

impl Search {
    fn is_given(&self) -> bool {
        self.key.is_some() || self.grep.is_some() || self.id.is_some()
    }

    fn matches(&self, topic: &str, shown @ (record, _): &(Record<'_>, Forms)) -> bool {
        self.key.as_deref().is_none_or(|key| has_key(shown, key))
            && self.grep.as_ref().is_none_or(|text| record.body.value.is_some_and(|value| text.find(value).is_some()))
            && self.id.as_ref().is_none_or(|id| *id == envelope::message_id(topic, record))
    }
}

impl Listing {
    /// Prints the record if it matches, and says whether it did.
    fn take(&mut self, record: &Record<'_>) -> Result<bool, Error> {
        let (topic, search) = (&self.printer.topic, &self.search);
        // Most records of a search fail it, and then need not be decoded.
        let is_plain = !self.sieve.decoders.may_change(&record.body);
        if self.seen == 1 && search.is_given() {
            self.sieve.hint(record);
        }
        if is_plain && !search.matches(topic, &(*record, Forms::default())) {
            return Ok(false);
        } else if self.count_only && self.sieve.filter().is_none() && (is_plain || !search.is_given()) {
            return Ok(true);
        } else if !self.count_only && self.sieve.would_pass(record) {
            self.printer.write(&mut self.pending, record, Forms::default());
            return Ok(true);
        }
        let shown = self.sieve.pass(record, |_| {})?.filter(|shown| is_plain || search.matches(topic, shown));
        if let Some((record, forms)) = shown.as_ref().filter(|_| !self.count_only) {
            self.printer.write(&mut self.pending, record, *forms);
        }
        Ok(shown.is_some())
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
        let is_search = self.search.is_given() || self.sieve.filter().is_some();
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
        match self.take(record) {
            Ok(is_match) => self.matched += u64::from(is_match),
            Err(error) => {
                self.failure = Some(error);
                return ControlFlow::Break(());
            }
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
