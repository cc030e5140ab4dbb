//! The shipped scripts, each in its own shell.

use crate::support::Sandbox;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/completions");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let usual = "[profiles.staging]\nsecurity.password = { command = 'touch fetched' }\n[destinations.orders]\ntopic = 'o'\n\
        [destinations.'$(touch ran)']\ntopic = 'x'";
    sandbox.write("home/.config/msgctl/config.toml", usual);
    sandbox.write("other.toml", "[destinations.refunds]\ntopic = 'r'");
    sandbox
}

#[test]
fn bash_and_fish_offer_commands_profiles_and_destinations() {
    let sandbox = sandbox();
    for (line, offer) in [
        ("msgctl pub", "publish"),
        ("msgctl read --profile ", "staging"),
        ("msgctl consume ", "orders"),
        ("msgctl read -t ", "o"),
        ("msgctl read --from e", "earliest"),
        ("msgctl dlq list o", "orders"),
        ("msgctl consume orders --dead-letter ", "orders"),
        ("msgctl --config other.toml publish r", "refunds"),
    ] {
        let words = Vec::from_iter(line.split(' ').map(|word| format!("'{word}'")));
        let (last, words) = (words.len() - 1, words.join(" "));
        let bash = format!(
            r#". {SCRIPTS}/msgctl.bash; COMP_WORDS=({words}) COMP_CWORD={last}
            _clap_complete_msgctl msgctl "${{COMP_WORDS[{last}]}}"; printf '%s\n' "${{COMPREPLY[@]}}""#
        );
        let fish = format!("fish -c 'source {SCRIPTS}/msgctl.fish; complete -C \"{line}\"' | cut -f 1");
        for script in [bash, fish] {
            let ran = sandbox.shell(&script).exits(0).never_says("touch");
            assert!(ran.lines().contains(&offer), "{script}: {}", ran.stdout);
        }
    }
    assert!(!sandbox.path("fetched").exists());
}

#[test]
fn zsh_completes_at_the_first_tab_when_it_loads_the_script_by_itself() {
    let sandbox = sandbox();
    sandbox.write("home/.zshrc", format!("fpath=({SCRIPTS} $fpath); autoload -U compinit; compinit -u; PS1='ready> '"));
    let mut shell = sandbox.start_shell("TERM=xterm exec script -qec 'zsh -d' /dev/null");
    shell.wait_to_say("ready> ");
    shell.send("msgctl read --profile st\t");
    shell.wait_to_say("aging");
}
