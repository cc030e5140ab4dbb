//! Avro. The library reads the schema, and values go straight between bytes and JSON text, since the library's own
//! decoder bounds neither depth nor the memory that a forged count can claim.

mod decimal;
mod decode;
mod encode;
mod time;

use std::collections::{BTreeSet, HashMap};

use apache_avro::Schema as Parsed;
use apache_avro::schema::{InnerDecimalSchema, Name, RecordSchema, UuidSchema};
use serde_json::Value;
use time::{Time, Unit};

use super::Bundle;

const PRIMITIVES: [&str; 8] = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];
/// Registries hold schemas whose defaults do not fit. Under this name the library lets them pass.
const DEFAULT: &str = "msgctl.default";

/// A place in [`Schema::nodes`].
const MAX_DEFAULT_BYTES: usize = 8 << 20;

type Id = usize;

enum Node {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    String,
    UuidString,
    /// With a size it is `fixed`, and without one `bytes`.
    Bytes(Option<usize>, Meaning),
    Time(Time),
    Enum(Vec<String>),
    Array(Id),
    Map(Id),
    Record(Vec<Field>),
    /// `may_confuse` says that plain JSON might not show which branch it came from.
    Union {
        branches: Vec<Id>,
        may_confuse: bool,
    },
}

#[derive(Clone, Copy)]
enum Meaning {
    Plain,
    Uuid,
    Duration,
    Decimal { precision: u64, scale: i64 },
    BigDecimal,
}

struct Field {
    name: String,
    node: Id,
    /// In its binary form.
    default: Option<Vec<u8>>,
}

pub struct Schema {
    nodes: Vec<Node>,
    /// What a union's tagged form calls each node.
    names: Vec<String>,
    root: Id,
}

/// Visits each type in a schema's JSON, with the namespace around it.
fn walk(node: &mut Value, namespace: &str, visit: &mut impl FnMut(&mut Value, &str)) {
    visit(node, namespace);
    let own = node["name"].as_str().and_then(|name| Some(name.rsplit_once('.')?.0)).or(node["namespace"].as_str());
    let namespace = own.unwrap_or(namespace).to_owned();
    match node {
        Value::Array(branches) => branches.iter_mut().for_each(|branch| walk(branch, &namespace, visit)),
        Value::Object(parts) => {
            for (part, inner) in parts {
                match (part.as_str(), inner) {
                    ("type" | "items" | "values" | "fields", inner) => walk(inner, &namespace, visit),
                    _ => continue,
                }
            }
        }
        _ => {}
    }
}

/// The full names that it uses and does not define.
pub fn needs(text: &str) -> Vec<String> {
    let (mut used, mut defined) = (BTreeSet::new(), BTreeSet::new());
    walk(&mut serde_json::from_str(text).unwrap_or_default(), "", &mut |node, namespace| {
        let full = |name: &str, namespace: &str| match namespace {
            _ if name.contains('.') => name.to_owned(),
            "" => name.to_owned(),
            _ => format!("{namespace}.{name}"),
        };
        let complex = ["record", "error", "enum", "fixed", "array", "map"];
        match (node.as_str(), node["name"].as_str(), node["type"].as_str()) {
            (Some(name), ..) if !PRIMITIVES.contains(&name) && !complex.contains(&name) => {
                used.insert(full(name, namespace));
            }
            (_, Some(name), Some(kind)) if complex.contains(&kind) => {
                defined.insert(full(name, node["namespace"].as_str().unwrap_or(namespace)));
            }
            _ => {}
        }
    });
    used.difference(&defined).cloned().collect()
}

fn with_defaults_hidden(text: &str) -> Result<String, String> {
    let mut document: Value = serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))?;
    walk(&mut document, "", &mut |node, _| {
        let fields = node.get_mut("fields").and_then(Value::as_array_mut).into_iter().flatten();
        for field in fields.filter_map(Value::as_object_mut) {
            let default = field.remove("default");
            field.extend(default.map(|default| (DEFAULT.to_owned(), default)));
        }
    });
    Ok(document.to_string())
}

