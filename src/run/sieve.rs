//! Decodes records for a command that only looks at them, and applies its `--filter`.

use std::thread;
use std::time::{Duration, Instant};

use crate::codec::{Decoded, Decoders, Fault, Filter, Forms, JsonObject, SchemaId, Side};
use crate::model::code::{Category, Code};
use crate::model::error::Result;
use crate::model::record::Record;

/// So many of the first records are looked at for framing that nothing decodes.
const HINTED_RECORDS: u32 = 10_000;
const OUTAGE_INTERVAL: Duration = Duration::from_millis(250);

pub struct Sieve {
    topic: String,
    pub decoders: Decoders,
    filter: Option<Filter>,
    /// How long a registry may be away. `None` is for ever.
    timeout: Option<Duration>,
    decoded: Decoded,
    /// Whether keys are printed or searched, and so are worth a hint.
    pub minds_keys: bool,
    hints_left: u32,
    filter_failures: u64,
}

impl Sieve {
    pub fn new(topic: &str, decoders: Decoders, filter: Option<Filter>, timeout: Option<Duration>) -> Self {
        let (topic, decoded) = (topic.to_owned(), Decoded::default());
        Self {
            topic,
            decoders,
            filter,
            timeout,
            decoded,
            minds_keys: true,
            hints_left: HINTED_RECORDS,
            filter_failures: 0,
        }
    }

    pub fn filter(&self) -> Option<&Filter> {
        self.filter.as_ref()
    }

    pub fn needs_headers(&self) -> bool {
        self.decoders.needs_headers() || self.filter.as_ref().is_some_and(Filter::needs_headers)
    }

    /// True if [`Sieve::pass`] would give the record back as it is.
    #[inline]
    pub fn would_pass(&self, record: &Record<'_>) -> bool {
        self.hints_left == 0 && self.filter.is_none() && self.decoders.would_pass(&record.body)
    }

    /// The record as it is to be seen, if the filter passes it. What cannot be decoded is reported, and stays as it is.
    #[inline]
    pub fn pass<'a>(
        &'a mut self,
        record: &Record<'a>,
        more: impl FnOnce(&mut JsonObject<'_>),
    ) -> Result<Option<(Record<'a>, Forms)>> {
        if self.hints_left > 0 {
            self.hint(record);
        }
        self.decoded.clear();
        if let Err(fault) = self.decoders.decode(&record.body, &mut self.decoded) {
            self.outlast(record, fault)?;
        }
        let shown = self.decoded.view(0, *record);
        let Some(filter) = &mut self.filter else { return Ok(Some(shown)) };
        if let Some(advice) = filter.advice(&shown) {
            log::warn!("--filter {advice}");
        }
        let is_match = filter.matches(&self.topic, &shown, more).unwrap_or_else(|fault| {
            self.filter_failures += 1;
            if self.filter_failures == 1 {
                log::warn!("--filter leaves out partition {}, offset {}: {fault}", record.partition, record.offset);
            }
            false
        });
        Ok(is_match.then_some(shown))
    }

    /// Says how to decode what looks framed and will not be decoded.
    pub fn hint(&mut self, record: &Record<'_>) {
        let Decoders { key, value } = &self.decoders;
        let id = |side: Side, bytes| match record.body.headers.get(side.header()).flatten() {
            Some(header) => SchemaId::read(header).map(|(id, _)| id),
            None => SchemaId::read(bytes?).map(|(id, _)| id).filter(|id| id.is_likely()),
        };
        self.hints_left = self.hints_left.saturating_sub(1);
        let (side, id, flag) = match (id(Side::Value, record.body.value), id(Side::Key, record.body.key)) {
            (Some(id), _) if value.is_guess && value.catalog.is_none() => ("values", id, "--registry URL"),
            (Some(_), Some(id)) if self.minds_keys && value.is_guess && key.codec.kind().is_none() => {
                ("keys", id, "--key-codec avro, protobuf or json")
            }
            _ => return,
        };
        log::warn!(
            "the {side} look like Avro, Protobuf or JSON in a registry's framing, first of {id}; {flag} decodes them"
        );
        self.hints_left = 0;
    }

    #[cold]
    fn outlast(&mut self, record: &Record<'_>, mut fault: Fault) -> Result<()> {
        let (began, mut has_told) = (Instant::now(), false);
        loop {
            let error = match fault {
                Fault::Unavailable(error) => error,
                Fault::Misfit(fault) => {
                    let (code, Record { partition, offset, .. }) = (Code::DecodeFailed, record);
                    log::warn!(target: "delivery", "{code}: partition {partition}, offset {offset} is taken as it is: {fault}");
                    return Ok(());
                }
            };
            if error.code.category() != Category::Transient
                || self.timeout.is_some_and(|timeout| began.elapsed() >= timeout)
            {
                return Err(error);
            } else if !std::mem::replace(&mut has_told, true) {
                log::warn!("{}; waiting for it", error.cause);
            }
            thread::sleep(OUTAGE_INTERVAL);
            self.decoded.clear();
            let Err(again) = self.decoders.decode(&record.body, &mut self.decoded) else { return Ok(()) };
            fault = again;
        }
    }
}

impl Drop for Sieve {
    fn drop(&mut self) {
        if self.filter_failures > 1 {
            log::warn!(
                "--filter failed on {} records, which are left out; `?` after a step lets it fail quietly",
                self.filter_failures
            );
        }
    }
}
