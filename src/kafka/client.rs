//! One client: its life, its connection events, and requests that wait with a limit.

use std::net::TcpStream;
use std::ptr;
use std::sync::{Arc, mpsc};
use std::task::Waker;
use std::thread;
use std::time::{Duration, Instant};

use rdkafka::bindings as sys;
use rdkafka::types::RDKafkaRespErr::{self, *};
use rdkafka::types::RDKafkaType;

use super::Settings;
use super::errors::{is_passing, refusal};
use super::handle::Handle;
use super::queue::{Event, Queue, describe};
use super::watch::{Watch, stop_sending};
use crate::config::profile::{addresses, host_and_port};
use crate::credentials::Credentials;
use crate::model::cluster::Broker;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

const EVENT_CHECK_INTERVAL: Duration = Duration::from_millis(10);
const REQUEST_RETRY_DELAY: Duration = Duration::from_millis(50);

/// How long a request may wait.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    pub until: Instant,
    /// Wait for brokers that refuse connections to come back. At startup a refusal is final.
    pub outlast_outage: bool,
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Patience<'_> {
    pub fn brief(wait: Duration) -> Self {
        Self { until: Instant::now() + wait, outlast_outage: false, cancelled: &|| false }
    }
}

/// What the connection events have said so far.
#[derive(Default)]
struct Health {
    outages: u64,
    outages_at_last_answer: u64,
    last_failure: Option<String>,
    failed_broker: Option<Broker>,
    /// Of the credentials.
    refusal: Option<Error>,
    /// The client tells of it only once, so it is kept for a request about the group.
    group_refusal: Option<Error>,
    fatal: Option<String>,
}

pub struct Client {
    /// Delivery reports that are not yet read. They come first so that they are dropped before the client.
    pub(super) reports: Vec<Event>,
    pub(super) events: Queue,
    /// Its group's events, until it joins. A refusal of the group shows only here.
    pub(super) group_events: Option<Queue>,
    pub(super) handle: Arc<Handle>,
    pub(super) settings: Settings,
    pub(super) watch: Arc<Watch>,
    credentials: Arc<Credentials>,
    health: Health,
}

impl Client {
    pub fn new(settings: &Settings, waker: &Waker) -> Result<Self> {
        let credentials = settings.cluster.credentials();
        let native = settings.native(&credentials)?;
        let wanted = sys::RD_KAFKA_EVENT_DR
            | sys::RD_KAFKA_EVENT_ERROR
            | sys::RD_KAFKA_EVENT_REBALANCE
            | credentials.tokens.as_ref().map_or(0, |_| sys::RD_KAFKA_EVENT_OAUTHBEARER_TOKEN_REFRESH);
        // SAFETY: the configuration is alive, and not yet in use.
        unsafe { sys::rd_kafka_conf_set_events(native.ptr(), wanted) };
        if settings.kind == RDKafkaType::RD_KAFKA_PRODUCER {
            // SAFETY: as above.
            unsafe { sys::rd_kafka_conf_set_socket_cb(native.ptr(), Some(super::socket::that_never_lingers)) };
            super::handover::prepare(&native);
        }
        let watch = Arc::new(Watch::new(settings.guards_sequences));
        let handle = Arc::new(Handle::new(settings.kind, native, watch.clone())?);
        super::admin::hasten_second_connection(&handle);
        // SAFETY: the client is alive.
        let events = Queue::adopt(&handle, unsafe { sys::rd_kafka_queue_get_main(handle.ptr()) });
        let events = events.expect("every client has a main queue").waking(waker);
        // SAFETY: the client is alive.
        let group_events = Queue::adopt(&handle, unsafe { sys::rd_kafka_queue_get_consumer(handle.ptr()) });
        Ok(Self {
            events,
            group_events,
            handle,
            settings: settings.clone(),
            credentials,
            watch,
            reports: Vec::new(),
            health: Health::default(),
        })
    }

