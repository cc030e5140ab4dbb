use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::kafka::{Stored, Topic, numbers, topic};

/// A worker in bash. `body` runs for each delivery, with its `$value`, `$attempt` and a function `reply`.
fn worker(topic: &Topic, body: &str) -> String {
    let handler = topic.handler(&format!(
        r#"reply() {{ echo "{{\"delivery\":\"$delivery\",\"result\":\"$1\"$2}}"; }}
        while read -r line; do
          [[ $line =~ \"delivery\":\"([^\"]*)\",\"attempt\":([0-9]+).*\"value\":\"([^\"]*)\",\"headers ]]
          delivery=${{BASH_REMATCH[1]}} attempt=${{BASH_REMATCH[2]}} value=${{BASH_REMATCH[3]}}
          {body}
        done"#
    ));
    format!("-e --mode worker --ordering none {handler}")
}

#[test]
fn one_line_of_jq_is_a_whole_worker_and_sees_every_key_in_order() {
    let topic = topic(4);
    let padding = "x".repeat(300);
    // Enough for the partition with the one hot key to be paused and resumed many times.
    let key = |number: i32| if number % 4 == 0 { 0 } else { number % 400 }.to_string();
    topic.put(
        (0..120_000)
            .map(|number| Stored::new(number % 4, &key(number), format!(r#"{{"n":{number},"padding":"{padding}"}}"#))),
    );
    let handler = topic.handler(r#"tee seen | jq -c --unbuffered '{delivery, result: "ack"}'"#);
    topic.consume(&format!("-e --codec json --mode worker --ordering key --concurrency 200 {handler}")).exits(0);
    let mut seen: Vec<i32> =
        topic.sandbox.shell("jq .value_json.n seen").lines().iter().map(|line| line.parse().unwrap()).collect();
    seen.sort_by_key(|number| key(*number));
    let mut expected: Vec<i32> = (0..120_000).collect();
    expected.sort_by_key(|number| key(*number));
    assert!(seen == expected);
    assert_eq!(topic.committed(), [30_000; 4]);
}

#[test]
fn several_workers_share_the_work() {
    let topic = topic(1);
    topic.put_values(0..200);
    topic
        .consume(&format!("--workers 3 {}", worker(&topic, "echo $$ >> pids; reply ack")))
        .exits(0)
        .says("200 acknowledged");
    assert_eq!(BTreeSet::from_iter(topic.sandbox.lines("pids")).len(), 3);
}

#[test]
fn every_kind_of_reply_has_its_effect() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(["last", "twice", "drop", "dead", "later", "nothing", "down"]);
    let body = r#"case $value-$attempt in
        last-*) held=$delivery ;;
        twice-*) reply ack; reply dead-letter ;;
        drop-*) reply discard ;;
        dead-*) reply dead-letter ',"reason":"no such customer"' ;;
        later-1) reply retry ',"after":"20ms"' ;;
        nothing-*) echo "{\"delivery\":\"$delivery\"}" ;;
        down-1) if [ -e up ]; then reply ack; delivery=$held reply ack; else touch up; reply unavailable; fi ;;
        *) reply ack ;;
    esac"#;
    let ran = topic.consume(&format!("--max-attempts 2 --dead-letter {} {}", dead.name, worker(&topic, body))).exits(0);
    ran.says("4 acknowledged, 1 discarded, 2 dead-lettered, 2 retried").says("again in 20ms").says("refused 1 reply");
    let letters = dead.stored();
    assert_eq!(
        (letters[0].header("msg.dlq.reason"), letters[1].header("msg.dlq.code")),
        ("no such customer".into(), "HANDLER_RETURNED_NOTHING".into())
    );
    assert_eq!(topic.committed(), [7]);
}

