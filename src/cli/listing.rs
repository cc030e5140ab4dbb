//! Prints or counts the records of a read that match its search.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use indicatif::ProgressBar;
use memchr::memmem::Finder;

use super::{output, report};
use crate::codec::{Forms, Printer, has_key};
use crate::handler::is_closed;
use crate::model::envelope;
use crate::model::error::{Error, Result};
use crate::model::record::Record;
use crate::model::text::count;
use crate::run::Sieve;
use crate::run::read::{self, Query, Sink};

const WRITE_BYTES: usize = 64 << 10;
const RECORDS_PER_PROGRESS: u64 = 4096;

pub struct Listing {
    printer: Printer,
    count_only: bool,
    sieve: Sieve,
    failure: Option<Error>,
    search: Search,
    limit: u64,
    seen: u64,
    matched: u64,
    out: File,
    pending: Vec<u8>,
    written: io::Result<()>,
    bar: ProgressBar,
}

pub struct Search {
    pub key: Option<Vec<u8>>,
    pub grep: Option<Finder<'static>>,
    pub id: Option<String>,
}

impl Search {
    fn is_given(&self) -> bool {
        self.key.is_some() || self.grep.is_some() || self.id.is_some()
    }

    fn matches(&self, topic: &str, shown @ (record, _): &(Record<'_>, Forms)) -> bool {
        self.key.as_deref().is_none_or(|key| has_key(shown, key))
            && self.grep.as_ref().is_none_or(|text| record.body.value.is_some_and(|value| text.find(value).is_some()))
            && self.id.as_ref().is_none_or(|id| *id == envelope::message_id(topic, record))
    }
}

impl Listing {
    pub fn new(printer: Printer, sieve: Sieve, search: Search, count_only: bool, limit: Option<u64>) -> Result<Self> {
        Ok(Self {
            printer,
            count_only,
            sieve,
            failure: None,
            search,
            limit: limit.unwrap_or(u64::MAX),
            seen: 0,
            matched: 0,
            out: output::stdout()?,
            pending: Vec::with_capacity(2 * WRITE_BYTES),
            written: Ok(()),
            bar: ProgressBar::hidden(),
        })
    }

    pub fn print(mut self, query: &Query, as_json: bool) -> Result<()> {
        if query.end.is_none() && io::stderr().is_terminal() {
            log::info!("following `{}`; Ctrl-C stops", query.topic);
        }
        let scanned = read::run(query, &mut self).and(self.failure.take().map_or(Ok(()), Err));
        self.bar.finish_and_clear();
        if self.count_only && scanned.is_ok() {
            let count = self.matched;
            self.pending = if as_json { format!("{{\"count\":{count}}}\n") } else { format!("{count}\n") }.into_bytes();
        }
        let _ = self.flush();
        scanned?;
        if self.search.id.is_some() && self.matched == 0 {
            log::warn!("no record in the range has that id; one in transit or behind an open transaction shows later");
        } else if self.matched == 0 && self.written.is_ok() && io::stderr().is_terminal() {
            let misses_values = self.sieve.filter().is_some_and(|filter| !filter.text.contains("value_json"));
            let hint = if misses_values { "; in --filter, a JSON value's field is .value_json.NAME" } else { "" };
            match self.seen {
                0 => log::info!("the range holds no record"),
                seen => log::info!("0 of {} matched{hint}", count(seen, "record")),
            }
        }
        output::unless_closed(self.written)
    }

    /// Prints the record if it matches, and says whether it did.
    fn take(&mut self, record: &Record<'_>) -> Result<bool> {
        let (topic, search) = (&self.printer.topic, &self.search);
        // Most records of a search fail it, and then need not be decoded.
        let is_plain = !self.sieve.decoders.may_change(&record.body);
        if self.seen == 1 && search.is_given() {
            self.sieve.hint(record);
        }
        if is_plain && !search.matches(topic, &(*record, Forms::default())) {
            return Ok(false);
        } else if self.count_only && self.sieve.filter().is_none() && (is_plain || !search.is_given()) {
            return Ok(true);
        } else if !self.count_only && self.sieve.would_pass(record) {
            self.printer.write(&mut self.pending, record, Forms::default());
            return Ok(true);
        }
        let shown = self.sieve.pass(record, |_| {})?.filter(|shown| is_plain || search.matches(topic, shown));
        if let Some((record, forms)) = shown.as_ref().filter(|_| !self.count_only) {
            self.printer.write(&mut self.pending, record, *forms);
        }
        Ok(shown.is_some())
    }

    fn flush(&mut self) -> ControlFlow<()> {
        if self.written.is_ok() && !self.pending.is_empty() {
            self.written = self.bar.suspend(|| self.out.write_all(&self.pending));
            self.pending.clear();
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Sink for Listing {
    fn expect(&mut self, offsets: u64) -> bool {
        // A pipe may end on this screen too, where a bar would tear its lines.
        let is_search = self.search.is_given() || self.sieve.filter().is_some();
        if self.count_only
            || (self.printer.terminal && is_search)
            || self.out.metadata().is_ok_and(|about| about.is_file())
        {
            self.bar = report::progress(Some(offsets), "{bar:30} {percent}%  {human_pos} records  {eta} left");
        }
        true
    }

    fn record(&mut self, record: &Record<'_>) -> ControlFlow<()> {
        self.seen += 1;
        if self.seen.is_multiple_of(RECORDS_PER_PROGRESS) {
            self.bar.set_position(self.seen);
            self.flush()?;
        }
        match self.take(record) {
            Ok(is_match) => self.matched += u64::from(is_match),
            Err(error) => {
                self.failure = Some(error);
                return ControlFlow::Break(());
            }
        }
        if self.pending.len() >= WRITE_BYTES {
            self.flush()?;
        }
        if self.matched < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn idle(&mut self) -> ControlFlow<()> {
        self.flush()?;
        if is_closed(&self.out) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
