//! Schemas: compiling them, and turning values from their binary forms to JSON and back. No I/O.

mod avro;
mod json;
mod misfit;
mod protobuf;

use std::fmt;

pub use misfit::Misfit;
pub use protobuf::Indexes;

/// Values and schemas that nest deeper are refused, so that none can exhaust the stack.
pub const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Json,
    Avro,
    Protobuf,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON Schema",
            Self::Avro => "Avro",
            Self::Protobuf => "Protobuf",
        })
    }
}

/// One file, or one entry of a registry.
#[derive(Clone, Debug)]
pub struct Document {
    /// As others refer to it.
    pub name: String,
    pub text: String,
    /// The documents that it refers to: the name as it writes it, and the place in the bundle.
    pub references: Vec<(String, usize)>,
}

/// A schema with everything that it refers to. Its own document is the last, and each follows those that it needs.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub kind: Kind,
    pub documents: Vec<Document>,
    /// A registry has accepted it, so what is merely untidy in it has to pass.
    pub is_registered: bool,
}

impl Bundle {
    fn split(&self) -> (&Document, &[Document]) {
        self.documents.split_last().expect("a bundle has its own document")
    }
}

impl Kind {
    /// The name in a bundle of what the document `from` needs. Only a `$ref` starts from its own folder.
    pub fn name_from(self, from: &str, needed: &str) -> String {
        if self != Self::Json || needed.contains(':') || needed.starts_with('/') {
            return needed.to_owned();
        }
        let mut steps: Vec<_> = from.split('/').collect();
        steps.pop();
        for step in needed.split('/').filter(|step| *step != ".") {
            if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
                steps.push(step);
            }
        }
        steps.join("/")
    }

    /// What a document needs from other documents: files to import or refer to, or Avro's names.
    pub fn needs(self, text: &str) -> Vec<String> {
        match self {
            Self::Json => json::needs(text),
            Self::Avro => avro::needs(text),
            Self::Protobuf => protobuf::needs(text),
        }
    }
}

pub enum Schema {
    Json(json::Schema),
    Avro(avro::Schema),
    Protobuf(protobuf::Schema),
}

/// One kind of value: a schema, and for Protobuf one of its messages.
#[derive(Clone)]
pub struct Shape {
    pub schema: std::sync::Arc<Schema>,
    message: Option<prost_reflect::MessageDescriptor>,
}

impl Schema {
    pub fn compile(bundle: &Bundle) -> Result<Self, String> {
        if bundle.documents.iter().any(|document| nests_too_deep(document.text.as_bytes())) {
            return Err(format!("it nests more than {MAX_DEPTH} deep"));
        }
        Ok(match bundle.kind {
            Kind::Json => Self::Json(json::Schema::compile(bundle)?),
            Kind::Avro => Self::Avro(avro::Schema::compile(bundle)?),
            Kind::Protobuf => Self::Protobuf(protobuf::Schema::compile(bundle)?),
        })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Json(_) => Kind::Json,
            Self::Avro(_) => Kind::Avro,
            Self::Protobuf(_) => Kind::Protobuf,
        }
    }
}

impl Shape {
    /// With no name, a Protobuf file must have just one message at its top.
    pub fn named(schema: std::sync::Arc<Schema>, message_type: Option<&str>) -> Result<Self, String> {
        let message = if let Schema::Protobuf(file) = &*schema { Some(file.named(message_type)?) } else { None };
        Ok(Self { schema, message })
    }

    pub fn at(schema: std::sync::Arc<Schema>, indexes: &Indexes) -> Result<Self, Misfit> {
        let message = if let Schema::Protobuf(file) = &*schema { Some(file.at(indexes)?) } else { None };
        Ok(Self { schema, message })
    }

    /// Where its message stands in its file.
    pub fn indexes(&self) -> Option<Indexes> {
        if let Schema::Protobuf(file) = &*self.schema { Some(file.indexes_of(self.message.as_ref()?)) } else { None }
    }

    pub fn message_type(&self) -> Option<&str> {
        self.message.as_ref().map(|message| message.full_name())
    }

    /// Appends the value as JSON. After an error, a part of it may have been appended.
    pub fn decode(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<(), Misfit> {
        match (&*self.schema, &self.message) {
            (Schema::Json(schema), _) => schema.check(text(bytes)?).map(|()| out.extend_from_slice(bytes)),
            (Schema::Avro(schema), _) => schema.decode(bytes, out),
            (Schema::Protobuf(_), message) => protobuf::decode(message.as_ref().expect(HAS_MESSAGE), bytes, out),
        }
    }

    /// Appends the binary form of a JSON value. After an error, a part of it may have been appended.
    pub fn encode(&self, json: &[u8], out: &mut Vec<u8>) -> Result<(), Misfit> {
        match (&*self.schema, &self.message) {
            (Schema::Json(schema), _) => schema.check(text(json)?).map(|()| out.extend_from_slice(json)),
            (Schema::Avro(schema), _) => schema.encode(text(json)?, out),
            (Schema::Protobuf(file), message) => file.encode(message.as_ref().expect(HAS_MESSAGE), text(json)?, out),
        }
    }
}

const HAS_MESSAGE: &str = "the shape of a Protobuf schema has a message";

pub fn text(value: &[u8]) -> Result<&str, Misfit> {
    simdutf8::basic::from_utf8(value).or_else(|_| str::from_utf8(value)).map_err(|error| match value {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Misfit::new("is UTF-16, and must be saved as UTF-8"),
        _ => Misfit::new(format!("is not UTF-8 at byte {}", error.valid_up_to() + 1)),
    })
}

/// Checks the syntax alone, at any depth.
pub fn check_json(json: &str) -> Result<(), Misfit> {
    serde_json::from_str::<serde::de::IgnoredAny>(json).map(drop).map_err(|error| Misfit::not_json(&error))
}

/// For text that goes to a parser with no limit of its own. Brackets in double quotes do not count.
pub fn nests_too_deep(text: &[u8]) -> bool {
    if text.len() <= MAX_DEPTH {
        return false;
    }
    let (mut bytes, mut depth, mut is_quoted) = (text.iter(), 0usize, false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_quoted = !is_quoted,
            b'\n' => is_quoted = false,
            b'[' | b'{' | b'(' if !is_quoted && depth == MAX_DEPTH => return true,
            b'[' | b'{' | b'(' if !is_quoted => depth += 1,
            b']' | b'}' | b')' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    false
}
