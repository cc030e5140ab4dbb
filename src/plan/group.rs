//! A change to one group's offsets.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Effect, Ground, stale};
use crate::model::cluster::{GroupState, Logs, TopicPartition};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::count;

/// Where each partition should go. `None` removes the group's offset.
pub type Targets = BTreeMap<TopicPartition, Option<i64>>;

/// The counts are of offsets, so with compaction or transactions they are upper bounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Move {
    pub topic: String,
    pub partition: i32,
    pub from: Option<i64>,
    pub to: Option<i64>,
    pub first: i64,
    pub end: i64,
    pub skipped: i64,
    pub processed_again: i64,
    /// The target that was asked for, if the log does not hold it.
    pub clamped_from: Option<i64>,
    /// Offsets above `from` and `to` that the group has noted as finished, and will forget.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub finished_above: i64,
}

fn is_zero(number: &i64) -> bool {
    *number == 0
}

impl Move {
    pub fn is_change(&self) -> bool {
        self.from != self.to || self.finished_above > 0
    }

    pub fn place(&self) -> TopicPartition {
        (self.topic.clone(), self.partition)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupChange {
    pub group: String,
    pub creates_group: bool,
    pub partitions: Vec<Move>,
}

impl Ground {
    pub(super) fn log<'a>(&self, logs: &'a Logs, place: &TopicPartition) -> Result<&'a Range<i64>> {
        let (topic, partition) = place;
        logs.get(place).ok_or_else(|| match self.topics.iter().find(|identity| identity.topic == *topic) {
            None => Error::new(Code::TopicMissing, format!("the topic `{topic}` does not exist")),
            Some(identity) if (0..identity.partition_count as i32).contains(partition) => {
                Error::new(Code::ClusterUnreachable, format!("partition {partition} of `{topic}` has no leader"))
            }
            Some(_) => Error::new(Code::PartitionMissing, format!("`{topic}` has no partition {partition}")),
        })
    }
}

impl GroupState {
    pub fn check_empty(&self) -> Result<()> {
        const MOST_SHOWN: usize = 10;
        if self.members.is_empty() {
            return Ok(());
        }
        let shown: Vec<_> =
            self.members.iter().take(MOST_SHOWN).map(|member| format!("{} on {}", member.id, member.host)).collect();
        Err(Error::new(
            Code::GroupActive,
            format!("the group `{}` has {}: {}", self.name, count(self.members.len(), "member"), shown.join(", ")),
        ))
    }
}

impl GroupChange {
    pub fn new(group: &GroupState, ground: &Ground, logs: &Logs, targets: Targets) -> Result<Self> {
        let mut partitions = Vec::new();
        for (place, wanted) in targets {
            let log = ground.log(logs, &place)?;
            let within = |offset: i64| offset.min(log.end).max(log.start);
            let (from, to) = (group.committed.get(&place).copied(), wanted.map(within));
            // A group with no offset is counted from the start, which is where consume would begin.
            let distance = to.map_or(0, |to| to - from.map_or(log.start, within));
            let finished = group.finished.get(&place).into_iter().flatten();
            let finished_above =
                to.map_or(0, |to| finished.map(|range| (range.end - range.start.max(to)).max(0)).sum());
            partitions.push(Move {
                topic: place.0,
                partition: place.1,
                from,
                to,
                first: log.start,
                end: log.end,
                skipped: distance.max(0),
                processed_again: (-distance).max(0) + finished_above,
                finished_above,
                clamped_from: wanted.filter(|_| wanted != to),
            });
        }
        Ok(Self { group: group.name.clone(), creates_group: !group.exists(), partitions })
    }

    /// Where it found each partition that it moves.
    pub fn way_back(&self) -> Targets {
        self.partitions.iter().filter(|each| each.from != each.to).map(|each| (each.place(), each.from)).collect()
    }

    /// New messages do not make a plan stale.
    pub fn check_fresh(&self, deletes: bool, group: &GroupState, ground: &Ground, logs: &Logs) -> Result<()> {
        group.check_empty()?;
        if self.creates_group == group.exists() {
            return Err(stale(format!(
                "the group `{}` has been {} since",
                self.group,
                if self.creates_group { "created" } else { "deleted" }
            )));
        }
        for each in &self.partitions {
            let (place, name) = (each.place(), format!("partition {} of `{}`", each.partition, each.topic));
            if group.committed.get(&place).copied() != each.from {
                return Err(stale(format!("the group's offset in {name} has moved")));
            }
            let log = ground.log(logs, &place)?;
            if let Some(to) = each.to.filter(|to| !(log.start..=log.end).contains(to)) {
                return Err(stale(format!("{name} no longer holds offset {to}")));
            }
        }
        if deletes && group.committed.len() != self.partitions.len() {
            return Err(stale("the group has gained offsets".into()));
        }
        Ok(())
    }

    pub fn effect(&self, deletes: bool, after: &GroupState) -> Effect {
        let now = |each: &Move| after.committed.get(&each.place()).copied();
        let is_done = |each: &Move| now(each) == each.to && !after.finished.contains_key(&each.place());
        if self.partitions.iter().all(is_done) && !(deletes && after.exists()) {
            Effect::Applied
        } else if self.partitions.iter().all(|each| now(each) == each.from) {
            Effect::Unchanged
        } else {
            Effect::Partial
        }
    }
}
