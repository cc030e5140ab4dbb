//! A POST for each delivery: the value in the body, the rest in headers, the verdict in the status.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::task::Context;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, RETRY_AFTER};
use reqwest::{Client, Method, Request, Response, Url};
use tokio::sync::Mutex;

use super::reply::retry;
use super::tasks::Tasks;
use super::{Answer, Delivery, Handler, Message, ReplyKey, Report, Setting};
use crate::codec::{Form, write_headers};
use crate::config::coding::Codec;
use crate::config::destination::PAYLOAD_CEILING;
use crate::config::properties::Source;
use crate::credentials::{secret, web};
use crate::model::cluster::Part;
use crate::model::code::Code;
use crate::model::envelope;
use crate::model::error::{Error, Result};
use crate::model::text::root_cause;
use crate::model::time::show;
use crate::settle::{Failure, Verdict};

/// Common servers refuse a request whose headers pass 8 KiB.
const MAX_METADATA_BYTES: usize = 3 << 10;
/// A longer answer that is no output costs its connection, which is cheaper than reading it.
const MAX_IGNORED_BYTES: usize = 64 << 10;
const IGNORED_BODY_WAIT: Duration = Duration::from_secs(1);
/// Below servers' own, so that a request does not meet a connection that is just being closed.
const IDLE_TIME: Duration = Duration::from_millis(1500);
const CONNECT_TIME: Duration = Duration::from_secs(10);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);
/// Above the highest concurrency, or a whole round of broken requests would be forgotten.
const MAX_BROKEN: usize = 200_000;
const SECRET_REST: Duration = Duration::from_secs(1);

pub struct Endpoint {
    pub url: Url,
    pub headers: Vec<(HeaderName, Source)>,
    pub ca: Option<PathBuf>,
}

impl Endpoint {
    fn fetch_headers(&self) -> Result<HeaderMap> {
        let header = |(name, source): &(HeaderName, Source)| {
            let what = format!("the header {name}");
            let mut value = HeaderValue::try_from(secret::fetch(source, &what)?).map_err(|_| {
                Error::new(Code::CredentialControlCharacter, format!("{what} holds a control character"))
            })?;
            value.set_sensitive(true);
            Ok((name.clone(), value))
        };
        self.headers.iter().map(header).collect()
    }
}

struct Shared {
    client: Client,
    endpoint: Endpoint,
    /// The user's headers, and when they were fetched.
    headers: Mutex<(HeaderMap, Instant)>,
    /// The attempts whose request has broken off once.
    broken: Mutex<HashSet<(Part, i64, u32)>>,
    setting: Setting,
    timeout: Duration,
}

pub struct Http {
    shared: Arc<Shared>,
    tasks: Tasks,
}

impl Http {
    pub fn new(endpoint: Endpoint, setting: Setting, timeout: Duration) -> Result<Self> {
        let trusted = endpoint.ca.as_deref().map(|path| web::trusted(path, "")).transpose()?;
        let client = web::client(&endpoint.url, trusted)
            .connect_timeout(CONNECT_TIME.min(timeout / 2))
            .pool_idle_timeout(IDLE_TIME)
            .build()
            .map_err(web::no_client)?;
        let headers = Mutex::new((endpoint.fetch_headers()?, Instant::now()));
        Ok(Self {
            shared: Arc::new(Shared { client, endpoint, headers, broken: Mutex::default(), setting, timeout }),
            tasks: Tasks::default(),
        })
    }

    fn request(&self, delivery: &Delivery<'_>) -> Request {
        let (setting, Message { record, forms, attempt }) = (&self.shared.setting, delivery.first());
        let (source, mut headers) = (setting.source(&delivery.ticket), HeaderMap::with_capacity(16));
        let mut set = |name, value: HeaderValue| headers.insert(HeaderName::from_static(name), value);
        set("msgctl-partition", record.partition.into());
        set("msgctl-offset", record.offset.into());
        set("msgctl-timestamp", record.timestamp.into());
        set("msgctl-attempt", attempt.into());
        let mut record_headers = Vec::new();
        write_headers(&mut record_headers, record.body.headers);
        let fits = record.body.key.map_or(0, <[u8]>::len) + record_headers.len() <= MAX_METADATA_BYTES;
        let (id, is_plain) = (envelope::message_id(&source.topic, &record), fits && !setting.is_batched);
        if is_plain && record.body.value.is_none() {
            set("msgctl-tombstone", 1.into());
        }
        for (name, encoded_name, bytes) in [
            ("msgctl-topic", "", Some(source.topic.as_bytes())),
            ("msgctl-replay-id", "", setting.replay_id.as_deref().map(str::as_bytes)),
            ("msgctl-message-id", "msgctl-message-id-base64", Some(id.as_bytes()).filter(|_| !setting.is_batched)),
            ("msgctl-key", "msgctl-key-base64", record.body.key.filter(|_| is_plain)),
            ("msgctl-headers", "msgctl-headers-base64", Some(&*record_headers).filter(|_| is_plain)),
        ] {
            let Some(bytes) = bytes else { continue };
            // Servers trim a value, and disagree about bytes that are not ASCII.
            let is_safe = bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) && bytes.trim_ascii() == bytes;
            let value = if is_safe { HeaderValue::from_bytes(bytes) } else { STANDARD.encode(bytes).try_into() };
            value.into_iter().for_each(|value| drop(set(if is_safe { name } else { encoded_name }, value)));
        }
        let (content_type, body) = match (is_plain, source.codec, record.body.value.unwrap_or_default()) {
            (false, ..) => ("application/x-ndjson", setting.json_lines(delivery)),
            (.., value) if forms.value == Form::Json => ("application/json", value.to_vec()),
            (_, Codec::Text, value) => ("text/plain; charset=utf-8", value.to_vec()),
            (.., value) => ("application/octet-stream", value.to_vec()),
        };
        if !is_plain {
            set("msgctl-records", delivery.all().count().into());
        }
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
        let mut request = Request::new(Method::POST, self.shared.endpoint.url.clone());
        (*request.headers_mut(), *request.body_mut()) = (headers, Some(body.into()));
        request
    }
}

