//! Which message goes out next, as a delivery or as a copy.

use std::cmp::Reverse;
use std::time::Instant;

use super::verdict::Place;
use super::{Delivery, Engine, Failure, Letter, Ticket, Verdict};
use crate::model::code::Code;
use crate::model::envelope;

/// Keeps the company small while a message that may have killed a worker is in flight, until it is
/// alone and can be blamed or cleared.
#[derive(Default)]
pub(super) struct Crowd {
    suspects_in_flight: usize,
    limit: usize,
}

impl Crowd {
    fn limit(&self) -> usize {
        if self.suspects_in_flight == 0 { usize::MAX } else { self.limit }
    }

    pub fn release(&mut self, ticket: &Ticket) {
        self.suspects_in_flight -= usize::from(ticket.limits_crowd);
    }
}

impl Engine {
    /// Ends the waits that are due.
    pub fn handle_time(&mut self, now: Instant) {
        while let Some(&Reverse((due, place))) = self.timers.peek()
            && due <= now
        {
            self.timers.pop();
            let Some(lane) = self.lanes.get_mut(&place.partition).filter(|lane| lane.epoch == place.epoch) else {
                continue;
            };
            if lane.work(place.serial).death.is_some() {
                self.queue_letter(place);
            } else {
                self.make_ready(place);
            }
        }
        self.end_drains(now);
    }

    pub(super) fn make_ready(&mut self, place: Place) {
        if let Some(lane) = self.lanes.get_mut(&place.partition).filter(|lane| place.serial < lane.fence) {
            lane.ready += 1;
            self.ready.push_back(place);
        }
    }

    pub(super) fn queue_letter(&mut self, place: Place) {
        if let Some(lane) = self.lanes.get_mut(&place.partition) {
            lane.busy += 1;
            self.letters.push_back(Ticket { place, limits_crowd: false });
        }
    }

    pub fn poll_delivery(&mut self, now: Instant) -> Option<Delivery<'_>> {
        let (ticket, attempt) = loop {
            let place = *self.ready.front()?;
            let lane = self.lanes.get_mut(&place.partition)?;
            let work = lane.work(place.serial);
            let (attempt, crowd) = (work.attempt, work.crowd.map(|crowd| crowd as usize));
            let limit = self.policy.concurrency.min(self.crowd.limit()).min(crowd.unwrap_or(usize::MAX));
            if self.in_flight >= limit || !self.breaker.admit(self.in_flight, now, self.policy.retry.max) {
                return None;
            }
            self.ready.pop_front();
            lane.ready -= 1;
            lane.busy += 1;
            lane.started = lane.started.max(place.serial + 1);
            self.in_flight += 1;
            if crowd.is_some() {
                self.crowd = Crowd { suspects_in_flight: self.crowd.suspects_in_flight + 1, limit };
            }
            let ticket = Ticket { place, limits_crowd: crowd.is_some() };
            match attempt {
                Some(attempt) => break (ticket, attempt),
                None => {
                    let failure = Failure::new(
                        Code::RetryAttemptMalformed,
                        format!("the header {} is not an attempt's number", envelope::ATTEMPT),
                    );
                    self.handle_verdict(ticket, Verdict::Undecodable(failure), now);
                }
            }
        };
        let (record, _) = self.lanes[&ticket.place.partition].record(ticket.place.serial);
        Some(Delivery { ticket, record, attempt })
    }

    pub fn poll_letter(&mut self) -> Option<Letter<'_>> {
        let ticket = self.letters.pop_front()?;
        let (record, work) = self.lanes[&ticket.place.partition].record(ticket.place.serial);
        let (grave, failure) = work.death.as_deref()?;
        Some(Letter { ticket, grave: *grave, record, failure, attempts: work.attempt.unwrap_or(1) })
    }
}
