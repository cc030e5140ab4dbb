//! A way to the shared broker on which a write can go astray.
//!
//! From a client whose id names a mishap, the request that holds `doomed` and all after it meet that mishap.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::kafka::{SHARED, Topic};

pub const LOST_REQUEST: &str = "lost-request";
pub const LOST_ANSWER: &str = "lost-answer";
pub const SLOW_REQUEST: &str = "slow-request";
/// Holds up every request a little, doomed or not.
pub const DISTANT: &str = "distant-client";
/// Followed by a topic's name. As when leaders move, the first request that holds `doomed` is refused, and the first
/// that holds `unanswered` is stored and loses its connection.
pub const MOVING_LEADER: &str = "moving-leader:";
/// Time for a client to send what it would send behind a request, or to get the answers to those before it.
const HESITATION: Duration = Duration::from_millis(300);
const DELAY: Duration = Duration::from_secs(4);

pub fn serve(listener: TcpListener, broker_port: u16) {
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(broker) = TcpStream::connect(("127.0.0.1", broker_port)) else { continue };
            let (mut answers, mut to_client) = (broker.try_clone().unwrap(), client.try_clone().unwrap());
            let _ = (broker.set_nodelay(true), client.set_nodelay(true));
            let is_deaf = Arc::new(AtomicBool::new(false));
            let hears_nothing = is_deaf.clone();
            thread::spawn(move || {
                let mut buffer = [0; 16 << 10];
                while let Ok(length @ 1..) = answers.read(&mut buffer) {
                    if !hears_nothing.load(Ordering::SeqCst) {
                        let _ = to_client.write_all(&buffer[..length]);
                    }
                }
            });
            thread::spawn(move || {
                let _ = forward(&client, &broker, &is_deaf);
                broker.shutdown(Shutdown::Write)
            });
        }
    });
}

fn forward(mut client: &TcpStream, mut broker: &TcpStream, is_deaf: &AtomicBool) -> std::io::Result<()> {
    let mut is_cut = false;
    loop {
        let mut request = vec![0; 4];
        client.read_exact(&mut request)?;
        request.resize(4 + u32::from_be_bytes(request[..].try_into().unwrap()) as usize, 0);
        client.read_exact(&mut request[4..])?;
        let loses_connection = move_leader(&mut request);
        is_deaf.fetch_or(loses_connection, Ordering::SeqCst);
        let has = |text: &str| memchr::memmem::find(&request, text.as_bytes()).is_some();
        if has("doomed") {
            is_cut |= has(LOST_REQUEST);
            is_deaf.fetch_or(has(LOST_ANSWER), Ordering::SeqCst);
            if has(SLOW_REQUEST) {
                thread::sleep(DELAY);
            }
        }
        if has(DISTANT) {
            thread::sleep(Duration::from_millis(30));
        }
        if !is_cut {
            broker.write_all(&request)?;
        }
        if loses_connection {
            thread::sleep(HESITATION);
            return client.shutdown(Shutdown::Both);
        }
    }
}

/// Says whether the request is to lose its connection.
fn move_leader(request: &mut [u8]) -> bool {
    static MET: Mutex<BTreeSet<(Vec<u8>, &str)>> = Mutex::new(BTreeSet::new());
    let id_end = 14 + u16::from_be_bytes([request[12], request[13]]) as usize;
    let (head, body) = request.split_at_mut(id_end);
    let Some(topic) = head[14..].strip_prefix(MOVING_LEADER.as_bytes()) else { return false };
    let is_first_with = |word: &'static str| {
        memchr::memmem::find(body, word.as_bytes()).is_some() && MET.lock().unwrap().insert((topic.to_vec(), word))
    };
    let (is_refused, is_unanswered) = (is_first_with("doomed"), is_first_with("unanswered"));
    if is_refused || is_unanswered {
        thread::sleep(HESITATION);
    }
    if is_refused {
        // The client takes an unknown topic as it takes a broker that is not yet the leader.
        body[memchr::memmem::find(body, topic).unwrap()] = b'_';
    }
    is_unanswered
}

impl Topic<'_> {
    /// The start of a `publish` through the relay.
    pub fn publish_with(&self, mishap: &str) -> String {
        format!("publish -b {} -t {} -X client.id={mishap} --deadline 2s -o json", SHARED.relay, self.name)
    }
}
