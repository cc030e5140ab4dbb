//! How a running consumer stands. Nothing here holds a key, a payload or a secret.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::model::code::Code;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    #[default]
    Joining,
    Running,
    Paused,
    BreakerOpen,
    /// From the cluster.
    CutOff,
    NotCommitting,
    Stopping,
}

impl State {
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub pid: u32,
    pub group: String,
    pub state: State,
    pub generation: u64,
    pub breaker_open: bool,
    pub in_flight: usize,
    pub lag: Option<i64>,
    pub settled: u64,
    pub retries: u64,
    pub dead_letters: u64,
    pub failed_commits: u64,
    pub duplicate_replies: u64,
    pub oldest_unsettled: Option<Oldest>,
    pub partitions: Vec<PartitionStatus>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartitionStatus {
    pub topic: String,
    pub partition: i32,
    /// The watermark.
    pub offset: i64,
    pub committed: Option<i64>,
    pub lag: Option<i64>,
    pub paused: bool,
    pub parked: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Oldest {
    pub topic: String,
    pub partition: i32,
    pub offset: i64,
    pub message_id: String,
    pub age_seconds: Option<i64>,
    pub attempt: u32,
    pub reason: String,
}

type Counts = BTreeMap<(&'static str, Option<Code>), u64>;

/// A consumer's copies and outputs, by outcome and code.
#[derive(Clone, Debug, Default)]
pub struct Publishes(Arc<Mutex<Counts>>);

impl Publishes {
    pub fn add(&self, outcome: &'static str, code: Option<Code>, count: usize) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner).entry((outcome, code)).or_default() += count as u64;
    }

    pub fn counts(&self) -> Counts {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        counts.entry(("confirmed", None)).or_default();
        counts
    }
}
