//! `msgctl topology check` and `topology apply`.

use std::num::{NonZeroU8, NonZeroU16};

use serde_json::json;

use super::change::ChangeArgs;
use super::global::{Global, Reach};
use super::output;
use super::picture::picture;
use crate::config::Setup;
use crate::config::destination::{Destination, Ordering, Target};
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::plan::topology::Difference;

pub const EXAMPLES: &str = "\
Examples:
  msgctl topology check
  msgctl topology apply --approve
  msgctl topology apply -b localhost:9092 -t orders -t orders-dead --partitions 6 --approve";

#[derive(clap::Args)]
pub struct Choice {
    /// Only these destinations [default: all that are declared]
    destinations: Vec<String>,
    /// A topic, which gets the broker's defaults unless a destination declares it; may be repeated
    #[arg(short, long = "topic", value_name = "TOPIC")]
    topics: Vec<String>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare the declared destinations with the cluster; exit 1 if they differ
    Check {
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        reach: Reach,
    },
    /// Create the missing topics, behind a plan and an approval; nothing that exists is changed
    #[command(group = clap::ArgGroup::new("choice").multiple(true).args(["destinations", "topics", "partitions", "replication"]).conflicts_with("plan"))]
    Apply {
        #[command(flatten)]
        choice: Choice,
        /// For topics that declare no number [default: the broker's]
        #[arg(long, value_name = "N")]
        partitions: Option<NonZeroU16>,
        /// For topics that declare no number [default: the broker's]
        #[arg(long, value_name = "N")]
        replication: Option<NonZeroU8>,
        #[command(flatten)]
        change: ChangeArgs,
    },
}

impl Choice {
    fn destinations(&self, setup: &Setup) -> Result<Vec<Destination>> {
        let targets = self
            .destinations
            .iter()
            .map(|name| Target::Name(name))
            .chain(self.topics.iter().map(|topic| Target::Topic(topic)));
        let mut chosen = targets.map(|target| setup.destinations.find(target)).collect::<Result<Vec<_>>>()?;
        if chosen.is_empty() {
            chosen.extend(setup.destinations.iter().cloned());
        }
        chosen.sort_by(|a, b| a.topic.cmp(&b.topic));
        chosen.dedup_by(|a, b| a.topic == b.topic);
        Some(chosen)
            .filter(|chosen| !chosen.is_empty())
            .ok_or_else(|| Error::new(Code::DestinationRequired, "no destination is declared or named"))
    }
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    match command {
        Command::Check { choice, reach } => {
            let destinations = choice.destinations(&setup)?;
            let differences: Vec<_> =
                reach.connect(&setup)?.compare(&destinations)?.iter().map(|each| json!(each)).collect();
            if global.json() {
                output::print(&format!("{}\n", json!({ "differences": differences })))?;
            } else if !differences.is_empty() {
                output::print(&output::table_of(&["destination", "topic", "what", "declared", "found"], &differences))?;
            }
            if !differences.is_empty() {
                return Err(Error::new(
                    Code::TopologyDiffers,
                    format!("the cluster has {} from what is declared", count(differences.len(), "difference")),
                )
                .into());
            }
            log::info!("the cluster matches {}", count(destinations.len(), "destination"));
            Ok(Exit::Done)
        }
        Command::Apply { choice, partitions, replication, change } => {
            change.run(global, &setup, "topology apply", None, picture, |inspector| {
                let mut destinations = choice.destinations(&setup)?;
                for Destination { topology, ordering, .. } in &mut destinations {
                    topology.partitions =
                        topology.partitions.or(partitions.filter(|_| *ordering != Ordering::Destination));
                    topology.replication = topology.replication.or(replication);
                }
                for Difference { topic, what, declared, found, .. } in inspector.compare(&destinations)? {
                    if inspector.topics.contains_key(&topic) {
                        log::warn!(
                            "`{topic}` exists and will not be changed: {what} is {found}, and {declared} is declared"
                        );
                    }
                }
                inspector.plan_topics(&destinations)
            })
        }
    }
}
