//! The manual and the help, against the program's own definitions.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let folders = [ROOT.into(), format!("{ROOT}/docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = folders.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The words of each command that begins a line.
fn examples(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\\\n", " ");
    let lines = text.lines().map(str::trim).filter(|line| line.starts_with("msgctl "));
    let words = lines.map(|line| shlex::split(line).unwrap_or_else(|| panic!("{line}")));
    words.map(|words| words.into_iter().take_while(|word| !["|", "<", ">"].contains(&&**word)).collect()).collect()
}

fn assert_parses(words: &[String]) {
    if let Err(error) = msgctl::cli::command().try_get_matches_from(words) {
        panic!("{}: {error}", words.join(" "));
    }
}

#[test]
fn each_commands_help_has_an_example_of_it_and_every_example_parses() {
    let mut open = vec![(vec!["msgctl".to_owned()], msgctl::cli::command())];
    while let Some((path, command)) = open.pop() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = examples(help.split_once("Examples:").unwrap_or_default().1);
        assert!(examples.iter().any(|words| words.starts_with(&path)), "{path:?}");
        examples.iter().for_each(|words| assert_parses(words));
        open.extend(
            command.get_subcommands().map(|each| ([&path[..], &[each.get_name().into()]].concat(), each.clone())),
        );
    }
}

#[test]
fn every_command_in_the_manual_parses() {
    let (block, pages) = (Regex::new(r"(?s)```sh\n(.*?)```").unwrap(), pages());
    let blocks = pages.iter().flat_map(|(_, page)| block.captures_iter(page));
    let all: Vec<_> = blocks.flat_map(|block| examples(&block[1])).collect();
    assert!(all.len() > 20);
    all.iter().for_each(|words| assert_parses(words));
}

#[test]
fn every_link_has_its_page_and_heading_and_the_readme_lists_every_page() {
    let (link, readme) =
        (Regex::new(r"\]\(([^):#]*)#?([^):]*)\)").unwrap(), fs::read_to_string(format!("{ROOT}/README.md")).unwrap());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|each: char| !each.is_alphanumeric() && each != '-', "")
    };
    for (path, page) in pages() {
        for [file, heading] in link.captures_iter(&page).map(|link| link.extract().1) {
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {file}#{heading}", path.display());
        }
        let name = path.strip_prefix(ROOT).unwrap();
        assert!(!name.starts_with(Path::new("docs")) || readme.contains(&format!("({})", name.display())), "{name:?}");
    }
}
