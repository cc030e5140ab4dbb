use rustix::process::Signal;
use serde_json::{Value, json};

use crate::kafka::{Stored, Topic, topic};

fn listed(topic: &Topic, what: &str, field: &str) -> Value {
    let document = topic.run(&format!("{what} list -o json")).exits(0).json().remove(0);
    document[what].as_array().unwrap().iter().find(|entry| entry[field] == topic.name).unwrap().clone()
}

#[test]
fn lag_is_in_messages_and_in_seconds_and_suits_a_monitor() {
    let (topic, now) = (topic(2), jiff::Timestamp::now().as_millisecond());
    topic.put([5, 3, 1].map(|hours: i64| Stored { timestamp: now - hours * 3_600_000, ..Stored::new(0, "k", hours) }));
    topic.put([Stored::new(1, "k", "handled")]);
    topic.commit(1);
    let group = topic.run("groups describe @ -o json").exits(0).json().remove(0);
    assert_eq!(
        [&group["state"], &group["lag"], &group["partitions"][1]["lag_seconds"]],
        [&json!("Empty"), &json!(2), &json!(0)]
    );
    assert!((3 * 3600..3 * 3600 + 600).contains(&group["lag_seconds"].as_i64().unwrap()), "{group}");
    assert_eq!(listed(&topic, "groups", "group")["lag"], 2);
    for (limit, exit) in [("2", 0), ("1", 1), ("4h", 0), ("2h", 1)] {
        topic.run(&format!("groups describe @ --max-lag {limit}")).exits(exit);
    }
    topic.commit(50);
    assert!(topic.run("groups describe @ --max-lag 1000").exits(1).stdout.contains("OUTSIDE THE LOG"));
    topic.run("groups describe @x").exits(1).says(&format!("Did you mean `{}`?", topic.name));
}

#[test]
fn lag_is_zero_when_only_markers_and_aborted_records_remain() {
    let topic = topic(1);
    topic.transact(&["a"], true);
    topic.transact(&["aborted"], false);
    topic.commit(1);
    assert_eq!(topic.run("groups describe @ --max-lag 0 -o json").exits(0).column("lag"), ["0"]);
    assert_eq!(listed(&topic, "groups", "group")["lag"], 0);
}

#[test]
fn watching_marks_the_partition_that_has_stopped_and_describing_names_its_member() {
    let topic = topic(1);
    topic.put_values(["stuck"]);
    let member = topic.start_consume("--handler 'exit 75' -X client.id=the-member");
    member.wait_to_say("HANDLER_UNAVAILABLE");
    assert!(
        topic.run("groups describe @ -o json").json()[0]["partitions"][0]["member"]
            .as_str()
            .unwrap()
            .starts_with("the-member")
    );
    let watch = topic.start("groups describe @ --watch --interval 50ms");
    watch.wait_to_say("STALLED");
    assert!(watch.stop(Signal::INT).stdout.contains("███"));
}

#[test]
fn topics_are_listed_and_described() {
    let topic = topic(1);
    topic.put_values(0..10);
    topic.delete_before(4);
    let entry = listed(&topic, "topics", "topic");
    assert_eq!([&entry["partitions"], &entry["replication"], &entry["offsets"]], [1, 1, 6]);
    let described = topic.run("topics describe -t @ -o json").exits(0).json().remove(0);
    assert_eq!(
        described["partitions"],
        json!([{ "partition": 0, "leader": 1, "replicas": [1], "in_sync": [1], "first": 4, "end": 10 }])
    );
    assert!(topic.run("topics describe -t @").exits(0).stdout.contains("cleanup.policy"));
    topic.run("topics describe -t @x").exits(1).says("TOPIC_MISSING");
}
