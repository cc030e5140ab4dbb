//! From a configuration file and flags to checked settings.

pub mod access;
mod checks;
pub mod client_file;
pub mod coding;
pub mod destination;
pub mod file;
mod jaas;
pub mod profile;
pub mod properties;
pub mod registry;
pub mod security;
mod table;
pub mod template;

use std::io::Read;
use std::path::Path;

pub use checks::{Consuming, Job, check_secret};
use destination::Destinations;
use encoding_rs_io::DecodeReaderBytes;
use profile::Profile;

use crate::model::code::Code;
use crate::model::error::{Error, Findings, Result};

pub const MAX_TEXT_BYTES: u64 = 32 << 20;

/// A profile that has passed the startup checks. Only [`Setup::check`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Checked<'a>(&'a Profile);

impl Checked<'_> {
    pub fn profile(&self) -> &Profile {
        self.0
    }
}

/// The chosen profile and the declared destinations, with flags merged in and nothing checked yet.
#[derive(Clone, Debug)]
pub struct Setup {
    pub profile: Profile,
    pub destinations: Destinations,
}

impl Setup {
    /// Runs every startup check that concerns the job.
    pub fn check(&self, job: &Job<'_>) -> Result<Checked<'_>, Findings> {
        let findings = checks::run(self, job);
        if findings.is_empty() { Ok(Checked(&self.profile)) } else { Err(Findings(findings)) }
    }

    /// What the checks find for every job that the profile could be given.
    pub fn check_all(&self) -> Vec<Error> {
        checks::run_all(self)
    }
}

/// A file that people write, in whichever encoding its byte order mark names.
pub fn read_text(path: &Path, code: Code) -> Result<String> {
    let (name, mut text) = (path.display(), String::new());
    std::fs::File::open(path)
        .and_then(|file| DecodeReaderBytes::new(file).take(MAX_TEXT_BYTES + 1).read_to_string(&mut text))
        .map_err(|error| Error::new(code, format!("cannot read {name}: {error}")))?;
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(Error::new(code, format!("{name} is larger than 32 MiB")));
    }
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}
