//! When watermarks are committed. What counts as committed changes only on the broker's word.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::Engine;
use super::lane::Lane;

/// After a crash, about this much of the work is done again.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Commits {
    awaiting_answer: bool,
    last_failed: bool,
    not_before: Option<Instant>,
}

impl Lane {
    fn is_committed(&self) -> bool {
        self.committed == Some(self.watermark())
    }
}

impl Engine {
    /// One commit is out at a time, so they cannot pass each other. `urgent` skips the interval.
    pub fn poll_commit(&mut self, now: Instant, urgent: bool) -> Option<BTreeMap<i32, i64>> {
        let is_due = self.commits.not_before.is_none_or(|time| time <= now) || (urgent && !self.commits.last_failed);
        if self.commits.awaiting_answer || !is_due {
            return None;
        }
        let mut offsets = BTreeMap::new();
        for (&partition, lane) in self.lanes.iter_mut().filter(|(_, lane)| !lane.is_committed()) {
            lane.committing = Some(lane.watermark());
            offsets.insert(partition, lane.watermark());
        }
        if offsets.is_empty() {
            return None;
        }
        self.commits = Commits { awaiting_answer: true, last_failed: false, not_before: Some(now + INTERVAL) };
        Some(offsets)
    }

    /// `stored` holds the partitions that the broker accepted; the others are tried again.
    pub fn handle_commit(&mut self, stored: &BTreeMap<i32, i64>) {
        self.commits.awaiting_answer = false;
        for (partition, lane) in &mut self.lanes {
            match lane.committing.take() {
                Some(offset) if stored.get(partition) == Some(&offset) => lane.committed = Some(offset),
                Some(_) => self.commits.last_failed = true,
                None => {}
            }
        }
    }

    pub fn watermarks(&self) -> impl Iterator<Item = (i32, i64)> {
        self.lanes.iter().map(|(partition, lane)| (*partition, lane.watermark()))
    }

    pub fn is_committed(&self, partition: i32) -> bool {
        self.lanes.get(&partition).is_none_or(Lane::is_committed)
    }
}
