//! Decides where a journaled file starts, by its journal and by what the log holds.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::journal::{Entry, Shelf, Stamp, State};
use super::lines::{Line, Lines};
use super::progress::Progress;
use super::stream::Turn;
use super::{Job, Stream};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::outcome::Rejection;
use crate::model::record::HeaderBuf;
use crate::model::text::count;
use crate::publish::{Digest, Ids, Sought, Spot};
use crate::run::Signals;
use crate::run::search::{Search, Waits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Fresh,
    Resume,
    Restart,
}

/// A regular file whose progress is kept.
pub struct Journaled {
    /// With links resolved.
    pub path: PathBuf,
    pub stamp: Stamp,
    pub flags: String,
    pub state_folder: PathBuf,
    pub start: Start,
    pub waits: Waits,
}

/// Which lines an earlier run has dealt with.
#[derive(Default)]
pub struct Done {
    next_line: u64,
    beyond: BTreeMap<u64, Turn>,
}

impl Done {
    pub fn turn(&self, line: u64) -> Turn {
        if line < self.next_line { Turn::Pass } else { self.beyond.get(&line).copied().unwrap_or(Turn::Send) }
    }
}

impl Journaled {
    /// There is no `Done` if the file is finished. `cluster` is its id, or why it cannot be reached.
    pub(super) fn open(
        &self,
        job: &Job,
        stream: &Stream,
        cluster: Result<String>,
        signals: &Signals,
    ) -> Result<(Progress, Option<Done>)> {
        let (name, topic) = (self.path.display(), &job.route.topic);
        let shelf = Shelf::of(&self.state_folder, &self.path, topic)
            .map_err(|error| Error::new(Code::JournalUnwritable, format!("cannot find the state folder: {error}")))?;
        // Without the cluster's id there is no telling whether one of these is meant.
        let is_in_the_way = |entry: Result<Entry>| match entry.map(|entry| entry.state) {
            Ok(State::Unsent) => false,
            Ok(State::Finished) => self.start == Start::Resume,
            _ => true,
        };
        if let Some(error) = cluster.as_ref().err().filter(|_| shelf.entries().any(is_in_the_way)) {
            let Rejection { reason, cause, .. } = Rejection::of_connection(error.clone());
            return Err(Error::new(reason.code(), format!("{cause}; no line was read, and the journal is as it was")));
        }
        let journal = shelf.take(cluster.as_deref().ok())?.ok_or_else(|| {
            Error::new(Code::JournalInUse, format!("another process is sending lines of {name} to `{topic}`"))
        })?;
        let mut fresh =
            Entry::new(&self.path, topic, job.cluster.properties().brokers(), self.stamp, self.flags.clone());
        let earlier = if self.start == Start::Restart { None } else { journal.read()? };
        let (entry, done) = match (earlier, self.start) {
            (Some(earlier @ Entry { state: State::Unsent, .. }), _) if self.check_same(&earlier).is_ok() => {
                fresh.run = earlier.run;
                (fresh, Some(Done::default()))
            }
            (Some(earlier @ Entry { state: State::Finished, .. }), Start::Resume) => {
                let next_step = "Its last run has finished. Publish only the lines that are new or mended, since without --resume all are sent again.";
                self.check_same(&earlier).map_err(|error| error.then(next_step))?;
                log::info!("{name} is finished already; without --resume it would be published again");
                (earlier, None)
            }
            (Some(mut earlier @ Entry { state: State::Begun, .. }), Start::Resume) => {
                self.check_same(&earlier)?;
                log::info!("resuming {name} at line {}", earlier.next_line);
                let done = self.look_up(&earlier, job, stream, signals)?;
                // The look-up may have taken a minute.
                if !self.path.metadata().is_ok_and(|about| Stamp::from(about) == self.stamp) {
                    return Err(self.changed());
                }
                earlier.stamp = self.stamp;
                (earlier, Some(done))
            }
            (Some(Entry { state: State::Begun, next_line, .. }), _) => {
                let cause = format!("an earlier run of {name} to `{topic}` stopped at or after line {next_line}");
                return Err(Error::new(Code::JournalUnfinished, cause));
            }
            _ => (fresh, Some(Done::default())),
        };
        let stored = done.iter().flat_map(|done| &done.beyond).filter(|(_, turn)| matches!(turn, Turn::Stored(_)));
        let last_stored = stored.map(|(line, _)| *line).next_back().unwrap_or(0);
        Ok((Progress::new(shelf, journal, entry, last_stored), done))
    }

    fn changed(&self) -> Error {
        Error::new(Code::InputChanged, format!("{} has changed since its journal was begun", self.path.display()))
    }

