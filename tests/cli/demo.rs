use rustix::process::Signal;

use crate::support::Sandbox;

#[test]
fn the_demo_shows_each_outcome_a_retry_and_a_dead_letter_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    let ran = sandbox.shell("MSGCTL_CONFIG=absent MSGCTL_PROFILE=absent TMPDIR=. msgctl demo").exits(0);
    for shown in [
        r#""outcome":"confirmed""#,
        "rejected  PUBLISH_",
        "ambiguous  PUBLISH_",
        "late-1 is at",
        "order-2 on attempt 2",
        "msg.dlq.reason",
    ] {
        assert!(ran.stdout.contains(shown), "{shown}: {}", ran.stdout);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn the_commands_that_serve_suggests_work() {
    let sandbox = Sandbox::new();
    let demo = sandbox.start("demo --serve");
    demo.wait_to_say("It cannot");
    let text = demo.stdout();
    let suggested: Vec<_> = text.lines().filter(|line| line.starts_with("  msgctl ")).collect();
    assert_eq!(suggested.len(), 3);
    for command in suggested {
        let printed = sandbox.shell(command).exits(0).stdout;
        assert!(printed.contains("confirmed") || printed.contains("hello"), "{command}: {printed}");
    }
    demo.stop(Signal::INT).exits(0);
}
