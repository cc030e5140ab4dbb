//! Serves `/metrics`, `/healthz` and `/readyz`. It has a thread, so that a consumer that is stuck shows as such.

use std::convert::Infallible;
use std::fmt;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric, NoLabelSet, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use tokio::sync::Semaphore;

use super::status::{Publishes, State, Status};
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::settle::{LATENCY_MICROS, Tally, VERDICTS};

/// The consumer's thread waits for the cluster now and then, but never this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const MAX_CONNECTIONS: usize = 64;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

#[derive(Debug)]
struct Posted {
    status: Status,
    tally: Tally,
    at: Instant,
}

/// The consumer's latest figures.
#[derive(Clone, Debug)]
pub struct Board {
    posted: Arc<Mutex<Posted>>,
    publishes: Publishes,
}

impl Board {
    pub fn serve(addresses: &[SocketAddr], publishes: Publishes) -> Result<Self> {
        let failed = |error| Error::new(Code::MetricsAddressUnavailable, format!("cannot serve metrics: {error}"));
        let listener = TcpListener::bind(addresses)
            .and_then(|listener| listener.set_nonblocking(true).map(|()| listener))
            .map_err(failed)?;
        log::info!("metrics are at http://{}/metrics", listener.local_addr().map_err(failed)?);
        let posted = Posted { status: Status::default(), tally: Tally::default(), at: Instant::now() };
        let (board, runtime) = (Self { posted: Arc::new(Mutex::new(posted)), publishes }, super::runtime()?);
        let served = board.clone();
        super::spawn("metrics", move || drop(runtime.block_on(served.accept(listener))))?;
        Ok(board)
    }

    pub fn post(&self, status: Status, tally: Tally) {
        *self.posted() = Posted { status, tally, at: Instant::now() };
    }

    fn posted(&self) -> MutexGuard<'_, Posted> {
        self.posted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn accept(self, listener: TcpListener) -> std::io::Result<()> {
        let (listener, room) =
            (tokio::net::TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        while let Ok(seat) = room.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            };
            let board = self.clone();
            tokio::spawn(async move {
                let service =
                    service_fn(|request| std::future::ready(Ok::<_, Infallible>(board.answer(request.uri().path()))));
                // The timer ends a connection that sends no request.
                let _ = http1::Builder::new()
                    .timer(TokioTimer::new())
                    .serve_connection(TokioIo::new(stream), service)
                    .await;
                drop(seat);
            });
        }
        Ok(())
    }

    fn answer(&self, path: &str) -> Response<Full<Bytes>> {
        let (state, is_stuck) = {
            let posted = self.posted();
            (posted.status.state, posted.at.elapsed() > LONGEST_SILENCE)
        };
        let (status, content_type, body) = match path {
            "/metrics" => {
                let (mut registry, mut body) = (Registry::with_prefix("msgctl"), String::new());
                registry.register_collector(Box::new(self.clone()));
                let _ = text::encode(&mut body, &registry);
                (StatusCode::OK, "application/openmetrics-text; version=1.0.0; charset=utf-8", body)
            }
            "/healthz" | "/readyz" if is_stuck => (StatusCode::SERVICE_UNAVAILABLE, "text/plain", "stuck\n".into()),
            "/readyz" if state != State::Running => {
                (StatusCode::SERVICE_UNAVAILABLE, "text/plain", state.name() + "\n")
            }
            "/healthz" | "/readyz" => (StatusCode::OK, "text/plain", "ok\n".into()),
            _ => (StatusCode::NOT_FOUND, "text/plain", "try /metrics, /healthz or /readyz\n".into()),
        };
        let response = Response::builder().status(status).header("content-type", content_type);
        response.body(body.into()).unwrap_or_default()
    }
}

type Labels = Vec<(&'static str, String)>;

fn family<M: EncodeMetric>(
    encoder: &mut DescriptorEncoder<'_>,
    (name, help, kind): (&str, &str, MetricType),
    samples: impl IntoIterator<Item = (Labels, M)>,
) -> fmt::Result {
    let mut family = encoder.encode_descriptor(name, help, None, kind)?;
    samples.into_iter().try_for_each(|(labels, sample)| sample.encode(family.encode_family(&labels)?))
}

impl Collector for Board {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let Posted { status, tally, .. } = &*self.posted();
        let (encoder, counter) = (&mut encoder, MetricType::Counter);
        let publishes = self.publishes.counts().into_iter().map(|((outcome, code), count)| {
            (vec![("outcome", outcome.into()), ("code", code.map_or("", Code::name).into())], ConstCounter::new(count))
        });
        family(encoder, ("publishes", "Outputs, retries and dead letters that were published", counter), publishes)?;
        let by = |label, (value, count): (&str, u64)| (vec![(label, value.to_owned())], ConstCounter::new(count));
        let verdicts = VERDICTS.into_iter().zip(tally.verdicts).map(|each| by("verdict", each));
        family(encoder, ("deliveries", "Deliveries that ended; a batch is one", counter), verdicts)?;
        let Tally { acknowledged, discarded, dead_lettered, quarantined, .. } = *tally;
        let settled = [
            ("acknowledged", acknowledged),
            ("discarded", discarded),
            ("dead-lettered", dead_lettered),
            ("quarantined", quarantined),
        ];
        family(
            encoder,
            ("messages_settled", "Messages that were settled", counter),
            settled.map(|each| by("as", each)),
        )?;
        let lags = status.partitions.iter().filter_map(|each| {
            Some((
                vec![("topic", each.topic.clone()), ("partition", each.partition.to_string())],
                ConstGauge::new(each.lag?),
            ))
        });
        family(encoder, ("lag", "Offsets from the watermark to the partition's end", MetricType::Gauge), lags)?;

        for (name, help, count) in [
            ("stale_settlements", "Results that came after their partition was given up", tally.stale),
            ("failed_commits", "Commits and transactions that failed", status.failed_commits),
            ("duplicate_settlements", "Second replies to a delivery, and replies to none", status.duplicate_replies),
        ] {
            ConstCounter::new(count).encode(encoder.encode_descriptor(name, help, None, counter)?)?;
        }
        for (name, help, value) in [
            ("in_flight", "Deliveries that a handler has", status.in_flight),
            ("assigned_partitions", "Partitions that this member holds", status.partitions.len()),
            (
                "paused_partitions",
                "Partitions held back by an operator or by backpressure",
                status.partitions.iter().filter(|each| each.paused).count(),
            ),
            (
                "parked_partitions",
                "Partitions stopped at a message with nowhere to go",
                status.partitions.iter().filter(|each| each.parked).count(),
            ),
            ("breaker_open", "1 while the breaker is open", status.breaker_open.into()),
            ("client_generation", "The generation of the consumer's credentials", status.generation as usize),
        ] {
            ConstGauge::new(value as i64).encode(encoder.encode_descriptor(name, help, None, MetricType::Gauge)?)?;
        }
        let bounds = LATENCY_MICROS.iter().map(|micros| *micros as f64 / 1e6).chain([f64::INFINITY]);
        let mut latency = encoder.encode_descriptor(
            "handler_duration_seconds",
            "From a delivery to its verdict",
            None,
            MetricType::Histogram,
        )?;
        let (sum, count) = (tally.latency_micros as f64 / 1e6, tally.latencies.iter().sum());
        latency.encode_histogram::<NoLabelSet>(sum, count, &Vec::from_iter(bounds.zip(tally.latencies)), None)
    }
}
