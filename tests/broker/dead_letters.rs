use rustix::process::Signal;

use crate::kafka::{SHARED, Stored, topic};
use crate::support::wait_until;

#[test]
fn a_dead_letter_keeps_the_message_and_says_where_and_why_it_died() {
    let (topic, dead) = (topic(2), topic(1));
    let own_header = ("trace".to_owned(), Some(b"t".to_vec()));
    topic.put(
        ["fine", "flaky", "bad", "crash"]
            .map(|value| Stored { headers: vec![own_header.clone()], ..Stored::new(1, "k", value) }),
    );
    let handler = topic.handler(
        r#"v=$(cat); echo "$v $MSGCTL_ATTEMPT"
        case $v in flaky) exit 1 ;; bad) printf 'first\nno such customer\n' >&2; exit 65 ;; crash) kill -SEGV $$ ;; esac"#,
    );
    let ran = topic
        .consume(&format!("-e --max-attempts 2 --dead-letter {} {handler}", dead.name))
        .exits(0)
        .says("3 dead-lettered");
    assert_eq!(ran.lines(), ["fine 1", "flaky 1", "flaky 2", "bad 1", "crash 1", "crash 2"]);
    assert_eq!(topic.committed()[1], 4);

    let (sources, letters) = (topic.stored(), dead.stored());
    let deaths = [
        ("HANDLER_FAILED", "the handler exited with status 1", "2"),
        ("HANDLER_DEAD_LETTERED", "no such customer", "1"),
        ("HANDLER_CRASHED", "the handler was killed by signal 11", "2"),
    ];
    assert_eq!(letters.len(), 3);
    for ((source, letter), (code, reason, attempts)) in sources[1..].iter().zip(&letters).zip(deaths) {
        assert_eq!((&letter.key, &letter.value, &letter.headers[0]), (&source.key, &source.value, &own_header));
        let (name, offset, timestamp) = (&*topic.name, source.offset.to_string(), source.timestamp.to_string());
        let fields = ["version", "topic", "partition", "offset", "timestamp", "group", "code", "reason", "attempts"];
        let found = fields.map(|field| letter.header(&format!("msg.dlq.{field}")));
        assert_eq!(found, ["1", name, "1", &offset, &timestamp, name, code, reason, attempts]);
        assert_eq!(letter.header("msg.id"), format!("{name}:1:{offset}:{timestamp}"));
    }
}

#[test]
fn dying_many_times_keeps_the_id_and_does_not_pile_headers_up() {
    let topics = [(); 4].map(|()| topic(1));
    topics[0].publish("--value v --message-id same", "").exits(0);
    for pair in topics.windows(2) {
        let handler = pair[0].handler("head -c 100000 /dev/zero | tr '\\0' r >&2; exit 65");
        pair[0].consume(&format!("-e --dead-letter {} {handler}", pair[1].name)).exits(0);
    }
    let (first, last) = (topics[1].stored().remove(0), topics[3].stored().remove(0));
    assert_eq!((last.headers.len(), last.header("msg.dlq.reason").len()), (first.headers.len(), 1024));
    assert_eq!((last.header("msg.id"), last.header("msg.dlq.topic")), ("same".into(), topics[2].name.clone()));
}

#[test]
fn what_cannot_be_decoded_is_quarantined_unseen_and_a_tombstone_is_delivered() {
    let (topic, dead, quarantine) = (topic(1), topic(1), topic(1));
    let bad_attempt = vec![("msg.retry.attempt".into(), Some(b"many".into()))];
    topic.put([
        Stored::new(0, "k", "{broken"),
        Stored { headers: bad_attempt, ..Stored::new(0, "k", 1) },
        Stored::default(),
        Stored::new(0, "k", 2),
    ]);
    let config = format!(
        "[profiles.p]\nbrokers = ['{}']\naccess.consume = ['ord*']\n[destinations]
        orders = {{ topic = '{}', dead_letter = 'dead', quarantine = 'odd' }}\ndead.topic = '{}'\nodd.topic = '{}'",
        SHARED.address, topic.name, dead.name, quarantine.name
    );
    topic.sandbox.write("c.toml", config);
    let ran = topic
        .sandbox
        .run("consume --config c.toml orders -g g -e --handler 'echo $MSGCTL_OFFSET'")
        .exits(0)
        .never_says("broken");
    assert_eq!(ran.lines(), ["2", "3"]);
    let codes: Vec<_> = quarantine.stored().iter().map(|letter| letter.header("msg.dlq.code")).collect();
    assert_eq!((codes, dead.stored()), (vec!["DECODE_FAILED".to_owned(), "RETRY_ATTEMPT_MALFORMED".into()], vec![]));
}

