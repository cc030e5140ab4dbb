//! What `publish` prints: receipts, progress and the summary.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use indicatif::ProgressBar;

use super::global::Global;
use super::{output, report};
use crate::codec::JsonObject;
use crate::model::code::{Code, Exit};
use crate::model::error::{Error, Result};
use crate::model::outcome::{Outcome, Reason};
use crate::model::text::{count, shell_word};
use crate::model::time::show;
use crate::run::publish::{Observer, Receipt, Summary};

const SIZED_BAR: &str = "{bar:30} {percent}%  {msg}  {binary_bytes_per_sec}  {eta} left";
const OPEN_BAR: &str = "{msg}  {binary_bytes}  {elapsed}";

pub struct Receipts {
    topic: String,
    json: bool,
    is_single: bool,
    out: File,
    pending: Vec<u8>,
    bar: ProgressBar,
    confirmed: u64,
    cluster_flags: String,
}

impl Receipts {
    /// `progress` asks for a bar, with the input's size where that is known.
    pub fn new(global: &Global, topic: &str, is_single: bool, progress: Option<Option<u64>>) -> Result<Self> {
        let out = output::stdout()?;
        // A bar between receipts on one screen would tear them.
        let progress = progress.filter(|_| !(global.json() && std::io::IsTerminal::is_terminal(&out)));
        let bar = progress.map_or_else(ProgressBar::hidden, |size| {
            report::progress(size, if size.is_some() { SIZED_BAR } else { OPEN_BAR })
        });
        Ok(Self {
            topic: topic.to_owned(),
            json: global.json(),
            is_single,
            out,
            pending: Vec::new(),
            bar,
            confirmed: 0,
            cluster_flags: global.cluster_flags(),
        })
    }

    /// One receipt stands for every message, since no input is read.
    pub fn refuse_all(mut self, reason: Reason, error: &Error) -> Exit {
        self.write(1, None, &Outcome::Rejected(reason.unsent(&*error.cause)));
        let _ = self.flush(0);
        report::error(error);
        Exit::Rejected
    }

    fn write(&mut self, line: u64, id: Option<&str>, outcome: &Outcome) {
        if self.json {
            let mut receipt = JsonObject::new(&mut self.pending);
            receipt.number("line", line).bytes("message_id", id.map(str::as_bytes));
            write_outcome(&mut receipt, Some(&self.topic), outcome).end_line();
        } else if self.is_single {
            let result = match (outcome, outcome.failure()) {
                (Outcome::Confirmed { partition, offset, .. }, _) => {
                    vec![
                        ("TOPIC", self.topic.clone()),
                        ("PARTITION", partition.to_string()),
                        ("OFFSET", offset.to_string()),
                    ]
                }
                (_, failure) => failure.map(|(code, _)| ("CODE", code.to_string())).into_iter().collect(),
            };
            let cells = [("OUTCOME", outcome.name().to_owned())]
                .into_iter()
                .chain(result)
                .chain([("EVIDENCE", outcome.evidence().to_owned())]);
            let (heads, row): (Vec<_>, Vec<_>) = cells.chain(id.map(|id| ("MESSAGE ID", id.to_owned()))).unzip();
            self.pending.extend_from_slice(output::table(&heads, [row]).as_bytes());
        }
    }

    fn advice(&self, summary: &Summary, saved_to: Option<&str>) -> Option<String> {
        let is_worth_sending = |code: &Code| {
            !matches!(
                code,
                Code::PublishPreparationFailed
                    | Code::PublishTooLarge
                    | Code::PublishRecordRefused
                    | Code::RegistryUnreachable
            )
        };
        Some(match saved_to {
            _ if summary.can_resume => "the same command with --resume finishes the file".into(),
            Some(_) if summary.is_atomic && summary.ambiguous == 0 => {
                "that may be only a part of the input, so publish the input itself again".into()
            }
            Some(path) if summary.failures.keys().any(is_worth_sending) => format!(
                "to send those that are not stored: msgctl reconcile {}{} --republish",
                self.cluster_flags,
                shell_word(path)
            ),
            saved_to => {
                let mend = "publish only those lines again once they are mended, or mend that file (an `input` must become a `value`)";
                format!("{mend} and publish it with: --input jsonl --from {}", shell_word(saved_to?))
            }
        })
    }