#[derive(Default)]
struct Builder<'a> {
    nodes: Vec<Node>,
    names: Vec<String>,
    defined: HashMap<String, Id>,
    defaults: Vec<(Id, usize, &'a Value)>,
}

impl<'a> Builder<'a> {
    fn push(&mut self, name: &str, node: Node) -> Id {
        self.nodes.push(node);
        self.names.push(name.to_owned());
        self.nodes.len() - 1
    }

    /// A name may be used before its definition is met, which then fills its place.
    fn named(&mut self, name: &Name, namespace: Option<&str>, node: Option<Node>) -> Id {
        let name = name.fullname(namespace);
        let id = self.defined.get(&name).copied().unwrap_or_else(|| self.push(&name, Node::Null));
        self.defined.insert(name, id);
        node.into_iter().for_each(|node| self.nodes[id] = node);
        id
    }

    fn add(&mut self, parsed: &'a Parsed, namespace: Option<&'a str>) -> Id {
        let time = |time| ("long", Node::Time(time));
        let (name, node) = match parsed {
            Parsed::Null => ("null", Node::Null),
            Parsed::Boolean => ("boolean", Node::Boolean),
            Parsed::Int => ("int", Node::Int),
            Parsed::Long => ("long", Node::Long),
            Parsed::Float => ("float", Node::Float),
            Parsed::Double => ("double", Node::Double),
            Parsed::String => ("string", Node::String),
            Parsed::Bytes => ("bytes", Node::Bytes(None, Meaning::Plain)),
            Parsed::BigDecimal => ("bytes", Node::Bytes(None, Meaning::BigDecimal)),
            Parsed::Uuid(UuidSchema::String) => ("string", Node::UuidString),
            Parsed::Uuid(UuidSchema::Bytes) => ("bytes", Node::Bytes(None, Meaning::Uuid)),
            Parsed::Date => ("int", Node::Time(Time::Date)),
            Parsed::TimeMillis => ("int", Node::Time(Time::OfDay(Unit::Milli))),
            Parsed::TimeMicros => time(Time::OfDay(Unit::Micro)),
            Parsed::TimestampMillis => time(Time::Instant(Unit::Milli)),
            Parsed::TimestampMicros => time(Time::Instant(Unit::Micro)),
            Parsed::TimestampNanos => time(Time::Instant(Unit::Nano)),
            Parsed::LocalTimestampMillis => time(Time::Local(Unit::Milli)),
            Parsed::LocalTimestampMicros => time(Time::Local(Unit::Micro)),
            Parsed::LocalTimestampNanos => time(Time::Local(Unit::Nano)),
            Parsed::Array(array) => ("array", Node::Array(self.add(&array.items, namespace))),
            Parsed::Map(map) => ("map", Node::Map(self.add(&map.types, namespace))),
            Parsed::Union(union) => {
                let branches = union.variants().iter().map(|branch| self.add(branch, namespace)).collect();
                ("union", Node::Union { branches, may_confuse: false })
            }
            Parsed::Ref { name } => return self.named(name, namespace, None),
            Parsed::Enum(own) => return self.named(&own.name, namespace, Some(Node::Enum(own.symbols.clone()))),
            Parsed::Record(record) => return self.record(record, namespace),
            Parsed::Fixed(fixed) | Parsed::Duration(fixed) | Parsed::Uuid(UuidSchema::Fixed(fixed)) => {
                let meaning = match parsed {
                    Parsed::Duration(_) => Meaning::Duration,
                    Parsed::Uuid(_) => Meaning::Uuid,
                    _ => Meaning::Plain,
                };
                return self.named(&fixed.name, namespace, Some(Node::Bytes(Some(fixed.size), meaning)));
            }
            Parsed::Decimal(decimal) => {
                let meaning =
                    Meaning::Decimal { precision: decimal.precision.get() as u64, scale: decimal.scale as i64 };
                let InnerDecimalSchema::Fixed(fixed) = &decimal.inner else {
                    return self.push("bytes", Node::Bytes(None, meaning));
                };
                return self.named(&fixed.name, namespace, Some(Node::Bytes(Some(fixed.size), meaning)));
            }
        };
        self.push(name, node)
    }

