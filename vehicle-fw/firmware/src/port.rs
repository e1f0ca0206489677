//! The asset port: one asset, a console and the node's recording, on one UART.

/// What passes on it.
pub mod message {
    pub use spm_edge::port::{Status as JudgedStatus, *};
}

use core::mem::{MaybeUninit, take};
use core::ops::Range;

use embedded_io::{Write, WriteReady};
use heapless::{Deque, Vec};
use spm_edge::loading::{Loader, PIECE_BYTES};
use spm_edge::port::{
    self, Ask, Digest, Framed, Identity, Load, Piece, Place, Readings, Refused, ServiceError,
    Status, Stimulus, Tell, Why,
};
use spm_edge::start::is_playing;
use spm_engine::asset::{Asset, Declaration, Declined};
use spm_engine::{Command, Dispatch, Instant, MAX_FRAME_BYTES, Node, StationId, Stored, Work};

use crate::radio::Deframer;
use crate::store::{MappedFlash, Store, StoreCursor};

const UNABLE: Refused = Refused::Service(ServiceError::Unable);
const QUEUE_LENGTH: usize = 24;
/// The stream leaves this much of the queue for replies.
const REPLY_ROOM: usize = 8;
/// A port that takes all it is given must not keep the loop for long. Fewer than this, and a sight
/// picture would be spread over so many turns that a rebuild made it late.
const FRAMES_PER_POLL: usize = 32;

/// A [`Tell`] that waits for the line. The queue would be several times as large if it held those.
#[derive(Clone, Copy)]
enum QueuedTell {
    Booted,
    Reply(u8, Result<(), Refused>),
    /// The status is read when its turn comes.
    Status,
    Digest(Digest),
    Notice(u32, port::Dispatch),
    Why(Why),
    Place(Place),
    Readings(Readings),
    /// With its challenge, and the key's id.
    Identity(u64, u16),
}

/// The asset port, which never waits.
///
/// Give it each received byte with [`hear`](Self::hear), what the node returns with
/// [`worked`](Self::worked) and [`dispatched`](Self::dispatched), and [`poll`](Self::poll) it in
/// the loop. On a slow line an asset gets fewer poses, and the recording lags, since it is read
/// from the store. When too many messages wait, digests and notices are dropped first, and then
/// asks, which have no effect.
pub struct Port<'a, Uart> {
    uart: Uart,
    deframer: Deframer,
    framed: Framed,
    /// The part of `framed` that the UART has yet to take.
    unsent: Range<usize>,
    count: u8,
    queue: Deque<QueuedTell, QUEUE_LENGTH>,
    station: Option<u8>,
    asset: Asset<'a>,
    is_declared: bool,
    streams: bool,
    /// The entry being streamed and how much of it has gone, unless the stream is to begin.
    place: Option<(StoreCursor, usize)>,
    digest: Option<Digest>,
    /// It is here if the board can be loaded, until a load has begun.
    pub(crate) loader: Option<Loader>,
    pub(crate) wants_readings: bool,
}

