//! Plans and applies changes to a group.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{AuditLog, Entry, ReadBack, planned};
use crate::model::cluster::{GroupState, Positions, TopicPartition};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::time::Position;
use crate::plan::{Approved, Change, Effect, GroupChange, Move, Plan, Targets};
use crate::run::inspect::Inspector;

const EMPTINESS_INTERVAL: Duration = Duration::from_millis(250);

/// Each topic with its chosen partitions; none chosen means all of them.
pub type Scope = BTreeMap<String, Vec<i32>>;

pub enum Goal {
    /// A time after a partition's last record means its end.
    At(Position),
    /// The same, but never forward.
    BackTo(Position),
    /// Where the group is, or the end where it has no offset.
    Current,
    Shift(i64),
    /// These partitions, whatever the scope.
    Listed(Positions),
}

impl Inspector {
    /// Returns once the group has no members, or the time is up.
    pub fn wait_until_empty(&mut self, name: &str, wait: Duration) -> Result<()> {
        let (until, mut announced) = (Instant::now() + wait, false);
        while Instant::now() < until && !self.group(name)?.members.is_empty() {
            if !std::mem::replace(&mut announced, true) {
                log::info!("waiting for the members of `{name}` to leave");
            }
            thread::sleep(EMPTINESS_INTERVAL);
        }
        Ok(())
    }

    pub fn plan_reset(&mut self, group: &GroupState, scope: &Scope, goal: &Goal) -> Result<Plan> {
        let mut places: Vec<TopicPartition> = Vec::new();
        for (topic, chosen) in scope {
            let all = 0..self.partition_count(topic)? as i32;
            places.extend(
                if chosen.is_empty() { all.collect() } else { chosen.clone() }
                    .into_iter()
                    .map(|partition| (topic.clone(), partition)),
            );
        }
        if let Goal::Listed(positions) = goal {
            places = positions.keys().cloned().collect();
        }
        let led: Vec<_> = places.iter().filter(|place| self.has_leader(place)).cloned().collect();
        let found = match goal {
            Goal::At(position) | Goal::BackTo(position) => self.positions(&led, *position)?,
            Goal::Listed(positions) => positions.clone(),
            Goal::Current => group.committed.clone(),
            Goal::Shift(by) => {
                if let Some((topic, partition)) = led.iter().find(|place| !group.committed.contains_key(place)) {
                    let cause = format!("the group has no offset to shift in partition {partition} of `{topic}`");
                    return Err(Error::new(Code::GroupHasNoOffsets, cause)
                        .then("Choose partitions with -p, or give an absolute target."));
                }
                group.committed.iter().map(|(place, offset)| (place.clone(), offset.saturating_add(*by))).collect()
            }
        };
        let unplaced: Vec<_> = led.into_iter().filter(|place| !found.contains_key(place)).collect();
        let ends = self.positions(&unplaced, Position::Latest)?;
        let target = |place: &TopicPartition| {
            let wanted = found.get(place).or(ends.get(place)).copied();
            if matches!(goal, Goal::BackTo(_)) { wanted.min(group.committed.get(place).copied()) } else { wanted }
        };
        self.plan_group(
            Change::ResetOffsets,
            group,
            places.iter().map(|place| (place.clone(), target(place))).collect(),
        )
    }

    /// A change whose result was never logged counts, since it may have been made.
    pub fn plan_undo(&mut self, group: &GroupState, log: &AuditLog) -> Result<Plan> {
        let (cluster_id, entries) = (self.client.cluster_id(), log.entries()?);
        let is_last = |entry: &&Entry| {
            entry.effect != Some(Effect::Unchanged)
                && entry.plan.ground.cluster_id == cluster_id
                && entry.plan.target() == group.name
        };
        let last = entries.iter().rev().filter(is_last).find_map(|entry| Some((entry, entry.plan.group_change()?)));
        let nothing = || {
            Error::new(
                Code::NothingToUndo,
                format!("this machine's audit log has no change to `{}` on this cluster", group.name),
            )
        };
        let (Entry { plan, effect, .. }, change) = last.ok_or_else(nothing)?;
        // Undoing an undo that was cut short would bring back what it was undoing, so it is finished instead.
        let is_cut_short = matches!(plan.change, Change::UndoOffsets(_)) && *effect != Some(Effect::Applied);
        let mut targets = if is_cut_short {
            change.partitions.iter().map(|each| (each.place(), each.to)).collect()
        } else {
            change.way_back()
        };
        let now = self.ground(&plan.ground.topic_names())?;
        for gone in plan.ground.replaced_in(&now) {
            log::warn!("the topic `{gone}` has been deleted since, so its offsets are left out");
            targets.retain(|(topic, _), _| topic != gone);
        }
        self.plan_group(Change::UndoOffsets, group, targets)
    }

    pub fn plan_deletion(&mut self, group: &GroupState) -> Result<Plan> {
        self.plan_group(Change::DeleteGroup, group, group.committed.keys().map(|place| (place.clone(), None)).collect())
    }

    fn plan_group(&mut self, kind: fn(GroupChange) -> Change, group: &GroupState, targets: Targets) -> Result<Plan> {
        let ground = self.ground(&targets.keys().map(|(topic, _)| topic.as_str()).collect::<Vec<_>>())?;
        let wanted = targets.iter().filter_map(|(place, offset)| Some((place.clone(), (*offset)?)));
        let logs = self.logs_reaching(&ground, wanted.chain(group.committed.clone()))?;
        let change = GroupChange::new(group, &ground, &logs, targets)?;
        Ok(planned(ground, kind(change)))
    }

    pub(super) fn change_group(&mut self, approved: &Approved, change: &GroupChange) -> Result<ReadBack> {
        let answer = self.client.change_group(approved, self.patience());
        let group = self.group(&change.group)?;
        let after = |each: &Move| json!({ "topic": each.topic, "partition": each.partition, "offset": group.committed.get(&each.place()) });
        Ok(ReadBack {
            effect: change.effect(matches!(approved.plan().change, Change::DeleteGroup(_)), &group),
            after: change.partitions.iter().map(after).collect(),
            fault: group.check_empty().and(answer).err(),
        })
    }
}
