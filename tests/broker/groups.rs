use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::kafka::{Stored, numbers, topic};
use crate::support::wait_until;

const QUICK_GROUP: &str = "-X heartbeat.interval.ms=100 -X session.timeout.ms=3000";

#[test]
fn members_that_come_and_go_gracefully_lose_and_repeat_nothing() {
    let topic = topic(4);
    let flags = |member: &str| format!("{QUICK_GROUP} --concurrency 4 --handler 'echo $(cat) >> log; touch {member}'");
    let mut published = 0;
    let mut publish_until = |member: &str| {
        wait_until(member, || {
            topic.put((published..published + 100).map(|number| Stored::new(number % 4, "k", number)));
            published += 100;
            topic.sandbox.path(member).exists()
        });
    };
    let first = topic.start_consume(&flags("first"));
    publish_until("first");
    let second = topic.start_consume(&flags("second"));
    publish_until("second");
    first.stop(Signal::TERM).exits(0).says("gave up 2 partitions");
    wait_until("everything", || topic.committed().iter().sum::<i64>() == i64::from(published));
    second.stop(Signal::TERM).exits(0);
    let handled = topic.sandbox.lines("log");
    assert_eq!(
        (handled.len(), BTreeSet::from_iter(handled)),
        (published as usize, BTreeSet::from_iter(numbers(0..published as usize)))
    );
}

#[test]
fn a_partition_that_is_revoked_while_its_message_waits_for_a_retry_goes_to_the_new_owner() {
    let topic = topic(2);
    topic.put([Stored::new(0, "k", "a"), Stored::new(1, "k", "b")]);
    let failing =
        format!("consume {} -g {} {QUICK_GROUP} --retry-initial 24h --handler false", topic.flags(), topic.name);
    let first = topic.sandbox.start(&failing);
    first.wait_to_say("partition 0, offset 0, attempt 1");
    first.wait_to_say("partition 1, offset 0, attempt 1");
    assert_eq!(topic.consume(&format!("{QUICK_GROUP} --max-messages 1 --handler cat")).exits(0).stdout.len(), 1);
    first.stop(Signal::TERM).exits(0).says("gave up 1 partition");
    assert_eq!(BTreeSet::from_iter(topic.committed()), [-1, 1].into());
}

#[test]
fn a_delivery_that_outlasts_the_hand_over_is_killed_and_counted_as_stale() {
    // The lock is free again once the old owner's handler for that partition is dead.
    let hold = r#"flock "lock-$p" sh -c "echo began $p >&2; until [ -e go ]; do sleep 0.01; done""#;
    let worker = format!(
        r#"while read -r line; do p=$(jq .partition <<< "$line"); {hold}; jq -c '{{delivery, result: "ack"}}' <<< "$line"; done"#
    );
    for (script, mode) in [(format!("p=$MSGCTL_PARTITION; {hold}"), ""), (worker, "--mode worker --workers 2")] {
        let topic = topic(2);
        topic.put([Stored::new(0, "k", "a"), Stored::new(1, "k", "b")]);
        let first = topic.start_consume(&format!(
            "{QUICK_GROUP} --concurrency 2 --drain-timeout 2s {mode} {}",
            topic.handler(&script)
        ));
        first.wait_to_say("began 0");
        first.wait_to_say("began 1");
        topic
            .consume(&format!("{QUICK_GROUP} --max-messages 1 --handler 'flock lock-$MSGCTL_PARTITION true'"))
            .exits(0);
        topic.sandbox.write("go", "");
        first.stop(Signal::TERM).exits(0).says("1 acknowledged, 1 stale");
        assert_eq!(topic.committed(), [1, 1]);
    }
}

#[test]
fn a_run_to_the_end_succeeds_only_when_the_whole_group_has_reached_it() {
    let topic = topic(2);
    topic.put([Stored::new(0, "k", "a"), Stored::new(1, "k", "b")]);
    let stuck = topic.start_consume(&format!("{QUICK_GROUP} --retry-max 100ms --handler 'exit 75'"));
    stuck.wait_to_say("HANDLER_UNAVAILABLE");
    topic.consume(&format!("{QUICK_GROUP} -e --print --timeout 3s")).exits(6).says("GROUP_UNFINISHED");

    let heir = topic.start_consume(&format!("{QUICK_GROUP} -e --print"));
    heir.wait_to_say("consuming 1 partition");
    stuck.stop(Signal::KILL);
    heir.wait().exits(0);
    assert_eq!(topic.committed(), [1, 1]);
}

#[test]
fn a_handler_slower_than_the_poll_interval_keeps_its_place_in_the_group() {
    let topic = topic(1);
    topic.put_values(0..2);
    let flags = "-X session.timeout.ms=2000 -X heartbeat.interval.ms=100 -X max.poll.interval.ms=2000";
    let handler = topic.handler(r#"n=$(cat); [ "$n" != 0 ] || sleep 6; echo "$n""#);
    assert_eq!(topic.consume(&format!("-e {flags} {handler}")).exits(0).never_says("lost").lines(), ["0", "1"]);
}

#[test]
fn properties_that_other_clients_need_work_too() {
    for property in [
        "partition.assignment.strategy=range",
        "group.protocol=consumer",
        "message.max.bytes=5000000",
        "fetch.max.bytes=50000",
    ] {
        let topic = topic(2);
        topic.put((0..10).map(|number| Stored::new(number % 2, "k", number)));
        assert_eq!(topic.consume(&format!("-e --print -X {property}")).exits(0).lines().len(), 10);
        assert_eq!(topic.committed(), [5, 5]);
    }
}
