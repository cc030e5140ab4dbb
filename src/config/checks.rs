//! The one list of startup checks. Each check looks at the job to see whether it concerns it.

use super::Setup;
use super::destination::{Codec, Destination, Guarantee, Ordering};
use super::profile::{addresses, host_and_port};
use crate::model::code::Code;
use crate::model::envelope::DEAD_LETTER_HEADER_BOUND;
use crate::model::error::Error;

/// What a command is about to do, with its flags merged into the destinations.
#[derive(Clone, Copy, Debug)]
pub enum Job<'a> {
    Publish(&'a Destination),
    Read(&'a Destination),
    /// Looks at or changes groups and topics, and handles no value.
    Administer,
    /// Also sends dead letters back.
    Redrive,
    Consume {
        source: &'a Destination,
        failure_routes: &'a [&'a Destination],
    },
}

impl Job<'_> {
    fn subject(&self) -> Option<&Destination> {
        match self {
            Self::Publish(subject) | Self::Read(subject) | Self::Consume { source: subject, .. } => Some(subject),
            Self::Administer | Self::Redrive => None,
        }
    }

    fn failure_routes(&self) -> &[&Destination] {
        match self {
            Self::Consume { failure_routes, .. } => failure_routes,
            _ => &[],
        }
    }
}

#[derive(Default)]
struct Report(Vec<Error>);

impl Report {
    fn require(&mut self, holds: bool, code: Code, cause: impl Into<String>) {
        if !holds {
            let error = Error::new(code, cause);
            if !self.0.contains(&error) {
                self.0.push(error);
            }
        }
    }
}

const CHECKS: &[fn(&Setup, &Job<'_>, &mut Report)] =
    &[brokers, reserved_properties, security, producer, consumer, topics, routes, retries, features];

pub fn run(setup: &Setup, job: &Job<'_>) -> Vec<Error> {
    let mut report = Report::default();
    CHECKS.iter().for_each(|check| check(setup, job, &mut report));
    report.0
}

/// The declared destinations, with the job's own versions in place of theirs.
fn in_effect<'a>(setup: &'a Setup, job: &'a Job<'_>) -> impl Iterator<Item = &'a Destination> {
    let subject = job.subject();
    let others = setup
        .destinations
        .iter()
        .filter(move |other| subject.is_none_or(|subject| !subject.declared || other.name != subject.name));
    others.chain(subject).chain(job.failure_routes().iter().copied().filter(|route| !route.declared))
}

fn brokers(setup: &Setup, _: &Job<'_>, report: &mut Report) {
    let kind = setup.profile.kind.as_deref().unwrap_or("kafka");
    report.require(
        kind.eq_ignore_ascii_case("kafka"),
        Code::BrokerKindUnsupported,
        format!("the profile's kind is `{kind}`, and Kafka is the only broker"),
    );
    let addresses = addresses(setup.profile.properties.brokers());
    report.require(!addresses.is_empty(), Code::BrokersRequired, "no broker is named");
    for (index, address) in addresses.into_iter().enumerate() {
        // The address is not quoted, since `user:password@host` is a common mistake.
        report.require(
            host_and_port(address).is_some(),
            Code::BrokerAddressInvalid,
            format!("broker address {} is not HOST:PORT", index + 1),
        );
    }
}

fn reserved_properties(setup: &Setup, _: &Job<'_>, report: &mut Report) {
    for (name, harmless, reason) in [
        ("allow.auto.create.topics", &["false"][..], "no command creates a topic as a side effect"),
        ("delivery.report.only.error", &["false"], "a receipt needs every delivery report"),
        ("enable.auto.offset.store", &["false"], "msgctl commits only what is settled"),
        ("enable.partition.eof", &["true"], "msgctl needs it to find a partition's end"),
        ("enabled_events", &[], "msgctl needs the client's events"),
        ("group.id", &[], "-g names the group"),
        ("message.timeout.ms", &[], "--deadline sets the time that a message may take"),
        ("queuing.strategy", &["fifo"], "messages are sent in their order"),
        ("test.mock.num.brokers", &[], "a mock would confirm messages that no cluster holds"),
        ("transactional.id", &[], "this version does not publish in transactions"),
    ] {
        let holds = setup.profile.properties.is_unset_or(name, harmless);
        report.require(holds, Code::ClientPropertyReserved, format!("`{name}` cannot be set: {reason}"));
    }
}

fn security(setup: &Setup, _: &Job<'_>, report: &mut Report) {
    let properties = &setup.profile.properties;
    let protocol = properties.get("security.protocol").unwrap_or("plaintext").to_lowercase();
    for layer in ["sasl", "ssl"] {
        let unused =
            properties.iter().find(|(name, _)| name.split('.').next() == Some(layer) && !protocol.contains(layer));
        if let Some((name, _)) = unused {
            report.require(
                false,
                Code::SecurityProtocolMismatch,
                format!("`{name}` is set, but the security protocol does not use {layer}"),
            );
        }
    }
    let cause = "this version does not read a profile's `security` table; -X takes the client's security properties";
    report.require(!setup.profile.has_security_table, Code::FeatureUnavailable, cause);
}

