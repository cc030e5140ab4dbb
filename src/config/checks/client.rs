//! Checks of the client's properties, against what the job needs of them.

use super::{Job, Report};
use crate::config::Setup;
use crate::config::destination::{Guarantee, Ordering};
use crate::config::profile::{addresses_as_written, host_and_port};
use crate::config::properties::{BROKERS, SESSION_MILLIS};
use crate::model::code::Code;

/// Leaves room in an id for a group's name and an instance's.
const MAX_PREFIX_BYTES: usize = 200;

pub fn brokers(Setup { profile, .. }: &Setup, report: &mut Report) {
    let kind = profile.kind.as_deref().unwrap_or("kafka");
    let cause = format!("the profile's kind is `{kind}`, and Kafka is the only broker");
    report.require(kind.eq_ignore_ascii_case("kafka"), Code::BrokerKindUnsupported, profile.places.of("kind"), cause);
    let addresses = Vec::from_iter(addresses_as_written(profile.properties.brokers()));
    report.require(!addresses.is_empty(), Code::BrokersRequired, profile.places.of("brokers"), "no broker is named");
    for (index, address) in addresses.into_iter().enumerate() {
        // The address is not quoted, since `user:password@host` is a common mistake.
        let cause = format!("broker address {} is not HOST:PORT", index + 1);
        let place = profile.properties.place(BROKERS);
        report.require(host_and_port(address).is_some(), Code::BrokerAddressInvalid, place, cause);
    }
}

pub fn reserved_properties(setup: &Setup, report: &mut Report) {
    let properties = &setup.profile.properties;
    for (name, harmless, reason) in [
        ("allow.auto.create.topics", &["false"][..], "no command creates a topic as a side effect"),
        ("delivery.report.only.error", &["false"], "a receipt needs every delivery report"),
        ("enable.auto.offset.store", &["false"], "msgctl commits only what is settled"),
        ("enable.partition.eof", &["true"], "msgctl needs it to find a partition's end"),
        ("enabled_events", &[], "msgctl needs the client's events"),
        ("group.id", &[], "-g names the group"),
        ("plugin.library.paths", &[], "it would run code that a file names"),
        ("message.timeout.ms", &[], "--deadline sets the time that a message may take"),
        ("queuing.strategy", &["fifo"], "messages are sent in their order"),
        ("test.mock.num.brokers", &[], "a mock would confirm messages that no cluster holds"),
        ("transactional.id", &[], "each run makes its own from `transaction_id_prefix`"),
    ] {
        let (holds, cause) = (properties.is_unset_or(name, harmless), format!("`{name}` cannot be set: {reason}"));
        report.require(holds, Code::ClientPropertyReserved, properties.place(name), cause);
    }
}

/// The transaction validator.
pub fn transactions(Setup { profile, .. }: &Setup, job: &Job<'_>, report: &mut Report) {
    if !job.is_transactional() {
        return;
    }
    let properties = &profile.properties;
    let is_usable = |prefix: &str| {
        !prefix.trim().is_empty() && prefix.len() <= MAX_PREFIX_BYTES && !prefix.contains(char::is_control)
    };
    report.require(
        profile.transaction_prefix().is_some_and(is_usable),
        Code::TransactionIdPrefixRequired,
        profile.places.of("producer.transaction_id_prefix"),
        format!("transactions need a `transaction_id_prefix` of 1 to {MAX_PREFIX_BYTES} printable bytes"),
    );
    for (holds, code, property, need) in [
        (properties.idempotent(), Code::TransactionNeedsIdempotence, "enable.idempotence", "idempotence"),
        (properties.acks_all(), Code::TransactionNeedsAcksAll, "acks", "acks = \"all\""),
        (properties.commits_manually(), Code::TransactionNeedsManualCommit, "enable.auto.commit", "manual commits"),
    ] {
        report.require(holds, code, properties.place(property), format!("transactions need {need}"));
    }
    for party in job.subject().into_iter().chain(job.routes()) {
        report.require(
            party.guarantee != Guarantee::InboxTransactional,
            Code::TransactionWithInbox,
            party.places.of("guarantee"),
            format!("`{}` is inbox-transactional, and no Kafka transaction can cover a database's", party.name),
        );
    }
}

