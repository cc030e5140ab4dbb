//! Loads certificates and keys, from PEM or PKCS#12, into the client's in-memory PEM properties.

use std::io::Read;
use std::path::Path;

use openssl::pkcs12::Pkcs12;
use openssl::pkey::{PKey, Private};
use openssl::provider::Provider;
use openssl::x509::X509;

use crate::config::properties::Properties;
use crate::config::read_text;
use crate::config::security::*;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

const MAX_STORE_BYTES: u64 = 32 << 20;

#[derive(Default)]
struct Store {
    /// One's own comes first.
    certificates: Vec<X509>,
    key: Option<PKey<Private>>,
}

pub fn load(properties: &mut Properties) -> Result<()> {
    let is_left_to_client = |path: &str| path == SYSTEM_CAS || Path::new(path).is_dir();
    if properties.has(CA_PEM) || properties.get(CA).is_some_and(|path| !is_left_to_client(path)) {
        let trusted = open(properties, &[CA, CA_PEM], Store::certificates_as_pem)?;
        properties.set(CA_PEM, trusted);
    } else if !properties.has(CA) {
        // The built-in OpenSSL does not know where this system keeps its CA certificates.
        let bundle = openssl_probe::probe().cert_file.and_then(|file| file.into_os_string().into_string().ok());
        properties.set(CA, bundle.as_deref().unwrap_or(SYSTEM_CAS));
    }
    if [KEYSTORE, KEY, KEY_PEM].iter().any(|name| properties.has(name)) {
        let key = open(properties, &[KEYSTORE, KEY, KEY_PEM], |store| store.key.ok_or("it has no private key"))?;
        let chain = open(properties, &[KEYSTORE, CERTIFICATE, CERTIFICATE_PEM], |mut store| {
            let is_own = |certificate: &X509| certificate.public_key().is_ok_and(|public| public.public_eq(&key));
            let own = store.certificates.iter().position(is_own).ok_or("it has no certificate that fits the key")?;
            store.certificates[..=own].rotate_right(1);
            store.certificates_as_pem()
        })?;
        properties.set(CERTIFICATE_PEM, chain);
        properties.set(KEY_PEM, String::from_utf8_lossy(&key.private_key_to_pem_pkcs8().unwrap_or_default()));
    }
    properties.retain(|name| ![KEYSTORE, KEYSTORE_PASSWORD, KEY_PASSWORD].contains(&name));
    Ok(())
}

/// As PEM.
pub(super) fn certificates_in(path: &Path, password: &str) -> Result<String, String> {
    Ok(Store::read(path, password)?.certificates_as_pem()?)
}

/// For an HTTP client. Both may be one PKCS#12 file.
pub fn identity(certificate: &str, key: &str, password: Option<&str>) -> Result<reqwest::Identity> {
    let mut properties = Properties::default();
    let given = [(CA, Some(SYSTEM_CAS)), (CERTIFICATE, Some(certificate)), (KEY, Some(key)), (KEY_PASSWORD, password)];
    given
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .for_each(|(name, value)| properties.set(name, value));
    load(&mut properties)?;
    let [chain, key] = [CERTIFICATE_PEM, KEY_PEM].map(|name| properties.get(name).unwrap_or_default().as_bytes());
    reqwest::Identity::from_pkcs8_pem(chain, key)
        .map_err(|_| Error::new(Code::TlsFileInvalid, format!("cannot use {certificate} as a client's certificate")))
}

/// Opens the first of these properties that is set, and takes what is needed from it.
fn open<T>(properties: &Properties, names: &[&str], take: impl FnOnce(Store) -> Result<T, &'static str>) -> Result<T> {
    let (name, value) = names.iter().find_map(|name| Some((*name, properties.get(name)?))).unwrap_or_default();
    let password = match name {
        CA | CA_PEM => properties.get(CA_PASSWORD),
        KEYSTORE => properties.get(KEYSTORE_PASSWORD).or(properties.get(KEY_PASSWORD)),
        _ => properties.get(KEY_PASSWORD),
    };
    let (store, what) = if name.ends_with(".pem") {
        (Store::from_pem(value, password.unwrap_or_default()), named(name))
    } else {
        // What names no file may be the key itself, put in the wrong place.
        let is_shown = Path::new(value).exists() || (value.len() < 100 && Path::new(value).extension().is_some());
        (
            Store::read(Path::new(value), password.unwrap_or_default()),
            format!("{}, {}", named(name), if is_shown { value } else { "as a path" }),
        )
    };
    store.and_then(|store| Ok(take(store)?)).map_err(|fault| {
        Error::new(Code::TlsFileInvalid, format!("cannot use {what}: {fault}")).at(properties.place(name))
    })
}

pub(super) fn head_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_STORE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

/// The OpenSSL crate panics on one.
fn without_nul(password: &str) -> Result<&str, &'static str> {
    if password.contains('\0') { Err("its password holds a NUL; save that as UTF-8") } else { Ok(password) }
}

impl Store {
    fn read(path: &Path, password: &str) -> Result<Self, String> {
        let bytes = head_of(path).map_err(|error| error.to_string())?;
        if let Ok(certificate) = X509::from_der(&bytes) {
            return Ok(Self { certificates: vec![certificate], key: None });
        }
        let Ok(archive) = Pkcs12::from_der(&bytes) else {
            let text = String::from_utf8(bytes).or_else(|_| read_text(path, Code::TlsFileInvalid));
            return Self::from_pem(&text.unwrap_or_default(), password);
        };
        // Java 8 encrypts its stores with RC2.
        let _legacy = Provider::try_load(None, "legacy", true);
        let parsed = archive.parse2(without_nul(password)?).map_err(|_| "the store's password is wrong or missing")?;
        let certificates = parsed.cert.into_iter().chain(parsed.ca.into_iter().flatten()).collect();
        Ok(Self { certificates, key: parsed.pkey })
    }

    /// A value in a Java properties file has lost its line breaks, which OpenSSL needs, so each block is written anew.
    fn from_pem(text: &str, password: &str) -> Result<Self, String> {
        let blocks = pem::parse_many(text).ok().filter(|blocks| !blocks.is_empty());
        let mut store = Self::default();
        for block in blocks.ok_or("it is neither PEM nor PKCS#12")? {
            if block.tag().ends_with("CERTIFICATE") {
                store.certificates.push(X509::from_der(block.contents()).map_err(|_| "a certificate is damaged")?);
            } else if block.tag().ends_with("PRIVATE KEY") {
                let key = PKey::private_key_from_pem_passphrase(
                    pem::encode(&block).as_bytes(),
                    without_nul(password)?.as_bytes(),
                );
                store.key = Some(key.map_err(|_| "the key is damaged, or its password is wrong or missing")?);
            }
        }
        Ok(store)
    }

    fn certificates_as_pem(self) -> Result<String, &'static str> {
        let pem: Vec<u8> = self.certificates.iter().flat_map(|each| each.to_pem().unwrap_or_default()).collect();
        String::from_utf8(pem).ok().filter(|pem| !pem.is_empty()).ok_or("it has no certificate")
    }
}
