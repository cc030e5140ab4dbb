//! Where outputs go. Each passes the first stages of a publish here, while its delivery can still be refused.

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::Job;
use crate::config::access::Action;
use crate::config::destination::{Codec, Destination, Target};
use crate::config::{Consuming, Job as Check};
use crate::handler::Draft;
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::envelope;
use crate::model::error::Error;
use crate::model::outcome::Rejection;
use crate::model::record::{HeaderBuf, OwnedBody};
use crate::publish::{self, Route, fits_topic};
use crate::settle::{Failure, Messages, Output, Ticket};

const MAX_ROUTES: usize = 256;

pub enum Refusal {
    /// The delivery has failed.
    Invalid(Failure),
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
    /// Each topic's own limit, once a producer has asked for it.
    pub limits: Vec<Option<usize>>,
    scratch: HeaderBuf,
}

impl<'a> Outlets<'a> {
    pub fn new(job: &'a Job) -> Self {
        let mut outlets = Self {
            job,
            routes: Vec::new(),
            by_name: HashMap::default(),
            limits: Vec::new(),
            scratch: HeaderBuf::default(),
        };
        // In a transaction copies go this way too, and each new route costs a new producer.
        let copies = job.routes().into_iter().filter(|_| job.transactional_id.is_some());
        for destination in copies.chain(&job.reply_to) {
            outlets.add(destination);
        }
        outlets
    }

    /// For the publisher, which need not decode the values again.
    pub fn routes(&self) -> Vec<Route> {
        self.routes
            .iter()
            .map(|route| Route { ordering: route.ordering, ..Route::for_copies(&route.topic, usize::MAX) })
            .collect()
    }

    pub fn route_count(&self) -> usize {
        self.routes.len()
    }

    fn add(&mut self, Destination { topic, codec, ordering, max_payload, declared, .. }: &Destination) -> usize {
        self.routes.iter().position(|route| route.topic == *topic).unwrap_or_else(|| {
            // Base64 in a record is bytes on purpose, and a topic that nobody declared promises no text.
            let codec = if *declared { *codec } else { Codec::Bytes };
            self.routes.push(Route {
                topic: topic.clone(),
                codec,
                ordering: *ordering,
                max_payload: *max_payload,
                raw: false,
            });
            self.routes.len() - 1
        })
    }

    fn find(&mut self, name: Option<&str>, source: &Destination) -> Result<usize, Refusal> {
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
        let route = self.add(&destination);
        self.by_name.insert(name.to_owned(), route);
        Ok(route)
    }

    pub fn admit(
        &mut self,
        drafts: Vec<Draft>,
        ticket: &Ticket,
        messages: Messages<'_>,
    ) -> Result<Vec<Output>, Refusal> {
        if self.job.replay.as_ref().is_some_and(|replay| !replay.allows_outputs) {
            let cause = "the handler gave outputs, which a replay would publish a second time";
            return Err(Refusal::Fatal(Error::new(Code::OutputsRefused, cause)));
        }
        let (source, mut seed) =
            (&self.job.feed(ticket.part()).source.destination, Sha256::new_with_prefix(&self.job.group));
        for (record, _) in messages.all(ticket) {
            seed.update([0]);
            seed.update(envelope::message_id(&source.topic, &record).as_bytes());
        }
        let output = |(index, Draft { destination, id, body }): (u32, Draft)| {
            let (route, mut buffer) = (self.find(destination.as_deref(), source)?, uuid::Uuid::encode_buffer());
            // The same on every delivery, so that a reader can drop what a crash has repeated.
            let digest = seed.clone().chain_update(index.to_be_bytes()).finalize();
            let derived = uuid::Builder::from_custom_bytes(*digest.first_chunk().expect("a digest has 32 bytes"));
            let derived = &*derived.into_uuid().hyphenated().encode_lower(&mut buffer);
            let draft = publish::Draft { body: body.view(), id: id.as_deref(), ..Default::default() };
            let body = self.routes[route].envelop(draft, || derived, &mut self.scratch).body;
            let (view, rules) = (body.view(), &self.routes[route]);
            rules.encode(&view).and_then(|()| rules.admit(&view)).and_then(|()| self.fits(route, &body)).map_err(
                |rejection| invalid(format!("output {}, to `{}`: {}", index + 1, rules.topic, rejection.cause)),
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
        let (route, rules) = (self.add(destination), Route::for_copies_to(destination));
        let body = rules.envelop(draft, || "", &mut self.scratch).body;
        rules.admit(&body.view()).and_then(|()| self.fits(route, &body)).map(|()| Output { source, route, body })
    }

    fn fits(&self, route: usize, body: &OwnedBody) -> Result<(), Rejection> {
        self.limits.get(route).copied().flatten().map_or(Ok(()), |limit| fits_topic(body, limit))
    }
}
