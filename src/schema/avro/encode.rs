//! From JSON to Avro's binary form. Numbers are read from their text, so none is rounded on the way.

use bigdecimal::ToPrimitive;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Field, Id, Meaning, Node, Schema, decimal};
use crate::model::json::{Fields, Text};
use crate::schema::{MAX_DEPTH, Misfit, check_json};

/// Unions within unions are tried branch by branch, which could take for ever. Work is counted in bytes parsed.
const WORK: usize = 16 << 20;
const WORK_PER_BYTE: usize = 4 * MAX_DEPTH;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// Only what the type itself prints, so that a union finds the branch that a value came from.
    Exact,
    /// Also a whole number with a point, or a number for a time or a decimal.
    Lenient,
}

pub(super) struct Encoder<'a> {
    schema: &'a Schema,
    work_left: usize,
    /// A default has no tags, and gives a logical type as what it is stored as.
    is_default: bool,
}

impl Schema {
    pub fn encode(&self, json: &str, out: &mut Vec<u8>) -> Result<(), Misfit> {
        let json = json.trim_ascii();
        // Reading a record checks its syntax on the way, and most values are records.
        let is_record = matches!(self.nodes[self.root], Node::Record(_));
        if !is_record {
            check_json(json)?;
        }
        let encoded = Encoder::new(self, json.len()).value(self.root, json, Reading::Lenient, 0, out);
        encoded.map_err(|misfit| check_json(json).err().unwrap_or(misfit))
    }

    pub(super) fn encode_default(&self, id: Id, json: &str) -> Result<Vec<u8>, Misfit> {
        let (mut encoder, mut out) = (Encoder { is_default: true, ..Encoder::new(self, json.len()) }, Vec::new());
        encoder.value(id, json, Reading::Lenient, 0, &mut out).map(|()| out)
    }
}

fn put_long(number: i64, out: &mut Vec<u8>) {
    prost::encoding::encode_varint(((number << 1) ^ (number >> 63)) as u64, out);
}

fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    put_long(bytes.len() as i64, out);
    out.extend_from_slice(bytes);
}

fn parsed<'a, T: Deserialize<'a>>(json: &'a str, opening: char, fault: &'static str) -> Result<T, Misfit> {
    json.starts_with(opening).then(|| serde_json::from_str(json).ok()).flatten().ok_or(Misfit::new(fault))
}

fn string(json: &str) -> Result<Text<'_>, Misfit> {
    parsed(json, '"', "must be a string")
}

fn object(json: &str) -> Result<Fields<'_>, Misfit> {
    parsed(json, '{', "must be an object")
}

fn whole(json: &str, is_int: bool, reading: Reading) -> Option<i64> {
    let with_point = || decimal::parse(json).ok().filter(|number| number.is_integer())?.to_i64();
    let number = json.parse().ok().or_else(|| (reading == Reading::Lenient).then(with_point)?);
    number.filter(|number| !is_int || i32::try_from(*number).is_ok())
}

