//! Stdout, which carries data and nothing else.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;

use comfy_table::{Table, presets};

use super::global::Global;
use crate::codec::{Format, Printer, Style};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

pub fn failed(error: &io::Error) -> Error {
    Error::new(Code::OutputFailed, format!("cannot write to stdout: {error}"))
}

/// Unbuffered: callers write in bulk, and the standard handle would search every write for a line break.
pub fn stdout() -> Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from).map_err(|error| failed(&error))
}

/// A reader that has seen enough is no fault.
pub fn unless_closed(written: io::Result<()>) -> Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(failed(&error)) })
}

pub fn printer(global: &Global, topic: &str, format: Option<Format>) -> Result<Printer> {
    let style = match (global.json(), format) {
        (true, Some(_)) => {
            return Err(
                Error::new(Code::Usage, "-f and -o json both choose the output's form").then("Give only one of them.")
            );
        }
        (true, None) => Style::Json,
        (false, format) => Style::Format(format.unwrap_or_else(Format::values)),
    };
    Ok(Printer { topic: topic.to_owned(), style, terminal: io::stdout().is_terminal() })
}

pub fn table(heads: &[&str], row: Vec<String>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(heads).add_row(row);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}
