//! OAUTHBEARER tokens, from a secret such as a command's output or from a token endpoint.

use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::Value;

use super::{secret, web};
use crate::config::check_secret;
use crate::config::properties::{Properties, Source};
use crate::config::security::*;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::root_cause;

/// For a token that does not say. MSK IAM's last 15 minutes.
const ASSUMED_LIFE_MILLIS: i64 = 300_000;
const ENDPOINT_TIME: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct Token {
    pub value: String,
    pub expires_millis: i64,
    /// A little before the client asks for the next, which it does at four fifths of the life.
    stale_millis: i64,
}

enum Issuer {
    Secret(Source),
    Endpoint { properties: Properties, trusted: Option<Vec<reqwest::Certificate>> },
}

/// Shared by a generation's clients, so that they fetch one token between them.
pub struct Tokens {
    issuer: Issuer,
    /// Names and values in turn.
    pub extensions: Vec<String>,
    last: Mutex<Option<Token>>,
}

impl Tokens {
    pub(super) fn new(properties: &Properties) -> Result<Option<Self>> {
        let issuer = match properties.source(TOKEN) {
            Some(source) => Issuer::Secret(source.clone()),
            None if properties.has(TOKEN_URL) => {
                let trusted = properties
                    .get(TOKEN_CA)
                    .map(|path| web::trusted(Path::new(path), properties.get(TOKEN_CA_PASSWORD).unwrap_or_default()));
                Issuer::Endpoint { properties: properties.clone(), trusted: trusted.transpose()? }
            }
            None => return Ok(None),
        };
        let pairs = properties.get(EXTENSIONS).into_iter().flat_map(|all| all.split(','));
        let extensions = pairs.flat_map(|pair| pair.splitn(2, '=')).map(|part| part.trim().to_owned()).collect();
        Ok(Some(Self { issuer, extensions, last: Mutex::default() }))
    }

    /// It may wait for a command or an endpoint. While they fail, a token that has not expired stays in use.
    pub fn current(&self) -> Result<Token> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(token) = last.as_ref().filter(|token| now() < token.stale_millis) {
            return Ok(token.clone());
        }
        match (self.fetch(), last.clone().filter(|token| now() + 1000 < token.expires_millis)) {
            (Ok(token), _) => Ok(last.insert(token).clone()),
            (Err(error), Some(token)) => {
                log::warn!("{}; the last token stays in use until it expires", error.cause);
                Ok(token)
            }
            (Err(error), None) => Err(error),
        }
    }

    fn fetch(&self) -> Result<Token> {
        let answer = match &self.issuer {
            Issuer::Secret(source) => secret::fetch(source, "the token")?,
            Issuer::Endpoint { properties, trusted } => ask_endpoint(properties, trusted.clone()).map_err(|fault| {
                Error::new(Code::SecretUnavailable, format!("the token endpoint {fault}"))
                    .then("Check `token_url`, `token_ca`, the client's id and secret, and its scope.")
            })?,
        };
        let (document, now) = (serde_json::from_str::<Value>(&answer).ok().filter(Value::is_object), now());
        let value = match &document {
            Some(document) => document["access_token"].as_str().or(document["token"].as_str()).unwrap_or_default(),
            None => answer.trim(),
        };
        check_secret(TOKEN, value)?;
        let stated = document.as_ref().and_then(|document| seconds(&document["expires_in"]));
        let expires_millis =
            expiry_claim(value).or(stated.map(|life| now.saturating_add(life))).unwrap_or(now + ASSUMED_LIFE_MILLIS);
        if expires_millis <= now {
            return Err(Error::new(Code::SecretUnavailable, "the token has expired already"));
        }
        // The client counts in microseconds.
        let expires_millis = expires_millis.min(i64::MAX / 2000);
        Ok(Token { value: value.to_owned(), expires_millis, stale_millis: now + (expires_millis - now) / 4 * 3 })
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// As milliseconds. Some issuers write the number as a string.
fn seconds(value: &Value) -> Option<i64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).map(|seconds| (seconds * 1000.0) as i64)
}

fn expiry_claim(token: &str) -> Option<i64> {
    let claims = URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?;
    seconds(&serde_json::from_slice::<Value>(&claims).ok()?["exp"])
}

/// The client credentials grant. Of a refusal only the standard code is quoted, since the rest may echo the secret.
fn ask_endpoint(properties: &Properties, trusted: Option<Vec<reqwest::Certificate>>) -> Result<String, String> {
    let get = |name| properties.get(name).unwrap_or_default();
    let failed = |error: reqwest::Error| format!("cannot be reached: {}", root_cause(&error.without_url()));
    let url = reqwest::Url::parse(get(TOKEN_URL)).map_err(|_| "has no valid URL")?;
    let client = reqwest::blocking::ClientBuilder::from(web::client(&url, trusted)).timeout(ENDPOINT_TIME);
    let form =
        [("grant_type", "client_credentials")].into_iter().chain(properties.get(SCOPE).map(|scope| ("scope", scope)));
    let request = client.build().map_err(failed)?.post(url).basic_auth(get(CLIENT_ID), Some(get(CLIENT_SECRET)));
    let response = request.header("accept", "application/json").form(&Vec::from_iter(form)).send().map_err(failed)?;
    let status = response.status();
    let answer = std::io::read_to_string(response.take(MAX_ANSWER_BYTES)).unwrap_or_default();
    let document: Value = serde_json::from_str(&answer).unwrap_or_default();
    if status.is_success() && document["access_token"].is_string() {
        return Ok(answer);
    }
    let codes = ["invalid_request", "invalid_client", "invalid_scope", "unauthorized_client", "unsupported_grant_type"];
    let code = document["error"].as_str().filter(|code| codes.contains(code));
    Err(format!("answered {status} with {}", code.unwrap_or("no token")))
}
