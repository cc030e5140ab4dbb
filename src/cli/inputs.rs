//! From the global flags to a profile: the configuration, `-F`, `-b` and `-X`, in that order.

use std::path::{Path, PathBuf};

use super::global::Global;
use crate::config::client_file::ClientFile;
use crate::config::destination::Destinations;
use crate::config::file::File;
use crate::config::profile::{Choice, Profile};
use crate::config::properties::{BROKERS, Properties, is_name};
use crate::config::security::is_credential;
use crate::config::{Setup, read_text, registry};
use crate::credentials::Cluster;
use crate::model::cluster::Need;
use crate::model::code::Code;
use crate::model::error::{Error, Findings, Result};
use crate::run::{Rotation, client_knows};

/// Both files as far as they could be read, with what is at fault in them.
pub struct Inputs {
    pub file: File,
    overrides: Properties,
    pub findings: Vec<Error>,
}

impl Inputs {
    pub fn choice<'a>(&'a self, global: &Global, profile: Option<&'a str>) -> Choice<'a> {
        let (profile_is_flag, allow_insecure) = (global.profile_is_flag, global.allow_insecure);
        Choice { profile, profile_is_flag, properties: &self.overrides, allow_insecure }
    }

    pub fn setup(&self, global: &Global, profile: Option<&str>) -> Result<Setup> {
        let profile = Profile::resolve(&self.file, &self.choice(global, profile))?;
        Ok(Setup { profile, destinations: Destinations::new(&self.file) })
    }
}

impl Global {
    pub fn setup(&self) -> Result<Setup, Findings> {
        let inputs = self.inputs()?;
        if inputs.findings.is_empty() {
            Ok(inputs.setup(self, self.profile())?)
        } else {
            Err(Findings(inputs.findings))
        }
    }

    pub fn inputs(&self) -> Result<Inputs, Findings> {
        let (overrides, of_overrides) = self.overrides()?;
        let (file, mut findings) = match self.config_in_use() {
            Some(path) => File::parse(&read_text(&path, Code::ConfigUnreadable)?, &path).map_err(Findings)?,
            None => Default::default(),
        };
        findings.extend(of_overrides);
        Ok(Inputs { file, overrides, findings })
    }

    pub fn overrides(&self) -> Result<(Properties, Vec<Error>)> {
        let mut file = ClientFile::default();
        if let Some(path) = &self.client_file {
            file =
                ClientFile::parse(&read_text(path, Code::InputUnreadable)?, &path.display().to_string(), client_knows);
            if !file.skipped.is_empty() {
                log::info!("{}: skipped, as msgctl has no use for them: {}", path.display(), file.skipped.join(", "));
            }
        }
        // A flag beats a variable, so the file's credentials do not follow MSGCTL_BROKERS.
        if let Some(brokers) = self.brokers().filter(|_| self.brokers_are_flag || !file.properties.has(BROKERS)) {
            file.properties.set(BROKERS, brokers);
        }
        self.registry.iter().for_each(|url| file.properties.set(registry::URL, url));
        for text in &self.properties {
            // The argument is not quoted, since it may be a secret.
            let (name, value) = text
                .split_once('=')
                .filter(|(name, _)| is_name(name.trim()))
                .ok_or_else(|| Error::new(Code::Usage, "-X takes KEY=VALUE"))?;
            file.properties.set(name.trim(), value);
        }
        Ok((file.properties, file.findings))
    }

    pub fn names_a_cluster(&self) -> bool {
        self.brokers().is_some() || self.client_file.is_some()
    }

    /// The file that is named, or else the usual one.
    pub fn config_path(&self) -> Option<PathBuf> {
        self.config().map(Path::to_owned).or_else(|| Some(dirs::config_dir()?.join("msgctl/config.toml")))
    }

    pub fn config_in_use(&self) -> Option<PathBuf> {
        let is_wanted = !self.names_a_cluster() || self.profile().is_some();
        self.config_path().filter(|path| self.config().is_some() || (is_wanted && path.exists()))
    }

    /// For a command that may run for long. From here on, SIGHUP asks for new credentials.
    pub fn rotate(&self, setup: &Setup, cluster: &Cluster, needs: Vec<Need>, ends_with_terminal: bool) -> Result<()> {
        let files: Vec<_> = self.config_in_use().into_iter().chain(self.client_file.clone()).collect();
        // A pipe cannot be read twice, so what came through one stays as it is.
        let can_reload = files.iter().all(|path| path.is_file());
        let has_credentials = setup.profile.properties.sources().any(|(name, _)| is_credential(name));
        let (global, first) = (self.clone(), setup.clone());
        let reload = move || match can_reload {
            true => {
                let inputs = global.inputs()?;
                let setup = inputs.setup(&global, first.profile.name.as_deref())?;
                if inputs.findings.is_empty() { Ok(setup) } else { Err(Findings(inputs.findings)) }
            }
            false => Ok(first.clone()),
        };
        let files = if has_credentials { files } else { Vec::new() };
        Rotation { cluster: cluster.clone(), reload: Box::new(reload), files, needs, ends_with_terminal }.watch()
    }
}