    fn record(&mut self, record: &'a RecordSchema, namespace: Option<&'a str>) -> Id {
        let (id, mut fields) = (self.named(&record.name, namespace, None), Vec::new());
        for (index, field) in record.fields.iter().enumerate() {
            let node = self.add(&field.schema, record.name.namespace().or(namespace));
            self.defaults.extend(field.custom_attributes.get(DEFAULT).map(|default| (id, index, default)));
            fields.push(Field { name: field.name.clone(), node, default: None });
        }
        self.nodes[id] = Node::Record(fields);
        id
    }
}

impl Schema {
    pub fn compile(bundle: &Bundle) -> Result<Self, String> {
        let (own, others) = bundle.split();
        let others = others.iter().map(|each| with_defaults_hidden(&each.text)).collect::<Result<Vec<_>, _>>()?;
        let (own, others) = Parsed::parse_str_with_list(&with_defaults_hidden(&own.text)?, others)
            .map_err(|error| error.to_string())?;
        let mut builder = Builder::default();
        for other in &others {
            builder.add(other, None);
        }
        let root = builder.add(&own, None);
        let mut schema = Self { nodes: builder.nodes, names: builder.names, root };
        for id in 0..schema.nodes.len() {
            let Node::Union { branches, .. } = &schema.nodes[id] else { continue };
            schema.nodes[id] = Node::Union { may_confuse: schema.may_confuse(branches), branches: branches.clone() };
        }
        let mut default_bytes = 0;
        for (record, index, default) in builder.defaults {
            let Node::Record(fields) = &schema.nodes[record] else { continue };
            let encoded = schema.encode_default(fields[index].node, &default.to_string());
            default_bytes += encoded.as_ref().map_or(0, Vec::len);
            if default_bytes > MAX_DEFAULT_BYTES {
                return Err("its defaults take more than 8 MiB".into());
            } else if let Some(misfit) =
                encoded.as_ref().err().filter(|misfit| misfit.is_final || !bundle.is_registered)
            {
                return Err(misfit.of(&format!("default of {}.{}", schema.names[record], fields[index].name)));
            } else if let Node::Record(fields) = &mut schema.nodes[record] {
                fields[index].default = encoded.ok();
            }
        }
        Ok(schema)
    }

    /// An int and a long do not count, since each comes back as the same number.
    fn may_confuse(&self, branches: &[Id]) -> bool {
        let nodes = || branches.iter().map(|id| &self.nodes[*id]);
        let objects =
            nodes().filter(|node| matches!(node, Node::Record(_) | Node::Map(_) | Node::Bytes(_, Meaning::Duration)));
        let looks_tagged = nodes().any(|node| match node {
            Node::Map(_) => true,
            Node::Record(fields) => matches!(&fields[..], [only] if self.tagged(branches, &only.name).is_some()),
            _ => false,
        });
        let scalars = nodes().filter(|node| {
            !matches!(node, Node::Null | Node::Boolean | Node::Array(_) | Node::Record(_) | Node::Map(_))
        });
        let fractions = scalars.clone().filter(|node| matches!(node, Node::Float | Node::Double)).count();
        let are_numbers = fractions < 2
            && scalars.clone().filter(|node| node.is_whole()).count() + fractions == scalars.clone().count();
        looks_tagged || objects.count() > 1 || (scalars.count() > 1 && !are_numbers)
    }

    /// The place of the branch that has this tag, which may lack its namespace.
    fn tagged(&self, branches: &[Id], tag: &str) -> Option<usize> {
        let names = || branches.iter().map(|id| self.names[*id].as_str());
        let short = || names().position(|name| name.rsplit_once('.').is_some_and(|(_, short)| short == tag));
        names().position(|name| name == tag).or_else(short)
    }
}

impl Node {
    fn is_whole(&self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }
}

#[cfg(test)]
mod tests;
