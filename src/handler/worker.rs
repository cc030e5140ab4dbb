//! One running worker process: its two pipes, and the deliveries that it has not answered.

use std::io;
use std::os::fd::AsFd;
use std::pin::Pin;
use std::process::{ExitStatus, Stdio};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::process::{ChildStdin, ChildStdout};

use super::command::{CommandLine, ProcessGroup};
use super::reply::{Reply, retry};
use super::{Delivery, Report, Setting};
use crate::codec::JsonObject;
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::settle::{Ledger, Ticket};

/// Room for a reply that echoes a whole record. The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 8 << 20;
const READ_BYTES: usize = 64 << 10;
/// So that a worker that floods its stdout cannot keep the engine from its other work.
const READS_PER_POLL: usize = 16;

/// Sleeping and being woken costs more than a quick worker takes to answer, so its answer is awaited awake.
const SPIN: Duration = Duration::from_micros(60);
/// After a wait in vain this many are left out, so that a slow worker costs next to nothing.
const SPINS_SKIPPED_AFTER_MISS: u32 = 32;

pub struct Unanswered {
    pub ticket: Ticket,
    /// Where its line starts in everything that is sent to this process.
    starts_at: u64,
}

pub struct Worker {
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    exit: Pin<Box<dyn Future<Output = io::Result<ExitStatus>>>>,
    pub group: ProcessGroup,
    /// Begins each `delivery` string, so that a reply to an earlier process means nothing to this one.
    prefix: String,
    outbox: Vec<u8>,
    outbox_sent: usize,
    bytes_sent: u64,
    read_buffer: Box<[u8]>,
    partial_line: Vec<u8>,
    pub deliveries: Ledger<Unanswered>,
    /// When the oldest unanswered delivery became the oldest.
    pub oldest_since: Option<Instant>,
    spins_to_skip: u32,
    pub has_replied: bool,
    /// It has printed what may have been meant as a reply.
    has_misspoken: bool,
    pub refused_replies: u64,
}

impl Worker {
    pub fn start(command: &mut CommandLine, incarnation: u64) -> io::Result<Self> {
        let (mut child, group) = command.spawn(|command| {
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
            Ok(())
        })?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        #[cfg(target_os = "linux")]
        if let Some(stdin) = &stdin {
            // A larger pipe means fewer switches between the two processes; the default works too.
            let _ = rustix::pipe::fcntl_setpipe_size(stdin, 1 << 20);
        }
        Ok(Self {
            stdin,
            stdout,
            exit: Box::pin(async move { child.wait().await }),
            group,
            prefix: format!("{incarnation}-"),
            outbox: Vec::new(),
            outbox_sent: 0,
            bytes_sent: 0,
            read_buffer: vec![0; READ_BYTES].into(),
            partial_line: Vec::new(),
            deliveries: Ledger::default(),
            oldest_since: None,
            spins_to_skip: 0,
            has_replied: false,
            has_misspoken: false,
            refused_replies: 0,
        })
    }

    pub fn send(&mut self, delivery: Delivery<'_>, setting: &Setting, now: Instant) {
        let starts_at = self.bytes_sent + (self.outbox.len() - self.outbox_sent) as u64;
        let prefix_length = self.prefix.len();
        self.prefix.push_str(itoa::Buffer::new().format(self.deliveries.next_number()));
        let mut line = JsonObject::new(&mut self.outbox);
        line.string("delivery", &self.prefix);
        if setting.is_batched {
            line.objects("records", delivery.all(), |object, message| {
                setting.write_record(object, &delivery.ticket, message)
            });
        } else {
            setting.write_record(&mut line, &delivery.ticket, delivery.first());
        }
        line.end_line();
        self.prefix.truncate(prefix_length);
        self.deliveries.push(Unanswered { ticket: delivery.ticket, starts_at });
        self.oldest_since.get_or_insert(now);
    }

    /// Moves bytes both ways, and gives the exit status once the process has ended and its replies are read.
    pub fn poll(
        &mut self,
        cx: &mut Context<'_>,
        now: Instant,
        reports: &mut Vec<Report>,
    ) -> Poll<io::Result<ExitStatus>> {
        self.write(cx);
        self.read(cx, now, reports);
        let status = std::task::ready!(self.exit.as_mut().poll(cx));
        self.group.kill();
        for _ in 0..READS_PER_POLL {
            self.read_now(now, reports);
        }
        let last_line = std::mem::take(&mut self.partial_line);
        self.handle_line(&last_line, now, reports);
        Poll::Ready(status)
    }

    /// Waits a moment for an answer to what was just written.
    pub fn await_quick_reply(&mut self, now: Instant, reports: &mut Vec<Report>) {
        if self.spins_to_skip > 0 {
            self.spins_to_skip -= 1;
            return;
        }
        let until = Instant::now() + SPIN;
        while !self.read_now(now, reports) {
            if Instant::now() >= until {
                self.spins_to_skip = SPINS_SKIPPED_AFTER_MISS;
                return;
            }
            std::thread::yield_now();
        }
    }

