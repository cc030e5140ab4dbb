use rustix::process::Signal;

use crate::kafka::{SHARED, Stored, numbers, topic};
use crate::relay::DISTANT;
use crate::support::wait_until;

#[test]
fn a_raw_copy_keeps_every_byte_the_partition_and_the_timestamp() {
    let (source, copy, enveloped) = (topic(3), topic(3), topic(1));
    let headers = vec![
        ("a".into(), Some(b"1".into())),
        ("a".into(), Some(vec![0xff])),
        ("null".into(), None),
        ("empty".into(), Some(vec![])),
    ];
    let fields = [None, Some(vec![]), Some(b"\xff\xfe\0".to_vec()), Some("\"é\"\r\n\u{1b}".into())];
    let pairs = fields.iter().flat_map(|key| fields.iter().map(move |value| (key.clone(), value.clone())));
    let timestamp = jiff::Timestamp::now().as_millisecond() - 5000;
    source.put(pairs.map(|(key, value)| Stored {
        partition: 2,
        timestamp,
        key,
        value,
        headers: headers.clone(),
        offset: 0,
    }));

    let pipeline = |flags: String| {
        source
            .sandbox
            .shell(&format!("msgctl read {} --raw -o json | msgctl publish --input jsonl {flags}", source.flags()))
    };
    pipeline(format!("{} --raw --keep-partition --keep-timestamp", copy.flags())).exits(0);
    assert_eq!(copy.stored(), source.stored());
    assert_eq!(copy.stored().len(), 16);

    pipeline(enveloped.flags()).exits(0);
    let last = enveloped.stored().pop().unwrap();
    assert_eq!(last.header("msg.id"), format!("{}:2:15:{timestamp}", source.name));
}

