//! Partitions coming and going, and draining them before they go.

use std::time::Instant;

use super::lane::Lane;
use super::{Engine, Notice};

#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub offset: i64,
    /// Commit the offset even if no message follows, because a restart would choose another.
    pub must_commit: bool,
    pub end: Option<i64>,
}

impl Engine {
    pub fn handle_assign(&mut self, partition: i32, start: Start) {
        self.handle_unassign(partition);
        self.next_epoch += 1;
        let committed = (!start.must_commit).then_some(start.offset);
        self.lanes.insert(partition, Lane::new(partition, self.next_epoch, start.offset, committed, start.end));
    }

    /// Forgets a partition. Results for it that come later are dropped and counted.
    pub fn handle_unassign(&mut self, partition: i32) {
        self.fence(partition, 0);
        let Some(lane) = self.lanes.remove(&partition) else { return };
        self.buffered -= lane.cost;
        self.budget = self.budget.saturating_add(lane.unsettled());
        let queued = self.letters.len();
        self.letters.retain(|ticket| ticket.place.partition != partition);
        let out = lane.busy - (queued - self.letters.len());
        if out > 0 {
            *self.stale_tickets.entry(partition).or_default() += out;
            self.notices.push_back(Notice::Abandoned { partition, unfinished: out });
        }
    }

    pub fn partitions(&self) -> Vec<i32> {
        self.lanes.keys().copied().collect()
    }

    /// Starts nothing new. Until `until`, messages below one that was already delivered still go out,
    /// so that the watermark can reach everything that was handled.
    pub fn handle_drain(&mut self, partition: i32, until: Instant) {
        if let Some(lane) = self.lanes.get_mut(&partition) {
            lane.drain_until = Some(lane.drain_until.map_or(until, |earlier| earlier.min(until)));
            let started = lane.started;
            self.fence(partition, started);
        }
    }

    pub(super) fn end_drains(&mut self, now: Instant) {
        let is_over = |lane: &Lane| lane.fence > 0 && lane.drain_until.is_some_and(|until| until <= now);
        while let Some((&partition, _)) = self.lanes.iter().find(|(_, lane)| is_over(lane)) {
            self.fence(partition, 0);
        }
    }

    /// Whether a draining partition has nothing in flight or about to be. A waiting retry is not waited for.
    pub fn is_drained(&self, partition: i32) -> bool {
        self.lanes.get(&partition).is_none_or(|lane| lane.busy == 0 && lane.ready == 0)
    }

    pub(super) fn fence(&mut self, partition: i32, serial: u64) {
        let Some(lane) = self.lanes.get_mut(&partition).filter(|lane| serial < lane.fence) else { return };
        lane.fence = serial;
        let ready_before = self.ready.len();
        self.ready.retain(|place| place.partition != partition || place.serial < serial);
        lane.ready -= ready_before - self.ready.len();
        let cost_before = lane.cost;
        self.budget = self.budget.saturating_add(lane.drop_unstarted());
        self.buffered -= cost_before - lane.cost;
    }
}
