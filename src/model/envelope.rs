//! The headers that msgctl reads and writes. They are stored in users' topics, so they never change meaning.

use std::borrow::Cow;

use super::code::Code;
use super::record::{Body, Header, HeaderBuf, Headers, Record};

pub const ID: &str = "msg.id";
pub const ATTEMPT: &str = "msg.retry.attempt";
/// A copy that is meant for one group, on one topic.
pub const MARK_GROUP: &str = "msg.retry.group";
pub const MARK_TOPIC: &str = "msg.retry.topic";
/// On a redriven copy: which dead letter it was made from.
pub const REDRIVEN: &str = "msg.retry.redriven";
/// On a copy in a retry topic: when it is due, in milliseconds since 1970, and its first `PARTITION:OFFSET:TIMESTAMP`.
const DUE: &str = "msg.retry.due";
const ORIGIN: &str = "msg.retry.origin";
const RETRY_VERSION: (&str, &str) = ("msg.retry.version", "1");
pub const DEAD_LETTER_PREFIX: &str = "msg.dlq.";
const DEAD_LETTER_VERSION: &str = "1";

pub const MAX_ID_BYTES: usize = 512;
pub const MAX_GROUP_BYTES: usize = 255;
const MAX_REASON_BYTES: usize = 1024;
/// The most that a dead-letter copy adds to a message, given the three limits above.
pub const DEAD_LETTER_HEADER_BOUND: usize = 2048;

/// Whether the name belongs to the envelope. Retry and dead-letter headers do not, so copies pass.
pub fn is_reserved(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("msg.") && !name.starts_with("msg.retry.") && !name.starts_with(DEAD_LETTER_PREFIX)
}

/// An id has to fit in a variable and on a line of a log.
pub fn is_valid_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len()) && !id.bytes().fold(false, |found, byte| found | (byte < b' '))
}

pub fn carried_id(headers: Headers<'_>) -> Option<&str> {
    str::from_utf8(headers.get(ID)??).ok().filter(|id| is_valid_id(id))
}

/// The id that the record carries, or else one made from its place.
pub fn message_id<'a>(topic: &str, record: &Record<'a>) -> Cow<'a, str> {
    carried_id(record.body.headers).map_or_else(
        || {
            let mut id = String::with_capacity(topic.len() + 40);
            id.push_str(topic);
            for number in [record.partition.into(), record.offset, record.timestamp] {
                id.push(':');
                id.push_str(itoa::Buffer::new().format(number));
            }
            Cow::Owned(id)
        },
        Cow::Borrowed,
    )
}

/// The number of the record's next attempt, or `None` if its header cannot be read.
pub fn attempt(headers: Headers<'_>) -> Option<u32> {
    match headers.get(ATTEMPT) {
        None => Some(1),
        Some(value) => str::from_utf8(value?).ok()?.parse::<u32>().ok().map(|attempt| attempt.max(1)),
    }
}

/// Whether this group passes over the record, because on this topic it is marked for another.
pub fn is_for_another_group(headers: Headers<'_>, topic: &str, group: &str) -> bool {
    headers.get(MARK_GROUP).flatten().is_some_and(|marked| marked != group.as_bytes())
        && headers.get(MARK_TOPIC).flatten() == Some(topic.as_bytes())
}

/// The bytes that count against `max_payload`: key, value and every header but the id.
pub fn payload_size(body: &Body<'_>) -> usize {
    let length = |field: Option<&[u8]>| field.map_or(0, <[u8]>::len);
    let headers = body.headers.into_iter().filter(|(name, _)| *name != ID.as_bytes());
    length(body.key) + length(body.value) + headers.map(|(name, value)| name.len() + length(value)).sum::<usize>()
}

/// Whether a death, a retry or a redrive added the header. A new copy of any kind leaves these behind.
pub fn is_of_earlier_death(name: &[u8]) -> bool {
    name.starts_with(DEAD_LETTER_PREFIX.as_bytes())
        || [MARK_GROUP, MARK_TOPIC, REDRIVEN, DUE, ORIGIN, RETRY_VERSION.0].iter().any(|mark| name == mark.as_bytes())
}

