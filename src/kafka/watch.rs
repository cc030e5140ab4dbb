//! What a client tells only its log. The lines' wording is no interface, so each has a test against a broker.

use std::ffi::{c_char, c_int};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::RD_KAFKA_RESP_ERR_OUT_OF_ORDER_SEQUENCE_NUMBER;

use super::queue::text;

#[derive(Default)]
pub(super) struct Watch {
    guards_sequences: bool,
    has_met_two_clusters: AtomicBool,
    has_written: AtomicBool,
    may_have_retried: AtomicBool,
    has_renumbered_retry: AtomicBool,
}

impl Watch {
    pub fn new(guards_sequences: bool) -> Self {
        Self { guards_sequences, ..Self::default() }
    }

    /// The client goes on with the second.
    pub fn has_met_two_clusters(&self) -> bool {
        self.has_met_two_clusters.load(SeqCst)
    }

    /// After a refusal the client numbers its messages anew, so a broker takes a retry for a new message.
    pub fn has_renumbered_retry(&self) -> bool {
        self.has_renumbered_retry.load(SeqCst)
    }
}

/// Runs on the thread that logs, before that thread goes on. The client's opaque must be a [`Watch`].
pub(super) unsafe extern "C" fn on_log(
    client: *const sys::rd_kafka_t,
    _: c_int,
    facility: *const c_char,
    line: *const c_char,
) {
    // SAFETY: both strings live for the call, and the watch outlives its client.
    let (facility, line, watch) = unsafe {
        let watch = (!client.is_null()).then(|| &*sys::rd_kafka_opaque(client).cast::<Watch>());
        (text(facility), text(line), watch)
    };
    log::debug!("{facility}: {line}");
    let Some(watch) = watch else { return };
    match &*facility {
        "CLUSTERID" if line.contains("different ClusterId") => watch.has_met_two_clusters.store(true, SeqCst),
        _ if !watch.guards_sequences => {}
        // SAFETY: the client is alive. Its manual forbids calls from here, but it logs this with no lock held, where
        // it raises the same error itself for other faults of sequence. Check that when it is upgraded.
        "ERRSEQ" => unsafe { stop_sending(client.cast_mut()) },
        "NEWPID" => watch.has_written.store(true, SeqCst),
        // Before a retry, and for a new leader, which hides a retry that follows.
        "DRAIN" if line.contains("] beginning partition drain") && watch.has_written.load(SeqCst) => {
            watch.may_have_retried.store(true, SeqCst);
        }
        // Locks are held here, so stopping the client is left to its owner.
        "DRAIN" if line.contains("bumped epoch") && watch.may_have_retried.load(SeqCst) => {
            watch.has_renumbered_retry.store(true, SeqCst);
        }
        _ => {}
    }
}

/// A call that is meant for tests is the only way to end a client's retries at once.
///
/// # Safety
/// The client is alive, and this thread holds none of its locks.
pub(super) unsafe fn stop_sending(client: *mut sys::rd_kafka_t) {
    // SAFETY: by the caller's promise; the text is copied.
    unsafe { sys::rd_kafka_test_fatal_error(client, RD_KAFKA_RESP_ERR_OUT_OF_ORDER_SEQUENCE_NUMBER, c"".as_ptr()) };
}
