//! One assigned partition: its messages from the watermark up, and their ordering units.

use std::collections::VecDeque;
use std::time::Instant;

use foldhash::HashMap;

use super::Start;
use super::verdict::{Failure, Grave, Hold, Output, Parked, Place, Ticket};
use crate::model::cluster::Part;
use crate::model::envelope;
use crate::model::finished::{self, Finished};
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
    /// It was in a batch that failed, and goes in no other.
    pub is_alone: bool,
    pub hold: Hold,
    /// Set when only its copy remains to be done.
    pub death: Option<Box<(Grave, Failure)>>,
    unit: Option<u64>,
    /// The next message of its unit, which waits for this one.
    pub successor: Option<u64>,
}

struct Slot {
    offset: i64,
    work: Option<Work>,
    /// They wait for the watermark, so that a transaction holds them only together with their source's offset.
    outputs: Box<[Output]>,
    is_held: bool,
}

/// Messages are numbered by arrival, because offsets have gaps.
pub struct Lane {
    part: Part,
    pub epoch: u64,
    slots: VecDeque<Slot>,
    pub first_serial: u64,
    /// The last message of each unit that has any.
    unit_tails: HashMap<u64, u64>,
    /// What an earlier owner finished above its commit.
    inherited: Finished,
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
    /// The part of the cost that is outputs.
    pub output_cost: usize,
    /// Messages from this serial on are never delivered. It only falls.
    pub fence: u64,
    /// One past the highest serial that was ever delivered.
    pub started: u64,
    /// When a draining lane stops delivering altogether.
    pub drain_until: Option<Instant>,
    pub ready: usize,
    pub busy: usize,
    pub unsettled: usize,
    pub parked: Option<Parked>,
    pub parked_announced: bool,
    pub committed: Option<i64>,
    /// Settlements that the next commit will record.
    pub uncommitted: u64,
    /// The offset of the commit that is out, and the settlements that it records.
    pub committing: Option<(i64, u64)>,
}

impl Lane {
    pub fn new(part: Part, epoch: u64, Start { offset, must_commit, end, finished }: Start) -> Self {
        Self {
            part,
            epoch,
            slots: VecDeque::new(),
            first_serial: 0,
            unit_tails: HashMap::default(),
            inherited: finished,
            next_offset: offset,
            end,
            // Past the end, only a fetch can tell another member's progress from an offset that is out of range.
            reached_end: end == Some(offset),
            caught_up: false,
            spilled: false,
            paused: false,
            cost: 0,
            output_cost: 0,
            fence: u64::MAX,
            started: 0,
            drain_until: None,
            ready: 0,
            busy: 0,
            unsettled: 0,
            parked: None,
            parked_announced: false,
            committed: (!must_commit).then_some(offset),
            uncommitted: 0,
            committing: None,
        }
    }

    pub fn place(&self, serial: u64) -> Place {
        Place { part: self.part, epoch: self.epoch, serial }
    }

    pub fn next_serial(&self) -> u64 {
        self.first_serial + self.slots.len() as u64
    }

    /// The offset below which everything is settled.
    pub fn watermark(&self) -> i64 {
        self.slots.front().map_or(self.next_offset, |slot| slot.offset)
    }

    pub fn was_finished(&self, offset: i64) -> bool {
        let next = self.inherited.get(self.inherited.partition_point(|range| range.end <= offset));
        next.is_some_and(|range| range.contains(&offset))
    }

    /// What is settled above the watermark. A message whose outputs still wait is not finished.
    pub fn finished(&self) -> Finished {
        let delivered = self.slots.iter().take(self.started.saturating_sub(self.first_serial) as usize);
        let (mut ranges, mut follows_finished) = (Finished::new(), false);
        for slot in delivered {
            let is_finished = slot.work.is_none() && !slot.is_held;
            match ranges.last_mut() {
                // Offsets between two of them hold nothing for this group.
                Some(last) if is_finished && follows_finished => last.end = slot.offset + 1,
                _ if is_finished => ranges.push(slot.offset..slot.offset + 1),
                _ => {}
            }
            follows_finished = is_finished;
        }
        ranges.extend(self.inherited.iter().map(|range| range.start.max(self.watermark())..range.end));
        ranges.sort_by_key(|range| range.start);
        let mut merged = Finished::new();
        ranges.into_iter().for_each(|range| finished::add(&mut merged, range));
        merged
    }