#[test]
fn with_nowhere_to_put_a_message_its_partition_is_parked_and_the_printed_command_skips_it() {
    let topic = topic(2);
    topic.put((0..10).map(|number| Stored::new(number % 2, "k", number)));
    let flags = format!("-e --max-attempts 2 {}", topic.handler(r#"n=$(cat); [ "$n" != 4 ] && echo "$n""#));
    let ran = topic.consume(&flags).exits(6).says("PARTITION_PARKED").says("parked at offset 2");
    assert_eq!((ran.lines().len(), topic.committed()), (7, vec![2, 5]));

    topic.sandbox.shell(ran.stderr.lines().find_map(|line| line.split_once(" and run: ")).unwrap().1).exits(0);
    assert_eq!(topic.consume(&flags).exits(0).lines(), ["6", "8"]);
}

#[test]
fn a_source_is_not_acknowledged_when_its_copy_does_not_fit() {
    let limit = [("max.message.bytes", "2000")];
    let (topic, dead) = (SHARED.topic(1, &limit), SHARED.topic(1, &limit));
    topic.put([Stored::new(0, "k", "small")]);
    topic.put([Stored::new(0, "k", "x".repeat(1900))]);
    topic.consume(&format!("-e --dead-letter {} --handler 'exit 65'", dead.name)).exits(6).says("PUBLISH_TOO_LARGE");
    assert_eq!((topic.committed(), dead.values()), (vec![1], vec!["small".to_owned()]));
}

#[test]
fn a_message_of_the_largest_size_fits_a_dead_letter_topic_with_room() {
    let room = [("max.message.bytes", "2000000")];
    let (topic, dead) = (SHARED.topic(1, &room), SHARED.topic(1, &room));
    topic.publish("", "x".repeat(1 << 20)).exits(0);
    topic.consume(&format!("-e --dead-letter {} --handler 'exit 65'", dead.name)).exits(0);
    assert_eq!(dead.values(), topic.values());
}

#[test]
fn a_dead_letter_topic_that_is_missing_or_goes_missing_costs_no_message() {
    let (topic, dead) = (topic(1), topic(1));
    let flags = format!("--dead-letter {} --handler 'exit 65'", dead.name);
    topic.put_values(["first"]);
    let consumer = topic.start_consume(&format!("--timeout 5s {flags}"));
    consumer.wait_to_say("dead-lettered");
    dead.delete();
    wait_until("the deletion", || !SHARED.topics().contains(&dead.name));
    topic.put_values(["second"]);
    consumer.wait_to_say("PUBLISH_TOPIC_MISSING");
    consumer.stop(Signal::TERM).exits(0).says("1 dead-lettered in");
    topic.consume(&flags).exits(1).says("TOPIC_MISSING");
    assert!(topic.committed() == [1] && !SHARED.topics().contains(&dead.name));
}

#[test]
fn a_broken_handler_cannot_empty_the_topic() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..40);
    let flags = format!(
        "--max-attempts 1 --retry-max 20ms --dead-letter {} --handler 'echo >> calls; test -e mended'",
        dead.name
    );
    topic.consume(&format!("-e {flags}")).exits(6).says("BREAKER_OPEN");
    assert_eq!((topic.committed(), dead.stored().len()), (vec![10], 10));

    let service = topic.start_consume(&flags);
    wait_until("probes", || topic.sandbox.lines("calls").len() > 25);
    topic.sandbox.write("mended", "");
    wait_until("the rest", || topic.committed() == [40]);
    service.stop(Signal::TERM).exits(0).says("20 acknowledged, 10 dead-lettered");
}

#[test]
fn deliberate_dead_letters_and_a_breaker_that_is_off_go_on() {
    for flags in ["--handler 'exit 65'", "--handler false --breaker off"] {
        let (topic, dead) = (topic(1), topic(1));
        topic.put_values(0..25);
        topic.consume(&format!("-e --max-attempts 1 --dead-letter {} {flags}", dead.name)).exits(0);
        assert_eq!(dead.values(), topic.values());
    }
}
