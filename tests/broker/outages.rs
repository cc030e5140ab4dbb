//! Each test here has a broker of its own, to freeze or kill.

use rustix::process::Signal;

use crate::kafka::{Broker, numbers};
use crate::support::{json_lines, wait_until};

#[test]
fn a_write_with_no_answer_is_ambiguous_and_may_well_be_stored() {
    let broker = Broker::start();
    let (topic, interrupted) = (broker.topic(1, &[]), broker.topic(1, &[]));
    let mut publishers = [
        topic.start_publish("--deadline 3s -o json --unconfirmed saved"),
        interrupted.start_publish("--deadline 1h -o json"),
    ];
    for publisher in &mut publishers {
        publisher.send("first\n");
        publisher.wait_to_say("confirmed");
    }
    broker.signal(Signal::STOP);
    publishers.iter_mut().for_each(|publisher| publisher.send("second\n"));
    let [timed_out, impatient] = publishers;

    timed_out.signal(Signal::HUP);
    let ran = timed_out.wait().exits(4).says(r#""first_unread_line":3"#);
    assert_eq!((&*ran.column("code")[1], &*ran.column("evidence")[1]), ("PUBLISH_DEADLINE_EXCEEDED", "transmitted"));
    impatient.signal(Signal::INT);
    assert_eq!(impatient.stop(Signal::TERM).exits(4).column("code")[1], "PUBLISH_OUTCOME_UNKNOWN");
    // A message that never had a connection is provably not stored, however silent the broker.
    assert_eq!(
        topic.publish("--value third --deadline 500ms -o json", "").exits(3).column("code"),
        ["PUBLISH_NOT_TRANSMITTED"]
    );

    broker.signal(Signal::CONT);
    wait_until("the late write", || topic.values() == ["first", "second"]);
    assert_eq!(json_lines(&topic.sandbox.read("saved"))[0]["message_id"], topic.stored()[1].header("msg.id"));
}

#[test]
fn a_copy_with_no_answer_is_sent_again_before_its_source_is_acknowledged() {
    let broker = Broker::start();
    let (topic, dead) = (broker.topic(1, &[]), broker.topic(1, &[]));
    topic.put_values(["first", "second"]);
    let handler =
        topic.handler(r#"[ "$(cat)" = first ] || { echo waiting; until [ -e go ]; do sleep 0.01; done; }; exit 65"#);
    wait_until("the group's coordinator", || topic.committed() == [-1]);
    let consumer =
        topic.start_consume(&format!("--timeout 3s -X session.timeout.ms=60000 --dead-letter {} {handler}", dead.name));
    consumer.wait_to_say("waiting");
    broker.signal(Signal::STOP);
    topic.sandbox.write("go", "");
    consumer.wait_to_say("its copy is not confirmed");
    assert!(!consumer.stderr().contains("offset 1 is dead-lettered"));
    broker.signal(Signal::CONT);
    wait_until("the acknowledgement", || topic.committed() == [2]);
    consumer.stop(Signal::TERM).exits(0).says("2 dead-lettered");
    assert_eq!(dead.values().last().unwrap(), "second");
}

#[test]
fn when_the_broker_vanishes_every_command_ends_with_the_truth() {
    let broker = Broker::start();
    let (source, target) = (broker.topic(1, &[]), broker.topic(3, &[]));
    source.put_values(numbers(0..400_000));
    let sandbox = &target.sandbox;
    sandbox.write("input", numbers(0..1_000_000).join("\n"));
    let publisher = target.start_publish("--from input --rate 5000 --deadline 3s --unconfirmed saved -o json");
    let gate = "{ head -n 1; until [ -e go ]; do sleep 0.01; done; cat > /dev/null; }";
    let reader = sandbox.start_shell(&format!("msgctl read {} --timeout 2s | {gate}", source.flags()));
    // It loses its partitions long before it gives up, which must not pass for having finished them.
    let consumer = sandbox.start_shell(&format!("msgctl consume {} -g g --print -e --timeout 10s -X session.timeout.ms=2000 -X heartbeat.interval.ms=200 | {gate}", source.flags()));
    let service = source.start_consume("--handler 'echo 0; exit 75'");
    [&publisher, &reader, &consumer, &service]
        .iter()
        .for_each(|running| wait_until("output", || !running.stdout().is_empty()));
    broker.signal(Signal::KILL);
    sandbox.write("go", "");

    let ran = publisher.wait();
    let (outcomes, saved) = (ran.column("outcome"), json_lines(&sandbox.read("saved")));
    let unconfirmed: Vec<_> =
        (0..outcomes.len()).filter(|index| outcomes[*index] != "confirmed").map(|index| index.to_string()).collect();
    assert!(!unconfirmed.is_empty() && saved.iter().map(|entry| entry["value"].as_str().unwrap()).eq(&unconfirmed));
    let exit = if outcomes.iter().any(|outcome| outcome == "ambiguous") { 4 } else { 3 };
    ran.exits(exit).says(&format!(r#""first_unread_line":{}"#, outcomes.len() + 1));

    reader.wait().exits(1).says("CLUSTER_UNREACHABLE");
    consumer.wait().exits(1).says("CLUSTER_UNREACHABLE");
    service.wait_to_say("waiting for it");
    service.stop(Signal::TERM).exits(0);
}
