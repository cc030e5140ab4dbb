//! Backpressure: which records are taken in, and which partitions are paused.
//!
//! Records are taken only until one more full round of deliveries is ready, so most wait in the client and the
//! broker. A partition whose messages are blocked may fill a share of the free memory. Beyond that it
//! is paused, so that the records of others can be reached.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use foldhash::fast::FixedState;

use super::lane::Lane;
use super::{Engine, Hold, Policy};
use crate::config::destination::Ordering;
use crate::model::cluster::Part;
use crate::model::record::Record;

/// The free memory is split this many ways at most, so that a few busy partitions get large shares.
const MAX_SHARES: usize = 8;
/// However much blocked partitions hold, every other may have this fraction of the buffer.
const LEAST_SHARE_DIVISOR: usize = 1024;

/// A pause throws away what was fetched ahead, so a partition that fills its share first gets this long to make room.
const GRACE: Duration = Duration::from_millis(6);
/// After a grace in vain there is none for this long, so that slow partitions cost the others little.
const GRACE_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
pub(super) enum Grace {
    #[default]
    Available,
    Begun(Part),
    Running(Part, Instant),
    Spent(Instant),
}

impl Grace {
    pub fn end(self) -> Option<Instant> {
        if let Self::Running(_, until) = self { Some(until) } else { None }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flow {
    Pause { part: Part },
    Resume { part: Part, offset: i64 },
}

impl Engine {
    fn share(&self) -> usize {
        let free = self.policy.buffer_bytes.saturating_sub(self.buffered);
        (free / self.lanes.len().clamp(1, MAX_SHARES)).max(self.policy.buffer_bytes.div_ceil(LEAST_SHARE_DIVISOR))
    }

    fn is_hungry(&self) -> bool {
        let Policy { concurrency, batch, .. } = self.policy;
        // A batch takes messages that wait behind a ready one too, so the next round of them must be here.
        self.budget > 0
            && (self.ready.len() < concurrency
                || self.holds_too_much()
                || (batch > 1 && self.unsettled < 2 * concurrency * batch))
    }

    /// Whether more should be ready, and some partition could take a record.
    pub fn wants_records(&self) -> bool {
        let share = self.share();
        let is_waiting = matches!(self.grace, Grace::Begun(part) | Grace::Running(part, _) if self.is_crowded(part));
        self.is_hungry()
            && !is_waiting
            && self.lanes.values().any(|lane| !lane.is_closed() && !lane.spilled && lane.cost < share)
    }

    fn is_crowded(&self, part: Part) -> bool {
        self.lanes.get(&part).is_some_and(|lane| !lane.is_closed() && 4 * lane.cost >= 3 * self.share())
    }

    pub(super) fn time_grace(&mut self, now: Instant) {
        self.grace = match self.grace {
            Grace::Begun(part) | Grace::Running(part, _) if !self.is_crowded(part) => Grace::Available,
            Grace::Begun(part) => Grace::Running(part, now + GRACE),
            Grace::Running(_, until) if until <= now => Grace::Spent(now + GRACE_INTERVAL),
            Grace::Spent(until) if until <= now => Grace::Available,
            grace => grace,
        };
    }

    /// Returns true if the next record is wanted too. Otherwise ask [`Engine::wants_records`] again.
    /// A record from a retry topic is not delivered before it is `due`.
    pub fn handle_record(&mut self, feed: usize, record: &Record<'_>, due: Option<Instant>) -> bool {
        let (share, part) = (self.share(), Part::new(feed, record.partition));
        let Some(lane) = self.lanes.get_mut(&part) else { return true };
        if lane.is_closed() || lane.spilled || record.offset < lane.next_offset {
            return true;
        }
        if lane.end.is_some_and(|end| record.offset >= end) {
            lane.advance_to(record.offset);
            return false;
        }
        if lane.was_finished(record.offset) {
            lane.advance_to(record.offset + 1);
            return true;
        }
        if lane.cost >= share || self.budget == 0 || self.stale_tickets.contains_key(&part) {
            lane.spilled = true;
            return false;
        }
        let unit = match (self.policy.rules[feed].ordering, record.body.key) {
            (Ordering::None, _) => None,
            // Two keys with one hash only wait for each other needlessly.
            (Ordering::Key, Some(key)) => Some(FixedState::default().hash_one(key)),
            _ => Some(0),
        };
        let cost_before = lane.cost;
        match (lane.push(record, unit), due) {
            (Some(serial), None) => {
                lane.ready += 1;
                self.ready.push_back(lane.place(serial));
            }
            (Some(serial), Some(due)) => {
                lane.work(serial).hold = Hold::NotDue;
                self.timers.push(Reverse((due, lane.place(serial))));
            }
            (None, _) => {}
        }
        lane.caught_up = false;
        lane.reached_end = lane.end == Some(lane.next_offset);
        let added = lane.cost - cost_before;
        // The share shrinks by as much as the lane grows.
        let has_room = lane.cost + added < share && !lane.reached_end;
        if lane.cost + added >= share && !matches!(self.grace, Grace::Spent(_)) {
            self.grace = Grace::Begun(part);
        }
        self.buffered += added;
        self.budget -= 1;
        self.unsettled += 1;
        has_room && self.is_hungry()
    }

    /// The partition has nothing to deliver from the last record taken up to `offset`. `is_end` says
    /// that for now nothing follows.
    pub fn handle_gap(&mut self, part: Part, offset: i64, is_end: bool) {
        if let Some(lane) = self.lanes.get_mut(&part).filter(|lane| !lane.is_closed() && !lane.spilled) {
            lane.advance_to(offset);
            lane.caught_up = is_end;
        }
    }

    /// Pausing is derived from state each time, so no path can forget to resume.
    pub fn poll_flow(&mut self, mut apply: impl FnMut(Flow)) {
        let share = self.share();
        for (&part, lane) in &mut self.lanes {
            if lane.spilled
                && !lane.is_closed()
                && 2 * lane.cost < share
                && self.budget > 0
                && !self.stale_tickets.contains_key(&part)
            {
                (lane.spilled, lane.paused) = (false, false);
                apply(Flow::Resume { part, offset: lane.next_offset });
            } else if !lane.paused && (lane.spilled || lane.is_closed()) {
                lane.paused = true;
                apply(Flow::Pause { part });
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