    pub(super) fn group_subject(&self) -> String {
        format!("the group `{}`", self.settings.properties.get("group.id").unwrap_or_default())
    }

    pub fn generation(&self) -> u64 {
        self.credentials.generation
    }

    /// Whether a client that is made now would have newer credentials.
    pub fn is_outdated(&self) -> bool {
        self.settings.cluster.generation() > self.generation()
    }

    /// A client of the current generation, with this one's settings.
    pub fn successor(&self, waker: &Waker) -> Result<Self> {
        Self::new(&self.settings, waker)
    }

    /// Empties the event queue, which otherwise grows.
    pub fn serve_events(&mut self) {
        while let Some(event) = self.group_events.as_ref().and_then(|events| events.poll(0)) {
            if event.error() == RD_KAFKA_RESP_ERR_GROUP_AUTHORIZATION_FAILED {
                self.health.group_refusal = Some(refusal(&self.group_subject(), event.error()));
            }
        }
        while let Some(event) = self.events.poll(0) {
            match event.kind() {
                sys::RD_KAFKA_EVENT_DR => self.reports.push(event),
                sys::RD_KAFKA_EVENT_ERROR => self.note_error(&event),
                sys::RD_KAFKA_EVENT_OAUTHBEARER_TOKEN_REFRESH => {
                    self.credentials
                        .tokens
                        .iter()
                        .for_each(|tokens| super::token::renew(self.handle.clone(), tokens.clone()));
                }
                _ => {}
            }
        }
    }

    /// Whether its retries can no longer be told from new messages. Such a client is stopped.
    pub(super) fn has_lost_sequence(&self) -> bool {
        let is_stopped = self.fatal_code() == RD_KAFKA_RESP_ERR_OUT_OF_ORDER_SEQUENCE_NUMBER;
        if self.watch.has_renumbered_retry() && !is_stopped {
            // SAFETY: the client is alive, and this is not one of its threads.
            unsafe { stop_sending(self.handle.ptr()) };
        }
        self.settings.guards_sequences && (is_stopped || self.watch.has_renumbered_retry())
    }

    fn note_error(&mut self, event: &Event) {
        let text = event.error_text();
        log::debug!("{text}");
        let brief = || text.split(" (after ").next().unwrap_or_default().to_owned();
        // SAFETY: the event is alive.
        if unsafe { sys::rd_kafka_event_error_is_fatal(event.ptr()) } != 0 {
            self.health.fatal = Some(text);
            return;
        }
        match event.error() {
            RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN => self.health.outages += 1,
            RD_KAFKA_RESP_ERR__AUTHENTICATION => {
                self.health.refusal = Some(Error::new(Code::ClusterUnauthenticated, brief()))
            }
            _ => {
                self.health.last_failure = Some(brief());
                self.health.failed_broker = advertised_in(&text).or(self.health.failed_broker.take());
            }
        }
    }

    /// Grows each time that no broker could be reached.
    pub fn outages(&self) -> u64 {
        self.health.outages
    }

    /// Why the client will do no more work, if that is so.
    pub fn fatal(&self) -> Option<&str> {
        self.health.fatal.as_deref()
    }

    /// The fatal error's code, which is set before any event tells of it.
    pub(super) fn fatal_code(&self) -> RDKafkaRespErr {
        // SAFETY: the client is alive, and no text is asked for.
        unsafe { sys::rd_kafka_fatal_error(self.handle.ptr(), ptr::null_mut(), 0) }
    }

    /// A broker that the cluster has named, and that could not be reached.
    pub fn failed_broker(&self) -> Option<&Broker> {
        self.health.failed_broker.as_ref()
    }

