//! Fetches a secret from its variable, file or command. No error quotes the secret or the command.

use std::io::{self, IsTerminal, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::config::properties::Source;
use crate::config::read_text;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::time::show;

const COMMAND_TIME: Duration = Duration::from_secs(30);
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// `what` names the secret in errors. The line break that ends a file or a command's output is no part of it.
pub fn fetch(source: &Source, what: &str) -> Result<String> {
    let fetched = match source {
        Source::Text(text) => return Ok(text.clone()),
        // The name is left to the user's own file, since `env = "$PASSWORD"` in a script puts the secret there.
        Source::Variable(name) => std::env::var(name).map_err(|_| {
            let is_name = name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_');
            format!("the variable {} is not set to text", if is_name { name } else { "that it names" })
        }),
        Source::File(path) => read_text(path, Code::SecretUnavailable).map(one_line).map_err(|error| error.cause),
        Source::Command(command) => run(command).map(one_line).map_err(|error| format!("its command failed: {error}")),
    };
    fetched.map_err(|fault| Error::new(Code::SecretUnavailable, format!("cannot get {what}: {fault}")))
}

fn one_line(text: String) -> String {
    text.trim_end_matches(['\r', '\n']).to_owned()
}

fn run(command: &str) -> io::Result<String> {
    // Stdin may be messages to publish. Stderr may hold a prompt or the secret, so a person sees it and a log does not.
    let stderr = if io::stderr().is_terminal() { Stdio::inherit() } else { Stdio::null() };
    let mut child = Command::new("/bin/sh")
        .arg("-c")
        .arg(command)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(stderr)
        .spawn()?;
    let (stdout, (done, output)) = (child.stdout.take(), mpsc::channel());
    thread::Builder::new()
        .spawn(move || done.send(stdout.map(|out| io::read_to_string(out.take(MAX_OUTPUT_BYTES + 1)))))?;
    let until = Instant::now() + COMMAND_TIME;
    let output = output.recv_timeout(COMMAND_TIME).ok().flatten();
    let is_too_long = matches!(&output, Some(Ok(text)) if text.len() as u64 > MAX_OUTPUT_BYTES);
    while !is_too_long && Instant::now() < until {
        match child.try_wait()? {
            Some(status) if !status.success() => return Err(io::Error::other(status.to_string())),
            Some(_) => return output.unwrap_or_else(|| Ok(String::new())),
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    child.kill()?;
    child.wait()?;
    let excess =
        if is_too_long { "printed more than 1 MiB".into() } else { format!("took more than {}", show(COMMAND_TIME)) };
    Err(io::Error::other(format!("it {excess}")))
}
