//! What a run knows of its topic: where partitions start and end, and whether the cluster is still there.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::Job;
use crate::config::destination::Ordering;
use crate::kafka::{Client, Offsets, Patience};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::model::time::{Position, show};
use crate::settle::Start;

/// After this much silence the cluster is asked whether it is still there.
const PROBE_INTERVAL: Duration = Duration::from_secs(3);
const PROBE_WAIT: Duration = Duration::from_secs(2);
const OTHERS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Lookout<'a> {
    job: &'a Job,
    topic_id: Option<String>,
    ends_at_launch: Offsets,
    is_new_at_latest: bool,
    last_contact: Instant,
    next_probe: Instant,
    is_cut_off: bool,
    /// The offsets of other members that are short of their ends, and since when they have stood there.
    laggards: (Offsets, Instant),
    next_look_at_others: Instant,
}

impl<'a> Lookout<'a> {
    /// Runs before joining, so that a fault disturbs no other member.
    pub fn survey(job: &'a Job, client: &mut Client) -> Result<Self> {
        let (name, patience, mut topic_id) = (&job.source.topic, Patience::brief(job.timeout), None);
        let topic = client.same_topic(name, &mut topic_id, patience)?;
        topic.check_ordering(job.source.ordering)?;
        let partitions = topic.partitions();
        if job.ordering == Ordering::Partition && job.concurrency > partitions.len() {
            let most = count(partitions.len(), "message");
            log::info!("ordering by partition keeps at most {most} in flight; --ordering key or none allows more");
        }
        for destination in job.dead_letter.iter().chain(&job.quarantine) {
            client.topic(&destination.topic, patience)?;
        }
        let ends_at_launch = match &job.replay {
            Some(replay) => replay.plan.partitions.iter().map(|each| (each.partition, each.to)).collect(),
            None => client.offsets_at(name, &partitions, Position::Latest, patience)?,
        };
        // Asked in any case, so that a missing coordinator or ACL is an error now and not an endless wait.
        let is_new_at_latest = client.committed(name, &partitions, patience)?.is_empty() && job.start_at_latest;
        let now = Instant::now();
        Ok(Self {
            job,
            topic_id,
            ends_at_launch,
            is_new_at_latest,
            last_contact: now,
            next_probe: now + PROBE_INTERVAL,
            is_cut_off: false,
            laggards: (Offsets::new(), now),
            next_look_at_others: now,
        })
    }

    /// Where the group stands in each partition, or would start.
    pub fn starts(
        &self,
        client: &mut Client,
        partitions: &[i32],
        patience: Patience<'_>,
    ) -> Result<BTreeMap<i32, Start>> {
        let topic = &self.job.source.topic;
        let committed = client.committed(topic, partitions, patience)?;
        let fresh: Vec<i32> =
            partitions.iter().copied().filter(|partition| !committed.contains_key(partition)).collect();
        let firsts = client.offsets_at(topic, &fresh, Position::Earliest, patience)?;
        let start = |partition: &i32| {
            let end = self.ends_at_launch.get(partition);
            // A partition that was added since the launch holds only new messages, so it is read whole.
            let latest = end.filter(|_| self.is_new_at_latest && !committed.contains_key(partition));
            let planned =
                self.job.replay.as_ref().and_then(|replay| replay.plan.stretch(*partition)).map(|each| &each.from);
            let offset = *committed.get(partition).or(planned).or(latest).or(firsts.get(partition))?;
            let end = self.job.exit_at_end.then(|| end.copied().unwrap_or(offset));
            Some((*partition, Start { offset, must_commit: latest.is_some(), end }))
        };
        partitions.iter().map(start).collect::<Option<_>>().ok_or_else(|| client.unreachable())
    }

    pub fn hear(&mut self, now: Instant) {
        (self.last_contact, self.next_probe) = (now, now + PROBE_INTERVAL);
    }

    /// A finite run gives up on a cluster that stays away; a service waits for it.
    pub fn watch(&mut self, client: &mut Client, has_joined: bool, now: Instant) -> Result<()> {
        if now < self.next_probe {
            return Ok(());
        }
        let job = self.job;
        let probe =
            client.same_topic(&job.source.topic, &mut self.topic_id, Patience::brief(PROBE_WAIT)).and_then(|topic| {
                let leaderless = topic.leaders.iter().position(|leader| *leader < 0);
                leaderless.map_or(Ok(()), |partition| {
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
                if std::mem::take(&mut self.is_cut_off) {
                    log::info!("the cluster is back");
                } else if !has_joined {
                    log::info!(
                        "waiting to join group `{}`; a killed member keeps its place until its session expires",
                        job.group
                    );
                }
                self.last_contact = now;
            }
            Err(error) if error.code == Code::TopicReplaced => return Err(error),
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
    pub fn others_have_finished(&mut self, client: &mut Client, held: &[i32], now: Instant) -> Result<bool> {
        let others: Vec<i32> =
            self.ends_at_launch.keys().copied().filter(|partition| held.binary_search(partition).is_err()).collect();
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
