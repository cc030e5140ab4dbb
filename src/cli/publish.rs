//! `msgctl publish`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::coding::{CodecFlags, WriterFlags};
use super::global::{Global, Named, interval, state_folder};
use super::receipts::Receipts;
use super::reconcile::LateWrites;
use crate::config::Job as Check;
use crate::config::coding::Codec;
use crate::config::destination::{Ordering, parse_max_payload};
use crate::credentials::Cluster;
use crate::model::cluster::Need;
use crate::model::code::{Code, Exit};
use crate::model::envelope;
use crate::model::error::{Error, Result};
use crate::model::outcome::Reason;
use crate::model::text::unescape;
use crate::model::time::parse_duration;
use crate::publish::{self, Options, Route};
use crate::run::publish::{
    self as driver, Choice, Input, Job, Journaled, Layout, SavePlace, Start, Stream, Template, Unconfirmed,
};

use crate::run::{Codecs, Waits};

pub const EXAMPLES: &str = "\
Exit status: 0 all confirmed, 3 some rejected or unread, 4 some ambiguous (may be stored).

Examples:
  msgctl publish -b localhost:9092 -t orders -k order-17 --value paid
  msgctl publish -b localhost:9092 -t orders -K '\\t' -o json < orders.tsv
  msgctl publish -b localhost:9092 -t orders -K '\\t' --from orders.tsv --resume
  msgctl publish -b localhost:9092 -t orders --registry http://localhost:8081 --codec avro < orders.jsonl
  msgctl read -b old:9092 -t orders --raw -o json |
    msgctl publish -b new:9092 -t orders --raw --input jsonl";

/// How long a resume waits for a cluster that is unwell, unless the deadline is longer.
const RESUME_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum InputFormat {
    /// Each line is a value, or with -K a key and a value
    Lines,
    /// Each line is a record, as `read -o json` prints it
    Jsonl,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("one").args(["value", "file"]).conflicts_with_all(["from", "input", "key_separator", "tombstone", "keep_empty"]))]
pub struct Args {
    #[command(flatten)]
    named: Named,
    /// Send this one value
    #[arg(long, allow_hyphen_values = true)]
    value: Option<OsString>,
    /// Send this file as one message
    #[arg(long)]
    file: Option<PathBuf>,
    /// Read the stream from this file instead of stdin, and keep a journal of it
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Finish a file that an earlier run left unfinished, with each line stored once
    #[arg(long, requires = "from", conflicts_with_all = ["raw", "atomic", "restart"])]
    resume: bool,
    /// Forget an unfinished run of the file, and send all of it
    #[arg(long, requires = "from")]
    restart: bool,
    #[command(flatten)]
    late_writes: LateWrites,
    /// What the stream's lines hold [default: lines]
    #[arg(long, value_enum, ignore_case = true)]
    input: Option<InputFormat>,
    /// Split each line into key and value at the first SEP, such as '\t' or ':'
    #[arg(short = 'K', long, value_name = "SEP", conflicts_with_all = ["key", "tombstone"], allow_hyphen_values = true)]
    key_separator: Option<String>,
    /// The key of every message
    #[arg(short, long, allow_hyphen_values = true)]
    key: Option<OsString>,
    /// Send to this partition, whatever the key
    #[arg(short, long, value_parser = clap::value_parser!(i32).range(0..))]
    partition: Option<i32>,
    /// Add a header; may be repeated. NAME alone has a null value
    #[arg(short = 'H', long = "header", value_name = "NAME=VALUE")]
    headers: Vec<OsString>,
    /// Send a null value for -k KEY or, with no -k, for the key on each line
    #[arg(long)]
    tombstone: bool,
    /// The id of the one message [default: a new UUID]
    #[arg(long, value_name = "ID", conflicts_with = "raw")]
    message_id: Option<String>,
    /// Compress batches
    #[arg(short = 'z', long, value_name = "CODEC", ignore_case = true, value_parser = ["none", "gzip", "snappy", "lz4", "zstd"])]
    compression: Option<String>,
    /// How long each message may take, from the call or from when its line is read
    #[arg(long, default_value = "30s", value_parser = parse_duration, value_name = "DURATION")]
    deadline: Duration,
    /// Send at most N messages a second
    #[arg(long = "rate", value_name = "N", value_parser = interval)]
    interval: Option<Duration>,
    /// Send everything in one transaction, all or none, within one --deadline
    #[arg(long)]
    atomic: bool,
    /// Use no codec and add no header
    #[arg(long, conflicts_with_all = CodecFlags::NAMES, conflicts_with_all = WriterFlags::NAMES)]
    raw: bool,
    /// With --input jsonl, keep each record's partition
    #[arg(long, conflicts_with = "partition")]
    keep_partition: bool,
    /// With --input jsonl, keep each record's timestamp
    #[arg(long)]
    keep_timestamp: bool,
    /// Send an empty line as an empty value, instead of passing over it
    #[arg(long)]
    keep_empty: bool,
    /// Append messages that are not confirmed to this file [default: a new file in the state folder]
    #[arg(long, value_name = "FILE")]
    unconfirmed: Option<PathBuf>,
    /// The largest message; it cannot raise a limit that the destination declares [default: the destination's, or 1MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_max_payload)]
    max_payload: Option<usize>,
    /// The order to keep; only `none` allows idempotence to be off [default: the destination's, or partition]
    #[arg(long, value_enum, ignore_case = true, hide_possible_values = true)]
    ordering: Option<Ordering>,
    /// Refused: Kafka cannot drop a second publish of a message
    #[arg(long)]
    deduplicate: bool,
    /// Refused: Kafka cannot hold a message back
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    delay: Option<Duration>,
    #[command(flatten)]
    codecs: CodecFlags,
    #[command(flatten)]
    writer: WriterFlags,
}

