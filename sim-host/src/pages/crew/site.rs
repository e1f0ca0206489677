//! The requests of the crew's page. All but the page itself need the token.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use serde::Deserialize;

use super::desk::Desk;
use super::input::{Deed, Hands};
use crate::pages::serving::{self, HttpError, HttpRequest, NOT_FOUND, Reply, is_token};

/// Each browser keeps one thread waiting for its next state. So many more take everything else.
const SPARE_WORKERS: usize = 16;
const NO_TOKEN: HttpError = ("403 Forbidden", "open the whole link that spm printed");
const NO_SEAT: HttpError = ("409 Conflict", "this browser has no vehicle");
const MALFORMED: HttpError = ("400 Bad Request", "that is nothing that a crew can do");

/// The body of any of a browser's requests.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    /// A random name that the browser has given itself, and keeps through a reload.
    browser: String,
    name: Option<String>,
    serial: Option<u64>,
    #[serde(default)]
    hands: Hands,
    #[serde(default)]
    deeds: Vec<Deed>,
}

pub fn serve(
    address: SocketAddr,
    token: &str,
    page: String,
    desk: &Arc<Desk>,
) -> io::Result<SocketAddr> {
    let (token, page, desk) = (token.to_owned(), Arc::<str>::from(page), desk.clone());
    let workers = desk.seat_count() + SPARE_WORKERS;
    serving::serve(address, workers, move |request| {
        let review_token = request.path.strip_prefix("/review/");
        match (&*request.method, &*request.path, review_token) {
            ("GET", "/", _) => Ok(("text/html", page.clone())),
            ("GET", _, Some(given)) if is_token(given, &token) => {
                Ok(("text/html", desk.review().ok_or(NOT_FOUND)?))
            }
            ("POST", ..) if is_token(&request.bearer, &token) => answer(&desk, request),
            ("POST", ..) => Err(NO_TOKEN),
            _ => Err(NOT_FOUND),
        }
    })
}

fn answer(desk: &Desk, request: &HttpRequest) -> Result<Reply, HttpError> {
    let message = serde_json::from_str::<Message>(&request.body).ok();
    let message = message
        .filter(|it| !it.browser.is_empty())
        .ok_or(MALFORMED)?;
    let browser = &message.browser;
    let body = match &*request.path {
        "/seat" => Some(desk.seat(browser, message.name.as_deref()).to_string()),
        "/state" => desk.next_state(browser, message.serial),
        "/hands" => (desk.handle(browser, message.hands, message.deeds)).map(|()| "null".into()),
        _ => return Err(NOT_FOUND),
    };
    Ok(("application/json", body.ok_or(NO_SEAT)?.into()))
}
