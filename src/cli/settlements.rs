//! What `consume` prints about its messages: notices as they happen, and the summary.

use std::time::Duration;

use super::report;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::model::text::count;
use crate::model::time::show;
use crate::run::consume::{Job, Summary};
use crate::settle::{Failure, Grave, Notice, Parked, Tally};

pub fn announce(job: &Job, notice: Notice) {
    match notice {
        Notice::Waiting { partition, offset, attempt, failure: Failure { code, cause, .. }, delay } => {
            let most = job.source.retry.max_attempts;
            log::warn!(target: "delivery", "partition {partition}, offset {offset}, attempt {attempt} of {most}: {code}: {cause}; again in {}", show(delay));
        }
        Notice::Buried { partition, offset, grave, failure: Failure { code, cause, .. } } => {
            let (done, destination) = match grave {
                Grave::DeadLetter => ("dead-lettered", &job.dead_letter),
                Grave::Quarantine => ("quarantined", &job.quarantine),
            };
            let topic = destination
                .as_ref()
                .map_or("the file of failures".into(), |destination| format!("`{}`", destination.topic));
            log::warn!(target: "delivery", "partition {partition}, offset {offset} is {done} to {topic}: {code}: {cause}");
        }
        Notice::Parked(parked) => report::error(&parking(job, &parked)),
        Notice::Abandoned { partition, unfinished } => {
            log::warn!(
                "partition {partition} is given up with {} unfinished; handlers that hold them are killed",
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

fn parking(job: &Job, Parked { partition, offset, failure, copy_failure }: &Parked) -> Error {
    let (obstacle, remedy) = match copy_failure {
        Some(Failure { code, cause, .. }) => (format!("{code}: {cause}"), "Mend the dead-letter topic and run again"),
        None => ("there is no dead-letter destination".into(), "Mend the cause and run again, or give --dead-letter"),
    };
    let cause = format!(
        "partition {partition} of `{}` is parked at offset {offset}: {}: {}; {obstacle}",
        job.source.topic, failure.code, failure.cause
    );
    let skip = job.reset_command(*partition, &format!("--to-offset {}", offset + 1));
    Error::new(Code::PartitionParked, cause)
        .then(format!("{remedy}. To skip the message, stop the group's members and run: {skip}"))
}

pub fn conclude(job: &Job, Summary { tally, parked, errors, passed_over, .. }: &Summary, took: Duration) -> Exit {
    let exit = report::errors(errors);
    let Tally { acknowledged, discarded, dead_lettered, quarantined, retries, stale } = *tally;
    let counts = [
        ("acknowledged", acknowledged),
        ("discarded", discarded),
        ("dead-lettered", dead_lettered),
        ("quarantined", quarantined),
        ("retried", retries),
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