#[test]
fn a_header_name_that_is_not_utf8_survives() {
    let topic = topic(1);
    let headers = r#"[{"key_base64":"/w==","value":"1"}]"#;
    topic.publish("--raw --input jsonl", format!(r#"{{"value":"v","headers":{headers}}}"#)).exits(0);
    assert_eq!(topic.read("-o json").exits(0).column("headers"), [headers]);
}

#[test]
fn json_values_keep_their_digits_and_their_order_and_a_bad_one_is_reported() {
    let (topic, copy) = (topic(1), topic(1));
    topic.put_values(["{\"z\":123456789012345678901234567890,\n  \"a\":1.10}", "{broken"]);
    let ran = topic.read("--codec json -o json").exits(0).says("offset 1 is taken as it is");
    assert!(ran.lines()[0].contains(r#""value_json":{"z":123456789012345678901234567890,"a":1.10}"#));
    copy.publish("--input jsonl", &ran.stdout).exits(0);
    assert_eq!(copy.values(), [r#"{"z":123456789012345678901234567890,"a":1.10}"#, "{broken"]);
}

#[test]
fn ranges_and_searches_pick_the_right_records() {
    let topic = topic(3);
    let hour = |hours_ago: i64| jiff::Timestamp::now().as_millisecond() - hours_ago * 3_600_000;
    let times = [hour(9), hour(7), hour(5), hour(3), hour(6), hour(10), hour(1)];
    topic.put(times.iter().enumerate().map(|(number, time)| Stored {
        timestamp: *time,
        ..Stored::new(0, ["even", "odd"][number % 2], format!("v{number}"))
    }));
    topic.put([Stored { timestamp: hour(20), ..Stored::new(1, "other", "w0") }]);
    let date = |index: usize| jiff::Timestamp::from_millisecond(times[index]).unwrap().strftime("'%F %T%.3f'");
    for (arguments, expected) in [
        ("-p 0 --from 2 --to 4", "v2 v3"),
        ("-p 1,2", "w0"),
        ("--from 8h --to 4h", "v1 v2 v4"),
        (&format!("--from {} --to {}", date(1), date(2)), "v1 v4"),
        ("--from 30m", ""),
        ("--from latest", ""),
        ("--from 100", ""),
        ("-p 0 --tail 2", "v5 v6"),
        ("-p 0 --tail 2 --to 3", "v1 v2"),
        ("--tail 1 --count", "2"),
        ("-k odd --max-messages 2", "v1 v3"),
        ("--grep w", "w0"),
        (&format!("--id {}:0:3:{}", topic.name, times[3]), "v3"),
        ("--count -o json", r#"{"count":8}"#),
        (r"-p 1 -f '%p/%o\t%k(%K)=%s(%S)%h%%'", "1/0\tother(5)=w0(2)%"),
    ] {
        assert_eq!(topic.read(arguments).exits(0).lines().join(" "), expected, "{arguments}");
    }
    topic.read("-p 3").exits(2).says("PARTITION_MISSING");
}

#[test]
fn markers_aborted_records_open_transactions_and_empty_partitions_do_not_hide_the_end() {
    let topic = topic(2);
    topic.transact(&["a", "b"], true);
    topic.transact(&["aborted"], false);
    topic.transact(&["c"], true);
    topic.transact(&["aborted", "aborted"], false);
    let end = topic.end();
    let _open = topic.begin(&["open"]);
    assert_eq!(topic.read("").exits(0).lines(), ["a", "b", "c"]);
    assert_eq!(topic.read("--tail 2").exits(0).lines(), ["b", "c"]);
    assert_eq!(topic.consume("--print -e").exits(0).lines(), ["a", "b", "c"]);
    assert_eq!(topic.committed()[0], end);
}

#[test]
fn a_compacted_log_is_read_and_consumed_to_its_end() {
    let topic =
        SHARED.topic(1, &[("cleanup.policy", "compact"), ("segment.ms", "1"), ("min.cleanable.dirty.ratio", "0")]);
    topic.put((0..100).map(|number| Stored::new(0, if number == 10 { "once" } else { "often" }, number)));
    topic.put_values(["rolled"]);
    wait_until("compaction", || topic.values().len() == 3);
    assert_eq!(topic.read("--tail 3").exits(0).lines(), ["10", "99", "rolled"]);
    assert_eq!(topic.read("--to 50").exits(0).lines(), ["10"]);
    assert_eq!(topic.consume("--print -e").exits(0).lines(), ["10", "99", "rolled"]);
    assert_eq!(topic.committed(), [101]);
}

#[test]
fn reading_from_a_group_commits_nothing() {
    let topic = topic(1);
    topic.put_values(0..5);
    topic.read(&format!("-g {}", topic.name)).exits(1).says("GROUP_HAS_NO_OFFSETS");
    topic.commit(3);
    assert_eq!(topic.read(&format!("-g {}", topic.name)).exits(0).lines(), ["3", "4"]);
    assert_eq!(topic.committed(), [3]);
    topic.delete_before(4);
    assert_eq!(topic.read(&format!("-g {}", topic.name)).exits(0).says("offsets 3 to 3 are gone").lines(), ["4"]);
}

#[test]
fn following_prints_records_as_they_come_even_in_a_new_partition() {
    let mut topic = topic(1);
    topic.put_values(["old", "last"]);
    let reader = topic.sandbox.start(&format!("read {} --tail 1 --follow", topic.flags()));
    reader.wait_to_say("last");
    topic.put_values(["new"]);
    reader.wait_to_say("new");
    topic.grow(2);
    topic.put([Stored::new(1, "k", "added")]);
    reader.wait_to_say("added");
    assert_eq!(reader.stop(Signal::TERM).lines(), ["last", "new", "added"]);
}

#[test]
fn a_topic_that_is_deleted_and_made_again_ends_those_that_follow_it() {
    let topic = topic(1);
    let followers = [topic.sandbox.start(&format!("read {} --follow", topic.flags())), topic.start_consume("--print")];
    topic.put_values(["old"]);
    followers.iter().for_each(|follower| follower.wait_to_say("old"));
    topic.delete();
    topic.create(&[]);
    followers.into_iter().for_each(|follower| drop(follower.wait().exits(1).says("made again")));
}

#[test]
fn a_closed_pipe_ends_a_read_quietly_and_a_full_disk_does_not() {
    let topic = topic(1);
    topic.put_values(numbers(0..100_000));
    for flags in ["", "--tail 1 --follow"] {
        let ran = topic.sandbox.shell(&format!("msgctl read {} {flags} | head -n 1", topic.flags())).exits(0);
        assert_eq!((ran.lines().len(), &*ran.stderr), (1, ""));
    }
    topic.read("> /dev/full").exits(1).says("OUTPUT_FAILED");
}

#[test]
fn a_record_cannot_command_the_terminal() {
    let topic = topic(1);
    topic.put_values(["\u{1b}[2Jred\u{9b}"]);
    for (flags, shown) in [("", r"\u{1b}[2Jred\u{9b}"), ("-o json", r"\u001b[2Jred\u009b")] {
        let screen = topic.sandbox.start_on_terminal(&format!("read {} {flags}", topic.flags())).wait().exits(0).stdout;
        assert!(screen.contains(shown) && !screen.contains(['\u{1b}', '\u{9b}']), "{screen:?}");
    }
    assert_eq!(topic.read("").stdout, "\u{1b}[2Jred\u{9b}\n");
}

#[test]
fn a_long_read_enlarges_its_fetches_and_neither_skips_nor_repeats() {
    let (topic, padding) = (topic(2), "x".repeat(200_000));
    topic.put((0..300).map(|number| Stored::new(number % 2, &number.to_string(), &padding)));
    let read = format!("read -b {} -t {} -X client.id={DISTANT} -v", SHARED.relay, topic.name);
    let ran = topic.sandbox.run(&format!("{read} -f '%k\\n'")).exits(0).says("MiB at once");
    let mut keys: Vec<_> = ran.lines().iter().map(|key| key.parse::<i32>().unwrap()).collect();
    keys.sort_by_key(|key| key % 2);
    assert_eq!(keys, Vec::from_iter((0..300).step_by(2).chain((1..300).step_by(2))));
    topic.sandbox.run(&format!("{read} --count -X fetch.max.bytes=1100000")).exits(0).never_says("MiB at once");
}
