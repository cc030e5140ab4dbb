//! How far behind a group is, and which way that is going.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

use serde::Serialize;

use crate::model::cluster::{GroupState, Logs, Member, Positions, TopicPartition};

const HISTORY: usize = 20;
/// A partition with lag has stopped once its offset is the same in this many samples.
const SAMPLES_TO_STALL: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct PartitionLag {
    pub topic: String,
    pub partition: i32,
    pub committed: Option<i64>,
    pub end: Option<i64>,
    /// Absent while the partition has no leader.
    pub lag: Option<i64>,
    /// The age of the first message that is waiting.
    pub lag_seconds: Option<i64>,
    /// The committed offset is outside the log, so a consumer cannot resume from it.
    pub out_of_range: bool,
    pub member: Option<String>,
    #[serde(flatten)]
    pub trend: Option<Trend>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trend {
    pub consumed_per_second: f64,
    pub produced_per_second: f64,
    pub catch_up_seconds: Option<i64>,
    pub stalled: bool,
    pub recent_lag: Vec<i64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct GroupLag {
    pub group: String,
    pub state: String,
    pub members: Vec<Member>,
    pub partitions: Vec<PartitionLag>,
}

impl PartitionLag {
    /// Where a consumer would go on from, if anything lies there.
    pub fn waiting_at(&self) -> Option<i64> {
        Some(self.end? - self.lag.filter(|lag| *lag > 0)?)
    }
}

impl GroupLag {
    /// Covers every partition of the group's topics. One with no offset is counted from its start.
    pub fn new(group: GroupState, partition_count: impl Fn(&str) -> usize, logs: &Logs, true_ends: &Positions) -> Self {
        let owners: BTreeMap<_, _> =
            group.members.iter().flat_map(|member| member.partitions.iter().map(|place| (place, &member.id))).collect();
        let topics: BTreeSet<_> = group.topics().collect();
        let places = topics
            .into_iter()
            .flat_map(|topic| (0..partition_count(topic) as i32).map(|partition| (topic.to_owned(), partition)));
        let partitions = places.map(|place| {
            let (committed, log) = (group.committed.get(&place).copied(), logs.get(&place));
            PartitionLag {
                committed,
                end: log.map(|log| log.end),
                lag: log.map(|log| (log.end - committed.unwrap_or(log.start).max(log.start)).max(0)),
                lag_seconds: None,
                out_of_range: committed.zip(log).is_some_and(|(offset, log)| {
                    !(log.start..=*true_ends.get(&place).unwrap_or(&log.end)).contains(&offset)
                }),
                member: owners.get(&place).map(|id| (*id).clone()),
                trend: None,
                topic: place.0,
                partition: place.1,
            }
        });
        let partitions = partitions.collect();
        Self { group: group.name, state: group.state, members: group.members, partitions }
    }

    pub fn lag(&self) -> i64 {
        self.partitions.iter().filter_map(|each| each.lag).sum()
    }

    pub fn lag_seconds(&self) -> i64 {
        self.partitions.iter().filter_map(|each| each.lag_seconds).max().unwrap_or(0)
    }
}

struct Sample {
    at: Instant,
    position: i64,
    end: i64,
}

#[derive(Default)]
pub struct History(BTreeMap<TopicPartition, VecDeque<Sample>>);

impl History {
    /// Remembers this look at the group, and gives each partition its trend.
    pub fn add(&mut self, group: &mut GroupLag, now: Instant) {
        for each in &mut group.partitions {
            let Some((end, lag)) = each.end.zip(each.lag) else { continue };
            let samples = self.0.entry((each.topic.clone(), each.partition)).or_default();
            samples.drain(..samples.len().saturating_sub(HISTORY - 1));
            samples.push_back(Sample { at: now, position: end - lag, end });
            let (oldest, seconds) = (&samples[0], (now - samples[0].at).as_secs_f64());
            let rate =
                |change: i64| if seconds > 0.0 { (change.max(0) as f64 / seconds * 10.0).round() / 10.0 } else { 0.0 };
            let (consumed, produced) = (rate(end - lag - oldest.position), rate(end - oldest.end));
            let standing =
                samples.iter().rev().take_while(|sample| sample.position == end - lag && sample.end > sample.position);
            each.trend = Some(Trend {
                consumed_per_second: consumed,
                produced_per_second: produced,
                catch_up_seconds: (consumed > produced).then(|| (lag as f64 / (consumed - produced)).ceil() as i64),
                stalled: standing.count() >= SAMPLES_TO_STALL,
                recent_lag: samples.iter().map(|sample| sample.end - sample.position).collect(),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_trend_gives_the_time_to_catch_up_and_sees_a_stall() {
        let (start, mut history, place) = (Instant::now(), History::default(), ("t".to_owned(), 0));
        let mut look = |second, committed, end| {
            let group = GroupState {
                finished: Default::default(),
                name: "g".into(),
                state: "Stable".into(),
                members: vec![],
                committed: [(place.clone(), committed)].into(),
            };
            let mut lag = GroupLag::new(group, |_| 1, &[(place.clone(), 0..end)].into(), &Positions::new());
            history.add(&mut lag, start + Duration::from_secs(second));
            lag.partitions.remove(0).trend.unwrap()
        };
        look(0, 0, 1000);
        let moving = look(10, 300, 1100);
        assert_eq!(
            (moving.consumed_per_second, moving.produced_per_second, moving.catch_up_seconds),
            (30.0, 10.0, Some(40))
        );
        assert!(!look(20, 300, 1200).stalled);
        assert!(look(30, 300, 1300).stalled);
        assert!(!look(40, 301, 1300).stalled);
    }
}
