//! `-F`: a Java client's or kcat's properties file, in the client's own terms.

use std::sync::Arc;

use java_properties::{LineContent, PropertiesIter};

use super::properties::{BROKERS, Properties, Source, is_name, main_name};
use super::security::{self, is_credential, is_own};
use super::{jaas, registry};
use crate::model::code::Code;
use crate::model::error::{Error, Place};

/// A file with any of these is kcat's, where a backslash is only a backslash.
const KCAT_KEYS: &[&str] = &[
    security::USERNAME,
    security::PASSWORD,
    security::CA,
    security::KEY,
    security::CERTIFICATE,
    security::CLIENT_SECRET,
    "metadata.broker.list",
    "sasl.mechanisms",
];
const JAAS: &str = "sasl.jaas.config";

/// They belong to the application that the file was written for; msgctl has flags for them.
const APPLICATION_KEYS: &[&str] = &["group.id", "group.instance.id", "transactional.id", "message.timeout.ms"];

/// Security keys that only tune the Java client, or that name what the content of a store shows anyway.
const HARMLESS: &[&str] = &[
    "sasl.login.refresh.",
    "sasl.login.retry.",
    "sasl.login.connect.timeout.ms",
    "sasl.login.read.timeout.ms",
    "sasl.kerberos.ticket.renew.",
    "sasl.oauthbearer.header.urlencode",
    "ssl.keymanager.algorithm",
    "ssl.trustmanager.algorithm",
    "ssl.secure.random.implementation",
];

#[derive(Debug, Default)]
pub struct ClientFile {
    pub properties: Properties,
    pub skipped: Vec<String>,
    pub findings: Vec<Error>,
}

impl ClientFile {
    /// `client_knows` says whether the client has a property of that name.
    pub fn parse(text: &str, name: &str, client_knows: impl Fn(&str) -> bool) -> Self {
        let mut file = Self::default();
        let place = |line, shown| Some(Arc::new(Place { file: name.to_owned(), line, shown }));
        let invalid = |line, cause| Error::new(Code::PropertiesFileInvalid, cause).at(place(line, String::new()));
        let entries = entries(text).unwrap_or_else(|line| {
            file.findings.push(invalid(line, "a \\u escape is malformed; a backslash is written twice"));
            Vec::new()
        });
        let mut follows_empty_secret = false;
        for (line, key, value) in entries {
            // What is not a property's name may be the rest of a password or of a private key.
            let (key, value) = (key.to_lowercase(), value.trim());
            let is_known = is_name(&key) && (client_knows(main_name(&key)) || is_credential(&key));
            let is_plausible = is_name(&key) && key.contains(['.', '_']) && !follows_empty_secret;
            follows_empty_secret = value.is_empty() && is_credential(&key) && key != security::VERIFY_HOSTNAME;
            if !is_known && !is_plausible {
                let cause = "this line is no property; a value that goes on needs a backslash at the end of each line";
                file.findings.push(invalid(line, cause));
            } else if !value.is_empty() || key == security::VERIFY_HOSTNAME {
                file.take(&key, value, place(line, format!("{key}=…")), &client_knows);
            }
        }
        file
    }

    fn take(&mut self, key: &str, value: &str, place: Option<Arc<Place>>, client_knows: impl Fn(&str) -> bool) {
        let (name, upper) = (main_name(key), value.to_uppercase());
        let names_class = value.starts_with("org.apache.kafka.");
        let taken = match name {
            JAAS => self.take_login(value, &place),
            BROKERS | security::PROTOCOL | security::MECHANISM if value.starts_with(['"', '\'']) => {
                let cause = format!("the value of `{key}` is in quotes, which a properties file takes as a part of it");
                Err(Error::new(Code::PropertiesFileInvalid, cause).then("Remove the quotes."))
            }
            "ssl.truststore.type" | "ssl.keystore.type" if ["PEM", "PKCS12", "JKS", "JCEKS"].contains(&&*upper) => {
                Ok(())
            }
            // The client speaks TLS 1.2 and 1.3, and cannot be held to the later one.
            "ssl.protocol" if upper.starts_with("TLS") => Ok(()),
            "ssl.enabled.protocols" if upper.contains("TLSV1.2") => Ok(()),
            "sasl.login.callback.handler.class"
                if value.ends_with(".OAuthBearerLoginCallbackHandler")
                    || value.ends_with("OauthLoginCallbackHandler") =>
            {
                Ok(())
            }
            "sasl.oauthbearer.jwt.retriever.class" if value.ends_with(".ClientCredentialsJwtRetriever") => Ok(()),
            _ if is_provider(value) && (is_credential(name) || !registry::from_java(name, value).is_empty()) => {
                Err(unsupported(&format!("the config provider in `{key}`")))
            }
            _ if let own @ [_, ..] = &registry::from_java(name, value)[..] => {
                own.iter().for_each(|(name, value)| {
                    self.properties.insert(name, Source::Text((*value).to_owned()), place.clone())
                });
                Ok(())
            }
            _ if is_own(name) || (client_knows(name) && !APPLICATION_KEYS.contains(&name) && !names_class) => {
                self.properties.insert(name, Source::Text(value.to_owned()), place.clone());
                Ok(())
            }
            _ if is_credential(name) && !HARMLESS.iter().any(|start| name.starts_with(start)) => {
                Err(unsupported(&format!("`{key}`")))
            }
            _ if let Some(meant) = meant_security_key(name) => {
                Err(Error::new(Code::SecurityKeyUnsupported, format!("`{key}` would have no effect"))
                    .then(format!("Write it as `{meant}`.")))
            }
            _ => {
                self.skipped.push(key.to_owned());
                Ok(())
            }
        };
        self.findings.extend(taken.err().map(|error| error.at(place)));
    }

