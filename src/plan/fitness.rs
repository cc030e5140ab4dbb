//! Whether a topic, as the cluster has it, can keep its destination's promises.

use std::collections::BTreeMap;

use crate::config::destination::{Destination, Destinations, Guarantee};
use crate::model::cluster::{Replicas, Setting};
use crate::model::code::Code;
use crate::model::error::Error;

#[derive(Clone, Debug)]
pub enum Status {
    Pass(String),
    /// It works, with a risk that may be intended.
    Warning(String),
    /// The cluster would not say, which is never a pass.
    Unknown(String),
    Fault(Error),
}

pub type Settings = BTreeMap<String, Setting>;

pub fn number(settings: &Settings, name: &str) -> Option<usize> {
    settings.get(name)?.value.parse().ok()
}

/// `limit` is the topic's `max.message.bytes`.
pub fn size(destination: &Destination, all: &Destinations, limit: usize) -> Status {
    let Destination { name, topic, max_payload, limit_is_declared, places, .. } = destination;
    let feeds_it =
        |source: &&Destination| source.failure_routes().chain(source.retry_routes()).any(|route| route == name);
    let copied = all.iter().filter(feeds_it).map(|source| source.max_payload).max().filter(|_| !limit_is_declared);
    match copied.unwrap_or(*max_payload) {
        payload if limit < payload => {
            let cause = format!("`{topic}` takes {limit} bytes, and `{name}` admits messages of {payload}");
            Status::Fault(Error::new(Code::TopicLimitTooSmall, cause).at(places.of("max_payload")))
        }
        _ if limit < *max_payload => Status::Warning(format!(
            "max.message.bytes is {limit}; a copy of the largest message needs {max_payload} with its headers"
        )),
        _ => Status::Pass(format!("max.message.bytes is {limit}")),
    }
}

pub fn in_sync(destination: &Destination, partitions: &[Replicas], least: usize) -> Status {
    let (topic, place) = (&destination.topic, destination.places.of("topology"));
    let fewest = |count: fn(&Replicas) -> usize| partitions.iter().map(count).min().unwrap_or(0);
    let (replicas, in_sync) = (fewest(|each| each.replicas.len()), fewest(|each| each.in_sync.len()));
    let fault = |code, cause| Status::Fault(Error::new(code, cause).at(place));
    let risk = format!("min.insync.replicas is {least}, so a confirmed message may be on one broker only");
    if in_sync < least {
        let cause = format!("`{topic}` needs {least} replicas in sync for a write, and a partition has {in_sync}");
        fault(Code::InSyncReplicasTooFew, cause)
    } else if least >= 2 {
        Status::Pass(format!("{least} of {replicas} replicas"))
    } else if replicas >= 3 || (replicas == 2 && destination.guarantee == Guarantee::KafkaTransaction) {
        fault(Code::InSyncReplicasUnsafe, format!("`{topic}` has {replicas} replicas, but {risk}"))
    } else {
        Status::Warning(risk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replicas_must_be_enough_to_write_and_required_where_they_exist() {
        for (replicas, synced, least, expected) in [
            (3, 3, 2, "Pass"),
            (3, 1, 2, "InSyncReplicasTooFew"),
            (3, 3, 1, "InSyncReplicasUnsafe"),
            (1, 1, 1, "Warning"),
        ] {
            let partition = Replicas { leader: Some(0), replicas: vec![0; replicas], in_sync: vec![0; synced] };
            let status = in_sync(&Destination::undeclared("t"), &[partition], least);
            assert!(format!("{status:?}").contains(expected), "{status:?}");
        }
    }
}
