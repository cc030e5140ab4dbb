//! Reads the record's JSON form. No message from here quotes a value.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Form, Forms};
use crate::model::envelope;
use crate::model::json::{Fields, Text};
use crate::model::record::HeaderBuf;

const FIELDS: &[&str] = &[
    "key",
    "key_base64",
    "key_json",
    "value",
    "value_base64",
    "value_json",
    "headers",
    "message_id",
    "destination",
    "partition",
    "timestamp",
];

type Bytes<'a> = Option<Cow<'a, [u8]>>;

#[derive(Debug, Default)]
pub struct JsonRecord<'a> {
    /// The outer `None` is a key that was not given, and the inner one is `null`.
    pub key: Option<Bytes<'a>>,
    pub value: Bytes<'a>,
    pub forms: Forms,
    pub id: Option<Cow<'a, str>>,
    /// Only a handler's output has one, and only there is a fault in it of any concern.
    pub destination: Option<Result<Cow<'a, str>, String>>,
    pub partition: Option<i32>,
    pub timestamp: Option<i64>,
}

impl<'a> JsonRecord<'a> {
    /// Appends the record's headers to `headers`. Fields that only describe a record are passed over.
    pub fn parse(line: &'a [u8], headers: &mut HeaderBuf) -> Result<Self, String> {
        let line = simdutf8::basic::from_utf8(line).map_err(|_| "the line is not UTF-8")?;
        let fields = serde_json::from_str::<Fields<'_>>(line).map_err(|error| match error.classify() {
            _ if line.starts_with('[') => {
                "the line begins a JSON array; jq -c '.[]' puts its records on a line each".into()
            }
            serde_json::error::Category::Data => "the line is not a JSON object".to_owned(),
            _ => format!("the line is not JSON: {}", error.to_string().replace("line 1 column", "byte")),
        })?;
        let (mut record, mut value) = (Self::default(), None);
        for (Text(name), raw) in fields.0 {
            match &*lowercase(&name) {
                name @ ("key" | "key_base64" | "key_json") => {
                    record.forms.key = form(name);
                    set_once(&mut record.key, "key", bytes(name, raw)?)?
                }
                name @ ("value" | "value_base64" | "value_json") => {
                    record.forms.value = form(name);
                    set_once(&mut value, "value", bytes(name, raw)?)?
                }
                "headers" => parse_headers(raw, headers)?,
                "message_id" => record.id = typed::<Option<Text<'_>>>("message_id", raw, "a string")?.map(|id| id.0),
                "destination" => {
                    record.destination =
                        typed::<Option<Text<'_>>>("destination", raw, "a string").map(|name| Some(name?.0)).transpose()
                }
                "partition" => record.partition = typed("partition", raw, "a whole number")?,
                "timestamp" => record.timestamp = typed("timestamp", raw, "milliseconds since 1970")?,
                "topic" | "offset" => {}
                other => refuse_misspelling(other)?,
            }
        }
        if record.id.as_deref().is_some_and(|id| !envelope::is_valid_id(id)) {
            return Err(format!(
                "`message_id` must have 1 to {} bytes and no control character",
                envelope::MAX_ID_BYTES
            ));
        }
        // A missing value is never taken for a tombstone, which would delete the key.
        record.value = value
            .ok_or("the record has no `value` (null for a tombstone); --input lines sends each line as a value")?;
        Ok(record)
    }
}

fn form(name: &str) -> Form {
    match name.rsplit_once('_') {
        Some((_, "json")) => Form::Json,
        Some(_) => Form::Binary,
        None => Form::Bytes,
    }
}

fn lowercase(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
}

/// Later versions add fields, so an unknown one passes, unless it is a slip that would drop a key or headers.
fn refuse_misspelling(name: &str) -> Result<(), String> {
    let is_near = |field: &&&str| field.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(name, field) == 1;
    FIELDS
        .iter()
        .find(is_near)
        .map_or(Ok(()), |field| Err(format!("the record has a field `{name}`; did you mean `{field}`?")))
}

fn set_once<T>(slot: &mut Option<T>, name: &str, value: T) -> Result<(), String> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("the record gives its {name} twice")))
}

fn typed<'a, T: Deserialize<'a>>(name: &str, raw: &'a RawValue, expected: &str) -> Result<T, String> {
    serde_json::from_str(raw.get()).map_err(|_| format!("`{name}` must be {expected}"))
}

