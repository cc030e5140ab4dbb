use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::kafka::{Stored, Topic, numbers, topic};
use crate::support::wait_until;

fn kill_all(topic: &Topic, dead: &Topic) {
    let handler = topic.handler(r#"echo "no customer $(cat) in $MSGCTL_KEY" >&2; exit 65"#);
    topic.consume(&format!("-e --dead-letter {} {handler}", dead.name)).exits(0);
}

#[test]
fn a_redrive_goes_back_to_its_own_group_once_and_a_second_death_can_be_redriven_again() {
    let (topic, dead) = (topic(2), topic(1));
    let attempt = vec![("msg.retry.attempt".to_owned(), Some(b"7".to_vec()))];
    topic.put(
        [("east", 1), ("east", 22), ("west", 3)]
            .map(|(key, value)| Stored { headers: attempt.clone(), ..Stored::new(1, key, value) }),
    );
    kill_all(&topic, &dead);
    let other = || topic.run("consume -t @ -g @-other -e --print").exits(0).lines().len();
    assert_eq!(other(), 3);

    let listed = dead.run("dlq list -t @ -o json").exits(0).json();
    assert_eq!(
        [&listed[1]["origin"]["topic"], &listed[1]["origin"]["reason"]],
        [&*topic.name, "no customer 22 in east"]
    );
    assert!(dead.run("dlq list -t @ -k west").exits(0).lines()[1].contains(&format!("{}:1@2", topic.name)));
    let commonest = dead.run("dlq list -t @ --summary -o json").exits(0).json()[0]["reasons"][0].clone();
    assert_eq!((&commonest["count"], &commonest["reason"]), (&2.into(), &"no customer # in east".into()));

    let plan = dead.run("dlq redrive -t @ --matching east -o json").exits(0).json().remove(0);
    assert_eq!(
        (&plan["routes"][0]["other_groups"], topic.values().len()),
        (&serde_json::json!([format!("{}-other", topic.name)]), 3)
    );
    dead.run("dlq redrive -t @ --matching east --approve").exits(0);
    // Another folder stands for another machine.
    let elsewhere = topic.run(&format!("dlq redrive -t {} --approve", dead.name)).exits(0);
    assert!(elsewhere.stdout.contains("2 redriven before"), "{}", elsewhere.stdout);
    let stored = topic.stored();
    assert_eq!((topic.values()[3..].to_vec(), stored[3].partition), (vec!["1".to_owned(), "22".into(), "3".into()], 1));
    assert_eq!(stored[3].header("msg.id"), dead.stored()[0].header("msg.id"));
    assert!(stored[3].headers.iter().all(|(name, _)| !name.starts_with("msg.dlq.") && name != "msg.retry.attempt"));

    assert_eq!(other(), 0);
    kill_all(&topic, &dead);
    assert!(
        dead.stored()[3..].iter().all(|letter| letter.headers.iter().all(|(name, _)| !name.starts_with("msg.retry.")))
    );
    let twins = [(); 2].map(|()| dead.start("dlq redrive -t @ --approve --rate 5"));
    twins.into_iter().for_each(|twin| drop(twin.wait().exits(0)));
    assert_eq!(topic.values().len(), 9);
    topic.delete_before(-1);
    assert!(dead.run("dlq redrive -t @ --from 3").exits(0).stdout.contains("3 redriven before"));
}

#[test]
fn other_tools_letters_are_read_and_redriven_and_one_with_no_origin_needs_a_target() {
    let (topic, dead, spare) = (topic(2), topic(1), topic(1));
    let (name, partition, offset) = (topic.name.as_bytes(), &1i32.to_be_bytes()[..], &42i64.to_be_bytes()[..]);
    let letter = |value, prefix: &str, fields: &[(&str, &[u8])]| {
        let headers = fields.iter().map(|(field, value)| (format!("{prefix}{field}"), Some(value.to_vec()))).collect();
        Stored { headers, ..Stored::new(0, "k", value) }
    };
    dead.put([
        letter(
            "spring",
            "kafka_dlt-",
            &[
                ("original-topic", name),
                ("original-partition", partition),
                ("original-offset", offset),
                ("exception-message", b"boom"),
            ],
        ),
        letter(
            "retry",
            "kafka_",
            &[
                ("original-topic", name),
                ("original-partition", partition),
                ("original-offset", offset),
                ("exception-message", b"boom"),
                ("original-topic", b"retry-1"),
            ],
        ),
        letter(
            "connect",
            "__connect.errors.",
            &[("topic", name), ("partition", b"1"), ("offset", b"42"), ("exception.message", b"boom")],
        ),
        letter("unknown", "", &[]),
    ]);
    for listed in &dead.run("dlq list -t @ -o json").exits(0).json()[..3] {
        let origin = ["topic", "partition", "offset", "reason"].map(|field| listed["origin"][field].clone());
        assert_eq!(serde_json::json!(origin), serde_json::json!([topic.name, 1, 42, "boom"]));
    }
    assert!(dead.run("dlq redrive -t @ --approve").exits(0).stdout.contains("1 with no origin"));
    assert_eq!(topic.values(), ["spring", "retry", "connect"]);
    assert!(
        topic
            .stored()
            .iter()
            .all(|copy| copy.partition == 1 && copy.headers.iter().all(|(name, _)| name.starts_with("msg.")))
    );
    dead.run(&format!("dlq redrive -t @ --from 3 --to {} --approve", spare.name)).exits(0);
    assert_eq!(spare.values(), ["unknown"]);
}

#[test]
fn a_redrive_that_is_killed_and_run_again_loses_nothing() {
    let (topic, dead) = (topic(1), topic(1));
    let origin = vec![("msg.dlq.topic".to_owned(), Some(topic.name.clone().into_bytes()))];
    dead.put((0..3000).map(|number| Stored { headers: origin.clone(), ..Stored::new(0, "k", number) }));
    dead.run("dlq redrive -t @ --save plan.json").exits(0);
    let first = dead.start("dlq redrive --plan plan.json --approve --rate 20");
    wait_until("some copies", || topic.end() > 5);
    first.stop(Signal::KILL);
    assert!(topic.end() < 3000);
    dead.run("dlq redrive --plan plan.json --approve").exits(0).never_says("; 0 had a copy");
    assert_eq!(BTreeSet::from_iter(topic.values()), BTreeSet::from_iter(numbers(0..3000)));
    assert_eq!(dead.run("audit -o json").column("effect"), ["null", "applied"]);
}

#[test]
fn a_summarys_reason_can_be_pasted_and_a_mix_up_is_named() {
    let (source, dead) = (topic(1), topic(1));
    source.put_values(["a"]);
    source.consume(&format!("-e --handler 'exit 65' --dead-letter {}", dead.name)).exits(0);
    dead.run("dlq list -t @ --summary").exits(0).prints("exited with status #").never_says("warning");
    assert_eq!(dead.run("dlq list -t @ --matching 'with status #' -o json").exits(0).column("value"), ["a"]);
    assert_eq!(dead.run(&format!("dlq list -t @ -g {} -o json", source.name)).exits(0).column("value"), ["a"]);
    assert!(dead.run("dlq list -t @ -g another -o json").exits(0).stdout.is_empty());
    dead.run("dlq redrive -t @ --to 1h").exits(2).says("--until");
    source.run("dlq list -t @").exits(0).says("a dead-letter topic?");
    source.read("--to 1798911594000").exits(0).says("a number is an offset");
}
