//! From a stored key or value to what readers and handlers see.

use std::ops::Range;
use std::sync::Arc;

use super::frame::{SchemaId, read_indexes};
use super::{Catalog, Fault, Form, Forms, Lookup, Side};
use crate::config::coding::Codec;
use crate::model::record::{Body, Headers, Record};
use crate::schema::{Indexes, Kind, Misfit, Schema, Shape, check_json, text};

/// A topic has few schemas in use at one time, and the catalog has the rest.
const MOST_FRAMES: usize = 32;

#[derive(Clone)]
pub struct Decoder {
    pub side: Side,
    pub codec: Codec,
    /// Nobody chose the codec, so a record that names a schema is decoded by it.
    pub is_guess: bool,
    /// From a file. It decodes what has no frame, and checks all JSON.
    pub local: Option<Shape>,
    pub catalog: Option<Arc<dyn Catalog>>,
    /// The bytes of each frame that was met lately, with what they stand for.
    pub frames: Vec<(Box<[u8]>, Shape)>,
}

impl Decoder {
    fn follows_frames(&self) -> bool {
        self.is_guess || !matches!(self.codec, Codec::Text | Codec::Bytes)
    }

    fn may_change(&self, bytes: Option<&[u8]>) -> bool {
        let is_framed = || self.catalog.is_some() || bytes.and_then(SchemaId::read).is_some();
        self.codec.is_binary() || (self.follows_frames() && is_framed())
    }

    /// Appends JSON to `out`, or gives the form that the bytes have as they are.
    pub(super) fn decode(
        &mut self,
        bytes: &[u8],
        headers: Headers<'_>,
        out: &mut Vec<u8>,
    ) -> Result<Option<Form>, Fault> {
        let header = self.catalog.as_ref().and_then(|_| headers.get(self.side.header())?);
        let frame = header.unwrap_or(bytes);
        let id = SchemaId::read(frame).filter(|_| self.follows_frames());
        let framed = match id {
            Some((id, rest)) if self.catalog.is_some() => {
                self.decode_framed(id, frame, rest, header.and(Some(bytes)), out)
            }
            // Its frame is all that sets such JSON apart.
            Some((_, rest)) if self.codec == Codec::Json && self.check_json(rest).is_ok() => {
                out.extend_from_slice(rest);
                Ok(())
            }
            _ => return self.decode_plain(bytes, out).map_err(|misfit| self.explain(&misfit, id)),
        };
        match (framed, id) {
            // Text may begin with a NUL. With a frame's other signs, it is no text that anyone meant.
            (Err(Fault::Misfit(_)), Some((id, _))) if self.is_guess && header.is_none() && !id.is_likely() => {
                self.decode_plain(bytes, out).map_err(|misfit| self.explain(&misfit, None))
            }
            (framed, _) => framed.map(|()| None),
        }
    }

    /// The kind of the schema that these bytes name, if they name one that is known.
    pub(super) fn kind_named(&self, bytes: &[u8], headers: Headers<'_>) -> Option<Kind> {
        let frame = headers.get(self.side.header()).flatten().unwrap_or(bytes);
        self.frames.iter().find(|(known, _)| frame.starts_with(known)).map(|(_, shape)| shape.schema.kind())
    }

    fn check_json(&self, bytes: &[u8]) -> Result<(), Misfit> {
        match self.local.as_ref().map(|local| &*local.schema) {
            Some(Schema::Json(schema)) => schema.check(text(bytes)?),
            _ => check_json(text(bytes)?),
        }
    }

    fn decode_plain(&self, bytes: &[u8], out: &mut Vec<u8>) -> Result<Option<Form>, Misfit> {
        match (self.codec, &self.local) {
            (Codec::Bytes, _) => Ok(Some(Form::Bytes)),
            (Codec::Text, _) => text(bytes).map(|_| Some(Form::Bytes)),
            (Codec::Json, _) => self.check_json(bytes).map(|()| Some(Form::Json)),
            (_, Some(local)) => local.decode(bytes, out).map(|()| None),
            (_, None) => Err(Misfit::new("names no schema, in its first bytes or in a header")),
        }
    }

    fn explain(&self, misfit: &Misfit, id: Option<(SchemaId, &[u8])>) -> Fault {
        let hint = id
            .map(|(id, _)| format!("; it looks like a registry's framing of {id}, which --registry URL would decode"));
        Fault::Misfit(misfit.of(self.side.name()) + &hint.unwrap_or_default())
    }

