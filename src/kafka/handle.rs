//! Owns a native client, and the handles of its topics.

use std::ffi::{CString, c_char};
use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::thread;

use rdkafka::bindings as sys;
use rdkafka::config::NativeClientConfig;
use rdkafka::types::RDKafkaType;

use super::queue::text;
use super::watch::{Watch, on_log};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// Keeps the native client alive for every queue and topic that was made from it.
pub(super) struct Handle(Option<Native>);

struct Native {
    ptr: NonNull<sys::rd_kafka_t>,
    /// The client's threads hold its address.
    _watch: Arc<Watch>,
}

// SAFETY: a client locks internally, and may be used from any thread.
unsafe impl Send for Native {}
// SAFETY: as above.
unsafe impl Sync for Native {}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: nothing that was made from the client is left.
        unsafe { sys::rd_kafka_destroy(self.ptr.as_ptr()) }
    }
}

impl Handle {
    /// The crate's own client queues its log, which is too late for the watch.
    pub fn new(kind: RDKafkaType, config: NativeClientConfig, watch: Arc<Watch>) -> Result<Self> {
        // A client that exists owns its configuration. One that fails may leave threads that use it, and the watch.
        let (config, watch) = (ManuallyDrop::new(config), ManuallyDrop::new(watch));
        let mut detail: [c_char; 512] = [0; _];
        // SAFETY: the configuration is not yet in use, and the watch is kept until the client is destroyed.
        let ptr = unsafe {
            sys::rd_kafka_conf_set_opaque(config.ptr(), Arc::as_ptr(&watch).cast_mut().cast());
            sys::rd_kafka_conf_set_log_cb(config.ptr(), Some(on_log));
            sys::rd_kafka_new(kind, config.ptr(), detail.as_mut_ptr(), detail.len())
        };
        let ptr = NonNull::new(ptr).ok_or_else(|| {
            // SAFETY: the client ends its text with a NUL.
            let detail = unsafe { text(detail.as_ptr()) };
            Error::new(Code::ClientPropertyInvalid, format!("the client refuses its properties: {detail}"))
        })?;
        Ok(Self(Some(Native { ptr, _watch: ManuallyDrop::into_inner(watch) })))
    }

    pub fn ptr(&self) -> *mut sys::rd_kafka_t {
        self.0.as_ref().map_or(ptr::null_mut(), |native| native.ptr.as_ptr())
    }
}

impl Drop for Handle {
    /// Destroying a client can block for as long as a dead broker's time-outs, so nobody waits for it.
    fn drop(&mut self) {
        let native = self.0.take();
        let _ = thread::Builder::new().spawn(move || drop(native));
    }
}

pub(super) struct TopicHandle {
    ptr: NonNull<sys::rd_kafka_topic_t>,
    _client: Arc<Handle>,
}

// SAFETY: a topic handle locks internally, and may be used from any thread.
unsafe impl Send for TopicHandle {}

impl TopicHandle {
    pub fn new(client: &Arc<Handle>, topic: &str) -> Result<Self> {
        let name = CString::new(topic).unwrap_or_default();
        // SAFETY: the client is alive, and copies the name.
        let ptr = unsafe { sys::rd_kafka_topic_new(client.ptr(), name.as_ptr(), ptr::null_mut()) };
        let ptr = NonNull::new(ptr)
            .ok_or_else(|| Error::new(Code::ClientPropertyInvalid, "the client refuses the topic's properties"))?;
        Ok(Self { ptr, _client: client.clone() })
    }

    pub fn ptr(&self) -> *mut sys::rd_kafka_topic_t {
        self.ptr.as_ptr()
    }
}

impl Drop for TopicHandle {
    fn drop(&mut self) {
        // SAFETY: this reference is ours, and the client outlives it.
        unsafe { sys::rd_kafka_topic_destroy(self.ptr()) }
    }
}
