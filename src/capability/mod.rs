//! What a profile and a destination can promise. Each answer comes from asking the code that enforces it.

pub mod claims;
mod marks;
mod tables;

use std::time::Duration;

use crate::config::destination::{Destination, Ordering, Target};
use crate::config::{Consuming, Job, Setup};
use crate::model::code::Code;
use crate::publish::{self, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    No,
    Conditional,
    Yes,
}

impl Support {
    pub fn name(self) -> &'static str {
        match self {
            Self::No => "no",
            Self::Conditional => "conditional",
            Self::Yes => "yes",
        }
    }
}

pub struct Capability {
    pub name: &'static str,
    pub support: Support,
    /// Another profile or destination could change it.
    pub depends: bool,
    pub reason: String,
}

/// Why it holds, or why not.
type Answer = Result<String, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum DependsOn {
    Nothing,
    Profile,
    Destination,
}

struct Probe<'a> {
    setup: &'a Setup,
    destination: Destination,
}

pub fn derive(setup: &Setup, named: Option<&Destination>) -> Vec<Capability> {
    let probe = Probe { setup, destination: named.cloned().unwrap_or_else(|| Destination::undeclared("any")) };
    let destination = &probe.destination;
    let consuming = Consuming { transactional: false, ..Consuming::plain(destination) };
    let settles = [Code::AutoCommitRefused, Code::BatchWithDestinationOrdering];
    let transacts = [
        Code::TransactionIdPrefixRequired,
        Code::TransactionNeedsIdempotence,
        Code::TransactionNeedsAcksAll,
        Code::TransactionNeedsManualCommit,
        Code::TransactionWithInbox,
    ];
    let replicates = match setup.profile.properties.acks_all() {
        true => Ok("acks is \"all\", so a receipt means every in-sync replica".into()),
        false => Err("acks is not \"all\", so a receipt means only the leader".into()),
    };
    let failure_routes: Vec<_> = setup.destinations.named(destination.failure_routes()).collect();
    let answers = [
        ("brokerAcknowledgement", DependsOn::Nothing, probe.refuses_silence()),
        ("replicationEvidence", DependsOn::Profile, replicates),
        (
            "perMessageSettlement",
            DependsOn::Profile,
            probe.passes(
                &Job::Consume(consuming),
                &settles,
                "msgctl commits the offsets, and only over settled messages",
            ),
        ),
        (
            "batchSettlement",
            DependsOn::Profile,
            probe.passes(
                &Job::Consume(Consuming { batched: true, ..consuming }),
                &settles,
                "msgctl commits the offsets, and one verdict can settle a batch",
            ),
        ),
        (
            "orderedStream",
            DependsOn::Destination,
            probe.orders(&[Ordering::Partition, Ordering::Destination], "partition"),
        ),
        (
            "keyedOrdering",
            DependsOn::Destination,
            probe.orders(&[Ordering::Key, Ordering::Partition, Ordering::Destination], "key"),
        ),
        ("replay", DependsOn::Nothing, Ok("Kafka keeps what was consumed, for `read`, `replay` and `offsets`".into())),
        ("topologyManagement", DependsOn::Nothing, Ok("Kafka describes and creates topics, for `topology`".into())),
        (
            "brokerTransaction",
            DependsOn::Profile,
            probe.passes(
                &Job::Consume(Consuming { transactional: true, failure_routes: &failure_routes, ..consuming }),
                &transacts,
                "there is an id prefix, idempotence, acks = \"all\", manual commits and no inbox",
            ),
        ),
        ("deduplicatedPublish", DependsOn::Nothing, probe.honours(Options { deduplicate: true, delay: None })),
        (
            "delayedDelivery",
            DependsOn::Nothing,
            probe.honours(Options { deduplicate: false, delay: Some(Duration::from_secs(1)) }),
        ),
        (
            "nativeDeadLetter",
            DependsOn::Nothing,
            Err("Kafka has none; dead-letter and retry topics are msgctl's own".into()),
        ),
    ];
    let capability = |(name, depends_on, answer): (_, DependsOn, Answer)| {
        let open = match depends_on {
            DependsOn::Nothing => None,
            _ if setup.profile.name.is_none() => Some("profile"),
            DependsOn::Destination if named.is_none() => Some("destination"),
            _ => None,
        };
        let (support, reason) = match (answer, open) {
            (Err(reason), _) => (Support::No, reason),
            (Ok(reason), None) => (Support::Yes, reason),
            (Ok(reason), Some(what)) => (Support::Conditional, format!("with a {what} where {reason}")),
        };
        Capability { name, support, depends: depends_on != DependsOn::Nothing, reason }
    };
    answers.into_iter().map(capability).collect()
}

impl Probe<'_> {
    /// Whether the startup checks let the job through, as far as these codes go.
    fn passes(&self, job: &Job<'_>, codes: &[Code], reason: &str) -> Answer {
        let findings = self.setup.check(job).err().map(|findings| findings.0).unwrap_or_default();
        let causes: Vec<_> =
            findings.into_iter().filter(|each| codes.contains(&each.code)).map(|each| each.cause).collect();
        if causes.is_empty() { Ok(reason.into()) } else { Err(causes.join("; ")) }
    }

    fn refuses_silence(&self) -> Answer {
        let mut setup = self.setup.clone();
        setup.profile.properties.set("acks", 0);
        let silent = Probe { setup: &setup, destination: self.destination.clone() };
        match silent.passes(&Job::Publish(&self.destination), &[Code::AcksUnsafe], "acks = \"0\" is allowed") {
            Ok(reason) => Err(reason),
            Err(_) => Ok("acks = \"0\" is refused, so a broker has answered for every confirmed message".into()),
        }
    }

    fn orders(&self, orderings: &[Ordering], unit: &str) -> Answer {
        let Destination { name, ordering, .. } = &self.destination;
        if !orderings.contains(ordering) {
            return Err(format!("the ordering of `{name}` is {}", format!("{ordering:?}").to_lowercase()));
        }
        let reason = format!("the producer is idempotent, and the ordering keeps each {unit} in order");
        self.passes(&Job::Publish(&self.destination), &[Code::OrderingNeedsIdempotence], &reason)
            .map_err(|_| "without idempotence a retry can reorder messages".into())
    }

    fn honours(&self, options: Options) -> Answer {
        let unrestricted = Setup { profile: Default::default(), destinations: Default::default() };
        let routed = publish::route(&unrestricted, Target::Topic(&self.destination.topic), options);
        routed.map(|_| "publish honours it".into()).map_err(|(_, error)| error.cause)
    }
}
