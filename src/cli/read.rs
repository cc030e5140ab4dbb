//! `msgctl read`.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use memchr::memmem::Finder;

use super::coding::{self, CodecFlags};
use super::global::{Global, Named, group_name, position, positive_duration};
use super::listing::{Listing, Search};
use super::output;
use crate::codec::Format;
use crate::config::Job;
use crate::config::access::Action;
use crate::credentials::Cluster;
use crate::model::cluster::Need;
use crate::model::code::Exit;
use crate::model::time::Position;
use crate::run::Codecs;
use crate::run::read::{Begin, Query};

pub const EXAMPLES: &str = "\
A position is earliest, latest, an offset, a date and time (UTC unless it has a zone), or an age such as 2h.

Examples:
  msgctl read -b localhost:9092 -t orders --tail 5 -o json
  msgctl read orders --from '2027-01-01 09:00' --to 1h --grep refund
  msgctl read -b localhost:9092 --registry http://localhost:8081 -t orders --filter '.value_json.cents > 500'
  msgctl read orders -g billing --count
  msgctl read orders --from latest --follow -f '%p@%o %k %s\\n'";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("begin").args(["from", "group", "tail"]))]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Where to start [default: earliest]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    from: Option<Position>,
    /// Where to stop, exclusive [default: the end as it stands at launch]
    #[arg(long, visible_alias = "until", value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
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
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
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
    let search = Search {
        key: args.key.map(OsString::into_vec),
        grep: args.grep.map(|text| Finder::new(text.as_bytes()).into_owned()),
        id: args.id,
    };
    Listing::new(printer, sieve, search, args.count, args.max_messages)?.print(&query, global.json())?;
    Ok(Exit::Done)
}
