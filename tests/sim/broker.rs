//! The simulated cluster's side: logs, the group's rebalances, and commits that may fail in every way.

use std::collections::BTreeMap;
use std::time::Duration;

use msgctl::model::cluster::{Mark, Part};
use msgctl::model::finished;
use msgctl::model::record::{Body, Record};
use msgctl::settle::{Commit, Flow, Start};

use crate::world::World;

pub struct Partition {
    pub part: Part,
    pub records: BTreeMap<i64, Option<[u8; 1]>>,
    pub end: i64,
    pub committed: i64,
    pub metadata: String,
    /// The next offset to fetch, unless it is paused or not assigned.
    pub fetching: Option<i64>,
    pub assignment: Option<u32>,
    pub revoking: bool,
}

impl World<'_> {
    pub fn index(&self, part: Part) -> usize {
        self.partitions.iter().position(|partition| partition.part == part).unwrap()
    }

    pub fn rebalance(&mut self) {
        let index = self.random.usize(..self.partitions.len());
        let (is_lost, is_revoked) = (self.fault(0.01), self.fault(0.02));
        let partition = &mut self.partitions[index];
        let is_handed_over =
            partition.revoking && self.engine.is_drained(partition.part) && self.engine.is_committed(partition.part);
        if partition.assignment.is_none() {
            (partition.assignment, partition.fetching) = (Some(self.step), Some(partition.committed));
            let finished = finished::decode(partition.committed, partition.metadata.as_bytes());
            self.seen.count("inherited offsets", finished.len());
            self.checker.assigned(index);
            self.engine.handle_assign(
                partition.part,
                Start { offset: partition.committed, must_commit: false, end: Some(partition.end), finished },
            );
        } else if is_lost || is_handed_over {
            if is_handed_over {
                self.checker.handed_over(index);
            }
            (partition.assignment, partition.fetching, partition.revoking) = (None, None, false);
            self.engine.handle_unassign(partition.part);
        } else if is_revoked {
            partition.revoking = true;
            self.engine.handle_drain(partition.part, self.now + Duration::from_millis(100));
        }
    }

    /// A fetch brings a run of one partition's records, which are offered even if that partition is full.
    pub fn fetch(&mut self) {
        let index = self.random.usize(..self.partitions.len());
        let partition = &mut self.partitions[index];
        let part = partition.part;
        for _ in 0..self.random.u32(..30) {
            let Some(next) = partition.fetching.filter(|_| self.engine.wants_records()) else { break };
            let Some((&offset, key)) = partition.records.range(next..).next() else {
                self.engine.handle_gap(part, partition.end, true);
                break;
            };
            partition.fetching = Some(offset + 1);
            let body = Body { key: key.as_ref().map(|key| &key[..]), value: Some(&[0; 50]), ..Body::default() };
            let is_early = self.policy.rules[part.feed()].is_retry_topic && self.random.bool();
            let due = is_early.then(|| self.now + Duration::from_millis(self.random.u64(..300)));
            self.engine.handle_record(
                part.feed(),
                &Record { partition: part.partition, offset, timestamp: 0, body },
                due,
            );
        }
        let mut flows = Vec::new();
        self.engine.poll_flow(|flow| flows.push(flow));
        for flow in flows {
            let (index, fetching) = match flow {
                Flow::Pause { part } => (self.index(part), None),
                Flow::Resume { part, offset } => (self.index(part), Some(offset)),
            };
            self.seen.count("full queues", fetching.iter().len());
            self.partitions[index].fetching = fetching;
        }
    }

    pub fn commit(&mut self) {
        if let Some(mut commit) = self.commit.take_if(|_| self.random.bool()) {
            self.engine.keep_held(&mut commit);
            if self.policy.transactional { self.transact(commit) } else { self.publish_then_commit(commit) }
        }
        if let Some(commit) = self.engine.poll_commit(self.now, self.random.bool()) {
            assert!(self.commit.replace(commit).is_none(), "two commits are out at once");
        }
    }

    fn publish_then_commit(&mut self, mut commit: Commit) {
        let confirmed = if self.fault(0.2) { self.random.usize(..=commit.outputs.len()) } else { commit.outputs.len() };
        let rest = commit.outputs.split_off(confirmed);
        self.publish(&commit);
        if !rest.is_empty() {
            self.commit = Some(Commit { outputs: rest, ..commit });
            return;
        }
        commit.marks.retain(|_, _| !self.fault(0.2));
        self.store(&commit);
        self.engine.handle_commit(&Vec::from_iter(commit.marks.into_keys()));
    }

    fn transact(&mut self, commit: Commit) {
        if self.fault(0.15) {
            self.seen.count("aborts", 1);
            self.commit = Some(commit);
            return;
        }
        let is_in_doubt = self.fault(0.05);
        if !is_in_doubt || self.random.bool() {
            self.publish(&commit);
            self.store(&commit);
            self.checker.transaction_ended();
        }
        if !is_in_doubt {
            return self.engine.handle_commit(&Vec::from_iter(commit.marks.into_keys()));
        }
        self.seen.count("commits in doubt", 1);
        for part in self.engine.handle_abort() {
            let index = self.index(part);
            let partition = &mut self.partitions[index];
            (partition.assignment, partition.fetching, partition.revoking) = (None, None, false);
        }
    }

    /// An output's value is its source's offset.
    fn publish(&mut self, commit: &Commit) {
        let offset = |value: &[u8]| i64::from_be_bytes(value.try_into().unwrap());
        let sources: Vec<_> = commit
            .outputs
            .iter()
            .map(|output| (self.index(output.source), offset(output.body.view().value.unwrap())))
            .collect();
        self.seen.count("outputs", sources.len());
        self.checker.published(sources);
    }

    fn store(&mut self, commit: &Commit) {
        for (part, Mark { offset, finished }) in &commit.marks {
            let index = self.index(*part);
            self.checker.committed((index, *offset), finished);
            (self.partitions[index].committed, self.partitions[index].metadata) =
                (*offset, finished::encode(*offset, finished, 4096));
        }
    }
}
