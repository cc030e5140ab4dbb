//! Reads dead letters, whether msgctl, Spring Kafka or Kafka Connect wrote them.

use serde::Serialize;

use super::envelope::{ATTEMPT, DEAD_LETTER_PREFIX, MARK_GROUP, MARK_TOPIC, REDRIVEN, is_of_earlier_death};
use super::record::{HeaderBuf, Headers, Record};

struct Dialect {
    writer: &'static str,
    /// Of its headers that describe the death, which a redriven copy leaves behind.
    prefixes: &'static [&'static str],
    topic: &'static str,
    partition: &'static str,
    offset: &'static str,
    group: Option<&'static str>,
    code: &'static str,
    reason: &'static str,
    /// Numbers are big-endian bytes, and not decimal text.
    binary: bool,
}

const DIALECTS: &[Dialect] = &[
    Dialect {
        writer: "msgctl",
        prefixes: &[DEAD_LETTER_PREFIX],
        topic: "msg.dlq.topic",
        partition: "msg.dlq.partition",
        offset: "msg.dlq.offset",
        group: Some("msg.dlq.group"),
        code: "msg.dlq.code",
        reason: "msg.dlq.reason",
        binary: false,
    },
    Dialect {
        writer: "spring",
        prefixes: &["kafka_dlt-"],
        topic: "kafka_dlt-original-topic",
        partition: "kafka_dlt-original-partition",
        offset: "kafka_dlt-original-offset",
        group: Some("kafka_dlt-original-consumer-group"),
        code: "kafka_dlt-exception-fqcn",
        reason: "kafka_dlt-exception-message",
        binary: true,
    },
    Dialect {
        writer: "spring-retry",
        prefixes: &["kafka_original-", "kafka_exception-", "retry_topic-"],
        topic: "kafka_original-topic",
        partition: "kafka_original-partition",
        offset: "kafka_original-offset",
        group: Some("kafka_dlt-original-consumer-group"),
        code: "kafka_exception-fqcn",
        reason: "kafka_exception-message",
        binary: true,
    },
    Dialect {
        writer: "connect",
        prefixes: &["__connect.errors."],
        topic: "__connect.errors.topic",
        partition: "__connect.errors.partition",
        offset: "__connect.errors.offset",
        group: None,
        code: "__connect.errors.exception.class.name",
        reason: "__connect.errors.exception.message",
        binary: false,
    },
];

/// Every field is absent for a record that no known writer dead-lettered.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Origin {
    pub writer: Option<&'static str>,
    pub topic: Option<String>,
    pub partition: Option<i32>,
    pub offset: Option<i64>,
    pub group: Option<String>,
    pub code: Option<String>,
    pub reason: Option<String>,
}

impl Origin {
    pub fn of(headers: Headers<'_>) -> Self {
        let Some(dialect) = DIALECTS.iter().find(|dialect| headers.get(dialect.topic).is_some()) else {
            return Self::default();
        };
        // Spring adds a set for each retry topic that a record passes, and the first names the real origin.
        let first = |name: &str| headers.into_iter().find(|(key, _)| *key == name.as_bytes())?.1;
        let text = |bytes: Option<&[u8]>| Some(String::from_utf8_lossy(bytes?).into_owned());
        let number = |name| match (first(name)?, dialect.binary) {
            (digits, false) => str::from_utf8(digits).ok()?.parse().ok(),
            (bytes, true) => bytes
                .try_into()
                .map(i64::from_be_bytes)
                .or_else(|_| bytes.try_into().map(i32::from_be_bytes).map(i64::from))
                .ok(),
        };
        Self {
            writer: Some(dialect.writer),
            topic: text(first(dialect.topic)),
            partition: number(dialect.partition)
                .filter(|number| *number >= 0)
                .and_then(|number| number.try_into().ok()),
            offset: number(dialect.offset).filter(|number| *number >= 0),
            group: text(dialect.group.and_then(first)),
            code: text(headers.get(dialect.code).flatten()),
            reason: text(headers.get(dialect.reason).flatten()),
        }
    }
}

