use rustix::process::Signal;

use crate::kafka::Topic;
use crate::secured::{Listener, SASL, SECURED, TLS, login, secured_topic, signed_token};
use crate::support::wait_until;
use crate::web::Server;

/// Publishes, reads, consumes and inspects, with the whole client log on, and no secret may show in it.
#[track_caller]
fn works(topic: &Topic<'_>, before: &str, flags: &str) {
    let (name, stored) = (&topic.name, topic.values().len());
    let msgctl = format!("{before} msgctl {flags} -v -X debug=all");
    let script = format!(
        "{msgctl} publish -t {name} --value v && {msgctl} read -t {name} --tail 1 && \
         {msgctl} consume -t {name} -g {name} -e --handler env && {msgctl} groups describe {name}"
    );
    let ran = topic.sandbox.shell(&script).exits(0).prints("MSGCTL_OFFSET");
    ran.never_says("-secret").never_says("PRIVATE KEY").never_says("eyJ");
    assert_eq!(topic.committed(), [stored as i64 + 1]);
}

#[test]
fn tls_and_mutual_tls_work_from_pem_and_pkcs12() {
    let topic = secured_topic(1);
    for (listener, identity) in [
        (Listener::Tls, ""),
        (Listener::Mutual, "certificate = 'keys/admin.crt'\nkey = { command = 'cat keys/admin.key' }"),
        (
            Listener::Mutual,
            "certificate = 'keys/admin.crt'\nkey = 'keys/admin-locked.key'\nkey_password = 'key-secret'",
        ),
        (Listener::Mutual, "keystore = 'keys/admin.p12'\nkeystore_password = 'store-secret'"),
    ] {
        works(topic.profile(listener, &format!("{TLS}{identity}")), "", "--config config.toml");
    }
    for (identity, fault) in [
        ("keystore = 'keys/admin.p12'\nkeystore_password = 'bad-secret'", "password is wrong"),
        ("certificate = 'keys/admin.crt'\nkey = 'keys/admin-locked.key'", "password is wrong or missing"),
        ("certificate = 'keys/admin.crt'\nkey = 'keys/writer.key'", "no certificate that fits the key"),
        ("certificate = 'keys/admin.crt'\nkey = 'LS0tLS1CRUdJTi-secret'", "as a path"),
        ("certificate = 'keys/absent.crt'\nkey = 'keys/admin.key'", "No such file"),
    ] {
        topic.profile(Listener::Mutual, &format!("{TLS}{identity}"));
        topic.configured("read -t @").exits(2).says("TLS_FILE_INVALID").says(fault).never_says("-secret");
    }
}

#[test]
fn a_broker_that_cannot_be_verified_gets_nothing_without_an_opt_in() {
    let topic = secured_topic(1);
    for (listener, security) in
        [(Listener::Tls, "protocol = 'ssl'"), (Listener::WrongHost, TLS), (Listener::Expired, TLS)]
    {
        topic.profile(listener, security).configured("publish -t @ --value v").exits(3).says("PUBLISH_NOT_TRANSMITTED");
    }
    topic.profile(Listener::WrongHost, &format!("{TLS}verify_hostname = false"));
    topic.configured("publish -t @ --value v").exits(2).says("TLS_VERIFICATION_OFF");
    assert!(topic.values().is_empty());
    topic.configured("publish -t @ --value v --allow-insecure").exits(0);
}

#[test]
fn each_password_mechanism_works_with_each_source_of_the_secret() {
    let topic = secured_topic(1);
    topic.sandbox.write("password", "\u{feff}admin-secret\r\n");
    for (mechanism, password) in [
        ("plain", "'admin-secret'"),
        ("scram-sha-256", "{ env = 'THE_PASSWORD' }"),
        ("SCRAM_SHA_512", "{ file = 'password' }"),
        ("scram-sha-512", "{ command = 'echo admin-secret; echo admin-secret >&2' }"),
    ] {
        let security = format!("{SASL}mechanism = '{mechanism}'\nusername = 'admin'\npassword = {password}");
        let before = if password.contains("env") { "THE_PASSWORD=admin-secret" } else { "" };
        works(topic.profile(Listener::Sasl, &security), before, "--config config.toml");
    }
}