impl<'a, Uart: Write + WriteReady> Port<'a, Uart> {
    /// `memory` is [`Asset::memory_needed`] bytes. With `streams` it streams without being asked.
    #[inline(never)]
    pub fn new(
        uart: Uart,
        node: &mut Node<'_>,
        station: Option<StationId>,
        streams: bool,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, Declined> {
        let mut port = Self {
            uart,
            deframer: Deframer::default(),
            framed: [0; _],
            unsent: 0..0,
            count: 0,
            queue: Deque::new(),
            station: station.map(|station| station.0),
            asset: Asset::attach(node, Declaration::default(), memory)?,
            is_declared: false,
            streams,
            place: None,
            digest: None,
            loader: None,
            wants_readings: false,
        };
        port.tell(QueuedTell::Booted);
        Ok(port)
    }

    /// Takes a received byte, and does what is asked if it ends a frame.
    pub fn hear(&mut self, node: &mut Node<'_>, now: Instant, byte: u8) {
        // An ask borrows from its frame, so that must be apart from the port that obeys it.
        let frame = self
            .deframer
            .push(byte)
            .map(Vec::<u8, MAX_FRAME_BYTES>::from_slice);
        let Some(Ok(frame)) = &frame else {
            return;
        };
        let Some((count, ask)) = port::open(frame) else {
            return;
        };
        if self.queue.len() + 2 <= QUEUE_LENGTH {
            let outcome = ask.map_or(Err(Refused::Unknown), |ask| self.obey(node, now, ask));
            self.tell(QueuedTell::Reply(count, outcome));
        }
    }

    fn obey(&mut self, node: &mut Node<'_>, now: Instant, ask: Ask<'_>) -> Result<(), Refused> {
        match ask {
            Ask::Declare(declaration) => {
                self.asset.declare(node, declaration.into())?;
                self.is_declared = true;
            }
            Ask::Detach => {
                self.asset.detach(node);
                self.is_declared = false;
            }
            Ask::Request(_) if !self.is_declared => return Err(Refused::NotDeclared),
            Ask::Request(request) => {
                self.asset.handle(node, now, request.into())?;
            }
            Ask::Start(start) => node.handle_start(start.into()).or(Err(Refused::Start))?,
            Ask::Order(order) => give(node, now, order.into())?,
            Ask::NumberedOrder(it) => give(node, now, it.order().ok_or(Refused::Unknown)?)?,
            Ask::FullOrder(it) => give(node, now, it.order().ok_or(Refused::Unknown)?)?,
            Ask::Status => self.tell(QueuedTell::Status),
            Ask::Stream(streams) => (self.streams, self.place) = (streams, None),
            Ask::Readings => self.wants_readings = true,
            Ask::Identify => {
                let loader = self.loader.as_mut().ok_or(UNABLE)?;
                let identity = QueuedTell::Identity(loader.challenge(now.0), loader.key_id());
                self.tell(identity);
            }
            Ask::Load(load) => self.begin_load(node, now, load).map_err(Refused::Service)?,
            Ask::Collect { .. } => return Err(UNABLE),
        }
        Ok(())
    }

    /// The rest of a load is done with no node, since the node reads the flash that is then written.
    fn begin_load(
        &mut self,
        node: &Node<'_>,
        now: Instant,
        load: Load<'_>,
    ) -> Result<(), ServiceError> {
        let loader = self.loader.as_mut().ok_or(ServiceError::Unable)?;
        let own_name = (self.station).map(|it| node.image().station_name(StationId(it)));
        match load {
            // A spare may have been drawn into the run under the name that it happens to have.
            Load::Begin { name, .. } if Some(name) == own_name && is_playing(&node.status(now)) => {
                Err(ServiceError::RunOn)
            }
            Load::Begin {
                name,
                length,
                proof,
            } => {
                loader.begin(name, length, proof)?;
                (self.streams, self.is_declared) = (false, false);
                Ok(())
            }
            _ => Err(ServiceError::OutOfOrder),
        }
    }

    /// Answers an ask for them.
    pub(crate) fn tell_readings(&mut self, readings: Readings) {
        self.wants_readings = false;
        self.tell(QueuedTell::Readings(readings));
    }

    fn status(&self, node: &Node<'_>, now: Instant) -> Status {
        let status = node.status(now);
        Status {
            fingerprint: node.image().fingerprint(),
            station: self.station,
            start: status.start.map(Into::into),
            gps_us: status.gps_us,
            heard: status.heard.0,
            is_level: status.is_level,
            is_joined: status.is_joined,
            leads: status.leads,
            has_ended: status.has_ended,
            backlog: status.backlog,
            digest: self.digest,
        }
    }

    /// Takes what [`Node::work`] has just returned.
    pub fn worked(&mut self, node: &Node<'_>, now: Instant, work: Work) {
        let Work::Sealed { number, digest } = work else {
            return;
        };
        let status = node.status(now);
        let digest = Digest {
            run: status.start.map_or(0, |start| start.run.0),
            seal: number,
            tick: status.settled.0,
            digest,
            certified_seal: status.certified_seal,
        };
        self.digest = Some(digest);
        self.stream(QueuedTell::Digest(digest));
    }

    /// Takes what [`Node::poll_dispatch`] has returned.
    pub fn dispatched(&mut self, node: &Node<'_>, now: Instant, dispatch: Dispatch) {
        match dispatch {
            Dispatch::Provisional(_) | Dispatch::Confirmed(_) | Dispatch::Withdrawn(_) => {}
            Dispatch::Started(run) => {
                self.digest.take_if(|digest| digest.run != run.0);
                self.place = None;
            }
            _ => {
                if let Some(notice) = port::Dispatch::of(dispatch) {
                    self.stream(QueuedTell::Notice(
                        node.tick(now).unwrap_or_default().0,
                        notice,
                    ));
                }
            }
        }
    }

    /// The latest digest matters most, so the oldest that waits makes way.
    fn stream(&mut self, tell: QueuedTell) {
        let is_crowded = |queue: &Deque<_, QUEUE_LENGTH>| queue.len() + REPLY_ROOM >= QUEUE_LENGTH;
        if is_crowded(&self.queue) && matches!(self.queue.front(), Some(QueuedTell::Digest(_))) {
            self.queue.pop_front();
        }
        if self.streams && !is_crowded(&self.queue) {
            self.tell(tell);
        }
    }

    fn tell(&mut self, tell: QueuedTell) {
        self.queue.push_back(tell).ok();
    }

    /// Gives the UART what it will take, and says whether there may be more to send. With no
    /// store the stream has no seals.
    pub fn poll(
        &mut self,
        node: &mut Node<'_>,
        now: Instant,
        store: Option<&Store<impl MappedFlash>>,
    ) -> bool {
        for _ in 0..FRAMES_PER_POLL {
            if !self.feed() {
                return true;
            }
            // Stimuli and the stream take turns, so that neither starves the other.
            let mut tell = None;
            for turn in [self.count, !self.count] {
                tell = tell.or_else(|| match turn % 2 {
                    _ if self.streams && self.place.is_none() => Some(self.begin(node, now)),
                    _ if !self.queue.is_empty() => self.next_waiting(node, now),
                    0 if self.is_declared => self.next_stimulus(node, now),
                    1 if self.streams => self.next_piece(store?),
                    _ => None,
                });
            }
            let Some(tell) = tell else {
                return self.streams && self.place.is_none();
            };
            self.unsent = 0..port::frame(self.count, &tell, &mut self.framed).unwrap_or(0);
            self.count = self.count.wrapping_add(1);
        }
        true
    }

    /// Says whether the frame has gone. After an error it is dropped, and the next zero ends it.
    fn feed(&mut self) -> bool {
        let mut unsent = take(&mut self.unsent);
        while !unsent.is_empty() {
            let written = self.uart.write_ready().and_then(|is_ready| match is_ready {
                true => self.uart.write(&self.framed[unsent.clone()]),
                false => Ok(0),
            });
            match written {
                Ok(0) => {
                    self.unsent = unsent;
                    return false;
                }
                Ok(count) => unsent.start += count,
                Err(_) => break,
            }
        }
        true
    }

    fn begin(&mut self, node: &Node<'_>, now: Instant) -> Tell<'static> {
        self.place = Some((StoreCursor::default(), 0));
        // A listener that comes after the run's end would otherwise get no digest at all.
        if let Some(digest) = self.digest {
            self.stream(QueuedTell::Digest(digest));
        }
        Tell::Stream {
            fingerprint: node.image().fingerprint(),
            station: self.station,
            start: node.status(now).start.map(Into::into),
        }
    }

    fn next_waiting<'i>(&mut self, node: &Node<'i>, now: Instant) -> Option<Tell<'i>> {
        Some(match self.queue.pop_front()? {
            QueuedTell::Booted => Tell::Booted,
            QueuedTell::Reply(count, outcome) => Tell::Reply(count, outcome),
            QueuedTell::Status => Tell::Status(self.status(node, now)),
            QueuedTell::Digest(digest) => Tell::Digest(digest),
            QueuedTell::Notice(tick, notice) => Tell::Notice(tick, notice),
            QueuedTell::Why(why) => Tell::Why(why),
            QueuedTell::Place(place) => Tell::Place(place),
            QueuedTell::Readings(readings) => Tell::Readings(readings),
            QueuedTell::Identity(challenge, key_id) => Tell::Identity(Identity {
                name: node.image().station_name(StationId(self.station?)),
                fingerprint: Some(node.image().fingerprint()),
                key_id,
                challenge,
                is_board: true,
            }),
        })
    }

