//! Takes a stream's lines in rounds, at the pace that the window and `--rate` allow.

use std::io::Read;
use std::time::{Duration, Instant};

use super::lines::{Line, Lines, Next};
use super::{Job, Journaled, LINES_PER_ROUND, Layout, Run, Template};
use crate::model::error::Result;
use crate::model::outcome::Reason;
use crate::model::record::HeaderBuf;
use crate::publish::{Ids, Spot, due_after};
use crate::run::unparker;

/// A wake-up for each message of a high `--rate` would cost more than the messages do.
const PACE_TICK: Duration = Duration::from_millis(2);

pub struct Stream {
    pub layout: Layout,
    /// Read as text: a byte order mark names the encoding, and CRLF ends a line.
    pub is_text: bool,
    pub keep_empty: bool,
    pub interval: Option<Duration>,
    pub lines: Choice,
}

/// Which lines are sent.
pub enum Choice {
    All,
    /// These, which are in order.
    Only(Vec<u64>),
    /// Those that no earlier run has stored.
    Unfinished(Journaled),
}

#[derive(Clone, Copy)]
pub(super) enum Turn {
    Send,
    Pass,
    Stored(Spot),
}

impl Stream {
    pub(super) fn passes_over(&self, line: &[u8]) -> bool {
        self.layout.is_blank(line) && !self.keep_empty
    }
}

impl Run<'_> {
    /// Gives the number of bytes that it has read.
    pub(super) fn choose_and_stream(
        &mut self,
        job: &Job,
        source: Box<dyn Read + Send>,
        stream: &Stream,
    ) -> Result<u64> {
        let turn: Box<dyn Fn(u64) -> Turn> = match &stream.lines {
            Choice::All => Box::new(|_| Turn::Send),
            Choice::Only(lines) => Box::new(|line| lines.binary_search(&line).map_or(Turn::Pass, |_| Turn::Send)),
            Choice::Unfinished(file) => {
                let (mut progress, done) = file.open(job, stream, self.publisher.prepare(), &self.signals)?;
                self.summary.rejected_before = progress.rejected();
                let Some(done) = done else { return Ok(0) };
                progress.begin(&file.path, self.publisher.floor())?;
                (self.origin.run, self.origin.journal) = (progress.run(), progress.shelf.0.to_str().map(Into::into));
                self.progress = Some(progress);
                Box::new(move |line| done.turn(line))
            }
        };
        let longest = stream.layout.longest_line(job.route.max_payload);
        let mut lines = Lines::start(source, stream.is_text, longest, unparker())?;
        self.stream(&mut lines, stream, &job.template, &turn);
        Ok(lines.bytes_taken())
    }

    fn stream(&mut self, lines: &mut Lines, stream: &Stream, template: &Template, turn: &dyn Fn(u64) -> Turn) {
        let (mut scratch, mut next_due, interval) = (HeaderBuf::default(), Instant::now(), stream.interval);
        let mut ids = self.progress.as_ref().map(|progress| Ids::new(progress.run()));
        loop {
            self.account(lines.bytes_taken());
            self.keep_journal(lines.next_number() + LINES_PER_ROUND as u64);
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
                    Next::End => return self.publisher.hurry(),
                    Next::Stopped(error) => {
                        self.summary.first_unread_line = Some(lines.next_number());
                        return self.summary.errors.extend(error);
                    }
                };
                taken += 1;

                match (text, turn(number)) {
                    (_, Turn::Pass) => {}
                    (Ok(text), _) if stream.passes_over(text) => self.summary.empty_lines += 1,
                    (Ok(text), turn) => {
                        if let (Some(interval), Turn::Send) = (interval, turn) {
                            next_due = due_after(next_due, now, interval);
                        }
                        let publisher = &mut self.publisher;
                        let parsed = stream.layout.parse(text, template, &mut scratch, |draft| {
                            let draft = match &mut ids {
                                Some(ids) => draft.or_with_id(|| ids.of_line(number)),
                                None => draft,
                            };
                            match turn {
                                Turn::Stored(spot) => publisher.recall(number, draft, spot),
                                _ => publisher.submit(number, draft, now),
                            }
                        });
                        if let Err(fault) = parsed {
                            publisher.refuse(number, Some(text), Reason::Preparation.unsent(fault));
                        }
                    }
                    (Err(length), _) => {
                        let cause = format!(
                            "the line has {length} bytes, far above max_payload; it was neither loaded nor saved"
                        );
                        self.publisher.refuse(number, None, Reason::TooLarge.unsent(cause));
                    }
                }
            }
            if taken == 0 {
                let now = self.publisher.now();
                self.wait(interval.filter(|_| next_due > now).map(|_| next_due.max(now + PACE_TICK)));
            }
        }
    }

    fn keep_journal(&mut self, upcoming: u64) {
        let (floor, now) = (self.publisher.floor(), self.publisher.now());
        if let Some(Err(error)) = self.progress.as_mut().map(|progress| progress.keep_up(upcoming, floor, now)) {
            self.fail("it was not sent, because the journal cannot be written", error);
        }
    }
}
