//! Says now and then how far a long scan has come.

use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(5);
/// The clock costs about as much as a record does.
const STEPS_PER_LOOK: u64 = 16;

pub struct Narrator {
    offsets: u64,
    steps: u64,
    last_told: Instant,
}

impl Narrator {
    pub fn new(offsets: u64) -> Self {
        Self { offsets, steps: 0, last_told: Instant::now() }
    }

    pub fn step(&mut self, topic: &str, offsets_left: impl FnOnce() -> u64) {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_LOOK) && self.last_told.elapsed() >= INTERVAL {
            self.last_told = Instant::now();
            log::info!("`{topic}`: {} of {} offsets done", self.offsets.saturating_sub(offsets_left()), self.offsets);
        }
    }
}
