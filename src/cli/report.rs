//! Stderr: errors, logs, summaries and progress.

use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use log::{Level, LevelFilter};
use serde_json::{Value, json};

use super::global::Global;
use crate::codec::JsonObject;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Findings};
use crate::model::text::escape_for_terminal;
use crate::plan::fitness::Status;

/// Logs about single messages use this target, and only so many of them are shown in each period.
const PER_MESSAGE_TARGET: &str = "delivery";
const PER_MESSAGE_LINES: u64 = 20;
const PER_MESSAGE_PERIOD: Duration = Duration::from_secs(10);

/// Where clap's own advice on a natural guess would mislead.
const TIPS: [(&str, &str); 5] = [
    ("subcommand 'create'", "`msgctl topology apply -t TOPIC --approve` creates a topic."),
    (
        "'--topic <TOPIC>' cannot be used with '[DESTINATION]'",
        "A bare word names a destination, as -t names a topic. To publish, give --value TEXT or --from FILE.",
    ),
    ("argument '--from' found", "`consume --start` chooses where a new group begins, and `offsets reset` moves one."),
    ("argument '--from-beginning' found", "`read` and a new group start at the beginning by default."),
    ("argument '-e' found", "Only `consume` takes it: `read` stops at the end by default."),
];

/// Draws only on a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static REPORTER: OnceLock<Reporter> = OnceLock::new();

struct Reporter {
    json: bool,
    /// When the period began, and how many lines about single messages it has had.
    per_message: Mutex<(Instant, u64)>,
}

pub fn start(global: &Global) {
    let json = global.log_format.as_ref().map_or(global.json(), |format| format.eq_ignore_ascii_case("json"));
    let reporter = REPORTER.get_or_init(|| Reporter { json, per_message: Mutex::new((Instant::now(), 0)) });
    let _ = log::set_logger(reporter);
    log::set_max_level(match (global.verbose, global.quiet) {
        (1.., _) => LevelFilter::Debug,
        (0, true) => LevelFilter::Warn,
        (0, false) => LevelFilter::Info,
    });
}

fn is_json() -> bool {
    REPORTER.get().is_some_and(|reporter| reporter.json)
}

/// A line as JSON or as text. Text is escaped, since names and handlers' output pass through here.
pub fn line(text: &[&str], json: impl FnOnce(&mut JsonObject<'_>)) {
    let mut out = Vec::new();
    if is_json() {
        let mut object = JsonObject::new(&mut out);
        json(&mut object);
        object.string("time", &jiff::Timestamp::now().to_string());
        object.end_line();
    } else {
        let mut shown = String::new();
        for line in text {
            escape_for_terminal(&mut shown, line.as_bytes());
            shown.push('\n');
        }
        out = shown.into_bytes();
    }
    BARS.suspend(|| drop(io::stderr().write_all(&out)));
}

pub fn as_json(Error { code, cause, next_step, place }: &Error) -> Value {
    let mut entry =
        json!({ "code": code.name(), "category": code.category().name(), "cause": cause, "next_step": next_step });
    if let Some(place) = place {
        (entry["file"], entry["line"], entry["source"]) = (json!(place.file), json!(place.line), json!(place.shown));
    }
    entry
}

pub fn error(error: &Error) {
    let Error { code, cause, next_step, place } = error;
    let (what, next) = (format!("error[{code}]: {cause}"), format!("  next: {next_step}"));
    let at = place.as_ref().map(|place| format!("  at: {place}"));
    line(&Vec::from_iter([Some(&*what), at.as_deref(), Some(&*next)].into_iter().flatten()), |object| {
        object.string("level", "error");
        as_json(error).as_object().into_iter().flatten().for_each(|(name, value)| {
            object.value(name, value);
        });
    });
}

/// Its word, and what goes with it.
pub fn status(status: &Status) -> (&'static str, String) {
    match status {
        Status::Pass(detail) => ("ok", detail.clone()),
        Status::Warning(detail) => ("warning", detail.clone()),
        Status::Unknown(detail) => ("unknown", detail.clone()),
        Status::Fault(error) => ("failed", error.code.to_string()),
    }
}

/// Prints the errors; the first picks the exit status.
pub fn errors(errors: &[Error]) -> Exit {
    errors.iter().for_each(error);
    errors.first().map_or(Exit::Done, |first| first.code.exit())
}

pub fn failure(failure: &anyhow::Error) -> Exit {
    match (failure.downcast_ref::<Error>(), failure.downcast_ref::<Findings>()) {
        (Some(error), _) => errors(std::slice::from_ref(error)),
        (_, Some(Findings(findings))) => errors(findings),
        _ => errors(&[Error::new(Code::SystemFailure, format!("{failure:#}"))]),
    }
}

/// Also prints the help and the version, which clap reports in the same way.
pub fn usage(error: &clap::Error) -> Exit {
    match error.render().to_string().strip_prefix("error:") {
        Some(message) => {
            let (cause, rest) = message.split_once('\n').unwrap_or((message, ""));
            let tip = TIPS.iter().find(|(sign, _)| cause.contains(sign)).map(|(_, tip)| format!("  next: {tip}\n"));
            // An unknown flag is hardly ever a name that begins with a dash.
            let rest = rest.split_inclusive("\n\n").filter(|part| !part.trim_start().starts_with("tip: to pass"));
            drop(write!(io::stderr(), "error[{}]:{cause}\n{}", Code::Usage, tip.unwrap_or_else(|| rest.collect())))
        }
        None => drop(error.print().and_then(|()| io::stdout().flush())),
    }
    if error.use_stderr() { Exit::Usage } else { Exit::Done }
}

/// Hidden when quiet, and erased when dropped.
pub fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    if !log::log_enabled!(Level::Info) || !io::IsTerminal::is_terminal(&io::stderr()) {
        return ProgressBar::hidden();
    }
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let style = ProgressStyle::with_template(template).expect("the templates are constants").progress_chars("=> ");
    BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear))
}

impl Reporter {
    fn print(level: Level, message: &str) {
        let name = match level {
            Level::Error | Level::Warn => "warning",
            Level::Info => "info",
            Level::Debug | Level::Trace => "debug",
        };
        let text = if level == Level::Info { message.to_owned() } else { format!("{name}: {message}") };
        line(&[&text], |object| {
            object.string("level", name).string("message", message);
        });
    }

    fn admits_per_message_line(&self) -> bool {
        let Ok(mut period) = self.per_message.lock() else { return true };
        if period.0.elapsed() >= PER_MESSAGE_PERIOD {
            *period = (Instant::now(), 0);
        }
        period.1 += 1;
        if period.1 == PER_MESSAGE_LINES + 1 {
            Self::print(Level::Warn, "more lines like these are left out for a while; -v shows them all");
        }
        period.1 <= PER_MESSAGE_LINES
    }
}

impl log::Log for Reporter {
    /// Other crates' logs stay out, because rdkafka's may quote client properties.
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("msgctl") || metadata.target() == PER_MESSAGE_TARGET
    }

    fn log(&self, record: &log::Record<'_>) {
        let is_limited = record.target() == PER_MESSAGE_TARGET && log::max_level() < LevelFilter::Debug;
        if self.enabled(record.metadata()) && (!is_limited || self.admits_per_message_line()) {
            Self::print(record.level(), &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