impl Handler for Http {
    fn deliver(&mut self, delivery: Delivery<'_>, _: Instant) {
        let (request, shared) = (self.request(&delivery), self.shared.clone());
        let key = shared.setting.reply_key(&delivery);
        let Message { record, attempt, .. } = delivery.first();
        let attempt = (delivery.ticket.part(), record.offset, attempt);
        self.tasks.spawn(delivery.ticket, async move {
            let answer = tokio::time::timeout(shared.timeout, shared.post(request, key, attempt)).await;
            Ok(answer.unwrap_or_else(|_| {
                retry(Code::HandlerTimedOut, &format!("the endpoint gave no answer in {}", show(shared.timeout)))
            }))
        });
    }

    fn poll(&mut self, cx: &mut Context<'_>, _: Instant, reports: &mut Vec<Report>) {
        self.tasks.poll(cx, reports);
    }

    fn abandon(&mut self, part: Part) {
        self.tasks.abandon(part);
    }
}

impl Shared {
    /// No error quotes the URL, which may hold a secret.
    async fn post(self: &Arc<Self>, mut request: Request, key: Option<ReplyKey>, attempt: (Part, i64, u32)) -> Answer {
        if !self.endpoint.headers.is_empty() {
            request.headers_mut().extend(self.headers.lock().await.0.clone());
        }
        let broke = |error: reqwest::Error| {
            retry(Code::HandlerCrashed, &format!("the request broke off: {}", root_cause(&error.without_url())))
        };
        let mut response = match self.client.execute(request).await {
            Ok(response) => response,
            Err(error) if error.is_connect() => {
                let cause = format!("cannot connect to the endpoint: {}", root_cause(&error.without_url()));
                return Answer::Verdict(Verdict::Unavailable {
                    failure: Failure::new(Code::HandlerUnavailable, cause),
                    after: None,
                });
            }
            // It may only have met a kept connection that the server had closed, so the first time is free.
            Err(_) if self.is_first_break(attempt).await => {
                return Answer::Verdict(Verdict::Interrupted { suspects: None });
            }
            Err(error) => return broke(error),
        };
        let (status, after) = (response.status(), retry_after(&response));
        let is_output = status.is_success() && self.setting.reply_codec.is_some();
        let (limit, mut body) = (if is_output { PAYLOAD_CEILING } else { MAX_IGNORED_BYTES }, Vec::new());
        let read = async {
            while body.len() <= limit
                && let Some(chunk) = response.chunk().await?
            {
                body.extend_from_slice(&chunk);
            }
            Ok(())
        };
        if !is_output {
            let _ = tokio::time::timeout(IGNORED_BODY_WAIT.min(self.timeout / 2), read).await;
        } else if let Err(error) = read.await {
            return broke(error);
        }
        let failure = |code| {
            let detail =
                Some(String::from_utf8_lossy(body.trim_ascii()).into_owned()).filter(|words| !words.is_empty());
            Failure { code, cause: format!("the endpoint answered {status}"), detail }
        };
        Answer::Verdict(match status.as_u16() {
            200..300 if is_output && body.len() > limit => {
                return retry(Code::HandlerOutputInvalid, "the answer is above 64 MiB");
            }
            200..300 => return Answer::ack(self.setting.outputs_in(&body, key.as_ref())),
            400 | 413 | 422 => Verdict::Refused(failure(Code::HandlerDeadLettered)),
            code @ (401 | 403 | 404 | 405 | 415 | 429 | 502 | 503 | 504) => {
                if matches!(code, 401 | 403) {
                    tokio::spawn(self.clone().renew_headers());
                }
                Verdict::Unavailable { failure: failure(Code::HandlerUnavailable), after }
            }
            _ => Verdict::Retry { failure: failure(Code::HandlerFailed), after },
        })
    }

    async fn is_first_break(&self, attempt: (Part, i64, u32)) -> bool {
        let mut broken = self.broken.lock().await;
        if broken.len() > MAX_BROKEN {
            broken.clear();
        }
        !broken.remove(&attempt) && broken.insert(attempt)
    }

    /// A refusal may mean that a secret has been rotated.
    async fn renew_headers(self: Arc<Self>) {
        let Ok(mut headers) = self.headers.try_lock() else { return };
        if headers.1.elapsed() < SECRET_REST {
            return;
        }
        headers.1 = Instant::now();
        drop(headers);
        let shared = self.clone();
        match tokio::task::spawn_blocking(move || shared.endpoint.fetch_headers()).await {
            Ok(Ok(fetched)) => *self.headers.lock().await = (fetched, Instant::now()),
            Ok(Err(error)) => log::warn!(target: "delivery", "{error}"),
            Err(_) => {}
        }
    }
}

fn retry_after(response: &Response) -> Option<Duration> {
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || {
        httpdate::parse_http_date(text)
            .ok()
            .map(|date| date.duration_since(std::time::SystemTime::now()).unwrap_or_default())
    };
    text.parse().ok().map(Duration::from_secs).or_else(until_date).map(|wait| wait.min(LONGEST_RETRY_AFTER))
}
