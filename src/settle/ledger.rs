//! Numbers the deliveries that are out, so that a reply can name one, and only the first reply counts.

use std::collections::{BTreeMap, VecDeque};

/// How many answered entries may lie behind an unanswered one before that is set aside.
const SLACK: usize = 1024;

pub struct Ledger<T> {
    /// By the order of sending. The first is always unanswered.
    entries: VecDeque<Option<T>>,
    first_number: u64,
    /// Older ones, so that a delivery that hangs does not keep a place for each that came after it.
    stragglers: BTreeMap<u64, T>,
    unanswered: usize,
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), first_number: 0, stragglers: BTreeMap::new(), unanswered: 0 }
    }
}

impl<T> Ledger<T> {
    /// The number that the next entry gets.
    pub fn next_number(&self) -> u64 {
        self.first_number + self.entries.len() as u64
    }

    pub fn push(&mut self, entry: T) {
        self.entries.push_back(Some(entry));
        self.unanswered += 1;
    }

    /// `None` for a number that is answered already or was never given out.
    pub fn take(&mut self, number: u64) -> Option<T> {
        let entry = match number.checked_sub(self.first_number) {
            Some(index) => self.entries.get_mut(index as usize)?.take(),
            None => self.stragglers.remove(&number),
        }?;
        self.unanswered -= 1;
        while self
            .entries
            .front()
            .is_some_and(|first| first.is_none() || self.entries.len() > SLACK + 2 * self.unanswered)
        {
            self.stragglers.extend(self.entries.pop_front().flatten().map(|entry| (self.first_number, entry)));
            self.first_number += 1;
        }
        Some(entry)
    }

    pub fn oldest(&self) -> Option<u64> {
        self.stragglers.keys().next().copied().or((self.unanswered > 0).then_some(self.first_number))
    }

    pub fn unanswered(&self) -> usize {
        self.unanswered
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.stragglers.values().chain(self.entries.iter().flatten())
    }

    pub fn into_unanswered(self) -> impl Iterator<Item = T> {
        self.stragglers.into_values().chain(self.entries.into_iter().flatten())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_that_hangs_stays_the_oldest_and_costs_nothing_more() {
        let mut ledger = Ledger::default();
        ledger.push(0);
        for number in 1..100_000 {
            ledger.push(number);
            assert_eq!((ledger.take(number), ledger.take(number), ledger.oldest()), (Some(number), None, Some(0)));
        }
        assert!(ledger.entries.capacity() < 4 * SLACK);
        assert_eq!((ledger.take(0), ledger.take(0), ledger.oldest()), (Some(0), None, None));
    }
}
