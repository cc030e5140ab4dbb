//! Every error code, with its category, exit status and default next step.

use std::fmt;

/// What kind of action mends an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Transient,
    Permanent,
    Authentication,
    Authorization,
    Configuration,
}

impl Category {
    pub fn name(self) -> &'static str {
        match self {
            Self::Transient => "transient",
            Self::Permanent => "permanent",
            Self::Authentication => "authentication",
            Self::Authorization => "authorization",
            Self::Configuration => "configuration",
        }
    }
}

/// The status that the process ends with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Rejected = 3,
    Ambiguous = 4,
    Refused = 5,
    Unsettled = 6,
}

macro_rules! codes {
    ($($variant:ident $name:literal $category:ident $exit:ident $next:literal;)*) => {
        /// A stable name for one situation. Scripts match on it, so a name is never reused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn category(self) -> Category {
                match self { $(Self::$variant => Category::$category),* }
            }

            pub fn exit(self) -> Exit {
                match self { $(Self::$variant => Exit::$exit),* }
            }

            pub fn next_step(self) -> &'static str {
                match self { $(Self::$variant => $next),* }
            }
        }
    };
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

codes! {
    Usage "USAGE" Configuration Usage "See the command's --help.";
    InputUnreadable "INPUT_UNREADABLE" Configuration Usage "Check the input's path and permissions.";
    InputFailed "INPUT_FAILED" Transient Rejected "Mend the input, then publish it from the first unread line.";
    OutputFailed "OUTPUT_FAILED" Transient Failed "Check the program or the disk that takes the output.";
    SystemFailure "SYSTEM_FAILURE" Transient Failed "Check this machine's limits on memory, processes and open files.";

    ConfigUnreadable "CONFIG_UNREADABLE" Configuration Usage "Check the path given by --config or MSGCTL_CONFIG.";
    ConfigInvalid "CONFIG_INVALID" Configuration Usage "Correct that line of the configuration.";
    ConfigUnknownKey "CONFIG_UNKNOWN_KEY" Configuration Usage "Correct the key's spelling, or remove it.";
    BrokersRequired "BROKERS_REQUIRED" Configuration Usage "Give -b HOST:PORT, or declare a profile with `brokers` in the configuration.";
    BrokerAddressInvalid "BROKER_ADDRESS_INVALID" Configuration Usage "Write each broker as HOST:PORT, with commas between them.";
    BrokerKindUnsupported "BROKER_KIND_UNSUPPORTED" Configuration Usage "Use a Kafka cluster, and remove `kind` or set it to \"kafka\".";
    BrokerOverrideRefused "BROKER_OVERRIDE_REFUSED" Configuration Usage "Add --profile NAME to use that profile with these brokers, or drop the override.";
    ProfileRequired "PROFILE_REQUIRED" Configuration Usage "Give --profile NAME, or set `default_profile`.";
    ProfileNotFound "PROFILE_NOT_FOUND" Configuration Usage "Name a profile that the configuration declares.";
    DestinationRequired "DESTINATION_REQUIRED" Configuration Usage "Name a declared destination, or a topic with -t TOPIC.";
    DestinationNotRegistered "DESTINATION_NOT_REGISTERED" Configuration Usage "Declare the destination in the configuration, or name a topic with -t TOPIC.";
    DestinationDangling "DESTINATION_DANGLING" Configuration Usage "Declare that destination, or correct its name.";
    DestinationTopicShared "DESTINATION_TOPIC_SHARED" Configuration Usage "Keep one destination for each topic.";
    TopicNameInvalid "TOPIC_NAME_INVALID" Configuration Usage "Use 1 to 249 letters, digits, dots, dashes and underscores.";
    DeadLetterCycle "DEAD_LETTER_CYCLE" Configuration Usage "Send dead letters to a destination that does not lead back to the source.";
    DeadLetterTooSmall "DEAD_LETTER_TOO_SMALL" Configuration Usage "Raise the dead-letter destination's `max_payload`, or remove it to get a limit that fits.";
    ClientPropertyInvalid "CLIENT_PROPERTY_INVALID" Configuration Usage "Check the property's name and value against librdkafka's CONFIGURATION.md.";
    ClientPropertyReserved "CLIENT_PROPERTY_RESERVED" Configuration Usage "Remove that property.";
    AcksUnsafe "ACKS_UNSAFE" Configuration Usage "Set acks to \"all\", or to \"1\" for the leader's word alone.";
    IdempotenceNeedsAcksAll "IDEMPOTENCE_NEEDS_ACKS_ALL" Configuration Usage "Set acks to \"all\", or turn idempotence off and use ordering \"none\".";
    IdempotenceTooManyInFlight "IDEMPOTENCE_TOO_MANY_IN_FLIGHT" Configuration Usage "Set max.in.flight to 5 or fewer.";
    OrderingNeedsIdempotence "ORDERING_NEEDS_IDEMPOTENCE" Configuration Usage "Turn idempotence on, or use ordering \"none\".";
    OrderingNeedsOnePartition "ORDERING_NEEDS_ONE_PARTITION" Configuration Usage "Use a topic with one partition, or ordering \"partition\".";
    DeadLetterNeedsAcksAll "DEAD_LETTER_NEEDS_ACKS_ALL" Configuration Usage "Set acks to \"all\".";
    AutoCommitRefused "AUTO_COMMIT_REFUSED" Configuration Usage "Turn automatic commits off: msgctl commits what is settled.";
    ReadCommittedRequired "READ_COMMITTED_REQUIRED" Configuration Usage "Remove isolation.level, or set it to read_committed.";
    OffsetResetRefused "OFFSET_RESET_REFUSED" Configuration Usage "Remove auto.offset.reset; use --start for a new group, or --from to read.";
    RetryPolicyInvalid "RETRY_POLICY_INVALID" Configuration Usage "Use at least one attempt, and positive delays with the first no longer than the longest.";
    RetryTopicsNeedNoOrdering "RETRY_TOPICS_NEED_NO_ORDERING" Configuration Usage "Remove `retry.via`, or use ordering \"none\".";
    RetryTopicShared "RETRY_TOPIC_SHARED" Configuration Usage "Give each destination retry topics of its own, and consume only the destination.";
    OutputCycle "OUTPUT_CYCLE" Configuration Usage "Reply to another destination, or each reply is answered in its turn, for ever.";
    BatchWithDestinationOrdering "BATCH_WITH_DESTINATION_ORDERING" Configuration Usage "Drop --batch, or use ordering \"partition\".";
    TransactionIdPrefixRequired "TRANSACTION_ID_PREFIX_REQUIRED" Configuration Usage "Set `transaction_id_prefix` in the profile's `producer` table.";
    TransactionNeedsIdempotence "TRANSACTION_NEEDS_IDEMPOTENCE" Configuration Usage "Turn idempotence on.";
    TransactionNeedsAcksAll "TRANSACTION_NEEDS_ACKS_ALL" Configuration Usage "Set acks to \"all\".";
    TransactionNeedsManualCommit "TRANSACTION_NEEDS_MANUAL_COMMIT" Configuration Usage "Turn automatic commits off: offsets are committed in the transaction.";
    TransactionWithInbox "TRANSACTION_WITH_INBOX" Configuration Usage "Choose one guarantee for the source and for all that it publishes to.";
    PropertiesFileInvalid "PROPERTIES_FILE_INVALID" Configuration Usage "Correct the file that -F names.";
    SecurityProtocolMismatch "SECURITY_PROTOCOL_MISMATCH" Configuration Usage "Set the security protocol to match the credentials, such as sasl_ssl.";
    SecurityKeyUnsupported "SECURITY_KEY_UNSUPPORTED" Configuration Usage "Remove it. A profile can take a secret from a variable, a file or a command, and a cloud's signer, such as MSK IAM's, as `token = { command = \"...\" }`.";
    MechanismUnknown "MECHANISM_UNKNOWN" Configuration Usage "Set the mechanism to plain, scram-sha-256, scram-sha-512, oauthbearer or gssapi. MSK IAM is oauthbearer with a token command.";
    CredentialsIncomplete "CREDENTIALS_INCOMPLETE" Configuration Usage "Give the part that is missing.";
    CredentialsMismatch "CREDENTIALS_MISMATCH" Configuration Usage "Keep only the credentials that are meant, or correct the mechanism.";
    CredentialControlCharacter "CREDENTIAL_CONTROL_CHARACTER" Configuration Usage "Remove the line break, tab or NUL; a backslash in the secret may need to be written twice.";
    CertificateNeedsKey "CERTIFICATE_NEEDS_KEY" Configuration Usage "Give `certificate` and `key` together, or a PKCS#12 `keystore`.";
    OauthIncomplete "OAUTH_INCOMPLETE" Configuration Usage "Give `token`, or all of `token_url`, `client_id` and `client_secret`.";
    PasswordNeedsTls "PASSWORD_NEEDS_TLS" Configuration Usage "Use TLS, or accept the risk with --allow-insecure or `allow_insecure = true` in the `security` table.";
    TlsVerificationOff "TLS_VERIFICATION_OFF" Configuration Usage "Name the cluster's CA and verify, or accept the risk with --allow-insecure or `allow_insecure = true` in the `security` table.";
    JksUnsupported "JKS_UNSUPPORTED" Configuration Usage "Convert the store to PKCS#12 with the keytool command that the error gives.";
    SecretUnavailable "SECRET_UNAVAILABLE" Configuration Usage "Set the variable, mend the file, or run the command in a shell to see why it fails.";
    TlsFileInvalid "TLS_FILE_INVALID" Configuration Usage "Check the file's path, that it is PEM or PKCS#12, and its password.";
    SchemaInvalid "SCHEMA_INVALID" Configuration Usage "Correct the schema or its path. A path in the configuration is relative to that file.";
    SchemaCodecMismatch "SCHEMA_CODEC_MISMATCH" Configuration Usage "Use json with a JSON Schema, avro with a .avsc file, or protobuf with a .proto file.";
    ConfigExists "CONFIG_EXISTS" Configuration Usage "Edit that file, or give --config a new one.";
    SchemaRequired "SCHEMA_REQUIRED" Configuration Usage "Give --registry URL or --schema FILE; in the configuration, the profile's `registry` or the destination's `schema`. An output's file can be named only there.";
    MessageTypeUnknown "MESSAGE_TYPE_UNKNOWN" Configuration Usage "Name the message with --message-type, or the destination's `message_type`.";
    RegistryUrlInvalid "REGISTRY_URL_INVALID" Configuration Usage "Write it as https://HOST:PORT, with the path of its Confluent API if it has one.";
    RegistryOverrideRefused "REGISTRY_OVERRIDE_REFUSED" Configuration Usage "Add --profile NAME to send that profile's credentials to this registry, or drop the override.";
    FeatureUnavailable "FEATURE_UNAVAILABLE" Configuration Usage "Remove that setting: this version cannot honour it.";
    ReservedHeader "RESERVED_HEADER" Configuration Usage "Choose another header name; --message-id sets the id.";
    UnconfirmedUnwritable "UNCONFIRMED_UNWRITABLE" Configuration Usage "Give --unconfirmed a file that can be written and is not the input.";
    AdministerForbidden "ADMINISTER_FORBIDDEN" Authorization Refused "In the configuration, add the destination, or \"*\", to the profile's `access.administer`.";
    ConsumeForbidden "CONSUME_FORBIDDEN" Authorization Refused "Add the destination to the profile's `access.consume`.";

    ClusterUnreachable "CLUSTER_UNREACHABLE" Transient Failed "Check the broker addresses and that Kafka is running; `msgctl doctor` finds the step that fails.";
    ClusterUnauthenticated "CLUSTER_UNAUTHENTICATED" Authentication Failed "Check the mechanism and the credentials; `msgctl doctor` finds the step that fails.";
    ClusterUnauthorized "CLUSTER_UNAUTHORIZED" Authorization Failed "Ask the cluster's administrator for the missing ACL.";
    ClusterIdMismatch "CLUSTER_ID_MISMATCH" Configuration Usage "Check the brokers, or correct the profile's `cluster_id`.";
    ClusterRefused "CLUSTER_REFUSED" Permanent Failed "Run again with -v for the client's log, and read the broker's log.";
    TopicMissing "TOPIC_MISSING" Permanent Failed "Check the name, or create the topic with `msgctl topology apply`: no other command does.";
    TopicReplaced "TOPIC_REPLACED" Permanent Failed "Run again to use the new topic; the old one's records and offsets are gone.";
    PartitionMissing "PARTITION_MISSING" Configuration Usage "Name a partition that the topic has.";
    GroupHasNoOffsets "GROUP_HAS_NO_OFFSETS" Permanent Failed "Check the group's name, or read with --from.";
    OffsetOutOfRange "OFFSET_OUT_OF_RANGE" Permanent Failed "Choose a position that the log still holds.";

    RegistryUnreachable "REGISTRY_UNREACHABLE" Transient Failed "Check the registry's address and its `ca`, and that it is running. No message is at fault.";
    RegistryUnauthenticated "REGISTRY_UNAUTHENTICATED" Authentication Failed "Check the `username` and `password`, or the `token`, in the profile's `registry`.";
    RegistryUnauthorized "REGISTRY_UNAUTHORIZED" Authorization Failed "Ask the registry's administrator for access to the subject.";
    NotARegistry "NOT_A_REGISTRY" Configuration Failed "Check the URL. Some registries serve Confluent's API under a path, such as Apicurio's /apis/ccompat/v7.";
    SchemaNotRegistered "SCHEMA_NOT_REGISTERED" Configuration Usage "Add one with `msgctl publish --schema FILE --register`, or name another: publish takes --subject and --schema-id, and a destination `subject` and `schema_id`.";
    SchemaRefused "SCHEMA_REFUSED" Permanent Failed "Make the schema compatible with the subject's earlier versions, or use another subject.";

    NameUnresolved "NAME_UNRESOLVED" Configuration Failed "Check the host's spelling, and that this machine is on the cluster's network or VPN.";
    ConnectionRefused "CONNECTION_REFUSED" Transient Failed "Check the port, and that Kafka is running and listens on this interface.";
    ConnectionTimedOut "CONNECTION_TIMED_OUT" Transient Failed "Check firewalls, security groups and routes between here and there.";
    NotKafka "NOT_KAFKA" Configuration Failed "Check the port: this may be a registry, a proxy or a console.";
    ListenerNeedsTls "LISTENER_NEEDS_TLS" Configuration Failed "Use the protocol ssl or sasl_ssl, or the cluster's plaintext port.";
    ListenerHasNoTls "LISTENER_HAS_NO_TLS" Configuration Failed "Use the cluster's TLS port, or a protocol without TLS.";
    ListenerNeedsSasl "LISTENER_NEEDS_SASL" Configuration Failed "Use sasl_ssl or sasl_plaintext, with one of those mechanisms and its credentials.";
    ListenerHasNoSasl "LISTENER_HAS_NO_SASL" Configuration Failed "Use the cluster's SASL port, or a protocol without SASL.";
    TlsUnknownCa "TLS_UNKNOWN_CA" Configuration Failed "Give the certificate of the cluster's CA as `ca` (ssl.ca.location).";
    TlsWrongHost "TLS_WRONG_HOST" Configuration Failed "Connect by a name that the certificate has, or have it issued for this one.";
    TlsCertificateExpired "TLS_CERTIFICATE_EXPIRED" Configuration Failed "Check this machine's clock, then have the certificate renewed.";
    TlsClientCertificateRequired "TLS_CLIENT_CERTIFICATE_REQUIRED" Authentication Failed "Give `certificate` and `key`, or a `keystore`.";
    TlsClientCertificateRefused "TLS_CLIENT_CERTIFICATE_REFUSED" Authentication Failed "Use a current certificate from a CA that the broker trusts.";
    TlsHandshakeFailed "TLS_HANDSHAKE_FAILED" Configuration Failed "Compare the TLS versions and ciphers of both sides, and read the broker's log.";
    MechanismNotOffered "MECHANISM_NOT_OFFERED" Configuration Failed "Use one of the mechanisms that the listener offers.";
    AdvertisedUnreachable "ADVERTISED_UNREACHABLE" Configuration Failed "Set the broker's `advertised.listeners` to an address that clients can reach, or use the listener that is meant for this network.";
    CoordinatorUnavailable "COORDINATOR_UNAVAILABLE" Transient Failed "Check that `__consumer_offsets` has leaders; it cannot be made with fewer brokers than offsets.topic.replication.factor.";
    TopicLimitTooSmall "TOPIC_LIMIT_TOO_SMALL" Configuration Failed "Raise the topic's `max.message.bytes`, or lower `max_payload`.";
    InSyncReplicasUnsafe "IN_SYNC_REPLICAS_UNSAFE" Configuration Failed "Set the topic's `min.insync.replicas` to 2, so that a confirmed message is on two brokers.";
    InSyncReplicasTooFew "IN_SYNC_REPLICAS_TOO_FEW" Transient Failed "Bring the missing replicas back, or lower `min.insync.replicas` to what the topic has.";
    TransactionTimeoutTooLong "TRANSACTION_TIMEOUT_TOO_LONG" Configuration Failed "Lower --deadline or the property `transaction.timeout.ms`, or raise the broker's `transaction.max.timeout.ms`.";
    CredentialRotationFailed "CREDENTIAL_ROTATION_FAILED" Authentication Failed "Mend the new credential; the one before it stays in use.";
    ClaimTooStrong "CLAIM_TOO_STRONG" Permanent Failed "Correct the document: its readers will rely on something that does not hold.";
    ClaimTooWeak "CLAIM_TOO_WEAK" Permanent Failed "Correct the document, or name the profile and destination that it describes.";
    ClaimUnreadable "CLAIM_UNREADABLE" Permanent Failed "Begin the cell with a mark such as yes, no, conditional, O, X, ✓ or ✗, under a heading that names Kafka.";
    NoClaims "NO_CLAIMS" Permanent Failed "Write a Markdown table that names capabilities; `msgctl capabilities -o markdown` prints one.";

    PublishDeduplicationUnsupported "PUBLISH_DEDUPLICATION_UNSUPPORTED" Configuration Rejected "Drop --deduplicate; set --message-id and let consumers drop repeated ids.";
    PublishDelayUnsupported "PUBLISH_DELAY_UNSUPPORTED" Configuration Rejected "Drop --delay, and publish when the message is due.";
    PublishForbidden "PUBLISH_FORBIDDEN" Authorization Refused "Add the destination to the profile's `access.publish`.";
    PublishPreparationFailed "PUBLISH_PREPARATION_FAILED" Permanent Rejected "Correct the message or the flags. For a value that is no text, on a topic with no schema, give --codec bytes.";
    PublishDeadlineBeforeSend "PUBLISH_DEADLINE_BEFORE_SEND" Transient Rejected "Publish again with a longer --deadline.";
    PublishTooLarge "PUBLISH_TOO_LARGE" Permanent Rejected "Send a smaller message, or raise the limit that the cause names; --max-payload sets max_payload where none is declared.";
    PublishBackpressure "PUBLISH_BACKPRESSURE" Transient Rejected "Publish again when earlier messages are confirmed.";
    PublishRuntimeUnavailable "PUBLISH_RUNTIME_UNAVAILABLE" Transient Rejected "Check the client properties, then publish again.";
    PublishNotTransmitted "PUBLISH_NOT_TRANSMITTED" Transient Rejected "It was not stored. `msgctl doctor` finds why a connection fails; then publish again.";
    PublishUnauthenticated "PUBLISH_UNAUTHENTICATED" Authentication Rejected "Check the mechanism and the credentials; `msgctl doctor` finds the step that fails.";
    PublishUnauthorized "PUBLISH_UNAUTHORIZED" Authorization Rejected "Ask the cluster's administrator for Write on the topic, and for a transaction on its id.";
    PublishTopicMissing "PUBLISH_TOPIC_MISSING" Permanent Rejected "Check the name, or create the topic with `msgctl topology apply`: no other command does.";
    PublishPartitionMissing "PUBLISH_PARTITION_MISSING" Permanent Rejected "Name a partition that the topic has, or let the key choose.";
    PublishRecordRefused "PUBLISH_RECORD_REFUSED" Permanent Rejected "Check the topic's rules: a compacted topic needs keys, and timestamps may be limited.";
    PublishStopped "PUBLISH_STOPPED" Transient Rejected "Publish it again: it was not stored.";
    TransactionAborted "TRANSACTION_ABORTED" Transient Rejected "Mend the cause and publish all of it again: none of it is stored.";
    PublishDeadlineExceeded "PUBLISH_DEADLINE_EXCEEDED" Transient Ambiguous "It may be stored: `msgctl reconcile FILE` finds out, on the file of unconfirmed messages.";
    PublishOutcomeUnknown "PUBLISH_OUTCOME_UNKNOWN" Transient Ambiguous "It may be stored: `msgctl reconcile FILE` finds out, on the file of unconfirmed messages.";
    AbsenceUnproven "ABSENCE_UNPROVEN" Transient Ambiguous "Run it again when the cluster is well. If the log has lost that range, only its consumers can tell; sending again may double messages.";
    UnconfirmedInvalid "UNCONFIRMED_INVALID" Configuration Usage "Give the file that `publish` named in its summary or got as --unconfirmed.";
    RepublishUnrecorded "REPUBLISH_UNRECORDED" Configuration Usage "Make room beside the file, or move it with its .sent file to a folder that can be written.";
    JournalUnfinished "JOURNAL_UNFINISHED" Configuration Usage "Add --resume to finish the file, or --restart to send all of it again.";
    JournalInUse "JOURNAL_IN_USE" Transient Usage "Wait for that process, or stop it and add --resume.";
    JournalUnwritable "JOURNAL_UNWRITABLE" Configuration Usage "Make room, or point MSGCTL_STATE_DIR at a folder that can be written. A file given as `< FILE` needs no journal.";
    JournalUnreadable "JOURNAL_UNREADABLE" Configuration Usage "Use the msgctl that wrote it, or give --restart to send all of the file again.";
    InputChanged "INPUT_CHANGED" Configuration Usage "Put the file back as it was, or give --restart to send all of it.";
    ResumeFlagsDiffer "RESUME_FLAGS_DIFFER" Configuration Usage "Give the flags of the first run, or --restart to send all of the file again.";

    GroupNotFound "GROUP_NOT_FOUND" Permanent Failed "`msgctl groups list` shows the groups.";
    GroupActive "GROUP_ACTIVE" Transient Refused "Stop the group's members; --wait-empty 2m waits for them to leave.";
    LagAboveLimit "LAG_ABOVE_LIMIT" Transient Failed "`msgctl groups describe GROUP --watch` shows which partition is behind, and whether it moves.";
    OffsetsFileInvalid "OFFSETS_FILE_INVALID" Configuration Usage "Write one `topic,partition,offset` on each line.";
    PlanInvalid "PLAN_INVALID" Configuration Refused "Make the plan again with --save; for offsets of your own choosing, use --from-file.";
    PlanStale "PLAN_STALE" Permanent Refused "Make a new plan, and look at it again.";
    ApprovalRefused "APPROVAL_REFUSED" Authorization Refused "Nothing has changed. Run again to be asked again.";
    ApprovalNeedsPlan "APPROVAL_NEEDS_PLAN" Authorization Refused "Keep the plan with --save FILE, then give --plan FILE --approve.";
    ApprovalDenied "APPROVAL_DENIED" Authorization Refused "Use a profile whose `approval` is not \"deny\".";
    StateUnavailable "STATE_UNAVAILABLE" Configuration Refused "Point MSGCTL_STATE_DIR at a folder that can be written: nothing is done that cannot be recorded.";
    ReplayFinished "REPLAY_FINISHED" Permanent Refused "Make a new plan to process the range once more.";
    TopologyDiffers "TOPOLOGY_DIFFERS" Configuration Failed "`msgctl topology apply` creates missing topics; other differences need Kafka's own tools, or a corrected declaration.";
    NothingToUndo "NOTHING_TO_UNDO" Permanent Failed "`msgctl audit` shows the changes that were made from this state folder.";
    ChangeUnverified "CHANGE_UNVERIFIED" Transient Failed "A redrive or a topology can simply be run again. For a group, look with `msgctl groups describe`, then `msgctl offsets undo`.";

    HandlerRequired "HANDLER_REQUIRED" Configuration Usage "Give --handler CMD or --print. To look without committing, use `msgctl read -g GROUP`.";
    HandlerCannotStart "HANDLER_CANNOT_START" Configuration Usage "Check the handler's path, its permissions and its first line, by running it in a shell. Windows line endings (CRLF) spoil a script's first line.";
    HandlerIsWorker "HANDLER_IS_WORKER" Configuration Usage "Give --mode worker, or --mode exec to run it for each message with its exit status as the verdict.";
    HandlerFailed "HANDLER_FAILED" Transient Unsettled "Read the handler's own output for the cause.";
    HandlerCrashed "HANDLER_CRASHED" Transient Unsettled "Read the handler's own output for the cause.";
    HandlerTimedOut "HANDLER_TIMED_OUT" Transient Unsettled "Raise --handler-timeout; a worker must also flush its stdout after each reply.";
    HandlerReturnedNothing "HANDLER_RETURNED_NOTHING" Permanent Unsettled "Give each reply a `result`: ack, retry, dead-letter, discard or unavailable.";
    HandlerReplyInvalid "HANDLER_REPLY_INVALID" Permanent Unsettled "Correct the field of the reply that the cause names.";
    HandlerOutputInvalid "HANDLER_OUTPUT_INVALID" Permanent Unsettled "Correct the handler's output, or its destination's rules.";
    HandlerUnavailable "HANDLER_UNAVAILABLE" Transient Unsettled "Bring back what the handler depends on; the message waits.";
    HandlerDeadLettered "HANDLER_DEAD_LETTERED" Permanent Unsettled "Read `msg.dlq.reason` on the dead letter.";
    DecodeFailed "DECODE_FAILED" Permanent Unsettled "Mend the producer, or choose the --codec that fits; `bytes` takes anything.";
    RetryAttemptMalformed "RETRY_ATTEMPT_MALFORMED" Permanent Unsettled "Mend the producer that sets `msg.retry.attempt`.";
    PartitionParked "PARTITION_PARKED" Permanent Unsettled "Mend the cause and run again, give --dead-letter, or skip the message.";
    BreakerOpen "BREAKER_OPEN" Transient Unsettled "Mend the handler or the codec; if the messages really are bad, run with --breaker off.";
    DrainIncomplete "DRAIN_INCOMPLETE" Transient Unsettled "Run again to have them delivered; raise --drain-timeout, or lower --concurrency if a worker takes one message at a time.";
    GroupUnfinished "GROUP_UNFINISHED" Transient Unsettled "Look at the group's other members, or raise --timeout if they are only slow.";
    OutputsRefused "OUTPUTS_REFUSED" Authorization Refused "Give --allow-outputs to publish them again, or --drop-outputs to run the handler for its other effects.";
    OutputsUnstored "OUTPUTS_UNSTORED" Permanent Unsettled "Mend the outputs' topic or the handler, and run again: their sources are not committed.";
    GroupProtocolUnsupported "GROUP_PROTOCOL_UNSUPPORTED" Configuration Failed "It needs Kafka 4: use --group-protocol classic.";
    InstanceIdTaken "INSTANCE_ID_TAKEN" Configuration Failed "Give each process its own --instance-id.";
    MetricsAddressUnavailable "METRICS_ADDRESS_UNAVAILABLE" Configuration Usage "Give --metrics a free HOST:PORT of this machine.";
    ConsumerNotRunning "CONSUMER_NOT_RUNNING" Permanent Failed "Run this as the consumer's user, with the same MSGCTL_STATE_DIR.";
    ConsumerAmbiguous "CONSUMER_AMBIGUOUS" Configuration Usage "Choose with -g GROUP or --pid PID; `msgctl control status` lists them.";
    ConsumerSilent "CONSUMER_SILENT" Transient Failed "Look with `msgctl control status`: a pause holds once what is in flight has ended.";
    CommitFailed "COMMIT_FAILED" Transient Failed "Run again when the cluster is back; messages since the last commit are delivered again.";
}
