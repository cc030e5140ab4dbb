//! Numbers the deliveries that are out, so that a reply can name one, and only the first reply counts.

use std::collections::VecDeque;

pub struct Ledger<T> {
    /// By the order of sending. The first is always unanswered.
    entries: VecDeque<Option<T>>,
    first_number: u64,
    unanswered: usize,
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Self { entries: VecDeque::new(), first_number: 0, unanswered: 0 }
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
        let entry = self.entries.get_mut(number.checked_sub(self.first_number)? as usize)?.take()?;
        self.unanswered -= 1;
        while self.entries.pop_front_if(|entry| entry.is_none()).is_some() {
            self.first_number += 1;
        }
        Some(entry)
    }

    pub fn oldest(&self) -> Option<u64> {
        (self.unanswered > 0).then_some(self.first_number)
    }

    pub fn unanswered(&self) -> usize {
        self.unanswered
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().flatten()
    }

    pub fn into_unanswered(self) -> impl Iterator<Item = T> {
        self.entries.into_iter().flatten()
    }
}
