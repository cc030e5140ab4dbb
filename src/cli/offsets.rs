//! `msgctl offsets reset`, `undo` and `export`.

use std::path::PathBuf;

use super::change::ChangeArgs;
use super::global::{Global, Reach, group_name, state_folder};
use super::output;
use super::picture::picture;
use crate::codec::offsets_csv;
use crate::config::Setup;
use crate::config::destination::Target;
use crate::config::read_text;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::time::{Position, parse_age, parse_time};
use crate::plan::Plan;
use crate::run::change::{AuditLog, Goal, Scope};
use crate::run::inspect::Inspector;

pub const EXAMPLES: &str = "\
Examples:
  msgctl offsets reset orders -g billing --to-datetime '2027-01-01 09:00'
  msgctl offsets reset orders -g billing -p 3 --shift-by 1 --approve
  msgctl offsets reset -g billing --all-topics --to-latest --save plan.json
  msgctl offsets reset --plan plan.json --approve --reason 'incident 42'
  msgctl offsets undo -g billing --approve
  msgctl offsets export -g billing > billing.csv";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Move a group's offsets, behind a plan and an approval
    Reset(Box<Reset>),
    /// Plan the way back from the last change to a group
    Undo {
        /// The consumer group
        #[arg(short, long, value_parser = group_name, required_unless_present = "plan")]
        group: Option<String>,
        #[command(flatten)]
        change: ChangeArgs,
    },
    /// Print a group's offsets as the CSV of kafka-consumer-groups
    Export {
        /// The consumer group
        #[arg(short, long, value_parser = group_name)]
        group: String,
        /// Only this destination
        destination: Option<String>,
        /// Only this topic
        #[arg(short, long, conflicts_with = "destination")]
        topic: Option<String>,
        #[command(flatten)]
        reach: Reach,
    },
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("goal").required(true).args(
    ["to_earliest", "to_latest", "to_current", "to_offset", "to_datetime", "by_duration", "shift_by", "from_file", "plan"]))]
#[command(group = clap::ArgGroup::new("scope").multiple(true).args(["destinations", "topics", "all_topics", "partitions"])
    .conflicts_with_all(["from_file", "plan"]))]
pub struct Reset {
    /// Destinations that the configuration declares
    destinations: Vec<String>,
    /// A topic, or TOPIC:0,1 for some of its partitions; may be repeated
    #[arg(short, long = "topic", value_name = "TOPIC")]
    topics: Vec<String>,
    /// Every topic that the group has an offset for
    #[arg(long, conflicts_with_all = ["destinations", "topics"])]
    all_topics: bool,
    /// Only these partitions
    #[arg(short, long = "partition", value_delimiter = ',', value_name = "N,...")]
    partitions: Vec<i32>,
    /// The consumer group
    #[arg(short, long, value_parser = group_name, required_unless_present = "plan")]
    group: Option<String>,
    /// To the start of the log
    #[arg(long)]
    to_earliest: bool,
    /// To the end of the log
    #[arg(long)]
    to_latest: bool,
    /// Where the group is, or the end where it has no offset
    #[arg(long)]
    to_current: bool,
    /// To this offset
    #[arg(long, value_name = "OFFSET", value_parser = clap::value_parser!(i64).range(0..))]
    to_offset: Option<i64>,
    /// To the first record at or after this time, in UTC unless it has a zone
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    to_datetime: Option<Position>,
    /// To the first record that is at most this old, such as 2h or PT2H
    #[arg(long, value_name = "DURATION", value_parser = |text: &str| parse_age(text, jiff::Timestamp::now()))]
    by_duration: Option<Position>,
    /// Forward by N offsets, or back if it is negative
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    shift_by: Option<i64>,
    /// To the offsets in this CSV, as `offsets export` writes it
    #[arg(long, value_name = "FILE")]
    from_file: Option<PathBuf>,
    /// Allow a group that does not exist yet
    #[arg(long)]
    create_group: bool,
    /// Print the targets as CSV, in place of the plan
    #[arg(long)]
    export: bool,
    #[command(flatten)]
    change: ChangeArgs,
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    match command {
        Command::Reset(reset) => reset.run(global, &setup),
        Command::Undo { group, change } => {
            change.run(global, &setup, "offsets undo", group.as_deref(), picture, |inspector| {
                let group = inspector.group(group.as_deref().unwrap_or_default())?;
                inspector.plan_undo(&group, &AuditLog::in_folder(state_folder())?)
            })
        }
        Command::Export { group, destination, topic, reach } => {
            let declared = destination.map(|name| setup.destinations.find(Target::Name(&name))).transpose()?;
            let only = topic.or(declared.map(|destination| destination.topic));
            let mut group = reach.connect(&setup)?.existing_group(&group)?;
            group.committed.retain(|(topic, _), _| only.as_ref().is_none_or(|only| only == topic));
            if group.committed.is_empty() {
                return Err(Error::new(
                    Code::GroupHasNoOffsets,
                    format!("the group `{}` has no such offsets", group.name),
                )
                .then("Check the names.")
                .into());
            }
            let row = |((topic, partition), offset): (&(String, i32), &i64)| serde_json::json!({ "topic": topic, "partition": partition, "offset": offset });
            let document = serde_json::json!({ "group": group.name, "partitions": group.committed.iter().map(row).collect::<Vec<_>>() });
            output::print(&if global.json() { format!("{document}\n") } else { offsets_csv::write(&group.committed) })?;
            Ok(Exit::Done)
        }
    }
}

