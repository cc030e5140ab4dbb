//! The keys of a profile's `security` table, and the client property that each stands for.

pub const PROTOCOL: &str = "security.protocol";
pub const MECHANISM: &str = "sasl.mechanism";
pub const USERNAME: &str = "sasl.username";
pub const PASSWORD: &str = "sasl.password";
/// The client's word for the system's own CAs.
pub const SYSTEM_CAS: &str = "probe";
pub const CA: &str = "ssl.ca.location";
pub const CA_PEM: &str = "ssl.ca.pem";
pub const CA_PASSWORD: &str = "ssl.truststore.password";
pub const CERTIFICATE: &str = "ssl.certificate.location";
pub const CERTIFICATE_PEM: &str = "ssl.certificate.pem";
pub const KEY: &str = "ssl.key.location";
pub const KEY_PEM: &str = "ssl.key.pem";
pub const KEY_PASSWORD: &str = "ssl.key.password";
pub const KEYSTORE: &str = "ssl.keystore.location";
pub const KEYSTORE_PASSWORD: &str = "ssl.keystore.password";
pub const VERIFY: &str = "enable.ssl.certificate.verification";
pub const VERIFY_HOSTNAME: &str = "ssl.endpoint.identification.algorithm";
pub const TOKEN: &str = "sasl.oauthbearer.token";
pub const TOKEN_URL: &str = "sasl.oauthbearer.token.endpoint.url";
pub const TOKEN_CA: &str = "https.ca.location";
pub const TOKEN_CA_PASSWORD: &str = "https.ca.password";
pub const CLIENT_ID: &str = "sasl.oauthbearer.client.id";
pub const CLIENT_SECRET: &str = "sasl.oauthbearer.client.secret";
pub const SCOPE: &str = "sasl.oauthbearer.scope";
pub const EXTENSIONS: &str = "sasl.oauthbearer.extensions";
pub const OAUTH_METHOD: &str = "sasl.oauthbearer.method";
pub const SERVICE_NAME: &str = "sasl.kerberos.service.name";
pub const PRINCIPAL: &str = "sasl.kerberos.principal";
pub const KEYTAB: &str = "sasl.kerberos.keytab";

/// How a key's value is written.
pub enum Form {
    Text,
    /// A string, or a table that names a variable, a file or a command.
    Secret,
    Path,
    /// A path, or else the PEM text itself, which goes into this other property.
    PathOrPem(&'static str),
    Switch {
        on: &'static str,
        off: &'static str,
    },
}

pub const KEYS: &[(&str, &str, Form)] = &[
    ("protocol", PROTOCOL, Form::Text),
    ("mechanism", MECHANISM, Form::Text),
    ("username", USERNAME, Form::Secret),
    ("password", PASSWORD, Form::Secret),
    ("ca", CA, Form::PathOrPem(CA_PEM)),
    ("ca_password", CA_PASSWORD, Form::Secret),
    ("certificate", CERTIFICATE, Form::PathOrPem(CERTIFICATE_PEM)),
    ("key", KEY, Form::PathOrPem(KEY_PEM)),
    ("key_password", KEY_PASSWORD, Form::Secret),
    ("keystore", KEYSTORE, Form::Path),
    ("keystore_password", KEYSTORE_PASSWORD, Form::Secret),
    ("verify", VERIFY, Form::Switch { on: "true", off: "false" }),
    ("verify_hostname", VERIFY_HOSTNAME, Form::Switch { on: "https", off: "none" }),
    ("token", TOKEN, Form::Secret),
    ("token_url", TOKEN_URL, Form::Text),
    ("token_ca", TOKEN_CA, Form::Path),
    ("token_ca_password", TOKEN_CA_PASSWORD, Form::Secret),
    ("client_id", CLIENT_ID, Form::Secret),
    ("client_secret", CLIENT_SECRET, Form::Secret),
    ("scope", SCOPE, Form::Text),
    ("extensions", EXTENSIONS, Form::Text),
    ("service_name", SERVICE_NAME, Form::Text),
    ("principal", PRINCIPAL, Form::Text),
    ("keytab", KEYTAB, Form::Path),
];

/// Whether the property is part of a client's credentials, and so of what a rotation replaces.
pub fn is_credential(property: &str) -> bool {
    ["security.", "sasl.", "ssl.", "https.", "enable.ssl.", "enable.sasl."]
        .iter()
        .any(|start| property.starts_with(start))
}

/// Whether msgctl acts on the property itself, so that the client never sees it.
pub fn is_own(property: &str) -> bool {
    [
        CA_PASSWORD,
        TOKEN,
        TOKEN_URL,
        TOKEN_CA,
        TOKEN_CA_PASSWORD,
        CLIENT_ID,
        CLIENT_SECRET,
        SCOPE,
        EXTENSIONS,
        OAUTH_METHOD,
    ]
    .contains(&property)
        || super::registry::is_own(property)
}

/// The property as messages name it: with its key in a profile, where it has one.
pub fn named(property: &str) -> String {
    let stands_for =
        |own: &str, form: &Form| own == property || matches!(form, Form::PathOrPem(pem) if *pem == property);
    match KEYS.iter().find(|(_, own, form)| stands_for(own, form)) {
        Some((key, ..)) => format!("`{key}` ({property})"),
        None => format!("`{property}`"),
    }
}

pub fn is_loopback(url: &reqwest::Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback())
}
