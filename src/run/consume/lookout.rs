//! What a run knows of its topics: where partitions start and end, and whether the cluster is still there.

use std::collections::BTreeMap;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::Job;
use crate::config::destination::Ordering;
use crate::kafka::{Client, Patience, Settings};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::model::time::{Position, show};
use crate::settle::Start;

type Offsets = BTreeMap<Part, i64>;

/// After this much silence the cluster is asked whether it is still there.
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
const PROBE_WAIT: Duration = Duration::from_secs(2);
const OTHERS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Lookout<'a> {
    job: &'a Job,
    topic_ids: Vec<Option<String>>,
    /// As they stood at launch. Those of a retry topic move on with its copies.
    ends: Offsets,
    /// Where the partitions of a topic that is new to the group start, under `--start latest`.
    latest: Offsets,
    true_ends: Option<Client>,
    last_contact: Instant,
    next_probe: Instant,
    pub is_cut_off: bool,
    /// The offsets of other members that are short of their ends, and since when they have stood there.
    laggards: (Offsets, Instant),
    next_look_at_others: Instant,
}

impl<'a> Lookout<'a> {
    /// Runs before joining, so that a fault disturbs no other member.
    pub fn survey(job: &'a Job, client: &mut Client) -> Result<Self> {
        let (patience, mut topic_ids) = (Patience::brief(job.timeout), vec![None; job.feeds.len()]);
        let (mut ends, mut latest, mut units) = (Offsets::new(), Offsets::new(), 0usize);
        for (index, (feed, topic_id)) in job.feeds.iter().zip(&mut topic_ids).enumerate() {
            let (topic, ordering) =
                (client.same_topic(&feed.topic, topic_id, patience)?, feed.source.destination.ordering);
            topic.check_ordering(ordering)?;
            let partitions = topic.partitions();
            units = units.saturating_add(if ordering == Ordering::Partition { partitions.len() } else { usize::MAX });
            let own_ends = match &job.replay {
                Some(replay) => replay.plan.partitions.iter().map(|each| (each.partition, each.to)).collect(),
                None => client.offsets_at(&feed.topic, &partitions, Position::Latest, patience)?,
            };
            let own_ends = own_ends.into_iter().map(|(partition, end)| (Part::new(index, partition), end));
            // Asked in any case, so that a missing coordinator or ACL is an error now and not an endless wait.
            let is_new = client.committed(&feed.topic, &partitions, patience)?.is_empty();
            // Another member may have put retries there already.
            let starts_at_end = is_new && job.start_at_latest && !feed.is_retry_topic;
            for (part, end) in own_ends {
                ends.insert(part, end);
                latest.extend(starts_at_end.then_some((part, end)));
            }
        }
        if !job.is_sequential && job.concurrency > units {
            let most = if job.batch.is_some() { format!("{units} at a time") } else { count(units, "message") };
            log::info!("ordering by partition keeps at most {most} in flight; --ordering key or none allows more");
        }
        for destination in job.routes() {
            client.topic(&destination.topic, patience)?;
        }
        let now = Instant::now();
        Ok(Self {
            job,
            topic_ids,
            ends,
            latest,
            true_ends: None,
            last_contact: now,
            next_probe: now + PROBE_INTERVAL,
            is_cut_off: false,
            laggards: (Offsets::new(), now),
            next_look_at_others: now,
        })
    }

    /// Where the group stands in each partition, or would start.
    pub fn starts(&self, client: &mut Client, parts: &[Part], patience: Patience<'_>) -> Result<BTreeMap<Part, Start>> {
        let mut places: Vec<_> = parts.iter().map(|part| self.job.place(*part)).collect();
        let marks = client.marks(&places, patience)?;
        places.retain(|place| !marks.contains_key(place));
        let firsts = client.positions_at(&places, Position::Earliest, patience)?;
        let start = |part: &Part| {
            let place = self.job.place(*part);
            let mark = marks.get(&place);
            // A partition that was added since the launch holds only new messages, so it is read whole.
            let latest = self.latest.get(part).filter(|_| mark.is_none());
            let planned =
                self.job.replay.as_ref().and_then(|replay| replay.plan.stretch(part.partition)).map(|each| &each.from);
            let offset = *mark.map(|mark| &mark.offset).or(planned).or(latest).or(firsts.get(&place))?;
            let end = self.job.exit_at_end.then(|| self.ends.get(part).copied().unwrap_or(offset));
            let finished = mark.map(|mark| mark.finished.clone()).unwrap_or_default();
            Some((*part, Start { offset, must_commit: latest.is_some(), end, finished }))
        };
        parts.iter().map(start).collect::<Option<_>>().ok_or_else(|| client.unreachable())
    }

