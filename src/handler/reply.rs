//! Reads one line of a worker's stdout.

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Answer, Draft};
use crate::codec::JsonRecord;
use crate::model::code::Code;
use crate::model::record::{Body, HeaderBuf};
use crate::model::time::parse_duration;
use crate::settle::{Failure, Verdict};

/// Fields stay unparsed, so that one of the wrong type costs its delivery an attempt and not a time-out.
#[derive(Deserialize)]
pub struct Reply<'a> {
    #[serde(borrow)]
    delivery: &'a RawValue,
    result: Option<&'a RawValue>,
    after: Option<&'a RawValue>,
    reason: Option<&'a RawValue>,
    outputs: Option<&'a RawValue>,
    /// A slip that would otherwise drop the outputs without a word.
    #[serde(alias = "Output", alias = "Outputs", alias = "ouputs", alias = "outpts")]
    output: Option<&'a RawValue>,
    /// With no result, either marks a delivery that the worker has printed for its author to see.
    offset: Option<IgnoredAny>,
    records: Option<IgnoredAny>,
}

impl<'a> Reply<'a> {
    /// `None` for a line that is not a reply.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let line = simdutf8::basic::from_utf8(line).ok()?.trim_start_matches('\u{feff}').trim_ascii_start();
        let reply: Self = serde_json::from_str(line).ok().filter(|_| line.starts_with('{'))?;
        (reply.result.is_some() || reply.offset.or(reply.records).is_none()).then_some(reply)
    }

    /// Of a line that was cut, the `delivery` that it begins with.
    pub fn delivery_in_cut(line: &'a [u8]) -> Option<&'a str> {
        let mut parts = line.split(|byte| *byte == b'"').take(4).skip(1);
        parts.next().filter(|name| *name == b"delivery").and(str::from_utf8(parts.nth(1)?).ok())
    }

    pub fn delivery(&self) -> &'a str {
        self.delivery.get().trim_matches('"')
    }

    pub fn answer(&self) -> Answer {
        let result = match self.result.map(RawValue::get) {
            Some(r#""ack""#) => return self.ack(),
            Some(result) => result.trim_matches('"').to_ascii_lowercase().replace('_', "-"),
            None => return retry(Code::HandlerReturnedNothing, "the worker's reply has no `result`"),
        };
        let detail =
            self.reason.map(|reason| serde_json::from_str(reason.get()).unwrap_or_else(|_| reason.get().to_owned()));
        let failure = |code| Failure { code, cause: format!("the worker answered `{result}`"), detail };
        Answer::Verdict(match (result.as_str(), self.after.map(delay).transpose()) {
            ("ack", _) => return self.ack(),
            ("discard", _) if self.outputs.is_some_and(|outputs| outputs.get().contains('{')) => {
                return retry(
                    Code::HandlerOutputInvalid,
                    "the worker's reply has outputs, which only an `ack` publishes",
                );
            }
            ("discard", _) => Verdict::Discard,
            ("dead-letter", _) => Verdict::DeadLetter(failure(Code::HandlerDeadLettered)),
            ("retry", Ok(after)) => Verdict::Retry { failure: failure(Code::HandlerFailed), after },
            ("unavailable", Ok(after)) => Verdict::Unavailable { failure: failure(Code::HandlerUnavailable), after },
            ("unavailable", Err(_)) => {
                Verdict::Unavailable { failure: Failure::new(Code::HandlerReplyInvalid, BAD_DELAY), after: None }
            }
            ("retry", Err(_)) => return retry(Code::HandlerReplyInvalid, BAD_DELAY),
            _ => {
                return retry(
                    Code::HandlerReplyInvalid,
                    "the worker's `result` is not ack, retry, dead-letter, discard or unavailable",
                );
            }
        })
    }

    fn ack(&self) -> Answer {
        // A worker of its own mind may well have a field `output` that holds no record.
        if self.outputs.is_none() && self.output.is_some_and(|output| output.get().contains("\"value")) {
            return retry(Code::HandlerOutputInvalid, "the worker's reply misspells `outputs`");
        }
        let Some(outputs) = self.outputs else { return Answer::ack(Vec::new()) };
        let Ok(outputs) = serde_json::from_str::<Vec<&RawValue>>(outputs.get()) else {
            return retry(Code::HandlerOutputInvalid, "the worker's `outputs` is not a list");
        };
        let mut headers = HeaderBuf::default();
        let draft = |(index, output): (usize, &RawValue)| {
            headers.clear();
            let JsonRecord { key, value, forms, id, destination, .. } =
                JsonRecord::parse(output.get().as_bytes(), &mut headers).map_err(|fault| {
                    format!("output {}: {}", index + 1, fault.split("; --").next().unwrap_or_default())
                })?;
            let body =
                Body { key: key.as_ref().and_then(Option::as_deref), value: value.as_deref(), headers: headers.view() };
            let destination = destination.transpose().map_err(|fault| format!("output {}: {fault}", index + 1))?;
            Ok(Draft { destination: destination.map(Into::into), id: id.map(Into::into), body: body.into(), forms })
        };
        let drafts: Result<_, String> = outputs.into_iter().enumerate().map(draft).collect();
        drafts.map_or_else(|fault| retry(Code::HandlerOutputInvalid, &fault), Answer::ack)
    }
}

