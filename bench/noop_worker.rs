//! A worker that acknowledges everything, so that the benchmark times msgctl and not the handler.
//!
//! usage: noop_worker [DELAY_MS | echo]. With `echo`, each reply has the message as its output.
//! At its end it prints the number of deliveries and the sum of their offsets.

use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use memchr::memmem::Finder;

fn field<'a>(line: &'a [u8], name: &Finder<'_>, end: u8) -> &'a [u8] {
    let rest = &line[name.find(line).expect("a delivery has this field") + name.needle().len()..];
    &rest[..memchr::memchr(end, rest).expect("the field ends")]
}

fn main() -> io::Result<()> {
    let echoes = std::env::args().any(|argument| argument == "echo");
    let delay = std::env::args()
        .nth(1)
        .filter(|_| !echoes)
        .map(|millis| Duration::from_millis(millis.parse().expect("DELAY_MS is a number")));
    let (later, delayed) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        for (due, replies) in delayed {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            io::stdout().write_all(&replies).expect("msgctl reads replies");
        }
    });

    let (delivery, offset) = (Finder::new(r#""delivery":""#), Finder::new(r#""offset":"#));
    let (key, headers) = (Finder::new(r#""key":"#), Finder::new(r#","headers":"#));
    let mut input = BufReader::with_capacity(64 << 10, io::stdin());
    let (mut line, mut replies) = (Vec::new(), Vec::new());
    let (mut count, mut offset_sum) = (0u64, 0u64);
    while input.read_until(b'\n', &mut line)? > 0 {
        count += 1;
        offset_sum += field(&line, &offset, b',').iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
        replies.extend_from_slice(br#"{"delivery":""#);
        replies.extend_from_slice(field(&line, &delivery, b'"'));
        replies.extend_from_slice(br#"","result":"ack""#);
        if echoes {
            let start = key.find(&line).expect("a delivery has a key");
            replies.extend_from_slice(br#","outputs":[{"#);
            replies.extend_from_slice(&line[start..][..headers.find(&line[start..]).expect("its headers follow")]);
            replies.extend_from_slice(b"}]");
        }
        replies.extend_from_slice(b"}\n");
        line.clear();
        // The next read would wait, so this is the moment to flush.
        if memchr::memchr(b'\n', input.buffer()).is_none() {
            match delay {
                Some(delay) => later.send((Instant::now() + delay, replies.clone())).expect("the writer runs"),
                None => io::stdout().write_all(&replies)?,
            }
            replies.clear();
        }
    }
    eprintln!("handled {count} {offset_sum}");
    Ok(())
}
