//! Judges how much a reader may fetch at once. A larger fetch saves round trips, but the client unpacks each one
//! whole, and only what has arrived shows how much memory that takes.

use std::time::Duration;

/// What the client spends on a fetched record, besides its bytes.
const RECORD_BYTES: usize = 400;
/// For one fetch from every broker.
const BUDGET_BYTES: usize = 24 << 20;
const MOST_GROWTH: usize = 8;
/// From a nearer broker, small fetches are as quick.
const LONG_WAIT: Duration = Duration::from_millis(5);
/// A new client must first connect, which only a read with so many fetches left earns back.
const FETCHES_WORTH_IT: u64 = 12;

#[derive(Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Usual,
    Grown,
    /// It never grows twice, so that a read changes its client at most twice.
    Shrunk,
}

/// A burst is what arrives between two waits.
#[derive(Default)]
pub struct Appetite {
    stage: Stage,
    waited: Duration,
    records: u64,
    bytes: usize,
    /// In a row. A burst may be a small part of a fetch if a partition has ended in it, or in the one before.
    slow_whole_bursts: u32,
    /// The multiple of the usual size that the reader should change to.
    pub wish: Option<usize>,
}

impl Appetite {
    #[inline]
    pub fn note_record(&mut self, bytes: usize) {
        self.records += 1;
        self.bytes += bytes + RECORD_BYTES;
        // The records have become denser, or the reader no longer waits for them.
        if self.bytes > 3 * BUDGET_BYTES && self.stage == Stage::Grown {
            (self.stage, self.wish) = (Stage::Shrunk, Some(1));
        }
    }

    pub fn note_partition_end(&mut self) {
        self.slow_whole_bursts = 0;
    }

    pub fn note_wait(&mut self, time: Duration) {
        self.waited += time;
    }

    pub fn end_burst(&mut self, offsets_left: impl FnOnce() -> u64, brokers: usize) {
        let (records, bytes) = (std::mem::take(&mut self.records), std::mem::take(&mut self.bytes));
        let Some(growth) = BUDGET_BYTES.checked_div(bytes * brokers.max(1)) else { return };
        let is_slow = std::mem::take(&mut self.waited) >= LONG_WAIT;
        self.slow_whole_bursts = if is_slow { self.slow_whole_bursts + 1 } else { 0 };
        let may_grow = self.stage == Stage::Usual && self.slow_whole_bursts > 1 && growth > 1;
        if may_grow && offsets_left() >= FETCHES_WORTH_IT * records {
            (self.stage, self.wish) = (Stage::Grown, Some(growth.min(MOST_GROWTH)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fetches_grow_only_as_far_as_memory_allows_and_only_for_a_long_and_distant_read() {
        for (wait_ms, records, size, left, brokers, growth) in [
            (20, 8000, 100, 1_000_000, 1, Some(6)),
            (20, 8000, 100, 1_000_000, 3, Some(2)),
            (20, 1, 900_000, 200, 1, Some(MOST_GROWTH)),
            (20, 400_000, 10, 100_000_000, 1, None),
            (20, 8000, 100, 50_000, 1, None),
            (20, 0, 0, 1_000_000, 1, None),
            (1, 8000, 100, 1_000_000, 1, None),
        ] {
            let mut appetite = Appetite::default();
            let mut burst = |records, has_end| {
                appetite.note_wait(Duration::from_millis(wait_ms));
                (0..records).for_each(|_| appetite.note_record(size));
                if has_end {
                    appetite.note_partition_end();
                }
                appetite.end_burst(|| left, brokers);
                appetite.wish.take()
            };
            assert_eq!([false, true, false, false].map(|has_end| burst(records, has_end)), [None, None, growth, None]);
            assert_eq!([burst(200_000, false), burst(records, false)], [growth.map(|_| 1), None]);
        }
    }
}
