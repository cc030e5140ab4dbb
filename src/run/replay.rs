//! Freezes a range for a replay, and knows when one has finished. `consume`'s engine runs it.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use super::inspect::Inspector;
use super::read::{self, Query};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::{Change, Plan, Replay, Stretch, stale};

impl Inspector {
    pub fn plan_replay(&mut self, query: &Query, group_prefix: &str) -> Result<Plan> {
        let (ground, ranges) = (self.ground(&[&query.topic])?, read::ranges(query)?);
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
        };
        Ok(Plan { created_at: jiff::Timestamp::now(), ground, change: Change::Replay(replay) })
    }

    /// What an earlier run has done may expire without harm.
    pub fn check_replay(&mut self, plan: &Plan, replay: &Replay) -> Result<()> {
        plan.ground.check_identity(&self.ground(&[&replay.topic])?).map_err(stale)?;
        let done = self.group(&replay.group)?.committed;
        let rest = |each: &Stretch| Stretch {
            from: done.get(&(replay.topic.clone(), each.partition)).copied().unwrap_or(each.from),
            ..*each
        };
        let left: Vec<_> = replay.partitions.iter().map(rest).filter(|each| each.from < each.to).collect();
        Stretch::check_held(&left, &replay.topic, &self.logs([&*replay.topic])?)
    }

    pub fn remove_replay_group(&mut self, replay: &Replay) -> Result<()> {
        if self.group(&replay.group)?.exists() {
            self.client.delete_replay_group(replay, self.patience())
        } else {
            Ok(())
        }
    }
}

/// One replay's files in the state folder.
pub struct ReplayState(PathBuf);

impl ReplayState {
    pub fn open(state_folder: Option<PathBuf>, replay: &Replay) -> Result<Self> {
        let unavailable =
            |why: String| Error::new(Code::StateUnavailable, format!("cannot keep the replay's state: {why}"));
        let id = uuid::Uuid::try_parse(&replay.replay_id)
            .map_err(|_| Error::new(Code::PlanInvalid, "the plan's replay_id is not a UUID"))?;
        let folder =
            state_folder.ok_or_else(|| unavailable("there is no home folder".into()))?.join(format!("replay-{id}"));
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&folder)
            .map_err(|error| unavailable(format!("{}: {error}", folder.display())))?;
        Ok(Self(folder))
    }

    pub fn failures(&self) -> PathBuf {
        self.0.join("failures.jsonl")
    }

    fn marker(&self) -> PathBuf {
        self.0.join("finished")
    }

    pub fn is_finished(&self) -> bool {
        Path::exists(&self.marker())
    }

    /// Comes before the group is removed, since without either the replay would start over.
    pub fn finish(&self) -> Result<()> {
        let marked = fs::File::create(self.marker()).and_then(|_| fs::File::open(&self.0)?.sync_all());
        marked.map_err(|error| Error::new(Code::OutputFailed, format!("cannot mark the replay as finished: {error}")))
    }
}
