//! The client library's in-process imitation of a broker, for the demo.

use std::ffi::{CString, c_int};
use std::ptr::NonNull;
use std::time::Duration;

use rdkafka::ClientConfig;
use rdkafka::bindings as sys;
use rdkafka::client::{Client, DefaultClientContext};
use rdkafka::types::{RDKafkaApiKey, RDKafkaType};

use super::queue::text;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

const BROKER_ID: i32 = 1;

pub struct MockCluster {
    ptr: NonNull<sys::rd_kafka_mock_cluster_t>,
    _host: Client,
}

impl MockCluster {
    /// Listens on a free loopback port.
    pub fn start(topics: &[(&str, i32)]) -> Result<Self> {
        let failed = || Error::new(Code::SystemFailure, "cannot start the embedded broker");
        let config = ClientConfig::new();
        let native = config.create_native_config().map_err(|_| failed())?;
        let host =
            Client::new(&config, native, RDKafkaType::RD_KAFKA_PRODUCER, DefaultClientContext).map_err(|_| failed())?;
        // SAFETY: the host client outlives the cluster, which copies each name.
        unsafe {
            let ptr = NonNull::new(sys::rd_kafka_mock_cluster_new(host.native_ptr(), 1)).ok_or_else(failed)?;
            sys::rd_kafka_mock_group_initial_rebalance_delay_ms(ptr.as_ptr(), 0);
            for (name, partitions) in topics {
                let name = CString::new(*name).unwrap_or_default();
                sys::rd_kafka_mock_topic_create(ptr.as_ptr(), name.as_ptr(), *partitions, 1);
            }
            Ok(Self { ptr, _host: host })
        }
    }

    pub fn address(&self) -> String {
        // SAFETY: the cluster owns the string.
        unsafe { text(sys::rd_kafka_mock_cluster_bootstraps(self.ptr.as_ptr())) }
    }

    /// The next write is stored at once, and its acknowledgement comes this much later.
    pub fn delay_next_acknowledgement(&self, delay: Duration) {
        let (no_error, delay_ms): (c_int, c_int) = (0, delay.as_millis() as c_int);
        // SAFETY: the cluster is alive, and the call reads one pair of C ints for a count of 1.
        unsafe {
            sys::rd_kafka_mock_broker_push_request_error_rtts(
                self.ptr.as_ptr(),
                BROKER_ID,
                RDKafkaApiKey::Produce as i16,
                1,
                no_error,
                delay_ms,
            );
        }
    }
}

impl Drop for MockCluster {
    fn drop(&mut self) {
        // SAFETY: the cluster is ours, and its host is still alive.
        unsafe { sys::rd_kafka_mock_cluster_destroy(self.ptr.as_ptr()) }
    }
}
