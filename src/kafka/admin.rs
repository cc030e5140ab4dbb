//! Admin requests about topics, and the way that every admin request is made.

use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::ptr::{self, NonNull};
use std::sync::Arc;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::errors::{checked, refusal};
use super::handle::Handle;
use super::partitions::elements;
use super::queue::{Event, Queue, text};
use super::{Client, Patience};
use crate::model::cluster::Setting;
use crate::model::error::{Error, Result};
use crate::plan::topology::NewTopic;
use crate::plan::{Approved, Change};

/// What a raw admin call needs besides its subject.
pub(super) struct Call {
    pub client: *mut sys::rd_kafka_t,
    pub options: *const sys::rd_kafka_AdminOptions_t,
    pub answers: *mut sys::rd_kafka_queue_t,
}

impl Client {
    /// `send` makes any number of calls at once and says how many; `read` gets each answer that is no error.
    pub(super) fn admin<T: Send + 'static>(
        &mut self,
        subject: &str,
        broker: Option<i32>,
        patience: Patience<'_>,
        send: impl Fn(&Call) -> usize + Send + 'static,
        read: impl Fn(&Event) -> Result<Vec<T>, RDKafkaRespErr> + Send + 'static,
    ) -> Result<Vec<T>> {
        self.request(subject, patience, move |client, timeout| {
            let answers = Queue::new(client);
            // SAFETY: a call copies its options, which are ours to destroy.
            let calls = unsafe {
                let options =
                    sys::rd_kafka_AdminOptions_new(client.ptr(), sys::rd_kafka_admin_op_t::RD_KAFKA_ADMIN_OP_ANY);
                if let Some(broker) = broker {
                    sys::rd_kafka_AdminOptions_set_broker(options, broker, ptr::null_mut(), 0);
                }
                sys::rd_kafka_AdminOptions_set_request_timeout(options, timeout, ptr::null_mut(), 0);
                let calls = send(&Call { client: client.ptr(), options, answers: answers.ptr() });
                sys::rd_kafka_AdminOptions_destroy(options);
                calls
            };
            let mut all = Vec::new();
            for _ in 0..calls {
                let answer = answers.poll(timeout).ok_or(RD_KAFKA_RESP_ERR__TIMED_OUT)?;
                checked(answer.error())?;
                all.extend(read(&answer)?);
            }
            Ok(all)
        })
    }

    /// A topic's id changes when it is deleted and made again. Ask a leader, which is connected to anyway.
    pub fn topic_ids(
        &mut self,
        topics: &[&str],
        broker: Option<i32>,
        patience: Patience<'_>,
    ) -> Result<BTreeMap<String, String>> {
        // SAFETY: the description is alive, and owns both strings.
        let id = |topic| unsafe {
            let id = text(sys::rd_kafka_Uuid_base64str(sys::rd_kafka_TopicDescription_topic_id(topic)));
            (text(sys::rd_kafka_TopicDescription_name(topic)), id)
        };
        Ok(self.describe_topics(topics, broker, patience, id)?.into_iter().collect())
    }

    /// Each partition's leader, as this very broker sees it.
    pub fn leaders_known_to(&mut self, broker: i32, topic: &str, patience: Patience<'_>) -> Result<Vec<Option<i32>>> {
        // SAFETY: the description is alive, and owns its partitions and their nodes.
        let leaders = |topic| unsafe {
            let partitions = counted(|count| sys::rd_kafka_TopicDescription_partitions(topic, count));
            BTreeMap::from_iter(partitions.iter().map(|each| {
                let leader = sys::rd_kafka_TopicPartitionInfo_leader(*each);
                let id = (!leader.is_null()).then(|| sys::rd_kafka_Node_id(leader));
                (sys::rd_kafka_TopicPartitionInfo_partition(*each), id)
            }))
        };
        Ok(self
            .describe_topics(&[topic], Some(broker), patience, leaders)?
            .into_iter()
            .flat_map(BTreeMap::into_values)
            .collect())
    }

    fn describe_topics<T: Send + 'static>(
        &mut self,
        topics: &[&str],
        broker: Option<i32>,
        patience: Patience<'_>,
        take: impl Fn(*const sys::rd_kafka_TopicDescription_t) -> T + Send + 'static,
    ) -> Result<Vec<T>> {
        let names = c_strings(topics);
        // SAFETY: the call copies the collection, which is ours to destroy.
        let send = move |call: &Call| unsafe {
            if names.is_empty() {
                return 0;
            }
            let topics = sys::rd_kafka_TopicCollection_of_topic_names(pointers(&names).as_mut_ptr(), names.len());
            sys::rd_kafka_DescribeTopics(call.client, topics, call.options, call.answers);
            sys::rd_kafka_TopicCollection_destroy(topics);
            1
        };
        // SAFETY: the answer is that call's result, which owns everything read here.
        let read = move |answer: &Event| unsafe {
            let result = sys::rd_kafka_event_DescribeTopics_result(answer.ptr());
            let each = |topic: &*const _| {
                checked(sys::rd_kafka_error_code(sys::rd_kafka_TopicDescription_error(*topic))).map(|()| take(*topic))
            };
            counted(|count| sys::rd_kafka_DescribeTopics_result_topics(result, count)).iter().map(each).collect()
        };
        self.admin("a topic", broker, patience, send, read)
    }

    /// An error does not say that no topic was made, so the caller looks.
    pub fn create_topics(&mut self, approved: &Approved, patience: Patience<'_>) -> Result<()> {
        let Change::CreateTopics { create } = approved.plan().change.clone() else { return Ok(()) };
        // SAFETY: each call copies its request, which is ours to destroy.
        let send = move |call: &Call| unsafe {
            let request = |new: &NewTopic| {
                let (name, partitions, replication) =
                    (c_strings(&[&new.topic]), new.partitions.unwrap_or(-1), new.replication.unwrap_or(-1));
                let mut request = NonNull::new(sys::rd_kafka_NewTopic_new(
                    name[0].as_ptr(),
                    partitions,
                    replication,
                    ptr::null_mut(),
                    0,
                ))?
                .as_ptr();
                for pair in new.config.iter().map(|(name, value)| c_strings(&[name, value])) {
                    sys::rd_kafka_NewTopic_set_config(request, pair[0].as_ptr(), pair[1].as_ptr());
                }
                sys::rd_kafka_CreateTopics(call.client, &mut request, 1, call.options, call.answers);
                sys::rd_kafka_NewTopic_destroy(request);
                Some(())
            };
            create.iter().filter_map(request).count()
        };
        // SAFETY: the answer is the result of one of those calls, and owns everything read here.
        let read = |answer: &Event| unsafe {
            let topics = counted(|count| sys::rd_kafka_CreateTopics_result_topics(answer.ptr(), count));
            let refused = topics.iter().filter(|topic| checked(sys::rd_kafka_topic_result_error(**topic)).is_err());
            let error = |topic: &*const _| {
                let subject = format!(
                    "the topic `{}` ({})",
                    text(sys::rd_kafka_topic_result_name(*topic)),
                    text(sys::rd_kafka_topic_result_error_string(*topic))
                );
                refusal(&subject, sys::rd_kafka_topic_result_error(*topic))
            };
            Ok(refused.map(error).collect())
        };
        let refusals: Vec<Error> = self.admin("creating topics", None, patience, send, read)?;
        refusals
            .into_iter()
            .reduce(|all, next| Error { cause: format!("{}; {}", all.cause, next.cause), ..all })
            .map_or(Ok(()), Err)
    }

    /// Sensitive settings come with no value.
    pub fn topic_settings(
        &mut self,
        topic: &str,
        broker: Option<i32>,
        patience: Patience<'_>,
    ) -> Result<BTreeMap<String, Setting>> {
        let name = CString::new(topic).unwrap_or_default();
        // SAFETY: the call copies the resource, which is ours to destroy.
        let send = move |call: &Call| unsafe {
            let mut resource =
                sys::rd_kafka_ConfigResource_new(sys::rd_kafka_ResourceType_t::RD_KAFKA_RESOURCE_TOPIC, name.as_ptr());
            sys::rd_kafka_DescribeConfigs(call.client, &mut resource, 1, call.options, call.answers);
            sys::rd_kafka_ConfigResource_destroy(resource);
            1
        };
        // SAFETY: the answer is that call's result, which owns everything read here.
        let read = |answer: &Event| unsafe {
            let result = sys::rd_kafka_event_DescribeConfigs_result(answer.ptr());
            let resources = counted(|count| sys::rd_kafka_DescribeConfigs_result_resources(result, count));
            let resource = *resources.first().ok_or(RD_KAFKA_RESP_ERR__BAD_MSG)?;
            checked(sys::rd_kafka_ConfigResource_error(resource))?;
            let setting = |entry: &*const _| {
                let own = sys::rd_kafka_ConfigEntry_source(*entry)
                    == sys::rd_kafka_ConfigSource_t::RD_KAFKA_CONFIG_SOURCE_DYNAMIC_TOPIC_CONFIG;
                (
                    text(sys::rd_kafka_ConfigEntry_name(*entry)),
                    Setting { value: text(sys::rd_kafka_ConfigEntry_value(*entry)), own },
                )
            };
            Ok(counted(|count| sys::rd_kafka_ConfigResource_configs(resource, count)).iter().map(setting).collect())
        };
        Ok(self.admin(&format!("the settings of `{topic}`"), broker, patience, send, read)?.into_iter().collect())
    }
}

