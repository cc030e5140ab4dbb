//! The engine's side of the group: answers rebalances, feeds records in, and sends commits out.

use std::collections::VecDeque;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::Job;
use super::lookout::Lookout;
use crate::kafka::{Client, Fetched, Group, GroupEvent, Patience, Rebalance};
use crate::model::code::{Category, Code};
use crate::model::envelope::is_for_another_group;
use crate::model::error::{Error, Result};
use crate::model::text::{count, shell_word};
use crate::run::{Signals, read};
use crate::settle::{Engine, Flow};

const RECORDS_PER_ROUND: usize = 4096;
const FIRST_LOOKUP_WAIT: Duration = Duration::from_secs(2);
const LONGEST_CATCH_UP: Duration = Duration::from_secs(5);
pub const LAST_COMMIT_WAIT: Duration = Duration::from_secs(5);

/// How long a drain may go on delivering the messages below those that were already handled.
pub fn catch_up_time(job: &Job) -> Duration {
    LONGEST_CATCH_UP.min(job.drain_timeout / 2)
}

pub struct Member<'a> {
    job: &'a Job,
    group: Group,
    signals: Signals,
    lookout: Lookout<'a>,
    rebalances: VecDeque<Rebalance>,
    revoking_since: Option<Instant>,
    /// Since the hand-over began. The first may be of a commit that was sent before it.
    failed_commits: u32,
    assign_failing_since: Option<Instant>,
    has_joined: bool,
    /// It has left the group, to join it again with a client of the next generation.
    is_rotating: bool,
    waker: Waker,
    pub passed_over: u64,
    pub commit_failure: Option<String>,
}

impl<'a> Member<'a> {
    pub fn join(job: &'a Job, client: Client, lookout: Lookout<'a>, signals: Signals, waker: &Waker) -> Result<Self> {
        Ok(Self {
            job,
            group: Group::join(client, &job.source.topic, waker)?,
            signals,
            lookout,
            rebalances: VecDeque::new(),
            revoking_since: None,
            failed_commits: 0,
            assign_failing_since: None,
            has_joined: false,
            is_rotating: false,
            waker: waker.clone(),
            passed_over: 0,
            commit_failure: None,
        })
    }