    /// Reads without asking the runtime, whose word on the pipe may be old. Says whether there was anything.
    fn read_now(&mut self, now: Instant, reports: &mut Vec<Report>) -> bool {
        let Some(stdout) = &self.stdout else { return false };
        let length = rustix::io::read(stdout.as_fd(), &mut *self.read_buffer).unwrap_or(0);
        self.take_in(length, now, reports);
        length > 0
    }

    /// The likeliest reason for its silence.
    pub fn hint(&self) -> &'static str {
        match self.has_misspoken {
            true => {
                r#"what it printed is no reply, which is one line of JSON such as {"delivery":"1-0","result":"ack"}"#
            }
            false => "a worker must flush its stdout after each reply (jq --unbuffered, python -u, fflush)",
        }
    }

    pub fn holds(&self, part: Part) -> bool {
        self.deliveries.iter().any(|delivery| delivery.ticket.part() == part)
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// After its end: the unanswered deliveries of which it had read something, and the others.
    pub fn into_unanswered(self) -> (Vec<Unanswered>, Vec<Unanswered>) {
        let unread = self.stdin.as_ref().map_or(0, super::pipe::unread);
        self.deliveries.into_unanswered().partition(|delivery| delivery.starts_at + unread < self.bytes_sent)
    }

    pub fn write(&mut self, cx: &mut Context<'_>) {
        // A broken pipe means that the worker is ending, which its exit or its time-out will show.
        while let Some(stdin) = &mut self.stdin
            && self.outbox_sent < self.outbox.len()
            && let Poll::Ready(Ok(written @ 1..)) = Pin::new(stdin).poll_write(cx, &self.outbox[self.outbox_sent..])
        {
            self.outbox_sent += written;
            self.bytes_sent += written as u64;
        }
        if self.outbox_sent > self.outbox.len() / 2 {
            self.outbox.drain(..self.outbox_sent);
            self.outbox_sent = 0;
        }
    }

    fn read(&mut self, cx: &mut Context<'_>, now: Instant, reports: &mut Vec<Report>) {
        for _ in 0..READS_PER_POLL {
            let Some(stdout) = &mut self.stdout else { return };
            let mut filled = ReadBuf::new(&mut self.read_buffer);
            match Pin::new(stdout).poll_read(cx, &mut filled).map_ok(|()| filled.filled().len()) {
                Poll::Pending => return,
                Poll::Ready(Ok(length @ 1..)) => self.take_in(length, now, reports),
                Poll::Ready(_) => self.stdout = None,
            }
        }
        cx.waker().wake_by_ref();
    }

    fn take_in(&mut self, length: usize, now: Instant, reports: &mut Vec<Report>) {
        let buffer = std::mem::take(&mut self.read_buffer);
        let mut bytes = &buffer[..length];
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            if self.partial_line.is_empty() {
                self.handle_line(&bytes[..end], now, reports);
            } else {
                let mut line = std::mem::take(&mut self.partial_line);
                line.extend_from_slice(&bytes[..end]);
                self.handle_line(&line, now, reports);
            }
            bytes = &bytes[end + 1..];
        }
        if self.partial_line.len() < MAX_LINE_BYTES {
            self.partial_line.extend_from_slice(bytes);
        }
        self.read_buffer = buffer;
    }

    fn handle_line(&mut self, line: &[u8], now: Instant, reports: &mut Vec<Report>) {
        // The two ends of a line that has lost its middle may well make valid JSON.
        let is_cut = line.len() >= MAX_LINE_BYTES;
        let reply = if is_cut { None } else { Reply::parse(line) };
        let cut = || is_cut.then(|| Reply::delivery_in_cut(line)).flatten();
        let Some(delivery) = reply.as_ref().map(Reply::delivery).or_else(cut) else {
            self.has_misspoken |=
                [&b"delivery"[..], b"result"].iter().any(|word| memchr::memmem::find(line, word).is_some());
            if !line.trim_ascii().is_empty() {
                log::info!("worker: {:.4096}", String::from_utf8_lossy(line.trim_ascii_end()));
            }
            return;
        };
        let number = delivery.strip_prefix(&self.prefix).and_then(|number| number.parse::<u64>().ok());
        let oldest = self.deliveries.oldest();
        let Some(Unanswered { ticket, .. }) = number.and_then(|number| self.deliveries.take(number)) else {
            self.refused_replies += 1;
            log::warn!(target: "delivery", "refused a worker's reply to a delivery that is answered already or was never made");
            return;
        };
        self.has_replied = true;
        if number == oldest {
            self.oldest_since = self.deliveries.oldest().map(|_| now);
        }
        let too_long = || retry(Code::HandlerOutputInvalid, "the worker's reply is longer than 8 MiB");
        reports.push(Report::Answer(ticket, reply.map_or_else(too_long, |reply| reply.answer())));
    }
}
