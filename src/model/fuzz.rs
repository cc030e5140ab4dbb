//! Seeded mutations of valid input, for the parsers' tests. `MSGCTL_FUZZ_ROUNDS` sets how many each gets.

use std::panic::{AssertUnwindSafe, catch_unwind};

const QUICK_ROUNDS: usize = 5000;
const TROUBLE: &str = "\0 \r \n \t \\ \" ' % \\x \\u \\ud800 \\7 é 😀 İ \u{feff} - + . , : ; = / * { } [ ] 0 9 1e999 null \
    2147483648 4294967296 9223372036854775807 -9223372036854775808 99999999999999999999";

/// `check` fails by panicking, and its input is then shown.
pub fn bytes(samples: &[&[u8]], mut check: impl FnMut(&[u8])) {
    let rounds = std::env::var("MSGCTL_FUZZ_ROUNDS").map_or(QUICK_ROUNDS, |rounds| rounds.parse().unwrap());
    let (mut random, trouble) = (fastrand::Rng::with_seed(1), Vec::from_iter(TROUBLE.split(' ').chain([" "])));
    for _ in 0..rounds {
        let mut input = random.choice(samples).unwrap().to_vec();
        for _ in 0..random.usize(1..=4) {
            let (start, other) = (random.usize(..=input.len()), random.choice(samples).unwrap());
            let (end, from) =
                (input.len().min(start + random.usize(..4) * random.usize(..4)), random.usize(..=other.len()));
            let patch = match random.u8(..6) {
                0 => Vec::new(),
                1 => vec![random.u8(..)],
                2 => vec![random.alphanumeric() as u8],
                3 => other[from..random.usize(from..=other.len())].to_vec(),
                4 => input[start..end].repeat(random.usize(2..40)),
                _ => random.choice(&trouble).unwrap().as_bytes().to_vec(),
            };
            input.splice(start..end, patch);
        }
        assert!(catch_unwind(AssertUnwindSafe(|| check(&input))).is_ok(), "the input was: {}", input.escape_ascii());
    }
}

pub fn text(samples: &[&str], mut check: impl FnMut(&str)) {
    bytes(&Vec::from_iter(samples.iter().map(|text| text.as_bytes())), |input| check(&String::from_utf8_lossy(input)));
}
