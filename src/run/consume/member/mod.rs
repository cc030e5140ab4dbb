//! The engine's side of the group: takes partitions on, hands them over, and goes back to their commits.

mod intake;
mod rejoin;

use std::collections::{BTreeMap, VecDeque};
use std::task::Waker;
use std::time::{Duration, Instant};

use rejoin::Rotation;

use super::Job;
use super::lookout::Lookout;
use crate::kafka::{Client, Group, GroupEvent, Patience, Rebalance};
use crate::model::cluster::Part;
use crate::model::code::{Category, Code};
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::run::Signals;
use crate::settle::{Engine, Start};

const FIRST_LOOKUP_WAIT: Duration = Duration::from_secs(2);
const REJOIN_INTERVAL: Duration = Duration::from_secs(2);
/// Kafka 4's protocol admits a member with its first heartbeat. On an older broker the client tries for ever, in silence.
const ADMISSION_WAIT: Duration = Duration::from_secs(10);
const FAILING_AFTER: Duration = Duration::from_secs(5);
const LONGEST_CATCH_UP: Duration = Duration::from_secs(5);
pub const LAST_COMMIT_WAIT: Duration = Duration::from_secs(5);
/// The broker refuses commits once the group has moved on, so failures are not waited out. The first may be of a
/// commit that was sent before the hand-over began.
const HAND_OVER_COMMITS: u32 = 3;

/// How long a drain may go on delivering the messages below those that were already handled.
pub fn catch_up_time(job: &Job) -> Duration {
    LONGEST_CATCH_UP.min(job.drain_timeout / 2)
}

pub struct Member<'a> {
    job: &'a Job,
    pub group: Group,
    pub lookout: Lookout<'a>,
    signals: Signals,
    waker: Waker,
    /// The id under which it was given what it holds.
    id: Option<String>,
    rebalances: VecDeque<Rebalance>,
    revoking_since: Option<Instant>,
    /// Held in the group, and to be taken up again from their commits.
    rewinding: Vec<Part>,
    rotation: Rotation,
    /// In a row, since the hand-over began.
    failed_commits: u32,
    lookup_failing_since: Option<Instant>,
    unreleased_since: Option<Instant>,
    admission_due: Option<Instant>,
    pub has_joined: bool,
    pub passed_over: u64,
    pub awaits_commit: bool,
    pub commit_failure: Option<String>,
    commits_failing_since: Option<Instant>,
    /// Commits have failed for so long that an operator should know.
    pub is_failing: bool,
    pub all_failed_commits: u64,
}

impl<'a> Member<'a> {
    pub fn join(job: &'a Job, client: Client, lookout: Lookout<'a>, signals: Signals, waker: &Waker) -> Result<Self> {
        Ok(Self {
            job,
            group: Group::join(client, &job.topics(), waker)?,
            lookout,
            signals,
            waker: waker.clone(),
            id: None,
            rebalances: VecDeque::new(),
            revoking_since: None,
            rewinding: Vec::new(),
            rotation: Rotation::None,
            failed_commits: 0,
            lookup_failing_since: None,
            unreleased_since: None,
            admission_due: (!job.cluster.properties().has_classic_groups()).then(|| Instant::now() + ADMISSION_WAIT),
            has_joined: false,
            passed_over: 0,
            awaits_commit: false,
            commit_failure: None,
            commits_failing_since: None,
            is_failing: false,
            all_failed_commits: 0,
        })
    }

    pub fn serve_events(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        let Err(error) = self.hear_group(engine, now) else { return Ok(()) };
        if self.group.is_id_unreleased() {
            let since = *self.unreleased_since.get_or_insert_with(|| {
                log::warn!("{}, or had it and was killed; waiting until its session ends", error.cause);
                now
            });
            if !self.job.is_finite() || now < since + 2 * self.job.timeout {
                if !matches!(self.rotation, Rotation::Resting(_)) {
                    self.rotation = Rotation::Resting(now + REJOIN_INTERVAL);
                }
                return Ok(());
            }
        }
        if self.group.is_dead() {
            self.rewinding.clear();
            engine.handle_unassign_all();
        }
        Err(error)
    }

    fn hear_group(&mut self, engine: &mut Engine, now: Instant) -> Result<()> {
        let has_answer = self.has_joined || self.unreleased_since.is_some();
        if self.admission_due.take_if(|due| has_answer || *due <= now).is_some()
            && !has_answer
            && !self.group.is_admitted()
        {
            return Err(Error::new(
                Code::GroupProtocolUnsupported,
                "the group's coordinator does not answer under the consumer protocol",
            ));
        }
        while let Some(event) = self.group.poll() {
            match event {
                GroupEvent::Rebalance(rebalance) => self.rebalances.push_back(rebalance),
                GroupEvent::Committed { stored, failure } => {
                    self.awaits_commit = false;
                    self.note_commit(failure, now);
                    engine.handle_commit(&stored);
                }
                GroupEvent::Trouble(trouble) => log::warn!("{trouble}"),
                GroupEvent::Failed(error) => return Err(error),
            }
        }
        self.group.client.fatal().map_or(Ok(()), |cause| Err(self.group.fatal(cause.into())))
    }

    pub fn note_commit(&mut self, failure: Option<String>, now: Instant) {
        if let Some(failure) = &failure {
            log::debug!("a commit failed and will be tried again: {failure}");
            (self.failed_commits, self.all_failed_commits) = (self.failed_commits + 1, self.all_failed_commits + 1);
            let is_lasting = now - *self.commits_failing_since.get_or_insert(now) >= FAILING_AFTER;
            if is_lasting && !std::mem::replace(&mut self.is_failing, true) {
                log::warn!("nothing can be committed: {failure}");
            }
        } else {
            self.lookout.hear(now);
            (self.failed_commits, self.commits_failing_since, self.is_failing) = (0, None, false);
        }
        self.commit_failure = failure;
    }