#[test]
fn a_wrong_password_is_named_and_is_no_time_out() {
    let topic = secured_topic(1);
    for mechanism in ["plain", "scram-sha-256", "scram-sha-512"] {
        topic.profile(
            Listener::Sasl,
            &format!("{SASL}mechanism = '{mechanism}'\nusername = 'admin'\npassword = 'bad-secret'"),
        );
        // The harness gives up long before these time-outs would end.
        topic
            .configured("publish -t @ --value v --deadline 1h -v")
            .exits(3)
            .says("PUBLISH_UNAUTHENTICATED")
            .never_says("-secret");
        for command in ["read -t @", "consume -t @ -g @ --print", "groups list"] {
            topic.configured(&format!("{command} --timeout 1h")).exits(1).says("CLUSTER_UNAUTHENTICATED");
        }
    }
}

#[test]
fn oauth_takes_a_token_from_a_command() {
    let topic = secured_topic(1);
    topic.profile(Listener::Sasl, &format!("{SASL}mechanism = 'oauthbearer'\ntoken = {{ command = 'cat token' }}"));
    topic
        .configured("publish -t @ --value v --deadline 1h")
        .exits(3)
        .says("PUBLISH_UNAUTHENTICATED")
        .says("its command failed");
    let token = signed_token("admin", 600);
    topic.sandbox.write("token", format!("{}AAAA", &token[..token.len() - 4]));
    topic
        .configured("publish -t @ --value v --deadline 1h -v")
        .exits(3)
        .says("PUBLISH_UNAUTHENTICATED")
        .never_says("eyJ");
    topic.sandbox.write("token", format!("{token}\n"));
    works(&topic, "", "--config config.toml");
}

