//! `msgctl topics list` and `describe`.

use serde_json::json;

use super::global::{Global, Named, Reach};
use super::output;
use crate::config::Setup;
use crate::model::cluster::Replicas;
use crate::model::code::{Code, Exit};
use crate::model::error::Result;
use crate::run::inspect::Inspector;

pub const EXAMPLES: &str =
    "Examples:\n  msgctl topics list -b localhost:9092\n  msgctl topics describe -b localhost:9092 -t orders";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Every topic, with its partitions, replication and health
    List {
        /// Include Kafka's own topics, whose names begin with two underscores
        #[arg(long)]
        internal: bool,
        #[command(flatten)]
        reach: Reach,
    },
    /// A topic's partitions, replicas, offsets and settings
    Describe {
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        reach: Reach,
    },
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    output::print(&match command {
        Command::List { internal, reach } => list(&mut reach.connect(&setup)?, &setup, internal, global.json())?,
        Command::Describe { mut named, reach } => {
            let topic = setup.destinations.find(named.target(&setup)?)?.topic;
            describe(&mut reach.connect(&setup)?, &topic, global.json())?
        }
    })?;
    Ok(Exit::Done)
}

fn list(inspector: &mut Inspector, setup: &Setup, internal: bool, json: bool) -> Result<String> {
    let mut topics = inspector.topics.clone();
    topics.retain(|topic, _| internal || !topic.starts_with("__"));
    let logs = inspector.logs(topics.keys().map(String::as_str))?;
    let entry = |(topic, partitions): (&String, &Vec<Replicas>)| {
        let held = logs.range((topic.clone(), 0)..=(topic.clone(), i32::MAX)).map(|(_, log)| log.end - log.start);
        json!({
            "topic": topic,
            "partitions": partitions.len(),
            "replication": partitions.iter().map(|each| each.replicas.len()).max(),
            "offsets": held.sum::<i64>(),
            "under_replicated": partitions.iter().filter(|each| each.in_sync.len() < each.replicas.len()).count(),
            "leaderless": partitions.iter().filter(|each| each.leader.is_none()).count(),
            "destination": setup.destinations.iter().find(|destination| destination.topic == *topic).map(|destination| &destination.name),
        })
    };
    let entries: Vec<_> = topics.iter().map(entry).collect();
    let fields = ["topic", "partitions", "replication", "offsets", "under_replicated", "leaderless", "destination"];
    Ok(if json { format!("{}\n", json!({ "topics": entries })) } else { output::table_of(&fields, &entries) })
}

fn describe(inspector: &mut Inspector, topic: &str, json: bool) -> Result<String> {
    inspector.partition_count(topic)?;
    let logs = inspector.logs([topic])?;
    let settings = match inspector.settings(topic) {
        Err(error) if error.code != Code::ClusterUnreachable => {
            log::warn!("{}", error.cause);
            None
        }
        settings => Some(settings?),
    };
    let entry = |(number, replicas): (i32, &Replicas)| {
        let (mut entry, log) = (json!(replicas), logs.get(&(topic.to_owned(), number)));
        (entry["partition"], entry["first"], entry["end"]) =
            (number.into(), log.map(|log| log.start).into(), log.map(|log| log.end).into());
        entry
    };
    let partitions: Vec<_> = (0..).zip(&inspector.topics[topic]).map(entry).collect();
    if json {
        return Ok(format!("{}\n", json!({ "topic": topic, "partitions": partitions, "settings": settings })));
    }
    // The rest are the broker's defaults, and are in the JSON.
    const ALWAYS_SHOWN: [&str; 4] = ["cleanup.policy", "max.message.bytes", "min.insync.replicas", "retention.ms"];
    let shown =
        settings.iter().flatten().filter(|(name, setting)| setting.own || ALWAYS_SHOWN.contains(&name.as_str()));
    let rows = shown.map(|(name, setting)| {
        vec![name.clone(), setting.value.clone(), if setting.own { "topic" } else { "broker" }.into()]
    });
    let partitions = output::table_of(&["partition", "leader", "replicas", "in_sync", "first", "end"], &partitions);
    Ok(format!("{partitions}\n{}", output::table(&["SETTING", "VALUE", "SET BY"], rows)))
}
