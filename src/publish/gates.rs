//! Holds messages back where the client would have two writes of one partition on their way.
//!
//! A broker that is just becoming the leader can refuse one write and take the next. If it has never heard from the
//! producer, it stores the second and the first is lost. Otherwise it refuses the second as out of sequence, and the
//! client numbers all of its messages anew, which doubles those that were stored and not yet acknowledged.

use std::collections::{BTreeMap, HashMap};

/// The client holds a partition's next write back by itself, once this many messages are on their way.
const SELF_LIMITING: usize = 5;

/// A route, and the partition unless the client chooses it.
pub type Path = (usize, Option<i32>);

#[derive(Default)]
struct Gate {
    /// The gate is shut until this many messages are confirmed.
    awaited: usize,
    held: Vec<u64>,
}

/// Messages are known by their serial numbers. Those of one path are offered in their order.
#[derive(Default)]
pub struct Gates {
    gates: HashMap<Path, Gate>,
    /// The first few messages that each path has passed in this hand-over.
    passed: HashMap<Path, Vec<u64>>,
    awaited: BTreeMap<u64, Path>,
    released: Vec<(u64, Path)>,
    /// Whether there is a path with a partition, and one without.
    kinds: (bool, bool),
    withdrawn_from: Option<u64>,
}

impl Gates {
    /// How many of these messages go now. The others are held. A path's very first message goes alone.
    pub fn pass(&mut self, path: Path, mut serials: impl ExactSizeIterator<Item = u64>) -> usize {
        let (count, is_new) = (serials.len(), !self.gates.contains_key(&path));
        let gate = self.gates.entry(path).or_default();
        if !is_new && gate.awaited == 0 {
            let passed = self.passed.entry(path).or_default();
            passed.extend(serials.take(SELF_LIMITING - passed.len()));
            return count;
        }
        if is_new && let Some(first) = serials.next() {
            self.kinds = (self.kinds.0 || path.1.is_some(), self.kinds.1 || path.1.is_none());
            gate.awaited = 1;
            self.awaited.insert(first, path);
        }
        let alone = count - serials.len();
        gate.held.extend(serials);
        alone
    }

    /// Whether two paths can lead to one partition, whose messages are then stored in another order than they came.
    pub fn can_cross(&self) -> bool {
        self.kinds == (true, true)
    }

    /// Shuts each gate that has passed only a few. With a backlog, the client gathers those into large writes.
    pub fn end_handover(&mut self, has_backlog: bool) {
        for (path, passed) in self.passed.drain().filter(|(_, passed)| passed.len() < SELF_LIMITING && !has_backlog) {
            self.gates.entry(path).or_default().awaited = passed.len();
            self.awaited.extend(passed.into_iter().map(|serial| (serial, path)));
        }
    }

    pub fn confirm(&mut self, serial: u64) {
        if let Some(path) = self.awaited.remove(&serial)
            && let Some(gate) = self.gates.get_mut(&path)
        {
            gate.awaited -= 1;
            if gate.awaited == 0 {
                self.released.extend(std::mem::take(&mut gate.held).into_iter().map(|serial| (serial, path)));
            }
        }
    }

    /// These are to be offered again, before any new message.
    pub fn take_released(&mut self) -> Vec<(u64, Path)> {
        std::mem::take(&mut self.released)
    }

    /// Gives up the held messages from this one on. No later one may be offered afterwards.
    pub fn withdraw_from(&mut self, serial: u64) -> Vec<u64> {
        if self.withdrawn_from.is_some_and(|from| from <= serial) {
            return Vec::new();
        }
        self.withdrawn_from = Some(serial);
        let held = self.gates.values_mut().flat_map(|gate| gate.held.extract_if(.., |each| *each >= serial));
        held.chain(self.released.extract_if(.., |(each, _)| *each >= serial).map(|(each, _)| each)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Path = (0, Some(0));
    const B: Path = (0, None);

    fn hand_over(gates: &mut Gates, runs: &[(Path, &[u64])]) -> Vec<usize> {
        let passed = runs.iter().map(|(path, serials)| gates.pass(*path, serials.iter().copied())).collect();
        gates.end_handover(false);
        passed
    }

    #[test]
    fn a_first_or_a_small_write_goes_alone_and_a_large_one_shuts_nothing() {
        let mut gates = Gates::default();
        assert_eq!(hand_over(&mut gates, &[(A, &[0, 1]), (B, &[2]), (A, &[3])]), [1, 1, 0]);
        gates.confirm(0);
        assert_eq!(gates.take_released(), [(1, A), (3, A)]);
        assert_eq!(hand_over(&mut gates, &[(A, &[1, 3])]), [2]);
        assert_eq!(hand_over(&mut gates, &[(A, &[4, 5, 6])]), [0]);
        gates.confirm(3);
        assert!(gates.take_released().is_empty());
        gates.confirm(1);
        assert_eq!(gates.take_released(), [(4, A), (5, A), (6, A)]);
        assert_eq!(hand_over(&mut gates, &[(A, &[4, 5, 6]), (B, &[7]), (A, &[8, 9, 10])]), [3, 0, 3]);
        assert_eq!(hand_over(&mut gates, &[(A, &[11])]), [1]);
    }

    #[test]
    fn a_failure_withdraws_only_what_comes_after_it() {
        let mut gates = Gates::default();
        hand_over(&mut gates, &[(A, &[0, 1, 4]), (B, &[2, 3])]);
        gates.confirm(0);
        assert_eq!(gates.withdraw_from(2), [3, 4]);
        assert_eq!(gates.take_released(), [(1, A)]);
    }
}
