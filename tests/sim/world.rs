//! A broker, a group, a handler and a dead-letter topic that misbehave for a while, and then stop.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use msgctl::config::destination::{Ordering, Retry};
use msgctl::model::code::Code;
use msgctl::model::record::{Body, Record};
use msgctl::settle::{Engine, Failure, Flow, Notice, Policy, Postage, Start, Ticket, Verdict};

use crate::checker::{Checker, Position};

const FAULTY_STEPS: u32 = 300;
const MOST_STEPS: u32 = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub pauses: u64,
    pub stale_results: u64,
    pub letters: u64,
    pub parked_runs: u64,
    pub breaker_trips: u64,
}

#[derive(Default)]
struct Partition {
    records: BTreeMap<i64, Option<[u8; 1]>>,
    end: i64,
    committed: i64,
    /// The next offset to fetch, unless it is paused or not assigned.
    fetching: Option<i64>,
    assignment: Option<u32>,
    revoking: bool,
}

/// A delivery or a copy that has not come back.
struct Out {
    ticket: Ticket,
    position: Position,
    assignment: Option<u32>,
    is_letter: bool,
}

pub struct World<'a> {
    random: fastrand::Rng,
    engine: Engine,
    concurrency: usize,
    failure_rate: f64,
    partitions: Vec<Partition>,
    out: Vec<Out>,
    commit: Option<BTreeMap<i32, i64>>,
    checker: Checker,
    now: Instant,
    step: u32,
    seen: &'a mut Coverage,
}

impl<'a> World<'a> {
    pub fn new(seed: u64, seen: &'a mut Coverage) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let ordering = random.choice([Ordering::None, Ordering::Key, Ordering::Partition]).unwrap();
        let has_dead_letter = random.u8(..4) > 0;
        let policy = Policy {
            ordering,
            concurrency: random.usize(1..10),
            retry: Retry {
                max_attempts: random.u32(1..4),
                initial: Duration::from_millis(20),
                max: Duration::from_millis(100),
            },
            has_dead_letter,
            has_quarantine: has_dead_letter,
            breaker: random.bool(),
            max_messages: None,
            buffer_bytes: random.choice([2048, 8192, 1 << 20]).unwrap(),
        };
        let mut checker = Checker::default();
        let partitions = (0..random.i32(1..5)).map(|number| {
            let mut partition = Partition::default();
            for _ in 0..random.u32(..50) {
                let key = (random.u8(..5) > 0).then(|| [random.u8(..5)]);
                let unit = match ordering {
                    Ordering::None => None,
                    Ordering::Key => Some(key.map_or(99, |key| key[0].into())),
                    _ => Some(0),
                };
                partition.records.insert(partition.end, key);
                checker.log.insert((number, partition.end), unit);
                partition.end += random.i64(1..4);
            }
            partition
        });
        let (partitions, concurrency, failure_rate) =
            (partitions.collect(), policy.concurrency, random.choice([0.02, 0.3, 0.95]).unwrap());
        let engine = Engine::new(policy, seed);
        Self {
            random,
            engine,
            concurrency,
            failure_rate,
            partitions,
            out: Vec::new(),
            commit: None,
            checker,
            now: Instant::now(),
            step: 0,
            seen,
        }
    }

    pub fn run(mut self) {
        let is_done = |world: &Self| {
            let is_held =
                |number: usize| world.partitions[number].assignment.is_some() && !world.partitions[number].revoking;
            world.step > FAULTY_STEPS
                && world.engine.is_finished()
                && (0..world.partitions.len()).all(|number| is_held(number) && world.engine.is_committed(number as i32))
        };
        while !is_done(&self) {
            assert!(self.step < MOST_STEPS, "the work does not finish");
            self.step += 1;
            self.now += Duration::from_millis(self.random.u64(..20));
            self.engine.handle_time(self.now);
            self.rebalance();
            self.fetch();
            self.dispatch();
            self.answer();
            self.commit();
        }
        for (number, partition) in (0..).zip(&self.partitions) {
            let parked = self.engine.parked().find(|parked| parked.partition == number);
            assert_eq!(partition.committed, parked.map_or(partition.end, |parked| parked.offset));
        }
        self.seen.stale_results += self.engine.tally().stale;
        self.seen.parked_runs += u64::from(self.engine.parked().next().is_some());
    }

    fn fault(&mut self, rate: f64) -> bool {
        self.step < FAULTY_STEPS && self.random.f64() < rate
    }

