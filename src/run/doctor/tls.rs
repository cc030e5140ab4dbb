//! A TLS handshake with the client's own settings, which says exactly why it fails.

use std::net::{IpAddr, TcpStream};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use openssl::asn1::Asn1Time;
use openssl::error::ErrorStack;
use openssl::pkey::PKey;
use openssl::ssl::{SslConnector, SslConnectorBuilder, SslMethod, SslStream, SslVerifyMode};
use openssl::x509::store::X509StoreBuilder;
use openssl::x509::{X509, X509NameRef, X509Ref, X509StoreContextRef};

use crate::config::properties::Properties;
use crate::config::security::SYSTEM_CAS;
use crate::config::security::{CA, CA_PEM, CERTIFICATE_PEM, KEY_PEM};
use crate::model::code::Code;
use crate::model::error::{Error, Result};

pub type Stream = SslStream<TcpStream>;

// OpenSSL's X509_V_ERR_* numbers.
const NOT_YET_VALID: i32 = 9;
const EXPIRED: i32 = 10;
const WRONG_HOST: [i32; 2] = [62, 64];
const UNKNOWN_ISSUER: [i32; 6] = [2, 7, 18, 19, 20, 21];

fn connector(properties: &Properties) -> Result<SslConnectorBuilder, ErrorStack> {
    let mut builder = SslConnector::builder(SslMethod::tls_client())?;
    let mut trusted = X509StoreBuilder::new()?;
    X509::stack_from_pem(properties.get(CA_PEM).unwrap_or_default().as_bytes())
        .unwrap_or_default()
        .into_iter()
        .try_for_each(|certificate| trusted.add_cert(certificate))?;
    builder.set_cert_store(trusted.build());
    match properties.get(CA) {
        Some(SYSTEM_CAS) => openssl_probe::probe().cert_file.map_or(Ok(()), |file| builder.set_ca_file(file))?,
        Some(folder) if Path::new(folder).is_dir() => builder.load_verify_locations(None, Some(Path::new(folder)))?,
        Some(file) => builder.set_ca_file(file)?,
        None => {}
    }
    if let Some((chain, key)) = properties.get(CERTIFICATE_PEM).zip(properties.get(KEY_PEM)) {
        let mut chain = X509::stack_from_pem(chain.as_bytes())?.into_iter();
        chain.next().map_or(Ok(()), |own| builder.set_certificate(&own))?;
        chain.try_for_each(|issuer| builder.add_extra_chain_cert(issuer))?;
        builder.set_private_key(&*PKey::private_key_from_pem(key.as_bytes())?)?;
    }
    Ok(builder)
}

pub fn connect(tcp: TcpStream, host: &str, properties: &Properties) -> Result<Stream> {
    let failed = |error: &dyn std::fmt::Display| {
        Error::new(Code::TlsHandshakeFailed, format!("the TLS handshake with {host} failed: {error}"))
    };
    let mut builder = connector(properties).map_err(|error| failed(&error))?;
    let (distrust, verifies) = (Arc::new(OnceLock::new()), properties.verifies_certificate());
    let (noted, name) = (distrust.clone(), host.to_owned());
    builder.set_verify_callback(SslVerifyMode::PEER, move |is_good, context| {
        if !is_good && verifies {
            noted.get_or_init(|| explain(context, &name));
        }
        is_good || !verifies
    });
    let configured = builder.build().configure().map_err(|error| failed(&error))?;
    configured.verify_hostname(properties.verifies_hostname()).connect(host, tcp).map_err(|error| {
        distrust
            .get()
            .cloned()
            .or_else(|| refusal_of_client(&error.to_string(), properties))
            .unwrap_or_else(|| failed(&error))
    })
}

fn explain(context: &X509StoreContextRef, host: &str) -> Error {
    let (error, theirs) = (context.error(), format!("the certificate of {host}"));
    let (code, cause) = match context.current_cert().map(|certificate| (error.as_raw(), certificate)) {
        Some((EXPIRED, it)) => (
            Code::TlsCertificateExpired,
            format!("{theirs} ({}) expired on {}", name(it.subject_name()), it.not_after()),
        ),
        Some((NOT_YET_VALID, it)) => {
            (Code::TlsCertificateExpired, format!("{theirs} is not valid before {}", it.not_before()))
        }
        Some((code, it)) if WRONG_HOST.contains(&code) => {
            (Code::TlsWrongHost, format!("{theirs} is only for {}", hosts(it)))
        }
        Some((code, it)) if UNKNOWN_ISSUER.contains(&code) => {
            (Code::TlsUnknownCa, format!("{theirs} comes from {}, which is not trusted here", name(it.issuer_name())))
        }
        _ => (Code::TlsHandshakeFailed, format!("{theirs} is refused: {error}")),
    };
    Error::new(code, cause)
}

/// What an alert from the broker says about the client's certificate, if that is its subject.
pub fn refusal_of_client(failure: &str, properties: &Properties) -> Option<Error> {
    let alert = failure.split("alert ").nth(1)?.split(':').next()?;
    if !alert.contains("certificate") && alert != "unknown ca" {
        return None;
    }
    let own = properties.get(CERTIFICATE_PEM).and_then(|chain| X509::from_pem(chain.as_bytes()).ok());
    Some(match own {
        None => {
            Error::new(Code::TlsClientCertificateRequired, "the listener wants a client certificate, and none is set")
        }
        Some(own) if Asn1Time::days_from_now(0).is_ok_and(|now| own.not_after() < now) => {
            Error::new(Code::TlsCertificateExpired, format!("the client's certificate expired on {}", own.not_after()))
        }
        Some(own) => {
            let cause =
                format!("the listener refuses the client's certificate from {}: {alert}", name(own.issuer_name()));
            Error::new(Code::TlsClientCertificateRefused, cause)
        }
    })
}

/// Whether the other side gets as far as showing a certificate.
pub fn is_spoken(tcp: TcpStream, host: &str) -> bool {
    !matches!(connect(tcp, host, &Properties::default()), Err(Error { code: Code::TlsHandshakeFailed, .. }))
}

pub fn describe(stream: &Stream) -> String {
    let shown = |it: X509| format!("; a certificate for {}, valid until {}", hosts(&it), it.not_after());
    format!("{}{}", stream.ssl().version_str(), stream.ssl().peer_certificate().map(shown).unwrap_or_default())
}

fn name(name: &X509NameRef) -> String {
    let parts = name.entries().map(|entry| {
        format!(
            "{}={}",
            entry.object().nid().short_name().unwrap_or("?"),
            String::from_utf8_lossy(entry.data().as_slice())
        )
    });
    parts.collect::<Vec<_>>().join(",")
}

fn hosts(certificate: &X509Ref) -> String {
    let address = |bytes: &[u8]| {
        <[u8; 4]>::try_from(bytes).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
    };
    let names = certificate.subject_alt_names().into_iter().flatten();
    let names: Vec<_> = names
        .filter_map(|each| each.dnsname().map(str::to_owned).or_else(|| Some(address(each.ipaddress()?)?.to_string())))
        .collect();
    if names.is_empty() { name(certificate.subject_name()) } else { names.join(", ") }
}
