//! Counts SIGINT and SIGTERM: the first asks for a drain, the second to leave at once.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Waker;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// A run that has not left this long after the second signal is blocked, and the next one kills it.
const STUCK: Duration = Duration::from_secs(5);

#[derive(Clone, Default)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn watch(waker: &Waker) -> Result<Self> {
        let mut incoming = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).map_err(failed)?;
        let (signals, waker) = (Self::default(), waker.clone());
        let count = signals.0.clone();
        super::spawn("signals", move || {
            let mut second = None;
            for signal in incoming.forever() {
                if count.fetch_add(1, Ordering::Relaxed) > 0
                    && second.get_or_insert_with(Instant::now).elapsed() > STUCK
                {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                waker.wake_by_ref();
            }
        })?;
        Ok(signals)
    }

    /// A terminal that has gone sends SIGHUP too. Where `ends_with_terminal` is set, that one counts as SIGTERM.
    pub fn on_hang_up(ends_with_terminal: bool, action: impl Fn() + Send + 'static) -> Result<()> {
        let mut incoming = signal_hook::iterator::Signals::new([SIGHUP]).map_err(failed)?;
        let had_terminal = ends_with_terminal && io::stderr().is_terminal();
        super::spawn("hang-ups", move || {
            for _ in incoming.forever() {
                if had_terminal && !io::stderr().is_terminal() {
                    let _ = signal_hook::low_level::raise(SIGTERM);
                } else {
                    action();
                }
            }
        })
    }

    /// A dropped connection must not end a run before it has accounted for what it sent.
    pub fn outlive_terminal() -> Result<()> {
        signal_hook::flag::register(SIGHUP, Arc::default()).map(drop).map_err(failed)
    }

    pub fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

fn failed(error: std::io::Error) -> Error {
    Error::new(Code::SystemFailure, format!("cannot watch for signals: {error}"))
}