    pub fn conclude(self, summary: &Summary, took: Duration) -> Exit {
        self.bar.finish_and_clear();
        let Summary { confirmed, rejected, ambiguous, empty_lines, first_unread_line, rejected_before, .. } = *summary;
        let exit = match (ambiguous, rejected + rejected_before, first_unread_line) {
            (1.., _, _) => Exit::Ambiguous,
            (0, 0, None) if summary.errors.is_empty() => Exit::Done,
            (0, 0, None) => Exit::Failed,
            _ => Exit::Rejected,
        };
        let mut failures: Vec<_> = summary.failures.values().collect();
        failures.sort_by_key(|(_, line, _)| *line);
        for (messages, line, error) in failures {
            let place = match messages {
                _ if self.is_single => String::new(),
                1 => format!("line {line}: "),
                _ => format!("{messages} lines have this code; the first is line {line}: "),
            };
            report::error(&Error { cause: format!("{place}{}", error.cause), ..error.clone() });
        }
        summary.errors.iter().for_each(report::error);
        if exit == Exit::Done && (self.is_single || !log::log_enabled!(log::Level::Info)) {
            return exit;
        }
        let saved_to = summary.saved_to.as_ref().map(|path| path.display().to_string());
        let text = [
            (!self.is_single).then(|| {
                format!("{confirmed} confirmed, {rejected} rejected, {ambiguous} ambiguous in {}", show(took))
            }),
            (empty_lines > 0).then(|| format!("passed over {}", count(empty_lines, "empty line"))),
            (rejected_before > 0)
                .then(|| format!("earlier runs rejected {} as faulty, and saved them", count(rejected_before, "line"))),
            first_unread_line.map(|line| format!("the input was not read to its end: the first unread line is {line}")),
            saved_to.as_ref().map(|path| format!("unconfirmed messages are saved in {path}")),
            self.advice(summary, saved_to.as_deref()),
        ];
        report::line(&text.iter().flatten().map(String::as_str).collect::<Vec<_>>(), |object| {
            object
                .string("level", "summary")
                .number("confirmed", confirmed)
                .number("rejected", rejected)
                .number("ambiguous", ambiguous);
            object.number("empty_lines", empty_lines).number("rejected_before", rejected_before);
            object.value("can_resume", &summary.can_resume.into());
            if let Some(line) = first_unread_line {
                object.number("first_unread_line", line);
            }
            if let Some(path) = &saved_to {
                object.string("unconfirmed_file", path);
            }
        });
        exit
    }
}

pub fn write_outcome<'a, 'b>(
    receipt: &'a mut JsonObject<'b>,
    topic: Option<&str>,
    outcome: &Outcome,
) -> &'a mut JsonObject<'b> {
    receipt.string("outcome", outcome.name());
    if let Outcome::Confirmed { partition, offset, .. } = outcome {
        if let Some(topic) = topic {
            receipt.string("topic", topic);
        }
        receipt.number("partition", *partition).number("offset", *offset);
    }
    if let Some((code, cause)) = outcome.failure() {
        receipt.string("code", code.name()).string("category", code.category().name()).string("cause", cause);
    }
    receipt.string("evidence", outcome.evidence())
}

impl Observer for Receipts {
    fn receipt(&mut self, receipt: &Receipt<'_>) {
        match receipt.outcome {
            Outcome::Confirmed { .. } => self.confirmed += 1,
            // The stream goes on after these, perhaps for days, so they cannot wait for the summary.
            Outcome::Rejected(rejection)
                if !self.json
                    && !self.is_single
                    && matches!(rejection.reason, Reason::Preparation | Reason::TooLarge) =>
            {
                log::warn!(target: "delivery", "line {} is rejected: {}", receipt.line, rejection.cause);
            }
            _ => {}
        }
        if self.json || self.is_single {
            self.write(receipt.line, receipt.message_id(), receipt.outcome);
        }
    }

    fn flush(&mut self, bytes_read: u64) -> Result<()> {
        if !self.bar.is_hidden() {
            self.bar.set_position(bytes_read);
            self.bar.set_message(format!("{} confirmed", self.confirmed));
        }
        let written = self.out.write_all(&self.pending);
        self.pending.clear();
        written.map_err(|error| output::failed(&error))
    }
}
