//! What the client's error codes mean to a caller.

use rdkafka::types::RDKafkaRespErr::{self, *};

use super::queue::describe;
use crate::model::code::Code;
use crate::model::error::Error;

/// Whether asking again may help.
pub(super) fn is_passing(error: RDKafkaRespErr) -> bool {
    matches!(
        error,
        RD_KAFKA_RESP_ERR__TRANSPORT
            | RD_KAFKA_RESP_ERR__TIMED_OUT
            | RD_KAFKA_RESP_ERR__TIMED_OUT_QUEUE
            | RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN
            | RD_KAFKA_RESP_ERR__DESTROY_BROKER
            | RD_KAFKA_RESP_ERR__RESOLVE
            | RD_KAFKA_RESP_ERR__SSL
            | RD_KAFKA_RESP_ERR__AUTHENTICATION
            | RD_KAFKA_RESP_ERR__WAIT_COORD
            | RD_KAFKA_RESP_ERR_LEADER_NOT_AVAILABLE
            | RD_KAFKA_RESP_ERR_NOT_LEADER_FOR_PARTITION
            | RD_KAFKA_RESP_ERR_REQUEST_TIMED_OUT
            | RD_KAFKA_RESP_ERR_NETWORK_EXCEPTION
            | RD_KAFKA_RESP_ERR_INCONSISTENT_TOPIC_ID
            | RD_KAFKA_RESP_ERR_COORDINATOR_LOAD_IN_PROGRESS
            | RD_KAFKA_RESP_ERR_COORDINATOR_NOT_AVAILABLE
            | RD_KAFKA_RESP_ERR_NOT_COORDINATOR
            | RD_KAFKA_RESP_ERR_FENCED_LEADER_EPOCH
            | RD_KAFKA_RESP_ERR_UNKNOWN_LEADER_EPOCH
            | RD_KAFKA_RESP_ERR_OFFSET_NOT_AVAILABLE
            | RD_KAFKA_RESP_ERR_UNSTABLE_OFFSET_COMMIT
    )
}

/// The error for a definite answer about `subject`, such as "the topic `orders`".
pub(super) fn refusal(subject: &str, error: RDKafkaRespErr) -> Error {
    match error {
        RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART | RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC => {
            Error::new(Code::TopicMissing, format!("{subject} does not exist"))
        }
        RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED
        | RD_KAFKA_RESP_ERR_GROUP_AUTHORIZATION_FAILED
        | RD_KAFKA_RESP_ERR_TRANSACTIONAL_ID_AUTHORIZATION_FAILED
        | RD_KAFKA_RESP_ERR_CLUSTER_AUTHORIZATION_FAILED => {
            Error::new(Code::ClusterUnauthorized, format!("{subject}: {}", describe(error)))
        }
        _ => Error::new(Code::ClusterRefused, format!("{subject}: {}", describe(error))),
    }
}

pub(super) fn checked(error: RDKafkaRespErr) -> Result<(), RDKafkaRespErr> {
    if error == RD_KAFKA_RESP_ERR_NO_ERROR { Ok(()) } else { Err(error) }
}
