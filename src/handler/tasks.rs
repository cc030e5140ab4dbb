//! Deliveries that each run as a task, and are dropped if their partition is given up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::sync::Notify;
use tokio::task::JoinSet;

use super::{Answer, Report};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::settle::{Ticket, Verdict};

const INTERRUPTED: Verdict = Verdict::Interrupted { suspects: None };

#[derive(Default)]
pub struct Tasks {
    recalls: BTreeMap<Part, Arc<Notify>>,
    running: JoinSet<(Ticket, Result<Answer>)>,
}

impl Tasks {
    /// An error from the work stops the run, and costs the message nothing.
    pub fn spawn(&mut self, ticket: Ticket, work: impl Future<Output = Result<Answer>> + Send + 'static) {
        let recalled = self.recalls.entry(ticket.part()).or_default().clone().notified_owned();
        self.running.spawn(async move {
            tokio::select! {
                biased;
                answer = work => (ticket, answer),
                () = recalled => (ticket, Ok(Answer::Verdict(INTERRUPTED))),
            }
        });
    }

    pub fn abandon(&mut self, part: Part) {
        if let Some(recall) = self.recalls.remove(&part) {
            recall.notify_waiters();
        }
    }

    pub fn poll(&mut self, cx: &mut Context<'_>, reports: &mut Vec<Report>) {
        while let Poll::Ready(Some(joined)) = self.running.poll_join_next(cx) {
            match joined {
                Ok((ticket, Ok(answer))) => reports.push(Report::Answer(ticket, answer)),
                Ok((ticket, Err(error))) => {
                    reports.extend([Report::Stop(Some(error)), Report::verdict(ticket, INTERRUPTED)])
                }
                Err(error) => reports.push(Report::Stop(Some(Error::new(Code::SystemFailure, error.to_string())))),
            }
        }
    }
}
