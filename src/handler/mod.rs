//! Whatever takes a delivery and gives a verdict. Handlers know nothing of Kafka, retries or commits.

mod command;
mod exec;
mod http;
mod pipe;
mod print;
mod reply;
mod stderr;
mod tasks;
mod worker;
mod workers;

use std::task::{Context, Poll};
use std::time::Instant;

pub use command::{CommandLine, reads_as_worker};
pub use exec::Exec;
pub use http::{Endpoint, Http};
pub use pipe::is_closed;
pub use print::Print;
pub use workers::Workers;

use crate::codec::{Decoded, Form, Forms, JsonObject};
use crate::config::coding::Codec;
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::error::Error;
use crate::model::record::{Body, OwnedBody, Record};
use crate::settle::{Messages, Ticket, Verdict};

const MAX_OUTPUTS: usize = 1_000_000;

/// A topic as handlers know it. A retry topic has the name and the codec of its source.
#[derive(Clone)]
pub struct Source {
    pub topic: String,
    pub codec: Codec,
}

/// A message as its handler is to see it.
#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub record: Record<'a>,
    pub forms: Forms,
    pub attempt: u32,
}

pub struct Delivery<'a> {
    pub ticket: Ticket,
    pub stored: Messages<'a>,
    /// Those same messages, in their order.
    pub decoded: &'a Decoded,
}

impl<'a> Delivery<'a> {
    #[inline(always)]
    fn message(&self, place: usize, (record, attempt): (Record<'a>, u32)) -> Message<'a> {
        let (record, forms) = self.decoded.view(place, record);
        Message { record, forms, attempt }
    }

    #[inline(always)]
    fn first(&self) -> Message<'a> {
        self.message(0, self.stored.first(&self.ticket))
    }

    fn all(&self) -> impl Iterator<Item = Message<'a>> {
        self.stored.all(&self.ticket).enumerate().map(|(place, stored)| self.message(place, stored))
    }
}

/// What is the same for every delivery of a run.
#[derive(Clone)]
pub struct Setting {
    /// By [`Part::feed`].
    pub sources: Vec<Source>,
    pub replay_id: Option<String>,
    /// Every delivery has a batch's form, even one of a single message.
    pub is_batched: bool,
    /// The codec of `--reply-to`, if what a command prints or an endpoint answers is an output.
    pub reply_codec: Option<Codec>,
    /// That destination encodes its keys, so it needs the source's key decoded. Any other gets the stored bytes.
    pub reply_encodes_key: bool,
}

impl Setting {
    fn source(&self, ticket: &Ticket) -> &Source {
        &self.sources[ticket.part().feed()]
    }

    #[inline(always)]
    fn write_record(
        &self,
        object: &mut JsonObject<'_>,
        ticket: &Ticket,
        Message { record, forms, attempt }: Message<'_>,
    ) {
        object.number("attempt", attempt);
        if let Some(id) = &self.replay_id {
            object.string("replay_id", id);
        }
        object.record(&self.source(ticket).topic, &record, forms);
    }

    fn json_lines(&self, delivery: &Delivery<'_>) -> Vec<u8> {
        let mut lines = Vec::new();
        for message in delivery.all() {
            let mut line = JsonObject::new(&mut lines);
            self.write_record(&mut line, &delivery.ticket, message);
            line.end_line();
        }
        lines
    }

    /// The key that an answer is published under. It is copied only where there will be one.
    fn reply_key(&self, delivery: &Delivery<'_>) -> Option<ReplyKey> {
        let (key, form) = match self.reply_codec.map(|_| delivery.first())? {
            Message { record, forms, .. } if self.reply_encodes_key => (record.body.key, forms.key),
            _ => (delivery.stored.first(&delivery.ticket).0.body.key, Form::Bytes),
        };
        Some((key?.to_vec(), form))
    }

    /// The outputs in an answer: all of it under the message's key, or for a batch one on each line.
    fn outputs_in(&self, answer: &[u8], key: Option<&ReplyKey>) -> Vec<Draft> {
        let Some(codec) = self.reply_codec else { return Vec::new() };
        let lines = answer.splitn(if self.is_batched { usize::MAX } else { 1 }, |byte| *byte == b'\n');
        let values = lines.map(|line| {
            let text = line.strip_suffix(b"\n").unwrap_or(line);
            if codec == Codec::Bytes { line } else { text.strip_suffix(b"\r").unwrap_or(text) }
        });
        let key = key.filter(|_| !self.is_batched);
        let forms = Forms { key: key.map_or(Form::Bytes, |(_, form)| *form), value: Form::Bytes };
        let body = |value| Body { key: key.map(|(key, _)| &key[..]), value: Some(value), ..Body::default() };
        let values = values.filter(|value| !value.is_empty()).take(MAX_OUTPUTS + 1);
        values.map(|value| Draft { destination: None, id: None, body: body(value).into(), forms }).collect()
    }
}

/// An output as the handler gave it.
#[derive(Debug)]
pub struct Draft {
    pub destination: Option<String>,
    pub id: Option<String>,
    pub body: OwnedBody,
    pub forms: Forms,
}

type ReplyKey = (Vec<u8>, Form);

#[derive(Debug)]
pub enum Answer {
    Verdict(Verdict),
    /// An acknowledgement that holds if these can be published.
    Outputs(Vec<Draft>),
}

impl Answer {
    fn ack(outputs: Vec<Draft>) -> Self {
        match outputs.len() {
            0 => Self::Verdict(Verdict::Ack(Vec::new())),
            1..=MAX_OUTPUTS => Self::Outputs(outputs),
            _ => reply::retry(Code::HandlerOutputInvalid, &format!("the answer has more than {MAX_OUTPUTS} outputs")),
        }
    }
}

pub enum Report {
    Answer(Ticket, Answer),
    /// Nothing more can be delivered. No error means that the reader of the output has simply left.
    Stop(Option<Error>),
}

impl Report {
    fn verdict(ticket: Ticket, verdict: Verdict) -> Self {
        Self::Answer(ticket, Answer::Verdict(verdict))
    }
}

/// Every delivery's ticket comes back in one report. Dropping a handler kills what it started.
pub trait Handler {
    /// Never waits. The work may not begin until `flush`, so that it can go out in bulk.
    fn deliver(&mut self, delivery: Delivery<'_>, now: Instant);

    fn flush(&mut self, _: &mut Context<'_>) {}

    /// Does what can be done now, and arranges to be woken when there is more.
    fn poll(&mut self, cx: &mut Context<'_>, now: Instant, reports: &mut Vec<Report>);

    /// When time alone next changes something.
    fn next_wake(&self) -> Option<Instant> {
        None
    }

    /// Kills whatever still runs a delivery of this partition, since another member is about to run it too.
    fn abandon(&mut self, _: Part) {}

    /// Second answers to one delivery, and answers to none.
    fn refused_replies(&self) -> u64 {
        0
    }

    /// Lets what it started end by itself.
    fn poll_close(&mut self, _: &mut Context<'_>) -> Poll<()> {
        Poll::Ready(())
    }
}
