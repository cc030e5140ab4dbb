//! The programs in `examples/`.

use rustix::process::Signal;

use crate::kafka::{Stored, topic};
use crate::support::{free_port, wait_until};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

#[test]
fn each_example_prices_an_order_and_refuses_a_faulty_one() {
    let (port, sandbox) = (free_port(), crate::support::Sandbox::new());
    let _receiver = sandbox.start_shell(&format!("exec {EXAMPLES}/receiver.py {port}"));
    let workers = ["sh", "py", "js"].map(|language| format!("{EXAMPLES}/worker.{language} --mode worker"));
    for handler in workers.into_iter().chain([format!("http://127.0.0.1:{port}")]) {
        let (orders, priced, dead) = (topic(1), topic(1), topic(1));
        orders.put([r#"{"quantity":2}"#, "[]", r#"{"quantity":3}"#].map(|order| Stored::new(0, "k", order)));
        orders
            .consume(&format!(
                "-e --codec json --handler {handler} --reply-to {} --dead-letter {}",
                priced.name, dead.name
            ))
            .exits(0);
        let outputs: Vec<_> =
            priced.stored().iter().map(|each| (each.key.clone().unwrap(), each.text().replace(' ', ""))).collect();
        assert_eq!(outputs, [500, 750].map(|cents| (b"k".to_vec(), format!(r#"{{"cents":{cents}}}"#))), "{handler}");
        assert_eq!(dead.stored()[0].header("msg.dlq.reason"), "the order has no quantity");
    }
}

#[test]
fn the_inbox_has_each_effect_once_whatever_is_killed() {
    let (topic, mut random) = (topic(3), fastrand::Rng::with_seed(1));
    let query = |sql: &str| {
        let script = format!("import sqlite3; print(*sqlite3.connect('ledger.db').execute('{sql}').fetchone())");
        topic.sandbox.shell(&format!("python3 -c \"{script}\"")).stdout.trim().to_owned()
    };
    let handler = format!("--handler 'echo $$ > worker; tee -a deliveries | {EXAMPLES}/inbox.py ledger.db'");
    let (flags, deliveries) =
        (format!("--codec json --mode worker --instance-id one {handler}"), || topic.sandbox.lines("deliveries").len());
    for round in 0..5 {
        let payment = |n| Stored::new(n % 3, "k", format!(r#"{{"account":"a{}","cents":{n}}}"#, n % 7));
        topic.put((round * 400..(round + 1) * 400).map(payment));
        let (enough, consumer) = (deliveries() + random.usize(20..200), topic.start_consume(&flags));
        wait_until("deliveries", || deliveries() >= enough);
        if round % 2 == 0 {
            topic.sandbox.shell("kill -9 -$(cat worker)");
        }
        consumer.stop(Signal::KILL);
    }
    topic.consume(&format!("{flags} -e --batch 50")).exits(0);
    assert!(topic.sandbox.read("deliveries").matches("message_id").count() > 2000, "no kill caused a second delivery");
    assert_eq!(
        query("select sum(cents), (select count(*) from inbox) from balances"),
        format!("{} 2000", (0..2000).sum::<i32>())
    );
}