    pub fn serve_events(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        while let Some(event) = self.group.poll() {
            match event {
                GroupEvent::Rebalance(rebalance) => self.rebalances.push_back(rebalance),
                GroupEvent::Committed { stored, failure } => {
                    match &failure {
                        Some(failure) => log::debug!("a commit failed and will be tried again: {failure}"),
                        None => self.lookout.hear(now),
                    }
                    self.failed_commits += u32::from(failure.is_some());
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
            Rebalance::Assign(partitions) if is_stopping || self.is_rotating => self.group.assign_idle(partitions)?,
            Rebalance::Assign(partitions) => {
                let trying_for = now - *self.assign_failing_since.get_or_insert(now);
                // The partitions that are held already get no service meanwhile, so the first tries are brief.
                if let Err(error) =
                    self.assign(engine, partitions, (FIRST_LOOKUP_WAIT + trying_for / 4).min(self.job.timeout))
                {
                    self.rebalances.push_front(rebalance);
                    if error.code.category() != Category::Transient
                        || (self.job.is_finite() && trying_for >= self.job.timeout)
                    {
                        return Err(error);
                    }
                    log::warn!(target: "delivery", "cannot find where to start: {}; trying again", error.cause);
                    return Ok(false);
                }
                (self.assign_failing_since, self.has_joined) = (None, true);
            }
            Rebalance::Revoke { partitions, lost } => {
                if !lost && !self.hand_over(engine, partitions, now) {
                    self.rebalances.push_front(rebalance);
                    return Ok(false);
                }
                partitions.iter().for_each(|partition| engine.handle_unassign(*partition));
                self.group.unassign(partitions);
                self.revoking_since = None;
                self.has_joined &= !lost;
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
        Ok(true)
    }

    fn assign(&mut self, engine: &mut Engine, partitions: &[i32], wait: Duration) -> Result<()> {
        let (job, signals) = (self.job, &self.signals);
        let topic = &job.source.topic;
        let patience = Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(wait) };
        let starts = self.lookout.starts(&mut self.group.client, partitions, patience)?;
        self.group.assign(&starts.iter().map(|(partition, start)| (*partition, start.offset)).collect())?;
        starts.into_iter().for_each(|(partition, start)| engine.handle_assign(partition, start));
        if !partitions.is_empty() {
            log::info!("consuming {} of `{topic}` in group `{}`", count(partitions.len(), "partition"), job.group);
        }
        Ok(())
    }

    /// A member cannot change its client, so it finishes what it has begun, commits, leaves and joins again.
    pub fn rotate(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        if self.is_rotating && self.group.has_left() {
            log::info!("the consumer of generation {} is drained and closed", self.group.client.generation());
            self.group = Group::join(self.group.client.successor(&self.waker)?, &self.job.source.topic, &self.waker)?;
            self.is_rotating = false;
        } else if !self.is_rotating && self.group.client.is_outdated() && self.rebalances.is_empty() {
            let held = engine.partitions();
            // Unlike a rebalance, this has no bound but the handler's own time-out.
            if self.hand_over(engine, &held, now) && engine.busy() == 0 {
                held.into_iter().for_each(|partition| engine.handle_unassign(partition));
                self.group.leave();
                (self.is_rotating, self.has_joined, self.revoking_since) = (true, false, None);
            }
        }
        Ok(())
    }

    /// Whether the partitions are drained and committed, or have had their time for it.
    fn hand_over(&mut self, engine: &mut Engine, partitions: &[i32], now: Instant) -> bool {
        let since = *self.revoking_since.get_or_insert_with(|| {
            self.failed_commits = 0;
            now
        });
        partitions.iter().for_each(|partition| engine.handle_drain(*partition, since + catch_up_time(self.job)));
        let is_drained =
            now >= since + self.job.drain_timeout || partitions.iter().all(|partition| engine.is_drained(*partition));
        // The broker refuses commits once the group has moved on, so a failure is not waited out.
        let cannot_commit = self.failed_commits >= 2 || now >= since + self.job.drain_timeout + LAST_COMMIT_WAIT;
        is_drained && (cannot_commit || partitions.iter().all(|partition| engine.is_committed(*partition)))
    }

    /// Takes records while the engine wants them, and says whether there were any.
    pub fn feed(&mut self, engine: &mut Engine, now: Instant) -> Result<bool> {
        let (mut taken, mut is_wanted) = (0, false);
        while taken < RECORDS_PER_ROUND && (is_wanted || engine.wants_records()) {
            is_wanted = false;
            match self.group.fetcher.take() {
                None => break,
                Some(Fetched::Record(record))
                    if self.job.replay.as_ref().is_some_and(|replay| !replay.plan.holds_time(record.timestamp)) =>
                {
                    engine.handle_gap(record.partition, record.offset + 1, false);
                }
                Some(Fetched::Record(record))
                    if is_for_another_group(record.body.headers, &self.job.source.topic, &self.job.group) =>
                {
                    self.passed_over += 1;
                    engine.handle_gap(record.partition, record.offset + 1, false);
                }
                Some(Fetched::Record(record)) => is_wanted = engine.handle_record(&record),
                Some(Fetched::End { partition, offset }) => engine.handle_gap(partition, offset, true),
                Some(Fetched::Hiccup) => continue,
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
            self.lookout.hear(now);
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

    pub fn watch_cluster(&mut self, now: Instant) -> Result<()> {
        self.lookout.watch(&mut self.group.client, self.has_joined, now)
    }

    /// Whether the partitions that this member does not hold have reached their ends too.
    pub fn others_have_finished(&mut self, engine: &Engine, now: Instant) -> Result<bool> {
        if !self.has_joined || !self.rebalances.is_empty() {
            return Ok(false);
        }
        self.lookout.others_have_finished(&mut self.group.client, &engine.partitions(), now)
    }

    pub fn leave(&mut self) {
        self.group.leave();
    }

    pub fn has_left(&self) -> bool {
        self.group.has_left()
    }
}

impl Job {
    /// The command that moves this group in one partition. A group that never committed may be gone by then.
    pub fn reset_command(&self, partition: i32, target: &str) -> String {
        let (topic, group) = (&self.source.topic, shell_word(&self.group));
        format!(
            "msgctl offsets reset {}--topic={topic} --group={group} -p {partition} {target} --create-group --approve",
            self.cluster_flags
        )
    }
}
