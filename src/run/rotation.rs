//! Watches for new credentials. It tries them on a client of its own, and only then makes them the next generation.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Waker;
use std::time::{Duration, Instant};

use super::Signals;
use crate::config::{Job, Setup};
use crate::credentials::{Cluster, fingerprint};
use crate::kafka::{Client, Pace, Patience, Settings};
use crate::model::cluster::Need;
use crate::model::code::Code;
use crate::model::error::{Error, Findings, Result};

const LOOK_INTERVAL: Duration = Duration::from_millis(250);
const TRIAL_TIME: Duration = Duration::from_secs(10);
/// A new password may reach its file before it reaches the broker. The waits double, so as not to lock an account.
const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(600);

pub struct Rotation {
    pub cluster: Cluster,
    /// Reads the configuration and `-F` again.
    pub reload: Box<dyn Fn() -> Result<Setup, Findings> + Send>,
    /// Those two files, where they hold credentials.
    pub files: Vec<PathBuf>,
    /// What new credentials must be allowed to do.
    pub needs: Vec<Need>,
    /// A hang-up that comes from a terminal that has gone also stops the run.
    pub ends_with_terminal: bool,
}

impl Rotation {
    pub fn watch(self) -> Result<()> {
        let (hang_up, hang_ups) = mpsc::channel();
        Signals::on_hang_up(self.ends_with_terminal, move || hang_up.send(()).unwrap_or_default())?;
        let in_use = self.fingerprint();
        super::spawn("rotation", move || self.run(in_use, &hang_ups))
    }

    fn fingerprint(&self) -> Vec<u8> {
        fingerprint(self.files.iter().chain(&self.cluster.credentials().files))
    }

    fn run(self, mut tried: Vec<u8>, hang_ups: &Receiver<()>) {
        let (mut seen, mut retry): (_, Option<(Instant, Duration)>) = (tried.clone(), None);
        loop {
            let is_asked = match hang_ups.recv_timeout(LOOK_INTERVAL) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.is_ok(),
            };
            // Files must stand still for one look, since a certificate and its key are written one after the other.
            let before = std::mem::replace(&mut seen, self.fingerprint());
            let is_new = is_asked || (seen == before && seen != tried);
            if !is_new && retry.is_none_or(|(due, _)| Instant::now() < due) {
                continue;
            }
            tried = seen.clone();
            let wait = retry.filter(|_| !is_new).map_or(FIRST_RETRY, |(_, wait)| LONGEST_RETRY.min(2 * wait));
            retry = self.rotate(is_asked).err().map(|Findings(errors)| {
                let (code, generation) = (Code::CredentialRotationFailed, self.cluster.generation());
                errors.iter().for_each(|error| log::warn!("{code}: generation {generation} stays in use: {error}"));
                (Instant::now() + wait, wait)
            });
        }
    }

    fn rotate(&self, even_if_same: bool) -> Result<(), Findings> {
        let setup = (self.reload)()?;
        if setup.profile.properties.brokers() != self.cluster.properties().brokers() {
            let cause = "the brokers have changed, and credentials go only to their own";
            return Err(Error::new(Code::BrokerOverrideRefused, cause).into());
        }
        let candidate = self.cluster.candidate(setup.check(&Job::Connect)?)?;
        if !even_if_same && candidate.credentials().is_same_as(&self.cluster.credentials()) {
            return Ok(());
        }
        let mut client = Client::new(&Settings::consumer(&candidate, Pace::Finite, None), Waker::noop())?;
        client.brokers(Patience::brief(TRIAL_TIME))?;
        for need in &self.needs {
            match client.check_permission(need, Patience::brief(TRIAL_TIME)) {
                Err(error) if error.code == Code::ClusterUnauthorized => return Err(error.into()),
                _ => {}
            }
        }
        self.cluster.adopt(&candidate);
        log::info!("the credentials are accepted, and new work goes to client generation {}", candidate.generation());
        Ok(())
    }
}
