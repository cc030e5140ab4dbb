//! Shell completions. The script that a shell loads asks this binary, so it can offer the configuration's names.

use std::ffi::OsString;

use anyhow::Context;
use clap::{Command, FromArgMatches};
use clap_complete::env::Shells;
use clap_complete::{ArgValueCandidates, CompleteEnv, CompletionCandidate, Shell};

use super::global::Global;
use super::output;
use crate::config::file::File;
use crate::config::read_text;
use crate::model::code::{Code, Exit};

const VARIABLE: &str = "MSGCTL_COMPLETE";
/// Loaded from zsh's `fpath`, the script is itself the first request.
const ZSH_FIRST_REQUEST: &str = "[[ $funcstack[1] != _msgctl ]] || _clap_dynamic_completer_msgctl\n";

pub fn print(shell: Shell) -> anyhow::Result<Exit> {
    let (shells, mut script) = (Shells::builtins(), Vec::new());
    let completer = shells.completer(&shell.to_string()).context("that shell has no completions")?;
    completer.write_registration(VARIABLE, "msgctl", "msgctl", "msgctl", &mut script)?;
    output::print(&(String::from_utf8(script)? + if shell == Shell::Zsh { ZSH_FIRST_REQUEST } else { "" }))?;
    Ok(Exit::Done)
}

/// If a shell is asking, answers it and exits.
pub fn answer_shell() {
    CompleteEnv::with_factory(|| with_names(super::command())).var(VARIABLE).complete();
}

fn with_names(command: Command) -> Command {
    let command = command.mut_subcommands(with_names);
    command.mut_args(|arg| match arg.get_id().as_str() {
        "profile" => arg.add(ArgValueCandidates::new(|| candidates(configuration().profiles.into_keys()))),
        "destination" | "destinations" | "dead_letter" | "reply_to" => {
            arg.add(ArgValueCandidates::new(|| candidates(configuration().destinations.into_keys())))
        }
        "topic" | "topics" => arg
            .add(ArgValueCandidates::new(|| candidates(configuration().destinations.into_values().map(|it| it.topic)))),
        _ if arg.get_value_names().is_some_and(|names| names == ["POSITION"]) => {
            arg.add(ArgValueCandidates::new(|| ["earliest", "latest"].map(CompletionCandidate::new).into()))
        }
        _ => arg,
    })
}

/// Bash puts a candidate on the command line as it is, so one that is not a plain word is left out.
fn candidates(names: impl Iterator<Item = String>) -> Vec<CompletionCandidate> {
    let is_plain = |name: &String| name.chars().all(|each| each.is_alphanumeric() || "._-".contains(each));
    names.filter(is_plain).map(CompletionCandidate::new).collect()
}

/// The file that the line being typed would use, as far as it can be read. No secret is fetched.
fn configuration() -> File {
    let words: Vec<OsString> = std::env::args_os().skip_while(|word| word != "--").skip(1).collect();
    // Bash makes a word of `=`, and a line that is half typed may have faults before the flag.
    let mut from_flag = words
        .into_iter()
        .filter(|word| word != "=")
        .skip_while(|word| !word.as_encoded_bytes().starts_with(b"--config"));
    let flag = from_flag.next();
    let value = from_flag.next().filter(|_| flag.as_ref().is_some_and(|flag| flag == "--config"));
    let line = std::iter::once("msgctl".into()).chain(flag).chain(value);
    let read = || {
        let matches = <Global as clap::Args>::augment_args(Command::new("msgctl")).try_get_matches_from(line).ok()?;
        let path = Global::from_arg_matches(&matches).ok()?.config_path().filter(|path| path.is_file())?;
        Some(File::parse(&read_text(&path, Code::ConfigUnreadable).ok()?, &path).ok()?.0)
    };
    read().unwrap_or_default()
}
