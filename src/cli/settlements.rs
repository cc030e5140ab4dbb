//! What `consume` prints about its messages: notices as they happen, and the summary.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};

use super::output::or_dash;
use super::report;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::model::text::count;
use crate::model::time::show;
use crate::run::consume::{Job, Summary};
use crate::run::status::Status;
use crate::settle::{Failure, Grave, Notice, Parked, Tally};

/// The line at the foot of a terminal. It is erased when dropped.
pub struct LiveLine {
    bar: ProgressBar,
    /// When the rate was last measured, how many were settled by then, and that rate.
    last: (Instant, u64, f64),
}

impl LiveLine {
    pub fn new(is_wanted: bool) -> Self {
        let bar = if is_wanted { report::progress(None, "{wide_msg}") } else { ProgressBar::hidden() };
        Self { bar, last: (Instant::now(), 0, 0.0) }
    }

    pub fn is_shown(&self) -> bool {
        !self.bar.is_hidden()
    }

    pub fn show(&mut self, Status { state, settled, lag, retries, dead_letters, .. }: &Status) {
        let seconds = self.last.0.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            self.last = (Instant::now(), *settled, (settled - self.last.1) as f64 / seconds);
        }
        let (rate, lag) = (HumanCount(self.last.2.round() as u64), or_dash(lag.map(|lag| HumanCount(lag as u64))));
        self.bar.set_message(format!("{}  {rate}/s  lag {lag}  {retries} retried  {dead_letters} dead", state.name()));
    }
}

pub fn announce(job: &Job, notice: Notice) {
    match notice {
        Notice::Waiting { part, offset, attempt, failure: Failure { code, cause, .. }, delay } => {
            let most = job.feed(part).source.destination.retry.max_attempts;
            log::warn!(target: "delivery", "{}, offset {offset}, attempt {attempt} of {most}: {code}: {cause}; again in {}", job.name(part), show(delay));
        }
        Notice::Buried { part, offset, grave, failure: Failure { code, cause, .. } } => {
            let done = if grave == Grave::Quarantine { "quarantined" } else { "dead-lettered" };
            let topic = job
                .feed(part)
                .source
                .route(grave, 1)
                .map_or("the file of failures".into(), |route| format!("`{}`", route.topic));
            log::warn!(target: "delivery", "{}, offset {offset} is {done} to {topic}: {code}: {cause}", job.name(part));
        }
        Notice::Parked(parked) => report::error(&parking(job, &parked)),
        Notice::Abandoned { part, unfinished } => {
            log::warn!(
                "{} is given up with {} unfinished; handlers that hold them are killed",
                job.name(part),
                count(unfinished, "message")
            );
        }
        Notice::BreakerOpened => {
            log::warn!(
                "{}: ten messages in a row failed, so nothing more is dead-lettered; probing one at a time until one succeeds",
                Code::BreakerOpen
            );
        }
        Notice::BreakerClosed => log::info!("a message succeeded, so the breaker is closed"),
    }
}

fn parking(job: &Job, Parked { part, offset, failure, copy_failure }: &Parked) -> Error {
    let (obstacle, remedy) = match copy_failure {
        Some(Failure { code, cause, .. }) => (format!("{code}: {cause}"), "Mend the dead-letter topic and run again"),
        None => ("there is no dead-letter destination".into(), "Mend the cause and run again, or give --dead-letter"),
    };
    let cause = format!(
        "partition {} of `{}` is parked at offset {offset}: {}: {}; {obstacle}",
        part.partition,
        job.feed(*part).topic,
        failure.code,
        failure.cause
    );
    let skip = job.reset_command(*part, &format!("--to-offset {}", offset + 1));
    Error::new(Code::PartitionParked, cause)
        .then(format!("{remedy}. To skip the message, stop the group's members and run: {skip}"))
}

pub fn conclude(job: &Job, Summary { tally, parked, errors, passed_over, .. }: &Summary, took: Duration) -> Exit {
    let exit = report::errors(errors);
    let Tally { acknowledged, discarded, dead_lettered, quarantined, retries, stale, outputs, .. } = *tally;
    let counts = [
        ("acknowledged", acknowledged),
        ("discarded", discarded),
        ("dead-lettered", dead_lettered),
        ("quarantined", quarantined),
        ("retried", retries),
        ("outputs", outputs),
        ("meant-for-other-groups", *passed_over),
        ("stale", stale),
        ("parked", parked.len() as u64),
    ];
    if log::log_enabled!(log::Level::Info) {
        let shown = counts.iter().enumerate().filter(|(index, (_, count))| *index == 0 || *count > 0);
        let shown: Vec<_> = shown.map(|(_, (name, count))| format!("{count} {name}")).collect();
        report::line(&[&format!("{} in {}", shown.join(", "), show(took))], |object| {
            object.string("level", "summary");
            for (name, count) in counts {
                object.number(&name.replace('-', "_"), count);
            }
        });
    }
    if exit == Exit::Done && job.is_finite() && !parked.is_empty() { Exit::Unsettled } else { exit }
}
