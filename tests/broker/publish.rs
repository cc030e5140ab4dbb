use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::kafka::{SHARED, Stored, apache_tool, numbers, topic};
use crate::support::{Sandbox, json_lines, wait_until};

#[test]
fn every_receipt_names_the_place_of_its_line_and_each_partition_keeps_the_input_order() {
    let topic = topic(6);
    let input: String = (0..50_000).map(|number| format!("key-{}\t{number}\n", number % 1000)).collect();
    let receipts = topic.publish(r"-K '\t' -H from=test -o json", input).exits(0).json();
    let stored = topic.stored();
    assert_eq!((receipts.len(), stored.len()), (50_000, 50_000));
    for record in &stored {
        let number: usize = record.text().parse().unwrap();
        let expected = serde_json::json!({
            "line": number + 1, "message_id": record.header("msg.id"), "outcome": "confirmed", "topic": topic.name,
            "partition": record.partition, "offset": record.offset, "evidence": "replicated",
        });
        assert_eq!(receipts[number], expected);
        assert_eq!(
            (record.key.clone().unwrap(), record.header("from")),
            (format!("key-{}", number % 1000).into(), "test".into())
        );
    }
    assert!(stored.is_sorted_by_key(|record| (record.partition, record.text().parse::<u32>().unwrap())));
    let ids: std::collections::HashSet<_> = stored.iter().map(|record| record.header("msg.id")).collect();
    assert_eq!(ids.len(), 50_000);
}

#[test]
fn keys_land_where_the_java_client_puts_them() {
    let (ours, javas) = (topic(12), topic(12));
    let input = "100:48069|known\n|empty\nclé|accent\n".to_owned()
        + &(0..200).map(|number| format!("k{number}|{number}\n")).collect::<String>();
    assert_eq!(ours.publish("-K '|' -o json", &input).exits(0).column("partition")[0], "9");
    javas.sandbox.write("input", input);
    let flags = format!(
        "--bootstrap-server {} --topic {} --property parse.key=true --property 'key.separator=|'",
        SHARED.address, javas.name
    );
    javas.sandbox.shell(&format!("LC_ALL=C.UTF-8 {} {flags} < input", apache_tool("ConsoleProducer"))).exits(0);
    let places =
        |stored: Vec<Stored>| stored.into_iter().map(|record| (record.partition, record.key)).collect::<Vec<_>>();
    assert_eq!(places(ours.stored()), places(javas.stored()));
}

