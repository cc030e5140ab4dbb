//! An HTTP endpoint that accepts everything, so that the benchmark times its clients.
//!
//! usage: noop_receiver PORT. A GET answers with the number of POSTs since the last GET.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response};
use hyper_util::rt::TokioIo;

static POSTS: AtomicU64 = AtomicU64::new(0);

async fn answer(request: Request<Incoming>) -> Result<Response<String>, Infallible> {
    if request.method() == Method::GET {
        return Ok(Response::new(POSTS.swap(0, Ordering::Relaxed).to_string()));
    }
    POSTS.fetch_add(request.into_body().collect().await.is_ok().into(), Ordering::Relaxed);
    Ok(Response::default())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let port: u16 = std::env::args().nth(1).and_then(|port| port.parse().ok()).expect("PORT is a number");
    let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await?;
    println!("listening");
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service_fn(answer)));
    }
}
