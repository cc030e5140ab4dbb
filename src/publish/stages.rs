//! The stages that come before a client is involved. None of them can end ambiguous.

use std::time::{Duration, Instant};

use crate::codec::{Encoded, Encoders, Fault, Form, Forms};
use crate::config::Setup;
use crate::config::access::Action;
use crate::config::destination::{Destination, Ordering, PAYLOAD_CEILING, Target};
use crate::model::envelope;
use crate::model::error::Error;
use crate::model::outcome::{Reason, Rejection};
use crate::model::record::{Body, HeaderBuf, OwnedBody};

/// What a caller may ask for and Kafka cannot give.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub deduplicate: bool,
    pub delay: Option<Duration>,
}

/// Stages 1 to 3, which are the same for every message.
pub fn route(setup: &Setup, target: Target<'_>, options: Options) -> Result<Destination, (Reason, Error)> {
    let unsupported = |reason: Reason, cause| Err((reason, Error::new(reason.code(), cause)));
    let destination = setup.destinations.find(target).map_err(|error| (Reason::NotRegistered, error))?;
    if options.deduplicate {
        return unsupported(
            Reason::Deduplication,
            "Kafka drops only one producer's own retries, never a second publish",
        );
    }
    if options.delay.is_some() {
        return unsupported(Reason::Delay, "Kafka makes a message visible as soon as it is stored");
    }
    setup.profile.permit(Action::Publish, &destination).map_err(|error| (Reason::Forbidden, error))?;
    Ok(destination)
}

/// A message as its caller gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draft<'a> {
    /// The place of its route in the publisher's list.
    pub route: usize,
    pub body: Body<'a>,
    pub forms: Forms,
    pub id: Option<&'a str>,
    pub partition: Option<i32>,
    pub timestamp: Option<i64>,
}

impl<'a> Draft<'a> {
    /// A document that was refused may not be one, so it is saved as text.
    fn as_given(self) -> Self {
        let form = |form| if form == Form::Json { Form::Bytes } else { form };
        Self { forms: Forms { key: form(self.forms.key), value: form(self.forms.value) }, ..self }
    }

    /// Gives it an id unless it has one, here or in its headers.
    pub fn or_with_id(self, new_id: impl FnOnce() -> &'a str) -> Self {
        Self { id: Some(self.id.or_else(|| envelope::carried_id(self.body.headers)).unwrap_or_else(new_id)), ..self }
    }
}

/// A message as it is sent, and as it is saved if it is not confirmed.
#[derive(Clone, Debug)]
pub struct Message {
    pub route: usize,
    pub body: OwnedBody,
    pub forms: Forms,
    pub partition: Option<i32>,
    pub timestamp: Option<i64>,
}

/// Used again for each message, so that none allocates.
#[derive(Default)]
pub struct Scratch {
    encoded: Encoded,
    pub headers: HeaderBuf,
}

/// Where messages go, and what they must be.
#[derive(Clone)]
pub struct Route {
    pub topic: String,
    pub encoders: Encoders,
    pub ordering: Ordering,
    pub max_payload: usize,
    /// Add no id.
    pub raw: bool,
}

impl Route {
    /// A copy of a stored record is kept as it is, whatever its destination's codec and ordering.
    pub fn for_copies(topic: &str, max_payload: usize) -> Self {
        Self {
            topic: topic.to_owned(),
            encoders: Encoders::default(),
            ordering: Ordering::None,
            max_payload,
            raw: false,
        }
    }

    /// Unless the destination declares a limit, only its topic's holds.
    pub fn for_copies_to(destination: &Destination) -> Self {
        let max_payload = if destination.limit_is_declared { destination.max_payload } else { 2 * PAYLOAD_CEILING };
        Self::for_copies(&destination.topic, max_payload)
    }

