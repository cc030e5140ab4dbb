//! The messages between their call and their receipt, in the order of the calls.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Message;
use crate::model::outcome::Outcome;

const MAX_MESSAGES: usize = 30_000;
const MAX_BYTES: usize = 8 << 20;
/// The client sends a request for each partition, so above this many the usual window leaves each request too little.
const MANY_PARTITIONS: usize = 100;
/// Under a backlog the window still empties for a moment, each time that its oldest message is confirmed.
const BACKLOG_MEMORY: Duration = Duration::from_millis(250);

pub enum Content {
    Message(Message),
    /// Input that never became a message, unless it was too large to keep.
    Unparsed(Option<Box<[u8]>>),
}

impl Content {
    pub fn message(&self) -> Option<&Message> {
        if let Self::Message(message) = self { Some(message) } else { None }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Message(message) => message.body.memory(),
            Self::Unparsed(input) => input.as_deref().map_or(0, <[u8]>::len),
        }
    }
}

/// An entry is its message's permit: it is taken by `push` and given back by `pop`, once.
pub struct Entry<T> {
    pub tag: T,
    pub content: Content,
    deadline: Instant,
    outcome: Option<Outcome>,
}

pub struct Window<T> {
    entries: VecDeque<Entry<T>>,
    first_serial: u64,
    bytes: usize,
    /// Entries since the last `take_admitted`.
    pushed: u64,
    scale: usize,
    backlog_until: Option<Instant>,
}

impl<T> Default for Window<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), first_serial: 0, bytes: 0, pushed: 0, scale: 1, backlog_until: None }
    }
}

impl<T> Window<T> {
    /// The last message may overshoot the bytes, so that one of any permitted size can pass.
    pub fn has_room(&self) -> bool {
        self.entries.len() < self.scale * MAX_MESSAGES && self.bytes < self.scale * MAX_BYTES
    }

    /// Whether messages come faster than the brokers take them.
    pub fn has_backlog(&mut self, now: Instant) -> bool {
        if self.entries.len() > MAX_MESSAGES / 2 || self.bytes > MAX_BYTES / 2 {
            self.backlog_until = Some(now + BACKLOG_MEMORY);
        }
        self.backlog_until.is_some_and(|until| now < until)
    }

    /// It never shrinks, so room that a caller was promised stays.
    pub fn widen_for(&mut self, partitions: usize) {
        if partitions > MANY_PARTITIONS {
            self.scale = 2;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The serial numbers of the messages that it holds.
    pub fn serials(&self) -> Range<u64> {
        self.first_serial..self.first_serial + self.entries.len() as u64
    }

    /// The serial numbers of the entries since the last call.
    pub fn take_admitted(&mut self) -> Range<u64> {
        let Range { start, end } = self.serials();
        start.max(end - std::mem::take(&mut self.pushed))..end
    }

    /// The message, unless it has its outcome.
    pub fn unresolved(&self, serial: u64) -> Option<&Message> {
        let entry = self.entries.get(serial.checked_sub(self.first_serial)? as usize)?;
        entry.content.message().filter(|_| entry.outcome.is_none())
    }

    fn entry(&mut self, serial: u64) -> Option<&mut Entry<T>> {
        self.entries.get_mut(serial.checked_sub(self.first_serial)? as usize)
    }

    pub fn postpone(&mut self, serial: u64, by: Duration) {
        self.entry(serial).into_iter().for_each(|entry| entry.deadline += by);
    }

    /// With no outcome, the message is admitted. A deadline counts only once the entries before it are out.
    pub fn push(&mut self, tag: T, content: Content, deadline: Instant, outcome: Option<Outcome>) {
        self.bytes += content.memory();
        self.pushed += 1;
        self.entries.push_back(Entry { tag, content, deadline, outcome });
    }

    /// A report on a message whose receipt is already out is dropped.
    pub fn resolve(&mut self, serial: u64, outcome: Outcome) {
        if let Some(entry) = self.entry(serial) {
            entry.outcome.get_or_insert(outcome);
        }
    }

    /// Stops waiting for every message that is in the client's hands.
    pub fn abandon(&mut self, cause: &str) {
        let outcome = Outcome::unknown(cause);
        for entry in &mut self.entries {
            entry.outcome.get_or_insert_with(|| outcome.clone());
        }
    }

    /// The oldest message, once its outcome is known or its deadline has passed.
    pub fn pop(&mut self, now: Instant) -> Option<(Entry<T>, Outcome)> {
        let mut entry = self.entries.pop_front_if(|entry| entry.outcome.is_some() || entry.deadline <= now)?;
        self.first_serial += 1;
        self.bytes -= entry.content.memory();
        let outcome = entry.outcome.take().unwrap_or_else(Outcome::deadline_exceeded);
        Some((entry, outcome))
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.entries.front().map(|entry| entry.deadline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::outcome::Stored;
    use crate::model::record::Body;

    fn message(size: usize) -> Content {
        let value = vec![0; size];
        Content::Message(Message {
            route: 0,
            body: Body { value: Some(&value), ..Body::default() }.into(),
            forms: Default::default(),
            partition: None,
            timestamp: None,
        })
    }

    const CONFIRMED: Outcome = Outcome::Confirmed { partition: 0, offset: 0, evidence: Stored::Replicated };

    #[test]
    fn receipts_keep_the_order_of_the_calls_and_silence_is_ambiguous() {
        let (start, mut window) = (Instant::now(), Window::default());
        let deadline = start + Duration::from_secs(1);
        window.push("first", message(1), deadline, None);
        window.push("second", message(1), deadline, None);
        window.resolve(1, CONFIRMED);
        assert!(window.pop(start).is_none());
        let (first, outcome) = window.pop(deadline).unwrap();
        assert_eq!((first.tag, outcome.name()), ("first", "ambiguous"));
        window.resolve(0, Outcome::unknown("late"));
        let (second, outcome) = window.pop(deadline).unwrap();
        assert_eq!((second.tag, outcome), ("second", CONFIRMED));
    }

    #[test]
    fn room_is_bounded_in_count_and_in_bytes_and_comes_back() {
        let cases = [(6, 0, MAX_MESSAGES), (6, MAX_BYTES / 2, 2), (6, 2 * MAX_BYTES, 1), (5000, 0, 2 * MAX_MESSAGES)];
        for (partitions, size, fits) in cases {
            let (now, mut window) = (Instant::now(), Window::default());
            window.widen_for(partitions);
            while window.has_room() {
                window.push((), message(size), now, None);
            }
            assert_eq!(std::iter::from_fn(|| window.pop(now)).count(), fits);
            assert_eq!((window.bytes, window.has_room()), (0, true));
        }
    }
}
