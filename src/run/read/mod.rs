//! `read`: scans ranges of a topic without joining a group.

mod appetite;
mod narrator;
mod ranges;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use appetite::Appetite;
use narrator::Narrator;
pub use ranges::Begin;

use super::unparker;
use crate::credentials::Cluster;
use crate::kafka::{Client, Fetched, Pace, Patience, RangeReader, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::record::Record;
use crate::model::time::Position;

const IDLE_CHECK_INTERVAL: Duration = Duration::from_millis(200);
const NEW_PARTITION_INTERVAL: Duration = Duration::from_secs(5);

/// The offsets to read in each partition. A followed partition ends at `i64::MAX`.
pub type Ranges = BTreeMap<i32, Range<i64>>;

pub struct Query {
    pub cluster: Cluster,
    pub topic: String,
    /// Empty for all of them.
    pub partitions: Vec<i32>,
    pub begin: Begin,
    /// `None` follows the topic.
    pub end: Option<Position>,
    pub with_headers: bool,
    pub timeout: Duration,
}

pub trait Sink {
    /// Hears the number of offsets that a finite read will pass, and says whether it sees to progress itself.
    fn expect(&mut self, _offsets: u64) -> bool {
        false
    }

    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()>;

    /// Called before each wait.
    fn idle(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

struct Reader<'a> {
    client: Client,
    query: &'a Query,
    waker: Waker,
    topic_id: Option<String>,
    leading_brokers: usize,
    narrator: Option<Narrator>,
}

impl<F: FnMut(&Record<'_>) -> ControlFlow<()>> Sink for F {
    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        self(record)
    }
}

impl Query {
    /// Whole records of all partitions, up to the end as it stands.
    pub fn with_headers(cluster: &Cluster, topic: &str, begin: Begin, timeout: Duration) -> Self {
        let (cluster, topic, end) = (cluster.clone(), topic.to_owned(), Some(Position::Latest));
        Self { cluster, topic, partitions: Vec::new(), begin, end, with_headers: true, timeout }
    }

    /// The bounds on a record's timestamp, where the range is one of time.
    pub fn times(&self) -> (Option<i64>, Option<i64>) {
        let time = |position| if let Position::Time(time) = position { Some(time) } else { None };
        (if let Begin::At(position) = self.begin { time(position) } else { None }, self.end.and_then(time))
    }
}

/// The ranges, each ending after its last record of the time that is asked for.
pub fn tight_ranges(query: &Query) -> Result<Ranges> {
    let mut reader = Reader::new(query)?;
    let mut ranges = reader.ranges()?;
    if let (_, Some(to)) = query.times() {
        let mut tails = Ranges::new();
        for (partition, range) in &mut ranges {
            let tail = (range.end - ranges::STRAGGLER_OFFSETS).max(range.start)..range.end;
            range.end = tail.start;
            tails.insert(*partition, tail);
        }
        reader.scan(tails, i64::MIN..to, false, &mut |record: &Record<'_>| {
            ranges.entry(record.partition).and_modify(|range| range.end = record.offset + 1);
            ControlFlow::Continue(())
        })?;
    }
    Ok(ranges)
}

pub fn run(query: &Query, sink: &mut impl Sink) -> Result<()> {
    let mut reader = Reader::new(query)?;
    let (ranges, (from, to)) = (reader.ranges()?, query.times());
    if query.end.is_some() && !sink.expect(offsets_in(&ranges)) {
        reader.narrator = Some(Narrator::new(offsets_in(&ranges)));
    }
    reader.scan(ranges, from.unwrap_or(i64::MIN)..to.unwrap_or(i64::MAX), query.with_headers, sink)
}

fn offsets_in(ranges: &Ranges) -> u64 {
    ranges.values().map(|range| (range.end - range.start).max(0) as u64).sum()
}

/// [`run`], until `each` breaks off or fails.
pub fn try_each(query: &Query, mut each: impl FnMut(&Record<'_>) -> Result<ControlFlow<()>>) -> Result<()> {
    let mut failure = Ok(());
    run(query, &mut |record: &Record<'_>| {
        each(record).unwrap_or_else(|error| {
            failure = Err(error);
            ControlFlow::Break(())
        })
    })?;
    failure
}

impl<'a> Reader<'a> {
    fn new(query: &'a Query) -> Result<Self> {
        let (waker, pace) = (unparker(), if query.end.is_some() { Pace::Finite } else { Pace::Endless });
        Ok(Self {
            client: Client::new(&Settings::consumer(&query.cluster, pace, None), &waker)?,
            query,
            waker,
            topic_id: None,
            leading_brokers: 1,
            narrator: None,
        })
    }