    /// Gives the message its id: the caller's, else the one in its headers, else a new one.
    pub fn envelop<'a>(&self, draft: Draft<'_>, new_id: impl FnOnce() -> &'a str, scratch: &mut HeaderBuf) -> Message {
        let mut body = draft.body;
        let carried = envelope::carried_id(body.headers);
        if !self.raw && (carried.is_none() || draft.id.is_some_and(|id| Some(id) != carried)) {
            scratch.clear();
            scratch.extend(body.headers.into_iter().filter(|(name, _)| *name != envelope::ID.as_bytes()));
            scratch.push(envelope::ID, Some(draft.id.unwrap_or_else(|| new_id()).as_bytes()));
            body.headers = scratch.view();
        }
        Message {
            route: draft.route,
            body: body.into(),
            forms: draft.forms,
            partition: draft.partition,
            timestamp: draft.timestamp,
        }
    }

    /// Stage 4. A message that fails it stays as it was given, with its id, so that it can be saved.
    pub fn prepare<'a>(
        &mut self,
        draft: Draft<'_>,
        new_id: impl FnOnce() -> &'a str,
        scratch: &mut Scratch,
    ) -> (Message, Result<(), Rejection>) {
        let (draft, result) = match self.encoders.encode(draft.body, draft.forms, &mut scratch.encoded) {
            Ok(body) => (Draft { body, forms: self.encoders.stored_forms(), ..draft }, Ok(())),
            Err(Fault::Misfit(fault)) => (draft.as_given(), Err(Reason::Preparation.unsent(fault))),
            Err(Fault::Unavailable(error)) => (draft.as_given(), Err(Reason::Registry.unsent(error.cause))),
        };
        (self.envelop(draft, new_id, &mut scratch.headers), result)
    }

    /// Stage 6, for size; [`Window::has_room`] is its other half.
    #[inline]
    pub fn admit(&self, body: &Body<'_>) -> Result<(), Rejection> {
        let size = envelope::payload_size(body);
        if size > self.max_payload {
            return Err(Reason::TooLarge
                .unsent(format!("the message has {size} bytes, and max_payload is {}", self.max_payload)));
        }
        Ok(())
    }
}

/// Stage 5.
#[inline]
pub fn time_left(deadline: Instant, now: Instant) -> Result<(), Rejection> {
    if now < deadline {
        Ok(())
    } else {
        Err(Reason::DeadlineBeforeSend.unsent("the deadline passed before the message could be sent"))
    }
}

/// On a batch of one record, which is what the broker measures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeLimit {
    pub bytes: usize,
    pub name: &'static str,
}

impl SizeLimit {
    pub fn of_topic(bytes: usize) -> Self {
        Self { bytes, name: "the topic's max.message.bytes" }
    }

    /// Stage 6 again, once the topic has been found.
    pub fn admit(self, body: &OwnedBody) -> Result<(), Rejection> {
        let Self { bytes: limit, name } = self;
        const BATCH_HEADER: usize = 61;
        // A record's attributes, time and offset take a byte each when it is alone.
        const RECORD_HEADER: usize = 3;
        // The stored form spends four bytes on a length and Kafka at most five, so small messages need no sum.
        if 2 * body.memory() + 2 * BATCH_HEADER <= limit {
            return Ok(());
        }
        let varint = |number: usize| (2 * number).max(1).ilog2() as usize / 7 + 1;
        let field = |bytes: Option<&[u8]>| bytes.map_or(1, |bytes| varint(bytes.len()) + bytes.len());
        let Body { key, value, headers } = body.view();
        let header_bytes: usize = headers.into_iter().map(|(name, value)| field(Some(name)) + field(value)).sum();
        let record = RECORD_HEADER + field(key) + field(value) + varint(headers.into_iter().count()) + header_bytes;
        let size = BATCH_HEADER + varint(record) + record;
        if size > limit {
            return Err(
                Reason::TooLarge.unsent(format!("the message takes {size} bytes in the log, and {name} is {limit}"))
            );
        }
        Ok(())
    }
}
