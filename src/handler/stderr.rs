//! Passes an exec handler's stderr on, and keeps its last words as the reason for a dead letter.

use std::io::{self, Write};
use std::os::fd::AsFd;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr};

/// Room for a stack trace below the line that says what went wrong.
const TAIL_BYTES: usize = 4096;
/// How the stack traces of Java, Node and Rust end.
const TRACE_ENDS: [&str; 5] = ["\tat ", "\t... ", "    at ", "Node.js v", "note: run with `RUST_BACKTRACE"];

pub struct Stderr {
    pipe: Option<ChildStderr>,
    tail: Vec<u8>,
}

impl Stderr {
    pub fn of(child: &mut Child) -> Self {
        Self { pipe: child.stderr.take(), tail: Vec::new() }
    }

    fn take_in(&mut self, bytes: &[u8]) {
        let _ = io::stderr().write_all(bytes);
        self.tail.extend_from_slice(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }

    pub async fn forward(&mut self) {
        let mut buffer = Vec::with_capacity(8192);
        while let Some(pipe) = &mut self.pipe {
            buffer.clear();
            match pipe.read_buf(&mut buffer).await {
                Ok(1..) => self.take_in(&buffer),
                _ => self.pipe = None,
            }
        }
    }

    /// Does not wait for the pipe to close, since a child left in the background may hold it.
    pub fn into_reason(mut self) -> Option<String> {
        if let Some(pipe) = &self.pipe {
            let mut rest = vec![0; super::pipe::unread(pipe) as usize];
            let length = rustix::io::read(pipe.as_fd(), &mut rest).unwrap_or(0);
            self.take_in(&rest[..length]);
        }
        let line = last_words(&String::from_utf8_lossy(&self.tail)).map(str::to_owned);
        if self.pipe.is_some() {
            tokio::spawn(async move { self.forward().await });
        }
        line
    }
}

fn last_words(text: &str) -> Option<&str> {
    let ends_trace = |line: &str| TRACE_ENDS.iter().any(|start| line.starts_with(start));
    let last = text.trim_end().lines().next_back()?;
    let is_cause = |line: &&str| line.starts_with(char::is_alphanumeric) && !ends_trace(line);
    Some(text.lines().rfind(is_cause).filter(|_| ends_trace(last)).unwrap_or(last))
}
