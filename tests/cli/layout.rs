//! Holds the source to the table in ARCHITECTURE.md.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_point_down_and_pure_folders_touch_nothing() {
    let map = fs::read_to_string(format!("{ROOT}/ARCHITECTURE.md")).unwrap();
    let row = Regex::new(r"\| `src/(\w+)/` \| (pure)?").unwrap();
    let (order, purity): (Vec<_>, Vec<_>) =
        row.captures_iter(&map).map(|row| (row[1].to_owned(), row.get(2).is_some())).unzip();
    let folders = fs::read_dir(format!("{ROOT}/src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), order.len());

    let import = Regex::new(r"\bcrate::(\w*)|\b(rdkafka)::|\b(unsafe) ").unwrap();
    let effect = Regex::new(r"\b(fs|net|process|thread|env|tokio|reqwest)::|::now\b|\.elapsed\(|print(ln)?!").unwrap();
    let mut faults = Vec::new();
    for (place, folder) in order.iter().enumerate() {
        for path in files(&Path::new(ROOT).join("src").join(folder)) {
            let source = fs::read_to_string(&path).unwrap();
            let shipped = source.split("#[cfg(test)]\nmod tests").next().unwrap();
            let is_allowed = |found: &regex::Captures<'_>| match found.get(1) {
                Some(name) => order[place..].iter().any(|lower| lower == name.as_str()),
                None => folder == "kafka",
            };
            let imports =
                import.captures_iter(shipped).filter(|found| !is_allowed(found)).map(|found| found.get_match());
            let effects = effect.find_iter(shipped).filter(|_| purity[place]);
            faults.extend(imports.chain(effects).map(|found| format!("{}: {}", path.display(), found.as_str())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
