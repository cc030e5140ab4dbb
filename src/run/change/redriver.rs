//! Sends a plan's dead letters back, through the one publisher.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use super::ReadBack;
use super::redrive::id_of;
use crate::config::destination::PAYLOAD_CEILING;
use crate::model::cluster::Topics;
use crate::model::error::{Error, Result};
use crate::model::letter::{Origin, letter_name, redriven_headers};
use crate::model::record::{Body, Record};
use crate::model::text::count;
use crate::plan::{self, Approved, Effect, Redrive};
use crate::publish::{Draft, Route, due_after};
use crate::run::inspect::Inspector;
use crate::run::publisher::{Publisher, Terms, Traffic};
use crate::run::read::{self, Begin, Sink};
use crate::run::{Signals, unparker};

/// Records read between two hand-overs. Those that are passed over count, since the next letter may be far away.
const RECORDS_PER_ROUND: u64 = 2048;

impl Inspector {
    /// A confirmed receipt is the read-back.
    pub(super) fn redrive(
        &mut self,
        approved: &Approved,
        plan: &Redrive,
        interval: Option<Duration>,
    ) -> Result<ReadBack> {
        let (topic_id, mut sender) = (id_of(&approved.plan().ground, &plan.topic), Sender::default());
        let mut copies = HashSet::new();
        for plan::Route { topic, .. } in &plan.routes {
            copies.extend(self.copies_in(topic, plan.oldest)?);
            let route = Route::for_copies(topic, PAYLOAD_CEILING);
            let terms = Terms::new(&self.cluster, self.timeout, Traffic::Stream, None)?;
            sender.publishers.insert(topic.clone(), Publisher::new(terms, vec![route], unparker(), Signals::default()));
        }
        let mut ranges = read::Ranges::new();
        for each in &plan.partitions {
            ranges.entry(each.partition).or_insert(each.from..each.to).end = each.to;
        }
        // A copy for a group that no longer exists would be passed over by everyone, so it gets no mark.
        let (query, groups) =
            (self.query(&plan.topic, Begin::Within(ranges)), self.client.group_names(self.patience())?);
        let mut redriver = Redriver {
            plan,
            topic_id,
            copies,
            groups,
            topics: &self.topics,
            interval,
            next_due: Instant::now(),
            seen: 0,
            present: 0,
            sender,
        };
        let planned: u64 = plan.routes.iter().map(|route| route.messages).sum();
        log::info!("sending {}; after a stop, the same command sends the rest", count(planned, "letter"));
        let scanned = read::run(&query, &mut redriver);
        let Redriver { mut sender, present, .. } = redriver;
        sender.wait_while(|publisher| !publisher.is_idle());
        let Sender { confirmed, fault, .. } = sender;
        log::info!("{confirmed} redriven and confirmed; {present} had a copy already");
        let effect = if confirmed + present == planned { Effect::Applied } else { Effect::Partial };
        Ok(ReadBack {
            effect,
            after: serde_json::json!({ "confirmed": confirmed, "present": present }),
            fault: fault.or(scanned.err()),
        })
    }
}

struct Redriver<'a> {
    plan: &'a Redrive,
    topic_id: String,
    copies: HashSet<Vec<u8>>,
    groups: Vec<String>,
    topics: &'a Topics,
    interval: Option<Duration>,
    next_due: Instant,
    seen: u64,
    present: u64,
    sender: Sender,
}

impl Sink for Redriver<'_> {
    fn record(&mut self, letter: &Record<'_>) -> ControlFlow<()> {
        self.seen += 1;
        if self.seen.is_multiple_of(RECORDS_PER_ROUND) {
            self.idle()?;
        }
        let (plan, origin) = (self.plan, Origin::of(letter.body.headers));
        let target = plan.to.as_ref().or(origin.topic.as_ref()).filter(|_| plan.holds(letter.partition, letter.offset));
        let Some(target) = target else { return ControlFlow::Continue(()) };
        let name = letter_name(&self.topic_id, letter.partition, letter.offset);
        if self.copies.contains(name.as_bytes()) {
            self.present += 1;
            return ControlFlow::Continue(());
        }
        let is_busy = |publisher: &Publisher<()>| {
            !publisher.has_room() || (self.interval.is_some() && Instant::now() < self.next_due)
        };
        if self.sender.publishers.values().any(is_busy) {
            self.sender.wait_while(is_busy);
        }
        let (now, goes_home) = (Instant::now(), plan.to.is_none());
        self.next_due = due_after(self.next_due, now, self.interval.unwrap_or_default());
        let group = origin.group.as_ref().filter(|group| goes_home && self.groups.contains(group));
        let headers = redriven_headers(letter, &name, group.map(|group| (&**group, &**target)));
        let Some(publisher) = self.sender.publishers.get_mut(target).filter(|_| self.sender.fault.is_none()) else {
            return ControlFlow::Break(());
        };
        let partition =
            origin.partition.filter(|partition| goes_home && (0..self.topics[target].len() as i32).contains(partition));
        publisher.submit(
            (),
            Draft { body: Body { headers: headers.view(), ..letter.body }, partition, ..Draft::default() },
            now,
        );
        ControlFlow::Continue(())
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.sender.wait_while(|_| false);
        if self.sender.fault.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

#[derive(Default)]
struct Sender {
    publishers: BTreeMap<String, Publisher<()>>,
    confirmed: u64,
    fault: Option<Error>,
}

impl Sender {
    /// Sends what was submitted and counts outcomes, until no publisher is `busy`.
    fn wait_while(&mut self, busy: impl Fn(&Publisher<()>) -> bool) {
        loop {
            for publisher in self.publishers.values_mut() {
                publisher.poll();
                while let Some((_, outcome)) = publisher.pop() {
                    match outcome.error() {
                        None => self.confirmed += 1,
                        error => self.fault = self.fault.take().or(error),
                    }
                }
            }
            if !self.publishers.values().any(&busy) {
                return;
            }
            thread::park_timeout(Duration::from_millis(2));
        }
    }
}
