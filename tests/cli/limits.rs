//! Input past each limit gets a refusal that names it, from a process whose memory and CPU time are capped.

use crate::support::Sandbox;

fn refuses(sandbox: &Sandbox, cases: &[(&str, i32, &str)]) {
    for (command, exit, cause) in cases {
        let command = command.replace('@', "-b 127.0.0.1:1 -t t");
        sandbox.shell(&format!("ulimit -d 400000 -t 10; {command}")).exits(*exit).says(cause);
    }
}

#[test]
fn an_endless_file_or_line() {
    let (sandbox, too_large) = (Sandbox::new(), "larger than 32 MiB");
    sandbox.write("secret.toml", "[profiles.p]\nbrokers = ['127.0.0.1:1']\n[profiles.p.security]\nprotocol = 'sasl_ssl'\nmechanism = 'plain'\nusername = 'u'\npassword = { command = 'yes' }");
    refuses(
        &sandbox,
        &[
            ("msgctl read t --config /dev/zero", 2, too_large),
            ("msgctl read @ -F /dev/zero", 2, too_large),
            ("msgctl read @ --codec avro --schema /dev/zero", 2, too_large),
            ("msgctl offsets reset -b 127.0.0.1:1 --plan /dev/zero", 2, too_large),
            ("msgctl offsets reset -b 127.0.0.1:1 -g g --from-file /dev/zero", 2, too_large),
            ("msgctl capabilities --verify-doc /dev/zero", 2, too_large),
            ("msgctl topics list --config secret.toml", 2, "printed more than 1 MiB"),
            ("msgctl publish @ --file /dev/zero", 3, "more than max_payload"),
            ("head -c 500M /dev/zero | msgctl publish @ --codec bytes", 3, "far above max_payload"),
            ("head -c 500M /dev/zero | msgctl publish @ --input jsonl", 3, "far above max_payload"),
        ],
    );
}

#[test]
fn a_configuration_that_is_too_deep_too_wide_or_has_a_huge_name() {
    let sandbox = Sandbox::new();
    let keys = String::from_iter((0..20_000).map(|number| format!("k{number} = 1\n")));
    sandbox.write("deep", format!("a = {}", "[".repeat(1_000_000)));
    sandbox.write("dotted", format!("[profiles.p.properties]\n{}a = 1", "a.".repeat(100_000)));
    sandbox.write(
        "wide",
        String::from_iter((0..5001).map(|number| format!("[destinations.d{number}]\ntopic = 't{number}'\n"))),
    );
    sandbox.write("section", format!("[profiles.{}]\n{keys}", "p".repeat(100_000)));
    sandbox.write("setting", format!("[profiles.p.properties.{}]\n{keys}", "p".repeat(100_000)));
    refuses(
        &sandbox,
        &[
            ("msgctl topics list --config deep", 2, "recurs"),
            ("msgctl topics list --config dotted", 2, "recurs"),
            ("msgctl topics list --config wide", 2, "more than 5000 entries"),
            ("msgctl topics list --config section", 2, "at most 255 bytes"),
            ("msgctl topics list --config setting", 2, "at most 255 bytes"),
        ],
    );
}

#[test]
fn a_schema_or_a_value_that_is_too_deep_or_expands() {
    let sandbox = Sandbox::new();
    let nested =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(20_000), close.repeat(20_000));
    sandbox.write("deep.avsc", nested(r#"{"type":"array","items":"#, r#""int""#, "}"));
    sandbox.write("deep.proto", format!(r#"syntax = "proto3"; {}"#, nested("message M { ", "", "}")));
    sandbox.write("deep.json", nested(r#"{"items":"#, "{}", "}"));
    sandbox.write("any.json", "{}");
    sandbox.write("value", nested("[", "", "]"));
    // Each record's default holds the last one's twice.
    let record = |number: usize| {
        let last =
            if number == 0 { r#""int","default":1"#.into() } else { format!(r#""R{}","default":{{}}"#, number - 1) };
        format!(
            r#"{{"type":"record","name":"R{number}","fields":[{{"name":"a","type":{last}}},{{"name":"b","type":{last}}}]}}"#
        )
    };
    sandbox.write("doubling.avsc", format!("[{}]", Vec::from_iter((0..60).map(record)).join(",")));
    sandbox.write("decimal.avsc", r#"{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}"#);
    refuses(
        &sandbox,
        &[
            ("msgctl read @ --schema deep.avsc", 2, "more than 100"),
            ("msgctl read @ --schema deep.proto", 2, "more than 100"),
            ("msgctl read @ --schema deep.json", 2, "more than 100"),
            ("msgctl read @ --schema doubling.avsc", 2, "defaults take more than 8 MiB"),
            ("msgctl publish @ --schema any.json --file value", 3, "recursion limit"),
            ("msgctl publish @ --schema decimal.avsc --value 1e999999999", 3, "2000 digits"),
        ],
    );
}

#[test]
fn a_flag_that_asks_too_much() {
    refuses(
        &Sandbox::new(),
        &[
            ("msgctl consume @ -g g --handler true --concurrency 100001", 2, "1..=100000"),
            ("msgctl consume @ -g g --handler true --batch 100001", 2, "1..=100000"),
            ("msgctl consume @ -g g --handler true --mode worker --workers 257", 2, "1..=256"),
            ("msgctl consume @ -g $(printf %0256d 0) --print", 2, "1 to 255 bytes"),
            ("msgctl publish @ --value v --message-id $(printf %0513d 0)", 2, "1 to 512 bytes"),
            ("msgctl publish @ --max-payload 65MiB", 2, "64"),
            ("msgctl publish @ --deadline 8d", 2, "at most 7d"),
            ("msgctl publish @ --rate 0.0001", 2, "0.001 to a billion"),
            ("msgctl publish @ --rate 1e10", 2, "0.001 to a billion"),
            ("msgctl read @ --filter $(printf %020000d 0)", 2, "16"),
            ("msgctl read @ --filter $(printf %05000d 0 | tr 0 '(')", 2, "more than 100"),
        ],
    );
}

#[test]
fn a_support_matrix_takes_no_more_than_its_size() {
    let sandbox = Sandbox::new();
    sandbox.write("matrix.md", format!("# {}\n{}", "h".repeat(200_000), "\n| a |\n|---|\n| b |\n".repeat(10_000)));
    refuses(&sandbox, &[("msgctl capabilities --verify-doc matrix.md", 1, "no table with a claim")]);
}