/// A string gives its text, and any other JSON gives itself, digit for digit.
fn bytes<'a>(name: &str, raw: &'a RawValue) -> Result<Bytes<'a>, String> {
    let json = raw.get();
    let text = || typed::<Text<'_>>(name, raw, "a string of valid Unicode").map(|text| text.0);
    Ok(Some(match json.as_bytes()[0] {
        _ if name.ends_with("_json") => json.as_bytes().into(),
        b'n' => return Ok(None),
        _ if name.ends_with("_base64") => {
            STANDARD_PAD_INDIFFERENT.decode(&*text()?).map_err(|_| format!("`{name}` is not base64"))?.into()
        }
        b'"' => match text()? {
            Cow::Borrowed(text) => text.as_bytes().into(),
            Cow::Owned(text) => text.into_bytes().into(),
        },
        _ => json.as_bytes().into(),
    }))
}

fn parse_headers(raw: &RawValue, headers: &mut HeaderBuf) -> Result<(), String> {
    const SHAPE: &str = r#"a list of {"key":…,"value":…}"#;
    if raw.get().starts_with('{') {
        for (Text(name), value) in typed::<Fields<'_>>("headers", raw, SHAPE)?.0 {
            headers.push(&*name, bytes("value", value)?.as_deref());
        }
        return Ok(());
    }
    for header in typed::<Option<Vec<Fields<'_>>>>("headers", raw, SHAPE)?.unwrap_or_default() {
        let (mut name, mut value) = (None, None);
        for (Text(field), raw) in header.0 {
            match &*lowercase(&field) {
                field @ ("key" | "key_base64") => name = bytes(field, raw)?,
                field @ ("value" | "value_base64") => value = bytes(field, raw)?,
                _ => return Err(format!("`headers` must be {SHAPE}")),
            }
        }
        headers.push(name.ok_or("a header has no `key`")?, value.as_deref());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::JsonObject;
    use crate::model::record::{Body, Record};

    #[test]
    fn any_record_comes_back_from_its_json_form() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut field = || {
            let alphabet: &[&[u8]] =
                &[b"a", b"\"", b"\\", b"\n", b"\0", b"\x7f", "é".as_bytes(), "😀".as_bytes(), b"\xff"];
            let (letters, length) = (random.usize(8..=9), random.usize(0..80) / random.usize(1..9));
            (random.u8(..8) > 0)
                .then(|| (0..length).flat_map(|_| alphabet[random.usize(..letters)].to_vec()).collect::<Vec<u8>>())
        };
        for round in 0..5000 {
            let (key, value, mut headers) = (field(), field(), HeaderBuf::default());
            (0..round % 4).for_each(|_| headers.push(field().unwrap_or_default(), field().as_deref()));
            let body = Body { key: key.as_deref(), value: value.as_deref(), headers: headers.view() };
            let mut line = Vec::new();
            JsonObject::new(&mut line)
                .record("t", &Record { partition: 1, offset: 2, timestamp: 3, body }, Forms::default())
                .end_line();
            let mut read_headers = HeaderBuf::default();
            let read = JsonRecord::parse(&line, &mut read_headers).unwrap();
            let read_key = read.key.unwrap();
            assert_eq!(
                Body { key: read_key.as_deref(), value: read.value.as_deref(), headers: read_headers.view() },
                body
            );
        }
    }

    #[test]
    fn a_faulty_line_is_named_without_its_content() {
        for (line, fault) in [
            (r#""secret""#, "not a JSON object"),
            ("[", "JSON array"),
            (r#"{"value":"secret"#, "not JSON"),
            (r#"{"key":"secret"}"#, "no `value`"),
            (r#"{"value":"a","value_base64":"c2VjcmV0"}"#, "value twice"),
            (r#"{"value":"a","kye":"secret"}"#, "did you mean `key`"),
            (r#"{"value":"a","partition":"secret"}"#, "`partition` must be"),
            (r#"{"value":"a","headers":["secret"]}"#, "`headers` must be"),
            (r#"{"value_base64":"secret!"}"#, "not base64"),
        ] {
            let error = JsonRecord::parse(line.as_bytes(), &mut HeaderBuf::default()).unwrap_err();
            assert!(error.contains(fault) && !error.contains("secret"), "{line}: {error}");
        }
    }
}
