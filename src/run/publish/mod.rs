//! `publish`: feeds one message or a stream to the publisher, and accounts for every one.

mod atomic;
mod input;
mod lines;
mod unconfirmed;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use atomic::Transaction;
pub use input::{Layout, Template};
pub use lines::decoded;
use lines::{Line, Lines, Next};
pub use unconfirmed::{SavePlace, Unconfirmed};

use super::publisher::{Publisher, Terms, Traffic};
use super::{Signals, unparker};
use crate::credentials::Cluster;
use crate::model::code::Code;
use crate::model::envelope;
use crate::model::error::{Error, Result};
use crate::model::outcome::{Outcome, Reason, Rejection};
use crate::model::record::{HeaderBuf, Headers};
use crate::publish::{Entry, Route, due_after};

/// Lines taken between two looks at the clock and the delivery reports.
const LINES_PER_ROUND: usize = 1024;

pub enum Input {
    /// `None` is a tombstone. An error is a value that was too large to load.
    One(Result<Option<Vec<u8>>, Rejection>),
    Stream(Stream),
}

pub struct Stream {
    pub source: Box<dyn Read + Send>,
    pub layout: Layout,
    /// Read as text: a byte order mark names the encoding, and CRLF ends a line.
    pub is_text: bool,
    pub keep_empty: bool,
    pub interval: Option<Duration>,
}

pub struct Job {
    pub cluster: Cluster,
    pub route: Route,
    pub template: Template,
    pub deadline: Duration,
    pub called: Instant,
    /// The id prefix, if all of it is to be one transaction.
    pub atomic: Option<String>,
    pub unconfirmed: Unconfirmed,
}

pub struct Receipt<'a> {
    pub line: u64,
    headers: Headers<'a>,
    pub outcome: &'a Outcome,
}

impl Receipt<'_> {
    pub fn message_id(&self) -> Option<&str> {
        envelope::carried_id(self.headers)
    }
}

pub trait Observer {
    fn receipt(&mut self, receipt: &Receipt<'_>);
    /// Called before each wait. An error stops the reading.
    fn flush(&mut self, bytes_read: u64) -> Result<()>;
}

#[derive(Default)]
pub struct Summary {
    pub is_atomic: bool,
    pub confirmed: u64,
    pub rejected: u64,
    pub ambiguous: u64,
    pub empty_lines: u64,
    pub first_unread_line: Option<u64>,
    /// For each code: how many messages had it, and the line and the error of the first.
    pub failures: BTreeMap<Code, (u64, u64, Error)>,
    pub saved_to: Option<PathBuf>,
    /// Faults of the run itself, such as input that could not be read.
    pub errors: Vec<Error>,
}

struct Run<'a> {
    /// Each message is tagged with its line.
    publisher: Publisher<u64>,
    signals: Signals,
    transaction: Option<Transaction>,
    unconfirmed: Unconfirmed,
    observer: &'a mut dyn Observer,
    summary: Summary,
}

pub fn run(job: Job, input: Input, observer: &mut dyn Observer) -> Result<Summary> {
    let traffic = if matches!(input, Input::One(_)) { Traffic::One } else { Traffic::Stream };
    let id = job.atomic.map(|prefix| format!("{prefix}-{}", uuid::Uuid::new_v4()));
    // The client takes no transaction of less than a second.
    let transaction = id.as_deref().map(|id| (id, job.deadline.max(Duration::from_secs(1))));
    let terms = Terms::new(&job.cluster, job.deadline, traffic, transaction)?;
    let (waker, max_payload) = (unparker(), job.route.max_payload);
    let signals = Signals::watch(&waker)?;
    Signals::outlive_terminal()?;
    let publisher = Publisher::new(terms, vec![job.route], waker.clone(), signals.clone());
    let transaction = id.map(|_| Transaction::new(job.called + job.deadline));
    let mut run =
        Run { publisher, signals, transaction, unconfirmed: job.unconfirmed, observer, summary: Summary::default() };
    let mut bytes_read = 0;
    match input {
        Input::One(Ok(value)) => run.publisher.submit(1, job.template.draft(value.as_deref()), job.called),
        Input::One(Err(rejection)) => run.publisher.refuse(1, None, rejection),
        Input::Stream(stream) => {
            // JSON may spend six bytes on one of the payload.
            let longest = max_payload * if matches!(stream.layout, Layout::Json { .. }) { 6 } else { 1 } + (1 << 20);
            let mut lines = Lines::start(stream.source, stream.is_text, longest, waker)?;
            run.stream(&mut lines, &stream.layout, &job.template, stream.keep_empty, stream.interval);
            bytes_read = lines.bytes_taken();
        }
    }
    while {
        run.account(bytes_read);
        !run.publisher.is_idle()
    } {
        run.wait(None);
    }
    if let Some(transaction) = run.transaction.take() {
        run.summary.is_atomic = true;
        let is_whole = run.summary.first_unread_line.is_none() && run.signals.count() == 0;
        for (index, (entry, outcome)) in transaction.end(&mut run.publisher, is_whole).enumerate() {
            run.give_receipt(&entry, &outcome);
            if index % LINES_PER_ROUND == 0 {
                run.account(bytes_read);
            }
        }
        run.account(bytes_read);
    }
    match run.unconfirmed.close() {
        Ok(path) => run.summary.saved_to = path,
        Err(error) => run.summary.errors.push(error),
    }
    Ok(run.summary)
}

