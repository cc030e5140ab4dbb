//! Whether a destination's schema file compiles.

use std::path::Path;

use super::destination::Codec;
use super::read_text;
use crate::model::code::Code;

/// The codec that a schema file is for, by its name.
pub fn codec_of(path: &Path) -> Codec {
    match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref() {
        Some("avsc") => Codec::Avro,
        Some("proto") => Codec::Protobuf,
        _ => Codec::Json,
    }
}

pub fn compile(path: &Path) -> Result<(), String> {
    let text = read_text(path, Code::SchemaInvalid).map_err(|error| error.cause)?;
    match codec_of(path) {
        Codec::Avro => apache_avro::Schema::parse_str(&text).map(drop).map_err(|error| error.to_string()),
        Codec::Protobuf => protox::compile([path], path.parent()).map(drop).map_err(|error| error.to_string()),
        _ => {
            let document = serde_json::from_str(&text).map_err(|error| error.to_string())?;
            jsonschema::validator_for(&document).map(drop).map_err(|error| error.to_string())
        }
    }
}
