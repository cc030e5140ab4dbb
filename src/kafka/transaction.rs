//! The client's transaction calls. Each blocks.

use std::ptr::NonNull;
use std::sync::Arc;

use rdkafka::TopicPartitionList;
use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::errors::refusal;
use super::handle::Handle;
use super::queue::{describe, take_error, text};
use super::{Client, Patience};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

/// Offsets, with their member's id and generation as they were when the offsets were taken. The broker refuses
/// them once the group has moved on, which is what fences a zombie.
pub struct Membership {
    member: NonNull<sys::rd_kafka_consumer_group_metadata_t>,
    offsets: TopicPartitionList,
}

// SAFETY: the metadata is a copy that nothing changes.
unsafe impl Send for Membership {}
// SAFETY: as above.
unsafe impl Sync for Membership {}

impl Membership {
    pub(super) fn of(client: &Client, offsets: TopicPartitionList) -> Option<Self> {
        // SAFETY: the client is alive, and the copy is ours.
        let member = NonNull::new(unsafe { sys::rd_kafka_consumer_group_metadata(client.handle.ptr()) })?;
        Some(Self { member, offsets })
    }

    /// `None` while it has no place in the group. The broker would not fence such offsets.
    pub fn member_id(&self) -> Option<String> {
        // SAFETY: the copy is alive, and owns the string.
        let id = unsafe { text(sys::rd_kafka_consumer_group_metadata_member_id(self.member.as_ptr())) };
        (!id.is_empty() && self.generation() >= 0).then_some(id)
    }

    pub(super) fn generation(&self) -> i32 {
        // SAFETY: the copy is alive.
        unsafe { sys::rd_kafka_consumer_group_metadata_generation_id(self.member.as_ptr()) }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        // SAFETY: the copy is ours.
        unsafe { sys::rd_kafka_consumer_group_metadata_destroy(self.member.as_ptr()) }
    }
}

impl Client {
    /// A call that timed out is made again, since it goes on in the client and its result is not known.
    fn transaction_call(
        &mut self,
        patience: Patience<'_>,
        call: impl Fn(&Arc<Handle>, i32) -> *mut sys::rd_kafka_error_t + Send + 'static,
    ) -> Result<()> {
        let subject =
            format!("the transactional id `{}`", self.settings.properties.get("transactional.id").unwrap_or_default());
        let failure = self.request(&subject, patience, move |client, timeout| {
            let error = call(client, timeout);
            // SAFETY: the error is null or ours.
            match unsafe { (sys::rd_kafka_error_is_retriable(error) != 0, take_error(error)) } {
                (true, _) => Err(RD_KAFKA_RESP_ERR__TIMED_OUT),
                (false, result) => Ok(result.err().map(|(error, _)| error)),
            }
        })?;
        failure.map_or(Ok(()), |error| Err(self.transaction_failure(&subject, error)))
    }

    fn transaction_failure(&self, subject: &str, error: RDKafkaRespErr) -> Error {
        match error {
            RD_KAFKA_RESP_ERR_INVALID_TRANSACTION_TIMEOUT => {
                let asked = self.settings.properties.get("transaction.timeout.ms").unwrap_or_default();
                Error::new(Code::TransactionTimeoutTooLong, format!("the broker allows no transaction of {asked} ms"))
            }
            RD_KAFKA_RESP_ERR_OFFSET_METADATA_TOO_LARGE => Error::new(Code::CommitFailed, describe(error)),
            _ => match refusal(subject, error) {
                denial if denial.code == Code::ClusterUnauthorized => denial,
                other => Error::new(Code::TransactionAborted, other.cause),
            },
        }
    }

    /// Claims the transactional id. That fences its last owner, and ends whatever that one left open.
    pub fn init_transactions(&mut self, patience: Patience<'_>) -> Result<()> {
        // SAFETY: the client is alive.
        self.transaction_call(patience, |client, timeout| unsafe {
            sys::rd_kafka_init_transactions(client.ptr(), timeout)
        })
    }

    /// It asks nothing of the cluster.
    pub fn begin_transaction(&mut self) -> Result<()> {
        // SAFETY: the client is alive, and the error is ours.
        unsafe { take_error(sys::rd_kafka_begin_transaction(self.handle.ptr())) }
            .map_err(|(error, _)| self.transaction_failure("the transaction", error))
    }

    /// Why the open transaction can only be aborted, if that is so. Its messages say no more than that they are purged.
    pub fn transaction_fault(&mut self) -> Option<Error> {
        // SAFETY: the client is alive, and the error is ours. With a transaction open, the call only reports its state.
        let (error, _) = unsafe { take_error(sys::rd_kafka_begin_transaction(self.handle.ptr())) }.err()?;
        (error != RD_KAFKA_RESP_ERR__STATE).then(|| self.transaction_failure("the transaction", error))
    }

    pub fn enclose_offsets(&mut self, membership: Membership, patience: Patience<'_>) -> Result<()> {
        self.transaction_call(patience, move |client, timeout| {
            let Membership { member, offsets } = &membership;
            // SAFETY: all three are alive, and the client copies the last two.
            unsafe { sys::rd_kafka_send_offsets_to_transaction(client.ptr(), offsets.ptr(), member.as_ptr(), timeout) }
        })
    }

    /// Every delivery report must have been read. After an error the transaction may be committed all the same.
    pub fn commit_transaction(&mut self, patience: Patience<'_>) -> Result<()> {
        // SAFETY: the client is alive.
        self.transaction_call(patience, |client, timeout| unsafe {
            sys::rd_kafka_commit_transaction(client.ptr(), timeout)
        })
    }
}
