//! The node's end. Once it is open, nothing here waits for a reader.

mod frames;
mod requesters;
mod watch;

use std::sync::Arc;
use std::thread;
use std::time::{self, Duration};

use iceoryx2::port::notifier::Notifier;
use iceoryx2::port::publisher::PublisherCreateError;
use iceoryx2::port::server::Server;
use iceoryx2::prelude::*;
use spm_engine::{Dispatch, Image, Instant, Node, StationId, Tick};

use crate::layout::SpmShmReply;
use crate::raw::{self, Frames, Word};
use crate::services::{Ipc, Name, Services, MAX_PENDING_REQUESTS, MAX_READERS};
use frames::Writer;
use requesters::{Give, Requesters};
use watch::Watch;

/// While the world stands still a frame is sent this often, for its news and for new readers.
const STILL_PERIOD: Duration = Duration::from_millis(200);
/// Another process may be halfway through clearing away the last node of this name.
const OPEN_TRIES: usize = 10;
const OPEN_PAUSE: Duration = Duration::from_millis(100);

/// Why a node cannot share its memory.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// A live node has the name.
    #[error("another node on this computer has that name")]
    NameTaken,
    /// `iceoryx2` has failed.
    #[error("{0}")]
    Other(String),
}

fn other(error: impl ToString) -> OpenError {
    OpenError::Other(error.to_string())
}

/// A node's shared memory. Give it every dispatch, and serve it after each piece of work.
pub struct Port {
    _watch: Watch,
    frames: Frames,
    server: Server<Ipc, [u8], (), [u8], ()>,
    bell: Notifier<Ipc>,
    services: Arc<Services>,
    writer: Writer,
    requesters: Requesters,
    /// The tick of the last frame, and when that was sent.
    sent: Option<(Option<Tick>, time::Instant)>,
}

impl Port {
    /// Takes the name. Another thread calls `wake` whenever the port wants serving.
    pub fn open(
        name: &Name,
        image: &Image<'_>,
        station: StationId,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, OpenError> {
        let instance = u64::from_le_bytes(spm_base::key::random().map_err(other)?);
        let writer = Writer::new(image, station, instance);
        let mut taken = take_name(name, writer.max_bytes());
        for _ in 1..OPEN_TRIES {
            taken = taken.or_else(|_| {
                thread::sleep(OPEN_PAUSE);
                take_name(name, writer.max_bytes())
            });
        }
        let (services, frames, server) = taken?;
        let services = Arc::new(services);
        Ok(Self {
            bell: services.told.notifier_builder().create().map_err(other)?,
            _watch: Watch::start(services.clone(), wake)?,
            frames,
            server,
            services,
            writer,
            requesters: Requesters::default(),
            sent: None,
        })
    }

    /// Keeps something that the node has said, for the frames that follow.
    pub fn tell(&mut self, dispatch: Dispatch) {
        self.writer.keep(dispatch);
    }

    /// Sends a frame if one is due, and answers requests. `give` obeys a line of the console's words.
    pub fn serve(&mut self, node: &mut Node<'_>, now: Instant, give: &mut Give<'_>) {
        let tick = node.presented().map(|it| it.tick());
        let is_recent =
            |(sent, at): (_, time::Instant)| sent == tick && at.elapsed() < STILL_PERIOD;
        if !self.sent.is_some_and(is_recent) {
            self.send_frame(node, now);
        }
        self.answer(node, now, give);
        self.requesters.dismiss_those_gone(node, &self.services);
    }

    /// Sends a frame now. A node that leaves does this, so that its last dispatches are told.
    pub fn send_frame(&mut self, node: &Node<'_>, now: Instant) {
        self.sent = Some((node.presented().map(|it| it.tick()), time::Instant::now()));
        if (self.services.frames.dynamic_config()).number_of_subscribers() > 0 {
            (self.writer).send(&self.frames, node, now, self.requesters.gazes());
            self.bell.notify().ok();
        }
    }

    /// Whoever sends more meanwhile also wakes the node again.
    fn answer(&mut self, node: &mut Node<'_>, now: Instant, give: &mut Give<'_>) {
        let mut has_answered = false;
        for _ in 0..MAX_READERS * MAX_PENDING_REQUESTS {
            let Ok(Some(asked)) = self.server.receive() else {
                break;
            };
            let (client, request) = (asked.origin(), asked.payload());
            let reply = self.requesters.obey(node, now, client, request, give);
            has_answered |= raw::send_reply(&asked, &reply).is_some();
        }
        if has_answered {
            self.bell.notify().ok();
        }
    }
}

type Taken = (Services, Frames, Server<Ipc, [u8], (), [u8], ()>);

/// The service of frames has one publisher, so whoever makes that has the name.
fn take_name(name: &Name, max_frame_bytes: usize) -> Result<Taken, OpenError> {
    let services = Services::make(name).map_err(other)?;
    let frames = (services.frames.publisher_builder())
        .backpressure_strategy(BackpressureStrategy::DiscardData)
        .allocation_strategy(AllocationStrategy::Static)
        .initial_max_slice_len(max_frame_bytes / size_of::<Word>())
        .create()
        .map_err(|error| match error {
            PublisherCreateError::ExceedsMaxSupportedPublishers => OpenError::NameTaken,
            _ => other(error),
        })?;
    let server = (services.requests.server_builder())
        .backpressure_strategy(BackpressureStrategy::DiscardData)
        .initial_max_slice_len(size_of::<SpmShmReply>())
        .create()
        .map_err(other)?;
    Ok((services, frames, server))
}
