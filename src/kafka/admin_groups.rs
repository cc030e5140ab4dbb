//! Admin requests about groups. Those that change one take an approval.

use std::collections::BTreeMap;

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};

use super::admin::{Call, c_strings, counted, pointers};
use super::cluster::offsets_of;
use super::errors::checked;
use super::partitions::{NO_OFFSET, entries, list_across, mark, place};
use super::queue::{Event, text};
use super::{Client, Patience};
use crate::model::cluster::{GroupState, Marks, Member, Positions};
use crate::model::error::Result;
use crate::plan::{Approved, Change, Replay};

impl Client {
    pub fn group_names(&mut self, patience: Patience<'_>) -> Result<Vec<String>> {
        // SAFETY: everything in `call` is alive.
        let send = |call: &Call| unsafe {
            sys::rd_kafka_ListConsumerGroups(call.client, call.options, call.answers);
            1
        };
        // SAFETY: the answer is that call's result, which owns everything read here.
        let read = |answer: &Event| unsafe {
            let result = sys::rd_kafka_event_ListConsumerGroups_result(answer.ptr());
            // A broker that failed is reported only here, and its groups would be missing without a word.
            let errors = counted(|count| sys::rd_kafka_ListConsumerGroups_result_errors(result, count));
            errors.iter().try_for_each(|error| checked(sys::rd_kafka_error_code(*error)))?;
            let groups = counted(|count| sys::rd_kafka_ListConsumerGroups_result_valid(result, count));
            Ok(groups.iter().map(|group| text(sys::rd_kafka_ConsumerGroupListing_group_id(*group))).collect())
        };
        let mut names = self.admin("the list of groups", None, patience, send, read)?;
        names.sort();
        Ok(names)
    }

    /// In the order of their names. The requests for all of them are out at once.
    pub fn groups(&mut self, names: &[&str], patience: Patience<'_>) -> Result<Vec<GroupState>> {
        let subject = if let [name] = names { format!("the group `{name}`") } else { "a group".to_owned() };
        let (described, listed) = (c_strings(names), c_strings(names));
        // SAFETY: the call copies the names.
        let send = move |call: &Call| unsafe {
            if !described.is_empty() {
                sys::rd_kafka_DescribeConsumerGroups(
                    call.client,
                    pointers(&described).as_mut_ptr(),
                    described.len(),
                    call.options,
                    call.answers,
                );
            }
            described.len().min(1)
        };
        // SAFETY: the answer is that call's result, which owns everything read here.
        let read = |answer: &Event| unsafe {
            let result = sys::rd_kafka_event_DescribeConsumerGroups_result(answer.ptr());
            counted(|count| sys::rd_kafka_DescribeConsumerGroups_result_groups(result, count))
                .iter()
                .map(|group| description(*group))
                .collect()
        };
        let mut groups: Vec<GroupState> = self.admin(&subject, None, patience, send, read)?;

        // SAFETY: each call copies its request, which is ours to destroy.
        let send = move |call: &Call| unsafe {
            for name in &listed {
                let mut request = sys::rd_kafka_ListConsumerGroupOffsets_new(name.as_ptr(), std::ptr::null());
                sys::rd_kafka_ListConsumerGroupOffsets(call.client, &mut request, 1, call.options, call.answers);
                sys::rd_kafka_ListConsumerGroupOffsets_destroy(request);
            }
            listed.len()
        };
        // SAFETY: the answer is the result of one of those calls.
        let read = |answer: &Event| unsafe {
            results(|count| sys::rd_kafka_ListConsumerGroupOffsets_result_groups(answer.ptr(), count))
        };
        let mut offsets: BTreeMap<_, _> = self.admin(&subject, None, patience, send, read)?.into_iter().collect();
        for group in &mut groups {
            let marks = offsets.remove(&group.name).unwrap_or_default();
            let with_finished = marks.iter().filter(|(_, mark)| !mark.finished.is_empty());
            group.finished = with_finished.map(|(place, mark)| (place.clone(), mark.finished.clone())).collect();
            group.committed = offsets_of(marks);
        }
        groups.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(groups)
    }

