//! The decisions of consuming, as a state machine with no I/O and no clock.
//!
//! A driver feeds it with `handle_*` and drains it with `poll_*`. It never learns what kind of handler
//! runs a delivery, how a copy is published, or how offsets reach the broker.

mod breaker;
mod commit;
mod dispatch;
mod intake;
mod lane;
mod ledger;
mod membership;
mod settlement;
mod verdict;
mod view;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::time::Instant;

use breaker::Breaker;
pub use commit::Commit;
pub use dispatch::{Delivery, Messages};
pub use intake::Flow;
use lane::Lane;
pub use ledger::Ledger;
pub use membership::Start;
use verdict::Place;
pub use verdict::{Failure, Grave, Hold, Letter, Notice, Output, Parked, Postage, Ticket, Verdict};
pub use view::{LATENCY_MICROS, LaneView, Tally, Unsettled, VERDICTS};

use crate::config::destination::{Ordering, Retry};
use crate::model::cluster::Part;

/// For one topic.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub ordering: Ordering,
    pub retry: Retry,
    pub has_dead_letter: bool,
    pub has_quarantine: bool,
    /// A retry is a copy to another topic, and no wait in memory.
    pub has_retry_topics: bool,
    pub is_retry_topic: bool,
}

#[derive(Clone, Debug)]
pub struct Policy {
    /// By [`Part::feed`].
    pub rules: Vec<Rules>,
    pub concurrency: usize,
    /// The most messages in one delivery.
    pub batch: usize,
    pub transactional: bool,
    pub breaker: bool,
    pub max_messages: Option<u64>,
    /// The memory for records that are fetched and not yet below the watermark.
    pub buffer_bytes: usize,
    /// The memory for outputs that wait for the next commit.
    pub output_bytes: usize,
}

pub struct Engine {
    policy: Policy,
    lanes: BTreeMap<Part, Lane>,
    next_epoch: u64,
    /// Tickets still out for partitions that were given up. Such a partition takes no record until
    /// they are back, or one ordering unit could be in flight twice.
    stale_tickets: BTreeMap<Part, usize>,
    /// Messages that may be delivered now. It holds nothing from an old epoch or past a fence.
    ready: VecDeque<Place>,
    timers: BinaryHeap<Reverse<(Instant, Place)>>,
    letters: VecDeque<Place>,
    notices: VecDeque<Notice>,
    in_flight: usize,
    crowd: dispatch::Crowd,
    grace: intake::Grace,
    buffered: usize,
    unsettled: usize,
    /// Of the outputs that wait for a watermark.
    held_output_cost: usize,
    is_paused: bool,
    /// How many more messages `max_messages` admits.
    budget: u64,
    commits: commit::Commits,
    breaker: Breaker,
    random: fastrand::Rng,
    tally: Tally,
}

impl Engine {
    pub fn new(mut policy: Policy, seed: u64) -> Self {
        if let [Rules { ordering: Ordering::Destination, .. }] = policy.rules[..] {
            policy.concurrency = 1;
        }
        Self {
            lanes: BTreeMap::new(),
            next_epoch: 0,
            stale_tickets: BTreeMap::new(),
            ready: VecDeque::new(),
            timers: BinaryHeap::new(),
            letters: VecDeque::new(),
            notices: VecDeque::new(),
            in_flight: 0,
            crowd: dispatch::Crowd::default(),
            grace: intake::Grace::default(),
            buffered: 0,
            unsettled: 0,
            held_output_cost: 0,
            is_paused: false,
            budget: policy.max_messages.unwrap_or(u64::MAX),
            commits: commit::Commits::default(),
            breaker: Breaker::new(policy.breaker),
            random: fastrand::Rng::with_seed(seed),
            tally: Tally::default(),
            policy,
        }
    }

    fn rules(&self, part: Part) -> &Rules {
        &self.policy.rules[part.feed()]
    }

    /// While it is paused nothing is delivered; what is in flight finishes.
    pub fn handle_pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    pub fn parked(&self) -> impl Iterator<Item = &Parked> {
        self.lanes.values().filter_map(|lane| lane.parked.as_ref())
    }

    /// Deliveries and copies that have not come back, in partitions that are still held.
    pub fn busy(&self) -> usize {
        self.lanes.values().map(|lane| lane.busy).sum()
    }

    /// When time alone next changes something.
    pub fn next_wake(&self) -> Option<Instant> {
        let retry = self.timers.peek().map(|Reverse((due, _))| *due);
        let probe = self.breaker.next_probe().filter(|_| self.in_flight == 0 && !self.ready.is_empty());
        let probe = probe.filter(|_| !self.is_paused && !self.is_backed_up() && !self.holds_too_much());
        retry.into_iter().chain(probe).chain(self.grace.end()).min()
    }

    /// Whether a finite run has done all that it can in the partitions that it holds.
    pub fn is_finished(&self) -> bool {
        let settled_and =
            |over: &dyn Fn(&Lane) -> bool| self.lanes.values().all(|lane| lane.is_settled() && over(lane));
        settled_and(&|lane| self.budget == 0 || lane.is_closed())
            // Short of its count, a run with a parked partition ends where the others do.
            || (settled_and(&|lane| lane.is_closed() || (lane.caught_up && lane.end.is_none())) && self.parked().next().is_some())
    }

    pub fn budget_is_spent(&self) -> bool {
        self.budget == 0
    }
}
