//! Where outputs go. Each passes the first stages of a publish here, while its delivery can still be refused.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::{Job, is_worth_waiting};
use crate::config::access::Action;
use crate::config::destination::{Destination, Target};
use crate::config::{Consuming, Job as Check};
use crate::handler::Draft;
use crate::kafka::{Client, Patience};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::envelope;
use crate::model::error::{Error, Result};
use crate::model::outcome::{Reason, Rejection};
use crate::model::record::OwnedBody;
use crate::publish::{self, Route, Scratch, SizeLimit};
use crate::settle::{Failure, Messages, Output, Ticket};

const MAX_ROUTES: usize = 256;
const MAX_REFUSALS: usize = 100_000;
const LOOKUP_WAIT: Duration = Duration::from_secs(2);

pub enum Refusal {
    /// The delivery has failed.
    Invalid(Failure),
    /// Its topic is not there for now, which is no fault of the message.
    Unavailable(Failure),
    /// No delivery with such an output could succeed, so the run stops.
    Fatal(Error),
}

fn invalid(cause: String) -> Refusal {
    Refusal::Invalid(Failure::new(Code::HandlerOutputInvalid, cause))
}

pub struct Outlets<'a> {
    job: &'a Job,
    /// By [`Output::route`]. It only grows.
    routes: Vec<Route>,
    by_name: HashMap<String, usize>,
    /// What a topic has refused, by its route and message id, and why.
    refused: HashMap<(usize, String), Arc<str>>,
    /// Each topic's own limit, where it is known and compression cannot get a larger message under it.
    limits: Vec<Option<usize>>,
    scratch: Scratch,
    /// A look-up holds up the whole consumer, so one that has failed is not tried again before this.
    resting: Option<(Instant, Failure)>,
}

impl<'a> Outlets<'a> {
    pub fn new(job: &'a Job, client: &mut Client) -> Result<Self> {
        let mut outlets = Self {
            job,
            routes: Vec::new(),
            by_name: HashMap::default(),
            refused: HashMap::default(),
            limits: Vec::new(),
            scratch: Scratch::default(),
            resting: None,
        };
        // In a transaction copies go this way too, and each new route costs a new producer.
        for destination in job.routes().into_iter().filter(|_| job.transactional_id.is_some()) {
            outlets.add(destination, client, job.timeout)?;
        }
        if let Some(destination) = &job.reply_to {
            outlets.open(destination, client, job.timeout)?;
        }
        Ok(outlets)
    }

    /// For the publisher, which need not decode the values again.
    pub fn routes(&self) -> Vec<Route> {
        self.routes.iter().map(|route| Route::for_copies(&route.topic, usize::MAX)).collect()
    }

    pub fn route_count(&self) -> usize {
        self.routes.len()
    }

    fn route_to(&self, topic: &str) -> Option<usize> {
        self.routes.iter().position(|route| route.topic == topic)
    }

    /// The topic is found first, because one producer serves all routes and needs each of them.
    fn add(&mut self, destination: &Destination, client: &mut Client, wait: Duration) -> Result<usize> {
        let Destination { topic, ordering, max_payload, .. } = destination.clone();
        if let Some(route) = self.route_to(&topic) {
            return Ok(route);
        }
        let found = client.topic(&topic, Patience::brief(wait))?;
        found.check_ordering(ordering)?;
        let is_compressed = self.job.cluster.properties().compresses();
        self.limits.push(client.message_limit(&found, Patience::brief(wait)).filter(|_| !is_compressed));
        self.routes.push(Route { ordering, ..Route::for_copies(&topic, max_payload) });
        Ok(self.routes.len() - 1)
    }

    /// Copies need no codec, so a destination's schema is looked up only once outputs go there.
    fn open(&mut self, destination: &Destination, client: &mut Client, wait: Duration) -> Result<usize> {
        let route = self.add(destination, client, wait)?;
        // Base64 in a record is bytes on purpose, and a topic that nobody declared promises no text.
        if !destination.value.is_guess {
            self.routes[route].encoders = self.job.codecs.encoders(destination, false)?;
        }
        self.by_name.insert(destination.name.clone(), route);
        Ok(route)
    }

