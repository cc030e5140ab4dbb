use rustix::process::Signal;

use crate::kafka::{Stored, Topic, topic};
use crate::support::wait_until;

/// Declares `in`, which retries through `soon` and `later` and then goes to `dead`.
fn chain(source: &Topic<'_>, retry: &str) -> [Topic<'static>; 3] {
    let others = [topic(1), topic(1), topic(1)];
    let mut config = format!(
        "[profiles.p]\nbrokers = ['{}']\naccess.consume = ['in']\nproducer.transaction_id_prefix = 'p'\n\
         [destinations.in]\ntopic = '{}'\ncodec = 'text'\nordering = 'none'\ndead_letter = 'dead'\nretry = {{ via = ['soon', 'later'], {retry} }}\n",
        source.broker.address, source.name
    );
    for (name, topic) in ["soon", "later", "dead"].iter().zip(&others) {
        config += &format!("[destinations.{name}]\ntopic = '{}'\n", topic.name);
    }
    source.sandbox.write("config.toml", config);
    others
}

#[test]
fn a_message_goes_from_topic_to_topic_as_itself_and_only_for_its_group() {
    for mode in ["", "--transactional"] {
        let source = topic(1);
        let [soon, later, dead] = chain(&source, "max_attempts = 4, initial = '20ms'");
        source.put_values(["good", "flaky", "bad"]);
        let handler = source.handler(
            r#"v=$(cat); echo $v $MSGCTL_ATTEMPT $MSGCTL_TOPIC:$MSGCTL_PARTITION:$MSGCTL_OFFSET:$MSGCTL_TIMESTAMP $MSGCTL_MESSAGE_ID
            [ $v = good ] || [ $v$MSGCTL_ATTEMPT = flaky2 ]"#,
        );
        let ran = source.configured(&format!("consume in -g @ -e {mode} {handler}")).exits(0);
        let mut seen: Vec<Vec<_>> = ran.lines().iter().map(|line| line.split(' ').collect()).collect();
        seen.sort();
        assert!(seen.iter().all(|fields| fields[2] == fields[3]), "{seen:?}");
        assert_eq!(
            seen.iter().map(|fields| fields[..2].concat()).collect::<Vec<_>>(),
            ["bad1", "bad2", "bad3", "bad4", "flaky1", "flaky2", "good1"]
        );
        wait_until("the dead letter", || !dead.values().is_empty());
        assert_eq!([soon.values(), later.values()], [["flaky", "bad"], ["bad", "bad"]]);
        let letter = dead.stored().remove(0);
        assert_eq!(
            [letter.header("msg.dlq.topic"), letter.header("msg.dlq.offset"), letter.header("msg.dlq.attempts")],
            [&source.name, "2", "4"]
        );
        assert!(letter.headers.iter().all(|(name, _)| !name.starts_with("msg.retry.")));

        assert_eq!(source.configured("consume in -g @-other -e --print").exits(0).lines(), ["good", "flaky", "bad"]);
    }
}

#[test]
fn a_waiting_retry_holds_up_nothing_and_outlives_its_consumer() {
    let source = topic(2);
    let [soon, _later, _dead] = chain(&source, "max_attempts = 4");
    source.put([Stored::new(0, "k", "wait")]);
    let worker = crate::outputs::jq_worker(
        r#"{delivery, result: (if .value == "wait" then "retry" else "ack" end), after: "1h"}"#,
    );
    for round in 1..=2 {
        let consumer = source.start_configured(&format!("consume in -g @ {worker}"));
        wait_until("the wait", || {
            source.sandbox.run("control status").stdout.contains("attempt 2): its retry is not due yet")
        });
        source.put([Stored::new(0, "k", "a"), Stored::new(1, "k", "b")]);
        wait_until("the others", || source.committed() == [round + 1, round]);
        consumer.stop(Signal::TERM).exits(0);
    }
    assert_eq!(soon.values(), ["wait"]);
}

#[test]
fn the_first_version_of_the_headers_is_still_understood() {
    let source = topic(1);
    let [soon, _, dead] = chain(&source, "max_attempts = 4");
    let stored =
        include_str!("../formats/headers-1.jsonl").replace("RETRIES", &soon.name).replace("1798876800500", "1");
    let stored = stored.replace("SOURCE", &source.name).replace("GROUP", &source.name);
    for (topic, record) in [&soon, &dead].into_iter().zip(stored.lines()) {
        topic.publish("--raw --input jsonl", record).exits(0);
    }
    dead.run("dlq list -t @").exits(0).prints("HANDLER_FAILED").prints("no such account");
    dead.run("dlq redrive -t @ --approve").exits(0);
    let handler = source.handler("echo $(cat) $MSGCTL_MESSAGE_ID $MSGCTL_ATTEMPT $MSGCTL_PARTITION:$MSGCTL_OFFSET");
    source
        .configured(&format!("consume in -g @ -e {handler}"))
        .exits(0)
        .prints("retried first 3 2:41")
        .prints("dead second 1 0:0");
}
