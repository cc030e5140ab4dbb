//! Starts a handler's command as `sh -c` would, in a process group of its own.

use std::fs;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{Child, Command};

use crate::model::code::Code;
use crate::model::error::Error;

/// `EX_TEMPFAIL`: the handler is down, and the message is not at fault.
pub const EXIT_UNAVAILABLE: i32 = 75;
const MOST_SCRIPT_BYTES: u64 = 256 << 10;

pub struct CommandLine {
    text: String,
    /// The words of a command with no shell syntax, which saves starting a shell for each message.
    words: Option<Vec<String>>,
    /// The variables that hold secrets.
    hidden: Vec<String>,
}

impl CommandLine {
    pub fn new(text: &str, hidden: &[String]) -> Self {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _-./:,@+".contains(&byte));
        let words: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
        Self { text: text.to_owned(), words: (is_plain && !words.is_empty()).then_some(words), hidden: hidden.to_vec() }
    }

    pub fn spawn(&mut self, configure: impl Fn(&mut Command) -> io::Result<()>) -> io::Result<(Child, ProcessGroup)> {
        let start = |mut command: Command| {
            // Its own group lets a time-out kill its children too, and keeps Ctrl-C from it during a drain.
            configure(self.hidden.iter().fold(command.process_group(0), Command::env_remove))?;
            let child = command.spawn()?;
            let group = ProcessGroup(child.id().and_then(|id| Pid::from_raw(id as i32)));
            Ok((child, group))
        };
        if let Some([program, arguments @ ..]) = self.words.as_deref() {
            let mut command = Command::new(program);
            command.args(arguments);
            match start(command) {
                Ok(started) => return Ok(started),
                // It may be a built-in or a script with no first line; if not, the shell says what is wrong.
                Err(_) => self.words = None,
            }
        }
        let mut shell = Command::new("/bin/sh");
        shell.arg("-c").arg(&self.text);
        start(shell)
    }
}

/// Whether the command, or a script that it names, has the words of a worker's reply. Run once for each message, a
/// worker exits 0 whatever it answers, and would acknowledge a whole topic unread.
pub fn reads_as_worker(command: &str) -> bool {
    let has_reply = |text: &str| {
        text.contains("delivery")
            && text.contains("result")
            && text.split(['"', '\'', '\\']).any(|quoted| quoted == "ack")
    };
    // A file further on, or one of JSON, is more likely data, such as the log that the handler appends to.
    let words = shlex::Shlex::new(command).filter(|word| !word.starts_with('-') && !word.contains('=')).take(2);
    let is_script =
        |word: &String| fs::metadata(word).is_ok_and(|about| about.is_file() && about.len() <= MOST_SCRIPT_BYTES);
    has_reply(command)
        || words
            .filter(is_script)
            .flat_map(fs::read_to_string)
            .any(|text| !text.starts_with(['{', '[']) && has_reply(&text))
}

/// Kills the group when dropped, unless it is released first.
pub struct ProcessGroup(Option<Pid>);

impl ProcessGroup {
    pub fn kill(&mut self) {
        if let Some(group) = self.0.take() {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    pub fn release(&mut self) {
        self.0 = None;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn describe(status: ExitStatus) -> String {
    match (status.code(), status.signal()) {
        (Some(code), _) => format!("exited with status {code}"),
        (_, signal) => format!("was killed by signal {}", signal.unwrap_or_default()),
    }
}

/// The shell's statuses for a command that it could not run. The command is not quoted: it may hold a secret.
pub fn start_failure(status: ExitStatus) -> Option<Error> {
    let meaning = match status.code()? {
        126 => "cannot be executed",
        127 => "was not found",
        _ => return None,
    };
    Some(Error::new(
        Code::HandlerCannotStart,
        format!("the handler {}, which means that a command {meaning}", describe(status)),
    ))
}
