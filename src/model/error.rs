//! An error that a person can act on.

use std::fmt;
use std::sync::Arc;

use super::code::Code;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A line of a file that the user wrote.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// As much of the line as is known to hold no secret, which may be nothing.
    pub shown: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}{}{}", self.file, self.line, if self.shown.is_empty() { "" } else { ": " }, self.shown)
    }
}

/// No text here may hold a payload or a credential.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    pub code: Code,
    pub cause: String,
    pub next_step: String,
    pub place: Option<Arc<Place>>,
}

impl Error {
    pub fn new(code: Code, cause: impl Into<String>) -> Self {
        Self { code, cause: cause.into(), next_step: code.next_step().to_owned(), place: None }
    }

    pub fn at(self, place: Option<Arc<Place>>) -> Self {
        Self { place, ..self }
    }

    pub fn no_thread(error: std::io::Error) -> Self {
        Self::new(Code::SystemFailure, format!("cannot start a thread: {error}"))
    }

    /// Replaces the code's general advice with advice for this case.
    pub fn then(mut self, next_step: impl Into<String>) -> Self {
        self.next_step = next_step.into();
        self
    }

    /// Offers the known name that is nearest to a wrong one, if any is near.
    pub fn suggest<'a>(mut self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        if let Some(name) = super::text::nearest(wrong, known) {
            self.next_step = format!("Did you mean `{name}`? {}", self.next_step);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.cause)
    }
}

impl std::error::Error for Error {}

/// One or more errors that were found together, and are reported together.
#[derive(Debug)]
pub struct Findings(pub Vec<Error>);

impl From<Error> for Findings {
    fn from(error: Error) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|error| writeln!(f, "{error}"))
    }
}

impl std::error::Error for Findings {}
