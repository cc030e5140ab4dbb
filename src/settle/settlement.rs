//! What a verdict leads to: an acknowledgement, a wait, a copy or a parked partition.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::lane::Lane;
use super::verdict::Place;
use super::{Engine, Failure, Grave, Notice, Parked, Postage, Ticket, Verdict};

/// Each crash cuts the company of its suspects by this factor, so few crashes find the culprit.
const CROWD_DIVISOR: usize = 32;

impl Engine {
    pub fn handle_verdict(&mut self, ticket: Ticket, verdict: Verdict, now: Instant) {
        self.in_flight -= 1;
        self.crowd.release(&ticket);
        let Some(place) = self.redeem(ticket) else { return };
        match verdict {
            Verdict::Ack => {
                self.tally.acknowledged += 1;
                if self.breaker.handle_ack() {
                    self.notices.push_back(Notice::BreakerClosed);
                }
                self.settle(place);
            }
            Verdict::Discard => {
                self.tally.discarded += 1;
                self.settle(place);
            }
            Verdict::DeadLetter(failure) => self.bury(place, Grave::DeadLetter, failure),
            Verdict::Unavailable { failure, after } => self.wait_for_free(place, failure, after, now),
            Verdict::Retry { failure, .. } | Verdict::Undecodable(failure) if self.breaker.is_open() => {
                self.wait_for_free(place, failure, None, now);
            }
            Verdict::Undecodable(failure) => self.give_up(place, Grave::Quarantine, failure, now),
            Verdict::Retry { failure, after } => {
                let max_attempts = self.policy.retry.max_attempts;
                let work = self.lane(place).work(place.serial);
                match work.attempt {
                    Some(attempt) if attempt < max_attempts => {
                        work.attempt = Some(attempt + 1);
                        self.tally.retries += 1;
                        let delay = after.unwrap_or_else(|| self.backoff(attempt));
                        self.wait(place, attempt, failure, delay, now);
                    }
                    _ => self.give_up(place, Grave::DeadLetter, failure, now),
                }
            }
            Verdict::Interrupted { suspects } => {
                if let Some(suspects) = suspects {
                    self.lane(place).work(place.serial).crowd = Some((suspects / CROWD_DIVISOR).max(1) as u32);
                }
                self.make_ready(place);
            }
        }
    }

    pub fn handle_letter(&mut self, ticket: Ticket, result: Postage, now: Instant) {
        let Some(place) = self.redeem(ticket) else { return };
        let lane = self.lane(place);
        let (record, work) = lane.record(place.serial);
        let (offset, Some((grave, failure))) = (record.offset, work.death.as_deref().cloned()) else { return };
        match result {
            Postage::Confirmed => {
                match grave {
                    Grave::DeadLetter => self.tally.dead_lettered += 1,
                    Grave::Quarantine => self.tally.quarantined += 1,
                }
                self.notices.push_back(Notice::Buried { partition: place.partition, offset, grave, failure });
                self.settle(place);
            }
            Postage::Impossible(copy_failure) => self.park(place, failure, Some(copy_failure)),
            Postage::Unconfirmed(copy_failure) => self.wait_for_free(place, copy_failure, None, now),
        }
    }

    /// Takes a ticket back. One from an earlier assignment is counted and goes no further.
    fn redeem(&mut self, Ticket { place, .. }: Ticket) -> Option<Place> {
        if let Some(lane) = self.lanes.get_mut(&place.partition).filter(|lane| lane.epoch == place.epoch) {
            lane.busy -= 1;
            return Some(place);
        }
        self.tally.stale += 1;
        self.stale_tickets.entry(place.partition).and_modify(|count| *count -= 1);
        self.stale_tickets.retain(|_, count| *count > 0);
        None
    }

    fn lane(&mut self, place: Place) -> &mut Lane {
        self.lanes.get_mut(&place.partition).expect("a redeemed ticket has a lane")
    }

    fn settle(&mut self, place: Place) {
        let lane = self.lane(place);
        let cost_before = lane.cost;
        let successor = lane.settle(place.serial);
        let (freed, is_parked) = (cost_before - lane.cost, lane.parked.is_some());
        self.buffered -= freed;
        if let Some(serial) = successor {
            self.make_ready(Place { serial, ..place });
        }
        if is_parked {
            self.announce_parking(place);
        }
    }

    /// Exponential, capped, with full jitter.
    fn backoff(&mut self, failures: u32) -> Duration {
        let retry = self.policy.retry;
        let ceiling = retry.initial.saturating_mul(2u32.saturating_pow(failures.saturating_sub(1))).min(retry.max);
        ceiling.mul_f64(self.random.f64())
    }

    fn wait_for_free(&mut self, place: Place, failure: Failure, after: Option<Duration>, now: Instant) {
        let work = self.lane(place).work(place.serial);
        work.waits = work.waits.saturating_add(1);
        let (attempt, waits) = (work.attempt.unwrap_or(1), work.waits);
        let delay = after.unwrap_or_else(|| self.backoff(waits));
        self.wait(place, attempt, failure, delay, now);
    }

    fn wait(&mut self, place: Place, attempt: u32, failure: Failure, delay: Duration, now: Instant) {
        let offset = self.lane(place).record(place.serial).0.offset;
        self.timers.push(Reverse((now + delay, place)));
        self.notices.push_back(Notice::Waiting { partition: place.partition, offset, attempt, failure, delay });
    }

    fn has(&self, grave: Grave) -> bool {
        match grave {
            Grave::DeadLetter => self.policy.has_dead_letter,
            Grave::Quarantine => self.policy.has_quarantine,
        }
    }

    /// Unlike a handler's own dead-letter verdict, this counts towards the breaker.
    fn give_up(&mut self, place: Place, grave: Grave, failure: Failure, now: Instant) {
        if self.has(grave) && self.breaker.handle_loss(now) {
            self.notices.push_back(Notice::BreakerOpened);
        }
        self.bury(place, grave, failure);
    }

    fn bury(&mut self, place: Place, grave: Grave, failure: Failure) {
        if !self.has(grave) {
            return self.park(place, failure, None);
        }
        let work = self.lane(place).work(place.serial);
        (work.death, work.waits) = (Some(Box::new((grave, failure))), 0);
        self.queue_letter(place);
    }

    /// Earlier messages go on, so that the watermark comes to rest exactly at the parked one.
    fn park(&mut self, place: Place, failure: Failure, copy_failure: Option<Failure>) {
        let lane = self.lane(place);
        let offset = lane.record(place.serial).0.offset;
        if lane.parked.as_ref().is_none_or(|parked| offset < parked.offset) {
            lane.parked = Some(Parked { partition: place.partition, offset, failure, copy_failure });
        }
        self.fence(place.partition, place.serial);
        self.announce_parking(place);
    }

    fn announce_parking(&mut self, place: Place) {
        let lane = self.lane(place);
        if let Some(parked) =
            lane.parked.as_ref().filter(|parked| !lane.parked_announced && parked.offset == lane.watermark()).cloned()
        {
            lane.parked_announced = true;
            self.notices.push_back(Notice::Parked(parked));
        }
    }
}
