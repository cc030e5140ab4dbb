//! A handler, an operator and a dead-letter topic that misbehave for a while, and then stop.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use msgctl::config::destination::{Ordering, Retry};
use msgctl::model::cluster::Part;
use msgctl::model::code::Code;
use msgctl::model::record::Body;
use msgctl::settle::{Commit, Engine, Failure, Grave, Ledger, Notice, Output, Policy, Postage, Rules, Ticket, Verdict};

use crate::broker::Partition;
use crate::checker::{Checker, Position};

const FAULTY_STEPS: u32 = 300;
const MOST_STEPS: u32 = 20_000;

/// How often each thing that is meant to happen did.
#[derive(Debug, Default)]
pub struct Coverage(pub BTreeMap<&'static str, usize>);

impl Coverage {
    pub fn count(&mut self, what: &'static str, times: usize) {
        *self.0.entry(what).or_default() += times;
    }
}

/// A delivery or a copy that has not come back.
struct Out {
    ticket: Ticket,
    positions: Vec<Position>,
    assignment: Option<u32>,
    is_letter: bool,
}

pub struct World<'a> {
    pub random: fastrand::Rng,
    pub engine: Engine,
    pub policy: Policy,
    failure_rate: f64,
    output_rate: f64,
    pub partitions: Vec<Partition>,
    out: Ledger<Out>,
    unanswered: Vec<u64>,
    pub commit: Option<Commit>,
    pub checker: Checker,
    pub now: Instant,
    pub step: u32,
    pub seen: &'a mut Coverage,
}

fn rules(random: &mut fastrand::Rng) -> Rules {
    let (ordering, has_dead_letter) =
        (random.choice([Ordering::None, Ordering::Key, Ordering::Partition]).unwrap(), random.u8(..4) > 0);
    let has_retry_topics = ordering == Ordering::None && random.bool();
    Rules {
        ordering,
        retry: Retry {
            max_attempts: random.u32(1..4),
            initial: Duration::from_millis(20),
            max: Duration::from_millis(100),
        },
        has_dead_letter,
        has_quarantine: has_dead_letter,
        has_retry_topics,
        is_retry_topic: has_retry_topics && random.bool(),
    }
}

