//! One connection to the asset port, and its asset.

use serde_json::{Number, Value};
use spm_base::owned::OwnedAsset;
use spm_engine::asset::{Request, Stimulus};
use spm_engine::{Command, Tick};

use super::coordinates::Coordinates;
use super::grants::{Grant, NOT_GRANTED};
use super::incoming::{AssetMessage, AssetTerms};
use super::lines::Lines;
use super::mail::{Mailbox, Serial};
use super::reply::Asked;
use super::{MAX_LINES, Turn, outgoing};
use crate::realtime::clock::Pace;

/// A client with this many bytes unread, mail apart, is not listened to until it reads them.
const MAX_UNSENT_BYTES: usize = 64 * 1024;
/// The same under a granted clock. There a rig may read one of its connections at a time, and the
/// world is far faster than a reader, so much more is kept.
const MAX_UNSENT_GRANTED_BYTES: usize = 16 << 20;
const MAX_PUT_OFF: usize = 1024;

/// Something that may change the world.
enum Decision {
    Request(Request),
    Order(String),
}

pub struct Client {
    pub serial: Serial,
    pub lines: Lines,
    attached: Option<(OwnedAsset, Coordinates)>,
    pub name: Option<String>,
    pub mailbox: Mailbox,
    /// Whether it has asked for the clock, and has not been detached.
    pub holds_clock: bool,
    grant: Option<Grant>,
    /// Its decisions of this tick, while they wait for the other holders of the clock.
    put_off: Vec<(Asked, Decision)>,
}

impl Client {
    pub fn new(serial: Serial, lines: Lines) -> Self {
        Self {
            serial,
            lines,
            attached: None,
            name: None,
            mailbox: Mailbox::default(),
            holds_clock: false,
            grant: None,
            put_off: Vec::new(),
        }
    }

    pub fn is_attached(&self) -> bool {
        self.attached.is_some()
    }

    /// An asset that has gone leaves its name free at once.
    pub fn is_called(&mut self, name: &str) -> bool {
        self.name.as_deref() == Some(name) && !self.lines.has_hung_up()
    }

    pub fn has_granted(&self) -> bool {
        self.grant.is_some()
    }

    pub fn is_far_behind(&mut self, pace: Pace) -> bool {
        let most = match pace {
            Pace::Real => MAX_UNSENT_BYTES,
            _ => MAX_UNSENT_GRANTED_BYTES,
        };
        let unsent = self.lines.unsent_bytes();
        unsent >= most && unsent >= most + self.mailbox.waiting_bytes(&self.lines)
    }

    /// Attaches its asset, and gives the welcome.
    pub fn declare(&mut self, turn: &mut Turn<'_, '_>, terms: AssetTerms) -> Result<Value, String> {
        if terms.clock && turn.pace == Pace::Real {
            return Err(format!("clock: {NOT_GRANTED}"));
        }
        let (node, now) = (&mut *turn.node, turn.now);
        let image = node.image();
        let (declaration, requests) = terms.resolve(image)?;
        let mut asset = OwnedAsset::attach(node, declaration).map_err(|e| e.to_string())?;
        let handle = |it: Request| asset.handle(node, now, it);
        if let Err(why) = requests.into_iter().try_for_each(handle) {
            asset.detach(node);
            return Err(format!("controls: {why}"));
        }
        self.attached = Some((asset, Coordinates::new(terms.coordinates, image)));
        (self.name, self.holds_clock) = (terms.name, terms.clock);
        Ok(outgoing::welcome(image, turn.station))
    }

    /// Hands back its systems and the clock.
    pub fn detach(&mut self, turn: &mut Turn<'_, '_>) {
        if let Some((mut asset, _)) = self.attached.take() {
            asset.detach(turn.node);
        }
        self.holds_clock = false;
    }

    pub fn grant(&mut self, turn: &Turn<'_, '_>, asked: &Asked, t_s: Number) -> Result<(), String> {
        if turn.pace == Pace::Real {
            return Err(NOT_GRANTED.into());
        }
        let present = turn.node.presented().map_or(Tick(0), |it| it.tick());
        self.grant = Some(Grant::new(asked.clone(), t_s, present)?);
        self.holds_clock = true;
        Ok(())
    }