    /// Whether it will take no more records.
    pub fn is_closed(&self) -> bool {
        self.reached_end || self.fence != u64::MAX
    }

    /// Whether every message that may be delivered is settled.
    pub fn is_settled(&self) -> bool {
        self.busy == 0 && self.first_serial >= self.fence.min(self.next_serial())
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
            is_alone: false,
            hold: Hold::Queued,
            death: None,
            unit,
            successor: None,
        };
        self.cost += SLOT_COST + work.body.memory();
        self.unsettled += 1;
        self.slots.push_back(Slot { offset: record.offset, work: Some(work), outputs: Box::default(), is_held: false });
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
        let (partition, body) = (self.part.partition, work.body.view());
        (Record { partition, offset: slot.offset, timestamp: work.timestamp, body }, work)
    }

    /// Keeps a delivery's outputs until the watermark passes it. None of its messages counts as finished before that.
    pub fn hold_back(&mut self, ticket: &Ticket, outputs: Vec<Output>) {
        let cost = Output::cost(&outputs);
        (self.cost, self.output_cost) = (self.cost + cost, self.output_cost + cost);
        ticket.serials().for_each(|serial| self.slot(serial).is_held = true);
        self.slot(ticket.place.serial).outputs = outputs.into();
    }

    /// Behind a parked message they would wait for ever. Says what they cost.
    pub fn drop_outputs_above(&mut self, serial: u64) -> usize {
        let above = self.slots.iter_mut().skip((serial - self.first_serial) as usize);
        let cost = above.map(|slot| Output::cost(&std::mem::take(&mut slot.outputs))).sum();
        (self.cost, self.output_cost) = (self.cost - cost, self.output_cost - cost);
        cost
    }

    /// Returns the message that was waiting for this one.
    pub fn settle(&mut self, serial: u64) -> Option<u64> {
        let slot = self.slot(serial);
        let (work, is_finished) = (slot.work.take()?, !slot.is_held);
        self.cost -= work.body.memory();
        self.unsettled -= 1;
        self.uncommitted += u64::from(is_finished);
        if let (Some(unit), None) = (work.unit, work.successor) {
            self.unit_tails.remove(&unit);
        }
        work.successor
    }

    /// Moves the watermark as far as it goes.
    pub fn release(&mut self, released: &mut Vec<Output>) {
        while let Some(Slot { outputs, is_held, .. }) = self.slots.pop_front_if(|slot| slot.work.is_none()) {
            self.first_serial += 1;
            self.cost -= SLOT_COST;
            if is_held {
                let cost = Output::cost(&outputs);
                (self.cost, self.output_cost) = (self.cost - cost, self.output_cost - cost);
                self.uncommitted += 1;
                released.extend(outputs);
            }
        }
        if self.slots.capacity() > 64 + 8 * self.slots.len() {
            // Otherwise each of many partitions would keep the memory of its own busiest moment.
            self.slots.shrink_to(2 * self.slots.len());
            self.unit_tails.shrink_to(2 * self.slots.len());
        }
    }

    pub fn held_back(&self) -> usize {
        self.slots.iter().filter(|slot| slot.is_held).count()
    }

    /// The messages that were taken in and that no commit has recorded.
    pub fn unrecorded(&self) -> u64 {
        let waiting = self.slots.iter().filter(|slot| slot.work.is_some() || slot.is_held).count();
        waiting as u64 + self.uncommitted + self.committing.map_or(0, |(_, settlements)| settlements)
    }

    /// Gives back the messages that were never delivered, and says how many. The lane must be fenced.
    pub fn drop_unstarted(&mut self) -> usize {
        let before = self.unsettled;
        while self.next_serial() > self.started
            && let Some(slot) = self.slots.pop_back()
        {
            self.cost -= SLOT_COST + slot.work.map_or(0, |work| work.body.memory());
            self.next_offset = slot.offset;
            self.unsettled -= 1;
        }
        before - self.unsettled
    }
}