fn usage(cause: &str) -> Error {
    Error::new(Code::Usage, cause).then("See `msgctl publish --help`.")
}

pub fn run(mut args: Args, global: &Global, called: Instant) -> anyhow::Result<Exit> {
    let (template, layout) = (args.template()?, args.layout()?);
    let mut setup = global.setup()?;
    if let Some(compression) = &args.compression {
        setup.profile.properties.set("compression.type", compression.to_lowercase());
    }
    let options = Options { deduplicate: args.deduplicate, delay: args.delay };
    let mut destination = match publish::route(&setup, args.named.target(&setup)?, options) {
        Ok(destination) => destination,
        Err((reason, error)) => return Ok(Receipts::new(global, "", true, None)?.refuse_all(reason, &error)),
    };
    args.codecs.apply(&mut destination);
    args.writer.apply(&mut destination, setup.profile.has_registry())?;
    if args.raw && (destination.value.has_schema() || destination.key.has_schema()) {
        let cause = format!("`{}` has a schema, which --raw would not hold its messages to", destination.name);
        return Err(Error::new(Code::SchemaCodecMismatch, cause)
            .then("Drop --raw: what is encoded already is checked and kept.")
            .into());
    } else if args.raw {
        destination = destination.without_codecs();
    }
    let codecs = Codecs::new(&setup.profile);
    if destination.value.is_guess {
        // A registry that only the profile names may have nothing to do with this topic.
        let registered = codecs.registered_codec(&destination).or_else(|error| match global.registry {
            Some(_) => Err(error),
            None => {
                log::warn!("{}; the values are sent as they are", error.cause);
                Ok(None)
            }
        })?;
        // Base64 in a record is bytes on purpose, and a topic that nobody declared promises no text.
        let plain = if args.input == Some(InputFormat::Jsonl) { Codec::Bytes } else { Codec::Text };
        (destination.value.codec, destination.value.is_guess) = (registered.unwrap_or(plain), false);
    }
    destination.ordering = args.ordering.unwrap_or(destination.ordering);
    let ceiling = if destination.limit_is_declared { destination.max_payload } else { usize::MAX };
    destination.max_payload = args.max_payload.map_or(destination.max_payload, |limit| limit.min(ceiling));
    let check = if args.atomic { Check::PublishAtomically(&destination) } else { Check::Publish(&destination) };
    let cluster = Cluster::open(setup.check(&check)?)?;
    let atomic = setup.profile.transaction_prefix().filter(|_| args.atomic).map(str::to_owned);
    if layout.is_some() {
        global.rotate(&setup, &cluster, vec![Need::Write(destination.topic.clone())], false)?;
    }
    let codec = destination.value.codec;
    let route = Route {
        encoders: codecs.encoders(&destination, args.writer.register)?,
        topic: destination.topic,
        ordering: destination.ordering,
        max_payload: destination.max_payload,
        raw: args.raw,
    };

    let source = match (&layout, args.from.as_deref().or(args.file.as_deref())) {
        (_, Some(path)) if path != "-" => Some(driver::open(path)?),
        (None, None) => None,
        _ => Some(io::stdin().as_fd().try_clone_to_owned()?.into()),
    };
    let place = args.unconfirmed.as_deref().map_or_else(|| SavePlace::Folder(state_folder()), SavePlace::File);
    let unconfirmed = Unconfirmed::open(place, source.as_ref())?;
    let is_typed = source.as_ref().is_some_and(IsTerminal::is_terminal);
    if is_typed {
        log::info!("reading from the terminal; end with Ctrl-D");
    }
    let size =
        source.as_ref().and_then(|file| file.metadata().ok()).filter(|about| about.is_file()).map(|about| about.len());
    let mut receipts =
        Receipts::new(global, &route.topic, layout.is_none(), (layout.is_some() && !is_typed).then_some(size))?;
    let input = match (layout, source) {
        (Some(layout), Some(source)) => {
            let is_text = codec != Codec::Bytes || matches!(layout, Layout::Json { .. });
            let (lines, keep_empty, interval) = (args.choice(&source, &route, codec)?, args.keep_empty, args.interval);
            Input::Stream(Box::new(source), Stream { layout, is_text, keep_empty, interval, lines })
        }
        (_, Some(file)) => whole(file, &route, codec)?,
        (_, None) => Input::One(Ok(args.value.map(OsString::into_vec))),
    };
    let job = Job { cluster, route, template, deadline: args.deadline, called, atomic };
    let summary = driver::run(&job, input, Some(unconfirmed), &mut receipts)?;
    Ok(receipts.conclude(&summary, called.elapsed()))
}

