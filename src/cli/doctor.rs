//! `msgctl doctor`.

use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use super::global::{Global, Named, group_name, positive_duration};
use super::{output, report};
use crate::config::Job;
use crate::credentials::Cluster;
use crate::model::cluster::Need;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::plan::fitness::Status;
use crate::run::doctor::{Examination, Log};
use crate::run::live;

pub const EXAMPLES: &str = "\
Examples:
  msgctl doctor -b localhost:9092
  msgctl doctor -F client.properties -t orders --for publish
  msgctl doctor orders -g billing";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Purpose {
    Publish,
    Read,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Check what consuming in this group needs
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
    /// Check the permission that this needs [default: what the profile's access rules name]
    #[arg(long = "for", value_enum, ignore_case = true, value_name = "COMMAND")]
    purpose: Option<Purpose>,
    /// How long each step may take
    #[arg(long, default_value = "5s", value_parser = positive_duration, value_name = "DURATION")]
    timeout: Duration,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<Exit> {
    let setup = global.setup()?;
    let subject = args.named.given().map(|target| setup.destinations.find(target)).transpose()?;
    if args.purpose.is_some() && subject.is_none() {
        return Err(Error::new(Code::DestinationRequired, "--for needs a destination or a topic to check").into());
    }
    let cluster = Cluster::open(setup.check(&Job::Connect)?)?;
    let mut needs = Vec::from_iter(live::needs(&setup));
    if let Some(subject) = &subject {
        needs.retain(|need| need.name() == subject.topic && args.purpose.is_none() && args.group.is_none());
        needs.extend(args.group.iter().flat_map(|_| setup.destinations.needs_to_consume(subject)));
        needs.extend(args.purpose.map(|purpose| match purpose {
            Purpose::Publish => Need::Write(subject.topic.clone()),
            Purpose::Read => Need::Read(subject.topic.clone()),
        }));
    }
    let topic = subject.map(|subject| subject.topic).filter(|_| needs.is_empty());
    needs.extend(args.group.clone().map(Need::Join));

    let (mut steps, mut printed) = (Vec::new(), Ok(()));
    let mut hear = |step: &'static str, status: Status| {
        let (status, detail) = report::status(&status);
        if !global.json() && printed.is_ok() {
            printed = output::print(&format!("{status:<9}{step:<13}{}\n", output::plain(&detail)));
        }
        steps.push(json!({ "step": step, "status": status, "detail": detail }));
    };
    let examination = Examination { cluster, group: args.group, needs, topic, timeout: args.timeout };
    let fault = examination.run(&mut Log(&mut hear)).err();
    printed?;
    if global.json() {
        let document = json!({ "ok": fault.is_none(), "steps": steps, "fault": fault.as_ref().map(report::as_json) });
        output::print(&format!("{document}\n"))?;
    }
    fault.iter().for_each(report::error);
    Ok(if fault.is_none() { Exit::Done } else { Exit::Failed })
}