/// Reasons often differ only in an id or a number.
pub fn without_numbers(reason: &str) -> String {
    let mut characters = Vec::from_iter(reason.chars().map(|each| if each.is_ascii_digit() { '#' } else { each }));
    characters.dedup_by(|a, b| *a == '#' && *b == '#');
    String::from_iter(characters)
}

/// Names one dead letter, so that its copy can be recognised later.
pub fn letter_name(topic_id: &str, partition: i32, offset: i64) -> String {
    format!("{topic_id}:{partition}:{offset}")
}

/// The message's own headers, with a fresh count of attempts, and marked for one group if `mark` names it and the topic.
pub fn redriven_headers(letter: &Record<'_>, name: &str, mark: Option<(&str, &str)>) -> HeaderBuf {
    let of_deaths = || DIALECTS.iter().flat_map(|dialect| dialect.prefixes);
    let is_kept = |key: &[u8]| {
        !of_deaths().any(|prefix| key.starts_with(prefix.as_bytes()))
            && !is_of_earlier_death(key)
            && key != ATTEMPT.as_bytes()
    };
    let mut headers = HeaderBuf::default();
    headers.extend(letter.body.headers.into_iter().filter(|(key, _)| is_kept(key)));
    headers.push(REDRIVEN, Some(name.as_bytes()));
    if let Some((group, topic)) = mark {
        headers.push(MARK_GROUP, Some(group.as_bytes()));
        headers.push(MARK_TOPIC, Some(topic.as_bytes()));
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::record::Body;
    use crate::model::{envelope, fuzz};

    #[test]
    fn a_negative_place_counts_as_none() {
        let mut headers = HeaderBuf::default();
        for (name, value) in
            [("dlq.topic", "t"), ("dlq.partition", "-1"), ("dlq.offset", "-2"), ("retry.origin", "1:-22:3")]
        {
            headers.push(format!("msg.{name}"), Some(value.as_bytes()));
        }
        let body = Body { headers: headers.view(), ..Body::default() };
        let (copy, origin) = (Record { partition: 0, offset: 0, timestamp: 0, body }, Origin::of(body.headers));
        assert_eq!((origin.partition, origin.offset, envelope::original(copy)), (None, None, copy));
    }

    #[test]
    fn fuzzed_headers_never_name_a_negative_place_or_outlive_a_redrive() {
        let sample = "msg.dlq.topic=t|msg.dlq.partition=1|msg.dlq.offset=22|msg.dlq.reason=r|msg.retry.attempt=3|msg.retry.due=5|msg.retry.origin=1:22:333";
        let spring = b"kafka_dlt-original-topic=t|kafka_dlt-original-partition=\0\0\0\x01|kafka_dlt-original-offset=\0\0\0\0\0\0\0\x02";
        fuzz::bytes(&[sample.as_bytes(), spring], |text| {
            let mut headers = HeaderBuf::default();
            for mut parts in text.split(|byte| *byte == b'|').map(|pair| pair.splitn(2, |byte| *byte == b'=')) {
                headers.push(parts.next().unwrap(), parts.next());
            }
            let body = Body { headers: headers.view(), ..Body::default() };
            let (letter, origin) = (Record { partition: 0, offset: 0, timestamp: 0, body }, Origin::of(body.headers));
            assert!(origin.partition.unwrap_or(0) >= 0 && origin.offset.unwrap_or(0) >= 0);
            let first = envelope::original(letter);
            assert!(first.partition >= 0 && first.offset >= 0 && envelope::attempt(body.headers) != Some(0));
            let copy = redriven_headers(&letter, "name", None);
            assert_eq!(
                (Origin::of(copy.view()).writer, envelope::due(copy.view()), envelope::attempt(copy.view())),
                (None, None, Some(1))
            );
        });
    }
}
