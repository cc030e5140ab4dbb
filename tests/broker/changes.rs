//! Offset resets, and the path that every change takes.

use rustix::process::Signal;

use crate::kafka::{SHARED, Stored, Topic, apache_tool, topic};
use crate::support::wait_until;

const RESET: &str = "offsets reset -t @ -g @";

/// Ten messages, of which the group has handled four.
fn half_read() -> Topic<'static> {
    let topic = topic(1);
    topic.put_values(0..10);
    topic.commit(4);
    topic
}

fn apache(topic: &Topic, arguments: &str) -> Vec<String> {
    let tool = apache_tool("consumer.group.ConsumerGroupCommand");
    let ran = topic.sandbox.shell(&format!(
        "{tool} --bootstrap-server {} --group {} --reset-offsets {arguments} | tr -d '\"' | sort",
        SHARED.address, topic.name
    ));
    ran.exits(0)
        .lines()
        .into_iter()
        .filter(|line| line.starts_with(&format!("{},", topic.name)))
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_mode_plans_what_apaches_tool_plans() {
    // Partition 0 has lost its start, partition 1 has only old records, and partition 2 is empty.
    let (topic, now) = (topic(3), jiff::Timestamp::now().as_millisecond());
    let aged =
        |partition, hours: i64| Stored { timestamp: now - hours * 3_600_000, ..Stored::new(partition, "k", hours) };
    topic.put((1..=10).rev().map(|hours| aged(0, hours)).chain((20..26).rev().map(|hours| aged(1, hours))));
    topic.delete_before(3);
    topic.sandbox.write("start.csv", format!("{0},0,5\n{0},1,4\n{0},2,0\n", topic.name));
    topic.sandbox.write("wild.csv", format!("{0},0,1\n{0},1,99\n", topic.name));
    topic.run("offsets reset -g @ --from-file start.csv --create-group --approve").exits(0);
    let date =
        |hours: i64| jiff::Timestamp::from_millisecond(now - hours * 3_600_000 - 60_000).unwrap().strftime("%FT%T.000");
    let topical = |mode: &str| format!("--topic {} {mode}", topic.name);
    for arguments in [
        topical("--to-earliest"),
        topical("--to-current"),
        topical("--to-offset 8"),
        topical("--shift-by -3"),
        topical("--by-duration PT4H30M"),
        topical(&format!("--to-datetime {}", date(22))),
        topical(&format!("--to-datetime {}", date(-5))),
        format!("--topic {}:0,2 --shift-by 2", topic.name),
        "--all-topics --to-latest".into(),
        "--from-file wild.csv".into(),
    ] {
        let arguments = format!("{arguments} --dry-run --export");
        let theirs = apache(&topic, &arguments);
        assert!(
            theirs.len() >= 2 && topic.run(&format!("offsets reset -g @ {arguments}")).exits(0).lines() == theirs,
            "{arguments}: {theirs:?}"
        );
    }
    assert_eq!(topic.committed(), [5, 4, 0]);

    topic.run("offsets export -g @ > exported.csv").exits(0);
    topic.run(&format!("{RESET} --to-latest --approve")).exits(0);
    apache(&topic, "--from-file exported.csv --execute");
    assert_eq!(topic.committed(), [5, 4, 0]);
}

#[test]
fn a_plan_changes_nothing_until_approved_and_is_logged_and_can_be_undone() {
    let topic = half_read();
    let shown = topic.run(&format!("{RESET} --to-offset 99")).exits(0).stdout;
    assert!(shown.contains("0 --------o>>>>>>>>>>>* 10  6 skipped (99 is outside the log)"), "{shown}");
    let plan = topic.run(&format!("{RESET} --shift-by -3 -o json")).exits(0).json().remove(0);
    assert_eq!(
        (&plan["partitions"][0]["from"], &plan["partitions"][0]["to"], &plan["partitions"][0]["processed_again"]),
        (&4.into(), &1.into(), &3.into())
    );
    topic.run("offsets undo -g @").exits(1).says("NOTHING_TO_UNDO");
    assert_eq!(topic.committed(), [4]);

    topic.run(&format!("{RESET} --to-earliest --approve --reason 'bad deploy'")).exits(0);
    assert_eq!(topic.committed(), [0]);
    topic.run("offsets undo -g @ --approve").exits(0);
    assert_eq!(topic.committed(), [4]);
    let first = topic.run("audit -o json").exits(0).json().remove(0);
    assert_eq!(
        [&first["reason"], &first["effect"], &first["plan"]["cluster_id"]],
        ["bad deploy", "applied", &SHARED.cluster_id()]
    );
    assert_eq!((&first["after"][0]["offset"], topic.run("audit").lines().len()), (&0.into(), 3));

    topic.run("groups delete @ --approve").exits(0);
    topic.run("groups describe @").exits(1).says("GROUP_NOT_FOUND");
    topic.run("offsets undo -g @ --approve").exits(0);
    assert_eq!(topic.committed(), [4]);
}

#[test]
fn a_group_inside_an_open_transaction_is_not_out_of_range_and_a_rewind_is_counted() {
    let topic = topic(1);
    let _open = topic.begin(&["a", "b", "c"]);
    topic.commit(2);
    topic.run("groups describe @ --max-lag 0").exits(0);
    assert!(topic.run(&format!("{RESET} --to-latest --approve")).exits(0).stdout.contains("2 processed again"));
    topic.run("offsets undo -g @ --approve").exits(0);
    assert_eq!(topic.committed(), [2]);
}

#[test]
fn an_undo_whose_result_is_not_known_is_finished_rather_than_reversed() {
    let topic = half_read();
    topic.run(&format!("{RESET} --to-earliest --approve")).exits(0);
    topic.run("offsets undo -g @ --approve").exits(0);
    topic.sandbox.shell("sed -i '$d' ~/.local/state/msgctl/audit.jsonl").exits(0);
    topic.run("offsets undo -g @ --approve").exits(0).says("nothing to change");
    assert_eq!(topic.committed(), [4]);
}

#[test]
fn a_new_group_is_made_only_on_request_and_undoing_that_removes_its_offsets() {
    let topic = topic(1);
    topic.run(&format!("{RESET} --to-earliest --approve")).exits(1).says("GROUP_NOT_FOUND").says("--create-group");
    topic.run(&format!("{RESET} --to-earliest -p 1 --create-group --approve")).exits(2).says("PARTITION_MISSING");
    topic.run(&format!("{RESET} --to-earliest --create-group --approve")).exits(0);
    assert_eq!(topic.committed(), [0]);
    topic.run("offsets undo -g @ --approve").exits(0);
    assert_eq!(topic.committed(), [-1]);
}

#[test]
fn a_group_with_a_member_is_refused_or_waited_for() {
    let topic = half_read();
    let member = topic.start_consume("--handler 'exit 75' -X client.id=the-member");
    member.wait_to_say("HANDLER_UNAVAILABLE");
    for command in [&format!("{RESET} --to-earliest"), "groups delete @"] {
        topic.run(&format!("{command} --approve")).exits(5).says("GROUP_ACTIVE").says("the-member");
    }
    assert_eq!(topic.committed(), [4]);
    let patient = topic.start(&format!("{RESET} --to-earliest --approve --wait-empty 1m"));
    patient.wait_to_say("waiting for the members");
    member.stop(Signal::TERM).exits(0);
    patient.wait().exits(0);
    assert_eq!(topic.committed(), [0]);
}

#[test]
fn an_operator_on_a_terminal_must_type_the_name_and_a_member_that_joins_meanwhile_stops_it() {
    let topic = half_read();
    let ask = || {
        let prompt = topic.sandbox.start_on_terminal(&format!(
            "offsets reset {} -g {} --to-earliest --approve",
            topic.flags(),
            topic.name
        ));
        prompt.wait_to_say("to apply this plan");
        prompt
    };
    let answer = |mut prompt: crate::support::Running, typed: &str| {
        prompt.send(typed);
        prompt.wait()
    };
    for typed in ["yes\n", "\u{4}"] {
        assert!(answer(ask(), typed).exits(5).stdout.contains("APPROVAL_REFUSED"));
    }
    let (prompt, member) = (ask(), topic.start_consume("--handler 'exit 75'"));
    member.wait_to_say("HANDLER_UNAVAILABLE");
    assert!(answer(prompt, &format!("{}\n", topic.name)).exits(5).stdout.contains("GROUP_ACTIVE"));
    member.stop(Signal::TERM).exits(0);
    assert_eq!(topic.committed(), [4]);
    answer(ask(), &format!("{}\n", topic.name)).exits(0);
    assert_eq!(topic.committed(), [0]);
}

#[test]
fn each_source_of_approval_and_the_access_rules_are_obeyed() {
    let topic = half_read();
    let with = |settings: &str, arguments: &str| {
        topic.sandbox.write(
            "c.toml",
            format!(
                "[profiles.p]\nbrokers = ['{}']\n{settings}\n[destinations.d]\ntopic = '{}'",
                SHARED.address, topic.name
            ),
        );
        topic.sandbox.run(&format!("--config c.toml offsets reset {} --approve", arguments.replace('@', &topic.name)))
    };
    let (shift, allowed) = ("d -g @ --shift-by 1", |approval: &str| format!("access.administer = ['d']\n{approval}"));
    with("", shift).exits(5).says("ADMINISTER_FORBIDDEN");
    with(&allowed("cluster_id = 'other'"), shift).exits(2).says("CLUSTER_ID_MISMATCH");
    with(&allowed("approval = 'deny'"), shift).exits(5).says("APPROVAL_DENIED");
    with(&allowed("approval.command = 'exit 1'"), shift).exits(5).says("APPROVAL_REFUSED");
    with(&allowed("approval = 'plan'"), &format!("{shift} --save plan.json")).exits(5).says("APPROVAL_NEEDS_PLAN");
    with("", "--plan plan.json").exits(5).says("ADMINISTER_FORBIDDEN");
    assert_eq!(topic.committed(), [4]);
    with(&allowed("approval = 'plan'"), "--plan plan.json").exits(0);
    with(&allowed("approval.command = 'jq -e .partitions[0].to==6'"), shift).exits(0);
    assert_eq!(
        (topic.committed(), topic.run("audit -o json").column("approval")),
        (vec![6], vec!["plan".to_owned(), "command".into()])
    );
}

#[test]
fn a_saved_plan_is_applied_exactly_or_not_at_all() {
    let spoil = |code: &str, damage: &dyn Fn(&mut Topic)| {
        let mut topic = half_read();
        topic.run(&format!("{RESET} --to-offset 1 --save plan.json")).exits(0);
        damage(&mut topic);
        let before = topic.committed();
        topic.run("offsets reset --plan plan.json --approve").exits(5).says(code);
        assert_eq!(topic.committed(), before);
    };
    spoil("has moved", &|topic| topic.commit(5));
    spoil("no longer holds offset 1", &|topic| topic.delete_before(2));
    spoil("no longer has 1 partition", &|topic| topic.grow(2));
    spoil("has been deleted since", &|topic| {
        topic.delete();
        topic.create(&[]);
        topic.commit(4);
    });
    spoil("has been edited", &|topic| {
        topic.sandbox.write("plan.json", topic.sandbox.read("plan.json").replace(r#""to": 1"#, r#""to": 2"#))
    });
    spoil("cut short", &|topic| topic.sandbox.write("plan.json", &topic.sandbox.read("plan.json")[..100]));
    spoil("it is for cluster", &|topic| topic.sandbox.write("plan.json", include_bytes!("../formats/plan-1.json")));
    spoil("STATE_UNAVAILABLE", &|topic| topic.sandbox.write("home/.local/state/msgctl/audit.jsonl/in-the-way", ""));

    let topic = half_read();
    topic.run(&format!("{RESET} --to-latest --save plan.json")).exits(0);
    topic.put_values(["newer"]);
    topic.sandbox.write("plan.json", format!("\u{feff}{}", topic.sandbox.read("plan.json").replace('\n', "\r\n")));
    topic.sandbox.write("notes", "mine");
    topic.run(&format!("{RESET} --to-latest --save notes")).exits(2).says("is not a plan");
    topic.run("groups delete --plan plan.json --approve").exits(2).says("offsets reset");
    topic.run("offsets reset --plan plan.json --approve").exits(0);
    assert_eq!(topic.committed(), [10]);
}

#[test]
fn an_audit_log_of_version_1_opens_even_with_a_torn_last_line() {
    let topic = half_read();
    topic.sandbox.write(
        "home/.local/state/msgctl/audit.jsonl",
        format!("{}{{\"version\":1,\"ev", include_str!("../formats/audit-1.jsonl")),
    );
    topic.run(&format!("{RESET} --to-earliest --approve")).exits(0);
    let entries = topic.run("audit -o json").exits(0).says("is damaged").json();
    let kinds: Vec<_> = entries
        .iter()
        .map(|entry| (entry["plan"]["kind"].as_str().unwrap(), entry["effect"].as_str().unwrap()))
        .collect();
    assert_eq!(
        kinds,
        ["create-topics", "reset-offsets", "undo-offsets", "redrive", "delete-group", "reset-offsets"]
            .map(|kind| (kind, "applied"))
    );
}

#[test]
fn topology_creates_what_is_missing_and_only_reports_the_rest() {
    let topic = topic(1);
    let config = format!(
        "[profiles.p]\nbrokers = ['{}']\naccess.administer = ['*']\n[destinations]\nold = {{ topic = '{1}', topology.partitions = 4 }}
        new = {{ topic = '{1}-new', topology = {{ partitions = 3, replication = 1, config = {{ 'retention.ms' = 9000000 }} }} }}
        huge = {{ topic = '{1}-huge', topology.replication = 5 }}",
        SHARED.address, topic.name
    );
    topic.sandbox.write("c.toml", config);
    let run = |arguments: &str| topic.sandbox.run(&format!("--config c.toml topology {arguments}"));
    let exists = |suffix: &str| SHARED.topics().contains(&format!("{}-{suffix}", topic.name));
    assert_eq!(run("check -o json").exits(1).json()[0]["differences"].as_array().unwrap().len(), 3);
    run("apply").exits(0).says("partitions is 1, and 4 is declared");
    run("apply huge --approve").exits(1).says("replication factor");
    assert!(!exists("new") && !exists("huge"));
    run("apply old new --approve").exits(0);
    wait_until("the topic", || exists("new"));
    run("check new").exits(0);
    run("check old").exits(1).says("TOPOLOGY_DIFFERS");
    let described = topic.run("topics describe -t @-new -o json").exits(0).json().remove(0);
    assert_eq!(
        (described["partitions"].as_array().unwrap().len(), &described["settings"]["retention.ms"]["value"]),
        (3, &"9000000".into())
    );
}
