//! The client's transaction calls. Each blocks.

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::*;

use super::queue::take_error;
use super::{Client, Patience};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

impl Client {
    /// Claims the transactional id. That fences its last owner, and ends whatever that one left open.
    pub fn init_transactions(&mut self, patience: Patience<'_>) -> Result<()> {
        let id = self.settings.properties.get("transactional.id").unwrap_or_default().to_owned();
        let refusal = self.request(&format!("the transactional id `{id}`"), patience, |client, timeout| {
            // SAFETY: the client is alive, and the error is ours.
            match unsafe { take_error(sys::rd_kafka_init_transactions(client.ptr(), timeout)) } {
                Err((error @ RD_KAFKA_RESP_ERR_INVALID_TRANSACTION_TIMEOUT, _)) => Ok(Some(error)),
                result => result.map(|()| None).map_err(|(error, _)| error),
            }
        })?;
        let asked = self.settings.properties.get("transaction.timeout.ms").unwrap_or_default();
        let cause = format!("the broker allows no transaction of {asked} ms");
        refusal.map_or(Ok(()), |_| Err(Error::new(Code::TransactionTimeoutTooLong, cause)))
    }
}
