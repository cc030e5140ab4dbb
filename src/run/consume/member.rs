//! The engine's side of the group: answers rebalances, feeds records in, and sends commits out.

use std::collections::VecDeque;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::Job;
use crate::config::destination::Ordering;
use crate::kafka::{Client, Fetched, Group, GroupEvent, Offsets, Pace, Patience, Rebalance, Settings};
use crate::model::code::{Category, Code};
use crate::model::error::{Error, Result};
use crate::model::text::{count, shell_word};
use crate::model::time::Position;
use crate::run::{Signals, read};
use crate::settle::{Engine, Flow, Start};

const RECORDS_PER_ROUND: usize = 4096;
/// After this much silence the cluster is asked whether it is still there.
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
const PROBE_WAIT: Duration = Duration::from_secs(2);
/// A member that is given only some partitions may be between the two rounds of a rebalance.
const SETTLING_TIME: Duration = Duration::from_secs(5);
const LONGEST_CATCH_UP: Duration = Duration::from_secs(5);
pub const LAST_COMMIT_WAIT: Duration = Duration::from_secs(5);

/// How long a drain may go on delivering the messages below those that were already handled.
pub fn catch_up_time(job: &Job) -> Duration {
    LONGEST_CATCH_UP.min(job.drain_timeout / 2)
}

/// What was learnt of the cluster before joining, so that a fault disturbs no other member.
pub struct Prepared {
    client: Client,
    ends_at_launch: Offsets,
    is_new_at_latest: bool,
}

pub struct Member<'a> {
    job: &'a Job,
    group: Group,
    signals: Signals,
    ends_at_launch: Offsets,
    is_new_at_latest: bool,
    rebalances: VecDeque<Rebalance>,
    revoking_since: Option<Instant>,
    last_rebalance: Option<Instant>,
    last_contact: Instant,
    next_probe: Instant,
    is_cut_off: bool,
    pub commit_failure: Option<String>,
}

impl Prepared {
    pub fn join<'a>(self, job: &'a Job, signals: Signals, waker: &Waker) -> Result<Member<'a>> {
        let now = Instant::now();
        Ok(Member {
            job,
            group: Group::join(self.client, &job.source.topic, waker)?,
            signals,
            ends_at_launch: self.ends_at_launch,
            is_new_at_latest: self.is_new_at_latest,
            rebalances: VecDeque::new(),
            revoking_since: None,
            last_rebalance: None,
            last_contact: now,
            next_probe: now + PROBE_INTERVAL,
            is_cut_off: false,
            commit_failure: None,
        })
    }
}

