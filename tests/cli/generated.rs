//! Files that are generated from the code. `MSGCTL_REGENERATE=1 cargo test --test cli generated` writes them.

use std::fs;
use std::path::Path;

use msgctl::model::code::Code;

use crate::support::Sandbox;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn is_current(path: &str, content: &str) {
    let path = Path::new(ROOT).join(path);
    if std::env::var_os("MSGCTL_REGENERATE").is_some() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
    }
    let stale = "is stale: run MSGCTL_REGENERATE=1 cargo test --test cli generated";
    assert!(fs::read_to_string(&path).is_ok_and(|found| found == content), "{} {stale}", path.display());
}

#[test]
fn completions() {
    for (shell, file) in [("bash", "msgctl.bash"), ("zsh", "_msgctl"), ("fish", "msgctl.fish")] {
        is_current(
            &format!("completions/{file}"),
            &Sandbox::new().run(&format!("completions {shell}")).exits(0).stdout,
        );
    }
}

#[test]
fn man_pages() {
    let folder = tempfile::tempdir().unwrap();
    clap_mangen::generate_to(msgctl::cli::command(), folder.path()).unwrap();
    for page in fs::read_dir(folder.path()).unwrap().map(Result::unwrap) {
        is_current(&format!("man/{}", page.file_name().display()), &fs::read_to_string(page.path()).unwrap());
    }
    assert_eq!(
        fs::read_dir(Path::new(ROOT).join("man")).unwrap().count(),
        fs::read_dir(folder.path()).unwrap().count()
    );
}

#[test]
fn error_codes() {
    const HEAD: &str = "| code | category | exit | next step |\n|---|---|---|---|\n";
    let page = fs::read_to_string(Path::new(ROOT).join("docs/errors.md")).unwrap();
    let row = |code: &Code| {
        format!("| `{code}` | {} | {} | {} |\n", code.category().name(), code.exit() as i32, code.next_step())
    };
    is_current(
        "docs/errors.md",
        &format!("{}{HEAD}{}", page.split(HEAD).next().unwrap(), Code::ALL.iter().map(row).collect::<String>()),
    );
}
