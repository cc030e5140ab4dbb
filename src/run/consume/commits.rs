//! Takes the engine's commits to the cluster: outputs and then offsets, or both in one transaction.

use std::task::Waker;
use std::time::{Duration, Instant};

use super::courier::{Courier, Fate, Shipment};
use super::member::Member;
use super::outlets::Outlets;
use super::{Job, is_worth_waiting};
use crate::kafka::{Client, Membership};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::run::status::Publishes;
use crate::settle::{Commit, Engine};

const FIRST_RETRY: Duration = Duration::from_millis(20);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

enum Stage {
    Idle,
    Waiting(Commit, Instant),
    /// The courier has its outputs.
    Shipped(Commit),
}

pub struct Commits<'a> {
    job: &'a Job,
    pub outlets: Outlets<'a>,
    courier: Courier,
    routes_sent: usize,
    stage: Stage,
    failing_since: Option<Instant>,
}

impl<'a> Commits<'a> {
    /// A transactional id is claimed before joining, so that a refusal disturbs no other member.
    pub fn start(job: &'a Job, client: &mut Client, publishes: Publishes, waker: &Waker) -> Result<Self> {
        let (outlets, courier) = (Outlets::new(job, client)?, Courier::start(job, publishes, waker.clone())?);
        let mut commits = Self { job, outlets, courier, routes_sent: 0, stage: Stage::Idle, failing_since: None };
        if job.transactional_id.is_some() {
            commits.ship(Shipment { outputs: Vec::new(), routes: None, offsets: None });
            if let Ok(Fate::Failed(error, _)) = commits.courier.fates.recv() {
                return Err(error);
            }
        }
        Ok(commits)
    }

    fn ship(&mut self, mut shipment: Shipment) {
        if std::mem::replace(&mut self.routes_sent, self.outlets.route_count()) != self.routes_sent {
            shipment.routes = Some(self.outlets.routes());
        }
        let _ = self.courier.shipments.send(shipment);
    }

    pub fn is_shipping(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    /// Says whether a commit has ended, after which the engine may have more to deliver.
    pub fn turn(&mut self, engine: &mut Engine, member: &mut Member<'_>, urgent: bool, now: Instant) -> Result<bool> {
        let was_shipping = self.is_shipping();
        self.stage = match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Shipped(commit) if let Ok(fate) = self.courier.fates.try_recv() => {
                self.conclude(commit, fate, engine, member, now)?
            }
            stage => stage,
        };
        let has_ended = was_shipping && !self.is_shipping();
        if !self.is_shipping()
            && let Some(commit) = engine.poll_commit(now, urgent)
        {
            self.stage = Stage::Waiting(commit, now);
        }
        self.stage = match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Waiting(commit, due) if due <= now => self.send(commit, engine, member, now),
            stage => stage,
        };
        Ok(has_ended)
    }

    fn send(&mut self, mut commit: Commit, engine: &mut Engine, member: &mut Member<'_>, now: Instant) -> Stage {
        engine.keep_held(&mut commit);
        if commit.marks.is_empty() {
            engine.handle_commit(&[]);
            return Stage::Idle;
        }
        let is_transactional = self.job.transactional_id.is_some();
        let offsets = is_transactional.then(|| member.group.membership(&commit.marks)).flatten();
        let id =
            if is_transactional { offsets.as_ref().and_then(Membership::member_id) } else { member.group.member_id() };
        if !member.is_still(id, engine) {
            return Stage::Waiting(commit, now + FIRST_RETRY);
        } else if !is_transactional && commit.outputs.is_empty() {
            member.group.commit(&commit.marks);
            member.awaits_commit = true;
            // The run has got past whatever was refused.
            self.failing_since = None;
            return Stage::Idle;
        }
        self.ship(Shipment { outputs: std::mem::take(&mut commit.outputs), routes: None, offsets });
        Stage::Shipped(commit)
    }

    fn conclude(
        &mut self,
        mut commit: Commit,
        fate: Fate,
        engine: &mut Engine,
        member: &mut Member<'_>,
        now: Instant,
    ) -> Result<Stage> {
        let (error, outputs) = match fate {
            Fate::Stored => {
                self.failing_since = None;
                if self.job.transactional_id.is_none() {
                    return Ok(Stage::Waiting(commit, now));
                }
                member.note_commit(None, now);
                engine.handle_commit(&Vec::from_iter(commit.marks.into_keys()));
                return Ok(Stage::Idle);
            }
            // Delivered again, the message fails by itself and takes the way of any failure.
            Fate::Refused(error, outputs) if now - *self.failing_since.get_or_insert(now) < self.job.timeout => {
                log::warn!("an output is refused: {error}; going back to the last commit to fail its message");
                self.outlets.remember_refusal(&outputs, &error);
                member.rewind(engine.handle_abort());
                return Ok(Stage::Idle);
            }
            Fate::Refused(error, _) => (error, None),
            Fate::Failed(error, outputs) => (error, Some(outputs)),
            Fate::InDoubt(error) => (error, None),
        };
        if error.code == Code::CommitFailed {
            member.group.shrink_metadata();
        }
        member.note_commit(Some(error.cause.clone()), now);
        let failing_for = now - *self.failing_since.get_or_insert(now);
        if !is_worth_waiting(self.job, &error) || (self.job.is_finite() && failing_for >= self.job.timeout) {
            engine.handle_abort();
            return Err(Error::new(Code::OutputsUnstored, format!("outputs cannot be stored: {error}")));
        }
        let Some(outputs) = outputs else {
            log::warn!(
                "a transaction's commit has no answer: {}; going back to what the group has committed",
                error.cause
            );
            member.rewind(engine.handle_abort());
            return Ok(Stage::Idle);
        };
        // Most rebalances abort one transaction, which is no news.
        let level = if error.code == Code::TransactionAborted && failing_for.is_zero() {
            log::Level::Debug
        } else {
            log::Level::Warn
        };
        log::log!(target: "delivery", level, "outputs are not stored, and will be sent again: {error}");
        commit.outputs = outputs;
        Ok(Stage::Waiting(commit, now + (FIRST_RETRY + failing_for).min(LONGEST_RETRY)))
    }
}
