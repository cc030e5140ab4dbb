//! What a verdict leads to: an acknowledgement, a wait, a copy or a parked partition.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::lane::Lane;
use super::verdict::{Hold, Place};
use super::{Engine, Failure, Grave, Notice, Output, Parked, Postage, Rules, Ticket, Verdict};
use crate::config::destination::Retry;

/// Each crash cuts the company of its suspects by this factor, so few crashes find the culprit.
const CROWD_DIVISOR: usize = 32;

impl Engine {
    pub fn handle_verdict(&mut self, ticket: Ticket, verdict: Verdict, now: Instant) {
        self.in_flight -= 1;
        self.crowd.release(&ticket);
        let Some(place) = self.redeem(&ticket) else { return };
        self.tally.count(&verdict, now - ticket.since);
        match verdict {
            Verdict::Ack(outputs) => {
                self.tally.acknowledged += ticket.serials().count() as u64;
                self.tally.outputs += outputs.len() as u64;
                if self.breaker.handle_ack() {
                    self.notices.push_back(Notice::BreakerClosed);
                }
                self.settle(&ticket, outputs);
            }
            Verdict::Discard => {
                self.tally.discarded += ticket.serials().count() as u64;
                self.settle(&ticket, Vec::new());
            }
            verdict if !ticket.others.is_empty() => self.take_batch_back(&ticket, verdict, now),
            Verdict::DeadLetter(failure) => self.bury(place, Grave::DeadLetter, failure),
            Verdict::Unavailable { failure, after } => {
                self.wait_for_free(place, failure, after, now);
            }
            Verdict::Retry { failure, .. } | Verdict::Refused(failure) | Verdict::Undecodable(failure)
                if self.breaker.is_open() =>
            {
                self.wait_for_free(place, failure, None, now);
            }
            Verdict::Refused(failure) => self.give_up(place, Grave::DeadLetter, failure, now),
            Verdict::Undecodable(failure) => self.give_up(place, Grave::Quarantine, failure, now),
            Verdict::Retry { failure, after } => self.retry(place, failure, after, now),
            Verdict::Interrupted { suspects } => {
                let work = self.lane(place).work(place.serial);
                work.crowd = suspects.map(|suspects| (suspects / CROWD_DIVISOR).max(1) as u32).or(work.crowd);
                work.hold = Hold::Queued;
                self.make_ready(place);
            }
        }
    }

    fn retry(&mut self, place: Place, failure: Failure, after: Option<Duration>, now: Instant) {
        let Rules { retry: Retry { max_attempts, .. }, has_retry_topics, .. } = *self.rules(place.part);
        let Some(attempt) = self.lane(place).work(place.serial).attempt.filter(|attempt| *attempt < max_attempts)
        else {
            return self.give_up(place, Grave::DeadLetter, failure, now);
        };
        self.tally.retries += 1;
        let delay = after.unwrap_or_else(|| self.backoff(place, attempt));
        if has_retry_topics {
            return self.bury(place, Grave::RetryTopic { delay }, failure);
        }
        self.lane(place).work(place.serial).attempt = Some(attempt + 1);
        self.wait(place, attempt, failure, delay, now);
    }

    /// No message is to blame for a batch, so none spends an attempt. Unless the handler was only down, they go out
    /// again one by one.
    fn take_batch_back(&mut self, ticket: &Ticket, verdict: Verdict, now: Instant) {
        let is_suspect = !matches!(verdict, Verdict::Unavailable { .. } | Verdict::Interrupted { suspects: None });
        let (lane, mut followers) = (self.lane(ticket.place), Vec::new());
        for serial in ticket.serials() {
            let work = lane.work(serial);
            (work.is_alone, work.hold) = (is_suspect, Hold::Queued);
            followers.extend(work.successor);
        }
        followers.sort_unstable();
        let heads = ticket.others.iter().filter(|serial| followers.binary_search(serial).is_err());
        let heads = heads.map(|serial| Place { serial: *serial, ..ticket.place });
        if let Verdict::Unavailable { failure, after } = verdict {
            let due = self.wait_for_free(ticket.place, failure, after, now);
            self.timers.extend(heads.map(|place| Reverse((due, place))));
        } else {
            std::iter::once(ticket.place).chain(heads).for_each(|place| self.make_ready(place));
        }
    }

    pub fn handle_letter(&mut self, ticket: Ticket, result: Postage, now: Instant) {
        let Some(place) = self.redeem(&ticket) else { return };
        let (record, work) = self.lane(place).record(place.serial);
        let (offset, attempt) = (record.offset, work.attempt.unwrap_or(1));
        let Some((grave, failure)) = work.death.as_deref().cloned() else { return };
        let outputs = match result {
            Postage::Confirmed => Vec::new(),
            Postage::Enclosed(copy) => vec![copy],
            Postage::Impossible(copy_failure) => return self.park(place, failure, Some(copy_failure)),
            Postage::Unconfirmed(copy_failure) => {
                self.wait_for_free(place, copy_failure, None, now);
                return;
            }
        };
        self.tally.dead_lettered += u64::from(grave == Grave::DeadLetter);
        self.tally.quarantined += u64::from(grave == Grave::Quarantine);
        self.notices.push_back(match grave {
            Grave::RetryTopic { delay } => Notice::Waiting { part: place.part, offset, attempt, failure, delay },
            _ => Notice::Buried { part: place.part, offset, grave, failure },
        });
        self.settle(&ticket, outputs);
    }

