//! Drivers: threads, channels, signals and the clock. They connect the decisions to Kafka and to handlers.

pub mod change;
mod codecs;
pub mod consume;
pub mod control;
pub mod doctor;
mod durable;
pub mod inspect;
pub mod live;
mod metrics;
pub mod publish;
mod publisher;
pub mod read;
pub mod reconcile;
mod replay;
pub mod replay_state;
mod rotation;
mod search;
mod sieve;
mod signals;
pub mod status;

use std::sync::Arc;
use std::task::{Wake, Waker};
use std::thread::{self, Thread};

pub use crate::kafka::{MockCluster, client_knows, refused_properties};
pub use codecs::Codecs;
pub use durable::create_private;
pub use rotation::Rotation;
pub use search::Waits;
pub use sieve::Sieve;
pub use signals::Signals;

use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// Ends the calling thread's `thread::park`.
pub fn unparker() -> Waker {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    Arc::new(Unpark(thread::current())).into()
}

fn runtime() -> Result<tokio::runtime::Runtime> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Error::new(Code::SystemFailure, format!("cannot start the runtime: {error}")))
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<()> {
    let started = thread::Builder::new().name(name.to_owned()).spawn(work);
    started.map(drop).map_err(Error::no_thread)
}

fn unix_millis() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
