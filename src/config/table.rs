//! Reads TOML tables key by key. It finds every fault in one pass and remembers where each key stands.
//!
//! No message here quotes a value, and a line is shown with its value only under a key that is known to hold no secret.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::model::code::Code;
use crate::model::error::{Error, Place};

const MAX_SYNTAX_ERRORS: usize = 10;
const MAX_SHOWN_BYTES: usize = 160;
/// Every finding under a name repeats it.
const MAX_NAME_BYTES: usize = 255;
/// Some checks compare each destination with every other.
const MAX_SECTIONS: usize = 5000;

/// Where the keys of one profile or destination stand, by their dotted names. Its heading is under "".
#[derive(Clone, Debug, Default)]
pub struct Places(Arc<Mutex<BTreeMap<String, Arc<Place>>>>);

impl Places {
    fn all(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Place>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The key's line or, for a key that is missing, that of the table which should have it.
    pub fn of(&self, mut key: &str) -> Option<Arc<Place>> {
        let places = self.all();
        while !places.contains_key(key) && !key.is_empty() {
            key = key.rsplit_once('.').map_or("", |(table, _)| table);
        }
        places.get(key).cloned()
    }
}

struct Document<'a> {
    name: &'a str,
    text: &'a str,
    line_starts: Vec<usize>,
    findings: RefCell<Vec<Error>>,
    known_keys: RefCell<BTreeMap<usize, &'static str>>,
}

impl Document<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    fn place(&self, offset: usize, shown: String) -> Arc<Place> {
        Arc::new(Place { file: self.name.to_owned(), line: self.line(offset), shown })
    }
}

/// What `read` makes of the document, or only the syntax errors, after which nothing else can be trusted.
pub fn parse<T>(name: &str, text: &str, read: impl FnOnce(&mut Table<'_>) -> T) -> Result<(T, Vec<Error>), Vec<Error>> {
    let (root, errors) = DeTable::parse_recoverable(text);
    let line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
    let document = Document { name, text, line_starts, findings: RefCell::default(), known_keys: RefCell::default() };
    let mut table = Table {
        document: &document,
        entries: Some(root.get_ref()),
        path: String::new(),
        prefix: String::new(),
        places: Places::default(),
        asked: Vec::new(),
    };
    let read = read(&mut table);
    table.finish();
    if errors.is_empty() {
        return Ok((read, document.findings.into_inner()));
    }
    let mut by_line = BTreeMap::new();
    for error in errors {
        let start = error.span().map_or(0, |span| span.start);
        by_line.entry(document.line(start)).or_insert_with_key(|line| {
            let shown = document.known_keys.borrow().get(line).map_or_else(String::new, |key| format!("{key} = …"));
            let written = text[document.line_starts[line - 1]..].lines().next().unwrap_or_default();
            let hint = match written.contains(['\u{a0}', '“', '”', '‘', '’']) {
                true => "; the line has a no-break space or curly quotes, as pasted text often does",
                false => "",
            };
            Error::new(Code::ConfigInvalid, format!("this is not TOML: {}{hint}", error.message().trim_end()))
                .at(Some(document.place(start, shown)))
        });
    }
    Err(by_line.into_values().take(MAX_SYNTAX_ERRORS).collect())
}

pub struct Table<'a> {
    document: &'a Document<'a>,
    entries: Option<&'a DeTable<'a>>,
    /// From the document's root, and from the profile's or destination's heading.
    path: String,
    prefix: String,
    pub places: Places,
    asked: Vec<&'static str>,
}

type Entry<'a> = (Range<usize>, &'a Spanned<DeValue<'a>>);

fn joined(table: &str, key: &str) -> String {
    if table.is_empty() { key.to_owned() } else { format!("{table}.{key}") }
}

