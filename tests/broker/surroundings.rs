//! A full disk, and folders that cannot be written.

use crate::kafka::{Stored, topic};

#[test]
fn with_nowhere_to_keep_state_messages_still_flow_and_nothing_goes_unrecorded() {
    let topic = topic(1);
    topic.sandbox.write("lines", "a\n");
    // Not even root can make a folder there.
    let run = |arguments: &str| {
        let arguments = arguments.replace('@', &topic.name);
        topic.sandbox.shell(&format!(
            "TMPDIR=$PWD MSGCTL_STATE_DIR=/proc/msgctl msgctl {} {arguments}",
            topic.flags().split(" -t").next().unwrap()
        ))
    };
    run("publish -t @ --from lines").exits(2).says("JOURNAL_UNWRITABLE");
    run("publish -t @ < lines").exits(0);
    run("publish -t @ --codec json --value '{'")
        .exits(3)
        .says(&format!("saved in {}", topic.sandbox.path("").display()));
    run("consume -t @ -g @ --print -e").exits(0).prints("a");
    run("offsets reset -t @ -g @ --to-earliest --approve").exits(5).says("STATE_UNAVAILABLE");
    run("replay plan -t @ --save plan").exits(0);
    run("replay run plan --print").exits(5).says("STATE_UNAVAILABLE");
    assert_eq!((topic.values(), topic.committed()), (vec!["a".to_owned()], vec![1]));
}

#[test]
fn a_binary_key_reaches_its_handler_without_a_temporary_folder() {
    let topic = topic(1);
    topic.put([Stored { key: Some(b"a\0b".to_vec()), ..Stored::new(0, "", "v") }]);
    let consume =
        format!("TMPDIR=/proc msgctl consume {} -g {} -e --handler 'cat $MSGCTL_KEY_FILE'", topic.flags(), topic.name);
    assert_eq!(topic.sandbox.shell(&consume).exits(0).stdout, "a\0b");
}

#[test]
fn output_that_cannot_be_written_is_never_taken_for_written() {
    let topic = topic(1);
    topic.put_values(["a"]);
    for command in ["consume -t @ -g @ --print -e", "read -t @", "topics describe -t @", "dlq list -t @", "doctor"] {
        topic.run(&format!("{command} > /dev/full")).exits(1).says("OUTPUT_FAILED");
    }
    assert_eq!(topic.committed(), [-1]);
    topic.run("offsets reset -t @ -g @ --create-group --to-latest --approve > /dev/full").exits(1);
    topic.run("replay plan -t @ --save /dev/full").exits(1).says("cannot save the plan");
    assert_eq!(topic.committed(), [-1]);
}
