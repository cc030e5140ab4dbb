//! The client's event queues, which wake their owner instead of being polled on a timer.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::task::Waker;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr;

use super::handle::Handle;

pub(super) struct Queue {
    ptr: NonNull<sys::rd_kafka_queue_t>,
    /// Boxed, because the client holds its address.
    waker: Option<Box<Waker>>,
    _client: Arc<Handle>,
}

// SAFETY: librdkafka's queues lock internally, and may be used from any thread.
unsafe impl Send for Queue {}

impl Queue {
    /// Takes over a reference that the client has just handed out.
    pub fn adopt(client: &Arc<Handle>, ptr: *mut sys::rd_kafka_queue_t) -> Option<Self> {
        Some(Self { ptr: NonNull::new(ptr)?, waker: None, _client: client.clone() })
    }

    pub fn new(client: &Arc<Handle>) -> Self {
        // SAFETY: the client is alive.
        Self::adopt(client, unsafe { sys::rd_kafka_queue_new(client.ptr()) })
            .expect("the client aborts rather than return no queue")
    }

    pub fn ptr(&self) -> *mut sys::rd_kafka_queue_t {
        self.ptr.as_ptr()
    }

    /// Wakes when the queue stops being empty, so the owner must empty it before it sleeps.
    pub fn waking(mut self, waker: &Waker) -> Self {
        unsafe extern "C" fn wake(_: *mut sys::rd_kafka_t, waker: *mut c_void) {
            // SAFETY: the pointer is the box below, which is unregistered before it is freed.
            unsafe { &*waker.cast::<Waker>() }.wake_by_ref();
        }
        let waker = Box::new(waker.clone());
        // SAFETY: the queue is alive, and the box outlives its registration.
        unsafe {
            sys::rd_kafka_queue_cb_event_enable(self.ptr(), Some(wake), ptr::from_ref(&*waker).cast_mut().cast())
        };
        self.waker = Some(waker);
        self
    }

    pub fn poll(&self, timeout_ms: i32) -> Option<Event> {
        // SAFETY: the queue is alive.
        NonNull::new(unsafe { sys::rd_kafka_queue_poll(self.ptr(), timeout_ms) }).map(Event)
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: this reference is ours. The callback runs under the queue's lock, so none is running once it is removed.
        unsafe {
            if self.waker.is_some() {
                sys::rd_kafka_queue_cb_event_enable(self.ptr(), None, ptr::null_mut());
            }
            sys::rd_kafka_queue_destroy(self.ptr());
        }
    }
}

pub(super) struct Event(NonNull<sys::rd_kafka_event_t>);

impl Event {
    pub fn ptr(&self) -> *mut sys::rd_kafka_event_t {
        self.0.as_ptr()
    }

    pub fn kind(&self) -> i32 {
        // SAFETY: the event is alive.
        unsafe { sys::rd_kafka_event_type(self.ptr()) }
    }

    pub fn error(&self) -> RDKafkaRespErr {
        // SAFETY: the event is alive.
        unsafe { sys::rd_kafka_event_error(self.ptr()) }
    }

    pub fn error_text(&self) -> String {
        // SAFETY: the event owns the string.
        unsafe { text(sys::rd_kafka_event_error_string(self.ptr())) }
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the event is ours.
        unsafe { sys::rd_kafka_event_destroy(self.ptr()) }
    }
}

/// # Safety
/// `string` is null or a live C string.
pub(super) unsafe fn text(string: *const c_char) -> String {
    // SAFETY: by the caller's promise.
    if string.is_null() { String::new() } else { unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned() }
}

pub(super) fn describe(error: RDKafkaRespErr) -> String {
    // SAFETY: the string is static.
    let text = unsafe { text(sys::rd_kafka_err2str(error)) };
    text.trim_start_matches("Local: ").trim_start_matches("Broker: ").to_lowercase()
}

/// # Safety
/// `error` is null or an error object that the caller owns.
pub(super) unsafe fn take_error(error: *mut sys::rd_kafka_error_t) -> Result<(), (RDKafkaRespErr, String)> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: by the caller's promise; both parts are copied before it is destroyed.
    unsafe {
        let parts = (sys::rd_kafka_error_code(error), text(sys::rd_kafka_error_string(error)));
        sys::rd_kafka_error_destroy(error);
        Err(parts)
    }
}
