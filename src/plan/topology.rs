//! Declared destinations against the topics that exist.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::destination::{Destination, Ordering};
use crate::model::cluster::{Replicas, Setting};

/// What is absent is left to the broker's default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewTopic {
    pub topic: String,
    pub partitions: Option<i32>,
    pub replication: Option<i32>,
    pub config: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
pub struct Difference {
    pub destination: String,
    pub topic: String,
    pub what: String,
    pub declared: String,
    pub found: String,
}

impl NewTopic {
    pub fn declared_by(destination: &Destination) -> Self {
        let topology = &destination.topology;
        Self {
            topic: destination.topic.clone(),
            partitions: topology
                .partitions
                .map(|count| count.get().into())
                .or((destination.ordering == Ordering::Destination).then_some(1)),
            replication: topology.replication.map(|count| count.get().into()),
            config: topology.config.clone(),
        }
    }
}

/// `partitions` is `None` for a topic that does not exist.
pub fn differences(
    destination: &Destination,
    partitions: Option<&[Replicas]>,
    settings: &BTreeMap<String, Setting>,
) -> Vec<Difference> {
    let declared = NewTopic::declared_by(destination);
    let number = |number: Option<i32>| number.map(|number| number.to_string());
    let mut pairs =
        vec![("topic", Some("exists".to_owned()), if partitions.is_some() { "exists" } else { "missing" }.to_owned())];
    if let Some(partitions) = partitions {
        let odd_replication =
            partitions.iter().map(|each| each.replicas.len() as i32).find(|count| Some(*count) != declared.replication);
        pairs.push(("partitions", number(declared.partitions), partitions.len().to_string()));
        pairs.push((
            "replication",
            number(declared.replication),
            number(odd_replication.or(declared.replication)).unwrap_or_default(),
        ));
        for (name, value) in &declared.config {
            pairs.push((
                name,
                Some(value.clone()),
                settings.get(name).map_or("unknown".into(), |setting| setting.value.clone()),
            ));
        }
    }
    let difference = |(what, declared, found): (&str, Option<String>, String)| {
        let declared = declared.filter(|declared| *declared != found)?;
        Some(Difference {
            destination: destination.name.clone(),
            topic: destination.topic.clone(),
            what: what.to_owned(),
            declared,
            found,
        })
    };
    pairs.into_iter().filter_map(difference).collect()
}