    fn find(&mut self, name: Option<&str>, source: &Destination, client: &mut Client) -> Result<usize, Refusal> {
        let job = self.job;
        let name = name.or(job.reply_to.as_ref().map(|destination| &*destination.name));
        let name = name.ok_or_else(|| invalid("an output has no `destination`, and there is no --reply-to".into()))?;
        if let Some(route) = self.by_name.get(name) {
            return Ok(*route);
        }
        let is_topic = job.names_topics && job.setup.destinations.get(name).is_none();
        let destination = job.setup.destinations.find(if is_topic { Target::Topic(name) } else { Target::Name(name) });
        let destination = destination.map_err(|error| invalid(format!("{}: {:.300}", error.code, error.cause)))?;
        if self.routes.len() == MAX_ROUTES {
            return Err(invalid(format!("the outputs name more than {MAX_ROUTES} topics")));
        }
        let transactional = job.transactional_id.is_some();
        let consuming =
            Check::Consume(Consuming { outputs: &[&destination], transactional, ..Consuming::plain(source) });
        let finding =
            [consuming, Check::Publish(&destination)].iter().find_map(|check| job.setup.check(check).err()?.0.pop());
        match finding.or(job.setup.profile.permit(Action::Publish, &destination).err()) {
            Some(error) if error.code == Code::TopicNameInvalid => return Err(invalid(error.cause)),
            Some(error) => {
                return Err(Refusal::Fatal(Error { cause: format!("{}, where an output goes", error.cause), ..error }));
            }
            None => {}
        }
        let began = Instant::now();
        if let Some((_, failure)) = self.resting.as_ref().filter(|(until, _)| began < *until) {
            return Err(Refusal::Unavailable(failure.clone()));
        }
        let route = self.open(&destination, client, LOOKUP_WAIT).map_err(|error| match error.code {
            // A name that nobody declared may have come from the message.
            Code::TopicMissing | Code::ClusterUnauthorized if !destination.declared => invalid(error.to_string()),
            _ if is_worth_waiting(job, &error) => {
                let failure = Failure::new(error.code, format!("an output has nowhere to go: {}", error.cause));
                self.resting = Some((Instant::now() + 4 * began.elapsed(), failure.clone()));
                Refusal::Unavailable(failure)
            }
            _ => Refusal::Fatal(error),
        })?;
        self.by_name.insert(name.to_owned(), route);
        Ok(route)
    }

    pub fn admit(
        &mut self,
        drafts: Vec<Draft>,
        ticket: &Ticket,
        messages: Messages<'_>,
        client: &mut Client,
    ) -> Result<Vec<Output>, Refusal> {
        if let Some(replay) = self.job.replay.as_ref().filter(|replay| !replay.allows_outputs) {
            if replay.drops_outputs {
                return Ok(Vec::new());
            }
            let cause = "the handler gave outputs, which a replay would publish a second time";
            return Err(Refusal::Fatal(Error::new(Code::OutputsRefused, cause)));
        }
        let (source, mut seed) =
            (&self.job.feed(ticket.part()).source.destination, Sha256::new_with_prefix(&self.job.group));
        for (record, _) in messages.all(ticket) {
            seed.update([0]);
            seed.update(envelope::message_id(&source.topic, &record).as_bytes());
        }
        let output = |(index, Draft { destination, id, body, forms }): (u32, Draft)| {
            let (route, mut buffer) = (self.find(destination.as_deref(), source, client)?, uuid::Uuid::encode_buffer());
            // The same on every delivery, so that a reader can drop what a crash has repeated.
            let digest = seed.clone().chain_update(index.to_be_bytes()).finalize();
            let derived = uuid::Builder::from_custom_bytes(*digest.first_chunk().expect("a digest has 32 bytes"));
            let derived = &*derived.into_uuid().hyphenated().encode_lower(&mut buffer);
            let draft = publish::Draft { body: body.view(), forms, id: id.as_deref(), ..Default::default() };
            let (publish::Message { body, .. }, prepared) =
                self.routes[route].prepare(draft, || derived, &mut self.scratch);
            let rules = &self.routes[route];
            prepared.and_then(|()| rules.admit(&body.view())).and_then(|()| self.fits(route, &body)).map_err(
                |rejection| {
                    let cause = format!("output {}, to `{}`: {}", index + 1, rules.topic, rejection.cause);
                    match rejection.reason {
                        Reason::Registry => Refusal::Unavailable(Failure::new(Code::RegistryUnreachable, cause)),
                        _ => invalid(cause),
                    }
                },
            )?;
            Ok(Output { source: ticket.part(), route, body })
        };
        (0..).zip(drafts).map(output).collect()
    }

    /// A dead letter or a retry, for the transaction that commits its source.
    pub fn enclose(
        &mut self,
        source: Part,
        destination: &Destination,
        draft: publish::Draft<'_>,
    ) -> Result<Output, Rejection> {
        let (route, rules) = (
            self.route_to(&destination.topic).expect("the routes of copies are added first"),
            Route::for_copies_to(destination),
        );
        let body = rules.envelop(draft, || "", &mut self.scratch.headers).body;
        rules.admit(&body.view()).and_then(|()| self.fits(route, &body)).map(|()| Output { source, route, body })
    }

    pub fn remember_refusal(&mut self, outputs: &[Output], error: &Error) {
        if self.refused.len() > MAX_REFUSALS {
            self.refused.clear();
        }
        let cause: Arc<str> = format!("the topic has refused it: {}", error.cause).into();
        let ids = outputs
            .iter()
            .filter_map(|output| Some((output.route, envelope::carried_id(output.body.view().headers)?.to_owned())));
        self.refused.extend(ids.map(|id| (id, cause.clone())));
    }

    fn fits(&self, route: usize, body: &OwnedBody) -> Result<(), Rejection> {
        let id = (!self.refused.is_empty()).then(|| envelope::carried_id(body.view().headers)).flatten();
        if let Some(cause) = id.and_then(|id| self.refused.get(&(route, id.to_owned()))) {
            return Err(Reason::RecordRefused.unsent(cause.clone()));
        }
        self.limits[route].map_or(Ok(()), |bytes| SizeLimit::of_topic(bytes).admit(body))
    }
}
