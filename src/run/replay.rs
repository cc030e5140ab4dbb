//! Freezes a range for a replay. `consume`'s engine runs it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Sieve;
use super::inspect::Inspector;
use super::read::{self, Query, Ranges};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::{Change, Chosen, Filtered, Plan, Replay, Stretch, stale};

/// Keeps a plan well under the size of a file that msgctl reads.
const MOST_RUNS: usize = 2_000_000;

impl Inspector {
    pub fn plan_replay(&mut self, query: &Query, sieve: Option<Sieve>, group_prefix: &str) -> Result<Plan> {
        let ground = self.ground(&[&query.topic])?;
        let (ranges, filter) = match sieve {
            Some(sieve) => filtered(query, sieve).map(|(ranges, filter)| (ranges, Some(filter)))?,
            None => (read::tight_ranges(query)?, None),
        };
        let stretches = ranges.into_iter().filter(|(_, range)| !range.is_empty());
        let partitions =
            stretches.map(|(partition, range)| Stretch { partition, from: range.start, to: range.end }).collect();
        let (replay_id, (from_time, to_time)) = (uuid::Uuid::new_v4().to_string(), query.times());
        let replay = Replay {
            group: format!("{group_prefix}{replay_id}"),
            replay_id,
            topic: query.topic.clone(),
            partitions,
            from_time,
            to_time,
            filter,
        };
        Ok(Plan { created_at: jiff::Timestamp::now(), ground, change: Change::Replay(replay) })
    }

    /// What an earlier run has done may expire without harm.
    pub fn check_replay(&mut self, plan: &Plan, replay: &Replay) -> Result<()> {
        let ground = self.ground(&[&replay.topic])?;
        plan.ground.check_identity(&ground).map_err(stale)?;
        let done = self.group(&replay.group)?.committed;
        let rest = |each: &Stretch| Stretch {
            from: done.get(&(replay.topic.clone(), each.partition)).copied().unwrap_or(each.from),
            ..*each
        };
        let left: Vec<_> = replay.partitions.iter().map(rest).filter(|each| each.from < each.to).collect();
        Stretch::check_held(&left, &replay.topic, &ground, &self.logs([&*replay.topic])?)
    }

    pub fn remove_replay_group(&mut self, replay: &Replay) -> Result<()> {
        if self.group(&replay.group)?.exists() {
            self.client.delete_replay_group(replay, self.patience())
        } else {
            Ok(())
        }
    }
}

fn filtered(query: &Query, mut sieve: Sieve) -> Result<(Ranges, Filtered)> {
    let (mut chosen, mut runs) = (BTreeMap::<i32, Chosen>::new(), 0);
    read::try_each(query, |record| {
        if sieve.pass(record, |_| {})?.is_some() {
            let own = chosen.entry(record.partition).or_default();
            runs -= own.runs();
            own.add(record.offset);
            runs += own.runs();
        }
        if runs > MOST_RUNS {
            let cause =
                format!("--filter chooses more than {MOST_RUNS} separate runs of records, which no plan can hold");
            return Err(Error::new(Code::Usage, cause).then("Plan a shorter range, or fewer partitions with -p."));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let ranges = chosen.iter().map(|(partition, own)| (*partition, own.span())).collect();
    let program = sieve.filter().map(|filter| filter.text.clone()).unwrap_or_default();
    Ok((
        ranges,
        Filtered {
            program,
            messages: chosen.values().map(Chosen::count).sum(),
            chosen: chosen.into_values().collect(),
        },
    ))
}