pub fn retry(code: Code, cause: &str) -> Answer {
    Answer::Verdict(Verdict::Retry { failure: Failure::new(code, cause), after: None })
}

const BAD_DELAY: &str = r#"the worker's `after` is not a duration such as "500ms", or a number of seconds"#;

fn delay(after: &RawValue) -> Result<Duration, String> {
    let text = after.get().trim_matches('"');
    parse_duration(text).or_else(|_| parse_duration(&format!("{text}s")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fuzz;
    use crate::model::json::Fields;

    fn verdict(fields: &str) -> Verdict {
        match Reply::parse(format!(r#"{{"delivery":"1"{fields}}}"#).as_bytes()).unwrap().answer() {
            Answer::Verdict(verdict) => verdict,
            outputs => panic!("{outputs:?}"),
        }
    }

    #[test]
    fn a_reply_gives_its_verdict() {
        assert_eq!(verdict(r#", "result": "ACK", "outputs": [ ]"#), Verdict::Ack(Vec::new()));
        for after in [r#""1500ms""#, "1.5"] {
            let retry = verdict(&format!(r#","result":"retry","after":{after}"#));
            assert!(matches!(retry, Verdict::Retry { after: Some(delay), .. } if delay.as_millis() == 1500));
        }
        let dead = verdict(r#","result":"dead_letter","reason":"a\"b""#);
        assert!(matches!(dead, Verdict::DeadLetter(failure) if failure.detail.as_deref() == Some("a\"b")));
    }

    #[test]
    fn a_faulty_reply_is_a_retry_with_its_own_code() {
        for (fields, code) in [
            ("", Code::HandlerReturnedNothing),
            (r#","result":null"#, Code::HandlerReturnedNothing),
            (r#","result":"ack","outputs":{}"#, Code::HandlerOutputInvalid),
            (r#","result":"ack","outputs":[{"key":"k"}]"#, Code::HandlerOutputInvalid),
            (r#","result":"ack","output":[{"value":1}]"#, Code::HandlerOutputInvalid),
            (r#","result":"ack","outputs":[{"value":1,"destination":7}]"#, Code::HandlerOutputInvalid),
            (r#","result":"ack","outputs":[{"value":1,"destinaton":"a"}]"#, Code::HandlerOutputInvalid),
            (r#","result":true"#, Code::HandlerReplyInvalid),
            (r#","result":"retry","after":1e300"#, Code::HandlerReplyInvalid),
        ] {
            assert!(
                matches!(verdict(fields), Verdict::Retry { failure, after: None } if failure.code == code),
                "{fields}"
            );
        }
    }

    #[test]
    fn other_lines_are_not_replies() {
        for line in [
            "starting",
            r#"{"level":"info"}"#,
            r#"["1","ack",null,null,null,null,null,null]"#,
            r#"{"delivery":"1","offset":0}"#,
            "",
        ] {
            assert!(Reply::parse(line.as_bytes()).is_none(), "{line}");
        }
    }

    #[test]
    fn fuzzed_replies_acknowledge_only_what_says_so() {
        let samples: &[&[u8]] = &[
br#"{"delivery":"1-2","result":"retry","after":"1h 5s","reason":"why"}"#,
br#"{"delivery":"1-2","result":"unavailable","after":1.5}"#,
br#"{"delivery":"1-2","result":"ack","outputs":[{"destination":"d","key_base64":"/w==","value":{"a":1},"headers":[{"key":"h","value":null}]}]}"#,
];
        fuzz::bytes(samples, |line| {
            Reply::delivery_in_cut(line);
            let is_ack =
                |reply: Reply<'_>| matches!(reply.answer(), Answer::Outputs(_) | Answer::Verdict(Verdict::Ack(_)));
            if Reply::parse(line).is_some_and(is_ack) {
                let Fields(fields) =
                    serde_json::from_str(str::from_utf8(line).unwrap().trim_start_matches('\u{feff}')).unwrap();
                assert!(
                    fields
                        .iter()
                        .any(|(name, value)| name.0 == "result" && value.get().eq_ignore_ascii_case(r#""ack""#))
                );
            }
        });
    }
}
