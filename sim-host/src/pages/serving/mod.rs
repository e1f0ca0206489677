//! Serving a page to browsers: who may reach it, and the threads that answer them.

mod http;

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use subtle::ConstantTimeEq;

pub use http::{HttpError, HttpRequest};

/// A body, after its media type.
pub type Reply = (&'static str, Arc<str>);

pub const NOT_FOUND: HttpError = ("404 Not Found", "there is no such page");

/// Parses `PORT`, which is on the loopback, or `ADDR:PORT`.
pub fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.parse().map(|port| ([127, 0, 0, 1], port).into());
    port.or_else(|_| text.replace("localhost", "127.0.0.1").parse())
        .map_err(|_| "give a port or an address, such as 8080 or 192.168.1.20:8080")
}

/// Answers requests on so many threads, and gives the address. More connections wait in the
/// system's queue.
pub fn serve(
    address: SocketAddr,
    workers: usize,
    answer: impl Fn(&HttpRequest) -> Result<Reply, HttpError> + Send + Sync + 'static,
) -> io::Result<SocketAddr> {
    let shared = Arc::new((TcpListener::bind(address)?, move |request: HttpRequest| {
        if address.ip().is_loopback() && !names_loopback(&request.host) {
            return Err(("403 Forbidden", "open this page as localhost or 127.0.0.1"));
        }
        answer(&request)
    }));
    for _ in 0..workers {
        let shared = shared.clone();
        thread::Builder::new().spawn(move || {
            let (listener, answer) = &*shared;
            for stream in listener.incoming() {
                match stream {
                    Ok(stream) => attend(stream, answer),
                    Err(_) => thread::sleep(Duration::from_millis(100)),
                }
            }
        })?;
    }
    shared.0.local_addr()
}

/// Whether `given` is the token, found in a time that does not tell how nearly it is.
pub fn is_token(given: &str, token: &str) -> bool {
    given.as_bytes().ct_eq(token.as_bytes()).into()
}

/// A browser that has gone away is nobody's concern.
fn attend(mut stream: TcpStream, answer: impl Fn(HttpRequest) -> Result<Reply, HttpError>) {
    match http::read(&mut stream).and_then(answer) {
        Ok((kind, body)) => http::respond(&mut stream, "200 OK", kind, &body),
        Err((status, why)) => http::respond(&mut stream, status, "text/plain", why),
    }
    .ok();
}

/// Another site can point its own name at the loopback, but its pages then give that name as Host.
fn names_loopback(host: &str) -> bool {
    let port = host.rsplit_once(':').filter(|_| !host.ends_with(']'));
    let name = port.map_or(host, |(name, _)| name).trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_loopbacks_own_names_are_served() {
        let own = [
            "localhost",
            "LocalHost:80",
            "127.0.0.1:8080",
            "[::1]",
            "[::1]:80",
        ];
        let others = ["", "a.example", "localhost.example:80", "127.0.0.1.example"];
        assert_eq!(own.map(names_loopback), [true; 5]);
        assert_eq!(others.map(names_loopback), [false; 4]);
    }
}
