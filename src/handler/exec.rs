//! A process for each message: the value on stdin, the rest in variables, the verdict in the exit status.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::task::Context;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use tokio::io::AsyncReadExt;
use tokio::process::Child;

use super::command::{CommandLine, EXIT_UNAVAILABLE, ProcessGroup, describe, start_failure};
use super::stderr::Stderr;
use super::tasks::Tasks;
use super::{Answer, Delivery, Handler, Message, Report, Setting, is_closed};
use crate::codec::write_headers;
use crate::config::destination::PAYLOAD_CEILING;
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::envelope;
use crate::model::error::Error;
use crate::model::time::show;
use crate::settle::{Failure, Verdict};

/// `EX_DATAERR`.
const EXIT_DEAD_LETTER: i32 = 65;
/// Linux allows 128 KiB in one variable, and the handler must be able to pass them on.
const MAX_VARIABLE_BYTES: usize = 32 << 10;
/// Those that a message may leave unset must not be inherited from an outer msgctl.
const OPTIONAL_VARIABLES: [&str; 8] = [
    "MSGCTL_KEY",
    "MSGCTL_KEY_FILE",
    "MSGCTL_HEADERS",
    "MSGCTL_HEADERS_FILE",
    "MSGCTL_TOMBSTONE",
    "MSGCTL_REPLAY_ID",
    "MSGCTL_MESSAGE_ID",
    "MSGCTL_RECORDS",
];

pub struct Exec {
    command: CommandLine,
    setting: Arc<Setting>,
    timeout: Duration,
    discard_code: Option<i32>,
    tasks: Tasks,
}

impl Exec {
    pub fn new(command: CommandLine, setting: Setting, timeout: Duration, discard_code: Option<i32>) -> Self {
        Self { command, setting: Arc::new(setting), timeout, discard_code, tasks: Tasks::default() }
    }

    fn start(&mut self, delivery: &Delivery<'_>) -> io::Result<Run> {
        let (setting, Message { record, attempt, .. }) = (&self.setting, delivery.first());
        let topic = &setting.source(&delivery.ticket).topic;
        let mut variables: Vec<(String, OsString)> = Vec::new();
        let mut set = |name: &str, value: OsString| variables.push((format!("MSGCTL_{name}"), value));
        set("TOPIC", topic.into());
        set("PARTITION", record.partition.to_string().into());
        set("OFFSET", record.offset.to_string().into());
        set("TIMESTAMP", record.timestamp.to_string().into());
        set("ATTEMPT", attempt.to_string().into());
        if let Some(id) = &setting.replay_id {
            set("REPLAY_ID", id.into());
        }
        let batch = setting.is_batched.then(|| setting.json_lines(delivery));
        if batch.is_some() {
            set("RECORDS", delivery.all().count().to_string().into());
        } else {
            set("MESSAGE_ID", (*envelope::message_id(topic, &record)).into());
            if record.body.value.is_none() {
                set("TOMBSTONE", "1".into());
            }
        }
        let (mut headers, mut files) = (Vec::new(), Vec::new());
        write_headers(&mut headers, record.body.headers);
        for (name, bytes) in [("KEY", record.body.key), ("HEADERS", Some(&headers))] {
            let Some(bytes) = bytes.filter(|_| batch.is_none()) else { continue };
            if bytes.len() <= MAX_VARIABLE_BYTES && !bytes.contains(&0) && str::from_utf8(bytes).is_ok() {
                set(name, OsString::from_vec(bytes.to_vec()));
            } else {
                // A container's root is often read-only.
                let in_memory = |error| NamedTempFile::with_prefix_in("msgctl-", "/dev/shm").or(Err(error));
                let mut file = NamedTempFile::with_prefix("msgctl-").or_else(in_memory)?;
                file.write_all(bytes)?;
                set(&format!("{name}_FILE"), file.path().into());
                files.push(file);
            }
        }
        // The whole value is there before the handler starts. Through a pipe, it would get a part of it
        // and a clean end of input if msgctl were killed.
        let value = anonymous_file()?;
        value.write_all_at(batch.as_deref().or(record.body.value).unwrap_or_default(), 0)?;
        let (child, group) = self.command.spawn(|command| {
            for name in OPTIONAL_VARIABLES {
                command.env_remove(name);
            }
            command
                .envs(variables.iter().map(|(name, value)| (name, value)))
                .stdin(value.try_clone()?)
                .stderr(Stdio::piped());
            if setting.reply_codec.is_some() {
                command.stdout(Stdio::piped());
            }
            Ok(())
        })?;
        Ok(Run { child, group, _files: files })
    }
}

fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("msgctl-value", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

impl Handler for Exec {
    fn deliver(&mut self, delivery: Delivery<'_>, _: Instant) {
        let (run, timeout, discard_code) = (self.start(&delivery), self.timeout, self.discard_code);
        let setting = self.setting.clone();
        let key = setting.reply_key(&delivery);
        // Dropping the run kills it.
        self.tasks.spawn(delivery.ticket, async move {
            let mut stdout = Vec::new();
            Ok(Answer::Verdict(match async { run?.finish(timeout, &mut stdout).await }.await {
                Ok(_) if stdout.len() > PAYLOAD_CEILING => {
                    let failure = Failure::new(Code::HandlerOutputInvalid, "the handler printed more than 64 MiB");
                    Verdict::Retry { failure, after: None }
                }
                Ok((Some(status), _)) if status.success() => {
                    return Ok(Answer::ack(setting.outputs_in(&stdout, key.as_ref())));
                }
                Ok((status, last_words)) => verdict(status, last_words, timeout, discard_code)?,
                // This machine is out of something, which is not the message's fault.
                Err(error) => {
                    let failure = Failure::new(Code::HandlerUnavailable, format!("cannot run the handler: {error}"));
                    Verdict::Unavailable { failure, after: None }
                }
            }))
        });
    }

    fn abandon(&mut self, part: Part) {
        self.tasks.abandon(part);
    }

    fn poll(&mut self, cx: &mut Context<'_>, _: Instant, reports: &mut Vec<Report>) {
        self.tasks.poll(cx, reports);
    }
}

struct Run {
    child: Child,
    group: ProcessGroup,
    _files: Vec<NamedTempFile>,
}

impl Run {
    /// Gives the exit status, or `None` after a time-out, and the last words on stderr.
    async fn finish(
        mut self,
        timeout: Duration,
        stdout: &mut Vec<u8>,
    ) -> io::Result<(Option<ExitStatus>, Option<String>)> {
        let mut stderr = Stderr::of(&mut self.child);
        let end = async {
            if let Some(pipe) = self.child.stdout.take() {
                pipe.take(PAYLOAD_CEILING as u64 + 1).read_to_end(stdout).await?;
            }
            self.child.wait().await
        };
        let status = tokio::select! {
            biased;
            status = end => Some(status?),
            () = tokio::time::sleep(timeout) => None,
            never = async { stderr.forward().await; std::future::pending().await } => never,
        };
        match status {
            Some(_) => self.group.release(),
            None => {
                self.group.kill();
                self.child.wait().await?;
            }
        }
        Ok((status, stderr.into_reason()))
    }
}

/// For a run that did not succeed.
fn verdict(
    status: Option<ExitStatus>,
    detail: Option<String>,
    timeout: Duration,
    discard_code: Option<i32>,
) -> Result<Verdict, Error> {
    let Some(status) = status else {
        let failure =
            Failure::new(Code::HandlerTimedOut, format!("the handler ran for {} and was killed", show(timeout)));
        return Ok(Verdict::Retry { failure, after: None });
    };
    let failure = |code| Failure { code, cause: format!("the handler {}", describe(status)), detail };
    Ok(match status.code() {
        code if code.is_some() && code == discard_code => Verdict::Discard,
        // The handler shares this stdout, and could not have written to it.
        _ if is_closed(&io::stdout()) => {
            return Err(Error::new(
                Code::OutputFailed,
                format!("stdout is closed, and the handler {}", describe(status)),
            ));
        }
        Some(EXIT_DEAD_LETTER) => Verdict::DeadLetter(failure(Code::HandlerDeadLettered)),
        Some(EXIT_UNAVAILABLE) => Verdict::Unavailable { failure: failure(Code::HandlerUnavailable), after: None },
        Some(_) => start_failure(status)
            .map_or(Ok(Verdict::Retry { failure: failure(Code::HandlerFailed), after: None }), Err)?,
        None => Verdict::Retry { failure: failure(Code::HandlerCrashed), after: None },
    })
}
