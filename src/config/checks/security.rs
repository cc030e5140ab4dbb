//! Checks that protocol, mechanism and credentials agree. None of them needs a secret's value.

use std::io::Read;
use std::path::Path;

use super::Report;
use crate::config::Setup;
use crate::config::profile::Profile;
use crate::config::security::*;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::shell_word;

const PROTOCOLS: [&str; 4] = ["plaintext", "ssl", "sasl_plaintext", "sasl_ssl"];
const WITH_PASSWORD: [&str; 3] = ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"];
const ONE_LINE_SECRETS: [&str; 8] =
    [USERNAME, PASSWORD, CA_PASSWORD, KEY_PASSWORD, KEYSTORE_PASSWORD, TOKEN, CLIENT_ID, CLIENT_SECRET];
/// The client's own unsigned tokens, for development.
const UNSIGNED_TOKENS: &str = "enable.sasl.oauthbearer.unsecure.jwt";

/// Runs on a written secret at startup, and on a fetched one when it is fetched.
pub fn check_secret(property: &str, value: &str) -> Result<()> {
    let named = named(property);
    match value {
        _ if !ONE_LINE_SECRETS.contains(&property) => Ok(()),
        "" if !property.starts_with("ssl.") => {
            Err(Error::new(Code::CredentialsIncomplete, format!("{named} is empty")))
        }
        _ if value.contains(char::is_control) => {
            Err(Error::new(Code::CredentialControlCharacter, format!("{named} holds a control character")))
        }
        _ => Ok(()),
    }
}

struct Checker<'a> {
    profile: &'a Profile,
    report: &'a mut Report,
}

pub fn check(Setup { profile, .. }: &Setup, report: &mut Report) {
    let (properties, mut checker) = (&profile.properties, Checker { profile, report });
    for (name, value) in properties.iter() {
        if let Err(error) = check_secret(name, value) {
            checker.refuse(name, error);
        }
    }
    if !PROTOCOLS.contains(&properties.protocol()) {
        let cause = format!("the security protocol is none of {}", PROTOCOLS.join(", "));
        return checker.require(false, Code::SecurityProtocolMismatch, PROTOCOL, cause);
    }
    for (start, layer, is_used) in
        [("sasl.", "SASL", properties.mechanism().is_some()), ("ssl.", "TLS", properties.uses_tls())]
    {
        if let Some(name) = checker.first(|name| name.starts_with(start)) {
            let cause = format!("{} is set, but the protocol {} has no {layer}", named(name), properties.protocol());
            checker.require(is_used, Code::SecurityProtocolMismatch, name, cause);
        }
    }
    checker.tls();
    if let Some(mechanism) = properties.mechanism() {
        checker.sasl(mechanism);
    }
}

impl<'a> Checker<'a> {
    fn first(&self, matches: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.profile.properties.sources().map(|(name, _)| name).find(|name| matches(name))
    }

    fn refuse(&mut self, property: &str, error: Error) {
        self.report.add(error.at(self.profile.properties.place(property)));
    }

    fn require(&mut self, holds: bool, code: Code, property: &str, cause: impl Into<String>) {
        if !holds {
            self.refuse(property, Error::new(code, cause));
        }
    }

    fn tls(&mut self) {
        let (properties, is_allowed) = (&self.profile.properties, self.profile.allow_insecure);
        let certificate = self.first(|name| [CERTIFICATE, CERTIFICATE_PEM].contains(&name));
        let key = self.first(|name| [KEY, KEY_PEM].contains(&name));
        if let Some(half) = certificate.xor(key) {
            let cause = format!("{} is set, and mutual TLS needs both a certificate and its key", named(half));
            self.require(false, Code::CertificateNeedsKey, half, cause);
        }
        let is_alone = !properties.has(KEYSTORE) || certificate.or(key).is_none();
        let cause = "both a keystore and a certificate or key are set, and a client has one identity";
        self.require(is_alone, Code::CredentialsMismatch, KEYSTORE, cause);
        for (holds, property, what) in [
            (properties.verifies_certificate(), VERIFY, "certificate"),
            (properties.verifies_hostname(), VERIFY_HOSTNAME, "host name"),
        ] {
            let cause = format!("the broker's {what} would not be verified, so anyone on the way could pose as it");
            self.require(holds || is_allowed, Code::TlsVerificationOff, property, cause);
        }
        for property in [CA, KEYSTORE, TOKEN_CA] {
            let Some((path, kind)) = properties.get(property).and_then(|path| Some((path, java_store(path)?))) else {
                continue;
            };
            let converted = Path::new(path).with_extension("converted.p12").display().to_string();
            let (from, to) = (shell_word(path), shell_word(&converted));
            let error = Error::new(Code::JksUnsupported, format!("{path} is a {kind} store, which only Java reads"));
            self.refuse(property, error.then(format!(
                "Convert it, then name the new file: keytool -importkeystore -srckeystore {from} -srcstoretype {kind} -destkeystore {to} -deststoretype PKCS12"
            )));
        }
    }

