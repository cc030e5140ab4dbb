//! Metrics, `control` and the live line, on the running binary.

use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use crate::kafka::{Stored, topic};
use crate::support::{free_port, json_lines, wait_until};

struct Endpoint(u16);

impl Endpoint {
    fn get(&self, path: &str) -> (u16, String) {
        let client = reqwest::blocking::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let response = client.get(format!("http://127.0.0.1:{}{path}", self.0)).send();
        response.map_or((0, String::new()), |response| (response.status().as_u16(), response.text().unwrap()))
    }

    #[track_caller]
    fn shows(&self, series: &str, value: impl ToString) {
        let line = format!("msgctl_{series} {}", value.to_string());
        wait_until(&line, || self.get("/metrics").1.lines().any(|found| found == line));
    }

    #[track_caller]
    fn is(&self, status: u16, word: &str) {
        wait_until(word, || self.get("/readyz") == (status, format!("{word}\n")));
        assert_eq!(self.get("/healthz").0, 200);
    }
}

/// Does what each value says, and answers `twice` twice.
const WORKER: &str = r#"jq -c --unbuffered '{delivery, after: 0.01} as $to | .value |
    if . == "hunter2-twice" then $to + {result: "ack"} | ., . elif . == "silent" then empty else $to + {result: .} end'"#;

