//! Sends absent messages again, after recording that it is about to.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{Journals, Reconciliation, Status};
use crate::credentials::Cluster;
use crate::model::error::Result;
use crate::model::outcome::{Outcome, Reason, Rejection};
use crate::publish::Route;
use crate::run::publish::journal::State;
use crate::run::publish::{self, Choice, Input, Job, Layout, Observer, Receipt, Stream, Template};
use crate::run::search::Search;
use crate::run::unix_millis;

pub struct Republish {
    pub route: Route,
    pub deadline: Duration,
    /// For messages that were to be one transaction.
    pub transaction_prefix: Option<String>,
}

/// Messages that go in one publish.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lot {
    is_raw: bool,
    atomic_run: Option<usize>,
}

/// By their lines in the file.
#[derive(Default)]
struct Outcomes(Vec<(u64, Outcome)>);

impl Observer for Outcomes {
    fn receipt(&mut self, receipt: &Receipt<'_>) {
        self.0.push((receipt.line, receipt.outcome.clone()));
    }

    fn flush(&mut self, _: u64) -> Result<()> {
        Ok(())
    }
}

impl Reconciliation {
    pub(super) fn republish(
        &mut self,
        cluster: &Cluster,
        terms: &Republish,
        members: &[usize],
        search: &mut Search<'_>,
        journals: &mut Journals,
    ) -> Result<()> {
        let (messages, runs) = (&self.saved.messages, &self.saved.runs);
        let (mut lots, mut saved_until) = (BTreeMap::<Lot, Vec<u64>>::new(), 0);
        let stopped = Outcome::Rejected(Reason::Stopped.unsent("it was not sent, because the republish had stopped"));
        let absent = || members.iter().copied().filter(|each| matches!(self.statuses[*each], Status::Absent));
        for (number, message) in absent().map(|each| (each, &messages[each])) {
            let refusal = message.unfit.map(|unfit| {
                let (reason, evidence, cause) = unfit.reason();
                Outcome::Rejected(Rejection { reason, evidence, cause: cause.into() })
            });
            if refusal.is_none() {
                let atomic_run = runs[message.run].is_atomic.then_some(message.run);
                lots.entry(Lot { is_raw: message.id.is_none(), atomic_run }).or_default().push(message.place);
                saved_until = saved_until.max(message.saved_at);
            }
            self.outcomes.insert(number, refusal.unwrap_or_else(|| stopped.clone()));
        }
        if lots.is_empty() {
            return Ok(());
        }

        let floor = search.floor()?;
        // A later `--resume` has to look for these too, and to wait them out.
        let mut touched = BTreeMap::new();
        for message in absent().map(|each| &messages[each]).filter(|message| message.unfit.is_none()) {
            if let Some(shelf) = &runs[message.run].journal {
                let horizon = touched.entry(shelf).or_insert(0);
                *horizon = (message.line + 1).max(*horizon);
            }
        }
        let mut mark_journals = |sent_until| {
            touched.iter().try_for_each(|(shelf, horizon)| {
                let Some(Some((journal, entry))) = journals.get_mut(*shelf) else { return Ok(()) };
                if entry.state == State::Unsent {
                    (entry.state, entry.floor) = (State::Begun, floor.clone());
                }
                (entry.horizon, entry.sent_until) = (entry.horizon.max(*horizon), Some(sent_until));
                journal.write(entry)
            })
        };
        mark_journals(i64::MAX)?;
        self.attempts.begin(&terms.route.topic, saved_until, floor.clone())?;

        let mut may_have_stored = false;
        for (Lot { is_raw, atomic_run }, places) in lots {
            let job = Job {
                cluster: cluster.clone(),
                route: Route { raw: is_raw, ..terms.route.clone() },
                template: Template::default(),
                deadline: terms.deadline,
                called: Instant::now(),
                atomic: atomic_run.and(terms.transaction_prefix.clone()),
            };
            let (planned, lines, mut outcomes) = (places.len(), Choice::Only(places), Outcomes::default());
            let stream = Stream { layout: Layout::Saved, is_text: true, keep_empty: false, interval: None, lines };
            let input = Input::Stream(Box::new(publish::open(&self.path)?), stream);
            let summary = publish::run(&job, input, None, &mut outcomes)?;
            summary.errors.iter().for_each(|error| log::warn!("the republish has stopped: {error}"));
            may_have_stored |= summary.confirmed + summary.ambiguous > 0;
            for (place, outcome) in outcomes.0 {
                self.outcomes.insert(messages.partition_point(|message| message.place < place), outcome);
            }
            if summary.confirmed < planned as u64 {
                break;
            }
        }
        self.attempts.end(may_have_stored)?;
        mark_journals(unix_millis())
    }
}
