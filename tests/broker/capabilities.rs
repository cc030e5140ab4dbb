//! Each capability that `capabilities` claims, shown on Kafka under the same configuration.

use crate::kafka::{Stored, Topic, numbers, topic};

/// Declares the topic as `d`, and gives what is then claimed of a capability.
fn claimed(topic: &Topic<'_>, profile: &str, destination: &str, name: &str) -> String {
    let access = "access = { consume = ['*'], administer = ['*'], undeclared_topics = true }";
    let profile = format!("[profiles.p]\nbrokers = ['{}']\n{access}\n{profile}", topic.broker.address);
    let destination = format!("[destinations.d]\ntopic = '{}'\ncodec = 'text'\n{destination}", topic.name);
    topic.sandbox.write("config.toml", format!("{profile}\n{destination}"));
    let all = topic.configured("capabilities d -o json").exits(0).json().remove(0)["capabilities"].take();
    all.as_array().unwrap().iter().find(|each| each["name"] == name).unwrap()["status"].as_str().unwrap().to_owned()
}

#[test]
fn broker_acknowledgement_and_replication_evidence() {
    let topic = topic(1);
    for (offset, producer, claim, evidence) in
        [(0, "", "yes", "replicated"), (1, "producer = { acks = 1, idempotence = false }", "no", "leader")]
    {
        assert_eq!(claimed(&topic, producer, "ordering = 'none'", "brokerAcknowledgement"), "yes");
        assert_eq!(claimed(&topic, producer, "ordering = 'none'", "replicationEvidence"), claim);
        let receipt = topic.configured("publish d --value v -o json").exits(0).json().remove(0);
        assert_eq!(
            (&receipt["evidence"], &receipt["offset"]),
            (&evidence.into(), &topic.stored()[offset].offset.into())
        );
    }
}

#[test]
fn per_message_settlement() {
    let topic = topic(1);
    topic.put_values(["good", "bad", "good"]);
    assert_eq!(claimed(&topic, "consumer.auto_commit = true", "", "perMessageSettlement"), "no");
    topic.configured("consume d -g @ -e --handler true").exits(2);
    assert_eq!(claimed(&topic, "", "", "perMessageSettlement"), "yes");
    topic.configured("consume d -g @ -e --max-attempts 1 --handler 'grep -q good'").exits(6);
    assert_eq!(topic.committed(), [1]);
}

#[test]
fn batch_settlement_and_broker_transaction() {
    let (topic, out) = (topic(1), topic(1));
    topic.put_values(0..5);
    let (prefix, guarantee) = ("producer.transaction_id_prefix = 'p'", "guarantee = 'kafka-transaction'");
    let consume = format!("consume -t @ -g @ -e --batch 5 --handler 'wc -l' --reply-to {}", out.name);
    assert_eq!(claimed(&topic, "", guarantee, "brokerTransaction"), "no");
    topic.configured(&consume).exits(2);
    assert_eq!(
        ["batchSettlement", "brokerTransaction"].map(|name| claimed(&topic, prefix, guarantee, name)),
        ["yes"; 2]
    );
    topic.configured(&consume).exits(0);
    // One output, and the marker of its transaction.
    crate::support::wait_until("the marker", || out.end() == 2);
    assert_eq!((out.values(), topic.committed()), (vec!["5".to_owned()], vec![5]));
}

#[test]
fn ordered_stream_and_keyed_ordering() {
    for (ordering, name, keys) in [("partition", "orderedStream", 1), ("key", "keyedOrdering", 3)] {
        let topic = topic(1);
        assert_eq!(claimed(&topic, "", "ordering = 'none'", name), "no");
        assert_eq!(claimed(&topic, "", &format!("ordering = '{ordering}'"), name), "yes");
        topic.sandbox.write("lines", (0..30).map(|n| format!("{}:{n}\n", n % 3)).collect::<String>());
        topic.configured("publish d -K : --from lines").exits(0);
        // Each first attempt fails, so a later message would overtake it if it could.
        let handler = topic.handler("[ $MSGCTL_ATTEMPT = 2 ] && echo $(cat) >> seen");
        topic.configured(&format!("consume d -g @ -e --concurrency 8 --retry-initial 20ms {handler}")).exits(0);
        let mut seen = topic.sandbox.lines("seen");
        let mut expected = numbers(0..30);
        [&mut seen, &mut expected].into_iter().for_each(|all| all.sort_by_key(|n| n.parse::<u32>().unwrap() % keys));
        assert_eq!(seen, expected);
    }
}

#[test]
fn replay_and_topology_management() {
    let topic = topic(1);
    topic.delete();
    assert_eq!(claimed(&topic, "", "topology.partitions = 1", "topologyManagement"), "yes");
    crate::support::wait_until("the deletion", || !topic.broker.topics().contains(&topic.name));
    topic.configured("topology apply --approve").exits(0);
    topic.put([Stored::new(0, "k", "past")]);
    topic.configured("consume d -g @ -e --print").exits(0).prints("past");
    assert_eq!(claimed(&topic, "", "", "replay"), "yes");
    topic.configured("replay plan d --save plan").exits(0);
    topic.configured("replay run plan --print").exits(0).prints("past");
}

#[test]
fn an_idempotent_producer_does_not_deduplicate_a_second_publish() {
    let topic = topic(1);
    assert_eq!(claimed(&topic, "producer.idempotence = true", "", "deduplicatedPublish"), "no");
    for _ in 0..2 {
        topic.configured("publish d --value v --message-id same").exits(0);
    }
    topic.configured("publish d --value v --message-id same --deduplicate").exits(3);
    assert_eq!(topic.stored().iter().map(|each| each.header("msg.id")).collect::<Vec<_>>(), ["same", "same"]);
}