#[test]
fn a_worker_that_buffers_its_stdout_gets_a_hint_that_names_flushing() {
    let topic = topic(1);
    topic.put_values(["a"]);
    let handler = topic.handler(r#"jq -c '{delivery, result: "ack"}'"#);
    let consumer = topic.start_consume(&format!("--mode worker --drain-timeout 100ms {handler}"));
    consumer.wait_to_say("must flush");
    consumer.stop(Signal::TERM).exits(6);
    topic
        .consume(&format!("-e --mode worker --handler-timeout 200ms --max-attempts 2 {handler}"))
        .exits(6)
        .says("HANDLER_TIMED_OUT")
        .says("must flush");
}

#[test]
fn a_reply_that_is_not_one_line_of_json_gets_a_hint_that_shows_one() {
    let topic = topic(1);
    topic.put_values(["a"]);
    let handler = topic.handler(r#"jq --unbuffered '{delivery, result: "ack"}'"#);
    let ran = topic.consume(&format!("-e --mode worker --handler-timeout 1s --max-attempts 1 {handler}"));
    ran.exits(6).says("one line of JSON").never_says("must flush");
}

#[test]
fn a_delivery_that_the_worker_prints_is_not_its_reply() {
    let topic = topic(1);
    topic.put_values(0..3);
    let handler = topic.handler(r#"jq -c --unbuffered '., {delivery, result: "ack"}'"#);
    for batch in ["-n 1", "-e --batch 2"] {
        topic.consume(&format!("{batch} --mode worker --max-attempts 1 {handler}")).exits(0).never_says("refused");
    }
    assert_eq!(topic.committed(), [3]);
}

#[test]
fn a_worker_with_no_mode_is_refused_and_acknowledges_nothing() {
    let topic = topic(1);
    topic.put_values(["{}"; 3]);
    let (inline, examples) =
        (r#"'jq -c "{delivery, result: \"ack\"}"'"#, concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    for handler in [inline, &format!("{examples}/worker.sh"), &format!("'node --no-warnings {examples}/worker.js'")] {
        topic.consume(&format!("-e --handler {handler}")).exits(2).says("HANDLER_IS_WORKER").says("--mode worker");
    }
    assert_eq!(topic.committed(), [-1]);
    topic.consume(&format!("-e --mode exec --handler {inline}")).exits(0).says("3 acknowledged");
}

#[test]
fn a_worker_that_logs_to_stdout_and_floods_stderr_is_logged_and_does_not_deadlock() {
    let topic = topic(1);
    topic.put_values(0..20);
    let body = r#"printf 'working on %s \033[31m\n' "$value"; yes | head -c 200000 >&2; reply ack"#;
    let ran =
        topic.consume(&worker(&topic, body)).exits(0).says(r"worker: working on 19 \u{1b}[31m").says("20 acknowledged");
    assert!(ran.stdout.is_empty() && ran.stderr.len() > 4_000_000);
}

#[test]
fn a_worker_that_dies_is_started_again_and_its_deliveries_are_retried() {
    let topic = topic(1);
    topic.put_values(0..100);
    let body =
        r#"if [ "$value" = 50 ] && mkdir died 2>/dev/null; then kill -9 $$; fi; echo "$value" >> log; reply ack"#;
    topic.consume(&worker(&topic, body)).exits(0).says("100 acknowledged");
    assert_eq!(BTreeSet::from_iter(topic.sandbox.lines("log")), BTreeSet::from_iter(numbers(0..100)));
}

#[test]
fn only_the_message_that_kills_the_worker_is_dead_lettered() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..60);
    // It answers later, so others are always in flight when it dies; and one attempt would kill them too.
    let body = r#"[ "$value" != 30 ] || kill -9 $$; (sleep 0.05; reply ack) &"#;
    topic
        .consume(&format!("--max-attempts 1 --dead-letter {} {}", dead.name, worker(&topic, body)))
        .exits(0)
        .says("59 acknowledged");
    assert_eq!(
        (dead.values(), dead.stored()[0].header("msg.dlq.code")),
        (vec!["30".to_owned()], "HANDLER_CRASHED".into())
    );
}

#[test]
fn waiting_in_a_workers_queue_costs_no_time_out() {
    let topic = topic(1);
    topic.put_values(0..8);
    topic
        .consume(&format!("--handler-timeout 4s {}", worker(&topic, "sleep 1; reply ack")))
        .exits(0)
        .says("8 acknowledged in")
        .never_says("attempt");
}

#[test]
fn a_time_out_blames_only_the_oldest_delivery() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..10);
    let flags = worker(&topic, r#"[ "$value" != 3 ] || sleep 600; reply ack"#);
    topic
        .consume(&format!("--handler-timeout 1s --max-attempts 1 --dead-letter {} {flags}", dead.name))
        .exits(0)
        .says("9 acknowledged");
    assert_eq!(dead.values(), ["3"]);
}
