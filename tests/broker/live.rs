//! `validate --live`.

use crate::secured::{Listener, SECURED, login, secured_topic};
use crate::support::Ran;

fn codes(ran: &Ran) -> Vec<String> {
    let findings = ran.json()[0]["findings"].as_array().unwrap().clone();
    assert!(
        findings.iter().all(|each| each["line"].is_u64() || each["cause"].to_string().contains("group")),
        "{}",
        ran.stdout
    );
    findings.iter().map(|each| each["code"].as_str().unwrap().to_owned()).collect()
}

fn statuses(ran: &Ran, check: &str) -> Vec<String> {
    let checks = ran.json()[0]["live"].as_array().unwrap().clone();
    checks
        .iter()
        .filter(|each| each["check"] == check)
        .map(|each| each["status"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn it_reports_every_fault_of_the_clusters_side_at_once() {
    let topic = secured_topic(2);
    let small = SECURED.topic(1, &[("max.message.bytes", "1000"), ("min.insync.replicas", "2")]);
    let rest = format!(
        "[profiles.p.producer]\ntransaction_id_prefix = 'billing'\n\
         [destinations.a]\ntopic = '@'\nordering = 'destination'\ntopology.config.retention.ms = 5\n\
         [destinations.b]\ntopic = '{}'\n[destinations.c]\ntopic = '@-absent'",
        small.name
    );
    topic.profile(Listener::Sasl, &(login("admin") + &rest));
    topic.configured("validate").exits(0);
    let ran = topic.configured("validate --live -o json -X transaction.timeout.ms=3600000").exits(1);
    let mut found = codes(&ran);
    found.sort();
    let expected = "IN_SYNC_REPLICAS_TOO_FEW ORDERING_NEEDS_ONE_PARTITION TOPIC_LIMIT_TOO_SMALL TOPIC_MISSING TOPOLOGY_DIFFERS TRANSACTION_TIMEOUT_TOO_LONG";
    assert_eq!(found.join(" "), expected);
    assert!(!SECURED.topics().contains(&format!("{}-absent", topic.name)));
}

#[test]
fn what_acls_hide_is_unknown_and_what_they_deny_is_a_fault() {
    let topic = secured_topic(1);
    let rest = "[profiles.p.producer]\ntransaction_id_prefix = 'billing'\n[destinations.a]\ntopic = '@'";
    let live = |user| topic.profile(Listener::Sasl, &(login(user) + rest)).configured("validate --live -g @ -o json");
    let ran = live("admin").exits(0);
    assert_eq!([statuses(&ran, "size limit"), statuses(&ran, "transactions")], [["ok"], ["ok"]]);
    let ran = live("relay").exits(0);
    assert_eq!([statuses(&ran, "size limit"), statuses(&ran, "in-sync replicas")], [["unknown"], ["unknown"]]);
    assert_eq!(statuses(&ran, "permission"), ["ok", "ok"]);
    let ran = live("nobody").exits(1);
    assert_eq!(
        (codes(&ran), statuses(&ran, "topology")),
        (vec!["CLUSTER_UNAUTHORIZED".to_owned(); 3], vec!["unknown".to_owned()])
    );
    assert_eq!(codes(&live("unknown").exits(1)), ["CLUSTER_UNAUTHENTICATED"]);

    topic
        .sandbox
        .write("config.toml", format!("[profiles.p]\nbrokers = ['{}']\ncluster_id = 'other'", SECURED.address));
    assert_eq!(codes(&topic.configured("validate --live -o json").exits(1)), ["CLUSTER_ID_MISMATCH"]);
}
