//! From a key or value as a user gives it to what is stored.

use super::frame::SchemaId;
use super::{Decoder, Fault, Form, Forms, Side};
use crate::config::coding::Codec;
use crate::model::record::{Body, HeaderBuf, Headers};
use crate::schema::{Misfit, Shape, check_json, text};

#[derive(Clone)]
pub struct Encoder {
    /// It has the codec, and checks bytes that are encoded already.
    pub decoder: Decoder,
    pub shape: Option<Shape>,
    /// A file's schema that values must fit too, where it is not the registry's.
    pub also: Option<Shape>,
    /// Empty with no registry.
    pub frame: Vec<u8>,
    pub frame_is_header: bool,
}

impl Encoder {
    fn changes_bytes(&self) -> bool {
        self.decoder.codec.is_binary() || !self.frame.is_empty()
    }

    /// Says whether the stored form is now in `out`. If not, it is the bytes themselves.
    fn encode(&mut self, bytes: &[u8], form: Form, headers: Headers<'_>, out: &mut Vec<u8>) -> Result<bool, Fault> {
        out.clear();
        let codec = self.decoder.codec;
        // No JSON begins as a frame does.
        let is_framed = codec.kind().is_some() && self.decoder.catalog.is_some() && SchemaId::read(bytes).is_some();
        if is_framed || (form == Form::Binary && codec.is_binary()) {
            return self.check_encoded(bytes, headers, out);
        }
        self.encode_json(bytes, form, out)
    }

    /// It may be of any version of the codec's kind, and has to fit the file.
    fn check_encoded(&mut self, bytes: &[u8], headers: Headers<'_>, out: &mut Vec<u8>) -> Result<bool, Fault> {
        let mut json = Vec::new();
        self.decoder.decode(bytes, headers, &mut json)?;
        match self.decoder.kind_named(bytes, headers) {
            None if self.frame.is_empty() => Ok(false),
            None => self.encode_json(&json, Form::Json, out),
            Some(kind) if Some(kind) != self.decoder.codec.kind() => {
                Err(self.fault(&Misfit::new(format!("is {kind}, and the codec is {}", self.decoder.codec.name()))))
            }
            Some(_) => match &self.decoder.local {
                Some(file) => file.encode(&json, out).map(|()| false).map_err(|misfit| self.fault(&misfit)),
                None => Ok(false),
            },
        }
    }

    fn encode_json(&self, bytes: &[u8], form: Form, out: &mut Vec<u8>) -> Result<bool, Fault> {
        let Some(shape) = &self.shape else {
            // Most text is ASCII, which is much quicker to tell.
            if self.decoder.codec != Codec::Json && bytes.is_ascii() {
                return Ok(false);
            }
            let checked =
                text(bytes).and_then(|text| if self.decoder.codec == Codec::Json { check_json(text) } else { Ok(()) });
            return checked.map(|()| false).map_err(|misfit| self.fault(&misfit));
        };
        let encode = |json: &[u8], out: &mut Vec<u8>| {
            self.also.iter().try_for_each(|also| also.encode(json, out))?;
            out.clear();
            out.extend_from_slice(if self.frame_is_header { &[] } else { &self.frame });
            shape.encode(json, out)
        };
        // Nobody writes the quotes around a key that is a string.
        let as_string = || str::from_utf8(bytes).ok().filter(|_| self.decoder.side == Side::Key && form != Form::Json);
        let encoded = encode(bytes, out).or_else(|misfit| match as_string() {
            Some(text) => encode(serde_json::Value::from(text).to_string().as_bytes(), out).map_err(|_| misfit),
            None => Err(misfit),
        });
        encoded.map(|()| true).map_err(|misfit| self.fault(&misfit))
    }

    fn fault(&self, misfit: &Misfit) -> Fault {
        Fault::Misfit(misfit.of(self.decoder.side.name()))
    }
}

/// Room for one message's stored form.
#[derive(Clone, Default)]
pub struct Encoded {
    key: Vec<u8>,
    value: Vec<u8>,
    headers: HeaderBuf,
}

/// A side with no encoder takes any bytes.
#[derive(Clone, Default)]
pub struct Encoders {
    pub key: Option<Encoder>,
    pub value: Option<Encoder>,
}

impl Encoders {
    /// How to write a message that has been encoded, so that it is not encoded again when it is read back.
    pub fn stored_forms(&self) -> Forms {
        let form =
            |encoder: &Option<Encoder>| Form::stored(encoder.as_ref().map_or(Codec::Bytes, |each| each.decoder.codec));
        Forms { key: form(&self.key), value: form(&self.value) }
    }

    /// What sets each side's stored bytes apart from those given, if anything does. A schema's version does not count.
    pub fn identity(&self) -> [Option<String>; 2] {
        [&self.key, &self.value].map(|encoder| {
            let Encoder { decoder, shape, frame, .. } = encoder.as_ref().filter(|each| each.changes_bytes())?;
            let message = shape.as_ref().and_then(Shape::message_type).unwrap_or_default();
            Some(format!("{} {} {message}", decoder.codec.name(), if frame.is_empty() { "bare" } else { "framed" }))
        })
    }

    pub fn changes_values(&self) -> bool {
        self.value.as_ref().is_some_and(Encoder::changes_bytes)
    }

    /// A tombstone, or a missing key, stays as it is.
    #[inline]
    pub fn encode<'a>(&mut self, body: Body<'a>, forms: Forms, room: &'a mut Encoded) -> Result<Body<'a>, Fault> {
        let mut stored = body;
        // For each side: whether a header that names a schema is now untrue, and the one that is to replace it.
        let mut renamed = [(Side::Key, false, None), (Side::Value, false, None)];
        let sides = [
            (&mut self.key, &mut stored.key, forms.key, &mut room.key),
            (&mut self.value, &mut stored.value, forms.value, &mut room.value),
        ];
        for ((encoder, bytes, form, out), (_, is_stale, frame)) in sides.into_iter().zip(&mut renamed) {
            *is_stale = form == Form::Json;
            let Some((encoder, given)) = encoder.as_mut().zip(*bytes) else { continue };
            if encoder.encode(given, form, body.headers, out)? {
                (*bytes, *is_stale, *frame) =
                    (Some(&out[..]), true, encoder.frame_is_header.then_some(&encoder.frame[..]));
            }
        }
        let is_stale =
            |name: &[u8]| renamed.iter().any(|(side, is_stale, _)| *is_stale && name == side.header().as_bytes());
        if renamed.iter().any(|each| each.2.is_some()) || body.headers.into_iter().any(|(name, _)| is_stale(name)) {
            room.headers.clear();
            room.headers.extend(body.headers.into_iter().filter(|(name, _)| !is_stale(name)));
            room.headers.extend(
                renamed.iter().filter_map(|(side, _, frame)| Some((side.header().as_bytes(), Some((*frame)?)))),
            );
            stored.headers = room.headers.view();
        }
        Ok(stored)
    }
}
