//! `msgctl control status`, `pause` and `resume`.

use std::time::Duration;

use serde_json::json;

use super::global::{Global, group_name, positive_duration, state_folder};
use super::output::{self, or_dash};
use super::report;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::model::time::show;
use crate::run::control::{Command as Request, Line};
use crate::run::status::{Oldest, Status};

pub const EXAMPLES: &str = "\
It reaches the consumers that run on this machine with the same state folder.

Examples:
  msgctl control status
  msgctl control pause -g billing
  msgctl control resume -g billing";

#[derive(clap::Args)]
pub struct Args {
    /// Only the consumers of this group
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
    /// Only this process
    #[arg(long)]
    pid: Option<u32>,
    /// How long to wait for an answer [default: 10s, or 90s for a pause]
    #[arg(long, value_parser = positive_duration, value_name = "DURATION")]
    timeout: Option<Duration>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// What each consumer holds, and why its oldest message waits
    Status(Args),
    /// Stop delivering, and return once what was in flight is settled and committed
    Pause(Args),
    /// Deliver again
    Resume(Args),
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let (request, Args { group, pid, timeout }) = match command {
        Command::Status(args) => (Request::Status, args),
        Command::Pause(args) => (Request::Pause, args),
        Command::Resume(args) => (Request::Resume, args),
    };
    let mut lines = state_folder().map(|folder| Line::open_all(&folder, group.as_deref(), pid)).unwrap_or_default();
    if lines.is_empty() {
        let which = if group.is_some() || pid.is_some() { "no such consumer" } else { "no consumer" };
        return Err(Error::new(Code::ConsumerNotRunning, format!("{which} is running here")).into());
    } else if request != Request::Status && lines.len() > 1 && group.is_none() && pid.is_none() {
        return Err(Error::new(Code::ConsumerAmbiguous, format!("{} consumers are running here", lines.len())).into());
    }
    lines.iter_mut().for_each(|line| line.send(request));
    let wait = timeout.unwrap_or(Duration::from_secs(if request == Request::Pause { 90 } else { 10 }));
    let (mut statuses, mut errors) = (Vec::new(), Vec::new());
    for line in lines {
        line.answer(wait).map_or_else(|error| errors.push(error), |status| statuses.push(status));
    }
    output::print(&if global.json() {
        format!("{}\n", json!({ "consumers": statuses }))
    } else {
        statuses.iter().map(|status| describe(status, request == Request::Status)).collect::<Vec<_>>().join("\n")
    })?;
    Ok(report::errors(&errors))
}

fn describe(status: &Status, in_full: bool) -> String {
    let Status { pid, group, state, generation, in_flight, lag, settled, retries, dead_letters, .. } = status;
    let mut lines = vec![format!("process {pid}, group `{group}`: {}", state.name())];
    if !in_full {
        return output::plain(&lines[0]) + "\n";
    }
    let lag = or_dash(*lag);
    lines.push(format!(
        "{in_flight} in flight, lag {lag}; {settled} settled, {retries} retried, {dead_letters} dead; client generation {generation}"
    ));
    if let Some(Oldest { topic, partition, offset, message_id, age_seconds, attempt, reason }) =
        &status.oldest_unsettled
    {
        let age = age_seconds.map(|age| format!(", {} old", show(Duration::from_secs(age as u64)))).unwrap_or_default();
        lines.push(format!("oldest unsettled: `{topic}` partition {partition}, offset {offset} (id {message_id}{age}, attempt {attempt}): {reason}"));
    }
    let partitions: Vec<_> = status.partitions.iter().map(|each| json!(each)).collect();
    let table =
        output::table_of(&["topic", "partition", "offset", "committed", "lag", "paused", "parked"], &partitions);
    lines.iter().map(|line| output::plain(line) + "\n").collect::<String>() + "\n" + &table
}
