//! One request and one response on each connection, within bounds of size and time.
//!
//! Only the parsing is a library's: the small servers put no bound on a request's head, and
//! nothing that comes from a socket may take a node's memory.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// Browsers send the cookies of every other server on the same host, so heads can be long.
const MAX_HEAD_BYTES: usize = 16 * 1024;
const MAX_BODY_BYTES: usize = 1024;
const PATIENCE: Duration = Duration::from_secs(5);
/// The page loads nothing from elsewhere, and no other page may frame its buttons.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
                      img-src data: blob:; connect-src 'self'; frame-ancestors 'none'";

/// A status line, and why.
pub type HttpError = (&'static str, &'static str);
const MALFORMED: HttpError = ("400 Bad Request", "the request is malformed");
const TOO_LARGE: HttpError = ("413 Content Too Large", "the request is too long");
const TOO_SLOW: HttpError = ("408 Request Timeout", "the request did not come whole");

#[derive(Debug, PartialEq, Eq)]
pub struct HttpRequest {
    pub method: String,
    pub path: String,
    pub host: String,
    /// The token that it was sent with, or nothing.
    pub bearer: String,
    pub body: String,
}

pub fn read(stream: &mut TcpStream) -> Result<HttpRequest, HttpError> {
    let (deadline, mut bytes, mut buffer) = (Instant::now() + PATIENCE, Vec::new(), [0; 4096]);
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let read = (stream.set_read_timeout(Some(left))).and_then(|()| stream.read(&mut buffer));
        bytes.extend(&buffer[..read.ok().filter(|&length| length > 0).ok_or(TOO_SLOW)?]);
        if let Some(request) = parse(&bytes)? {
            return Ok(request);
        }
    }
}

/// `None` while more is to come.
fn parse(bytes: &[u8]) -> Result<Option<HttpRequest>, HttpError> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut head = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(head_bytes) = head.parse(bytes).or(Err(MALFORMED))? else {
        return (bytes.len() <= MAX_HEAD_BYTES)
            .then_some(None)
            .ok_or(TOO_LARGE);
    };
    let header = |name: &str| {
        let found = (head.headers.iter()).find(|it| it.name.eq_ignore_ascii_case(name));
        found.map(|it| String::from_utf8_lossy(it.value).into_owned())
    };
    let body_bytes = header("content-length").map_or(Ok(0), |it| it.parse());
    let body_bytes: usize = body_bytes.or(Err(MALFORMED))?;
    if body_bytes > MAX_BODY_BYTES {
        return Err(TOO_LARGE);
    }
    let authorization = header("authorization").unwrap_or_default();
    let body = bytes.get(head_bytes..head_bytes + body_bytes);
    Ok(body.map(|body| HttpRequest {
        method: head.method.unwrap_or_default().into(),
        path: head.path.unwrap_or_default().into(),
        host: header("host").unwrap_or_default(),
        bearer: (authorization.strip_prefix("Bearer ").unwrap_or_default()).into(),
        body: String::from_utf8_lossy(body).into(),
    }))
}

pub fn respond(stream: &mut TcpStream, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
         Content-Security-Policy: {POLICY}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    );
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.write_all(response.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn request_is_taken_only_when_whole() {
        let bytes = b"POST /order HTTP/1.1\r\nHOST: a\r\ncontent-length: 5\r\n\r\npause";
        assert!((0..bytes.len()).all(|length| parse(&bytes[..length]) == Ok(None)));
        let request = parse(bytes).unwrap().unwrap();
        assert_eq!([request.host, request.body], ["a", "pause"]);
    }

    #[test]
    fn long_or_malformed_request_is_refused() {
        let with = |rest: &str| parse(format!("POST / HTTP/1.1\r\n{rest}").as_bytes());
        assert_eq!(with("Content-Length: 1025\r\n\r\n"), Err(TOO_LARGE));
        assert_eq!(with(&"a".repeat(MAX_HEAD_BYTES)), Err(TOO_LARGE));
        assert_eq!(with("Content-Length: -1\r\n\r\n"), Err(MALFORMED));
        assert_eq!(parse(&[0xff; 9]), Err(MALFORMED));
    }
}