    /// An error does not say that nothing changed, so the caller reads the group back.
    pub fn change_group(&mut self, approved: &Approved, patience: Patience<'_>) -> Result<()> {
        let plan = match &approved.plan().change {
            Change::ResetOffsets(change) | Change::UndoOffsets(change) => change.clone(),
            Change::DeleteGroup(change) => return self.delete_group(&change.group, patience),
            _ => return Ok(()),
        };
        let (subject, name) = (format!("the group `{}`", plan.group), c_strings(&[&plan.group]).remove(0));
        // SAFETY: each call copies its request and its list, which are ours to destroy.
        let send = move |call: &Call| unsafe {
            // A commit wipes its partition's metadata, which may be another client's, so it is made only for a change.
            let moves = || plan.partitions.iter().filter(|each| each.is_change());
            let set = list_across(moves().filter_map(|each| Some((&*each.topic, each.partition, each.to?))));
            let removed = list_across(
                moves().filter(|each| each.to.is_none()).map(|each| (&*each.topic, each.partition, NO_OFFSET)),
            );
            if set.count() > 0 {
                let mut request = sys::rd_kafka_AlterConsumerGroupOffsets_new(name.as_ptr(), set.ptr());
                sys::rd_kafka_AlterConsumerGroupOffsets(call.client, &mut request, 1, call.options, call.answers);
                sys::rd_kafka_AlterConsumerGroupOffsets_destroy(request);
            }
            if removed.count() > 0 {
                let mut request = sys::rd_kafka_DeleteConsumerGroupOffsets_new(name.as_ptr(), removed.ptr());
                sys::rd_kafka_DeleteConsumerGroupOffsets(call.client, &mut request, 1, call.options, call.answers);
                sys::rd_kafka_DeleteConsumerGroupOffsets_destroy(request);
            }
            set.count().min(1) + removed.count().min(1)
        };
        // SAFETY: each answer is read as the kind of result that it is.
        let read = |answer: &Event| unsafe {
            results(|count| match answer.kind() {
                sys::RD_KAFKA_EVENT_ALTERCONSUMERGROUPOFFSETS_RESULT => {
                    sys::rd_kafka_AlterConsumerGroupOffsets_result_groups(answer.ptr(), count)
                }
                _ => sys::rd_kafka_DeleteConsumerGroupOffsets_result_groups(answer.ptr(), count),
            })
        };
        self.admin(&subject, None, patience, send, read).map(drop)
    }

    /// A replay's group is msgctl's own, so it takes no approval.
    pub fn delete_replay_group(&mut self, replay: &Replay, patience: Patience<'_>) -> Result<()> {
        self.delete_group(&replay.group, patience)
    }

    fn delete_group(&mut self, group: &str, patience: Patience<'_>) -> Result<()> {
        let name = c_strings(&[group]).remove(0);
        // SAFETY: the call copies its request, which is ours to destroy.
        let send = move |call: &Call| unsafe {
            let mut request = sys::rd_kafka_DeleteGroup_new(name.as_ptr());
            sys::rd_kafka_DeleteGroups(call.client, &mut request, 1, call.options, call.answers);
            sys::rd_kafka_DeleteGroup_destroy(request);
            1
        };
        // SAFETY: the answer is that call's result.
        let read =
            |answer: &Event| unsafe { results(|count| sys::rd_kafka_DeleteGroups_result_groups(answer.ptr(), count)) };
        self.admin(&format!("the group `{group}`"), None, patience, send, read).map(drop)
    }
}

/// Each group's offsets. A live group refuses a change only partition by partition, so those errors count too.
///
/// # Safety
/// `get` returns the live results of one answer, and stores their number.
unsafe fn results(
    get: impl FnOnce(*mut usize) -> *mut *const sys::rd_kafka_group_result_t,
) -> Result<Vec<(String, Marks)>, RDKafkaRespErr> {
    // SAFETY: by the caller's promise.
    unsafe {
        let offsets = |group: &*const _| {
            checked(sys::rd_kafka_error_code(sys::rd_kafka_group_result_error(*group)))?;
            let entries = entries(sys::rd_kafka_group_result_partitions(*group));
            entries.iter().try_for_each(|entry| checked(entry.err))?;
            let offsets = entries.iter().filter(|entry| entry.offset >= 0).map(|entry| (place(entry), mark(entry)));
            Ok((text(sys::rd_kafka_group_result_name(*group)), offsets.collect()))
        };
        counted(get).iter().map(offsets).collect()
    }
}

/// # Safety
/// `group` is a live description.
unsafe fn description(group: *const sys::rd_kafka_ConsumerGroupDescription_t) -> Result<GroupState, RDKafkaRespErr> {
    // SAFETY: by the caller's promise; the description owns its members.
    unsafe {
        let state = match sys::rd_kafka_error_code(sys::rd_kafka_ConsumerGroupDescription_error(group)) {
            RD_KAFKA_RESP_ERR_NO_ERROR => {
                text(sys::rd_kafka_consumer_group_state_name(sys::rd_kafka_ConsumerGroupDescription_state(group)))
            }
            RD_KAFKA_RESP_ERR_GROUP_ID_NOT_FOUND => "Dead".to_owned(),
            error => return Err(error),
        };
        let member = |index| {
            let member = sys::rd_kafka_ConsumerGroupDescription_member(group, index);
            let assigned =
                entries(sys::rd_kafka_MemberAssignment_partitions(sys::rd_kafka_MemberDescription_assignment(member)));
            Member {
                id: text(sys::rd_kafka_MemberDescription_consumer_id(member)),
                client_id: text(sys::rd_kafka_MemberDescription_client_id(member)),
                host: text(sys::rd_kafka_MemberDescription_host(member)).trim_start_matches('/').to_owned(),
                partitions: assigned.iter().map(|entry| place(entry)).collect(),
            }
        };
        let members = (0..sys::rd_kafka_ConsumerGroupDescription_member_count(group)).map(member).collect();
        Ok(GroupState {
            name: text(sys::rd_kafka_ConsumerGroupDescription_group_id(group)),
            state,
            members,
            committed: Positions::new(),
            finished: BTreeMap::new(),
        })
    }
}