    fn take_login(&mut self, text: &str, place: &Option<Arc<Place>>) -> Result<(), Error> {
        let login = jaas::parse(text)
            .map_err(|fault| Error::new(Code::PropertiesFileInvalid, format!("`{JAAS}` cannot be read: {fault}")))?;
        let module = login.module.as_str();
        if !["PlainLoginModule", "ScramLoginModule", "OAuthBearerLoginModule", "Krb5LoginModule"].contains(&module) {
            return Err(unsupported(&format!("the login module {module:.80}")));
        }
        let mut extensions = Vec::new();
        for (index, (option, value)) in login.options.into_iter().enumerate() {
            if is_provider(&value) {
                return Err(unsupported(&format!("the config provider in `{JAAS}`")));
            }
            let property = match (module, option.as_str()) {
                ("PlainLoginModule" | "ScramLoginModule", "username") => security::USERNAME,
                ("PlainLoginModule" | "ScramLoginModule", "password") => security::PASSWORD,
                ("OAuthBearerLoginModule", "clientId" | "oauth.client.id") => security::CLIENT_ID,
                ("OAuthBearerLoginModule", "clientSecret" | "oauth.client.secret") => security::CLIENT_SECRET,
                ("OAuthBearerLoginModule", "scope" | "oauth.scope") => security::SCOPE,
                ("OAuthBearerLoginModule", "oauth.token.endpoint.uri") => security::TOKEN_URL,
                ("OAuthBearerLoginModule", "oauth.access.token") => security::TOKEN,
                ("OAuthBearerLoginModule", "ssl.truststore.location" | "oauth.ssl.truststore.location") => {
                    security::TOKEN_CA
                }
                ("OAuthBearerLoginModule", "ssl.truststore.password" | "oauth.ssl.truststore.password") => {
                    security::TOKEN_CA_PASSWORD
                }
                ("OAuthBearerLoginModule", "ssl.truststore.type" | "oauth.ssl.truststore.type") => continue,
                ("OAuthBearerLoginModule", _) if option.starts_with("extension_") => {
                    extensions.push(format!("{}={value}", &option["extension_".len()..]));
                    continue;
                }
                ("Krb5LoginModule", "principal") => security::PRINCIPAL,
                ("Krb5LoginModule", "keyTab") => security::KEYTAB,
                ("Krb5LoginModule", "serviceName") => security::SERVICE_NAME,
                ("Krb5LoginModule", "useKeyTab" | "storeKey" | "useTicketCache" | "renewTGT" | "renewTicket")
                | ("Krb5LoginModule", "doNotPrompt" | "refreshKrb5Config" | "client" | "debug")
                | (_, "serviceName") => continue,
                (_, "tokenauth") => return Err(unsupported("a delegation token")),
                // Its name is left out: after a stray quote, it would be a part of the password.
                _ => return Err(unsupported(&format!("option {} of {module}", index + 1))),
            };
            self.properties.insert(property, Source::Text(value), place.clone());
        }
        if !extensions.is_empty() {
            self.properties.insert(security::EXTENSIONS, Source::Text(extensions.join(",")), place.clone());
        }
        Ok(())
    }
}

/// Skipping a misspelt key, or one with a framework's prefix, could leave the client on plaintext.
fn meant_security_key(name: &str) -> Option<&'static str> {
    let is_meant =
        |key: &&str| strsim::osa_distance(name, key) <= 2 || (name.ends_with(*key) && !name.contains("registry"));
    [security::PROTOCOL, security::MECHANISM, JAAS].into_iter().find(is_meant)
}

fn is_provider(value: &str) -> bool {
    value.starts_with("${") && value.contains(':')
}

fn unsupported(what: &str) -> Error {
    Error::new(Code::SecurityKeyUnsupported, format!("{what} is for the Java client, and cannot be honoured"))
}

/// Each line's number, key and value, or the number of a line that cannot be read.
fn entries(text: &str) -> Result<Vec<(usize, String, String)>, usize> {
    let plain = || {
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        lines.map(|(number, line)| (number, line.split_once('=').unwrap_or((line, ""))))
    };
    let has = |keys: &[&str]| plain().any(|(_, (key, _))| keys.contains(&key.trim()));
    if has(KCAT_KEYS) && !has(&[JAAS]) {
        return Ok(plain().map(|(number, (key, value))| (number, key.trim().to_owned(), value.to_owned())).collect());
    }
    let mut entries = Vec::new();
    for line in PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8) {
        let line = line.map_err(|error| error.line_number().unwrap_or(1))?;
        if let (number, LineContent::KVPair(key, value)) = (line.line_number(), line.consume_content()) {
            entries.push((number, key, value));
        }
    }
    Ok(entries)
}
