//! The promises, stated without any of the engine's code.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A partition's place in the world's list, and an offset.
pub type Position = (usize, i64);

#[derive(Default)]
pub struct Checker {
    /// Every message, with its ordering unit within its partition if it has one.
    pub log: BTreeMap<Position, Option<u64>>,
    pub is_transactional: bool,
    settled: BTreeSet<Position>,
    /// What the broker holds as done, by an offset or by its metadata.
    committed: BTreeSet<Position>,
    /// Since the partition was last assigned, with what was committed by then.
    settled_now: BTreeSet<Position>,
    in_flight: BTreeSet<Position>,
    /// Messages whose last settlement came with an output, and those whose output is stored.
    owing: BTreeSet<Position>,
    stored: BTreeSet<Position>,
}

impl Checker {
    fn within(&self, partition: usize, offsets: Range<i64>) -> impl Iterator<Item = (&Position, &Option<u64>)> {
        self.log.range((partition, offsets.start)..(partition, offsets.end))
    }

    pub fn assigned(&mut self, partition: usize) {
        self.settled_now.retain(|position| position.0 != partition);
        self.settled_now.extend(self.committed.iter().filter(|position| position.0 == partition));
    }

    pub fn delivered(&mut self, batch: &[Position]) {
        assert!(batch.is_sorted() && batch.iter().all(|each| each.0 == batch[0].0), "{batch:?} is no batch");
        for position in batch {
            let unit = self.log[position];
            assert!(!self.settled_now.contains(position), "{position:?} is delivered after it was settled");
            let rival =
                self.in_flight.iter().find(|other| other.0 == position.0 && unit.is_some() && self.log[other] == unit);
            assert_eq!(rival, None, "{position:?} is in flight beside another of its unit");
            let is_ahead = |(earlier, its_unit): &(&Position, &Option<u64>)| {
                unit.is_some() && **its_unit == unit && !self.settled_now.contains(earlier) && !batch.contains(earlier)
            };
            assert_eq!(
                self.within(position.0, 0..position.1).find(is_ahead),
                None,
                "{position:?} overtakes another of its unit"
            );
        }
        batch.iter().for_each(|position| assert!(self.in_flight.insert(*position), "{position:?} is in flight twice"));
    }

    pub fn returned(&mut self, position: Position) {
        self.in_flight.remove(&position);
    }

    pub fn settled(&mut self, position: Position, has_output: bool) {
        assert!(self.settled_now.insert(position), "{position:?} is settled twice");
        self.settled.insert(position);
        if has_output {
            self.owing.insert(position)
        } else {
            self.owing.remove(&position)
        };
    }

    /// A reader can now see these messages' outputs.
    pub fn published(&mut self, sources: impl IntoIterator<Item = Position>) {
        for source in sources {
            assert!(self.stored.insert(source) || !self.is_transactional, "the output of {source:?} is stored twice");
        }
    }

    pub fn all_settled_below(&self, (partition, offset): Position) {
        let passed = self.within(partition, 0..offset).find(|(earlier, _)| !self.settled.contains(earlier));
        assert_eq!(passed, None, "offset {offset} of partition {partition} passes an unsettled message");
    }

    pub fn committed(&mut self, (partition, offset): Position, finished: &[Range<i64>]) {
        let covered = finished.iter().cloned().chain(std::iter::once(0..offset));
        let covered: BTreeSet<_> =
            covered.flat_map(|range| self.within(partition, range)).map(|(position, _)| *position).collect();
        for position in &covered {
            assert!(
                self.settled.contains(position),
                "the commit of {offset} passes an unsettled message, {position:?}"
            );
            assert!(
                !self.owing.contains(position) || self.stored.contains(position),
                "{position:?} is committed before its output"
            );
        }
        let forgotten = self.committed.iter().find(|position| position.0 == partition && !covered.contains(position));
        assert_eq!(forgotten, None, "the commit of {offset} forgets a message that was committed");
        self.committed.extend(covered);
    }

    pub fn transaction_ended(&self) {
        assert_eq!(
            self.stored.difference(&self.committed).next(),
            None,
            "an output is stored without its source's commit"
        );
    }

    /// After a drain and a commit. Only a transaction may hold back what it cannot commit with its outputs.
    pub fn handed_over(&self, partition: usize) {
        let is_repeated = |position: &&Position| {
            position.0 == partition
                && !self.committed.contains(position)
                && !(self.is_transactional && self.owing.contains(position))
        };
        assert_eq!(self.settled_now.iter().find(is_repeated), None, "a graceful hand-over will repeat a message");
    }
}
