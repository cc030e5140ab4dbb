//! Confluent's schema registry API: schemas with their references, look-ups and registration.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use super::http::Http;
use crate::codec::SchemaId;
use crate::model::code::Code;
use crate::model::error::{Error, Result};
use crate::schema::{Bundle, Document, Kind, MAX_DEPTH, Schema};

const MAX_REFERENCES: usize = 1000;
const MAX_BUNDLE_BYTES: usize = 64 << 20;
/// A reference may still name a version that was deleted.
const WITH_DELETED: &str = "deleted=true";

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: Option<u32>,
    pub guid: Option<uuid::Uuid>,
    version: Option<i64>,
    schema: String,
    /// Absent for Avro.
    schema_type: Option<String>,
    references: Option<Vec<Reference>>,
}

#[derive(Clone, Deserialize)]
struct Reference {
    name: String,
    subject: String,
    version: i64,
}

pub struct Api {
    http: Http,
    referenced: Mutex<HashMap<(String, i64), Entry>>,
}

fn invalid(cause: String) -> Error {
    Error::new(Code::SchemaInvalid, cause).then("Mend the schema in the registry.")
}

impl Api {
    pub fn new(http: Http) -> Self {
        Self { http, referenced: Mutex::default() }
    }

    fn entry(&self, path: &[&str], query: &str, body: Option<&Value>) -> Result<Option<Entry>> {
        let not_one = |_| Error::new(Code::NotARegistry, "the registry's answer holds no schema");
        self.http.ask(path, query, body)?.map(serde_json::from_value).transpose().map_err(not_one)
    }

    pub fn by_id(&self, id: SchemaId, query: &str) -> Result<Option<Entry>> {
        match id {
            SchemaId::Number(number) if number > i32::MAX as u32 => Ok(None),
            SchemaId::Number(number) => self.entry(&["schemas", "ids", &number.to_string()], query, None),
            // A registry from before these has no such path, and the id is still not one of its own.
            SchemaId::Guid(guid) => {
                self.entry(&["schemas", "guids", &guid.to_string()], query, None).or_else(|error| {
                    if error.code == Code::NotARegistry {
                        self.by_id(SchemaId::Number(1), "").map(|_| None)
                    } else {
                        Err(error)
                    }
                })
            }
        }
    }

    pub fn latest(&self, subject: &str) -> Result<Option<Entry>> {
        self.entry(&["subjects", subject, "versions", "latest"], "", None)
    }

    /// A schema that cannot be compiled is `SchemaInvalid`.
    pub fn compile(&self, id: SchemaId, entry: &Entry) -> Result<Schema> {
        let compiled = self.compile_as(entry, "");
        // Confluent's own text for a schema that was registered as a descriptor spells out map entries, as no `.proto` may.
        let is_text_at_fault = compiled.as_ref().is_err_and(|error| error.code == Code::SchemaInvalid)
            && entry.schema_type.as_deref() == Some("PROTOBUF");
        match is_text_at_fault.then(|| self.by_id(id, "format=serialized")) {
            Some(Ok(Some(descriptor))) => self.compile_as(&descriptor, "format=serialized").or(compiled),
            Some(Err(error)) => Err(error),
            _ => compiled,
        }
    }

    fn compile_as(&self, entry: &Entry, format: &str) -> Result<Schema> {
        let kind = match entry.schema_type.as_deref() {
            None | Some("AVRO") => Kind::Avro,
            Some("PROTOBUF") => Kind::Protobuf,
            Some("JSON") => Kind::Json,
            Some(other) => return Err(invalid(format!("its type is {other:.40}"))),
        };
        let mut bundle = Bundle { kind, documents: Vec::new(), is_registered: true };
        self.gather("schema", entry, format, &mut bundle, 0)?;
        Schema::compile(&bundle).map_err(invalid)
    }

    fn gather(&self, name: &str, entry: &Entry, format: &str, bundle: &mut Bundle, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH || bundle.documents.len() > MAX_REFERENCES {
            return Err(invalid(format!(
                "it has more than {MAX_REFERENCES} references, or a chain of more than {MAX_DEPTH}"
            )));
        }
        if bundle.documents.iter().map(|each| each.text.len()).sum::<usize>() > MAX_BUNDLE_BYTES {
            return Err(invalid("its references take more than 64 MiB".into()));
        }
        for reference in entry.references.iter().flatten() {
            let name = bundle.kind.name_from(name, &reference.name);
            if bundle.documents.iter().all(|each| each.name != name) {
                self.gather(&name, &self.referenced(reference, format)?, format, bundle, depth + 1)?;
            }
        }
        bundle.documents.push(Document { name: name.to_owned(), text: entry.schema.clone(), references: Vec::new() });
        Ok(())
    }

    fn referenced(&self, Reference { subject, version, .. }: &Reference, format: &str) -> Result<Entry> {
        let (known, key) = (
            || self.referenced.lock().unwrap_or_else(PoisonError::into_inner),
            (format!("{format} {subject}"), *version),
        );
        if let Some(entry) = known().get(&key) {
            return Ok(entry.clone());
        }
        let query = [WITH_DELETED, format].join("&");
        let entry =
            self.entry(&["subjects", subject, "versions", &version.to_string()], query.trim_end_matches('&'), None)?;
        let entry = entry.ok_or_else(|| {
            invalid(format!("it refers to version {version} of `{subject}`, which the registry lacks"))
        })?;
        known().insert(key, entry.clone());
        Ok(entry)
    }

    /// The entry under `subject` that is this very schema. Each file that it needs has its own name as its subject.
    pub fn find(&self, subject: &str, bundle: &Bundle, registers: bool) -> Result<Option<Entry>> {
        let (mut entries, last) = (Vec::<Entry>::new(), bundle.documents.len() - 1);
        for (place, document) in bundle.documents.iter().enumerate() {
            let references = document.references.iter().map(|(name, place)| {
                json!({ "name": name, "subject": subject_of(&bundle.documents[*place]), "version": entries[*place].version })
            });
            let mut body = json!({ "schema": document.text, "references": Vec::from_iter(references) });
            if bundle.kind != Kind::Avro {
                body["schemaType"] = if bundle.kind == Kind::Json { "JSON" } else { "PROTOBUF" }.into();
            }
            let subject = if place == last { subject } else { subject_of(document) };
            if registers {
                self.http.ask(&["subjects", subject, "versions"], "", Some(&body))?;
            }
            match self.entry(&["subjects", subject], "", Some(&body)) {
                Ok(Some(entry)) => entries.push(entry),
                // A user who may only read is not always allowed to ask this.
                Err(error) if registers || !matches!(error.code, Code::SchemaRefused | Code::RegistryUnauthorized) => {
                    return Err(error);
                }
                _ => return Ok(None),
            }
        }
        Ok(entries.pop())
    }
}

fn subject_of(document: &Document) -> &str {
    document.name.trim_start_matches("../").trim_start_matches("./")
}