    /// Takes an order, or a message for the engine. With `is_put_off`, one that may change the
    /// world waits for [`carry_out_put_off`](Self::carry_out_put_off).
    pub fn decide(
        &mut self,
        turn: &mut Turn<'_, '_>,
        (asked, message): (&Asked, AssetMessage),
        is_put_off: bool,
    ) -> Result<(), String> {
        let decision = match (message, &self.attached) {
            (AssetMessage::Order { order }, _) => Decision::Order(order),
            (message, Some((_, it))) => Decision::Request(message.resolve(turn.node, it)?),
            (_, None) => return Ok(()),
        };
        if !is_put_off || matches!(decision, Decision::Request(it) if it.only_watches()) {
            return self.carry_out(turn, decision);
        } else if self.put_off.len() == MAX_PUT_OFF {
            return Err(format!("at most {MAX_PUT_OFF} requests wait for one tick"));
        }
        self.put_off.push((asked.clone(), decision));
        Ok(())
    }

    pub fn carry_out_put_off(&mut self, turn: &mut Turn<'_, '_>) {
        for (asked, decision) in std::mem::take(&mut self.put_off) {
            if let Err(reason) = self.carry_out(turn, decision) {
                self.lines.send(asked.error(&reason));
            }
        }
    }

    fn carry_out(&mut self, turn: &mut Turn<'_, '_>, decision: Decision) -> Result<(), String> {
        let (node, now) = (&mut *turn.node, turn.now);
        match (decision, &mut self.attached) {
            (Decision::Request(request), Some((asset, _))) => {
                (asset.handle(node, now, request)).map_err(|why| why.to_string())
            }
            (Decision::Request(_), None) => Ok(()),
            (Decision::Order(order), _) => {
                let give = |command| match command {
                    Command::Order(_) => node
                        .handle_command(now, command)
                        .map_err(|why| why.to_string()),
                    _ => Err("that is a crew's command, which has a message of its own".into()),
                };
                let line = order.replace(char::is_control, " ");
                turn.log.give(line.trim(), give).map(drop)
            }
        }
    }

    /// Puts a letter behind the events that have happened so far.
    pub fn post(
        &mut self,
        turn: &mut Turn<'_, '_>,
        from: Serial,
        letter: &str,
    ) -> Result<(), String> {
        let name = self.name.as_deref().unwrap_or_default();
        let full = format!("to: the queue of `{name}` is full, since it is not reading");
        if self.mailbox.is_full(&mut self.lines) {
            return Err(full);
        }
        // The engine gives every event that waits before anything else.
        while let Some(Stimulus::Dispatch(_)) = self.tell_one(turn) {}
        self.mailbox.post(&mut self.lines, from, letter);
        Ok(())
    }

    /// Tells it what it has room for. In real time a slow client is simply not polled, so the
    /// engine's rules for a slow asset apply to it. One that holds the clock is told everything.
    pub fn tell(&mut self, turn: &mut Turn<'_, '_>) {
        if turn.pace == Pace::Real {
            let mut is_told = || self.lines.flush() && self.tell_one(turn).is_some();
            (0..MAX_LINES).all(|_| is_told());
            return;
        }
        while (self.holds_clock || !self.is_far_behind(turn.pace)) && self.tell_one(turn).is_some()
        {
        }
        let world = turn.node.presented().filter(|_| turn.pace != Pace::Working);
        if let Some(granted) = (self.grant.as_ref().zip(world)).and_then(|(it, w)| it.answer(w)) {
            self.lines.send(granted);
            self.grant = None;
        }
    }

    fn tell_one(&mut self, turn: &mut Turn<'_, '_>) -> Option<Stimulus> {
        let (asset, coordinates) = self.attached.as_mut()?;
        let stimulus = asset.poll(turn.node, turn.now)?;
        if let Some(line) = outgoing::line(stimulus, turn.node.image(), coordinates) {
            self.lines.send(line);
        }
        Some(stimulus)
    }
}
