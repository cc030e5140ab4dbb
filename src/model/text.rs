//! Small helpers for text that people type or read.

use std::borrow::Cow;
use std::fmt::Write;

/// The known name that a mistyped one most likely meant.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// Appends bytes so that a terminal shows them and obeys none of them. Tabs stay.
pub fn escape_for_terminal(out: &mut String, bytes: &[u8]) {
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() && character != '\t' {
                out.extend(character.escape_default());
            } else {
                out.push(character);
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
}

/// Turns the escapes `\t`, `\n`, `\r`, `\0`, `\\` and `\xNN` of a flag's value into bytes.
pub fn unescape(text: &str) -> Result<Vec<u8>, String> {
    let mut out = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        out.extend_from_slice(before.as_bytes());
        let (byte, length) = match after.bytes().next() {
            Some(b't') => (b'\t', 1),
            Some(b'n') => (b'\n', 1),
            Some(b'r') => (b'\r', 1),
            Some(b'0') => (0, 1),
            Some(b'\\') => (b'\\', 1),
            Some(b'x') => {
                let byte = after.get(1..3).and_then(|hex| u8::from_str_radix(hex, 16).ok());
                (byte.ok_or("\\x needs two hex digits")?, 3)
            }
            _ => (b'\\', 0),
        };
        out.push(byte);
        rest = &after[length..];
    }
    out.extend_from_slice(rest.as_bytes());
    Ok(out)
}

/// One word of a command that a user may paste into a shell.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or(Cow::Borrowed("''"))
}

/// The innermost of a chain of errors, which is the one that says what happened.
pub fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}

/// "1 message", "2 messages".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(0) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_no_control_character() {
        let mut out = String::new();
        escape_for_terminal(&mut out, b"a\x1b[2J\xc2\x9b\xff\n\t\xc3\xa9");
        assert_eq!(out, "a\\u{1b}[2J\\u{9b}\\xff\\n\té");
    }

    #[test]
    fn escapes_become_bytes() {
        assert_eq!(unescape(r"a\t\x1f\\n\é\").unwrap(), "a\t\x1f\\n\\é\\".as_bytes());
        assert!(unescape(r"\xé").is_err());
    }
}
