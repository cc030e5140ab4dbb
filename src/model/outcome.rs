//! What is known about a published message.

use std::sync::Arc;

use super::code::Code;
use super::error::Error;

/// Each variant has its own evidence and its own codes, so an impossible pair cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Confirmed { partition: i32, offset: i64, evidence: Stored },
    Rejected(Rejection),
    Ambiguous { doubt: Doubt, cause: Arc<str> },
}

/// Who vouched for a stored message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Leader,
    Replicated,
}

/// The proof that a message is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotStored {
    NotTransmitted,
    BrokerRefused,
    /// No reader of committed messages can ever see it.
    Aborted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub reason: Reason,
    pub evidence: NotStored,
    pub cause: Arc<str>,
}

/// Why a message was rejected, in the order of the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NotRegistered,
    Deduplication,
    Delay,
    Forbidden,
    Preparation,
    Registry,
    DeadlineBeforeSend,
    TooLarge,
    Backpressure,
    RuntimeUnavailable,
    WrongCluster,
    SeveralPartitions,
    NotTransmitted,
    Unauthenticated,
    Unauthorized,
    TopicMissing,
    PartitionMissing,
    RecordRefused,
    Stopped,
    Aborted,
    TransactionTooLong,
}

/// Why a message's fate is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    DeadlineExceeded,
    Unknown,
}

impl Reason {
    pub fn code(self) -> Code {
        match self {
            Self::NotRegistered => Code::DestinationNotRegistered,
            Self::Deduplication => Code::PublishDeduplicationUnsupported,
            Self::Delay => Code::PublishDelayUnsupported,
            Self::Forbidden => Code::PublishForbidden,
            Self::Preparation => Code::PublishPreparationFailed,
            Self::Registry => Code::RegistryUnreachable,
            Self::DeadlineBeforeSend => Code::PublishDeadlineBeforeSend,
            Self::TooLarge => Code::PublishTooLarge,
            Self::Backpressure => Code::PublishBackpressure,
            Self::RuntimeUnavailable => Code::PublishRuntimeUnavailable,
            Self::WrongCluster => Code::ClusterIdMismatch,
            Self::SeveralPartitions => Code::OrderingNeedsOnePartition,
            Self::NotTransmitted => Code::PublishNotTransmitted,
            Self::Unauthenticated => Code::PublishUnauthenticated,
            Self::Unauthorized => Code::PublishUnauthorized,
            Self::TopicMissing => Code::PublishTopicMissing,
            Self::PartitionMissing => Code::PublishPartitionMissing,
            Self::RecordRefused => Code::PublishRecordRefused,
            Self::Stopped => Code::PublishStopped,
            Self::Aborted => Code::TransactionAborted,
            Self::TransactionTooLong => Code::TransactionTimeoutTooLong,
        }
    }

    /// A rejection of a message that never reached the client's queue.
    pub fn unsent(self, cause: impl Into<Arc<str>>) -> Rejection {
        Rejection { reason: self, evidence: NotStored::NotTransmitted, cause: cause.into() }
    }
}

impl Rejection {
    /// For a message that found no connection.
    pub fn of_connection(Error { code, cause, .. }: Error) -> Self {
        let reason = match code {
            Code::ClusterUnreachable | Code::AdvertisedUnreachable => Reason::NotTransmitted,
            Code::ClusterUnauthenticated => Reason::Unauthenticated,
            Code::ClusterUnauthorized => Reason::Unauthorized,
            Code::ClusterIdMismatch => Reason::WrongCluster,
            Code::OrderingNeedsOnePartition => Reason::SeveralPartitions,
            Code::TopicMissing => Reason::TopicMissing,
            Code::TransactionTimeoutTooLong => Reason::TransactionTooLong,
            _ => Reason::RuntimeUnavailable,
        };
        reason.unsent(cause)
    }
}

impl Outcome {
    pub fn deadline_exceeded() -> Self {
        Self::Ambiguous { doubt: Doubt::DeadlineExceeded, cause: "no acknowledgement came before the deadline".into() }
    }

    pub fn unknown(cause: impl Into<Arc<str>>) -> Self {
        Self::Ambiguous { doubt: Doubt::Unknown, cause: cause.into() }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Confirmed { .. } => "confirmed",
            Self::Rejected(_) => "rejected",
            Self::Ambiguous { .. } => "ambiguous",
        }
    }

    pub fn evidence(&self) -> &'static str {
        match self {
            Self::Confirmed { evidence: Stored::Leader, .. } => "leader",
            Self::Confirmed { evidence: Stored::Replicated, .. } => "replicated",
            Self::Rejected(Rejection { evidence: NotStored::NotTransmitted, .. }) => "not-transmitted",
            Self::Rejected(Rejection { evidence: NotStored::BrokerRefused, .. }) => "broker-refused",
            Self::Rejected(Rejection { evidence: NotStored::Aborted, .. }) => "aborted",
            Self::Ambiguous { .. } => "transmitted",
        }
    }

    /// The code and the cause, unless the message is confirmed.
    pub fn failure(&self) -> Option<(Code, &str)> {
        match self {
            Self::Confirmed { .. } => None,
            Self::Rejected(rejection) => Some((rejection.reason.code(), &rejection.cause)),
            Self::Ambiguous { doubt: Doubt::DeadlineExceeded, cause } => Some((Code::PublishDeadlineExceeded, cause)),
            Self::Ambiguous { doubt: Doubt::Unknown, cause } => Some((Code::PublishOutcomeUnknown, cause)),
        }
    }

    /// Whether the message itself is at fault, so that sending it again would not help.
    pub fn is_own_fault(&self) -> bool {
        let Self::Rejected(Rejection { reason, evidence, .. }) = self else { return false };
        // A broker refuses a batch for its size whole, which blames no single message.
        matches!(
            (reason, evidence),
            (Reason::Preparation | Reason::RecordRefused, _) | (Reason::TooLarge, NotStored::NotTransmitted)
        )
    }

    pub fn error(&self) -> Option<Error> {
        self.failure().map(|(code, cause)| Error::new(code, cause))
    }
}