    fn patience(&self) -> Patience<'static> {
        Patience::brief(self.query.timeout)
    }

    /// A look that the cluster does not answer is simply taken again later.
    fn follow_new_partitions(&mut self, reader: &mut RangeReader, ranges: &mut Ranges) -> Result<()> {
        let (topic, patience) = (&self.query.topic, Patience::brief(NEW_PARTITION_INTERVAL / 2));
        let mut added = match self.client.same_topic(topic, &mut self.topic_id, patience) {
            Err(error) if error.code == Code::TopicReplaced => return Err(error),
            found => found.map(|topic| topic.partitions()).unwrap_or_default(),
        };
        added.retain(|partition| self.query.partitions.is_empty() && !ranges.contains_key(partition));
        for (partition, first) in
            self.client.offsets_at(topic, &added, Position::Earliest, patience).unwrap_or_default()
        {
            reader.start(partition, first)?;
            ranges.insert(partition, first..i64::MAX);
        }
        Ok(())
    }

    fn start(&self, ranges: &Ranges, with_headers: bool) -> Result<RangeReader> {
        let mut reader = RangeReader::new(&self.client, &self.query.topic, with_headers, &self.waker)?;
        ranges.iter().try_for_each(|(partition, range)| reader.start(*partition, range.start))?;
        Ok(reader)
    }

    fn scan(&mut self, mut ranges: Ranges, times: Range<i64>, with_headers: bool, sink: &mut impl Sink) -> Result<()> {
        ranges.retain(|_, range| !range.is_empty());
        let is_finite = ranges.values().all(|range| range.end != i64::MAX);
        let mut reader = self.start(&ranges, with_headers)?;
        if !is_finite {
            self.follow_new_partitions(&mut reader, &mut ranges)?;
        }
        let mut looked_for_partitions = Instant::now();
        let (mut silent_since, mut warned) = (None, false);
        let mut outages = self.client.outages();
        let mut appetite = Appetite::default();
        while !ranges.is_empty() {
            if self.client.is_outdated() {
                let last = self.client.generation();
                self.client = self.client.successor(&self.waker)?;
                reader = self.start(&ranges, with_headers)?;
                outages = 0;
                log::info!("the reader of generation {last} is closed");
            }
            if let Some(factor) = appetite.wish.take()
                && let Some(settings) = Settings::consumer(&self.query.cluster, Pace::Finite, None).fetching(factor)
            {
                log::debug!("fetching {factor} MiB at once");
                (self.client, outages) = (Client::new(&settings, &self.waker)?, 0);
                reader = self.start(&ranges, with_headers)?;
            }
            let (partition, reached) = match reader.fetcher.take() {
                Some(Fetched::Record(record)) => {
                    let Some(range) = ranges.get_mut(&record.partition) else { continue };
                    range.start = record.offset + 1;
                    appetite.note_record(record.body.memory());
                    if record.offset < range.end && times.contains(&record.timestamp) && sink.record(&record).is_break()
                    {
                        return Ok(());
                    }
                    (record.partition, (record.offset + 1 >= range.end))
                }
                Some(Fetched::End { partition, offset }) => {
                    let Some(range) = ranges.get_mut(&partition) else { continue };
                    range.start = range.start.max(offset);
                    (partition, offset >= range.end)
                }
                Some(Fetched::OutOfRange { partition, offset }) => {
                    return Err(gap(&mut self.client, &self.query.topic, partition, offset));
                }
                Some(Fetched::Hiccup) => continue,
                Some(Fetched::Failed(error)) => return Err(error),
                None => {
                    if sink.idle().is_break() {
                        return Ok(());
                    }
                    if is_finite {
                        appetite.end_burst(|| offsets_in(&ranges), self.leading_brokers);
                    }
                    if appetite.wish.is_some() {
                        continue;
                    }
                    self.client.serve_events();
                    if self.client.outages() > outages && !std::mem::replace(&mut warned, true) {
                        log::warn!("{}; waiting for it", self.client.unreachable().cause);
                    }
                    outages = self.client.outages();
                    if is_finite && silent_since.get_or_insert_with(Instant::now).elapsed() >= self.query.timeout {
                        return Err(self.client.unreachable());
                    }
                    if !is_finite && looked_for_partitions.elapsed() >= NEW_PARTITION_INTERVAL {
                        self.follow_new_partitions(&mut reader, &mut ranges)?;
                        looked_for_partitions = Instant::now();
                    }
                    let parked = Instant::now();
                    thread::park_timeout(IDLE_CHECK_INTERVAL);
                    appetite.note_wait(parked.elapsed());
                    continue;
                }
            };
            (silent_since, warned) = (None, false);
            self.narrator.iter_mut().for_each(|narrator| narrator.step(&self.query.topic, || offsets_in(&ranges)));
            if reached {
                ranges.remove(&partition);
                reader.stop(partition);
                appetite.note_partition_end();
            }
        }
        Ok(())
    }
}

/// The error for an offset that the log does not hold, with the range that it does.
pub(super) fn gap(client: &mut Client, topic: &str, partition: i32, offset: i64) -> Error {
    let mut bound = |position| {
        client
            .offsets_at(topic, &[partition], position, Patience::brief(Duration::from_secs(5)))
            .ok()?
            .get(&partition)
            .copied()
    };
    let place = format!("partition {partition} of `{topic}` does not hold offset {offset}");
    let cause = match (bound(Position::Earliest), bound(Position::Latest)) {
        (Some(first), _) if offset < first => {
            format!("{place}: offsets {offset} to {} are gone, and the log starts at {first}", first - 1)
        }
        (_, Some(end)) if offset > end => {
            format!("{place}: the log ends at {end}, so it was truncated or the topic was made again")
        }
        _ => format!("{place}: the log was truncated"),
    };
    Error::new(Code::OffsetOutOfRange, cause)
}
