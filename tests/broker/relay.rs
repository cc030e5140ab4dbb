//! A way to the shared broker on which a write can go astray.
//!
//! From a client whose id names a mishap, the request that holds `doomed` and all after it meet that mishap.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use memchr::memmem::find;

use crate::kafka::{SHARED, Topic};

pub const LOST_REQUEST: &str = "lost-request";
pub const LOST_ANSWER: &str = "lost-answer";
pub const SLOW_REQUEST: &str = "slow-request";
/// Holds up every request a little, doomed or not.
pub const DISTANT: &str = "distant-client";
/// Followed by a topic's name. As when leaders move, the first request that holds `doomed` is refused, and the first
/// that holds `disowned` is stored and answered as if it were not.
pub const MOVING_LEADER: &str = "moving-leader:";
/// Time for a client to send what it would send behind a request.
const HESITATION: Duration = Duration::from_millis(500);
const NOT_LEADER: i16 = 6;
const DELAY: Duration = Duration::from_secs(4);

pub fn serve(listener: TcpListener, broker_port: u16) {
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(broker) = TcpStream::connect(("127.0.0.1", broker_port)) else { continue };
            let (answers, to_client) = (broker.try_clone().unwrap(), client.try_clone().unwrap());
            let _ = (broker.set_nodelay(true), client.set_nodelay(true));
            let fates = Arc::new(Fates::default());
            let known = fates.clone();
            thread::spawn(move || answer(&answers, &to_client, &known));
            thread::spawn(move || {
                let _ = forward(&client, &broker, &fates);
                broker.shutdown(Shutdown::Write)
            });
        }
    });
}

/// What is to become of a connection's answers.
#[derive(Default)]
struct Fates {
    is_deaf: AtomicBool,
    /// The number of a request that is to seem refused, and its topic.
    disowned: OnceLock<(Vec<u8>, Vec<u8>)>,
}

fn read_frame(mut source: &TcpStream) -> io::Result<Vec<u8>> {
    let mut frame = vec![0; 4];
    source.read_exact(&mut frame)?;
    frame.resize(4 + u32::from_be_bytes(frame[..].try_into().unwrap()) as usize, 0);
    source.read_exact(&mut frame[4..]).map(|()| frame)
}

fn answer(broker: &TcpStream, mut client: &TcpStream, fates: &Fates) {
    while let Ok(mut answer) = read_frame(broker) {
        if let Some((_, topic)) = fates.disowned.get().filter(|(number, _)| *number == answer[4..8]) {
            // The error code follows the topic's name, the number of partitions and the first one's index.
            let code = find(&answer, topic).unwrap() + topic.len() + 5;
            answer[code..code + 2].copy_from_slice(&NOT_LEADER.to_be_bytes());
        }
        if !fates.is_deaf.load(Ordering::SeqCst) {
            let _ = client.write_all(&answer);
        }
    }
}

fn forward(client: &TcpStream, mut broker: &TcpStream, fates: &Fates) -> io::Result<()> {
    let mut is_cut = false;
    loop {
        let mut request = read_frame(client)?;
        move_leader(&mut request, fates);
        let has = |text: &str| find(&request, text.as_bytes()).is_some();
        if has("doomed") {
            is_cut |= has(LOST_REQUEST);
            fates.is_deaf.fetch_or(has(LOST_ANSWER), Ordering::SeqCst);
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
    }
}

fn move_leader(request: &mut [u8], fates: &Fates) {
    static MET: Mutex<BTreeSet<(Vec<u8>, &str)>> = Mutex::new(BTreeSet::new());
    let id_end = 14 + u16::from_be_bytes([request[12], request[13]]) as usize;
    let (head, body) = request.split_at_mut(id_end);
    let Some(topic) = head[14..].strip_prefix(MOVING_LEADER.as_bytes()) else { return };
    let is_first_with = |word: &'static str| {
        find(body, word.as_bytes()).is_some() && MET.lock().unwrap().insert((topic.to_vec(), word))
    };
    if is_first_with("disowned") {
        fates.disowned.set((head[8..12].to_vec(), topic.to_vec())).unwrap();
    } else if is_first_with("doomed") {
        // The client takes an unknown topic as it takes a broker that is not yet the leader.
        body[find(body, topic).unwrap()] = b'_';
    } else {
        return;
    }
    thread::sleep(HESITATION);
}

impl Topic<'_> {
    /// The start of a `publish` through the relay.
    pub fn publish_with(&self, mishap: &str) -> String {
        format!("publish -b {} -t {} -X client.id={mishap} --deadline 2s -o json", SHARED.relay, self.name)
    }
}
