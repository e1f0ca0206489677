//! The requests of the instructor's page. Anyone may watch, and orders need the token.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::pages::serving::{self, HttpError, HttpRequest, NOT_FOUND, Reply, is_token};

const WORKERS: usize = 32;

type Deliver = Box<dyn Fn(String) -> bool + Send + Sync>;

pub struct Site {
    pub token: String,
    page: Arc<str>,
    /// The lock is held only to swap or copy the pointer, never while a browser reads.
    state: Mutex<Arc<str>>,
    has_visitor: AtomicBool,
    deliver: Deliver,
}

impl Site {
    /// Gives the site, and the address that it has.
    pub fn serve(
        address: SocketAddr,
        token: String,
        page: String,
        deliver: Deliver,
    ) -> io::Result<(Arc<Self>, SocketAddr)> {
        let site = Arc::new(Self {
            token,
            page: page.into(),
            state: Mutex::new("null".into()),
            has_visitor: AtomicBool::new(false),
            deliver,
        });
        let served = site.clone();
        let address = serving::serve(address, WORKERS, move |request| served.answer(request))?;
        Ok((site, address))
    }

    pub fn publish(&self, state: String) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = state.into();
    }

    pub fn has_visitor(&self) -> bool {
        self.has_visitor.load(Ordering::Relaxed)
    }

    fn answer(&self, request: &HttpRequest) -> Result<Reply, HttpError> {
        match (&*request.method, &*request.path) {
            ("GET", "/") => Ok(("text/html", self.page.clone())),
            ("GET", "/state") => {
                self.has_visitor.store(true, Ordering::Relaxed);
                let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(("application/json", state.clone()))
            }
            ("POST", "/order") => self.take(request).map(|()| ("text/plain", "".into())),
            _ => Err(NOT_FOUND),
        }
    }

    /// An empty line only tries the token.
    fn take(&self, request: &HttpRequest) -> Result<(), HttpError> {
        if !is_token(&request.bearer, &self.token) {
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
