//! Durations and positions as people type them.

use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, ZonedDateTime, civil};

use super::code::Code;
use super::error::Error;

/// Longer waits overflow the client's 32-bit millisecond settings.
const LONGEST_WAIT: Duration = Duration::from_secs(7 * 24 * 3600);

fn parse_span(text: &str) -> Option<SignedDuration> {
    let span: Span = text.parse().or_else(|_| text.to_lowercase().parse()).ok()?;
    span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()
}

/// A wait such as `500ms`, `30s` or `1h30m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let span = if text == "0" { Some(SignedDuration::ZERO) } else { parse_span(text.trim()) };
    match span.map(Duration::try_from) {
        Some(Ok(wait)) if wait <= LONGEST_WAIT => Ok(wait),
        Some(Ok(_)) => Err("a duration is at most 7d".into()),
        _ => Err("a duration is a number with a unit, such as 500ms, 30s or 2h".into()),
    }
}

pub fn show(duration: Duration) -> String {
    let rounded = SignedDuration::from_millis(duration.as_millis() as i64);
    format!("{rounded:#}")
}

/// A place in every partition of a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Earliest,
    Latest,
    Offset(i64),
    /// Milliseconds since 1970.
    Time(i64),
}

impl Position {
    pub fn check_before(self, end: Self) -> Result<(), Error> {
        match (self, end) {
            (Self::Time(from), Self::Time(to)) | (Self::Offset(from), Self::Offset(to)) if from > to => {
                Err(Error::new(Code::Usage, "the range starts after its end")
                    .then("Swap them: from 2h to 1h is the hour before last."))
            }
            _ => Ok(()),
        }
    }

    /// Reads `earliest`, `latest`, an offset, a date and time (UTC unless it has a zone), or an age.
    pub fn parse(text: &str, now: Timestamp) -> Result<Self, String> {
        let text = text.trim();
        match text.to_lowercase().as_str() {
            "earliest" | "beginning" => return Ok(Self::Earliest),
            "latest" | "end" | "now" => return Ok(Self::Latest),
            _ => {}
        }
        if let Ok(offset) = text.parse::<i64>() {
            return if offset < 0 {
                Err("an offset cannot be negative; --tail N reads the last N".into())
            } else {
                Ok(Self::Offset(offset))
            };
        }
        parse_time(text).or_else(|fault| {
            parse_age(text, now)
                .map_err(|_| format!("{fault}; or give earliest, latest, an offset, or an age such as 2h"))
        })
    }
}

/// A date and time, in UTC unless it has a zone.
pub fn parse_time(text: &str) -> Result<Position, String> {
    match parse_date(text.trim()) {
        Some(time) => Ok(Position::Time(time.as_millisecond().max(0))),
        None if text.contains('/') || text.matches('.').count() == 2 => {
            Err("the day and the month could be either way round; write the date as YYYY-MM-DD".into())
        }
        None => Err("a time is written like 2027-01-01 09:00, or 2027-01-01T09:00:00+01:00".into()),
    }
}

pub fn parse_age(text: &str, now: Timestamp) -> Result<Position, String> {
    // With a colon, "09:00:00" would pass for nine hours.
    let time = parse_span(text.trim()).filter(|_| !text.contains(':')).and_then(|age| now.checked_sub(age.abs()).ok());
    time.map(|time| Position::Time(time.as_millisecond().max(0)))
        .ok_or_else(|| "an age is written like 90m, 2h or PT2H".into())
}

fn parse_date(text: &str) -> Option<Timestamp> {
    let year_first = text.as_bytes().get(4) == Some(&b'/');
    let text = if year_first { text.replacen('/', "-", 2) } else { text.to_owned() };
    let text = text.trim_end_matches("UTC").trim_end_matches("utc").trim_end().replace(" +", "+").replace(" -", "-");
    let zoned = text.parse::<ZonedDateTime>().map(|zoned| zoned.timestamp());
    let utc =
        || text.parse::<civil::DateTime>().ok().filter(|_| !text.contains('['))?.to_zoned_datetime(TimeZone::UTC).ok();
    zoned.or_else(|_| text.parse()).ok().or_else(|| Some(utc()?.timestamp()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fuzz;

    #[test]
    fn every_spelling_of_a_time_means_the_same_moment() {
        let now: Timestamp = "2027-01-01T11:00Z".parse().unwrap();
        for text in [
            "2027-01-01T09:00Z",
            "2027-01-01 09:00",
            "2027-01-01t09:00:00.000z",
            "2027/01/01 09:00:00 UTC",
            "2027-01-01 10:00 +01:00",
            "2027-01-01T04:00-0500",
            "2h",
            "2H",
            "1h 60m",
            "2 hours ago",
            "PT2H",
        ] {
            assert_eq!(Position::parse(text, now), Ok(Position::Time(1_798_794_000_000)), "{text}");
        }
    }

    #[test]
    fn an_ambiguous_time_is_refused() {
        for text in ["01/02/2027", "1.2.2027", "09:00", "09:00:00", "-5", "2027-01-01T09:00[Nowhere/Land]", ""] {
            assert!(Position::parse(text, Timestamp::UNIX_EPOCH).is_err(), "{text}");
        }
    }

    #[test]
    fn a_duration_needs_a_unit_and_has_a_limit() {
        assert_eq!(parse_duration("1.5s"), Ok(Duration::from_millis(1500)));
        for text in ["30", "-1s", "8d", "1y"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn fuzzed_times_are_refused_or_in_range() {
        let samples = [
            "2027-01-01T10:00:00.5+01:00[Europe/Berlin]",
            "2027/01/01 09:00 UTC",
            "9999-12-31",
            "1d 12h ago",
            "PT2H",
            "1.5s",
            "7",
        ];
        fuzz::text(&samples, |text| {
            assert!(
                parse_duration(text)
                    .ok()
                    .is_none_or(|wait| wait <= LONGEST_WAIT && parse_duration(&show(wait)).is_ok())
            );
            // A negative number would mean an end of the log to the client.
            let position = Position::parse(text, "2027-01-01T11:00Z".parse().unwrap());
            assert!(!matches!(position, Ok(Position::Offset(..0) | Position::Time(..0))));
        });
    }
}
