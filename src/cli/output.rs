//! Stdout, which carries data and nothing else.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;

use comfy_table::{Table, presets};
use serde_json::Value;

use super::global::Global;
use crate::codec::{Format, Printer, Style};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::escape_for_terminal;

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

pub fn print(text: &str) -> Result<()> {
    unless_closed(stdout()?.write_all(text.as_bytes()))
}

/// Names come from the cluster, where anyone may have chosen them.
pub fn plain(text: &str) -> String {
    let mut shown = String::new();
    escape_for_terminal(&mut shown, text.as_bytes());
    shown
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(heads);
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| plain(cell)).collect::<Vec<_>>()));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt() + "\n"
}

/// Some fields of JSON objects, under their own names.
pub fn table_of(fields: &[&str], objects: &[Value]) -> String {
    let heads: Vec<_> = fields.iter().map(|field| field.to_uppercase().replace('_', " ")).collect();
    let cell = |value: &Value| {
        value.as_str().map_or_else(|| or_dash(Some(value).filter(|value| !value.is_null())), str::to_owned)
    };
    let rows = objects.iter().map(|object| fields.iter().map(|field| cell(&object[field])).collect());
    table(&heads.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}
