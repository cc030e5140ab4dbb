use std::collections::{BTreeMap, BTreeSet};

use rustix::process::Signal;

use crate::kafka::{Stored, numbers, topic};
use crate::support::wait_until;

#[test]
fn each_ordering_keeps_its_units_apart_and_runs_the_others_together() {
    for (ordering, partitions, units) in [("none", 2, 8), ("key", 2, 6), ("partition", 2, 2), ("destination", 1, 1)] {
        let topic = topic(partitions);
        let key = |number: i32| (number % 6 > 1).then(|| format!("k{}", number % 6).into());
        topic.put((0..48).map(|number| Stored { key: key(number), ..Stored::new(number % partitions, "", number) }));
        // Nothing ends until as many have begun as the ordering allows. Every fifth fails once.
        let handler = topic.handler(&format!(
            r#"n=$(cat); echo "begin $n" >> log
            until [ "$(grep -c begin log)" -ge {units} ]; do sleep 0.01; done
            if [ $((n % 5)) = 0 ] && [ "$MSGCTL_ATTEMPT" = 1 ]; then echo "fail $n" >> log; exit 1; fi
            echo "end $n" >> log"#
        ));
        topic
            .consume(&format!("-e --ordering {ordering} --concurrency 8 {handler}"))
            .exits(0)
            .says("48 acknowledged, 10 retried");

        let (mut running, mut most, mut holders, mut last_ended) = (0, 0, BTreeMap::new(), BTreeMap::new());
        for line in topic.sandbox.lines("log") {
            let (event, number) = line.split_once(' ').unwrap();
            let number: i32 = number.parse().unwrap();
            let unit = match ordering {
                "none" => number,
                "key" => number % 6,
                _ => number % partitions,
            };
            running += if event == "begin" { 1 } else { -1 };
            most = most.max(running);
            assert_eq!(*holders.entry(unit).or_insert(number), number, "{ordering}: {line}");
            if event == "end" {
                holders.remove(&unit);
                assert!(last_ended.insert(unit, number) < Some(number), "{ordering}: {line}");
            }
        }
        assert_eq!((most, topic.committed().iter().sum::<i64>()), (units, 48), "{ordering}");
    }
}

#[test]
fn one_order_over_several_partitions_is_refused() {
    let topic = topic(2);
    topic.consume("-e --ordering destination --handler true").exits(2).says("ORDERING_NEEDS_ONE_PARTITION");
    topic.consume("-e --ordering destination --print").exits(2).says("ORDERING_NEEDS_ONE_PARTITION");
    topic.publish("--ordering destination", "a").exits(3).says("ORDERING_NEEDS_ONE_PARTITION");
}

#[test]
fn a_closed_stdout_is_not_blamed_on_the_messages() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..5000);
    let flags = format!("{} -g g -e --max-attempts 1 --dead-letter {} --handler 'cat; echo'", topic.flags(), dead.name);
    topic.sandbox.shell(&format!("msgctl consume {flags} | head -n 1")).exits(1).says("OUTPUT_FAILED");
    assert_eq!(dead.stored(), []);
}

#[test]
fn a_handler_gets_the_record_as_data_and_never_as_a_command() {
    let topic = topic(1);
    let headers = vec![("msg.id".into(), Some(b"the-id".into())), ("msg.retry.attempt".into(), Some(b"3".into()))];
    let long_header = vec![("long".into(), Some(vec![b'h'; 200_000]))];
    topic.put([
        Stored { headers, ..Stored::new(0, "$(touch pwned); `touch pwned`", "x".repeat(300_000)) },
        Stored { key: Some(b"a\0\xff".into()), value: None, headers: long_header, ..Stored::default() },
    ]);
    let handler = topic.handler(
        r#"cat > "value-$MSGCTL_OFFSET"; env | grep ^MSGCTL_ | sort > "env-$MSGCTL_OFFSET"
        [ -z "$MSGCTL_KEY_FILE" ] || { cp "$MSGCTL_KEY_FILE" key; cp "$MSGCTL_HEADERS_FILE" headers; echo "$MSGCTL_KEY_FILE" > path; }"#,
    );
    topic.consume(&format!("-e {handler}")).exits(0);
    let (sandbox, timestamp) = (&topic.sandbox, topic.stored()[0].timestamp);
    let expected = [
        "MSGCTL_ATTEMPT=3",
        r#"MSGCTL_HEADERS=[{"key":"msg.id","value":"the-id"},{"key":"msg.retry.attempt","value":"3"}]"#,
        "MSGCTL_KEY=$(touch pwned); `touch pwned`",
        "MSGCTL_MESSAGE_ID=the-id",
        "MSGCTL_OFFSET=0",
        "MSGCTL_PARTITION=0",
        &format!("MSGCTL_TIMESTAMP={timestamp}"),
        &format!("MSGCTL_TOPIC={}", topic.name),
    ];
    assert_eq!(sandbox.lines("env-0"), expected);
    assert!(sandbox.read("value-0").len() == 300_000 && !sandbox.path("pwned").exists());
    assert!(sandbox.read("env-1").contains("MSGCTL_TOMBSTONE=1") && !sandbox.read("env-1").contains("MSGCTL_KEY="));
    assert_eq!(std::fs::read(sandbox.path("key")).unwrap(), b"a\0\xff");
    assert!(sandbox.read("headers").len() > 200_000 && !std::path::Path::new(sandbox.read("path").trim()).exists());
}

