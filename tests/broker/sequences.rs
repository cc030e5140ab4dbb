//! A broker refuses one write of a partition, and may take the next.

use serde_json::json;

use crate::kafka::{SHARED, Topic, topic};
use crate::relay::{LOST_ANSWER, MOVING_LEADER};
use crate::support::{Running, wait_until};

/// Makes a request of each message, as large values do.
const SINGLY: &str = "-X batch.num.messages=1";

fn publish(topic: &Topic<'_>, flags: &str) -> String {
    let Topic { name, .. } = topic;
    format!("publish -b {} -t {name} -X client.id={MOVING_LEADER}{name} -o json {flags}", SHARED.relay)
}

/// Has written `0` and `1` to the partitions of those numbers.
fn start_known(topic: &Topic<'_>, flags: &str) -> Running {
    let mut publisher = topic.start(&publish(topic, &format!("--input jsonl --keep-partition {flags}")));
    publisher.send(lines(&[(0, "0"), (1, "1")]));
    wait_until("two receipts", || publisher.stdout().lines().count() == 2);
    publisher
}

fn lines(messages: &[(i32, &str)]) -> String {
    let records =
        messages.iter().map(|(partition, value)| json!({ "partition": partition, "key": value, "value": value }));
    records.map(|record| format!("{record}\n")).collect()
}

fn values_in(topic: &Topic<'_>, partition: i32) -> Vec<String> {
    topic.stored().iter().filter(|record| record.partition == partition).map(|record| record.text()).collect()
}

#[test]
fn a_refused_first_write_is_not_overtaken() {
    for flags in ["", "-k key", "--atomic"] {
        let topic = topic(1);
        let ran =
            topic.sandbox.feed(&publish(&topic, &format!("{SINGLY} {flags}")), "doomed\nsecond\nthird\n").exits(0);
        assert_eq!(topic.values(), ["doomed", "second", "third"], "{flags}");
        assert_eq!(ran.column("offset"), ["0", "1", "2"], "{flags}");
    }
}

#[test]
fn a_write_that_is_overtaken_is_never_confirmed() {
    let topic = topic(2);
    // Only the client knows that this partitioner puts `d` and `a` apart.
    let flags = format!("{SINGLY} -X partitioner=consistent -K = --unconfirmed saved");
    let ran = topic.sandbox.feed(&publish(&topic, &flags), "d=first\na=doomed\na=third\n").exits(4);
    assert_eq!(ran.column("outcome"), ["confirmed", "ambiguous", "confirmed"]);
    assert_eq!((values_in(&topic, 0), values_in(&topic, 1)), (vec!["first".into()], vec!["third".into()]));
    topic.run("reconcile saved --republish --late-writes 100ms -X partitioner=consistent").exits(0);
    assert_eq!(values_in(&topic, 1), ["third", "doomed"]);
}

#[test]
fn a_slow_stream_outlasts_moving_leaders_and_doubles_nothing() {
    let topic = topic(2);
    let mut publisher = start_known(&topic, "--rate 30");
    publisher.send(lines(&[(1, "doomed"), (1, "behind"), (0, "disowned")]));
    publisher.finish().exits(0);
    assert_eq!(values_in(&topic, 0), ["0", "disowned"]);
    assert_eq!(values_in(&topic, 1), ["1", "doomed", "behind"]);
}

#[test]
fn a_client_that_loses_its_sequence_is_stopped_before_it_doubles_a_message() {
    let topic = topic(2);
    // With no wait before a retry, only a stop on the client's own thread comes in time.
    let mut publisher = start_known(&topic, &format!("{SINGLY} -X retry.backoff.ms=1 --unconfirmed saved"));
    publisher.send(lines(&[(0, "doomed"), (0, "behind"), (1, "disowned")]));
    publisher.finish().exits(4).says("out of sequence");
    topic.run("reconcile saved --republish --late-writes 2s").exits(0);
    assert_eq!(values_in(&topic, 0), ["0", "doomed", "behind"]);
    assert_eq!(values_in(&topic, 1), ["1", "disowned"]);
}

#[test]
fn a_refusal_in_one_partition_does_not_double_a_retry_in_another() {
    // Such a topic refuses a message with no key.
    let topic = SHARED.topic(2, &[("cleanup.policy", "compact")]);
    let mut publisher = start_known(&topic, "-X retry.backoff.ms=3000 -X retry.backoff.max.ms=3000");
    publisher.send(format!("{}{}\n", lines(&[(0, "disowned")]), json!({ "partition": 1, "value": "keyless" })));
    let ran = publisher.finish();
    assert_eq!(values_in(&topic, 0), ["0", "disowned"]);
    assert_ne!(ran.column("outcome")[2], "rejected");
}

#[test]
fn a_keyless_message_that_went_ahead_of_earlier_ones_is_found() {
    let topic = topic(2);
    let mut publisher = topic.start(&publish(&topic, &format!("{SINGLY} --input jsonl --unconfirmed saved")));
    let keyed = ["a", "d"].map(|key| format!("{}\n", json!({ "key": key, "value": "keyed" }))).concat();
    publisher.send(&keyed);
    wait_until("two receipts", || publisher.stdout().lines().count() == 2);
    assert_eq!(values_in(&topic, 0), values_in(&topic, 1));
    publisher.send(format!("{keyed}{}\n", json!({ "value": "disowned" })));
    publisher.finish();
    topic.run("reconcile saved --republish --late-writes 1s").exits(0);
    assert_eq!(topic.values().iter().filter(|value| *value == "disowned").count(), 1);
}

#[test]
fn a_slow_reader_of_receipts_costs_no_held_message_its_deadline() {
    let topic = topic(20);
    topic.sandbox.write("input", (0..4000).map(|number| format!("{number}=v\n")).collect::<String>());
    let publish = format!("msgctl publish {} -K = --from input --rate 4000 --deadline 5s -o json", topic.flags());
    let ran = topic.sandbox.shell(&format!("{publish} | {{ sleep 7; grep -c confirmed; }}"));
    assert_eq!(ran.exits(0).stdout, "4000\n");
}

#[test]
fn a_held_message_does_not_linger_a_second_time() {
    let topic = topic(1);
    let mut publisher = topic.start_publish("--deadline 7s -X linger.ms=4000 -o json");
    publisher.send("first\nsecond\n");
    wait_until("two receipts", || publisher.stdout().lines().count() == 2);
    publisher.finish().exits(0);
}

#[test]
fn a_message_that_waits_behind_a_silent_one_is_rejected_and_never_sent() {
    let topic = topic(1);
    let ran = topic.sandbox.feed(&topic.publish_with(LOST_ANSWER), "doomed\nsecond\n").exits(4);
    assert_eq!(ran.column("evidence"), ["transmitted", "not-transmitted"]);
    assert_eq!(topic.values(), ["doomed"]);
}
