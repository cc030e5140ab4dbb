//! Turns `--from`, `--to`, `--tail` and `-g` into offsets.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::ControlFlow;

use super::{Ranges, Reader, Sink};
use crate::kafka::{Client, Offsets, Pace, Settings};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::record::Record;
use crate::model::time::Position;

/// Producers' clocks and batches put timestamps slightly out of order, and Kafka can only find the first
/// record at or after a time. So a range that ends at a time is searched this many offsets further.
pub(super) const STRAGGLER_OFFSETS: i64 = 10_000;

const LIKE_A_TIME: i64 = 1_000_000_000;
const NUMBER_HINT: &str = "; a number is an offset, so give a time as a date";

#[derive(Clone, Debug)]
pub enum Begin {
    At(Position),
    /// Exactly these offsets.
    Within(Ranges),
    Group(String),
    /// The last so many records of each partition.
    Tail(u32),
}

impl Reader<'_> {
    pub(super) fn ranges(&mut self) -> Result<Ranges> {
        let query = self.query;
        let topic = self.client.topic(&query.topic, self.patience())?;
        self.leading_brokers = BTreeSet::from_iter(&topic.leaders).len();
        let all = topic.partitions();
        if let Some(partition) = query.partitions.iter().find(|partition| !all.contains(partition)) {
            let cause =
                format!("`{}` has no partition {partition}; its last is {}", query.topic, all.len().saturating_sub(1));
            return Err(Error::new(Code::PartitionMissing, cause));
        }
        let partitions: Vec<i32> = all
            .into_iter()
            .filter(|partition| query.partitions.is_empty() || query.partitions.contains(partition))
            .collect();
        let firsts = self.offsets(&partitions, Position::Earliest)?;
        let ends = self.offsets(&partitions, Position::Latest)?;
        let mut log = Ranges::new();
        for partition in &partitions {
            let (first, end) =
                firsts.get(partition).zip(ends.get(partition)).ok_or_else(|| self.client.unreachable())?;
            log.insert(*partition, *first..*end);
        }

        let mut ranges = log.clone();
        if let Some(position) = query.end.filter(|position| *position != Position::Latest) {
            let slack = if matches!(position, Position::Time(_)) && !matches!(query.begin, Begin::Tail(_)) {
                STRAGGLER_OFFSETS
            } else {
                0
            };
            if let Position::Offset(stop @ LIKE_A_TIME..) = position
                && log.values().all(|held| held.end < stop)
            {
                log::warn!("the range ends at {stop}, which no partition has reached{NUMBER_HINT}");
            }
            for (partition, stop) in self.offsets(&partitions, position)? {
                ranges.entry(partition).and_modify(|range| range.end = range.end.min(stop.saturating_add(slack)));
            }
        }
        let starts = match &query.begin {
            Begin::At(Position::Earliest) => firsts,
            Begin::At(Position::Latest) => ends,
            Begin::At(position) => self.offsets(&partitions, *position)?,
            Begin::Within(exactly) => return Ok(exactly.clone()),
            Begin::Group(group) => firsts.into_iter().chain(self.group_offsets(group, &partitions)?).collect(),
            Begin::Tail(count) => self.tail(&ranges, *count)?,
        };
        for (partition, range) in &mut ranges {
            let held = &log[partition];
            let start = starts.get(partition).copied().unwrap_or(held.end);
            if start < held.start {
                log::warn!(
                    "partition {partition}: offsets {start} to {} are gone, so it is read from {}",
                    held.start - 1,
                    held.start
                );
            } else if start > held.end {
                let hint = if start >= LIKE_A_TIME { NUMBER_HINT } else { "" };
                log::warn!("partition {partition}: offset {start} is past its end, {}{hint}", held.end);
            }
            range.start = start.min(held.end).max(held.start);
            if query.end.is_none() {
                range.end = i64::MAX;
            }
        }
        Ok(ranges)
    }

    fn offsets(&mut self, partitions: &[i32], position: Position) -> Result<Offsets> {
        self.client.offsets_at(&self.query.topic, partitions, position, self.patience())
    }

    fn group_offsets(&self, group: &str, partitions: &[i32]) -> Result<Offsets> {
        let topic = &self.query.topic;
        let mut client = Client::new(&Settings::consumer(&self.query.cluster, Pace::Finite, Some(group)), &self.waker)?;
        let all = client.topic(topic, self.patience())?.partitions();
        let mut committed = client.committed(topic, &all, self.patience())?;
        if committed.is_empty() {
            return Err(Error::new(
                Code::GroupHasNoOffsets,
                format!("the group `{group}` has no offsets for `{topic}`"),
            ));
        }
        committed.retain(|partition, _| partitions.contains(partition));
        Ok(committed)
    }

    /// Transaction markers and compaction leave offsets with no record, so the last records are
    /// found by looking back, further each time, and not by subtraction.
    fn tail(&mut self, ranges: &Ranges, count: u32) -> Result<Offsets> {
        let mut starts: Offsets =
            ranges.iter().map(|(partition, range)| (*partition, range.end.max(range.start))).collect();
        let mut missing: BTreeMap<i32, usize> = ranges.keys().map(|partition| (*partition, count as usize)).collect();
        let mut reach = i64::from(count);
        loop {
            missing.retain(|partition, missing| *missing > 0 && starts[partition] > ranges[partition].start);
            if missing.is_empty() {
                return Ok(starts);
            }
            let window = |partition| (starts[partition] - reach).max(ranges[partition].start)..starts[partition];
            let windows: Ranges = missing.keys().map(|partition| (*partition, window(partition))).collect();
            let mut last = LastOffsets { wanted: &missing, found: BTreeMap::new() };
            self.scan(windows.clone(), i64::MIN..i64::MAX, false, &mut last)?;
            let found = last.found;
            for (partition, window) in windows {
                let offsets = found.get(&partition);
                let still_missing = missing[&partition] - offsets.map_or(0, VecDeque::len);
                starts.insert(
                    partition,
                    offsets.filter(|_| still_missing == 0).map_or(window.start, |offsets| offsets[0]),
                );
                missing.insert(partition, still_missing);
            }
            reach = reach.saturating_mul(4);
        }
    }
}

struct LastOffsets<'a> {
    wanted: &'a BTreeMap<i32, usize>,
    found: BTreeMap<i32, VecDeque<i64>>,
}

impl Sink for LastOffsets<'_> {
    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        let offsets = self.found.entry(record.partition).or_default();
        if offsets.len() == self.wanted[&record.partition] {
            offsets.pop_front();
        }
        offsets.push_back(record.offset);
        ControlFlow::Continue(())
    }
}