/// The client drops its first connection once it has heard of the brokers, and waits until 11 ms have passed before it
/// picks one itself. An admin request connects at once, so an empty one is made, which the client then finds it
/// cannot send. On a longer link there is no such wait, and the request expires first.
pub(super) fn hasten_second_connection(client: &Arc<Handle>) {
    const CONNECTION_PAUSE_MS: i32 = 11;
    let answers = Queue::new(client);
    // SAFETY: the call copies its options, which are ours to destroy, and keeps its own reference to the queue.
    unsafe {
        let options = sys::rd_kafka_AdminOptions_new(client.ptr(), sys::rd_kafka_admin_op_t::RD_KAFKA_ADMIN_OP_ANY);
        sys::rd_kafka_AdminOptions_set_request_timeout(options, CONNECTION_PAUSE_MS, ptr::null_mut(), 0);
        sys::rd_kafka_DescribeConfigs(client.ptr(), ptr::null_mut(), 0, options, answers.ptr());
        sys::rd_kafka_AdminOptions_destroy(options);
    }
}

pub(super) fn c_strings(names: &[&str]) -> Vec<CString> {
    names.iter().map(|name| CString::new(*name).unwrap_or_default()).collect()
}

pub(super) fn pointers(names: &[CString]) -> Vec<*const c_char> {
    names.iter().map(|name| name.as_ptr()).collect()
}

/// # Safety
/// `get` returns an array that outlives the slice, and stores its length.
pub(super) unsafe fn counted<'a, T>(get: impl FnOnce(*mut usize) -> *mut T) -> &'a [T] {
    let mut count = 0;
    let first = get(&mut count);
    // SAFETY: by the caller's promise.
    unsafe { elements(first, count as i32) }
}