#[test]
fn a_limit_handles_and_commits_exactly_that_many() {
    let topic = topic(1);
    topic.put_values(0..10);
    assert_eq!(
        topic.consume("--max-messages 1 --concurrency 8 --ordering none --handler 'cat; echo'").exits(0).lines(),
        ["0"]
    );
    assert_eq!(topic.committed(), [1]);
    assert_eq!(topic.consume("--max-messages 3 --print").exits(0).lines(), ["1", "2", "3"]);
    assert_eq!(topic.consume("--max-messages 100 -e --print").exits(0).lines(), numbers(4..10));
    assert_eq!(topic.consume("-e --print").exits(0).stdout, "");
}

#[test]
fn the_end_is_the_end_at_launch() {
    let topic = topic(1);
    topic.put_values(0..3);
    topic.consume(&format!("-e --handler 'msgctl publish {} --value more'", topic.flags())).exits(0);
    assert_eq!((topic.committed(), topic.end()), (vec![3], 6));
}

#[test]
fn a_new_group_at_latest_keeps_its_place_even_if_it_handles_nothing() {
    let topic = topic(1);
    topic.put_values(["old"]);
    assert_eq!(topic.consume("--start latest -e --print").exits(0).stdout, "");
    topic.put_values(["new"]);
    assert_eq!(topic.consume("--start latest -e --print").exits(0).lines(), ["new"]);
}

#[test]
fn an_offset_that_the_log_no_longer_holds_is_an_error_that_names_the_gap() {
    let topic = topic(1);
    topic.put_values(0..10);
    topic.delete_before(6);
    for (offset, gap) in [(2, "offsets 2 to 5 are gone"), (50, "the log ends at 10")] {
        topic.commit(offset);
        assert_eq!(topic.consume("-e --print").exits(1).says("OFFSET_OUT_OF_RANGE").says(gap).stdout, "");
        assert_eq!(topic.committed(), [offset]);
    }
}

#[test]
fn a_handler_that_cannot_start_stops_the_run_and_costs_no_message() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..3);
    topic.sandbox.write("not-executable", "exit 0");
    for handler in [
        "no-such-command",
        "./not-executable",
        "'cat | no-such-command'",
        "no-such-command --mode worker",
        "'exit 1' --mode worker",
    ] {
        topic
            .consume(&format!("--max-attempts 1 --dead-letter {} --handler {handler}", dead.name))
            .exits(2)
            .says("HANDLER_CANNOT_START");
    }
    assert_eq!((topic.committed(), dead.stored()), (vec![-1], vec![]));
}

#[test]
fn the_reason_for_a_crash_is_its_error_and_not_its_stack_trace() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values([
        "node -e 'throw new Error(\"no price\")'",
        "python3 -c 'raise KeyError(7)'",
        "printf 'a\\n  b' >&2; false",
    ]);
    topic.consume(&format!("-e --max-attempts 1 --dead-letter {} --handler sh", dead.name)).exits(0);
    let reasons: Vec<_> = dead.stored().iter().map(|letter| letter.header("msg.dlq.reason")).collect();
    assert_eq!(reasons, ["Error: no price", "KeyError: 7", "  b"]);
}