#[test]
fn oauth_takes_client_credentials_and_renews_its_token() {
    let topic = secured_topic(1);
    let endpoint = Server::start(Some(&format!("{}/broker.pem", SECURED.folder)), |request| {
        // "app:app-secret"
        match (&*request.headers["authorization"], &*request.body) {
            ("Basic YXBwOmFwcC1zZWNyZXQ=", "grant_type=client_credentials&scope=a+b") => {
                ("200 OK".into(), format!(r#"{{"access_token":"{}"}}"#, signed_token("admin", 5)))
            }
            _ => ("401 No".into(), r#"{"error":"invalid_client","error_description":"bad-secret"}"#.into()),
        }
    });
    let oauth =
        format!("{SASL}mechanism = 'oauthbearer'\ntoken_url = '{}'\nclient_id = 'app'\nscope = 'a b'\n", endpoint.url);
    topic.profile(Listener::Sasl, &format!("{oauth}client_secret = 'app-secret'"));
    topic.configured("read -t @").exits(1).says("certificate verify failed");
    assert!(endpoint.requests().is_empty());
    topic.profile(Listener::Sasl, &format!("{oauth}token_ca = 'keys/ca.pem'\nclient_secret = 'bad-secret'"));
    topic.configured("read -t @").exits(1).says("invalid_client").never_says("-secret");
    topic.profile(Listener::Sasl, &format!("{oauth}token_ca = 'keys/ca.pem'\nclient_secret = 'app-secret'"));
    works(&topic, "", "--config config.toml");

    // The broker ends a session with its token, so this outlives the first only by renewing it.
    let (follower, issued) = (topic.start_configured("read -t @ --follow"), endpoint.requests().len());
    wait_until("two renewals", || endpoint.requests().len() >= issued + 3);
    topic.put_values(["after"]);
    follower.wait_to_say("after");
    follower.stop(Signal::TERM);
}

#[test]
fn kerberos_works_where_it_is_built_in_and_is_refused_elsewhere() {
    let topic = secured_topic(1);
    topic.sandbox.shell("cp keys/admin.keytab 'a $(false) b'").exits(0);
    topic.profile(
        Listener::Kerberos,
        "protocol = 'sasl_plaintext'\nmechanism = 'gssapi'\nprincipal = 'admin'\nkeytab = 'a $(false) b'",
    );
    if cfg!(feature = "kerberos") {
        let flags = format!(
            "--config config.toml --profile p -b {}",
            Listener::Kerberos.address().replace("127.0.0.1", "localhost")
        );
        works(&topic, "KRB5_CONFIG=keys/krb5.conf KRB5CCNAME=tickets", &flags);
    } else {
        topic.configured("read -t @").exits(2).says("--features kerberos");
    }
}

#[test]
fn java_and_kcat_files_work_as_they_are_handed_out_and_through_init() {
    let topic = secured_topic(1);
    let keytool = "keytool -importcert -noprompt -file keys/ca.pem -storepass trust-secret -keystore";
    topic.sandbox.shell(&format!("{keytool} trust.p12 && {keytool} trust.jks -storetype JKS")).exits(0);
    let inline = |file: &str| topic.sandbox.read(file).trim().replace('\n', " \\\r\n  ");
    let module = "sasl.jaas.config=org.apache.kafka.common.security";
    let trust = "ssl.truststore.location=trust.p12\nssl.truststore.password=trust-secret\nssl.truststore.type=JKS";
    for (listener, lines) in [
        (
            Listener::Sasl,
            format!(
                "security.protocol=SASL_SSL\nsasl.mechanism : SCRAM-SHA-512\n{trust}\n{module}.scram.ScramLoginModule required \\\n  username='admin' \\\n  password=\"admin-secret\";\nkey.serializer=a.B\ngroup.id=app"
            ),
        ),
        (
            Listener::BareSasl,
            format!(
                r#"security.protocol=SASL_PLAINTEXT{0}sasl.mechanism=PLAIN{0}{module}.plain.PlainLoginModule required username="odd" password="a\\"b\\\\c d;\u00e9";"#,
                "\r\n"
            ),
        ),
        (
            Listener::BareSasl,
            "security.protocol=sasl_plaintext\nsasl.mechanisms=PLAIN\nsasl.username=odd\nsasl.password=a\"b\\c d;é"
                .into(),
        ),
        (
            Listener::Mutual,
            format!(
                "security.protocol=SSL\n{trust}\nssl.keystore.type=PKCS12\nssl.keystore.location=keys/admin.p12\nssl.keystore.password=store-secret\nssl.key.password=store-secret"
            ),
        ),
        (
            Listener::Mutual,
            format!(
                "security.protocol=SSL\nssl.keystore.type=PEM\nssl.truststore.certificates={}\nssl.keystore.key={}\nssl.key.password=key-secret\nssl.keystore.certificate.chain={}",
                inline("keys/ca.pem"),
                inline("keys/admin-locked.key"),
                inline("keys/admin.crt")
            ),
        ),
    ] {
        topic
            .sandbox
            .write("client.properties", format!("# Handed out\nbootstrap.servers={}\n{lines}\n", listener.address()));
        let flags = format!(
            "-F client.properties {}",
            if lines.to_lowercase().contains("plaintext") { "--allow-insecure" } else { "" }
        );
        works(&topic, "MSGCTL_BROKERS=127.0.0.1:1", &flags);
        let script = format!("rm -rf home; msgctl init {flags} && cd keys && msgctl read -t {} --tail 1", topic.name);
        topic.sandbox.shell(&script).exits(0).prints("v").never_says("-secret");
    }

    let brokers = Listener::Tls.address();
    let file = |store| {
        format!(
            "bootstrap.servers={brokers}\nsecurity.protocol=SSL\nssl.truststore.password=trust-secret\nssl.truststore.location={store}"
        )
    };
    topic.sandbox.write("client.properties", file("trust.jks"));
    let refused = topic.sandbox.run("topics list -F client.properties").exits(2).says("JKS_UNSUPPORTED");
    let command = &refused.stderr[refused.stderr.find("keytool -").unwrap()..];
    topic.sandbox.shell(&format!("yes trust-secret | {} || true", command.trim())).exits(0);
    topic.sandbox.write("client.properties", file("trust.converted.p12"));
    topic.sandbox.run("topics list -F client.properties").exits(0);
}

#[test]
fn no_plan_audit_entry_or_worker_gets_a_secret() {
    let topic = secured_topic(1);
    topic.put_values(["v"]);
    let security = login("admin").replace("'admin-secret'", "{ env = 'PW' }");
    topic.profile(
        Listener::Sasl,
        &format!(
            "{security}[profiles.p.approval]\ncommand = 'env'\n[profiles.p.registry]\npassword = {{ env = 'OTHER' }}"
        ),
    );
    let script = "export PW=admin-secret OTHER=other-secret MSGCTL_CONFIG=config.toml
        msgctl consume -t @ -g @ -e --mode worker --handler 'env >&2; jq -c --unbuffered \"{delivery, result: \\\"ack\\\"}\"' &&
        msgctl offsets reset -t @ -g @ --to-earliest --save plan.json --approve && cat plan.json && msgctl audit -o json";
    topic.sandbox.shell(&script.replace('@', &topic.name)).exits(0).says("MSGCTL_CONFIG=").never_says("-secret");
}