    fn check_same(&self, earlier: &Entry) -> Result<()> {
        let name = self.path.display();
        let has_same_content = || {
            log::info!("{name} has been touched or replaced; reading it to see whether it is the same");
            earlier.checksum == checksum(&self.path, self.stamp)
        };
        let is_same = earlier.stamp == self.stamp
            || (earlier.stamp.bytes == self.stamp.bytes && earlier.checksum.is_some() && has_same_content());
        if !is_same {
            return Err(self.changed());
        } else if earlier.flags != self.flags {
            let cause = format!("{name} was begun with other flags for its keys, headers, partitions or codec");
            return Err(Error::new(Code::ResumeFlagsDiffer, cause));
        }
        Ok(())
    }

    fn look_up(&self, entry: &Entry, job: &Job, stream: &Stream, signals: &Signals) -> Result<Done> {
        let (mut ids, mut keys) = (Vec::new(), Vec::new());
        self.each_open_line(entry, job, stream, |line, id, key| {
            ids.push((line, Digest::of(id)));
            keys.extend(key.map(|key| (xxhash_rust::xxh3::xxh3_64(key), line)));
        })?;
        let (mut sought, mut search) =
            (Sought::from_iter(ids), Search::open(&job.cluster, &job.route.topic, self.waits, signals)?);
        search.include(&entry.floor);
        search.scan(&mut sought)?;
        if let Some(sent_until) = entry.sent_until.filter(|_| !sought.is_complete()) {
            let proof = search.conclude(sent_until, &mut sought)?.and_then(|read| read.is_whole_from(&entry.floor));
            if let Some(fault) = proof.err().filter(|_| !sought.is_complete()) {
                let cause = format!("lines from {} on may be stored already: {fault}", entry.next_line);
                return Err(Error::new(Code::AbsenceUnproven, cause));
            }
        }
        let found = sought.results().filter(|(_, spot)| spot.is_some()).count();
        if found > 0 {
            log::info!("{} from there on: found in the log, and not sent again", count(found, "line"));
        }
        let stored = sought.results().filter_map(|(line, spot): (u64, Option<Spot>)| Some((line, Turn::Stored(spot?))));
        let faulty = entry.faulty_lines.iter().map(|line| (*line, Turn::Pass));
        let done = Done { next_line: entry.next_line, beyond: stored.chain(faulty).collect() };
        warn_of_overtaken(keys, &done);
        Ok(done)
    }

    /// Gives the number, id and key of each line that may have been sent and is not known to be stored.
    fn each_open_line(
        &self,
        entry: &Entry,
        job: &Job,
        stream: &Stream,
        mut each: impl FnMut(u64, &str, Option<&[u8]>),
    ) -> Result<()> {
        let (mut ids, mut scratch) = (Ids::new(entry.run), HeaderBuf::default());
        let longest = stream.layout.longest_line(job.route.max_payload);
        Lines::each(&self.path, stream.is_text, longest, |Line { number, text }| {
            if number >= entry.horizon {
                return ControlFlow::Break(());
            }
            let is_open = number >= entry.next_line && entry.faulty_lines.binary_search(&number).is_err();
            if let Some(text) = text.ok().filter(|text| is_open && !stream.passes_over(text)) {
                let _ = stream.layout.parse(text, &job.template, &mut scratch, |draft| {
                    each(number, draft.or_with_id(|| ids.of_line(number)).id.unwrap_or_default(), draft.body.key);
                });
            }
            ControlFlow::Continue(())
        })
    }
}

/// A broker that refuses one batch may take the next, and nothing can put a line before one that is stored.
fn warn_of_overtaken(mut keys: Vec<(u64, u64)>, done: &Done) {
    let last_known = done.beyond.keys().next_back().copied().unwrap_or(0);
    keys.retain(|(_, line)| *line <= last_known);
    keys.sort_unstable();
    let is_stored = |(_, line): &(u64, u64)| matches!(done.turn(*line), Turn::Stored(_));
    let overtaken = keys.chunk_by(|a, b| a.0 == b.0).flat_map(|lines| {
        lines[..lines.iter().rposition(is_stored).unwrap_or(0)].iter().filter(|line| !is_stored(line))
    });
    let lines: Vec<_> = overtaken.map(|(_, line)| *line).collect();
    if let Some(first) = lines.iter().min() {
        let lines = count(lines.len(), "line");
        log::warn!("{lines} will land after a later line of the same key that is stored; the first is line {first}");
    }
}

/// `None` if the file cannot be read, or is no longer as it was stamped.
pub(super) fn checksum(path: &Path, stamp: Stamp) -> Option<String> {
    let (mut file, mut hash, mut buffer) = (File::open(path).ok()?, Xxh3::new(), vec![0; 128 << 10]);
    loop {
        match file.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) => hash.update(&buffer[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return None,
        }
    }
    (Stamp::from(file.metadata().ok()?) == stamp).then(|| format!("{:032x}", hash.digest128()))
}
