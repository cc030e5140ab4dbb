//! Long-running workers: shares deliveries out, times them out, restarts them, and decides whom a death blames.

use std::io;
use std::process::ExitStatus;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use super::command::{CommandLine, EXIT_UNAVAILABLE, describe, start_failure};
use super::worker::Worker;
use super::{Delivery, Handler, Report, Setting};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::model::time::show;
use crate::settle::{Failure, Ticket, Verdict};

/// A worker that has never replied, and this often ends without reading its delivery, cannot start.
const FALSE_STARTS: u32 = 3;
const SILENCE_BEFORE_HINT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kill {
    TimedOut,
    Abandoned,
}

struct Seat {
    /// Absent from a death until the next delivery.
    worker: Option<Worker>,
    killed: Option<Kill>,
}

pub struct Workers {
    command: CommandLine,
    setting: Setting,
    timeout: Duration,
    seats: Vec<Seat>,
    incarnations: u64,
    false_starts: u32,
    ever_replied: bool,
    hinted: bool,
    has_delivered: bool,
    refused_replies: u64,
    unsent: Vec<Report>,
}

impl Workers {
    pub fn start(mut command: CommandLine, count: usize, setting: Setting, timeout: Duration) -> Result<Self> {
        let seats = (1..=count as u64)
            .map(|incarnation| Ok(Seat { worker: Some(Worker::start(&mut command, incarnation)?), killed: None }));
        let seats = seats
            .collect::<io::Result<_>>()
            .map_err(|error| Error::new(Code::SystemFailure, format!("cannot start the worker: {error}")))?;
        Ok(Self {
            command,
            setting,
            timeout,
            seats,
            incarnations: count as u64,
            false_starts: 0,
            ever_replied: false,
            hinted: false,
            has_delivered: false,
            refused_replies: 0,
            unsent: Vec::new(),
        })
    }

    fn handle_death(
        &mut self,
        worker: Worker,
        status: io::Result<ExitStatus>,
        killed: Option<Kill>,
        reports: &mut Vec<Report>,
    ) {
        let ending = status.as_ref().map_or_else(|error| format!("was lost ({error})"), |status| describe(*status));
        let (has_replied, hint) = (worker.has_replied, worker.hint());
        self.refused_replies += worker.refused_replies;
        let (read, unread) = worker.into_unanswered();
        let (suspects, unanswered) = (read.len(), read.len() + unread.len());
        let mut tickets = read.into_iter().chain(unread).map(|delivery| delivery.ticket);
        let mut give = |number: usize, verdict: &dyn Fn() -> Verdict, reports: &mut Vec<Report>| {
            reports.extend(tickets.by_ref().take(number).map(|ticket: Ticket| Report::verdict(ticket, verdict())));
        };
        let retry = |code, cause: &str| Verdict::Retry { failure: Failure::new(code, cause), after: None };
        let is_false_start = killed.is_none() && !has_replied && suspects == 0;
        self.false_starts += u32::from(is_false_start && unanswered > 0);

        if let Some(error) = status.as_ref().ok().and_then(|status| start_failure(*status)) {
            reports.push(Report::Stop(Some(error)));
        } else if killed == Some(Kill::Abandoned) {
            log::debug!("the worker was killed with {} unanswered", count(unanswered, "message"));
        } else if killed == Some(Kill::TimedOut) {
            let cause = format!("the worker gave no reply in {} and was killed; {hint}", show(self.timeout));
            give(1, &|| retry(Code::HandlerTimedOut, &cause), reports);
        } else if status.is_ok_and(|status| status.code() == Some(EXIT_UNAVAILABLE))
            || (is_false_start && (self.ever_replied || self.false_starts < FALSE_STARTS))
        {
            // The deliveries' own backoff then paces the restarts.
            let failure = Failure::new(Code::HandlerUnavailable, format!("the worker {ending}"));
            give(usize::MAX, &|| Verdict::Unavailable { failure: failure.clone(), after: None }, reports);
        } else if is_false_start {
            let cause = format!("the worker {ending} without reading a delivery, {FALSE_STARTS} times");
            reports.push(Report::Stop(Some(Error::new(Code::HandlerCannotStart, cause))));
        } else if suspects == 1 {
            give(1, &|| retry(Code::HandlerCrashed, &format!("the worker {ending} before it replied")), reports);
        } else {
            log::warn!(target: "delivery", "the worker {ending} with {} unanswered; it will be started again", count(unanswered, "message"));
            give(suspects, &|| Verdict::Interrupted { suspects: Some(suspects) }, reports);
        }
        give(usize::MAX, &|| Verdict::Interrupted { suspects: None }, reports);
    }
}

