//! `msgctl demo`: runs the commands that it shows, against an embedded broker.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::output;
use crate::model::code::Exit;
use crate::run::{MockCluster, Signals, unparker};

pub const EXAMPLES: &str = "Examples:\n  msgctl demo\n  msgctl demo --serve";

const TOPICS: &[(&str, i32)] = &[("orders", 3), ("orders-dead", 1), ("scratch", 3)];

#[derive(clap::Args)]
pub struct Args {
    /// Keep the embedded broker up afterwards, to try other commands on it
    #[arg(long)]
    serve: bool,
}

struct Step {
    title: &'static str,
    /// `BROKER` stands for the embedded broker's address.
    command: &'static str,
    late_acknowledgement: bool,
    exit: Exit,
}

const STEPS: &[Step] = &[
    Step {
        title: "Confirmed: the broker has these three, and each receipt says where.",
        command: r"printf '%s\n' order-1:paid order-2:flaky order-3:corrupt | msgctl publish -b BROKER -t orders -K : -o json -q",
        late_acknowledgement: false,
        exit: Exit::Done,
    },
    Step {
        title: "Rejected: this is not JSON, so it never left. It is safe to send again.",
        command: "msgctl publish -b BROKER -t orders --codec json --value '{\"total\":'",
        late_acknowledgement: false,
        exit: Exit::Rejected,
    },
    Step {
        title: "Ambiguous: the broker is made to answer late. The message may be stored, and msgctl says so.",
        command: "msgctl publish -b BROKER -t orders -k order-4 --value paid --message-id late-1 --deadline 1s",
        late_acknowledgement: true,
        exit: Exit::Ambiguous,
    },
    Step {
        title: "It was stored. Sending it again blindly would have billed it twice.",
        command: r"msgctl read -b BROKER -t orders --id late-1 -f '%i is at partition %p, offset %o\n'",
        late_acknowledgement: false,
        exit: Exit::Done,
    },
    Step {
        title: "A retry and a dead letter: any program is a handler. Exit 0 acknowledges, 1 retries, 65 dead-letters.",
        command: r#"msgctl consume -b BROKER -t orders -g billing --ordering key --dead-letter orders-dead -e --handler '
    case "$(cat) $MSGCTL_ATTEMPT" in
      "flaky 1") exit 1 ;;
      corrupt*) echo "cannot parse the order" >&2; exit 65 ;;
    esac
    echo "billed $MSGCTL_KEY on attempt $MSGCTL_ATTEMPT"'"#,
        late_acknowledgement: false,
        exit: Exit::Done,
    },
    Step {
        title: "The dead letter keeps the message, and says where it came from and why it died.",
        command: "msgctl read -b BROKER -t orders-dead -o json",
        late_acknowledgement: false,
        exit: Exit::Done,
    },
];

const SERVING: &str = "
The embedded broker is listening on BROKER until Ctrl-C. Its topics are orders, orders-dead and scratch.
Try, in another terminal:

  msgctl publish -b BROKER -t scratch --value hello
  msgctl read -b BROKER -t scratch -o json
  msgctl consume -b BROKER -t scratch -g mine -e --handler 'cat; echo' -X group.protocol=consumer

It is an imitation of Kafka, and proves no guarantee. It cannot:
  - keep more than 5 MiB in a partition (it drops the oldest silently), or anything after it stops;
  - find a record by time, so --from and --to take no dates or ages;
  - create topics, or speak TLS or SASL;
  - hide aborted transactions, or drop a producer's repeated batch;
  - let a group start again within ten seconds, without -X group.protocol=consumer.
";

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let cluster = MockCluster::start(TOPICS)?;
    let (address, mut out) = (cluster.address(), output::stdout()?);
    let mut say = |text: &str| out.write_all(text.replace("BROKER", &address).as_bytes());
    // Unconfirmed messages go here, and are deleted with it.
    let state = tempfile::tempdir().context("cannot make a temporary folder")?;
    for (number, step) in (1..).zip(STEPS) {
        if let Err(error) = say(&format!("{number}. {}\n\n$ {}\n", step.title, step.command)) {
            return Ok(output::unless_closed(Err(error)).map(|()| Exit::Done)?);
        }
        if step.late_acknowledgement {
            cluster.delay_next_acknowledgement(Duration::from_secs(2));
        }
        let (printed, status) = execute(&step.command.replace("BROKER", &address), state.path())?;
        output::unless_closed(say(&format!("{printed}(exit status {status})\n\n")))?;
        ensure!(
            status == step.exit as i32,
            "step {number} of the demo should have ended with status {}",
            step.exit as i32
        );
    }
    if !args.serve {
        output::unless_closed(say(
            "`msgctl demo --serve` keeps the embedded broker up, so that you can try these yourself.\n",
        ))?;
        return Ok(Exit::Done);
    }
    let signals = Signals::watch(&unparker())?;
    output::unless_closed(say(SERVING.trim_start()))?;
    while signals.count() == 0 {
        std::thread::park();
    }
    Ok(Exit::Done)
}

/// Runs a command line in which `msgctl` is this very binary, out of reach of the user's configuration.
fn execute(command: &str, state: &Path) -> anyhow::Result<(String, i32)> {
    let ran = Command::new("/bin/sh")
        .arg("-c")
        .arg(format!("exec 2>&1; msgctl() {{ \"$0\" \"$@\"; }}; {command}"))
        .arg(std::env::current_exe().context("cannot find this program's own file")?)
        .env_remove("MSGCTL_CONFIG")
        .env_remove("MSGCTL_PROFILE")
        .env("MSGCTL_STATE_DIR", state)
        .stdin(Stdio::null())
        .output()
        .context("cannot run /bin/sh")?;
    Ok((String::from_utf8_lossy(&ran.stdout).into_owned(), ran.status.code().unwrap_or(-1)))
}