impl Run<'_> {
    fn stream(
        &mut self,
        lines: &mut Lines,
        layout: &Layout,
        template: &Template,
        keep_empty: bool,
        interval: Option<Duration>,
    ) {
        let (mut scratch, mut next_due) = (HeaderBuf::default(), Instant::now());
        loop {
            self.account(lines.bytes_taken());
            // Lines that were already taken from the input are rejected and saved, since a pipe cannot take them back.
            let halted = self.publisher.is_halted();
            if halted {
                lines.stop();
            }
            // Writing the receipts may have waited long for their reader, and that is no message's time.
            let (mut taken, began) = (0, Instant::now());
            while taken < LINES_PER_ROUND && halted == self.publisher.is_halted() {
                let now = began.max(self.publisher.now());
                if !halted && (!self.publisher.has_room() || (interval.is_some() && now < next_due)) {
                    break;
                }
                let Line { number, text } = match lines.next() {
                    Next::Line(line) => line,
                    Next::Pending => break,
                    Next::End => return,
                    Next::Stopped(error) => {
                        self.summary.first_unread_line = Some(lines.next_number());
                        return self.summary.errors.extend(error);
                    }
                };
                taken += 1;

                match text {
                    Ok(text) if layout.is_blank(text) && !keep_empty => self.summary.empty_lines += 1,
                    Ok(text) => {
                        if let Some(interval) = interval {
                            next_due = due_after(next_due, now, interval);
                        }
                        let publisher = &mut self.publisher;
                        if let Err(fault) =
                            layout.parse(text, template, &mut scratch, |draft| publisher.submit(number, draft, now))
                        {
                            publisher.refuse(number, Some(text), Reason::Preparation.unsent(fault));
                        }
                    }
                    Err(length) => {
                        let cause = format!(
                            "the line has {length} bytes, far above max_payload; it was neither loaded nor saved"
                        );
                        self.publisher.refuse(number, None, Reason::TooLarge.unsent(cause));
                    }
                }
            }
            if taken == 0 {
                self.wait(interval.map(|_| next_due).filter(|due| *due > self.publisher.now()));
            }
        }
    }

    /// Gives out every receipt that is ready, after saving its message if it is not confirmed.
    fn account(&mut self, bytes_read: u64) {
        self.publisher.poll();
        if self.signals.count() > 0 {
            self.publisher.halt("it was not sent, because a signal stopped the run");
        }
        if self.signals.count() > 1 {
            self.publisher.abandon("a second signal ended the wait for its acknowledgement");
        }
        while let Some((entry, outcome)) = self.publisher.pop() {
            match &mut self.transaction {
                Some(transaction) => transaction.hold(entry, outcome),
                None => self.give_receipt(&entry, &outcome),
            }
        }
        if self.transaction.as_mut().is_some_and(|transaction| transaction.is_doomed(self.publisher.now())) {
            self.publisher.halt("it was not sent, because the transaction is aborted");
        }
        if !self.unconfirmed.flush() {
            self.publisher.halt("it was not sent, because unconfirmed messages cannot be saved");
        }
        if let Err(error) = self.observer.flush(bytes_read) {
            self.publisher.halt("it was not sent, because receipts cannot be written");
            if !self.summary.errors.contains(&error) {
                self.summary.errors.push(error);
            }
        }
    }

    fn give_receipt(&mut self, entry: &Entry<u64>, outcome: &Outcome) {
        let line = entry.tag;
        match outcome {
            Outcome::Confirmed { .. } => self.summary.confirmed += 1,
            Outcome::Rejected(_) => self.summary.rejected += 1,
            Outcome::Ambiguous { .. } => self.summary.ambiguous += 1,
        }
        if let Some((code, cause)) = outcome.failure() {
            self.summary.failures.entry(code).or_insert_with(|| (0, line, Error::new(code, cause))).0 += 1;
            self.unconfirmed.save(line, outcome, &entry.content, || self.publisher.cluster_id());
        }
        let headers = entry.content.message().map(|message| message.body.view().headers).unwrap_or_default();
        self.observer.receipt(&Receipt { line, headers, outcome });
    }

    fn wait(&self, until: Option<Instant>) {
        // A blocking call elsewhere on this thread may have used up a wake-up, so no wait is long.
        let longest = Instant::now() + Duration::from_millis(100);
        let until = [until, self.publisher.next_deadline()].into_iter().flatten().fold(longest, Instant::min);
        thread::park_timeout(until.saturating_duration_since(Instant::now()));
    }
}
