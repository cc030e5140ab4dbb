//! One assigned partition: its messages from the watermark up, and their ordering units.

use std::collections::VecDeque;
use std::time::Instant;

use foldhash::HashMap;

use super::verdict::{Failure, Grave, Parked, Place};
use crate::model::envelope;
use crate::model::record::{OwnedBody, Record};

/// What a message costs beyond its bytes, which also bounds their count.
const SLOT_COST: usize = 128;

/// An unsettled message.
pub struct Work {
    timestamp: i64,
    body: OwnedBody,
    /// `None` if the attempt header cannot be read.
    pub attempt: Option<u32>,
    /// Waits that spent no attempt, which lengthen the backoff all the same.
    pub waits: u32,
    /// The most deliveries that may be in flight with this one, once it is suspected of killing a worker.
    pub crowd: Option<u32>,
    /// Set when only its copy remains to be done.
    pub death: Option<Box<(Grave, Failure)>>,
    unit: Option<u64>,
    /// The next message of its unit, which waits for this one.
    successor: Option<u64>,
}

struct Slot {
    offset: i64,
    work: Option<Work>,
}

/// Messages are numbered by arrival, because offsets have gaps.
pub struct Lane {
    partition: i32,
    pub epoch: u64,
    slots: VecDeque<Slot>,
    first_serial: u64,
    /// The last message of each unit that has any.
    unit_tails: HashMap<u64, u64>,
    /// Everything below this offset has been taken in.
    pub next_offset: i64,
    /// Where a run that exits at the end stops.
    pub end: Option<i64>,
    pub reached_end: bool,
    pub caught_up: bool,
    /// A record was turned away, so fetching must go back to `next_offset`.
    pub spilled: bool,
    pub paused: bool,
    pub cost: usize,
    /// Messages from this serial on are never delivered. It only falls.
    pub fence: u64,
    /// One past the highest serial that was ever delivered.
    pub started: u64,
    /// When a draining lane stops delivering altogether.
    pub drain_until: Option<Instant>,
    pub ready: usize,
    pub busy: usize,
    pub parked: Option<Parked>,
    pub parked_announced: bool,
    pub committed: Option<i64>,
    pub committing: Option<i64>,
}

impl Lane {
    pub fn new(partition: i32, epoch: u64, offset: i64, committed: Option<i64>, end: Option<i64>) -> Self {
        Self {
            partition,
            epoch,
            slots: VecDeque::new(),
            first_serial: 0,
            unit_tails: HashMap::default(),
            next_offset: offset,
            end,
            // Past the end, only a fetch can tell another member's progress from an offset that is out of range.
            reached_end: end == Some(offset),
            caught_up: false,
            spilled: false,
            paused: false,
            cost: 0,
            fence: u64::MAX,
            started: 0,
            drain_until: None,
            ready: 0,
            busy: 0,
            parked: None,
            parked_announced: false,
            committed,
            committing: None,
        }
    }

    pub fn place(&self, serial: u64) -> Place {
        Place { partition: self.partition, epoch: self.epoch, serial }
    }

    fn next_serial(&self) -> u64 {
        self.first_serial + self.slots.len() as u64
    }

    /// The offset below which everything is settled.
    pub fn watermark(&self) -> i64 {
        self.slots.front().map_or(self.next_offset, |slot| slot.offset)
    }

    /// Whether it will take no more records.
    pub fn is_closed(&self) -> bool {
        self.reached_end || self.fence != u64::MAX
    }

    /// Whether every message that may be delivered is settled.
    pub fn is_settled(&self) -> bool {
        self.busy == 0 && self.first_serial >= self.fence.min(self.next_serial())
    }

    pub fn unsettled(&self) -> u64 {
        self.slots.iter().filter(|slot| slot.work.is_some()).count() as u64
    }

    /// Takes a record in, and returns its serial if nothing of its unit is ahead of it.
    pub fn push(&mut self, record: &Record<'_>, unit: Option<u64>) -> Option<u64> {
        let serial = self.next_serial();
        let work = Work {
            timestamp: record.timestamp,
            body: record.body.into(),
            attempt: envelope::attempt(record.body.headers),
            waits: 0,
            crowd: None,
            death: None,
            unit,
            successor: None,
        };
        self.cost += SLOT_COST + work.body.memory();
        self.slots.push_back(Slot { offset: record.offset, work: Some(work) });
        self.next_offset = record.offset + 1;
        match unit.and_then(|unit| self.unit_tails.insert(unit, serial)) {
            Some(predecessor) => {
                self.work(predecessor).successor = Some(serial);
                None
            }
            None => Some(serial),
        }
    }

    fn slot(&mut self, serial: u64) -> &mut Slot {
        &mut self.slots[(serial - self.first_serial) as usize]
    }

    pub fn work(&mut self, serial: u64) -> &mut Work {
        self.slot(serial).work.as_mut().expect("only a ticket settles a message, and there is one at a time")
    }

    pub fn record(&self, serial: u64) -> (Record<'_>, &Work) {
        let slot = &self.slots[(serial - self.first_serial) as usize];
        let work = slot.work.as_ref().expect("only a ticket settles a message, and there is one at a time");
        (
            Record {
                partition: self.partition,
                offset: slot.offset,
                timestamp: work.timestamp,
                body: work.body.view(),
            },
            work,
        )
    }

    /// Moves the watermark as far as it goes, and returns the message that was waiting for this one.
    pub fn settle(&mut self, serial: u64) -> Option<u64> {
        let work = self.slot(serial).work.take()?;
        self.cost -= work.body.memory();
        if let (Some(unit), None) = (work.unit, work.successor) {
            self.unit_tails.remove(&unit);
        }
        while self.slots.pop_front_if(|slot| slot.work.is_none()).is_some() {
            self.first_serial += 1;
            self.cost -= SLOT_COST;
        }
        if self.slots.capacity() > 64 + 8 * self.slots.len() {
            // Otherwise each of many partitions would keep the memory of its own busiest moment.
            self.slots.shrink_to(2 * self.slots.len());
            self.unit_tails.shrink_to(2 * self.slots.len());
        }
        work.successor
    }

    /// Gives back the messages that were never delivered, and says how many. The lane must be fenced.
    pub fn drop_unstarted(&mut self) -> u64 {
        let mut dropped = 0;
        while self.next_serial() > self.started
            && let Some(slot) = self.slots.pop_back()
        {
            self.cost -= SLOT_COST + slot.work.map_or(0, |work| work.body.memory());
            self.next_offset = slot.offset;
            dropped += 1;
        }
        dropped
    }
}
