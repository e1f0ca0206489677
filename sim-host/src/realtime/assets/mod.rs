//! `--asset`: the engine's asset messages as JSON lines on a local socket.
//!
//! Nothing here waits.
//!
//! | File | Job |
//! |---|---|
//! | this one | what concerns several clients: their turns, their names, and who holds the clock |
//! | `client`, `lines`, `reply` | one client, its connection, and the answers to its lines |
//! | `incoming`, `outgoing`, `sight` | the messages, by way of `coordinates` and `numbers` |
//! | `mail`, `grants` | a client's mailbox, and its grant of time |

mod client;
mod coordinates;
mod grants;
mod incoming;
mod lines;
mod mail;
mod numbers;
mod outgoing;
mod outside;
mod reply;
mod sight;

use std::net::{SocketAddr, TcpListener};

use miette::{IntoDiagnostic, Result, WrapErr};
use serde_json::{Value, json};
use spm_base::time::{self, SECOND_US};
use spm_engine::{Instant, Node, StationId};

use super::clock::Pace;
use crate::pages::instructor::Journal;
use client::Client;
use incoming::AssetMessage;
use lines::Lines;
use mail::Serial;
use reply::Asked;

const MAX_CLIENTS: usize = 16;
/// The most lines that one client is given, or has taken, in one turn of the node's loop.
const MAX_LINES: usize = 512;
/// How often the node looks at its clients.
const POLL_US: u64 = 10_000;
/// After a granted run, a client that has read nothing for this long is not going to read the rest.
const READING_US: u64 = 10 * SECOND_US;

/// Parses `PORT` or `ADDR:PORT`. Whoever connects can fire, so it must be this computer's loopback.
pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let port = text.parse().map(|port| ([127, 0, 0, 1], port).into());
    let named = text.replace("localhost", "127.0.0.1");
    let address: SocketAddr = (port.or_else(|_| named.parse()))
        .map_err(|_| "give a port or an address, such as 4700 or 127.0.0.1:4700")?;
    match address.ip().is_loopback() {
        true => Ok(address),
        false => Err("assets attach on loopback only, such as 127.0.0.1:4700".into()),
    }
}

/// What serving the assets needs of one turn of the session's loop.
pub struct Turn<'t, 'n> {
    pub node: &'t mut Node<'n>,
    pub station: StationId,
    pub now: Instant,
    pub pace: Pace,
    /// It is given the orders.
    pub log: &'t mut Journal,
    /// Makes the answer to `status`.
    pub status: &'t dyn Fn(&Node<'_>) -> Value,
}

impl Turn<'_, '_> {
    /// Whether assets are heard. Under a granted clock they are not once an `end` has let it go.
    pub fn is_listening(&self) -> bool {
        let is_ending = || self.log.ending() > self.node.presented().map(|it| it.tick());
        self.pace == Pace::Real || (self.pace == Pace::Held && !is_ending())
    }
}

pub struct Port {
    listener: TcpListener,
    clients: Vec<Client>,
    next_serial: Serial,
}

