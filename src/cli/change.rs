//! What every command that changes a cluster shares: its flags, and the way from a plan to its approval.

use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::global::{Global, Reach, state_folder};
use super::output;
use crate::config::access::Action;
use crate::config::destination::Target;
use crate::config::{MAX_TEXT_BYTES, Setup, read_text};
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::text::shell_word;
use crate::model::time::parse_duration;
use crate::plan::{self, Approver, Plan};
use crate::run::change::{AuditLog, Author};
use crate::run::inspect::Inspector;

#[derive(clap::Args)]
#[command(next_help_heading = "Approval")]
pub struct ChangeArgs {
    /// Apply the plan; without this it is only printed
    #[arg(long, visible_alias = "execute")]
    pub approve: bool,
    /// Only print the plan, which is the default
    #[arg(long, conflicts_with = "approve", hide = true)]
    dry_run: bool,
    /// Keep the plan in this file
    #[arg(long, value_name = "FILE", conflicts_with = "plan")]
    save: Option<PathBuf>,
    /// Use this saved plan, exactly, unless it is stale
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Why, for the audit log
    #[arg(long)]
    reason: Option<String>,
    /// Wait this long for the group's members to leave
    #[arg(long, value_name = "DURATION", value_parser = parse_duration, default_value = "0s", hide_default_value = true)]
    wait_empty: Duration,
    #[command(flatten)]
    pub reach: Reach,
    /// The pace of a redrive.
    #[arg(skip)]
    pub interval: Option<Duration>,
}

impl ChangeArgs {
    pub fn has_saved_plan(&self) -> bool {
        self.plan.is_some()
    }

    /// `make` is not called for a saved plan, which must be for `command`, and for `group` if that is given.
    pub fn run(
        &self,
        global: &Global,
        setup: &Setup,
        command: &str,
        group: Option<&str>,
        show: impl FnOnce(&Plan) -> String,
        make: impl FnOnce(&mut Inspector) -> Result<Plan>,
    ) -> anyhow::Result<Exit> {
        let saved = self.plan.as_deref().map(|path| load(path, command, group)).transpose()?;
        let mut inspector = self.reach.connect(setup)?;
        if let Some(group) = group.or(saved.as_ref().and_then(|plan| Some(&*plan.group_change()?.group))) {
            inspector.wait_until_empty(group, self.wait_empty)?;
        }
        let plan = saved.map_or_else(|| make(&mut inspector), Ok)?;
        for topic in plan.touched_topics() {
            setup.profile.permit(Action::Administer, &setup.destinations.find(Target::Topic(topic))?)?;
        }
        self.print(global, &plan, show)?;
        let fitness = match plan.group_change() {
            _ if self.has_saved_plan() => inspector.check_fresh(&plan),
            Some(change) => inspector.group(&change.group)?.check_empty(),
            None => Ok(()),
        };
        match fitness {
            Err(error) if error.code == Code::GroupActive && !self.approve => {
                log::warn!("{}; it cannot be changed until they leave", error.cause)
            }
            fitness => fitness?,
        }
        let path = self.save(&plan)?;
        if plan.changes_nothing() {
            log::info!("there is nothing to change");
        } else if self.approve {
            let log = AuditLog::in_folder(state_folder())?;
            let approved = plan::approve(
                plan,
                &setup.profile.approval,
                self.has_saved_plan(),
                &Terminal { hidden: &setup.profile.secret_variables },
            )?;
            inspector.apply(&approved, self.author(setup), &log, self.interval)?;
            let undo = |group| {
                format!("; `msgctl offsets undo {}-g {}` plans the way back", global.cluster_flags(), shell_word(group))
            };
            log::info!(
                "applied and verified{}",
                approved.plan().group_change().map(|change| undo(&change.group)).unwrap_or_default()
            );
        } else {
            let rate = self.interval.map(|each| format!("--rate {} ", (1000.0 / each.as_secs_f64()).round() / 1000.0));
            let flags = global.cluster_flags() + &rate.unwrap_or_default();
            let saved = |path| format!("run: msgctl {command} {flags}--plan {} --approve", shell_word(path));
            log::info!(
                "nothing has changed; to apply this plan, {}",
                path.as_deref().map_or("add --approve".into(), saved)
            );
        }
        Ok(Exit::Done)
    }

