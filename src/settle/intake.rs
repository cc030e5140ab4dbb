//! Backpressure: which records are taken in, and which partitions are paused.
//!
//! Records are taken only until one more full round of deliveries is ready, so most wait in the client and the
//! broker. A partition whose messages are blocked may fill a share of the free memory. Beyond that it
//! is paused, so that the records of others can be reached.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Engine;
use super::lane::Lane;
use crate::config::destination::Ordering;
use crate::model::record::Record;

/// The free memory is split this many ways at most, so that a few busy partitions get large shares.
const MAX_SHARES: usize = 8;
/// However much blocked partitions hold, every other may have this fraction of the buffer.
const LEAST_SHARE_DIVISOR: usize = 1024;

#[derive(Debug, PartialEq, Eq)]
pub enum Flow {
    Pause { partition: i32 },
    Resume { partition: i32, offset: i64 },
}

impl Engine {
    fn share(&self) -> usize {
        let free = self.policy.buffer_bytes.saturating_sub(self.buffered);
        (free / self.lanes.len().clamp(1, MAX_SHARES)).max(self.policy.buffer_bytes / LEAST_SHARE_DIVISOR)
    }

    fn is_hungry(&self) -> bool {
        self.budget > 0 && self.ready.len() < self.policy.concurrency
    }

    /// Whether more should be ready, and some partition could take a record.
    pub fn wants_records(&self) -> bool {
        let share = self.share();
        self.is_hungry() && self.lanes.values().any(|lane| !lane.is_closed() && !lane.spilled && lane.cost < share)
    }

    /// Returns true if the next record is wanted too. Otherwise ask [`Engine::wants_records`] again.
    pub fn handle_record(&mut self, record: &Record<'_>) -> bool {
        let share = self.share();
        let Some(lane) = self.lanes.get_mut(&record.partition) else { return true };
        if lane.is_closed() || lane.spilled || record.offset < lane.next_offset {
            return true;
        }
        if lane.end.is_some_and(|end| record.offset >= end) {
            lane.advance_to(record.offset);
            return false;
        }
        if lane.cost >= share || self.budget == 0 || self.stale_tickets.contains_key(&record.partition) {
            lane.spilled = true;
            return false;
        }
        let unit = match (self.policy.ordering, record.body.key) {
            (Ordering::None, _) => None,
            // Two keys with one hash only wait for each other needlessly.
            (Ordering::Key, Some(key)) => Some(FixedState::default().hash_one(key)),
            _ => Some(0),
        };
        let cost_before = lane.cost;
        if let Some(serial) = lane.push(record, unit) {
            lane.ready += 1;
            self.ready.push_back(lane.place(serial));
        }
        lane.caught_up = false;
        lane.reached_end = lane.end == Some(lane.next_offset);
        let added = lane.cost - cost_before;
        // The share shrinks by as much as the lane grows.
        let has_room = lane.cost + added < share && !lane.reached_end;
        self.buffered += added;
        self.budget -= 1;
        has_room && self.is_hungry()
    }

    /// The partition has nothing to deliver from the last record taken up to `offset`. `is_end` says
    /// that for now nothing follows.
    pub fn handle_gap(&mut self, partition: i32, offset: i64, is_end: bool) {
        if let Some(lane) = self.lanes.get_mut(&partition).filter(|lane| !lane.is_closed() && !lane.spilled) {
            lane.advance_to(offset);
            lane.caught_up = is_end;
        }
    }

    /// Pausing is derived from state each time, so no path can forget to resume.
    pub fn poll_flow(&mut self, mut apply: impl FnMut(Flow)) {
        let share = self.share();
        for (&partition, lane) in &mut self.lanes {
            if lane.spilled
                && !lane.is_closed()
                && lane.cost < share / 2
                && self.budget > 0
                && !self.stale_tickets.contains_key(&partition)
            {
                (lane.spilled, lane.paused) = (false, false);
                apply(Flow::Resume { partition, offset: lane.next_offset });
            } else if !lane.paused && (lane.spilled || lane.is_closed()) {
                lane.paused = true;
                apply(Flow::Pause { partition });
            }
        }
    }
}

impl Lane {
    /// Passes over offsets that hold no record for a consumer, such as transaction markers.
    fn advance_to(&mut self, offset: i64) {
        self.next_offset = self.next_offset.max(offset.min(self.end.unwrap_or(i64::MAX)));
        self.reached_end = self.end.is_some_and(|end| offset >= end);
    }
}
