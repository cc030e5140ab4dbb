//! Message ids: version 7 UUIDs that count up from a random start.

use uuid::Builder;
use uuid::fmt::Hyphenated;

pub struct Ids {
    counter: u128,
    text: [u8; Hyphenated::LENGTH],
}

impl Ids {
    /// `random` must come from the operating system, since it alone keeps two processes apart.
    pub fn new(random: u128) -> Self {
        Self { counter: random, text: [0; Hyphenated::LENGTH] }
    }

    pub fn next(&mut self, unix_millis: u64) -> &str {
        self.counter = self.counter.wrapping_add(1);
        let [_, _, _, _, _, _, tail @ ..] = self.counter.to_be_bytes();
        Builder::from_unix_timestamp_millis(unix_millis, &tail).into_uuid().hyphenated().encode_lower(&mut self.text)
    }
}