fn producer(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    if !matches!(job, Job::Publish(_) | Job::Redrive) && job.failure_routes().is_empty() {
        return;
    }
    let properties = &setup.profile.properties;
    let acknowledged = properties.is_unset_or("acks", &["all", "-1", "1"]);
    report.require(
        acknowledged,
        Code::AcksUnsafe,
        "acks is neither \"all\" nor \"1\", so no message could be confirmed",
    );
    if properties.idempotent() {
        report.require(
            properties.acks_all() || !acknowledged,
            Code::IdempotenceNeedsAcksAll,
            "idempotence is on, and acks is not \"all\"",
        );
        let few_in_flight = properties.is_unset_or("max.in.flight", &["1", "2", "3", "4", "5"]);
        report.require(
            few_in_flight,
            Code::IdempotenceTooManyInFlight,
            "idempotence is on, and max.in.flight is not 1 to 5",
        );
    }
    match job {
        Job::Publish(destination) => report.require(
            properties.idempotent() || destination.ordering == Ordering::None,
            Code::OrderingNeedsIdempotence,
            format!("`{}` is ordered, and without idempotence a retry can reorder messages", destination.name),
        ),
        _ => report.require(
            properties.acks_all(),
            Code::DeadLetterNeedsAcksAll,
            "a copy stands in for its source, so it must be replicated",
        ),
    }
}

fn consumer(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    let properties = &setup.profile.properties;
    if matches!(job, Job::Consume { .. }) {
        let manual = properties.is_unset_or("enable.auto.commit", &["false", "f", "0"]);
        report.require(manual, Code::AutoCommitRefused, "automatic commits would pass over unsettled messages");
    }
    if !matches!(job, Job::Publish(_)) {
        let committed_only = properties.is_unset_or("isolation.level", &["read_committed"]);
        report.require(
            committed_only,
            Code::ReadCommittedRequired,
            "this isolation level would deliver aborted records",
        );
        let no_reset = properties.is_unset_or("auto.offset.reset", &["error"]);
        report.require(
            no_reset,
            Code::OffsetResetRefused,
            "auto.offset.reset would jump over lost records without a word",
        );
    }
}

fn topics(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    for Destination { topic, .. } in in_effect(setup, job) {
        let legal = topic.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        let valid = legal && (1..=249).contains(&topic.len()) && topic != "." && topic != "..";
        report.require(valid, Code::TopicNameInvalid, format!("`{topic:.260}` is not a topic name"));
    }
    let mut owners = std::collections::BTreeMap::new();
    for Destination { name, topic, .. } in setup.destinations.iter() {
        if let Some(other) = owners.insert(topic, name) {
            report.require(
                false,
                Code::DestinationTopicShared,
                format!("`{other}` and `{name}` both declare the topic `{topic}`"),
            );
        }
    }
}

fn routes(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    let declared = &setup.destinations;
    for source in declared.iter() {
        for name in source.failure_routes().chain(source.retry_via.iter().map(String::as_str)) {
            report.require(
                declared.get(name).is_some(),
                Code::DestinationDangling,
                format!("`{}` routes to `{name}`, which is not declared", source.name),
            );
        }
        for route in source.failure_routes().filter_map(|name| declared.get(name)) {
            check_route(setup, source, route, report);
        }
    }
    if let Job::Consume { source, failure_routes } = job {
        failure_routes.iter().for_each(|route| check_route(setup, source, route, report));
    }
}

fn check_route(setup: &Setup, source: &Destination, route: &Destination, report: &mut Report) {
    let leads_back =
        route.topic == source.topic || setup.destinations.downstream(route).any(|next| next.topic == source.topic);
    report.require(
        !leads_back,
        Code::DeadLetterCycle,
        format!("the dead letters of `{}` go to `{}`, which leads back to it", source.name, route.name),
    );
    let needed = source.max_payload + DEAD_LETTER_HEADER_BOUND;
    report.require(
        leads_back || !route.limit_is_declared || route.max_payload >= needed,
        Code::DeadLetterTooSmall,
        format!(
            "`{}` takes {} bytes, and a dead letter of `{}` may have {needed}",
            route.name, route.max_payload, source.name
        ),
    );
}

fn retries(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    for Destination { name, retry, retry_via, ordering, .. } in in_effect(setup, job) {
        report.require(retry.max_attempts > 0, Code::RetryPolicyInvalid, format!("`{name}` allows no attempt"));
        let delays_are_valid = !retry.initial.is_zero() && retry.initial <= retry.max;
        report.require(
            delays_are_valid,
            Code::RetryPolicyInvalid,
            format!("the first retry delay of `{name}` is zero or above the longest"),
        );
        let unordered = retry_via.is_empty() || *ordering == Ordering::None;
        report.require(
            unordered,
            Code::RetryTopicsNeedNoOrdering,
            format!("`{name}` is ordered, and retry topics give up order"),
        );
    }
}

/// Settings that a file may hold, and that this version refuses to use rather than ignore.
fn features(_: &Setup, job: &Job<'_>, report: &mut Report) {
    let Some(Destination { name, codec, schema, guarantee, retry_via, .. }) = job.subject() else { return };
    report.require(
        !matches!(codec, Codec::Avro | Codec::Protobuf),
        Code::CodecUnavailable,
        format!("`{name}` needs the codec {codec:?}, which this version lacks"),
    );
    report.require(
        schema.is_none(),
        Code::CodecUnavailable,
        format!("`{name}` has a schema, which this version cannot enforce"),
    );
    if matches!(job, Job::Consume { .. }) {
        let transactional = *guarantee == Guarantee::KafkaTransaction;
        report.require(
            !transactional,
            Code::FeatureUnavailable,
            format!("`{name}` asks for `kafka-transaction`, which this version lacks"),
        );
        report.require(
            retry_via.is_empty(),
            Code::FeatureUnavailable,
            format!("`{name}` asks for retry topics, which this version lacks"),
        );
    }
}
