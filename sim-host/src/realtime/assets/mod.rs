//! `--asset`: the engine's asset messages as JSON lines on a local socket.
//!
//! Nothing here waits. A client that does not read is simply not polled, so the engine's rules for
//! a slow asset apply to it.

mod coordinates;
mod incoming;
mod lines;
mod numbers;
mod outgoing;
mod outside;
mod sight;

use std::net::{SocketAddr, TcpListener};

use miette::{IntoDiagnostic, Result, WrapErr};
use serde_json::{Value, json};
use spm_base::owned::OwnedAsset;
use spm_engine::asset::Request;
use spm_engine::{Command, Instant, Node, StationId};

use crate::pages::instructor::Journal;
use coordinates::Coordinates;
use incoming::AssetMessage;
use lines::Lines;

const MAX_CLIENTS: usize = 16;
/// The most lines that one client is given, or has taken, in one turn of the node's loop.
const MAX_LINES: usize = 512;
/// How often the node looks at its clients.
const POLL_US: u64 = 10_000;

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

pub struct Port {
    listener: TcpListener,
    station: StationId,
    clients: Vec<Client>,
}

struct Client {
    lines: Lines,
    attached: Option<(OwnedAsset, Coordinates)>,
}

impl Port {
    pub fn open(address: SocketAddr, station: StationId) -> Result<(Self, SocketAddr)> {
        let open = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            std::io::Result::Ok((listener.local_addr()?, listener))
        };
        let context = || format!("--asset: cannot listen on {address}");
        let (bound, listener) = open().into_diagnostic().wrap_err_with(context)?;
        let clients = Vec::new();
        Ok((
            Self {
                listener,
                station,
                clients,
            },
            bound,
        ))
    }

    /// When it next wants serving, if that is before the node's next tick.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        (!self.clients.is_empty()).then_some(Instant(now.0 + POLL_US))
    }

    /// `log` is given the orders.
    pub fn serve(&mut self, node: &mut Node<'_>, now: Instant, log: &mut Journal) {
        if let Ok(mut lines) = self.listener.accept().and_then(|(it, _)| Lines::new(it)) {
            if self.clients.len() < MAX_CLIENTS {
                self.clients.push(Client {
                    lines,
                    attached: None,
                });
            } else {
                let reason = format!("a node takes at most {MAX_CLIENTS} assets");
                lines.send(&json!({ "type": "error", "reason": reason }));
            }
        }
        self.clients.retain_mut(|client| {
            client.listen(node, now, self.station, log);
            client.tell(node, now);
            if let (true, Some((asset, _))) = (client.lines.is_closed, &mut client.attached) {
                asset.detach(node);
            }
            !client.lines.is_closed
        });
    }
}

impl Client {
    fn listen(&mut self, node: &mut Node<'_>, now: Instant, station: StationId, log: &mut Journal) {
        for _ in 0..MAX_LINES {
            let Some((number, line)) = self.lines.receive() else {
                return;
            };
            let (id, message) = incoming::parse(line);
            let reply = match message.and_then(|it| self.obey(node, now, station, log, it)) {
                Ok(reply) => reply.or_else(|| id.is_some().then(|| json!({ "type": "ok" }))),
                Err(reason) => Some(json!({ "type": "error", "line": number, "reason": reason })),
            };
            if let Some(mut reply) = reply {
                id.into_iter().for_each(|id| reply["id"] = id);
                self.lines.send(&reply);
            }
            // A web page can make a browser connect here, but cannot choose its first line.
            if self.attached.is_none() {
                return self.lines.close();
            }
        }
    }

    fn obey(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        station: StationId,
        log: &mut Journal,
        message: AssetMessage,
    ) -> Result<Option<Value>, String> {
        let image = node.image();
        match (message, &mut self.attached) {
            (AssetMessage::Declare(terms), None) => {
                let (declaration, requests) = terms.resolve(image)?;
                let mut asset = OwnedAsset::attach(node, declaration).map_err(|e| e.to_string())?;
                let handle = |it: Request| asset.handle(node, now, it);
                if let Err(why) = requests.into_iter().try_for_each(handle) {
                    asset.detach(node);
                    return Err(format!("controls: {why}"));
                }
                self.attached = Some((asset, Coordinates::new(terms.coordinates, image)));
                Ok(Some(outgoing::welcome(image, station)))
            }
            (AssetMessage::Declare(_), Some(_)) => Err("connect again to declare anew".into()),
            (_, None) => Err("the first message must be `declare`".into()),
            (AssetMessage::Order { order }, Some(_)) => {
                let give = |command| match command {
                    Command::Order(_) => node
                        .handle_command(now, command)
                        .map_err(|why| why.to_string()),
                    _ => Err("that is a crew's command, which has a message of its own".into()),
                };
                log.give(order.replace(char::is_control, " ").trim(), give)
                    .map(|_| None)
            }
            (message, Some((asset, coordinates))) => {
                let request = message.resolve(node, coordinates)?;
                let result = asset.handle(node, now, request);
                result.map(|()| None).map_err(|why| why.to_string())
            }
        }
    }

    fn tell(&mut self, node: &mut Node<'_>, now: Instant) {
        let Some((asset, coordinates)) = &mut self.attached else {
            return;
        };
        for _ in 0..MAX_LINES {
            let Some(stimulus) = self.lines.flush().then(|| asset.poll(node, now)).flatten() else {
                return;
            };
            let line = outgoing::line(stimulus, node.image(), coordinates);
            line.into_iter().for_each(|line| self.lines.send(&line));
        }
    }
}