impl<'a> Table<'a> {
    fn entry(&mut self, key: &'static str) -> Option<Entry<'a>> {
        self.asked.push(key);
        let (name, value) = self.entries?.get_key_value(key)?;
        self.document.known_keys.borrow_mut().insert(self.document.line(name.span().start), key);
        Some((name.span(), value))
    }

    fn note(&self, key: &str, at: usize, shown: String) -> Arc<Place> {
        let place = self.document.place(at, shown);
        self.places.all().insert(joined(&self.prefix, key), place.clone());
        place
    }

    pub fn refuse(&self, place: Option<Arc<Place>>, key: &str, fault: &str) {
        let error = Error::new(Code::ConfigInvalid, format!("`{}`: {fault}", joined(&self.path, key)));
        self.document.findings.borrow_mut().push(error.at(place));
    }

    fn value<T>(
        &self,
        key: &str,
        (name, value): Entry<'a>,
        is_public: bool,
        parse: impl FnOnce(&DeValue<'_>) -> Result<T, String>,
    ) -> Option<T> {
        let written = self.document.text.get(value.span()).filter(|written| {
            let is_plain = !value.get_ref().is_table() && !written.contains(['\n', '{']);
            is_public && is_plain && written.len() <= MAX_SHOWN_BYTES
        });
        let place = self.note(key, name.start, format!("{key} = {}", written.unwrap_or("…")));
        parse(value.get_ref()).inspect_err(|fault| self.refuse(Some(place), key, fault)).ok()
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.is_some_and(|entries| entries.contains_key(key))
    }

    /// `None` for a key that is absent or at fault.
    pub fn get<T>(&mut self, key: &'static str, parse: impl FnOnce(&DeValue<'_>) -> Result<T, String>) -> Option<T> {
        let entry = self.entry(key)?;
        self.value(key, entry, true, parse)
    }

    /// Like [`Table::get`], for a value that may hold a secret.
    pub fn hidden<T>(&mut self, key: &'static str, parse: impl FnOnce(&DeValue<'_>) -> Result<T, String>) -> Option<T> {
        let entry = self.entry(key)?;
        self.value(key, entry, false, parse)
    }

    fn enter(&self, key: &str, entry: Option<Entry<'a>>, is_section: bool) -> Self {
        let path = joined(&self.path, key);
        let (prefix, places) =
            if is_section { Default::default() } else { (joined(&self.prefix, key), self.places.clone()) };
        let entries = entry.as_ref().and_then(|(_, value)| value.get_ref().as_table());
        let table = Self { document: self.document, entries, path, prefix, places, asked: Vec::new() };
        if let Some((name, _)) = entry {
            let place = self.document.place(name.start, format!("[{}]", table.path));
            table.places.all().insert(table.prefix.clone(), place.clone());
            if entries.is_none() {
                self.refuse(Some(self.document.place(name.start, format!("{key} = …"))), key, "expected a table");
            }
        }
        table
    }

