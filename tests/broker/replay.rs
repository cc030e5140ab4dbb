use rustix::process::Signal;

use crate::kafka::{Stored, Topic, numbers, topic};
use crate::support::json_lines;

fn plan(topic: &Topic, range: &str) -> serde_json::Value {
    topic.run(&format!("replay plan -t @ {range} --save plan.json -o json")).exits(0).json().remove(0)
}

#[test]
fn a_replay_delivers_its_frozen_range_once_moves_no_group_and_leaves_none() {
    let (topic, now) = (topic(2), jiff::Timestamp::now().as_millisecond());
    topic.put(
        [9, 7, 5, 3, 6, 10, 1]
            .map(|hours: i64| Stored { timestamp: now - hours * 3_600_000, ..Stored::new(0, "k", hours) }),
    );
    topic.put([Stored::new(1, "k", "too new")]);
    topic.commit(1);
    let plan = plan(&topic, "--from 8h --to 4h --group-prefix mine-");
    assert_eq!(plan["partitions"], serde_json::json!([{ "partition": 0, "from": 1, "to": 6 }]));
    topic.put([Stored { timestamp: now - 6 * 3_600_000, ..Stored::new(0, "k", "after the plan") }]);

    let run = format!(
        "replay run plan.json {}",
        topic.handler(r#"v=$(cat); echo "$v $MSGCTL_REPLAY_ID"; [ "$v" != 5 ] || exit 65"#)
    );
    let (ran, id) = (topic.run(&format!("{run} --failures failed")).exits(0), plan["replay_id"].as_str().unwrap());
    assert_eq!(ran.lines(), [7, 5, 6].map(|hours| format!("{hours} {id}")));
    assert_eq!(topic.committed(), [1, 1]);
    topic.run(&format!("groups describe mine-{id}")).exits(1).says("GROUP_NOT_FOUND");
    assert_eq!(topic.run(&run).exits(5).says("REPLAY_FINISHED").stdout, "");

    assert_eq!(json_lines(&topic.sandbox.read("failed")).len(), 1);
    topic.publish("--input jsonl --from failed -p 1", "").exits(0);
    assert_eq!(topic.values().last().unwrap(), "5");
}

#[test]
fn a_replay_resumes_where_it_was_stopped() {
    let topic = topic(1);
    topic.put_values(0..20);
    plan(&topic, "--from 2 --to 18");
    let run = format!(
        "replay run plan.json {}",
        topic.handler(r#"v=$(cat); [ "$v" != 9 ] || [ -e go ] || exit 75; echo "$v" >> log"#)
    );
    let first = topic.start(&run);
    first.wait_to_say("HANDLER_UNAVAILABLE");
    topic.run(&run).exits(5).says("being run already");
    first.stop(Signal::INT).exits(0).says("not finished");
    topic.sandbox.write("go", "");
    topic.delete_before(5);
    topic.run(&run).exits(0);
    assert_eq!(topic.sandbox.lines("log"), numbers(2..18));
}

#[test]
fn a_worker_gets_the_replays_id_and_an_expired_range_is_refused() {
    let topic = topic(1);
    topic.put_values(0..3);
    let id = plan(&topic, "")["replay_id"].clone();
    topic
        .run(&format!(
            "replay run plan.json --mode worker {}",
            topic.handler(r#"tee seen | jq -c --unbuffered '{delivery, result: "ack"}'"#)
        ))
        .exits(0);
    assert_eq!(json_lines(&topic.sandbox.read("seen"))[2]["replay_id"], id);
    plan(&topic, "");
    topic.delete_before(1);
    topic.run("replay run plan.json --print").exits(5).says("PLAN_STALE");
}

#[test]
fn a_replay_into_a_real_group_is_a_planned_change_that_only_goes_back() {
    let topic = topic(1);
    topic.put_values(0..10);
    topic.commit(6);
    topic.run("replay plan -t @ -g @ --from 2 --to 4").exits(2);
    for (arguments, committed) in [("--from 2", 6), ("--from 8 --approve", 6), ("--from 2 --approve", 2)] {
        topic.run(&format!("replay plan -t @ -g @ {arguments}")).exits(0);
        assert_eq!(topic.committed(), [committed]);
    }
}
