//! Passes an exec handler's own output on, and keeps the end of it to look at.

use std::io::{self, Write};
use std::os::fd::AsFd;

use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, ChildStdout};

/// Room for a stack trace below the line that says what went wrong.
const TAIL_BYTES: usize = 4096;
const READ_BYTES: usize = 8192;

#[derive(Default)]
struct Tail(Vec<u8>);

impl Tail {
    fn keep(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        self.0.drain(..self.0.len().saturating_sub(TAIL_BYTES));
    }
}

/// Does not wait for the pipe to close, since a child left in the background may hold it.
fn remainder(pipe: &impl AsFd) -> Vec<u8> {
    let mut rest = vec![0; super::pipe::unread(pipe) as usize];
    let length = rustix::io::read(pipe, &mut rest).unwrap_or(0);
    rest.truncate(length);
    rest
}

pub struct Stderr {
    pipe: Option<ChildStderr>,
    tail: Tail,
}

impl Stderr {
    pub fn of(child: &mut Child) -> Self {
        Self { pipe: child.stderr.take(), tail: Tail::default() }
    }

    fn take_in(&mut self, bytes: &[u8]) {
        let _ = io::stderr().write_all(bytes);
        self.tail.keep(bytes);
    }

    pub async fn forward(&mut self) {
        let mut buffer = Vec::with_capacity(READ_BYTES);
        while let Some(pipe) = &mut self.pipe {
            buffer.clear();
            match pipe.read_buf(&mut buffer).await {
                Ok(1..) => self.take_in(&buffer),
                _ => self.pipe = None,
            }
        }
    }

    /// Once the handler has ended.
    pub fn into_tail(mut self) -> String {
        if let Some(rest) = self.pipe.as_ref().map(remainder) {
            self.take_in(&rest);
        }
        let text = String::from_utf8_lossy(&self.tail.0).trim_end().to_owned();
        if self.pipe.is_some() {
            tokio::spawn(async move { self.forward().await });
        }
        text
    }
}

/// On another thread, since the reader of stdout may be slow.
async fn print(bytes: Vec<u8>) -> io::Result<()> {
    tokio::task::spawn_blocking(move || io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())).await?
}

async fn next(pipe: &mut ChildStdout) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(READ_BYTES);
    pipe.read_buf(&mut bytes).await.is_ok_and(|length| length > 0).then_some(bytes)
}

/// Until the handler ends. Gives the end of what it printed, or why that could not be passed on.
pub async fn forward_stdout(mut pipe: ChildStdout, child: &mut Child) -> io::Result<Vec<u8>> {
    let (mut tail, mut written) = (Tail::default(), Ok(()));
    while written.is_ok() {
        let (bytes, is_last) = tokio::select! {
            biased;
            _ = child.wait() => (remainder(&pipe), true),
            Some(bytes) = next(&mut pipe) => (bytes, false),
        };
        tail.keep(&bytes);
        written = print(bytes).await;
        if is_last {
            break;
        }
    }
    // Closed after a failed write, so that the handler learns of it as it would from stdout itself.
    let mut pipe = written.is_ok().then_some(pipe);
    tokio::spawn(async move {
        while let Some(pipe) = &mut pipe
            && let Some(bytes) = next(pipe).await
            && print(bytes).await.is_ok()
        {}
    });
    written.map(|()| tail.0)
}