#[test]
fn a_handler_that_is_down_spends_no_attempt_and_a_discard_settles() {
    let topic = topic(1);
    topic.put_values(["a"]);
    let handler = topic.handler(r#"echo "$MSGCTL_ATTEMPT" >> log; [ "$(wc -l < log)" = 4 ] && exit 9; exit 75"#);
    topic.consume(&format!("-e --max-attempts 1 --discard-exit-code 9 {handler}")).exits(0).says("1 discarded");
    assert_eq!((topic.sandbox.lines("log"), topic.committed()), (vec!["1".to_owned(); 4], vec![1]));
}

#[test]
fn a_handler_that_times_out_is_killed_with_its_children_before_the_retry() {
    let topic = topic(1);
    topic.put_values(["a"]);
    // The child holds the lock for as long as it lives.
    let handler = topic
        .handler(r#"if [ "$MSGCTL_ATTEMPT" = 1 ]; then flock lock sleep 600 & wait; fi; flock --wait 0.5 lock true"#);
    topic
        .consume(&format!("-e --handler-timeout 1s --max-attempts 2 {handler}"))
        .exits(0)
        .says("HANDLER_TIMED_OUT")
        .says("1 acknowledged");
}

#[test]
fn a_signal_drains_and_commits_everything_that_was_handled() {
    let topic = topic(1);
    // The first key holds the watermark back while the others run ahead.
    topic.put((0..20_000).map(|number| Stored::new(0, &(if number < 3 { 0 } else { number }).to_string(), number)));
    let handler = topic.handler(r#"n=$(cat); [ "$n" != 0 ] || until [ -e go ]; do sleep 0.01; done; echo "$n" >> log"#);
    let consumer = topic.start_consume(&format!("--ordering key --concurrency 4 {handler}"));
    wait_until("some progress", || topic.sandbox.lines("log").len() > 20);
    assert!(topic.committed()[0] <= 0);
    consumer.signal(Signal::INT);
    consumer.wait_to_say("draining");
    topic.sandbox.write("go", "");
    consumer.wait().exits(0);
    let mut handled = topic.sandbox.lines("log");
    handled.sort_by_key(|number| number.parse::<u32>().unwrap());
    assert!(handled.len() < 20_000 && handled == numbers(0..topic.committed()[0] as usize));
}

#[test]
fn a_drain_that_is_cut_short_says_so_kills_the_handler_and_commits_nothing_past_it() {
    for (drain_timeout, signals) in [("200ms", 1), ("1h", 2)] {
        let topic = topic(1);
        topic.put_values(0..3);
        let handler = topic.handler(r#"[ "$(cat)" = 0 ] || flock lock sh -c 'echo stuck; sleep 600'"#);
        let consumer = topic.start_consume(&format!("--drain-timeout {drain_timeout} {handler}"));
        consumer.wait_to_say("stuck");
        wait_until("the first commit", || topic.committed() == [1]);
        consumer.signal(Signal::TERM);
        consumer.wait_to_say("draining");
        if signals == 2 { consumer.stop(Signal::TERM) } else { consumer.wait() }.exits(6).says("DRAIN_INCOMPLETE");
        topic.sandbox.shell("flock --wait 60 lock true").exits(0);
        assert_eq!(topic.committed(), [1]);
    }
}

#[test]
fn after_kill_9_a_restart_leaves_no_message_unhandled() {
    let topic = topic(3);
    topic.put((0..900).map(|number| Stored::new(number % 3, &(number % 60).to_string(), number)));
    let handler = topic.handler(r#"n=$(cat); [ "$n" != 100 ] || until [ -e go ]; do sleep 0.01; [ -e "/proc/$PPID" ] || exit 1; done; echo "$n" >> log"#);
    let flags =
        format!("--ordering key --concurrency 8 -X session.timeout.ms=2000 -X heartbeat.interval.ms=200 {handler}");
    for progress in [300, 700] {
        let consumer = topic.start_consume(&flags);
        wait_until("progress", || topic.sandbox.lines("log").len() > progress);
        consumer.stop(Signal::KILL);
        assert!(topic.committed()[1] <= 33);
    }
    topic.sandbox.write("go", "");
    topic.consume(&format!("-e {flags}")).exits(0);
    assert_eq!(BTreeSet::from_iter(topic.sandbox.lines("log")), BTreeSet::from_iter(numbers(0..900)));
    assert_eq!(topic.committed(), [300; 3]);
}

#[test]
fn printing_commits_only_what_was_written() {
    let topic = topic(1);
    topic.put_values(numbers(0..100_000));
    topic.consume("--print -e > /dev/full").exits(1).says("OUTPUT_FAILED");
    assert_eq!(topic.committed(), [-1]);
    topic.sandbox.shell(&format!("msgctl consume {} -g {} --print | head -n 1", topic.flags(), topic.name)).exits(0);
    let written = topic.committed()[0] as usize;
    assert!(written < 100_000);
    assert_eq!(topic.consume("--print -e -o json").exits(0).column("value"), numbers(written..100_000));
}

#[test]
fn a_stalled_partition_holds_back_no_other_and_memory_stays_bounded() {
    let topic = topic(2);
    let padding = "x".repeat(1000);
    topic.put((0..150_000).map(|number| Stored::new(0, "stalled", format!("{number} {padding}"))));
    let worker = r#"echo "$MSGCTL_PARTITION" >> log; [ "$MSGCTL_PARTITION" = 1 ] || exit 75"#;
    let consumer = topic.start_consume(&format!("--retry-max 1s {}", topic.handler(worker)));
    consumer.wait_to_say("HANDLER_UNAVAILABLE");
    topic.put((0..50).map(|number| Stored::new(1, "free", number)));
    wait_until("the other partition", || topic.committed() == [-1, 50]);
    assert!(consumer.peak_memory_mb() < 100, "{} MB", consumer.peak_memory_mb());
    consumer.stop(Signal::TERM).exits(0);
}