    pub fn print(&self, global: &Global, plan: &Plan, show: impl FnOnce(&Plan) -> String) -> Result<()> {
        output::print(&if global.json() { format!("{}\n", plan.to_document()) } else { show(plan) })
    }

    /// The file's name, if one was asked for.
    pub fn save(&self, plan: &Plan) -> Result<Option<String>> {
        let Some(path) = &self.save else { return Ok(None) };
        let name = path.display().to_string();
        let is_other = |text: String| !text.is_empty() && Plan::parse(&text).is_err();
        if path.is_file() && read_text(path, Code::InputUnreadable).map_or(true, is_other) {
            return Err(
                Error::new(Code::Usage, format!("{name} exists and is not a plan")).then("Give --save another file.")
            );
        }
        let text = format!("{:#}\n", plan.to_document());
        if text.len() as u64 > MAX_TEXT_BYTES {
            return Err(Error::new(Code::Usage, "the plan is larger than 32 MiB, so it could not be read again")
                .then("Plan a shorter range, or fewer partitions with -p."));
        }
        std::fs::write(path, text)
            .map_err(|error| Error::new(Code::OutputFailed, format!("cannot save the plan to {name}: {error}")))?;
        Ok(Some(name))
    }

    fn author(&self, setup: &Setup) -> Author {
        let name = ["SUDO_USER", "USER", "LOGNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        Author {
            user: name.unwrap_or_else(|| format!("uid {}", rustix::process::getuid().as_raw())),
            host: rustix::system::uname().nodename().to_string_lossy().into_owned(),
            profile: setup.profile.name.clone(),
            reason: self.reason.clone(),
        }
    }
}

pub fn load(path: &Path, command: &str, group: Option<&str>) -> Result<Plan> {
    let plan = Plan::parse(&read_text(path, Code::InputUnreadable)?)?;
    if plan.command() != command || group.is_some_and(|group| group != plan.target()) {
        let cause = format!("the plan is for `msgctl {}` on `{}`", plan.command(), plan.target());
        return Err(Error::new(Code::Usage, cause).then("Give it to that command, and name nothing else."));
    }
    Ok(plan)
}

struct Terminal<'a> {
    /// The variables that hold secrets.
    hidden: &'a [String],
}

impl Approver for Terminal<'_> {
    fn ask_operator(&self, plan: &Plan) -> Result<(), String> {
        if !io::stdin().is_terminal() {
            return Ok(());
        }
        // A plain line, because an editing prompt ignores Ctrl-D and waits on.
        let mut typed = String::new();
        let asked = write!(io::stderr(), "Type `{}` to apply this plan: ", output::plain(plan.target()));
        match asked.and_then(|()| io::stdin().read_line(&mut typed)) {
            Ok(_) if typed.trim() == plan.target() => Ok(()),
            Ok(_) => Err("the name was not typed".into()),
            Err(error) => Err(format!("cannot ask for the name: {error}")),
        }
    }

    fn ask_command(&self, command: &str, plan: &Plan) -> Result<(), String> {
        let run = || {
            // A file, so that a command that reads none of it cannot block this one.
            let mut input = tempfile::tempfile()?;
            writeln!(input, "{}", plan.to_document())?;
            input.rewind()?;
            let mut shell = Command::new("/bin/sh");
            self.hidden
                .iter()
                .fold(&mut shell, Command::env_remove)
                .arg("-c")
                .arg(command)
                .stdin(input)
                .stdout(io::stderr())
                .status()
        };
        match run() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("the profile's approval command ended with {status}")),
            Err(error) => Err(format!("cannot run the profile's approval command: {error}")),
        }
    }
}