/// The headers of a copy that `group` is to handle, from the retry topic `topic`.
pub fn retry_headers(record: &Record<'_>, topic: &str, group: &str, attempt: u32, due: i64) -> HeaderBuf {
    let mut headers = HeaderBuf::default();
    let is_kept = |(name, _): &Header<'_>| !is_of_earlier_death(name) && *name != ATTEMPT.as_bytes();
    headers.extend(record.body.headers.into_iter().filter(is_kept));
    for (name, value) in [
        RETRY_VERSION,
        (ATTEMPT, &attempt.to_string()),
        (DUE, &due.to_string()),
        (ORIGIN, &format!("{}:{}:{}", record.partition, record.offset, record.timestamp)),
        (MARK_GROUP, group),
        (MARK_TOPIC, topic),
    ] {
        headers.push(name, Some(value.as_bytes()));
    }
    headers
}

pub fn due(headers: Headers<'_>) -> Option<i64> {
    str::from_utf8(headers.get(DUE)??).ok()?.parse().ok()
}

/// A copy from a retry topic, in the place where its message first stood.
pub fn original(copy: Record<'_>) -> Record<'_> {
    let place = || {
        let mut numbers =
            str::from_utf8(copy.body.headers.get(ORIGIN)??).ok()?.split(':').map(|each| each.parse().ok());
        let (partition, offset, timestamp): (i64, _, _) = (numbers.next()??, numbers.next()??, numbers.next()??);
        (partition >= 0 && offset >= 0).then_some(Record {
            partition: partition.try_into().ok()?,
            offset,
            timestamp,
            ..copy
        })
    };
    place().unwrap_or(copy)
}

/// Where and why a message died.
pub struct Death<'a> {
    pub topic: &'a str,
    pub group: &'a str,
    pub code: Code,
    pub reason: &'a str,
    pub attempts: u32,
}

/// The record's own headers, then this death in place of any earlier one, so that they never pile up.
pub fn dead_letter_headers(record: &Record<'_>, death: &Death<'_>) -> HeaderBuf {
    let mut headers = HeaderBuf::default();
    // An attempt that a retry topic added would use up those of whoever consumes the dead letter.
    let was_retried = record.body.headers.get(ORIGIN).is_some();
    let is_dropped = |name: &[u8]| is_of_earlier_death(name) || (was_retried && name == ATTEMPT.as_bytes());
    headers.extend(record.body.headers.into_iter().filter(|(name, _)| !is_dropped(name)));
    for (field, value) in [
        ("version", DEAD_LETTER_VERSION),
        ("topic", death.topic),
        ("partition", &record.partition.to_string()),
        ("offset", &record.offset.to_string()),
        ("timestamp", &record.timestamp.to_string()),
        ("group", death.group),
        ("code", death.code.name()),
        ("reason", &death.reason[..death.reason.floor_char_boundary(MAX_REASON_BYTES)]),
        ("attempts", &death.attempts.to_string()),
    ] {
        headers.push(format!("{DEAD_LETTER_PREFIX}{field}"), Some(value.as_bytes()));
    }
    headers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dead_letter_headers_stay_within_their_bound_however_often_they_are_added() {
        let (topic, group, reason) = ("t".repeat(249), "g".repeat(MAX_GROUP_BYTES), "€".repeat(5000));
        let code = *Code::ALL.iter().max_by_key(|code| code.name().len()).unwrap();
        let death = Death { topic: &topic, group: &group, code, reason: &reason, attempts: u32::MAX };
        let mut headers = HeaderBuf::default();
        for _ in 0..3 {
            let body = Body { headers: headers.view(), ..Body::default() };
            let record = Record { partition: i32::MAX, offset: i64::MAX, timestamp: i64::MIN, body };
            headers = dead_letter_headers(&record, &death);
        }
        assert!(payload_size(&Body { headers: headers.view(), ..Body::default() }) <= DEAD_LETTER_HEADER_BOUND);
    }
}