    pub fn unreachable(&self) -> Error {
        let brokers = self.settings.properties.brokers();
        let cause = match &self.health.last_failure {
            Some(failure) => format!("cannot reach the cluster at {brokers}: {failure}"),
            None if self.health.outages > 0 => {
                format!("the cluster at {brokers} closes the connection; it may need TLS or SASL")
            }
            None => format!("the cluster at {brokers} did not answer in time"),
        };
        Error::new(Code::ClusterUnreachable, cause)
    }

    /// Makes a blocking call until it succeeds or fails for good. The call runs on its own thread,
    /// because the client names a refused connection or a wrong password only in its events.
    pub(super) fn request<T: Send + 'static>(
        &mut self,
        subject: &str,
        patience: Patience<'_>,
        call: impl Fn(&Arc<Handle>, i32) -> Result<T, RDKafkaRespErr> + Send + 'static,
    ) -> Result<T> {
        self.serve_events();
        self.health.refusal = None;
        let is_about_group = subject == self.group_subject();
        let (earlier_outages, mut knock) = (self.health.outages, None);
        let (answer, answers) = mpsc::channel();
        let (handle, until) = (self.handle.clone(), patience.until);
        let ask = move || loop {
            let left = until.saturating_duration_since(Instant::now());
            let result = call(&handle, left.as_millis().clamp(1, i32::MAX as u128) as i32);
            let again = result.as_ref().is_err_and(|error| is_passing(*error));
            if answer.send(result).is_err() || !again {
                return;
            }
            thread::sleep(REQUEST_RETRY_DELAY);
        };
        thread::Builder::new().spawn(ask).map_err(Error::no_thread)?;
        let mut last_answer = None;
        loop {
            match answers.recv_timeout(EVENT_CHECK_INTERVAL) {
                Ok(Ok(value)) => {
                    self.health.outages_at_last_answer = self.health.outages;
                    return Ok(value);
                }
                Ok(Err(error)) if !is_passing(error) => return Err(refusal(subject, error)),
                // Negative codes are the client's own, and say less than its events do.
                Ok(Err(error)) if error as i32 > 0 => last_answer = Some(error),
                _ => {}
            }
            self.serve_events();
            if let Some(refusal) =
                self.health.refusal.take().or_else(|| self.health.group_refusal.take_if(|_| is_about_group))
            {
                return Err(refusal);
            }
            // One outage may be only one of a name's addresses, such as localhost's IPv6 one, and the client
            // does not always report a second. So the addresses are also tried directly.
            if !patience.outlast_outage && self.health.outages > self.health.outages_at_last_answer {
                knock.get_or_insert_with(|| knock_on(self.settings.properties.brokers()));
            }
            let nobody_listens = knock.as_ref().is_some_and(|answer| answer.try_recv() == Ok(false));
            let refused = !patience.outlast_outage && (nobody_listens || self.health.outages >= earlier_outages + 2);
            if refused || Instant::now() >= until || (patience.cancelled)() {
                return Err(last_answer.map_or_else(
                    || self.unreachable(),
                    |error| {
                        Error::new(Code::ClusterUnreachable, format!("{subject} is not available: {}", describe(error)))
                    },
                ));
            }
        }
    }
}

/// A failure begins `HOST:PORT/ID: ` for an advertised address, and has a word in place of the id for any other.
fn advertised_in(failure: &str) -> Option<Broker> {
    let (address, id) = failure.split_once(": ")?.0.rsplit_once('/')?;
    let (host, port) = host_and_port(address)?;
    Some(Broker { id: id.parse().ok()?, host: host.to_owned(), port })
}

/// Says, in its own time, whether any of the brokers accepts a connection.
fn knock_on(brokers: &str) -> mpsc::Receiver<bool> {
    let (answer, answers) = mpsc::channel();
    let addresses: Vec<_> =
        addresses(brokers).into_iter().filter_map(host_and_port).map(|(host, port)| (host.to_owned(), port)).collect();
    let _ = thread::Builder::new()
        .spawn(move || answer.send(addresses.into_iter().any(|address| TcpStream::connect(address).is_ok())));
    answers
}
