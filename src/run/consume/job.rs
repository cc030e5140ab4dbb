//! What a run is to do.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use crate::codec::Decoders;
use crate::config::Setup;
use crate::config::destination::{Destination, Ordering};
use crate::credentials::Cluster;
use crate::model::cluster::{Need, Part, TopicPartition};
use crate::model::text::shell_word;
use crate::plan::Replay;
use crate::run::Codecs;
use crate::settle::{Grave, Policy, Rules};

const BUFFER_BYTES: usize = 14 << 20;
/// So that a very high concurrency is not starved by the buffer.
const BUFFER_BYTES_PER_DELIVERY: usize = 1 << 10;
const OUTPUT_BYTES: usize = 3 << 20;

pub struct Replaying {
    pub plan: Replay,
    /// Takes the place of the dead-letter and quarantine topics.
    pub failures: PathBuf,
    pub allows_outputs: bool,
    pub drops_outputs: bool,
}

/// A destination, with the places where its failures go.
#[derive(Clone)]
pub struct Source {
    pub destination: Destination,
    pub dead_letter: Option<Destination>,
    pub quarantine: Option<Destination>,
    pub retry_topics: Vec<Destination>,
}

impl Source {
    pub fn routes(&self) -> impl Iterator<Item = &Destination> {
        self.dead_letter.iter().chain(&self.quarantine).chain(&self.retry_topics)
    }

    /// Where the copy goes after this many attempts. The last retry topic takes all that are left.
    pub fn route(&self, grave: Grave, attempts: u32) -> Option<&Destination> {
        match grave {
            Grave::DeadLetter => self.dead_letter.as_ref(),
            Grave::Quarantine => self.quarantine.as_ref(),
            Grave::RetryTopic { .. } => self.retry_topics.get(attempts as usize - 1).or(self.retry_topics.last()),
        }
    }
}

/// A topic that is consumed: a source's own, or one of its retry topics.
pub struct Feed {
    pub topic: String,
    pub source: Source,
    pub is_retry_topic: bool,
}

impl Feed {
    pub fn all_of(source: &Source) -> impl Iterator<Item = Self> {
        let mut topics: Vec<_> = source.retry_topics.iter().map(|each| (each.topic.clone(), true)).collect();
        topics.sort();
        topics.dedup();
        let topics = std::iter::once((source.destination.topic.clone(), false)).chain(topics);
        topics.map(|(topic, is_retry_topic)| Self { topic, source: source.clone(), is_retry_topic })
    }
}

pub struct Job {
    /// For the destinations that outputs name.
    pub setup: Setup,
    pub cluster: Cluster,
    /// The flags that chose the cluster, each with a space after it, for the commands that errors suggest.
    pub cluster_flags: String,
    /// By [`Part::feed`].
    pub feeds: Vec<Feed>,
    /// For each of those.
    pub decoders: Vec<Decoders>,
    pub codecs: Codecs,
    pub group: String,
    /// An output may name a topic, because the command line did.
    pub names_topics: bool,
    pub reply_to: Option<Destination>,
    pub transactional_id: Option<String>,
    /// The handler keeps every order by itself.
    pub is_sequential: bool,
    pub replay: Option<Replaying>,
    pub concurrency: usize,
    pub batch: Option<usize>,
    pub breaker: bool,
    pub max_messages: Option<u64>,
    pub exit_at_end: bool,
    pub start_at_latest: bool,
    pub drain_timeout: Duration,
    /// How long a finite run waits for a cluster that does not answer, and a copy for its confirmation.
    pub timeout: Duration,
    pub metrics: Option<Vec<SocketAddr>>,
    /// Where the control socket goes.
    pub state_folder: Option<PathBuf>,
}

impl Job {
    pub fn is_finite(&self) -> bool {
        self.exit_at_end || self.max_messages.is_some()
    }

    pub fn feed(&self, part: Part) -> &Feed {
        &self.feeds[part.feed()]
    }

    pub fn topics(&self) -> Vec<&str> {
        self.feeds.iter().map(|feed| &*feed.topic).collect()
    }

    pub fn place(&self, part: Part) -> TopicPartition {
        (self.feed(part).topic.clone(), part.partition)
    }

    /// "partition 3", with its topic where there are several.
    pub fn name(&self, part: Part) -> String {
        let topic = if self.feeds.len() > 1 { format!(" of `{}`", self.feed(part).topic) } else { String::new() };
        format!("partition {}{topic}", part.partition)
    }

    /// Where it is known to publish, each topic once.
    pub fn routes(&self) -> Vec<&Destination> {
        let mut routes: Vec<_> =
            self.feeds.iter().flat_map(|feed| feed.source.routes()).chain(&self.reply_to).collect();
        routes.sort_by_key(|route| &route.topic);
        routes.dedup_by_key(|route| &route.topic);
        routes
    }

    pub fn needs(&self) -> Vec<Need> {
        let read = self.feeds.iter().map(|feed| Need::Read(feed.topic.clone()));
        let written = self.routes().into_iter().map(|route| Need::Write(route.topic.clone()));
        read.chain(written).chain([Need::Join(self.group.clone())]).collect()
    }

    pub(super) fn policy(&self) -> Policy {
        let rules = |Feed { source, is_retry_topic, .. }: &Feed| Rules {
            ordering: if self.is_sequential { Ordering::None } else { source.destination.ordering },
            retry: source.destination.retry,
            has_dead_letter: source.dead_letter.is_some() || self.replay.is_some(),
            has_quarantine: source.quarantine.is_some() || self.replay.is_some(),
            has_retry_topics: !source.retry_topics.is_empty(),
            is_retry_topic: *is_retry_topic,
        };
        Policy {
            rules: self.feeds.iter().map(rules).collect(),
            concurrency: self.concurrency,
            batch: self.batch.unwrap_or(1),
            transactional: self.transactional_id.is_some(),
            breaker: self.breaker,
            max_messages: self.max_messages,
            buffer_bytes: BUFFER_BYTES + self.concurrency * BUFFER_BYTES_PER_DELIVERY,
            output_bytes: OUTPUT_BYTES,
        }
    }

    /// The command that moves this group in one partition. A group that never committed may be gone by then.
    pub fn reset_command(&self, part: Part, target: &str) -> String {
        let ((topic, partition), group) = (self.place(part), shell_word(&self.group));
        format!(
            "msgctl offsets reset {}--topic={topic} --group={group} -p {partition} {target} --create-group --approve",
            self.cluster_flags
        )
    }
}
