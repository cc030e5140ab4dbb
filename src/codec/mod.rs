//! Values and records as bytes: the codecs, the record's JSON form, and format strings.

mod format;
mod json_in;
mod json_out;
pub mod offsets_csv;
mod printer;

pub use format::Format;
pub use json_in::JsonRecord;
pub use json_out::{JsonObject, write_headers};
pub use printer::{Printer, Style, escape_remaining_controls};

use crate::config::destination::Codec;

/// Whether a value is what the codec promises, in either direction. A tombstone always is.
/// The fault gives a position and never the content.
pub fn check(codec: Codec, value: Option<&[u8]>) -> Result<(), String> {
    let Some(value) = value else { return Ok(()) };
    match codec {
        Codec::Bytes => Ok(()),
        Codec::Text => text(value).map(drop),
        Codec::Json => match serde_json::from_str::<serde::de::IgnoredAny>(text(value)?) {
            Ok(_) => Ok(()),
            Err(error) => Err(format!("the value is not JSON: {}", error.to_string().replace("line 1 column", "byte"))),
        },
        Codec::Avro | Codec::Protobuf => Err(format!("there is no codec for {codec:?}")),
    }
}

fn text(value: &[u8]) -> Result<&str, String> {
    simdutf8::compat::from_utf8(value)
        .map_err(|error| format!("the value is not UTF-8 at byte {}", error.valid_up_to() + 1))
}