#[test]
fn every_metric_moves() {
    let (topic, dead, endpoint) =
        (topic(1), crate::kafka::SHARED.topic(1, &[("max.message.bytes", "2000")]), Endpoint(free_port()));
    let flags =
        format!("--metrics 127.0.0.1:{} --dead-letter {} --max-attempts 2 --mode worker", endpoint.0, dead.name);
    let consumer = topic.start_consume(&format!("{flags} {}", topic.handler(WORKER)));
    endpoint.is(200, "ok");
    for series in [
        "stale_settlements_total",
        "duplicate_settlements_total",
        "in_flight",
        "paused_partitions",
        "parked_partitions",
        "breaker_open",
    ] {
        endpoint.shows(series, 0);
    }
    endpoint.shows("client_generation", 1);
    topic.put_values(["ack", "discard", "dead-letter", "hunter2-twice", "retry", "ack"]);
    for (series, value) in [
        (r#"deliveries_total{verdict="ack"}"#, 3),
        (r#"deliveries_total{verdict="discard"}"#, 1),
        (r#"deliveries_total{verdict="dead-letter"}"#, 1),
        (r#"deliveries_total{verdict="retry"}"#, 2),
        (r#"messages_settled_total{as="dead-lettered"}"#, 2),
        (r#"publishes_total{outcome="confirmed",code=""}"#, 2),
        (r#"handler_duration_seconds_bucket{le="+Inf"}"#, 7),
        ("duplicate_settlements_total", 1),
    ] {
        endpoint.shows(series, value);
    }
    consumer.signal(Signal::HUP);
    endpoint.shows("client_generation", 2);

    topic.put([Stored::new(0, &"k".repeat(3000), "dead-letter"), Stored::new(0, "k", "ack")]);
    endpoint.shows(r#"publishes_total{outcome="rejected",code="PUBLISH_TOO_LARGE"}"#, 1);
    endpoint.shows("parked_partitions", 1);
    endpoint.shows(&format!(r#"lag{{topic="{}",partition="0"}}"#, topic.name), 2);
    topic.sandbox.run("control pause").exits(0);
    assert_eq!(endpoint.get("/readyz"), (503, "paused\n".into()));
    endpoint.shows("paused_partitions", 1);
    assert!(!endpoint.get("/metrics").1.contains("hunter2"));
    topic
        .run(&format!("consume -t @ -g other --print --metrics 127.0.0.1:{}", endpoint.0))
        .exits(2)
        .says("METRICS_ADDRESS_UNAVAILABLE");
    consumer.stop(Signal::TERM).exits(0);
}

#[test]
fn an_open_breaker_is_unready_and_a_late_result_is_counted() {
    let (topic, dead, endpoint) = (topic(1), topic(1), Endpoint(free_port()));
    let flags =
        format!("--metrics 127.0.0.1:{} --dead-letter {} --max-attempts 1 --ordering none", endpoint.0, dead.name);
    let quick = "-X heartbeat.interval.ms=100 -X session.timeout.ms=1000 --retry-max 20ms";
    let consumer = topic.start_consume(&format!("{flags} {quick} --mode worker {}", topic.handler(WORKER)));
    topic.put_values(["retry"; 10]);
    endpoint.shows("breaker_open", 1);
    endpoint.is(503, "breaker-open");
    topic.put_values(["ack", "silent"]);
    endpoint.is(200, "ok");
    endpoint.shows("in_flight", 1);
    consumer.signal(Signal::STOP);
    wait_until("its session to expire", || topic.run("groups describe @ -o json").json()[0]["state"] == "Empty");
    consumer.signal(Signal::CONT);
    endpoint.shows("stale_settlements_total", 1);
}

#[test]
fn a_pause_answers_once_it_holds_and_status_says_why_a_message_waits() {
    let topic = topic(1);
    topic.put_values(["slow", "down", "last"]);
    topic.sandbox.run("control status").exits(1).says("CONSUMER_NOT_RUNNING");
    let handler = topic
        .handler("v=$(cat); touch $v; until [ -e go ]; do sleep 0.01; done; [ $v != down ] || [ -e up ] || exit 75");
    let consumer = topic.start_consume(&format!("--retry-max 50ms --log-format json {handler}"));
    let status = || topic.sandbox.run("control status -o json").exits(0).json().remove(0)["consumers"][0].take();
    wait_until("the first", || topic.sandbox.path("slow").exists());
    assert_eq!((&status()["oldest_unsettled"]["reason"], &status()["lag"]), (&"the handler has it".into(), &3.into()));
    assert_eq!(
        topic.sandbox.path("home/.local/state/msgctl/control").metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );

    let pause = topic.sandbox.start(&format!("control pause -g {}", topic.name));
    wait_until("the request", || status()["state"] == "paused");
    assert_eq!(pause.stdout(), "");
    topic.sandbox.write("go", "");
    pause.finish().exits(0).prints("paused");
    assert!(topic.committed() == [1] && !topic.sandbox.path("down").exists());
    topic.sandbox.run("control status").exits(0).prints("offset 1 ").prints("deliveries are paused");

    let other = topic.start("consume -t @ -g other --print");
    other.wait_to_say("last");
    topic.sandbox.run("control resume").exits(2).says("CONSUMER_AMBIGUOUS");
    other.stop(Signal::KILL);
    topic.sandbox.run("control resume").exits(0).prints("running");
    wait_until("the reason", || {
        status()["oldest_unsettled"]["reason"] == "it waits to be tried again after HANDLER_UNAVAILABLE"
    });
    topic.sandbox.write("up", "");
    wait_until("the end", || topic.committed() == [3]);
    assert!(
        json_lines(&consumer.stop(Signal::TERM).exits(0).stderr)
            .iter()
            .all(|line| line["level"].is_string() && line["time"].is_string())
    );
    assert_eq!(topic.sandbox.path("home/.local/state/msgctl/control").read_dir().unwrap().count(), 0);
}

#[test]
fn a_terminal_shows_a_live_line() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(["ack", "retry", "silent"]);
    let flags = format!(
        "--dead-letter {} --max-attempts 2 --drain-timeout 10ms --mode worker {}",
        dead.name,
        topic.handler(WORKER)
    );
    let mut consumer =
        topic.sandbox.start_on_terminal(&format!("consume {} -g g{} {flags}", topic.flags(), topic.name));
    consumer.wait_to_say("/s  lag 1  1 retried  1 dead");
    consumer.send("\x03");
    consumer.wait();
}
