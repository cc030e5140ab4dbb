//! Stores dead-letter and quarantine copies. Each destination has a thread, because connecting waits.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use super::Job;
use crate::codec::JsonObject;
use crate::config::destination::{Destination, PAYLOAD_CEILING};
use crate::model::code::{Category, Code};
use crate::model::envelope::{self, Death};
use crate::model::error::{Error, Result};
use crate::model::record::{Body, OwnedBody};
use crate::publish::{Draft, Route};
use crate::run::publisher::{self, Publisher, Traffic};
use crate::run::{Signals, journal, unparker};
use crate::settle::{Failure, Grave, Letter, Postage, Ticket};

struct Copy {
    ticket: Ticket,
    body: OwnedBody,
    id: String,
    called: Instant,
}

type Answer = (Ticket, Option<Error>);

#[derive(Clone)]
struct Mailbox {
    copies: Sender<Copy>,
    waker: Waker,
}

/// The channels hold no more than the engine's buffer does.
pub struct Letters {
    dead_letter: Option<Mailbox>,
    quarantine: Option<Mailbox>,
    answers: Receiver<Answer>,
}

impl Letters {
    pub fn start(job: &Job, waker: &Waker) -> Result<Self> {
        let (answer, answers) = mpsc::channel();
        if let Some(replay) = &job.replay {
            let file = Some(Mailbox::to_file(&replay.failures, &job.source.topic, answer, waker.clone())?);
            return Ok(Self { dead_letter: file.clone(), quarantine: file, answers });
        }
        let open = |destination| Mailbox::open(job, destination, answer.clone(), waker.clone());
        let dead_letter = job.dead_letter.as_ref().map(open).transpose()?;
        let quarantine = match (&job.quarantine, &job.dead_letter) {
            (Some(quarantine), Some(other)) if quarantine.topic == other.topic => dead_letter.clone(),
            (quarantine, _) => quarantine.as_ref().map(open).transpose()?,
        };
        Ok(Self { dead_letter, quarantine, answers })
    }

    pub fn send(&self, job: &Job, Letter { ticket, grave, record, failure, attempts }: Letter<'_>, now: Instant) {
        let reason = match &failure.detail {
            Some(detail) => detail,
            None => &failure.cause,
        };
        let death = Death { topic: &job.source.topic, group: &job.group, code: failure.code, reason, attempts };
        let headers = envelope::dead_letter_headers(&record, &death);
        let body = Body { headers: headers.view(), ..record.body }.into();
        let id = envelope::message_id(death.topic, &record).into_owned();
        let mailbox = match grave {
            Grave::DeadLetter => &self.dead_letter,
            Grave::Quarantine => &self.quarantine,
        };
        let mailbox = mailbox.as_ref().expect("the engine parks a message that has nowhere to go");
        let _ = mailbox.copies.send(Copy { ticket, body, id, called: now });
        mailbox.waker.wake_by_ref();
    }

    pub fn poll(&self, job: &Job) -> Option<(Ticket, Postage)> {
        let (ticket, error) = self.answers.try_recv().ok()?;
        let Some(Error { code, cause, .. }) = error else { return Some((ticket, Postage::Confirmed)) };
        let failure = Failure::new(code, format!("its copy is not confirmed: {cause}"));
        // A service waits for a missing topic or ACL to be mended; a finite run has to end.
        let is_hopeless = matches!(code, Code::PublishTooLarge | Code::PublishRecordRefused)
            || (job.is_finite() && code.category() != Category::Transient);
        Some((ticket, if is_hopeless { Postage::Impossible(failure) } else { Postage::Unconfirmed(failure) }))
    }
}

impl Mailbox {
    /// A copy is confirmed once it is on disk.
    fn to_file(path: &Path, topic: &str, answers: Sender<Answer>, engine: Waker) -> Result<Self> {
        let path = path.to_owned();
        let save = move |lines: &[u8]| {
            journal::append(&path, lines).map_err(|error| {
                Error::new(Code::StateUnavailable, format!("cannot write failures to {}: {error}", path.display()))
                    .then("Give --failures a file that can be written.")
            })
        };
        save(b"")?;
        let ((copies, incoming), topic) = (mpsc::channel::<Copy>(), topic.to_owned());
        crate::run::spawn("failures", move || {
            while let Ok(first) = incoming.recv() {
                let (batch, mut lines): (Vec<_>, _) =
                    (std::iter::once(first).chain(incoming.try_iter()).collect(), Vec::new());
                for copy in &batch {
                    JsonObject::new(&mut lines)
                        .string("topic", &topic)
                        .string("message_id", &copy.id)
                        .body(&copy.body.view(), false)
                        .end_line();
                }
                let error = save(&lines).err();
                batch.into_iter().for_each(|copy| drop(answers.send((copy.ticket, error.clone()))));
                engine.wake_by_ref();
            }
        })?;
        Ok(Self { copies, waker: Waker::noop().clone() })
    }

    fn open(job: &Job, destination: &Destination, answers: Sender<Answer>, engine: Waker) -> Result<Self> {
        // Unless a limit was declared, only the topic's holds.
        let max_payload = if destination.limit_is_declared { destination.max_payload } else { 2 * PAYLOAD_CEILING };
        let route = Route::for_copies(&destination.topic, max_payload);
        let (settings, deadline) =
            (publisher::settings(&job.cluster, &route, job.timeout, Traffic::Urgent)?, job.timeout);
        let (copies, incoming) = mpsc::channel();
        let (introduce, introduction) = mpsc::channel();
        crate::run::spawn("dead-letters", move || {
            let _ = introduce.send(unparker());
            // A drain must still be able to connect, so signals do not reach this publisher.
            let publisher = Publisher::new(settings, route, deadline, Traffic::Urgent, unparker(), Signals::default());
            serve(publisher, &incoming, &answers, &engine);
        })?;
        Ok(Self { copies, waker: introduction.recv().expect("the thread introduces itself first") })
    }
}

fn serve(mut publisher: Publisher<Ticket>, incoming: &Receiver<Copy>, answers: &Sender<Answer>, engine: &Waker) {
    loop {
        publisher.poll();
        while let Some((entry, outcome)) = publisher.pop() {
            let _ = answers.send((entry.tag, outcome.error()));
            engine.wake_by_ref();
        }
        if publisher.is_halted() && publisher.is_idle() {
            publisher.restart();
        }
        let next =
            if publisher.has_room() && !publisher.is_halted() { incoming.try_recv() } else { Err(TryRecvError::Empty) };
        match next {
            Ok(Copy { ticket, body, id, called }) => {
                publisher.submit(ticket, Draft { body: body.view(), id: Some(&id), ..Draft::default() }, called)
            }
            Err(TryRecvError::Empty) => thread::park_timeout(Duration::from_millis(100)),
            Err(TryRecvError::Disconnected) => return,
        }
    }
}