impl Reset {
    fn run(&self, global: &Global, setup: &Setup) -> anyhow::Result<Exit> {
        let (mut scope, goal) = (self.scope(setup)?, self.goal()?);
        let targets = |plan: &Plan| {
            let moves = plan.group_change().into_iter().flat_map(|change| &change.partitions);
            offsets_csv::write(&moves.filter_map(|each| Some((each.place(), each.to?))).collect())
        };
        let (show, name) = (if self.export { targets } else { picture }, self.group.as_deref());
        self.change.run(global, setup, "offsets reset", name, show, |inspector| {
            let find = if self.create_group { Inspector::group } else { Inspector::existing_group };
            let group = find(inspector, name.unwrap_or_default()).map_err(|error| match error.code {
                Code::GroupNotFound => {
                    Error { next_step: format!("{} --create-group makes a new one.", error.next_step), ..error }
                }
                _ => error,
            })?;
            if self.all_topics {
                scope.extend(group.topics().map(|topic| (topic.to_owned(), self.partitions.clone())));
            }
            if scope.is_empty() && self.from_file.is_none() {
                let cause = if self.all_topics {
                    "the group has no offset for any topic"
                } else {
                    "no destination or topic is named"
                };
                return Err(Error::new(Code::DestinationRequired, cause)
                    .then("Name a destination, or give -t TOPIC or --all-topics."));
            }
            inspector.plan_reset(&group, &scope, &goal)
        })
    }

    fn scope(&self, setup: &Setup) -> Result<Scope> {
        let mut named = Vec::new();
        for name in &self.destinations {
            named.push((setup.destinations.find(Target::Name(name))?.topic, self.partitions.clone()));
        }
        for text in &self.topics {
            let Some((topic, listed)) = text.split_once(':') else {
                named.push((text.clone(), self.partitions.clone()));
                continue;
            };
            let partitions = listed
                .split(',')
                .map(|number| number.trim().parse())
                .collect::<Result<_, _>>()
                .ok()
                .filter(|_| self.partitions.is_empty());
            named.push((
                topic.to_owned(),
                partitions.ok_or_else(|| {
                    Error::new(Code::Usage, "-t TOPIC:0,1 takes partition numbers, and no -p beside it")
                })?,
            ));
        }
        let mut scope = Scope::new();
        for (topic, partitions) in named {
            if scope.insert(topic.clone(), partitions).is_some() {
                return Err(Error::new(Code::Usage, format!("the topic `{topic}` is named twice"))
                    .then("Name it once, as TOPIC:0,1 for several partitions."));
            }
        }
        Ok(scope)
    }

    fn goal(&self) -> Result<Goal> {
        if let Some(path) = &self.from_file {
            let offsets =
                offsets_csv::parse(&read_text(path, Code::InputUnreadable)?, self.group.as_deref().unwrap_or_default());
            return offsets
                .map(Goal::Listed)
                .map_err(|fault| Error::new(Code::OffsetsFileInvalid, format!("{}: {fault}", path.display())));
        }
        let ends = [(self.to_earliest, Position::Earliest), (self.to_latest, Position::Latest)];
        let end = ends.into_iter().find_map(|(is_chosen, position)| is_chosen.then_some(position));
        let position = end.or(self.to_offset.map(Position::Offset)).or(self.to_datetime).or(self.by_duration);
        Ok(position.map(Goal::At).or(self.shift_by.map(Goal::Shift)).unwrap_or(Goal::Current))
    }
}
