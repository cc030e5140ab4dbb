//! Reads the value of `sasl.jaas.config`: `MODULE required name="value" ... ;`. No fault quotes it.

use std::iter::Peekable;
use std::str::Chars;

pub struct Login {
    /// The class's name without its package.
    pub module: String,
    pub options: Vec<(String, String)>,
}

#[derive(PartialEq, Eq)]
enum Token {
    Word(String),
    Equals,
    End,
}

pub fn parse(text: &str) -> Result<Login, &'static str> {
    let tokens = tokens(text)?;
    // Java insists on the semicolon, and nothing is in doubt without it.
    let entry = tokens.strip_suffix(&[Token::End]).unwrap_or(&tokens);
    if entry.contains(&Token::End) {
        return Err("it has more than one login module, or a semicolon outside quotes");
    }
    let is_flag = |flag: &str| ["required", "requisite", "sufficient", "optional"].contains(&&*flag.to_lowercase());
    let [Token::Word(class), Token::Word(flag), options @ ..] = entry else { return Err(NO_MODULE) };
    if !is_flag(flag) {
        return Err(NO_MODULE);
    }
    let option = |tokens: &[Token]| match tokens {
        [Token::Word(name), Token::Equals, Token::Word(value)] => Ok((name.clone(), value.clone())),
        _ => Err(r#"an option is not name="value"; a quote inside a value is written \\" in the file"#),
    };
    let module = class.rsplit('.').next().unwrap_or_default().to_owned();
    Ok(Login { module, options: options.chunks(3).map(option).collect::<Result<_, _>>()? })
}

const NO_MODULE: &str = "it does not begin with a login module and `required`";

fn tokens(text: &str) -> Result<Vec<Token>, &'static str> {
    let (mut rest, mut tokens) = (text.chars().peekable(), Vec::new());
    while let Some(first) = rest.next() {
        match first {
            '=' => tokens.push(Token::Equals),
            ';' => tokens.push(Token::End),
            '"' | '\'' => tokens.push(Token::Word(quoted(&mut rest, first)?)),
            '/' if rest.next_if_eq(&'/').is_some() => while rest.next_if(|next| *next != '\n').is_some() {},
            '/' if rest.next_if_eq(&'*').is_some() => {
                while rest.next().is_some_and(|next| next != '*' || rest.next_if_eq(&'/').is_none()) {}
            }
            _ if first.is_whitespace() => {}
            _ => {
                let word =
                    std::iter::from_fn(|| rest.next_if(|next| !next.is_whitespace() && !"=;\"'".contains(*next)));
                tokens.push(Token::Word(std::iter::once(first).chain(word).collect()));
            }
        }
    }
    Ok(tokens)
}

/// The escapes are those of Java's `StreamTokenizer`, which Kafka reads this with.
fn quoted(rest: &mut Peekable<Chars<'_>>, quote: char) -> Result<String, &'static str> {
    let (mut value, unclosed) = (String::new(), "a quote is not closed");
    loop {
        value.push(match rest.next().ok_or(unclosed)? {
            end if end == quote => return Ok(value),
            '\\' => match rest.next().ok_or(unclosed)? {
                first @ '0'..='7' => {
                    let more = std::iter::from_fn(|| rest.next_if(|next| next.is_digit(8)));
                    let digits = std::iter::once(first).chain(more.take(if first <= '3' { 2 } else { 1 }));
                    char::from(digits.fold(0, |code, digit| code * 8 + (digit as u8 - b'0')))
                }
                'a' => '\x07',
                'b' => '\x08',
                'f' => '\x0c',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'v' => '\x0b',
                other => other,
            },
            other => other,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::fuzz;

    #[test]
    fn quotes_escapes_and_comments_read_as_in_java() {
        let login =
            parse(r#"a.b.Plain REQUIRED /* c */ username = 'it"s' password="a\"b\\c;=\101 //" x=y; // d"#).unwrap();
        let options: Vec<_> = login.options.iter().map(|(name, value)| (&**name, &**value)).collect();
        assert_eq!(login.module, "Plain");
        assert_eq!(options, [("username", "it\"s"), ("password", "a\"b\\c;=A //"), ("x", "y")]);
    }

    #[test]
    fn what_is_in_doubt_is_refused() {
        for text in ["", "M", "M a=b;", r#"M required a="b;"#, r#"M required a="b"c";"#, "M required; N required;"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_fuzzed_login_reads_the_same_when_it_is_written_again() {
        fuzz::text(&[r#"a.b.Plain required username='u' /* c */ password="a\"b\\c\101\n" x=y; // d"#], |text| {
            let Ok(login) = parse(text) else { return };
            let quoted = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
            let options = login.options.iter().map(|(name, value)| format!(" {}={}", quoted(name), quoted(value)));
            let again = parse(&format!("{} required{};", quoted(&login.module), String::from_iter(options))).unwrap();
            assert_eq!((again.module, again.options), (login.module, login.options));
        });
    }
}
