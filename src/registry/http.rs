//! Requests to a registry. No error quotes its URL, its credentials or more of an answer than its message.

use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::Url;
use reqwest::blocking::{Client, ClientBuilder};
use serde_json::Value;

use crate::config::profile::Profile;
use crate::config::registry::{self, *};
use crate::credentials::{secret, tls, web};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::model::text::root_cause;

const CONNECT_TIME: Duration = Duration::from_secs(5);
const ANSWER_TIME: Duration = Duration::from_secs(15);
const MAX_ANSWER_BYTES: u64 = 16 << 20;
const MEDIA_TYPE: &str = "application/vnd.schemaregistry.v1+json";
/// For a subject, a version and a schema. Any other 404 is of a wrong path, and says nothing of a schema.
const NOT_FOUND: [u64; 3] = [40401, 40402, 40403];

struct Connection {
    /// A client for each address.
    clients: Vec<(Url, Client)>,
    login: Option<(String, String)>,
    token: Option<String>,
}

pub struct Http {
    profile: Profile,
    /// Made when it is first needed, and again after a refusal, since a secret may have been rotated.
    connection: Mutex<Option<std::sync::Arc<Connection>>>,
}

impl Connection {
    fn open(profile: &Profile) -> Result<Self> {
        let properties = &profile.properties;
        let fetch = |name, what| {
            let fetched =
                properties.source(name).map(|source| secret::fetch(source, &format!("the registry's {what}")));
            fetched.transpose().map_err(|error| error.at(properties.place(name)))
        };
        let ca_password = fetch(CA_PASSWORD, "`ca_password`")?.unwrap_or_default();
        let trusted = properties.get(CA).map(|path| web::trusted(Path::new(path), &ca_password)).transpose()?;
        let identity = match (properties.get(KEYSTORE), properties.get(CERTIFICATE).zip(properties.get(KEY))) {
            (Some(store), _) => Some((store, store)),
            (None, pair) => pair,
        };
        let password = fetch(KEYSTORE_PASSWORD, "`keystore_password`")?;
        let identity =
            identity.map(|(certificate, key)| tls::identity(certificate, key, password.as_deref())).transpose()?;
        let client = |url: Url| {
            let builder =
                identity.iter().fold(web::client(&url, trusted.clone()), |builder, own| builder.identity(own.clone()));
            let built = ClientBuilder::from(builder.connect_timeout(CONNECT_TIME)).timeout(ANSWER_TIME).build();
            Ok((url, built.map_err(web::no_client)?))
        };
        Ok(Self {
            clients: registry::addresses(profile)?.into_iter().map(client).collect::<Result<_>>()?,
            login: fetch(USERNAME, "username")?.zip(fetch(PASSWORD, "password")?),
            token: fetch(TOKEN, "token")?,
        })
    }

    fn ask(
        &self,
        (base, client): &(Url, Client),
        path: &[&str],
        query: &str,
        body: Option<&Value>,
    ) -> Result<Option<Value>> {
        let (mut url, host) = (
            base.clone(),
            format!("{}:{}", base.host_str().unwrap_or_default(), base.port_or_known_default().unwrap_or(0)),
        );
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        url.set_query(Some(query).filter(|query| !query.is_empty()));
        let mut request = match body {
            Some(body) => client.post(url).header("content-type", MEDIA_TYPE).body(body.to_string()),
            None => client.get(url),
        };
        request = request.header("accept", format!("{MEDIA_TYPE}, application/json"));
        request = self.login.iter().fold(request, |request, (name, password)| request.basic_auth(name, Some(password)));
        request = self.token.iter().fold(request, |request, token| request.bearer_auth(token));
        let unreachable =
            |cause| Error::new(Code::RegistryUnreachable, format!("cannot reach the registry at {host}: {cause}"));
        let response = request.send().map_err(|error| unreachable(root_cause(&error.without_url())))?;
        let (status, mut text) = (response.status(), Vec::new());
        response.take(MAX_ANSWER_BYTES + 1).read_to_end(&mut text).map_err(|error| unreachable(root_cause(&error)))?;
        let answer = serde_json::from_slice::<Value>(&text).ok().filter(Value::is_object);
        let said = format!("the registry at {host} answered {status}");
        match (status.as_u16(), answer) {
            (200, _) if text.len() as u64 > MAX_ANSWER_BYTES => {
                Err(Error::new(Code::SchemaInvalid, format!("{said}, with more than 16 MiB")))
            }
            (200, Some(answer)) => Ok(Some(answer)),
            (404, Some(answer)) if answer["error_code"].as_u64().is_some_and(|code| NOT_FOUND.contains(&code)) => {
                Ok(None)
            }
            (401, _) => Err(Error::new(Code::RegistryUnauthenticated, said)),
            (403, _) => Err(Error::new(Code::RegistryUnauthorized, said)),
            (409 | 422, Some(answer)) => Err(Error::new(
                Code::SchemaRefused,
                format!("{said}: {:.500}", answer["message"].as_str().unwrap_or_default()),
            )),
            (408 | 429 | 500.., _) => Err(Error::new(Code::RegistryUnreachable, said)),
            _ => Err(Error::new(Code::NotARegistry, format!("{said}, and not as Confluent's API does"))),
        }
    }
}

impl Http {
    pub fn new(profile: &Profile) -> Self {
        Self { profile: profile.clone(), connection: Mutex::default() }
    }

    /// A POST if there is a body. `None` if the registry says that it has no such thing. It must not run on a runtime's thread.
    pub fn ask(&self, path: &[&str], query: &str, body: Option<&Value>) -> Result<Option<Value>> {
        let slot = || self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = match &mut *slot() {
            Some(connection) => connection.clone(),
            empty => empty.insert(Connection::open(&self.profile)?.into()).clone(),
        };
        let mut answer = Ok(None);
        for client in &connection.clients {
            answer = connection.ask(client, path, query, body);
            match answer.as_ref().map_err(|error| error.code) {
                Err(Code::RegistryUnreachable) => continue,
                Err(Code::RegistryUnauthenticated | Code::RegistryUnauthorized) => *slot() = None,
                _ => {}
            }
            break;
        }
        answer
    }
}
