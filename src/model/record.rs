//! Records, borrowed on the hot path and owned in one allocation while they wait.

pub type Header<'a> = (&'a [u8], Option<&'a [u8]>);

const NULL: u32 = u32::MAX;

/// Headers in their order, with repeats and null values. Names are bytes, as they are in Kafka.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headers<'a>(&'a [u8]);

impl<'a> Headers<'a> {
    /// The last header of that name, which is the one that Kafka's clients honour.
    pub fn get(self, name: &str) -> Option<Option<&'a [u8]>> {
        self.into_iter().filter(|(key, _)| *key == name.as_bytes()).last().map(|(_, value)| value)
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> IntoIterator for Headers<'a> {
    type Item = Header<'a>;
    type IntoIter = HeaderIter<'a>;

    fn into_iter(self) -> HeaderIter<'a> {
        HeaderIter(self.0)
    }
}

pub struct HeaderIter<'a>(&'a [u8]);

impl<'a> Iterator for HeaderIter<'a> {
    type Item = Header<'a>;

    fn next(&mut self) -> Option<Header<'a>> {
        Some((take_field(&mut self.0)??, take_field(&mut self.0)?))
    }
}

fn put_field(packed: &mut Vec<u8>, field: Option<&[u8]>) {
    packed.extend_from_slice(&field.map_or(NULL, |bytes| bytes.len() as u32).to_ne_bytes());
    packed.extend_from_slice(field.unwrap_or_default());
}

fn take_field<'a>(packed: &mut &'a [u8]) -> Option<Option<&'a [u8]>> {
    let (length, rest) = packed.split_first_chunk()?;
    *packed = rest;
    match u32::from_ne_bytes(*length) {
        NULL => Some(None),
        length => packed.split_off(..length as usize).map(Some),
    }
}

/// Builds [`Headers`]; clear it and use it again to avoid an allocation for each record.
#[derive(Clone, Debug, Default)]
pub struct HeaderBuf(Vec<u8>);

impl HeaderBuf {
    pub fn push(&mut self, name: impl AsRef<[u8]>, value: Option<&[u8]>) {
        put_field(&mut self.0, Some(name.as_ref()));
        put_field(&mut self.0, value);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn view(&self) -> Headers<'_> {
        Headers(&self.0)
    }
}

impl<'a> Extend<Header<'a>> for HeaderBuf {
    fn extend<I: IntoIterator<Item = Header<'a>>>(&mut self, headers: I) {
        headers.into_iter().for_each(|(name, value)| self.push(name, value));
    }
}

/// What a producer chooses. A `None` value is a tombstone, which is not the same as an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body<'a> {
    pub key: Option<&'a [u8]>,
    pub value: Option<&'a [u8]>,
    pub headers: Headers<'a>,
}

impl Body<'_> {
    #[inline]
    pub fn memory(&self) -> usize {
        let length = |field: Option<&[u8]>| size_of::<u32>() + field.map_or(0, <[u8]>::len);
        length(self.key) + length(self.value) + self.headers.0.len()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedBody(Box<[u8]>);

impl OwnedBody {
    pub fn view(&self) -> Body<'_> {
        let mut packed = &*self.0;
        let key = take_field(&mut packed).flatten();
        let value = take_field(&mut packed).flatten();
        Body { key, value, headers: Headers(packed) }
    }

    pub fn memory(&self) -> usize {
        self.0.len()
    }
}

impl From<Body<'_>> for OwnedBody {
    fn from(body: Body<'_>) -> Self {
        let mut packed = Vec::with_capacity(body.memory());
        put_field(&mut packed, body.key);
        put_field(&mut packed, body.value);
        packed.extend_from_slice(body.headers.0);
        Self(packed.into_boxed_slice())
    }
}

/// A stored message and its place in a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    pub partition: i32,
    pub offset: i64,
    /// Milliseconds since 1970, or -1 where the record has none.
    pub timestamp: i64,
    pub body: Body<'a>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_owned_body_keeps_null_and_empty_apart() {
        let mut headers = HeaderBuf::default();
        let expected: [Header; 3] = [(b"a", Some(b"1")), (b"", Some(b"")), (b"a", None)];
        headers.extend(expected);
        for (key, value) in [(None, Some(&b""[..])), (Some(&b""[..]), None)] {
            let body = Body { key, value, headers: headers.view() };
            assert_eq!(OwnedBody::from(body).view(), body);
        }
        assert_eq!(headers.view().into_iter().collect::<Vec<_>>(), expected);
        assert_eq!(headers.view().get("a"), Some(None));
    }
}
