//! `msgctl validate`.

use std::collections::HashMap;
use std::time::Duration;

use serde_json::json;

use super::global::{Global, group_name, positive_duration};
use super::{output, report};
use crate::config::profile::Profile;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Findings};
use crate::model::text::count;
use crate::plan::fitness::Status;
use crate::run::live::{self, Check};
use crate::run::refused_properties;

pub const EXAMPLES: &str = "\
Exit status: 0 nothing found, 1 some finding.

Examples:
  msgctl validate --config msgctl.toml -o json
  msgctl validate -F client.properties
  msgctl validate --profile prod --live -g billing";

#[derive(clap::Args)]
pub struct Args {
    /// Also connect, and check the cluster's side
    #[arg(long)]
    live: bool,
    /// With --live, check the permission for this group; may be repeated
    #[arg(short, long = "group", value_name = "GROUP", value_parser = group_name, requires = "live")]
    groups: Vec<String>,
    /// Give up when the cluster is silent for this long
    #[arg(long, default_value = "10s", value_parser = positive_duration, value_name = "DURATION")]
    timeout: Duration,
}

#[derive(Default)]
struct Validation {
    profiles: Vec<String>,
    /// Each with the profiles under which it arises.
    findings: Vec<(Error, Vec<String>)>,
    positions: HashMap<Error, usize>,
    checks: Vec<(Option<String>, Check)>,
}

impl Validation {
    fn add(&mut self, profile: Option<&String>, errors: impl IntoIterator<Item = Error>) {
        for error in errors {
            let position = *self.positions.entry(error.clone()).or_insert(self.findings.len());
            if position == self.findings.len() {
                self.findings.push((error, Vec::new()));
            }
            self.findings[position].1.extend(profile.cloned());
        }
    }

    fn run(&mut self, args: &Args, global: &Global) -> Result<(), Findings> {
        let mut inputs = global.inputs()?;
        self.add(None, std::mem::take(&mut inputs.findings));
        let mut names: Vec<Option<&str>> = inputs.file.profiles.keys().map(|name| Some(&**name)).collect();
        let usual = Profile::resolve(&inputs.file, &inputs.choice(global, None)).err();
        self.add(None, usual.filter(|error| error.code == Code::ProfileNotFound));
        if global.profile().is_some() || names.is_empty() {
            names = vec![global.profile()];
        }
        for name in names {
            let setup = match inputs.setup(global, name) {
                Ok(setup) => setup,
                Err(error) if error.code == Code::ProfileNotFound && name.is_some() => return Err(error.into()),
                Err(error) => {
                    self.add(None, [error]);
                    continue;
                }
            };
            let profile = setup.profile.name.as_ref();
            self.profiles.extend(profile.cloned());
            if let Some(name) =
                profile.filter(|_| setup.profile.access.as_ref().is_some_and(|access| access.consume.is_none()))
            {
                log::info!("profile `{name}` has no `access.consume`, so it can neither read nor consume");
            }
            self.add(profile, setup.check_all().into_iter().chain(refused_properties(&setup.profile.properties)));
            for check in if args.live { live::run(&setup, &args.groups, args.timeout) } else { Vec::new() } {
                if let Status::Fault(error) = &check.status {
                    self.add(profile, [error.clone()]);
                }
                self.checks.push((profile.cloned(), check));
            }
        }
        Ok(())
    }
}

pub fn run(args: &Args, global: &Global) -> anyhow::Result<Exit> {
    let mut validation = Validation::default();
    if let Some(path) = global.config_path().filter(|path| path.exists() && global.config_in_use().is_none()) {
        log::warn!(
            "{} is not checked, because -b, -F or MSGCTL_BROKERS names a cluster; --config checks it",
            path.display()
        );
    }
    match validation.run(args, global) {
        // Syntax errors are findings too; a file that is not there is a fault of the call.
        Err(Findings(errors)) if errors.iter().all(|error| error.place.is_some()) => validation.add(None, errors),
        ran => ran?,
    }
    let Validation { profiles, mut findings, checks, .. } = validation;
    findings.sort_by_key(|(error, _)| error.place.as_ref().map(|place| (place.file.clone(), place.line)));
    let checks: Vec<_> = checks
        .iter()
        .map(|(profile, Check { name, subject, status })| {
            let (status, detail) = report::status(status);
            json!({ "profile": profile, "check": name, "subject": subject, "status": status, "detail": detail })
        })
        .collect();
    if global.json() {
        let entries = findings.iter().map(|(error, profiles)| {
            let mut entry = report::as_json(error);
            entry["profiles"] = json!(profiles);
            entry
        });
        let entries = Vec::from_iter(entries);
        let document = json!({ "ok": findings.is_empty(), "profiles": profiles, "findings": entries, "live": checks });
        output::print(&format!("{document}\n"))?;
    } else {
        if !checks.is_empty() {
            output::print(&output::table_of(&["profile", "status", "check", "subject", "detail"], &checks))?;
        }
        for (error, under) in &findings {
            let scope = if under.is_empty() || under.len() == profiles.len() {
                String::new()
            } else {
                format!(" (profile {})", under.join(", "))
            };
            report::error(&Error { cause: format!("{}{scope}", error.cause), ..error.clone() });
        }
    }
    let unknown = checks.iter().filter(|check| check["status"] == "unknown").count();
    let unknown = if unknown > 0 { format!("; {} could not be made", count(unknown, "check")) } else { String::new() };
    let scope = if profiles.is_empty() { String::new() } else { format!(" in {}", count(profiles.len(), "profile")) };
    log::info!("{}{scope}{unknown}", count(findings.len(), "finding"));
    Ok(if findings.is_empty() { Exit::Done } else { Exit::Failed })
}
