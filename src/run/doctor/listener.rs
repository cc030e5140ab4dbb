//! One address, by hand: the client says of most faults here only that a connection was lost.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::wire::{self, Sasl, Stream};
use super::{Log, tls};
use crate::config::properties::Properties;
use crate::model::code::Code;
use crate::model::error::{Error, Result};

pub struct Listener<'a> {
    pub host: &'a str,
    pub port: u16,
    pub properties: &'a Properties,
    pub timeout: Duration,
}

impl Listener<'_> {
    /// It sends no credential but the client's certificate.
    pub fn walk(&self, log: &mut Log<'_>) -> Result<()> {
        let Self { host, port, properties, .. } = *self;
        let found = (host, port).to_socket_addrs().map(Vec::from_iter);
        let found =
            found.map_err(|error| Error::new(Code::NameUnresolved, format!("`{host}` has no address: {error}")));
        let addresses = log.step("name", found, |all| {
            format!("{host} is {}", all.iter().map(|address| address.ip().to_string()).collect::<Vec<_>>().join(", "))
        })?;
        let tcp = log.step("tcp", self.connect(&addresses), |_| format!("{host}:{port} accepts a connection"))?;
        let mut stream: Box<dyn Stream> = if properties.uses_tls() {
            Box::new(log.step("tls", self.greet_with_tls(tcp, &addresses), tls::describe)?)
        } else {
            Box::new(log.step("tls", self.greet_plainly(tcp, &addresses), |_| "not used on either side".into())?)
        };
        log.step("mechanism", self.agree_on_sasl(&mut *stream), String::clone).map(drop)
    }

    fn fault(&self, code: Code, what: &str) -> Error {
        Error::new(code, format!("{}:{} {what}", self.host, self.port))
    }

    fn connect(&self, addresses: &[SocketAddr]) -> Result<TcpStream> {
        let mut last = ErrorKind::NotFound.into();
        for address in addresses {
            let connected = TcpStream::connect_timeout(address, self.timeout);
            match connected.and_then(|stream| stream.set_read_timeout(Some(self.timeout)).map(|()| stream)) {
                Ok(stream) => return Ok(stream),
                Err(error) => last = error,
            }
        }
        Err(match last.kind() {
            ErrorKind::ConnectionRefused => self.fault(Code::ConnectionRefused, "refuses the connection"),
            _ => self.fault(Code::ConnectionTimedOut, &format!("cannot be reached: {last}")),
        })
    }

    fn greet_plainly(&self, mut tcp: TcpStream, addresses: &[SocketAddr]) -> Result<TcpStream> {
        match wire::greet(&mut tcp) {
            Ok(()) => Ok(tcp),
            Err(_) if self.connect(addresses).is_ok_and(|tcp| tls::is_spoken(tcp, self.host)) => {
                Err(self.fault(Code::ListenerNeedsTls, "speaks TLS, and the client is set to plaintext"))
            }
            Err(error) => Err(self.fault(Code::NotKafka, &format!("does not answer as Kafka does: {error}"))),
        }
    }

    fn greet_with_tls(&self, tcp: TcpStream, addresses: &[SocketAddr]) -> Result<tls::Stream> {
        let is_plain = || self.connect(addresses).is_ok_and(|mut tcp| wire::greet(&mut tcp).is_ok());
        let mut stream = tls::connect(tcp, self.host, self.properties).map_err(|error| match error.code {
            Code::TlsHandshakeFailed if is_plain() => {
                self.fault(Code::ListenerHasNoTls, "speaks plaintext, and the client is set to TLS")
            }
            _ => error,
        })?;
        // Under TLS 1.3 a refusal of the client's certificate comes only after the handshake.
        match wire::greet(&mut stream) {
            Ok(()) => Ok(stream),
            Err(error) => Err(tls::refusal_of_client(&error.to_string(), self.properties)
                .unwrap_or_else(|| self.fault(Code::NotKafka, &format!("does not answer as Kafka does: {error}")))),
        }
    }

    fn agree_on_sasl(&self, stream: &mut dyn Stream) -> Result<String> {
        let mechanism = self.properties.mechanism();
        match (wire::ask_sasl(stream, mechanism.unwrap_or("NONE")), mechanism) {
            (Ok(Sasl::Absent), None) => Ok("no SASL on either side".into()),
            (Ok(Sasl::Absent), Some(_)) => {
                Err(self.fault(Code::ListenerHasNoSasl, "has no SASL, and the client is set to it"))
            }
            (Ok(Sasl::Offers(offered)), Some(mechanism)) if offered.iter().any(|each| each == mechanism) => {
                Ok(format!("{mechanism} is offered"))
            }
            (Ok(Sasl::Offers(offered)), Some(mechanism)) => {
                Err(self
                    .fault(Code::MechanismNotOffered, &format!("offers {}, and not {mechanism}", offered.join(", "))))
            }
            (Ok(Sasl::Offers(offered)), None) => {
                Err(self.fault(Code::ListenerNeedsSasl, &format!("needs SASL, by one of {}", offered.join(", "))))
            }
            // Not everything that speaks Kafka's protocol answers this; the login itself decides.
            (Err(_), _) => Ok("the listener does not list its mechanisms".into()),
        }
    }
}
