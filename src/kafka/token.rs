//! Answers the client when it asks for an OAUTHBEARER token.

use std::ffi::c_char;
use std::sync::Arc;

use rdkafka::bindings as sys;

use super::admin::{c_strings, pointers};
use super::errors::checked;
use super::handle::Handle;
use crate::credentials::{Token, Tokens};

/// On a thread of its own, since a command or an endpoint may take long. A failure comes back as a client event.
pub(super) fn renew(client: Arc<Handle>, tokens: Arc<Tokens>) {
    let _ = std::thread::Builder::new().spawn(move || {
        let given =
            tokens.current().map_err(|error| error.cause).and_then(|token| give(&client, &token, &tokens.extensions));
        if let Err(cause) = given {
            // SAFETY: the client is alive, and copies the text.
            unsafe { sys::rd_kafka_oauthbearer_set_token_failure(client.ptr(), c_strings(&[&cause])[0].as_ptr()) };
        }
    });
}

fn give(client: &Handle, token: &Token, extensions: &[String]) -> Result<(), String> {
    let (value, extensions) =
        (c_strings(&[&token.value]), c_strings(&extensions.iter().map(String::as_str).collect::<Vec<_>>()));
    // The client's own words on a refusal quote the token, so they are not read.
    let mut refusal = [0 as c_char; 1];
    // SAFETY: the client is alive, and copies every string. Each length is that of its array.
    checked(unsafe {
        sys::rd_kafka_oauthbearer_set_token(
            client.ptr(),
            value[0].as_ptr(),
            token.expires_millis,
            c"msgctl".as_ptr(),
            pointers(&extensions).as_mut_ptr(),
            extensions.len(),
            refusal.as_mut_ptr(),
            refusal.len(),
        )
    })
    .map_err(|_| "the token or an extension has a character that SASL does not allow".into())
}
