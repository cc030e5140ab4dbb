//! From a configuration file and flags to checked settings.

pub mod access;
mod checks;
pub mod destination;
pub mod file;
pub mod profile;
pub mod properties;

use crate::model::error::Findings;
pub use checks::Job;
use destination::Destinations;
use profile::Profile;

/// What a command may use once the startup checks have passed. Only [`Setup::check`] makes one.
#[derive(Clone, Debug)]
pub struct Cluster {
    properties: properties::Properties,
    id: Option<String>,
}

impl Cluster {
    pub fn properties(&self) -> &properties::Properties {
        &self.properties
    }

    /// The only cluster id that the profile accepts.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }
}

/// The chosen profile and the declared destinations, with flags merged in and nothing checked yet.
#[derive(Debug)]
pub struct Setup {
    pub profile: Profile,
    pub destinations: Destinations,
}

impl Setup {
    /// Runs every startup check that concerns the job.
    pub fn check(&self, job: &Job<'_>) -> Result<Cluster, Findings> {
        let findings = checks::run(self, job);
        if !findings.is_empty() {
            return Err(Findings(findings));
        }
        Ok(Cluster { properties: self.profile.properties.clone(), id: self.profile.cluster_id.clone() })
    }
}
