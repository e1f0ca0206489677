//! Who may see the page and give orders, and the threads that answer them.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use subtle::ConstantTimeEq;

use super::http::{self, HttpError, HttpRequest};

/// So many connections are served at once. More wait in the system's queue.
const WORKERS: usize = 32;

type Deliver = Box<dyn Fn(String) -> bool + Send + Sync>;

pub struct Site {
    pub address: SocketAddr,
    pub token: String,
    page: Arc<str>,
    /// The lock is held only to swap or copy the pointer, never while a browser reads.
    state: Mutex<Arc<str>>,
    has_visitor: AtomicBool,
    deliver: Deliver,
}

impl Site {
    pub fn serve(
        address: SocketAddr,
        token: String,
        page: String,
        deliver: Deliver,
    ) -> io::Result<Arc<Self>> {
        let listener = Arc::new(TcpListener::bind(address)?);
        let site = Arc::new(Self {
            address: listener.local_addr()?,
            token,
            page: page.into(),
            state: Mutex::new("null".into()),
            has_visitor: AtomicBool::new(false),
            deliver,
        });
        for _ in 0..WORKERS {
            let (site, listener) = (site.clone(), listener.clone());
            thread::Builder::new().spawn(move || {
                for stream in listener.incoming() {
                    match stream {
                        Ok(stream) => site.attend(stream),
                        Err(_) => thread::sleep(Duration::from_millis(100)),
                    }
                }
            })?;
        }
        Ok(site)
    }

    pub fn publish(&self, state: String) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = state.into();
    }

    pub fn has_visitor(&self) -> bool {
        self.has_visitor.load(Ordering::Relaxed)
    }

    /// A browser that has gone away is nobody's concern.
    fn attend(&self, mut stream: TcpStream) {
        match http::read(&mut stream).and_then(|request| self.answer(&request)) {
            Ok((kind, body)) => http::respond(&mut stream, "200 OK", kind, &body),
            Err((status, why)) => http::respond(&mut stream, status, "text/plain", why),
        }
        .ok();
    }

    fn answer(&self, request: &HttpRequest) -> Result<(&'static str, Arc<str>), HttpError> {
        if self.address.ip().is_loopback() && !names_loopback(&request.host) {
            return Err(("403 Forbidden", "open this page as localhost or 127.0.0.1"));
        }
        match (&*request.method, &*request.path) {
            ("GET", "/") => Ok(("text/html", self.page.clone())),
            ("GET", "/state") => {
                self.has_visitor.store(true, Ordering::Relaxed);
                let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(("application/json", state.clone()))
            }
            ("POST", "/order") => self.take(request).map(|()| ("text/plain", "".into())),
            _ => Err(("404 Not Found", "there is no such page")),
        }
    }

    /// An empty line only tries the token.
    fn take(&self, request: &HttpRequest) -> Result<(), HttpError> {
        let token = (request.authorization.strip_prefix("Bearer ")).unwrap_or_default();
        if !bool::from(token.as_bytes().ct_eq(self.token.as_bytes())) {
            return Err(("403 Forbidden", "orders need the link that spm printed"));
        }
        // The line is echoed on the node's terminal.
        let line = request.body.replace(char::is_control, " ");
        let is_taken = line.trim().is_empty() || (self.deliver)(line.trim().into());
        is_taken
            .then_some(())
            .ok_or(("503 Service Unavailable", "the node is busy; try again"))
    }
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