impl Handler for Workers {
    fn deliver(&mut self, delivery: Delivery<'_>, now: Instant) {
        let load = |seat: &&mut Seat| {
            (seat.killed.is_some(), seat.worker.as_ref().map_or(0, |worker| worker.deliveries.unanswered()))
        };
        let seat = self.seats.iter_mut().min_by_key(load).expect("there is at least one worker");
        let worker = match &mut seat.worker {
            Some(worker) => worker,
            empty => {
                self.incarnations += 1;
                match Worker::start(&mut self.command, self.incarnations) {
                    Ok(worker) => empty.insert(worker),
                    Err(error) => {
                        let failure =
                            Failure::new(Code::HandlerUnavailable, format!("cannot start the worker: {error}"));
                        return self
                            .unsent
                            .push(Report::verdict(delivery.ticket, Verdict::Unavailable { failure, after: None }));
                    }
                }
            }
        };
        self.has_delivered = true;
        worker.send(delivery, &self.setting, now);
    }

    fn flush(&mut self, cx: &mut Context<'_>) {
        self.seats.iter_mut().filter_map(|seat| seat.worker.as_mut()).for_each(|worker| worker.write(cx));
    }

    fn poll(&mut self, cx: &mut Context<'_>, now: Instant, reports: &mut Vec<Report>) {
        reports.append(&mut self.unsent);
        for index in 0..self.seats.len() {
            let seat = &mut self.seats[index];
            let Some(worker) = &mut seat.worker else { continue };
            let ended = worker.poll(cx, now, reports);
            self.ever_replied |= worker.has_replied;
            if let Poll::Ready(status) = ended {
                let killed = seat.killed.take();
                if let Some(worker) = seat.worker.take() {
                    self.handle_death(worker, status, killed, reports);
                }
                continue;
            }
            let Some(waited) = worker.oldest_since.map(|since| now - since) else { continue };
            if waited >= self.timeout {
                // Its deliveries go out again only once it has ended, so that none runs twice at once.
                seat.killed.get_or_insert(Kill::TimedOut);
                worker.group.kill();
            } else if waited >= SILENCE_BEFORE_HINT && !self.ever_replied && !self.hinted {
                self.hinted = true;
                log::warn!("the worker has not replied in {}; {}", show(SILENCE_BEFORE_HINT), worker.hint());
            }
        }
        // With several workers, waiting on one would hold up the others.
        if std::mem::take(&mut self.has_delivered)
            && reports.is_empty()
            && let [Seat { worker: Some(worker), .. }] = &mut self.seats[..]
        {
            worker.await_quick_reply(now, reports);
        }
    }

    fn next_wake(&self) -> Option<Instant> {
        let running = self.seats.iter().filter(|seat| seat.killed.is_none()).filter_map(|seat| seat.worker.as_ref());
        running.filter_map(|worker| worker.oldest_since).min().map(|since| since + self.timeout)
    }

    fn abandon(&mut self, part: Part) {
        for seat in &mut self.seats {
            if let Some(worker) = seat.worker.as_mut().filter(|worker| worker.holds(part)) {
                seat.killed.get_or_insert(Kill::Abandoned);
                worker.group.kill();
            }
        }
    }

    fn refused_replies(&self) -> u64 {
        self.refused_replies
            + self.seats.iter().flat_map(|seat| &seat.worker).map(|worker| worker.refused_replies).sum::<u64>()
    }

    fn poll_close(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        for seat in &mut self.seats {
            let Some(worker) = &mut seat.worker else { continue };
            worker.close_stdin();
            if worker.poll(cx, Instant::now(), &mut Vec::new()).is_ready() {
                self.refused_replies += worker.refused_replies;
                seat.worker = None;
            }
        }
        if self.seats.iter().any(|seat| seat.worker.is_some()) {
            return Poll::Pending;
        }
        if self.refused_replies > 0 {
            log::warn!("refused {} (second or unknown)", count(self.refused_replies, "reply line"));
        }
        Poll::Ready(())
    }
}