    /// Takes a ticket back. One from an earlier assignment is counted and goes no further.
    fn redeem(&mut self, &Ticket { place, .. }: &Ticket) -> Option<Place> {
        if let Some(lane) = self.lanes.get_mut(&place.part).filter(|lane| lane.epoch == place.epoch) {
            lane.busy -= 1;
            return Some(place);
        }
        self.tally.stale += 1;
        self.stale_tickets.entry(place.part).and_modify(|count| *count -= 1);
        self.stale_tickets.retain(|_, count| *count > 0);
        None
    }

    fn lane(&mut self, place: Place) -> &mut Lane {
        self.lanes.get_mut(&place.part).expect("a redeemed ticket has a lane")
    }

    fn settle(&mut self, ticket: &Ticket, mut outputs: Vec<Output>) {
        let place = ticket.place;
        let lane = self.lanes.get_mut(&place.part).expect("a redeemed ticket has a lane");
        let (cost_before, output_cost_before, released_before) =
            (lane.cost, lane.output_cost, self.commits.outputs.len());
        if !self.policy.transactional {
            self.commits.outputs.append(&mut outputs);
        } else if !outputs.is_empty() {
            lane.hold_back(ticket, outputs);
        }
        for serial in ticket.serials() {
            self.unsettled -= 1;
            let next = lane.settle(serial);
            if let Some(next) = next.filter(|next| *next < lane.fence && ticket.others.binary_search(next).is_err()) {
                lane.ready += 1;
                self.ready.push_back(lane.place(next));
            }
        }
        lane.release(&mut self.commits.outputs);
        self.buffered = self.buffered + lane.cost - cost_before;
        self.held_output_cost = self.held_output_cost + lane.output_cost - output_cost_before;
        self.commits.output_cost += Output::cost(&self.commits.outputs[released_before..]);
        if lane.parked.is_some() {
            self.announce_parking(place);
        }
    }

    /// Exponential, capped, with full jitter.
    fn backoff(&mut self, place: Place, failures: u32) -> Duration {
        let retry = self.rules(place.part).retry;
        let ceiling = retry.initial.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(retry.max);
        ceiling.mul_f64(self.random.f64())
    }

    /// Says when the wait ends.
    fn wait_for_free(&mut self, place: Place, failure: Failure, after: Option<Duration>, now: Instant) -> Instant {
        let work = self.lane(place).work(place.serial);
        work.waits = work.waits.saturating_add(1);
        let (attempt, waits) = (work.attempt.unwrap_or(1), work.waits);
        // It spends no attempt, so with no wait either it would spin.
        let delay = after.filter(|after| !after.is_zero()).unwrap_or_else(|| self.backoff(place, waits));
        self.wait(place, attempt, failure, delay, now);
        now + delay
    }

    fn wait(&mut self, place: Place, attempt: u32, failure: Failure, delay: Duration, now: Instant) {
        let lane = self.lane(place);
        lane.work(place.serial).hold = Hold::Backoff(failure.code);
        let offset = lane.record(place.serial).0.offset;
        self.timers.push(Reverse((now + delay, place)));
        self.notices.push_back(Notice::Waiting { part: place.part, offset, attempt, failure, delay });
    }

    fn has(&self, place: Place, grave: Grave) -> bool {
        let rules = self.rules(place.part);
        match grave {
            Grave::DeadLetter => rules.has_dead_letter,
            Grave::Quarantine => rules.has_quarantine,
            Grave::RetryTopic { .. } => rules.has_retry_topics,
        }
    }

    /// Unlike a handler's own dead-letter verdict, this counts towards the breaker.
    fn give_up(&mut self, place: Place, grave: Grave, failure: Failure, now: Instant) {
        if self.has(place, grave) && self.breaker.handle_loss(now) {
            self.notices.push_back(Notice::BreakerOpened);
        }
        self.bury(place, grave, failure);
    }

    fn bury(&mut self, place: Place, grave: Grave, failure: Failure) {
        if !self.has(place, grave) {
            return self.park(place, failure, None);
        }
        let work = self.lane(place).work(place.serial);
        (work.death, work.waits) = (Some(Box::new((grave, failure))), 0);
        self.queue_letter(place);
    }

    /// Earlier messages go on, so that the watermark comes to rest exactly at the parked one.
    fn park(&mut self, place: Place, failure: Failure, copy_failure: Option<Failure>) {
        let lane = self.lane(place);
        lane.work(place.serial).hold = Hold::Parked(failure.code);
        let offset = lane.record(place.serial).0.offset;
        if lane.parked.as_ref().is_none_or(|parked| offset < parked.offset) {
            lane.parked = Some(Parked { part: place.part, offset, failure, copy_failure });
        }
        let freed = lane.drop_outputs_above(place.serial);
        (self.buffered, self.held_output_cost) = (self.buffered - freed, self.held_output_cost - freed);
        self.fence(place.part, place.serial);
        self.announce_parking(place);
    }

    fn announce_parking(&mut self, place: Place) {
        let lane = self.lane(place);
        let is_first = |parked: &&Parked| parked.offset == lane.watermark();
        if let Some(parked) = lane.parked.as_ref().filter(|_| !lane.parked_announced).filter(is_first).cloned() {
            lane.parked_announced = true;
            self.notices.push_back(Notice::Parked(parked));
        }
    }
}
