//! Runs the built binary in a folder of its own, out of reach of the user's configuration.
// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

/// Far above what anything takes; reaching it means a hang.
const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn wait_for<T>(what: &str, mut condition: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = condition() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// They lie below those that the kernel gives to outgoing connections, which could take one before its server starts.
pub fn free_ports(count: usize) -> Vec<u16> {
    static TAKEN: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let next = || {
        10_000 + (std::process::id() % 20 * 1000 + TAKEN.fetch_add(1, std::sync::atomic::Ordering::Relaxed)) % 20_000
    };
    let ports = std::iter::repeat_with(next).map(|port| port as u16);
    ports.filter(|port| std::net::TcpListener::bind(("127.0.0.1", *port)).is_ok()).take(count).collect()
}

pub fn free_port() -> u16 {
    free_ports(1)[0]
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))).collect()
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Empty for a file that does not exist yet.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        self.read(name).lines().map(str::to_owned).collect()
    }

    /// Starts a shell command in which `msgctl` is the built binary, or the one that `MSGCTL` names.
    pub fn start_shell(&self, script: &str) -> Running {
        let binary = PathBuf::from(std::env::var_os("MSGCTL").unwrap_or(env!("CARGO_BIN_EXE_msgctl").into()));
        let (out, err) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let append = |file: &NamedTempFile| File::options().append(true).open(file).unwrap();
        let child = Command::new("bash")
            .args(["-o", "pipefail", "-c", script])
            .current_dir(self.0.path())
            .env_clear()
            .env("PATH", format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap()))
            .env("HOME", self.path("home"))
            .stdin(Stdio::piped())
            .stdout(append(&out))
            .stderr(append(&err))
            .spawn()
            .unwrap();
        Running { child, out, err, script: script.to_owned() }
    }

    pub fn start(&self, arguments: &str) -> Running {
        self.start_shell(&format!("exec msgctl {arguments}"))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.start(arguments).finish()
    }

    pub fn shell(&self, script: &str) -> Ran {
        self.start_shell(script).finish()
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        self.write("stdin", input);
        self.run(&format!("{arguments} < stdin"))
    }

    /// Runs msgctl with a pseudo-terminal for stdin, stdout and stderr, all of which show in `stdout`.
    pub fn start_on_terminal(&self, arguments: &str) -> Running {
        let command = format!("stty cols 100 rows 30; exec msgctl {arguments}");
        self.start_shell(&format!("TERM=xterm exec script -qec {} /dev/null", shlex::try_quote(&command).unwrap()))
    }
}

pub struct Running {
    child: Child,
    out: NamedTempFile,
    err: NamedTempFile,
    script: String,
}

impl Running {
    pub fn send(&mut self, input: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
    }

    pub fn signal(&self, which: Signal) {
        signal(self.child.id(), which);
    }

    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.out).unwrap()).into_owned()
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.err).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_to_say(&self, text: &str) {
        wait_until(&format!("`{text}` from {}", self.script), || {
            self.stderr().contains(text) || self.stdout().contains(text)
        });
    }

    pub fn peak_memory_mb(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
    }

    /// Waits for the end with stdin still open.
    #[track_caller]
    pub fn wait(mut self) -> Ran {
        let status = wait_for(&format!("the end of {}", self.script), || self.child.try_wait().unwrap());
        let (stdout, stderr) = (self.stdout(), self.stderr());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Ran { code: status.code(), stdout, stderr, script: self.script.clone() }
    }

    #[track_caller]
    pub fn finish(mut self) -> Ran {
        self.child.stdin = None;
        self.wait()
    }

    #[track_caller]
    pub fn stop(self, which: Signal) -> Ran {
        self.signal(which);
        self.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let said = self.stderr();
            let end = &said[said.floor_char_boundary(said.len().saturating_sub(8000))..];
            eprintln!("the end of the stderr of {}:\n{end}", self.script);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    script: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{:.2000}\n{:.4000}", self.script, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "{} did not say `{text}`:\n{:.4000}", self.script, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stderr.contains(text) && !self.stdout.contains(text),
            "{} said `{text}`:\n{:.4000}",
            self.script,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "{} did not print `{text}`:\n{:.4000}\n{:.4000}",
            self.script,
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    /// One field of each line of stdout.
    pub fn column(&self, field: &str) -> Vec<String> {
        self.json()
            .iter()
            .map(|line| line[field].as_str().map_or_else(|| line[field].to_string(), str::to_owned))
            .collect()
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }
}
