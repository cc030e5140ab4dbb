use crate::kafka::{Stored, numbers, topic};
use crate::outputs::jq_worker;
use crate::support::json_lines;

#[test]
fn a_batch_is_of_one_partition_in_order_and_one_verdict_settles_it() {
    let topic = topic(2);
    topic.put((0..500).map(|n| Stored::new(n % 2, "k", n)));
    let handler = topic.handler(
        "jq -sc --argjson count $MSGCTL_RECORDS '{$count, partitions: map(.partition) | unique, values: map(.value)}'",
    );
    let batches =
        json_lines(&topic.consume(&format!("-e --batch 100 {handler}")).exits(0).says("500 acknowledged").stdout);
    assert!((6..20).contains(&batches.len()), "{}", batches.len());
    let mut seen = [Vec::new(), Vec::new()];
    for batch in batches {
        let (partitions, values) = (batch["partitions"].as_array().unwrap(), batch["values"].as_array().unwrap());
        assert!(partitions.len() == 1 && values.len() <= 100 && batch["count"] == values.len());
        seen[partitions[0].as_u64().unwrap() as usize]
            .extend(values.iter().map(|value| value.as_str().unwrap().to_owned()));
    }
    assert_eq!(seen, [0, 1].map(|first| numbers(first..500).into_iter().step_by(2).collect::<Vec<_>>()));
    assert_eq!(topic.committed(), [250, 250]);
}

#[test]
fn a_batch_that_fails_goes_out_one_by_one_and_only_its_culprits_die() {
    for mode in ["", "--transactional"] {
        let (source, out, dead) = (topic(1), topic(1), topic(1));
        let undecodable = Stored { value: Some(vec![0xff]), ..Stored::default() };
        source.put((0..30).map(|n| if n == 25 { undecodable.clone() } else { Stored::new(0, "k", n) }));
        let worker = jq_worker(
            r#"{delivery, result: (if any(.records[]; .value == "13") then "dead-letter" else "ack" end), outputs: .records}"#,
        );
        let routes = format!("--reply-to {} --dead-letter {}", out.name, dead.name);
        source
            .consume(&format!("-e {mode} --batch 10 --max-attempts 1 {worker} {routes}"))
            .exits(0)
            .says("28 acknowledged");
        crate::support::wait_until("the outputs", || out.values().len() >= 28 && dead.stored().len() >= 2);
        assert_eq!(out.values(), numbers(0..30).into_iter().filter(|n| n != "13" && n != "25").collect::<Vec<_>>());
        assert_eq!(dead.stored().iter().map(|each| each.header("msg.dlq.offset")).collect::<Vec<_>>(), ["13", "25"]);
    }
}