    /// `rest` follows the id in `frame`. There is a `payload` where the frame is a header.
    fn decode_framed(
        &mut self,
        id: SchemaId,
        frame: &[u8],
        mut rest: &[u8],
        payload: Option<&[u8]>,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let side = self.side;
        let fault = |misfit: Misfit| Fault::Misfit(format!("{}, by {id}", misfit.of(side.name())));
        let known = match self.frames.iter().position(|(known, _)| frame.starts_with(known)) {
            Some(known) => known,
            None => {
                let schema = match self.catalog.as_ref().expect("the caller has looked").schema(id) {
                    Lookup::Found(schema) => schema,
                    Lookup::Missing(why) => {
                        return Err(Fault::Misfit(format!("the {} names {id}, {why}", side.name())));
                    }
                    Lookup::Unavailable(error) => return Err(Fault::Unavailable(error)),
                };
                let indexes = if schema.kind() == Kind::Protobuf {
                    read_indexes(&mut rest).map_err(fault)?
                } else {
                    Indexes::default()
                };
                self.frames.truncate(MOST_FRAMES - 1);
                self.frames
                    .insert(0, (frame[..frame.len() - rest.len()].into(), Shape::at(schema, &indexes).map_err(fault)?));
                0
            }
        };
        let (known, shape) = &self.frames[known];
        let (payload, start) = (payload.unwrap_or(&frame[known.len()..]), out.len());
        // Its writer has held it to that JSON Schema, or has chosen not to.
        match shape.schema.kind() {
            Kind::Json => out.extend_from_slice(payload),
            _ => shape.decode(payload, out).map_err(fault)?,
        }
        let needs_check = shape.schema.kind() == Kind::Json || (self.codec == Codec::Json && self.local.is_some());
        if needs_check { self.check_json(&out[start..]).map_err(fault) } else { Ok(()) }
    }
}

#[derive(Clone)]
enum Shown {
    AsItIs(Form),
    Json(Range<usize>),
}

/// The decoded keys and values of some records, in their order. Clear it and use it again.
#[derive(Default)]
pub struct Decoded {
    json: Vec<u8>,
    records: Vec<[Shown; 2]>,
}

impl Decoded {
    pub fn clear(&mut self) {
        self.json.clear();
        self.records.clear();
    }

    /// The record of that place, as it is to be seen.
    #[inline]
    pub fn view<'a>(&'a self, place: usize, record: Record<'a>) -> (Record<'a>, Forms) {
        let side = |shown: &Shown, bytes| match shown {
            Shown::AsItIs(form) => (bytes, *form),
            Shown::Json(range) => (Some(&self.json[range.clone()]), Form::Json),
        };
        let ([key, value], body) = (&self.records[place], record.body);
        let ((key, key_form), (value, value_form)) = (side(key, body.key), side(value, body.value));
        (Record { body: Body { key, value, ..body }, ..record }, Forms { key: key_form, value: value_form })
    }
}

#[derive(Clone)]
pub struct Decoders {
    pub key: Decoder,
    pub value: Decoder,
}

impl Decoders {
    /// A schema's id may be in a header.
    pub fn needs_headers(&self) -> bool {
        [&self.key, &self.value].iter().any(|each| each.catalog.is_some() && each.follows_frames())
    }

    /// False if decoding would leave the bytes as they are, so that a search can look at them first.
    pub fn may_change(&self, body: &Body<'_>) -> bool {
        self.key.codec.kind().is_some() || self.value.may_change(body.value)
    }

    /// True if decoding would neither change nor check anything.
    #[inline]
    pub fn would_pass(&self, body: &Body<'_>) -> bool {
        let sides = [(&self.key, body.key), (&self.value, body.value)];
        sides.into_iter().all(|(decoder, bytes)| decoder.codec == Codec::Bytes && !decoder.may_change(bytes))
    }

    /// Adds the record in any case. A side that is at fault stays as it is, and a tombstone is never at fault.
    #[inline]
    pub fn decode(&mut self, body: &Body<'_>, into: &mut Decoded) -> Result<(), Fault> {
        let mut result = Ok(());
        let mut side = |decoder: &mut Decoder, bytes: Option<&[u8]>| {
            let start = into.json.len();
            let bytes = bytes.filter(|_| decoder.codec != Codec::Bytes || decoder.is_guess);
            match bytes.map(|bytes| decoder.decode(bytes, body.headers, &mut into.json)) {
                None => Shown::AsItIs(Form::Bytes),
                Some(Ok(Some(form))) => Shown::AsItIs(form),
                Some(Ok(None)) => Shown::Json(start..into.json.len()),
                Some(Err(fault)) => {
                    into.json.truncate(start);
                    if !matches!(result, Err(Fault::Unavailable(_))) {
                        result = Err(fault);
                    }
                    Shown::AsItIs(Form::Bytes)
                }
            }
        };
        let shown = [side(&mut self.key, body.key), side(&mut self.value, body.value)];
        into.records.push(shown);
        result
    }
}
