//! The decisions of consuming, as a state machine with no I/O and no clock.
//!
//! A driver feeds it with `handle_*` and drains it with `poll_*`. It never learns what kind of handler
//! runs a delivery, how a copy is published, or how offsets reach the broker.

mod breaker;
mod commit;
mod dispatch;
mod intake;
mod lane;
mod membership;
mod settlement;
mod verdict;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::time::Instant;

use breaker::Breaker;
pub use intake::Flow;
use lane::Lane;
pub use membership::Start;
use verdict::Place;
pub use verdict::{Delivery, Failure, Grave, Letter, Notice, Parked, Postage, Ticket, Verdict};

use crate::config::destination::{Ordering, Retry};

#[derive(Clone, Debug)]
pub struct Policy {
    pub ordering: Ordering,
    pub concurrency: usize,
    pub retry: Retry,
    pub has_dead_letter: bool,
    pub has_quarantine: bool,
    pub breaker: bool,
    pub max_messages: Option<u64>,
    /// The memory for records that are fetched and not yet below the watermark.
    pub buffer_bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub acknowledged: u64,
    pub discarded: u64,
    pub dead_lettered: u64,
    pub quarantined: u64,
    pub retries: u64,
    /// Results that came after their partition was given up.
    pub stale: u64,
}

pub struct Engine {
    policy: Policy,
    lanes: BTreeMap<i32, Lane>,
    next_epoch: u64,
    /// Tickets still out for partitions that were given up. Such a partition takes no record until
    /// they are back, or one ordering unit could be in flight twice.
    stale_tickets: BTreeMap<i32, usize>,
    /// Messages that may be delivered now. It holds nothing from an old epoch or past a fence.
    ready: VecDeque<Place>,
    timers: BinaryHeap<Reverse<(Instant, Place)>>,
    letters: VecDeque<Ticket>,
    notices: VecDeque<Notice>,
    in_flight: usize,
    crowd: dispatch::Crowd,
    buffered: usize,
    /// How many more messages `max_messages` admits.
    budget: u64,
    commits: commit::Commits,
    breaker: Breaker,
    random: fastrand::Rng,
    tally: Tally,
}

impl Engine {
    pub fn new(mut policy: Policy, seed: u64) -> Self {
        if policy.ordering == Ordering::Destination {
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
            buffered: 0,
            budget: policy.max_messages.unwrap_or(u64::MAX),
            commits: commit::Commits::default(),
            breaker: Breaker::new(policy.breaker),
            random: fastrand::Rng::with_seed(seed),
            tally: Tally::default(),
            policy,
        }
    }

    pub fn tally(&self) -> Tally {
        self.tally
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
        retry.into_iter().chain(probe).min()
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
