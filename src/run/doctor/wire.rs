//! The two Kafka requests that a listener answers before any login.

use std::io::{self, Read, Write};

const API_VERSIONS: (i16, i16) = (18, 0);
const SASL_HANDSHAKE: (i16, i16) = (17, 1);
const CORRELATION: i32 = 0x6d73_6763;
const MAX_ANSWER_BYTES: u32 = 1 << 16;
const UNSUPPORTED_SASL_MECHANISM: i16 = 33;
const ILLEGAL_SASL_STATE: i16 = 34;

pub trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

pub enum Sasl {
    Absent,
    Offers(Vec<String>),
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as i16).to_be_bytes(), text.as_bytes()].concat()
}

fn take<const N: usize>(from: &mut (impl Read + ?Sized)) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    from.read_exact(&mut bytes).map(|()| bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("it closed the connection"),
        io::ErrorKind::WouldBlock => io::Error::other("it stays silent"),
        _ => error,
    })
}

fn ask(stream: &mut dyn Stream, (key, version): (i16, i16), body: &[u8]) -> io::Result<Vec<u8>> {
    let request =
        [&key.to_be_bytes()[..], &version.to_be_bytes(), &CORRELATION.to_be_bytes(), &string("msgctl"), body].concat();
    // If the other side has closed already, what it said before that tells more than this failure would.
    let _ = stream.write_all(&[&(request.len() as u32).to_be_bytes(), &request[..]].concat());
    let length = u32::from_be_bytes(take(stream)?);
    if !(4..MAX_ANSWER_BYTES).contains(&length) || i32::from_be_bytes(take(stream)?) != CORRELATION {
        return Err(io::Error::other("it speaks another protocol"));
    }
    let mut answer = vec![0; length as usize - 4];
    stream.read_exact(&mut answer).map(|()| answer)
}

pub fn greet(stream: &mut dyn Stream) -> io::Result<()> {
    ask(stream, API_VERSIONS, &[]).map(drop)
}

pub fn ask_sasl(stream: &mut dyn Stream, mechanism: &str) -> io::Result<Sasl> {
    let answer = ask(stream, SASL_HANDSHAKE, &string(mechanism))?;
    let rest = &mut &answer[..];
    match i16::from_be_bytes(take(rest)?) {
        ILLEGAL_SASL_STATE => Ok(Sasl::Absent),
        0 | UNSUPPORTED_SASL_MECHANISM => {
            let offered = (0..i32::from_be_bytes(take(rest)?)).map(|_| {
                let length = u16::from_be_bytes(take(rest)?);
                io::read_to_string(Read::take(&mut *rest, length.into()))
            });
            offered.collect::<io::Result<_>>().map(Sasl::Offers)
        }
        code => Err(io::Error::other(format!("error {code}"))),
    }
}