    pub fn is_handing_over(&self) -> bool {
        self.revoking_since.is_some() || matches!(self.rotation, Rotation::Draining { .. })
    }

    /// Whether what the engine holds is all that this member has.
    pub fn is_steady(&self) -> bool {
        self.has_joined
            && self.rebalances.is_empty()
            && self.rewinding.is_empty()
            && matches!(self.rotation, Rotation::None)
    }

    pub fn is_rewinding(&self) -> bool {
        !self.rewinding.is_empty()
    }

    pub fn rewind(&mut self, parts: Vec<Part>) {
        parts.iter().for_each(|part| self.group.pause(*part));
        self.rewinding.extend(parts);
    }

    /// Answers the oldest rebalance if it can, or else goes on with a rewind, and says whether it did either.
    pub fn rebalance(&mut self, engine: &mut Engine, is_stopping: bool, now: Instant) -> Result<bool> {
        let is_leaving = is_stopping || matches!(self.rotation, Rotation::Leaving);
        let Some(rebalance) = self.rebalances.pop_front() else {
            return if is_leaving || self.rewinding.is_empty() { Ok(false) } else { self.resume_rewound(engine, now) };
        };
        match &rebalance {
            Rebalance::Assign(parts) if is_leaving => self.group.assign_idle(parts)?,
            Rebalance::Assign(parts) if !self.takes_id(engine) => self.group.assign_idle(parts)?,
            Rebalance::Assign(parts) => {
                let starts = self.look_up(parts, now);
                let Ok(Some(starts)) = starts else {
                    self.rebalances.push_front(rebalance);
                    return starts.map(|_| false);
                };
                self.group.assign(starts.iter().map(|(part, start)| (*part, start.offset)))?;
                starts.into_iter().for_each(|(part, start)| engine.handle_assign(part, start));
                self.has_joined = true;
                if !parts.is_empty() {
                    log::info!("consuming {} in group `{}`", self.describe(parts), self.job.group);
                }
            }
            Rebalance::Revoke { partitions: parts, lost } => {
                if !lost && !self.hand_over(engine, parts, now) {
                    self.rebalances.push_front(rebalance);
                    return Ok(false);
                }
                parts.iter().for_each(|part| engine.handle_unassign(*part));
                self.rewinding.retain(|part| !parts.contains(part));
                self.group.unassign(parts);
                self.revoking_since = None;
                // The failures were those of partitions that are no longer its concern.
                (self.commits_failing_since, self.is_failing) = (None, false);
                self.has_joined &= !lost;
                if !is_leaving {
                    log::info!("{} {}", if *lost { "lost" } else { "gave up" }, self.describe(parts));
                }
            }
        }
        Ok(true)
    }

    fn describe(&self, parts: &[Part]) -> String {
        let mut topics: Vec<_> = parts.iter().map(|part| &*self.job.feed(*part).topic).collect();
        topics.sort_unstable();
        topics.dedup();
        format!("{} of `{}`", count(parts.len(), "partition"), topics.join("`, `"))
    }

    /// `None` if it is to be tried again.
    fn look_up(&mut self, parts: &[Part], now: Instant) -> Result<Option<BTreeMap<Part, Start>>> {
        let (job, signals) = (self.job, &self.signals);
        let trying_for = now - *self.lookup_failing_since.get_or_insert(now);
        // The partitions that are held already get no service meanwhile, so the first tries are brief.
        let wait = (FIRST_LOOKUP_WAIT + trying_for / 4).min(job.timeout);
        let patience = Patience { cancelled: &|| signals.count() > 0, ..Patience::brief(wait) };
        match self.lookout.starts(&mut self.group.client, parts, patience) {
            Ok(starts) => {
                self.lookup_failing_since = None;
                Ok(Some(starts))
            }
            Err(error)
                if error.code.category() != Category::Transient || (job.is_finite() && trying_for >= job.timeout) =>
            {
                Err(error)
            }
            Err(error) => {
                log::warn!(target: "delivery", "cannot find where to start: {}; trying again", error.cause);
                Ok(None)
            }
        }
    }

    /// The broker holds its answer back while a transaction with these offsets is open, so the answer is final.
    fn resume_rewound(&mut self, engine: &mut Engine, now: Instant) -> Result<bool> {
        let Some(starts) = self.look_up(&self.rewinding.clone(), now)? else { return Ok(false) };
        self.rewinding.clear();
        for (part, start) in starts {
            self.group.resume(part, start.offset)?;
            engine.handle_assign(part, start);
        }
        Ok(true)
    }

    /// Whether the partitions are drained and committed, or have had their time for it.
    fn hand_over(&mut self, engine: &mut Engine, parts: &[Part], now: Instant) -> bool {
        let since = *self.revoking_since.get_or_insert_with(|| {
            self.failed_commits = 0;
            now
        });
        let (is_drained, is_committed) = self.drain(engine, parts, since);
        let drain_end = since + self.job.drain_timeout;
        let cannot_commit = self.failed_commits >= HAND_OVER_COMMITS || now >= drain_end + LAST_COMMIT_WAIT;
        (is_drained || now >= drain_end) && (is_committed || cannot_commit)
    }

    /// Whether they are drained, and whether they are committed.
    fn drain(&self, engine: &mut Engine, parts: &[Part], since: Instant) -> (bool, bool) {
        parts.iter().for_each(|part| engine.handle_drain(*part, since + catch_up_time(self.job)));
        (parts.iter().all(|part| engine.is_drained(*part)), parts.iter().all(|part| engine.is_committed(*part)))
    }
}
