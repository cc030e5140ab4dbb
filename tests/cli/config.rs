use crate::support::{Ran, Sandbox};

const PROFILE: &str = "[profiles.prod]\nbrokers = ['127.0.0.1:1']\naccess.consume = ['orders']\n";
const ORDERS: &str = "[destinations.orders]\ntopic = 'shop.orders'\n";
/// With no time at all, a publish that passes every check stops at stage 5, before it connects.
const PUBLISH: &str = "publish --value 1 --deadline 0s";
const PASSED: &str = "PUBLISH_DEADLINE_BEFORE_SEND";

fn with_config(config: impl AsRef<[u8]>, script: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("home/.config/msgctl/config.toml", config);
    sandbox.shell(script)
}

#[test]
fn the_manuals_example_loads_however_an_editor_saved_it() {
    let manual = include_str!("../../docs/configuration.md");
    let text = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [text.into(), windows.into_bytes(), utf16, text.replace("\"key\"", "\"Key\"").into()] {
        with_config(saved, &format!("msgctl {PUBLISH} orders")).says(PASSED);
    }
}

#[test]
fn no_spelling_of_a_client_property_gets_past_the_checks() {
    let consume = "consume -g g --print";
    for (command, properties, code) in [
        (PUBLISH, "acks=0", "ACKS_UNSAFE"),
        (PUBLISH, "topic.request.required.acks=0x0", "ACKS_UNSAFE"),
        (PUBLISH, "acks=1", "IDEMPOTENCE_NEEDS_ACKS_ALL"),
        (PUBLISH, "max.in.flight.requests.per.connection=6", "IDEMPOTENCE_TOO_MANY_IN_FLIGHT"),
        (PUBLISH, "enable.idempotence=false", "ORDERING_NEEDS_IDEMPOTENCE"),
        (PUBLISH, "allow.auto.create.topics=true", "CLIENT_PROPERTY_RESERVED"),
        (PUBLISH, "test.mock.num.brokers=1", "CLIENT_PROPERTY_RESERVED"),
        (PUBLISH, "sasl.password=secret", "SECURITY_PROTOCOL_MISMATCH"),
        (PUBLISH, "pasword=secret", "CLIENT_PROPERTY_INVALID"),
        (PUBLISH, "secret", "USAGE"),
        ("read", "isolation.level=read_uncommitted", "READ_COMMITTED_REQUIRED"),
        (consume, "topic.auto.offset.reset=smallest", "OFFSET_RESET_REFUSED"),
        (consume, "enable.auto.commit=T", "AUTO_COMMIT_REFUSED"),
        (consume, "acks=1 -X enable.idempotence=false --dead-letter dead", "DEAD_LETTER_NEEDS_ACKS_ALL"),
    ] {
        Sandbox::new()
            .run(&format!("{command} -b 127.0.0.1:1 -t t -v -X {properties}"))
            .exits(2)
            .says(code)
            .never_says("secret");
    }
}

#[test]
fn access_rules_hold_for_names_and_for_topics() {
    let config =
        format!("{PROFILE}access.publish = ['ord*', 'loose']\n{ORDERS}[destinations.audit]\ntopic = 'shop.audit'");
    for (command, exit, code) in [
        (&*format!("{PUBLISH} orders"), 3, PASSED),
        (&format!("{PUBLISH} -t shop.orders"), 3, PASSED),
        (&format!("{PUBLISH} shop.orders"), 3, "DESTINATION_NOT_REGISTERED"),
        (&format!("{PUBLISH} -t shop.audit"), 3, "PUBLISH_FORBIDDEN"),
        (&format!("{PUBLISH} -t loose"), 3, "undeclared_topics"),
        ("publish -t shop.orders --value text", 3, "not JSON"),
        ("read audit", 5, "CONSUME_FORBIDDEN"),
        ("consume -t shop.audit -g g --print", 5, "CONSUME_FORBIDDEN"),
        ("consume orders -g g --print --dead-letter audit", 5, "PUBLISH_FORBIDDEN"),
        ("read < /dev/null", 2, "DESTINATION_REQUIRED"),
    ] {
        with_config(&config, &format!("msgctl {command}")).exits(exit).says(code);
    }
    with_config(format!("{PROFILE}access.undeclared_topics = true"), &format!("msgctl {PUBLISH} -t loose"))
        .says(PASSED);
}

#[test]
fn a_profile_goes_to_other_brokers_only_when_the_command_line_names_it() {
    let (config, other) = (format!("{PROFILE}{ORDERS}"), "127.0.0.1:2");
    for (before, after, code) in [
        ("", &*format!("-b {other}"), "DESTINATION_NOT_REGISTERED"),
        ("", &format!("-X metadata.broker.list={other}"), "BROKER_OVERRIDE_REFUSED"),
        ("", &format!("--config ~/.config/msgctl/config.toml -b {other}"), "BROKER_OVERRIDE_REFUSED"),
        ("MSGCTL_PROFILE=prod", &format!("-b {other}"), "BROKER_OVERRIDE_REFUSED"),
        (&format!("MSGCTL_PROFILE=prod MSGCTL_BROKERS={other}"), "", "BROKER_OVERRIDE_REFUSED"),
        ("", "-X sasl.oauthbearer.token.endpoint.url=https://127.0.0.1:2", "BROKER_OVERRIDE_REFUSED"),
        ("echo bootstrap.servers=127.0.0.1:2 > f; MSGCTL_PROFILE=prod", "-F f", "BROKER_OVERRIDE_REFUSED"),
        ("echo bootstrap.servers=127.0.0.1:2 > f;", "-F f", "DESTINATION_NOT_REGISTERED"),
        ("MSGCTL_PROFILE=absent", &format!("--profile prod -b {other}"), PASSED),
        ("MSGCTL_PROFILE=prd", "", "Did you mean `prod`?"),
        ("mv ~/.config/msgctl/config.toml .; cp config.toml msgctl.toml;", "", "DESTINATION_NOT_REGISTERED"),
    ] {
        with_config(&config, &format!("{before} msgctl {PUBLISH} orders {after}")).says(code);
    }
}

#[test]
fn a_pasted_or_quoted_value_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    for line in ["default_profile =\u{a0}'p'", "default_profile = “p”"] {
        sandbox.write("pasted", line);
        sandbox.run("topics list --config pasted").exits(2).says("a no-break space or curly quotes");
    }
    sandbox.write("quoted", "bootstrap.servers=\"127.0.0.1:1\"");
    sandbox.run("topics list -F quoted").exits(2).says("is in quotes");
}

#[test]
fn a_natural_guess_gets_the_way_that_works() {
    let sandbox = Sandbox::new();
    for (guess, way) in [
        ("topics create t", "topology apply"),
        ("produce --bootstrap-server 127.0.0.1:1 -t t hello", "--value TEXT"),
        ("consume -t t -g g --from earliest", "--start"),
        ("read -t t --from-beginning", "by default"),
        ("read -t t -e", "stops at the end"),
    ] {
        sandbox.run(guess).exits(2).says(way);
    }
    sandbox.write("home/.config/msgctl/config.toml", "garbage [[");
    sandbox.shell("MSGCTL_BROKERS=127.0.0.1:1 msgctl validate").exits(0).says("config.toml is not checked");
}
