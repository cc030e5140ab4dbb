//! One replay's files in the state folder: its lock, its failures, and the mark that it has finished.

use std::fs::File;
use std::path::PathBuf;

use super::durable;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::plan::Replay;

pub struct ReplayState {
    folder: PathBuf,
    /// Held so that a second run of the plan cannot remove the group under this one.
    _lock: File,
}

impl ReplayState {
    pub fn open(state_folder: Option<PathBuf>, replay: &Replay) -> Result<Self> {
        // A replay commits to its group and deletes it with no approval, so it must never be a real one.
        let id = uuid::Uuid::try_parse(&replay.replay_id).ok().filter(|_| replay.group.ends_with(&replay.replay_id));
        let id =
            id.ok_or_else(|| Error::new(Code::PlanInvalid, "the plan's group is not one that was made for a replay"))?;
        let unavailable =
            |why: String| Error::new(Code::StateUnavailable, format!("cannot keep the replay's state: {why}"));
        let folder =
            state_folder.ok_or_else(|| unavailable("there is no home folder".into()))?.join(format!("replay-{id}"));
        let lock = durable::private_folder(&folder)
            .and_then(|()| File::open(&folder))
            .map_err(|error| unavailable(format!("{}: {error}", folder.display())))?;
        lock.try_lock().map_err(|_| {
            Error::new(Code::GroupActive, "this plan is being run already").then("Wait for that run, or stop it.")
        })?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn failures(&self) -> PathBuf {
        self.folder.join("failures.jsonl")
    }

    fn marker(&self) -> PathBuf {
        self.folder.join("finished")
    }

    pub fn is_finished(&self) -> bool {
        self.marker().exists()
    }

    /// Comes before the group is removed, since without either the replay would start over.
    pub fn finish(&self) -> Result<()> {
        let marked = durable::append(&self.marker(), b"");
        marked.map_err(|error| Error::new(Code::OutputFailed, format!("cannot mark the replay as finished: {error}")))
    }
}
