//! Compares declared destinations with the cluster, and creates the missing topics.

use std::thread;
use std::time::{Duration, Instant};

use super::{ReadBack, planned};
use crate::config::destination::Destination;
use crate::model::error::Result;
use crate::plan::topology::{Difference, NewTopic, differences};
use crate::plan::{Approved, Change, Effect, Plan};
use crate::run::inspect::Inspector;

/// A broker learns of a new topic a moment after the controller has made it.
const PROPAGATION_WAIT: Duration = Duration::from_secs(10);

impl Inspector {
    pub fn compare(&mut self, destinations: &[Destination]) -> Result<Vec<Difference>> {
        let mut all = Vec::new();
        for destination in destinations {
            let is_asked = self.topics.contains_key(&destination.topic) && !destination.topology.config.is_empty();
            let settings = if is_asked { self.settings(&destination.topic)? } else { Default::default() };
            all.extend(differences(destination, self.topics.get(&destination.topic).map(Vec::as_slice), &settings));
        }
        Ok(all)
    }

    pub fn plan_topics(&mut self, destinations: &[Destination]) -> Result<Plan> {
        let create = destinations
            .iter()
            .filter(|destination| !self.topics.contains_key(&destination.topic))
            .map(NewTopic::declared_by)
            .collect();
        Ok(planned(self.ground(&[])?, Change::CreateTopics { create }))
    }

    pub(super) fn create_topics(&mut self, approved: &Approved) -> Result<ReadBack> {
        let (wanted, answer) = (approved.plan().touched_topics(), self.client.create_topics(approved, self.patience()));
        // After a refusal, the wait is only for those that may have been accepted beside it.
        let until = Instant::now() + if answer.is_ok() { PROPAGATION_WAIT } else { PROPAGATION_WAIT / 10 };
        let created = loop {
            self.refresh()?;
            let created: Vec<_> = wanted.iter().filter(|topic| self.topics.contains_key(**topic)).collect();
            if created.len() == wanted.len() || Instant::now() >= until {
                break created;
            }
            thread::sleep(Duration::from_millis(50));
        };
        let effect = match created.len() {
            0 => Effect::Unchanged,
            // With a refusal, someone else made one of them, with settings of their own.
            count if count == wanted.len() && answer.is_ok() => Effect::Applied,
            _ => Effect::Partial,
        };
        Ok(ReadBack { effect, after: serde_json::json!({ "created": created }), fault: answer.err() })
    }
}