    fn rebalance(&mut self) {
        let number = self.random.usize(..self.partitions.len());
        let (is_lost, is_revoked, id) = (self.fault(0.01), self.fault(0.02), number as i32);
        let partition = &mut self.partitions[number];
        if partition.assignment.is_none() && self.commit.is_none() {
            (partition.assignment, partition.fetching) = (Some(self.step), Some(partition.committed));
            self.checker.assigned(id, partition.committed);
            self.engine
                .handle_assign(id, Start { offset: partition.committed, must_commit: false, end: Some(partition.end) });
        } else if is_lost || (partition.revoking && self.engine.is_drained(id) && self.engine.is_committed(id)) {
            (partition.assignment, partition.fetching, partition.revoking) = (None, None, false);
            self.engine.handle_unassign(id);
        } else if is_revoked && partition.assignment.is_some() {
            partition.revoking = true;
            self.engine.handle_drain(id, self.now + Duration::from_millis(100));
        }
    }

    /// A fetch brings a run of one partition's records, which are offered even if that partition is full.
    fn fetch(&mut self) {
        let number = self.random.usize(..self.partitions.len());
        let partition = &mut self.partitions[number];
        for _ in 0..self.random.u32(..30) {
            let Some(next) = partition.fetching.filter(|_| self.engine.wants_records()) else { break };
            let Some((&offset, key)) = partition.records.range(next..).next() else {
                self.engine.handle_gap(number as i32, partition.end, true);
                break;
            };
            partition.fetching = Some(offset + 1);
            let body = Body { key: key.as_ref().map(|key| &key[..]), value: Some(&[0; 50]), ..Body::default() };
            self.engine.handle_record(&Record { partition: number as i32, offset, timestamp: 0, body });
        }
        self.engine.poll_flow(|flow| match flow {
            Flow::Pause { partition } => self.partitions[partition as usize].fetching = None,
            Flow::Resume { partition, offset } => {
                self.seen.pauses += 1;
                self.partitions[partition as usize].fetching = Some(offset);
            }
        });
    }

    fn dispatch(&mut self) {
        let out = |ticket, record: Record<'_>, is_letter| {
            let assignment = self.partitions[record.partition as usize].assignment;
            Out { ticket, position: (record.partition, record.offset), assignment, is_letter }
        };
        while let Some(delivery) = self.engine.poll_delivery(self.now) {
            self.checker.delivered((delivery.record.partition, delivery.record.offset));
            self.out.push(out(delivery.ticket, delivery.record, false));
        }
        while let Some(letter) = self.engine.poll_letter() {
            self.seen.letters += 1;
            self.out.push(out(letter.ticket, letter.record, true));
        }
        assert!(self.out.iter().filter(|out| !out.is_letter).count() <= self.concurrency);
    }

    fn answer(&mut self) {
        for _ in 0..self.random.usize(..3).min(self.out.len()) {
            let Out { ticket, position, assignment, is_letter } =
                self.out.swap_remove(self.random.usize(..self.out.len()));
            let (fails, failure) =
                (self.fault(if is_letter { 0.2 } else { self.failure_rate }), Failure::new(Code::HandlerFailed, ""));
            if !fails && assignment == self.partitions[position.0 as usize].assignment {
                self.checker.settled(position);
            }
            if is_letter {
                let postage = match (fails, self.random.u8(..20)) {
                    (false, _) => Postage::Confirmed,
                    (true, 0) => Postage::Impossible(failure),
                    (true, _) => Postage::Unconfirmed(failure),
                };
                self.engine.handle_letter(ticket, postage, self.now);
                continue;
            }
            self.checker.returned(position);
            let verdict = match (fails, self.random.u8(..8)) {
                (false, 0) => Verdict::Discard,
                (false, _) => Verdict::Ack,
                (true, 0) => Verdict::DeadLetter(failure),
                (true, 1) => Verdict::Undecodable(failure),
                (true, 2) => Verdict::Unavailable { failure, after: None },
                (true, 3) => Verdict::Interrupted { suspects: self.random.choice([None, Some(2), Some(100)]).unwrap() },
                (true, _) => Verdict::Retry { failure, after: None },
            };
            self.engine.handle_verdict(ticket, verdict, self.now);
        }
        while let Some(notice) = self.engine.poll_notice() {
            match notice {
                Notice::BreakerOpened => self.seen.breaker_trips += 1,
                // Skipping the parked message must skip nothing else.
                Notice::Parked(parked) => self.checker.committed((parked.partition, parked.offset)),
                _ => {}
            }
        }
    }

    fn commit(&mut self) {
        if let Some(mut offsets) = self.commit.take_if(|_| self.random.bool()) {
            offsets.retain(|_, _| !self.fault(0.2));
            offsets.iter().for_each(|(partition, offset)| self.partitions[*partition as usize].committed = *offset);
            self.engine.handle_commit(&offsets);
        }
        if let Some(offsets) = self.engine.poll_commit(self.now, self.random.bool()) {
            offsets.iter().for_each(|(partition, offset)| self.checker.committed((*partition, *offset)));
            assert!(self.commit.replace(offsets).is_none(), "two commits are out at once");
        }
    }
}