impl<'a> World<'a> {
    pub fn new(seed: u64, seen: &'a mut Coverage) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let policy = Policy {
            rules: (0..random.usize(1..3)).map(|_| rules(&mut random)).collect(),
            concurrency: random.usize(1..10),
            batch: random.choice([1, 1, 3, 10]).unwrap(),
            transactional: random.bool(),
            breaker: random.bool(),
            max_messages: None,
            buffer_bytes: random.choice([600, 2048, 8192, 1 << 20]).unwrap(),
            output_bytes: random.choice([200, 1 << 20]).unwrap(),
        };
        let mut checker = Checker::default();
        checker.is_transactional = policy.transactional;
        let partitions = (0..random.usize(1..5)).map(|index| {
            let part = Part::new(index % policy.rules.len(), (index / policy.rules.len()) as i32);
            let (mut records, mut end) = (BTreeMap::new(), 0);
            for _ in 0..random.u32(..50) {
                let key = (random.u8(..5) > 0).then(|| [random.u8(..5)]);
                let unit = match policy.rules[part.feed()].ordering {
                    Ordering::None => None,
                    Ordering::Key => Some(key.map_or(99, |key| key[0].into())),
                    _ => Some(0),
                };
                records.insert(end, key);
                checker.log.insert((index, end), unit);
                end += random.i64(1..4);
            }
            Partition {
                part,
                records,
                end,
                committed: 0,
                metadata: String::new(),
                fetching: None,
                assignment: None,
                revoking: false,
            }
        });
        Self {
            partitions: partitions.collect(),
            engine: Engine::new(policy.clone(), seed),
            policy,
            failure_rate: random.choice([0.02, 0.3, 0.95]).unwrap(),
            output_rate: random.choice([0.0, 0.5, 1.0]).unwrap(),
            random,
            out: Ledger::default(),
            unanswered: Vec::new(),
            commit: None,
            checker,
            now: Instant::now(),
            step: 0,
            seen,
        }
    }

    pub fn run(mut self) {
        let is_done = |world: &Self| {
            let is_at_rest =
                |each: &Partition| each.assignment.is_some() && !each.revoking && world.engine.is_committed(each.part);
            world.step > FAULTY_STEPS && world.engine.is_finished() && world.partitions.iter().all(is_at_rest)
        };
        while !is_done(&self) {
            assert!(self.step < MOST_STEPS, "the work does not finish");
            self.step += 1;
            self.now += Duration::from_millis(self.random.u64(..20));
            let is_paused = self.fault(if self.engine.is_paused() { 0.9 } else { 0.01 });
            self.engine.handle_pause(is_paused);
            self.engine.handle_time(self.now);
            self.rebalance();
            self.fetch();
            self.dispatch();
            self.answer();
            self.commit();
            self.engine.oldest_unsettled();
        }
        for partition in &self.partitions {
            let parked = self.engine.parked().find(|parked| parked.part == partition.part);
            assert_eq!(partition.committed, parked.map_or(partition.end, |parked| parked.offset));
        }
        self.seen.count("stale results", self.engine.tally().stale as usize);
        self.seen.count("parked partitions", self.engine.parked().count());
    }

    pub fn fault(&mut self, rate: f64) -> bool {
        self.step < FAULTY_STEPS && self.random.f64() < rate
    }

    fn dispatch(&mut self) {
        let mut sent = Vec::new();
        while let Some(delivery) = self.engine.poll_delivery(self.now) {
            let offsets = delivery.messages.all(&delivery.ticket).map(|(record, _)| record.offset).collect();
            sent.push((delivery.ticket, offsets, false));
        }
        assert!(sent.is_empty() || !self.engine.is_paused(), "a paused engine delivers");
        self.seen.count("paused steps", self.engine.is_paused().into());
        while let Some(letter) = self.engine.poll_letter(self.now) {
            self.seen.count(
                if matches!(letter.grave, Grave::RetryTopic { .. }) { "retry copies" } else { "dead letters" },
                1,
            );
            sent.push((letter.ticket, vec![letter.record.offset], true));
        }
        for (ticket, offsets, is_letter) in sent {
            let index = self.index(ticket.part());
            let positions: Vec<_> = offsets.into_iter().map(|offset| (index, offset)).collect();
            assert!(positions.len() <= self.policy.batch);
            self.seen.count("batches", usize::from(positions.len() > 1));
            if !is_letter {
                self.checker.delivered(&positions);
            }
            self.unanswered.push(self.out.next_number());
            self.out.push(Out { ticket, positions, assignment: self.partitions[index].assignment, is_letter });
        }
        assert!(self.out.iter().filter(|out| !out.is_letter).count() <= self.policy.concurrency);
    }

    fn answer(&mut self) {
        if self.fault(0.1) {
            let number = self.random.u64(..self.out.next_number() + 2);
            assert!(self.unanswered.contains(&number) || self.out.take(number).is_none(), "a second reply is taken");
            self.seen.count("duplicate replies", 1);
        }
        for _ in 0..self.random.usize(..3).min(self.unanswered.len()) {
            let number = self.unanswered.swap_remove(self.random.usize(..self.unanswered.len()));
            let out = self.out.take(number).unwrap();
            self.reply(out);
        }
        while let Some(notice) = self.engine.poll_notice() {
            match notice {
                Notice::BreakerOpened => self.seen.count("breaker trips", 1),
                // Skipping the parked message must skip nothing else.
                Notice::Parked(parked) => self.checker.all_settled_below((self.index(parked.part), parked.offset)),
                _ => {}
            }
        }
    }

    fn reply(&mut self, Out { ticket, positions, assignment, is_letter }: Out) {
        let (fails, failure) =
            (self.fault(if is_letter { 0.2 } else { self.failure_rate }), Failure::new(Code::HandlerFailed, ""));
        let has_outputs = if is_letter { self.policy.transactional } else { self.random.f64() < self.output_rate };
        let output = |(_, offset): &Position| Output {
            source: ticket.part(),
            route: 0,
            body: Body { value: Some(&offset.to_be_bytes()), ..Body::default() }.into(),
        };
        let mut outputs: Vec<_> = positions.iter().filter(|_| has_outputs).map(output).collect();
        for position in positions {
            if !fails && assignment == self.partitions[position.0].assignment {
                self.checker.settled(position, has_outputs);
            }
            if !is_letter {
                self.checker.returned(position);
            }
        }
        if is_letter {
            let postage = match (fails, self.random.u8(..20)) {
                (false, _) => outputs.pop().map_or(Postage::Confirmed, Postage::Enclosed),
                (true, 0) => Postage::Impossible(failure),
                (true, _) => Postage::Unconfirmed(failure),
            };
            return self.engine.handle_letter(ticket, postage, self.now);
        }
        let verdict = match (fails, self.random.u8(..9)) {
            (false, 0) if !has_outputs => Verdict::Discard,
            (false, _) => Verdict::Ack(outputs),
            (true, 0) => Verdict::DeadLetter(failure),
            (true, 1) => Verdict::Undecodable(failure),
            (true, 2) => Verdict::Unavailable { failure, after: None },
            (true, 3) => Verdict::Interrupted { suspects: self.random.choice([None, Some(2), Some(100)]).unwrap() },
            (true, 4) => Verdict::Refused(failure),
            (true, _) => Verdict::Retry { failure, after: None },
        };
        self.engine.handle_verdict(ticket, verdict, self.now);
    }
}
