//! Handlers' outputs, without a transaction.

use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::kafka::{SHARED, Stored, Topic, numbers, topic};
use crate::support::wait_until;

pub fn jq_worker(reply: &str) -> String {
    format!("--mode worker --handler 'jq -c --unbuffered \"{}\"'", reply.replace('"', "\\\""))
}

#[test]
fn outputs_keep_their_order_and_have_the_same_ids_on_a_second_delivery() {
    let (source, first, second) = (topic(1), topic(1), topic(1));
    source.put_values(0..500);
    let outputs =
        format!(r#"[{{key, value}}, {{destination: "{}", value: null, key: "k", headers: {{a: "1"}}}}]"#, second.name);
    let flags = format!(
        "-e --reply-to {} {}",
        first.name,
        jq_worker(&format!(r#"{{delivery, result: "ack", outputs: {outputs}}}"#))
    );
    source.consume(&flags).exits(0);
    assert_eq!((first.values(), source.committed()), (numbers(0..500), vec![500]));
    let others = second.stored();
    assert_eq!((others.len(), &others[0].value, others[0].header("a")), (500, &None, "1".into()));

    source.commit(499);
    source.consume(&flags).exits(0);
    let ids: Vec<_> = first.stored().iter().chain(&others).map(|each| each.header("msg.id")).collect();
    assert_eq!((&ids[499], BTreeSet::from_iter(&ids).len()), (&ids[500], 1000));
}

#[test]
fn a_commands_stdout_is_its_output_only_if_it_succeeds() {
    let (source, replies) = (topic(1), topic(1));
    source.put_values(["two lines", "silent", "flaky"]);
    let handler =
        source.handler(r#"v=$(cat); [ "$v" = silent ] || printf '%s\n' $v; [ "$v$MSGCTL_ATTEMPT" != flaky1 ]"#);
    assert_eq!(source.consume(&format!("-e {handler} --reply-to {}", replies.name)).exits(0).stdout, "");
    assert_eq!(replies.values(), ["two\nlines", "flaky"]);
    assert_eq!(replies.stored()[1].key.as_deref(), Some(&b"flaky"[..]));
}

#[test]
fn a_source_is_not_committed_while_its_output_cannot_be_stored() {
    let (source, out) = (topic(1), topic(1));
    let worker = jq_worker(r#"{delivery, result: "ack", outputs: [{value}]}"#);
    let flags = format!("{worker} --reply-to {} --timeout 1s", out.name);
    let service = source.start_consume(&flags);
    source.put_values(["a"]);
    wait_until("the first", || source.committed() == [1]);
    out.delete();
    source.put_values(["b"]);
    wait_until("its state", || source.sandbox.run("control status").stdout.contains("not-committing"));
    assert_eq!(source.committed(), [1]);
    out.create(&[]);
    wait_until("the commit", || source.committed() == [2]);
    service.stop(Signal::TERM).exits(0).says("2 acknowledged");
    assert_eq!(out.values().last().unwrap(), "b");
}

#[test]
fn an_output_that_can_never_be_stored_fails_only_its_own_message() {
    for mode in ["", "--transactional"] {
        let (source, dead) = (topic(1), topic(1));
        let strict = SHARED.topic(1, &[("max.message.bytes", "500"), ("cleanup.policy", "compact")]);
        source.put_values(["a", "large", "huge", "astray", "keyless", "b"]);
        let faults = r#"{large: {value: ("x" * 600)}, huge: {value: ("x" * 9000000)}, astray: {destination: "absent"}, keyless: {key: null}}"#;
        let output = format!(r#"{{key, value, destination: "{}"}} + {faults}[.value]"#, strict.name);
        let worker = jq_worker(&format!(r#"{{delivery, result: "ack", outputs: [{output}]}}"#));
        source.consume(&format!("-e {mode} --max-attempts 1 --dead-letter {} {worker}", dead.name)).exits(0);
        // The broker's refusal takes a rewind, which without a transaction may repeat what was stored.
        let distinct = |topic: &Topic| Vec::from_iter(BTreeSet::from_iter(topic.values()));
        wait_until("the markers", || distinct(&strict).len() + distinct(&dead).len() >= 6);
        assert_eq!([distinct(&strict).join(" "), distinct(&dead).join(" ")], ["a b", "astray huge keyless large"]);
        assert!(mode.is_empty() || strict.values().len() + dead.values().len() == 6);
        assert!(dead.stored().iter().all(|letter| letter.header("msg.dlq.code") == "HANDLER_OUTPUT_INVALID"));
    }
}

#[test]
fn no_part_of_a_reply_that_is_too_long_is_published() {
    let (source, out) = (topic(1), topic(1));
    source.put_values(["a"]);
    let worker = jq_worker(r#"{delivery, result: "ack", outputs: [range(900) | {value: ("x" * 10000)}]}"#);
    source.consume(&format!("-e --max-attempts 1 --reply-to {} {worker}", out.name)).exits(6).says("longer than 8 MiB");
    assert_eq!(out.stored(), []);
}

#[test]
fn outputs_obey_the_profile_and_a_replay_publishes_none_unasked() {
    let (source, out) = (topic(1), topic(1));
    source.put_values(["1", "text"]);
    let config = format!(
        "[profiles.p]\nbrokers = ['{}']\naccess = {{ consume = ['in'], publish = ['out'] }}\n[destinations.in]\ntopic = '{}'\ncodec = 'text'\n\
         [destinations.out]\ntopic = '{}'\n[destinations.closed]\ntopic = 'closed'",
        source.broker.address, source.name, out.name
    );
    source.sandbox.write("config.toml", config);
    let to = |name| jq_worker(&format!(r#"{{delivery, result: "ack", outputs: [{{value, destination: "{name}"}}]}}"#));
    source.configured(&format!("consume in -g @ -e {}", to("closed"))).exits(5).says("PUBLISH_FORBIDDEN");
    source.configured(&format!("consume in -g @ -e --max-attempts 1 {}", to("out"))).exits(6).says("not JSON");
    source.configured("replay plan in --to 1 --save plan").exits(0);
    source.configured(&format!("replay run plan {}", to("out"))).exits(5).says("OUTPUTS_REFUSED");
    source.configured("replay run plan --handler cat --reply-to out").exits(5).says("OUTPUTS_REFUSED");
    source.configured("replay plan in --to 1 --save other").exits(0);
    source.configured(&format!("replay run other --drop-outputs {}", to("out"))).exits(0).says("1 acknowledged");
    assert_eq!(out.values(), ["1"]);
    source.configured(&format!("replay run plan --allow-outputs {}", to("out"))).exits(0);
    assert_eq!(out.stored().iter().map(Stored::text).collect::<Vec<_>>(), ["1", "1"]);
}
