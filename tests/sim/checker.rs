//! The promises, stated without any of the engine's code.

use std::collections::{BTreeMap, BTreeSet};

/// A partition and an offset.
pub type Position = (i32, i64);

#[derive(Default)]
pub struct Checker {
    /// Every message, with its ordering unit within its partition if it has one.
    pub log: BTreeMap<Position, Option<u64>>,
    settled: BTreeSet<Position>,
    /// Since the partition was last assigned: what is settled, and where the assignment began.
    settled_now: BTreeSet<Position>,
    starts: BTreeMap<i32, i64>,
    in_flight: BTreeSet<Position>,
}

impl Checker {
    fn below(&self, (partition, offset): Position) -> impl Iterator<Item = (&Position, &Option<u64>)> {
        self.log.range((partition, 0)..(partition, offset))
    }

    pub fn assigned(&mut self, partition: i32, start: i64) {
        self.settled_now.retain(|position| position.0 != partition);
        self.starts.insert(partition, start);
    }

    pub fn delivered(&mut self, position: Position) {
        let unit = self.log[&position];
        assert!(!self.settled_now.contains(&position), "{position:?} is delivered after it was settled");
        let rival =
            self.in_flight.iter().find(|other| other.0 == position.0 && unit.is_some() && self.log[other] == unit);
        assert_eq!(rival, None, "{position:?} is in flight beside another of its unit");
        let is_ahead = |(earlier, its_unit): &(&Position, &Option<u64>)| {
            unit.is_some()
                && **its_unit == unit
                && earlier.1 >= self.starts[&position.0]
                && !self.settled_now.contains(earlier)
        };
        assert_eq!(self.below(position).find(is_ahead), None, "{position:?} overtakes another of its unit");
        assert!(self.in_flight.insert(position), "{position:?} is in flight twice");
    }

    pub fn returned(&mut self, position: Position) {
        self.in_flight.remove(&position);
    }

    pub fn settled(&mut self, position: Position) {
        assert!(self.settled_now.insert(position), "{position:?} is settled twice");
        self.settled.insert(position);
    }

    pub fn committed(&self, position: Position) {
        let passed = self.below(position).find(|(earlier, _)| !self.settled.contains(earlier));
        assert_eq!(passed, None, "the commit of {position:?} passes an unsettled message");
    }
}

fn two_of_one_unit() -> Checker {
    let mut checker = Checker { log: [((0, 0), Some(1)), ((0, 2), Some(1))].into(), ..Checker::default() };
    checker.assigned(0, 0);
    checker
}

#[test]
#[should_panic(expected = "overtakes")]
fn the_checker_sees_a_broken_order() {
    two_of_one_unit().delivered((0, 2));
}

#[test]
#[should_panic(expected = "passes an unsettled")]
fn the_checker_sees_an_early_commit() {
    let mut checker = two_of_one_unit();
    checker.settled((0, 2));
    checker.committed((0, 3));
}
