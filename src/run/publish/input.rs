//! Turns a line and the flags into a message.

use super::unconfirmed::ENTRY_START;
use crate::codec::JsonRecord;
use crate::model::record::{Body, HeaderBuf};
use crate::publish::Draft;

/// What the flags give every message.
#[derive(Default)]
pub struct Template {
    pub key: Option<Vec<u8>>,
    pub headers: HeaderBuf,
    pub id: Option<String>,
    pub partition: Option<i32>,
}

impl Template {
    pub(super) fn draft<'a>(&'a self, value: Option<&'a [u8]>) -> Draft<'a> {
        let body = Body { key: self.key.as_deref(), value, headers: self.headers.view() };
        Draft { body, id: self.id.as_deref(), partition: self.partition, ..Draft::default() }
    }
}

/// What a line holds.
pub enum Layout {
    /// `by_default` means that no flag asked for it.
    Value {
        by_default: bool,
    },
    KeyAndValue {
        separator: Box<memchr::memmem::Finder<'static>>,
    },
    TombstoneKey,
    Json {
        keep_partition: bool,
        keep_timestamp: bool,
    },
    /// An unconfirmed message, which has a partition and a timestamp only if its publisher chose them.
    Saved,
}

impl Layout {
    pub fn longest_line(&self, max_payload: usize) -> usize {
        // JSON may spend six bytes on one of the payload.
        max_payload * if matches!(self, Self::Json { .. } | Self::Saved) { 6 } else { 1 } + (1 << 20)
    }

    pub(super) fn is_blank(&self, line: &[u8]) -> bool {
        line.is_empty() || (!matches!(self, Self::Value { .. }) && line.trim_ascii_start().is_empty())
    }

    pub(super) fn parse(
        &self,
        line: &[u8],
        template: &Template,
        scratch: &mut HeaderBuf,
        submit: impl FnOnce(Draft<'_>),
    ) -> Result<(), String> {
        let keyed = |key, value| {
            let mut draft = template.draft(value);
            draft.body.key = Some(key);
            draft
        };
        match self {
            Self::Value { by_default: true } if line.starts_with(ENTRY_START) => {
                return Err("the line is a saved unconfirmed message; --input jsonl sends the message in it".into());
            }
            Self::Value { .. } => submit(template.draft(Some(line))),
            Self::TombstoneKey => submit(keyed(line, None)),
            Self::KeyAndValue { separator } => {
                // Sent with no key, it would silently lose its place in its key's order.
                let at = separator.find(line).ok_or_else(|| {
                    format!("the line lacks the key separator `{}` that -K gives", separator.needle().escape_ascii())
                })?;
                submit(keyed(&line[..at], Some(&line[at + separator.needle().len()..])));
            }
            Self::Json { .. } | Self::Saved => {
                scratch.clear();
                let record = JsonRecord::parse(line, scratch)?;
                scratch.extend(template.headers.view());
                let key = record.key.as_ref().map_or(template.key.as_deref(), Option::as_deref);
                let mut draft = Draft {
                    route: 0,
                    body: Body { key, value: record.value.as_deref(), headers: scratch.view() },
                    forms: record.forms,
                    id: record.id.as_deref(),
                    partition: template.partition,
                    timestamp: None,
                };
                if matches!(self, Self::Saved) {
                    (draft.partition, draft.timestamp) = (record.partition, record.timestamp);
                }
                if matches!(self, Self::Json { keep_partition: true, .. }) {
                    draft.partition = Some(
                        record
                            .partition
                            .filter(|partition| *partition >= 0)
                            .ok_or("--keep-partition needs a `partition` of 0 or more")?,
                    );
                }
                if matches!(self, Self::Json { keep_timestamp: true, .. }) {
                    // The client takes 0 to mean now; -1 is Kafka's "no timestamp".
                    let timestamp = record.timestamp.filter(|timestamp| *timestamp > 0 || *timestamp == -1);
                    draft.timestamp = Some(timestamp.ok_or("--keep-timestamp needs a `timestamp` above 0")?);
                }
                submit(draft);
            }
        }
        Ok(())
    }
}