    fn sasl(&mut self, mechanism: &str) {
        let properties = &self.profile.properties;
        let is_own: fn(&str) -> bool = match mechanism {
            "OAUTHBEARER" => |name| name.starts_with("sasl.oauthbearer."),
            "GSSAPI" if properties.has(MECHANISM) || properties.has(SERVICE_NAME) => {
                |name| name.starts_with("sasl.kerberos.")
            }
            _ if WITH_PASSWORD.contains(&mechanism) => |name| [USERNAME, PASSWORD, SERVICE_NAME].contains(&name),
            _ => {
                let at = if properties.has(MECHANISM) { MECHANISM } else { PROTOCOL };
                return self.require(false, Code::MechanismUnknown, at, "SASL needs a mechanism that msgctl has");
            }
        };
        if let Some(name) = self.first(|name| name.starts_with("sasl.") && name != MECHANISM && !is_own(name)) {
            self.require(false, Code::CredentialsMismatch, name, format!("{mechanism} has no use for {}", named(name)));
        }
        match mechanism {
            "GSSAPI" => return self.kerberos(),
            "OAUTHBEARER" => self.oauth(),
            _ => {
                for name in [USERNAME, PASSWORD] {
                    let cause = format!("{mechanism} needs {}", named(name));
                    self.require(properties.has(name), Code::CredentialsIncomplete, MECHANISM, cause);
                }
            }
        }
        let cause = format!("without TLS, anyone on the way could take or guess the {mechanism} credentials");
        self.require(properties.uses_tls() || self.profile.allow_insecure, Code::PasswordNeedsTls, PROTOCOL, cause);
    }

    fn kerberos(&mut self) {
        let properties = &self.profile.properties;
        if !cfg!(feature = "kerberos") {
            let error = Error::new(Code::FeatureUnavailable, "this build has no Kerberos");
            self.refuse(MECHANISM, error.then("Build msgctl with `--features kerberos`."));
        }
        let has_owner = !properties.has(KEYTAB) || properties.has(PRINCIPAL);
        self.require(has_owner, Code::CredentialsIncomplete, KEYTAB, format!("a keytab needs {}", named(PRINCIPAL)));
    }

    fn oauth(&mut self) {
        let properties = &self.profile.properties;
        let is_unsigned = !properties.is_unset_or(UNSIGNED_TOKENS, &["false", "f", "0"]);
        let parts = [TOKEN_URL, CLIENT_ID, CLIENT_SECRET];
        let missing: Vec<_> = parts.iter().filter(|name| !properties.has(name)).map(|name| named(name)).collect();
        if properties.has(TOKEN) || is_unsigned {
            let cause = "both a token and client credentials are set, and only one can be used";
            self.require(missing.len() == parts.len(), Code::CredentialsMismatch, TOKEN, cause);
        } else {
            let cause = format!("OAUTHBEARER has no `token`, and its client credentials lack {}", missing.join(", "));
            self.require(missing.is_empty(), Code::OauthIncomplete, MECHANISM, cause);
        }
        let is_honoured = |name: &str| is_own(name) || (is_unsigned && name.ends_with(".config"));
        if let Some(name) = self.first(|name| name.starts_with("sasl.oauthbearer.") && !is_honoured(name)) {
            self.require(false, Code::SecurityKeyUnsupported, name, format!("`{name}` cannot be honoured"));
        }
        let are_pairs = properties.get(EXTENSIONS).is_none_or(|all| all.split(',').all(|pair| pair.contains('=')));
        let cause = format!("{} is not NAME=VALUE, with commas between", named(EXTENSIONS));
        self.require(are_pairs, Code::OauthIncomplete, EXTENSIONS, cause);
        let Some(url) = properties.get(TOKEN_URL) else { return };
        match reqwest::Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme())) {
            Some(url) => {
                let is_safe = url.scheme() == "https" || is_loopback(&url) || self.profile.allow_insecure;
                let cause = "the token endpoint is not https, so anyone on the way could take the client secret";
                self.require(is_safe, Code::PasswordNeedsTls, TOKEN_URL, cause);
            }
            None => {
                let cause = format!("{} is not an https URL", named(TOKEN_URL));
                self.require(false, Code::OauthIncomplete, TOKEN_URL, cause);
            }
        }
    }
}

/// Since Java 9, keytool writes PKCS#12 whatever the file is called, so the name decides only where the file is absent.
fn java_store(path: &str) -> Option<&'static str> {
    let mut magic = [0; 4];
    match Path::new(path).is_file().then(|| std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)))
    {
        Some(Ok(())) if magic == [0xfe, 0xed, 0xfe, 0xed] => Some("JKS"),
        Some(Ok(())) if magic == [0xce; 4] => Some("JCEKS"),
        None if path.to_lowercase().ends_with(".jks") => Some("JKS"),
        _ => None,
    }
}
