//! `msgctl replay plan` and `replay run`.

use std::path::PathBuf;
use std::time::Instant;

use super::change::{ChangeArgs, load};
use super::coding::{self, CodecFlags};
use super::global::{Global, Named, group_name, position, state_folder};
use super::handling::Handling;
use super::picture::picture;
use super::{report, settlements};
use crate::config::access::Action;
use crate::config::destination::{Guarantee, Target};
use crate::config::{Job as Check, Setup};
use crate::credentials::Cluster;
use crate::model::code::{Code, Exit};
use crate::model::error::Error;
use crate::model::text::shell_word;
use crate::model::time::Position;
use crate::plan::Change;
use crate::run::change::Goal;
use crate::run::consume::{Replaying, Source};
use crate::run::inspect::Inspector;
use crate::run::read::{Begin, Query};
use crate::run::replay_state::ReplayState;
use crate::run::status::Status;
use crate::run::{Codecs, Sieve};

pub const EXAMPLES: &str = "\
Examples:
  msgctl replay plan orders --from 2h --to 1h --save replay.json
  msgctl replay plan orders --from 2h --filter '.value_json.country == \"DE\"' --save replay.json
  msgctl replay run replay.json --handler ./bill.sh
  msgctl replay plan orders --from 2h --group billing --approve";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Freeze a past range, to process it again in a temporary group
    Plan(Box<PlanArgs>),
    /// Deliver a plan's range to a handler; run it again to resume
    Run(Box<RunArgs>),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("range").multiple(true).args(["destination", "topic", "from", "to", "partitions", "filter"]).conflicts_with("plan"))]
pub struct PlanArgs {
    #[command(flatten)]
    named: Named,
    /// Where to start: earliest, an offset, a date and time, or an age [default: earliest]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    from: Option<Position>,
    /// Where to stop, exclusive [default: the end as it stands now]
    #[arg(long, visible_alias = "until", value_name = "POSITION", value_parser = position, allow_hyphen_values = true, conflicts_with = "group")]
    to: Option<Position>,
    /// Only these partitions
    #[arg(short, long = "partition", value_delimiter = ',', value_name = "N,...")]
    partitions: Vec<i32>,
    /// Only records that this jq program passes, as in `read`
    #[arg(long, value_name = "JQ", value_parser = coding::filter, conflicts_with = "group")]
    filter: Option<String>,
    /// How the temporary group's name begins, for clusters with ACLs
    #[arg(long, default_value = "msgctl-replay-", value_parser = group_name, conflicts_with = "group", value_name = "PREFIX")]
    group_prefix: String,
    /// Rewind this real group instead, which needs approval
    #[arg(short, long, value_parser = group_name)]
    group: Option<String>,
    #[command(flatten)]
    change: ChangeArgs,
    #[command(flatten)]
    codecs: CodecFlags,
}

#[derive(clap::Args)]
pub struct RunArgs {
    /// The file that `replay plan --save` wrote
    plan: PathBuf,
    /// Append messages that fail to this file [default: one in the state folder]
    #[arg(long, value_name = "FILE")]
    failures: Option<PathBuf>,
    /// Publish the handler's outputs, although its first run may have done so already
    #[arg(long)]
    allow_outputs: bool,
    /// Acknowledge a worker's replies without publishing their outputs
    #[arg(long, conflicts_with_all = ["allow_outputs", "reply_to"])]
    drop_outputs: bool,
    #[command(flatten)]
    handling: Handling,
    #[command(flatten)]
    codecs: CodecFlags,
}

pub fn run(command: Command, global: &Global) -> anyhow::Result<Exit> {
    match command {
        Command::Plan(args) => args.run(global, &global.setup()?),
        Command::Run(args) => args.run(global, &global.setup()?),
    }
}