#[test]
fn a_long_stream_learns_of_new_partitions() {
    let mut topic = topic(1);
    let mut publisher = topic.start_publish("-K '|' -o json -X topic.metadata.refresh.interval.ms=100");
    publisher.send("100:48069|before\n");
    publisher.wait_to_say(r#""partition":0"#);
    topic.grow(12);
    wait_until("the key to move", || {
        publisher.send("100:48069|after\n");
        publisher.stdout().contains(r#""partition":9"#)
    });
    publisher.finish().exits(0);
}

#[test]
fn every_compression_is_stored_compressed_and_reads_back() {
    let lines: Vec<_> = (0..50).map(|number| format!("{number}{}", "x".repeat(20_000))).collect();
    // Only compression gets such a line under this limit.
    for (codec, fits) in [("none", false), ("gzip", true), ("snappy", true), ("lz4", true), ("zstd", true)] {
        let topic = SHARED.topic(1, &[("max.message.bytes", "5000")]);
        topic.publish(&format!("-z {codec}"), lines.join("\n")).exits(if fits { 0 } else { 3 });
        assert_eq!(topic.read("").exits(0).lines(), if fits { &lines[..] } else { &[] }, "{codec}");
    }
}

#[test]
fn a_missing_topic_is_rejected_at_once_and_is_not_created() {
    let (sandbox, address) = (Sandbox::new(), &SHARED.address);
    for input in ["--value a", "< <(echo a)"] {
        let ran = sandbox.run(&format!("publish -b {address} -t absent --deadline 1h -o json {input}")).exits(3);
        assert_eq!(
            (ran.column("code"), ran.column("evidence")),
            (vec!["PUBLISH_TOPIC_MISSING".into()], vec!["not-transmitted".into()])
        );
    }
    sandbox.run(&format!("read -b {address} -t absent")).exits(1).says("TOPIC_MISSING");
    sandbox.run(&format!("consume -b {address} -t absent -g g --print")).exits(1).says("TOPIC_MISSING");
    assert!(!SHARED.topics().contains(&"absent".to_owned()));
}

#[test]
fn a_broker_that_speaks_another_protocol_is_a_rejection_long_before_the_deadline() {
    let (topic, sasl) =
        (topic(1), "--allow-insecure -X sasl.mechanism=PLAIN -X sasl.username=u -X sasl.password=secret");
    for (protocol, code) in
        [("ssl", "PUBLISH_NOT_TRANSMITTED"), (&format!("sasl_plaintext {sasl}"), "PUBLISH_UNAUTHENTICATED")]
    {
        topic
            .publish(&format!("--value a --deadline 1h -v -X security.protocol={protocol}"), "")
            .exits(3)
            .says(code)
            .never_says("secret");
    }
}

#[test]
fn a_missing_partition_is_rejected() {
    let topic = topic(2);
    assert_eq!(topic.publish("-p 2 --value a -o json", "").exits(3).column("code"), ["PUBLISH_PARTITION_MISSING"]);
    assert_eq!(topic.publish("-p 1 --value a -o json", "").exits(0).column("partition"), ["1"]);
}

#[test]
fn small_messages_all_fit_a_topic_with_a_small_limit_and_a_large_one_does_not_stop_them() {
    let topic = SHARED.topic(1, &[("max.message.bytes", "10000")]);
    let mut lines: Vec<_> = (0..3000).map(|number| format!("{number:0100}")).collect();
    lines.insert(1500, "x".repeat(10_000));
    topic
        .publish("", lines.join("\n"))
        .exits(3)
        .says("line 1501: ")
        .says("max.message.bytes is 10000")
        .says("3000 confirmed, 1 rejected");
    lines.remove(1500);
    assert_eq!(topic.values(), lines);
}

#[test]
fn the_size_that_a_stream_refuses_is_exactly_the_size_that_the_broker_refuses() {
    let topic = SHARED.topic(1, &[("max.message.bytes", "1000")]);
    let lines: Vec<_> = (870..900).map(|size| "x".repeat(size)).collect();
    let outcomes = topic.publish("-k key -o json", lines.join("\n")).exits(3).column("outcome");
    let first_refused = outcomes.iter().position(|outcome| outcome == "rejected").unwrap();
    assert!(first_refused > 0 && topic.values() == lines[..first_refused]);
    let alone = topic.publish(&format!("-k key -o json --value {}", lines[first_refused]), "").exits(3);
    assert_eq!(
        (alone.column("code"), alone.column("evidence")),
        (vec!["PUBLISH_TOO_LARGE".into()], vec!["broker-refused".into()])
    );
}

#[test]
fn a_record_that_the_topic_forbids_is_rejected() {
    let topic = SHARED.topic(1, &[("cleanup.policy", "compact")]);
    assert_eq!(topic.publish("--value keyless -o json", "").exits(3).column("code"), ["PUBLISH_RECORD_REFUSED"]);
    assert_eq!(topic.stored(), []);
}

#[test]
fn a_line_is_sent_when_it_arrives_and_has_its_own_deadline() {
    let topic = topic(1);
    let (started, mut publisher) = (Instant::now(), topic.start_publish("--deadline 3s -o json"));
    publisher.send("a\n");
    wait_until("the line, and the end of the first deadline", || {
        topic.values() == ["a"] && started.elapsed() > Duration::from_secs(4)
    });
    publisher.send("b\n");
    assert_eq!(publisher.finish().exits(0).column("outcome"), ["confirmed"; 2]);
}

#[test]
fn a_slow_reader_of_receipts_costs_no_message_its_deadline() {
    let topic = topic(1);
    topic.sandbox.write("input", numbers(0..100_000).join("\n"));
    let publish = format!("msgctl publish {} --from input --deadline 5s -o json", topic.flags());
    assert_eq!(
        topic.sandbox.shell(&format!("{publish} | {{ sleep 7; grep -c confirmed; }}")).exits(0).stdout,
        "100000\n"
    );
}

#[test]
fn a_long_line_is_sent_whole_and_a_huge_one_is_refused_without_being_held() {
    let topic = topic(1);
    let mut publisher = topic.start_publish("-o json");
    let long = "x".repeat(900 << 10);
    publisher.send(format!("{long}\n"));
    let mebibyte = vec![b'y'; 1 << 20];
    (0..2048).for_each(|_| publisher.send(&mebibyte));
    publisher.send("\nlast\n");
    publisher.wait_to_say(r#""line":3"#);
    assert!(publisher.peak_memory_mb() < 100, "{} MB", publisher.peak_memory_mb());
    assert_eq!(
        publisher.finish().exits(3).says("2147483648 bytes").column("code"),
        ["null", "PUBLISH_TOO_LARGE", "null"]
    );
    assert_eq!(topic.values(), [&long, "last"]);
}

#[test]
fn bad_lines_are_saved_privately_with_their_ids_while_the_stream_goes_on() {
    let topic = topic(1);
    let ran =
        topic.publish("--codec json -K : -o json", "a:1\nb:{secret\nno separator\nd:4\n").exits(3).never_says("secret");
    assert_eq!(ran.column("outcome"), ["confirmed", "rejected", "rejected", "confirmed"]);
    assert_eq!(topic.values(), ["1", "4"]);

    let path = json_lines(&ran.stderr).pop().unwrap()["unconfirmed_file"].as_str().unwrap().to_owned();
    assert!(path.starts_with(topic.sandbox.path("home").to_str().unwrap()));
    assert_eq!(std::fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    let saved = json_lines(&std::fs::read_to_string(&path).unwrap());
    assert_eq!(
        (&saved[0]["version"], &saved[0]["line"], &saved[1]["input"]),
        (&1.into(), &2.into(), &"no separator".into())
    );

    assert_eq!(
        topic.publish(&format!("--input jsonl --from {path} -o json"), "").exits(3).column("outcome"),
        ["confirmed", "rejected"]
    );
    let again = topic.stored().pop().unwrap();
    assert_eq!((again.text(), again.header("msg.id")), ("{secret".into(), ran.column("message_id")[1].clone()));
}

#[test]
fn an_unconfirmed_file_of_version_1_can_be_published_again() {
    let topic = topic(2);
    let saved = include_bytes!("../formats/unconfirmed-1.jsonl");
    topic.publish("", saved).exits(3).says("--input jsonl");
    topic.publish("--input jsonl", saved).exits(0);
    let stored: Vec<_> =
        topic.stored().into_iter().map(|record| (record.header("msg.id"), record.key, record.value)).collect();
    assert_eq!(
        stored,
        [
            ("late-1".into(), Some(b"k".into()), Some(b"paid".into())),
            ("late-2".into(), Some(b"k".into()), Some(vec![0xff]))
        ]
    );
}

#[test]
fn lines_as_windows_saves_them_publish_what_their_author_meant() {
    let text = "k\tcafé\r\n\r\n\t \r\nk\tb\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for input in [text.into(), format!("\u{feff}{text}").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let topic = topic(1);
        topic.publish(r"-K '\t'", input).exits(0).says("2 empty lines");
        assert_eq!(topic.read(r"-f '%k=%s\n'").stdout, "k=café\nk=b\n");
    }
    let topic = topic(1);
    topic.publish("", &utf16(u16::to_le_bytes)[2..]).exits(3).says("UTF-16");
    topic.publish("", "a\rb\r").exits(3).says("CR alone");
    topic.publish("--codec bytes --keep-empty", "\u{feff}a\r\n\n").exits(0);
    assert_eq!(topic.values(), ["\u{feff}a\r", ""]);
}

#[test]
fn one_message_takes_its_parts_from_the_flags() {
    let topic = topic(1);
    topic.sandbox.write("blob", b"\xff\n\0");
    topic.publish("--file blob", "").exits(3).says("not UTF-8");
    assert!(
        topic
            .publish("--file blob --codec bytes --message-id mine -H a=1=2 -H a", "")
            .exits(0)
            .stdout
            .contains("confirmed")
    );
    topic.publish("--tombstone -k gone --raw", "").exits(0);
    topic.publish("--tombstone --raw", "also\n").exits(0);
    topic.publish("--value '' --raw", "").exits(0);
    let headers = vec![("a".into(), Some(b"1=2".into())), ("a".into(), None), ("msg.id".into(), Some(b"mine".into()))];
    let stored: Vec<_> = topic.stored().into_iter().map(|record| (record.key, record.value, record.headers)).collect();
    let tombstone = |key: &str| (Some(key.into()), None, vec![]);
    assert_eq!(
        stored,
        [(None, Some(b"\xff\n\0".into()), headers), tombstone("gone"), tombstone("also"), (None, Some(vec![]), vec![])]
    );
}

#[test]
fn the_leaders_word_alone_is_named_as_such() {
    let flags = "--value a -o json -X acks=1 -X enable.idempotence=false --ordering none";
    assert_eq!(topic(1).publish(flags, "").exits(0).column("evidence"), ["leader"]);
}

#[test]
fn a_rate_spreads_the_messages_out() {
    let topic = topic(1);
    topic.publish("--rate 20", numbers(0..21).join("\n")).exits(0);
    let stored = topic.stored();
    assert!(stored[20].timestamp - stored[1].timestamp >= 900, "{stored:?}");
}

#[test]
fn a_signal_stops_the_reading_and_every_line_is_accounted_for() {
    let topic = topic(1);
    topic.sandbox.write("input", numbers(0..500_000).join("\n"));
    let publisher = topic.start_publish("--from input --rate 200 --unconfirmed saved -o json");
    publisher.wait_to_say(r#""line":5,"#);
    let ran = publisher.stop(Signal::INT).exits(3);
    let first_unread = json_lines(&ran.stderr).pop().unwrap()["first_unread_line"].as_u64().unwrap() as usize;
    let mut accounted = topic.values();
    accounted.extend(
        json_lines(&topic.sandbox.read("saved")).iter().map(|saved| saved["value"].as_str().unwrap().to_owned()),
    );
    assert!(first_unread < 500_000 && accounted == numbers(0..first_unread - 1));
}

#[test]
fn a_profile_is_held_to_its_cluster() {
    let topic = topic(1);
    for (id, exit) in [("another", 3), (&SHARED.cluster_id(), 0)] {
        let config = format!(
            "[profiles.p]\nbrokers = ['{}']\ncluster_id = '{id}'\n[destinations.d]\ntopic = '{}'",
            SHARED.address, topic.name
        );
        topic.sandbox.write("home/.config/msgctl/config.toml", config);
        let ran = topic.sandbox.run("publish d --value 1").exits(exit);
        assert_eq!(ran.stderr.contains("CLUSTER_ID_MISMATCH"), exit != 0);
    }
    assert_eq!(topic.values(), ["1"]);
}

#[test]
fn a_terminal_gets_a_progress_bar_and_a_choice_of_destination() {
    let topic = topic(1);
    topic.sandbox.write("input", numbers(0..10).join("\n"));
    topic.sandbox.write(
        "c.toml",
        format!("[profiles.p]\nbrokers = ['{}']\n[destinations.only]\ntopic = '{}'", SHARED.address, topic.name),
    );
    let mut publisher = topic.sandbox.start_on_terminal("publish --config c.toml --from input --rate 20");
    publisher.wait_to_say("only");
    publisher.send("j\r");
    assert!(publisher.wait().exits(0).stdout.contains("% "));
    assert_eq!(topic.values(), numbers(0..10));
}

#[test]
fn a_message_that_its_headers_take_past_the_clients_limit_is_rejected_alone() {
    let topic = topic(1);
    for compression in ["none", "lz4"] {
        let flags = format!("-z {compression} -X message.max.bytes=1000 -o json");
        let ran =
            topic.publish(&flags, format!("a\n{}\nb\n", "x".repeat(950))).exits(3).says("message.max.bytes is 1000");
        assert_eq!(ran.column("outcome"), ["confirmed", "rejected", "confirmed"]);
    }
    // The largest that is admitted must be one that the client can write.
    let sizes: String = (850..1000).map(|size| "y".repeat(size) + "\n").collect();
    let outcomes = topic.publish("-X message.max.bytes=1000 -o json", sizes).exits(3).column("outcome");
    assert!(outcomes.is_sorted() && outcomes[0] == "confirmed" && outcomes[149] == "rejected", "{outcomes:?}");
}

#[test]
fn no_line_passes_one_for_a_partition_that_does_not_exist() {
    let topic = topic(3);
    let lines = [9, 0, 7].map(|partition| format!("{{\"value\":\"v\",\"partition\":{partition}}}\n")).concat();
    let ran = topic.publish("--input jsonl --keep-partition -o json", lines).exits(3);
    assert_eq!(ran.column("code"), ["PUBLISH_PARTITION_MISSING", "PUBLISH_STOPPED", "PUBLISH_STOPPED"]);
    assert_eq!(topic.stored(), []);
}
