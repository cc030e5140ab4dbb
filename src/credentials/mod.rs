//! From a checked profile to what a client connects with: secrets fetched, certificates loaded, tokens renewed.

pub mod secret;
pub mod tls;
mod token;
pub mod web;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};
pub use token::{Token, Tokens};

use crate::config::properties::{Properties, Source};
use crate::config::security::*;
use crate::config::{Checked, check_secret};
use crate::model::error::Result;
use crate::model::text::shell_word;

const KINIT: &str = "sasl.kerberos.kinit.cmd";
const RELOGIN: &str = "sasl.kerberos.min.time.before.relogin";

/// One generation's secrets, all in memory, so that a file that changes later cannot change them.
pub struct Credentials {
    pub generation: u64,
    pub properties: Properties,
    pub tokens: Option<Arc<Tokens>>,
    /// Those that it was read from.
    pub files: Vec<PathBuf>,
    /// Of those that are read again later, and so are not among the properties.
    digest: Vec<u8>,
}

impl Credentials {
    fn load(written: &Properties, generation: u64) -> Result<Self> {
        let (mut properties, mut files) = (written.clone(), Vec::new());
        properties.retain(is_credential);
        // A token is fetched anew each time that one is needed.
        for (name, source) in written.sources().filter(|(name, _)| is_credential(name) && *name != TOKEN) {
            let value = secret::fetch(source, &named(name))
                .and_then(|value| check_secret(name, &value).map(|()| value))
                .map_err(|error| error.at(written.place(name)))?;
            properties.insert(name, Source::Text(value), written.place(name));
            if let Source::File(path) = source {
                files.push(path.clone());
            }
        }
        files.extend([CA, CERTIFICATE, KEY, KEYSTORE].iter().filter_map(|name| written.get(name)).map(Into::into));
        let token_file = if let Some(Source::File(path)) = written.source(TOKEN) { Some(path.clone()) } else { None };
        let read_later: Vec<_> =
            [KEYTAB, TOKEN_CA].iter().filter_map(|name| written.get(name)).map(Into::into).chain(token_file).collect();
        let digest = fingerprint(&read_later);
        files.extend(read_later);
        if properties.uses_tls() {
            tls::load(&mut properties)?;
        }
        if properties.mechanism() == Some("GSSAPI") && !properties.has(KINIT) {
            match properties.get(KEYTAB).zip(properties.get(PRINCIPAL)) {
                // The client's own command would put both into a shell unquoted.
                Some((keytab, principal)) => {
                    let kinit = format!("kinit -k -t {} -- {} >&2", shell_word(keytab), shell_word(principal));
                    properties.set(KINIT, kinit)
                }
                None => properties.set(RELOGIN, 0),
            }
        }
        Ok(Self { generation, tokens: Tokens::new(&properties)?.map(Arc::new), properties, files, digest })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.properties.sources().eq(other.properties.sources()) && self.digest == other.digest
    }
}

/// By content, since a mounted secret is replaced by swapping a link.
pub fn fingerprint<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<u8> {
    let files = files.into_iter().filter(|path| path.is_file());
    files.flat_map(|path| Sha256::digest(tls::head_of(path).unwrap_or_default())).collect()
}

/// What clients are made from. Its clones share their credentials, so a rotation reaches them all.
#[derive(Clone)]
pub struct Cluster(Arc<Shared>);

struct Shared {
    properties: Properties,
    id: Option<String>,
    credentials: Mutex<Arc<Credentials>>,
    /// That of the credentials, for loops that look on every turn.
    generation: AtomicU64,
}

impl Cluster {
    pub fn open(checked: Checked<'_>) -> Result<Self> {
        let profile = checked.profile();
        let mut properties = profile.properties.clone();
        properties.retain(|name| !is_credential(name));
        Ok(Self::new(properties, profile.cluster_id.clone(), Arc::new(Credentials::load(&profile.properties, 1)?)))
    }

    fn new(properties: Properties, id: Option<String>, credentials: Arc<Credentials>) -> Self {
        let generation = credentials.generation.into();
        Self(Arc::new(Shared { properties, id, credentials: Mutex::new(credentials), generation }))
    }

    /// All but the credentials.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// The only cluster id that the profile accepts.
    pub fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    pub fn credentials(&self) -> Arc<Credentials> {
        self.0.credentials.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn generation(&self) -> u64 {
        self.0.generation.load(Ordering::Acquire)
    }

    /// The same cluster with the next generation's credentials, to be tried before anything depends on them.
    pub fn candidate(&self, checked: Checked<'_>) -> Result<Self> {
        let credentials = Credentials::load(&checked.profile().properties, self.generation() + 1)?;
        Ok(Self::new(self.0.properties.clone(), self.0.id.clone(), Arc::new(credentials)))
    }

    pub fn adopt(&self, candidate: &Self) {
        *self.0.credentials.lock().unwrap_or_else(PoisonError::into_inner) = candidate.credentials();
        self.0.generation.store(candidate.generation(), Ordering::Release);
    }
}
