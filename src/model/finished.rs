//! The offsets that are finished above a committed one, as they are stored in the commit's metadata.
//!
//! Version 1 is `msgctl:1:OFFSET:` and then `r` or `b` with base64. `r` has LEB128 lengths, from the offset up, of
//! stretches that are in turn unfinished and finished. `b` has a bit for each offset, the lowest bit first.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

/// In order, apart from each other, and none below the committed offset.
pub type Finished = Vec<Range<i64>>;

fn head(offset: i64) -> String {
    format!("msgctl:1:{offset}:")
}

/// At most `limit` bytes. What does not fit is left out, from the top, and so is only delivered again.
pub fn encode(offset: i64, finished: &[Range<i64>], limit: usize) -> String {
    let Some(last) = finished.last() else { return String::new() };
    let head = head(offset);
    let room = limit.saturating_sub(head.len() + 1) * 3 / 4;
    let (mut runs, mut reached) = (Vec::new(), offset);
    for range in finished {
        let before = runs.len();
        for mut length in [range.start - reached, range.end - range.start] {
            while length >= 0x80 {
                runs.push(length as u8 | 0x80);
                length >>= 7;
            }
            runs.push(length as u8);
        }
        if runs.len() > room {
            runs.truncate(before);
            break;
        }
        reached = range.end;
    }
    let bits = (last.end - offset).min(8 * room as i64);
    let (form, bytes) = if (bits, -(bits + 7) / 8) > (reached - offset, -(runs.len() as i64)) {
        let mut map = vec![0u8; (bits as usize).div_ceil(8)];
        for bit in
            finished.iter().flat_map(|range| range.start - offset..range.end - offset).take_while(|bit| *bit < bits)
        {
            map[bit as usize / 8] |= 1 << (bit % 8);
        }
        ('b', map)
    } else {
        ('r', runs)
    };
    if bytes.is_empty() { String::new() } else { format!("{head}{form}{}", STANDARD_NO_PAD.encode(bytes)) }
}

/// Empty for another client's text, a later version's, or an entry that was committed with another offset.
pub fn decode(offset: i64, metadata: &[u8]) -> Finished {
    let read = || {
        let (form, text) = metadata.strip_prefix(head(offset).as_bytes())?.split_first()?;
        let (bytes, mut finished) = (STANDARD_NO_PAD.decode(text).ok()?, Finished::new());
        match form {
            b'r' => {
                let mut lengths = bytes.split_inclusive(|byte| *byte < 0x80).map(|digits| {
                    let is_whole = digits.len() <= 9 && digits.last().is_some_and(|last| *last < 0x80);
                    is_whole.then(|| digits.iter().rfold(0, |length, digit| length << 7 | i64::from(digit & 0x7f)))
                });
                let mut reached = offset;
                while let Some(gap) = lengths.next() {
                    let start = reached.checked_add(gap?)?;
                    reached = start.checked_add(lengths.next()??)?;
                    add(&mut finished, start..reached);
                }
            }
            b'b' => {
                for bit in (0..8 * bytes.len()).filter(|bit| bytes[bit / 8] >> (bit % 8) & 1 == 1) {
                    add(&mut finished, offset.checked_add(bit as i64)?..offset.checked_add(bit as i64 + 1)?);
                }
            }
            _ => return None,
        }
        Some(finished)
    };
    read().unwrap_or_default()
}

/// `range` starts no lower than the last one does.
pub fn add(finished: &mut Finished, range: Range<i64>) {
    match finished.last_mut() {
        _ if range.is_empty() => {}
        Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
        _ => finished.push(range),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fuzz;

    #[test]
    fn version_1_stays_readable() {
        let stored = include_str!("../../tests/formats/commit-metadata-1.txt").lines();
        let decoded = Vec::from_iter(stored.map(|metadata| decode(7, metadata.as_bytes())));
        assert_eq!(decoded, [vec![8..10, 310..315], vec![8..9, 10..11, 12..13, 14..16]]);
    }

    #[test]
    fn anything_else_counts_for_nothing() {
        for text in [
            "",
            "note",
            "msgctl:1:8:rAQI",
            "msgctl:2:7:rAQI",
            "msgctl:1:7:rAQ",
            "msgctl:1:7:r/////////////w",
            "msgctl:1:7:x",
        ] {
            assert_eq!(decode(7, text.as_bytes()), [], "{text}");
        }
    }

    #[test]
    fn what_fits_comes_back_and_what_does_not_is_never_invented() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (offset, widest) = (random.i64(0..1 << 40), random.choice([2, 10, 100_000]).unwrap());
            let (mut finished, mut reached) = (Finished::new(), offset);
            for _ in 0..random.usize(..300) {
                let start = reached + random.i64(0..widest);
                reached = start + random.i64(1..widest);
                add(&mut finished, start..reached);
            }
            assert_eq!(decode(offset, encode(offset, &finished, 4096).as_bytes()), finished);
            let limit = random.usize(..100);
            let text = encode(offset, &finished, limit);
            let cut = decode(offset, text.as_bytes());
            assert!(text.len() <= limit);
            assert!(cut.iter().zip(&finished).all(|(cut, whole)| cut.start == whole.start && cut.end <= whole.end));
        }
    }

    #[test]
    fn the_widest_gap_comes_back() {
        let finished = [1..2, i64::MAX - 1..i64::MAX];
        assert_eq!(decode(0, encode(0, &finished, 4096).as_bytes()), finished);
    }

    #[test]
    fn any_pattern_over_24000_offsets_fits_the_brokers_default() {
        let finished: Finished = (0..12_000).map(|pair| 2 * pair + 1..2 * pair + 2).collect();
        assert_eq!(decode(0, encode(0, &finished, 4096).as_bytes()), finished);
    }

    #[test]
    fn fuzzed_metadata_names_only_offsets_in_order_from_the_committed_one() {
        for offset in [7, i64::MAX - 3] {
            fuzz::bytes(&[b"rAQKsAgU", b"bqgE", b"r/////////38B"], |rest| {
                let finished = decode(offset, &[head(offset).as_bytes(), rest].concat());
                assert!(finished.iter().all(|range| offset <= range.start && range.start < range.end));
                assert!(finished.windows(2).all(|pair| pair[0].end < pair[1].start));
                assert_eq!(decode(offset, encode(offset, &finished, 1 << 16).as_bytes()), finished);
            });
        }
    }
}