    /// A table that is absent reads as an empty one.
    pub fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        let entry = self.entry(key);
        let mut table = self.enter(key, entry, false);
        let read = read(&mut table);
        table.finish();
        read
    }

    fn named(&mut self) -> impl Iterator<Item = (&'a str, Entry<'a>)> + use<'a> {
        self.entries.take().into_iter().flatten().map(|(name, value)| (&**name.get_ref(), (name.span(), value)))
    }

    fn admits_name(&self, name: &str, (span, _): &Entry<'a>) -> bool {
        if name.len() > MAX_NAME_BYTES {
            let place = self.document.place(span.start, String::new());
            self.refuse(Some(place), &format!("{name:.40}…"), &format!("a name has at most {MAX_NAME_BYTES} bytes"));
        }
        name.len() <= MAX_NAME_BYTES
    }

    /// Takes every entry for a table that the user has named, with places of its own.
    pub fn sections<T>(&mut self, read: impl Fn(&str, &mut Self) -> T) -> BTreeMap<String, T> {
        let mut named = Vec::from_iter(self.named());
        if let Some((_, (span, _))) = named.get(MAX_SECTIONS) {
            let error =
                Error::new(Code::ConfigInvalid, format!("`{}` has more than {MAX_SECTIONS} entries", self.path));
            let error = error.then("Split the configuration into several files.");
            self.document.findings.borrow_mut().push(error.at(Some(self.document.place(span.start, String::new()))));
            named.clear();
        }
        named.retain(|(name, entry)| self.admits_name(name, entry));
        let section = |(name, entry): (&str, _)| {
            let mut table = self.enter(name, Some(entry), true);
            let read = table.entries.is_some().then(|| read(name, &mut table));
            table.finish();
            Some((name.to_owned(), read?))
        };
        named.into_iter().filter_map(section).collect()
    }

    /// Takes every entry for a Kafka setting, whose dotted name may be written with or without quotes.
    pub fn settings(&mut self) -> Vec<(String, String, Option<Arc<Place>>)> {
        let (mut open, mut all): (Vec<_>, _) =
            (self.named().map(|(name, entry)| (name.to_owned(), entry)).collect(), Vec::new());
        while let Some((name, entry)) = open.pop() {
            match entry.1.get_ref().as_table() {
                _ if !self.admits_name(&name, &entry) => {}
                Some(inner) => {
                    open.extend(inner.iter().map(|(key, value)| (joined(&name, key.get_ref()), (key.span(), value))))
                }
                None => {
                    let value = self.value(&name, entry, false, scalar);
                    all.extend(value.map(|value| (name.clone(), value, self.place(&name))));
                }
            }
        }
        all
    }

    pub fn place(&self, key: &str) -> Option<Arc<Place>> {
        self.places.of(&joined(&self.prefix, key))
    }

    fn finish(mut self) {
        for (name, (span, _)) in self.named().filter(|(name, _)| !self.asked.contains(name)) {
            let within = if self.path.is_empty() { "the configuration".into() } else { format!("`{}`", self.path) };
            let error = Error::new(Code::ConfigUnknownKey, format!("{within} has no key `{name:.80}`"))
                .suggest(name, self.asked.iter().copied())
                .at(Some(self.document.place(span.start, format!("{name:.80} = …"))));
            self.document.findings.borrow_mut().push(error);
        }
    }
}

fn expected(what: &str, found: &DeValue<'_>) -> String {
    format!("expected {what}, not a value of type {}", found.type_str())
}

pub fn text(value: &DeValue<'_>) -> Result<String, String> {
    value.as_str().map(str::to_owned).ok_or_else(|| expected("a string in quotes", value))
}

pub fn texts(value: &DeValue<'_>) -> Result<Vec<String>, String> {
    let items = value.as_array().ok_or_else(|| expected(r#"a list such as ["a", "b"]"#, value))?;
    items.iter().map(|item| text(item.get_ref())).collect()
}

pub fn switch(value: &DeValue<'_>) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

/// A string, a number or a boolean, as text.
pub fn scalar(value: &DeValue<'_>) -> Result<String, String> {
    match value {
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(|number| number.to_string())
            .map_err(|_| "the number is too large".into()),
        DeValue::Float(number) => Ok(number.as_str().to_owned()),
        DeValue::Boolean(switch) => Ok(switch.to_string()),
        _ => text(value),
    }
}

pub fn number<T: std::str::FromStr>(range: &str) -> impl FnOnce(&DeValue<'_>) -> Result<T, String> {
    move |value| scalar(value)?.parse().map_err(|_| format!("expected a whole number {range}"))
}

/// Takes the same words as the matching flag, in any letter case.
pub fn keyword<T: clap::ValueEnum>(value: &DeValue<'_>) -> Result<T, String> {
    T::from_str(&text(value)?.replace('_', "-"), true).map_err(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        format!("expected one of {}", known.map(|value| value.get_name().to_owned()).collect::<Vec<_>>().join(", "))
    })
}