pub fn producer(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    let sends_copies = matches!(job, Job::Redrive) || job.routes().next().is_some();
    if job.publishes_to().is_none() && !sends_copies && !job.is_transactional() {
        return;
    }
    let properties = &setup.profile.properties;
    let mut require =
        |holds, code, property, cause: &str| report.require(holds, code, properties.place(property), cause);
    let acknowledged = properties.is_unset_or("acks", &["all", "-1", "1"]);
    require(
        acknowledged,
        Code::AcksUnsafe,
        "acks",
        "acks is neither \"all\" nor \"1\", so no message could be confirmed",
    );
    if properties.idempotent() {
        let cause = "idempotence is on, and acks is not \"all\"";
        require(properties.acks_all() || !acknowledged, Code::IdempotenceNeedsAcksAll, "acks", cause);
        let few_in_flight = properties.is_unset_or("max.in.flight", &["1", "2", "3", "4", "5"]);
        let cause = "idempotence is on, and max.in.flight is not 1 to 5";
        require(few_in_flight, Code::IdempotenceTooManyInFlight, "max.in.flight", cause);
        require(
            properties.number("retries") != Some(0),
            Code::ClientPropertyInvalid,
            "retries",
            "idempotence is on, and retries is 0",
        );
    }
    let outputs = if let Job::Consume(consuming) = job { consuming.outputs } else { &[] };
    for destination in job.publishes_to().iter().chain(outputs) {
        let cause = format!("`{}` is ordered, and without idempotence a retry can reorder messages", destination.name);
        let holds = properties.idempotent() || destination.ordering == Ordering::None;
        require(holds, Code::OrderingNeedsIdempotence, "enable.idempotence", &cause);
    }
    let cause = "a copy or an output stands in for its source, so it must be replicated";
    require(properties.acks_all() || !sends_copies, Code::DeadLetterNeedsAcksAll, "acks", cause);
}

pub fn consumer(setup: &Setup, job: &Job<'_>, report: &mut Report) {
    let properties = &setup.profile.properties;
    let mut require =
        |holds, code, property, cause: &str| report.require(holds, code, properties.place(property), cause);
    if matches!(job, Job::Consume(_)) {
        let cause = "automatic commits would pass over unsettled messages";
        require(properties.commits_manually(), Code::AutoCommitRefused, "enable.auto.commit", cause);
        let is_classic = properties.has_classic_groups();
        let session = properties.number("session.timeout.ms").unwrap_or(SESSION_MILLIS);
        let holds = properties.number("max.poll.interval.ms").is_none_or(|interval| interval >= session) || !is_classic;
        require(
            holds,
            Code::ClientPropertyInvalid,
            "max.poll.interval.ms",
            "max.poll.interval.ms is below the session's time-out",
        );
        for name in ["session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy"] {
            let holds = !properties.has(name) || is_classic;
            require(
                holds,
                Code::ClientPropertyInvalid,
                name,
                &format!("under the consumer protocol, the broker sets `{name}`"),
            );
        }
    }
    if job.publishes_to().is_none() && !matches!(job, Job::Connect) {
        let committed_only = properties.is_unset_or("isolation.level", &["read_committed"]);
        let cause = "this isolation level would deliver aborted records";
        require(committed_only, Code::ReadCommittedRequired, "isolation.level", cause);
        let no_reset = properties.is_unset_or("auto.offset.reset", &["error"]);
        let cause = "auto.offset.reset would jump over lost records without a word";
        require(no_reset, Code::OffsetResetRefused, "auto.offset.reset", cause);
    }
}
