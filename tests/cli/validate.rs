//! `validate` and the commands run the same checks.

use crate::support::{Ran, Sandbox};

const PUBLISH: &str = "publish orders --value 1 --deadline 0s";
const CONSUME: &str = "consume orders -g g --print";
const READ: &str = "read orders";
const EVERY: &[&str] = &[
    PUBLISH,
    CONSUME,
    READ,
    "groups list",
    "topics list",
    "topology check",
    "offsets undo -g g",
    "dlq list orders",
    "dlq redrive orders",
    "replay plan orders",
    "doctor",
];
const PRODUCERS: &[&str] = &[PUBLISH, "dlq redrive orders", "consume orders -g g --print --dead-letter spare"];
const CONSUMERS: &[&str] = &[CONSUME, READ, "groups list"];
const USERS: &[&str] = &[PUBLISH, CONSUME, READ];

const TRANSACTION: &str = "guarantee = 'kafka-transaction'";
const SASL: &str = "security.protocol = 'sasl_ssl'\n";

/// The profile's additions start at line 4, and the destination's follow its topic.
fn sandbox(profile: &str, orders: &str) -> Sandbox {
    let (sandbox, start) = (Sandbox::new(), "[profiles.prod]\naccess.consume = ['orders']\naccess.administer = ['*']");
    let brokers = if profile.contains("brokers") { "" } else { "brokers = ['127.0.0.1:1']" };
    let text = format!(
        "{start}\n{profile}\n{brokers}\n[destinations.orders]\ntopic = 'orders'\n{orders}\n[destinations.spare]\ntopic = 'spare'"
    );
    sandbox.write("home/.config/msgctl/config.toml", text);
    sandbox.write("home/.config/msgctl/bad.json", r#"{"type": "nothing"}"#);
    sandbox.write("home/.config/msgctl/bad.avsc", r#"{"type": "record"}"#);
    sandbox.write("home/.config/msgctl/bad.proto", "syntax = 'proto3'; message A { B b = 1; }");
    sandbox
}

fn findings(ran: &Ran) -> Vec<(String, u64)> {
    let all = ran.json()[0]["findings"].as_array().unwrap().clone();
    all.iter().map(|each| (each["code"].as_str().unwrap().to_owned(), each["line"].as_u64().unwrap_or(0))).collect()
}

/// `#!` marks the line that the finding must point at.
#[track_caller]
fn refused(profile: &str, orders: &str, code: &str, commands: &[&str]) {
    let sandbox = sandbox(profile, orders);
    let line =
        sandbox.lines("home/.config/msgctl/config.toml").iter().position(|line| line.contains("#!")).unwrap_or(0);
    let ran = sandbox.run("validate -o json").exits(1).never_says("hunter2");
    assert!(findings(&ran).contains(&(code.to_owned(), line as u64 + 1)), "{code} at {}: {}", line + 1, ran.stdout);
    sandbox.run("validate").exits(1).says(code).never_says("hunter2");
    for command in commands {
        sandbox.run(command).exits(2).says(code).says(&format!("line {}", line + 1)).never_says("hunter2");
    }
}

#[test]
fn transactions() {
    let prefixed = |line: &str| format!("producer.transaction_id_prefix = 'p'\n{line} #!");
    refused("", TRANSACTION, "TRANSACTION_ID_PREFIX_REQUIRED", &[CONSUME]);
    refused(&prefixed("producer.idempotence = false"), TRANSACTION, "TRANSACTION_NEEDS_IDEMPOTENCE", &[CONSUME]);
    refused(&prefixed("producer.acks = 1"), TRANSACTION, "TRANSACTION_NEEDS_ACKS_ALL", &[CONSUME]);
    refused(&prefixed("consumer.auto_commit = true"), TRANSACTION, "TRANSACTION_NEEDS_MANUAL_COMMIT", &[CONSUME]);
    let inbox = format!(
        "{TRANSACTION}\ndead_letter = 'a'\n[destinations.a]\ntopic = 'a'\nguarantee = 'inbox-transactional' #!"
    );
    refused("producer.transaction_id_prefix = 'p'", &inbox, "TRANSACTION_WITH_INBOX", &[CONSUME]);
}

#[test]
fn producer_and_consumer() {
    for (profile, code, commands) in [
        ("producer.acks = 0", "ACKS_UNSAFE", PRODUCERS),
        ("producer.acks = '1'", "IDEMPOTENCE_NEEDS_ACKS_ALL", PRODUCERS),
        ("properties.max.in.flight = 6", "IDEMPOTENCE_TOO_MANY_IN_FLIGHT", PRODUCERS),
        ("producer.idempotence = false", "ORDERING_NEEDS_IDEMPOTENCE", &[PUBLISH]),
        ("consumer.auto_commit = true", "AUTO_COMMIT_REFUSED", &[CONSUME]),
        ("properties.'isolation.level' = 'read_uncommitted'", "READ_COMMITTED_REQUIRED", CONSUMERS),
        ("properties.auto.offset.reset = 'latest'", "OFFSET_RESET_REFUSED", CONSUMERS),
        ("properties.group.id = 'g'", "CLIENT_PROPERTY_RESERVED", EVERY),
        ("properties.pasword = 'hunter2'", "CLIENT_PROPERTY_INVALID", USERS),
        ("kind = 'rabbitmq'", "BROKER_KIND_UNSUPPORTED", EVERY),
        ("brokers = []", "BROKERS_REQUIRED", EVERY),
        ("brokers = ['me:hunter2@host']", "BROKER_ADDRESS_INVALID", EVERY),
        ("approval.command = ' '", "CONFIG_INVALID", EVERY),
    ] {
        refused(&format!("{profile} #!"), "", code, commands);
    }
    let leader_only = "producer.idempotence = false\nproducer.acks = 1 #!";
    refused(leader_only, "dead_letter = 'spare'", "DEAD_LETTER_NEEDS_ACKS_ALL", &[CONSUME, "dlq redrive orders"]);
}

#[test]
fn destinations_and_codecs() {
    for (orders, code, commands) in [
        ("dead_leter = 'x' #!", "CONFIG_UNKNOWN_KEY", EVERY),
        ("deduplicate = true #!", "CONFIG_UNKNOWN_KEY", USERS),
        ("ordering = 'random' #!", "CONFIG_INVALID", USERS),
        ("max_payload = '1TB' #!", "CONFIG_INVALID", USERS),
        ("[destinations.empty] #!", "CONFIG_INVALID", USERS),
        ("quarantine = 'absent' #!", "DESTINATION_DANGLING", EVERY),
        ("dead_letter = 'orders' #!", "DEAD_LETTER_CYCLE", EVERY),
        ("dead_letter = 'a' #!\n[destinations.a]\ntopic = 'a'\nquarantine = 'orders'", "DEAD_LETTER_CYCLE", USERS),
        ("dead_letter = 'a'\n[destinations.a]\ntopic = 'a'\nmax_payload = '1MiB' #!", "DEAD_LETTER_TOO_SMALL", EVERY),
        ("[destinations.twin]\ntopic = 'orders' #!", "DESTINATION_TOPIC_SHARED", EVERY),
        ("[destinations.odd]\ntopic = 'two words' #!", "TOPIC_NAME_INVALID", EVERY),
        ("retry = { initial = '2s', max = '1s' } #!", "RETRY_POLICY_INVALID", EVERY),
        ("retry.max_attempts = 0 #!", "RETRY_POLICY_INVALID", USERS),
        ("retry.via = ['spare'] #!", "RETRY_TOPICS_NEED_NO_ORDERING", EVERY),
        ("codec = 'avro' #!", "SCHEMA_REQUIRED", USERS),
        ("codec = 'json'\nschema = 'bad.avsc' #!", "SCHEMA_CODEC_MISMATCH", USERS),
        ("schema = 'absent.json' #!", "SCHEMA_INVALID", USERS),
        ("schema = 'bad.json' #!", "SCHEMA_INVALID", USERS),
        ("codec = 'avro'\nschema = 'bad.avsc' #!", "SCHEMA_INVALID", USERS),
        ("codec = 'protobuf'\nschema = 'bad.proto' #!", "SCHEMA_INVALID", USERS),
    ] {
        refused("", orders, code, commands);
    }
}

#[test]
fn security() {
    let login = "security.mechanism = 'plain'\nsecurity.username = 'me'\nsecurity.password = 'hunter2'";
    let oauth = format!(
        "{SASL}security.client_id = 'a'\nsecurity.client_secret = 'hunter2'\nsecurity.mechanism = 'oauthbearer'"
    );
    for (profile, code) in [
        ("security.password = 'hunter2' #!", "SECURITY_PROTOCOL_MISMATCH"),
        ("security.protocol = 'hunter2' #!", "SECURITY_PROTOCOL_MISMATCH"),
        (&format!("{SASL}security.mechanism = 'aws_msk_iam' #!"), "MECHANISM_UNKNOWN"),
        (&format!("{SASL}security.mechanism = 'plain' #!\nsecurity.username = 'me'"), "CREDENTIALS_INCOMPLETE"),
        (&format!("{SASL}{login}\nsecurity.token = 'hunter2' #!"), "CREDENTIALS_MISMATCH"),
        (&format!("{SASL}security.certificate = 'a.pem' #!\n{login}"), "CERTIFICATE_NEEDS_KEY"),
        (&format!("{oauth} #!"), "OAUTH_INCOMPLETE"),
        (&format!("{oauth}\nsecurity.token_url = 'http://a:hunter2@idp.example' #!"), "PASSWORD_NEEDS_TLS"),
        (&format!("{SASL}{} #!", login.replace("'hunter2'", r#""hunter2\n""#)), "CREDENTIAL_CONTROL_CHARACTER"),
        (&format!("security.protocol = 'sasl_plaintext' #!\n{login}"), "PASSWORD_NEEDS_TLS"),
        ("security = { protocol = 'ssl', verify = false, key_password = 'hunter2' } #!", "TLS_VERIFICATION_OFF"),
        ("security = { protocol = 'ssl', ca = 'trust.jks', ca_password = 'hunter2' } #!", "JKS_UNSUPPORTED"),
    ] {
        refused(profile, "", code, EVERY);
    }
}

#[test]
fn no_line_shows_a_secret_however_it_is_mistyped() {
    for (line, code) in [
        ("security.pasword = 'hunter2'", "CONFIG_UNKNOWN_KEY"),
        ("password = 'hunter2'", "CONFIG_UNKNOWN_KEY"),
        ("securty = { password = 'hunter2' }", "CONFIG_UNKNOWN_KEY"),
        ("security.password = hunter2", "CONFIG_INVALID"),
        ("security.password = 'hunter2", "CONFIG_INVALID"),
        ("security.password: hunter2", "CONFIG_INVALID"),
        (r#"security.password = "a\qhunter2""#, "CONFIG_INVALID"),
        ("hunter2", "CONFIG_INVALID"),
        ("hunter2==", "CONFIG_INVALID"),
        ("security.password = ['hunter2']", "CONFIG_INVALID"),
        ("security.password = { value = 'hunter2' }", "CONFIG_INVALID"),
        ("security = 'hunter2'", "CONFIG_INVALID"),
        ("registry = { url = 5, password = 'hunter2' }", "CONFIG_INVALID"),
        ("kind = 'nats' # password: hunter2", "BROKER_KIND_UNSUPPORTED"),
    ] {
        refused(&format!("{line} #!"), "", code, &[READ]);
    }
}

#[test]
fn one_run_reports_every_finding_of_every_profile_and_needs_no_secret() {
    let secrets = "security = { protocol = 'sasl_ssl', mechanism = 'plain', username.env = 'UNSET', password.command = 'touch ran; false' }";
    let clean = sandbox(secrets, "");
    clean.run("validate").exits(0).says("0 findings");
    assert!(!clean.path("ran").exists());
    clean.run(READ).exits(2).says("SECRET_UNAVAILABLE");

    let faulty =
        sandbox("colour = 1\nproducer.acks = 0", "codec = 'xml'\ndead_letter = 'x'\n[profiles.second]\nbrokers = 'a'");
    let expected = [
        ("CONFIG_UNKNOWN_KEY", 4),
        ("ACKS_UNSAFE", 5),
        ("CONFIG_INVALID", 9),
        ("DESTINATION_DANGLING", 10),
        ("CONFIG_INVALID", 12),
        ("BROKERS_REQUIRED", 12),
    ];
    assert_eq!(
        findings(&faulty.run("validate -o json").exits(1)),
        expected.map(|(code, line)| (code.to_owned(), line))
    );
    faulty.run("validate --profile prod").exits(1).never_says("BROKERS_REQUIRED");
    faulty.run("validate --config absent").exits(2).says("CONFIG_UNREADABLE");
    sandbox("", "[profiles.other]\nbrokers = ['a']").run(READ).exits(2).says("PROFILE_REQUIRED");
    sandbox("", "dead_leter = 'x'").run(READ).says("Did you mean `dead_letter`?");
}

#[test]
fn a_job_that_an_access_list_rules_out_is_not_checked() {
    sandbox("producer.idempotence = false\naccess.publish = ['loose']", "").run("validate").exits(0);
}
