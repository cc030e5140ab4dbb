//! Keeps a broken handler from emptying a topic into its dead-letter topic.

use std::time::{Duration, Instant};

const LOSSES_IN_A_ROW: u32 = 10;
const FIRST_PROBE_DELAY: Duration = Duration::from_millis(100);
const LONGEST_PROBE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Breaker {
    enabled: bool,
    losses: u32,
    /// Set while it is open.
    next_probe: Option<Instant>,
}

impl Breaker {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, losses: 0, next_probe: None }
    }

    pub fn is_open(&self) -> bool {
        self.next_probe.is_some()
    }

    pub fn next_probe(&self) -> Option<Instant> {
        self.next_probe
    }

    /// Returns true if this opened it.
    pub fn handle_loss(&mut self, now: Instant) -> bool {
        self.losses = self.losses.saturating_add(1);
        let opens = self.enabled && self.losses == LOSSES_IN_A_ROW;
        if opens {
            self.next_probe = Some(now + FIRST_PROBE_DELAY);
        }
        opens
    }

    /// Returns true if this closed it.
    pub fn handle_ack(&mut self) -> bool {
        self.losses = 0;
        self.next_probe.take().is_some()
    }

    /// While it is open, deliveries go out one at a time, with a pause between them.
    pub fn admit(&mut self, in_flight: usize, now: Instant, longest_retry: Duration) -> bool {
        let Some(next_probe) = &mut self.next_probe else { return true };
        let admitted = in_flight == 0 && *next_probe <= now;
        if admitted {
            *next_probe = now + longest_retry.min(LONGEST_PROBE_INTERVAL);
        }
        admitted
    }
}