impl Port {
    pub fn open(address: SocketAddr) -> Result<(Self, SocketAddr)> {
        let open = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            std::io::Result::Ok((listener.local_addr()?, listener))
        };
        let context = || format!("--asset: cannot listen on {address}");
        let (bound, listener) = open().into_diagnostic().wrap_err_with(context)?;
        let port = Self {
            listener,
            clients: Vec::new(),
            next_serial: 0,
        };
        Ok((port, bound))
    }

    /// When it next wants serving, if that is before the node's next tick.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        (!self.clients.is_empty()).then_some(Instant(now.0 + POLL_US))
    }

    /// The real time at which a client last sent or read something.
    pub fn stirred(&self) -> Instant {
        let times = self.clients.iter().map(|it| it.lines.stirred);
        times.max().unwrap_or_default()
    }

    fn holders(&self) -> impl Iterator<Item = &Client> {
        self.clients.iter().filter(|it| it.holds_clock)
    }

    pub fn has_holder(&self) -> bool {
        self.holders().next().is_some()
    }

    /// Whether a client is still reading what it has been told.
    pub fn is_being_read(&self) -> bool {
        let is_reading =
            |it: &Lines| it.unsent_bytes() > 0 && time::now().since(it.stirred) < READING_US;
        self.clients.iter().any(|it| is_reading(&it.lines))
    }

    /// Whom a clock that is held waits for, in words.
    pub fn awaited(&self) -> String {
        let is_awaited = |it: &&Client| !it.has_granted() || it.lines.unsent_bytes() > 0;
        let awaited = self.holders().filter(is_awaited);
        let names: Vec<_> = awaited
            .map(|it| it.name.as_deref().unwrap_or("an asset with no name"))
            .collect();
        match names.is_empty() {
            true => "an asset to grant time".into(),
            false => names.join(" and "),
        }
    }

    /// Hears and tells every client. Says whether they have let a clock that is held go on a tick.
    pub fn serve(&mut self, turn: &mut Turn<'_, '_>) -> bool {
        if turn.is_listening() {
            self.accept();
        }
        for index in 0..self.clients.len() {
            self.listen(index, turn);
        }
        let is_let_go = turn.pace == Pace::Held && self.close_tick(turn);
        for index in (0..self.clients.len()).rev() {
            let client = &mut self.clients[index];
            let is_sent = client.lines.flush();
            if client.lines.is_closed && !client.holds_clock {
                client.detach(turn);
                // A rig may have closed only its own half, and be reading the run that it granted.
                if is_sent || turn.pace == Pace::Real {
                    self.remove(index);
                }
            }
        }
        is_let_go
    }

    fn accept(&mut self) {
        let Ok(mut lines) = self.listener.accept().and_then(|(it, _)| Lines::new(it)) else {
            return;
        };
        if self.clients.len() < MAX_CLIENTS {
            self.clients.push(Client::new(self.next_serial, lines));
            self.next_serial += 1;
        } else {
            let reason = format!("a node takes at most {MAX_CLIENTS} assets");
            lines.send(json!({ "type": "error", "reason": reason }));
            lines.flush();
        }
    }

    /// Tells those that wrote to the client that it has gone, since it may not have read it all.
    fn remove(&mut self, index: usize) {
        let mut gone = self.clients.remove(index);
        let name = gone.name.unwrap_or_default();
        for other in &mut self.clients {
            let farewell = gone.mailbox.farewell(&gone.lines, &name, other.serial);
            farewell.into_iter().for_each(|it| other.lines.send(it));
            other.mailbox.forget(gone.serial);
        }
    }

    fn listen(&mut self, index: usize, turn: &mut Turn<'_, '_>) {
        for _ in 0..MAX_LINES {
            let client = &mut self.clients[index];
            // What a rig is told must not depend on how many of its lines have come at once.
            if turn.pace != Pace::Real {
                client.tell(turn);
            }
            if !turn.is_listening() || client.has_granted() || client.is_far_behind(turn.pace) {
                break;
            }
            match client.lines.receive() {
                Some((_, Ok(line))) if line.trim_ascii().is_empty() => {}
                Some((number, line)) => self.hear(index, turn, number, line),
                None => break,
            }
        }
        self.clients[index].tell(turn);
    }

    fn hear(
        &mut self,
        index: usize,
        turn: &mut Turn<'_, '_>,
        number: u64,
        line: Result<Vec<u8>, String>,
    ) {
        let (id, message) = incoming::parse(line.as_deref().map_err(String::clone));
        let (asked, line) = (Asked { line: number, id }, line.unwrap_or_default());
        let reply = message.and_then(|it| self.obey(index, turn, (&asked, it), &line));
        let client = &mut self.clients[index];
        if let Some(reply) = reply.unwrap_or_else(|reason| Some(asked.error(&reason))) {
            client.lines.send(reply);
        }
        // A web page can make a browser connect here, but cannot choose its first line.
        if !client.is_attached() {
            client.lines.close();
        }
    }

    /// Does what the message in `line` says, and gives any answer that is due now.
    fn obey(
        &mut self,
        index: usize,
        turn: &mut Turn<'_, '_>,
        (asked, message): (&Asked, AssetMessage),
        line: &[u8],
    ) -> Result<Option<Value>, String> {
        let is_clock_shared = self.holders().count() > 1;
        let client = &mut self.clients[index];
        let answer = match (message, client.is_attached()) {
            (AssetMessage::Declare(terms), false) => {
                terms.name.iter().try_for_each(|it| self.check_name(it))?;
                self.clients[index].declare(turn, *terms)?
            }
            (AssetMessage::Declare(_), true) => return Err("connect again to declare anew".into()),
            (_, false) => return Err("the first message must be `declare`".into()),
            (AssetMessage::Status {}, true) => (turn.status)(turn.node),
            (AssetMessage::Grant { t_s }, true) => {
                return client.grant(turn, asked, t_s).map(|()| None);
            }
            (AssetMessage::Mail { to, .. }, true) => {
                return self.post(index, turn, &to, line).map(|()| asked.ok());
            }
            (message, true) => {
                let is_put_off = is_clock_shared && client.holds_clock;
                client.decide(turn, (asked, message), is_put_off)?;
                return Ok(asked.ok());
            }
        };
        Ok(Some(asked.answer(answer)))
    }

    fn find(&mut self, name: &str) -> Option<usize> {
        self.clients.iter_mut().position(|it| it.is_called(name))
    }

    fn check_name(&mut self, name: &str) -> Result<(), String> {
        match self.find(name) {
            Some(_) => Err(format!("name: another asset is called `{name}`")),
            None => mail::check_name(name),
        }
    }

    fn post(
        &mut self,
        index: usize,
        turn: &mut Turn<'_, '_>,
        to: &str,
        line: &[u8],
    ) -> Result<(), String> {
        let Client { name, serial, .. } = &self.clients[index];
        let from = name.as_deref().ok_or("declare a `name` to send mail")?;
        let (letter, serial) = (mail::letter(from, line)?, *serial);
        let unknown = || format!("to: no asset of this node is called `{to}`");
        let receiver = self.find(to).ok_or_else(unknown)?;
        self.clients[receiver].post(turn, serial, &letter)
    }

    /// Once every holder of the clock has granted or gone, does what they have decided in this tick,
    /// in an order that does not depend on whose lines came first. Says whether the next may begin.
    fn close_tick(&mut self, turn: &mut Turn<'_, '_>) -> bool {
        let mut holders: Vec<_> = (self.clients.iter_mut().filter(|it| it.holds_clock)).collect();
        let is_ready = |it: &mut &mut Client| {
            it.lines.is_closed || (it.has_granted() && !it.is_far_behind(turn.pace))
        };
        if !holders.iter_mut().all(is_ready) {
            return false;
        }
        holders.sort_by(|a, b| (&a.name, a.serial).cmp(&(&b.name, b.serial)));
        for holder in holders {
            holder.carry_out_put_off(turn);
            if holder.lines.is_closed && !holder.has_granted() {
                holder.detach(turn);
            }
        }
        self.has_holder()
    }
}
