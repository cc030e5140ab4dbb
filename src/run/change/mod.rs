//! The one path of every change: plan, approve, check again, log, apply, read back, log the result.

mod audit;
mod groups;
mod letters;
mod redrive;
mod redriver;
mod topology;

use std::time::Duration;

pub use audit::{AuditLog, Author, Entry};
pub use groups::{Goal, Scope};
pub use letters::Selection;

use super::inspect::Inspector;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::{Approved, Change, Effect, Ground, Plan, Redrive, Replay, Stretch, stale};

/// What was found after a change. That decides the result, whatever the request itself reported.
struct ReadBack {
    effect: Effect,
    after: serde_json::Value,
    /// Why it is not all applied, where that is known.
    fault: Option<Error>,
}

fn planned(ground: Ground, change: Change) -> Plan {
    Plan { created_at: jiff::Timestamp::now(), ground, change }
}

impl Inspector {
    pub fn check_fresh(&mut self, plan: &Plan) -> Result<()> {
        self.refresh()?;
        let ground = self.ground(&plan.ground.topic_names())?;
        plan.ground.check_unchanged(&ground)?;
        let moves = plan.group_change().into_iter().flat_map(|change| &change.partitions);
        let logs = self.logs_reaching(&ground, moves.filter_map(|each| Some((each.place(), each.to?))))?;
        match &plan.change {
            Change::ResetOffsets(change) | Change::UndoOffsets(change) | Change::DeleteGroup(change) => change
                .check_fresh(
                    matches!(plan.change, Change::DeleteGroup(_)),
                    &self.group(&change.group)?,
                    &ground,
                    &logs,
                ),
            Change::CreateTopics { create } => match create.iter().find(|new| self.topics.contains_key(&new.topic)) {
                Some(new) => Err(stale(format!("the topic `{}` has been created since", new.topic))),
                None => Ok(()),
            },
            Change::Redrive(Redrive { topic, partitions, .. }) | Change::Replay(Replay { topic, partitions, .. }) => {
                Stretch::check_held(partitions, topic, &ground, &logs)
            }
        }
    }

    /// `interval` paces a redrive.
    pub fn apply(
        &mut self,
        approved: &Approved,
        author: Author,
        log: &AuditLog,
        interval: Option<Duration>,
    ) -> Result<()> {
        let plan = approved.plan();
        // Approving may have taken minutes.
        self.check_fresh(plan)?;
        let id = log.begin(approved, author)?;
        let unverified = |cause| Error::new(Code::ChangeUnverified, cause);
        let read_back = match (&plan.change, plan.group_change()) {
            (Change::Redrive(redrive), _) => {
                log.redrive_turn().and_then(|_turn| self.redrive(approved, redrive, interval))
            }
            (_, Some(change)) => self.change_group(approved, change),
            _ => self.create_topics(approved),
        };
        let ReadBack { effect, after, fault } = read_back.map_err(|error| {
            unverified(format!("the change was begun, and its result is not known: {}", error.cause))
        })?;
        // A request that went unanswered may still take effect, so the log must not say that it did not.
        let is_open =
            effect == Effect::Unchanged && fault.as_ref().is_some_and(|fault| fault.code == Code::ClusterUnreachable);
        if !is_open && let Err(error) = log.end(&id, effect, after) {
            log::warn!("the result is not in the audit log: {}", error.cause);
        }
        match (effect, fault) {
            (Effect::Applied, _) => Ok(()),
            (Effect::Unchanged, Some(fault)) if !is_open => Err(fault),
            (_, fault) => Err(unverified(format!(
                "not all of the plan is applied: {}",
                fault.map_or("something else has changed it".into(), |fault| fault.cause)
            ))),
        }
    }
}
