//! `publish --atomic`: outcomes wait for the one transaction, and then follow it.

use std::time::{Duration, Instant};

use crate::model::outcome::{NotStored, Outcome, Reason, Rejection};
use crate::publish::Entry;
use crate::run::publisher::Publisher;

/// Each message stays in memory until the commit, since it must be saved if that fails.
const MAX_BYTES: usize = 256 << 20;

/// A commit that is begun with no time left could only end ambiguous.
const LEAST_COMMIT_TIME: Duration = Duration::from_secs(1);

pub struct Transaction {
    pub until: Instant,
    held: Vec<(Entry<u64>, Outcome)>,
    bytes: usize,
    doomed: Option<String>,
}

impl Transaction {
    pub fn new(until: Instant) -> Self {
        Self { until, held: Vec::new(), bytes: 0, doomed: None }
    }

    pub fn hold(&mut self, entry: Entry<u64>, outcome: Outcome) {
        self.bytes += size_of::<(Entry<u64>, Outcome)>() + entry.content.memory();
        if outcome.failure().is_some() {
            self.doomed.get_or_insert_with(|| format!("line {} failed", entry.tag));
        } else if self.bytes > MAX_BYTES {
            self.doomed.get_or_insert_with(|| "the input takes more than 256 MiB of memory; split it".into());
        }
        self.held.push((entry, outcome));
    }

    pub fn is_doomed(&mut self, now: Instant) -> bool {
        if now >= self.until {
            self.doomed.get_or_insert_with(|| "the input did not end within --deadline".into());
        }
        self.doomed.is_some()
    }

    /// `is_whole` says that the input was read to its end.
    pub fn end(
        mut self,
        publisher: &mut Publisher<u64>,
        is_whole: bool,
    ) -> impl Iterator<Item = (Entry<u64>, Outcome)> + use<> {
        self.is_doomed(Instant::now());
        let fate = match self.doomed.or_else(|| (!is_whole).then(|| "the input was not read to its end".into())) {
            Some(why) => {
                publisher.abort();
                let cause = format!("the transaction is aborted, because {why}").into();
                Some(Outcome::Rejected(Rejection { reason: Reason::Aborted, evidence: NotStored::Aborted, cause }))
            }
            None => publisher
                .commit(self.until.max(Instant::now() + LEAST_COMMIT_TIME))
                .inspect_err(|_| publisher.abort())
                .err()
                .map(|error| Outcome::unknown(format!("the commit has no answer: {}", error.cause))),
        };
        self.held.into_iter().map(move |(entry, own)| match (&fate, own) {
            (Some(fate), Outcome::Confirmed { .. } | Outcome::Rejected(Rejection { reason: Reason::Stopped, .. })) => {
                (entry, fate.clone())
            }
            // No commit was asked for, so even a write that did land can never be read.
            (Some(Outcome::Rejected(fate)), Outcome::Ambiguous { cause, .. }) => {
                (entry, Outcome::Rejected(Rejection { cause, ..fate.clone() }))
            }
            (_, own) => (entry, own),
        })
    }
}
