//! Runs the commands of the README and the runbooks, and compares what they print with what the pages show.

use std::fs;

use regex::Regex;
use rustix::process::Signal;

use crate::kafka::{Broker, SHARED};
use crate::relay::LOST_ANSWER;
use crate::support::{Sandbox, free_port, wait_until};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// What differs from run to run: ids, times and durations.
const PASSING: &str =
    r"[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d{13}\b|\b\d+m?s( \d+ms)?\b|cluster [\w-]{22}";

/// `places` pairs what the page says with what stands for it here.
fn follow(name: &str, sandbox: &Sandbox, places: &[(&str, &str)]) {
    let (path, passing) = (format!("{ROOT}/{name}"), Regex::new(PASSING).unwrap());
    let (page, mut settings, mut count) = (fs::read_to_string(&path).unwrap(), String::new(), 0);
    let step = Regex::new(r"(?m)^\$ ((?:.*[|\\]\n)*.*)\n((?:(?:[^$`\n].*|`[^`].*)?\n)*)").unwrap();
    let followed = step.replace_all(&page, |step: &regex::Captures<'_>| {
        let [command, shown] = step.extract().1;
        let script = places.iter().fold(command.to_owned(), |script, (said, real)| script.replace(said, real));
        let printed = sandbox.shell(&format!("exec 2>&1\n{settings}{script}")).exits(0).stdout;
        if command.starts_with("export ") {
            settings += &format!("{script}\n");
        }
        let printed = places.iter().fold(printed, |text, (said, real)| text.replace(real, said));
        let essence = |text| Vec::from_iter(passing.replace_all(text, "#").split_whitespace().map(str::to_owned));
        count += 1;
        let is_same = essence(&printed) == essence(shown);
        assert!(is_same || std::env::var_os("MSGCTL_REGENERATE").is_some(), "{command} printed:\n{printed}");
        format!("$ {command}\n{}", if is_same { shown } else { &printed })
    });
    assert_eq!(count, page.lines().filter(|line| line.starts_with("$ ")).count());
    if followed != page {
        fs::write(path, &*followed).unwrap();
    }
}

fn prepare(sandbox: &Sandbox, script: &str) {
    sandbox.shell(&format!("set -e; export MSGCTL_BROKERS={}\n{script}", SHARED.address)).exits(0);
}

#[test]
fn the_readme() {
    follow("README.md", &Sandbox::new(), &[("localhost:9092", &SHARED.address)]);
}

#[test]
fn the_runbooks() {
    let (sandbox, other) = (Sandbox::new(), Broker::start());
    prepare(&sandbox, &format!(
        "msgctl topology apply -t payments -t payments-dead -t refunds -t receipts --approve
        msgctl topology apply -t invoices --partitions 2 --approve
        printf '%s\\n' p-1:paid p-2:garbled p-3:paid p-4:garbled | msgctl publish -t payments -K :
        msgctl consume -t payments -g ledger --print -n 1
        printf '%s\\n' r-1 r-2 | msgctl publish -t refunds
        msgctl consume -t refunds -g support --print -e
        seq 1000 | sed 's/.*/&:&/' | msgctl publish -t invoices -K :
        msgctl publish -b {} -t receipts -X client.id={LOST_ANSWER} --deadline 2s --value doomed --unconfirmed unconfirmed.jsonl || [ $? = 4 ]",
        SHARED.relay
    ));
    follow("docs/runbooks.md", &sandbox, &[("localhost:9092", &SHARED.address), ("new:9092", &other.address)]);
}

#[test]
fn the_units_command_and_the_pods_get_ready_handle_a_message_and_stop_cleanly() {
    let (sandbox, page) = (Sandbox::new(), fs::read_to_string(format!("{ROOT}/docs/runbooks.md")).unwrap());
    let part = |pattern| Regex::new(pattern).unwrap().captures(&page).unwrap()[1].to_owned();
    sandbox.write("config.toml", part(r"(?s)```toml\n(.*?)```").replace("localhost:9092", &SHARED.address));
    sandbox.run("--config config.toml topology apply").exits(5).says("ADMINISTER_FORBIDDEN");
    prepare(&sandbox, "msgctl topology apply -t bookings -t bookings-dead --approve");
    sandbox.run("--config config.toml validate --live").exits(0);
    let pod = serde_json::from_str::<Vec<String>>(&part(r"command: (\[[^\]]*\])")).unwrap().join(" ");
    for (number, command) in [part("ExecStart=(.*)"), pod].into_iter().enumerate() {
        let address = format!("127.0.0.1:{}", free_port());
        let places = [
            ("/usr/bin/", ""),
            ("/etc/msgctl/", ""),
            ("/usr/local/bin/bill", "cat"),
            (":9464", &address),
            ("billing", "booked"),
        ];
        let service = sandbox
            .start_shell(&places.iter().fold(format!("exec {command}"), |it, (said, real)| it.replace(said, real)));
        for probe in [part(r"livenessProbe.*path: (/\w+)"), part(r"readinessProbe.*path: (/\w+)")] {
            let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
            wait_until(&probe, || {
                client.get(format!("http://{address}{probe}")).send().is_ok_and(|it| it.status() == 200)
            });
        }
        prepare(&sandbox, &format!("msgctl publish -t bookings --value '[{number}]'"));
        service.signal(Signal::HUP);
        service.wait_to_say(&format!("[{number}]"));
        assert_eq!(service.stop(Signal::TERM).exits(0).stdout, format!("[{number}]"));
    }
}
