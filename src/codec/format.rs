//! Format strings with kcat's `%` tokens.

use crate::model::envelope;
use crate::model::record::Record;
use crate::model::text::unescape;

#[derive(Clone, Debug)]
pub struct Format(Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Literal(Vec<u8>),
    Value,
    ValueLength,
    ValueLengthBinary,
    Key,
    KeyLength,
    Topic,
    Partition,
    Offset,
    Timestamp,
    Headers,
    Id,
}

impl Format {
    pub fn parse(mut text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((literal, rest)) = text.split_once('%') {
            pieces.push(Piece::Literal(unescape(literal)?));
            let mut rest = rest.chars();
            pieces.push(match rest.next() {
                Some('s') => Piece::Value,
                Some('S') => Piece::ValueLength,
                Some('R') => Piece::ValueLengthBinary,
                Some('k') => Piece::Key,
                Some('K') => Piece::KeyLength,
                Some('t') => Piece::Topic,
                Some('p') => Piece::Partition,
                Some('o') => Piece::Offset,
                Some('T') => Piece::Timestamp,
                Some('h') => Piece::Headers,
                Some('i') => Piece::Id,
                Some('%') => Piece::Literal(b"%".into()),
                other => {
                    return Err(format!(
                        "`%{}` is not one of %s %S %R %k %K %t %p %o %T %h %i %%",
                        other.unwrap_or(' ')
                    ));
                }
            });
            text = rest.as_str();
        }
        pieces.push(Piece::Literal(unescape(text)?));
        pieces.retain(|piece| *piece != Piece::Literal(Vec::new()));
        Ok(Self(pieces))
    }

    pub fn values() -> Self {
        Self(vec![Piece::Value, Piece::Literal(b"\n".into())])
    }

    pub(super) fn needs_headers(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Headers | Piece::Id))
    }

    /// Whatever comes from the record goes through `content`, which may escape it.
    pub(super) fn write(
        &self,
        out: &mut Vec<u8>,
        topic: &str,
        record: &Record<'_>,
        content: impl Fn(&mut Vec<u8>, &[u8]),
    ) {
        let length = |field: Option<&[u8]>| field.map_or(-1, |bytes| bytes.len() as i64);
        let number =
            |out: &mut Vec<u8>, number: i64| out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        let body = &record.body;
        for piece in &self.0 {
            match piece {
                Piece::Literal(bytes) => out.extend_from_slice(bytes),
                Piece::Value => content(out, body.value.unwrap_or_default()),
                Piece::ValueLength => number(out, length(body.value)),
                Piece::ValueLengthBinary => content(out, &length(body.value).to_be_bytes()),
                Piece::Key => content(out, body.key.unwrap_or_default()),
                Piece::KeyLength => number(out, length(body.key)),
                Piece::Topic => out.extend_from_slice(topic.as_bytes()),
                Piece::Partition => number(out, record.partition.into()),
                Piece::Offset => number(out, record.offset),
                Piece::Timestamp => number(out, record.timestamp),
                Piece::Id => content(out, envelope::message_id(topic, record).as_bytes()),
                Piece::Headers => {
                    for (index, (name, value)) in body.headers.into_iter().enumerate() {
                        if index > 0 {
                            out.push(b',');
                        }
                        content(out, name);
                        out.push(b'=');
                        content(out, value.unwrap_or(b"NULL"));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fuzz;

    #[test]
    fn fuzzed_formats_pass_a_records_bytes_only_through_the_escaper() {
        let body = crate::model::record::Body { key: Some(b"SECRET"), value: Some(b"SECRET"), ..Default::default() };
        fuzz::text(&[r"%t %p@%o %T %k=%s\n", r"%K%S%R%h%i 100%% \x1f\t\\"], |text| {
            let Ok(format) = Format::parse(text) else { return assert!(text.contains(['%', '\\'])) };
            let mut out = Vec::new();
            format.write(&mut out, "t", &Record { partition: 0, offset: 1, timestamp: 2, body }, |_, _| {});
            assert!(memchr::memmem::find(&out, b"SECRET").is_none());
            assert!(text.contains(['%', '\\']) || out == text.as_bytes());
        });
    }
}