impl Args {
    fn template(&self) -> Result<Template> {
        let key = self.key.clone().map(OsString::into_vec);
        let mut template =
            Template { key, id: self.message_id.clone(), partition: self.partition, ..Template::default() };
        if template.id.as_deref().is_some_and(|id| !envelope::is_valid_id(id)) {
            return Err(usage(&format!(
                "a message id has 1 to {} bytes and no control character",
                envelope::MAX_ID_BYTES
            )));
        }
        for header in &self.headers {
            let mut parts = header.as_bytes().splitn(2, |byte| *byte == b'=');
            let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
            if name.is_empty() {
                return Err(usage("-H takes NAME=VALUE"));
            }
            if envelope::is_reserved(&name) {
                return Err(Error::new(
                    Code::ReservedHeader,
                    format!("the header `{name}` belongs to msgctl's envelope"),
                ));
            }
            template.headers.push(&*name, parts.next());
        }
        Ok(template)
    }

    /// A raw message has no id to look for, and a transaction leaves nothing half done.
    fn choice(&self, source: &File, route: &Route, codec: Codec) -> Result<Choice> {
        let path = self.from.as_ref().filter(|path| *path != "-" && !self.raw && !self.atomic);
        let about = source.metadata().ok().filter(|about| about.is_file());
        let Some((path, about)) = path.and_then(|path| path.canonicalize().ok()).zip(about) else {
            return if self.resume {
                Err(usage("--resume needs --from to name a regular file"))
            } else {
                Ok(Choice::All)
            };
        };
        let state_folder = state_folder()
            .ok_or_else(|| Error::new(Code::JournalUnwritable, "there is no home folder for a journal"))?;
        // Stored journals hold a digest of this, so its form stays as it is.
        let mut flags = serde_json::json!([
            [self.input == Some(InputFormat::Jsonl), self.tombstone, self.keep_empty],
            [self.keep_partition, self.keep_timestamp, codec == Codec::Bytes],
            self.key_separator.as_deref().map(unescape).and_then(Result::ok),
            self.key.as_ref().map(|key| key.as_bytes()),
            self.partition,
            Vec::from_iter(self.headers.iter().map(|header| header.as_bytes())),
        ]);
        let encodings = route.encoders.identity();
        if let Some(flags) = flags.as_array_mut().filter(|_| encodings.iter().any(Option::is_some)) {
            flags.push(serde_json::json!(encodings));
        }
        let start = match (self.resume, self.restart) {
            (true, _) => Start::Resume,
            (_, true) => Start::Restart,
            _ => Start::Fresh,
        };
        let waits = Waits { late_writes: self.late_writes.late_writes, timeout: self.deadline.max(RESUME_TIMEOUT) };
        let flags = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(flags.to_string().as_bytes()));
        Ok(Choice::Unfinished(Journaled { path, stamp: about.into(), flags, state_folder, start, waits }))
    }

    /// `None` for one message.
    fn layout(&self) -> Result<Option<Layout>> {
        let is_json = self.input == Some(InputFormat::Jsonl);
        if (self.keep_partition || self.keep_timestamp) && !is_json {
            return Err(usage("--keep-partition and --keep-timestamp need --input jsonl"));
        }
        if is_json && (self.key_separator.is_some() || self.tombstone || self.keep_empty) {
            return Err(usage(
                "-K, --tombstone and --keep-empty are for lines, and a JSON record has its own key and value",
            ));
        }
        if self.tombstone && self.key.is_some() && self.from.is_some() {
            return Err(usage("--tombstone takes its keys from -k or from a stream, not from both"));
        }
        if self.value.is_some() || self.file.is_some() || (self.tombstone && self.key.is_some()) {
            return Ok(None);
        }
        if self.message_id.is_some() {
            return Err(usage(
                "--message-id is for one message (--value or --file); in a stream, give each JSON record a `message_id`",
            ));
        }
        Ok(Some(match self.key_separator.as_deref().map(unescape) {
            Some(Ok(separator)) if separator.is_empty() || separator.contains(&b'\n') => {
                return Err(usage("the key separator is empty or a line break"));
            }
            Some(Ok(separator)) => {
                Layout::KeyAndValue { separator: Box::new(memchr::memmem::Finder::new(&separator).into_owned()) }
            }
            Some(Err(fault)) => return Err(usage(&format!("-K: {fault}"))),
            None if is_json => {
                Layout::Json { keep_partition: self.keep_partition, keep_timestamp: self.keep_timestamp }
            }
            None if self.tombstone => Layout::TombstoneKey,
            None => Layout::Value { by_default: self.input.is_none() },
        }))
    }
}

/// A file is sent byte for byte, except that a JSON document is first decoded as its byte order mark says.
fn whole(file: File, route: &Route, codec: Codec) -> Result<Input> {
    let (file, mut value): (Box<dyn Read + Send>, _) = (Box::new(file), Vec::new());
    let source = if codec.kind().is_some() { driver::decoded(file) } else { Ok(file) };
    // The limit is on the stored bytes, and JSON may be much longer than what it is encoded to.
    let most =
        if route.encoders.changes_values() { Layout::Saved.longest_line(route.max_payload) } else { route.max_payload };
    source
        .and_then(|source| source.take(most as u64 + 1).read_to_end(&mut value))
        .map_err(|error| Error::new(Code::InputUnreadable, format!("cannot read the file: {error}")))?;
    if value.len() > most {
        return Ok(Input::One(Err(
            Reason::TooLarge.unsent(format!("the file has more than max_payload, {} bytes", route.max_payload))
        )));
    }
    Ok(Input::One(Ok(Some(value))))
}
