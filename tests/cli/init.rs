use std::os::unix::fs::PermissionsExt;

use crate::support::Sandbox;

const PATH: &str = "home/.config/msgctl/config.toml";

#[test]
fn questions_give_a_private_commented_file_that_validates() {
    let sandbox = Sandbox::new();
    sandbox.feed("init", "a:9093, b:9093\nSASL_SSL\nca.pem\n\nme \"x\"\n\nshop.orders, events\n").exits(0);
    assert_eq!(sandbox.path(PATH).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let written: toml::Table = sandbox.read(PATH).parse().unwrap();
    let security = &written["profiles"]["default"]["security"];
    assert_eq!(security["username"].as_str(), Some("me \"x\""));
    assert_eq!(security["password"]["env"].as_str(), Some("KAFKA_PASSWORD"));
    assert!(security["ca"].as_str().unwrap().starts_with('/'));
    assert_eq!(written["destinations"]["shop.orders"]["topic"].as_str(), Some("shop.orders"));
    assert!(sandbox.read(PATH).starts_with('#'));
    sandbox.run("validate").exits(0);
}

#[test]
fn it_never_overwrites_and_writes_nothing_faulty() {
    let sandbox = Sandbox::new();
    sandbox.feed("init", "a:9093\n").exits(2).says("input ended");
    sandbox.run("init -b a:9092 -X acks=0").exits(2).says("ACKS_UNSAFE");
    assert!(!sandbox.path(PATH).exists());
    sandbox.write(PATH, "mine");
    sandbox.shell("ln -s elsewhere link; msgctl init -b a:9092 --config link").exits(2).says("CONFIG_EXISTS");
    sandbox.run("init -b a:9092").exits(2).says("CONFIG_EXISTS");
    assert_eq!(sandbox.read(PATH), "mine");
}
