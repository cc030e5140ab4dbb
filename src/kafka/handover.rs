//! Puts messages into the client's queue, many in one call.

use std::ffi::{c_char, c_void};
use std::ptr;

use rdkafka::bindings::{self as sys, rd_kafka_vtype_t as Field};
use rdkafka::config::NativeClientConfig;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::handle::{Handle, TopicHandle};
use super::queue::take_error;
use crate::publish::{Message, Path};

const ANY_PARTITION: i32 = -1;

/// The client gets its address as the message's opaque, which [`dress`] exchanges for the serial number.
pub(super) struct Placed<'a> {
    pub partition: Option<i32>,
    pub serial: u64,
    pub message: &'a Message,
}

impl Placed<'_> {
    pub fn path(&self) -> Path {
        (self.message.route, self.partition)
    }

    /// Of two on one path. The bulk call takes no timestamp.
    pub fn goes_with(&self, next: &Self) -> bool {
        self.message.timestamp.is_none() && next.message.timestamp.is_none()
    }

    fn native(&self) -> sys::rd_kafka_message_t {
        let body = self.message.body.view();
        let ((key, key_len), (payload, len)) = (raw(body.key), raw(body.value));
        sys::rd_kafka_message_t {
            err: RD_KAFKA_RESP_ERR_NO_ERROR,
            rkt: ptr::null_mut(),
            partition: self.partition.unwrap_or(ANY_PARTITION),
            payload: payload.cast_mut(),
            len,
            key: key.cast_mut(),
            key_len,
            offset: 0,
            _private: ptr::from_ref(self).cast_mut().cast(),
        }
    }
}

/// Every producer needs this, and must then be given messages only by [`enqueue`].
pub(super) fn prepare(config: &NativeClientConfig) {
    unsafe extern "C" fn on_new(
        client: *mut sys::rd_kafka_t,
        _: *const sys::rd_kafka_conf_t,
        _: *mut c_void,
        _: *mut c_char,
        _: usize,
    ) -> RDKafkaRespErr {
        // SAFETY: this is the one moment at which a client takes interceptors.
        unsafe { sys::rd_kafka_interceptor_add_on_send(client, c"msgctl".as_ptr(), Some(dress), ptr::null_mut()) }
    }
    // SAFETY: the configuration is alive, and not yet in use.
    unsafe {
        sys::rd_kafka_conf_interceptor_add_on_new(config.ptr(), c"msgctl".as_ptr(), Some(on_new), ptr::null_mut())
    };
}

/// The bulk call takes no headers, so they are added here. The client's manual forbids an interceptor to change a
/// message, though its own tests change headers in one. The call comes on our thread, before any other can see the
/// message; check that this still holds when the client is upgraded.
unsafe extern "C" fn dress(
    _: *mut sys::rd_kafka_t,
    native: *mut sys::rd_kafka_message_t,
    _: *mut c_void,
) -> RDKafkaRespErr {
    // SAFETY: `enqueue` is on the stack, and holds what the opaque points to. The client copies each header, and
    // takes the list over.
    unsafe {
        let placed = &*(*native)._private.cast::<Placed<'_>>();
        (*native)._private = ptr::without_provenance_mut(placed.serial as usize);
        let headers = placed.message.body.view().headers;
        if !headers.is_empty() {
            let list = sys::rd_kafka_headers_new(1);
            for (name, value) in headers {
                let (value, size) = raw(value);
                sys::rd_kafka_header_add(list, name.as_ptr().cast(), name.len() as isize, value, size as isize);
            }
            sys::rd_kafka_message_set_headers(native, list);
        }
    }
    RD_KAFKA_RESP_ERR_NO_ERROR
}

/// Each message of `run` goes with the next. Gives those that did not enter the queue.
pub(super) fn enqueue(client: &Handle, topic: &TopicHandle, run: &[Placed<'_>]) -> Vec<(u64, RDKafkaRespErr)> {
    let mut natives: Vec<_> = run.iter().map(Placed::native).collect();
    match (run, &mut natives[..]) {
        ([Placed { message: Message { timestamp: Some(timestamp), .. }, .. }], [native]) => {
            native.err = enqueue_at(client, topic, native, *timestamp);
        }
        (_, [first, ..]) => {
            let (partition, count) = (first.partition, run.len() as i32);
            // SAFETY: the client copies every byte during the call, and writes only each entry's `err`.
            unsafe {
                sys::rd_kafka_produce_batch(
                    topic.ptr(),
                    partition,
                    sys::RD_KAFKA_MSG_F_COPY,
                    natives.as_mut_ptr(),
                    count,
                )
            };
        }
        _ => {}
    }
    let results = run.iter().zip(natives).map(|(placed, native)| (placed.serial, native.err));
    results.filter(|(_, error)| *error != RD_KAFKA_RESP_ERR_NO_ERROR).collect()
}

fn enqueue_at(
    client: &Handle,
    topic: &TopicHandle,
    native: &sys::rd_kafka_message_t,
    timestamp: i64,
) -> RDKafkaRespErr {
    type Value = sys::rd_kafka_vu_s__bindgen_ty_1;
    let field = |vtype, u| sys::rd_kafka_vu_t { vtype, u };
    let memory = |ptr, size| Value { mem: sys::rd_kafka_vu_s__bindgen_ty_1__bindgen_ty_1 { ptr, size } };
    let fields = [
        field(Field::RD_KAFKA_VTYPE_RKT, Value { rkt: topic.ptr() }),
        field(Field::RD_KAFKA_VTYPE_MSGFLAGS, Value { i: sys::RD_KAFKA_MSG_F_COPY }),
        field(Field::RD_KAFKA_VTYPE_OPAQUE, Value { ptr: native._private }),
        field(Field::RD_KAFKA_VTYPE_PARTITION, Value { i32_: native.partition }),
        field(Field::RD_KAFKA_VTYPE_TIMESTAMP, Value { i64_: timestamp }),
        field(Field::RD_KAFKA_VTYPE_KEY, memory(native.key, native.key_len)),
        field(Field::RD_KAFKA_VTYPE_VALUE, memory(native.payload, native.len)),
    ];
    // SAFETY: the client copies every byte during the call, and the error is ours.
    let sent = unsafe { take_error(sys::rd_kafka_produceva(client.ptr(), fields.as_ptr(), fields.len())) };
    sent.err().map_or(RD_KAFKA_RESP_ERR_NO_ERROR, |(error, _)| error)
}

/// An empty slice has a pointer too, which is how the client tells it from null.
pub(super) fn raw(bytes: Option<&[u8]>) -> (*const c_void, usize) {
    bytes.map_or((ptr::null(), 0), |bytes| (bytes.as_ptr().cast(), bytes.len()))
}