fn float(json: &str) -> Option<f64> {
    match json {
        "\"NaN\"" | "\"Infinity\"" | "\"-Infinity\"" => json.trim_matches('"').parse().ok(),
        _ => json.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

impl<'a> Encoder<'a> {
    pub fn new(schema: &'a Schema, bytes: usize) -> Self {
        Self { schema, work_left: WORK + WORK_PER_BYTE * bytes, is_default: false }
    }

    /// Whether plain JSON that came from one branch of a union would be given to it again, or to the same number.
    pub fn comes_back(&mut self, branches: &[Id], index: usize, json: &str) -> Result<bool, Misfit> {
        let is_whole = |index: usize| self.schema.nodes[branches[index]].is_whole();
        match self.union(branches, json, 0, &mut Vec::new()) {
            Ok((chosen, is_tagged)) => Ok(!is_tagged && (chosen == index || (is_whole(chosen) && is_whole(index)))),
            Err(misfit) if misfit.is_final => Err(misfit),
            Err(_) => Ok(true),
        }
    }

    /// `json` is one whole value with no space around it.
    fn value(&mut self, id: Id, json: &str, reading: Reading, depth: usize, out: &mut Vec<u8>) -> Result<(), Misfit> {
        let too_much =
            || Misfit::beyond_limit("takes too long to match against its unions; give them in the tagged form");
        self.work_left = self.work_left.checked_sub(json.len() + 16).ok_or_else(too_much)?;
        if depth > MAX_DEPTH {
            return Err(Misfit::too_deep());
        }
        let (schema, wrong) = (self.schema, Misfit::new);
        match &schema.nodes[id] {
            Node::Null if json == "null" => {}
            Node::Null => return Err(wrong("must be null")),
            Node::Boolean => out.push(json.parse::<bool>().map_err(|_| wrong("must be true or false"))?.into()),
            Node::Int => put_long(whole(json, true, reading).ok_or(wrong("must be a whole number of 32 bits"))?, out),
            Node::Long => put_long(whole(json, false, reading).ok_or(wrong("must be a whole number of 64 bits"))?, out),
            Node::Float => {
                let wide = float(json).ok_or(wrong("must be a number"))?;
                let narrow: f32 = json.parse().unwrap_or(wide as f32);
                if narrow.is_finite() != wide.is_finite() {
                    return Err(wrong("is too large for a float"));
                }
                out.extend_from_slice(&f32::to_le_bytes(narrow));
            }
            Node::Double => out.extend_from_slice(&float(json).ok_or(wrong("must be a number"))?.to_le_bytes()),
            Node::UuidString if !self.is_default && uuid::Uuid::try_parse(&string(json)?.0).is_err() => {
                return Err(wrong("must be a UUID"));
            }
            Node::String | Node::UuidString => put_bytes(string(json)?.0.as_bytes(), out),
            Node::Bytes(size, meaning) => {
                let meaning = if self.is_default { Meaning::Plain } else { *meaning };
                match (bytes(json, meaning, *size, reading)?, size) {
                    (bytes, None) => put_bytes(&bytes, out),
                    (bytes, Some(size)) if bytes.len() == *size => out.extend(bytes),
                    (_, Some(size)) => return Err(Misfit::new(format!("must have {size} bytes"))),
                }
            }
            Node::Time(time) => match string(json) {
                Ok(Text(text)) => put_long(time.parse(&text)?, out),
                Err(_) if reading == Reading::Exact => return Err(time.misfit()),
                Err(_) => put_long(whole(json, time.is_int(), reading).ok_or_else(|| time.misfit())?, out),
            },
            Node::Enum(symbols) => {
                let index = string(json).ok().and_then(|Text(text)| symbols.iter().position(|symbol| *symbol == text));
                put_long(
                    index.ok_or_else(|| Misfit::new(format!("must be one of {:.200}", symbols.join(", "))))? as i64,
                    out,
                );
            }
            Node::Array(node) => {
                let items: Vec<&RawValue> = parsed(json, '[', "must be an array")?;
                self.block(items.into_iter().enumerate(), out, |own, (index, item), out| {
                    own.value(*node, item.get(), Reading::Lenient, depth + 1, out)
                        .map_err(|misfit| misfit.in_item(index))
                })?;
            }
            Node::Map(node) => self.block(object(json)?.0.into_iter(), out, |own, (Text(key), value), out| {
                put_bytes(key.as_bytes(), out);
                own.value(*node, value.get(), Reading::Lenient, depth + 1, out).map_err(Misfit::in_entry)
            })?,
            Node::Record(fields) => self.record(fields, object(json)?, depth, out)?,
            Node::Union { branches, .. } => drop(self.union(branches, json, depth, out)?),
        }
        Ok(())
    }

    fn block<T>(
        &mut self,
        mut items: impl ExactSizeIterator<Item = T>,
        out: &mut Vec<u8>,
        mut each: impl FnMut(&mut Self, T, &mut Vec<u8>) -> Result<(), Misfit>,
    ) -> Result<(), Misfit> {
        if items.len() > 0 {
            put_long(items.len() as i64, out);
        }
        items.try_for_each(|item| each(self, item, out)).map(|()| out.push(0))
    }

    fn record(
        &mut self,
        fields: &[Field],
        Fields(given): Fields<'_>,
        depth: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), Misfit> {
        let mut values = vec![None; fields.len()];
        let mut next = 0;
        for (Text(name), value) in &given {
            // They mostly come in their order.
            let place = (next..fields.len()).chain(0..next).find(|place| fields[*place].name == *name);
            match place {
                Some(place) if values[place].replace(value.get()).is_none() => next = place + 1,
                Some(_) => return Err(Misfit::new("is given twice").in_field(name)),
                None if self.is_default => {}
                None => return Err(Misfit::new("is not in the schema").in_field(name)),
            }
        }
        fields.iter().zip(values).try_for_each(|(field, value)| {
            match (value, &field.default) {
                (Some(value), _) => self.value(field.node, value, Reading::Lenient, depth + 1, out),
                (None, Some(default)) => {
                    // Defaults that hold each other can double at every step.
                    let too_much = || Misfit::beyond_limit("has too many bytes of defaults");
                    self.work_left = self.work_left.checked_sub(default.len()).ok_or_else(too_much)?;
                    out.extend_from_slice(default);
                    Ok(())
                }
                (None, None) => Err(Misfit::new("is missing, and has no default")),
            }
            .map_err(|misfit| misfit.in_field(&field.name))
        })
    }

    /// Gives the place of the branch, and whether a tag chose it.
    fn union(&mut self, branches: &[Id], json: &str, depth: usize, out: &mut Vec<u8>) -> Result<(usize, bool), Misfit> {
        let (schema, start, mut best) = (self.schema, out.len(), None::<Misfit>);
        let node = |index: &usize| &schema.nodes[branches[*index]];
        let only = json
            .starts_with('{')
            .then(|| object(json).ok())
            .flatten()
            .filter(|only| only.0.len() == 1 && !self.is_default);
        let tagged = only.and_then(|Fields(only)| {
            Some((schema.tagged(branches, &only[0].0.0)?, only[0].1.get(), Reading::Lenient, true))
        });
        let plain = |reading| (0..branches.len()).map(move |index| (index, json, reading, false));
        // A number goes where it loses least, and what has parts reads the same both ways.
        let loss = move |index| match node(&index) {
            Node::Float => 2,
            Node::Double => 1,
            _ => 0,
        };
        let exact = (0..3).flat_map(|rank| plain(Reading::Exact).filter(move |each| loss(each.0) == rank));
        let has_map = || (0..branches.len()).any(|index| matches!(node(&index), Node::Map(_)));
        let lenient = plain(Reading::Lenient).filter(|_| !json.starts_with(['{', '[']));
        let in_order = plain(Reading::Lenient).filter(|_| self.is_default).collect::<Vec<_>>();
        for (index, json, reading, is_tagged) in in_order.into_iter().chain(tagged).chain(exact).chain(lenient) {
            if matches!(node(&index), Node::Null) != (json == "null") {
                continue;
            }
            put_long(index as i64, out);
            match self.value(branches[index], json, reading, depth, out) {
                Ok(()) => return Ok((index, is_tagged)),
                Err(misfit) if misfit.is_final => return Err(misfit),
                // The name that a record lacks may be a key of the map.
                Err(misfit) if misfit.depth() == 1 && matches!(node(&index), Node::Record(_)) && has_map() => {}
                // The branch that got furthest is the one that was meant.
                Err(misfit) => best = best.filter(|best| best.depth() > misfit.depth()).or(Some(misfit)),
            }
            out.truncate(start);
        }
        let is_sole = (0..branches.len()).filter(|index| !matches!(node(index), Node::Null)).count() == 1;
        Err(best.filter(|best| is_sole || best.depth() > 0).unwrap_or_else(|| {
            let names: Vec<_> = branches.iter().map(|id| &*schema.names[*id]).collect();
            Misfit::new(format!("fits none of {:.200}", names.join(", ")))
        }))
    }
}

fn bytes(json: &str, meaning: Meaning, size: Option<usize>, reading: Reading) -> Result<Vec<u8>, Misfit> {
    let number = || match string(json) {
        Ok(Text(text)) => decimal::parse(&text),
        Err(misfit) if reading == Reading::Exact => Err(misfit),
        Err(_) => decimal::parse(json),
    };
    match meaning {
        Meaning::Plain => {
            let bytes: Result<_, _> = string(json)?.0.chars().map(u8::try_from).collect();
            bytes.map_err(|_| Misfit::new("must have one character from \\u0000 to \\u00ff for each byte"))
        }
        Meaning::Uuid => {
            uuid::Uuid::try_parse(&string(json)?.0).map(Vec::from).map_err(|_| Misfit::new("must be a UUID"))
        }
        Meaning::Duration => {
            #[derive(Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Parts {
                months: u32,
                days: u32,
                milliseconds: u32,
            }
            let Parts { months, days, milliseconds } = parsed(json, '{', "must have months, days and milliseconds")?;
            Ok([months, days, milliseconds].map(u32::to_le_bytes).concat())
        }
        Meaning::Decimal { precision, scale } => decimal::unscaled(&number()?, precision, scale, size),
        Meaning::BigDecimal => {
            let ((whole, scale), mut out) = (number()?.into_bigint_and_scale(), Vec::new());
            put_bytes(&whole.to_signed_bytes_be(), &mut out);
            put_long(scale, &mut out);
            Ok(out)
        }
    }
}
