use crate::support::{Ran, Sandbox};

const PROFILE: &str = "[profiles.p]\nbrokers = ['a']\nproducer.transaction_id_prefix = 'p'\n";

fn statuses(profile: &str, destination: &str, arguments: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("c", format!("{PROFILE}{profile}\n[destinations.d]\ntopic = 't'\n{destination}"));
    let all =
        sandbox.run(&format!("capabilities -o json {arguments}")).exits(0).json().remove(0)["capabilities"].take();
    all.as_array().unwrap().iter().map(|each| &each["status"].as_str().unwrap()[..1]).collect()
}

fn verify(document: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("doc.md", document);
    sandbox.run("capabilities --verify-doc doc.md -o json")
}

/// The number of claims, then each finding as its line and the last word of its code.
fn outcome(document: &str) -> String {
    let ran = verify(document);
    let found = ran.json().remove(0);
    let findings = found["findings"].as_array().unwrap();
    ran.exits(i32::from(!findings.is_empty()));
    let brief = |each: &serde_json::Value| {
        format!(" {}:{}", each["line"], each["code"].as_str().unwrap().rsplit('_').next().unwrap())
    };
    format!("{}{}", found["claims"], findings.iter().map(brief).collect::<String>())
}

#[test]
fn they_follow_the_profile_and_the_destination() {
    let named = "d --config c";
    assert_eq!(statuses("", "", ""), "ycccccyycnnn");
    assert_eq!(statuses("", "", "--config c"), "yyyyccyyynnn");
    assert_eq!(statuses("", "", named), "yyyyyyyyynnn");
    assert_eq!(statuses("", "ordering = 'key'\nguarantee = 'inbox-transactional'", named), "yyyynyyynnnn");
    assert_eq!(statuses("", "ordering = 'destination'", named), "yyynyyyyynnn");
    assert_eq!(statuses("consumer.auto_commit = true", "ordering = 'none'", named), "yynnnnyynnnn");
    assert_eq!(statuses("", "", &format!("{named} -X acks=1 -X enable.idempotence=false")), "ynyynnyynnnn");
}

#[test]
fn the_projects_own_matrix_and_the_printed_one_hold() {
    assert_eq!(outcome(include_str!("../../docs/support-matrix.md")), "12");
    assert_eq!(outcome(&Sandbox::new().run("capabilities -o markdown").exits(0).stdout), "12");
}

#[test]
fn tables_of_many_shapes_are_read() {
    for (document, expected) in [
        (
            "| Feature | RabbitMQ | Kafka |\n|-|-|-|\n| Deduplicated publish | ✗ | ✓ |\n| `replay` | no | **no** |\n| broker_transaction | ✗ | ✓ |",
            "3 3:STRONG 4:WEAK",
        ),
        (
            "| 기능 | 카프카 | 비고 |\n|-|-|-|\n| 중복 제거 (deduplicatedPublish) | O (멱등) | X |\n| 재생 `replay` | O | |",
            "2 3:STRONG",
        ),
        (
            "| Broker | replay | nativeDeadLetter |\n|-|-|-|\n| SQS | ❌ | ✅ |\n| Apache Kafka | ✅ | ✅ via DLT |",
            "2 4:STRONG",
        ),
        ("replay | delayed-delivery\n--- | ---\nyes | no", "2"),
        (
            "| Nr | Fähigkeit | Unterstützt | Anmerkung |\n|-|-|-|-|\n| 1 | Replay | ja | no limit |\n| 2 | delayedDelivery | nein | x |\n| 3 | keyedOrdering | ja | immer |\n| 4 | orderedStream | ja | |",
            "4",
        ),
        (
            "> | c | Kafka | Kafka notes |\n> |-|-|-|\n> | replay | ✓[^1] | by offset |\n> | delayedDelivery | ~~✓~~ ✗<br>since 2 | |",
            "2",
        ),
        (
            "## RabbitMQ\n\n| c | has |\n|-|-|\n| replay | no |\n\n## Kafka\n\n| c | has |\n|-|-|\n| replay, topologyManagement | yes |",
            "2",
        ),
        (
            "| c | Kafka |\r\n|-|-|\r\n| replay | ? |\r\n| nativeDeadLetter | △ |\r\n| keyedOrdering | |",
            "1 3:UNREADABLE 4:STRONG 5:UNREADABLE",
        ),
        ("| c | ours | theirs |\n|-|-|-|\n| replay | yes | no |", "0 1:UNREADABLE"),
        ("| c | meaning |\n|-|-|\n| replay | reading again |\n\n| c | Kafka |\n|-|-|\n| replay | yes |", "1"),
        (
            "```\n| c | Kafka |\n|-|-|\n| replay | no |\n```\n\n<!--\n| c | Kafka |\n|-|-|\n| replay | no |\n-->",
            "0 null:CLAIMS",
        ),
        ("| c | Pulsar |\n|-|-|\n| delayedDelivery | yes |", "0 null:CLAIMS"),
        ("", "0 null:CLAIMS"),
        (
            "| c | Support | Kafka notes |\n|-|-|-|\n| Deduplicated publishing | yes | no |\n| Native dead-letter queue | no | |",
            "2 3:STRONG",
        ),
        (
            "| c | Kafka 3 | Kafka 4 |\n|-|-|-|\n| replay | yes | same |\n| delayedDelivery | no | yes |",
            "3 3:UNREADABLE 4:STRONG",
        ),
        ("| broker | c | status |\n|-|-|-|\n| RabbitMQ | delayedDelivery | yes |\n| Kafka | replay | yes |", "1"),
        ("**RabbitMQ (unlike Kafka)**\n\n| c | has |\n|-|-|\n| replay | no |", "0 null:CLAIMS"),
        ("| c | Kafka |\n|-|-|\n| replay | yes |\n\n| delayedDelivery | yes |", "1 5:UNREADABLE"),
        ("| c | Unsupported on Kafka |\n|-|-|\n| replay | yes |", "0 1:UNREADABLE"),
        ("| c | status |\n|-|-|\n| delayedDelivery | sure |", "0 3:UNREADABLE"),
    ] {
        assert_eq!(outcome(document), expected, "{document}");
    }
    verify("| c | Kafka |\n|-|-|\n| replay | yes |\n| dedupe | yes |")
        .exits(0)
        .says("line 4: `dedupe` is no capability");
}
