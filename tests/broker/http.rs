use std::sync::Mutex;

use rustix::process::Signal;

use crate::kafka::{Stored, topic};
use crate::secured::SECURED;
use crate::support::{free_port, json_lines, wait_until};
use crate::web::{Request, Server};

fn ok(_: &Request) -> (String, String) {
    ("200 OK".into(), String::new())
}

#[test]
fn each_status_has_its_effect() {
    let (topic, dead) = (topic(1), topic(1));
    let statuses =
        ["204", "302", "400", "401", "403", "404", "405", "413", "415", "422", "429", "500", "502", "503", "504"];
    topic.put_values(statuses);
    let answered = Mutex::new(Vec::new());
    // Each message gets its own status twice, and then 200.
    let server = Server::start(None, move |request| {
        let mut answered = answered.lock().unwrap();
        answered.push(request.body.clone());
        let is_third = answered.iter().filter(|body| **body == request.body).count() == 3;
        let body = if request.body == "204" { "" } else { "why" };
        if is_third { ok(request) } else { (format!("{} X\r\nlocation: /moved", request.body), body.into()) }
    });
    topic.consume(&format!("-e --max-attempts 2 --handler {} --dead-letter {}", server.url, dead.name)).exits(0);
    assert_eq!(dead.values(), ["302", "400", "413", "422", "500"]);
    assert_eq!(dead.stored()[1].header("msg.dlq.reason"), "why");
    let requests = server.requests();
    let attempts = |status| {
        requests
            .iter()
            .filter(|each| each.body == status)
            .map(|each| &*each.headers["msgctl-attempt"])
            .collect::<String>()
    };
    assert_eq!(statuses.map(attempts).join(" "), "1 12 1 111 111 111 111 1 111 1 111 12 111 111 111");
    assert!(requests.iter().all(|request| request.connection == 0), "the connection is not kept");
}

#[test]
fn a_record_arrives_whole_whatever_its_key_and_headers() {
    let (topic, server) = (topic(1), Server::start(None, ok));
    topic.put([
        Stored { headers: vec![("a".into(), Some("1".into()))], ..Stored::new(0, "plain", "v") },
        Stored::new(0, "é\r\nx: y", "v"),
        Stored { value: None, ..Stored::new(0, "gone", "") },
        Stored::new(0, &"k".repeat(9000), "v"),
    ]);
    topic.consume(&format!("-e --handler {} --http-header 'X-Team: a b'", server.url)).exits(0);
    let requests = server.requests();
    let header = |index: usize, name: &str| requests[index].headers.get(name).map(String::as_str);
    assert_eq!(
        [header(0, "msgctl-key"), header(0, "msgctl-headers"), header(0, "x-team")],
        ["plain", r#"[{"key":"a","value":"1"}]"#, "a b"].map(Some)
    );
    assert_eq!(
        [header(1, "msgctl-key-base64"), header(1, "x"), header(2, "msgctl-tombstone")],
        [Some("w6kNCng6IHk="), None, Some("1")]
    );
    assert_eq!(
        (header(3, "msgctl-records"), json_lines(&requests[3].body)[0]["key"].as_str().unwrap().len()),
        (Some("1"), 9000)
    );

    topic.sandbox.run(&format!("consume {} -g other -e --batch 10 --handler {}", topic.flags(), server.url)).exits(0);
    assert_eq!(server.requests()[4..].iter().map(|request| json_lines(&request.body).len()).sum::<usize>(), 4);
}

#[test]
fn an_endpoint_that_is_down_costs_nothing_and_retry_after_is_honoured() {
    let topic = topic(1);
    topic.put_values(["v"]);
    let busy = Server::start(None, |_| ("503 Busy\r\nretry-after: 3600".into(), String::new()));
    for (url, said) in [
        (format!("http://127.0.0.1:{}/?hunter2", free_port()), "Connection refused"),
        (busy.url.clone(), "again in 1h"),
    ] {
        let consumer = topic.start_consume(&format!("--max-attempts 1 --handler '{url}'"));
        consumer.wait_to_say(said);
        consumer
            .stop(Signal::TERM)
            .exits(0)
            .says("attempt 1 of 1: HANDLER_UNAVAILABLE")
            .never_says("parked")
            .never_says("hunter2");
    }
    assert_eq!((busy.requests().len(), topic.committed()), (1, vec![-1]));
}

#[test]
fn refusals_count_towards_the_breaker_and_silence_is_a_time_out() {
    let (topic, dead) = (topic(1), topic(1));
    topic.put_values(0..30);
    let refusing = Server::start(None, |_| ("400 Bad".into(), String::new()));
    topic.consume(&format!("-e --handler {} --dead-letter {}", refusing.url, dead.name)).exits(6).says("BREAKER_OPEN");
    assert_eq!(dead.values().len(), 10);
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let flags =
        format!("-e --max-attempts 1 --handler-timeout 300ms --handler http://{}", silent.local_addr().unwrap());
    topic.consume(&flags).exits(6).says("HANDLER_TIMED_OUT");
}

#[test]
fn a_request_that_breaks_off_is_sent_once_more_for_free() {
    let (topic, closing) = (topic(1), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    topic.put_values(["v"]);
    let consumer =
        topic.start_consume(&format!("-e --max-attempts 1 --handler http://{}", closing.local_addr().unwrap()));
    for mut connection in closing.incoming().flatten().take(2) {
        std::io::Read::read_exact(&mut connection, &mut [0]).unwrap();
    }
    consumer.wait().exits(6).says("HANDLER_CRASHED");
}

#[test]
fn tls_is_verified_and_a_secret_header_is_fetched_again_when_refused() {
    let topic = topic(1);
    topic.put_values(["v"]);
    let server =
        Server::start(
            Some(&format!("{}/broker.pem", SECURED.folder)),
            |request| match &*request.headers["authorization"] {
                "Bearer new-secret" => ok(request),
                _ => ("401 No".into(), String::new()),
            },
        );
    topic.sandbox.write("token", "Bearer old-secret\n");
    let flags = format!("-e -v --retry-max 100ms --handler {} --http-header-from Authorization=file:token", server.url);
    let distrustful = topic.start_consume(&flags);
    distrustful.wait_to_say("certificate verify failed");
    distrustful.stop(Signal::TERM);
    assert!(server.requests().is_empty());
    let consumer = topic.start_consume(&format!("{flags} --http-ca {}/ca.pem", SECURED.folder));
    wait_until("a refusal", || !server.requests().is_empty());
    topic.sandbox.write("token", "Bearer new-secret\n");
    consumer.wait().exits(0).says("1 acknowledged").never_says("-secret");
}
