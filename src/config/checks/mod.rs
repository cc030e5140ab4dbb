//! The one list of startup checks. Each check looks at the job to see whether it concerns it.

mod client;
mod codecs;
mod destinations;
mod security;

use std::collections::HashSet;
use std::sync::Arc;

pub use security::check_secret;

use super::Setup;
use super::access::Action;
use super::destination::{Destination, Guarantee, Ordering};
use crate::model::code::Code;
use crate::model::error::{Error, Place};

/// What a command is about to do, with its flags merged into the destinations.
#[derive(Clone, Copy, Debug)]
pub enum Job<'a> {
    /// Only connects.
    Connect,
    Publish(&'a Destination),
    /// Publishes in one transaction.
    PublishAtomically(&'a Destination),
    Read(&'a Destination),
    /// Looks at or changes groups and topics, and handles no value.
    Administer,
    /// Also sends dead letters back.
    Redrive,
    Consume(Consuming<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Consuming<'a> {
    pub source: &'a Destination,
    /// The dead-letter and quarantine destinations.
    pub failure_routes: &'a [&'a Destination],
    /// Where retries and handlers' outputs go.
    pub outputs: &'a [&'a Destination],
    pub transactional: bool,
    pub batched: bool,
}

impl<'a> Consuming<'a> {
    /// With no flag, and nothing to publish.
    pub fn plain(source: &'a Destination) -> Self {
        let transactional = source.guarantee == Guarantee::KafkaTransaction;
        Self { source, failure_routes: &[], outputs: &[], transactional, batched: false }
    }
}

impl<'a> Job<'a> {
    fn subject(&self) -> Option<&'a Destination> {
        match *self {
            Self::Publish(subject) | Self::PublishAtomically(subject) | Self::Read(subject) => Some(subject),
            Self::Consume(consuming) => Some(consuming.source),
            Self::Connect | Self::Administer | Self::Redrive => None,
        }
    }

    /// Where a consumer publishes before it acknowledges.
    fn routes(&self) -> impl Iterator<Item = &'a Destination> + use<'a> {
        let consuming = if let Self::Consume(consuming) = *self { Some(consuming) } else { None };
        consuming.into_iter().flat_map(|consuming| consuming.failure_routes.iter().chain(consuming.outputs)).copied()
    }

    fn publishes_to(&self) -> Option<&'a Destination> {
        if let Self::Publish(subject) | Self::PublishAtomically(subject) = *self { Some(subject) } else { None }
    }

    fn is_transactional(&self) -> bool {
        matches!(self, Self::PublishAtomically(_) | Self::Consume(Consuming { transactional: true, .. }))
    }
}

#[derive(Default)]
struct Report {
    findings: Vec<Error>,
    seen: HashSet<Error>,
}

impl Report {
    fn add(&mut self, error: Error) {
        if self.seen.insert(error.clone()) {
            self.findings.push(error);
        }
    }

    fn require(&mut self, holds: bool, code: Code, place: Option<Arc<Place>>, cause: impl Into<String>) {
        if !holds {
            self.add(Error::new(code, cause).at(place));
        }
    }
}

/// Those that every command runs, on the profile and on every declared destination.
const COMMON: &[fn(&Setup, &mut Report)] =
    &[client::brokers, client::reserved_properties, security::check, destinations::declared];

const BY_JOB: &[fn(&Setup, &Job<'_>, &mut Report)] =
    &[client::transactions, client::producer, client::consumer, destinations::in_use, codecs::check];

pub fn run(setup: &Setup, job: &Job<'_>) -> Vec<Error> {
    let mut report = Report::default();
    COMMON.iter().for_each(|check| check(setup, &mut report));
    BY_JOB.iter().for_each(|check| check(setup, job, &mut report));
    report.findings
}

/// A job is left out only where one of the profile's access lists rules it out.
pub fn run_all(setup: &Setup) -> Vec<Error> {
    let (mut report, profile) = (Report::default(), &setup.profile);
    COMMON.iter().for_each(|check| check(setup, &mut report));
    codecs::check_registry(setup, &mut report);
    let mut try_job = |job: Job<'_>| BY_JOB.iter().for_each(|check| check(setup, &job, &mut report));
    let any = Destination { ordering: Ordering::None, ..Destination::undeclared("any") };
    try_job(Job::Read(&any));
    if !profile.lists_nothing(Action::Publish) {
        try_job(if profile.transaction_id_prefix.is_some() {
            Job::PublishAtomically(&any)
        } else {
            Job::Publish(&any)
        });
    }
    if !profile.lists_nothing(Action::Consume) {
        try_job(Job::Consume(Consuming::plain(&any)));
    }
    for destination in setup.destinations.iter() {
        try_job(Job::Read(destination));
        if profile.lists(Action::Publish, destination) != Some(false) {
            try_job(Job::Publish(destination));
        }
        if profile.lists(Action::Consume, destination) != Some(false) {
            let failure_routes: Vec<_> = setup.destinations.named(destination.failure_routes()).collect();
            let outputs: Vec<_> = setup.destinations.named(destination.retry_routes()).collect();
            let consuming = Consuming::plain(destination);
            try_job(Job::Consume(Consuming { failure_routes: &failure_routes, outputs: &outputs, ..consuming }));
        }
    }
    for source in setup.destinations.iter().filter(|source| profile.lists(Action::Consume, source) == Some(true)) {
        for route in
            setup.destinations.named(source.failure_routes()).chain(setup.destinations.named(source.retry_routes()))
        {
            profile
                .permit_route(route)
                .err()
                .into_iter()
                .for_each(|error| report.add(error.at(profile.places.of("access.publish"))));
        }
    }
    report.findings
}