impl PlanArgs {
    fn run(mut self, global: &Global, setup: &Setup) -> anyhow::Result<Exit> {
        let from = self.from.unwrap_or(Position::Earliest);
        if self.group.is_some() || self.change.has_saved_plan() {
            return self.change.run(global, setup, "offsets reset", self.group.as_deref(), picture, |inspector| {
                let topic = setup.destinations.find(self.named.target(setup)?)?.topic;
                let group = inspector.existing_group(self.group.as_deref().unwrap_or_default())?;
                inspector.plan_reset(&group, &[(topic, self.partitions)].into(), &Goal::BackTo(from))
            });
        }
        from.check_before(self.to.unwrap_or(Position::Latest))?;
        let mut source = setup.destinations.find(self.named.target(setup)?)?;
        setup.profile.permit(Action::Consume, &source)?;
        let (cluster, timeout) = (Cluster::open(setup.check(&Check::Administer)?)?, self.change.reach.timeout);
        self.codecs.apply_to_read(&mut source);
        let sieve =
            |filter| coding::sieve((setup, &Codecs::new(&setup.profile)), &mut source, Some(filter), Some(timeout));
        let sieve = self.filter.as_deref().map(sieve).transpose()?;
        let mut inspector = Inspector::connect(&cluster, timeout)?;
        let end = self.to.or(Some(Position::Latest));
        let query = Query {
            cluster,
            topic: source.topic,
            partitions: self.partitions,
            begin: Begin::At(from),
            end,
            with_headers: sieve.as_ref().is_some_and(Sieve::needs_headers),
            timeout,
        };
        let plan = inspector.plan_replay(&query, sieve, &self.group_prefix)?;
        self.change.print(global, &plan, picture)?;
        if self.change.approve {
            log::warn!("--approve has replayed nothing: it is for -g, and this plan needs `msgctl replay run`");
        }
        match self.change.save(&plan)? {
            Some(path) => {
                log::info!("to run it: msgctl replay run {}{} --handler CMD", global.cluster_flags(), shell_word(&path))
            }
            None => log::info!("keep it with --save FILE, then give that file to `msgctl replay run`"),
        }
        Ok(Exit::Done)
    }
}

impl RunArgs {
    fn run(self, global: &Global, setup: &Setup) -> anyhow::Result<Exit> {
        let started = Instant::now();
        self.handling.check()?;
        let plan = load(&self.plan, "replay run", None)?;
        let Change::Replay(replay) = &plan.change else { unreachable!("only a replay's plan names this command") };
        let mut source = self.handling.source(setup, Target::Topic(&replay.topic), &self.codecs)?;
        // Failures go to a file, and never to a live topic.
        (source.dead_letter, source.quarantine, source.retry_via) = (None, None, Vec::new());
        if self.handling.reply_to.is_some() && !self.allow_outputs {
            return Err(Error::new(Code::OutputsRefused, "--reply-to would publish outputs a second time")
                .then("Give --allow-outputs to publish them again, or leave --reply-to out.")
                .into());
        }
        let is_guaranteed = self.allow_outputs && source.guarantee == Guarantee::KafkaTransaction;
        let named = if source.declared { Target::Name("") } else { Target::Topic("") };
        let sources = [Source { destination: source, dead_letter: None, quarantine: None, retry_topics: Vec::new() }];
        let mut job = self.handling.job(global, setup, &sources, named, &replay.group, is_guaranteed)?;
        let (state, mut inspector) =
            (ReplayState::open(state_folder(), replay)?, Inspector::connect(&job.cluster, self.handling.timeout)?);
        if state.is_finished() {
            inspector.remove_replay_group(replay)?;
            return Err(Error::new(Code::ReplayFinished, "this plan has been run to its end already").into());
        }
        inspector.check_replay(&plan, replay)?;
        let failures = self.failures.unwrap_or_else(|| state.failures());
        if failures.canonicalize().is_ok_and(|failures| self.plan.canonicalize().is_ok_and(|plan| plan == failures)) {
            return Err(Error::new(Code::Usage, "--failures names the plan itself").then("Name another file.").into());
        }
        job.replay = Some(Replaying {
            plan: replay.clone(),
            failures: failures.clone(),
            allows_outputs: self.allow_outputs,
            drops_outputs: self.drop_outputs,
        });
        job.exit_at_end = true;
        let bar = report::progress(
            Some(replay.offsets() as u64),
            "{bar:30} {percent}%  {human_pos} of {human_len}  {eta} left",
        );
        let mut show = |status: &Status| {
            let done = status
                .partitions
                .iter()
                .filter_map(|each| Some((each.offset - replay.stretch(each.partition)?.from).max(0) as u64));
            bar.set_position(done.sum());
        };
        let summary = self.handling.run(global, &job, (!bar.is_hidden()).then_some(&mut show))?;
        bar.finish_and_clear();
        let exit = settlements::conclude(&job, &summary, started.elapsed());
        if failures.metadata().is_ok_and(|about| about.len() > 0) {
            log::warn!(
                "failed messages are in {}; `publish --input jsonl --keep-partition --from` that file sends them again",
                failures.display()
            );
        }
        if exit == Exit::Done && summary.is_complete {
            state.finish()?;
            inspector.refresh()?;
            inspector.remove_replay_group(replay)?;
        } else {
            log::info!("the replay is not finished; the same command resumes it");
        }
        Ok(exit)
    }
}