impl Member<'_> {
    pub fn prepare(job: &Job, waker: &Waker) -> Result<Prepared> {
        let pace = if job.exit_at_end { Pace::Finite } else { Pace::Endless };
        let mut client = Client::new(&Settings::consumer(&job.cluster, pace, Some(&job.group)), waker)?;
        let (topic, patience) = (&job.source.topic, Patience::brief(job.timeout));
        let partitions = client.topic(topic, patience)?.partitions();
        if job.source.ordering == Ordering::Destination && partitions.len() > 1 {
            let cause = format!("`{topic}` has {} partitions, and Kafka keeps no order between them", partitions.len());
            return Err(Error::new(Code::OrderingNeedsOnePartition, cause));
        }
        for destination in job.dead_letter.iter().chain(&job.quarantine) {
            client.topic(&destination.topic, patience)?;
        }
        let ends_at_launch = client.offsets_at(topic, &partitions, Position::Latest, patience)?;
        let is_new_at_latest = job.start_at_latest && client.committed(topic, &partitions, patience)?.is_empty();
        Ok(Prepared { client, ends_at_launch, is_new_at_latest })
    }

    fn hear(&mut self, now: Instant) {
        (self.last_contact, self.next_probe) = (now, now + PROBE_INTERVAL);
    }

    pub fn serve_events(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        while let Some(event) = self.group.poll() {
            match event {
                GroupEvent::Rebalance(rebalance) => self.rebalances.push_back(rebalance),
                GroupEvent::Committed { stored, failure } => {
                    match &failure {
                        Some(failure) => log::debug!("a commit failed and will be tried again: {failure}"),
                        None => self.hear(now),
                    }
                    self.commit_failure = failure;
                    engine.handle_commit(&stored);
                }
                GroupEvent::Trouble(trouble) => log::warn!("{trouble}"),
                GroupEvent::Failed(error) => return Err(error),
            }
        }
        self.group.client.fatal().map_or(Ok(()), |cause| Err(Error::new(Code::ClusterRefused, cause)))
    }

    /// Answers the oldest rebalance if it can, and says whether it did.
    pub fn rebalance(&mut self, engine: &mut Engine, is_stopping: bool, now: Instant) -> Result<bool> {
        let Some(rebalance) = self.rebalances.pop_front() else { return Ok(false) };
        match &rebalance {
            Rebalance::Assign(partitions) if is_stopping => self.group.assign_idle(partitions)?,
            Rebalance::Assign(partitions) => match self.assign(engine, partitions) {
                Ok(()) => {}
                Err(error) => {
                    self.rebalances.push_front(rebalance);
                    return if error.code.category() == Category::Transient { Ok(false) } else { Err(error) };
                }
            },
            Rebalance::Revoke { partitions, lost } => {
                if !lost && !self.hand_over(engine, partitions, now) {
                    self.rebalances.push_front(rebalance);
                    return Ok(false);
                }
                partitions.iter().for_each(|partition| engine.handle_unassign(*partition));
                self.group.unassign(partitions);
                self.revoking_since = None;
                if !is_stopping {
                    log::info!(
                        "{} {} of `{}`",
                        if *lost { "lost" } else { "gave up" },
                        count(partitions.len(), "partition"),
                        self.job.source.topic
                    );
                }
            }
        }
        self.last_rebalance = Some(now);
        Ok(true)
    }

    fn assign(&mut self, engine: &mut Engine, partitions: &[i32]) -> Result<()> {
        let (job, signals) = (self.job, &self.signals);
        let (client, topic) = (&mut self.group.client, &job.source.topic);
        let patience = Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(job.timeout) };
        let mut starts = client.committed(topic, partitions, patience)?;
        let mut fresh: Vec<i32> =
            partitions.iter().copied().filter(|partition| !starts.contains_key(partition)).collect();
        // A partition that was added since the launch holds only new messages, so it is read whole.
        let at_latest: Vec<i32> = fresh
            .extract_if(.., |partition| self.is_new_at_latest && self.ends_at_launch.contains_key(partition))
            .collect();
        starts.extend(at_latest.iter().map(|partition| (*partition, self.ends_at_launch[partition])));
        starts.extend(client.offsets_at(topic, &fresh, Position::Earliest, patience)?);
        if starts.len() != partitions.len() {
            return Err(client.unreachable());
        }
        self.group.assign(&starts)?;
        for (partition, offset) in starts {
            let end = job.exit_at_end.then(|| self.ends_at_launch.get(&partition).copied().unwrap_or(offset));
            engine.handle_assign(partition, Start { offset, must_commit: at_latest.contains(&partition), end });
        }
        if !partitions.is_empty() {
            log::info!("consuming {} of `{topic}` in group `{}`", count(partitions.len(), "partition"), job.group);
        }
        Ok(())
    }

    /// Whether the partitions are drained and committed, or have had their time for it.
    fn hand_over(&mut self, engine: &mut Engine, partitions: &[i32], now: Instant) -> bool {
        let since = *self.revoking_since.get_or_insert(now);
        partitions.iter().for_each(|partition| engine.handle_drain(*partition, since + catch_up_time(self.job)));
        let is_drained =
            now >= since + self.job.drain_timeout || partitions.iter().all(|partition| engine.is_drained(*partition));
        // The broker refuses commits once the group has moved on, so a failure is not waited out.
        let cannot_commit = self.commit_failure.is_some() || now >= since + self.job.drain_timeout + LAST_COMMIT_WAIT;
        is_drained && (cannot_commit || partitions.iter().all(|partition| engine.is_committed(*partition)))
    }

    /// Takes records while the engine wants them, and says whether there were any.
    pub fn feed(&mut self, engine: &mut Engine, now: Instant) -> Result<bool> {
        let (mut taken, mut is_wanted) = (0, false);
        while taken < RECORDS_PER_ROUND && (is_wanted || engine.wants_records()) {
            is_wanted = false;
            match self.group.fetcher.take() {
                None => break,
                Some(Fetched::Record(record)) => is_wanted = engine.handle_record(&record),
                Some(Fetched::End { partition, offset }) => engine.handle_end(partition, offset),
                Some(Fetched::Failed(error)) => return Err(error),
                Some(Fetched::OutOfRange { partition, offset }) => {
                    let topic = &self.job.source.topic;
                    let error = read::gap(&mut self.group.client, topic, partition, offset);
                    let reset = self.job.reset_command(partition, "--to-earliest");
                    return Err(error.then(format!("To accept the loss, stop the group's members and run: {reset}")));
                }
            }
            taken += 1;
        }
        if taken > 0 {
            self.hear(now);
        }
        Ok(taken > 0)
    }

    /// Pauses, resumes and commits as the engine asks, and says whether anything was resumed.
    pub fn obey(&mut self, engine: &mut Engine, is_stopping: bool, now: Instant) -> Result<bool> {
        if let Some(offsets) = engine.poll_commit(now, is_stopping || self.revoking_since.is_some()) {
            self.group.commit(&offsets);
        }
        let mut resumed = Ok(false);
        engine.poll_flow(|flow| match flow {
            Flow::Pause { partition } => self.group.pause(partition),
            Flow::Resume { partition, offset } if resumed.is_ok() => {
                resumed = self.group.resume(partition, offset).map(|()| true)
            }
            Flow::Resume { .. } => {}
        });
        resumed
    }

    /// A finite run gives up on a cluster that stays away; a service waits for it.
    pub fn watch_cluster(&mut self, now: Instant) -> Result<()> {
        if now < self.next_probe {
            return Ok(());
        }
        let (job, signals) = (self.job, &self.signals);
        let patience = Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(PROBE_WAIT) };
        let probe = self.group.client.topic(&job.source.topic, patience).and_then(|topic| {
            match topic.leaders.iter().position(|leader| *leader < 0) {
                Some(partition) => Err(Error::new(
                    Code::ClusterUnreachable,
                    format!("partition {partition} of `{}` has no leader", topic.name),
                )),
                None => Ok(()),
            }
        });
        self.next_probe = Instant::now() + PROBE_INTERVAL;
        match probe {
            Ok(()) => {
                if std::mem::take(&mut self.is_cut_off) {
                    log::info!("the cluster is back");
                } else if self.last_rebalance.is_none() {
                    log::info!(
                        "waiting to join group `{}`; a member that was killed keeps its place until its session expires",
                        job.group
                    );
                }
                self.last_contact = now;
            }
            Err(error) if job.is_finite() && self.last_contact.elapsed() >= job.timeout => return Err(error),
            Err(error) if !std::mem::replace(&mut self.is_cut_off, true) => {
                log::warn!("{}; waiting for it", error.cause)
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// Whether the partitions that this member holds are all that it is going to get.
    pub fn is_settled(&self, engine: &Engine, now: Instant) -> bool {
        let holds_all = || engine.partitions().len() >= self.ends_at_launch.len();
        self.rebalances.is_empty() && self.last_rebalance.is_some_and(|last| holds_all() || now >= last + SETTLING_TIME)
    }

    pub fn partitions_elsewhere(&self, engine: &Engine) -> usize {
        self.ends_at_launch.len().saturating_sub(engine.partitions().len())
    }

    pub fn leave(&mut self) {
        self.group.leave();
    }

    pub fn has_left(&self) -> bool {
        self.group.has_left()
    }
}

impl Job {
    /// The command of Apache's tool that moves this group in one partition.
    pub fn reset_command(&self, partition: i32, target: &str) -> String {
        let (brokers, group) = (shell_word(self.cluster.properties().brokers()), shell_word(&self.group));
        format!(
            "kafka-consumer-groups.sh --bootstrap-server {brokers} --group {group} --topic {}:{partition} --reset-offsets {target} --execute",
            self.source.topic
        )
    }
}
