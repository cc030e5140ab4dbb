//! `msgctl audit`.

use serde_json::json;

use super::global::{Global, state_folder};
use super::output;
use crate::model::code::Exit;
use crate::run::change::{AuditLog, Entry};

pub const EXAMPLES: &str = "Examples:\n  msgctl audit\n  msgctl audit -g billing -o json";

#[derive(clap::Args)]
pub struct Args {
    /// Only changes to this group
    #[arg(short, long)]
    group: Option<String>,
}

pub fn run(args: &Args, global: &Global) -> anyhow::Result<Exit> {
    let mut entries = AuditLog::in_folder(state_folder())?.entries()?;
    entries.retain(|entry| {
        args.group.as_ref().is_none_or(|group| entry.plan.group_change().is_some_and(|change| change.group == *group))
    });
    let row = |Entry { time, author, plan, effect, .. }: &Entry| {
        json!({
            "time": time.strftime("%FT%TZ").to_string(),
            "who": format!("{}@{}", author.user, author.host),
            "cluster": plan.ground.cluster_id,
            "change": plan.command(),
            "target": plan.target(),
            "result": effect.map_or("unknown".into(), |effect| json!(effect)),
            "reason": author.reason,
        })
    };
    let fields = ["time", "who", "cluster", "change", "target", "result", "reason"];
    output::print(&if global.json() {
        entries.iter().map(|entry| format!("{}\n", json!(entry))).collect()
    } else {
        output::table_of(&fields, &entries.iter().map(row).collect::<Vec<_>>())
    })?;
    Ok(Exit::Done)
}
