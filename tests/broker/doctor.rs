use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use crate::kafka::Broker;
use crate::secured::{Listener, SASL, SECURED, TLS, login, secured_topic};
use crate::support::{Ran, Sandbox, free_port};
use crate::web::Server;

#[track_caller]
fn stops_at(ran: Ran, step: &str, code: &str) -> Ran {
    let ran = ran.exits(1).says(code).never_says("-secret");
    let steps = ran.json()[0]["steps"].as_array().unwrap().clone();
    let (last, before) = steps.split_last().unwrap();
    assert_eq!((last["step"].as_str(), last["status"].as_str()), (Some(step), Some("failed")), "{}", ran.stdout);
    assert!(before.iter().all(|step| step["status"] != "failed"));
    ran
}

#[test]
fn a_sound_connection_passes_every_step() {
    let topic = secured_topic(1);
    let ran = topic.profile(Listener::Sasl, &login("member")).configured("doctor -t @ -g @ -o json").exits(0);
    let steps = ran.json()[0]["steps"].as_array().unwrap().clone();
    assert!(steps.iter().all(|step| step["status"] == "ok"), "{}", ran.stdout);
    let names: Vec<_> = steps.iter().map(|step| step["step"].as_str().unwrap()).collect();
    assert_eq!(names.join(" "), "name tcp tls mechanism sasl metadata advertised coordinator permissions permissions");
    topic.configured("doctor -t @").exits(0).prints("lacks Write");
    topic.profile(Listener::Mutual, &format!("{TLS}keystore = 'keys/admin.p12'\nkeystore_password = 'store-secret'"));
    topic.configured("doctor").exits(0);
}

#[test]
fn it_recognises_the_classics() {
    let topic = secured_topic(1);
    let identity = |name| format!("{TLS}certificate = 'keys/{name}.crt'\nkey = 'keys/{name}.key'");
    let bare =
        "protocol = 'sasl_plaintext'\nallow_insecure = true\nusername = 'admin'\npassword = 'admin-secret'\nmechanism";
    for (listener, security, step, code, clue) in [
        (Listener::Astray, "", "advertised", "ADVERTISED_UNREACHABLE", "advertises 127.0.0.1:1"),
        (Listener::Tls, "", "tls", "LISTENER_NEEDS_TLS", "speaks TLS"),
        (Listener::Mutual, "", "tls", "LISTENER_NEEDS_TLS", "speaks TLS"),
        (Listener::Open, TLS, "tls", "LISTENER_HAS_NO_TLS", "speaks plaintext"),
        (Listener::Tls, "protocol = 'ssl'", "tls", "TLS_UNKNOWN_CA", "CN=ca"),
        (Listener::Tls, "protocol = 'ssl'\nca = 'keys/other-ca.pem'", "tls", "TLS_UNKNOWN_CA", "CN=ca"),
        (Listener::WrongHost, TLS, "tls", "TLS_WRONG_HOST", "kafka.example"),
        (Listener::Expired, TLS, "tls", "TLS_CERTIFICATE_EXPIRED", "expired on"),
        (Listener::Mutual, TLS, "tls", "TLS_CLIENT_CERTIFICATE_REQUIRED", "none is set"),
        (Listener::Mutual, &identity("stranger"), "tls", "TLS_CLIENT_CERTIFICATE_REFUSED", "CN=other-ca"),
        (Listener::Mutual, &identity("expired"), "tls", "TLS_CERTIFICATE_EXPIRED", "client's certificate"),
        (Listener::Sasl, TLS, "mechanism", "LISTENER_NEEDS_SASL", "SCRAM-SHA-512"),
        (Listener::Tls, &login("admin"), "mechanism", "LISTENER_HAS_NO_SASL", "has no SASL"),
        (
            Listener::BareSasl,
            &format!("{bare} = 'scram-sha-256'"),
            "mechanism",
            "MECHANISM_NOT_OFFERED",
            "offers PLAIN",
        ),
        (Listener::Sasl, &login("unknown"), "sasl", "CLUSTER_UNAUTHENTICATED", "password"),
        (
            Listener::Sasl,
            &format!("{SASL}mechanism = 'oauthbearer'\ntoken.command = 'false'"),
            "token",
            "SECRET_UNAVAILABLE",
            "command",
        ),
        (Listener::Sasl, &login("nobody"), "permissions", "CLUSTER_UNAUTHORIZED", "--operation Write --topic"),
        (Listener::Sasl, &login("reader"), "permissions", "CLUSTER_UNAUTHORIZED", "--operation Write --topic"),
    ] {
        stops_at(topic.profile(listener, security).configured("doctor -t @ --for publish -o json"), step, code)
            .says(clue);
    }
    let ran = topic.profile(Listener::Sasl, &login("reader")).configured("doctor -t @ -g @ -o json");
    stops_at(ran, "permissions", "--operation Read --group");
}

#[test]
fn it_tells_a_wrong_address_from_a_wrong_service() {
    let web = Server::start(None, |_| ("200 OK".into(), String::new()));
    // An empty label is refused before any name server is asked.
    for (address, step, code) in [
        ("no..host:9092", "name", "NAME_UNRESOLVED"),
        (&format!("127.0.0.1:{}", free_port()), "tcp", "CONNECTION_REFUSED"),
        (web.url.trim_start_matches("http://").trim_end_matches('/'), "tls", "NOT_KAFKA"),
    ] {
        stops_at(Sandbox::new().run(&format!("doctor -o json --timeout 1s -b {address}")), step, code);
    }
}

#[test]
fn it_tells_silence_from_a_refusal() {
    // Once a listener's backlog is full, the system drops further attempts as a firewall does.
    let full = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, sandbox) = (full.local_addr().unwrap(), Sandbox::new());
    let doctor = format!("doctor -o json --timeout 500ms -b {address} -X security.protocol=ssl");
    stops_at(sandbox.run(&doctor), "tls", "TLS_HANDSHAKE_FAILED");
    let _held =
        Vec::from_iter(std::iter::from_fn(|| TcpStream::connect_timeout(&address, Duration::from_millis(500)).ok()));
    stops_at(sandbox.run(&doctor), "tcp", "CONNECTION_TIMED_OUT");
}

#[test]
fn it_finds_an_advertised_address_that_leads_to_another_cluster() {
    let broker = Broker::with_settings(&format!("advertised.listeners=PLAINTEXT://{}", SECURED.address));
    for _ in 0..20 {
        let ran = Sandbox::new().run(&format!("doctor -o json -b {}", broker.address));
        stops_at(ran, "advertised", "ADVERTISED_UNREACHABLE").says("another cluster");
    }
    let topic = secured_topic(1);
    Sandbox::new().run(&format!("publish -b {} -t {} --value v", broker.address, topic.name)).exits(3);
    assert!(topic.values().is_empty());
}

#[test]
fn it_finds_a_cluster_that_can_have_no_coordinator() {
    let broker = Broker::with_settings("offsets.topic.replication.factor=3");
    let ran = Sandbox::new().run(&format!("doctor -o json --timeout 3s -b {}", broker.address));
    stops_at(ran, "coordinator", "COORDINATOR_UNAVAILABLE");
}
