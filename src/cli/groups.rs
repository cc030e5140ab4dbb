//! `msgctl groups list`, `describe` and `delete`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use serde_json::json;

use super::change::ChangeArgs;
use super::global::{Global, Reach, group_name, positive_duration};
use super::output::{self, or_dash};
use super::picture::picture;
use crate::handler::is_closed;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::text::count;
use crate::model::time::{parse_duration, show};
use crate::plan::lag::{GroupLag, History, PartitionLag};

pub const EXAMPLES: &str = "\
Examples:
  msgctl groups list -b localhost:9092
  msgctl groups describe billing --watch
  msgctl groups describe billing --max-lag 5m
  msgctl groups delete old-export --approve";

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(Clone, Copy)]
pub enum MaxLag {
    Messages(i64),
    Age(Duration),
}

fn max_lag(text: &str) -> Result<MaxLag, String> {
    text.parse::<u32>()
        .map(|messages| MaxLag::Messages(messages.into()))
        .or_else(|_| parse_duration(text).map(MaxLag::Age))
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Name {
    /// The consumer group
    #[arg(value_parser = group_name, value_name = "GROUP")]
    word: Option<String>,
    /// The same, as other commands take it
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
}

impl Name {
    fn given(&self) -> Result<&str> {
        let missing =
            || Error::new(Code::Usage, "no group is named").then("Name one; `msgctl groups list` shows them.");
        self.word.as_deref().or(self.group.as_deref()).ok_or_else(missing)
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Every consumer group, with its state and its lag in messages
    List {
        #[command(flatten)]
        reach: Reach,
    },
    /// A group's members, and its lag in each partition in messages and in seconds
    Describe {
        #[command(flatten)]
        name: Name,
        /// Keep looking, and show rates, the time to catch up, and partitions that have stopped
        #[arg(long)]
        watch: bool,
        /// The time between two looks
        #[arg(long, default_value = "2s", value_name = "DURATION", value_parser = positive_duration, requires = "watch")]
        interval: Duration,
        /// Exit 1 if the total lag is above N messages, or the first waiting message above a duration
        #[arg(long, value_name = "N|DURATION", value_parser = max_lag, conflicts_with = "watch")]
        max_lag: Option<MaxLag>,
        #[command(flatten)]
        reach: Reach,
    },
    /// Delete a group and its offsets, behind a plan and an approval
    Delete {
        #[command(flatten)]
        name: Name,
        #[command(flatten)]
        change: ChangeArgs,
    },
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    match command {
        Command::List { reach } => output::print(&listing(&reach.connect(&setup)?.list_groups()?, global.json()))?,
        Command::Describe { name, watch: false, max_lag, reach, .. } => {
            let group = name.given()?;
            let lag = reach.connect(&setup)?.describe_group(group)?;
            output::print(&description(&lag, global.json()))?;
            max_lag.map_or(Ok(()), |limit| check(&lag, limit))?;
        }
        Command::Describe { name, interval, reach, .. } => {
            let group = name.given()?;
            let (mut inspector, mut history) = (reach.connect(&setup)?, History::default());
            global.rotate(&setup, &inspector.cluster, Vec::new(), true)?;
            let clear = if io::stdout().is_terminal() && !global.json() { CLEAR_SCREEN } else { "" };
            while !is_closed(&io::stdout()) {
                match inspector.refresh().and_then(|()| inspector.describe_group(group)) {
                    Ok(mut lag) => {
                        history.add(&mut lag, Instant::now());
                        output::print(&format!("{clear}{}", description(&lag, global.json())))?;
                    }
                    Err(error) if error.code == Code::ClusterUnreachable => log::warn!("{}", error.cause),
                    Err(error) => return Err(error.into()),
                }
                std::thread::sleep(interval);
            }
        }
        Command::Delete { name, change } => {
            let group = if change.has_saved_plan() { name.given().ok() } else { Some(name.given()?) };
            return change.run(global, &setup, "groups delete", group, picture, |inspector| {
                let group = inspector.existing_group(group.unwrap_or_default())?;
                inspector.plan_deletion(&group)
            });
        }
    }
    Ok(Exit::Done)
}

/// A lag that cannot be known is never a pass.
fn check(lag: &GroupLag, limit: MaxLag) -> Result<()> {
    let unknown = lag.partitions.iter().find(|each| {
        each.out_of_range || if matches!(limit, MaxLag::Age(_)) { each.lag_seconds } else { each.lag }.is_none()
    });
    let cause = match (limit, unknown) {
        (_, Some(each)) => format!("the lag in partition {} of `{}` cannot be known", each.partition, each.topic),
        (MaxLag::Messages(most), _) if lag.lag() > most => {
            format!("the lag is {}, above {most}", count(lag.lag(), "message"))
        }
        (MaxLag::Age(most), _) if lag.lag_seconds() as u64 > most.as_secs() => {
            format!("the first waiting message is {} old, above {}", seconds(lag.lag_seconds()), show(most))
        }
        _ => return Ok(()),
    };
    Err(Error::new(Code::LagAboveLimit, cause))
}

fn seconds(seconds: i64) -> String {
    show(Duration::from_secs(seconds as u64))
}

fn listing(groups: &[GroupLag], json: bool) -> String {
    let topics = |group: &GroupLag| {
        group.partitions.iter().map(|each| each.topic.clone()).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    if json {
        let entry = |group: &GroupLag| json!({ "group": group.group, "state": group.state, "members": group.members.len(), "lag": group.lag(), "topics": topics(group) });
        return format!("{}\n", json!({ "groups": groups.iter().map(entry).collect::<Vec<_>>() }));
    }
    let row = |group: &GroupLag| {
        vec![
            group.group.clone(),
            group.state.clone(),
            group.members.len().to_string(),
            group.lag().to_string(),
            topics(group).join(", "),
        ]
    };
    output::table(&["GROUP", "STATE", "MEMBERS", "LAG", "TOPICS"], groups.iter().map(row))
}

fn description(lag: &GroupLag, json: bool) -> String {
    if json {
        let mut document = json!(lag);
        (document["lag"], document["lag_seconds"]) = (lag.lag().into(), lag.lag_seconds().into());
        return format!("{document}\n");
    }
    let is_watched = lag.partitions.iter().any(|each| each.trend.is_some());
    let mut heads = vec!["TOPIC", "PARTITION", "COMMITTED", "END", "LAG", "AGE"];
    heads.extend(if is_watched { &["IN/S", "OUT/S", "RECENT LAG", "CAUGHT UP IN", ""][..] } else { &["MEMBER", ""] });
    let row = |each: &PartitionLag| {
        let age = or_dash(each.lag_seconds.map(seconds));
        let mut row = vec![
            each.topic.clone(),
            each.partition.to_string(),
            or_dash(each.committed),
            or_dash(each.end),
            or_dash(each.lag),
            age,
        ];
        match &each.trend {
            Some(trend) => row.extend([
                trend.produced_per_second.to_string(),
                trend.consumed_per_second.to_string(),
                sparkline(&trend.recent_lag),
                or_dash(trend.catch_up_seconds.map(seconds)),
            ]),
            None if is_watched => row.resize(heads.len() - 1, "-".into()),
            None => row.push(or_dash(each.member.as_ref())),
        }
        let is_stalled = each.trend.as_ref().is_some_and(|trend| trend.stalled);
        let notes =
            [(each.end.is_none(), "NO LEADER"), (each.out_of_range, "OUTSIDE THE LOG"), (is_stalled, "STALLED")];
        row.push(notes.into_iter().find(|(holds, _)| *holds).map_or("", |(_, note)| note).to_owned());
        row
    };
    let title = format!(
        "Group `{}` is {}, with {} and a lag of {}",
        lag.group,
        lag.state,
        count(lag.members.len(), "member"),
        count(lag.lag(), "message")
    );
    let mut text = format!("{}\n\n{}\n", output::plain(&title), output::table(&heads, lag.partitions.iter().map(row)));
    if !lag.members.is_empty() && !is_watched {
        let rows = lag
            .members
            .iter()
            .map(|member| vec![member.id.clone(), member.host.clone(), member.partitions.len().to_string()]);
        text += &output::table(&["MEMBER", "HOST", "PARTITIONS"], rows);
    }
    text
}

fn sparkline(values: &[i64]) -> String {
    const LEVELS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let highest = values.iter().copied().max().unwrap_or(0).max(1) as f64;
    values.iter().map(|value| LEVELS[(*value as f64 / highest * 7.0).ceil() as usize]).collect()
}
