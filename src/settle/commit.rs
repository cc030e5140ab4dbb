//! When watermarks are committed, and which outputs must be stored first or with them. What counts as committed
//! changes only on the broker's word.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::lane::Lane;
use super::{Engine, Output};
use crate::model::cluster::{Mark, Part};

/// After a crash, about this much of the work is done again.
const INTERVAL: Duration = Duration::from_millis(100);

/// The marks may be committed only after the outputs are stored, or in one transaction with them.
pub struct Commit {
    pub marks: BTreeMap<Part, Mark>,
    pub outputs: Vec<Output>,
}

#[derive(Default)]
pub(super) struct Commits {
    awaiting_answer: bool,
    last_failed: bool,
    not_before: Option<Instant>,
    /// Those of the settlements since the last commit.
    pub outputs: Vec<Output>,
    pub output_cost: usize,
}

impl Lane {
    fn is_committed(&self) -> bool {
        self.committed == Some(self.watermark()) && self.uncommitted == 0 && self.committing.is_none()
    }
}

impl Engine {
    /// One commit is out at a time, so they cannot pass each other. `urgent` skips the interval.
    pub fn poll_commit(&mut self, now: Instant, urgent: bool) -> Option<Commit> {
        // A transaction has a price of its own, so it waits for company; other outputs leave at once.
        let outputs_are_due = match self.policy.transactional {
            true => 2 * self.commits.output_cost >= self.policy.output_bytes,
            false => !self.commits.outputs.is_empty(),
        };
        let is_due = self.commits.not_before.is_none_or(|time| time <= now)
            || ((urgent || outputs_are_due) && !self.commits.last_failed);
        if self.commits.awaiting_answer || !is_due {
            return None;
        }
        let mut marks = BTreeMap::new();
        for (&part, lane) in self.lanes.iter_mut().filter(|(_, lane)| !lane.is_committed()) {
            lane.committing = Some((lane.watermark(), std::mem::take(&mut lane.uncommitted)));
            marks.insert(part, Mark { offset: lane.watermark(), finished: lane.finished() });
        }
        if marks.is_empty() {
            return None;
        }
        let next = Commits { awaiting_answer: true, not_before: Some(now + INTERVAL), ..Commits::default() };
        Some(Commit { marks, outputs: std::mem::replace(&mut self.commits, next).outputs })
    }

    /// Leaves out the partitions that have been given up since, whose new owners do that work again.
    pub fn keep_held(&self, Commit { marks, outputs }: &mut Commit) {
        let before = marks.len();
        marks.retain(|part, _| self.lanes.get(part).is_some_and(|lane| lane.committing.is_some()));
        if marks.len() < before {
            outputs.retain(|output| marks.contains_key(&output.source));
        }
    }

    /// `stored` holds the partitions that the broker accepted. The others are tried again, without their outputs.
    pub fn handle_commit(&mut self, stored: &[Part]) {
        self.commits.awaiting_answer = false;
        for part in stored {
            if let Some(lane) = self.lanes.get_mut(part) {
                lane.committed = lane.committing.take().map(|(offset, _)| offset).or(lane.committed);
            }
        }
        for lane in self.lanes.values_mut() {
            if let Some((_, settlements)) = lane.committing.take() {
                lane.uncommitted += settlements;
                self.commits.last_failed = true;
            }
        }
    }

    /// The commit that is out has lost its outputs, or its fate is not known. Every partition is forgotten, and is
    /// to be assigned again from what the broker holds.
    pub fn handle_abort(&mut self) -> Vec<Part> {
        let parts = self.partitions();
        for part in &parts {
            let lane = &self.lanes[part];
            self.budget = self.budget.saturating_add(lane.unrecorded() - lane.unsettled as u64);
            self.handle_unassign(*part);
        }
        self.commits.awaiting_answer = false;
        parts
    }

    /// Whether outputs wait for the next commit.
    pub fn has_outputs(&self) -> bool {
        !self.commits.outputs.is_empty()
    }

    pub fn is_committed(&self, part: Part) -> bool {
        self.lanes.get(&part).is_none_or(Lane::is_committed)
    }
}
