//! What is finished above the watermark, in the commit's metadata.

use rustix::process::Signal;

use crate::kafka::{Broker, Stored, Topic, numbers, topic};
use crate::outputs::jq_worker;
use crate::support::wait_until;

/// Leaves every message with the key `stuck` unsettled and the others handled, and ends gracefully.
fn handle_all_but_stuck(topic: &Topic<'_>, count: usize) {
    topic.put((0..count).map(|n| Stored::new(0, if n % 2 == 0 { "stuck" } else { "free" }, n)));
    let worker =
        jq_worker(r#"{delivery, result: (if .key == "stuck" then "unavailable" else "ack" end), after: "1h"}"#);
    let consumer = topic.start_consume(&format!("--ordering key {worker}"));
    let settled = || {
        topic.sandbox.run("control status -o json").json().pop().map(|status| status["consumers"][0]["settled"].clone())
    };
    wait_until("the free ones", || settled() == Some((count / 2).into()));
    consumer.stop(Signal::TERM).exits(0);
    assert_eq!(topic.committed(), [0]);
}

fn rest(topic: &Topic<'_>) -> Vec<String> {
    topic.consume("-e --print").exits(0).lines().into_iter().map(str::to_owned).collect()
}

#[test]
fn a_restart_repeats_nothing_however_scattered() {
    let topic = topic(1);
    handle_all_but_stuck(&topic, 20_000);
    // A run in between must hand on what it has inherited.
    topic.consume("--max-messages 1 --print").exits(0).prints("0\n");
    assert_eq!(rest(&topic), numbers(0..20_000).into_iter().step_by(2).skip(1).collect::<Vec<_>>());
    assert_eq!(topic.committed(), [20_000]);
}

#[test]
fn a_reset_delivers_everything_from_its_offset_even_if_that_stays() {
    for (target, first) in [("--to-earliest", 0), ("--to-offset 3", 3)] {
        let topic = topic(1);
        handle_all_but_stuck(&topic, 10);
        topic
            .run(&format!("offsets reset -t @ -g @ {target} --approve"))
            .exits(0)
            .prints("processed again")
            .says("applied");
        assert_eq!(rest(&topic), numbers(first..10));
    }
}

#[test]
fn another_clients_text_or_an_entry_for_another_offset_is_ignored() {
    for metadata in ["its own ünicode text", "msgctl:1:0:rAQI"] {
        let topic = topic(1);
        topic.put_values(0..5);
        topic.commit_with(1, metadata);
        assert_eq!(rest(&topic), numbers(1..5));
    }
}

#[test]
fn a_broker_with_a_low_limit_still_gets_its_commits() {
    let broker = Broker::with_settings("offset.metadata.max.bytes=100");
    let topic = broker.topic(1, &[]);
    handle_all_but_stuck(&topic, 2000);
    let rest = rest(&topic);
    assert!((1000..2000).contains(&rest.len()) && numbers(0..2000).iter().step_by(2).all(|stuck| rest.contains(stuck)));
}