    /// Passes over whatever the port has no message for.
    fn next_stimulus(&mut self, node: &mut Node<'_>, now: Instant) -> Option<Tell<'static>> {
        let mut stimuli = core::iter::from_fn(|| self.asset.poll(node, now));
        let (stimulus, whole) = stimuli.find_map(|it| Some((Stimulus::of(it)?, it)))?;
        // Stimuli are read only while the queue is empty, so these have room and come next.
        if let Some(why) = Why::of(whole) {
            self.tell(QueuedTell::Why(why));
        }
        if let Some(place) = Place::of(whole) {
            self.tell(QueuedTell::Place(place));
        }
        Some(Tell::Stimulus(stimulus))
    }

    fn next_piece<'s>(&mut self, store: &'s Store<impl MappedFlash>) -> Option<Tell<'s>> {
        loop {
            let (place, offset) = self.place.as_mut()?;
            if !store.has(*place) {
                self.place = None;
                return None;
            }
            let (here, entry) = store.entry_at(*place)?;
            let (is_checkpoint, seal, body) = match entry {
                Some(Stored::Seal(seal, body)) => (false, seal, body),
                Some(Stored::Checkpoint(seal, body)) => (true, seal, body),
                _ => (false, 0, &[][..]),
            };
            let rest = body.get(*offset..).unwrap_or_default();
            let Some(bytes) = rest.chunks(PIECE_BYTES).next() else {
                (*place, *offset) = (here.end, 0);
                continue;
            };
            let piece = Piece {
                is_checkpoint,
                seal,
                length: body.len() as u32,
                offset: *offset as u32,
                bytes,
            };
            (*place, *offset) = (here.start, *offset + bytes.len());
            return Some(Tell::Piece(piece));
        }
    }
}

fn give(node: &mut Node<'_>, now: Instant, order: spm_engine::Order) -> Result<(), Declined> {
    node.handle_command(now, Command::Order(order))?;
    Ok(())
}
