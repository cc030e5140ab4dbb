//! The pace that `--rate` sets.

use std::time::{Duration, Instant};

/// How far a paced stream may catch up after a stall.
const BURST: Duration = Duration::from_millis(20);

/// When the next message may go, after one that was `due` has gone `now`.
pub fn due_after(due: Instant, now: Instant, interval: Duration) -> Instant {
    due.max(now.checked_sub(BURST).unwrap_or(now)) + interval
}