    /// The ends of the retry topics as they stand now, since a run to the end also sees its own retries through.
    /// They count open transactions, whose markers follow a commit by a moment.
    pub fn move_retry_ends(&mut self) -> Result<Offsets> {
        let parts: Vec<_> = self.ends.keys().copied().filter(|part| self.job.feed(*part).is_retry_topic).collect();
        let places: Vec<_> = parts.iter().map(|part| self.job.place(*part)).collect();
        let client = match &mut self.true_ends {
            Some(client) if !client.is_outdated() => client,
            absent => absent.insert(Client::new(&Settings::for_true_ends(&self.job.cluster), Waker::noop())?),
        };
        let found = client.positions_at(&places, Position::Latest, Patience::brief(self.job.timeout))?;
        let ends: Offsets =
            parts.into_iter().zip(&places).filter_map(|(part, place)| Some((part, *found.get(place)?))).collect();
        self.ends.extend(&ends);
        Ok(ends)
    }

    pub fn hear(&mut self, now: Instant) {
        (self.last_contact, self.next_probe) = (now, now + PROBE_INTERVAL);
        if std::mem::take(&mut self.is_cut_off) {
            log::info!("the cluster is back");
        }
    }

    /// A finite run gives up on a cluster that stays away; a service waits for it.
    pub fn watch(&mut self, client: &mut Client, has_joined: bool, now: Instant) -> Result<()> {
        if now < self.next_probe {
            return Ok(());
        }
        let job = self.job;
        let probe = job.feeds.iter().zip(&mut self.topic_ids).try_for_each(|(feed, topic_id)| {
            let topic = client.same_topic(&feed.topic, topic_id, Patience::brief(PROBE_WAIT))?;
            topic.leaders.iter().position(|leader| *leader < 0).map_or(Ok(()), |partition| {
                Err(Error::new(
                    Code::ClusterUnreachable,
                    format!("partition {partition} of `{}` has no leader", topic.name),
                ))
            })
        });
        self.next_probe = Instant::now() + PROBE_INTERVAL;
        let silence = self.last_contact.elapsed();
        match probe {
            Ok(()) => {
                if !has_joined && !self.is_cut_off {
                    log::info!(
                        "waiting to join group `{}`; a killed member keeps its place until its session expires",
                        job.group
                    );
                }
                self.hear(Instant::now());
            }
            Err(error) if matches!(error.code, Code::TopicReplaced | Code::AdvertisedUnreachable) => return Err(error),
            Err(error) if (job.is_finite() || error.code == Code::TopicMissing) && silence >= job.timeout => {
                return Err(error);
            }
            // One missed probe may only have queued behind a rebalance.
            Err(error) if silence >= 2 * PROBE_INTERVAL && !std::mem::replace(&mut self.is_cut_off, true) => {
                log::warn!("{}; waiting for it", error.cause);
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// A run to the end has not succeeded while another member, which may be dead, has work left.
    pub fn others_have_finished(&mut self, client: &mut Client, held: &[Part], now: Instant) -> Result<bool> {
        let others: Vec<Part> =
            self.ends.keys().copied().filter(|partition| held.binary_search(partition).is_err()).collect();
        if others.is_empty() || now < self.next_look_at_others {
            return Ok(others.is_empty());
        }
        let starts = self.starts(client, &others, Patience::brief(PROBE_WAIT));
        self.next_look_at_others = Instant::now() + OTHERS_INTERVAL;
        // A cluster that stays silent is `watch`'s business.
        let Ok(starts) = starts else { return Ok(false) };
        let short = starts.into_iter().filter(|(_, start)| start.end.is_some_and(|end| start.offset < end));
        let short: Offsets = short.map(|(partition, start)| (partition, start.offset)).collect();
        let partitions = count(short.len(), "partition");
        if short.is_empty() {
            return Ok(true);
        } else if short != self.laggards.0 {
            if self.laggards.0.is_empty() {
                log::info!("waiting for {partitions} that other members of the group hold");
            }
            self.laggards = (short, now);
        } else if now >= self.laggards.1 + self.job.timeout {
            let cause = format!(
                "other members hold {partitions} with messages left, and have committed nothing for {}",
                show(self.job.timeout)
            );
            return Err(Error::new(Code::GroupUnfinished, cause));
        }
        Ok(false)
    }
}
