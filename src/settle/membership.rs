//! Partitions coming and going, and draining them before they go.

use std::time::Instant;

use super::lane::Lane;
use super::{Engine, Notice, Output};
use crate::model::cluster::Part;
use crate::model::finished::Finished;

#[derive(Clone, Debug, Default)]
pub struct Start {
    pub offset: i64,
    /// Commit the offset even if no message follows, because a restart would choose another.
    pub must_commit: bool,
    pub end: Option<i64>,
    /// What was finished above the offset, and is not delivered again.
    pub finished: Finished,
}

impl Engine {
    pub fn handle_assign(&mut self, part: Part, start: Start) {
        self.handle_unassign(part);
        self.next_epoch += 1;
        self.lanes.insert(part, Lane::new(part, self.next_epoch, start));
    }

    /// Forgets a partition, with its outputs. Results for it that come later are dropped and counted.
    pub fn handle_unassign(&mut self, part: Part) {
        self.fence(part, 0);
        let Some(lane) = self.lanes.remove(&part) else { return };
        self.buffered -= lane.cost;
        self.unsettled -= lane.unsettled;
        self.held_output_cost -= lane.output_cost;
        self.budget = self.budget.saturating_add(lane.unsettled as u64);
        if lane.uncommitted > 0 {
            self.commits.outputs.retain(|output| output.source != part);
            self.commits.output_cost = Output::cost(&self.commits.outputs);
        }
        let queued = self.letters.len();
        self.letters.retain(|place| place.part != part);
        let out = lane.busy - (queued - self.letters.len());
        if out > 0 {
            *self.stale_tickets.entry(part).or_default() += out;
            self.notices.push_back(Notice::Abandoned { part, unfinished: out });
        }
    }

    pub fn handle_unassign_all(&mut self) {
        self.partitions().into_iter().for_each(|part| self.handle_unassign(part));
    }

    pub fn partitions(&self) -> Vec<Part> {
        self.lanes.keys().copied().collect()
    }

    /// Moves the end of a finite run further, for a retry topic that has gained copies since.
    pub fn handle_end(&mut self, part: Part, end: i64) {
        if let Some(lane) = self.lanes.get_mut(&part).filter(|lane| lane.end.is_some_and(|known| known < end)) {
            // Records past the old end were passed by, so fetching goes back.
            (lane.end, lane.reached_end, lane.spilled) = (Some(end), lane.next_offset >= end, true);
        }
    }

    /// Starts nothing new. Until `until`, messages below one that was already delivered still go out,
    /// so that the watermark can reach everything that was handled.
    pub fn handle_drain(&mut self, part: Part, until: Instant) {
        if let Some(lane) = self.lanes.get_mut(&part) {
            lane.drain_until = Some(lane.drain_until.map_or(until, |earlier| earlier.min(until)));
            let started = lane.started;
            self.fence(part, started);
        }
    }

    pub(super) fn end_drains(&mut self, now: Instant) {
        let is_over = |lane: &Lane| lane.fence > 0 && lane.drain_until.is_some_and(|until| until <= now);
        while let Some((&part, _)) = self.lanes.iter().find(|(_, lane)| is_over(lane)) {
            self.fence(part, 0);
        }
    }

    /// Whether a draining partition has nothing in flight or about to be. A waiting retry is not waited for.
    pub fn is_drained(&self, part: Part) -> bool {
        self.lanes.get(&part).is_none_or(|lane| lane.busy == 0 && (lane.ready == 0 || self.is_paused))
    }

    pub(super) fn fence(&mut self, part: Part, serial: u64) {
        let Some(lane) = self.lanes.get_mut(&part).filter(|lane| serial < lane.fence) else { return };
        lane.fence = serial;
        let ready_before = self.ready.len();
        self.ready.retain(|place| place.part != part || place.serial < serial);
        lane.ready -= ready_before - self.ready.len();
        let cost_before = lane.cost;
        let dropped = lane.drop_unstarted();
        self.budget = self.budget.saturating_add(dropped as u64);
        self.unsettled -= dropped;
        self.buffered -= cost_before - lane.cost;
    }
}
