//! Plans that freeze a part of one topic: a redrive and a replay.

use serde::{Deserialize, Serialize};

use super::{Chosen, Ground, stale};
use crate::model::cluster::Logs;
use crate::model::error::Result;
use crate::model::record::Record;

/// Offsets `from` up to, and without, `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stretch {
    pub partition: i32,
    pub from: i64,
    pub to: i64,
}

impl Stretch {
    /// The fewest stretches that hold exactly these records.
    pub fn covering(mut records: Vec<(i32, i64)>) -> Vec<Self> {
        records.sort_unstable();
        let runs = records.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
        runs.map(|run| Self { partition: run[0].0, from: run[0].1, to: run[0].1 + run.len() as i64 }).collect()
    }

    pub fn check_held(stretches: &[Self], topic: &str, ground: &Ground, logs: &Logs) -> Result<()> {
        stretches.iter().try_for_each(|Self { partition, from, .. }| {
            if *from < ground.log(logs, &(topic.to_owned(), *partition))?.start {
                return Err(stale(format!("partition {partition} of `{topic}` no longer holds offset {from}")));
            }
            Ok(())
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    pub topic: String,
    pub messages: u64,
    /// The groups on that topic that did not give up on all of these messages.
    pub other_groups: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redrive {
    /// The dead-letter topic.
    pub topic: String,
    /// Where every copy goes, in place of its origin.
    pub to: Option<String>,
    /// In order.
    pub partitions: Vec<Stretch>,
    pub routes: Vec<Route>,
    /// The time of the oldest letter, before which no copy of one can have been made.
    pub oldest: i64,
    pub redriven_before: u64,
    pub without_origin: u64,
}

impl Redrive {
    pub fn holds(&self, partition: i32, offset: i64) -> bool {
        let after = self.partitions.partition_point(|each| (each.partition, each.from) <= (partition, offset));
        self.partitions[..after].last().is_some_and(|each| each.partition == partition && offset < each.to)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub replay_id: String,
    /// A group of its own, which keeps its progress.
    pub group: String,
    pub topic: String,
    pub partitions: Vec<Stretch>,
    /// For a range of time, the timestamps that belong to it, in milliseconds.
    pub from_time: Option<i64>,
    pub to_time: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filter: Option<Filtered>,
}

/// A filter is applied when the plan is made, so that what is approved is what is delivered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Filtered {
    pub program: String,
    pub messages: i64,
    /// For each of the plan's partitions, in their order.
    pub chosen: Vec<Chosen>,
}

impl Replay {
    pub fn stretch(&self, partition: i32) -> Option<&Stretch> {
        self.partitions
            .binary_search_by_key(&partition, |each| each.partition)
            .ok()
            .map(|index| &self.partitions[index])
    }

    pub fn holds(&self, &Record { partition, offset, timestamp, .. }: &Record<'_>) -> bool {
        let is_chosen = |filter: &Filtered| {
            let place = self.partitions.binary_search_by_key(&partition, |each| each.partition);
            place.ok().and_then(|place| filter.chosen.get(place)).is_some_and(|chosen| chosen.holds(offset))
        };
        self.from_time.is_none_or(|from| from <= timestamp)
            && self.to_time.is_none_or(|to| timestamp < to)
            && self.filter.as_ref().is_none_or(is_chosen)
    }

    pub fn offsets(&self) -> i64 {
        self.partitions.iter().map(|each| each.to - each.from).sum()
    }
}
