//! What the engine can tell an operator.

use std::time::Duration;

use super::lane::Lane;
use super::{Engine, Hold, Verdict};
use crate::model::cluster::Part;
use crate::model::record::Record;

/// The upper bounds of the buckets for a handler's time.
pub const LATENCY_MICROS: [u64; 12] =
    [1_000, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000, 1_000_000, 5_000_000, 15_000_000, 60_000_000];
pub const VERDICTS: [&str; 7] = ["ack", "discard", "retry", "dead-letter", "undecodable", "unavailable", "interrupted"];

/// The plain numbers count messages, and the arrays count deliveries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub acknowledged: u64,
    pub discarded: u64,
    pub dead_lettered: u64,
    pub quarantined: u64,
    pub retries: u64,
    pub outputs: u64,
    /// Results that came after their partition was given up.
    pub stale: u64,
    pub verdicts: [u64; VERDICTS.len()],
    /// The last is for what is above every bound.
    pub latencies: [u64; LATENCY_MICROS.len() + 1],
    pub latency_micros: u64,
}

impl Tally {
    pub(super) fn count(&mut self, verdict: &Verdict, took: Duration) {
        let kind = match verdict {
            Verdict::Ack(_) => 0,
            Verdict::Discard => 1,
            Verdict::Retry { .. } => 2,
            Verdict::DeadLetter(_) | Verdict::Refused(_) => 3,
            Verdict::Undecodable(_) => 4,
            Verdict::Unavailable { .. } => 5,
            Verdict::Interrupted { .. } => 6,
        };
        let micros = took.as_micros() as u64;
        self.verdicts[kind] += 1;
        self.latencies[LATENCY_MICROS.iter().take_while(|bound| micros > **bound).count()] += 1;
        self.latency_micros += micros;
    }

    pub fn settled(&self) -> u64 {
        self.acknowledged + self.discarded + self.dead_lettered + self.quarantined
    }
}

pub struct LaneView {
    pub part: Part,
    pub watermark: i64,
    pub committed: Option<i64>,
    pub is_paused: bool,
    pub is_parked: bool,
}

pub struct Unsettled<'a> {
    pub part: Part,
    pub record: Record<'a>,
    pub attempt: u32,
    pub hold: Hold,
}

impl Engine {
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Messages that are handled, and whose outputs wait for an unsettled one before them.
    pub fn held_back(&self) -> usize {
        self.lanes.values().map(Lane::held_back).sum()
    }

    pub fn in_flight(&self) -> usize {
        self.in_flight
    }

    pub fn breaker_is_open(&self) -> bool {
        self.breaker.is_open()
    }

    pub fn lanes(&self) -> impl Iterator<Item = LaneView> {
        self.lanes.iter().map(|(&part, lane)| LaneView {
            part,
            watermark: lane.watermark(),
            committed: lane.committed,
            is_paused: self.is_paused || (lane.paused && lane.spilled),
            is_parked: lane.parked.is_some(),
        })
    }

    /// Of the messages at the watermarks, the one with the earliest timestamp.
    pub fn oldest_unsettled(&self) -> Option<Unsettled<'_>> {
        let firsts = self
            .lanes
            .iter()
            .filter(|(_, lane)| lane.unsettled > 0)
            .map(|(part, lane)| (*part, lane.record(lane.first_serial)));
        let (part, (record, work)) = firsts.min_by_key(|(_, (record, _))| record.timestamp)?;
        let hold = match work.hold {
            Hold::Queued | Hold::Backoff(_) | Hold::NotDue if self.is_paused => Hold::Paused,
            Hold::Queued | Hold::Backoff(_) if self.breaker.is_open() => Hold::Breaker,
            Hold::Queued if self.is_backed_up() => Hold::Outputs,
            hold => hold,
        };
        Some(Unsettled { part, record, attempt: work.attempt.unwrap_or(1), hold })
    }
}
