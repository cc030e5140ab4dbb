//! Asks what the cluster's ACLs allow this client, without trying it.

use rdkafka::bindings::{self as sys, rd_kafka_AclOperation_t as Operation};

use super::admin::{Call, c_strings, counted, pointers};
use super::errors::checked;
use super::queue::Event;
use super::{Client, Patience};
use crate::model::cluster::Need;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::shell_word;

impl Client {
    /// False where the cluster does not say. A denial is an error that gives the ACL to add.
    pub fn check_permission(&mut self, need: &Need, patience: Patience<'_>) -> Result<bool> {
        let (kind, name, verb, operation) = match need {
            Need::Read(topic) => ("topic", topic, "Read", Operation::RD_KAFKA_ACL_OPERATION_READ),
            Need::Write(topic) => ("topic", topic, "Write", Operation::RD_KAFKA_ACL_OPERATION_WRITE),
            Need::Join(group) => ("group", group, "Read", Operation::RD_KAFKA_ACL_OPERATION_READ),
        };
        let (names, is_group) = (c_strings(&[name]), matches!(need, Need::Join(_)));
        // SAFETY: the options are this request's own, and each call copies its names.
        let send = move |call: &Call| unsafe {
            sys::rd_kafka_AdminOptions_set_include_authorized_operations(call.options.cast_mut(), 1);
            let mut names = pointers(&names);
            if is_group {
                sys::rd_kafka_DescribeConsumerGroups(call.client, names.as_mut_ptr(), 1, call.options, call.answers);
            } else {
                let topics = sys::rd_kafka_TopicCollection_of_topic_names(names.as_mut_ptr(), 1);
                sys::rd_kafka_DescribeTopics(call.client, topics, call.options, call.answers);
                sys::rd_kafka_TopicCollection_destroy(topics);
            }
            1
        };
        // SAFETY: the answer is that call's result, which owns everything read here.
        let read = move |answer: &Event| unsafe {
            let mut allowed = Vec::new();
            if is_group {
                for group in counted(|count| sys::rd_kafka_DescribeConsumerGroups_result_groups(answer.ptr(), count)) {
                    checked(sys::rd_kafka_error_code(sys::rd_kafka_ConsumerGroupDescription_error(*group)))?;
                    let all =
                        |count| sys::rd_kafka_ConsumerGroupDescription_authorized_operations(*group, count).cast_mut();
                    allowed.extend_from_slice(counted(all));
                }
            } else {
                for topic in counted(|count| sys::rd_kafka_DescribeTopics_result_topics(answer.ptr(), count)) {
                    checked(sys::rd_kafka_error_code(sys::rd_kafka_TopicDescription_error(*topic)))?;
                    let all = |count| sys::rd_kafka_TopicDescription_authorized_operations(*topic, count).cast_mut();
                    allowed.extend_from_slice(counted(all));
                }
            }
            Ok(allowed)
        };
        match self.admin(&format!("the {kind} `{name}`"), None, patience, send, read) {
            Ok(allowed) if allowed.is_empty() || allowed.contains(&operation) => Ok(!allowed.is_empty()),
            Err(error) if error.code != Code::ClusterUnauthorized => Err(error),
            _ => Err(Error::new(Code::ClusterUnauthorized, format!("this user lacks {verb} on the {kind} `{name}`")).then(format!(
                "Ask the cluster's administrator for: kafka-acls --bootstrap-server BROKER --add --allow-principal User:NAME --operation {verb} --{kind} {}",
                shell_word(name)
            ))),
        }
    }
}
