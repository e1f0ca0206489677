//! The reader's end.

mod c;
mod frame;
mod progress;

use std::thread;
use std::time::{Duration, Instant};

use iceoryx2::port::listener::Listener;
use iceoryx2::port::notifier::Notifier;
use iceoryx2::port::subscriber::{Subscriber, SubscriberCreateError};
use iceoryx2::prelude::*;
use iceoryx2::service::builder::publish_subscribe::PublishSubscribeOpenError;
use zerocopy::FromBytes;

pub use frame::Frame;

use crate::layout::{SpmShmReply, SpmShmRequest};
use crate::raw::{self, Asker, Bytes, Word};
use crate::services::{Ipc, Name, ServiceError, Services, MAX_READERS};

/// How often a reader looks for a node that is not there yet.
const OPEN_PAUSE: Duration = Duration::from_millis(100);
/// A node that has been silent for this long may have been killed.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(1);

/// Why a reader has nothing.
#[derive(Debug, thiserror::Error)]
pub enum ReaderError {
    /// It has not started, has left, or was killed.
    #[error("no node of this user has that name, with this version of the layouts")]
    NoNode,
    /// The node is there, as far as is known.
    #[error("nothing has come from the node in time")]
    TimedOut,
    /// Every place is taken.
    #[error("a node takes at most {MAX_READERS} readers")]
    TooMany,
    /// `iceoryx2` has failed, or the node's bytes are wrong.
    #[error("{0}")]
    Other(String),
}

fn other(error: impl ToString) -> ReaderError {
    ReaderError::Other(error.to_string())
}

/// A reader of one name. It outlasts the node, and reads the next that takes the name.
pub struct Reader {
    frames: Subscriber<Ipc, [Word], ()>,
    told: Listener<Ipc>,
    /// Made for the first request, since the node then has to watch for this reader's death.
    asker: Option<(Asker, Notifier<Ipc>)>,
    services: Services,
    /// When the node was last heard, or searched for.
    checked: Instant,
}

impl Reader {
    /// Waits up to `patience` for a node to make the services.
    pub fn open(name: &Name, patience: Duration) -> Result<Self, ReaderError> {
        let began = Instant::now();
        let services = loop {
            match Services::open(name) {
                Ok(services) => break services,
                // Services that are being made or removed give many kinds of error.
                Err(_) if began.elapsed() < patience => thread::sleep(OPEN_PAUSE),
                Err(ServiceError::OpenFrames(PublishSubscribeOpenError::DoesNotExist)) => {
                    return Err(ReaderError::NoNode)
                }
                Err(error) => return Err(other(error)),
            }
        };
        let told = services.told.listener_builder().create().map_err(other)?;
        let frames = (services.frames.subscriber_builder().create()).map_err(|it| match it {
            SubscriberCreateError::ExceedsMaxSupportedSubscribers => ReaderError::TooMany,
            _ => other(it),
        })?;
        Ok(Self {
            frames,
            told,
            asker: None,
            services,
            checked: Instant::now(),
        })
    }

    /// The oldest frame that waits, or the first to come within `patience`. Hold at most one more.
    pub fn next(&mut self, patience: Duration) -> Result<Frame, ReaderError> {
        let sample = self.wait_for(patience, |reader| reader.frames.receive().map_err(other));
        Frame::checked(sample?).ok_or_else(|| other("the node has sent a damaged frame"))
    }

    /// Sends the bytes of a request, and waits for the reply.
    fn ask(&mut self, request: &Bytes, patience: Duration) -> Result<SpmShmReply, ReaderError> {
        let (asker, bell) = match &self.asker {
            Some(made) => made,
            None => self.asker.insert(self.make_asker()?),
        };
        let pending = raw::send_request(asker, request);
        let pending = pending.ok_or_else(|| other("the request could not be sent"))?;
        if pending.number_of_server_connections() == 0 {
            return Err(ReaderError::NoNode);
        }
        bell.notify().map_err(other)?;
        let reply = self.wait_for(patience, |_| pending.receive().map_err(other))?;
        SpmShmReply::read_from_bytes(&reply).map_err(|_| other("the node's reply is damaged"))
    }

    fn make_asker(&self) -> Result<(Asker, Notifier<Ipc>), ReaderError> {
        let asker = (self.services.requests.client_builder())
            .backpressure_strategy(BackpressureStrategy::DiscardData)
            .initial_max_slice_len(size_of::<SpmShmRequest>())
            .create();
        let bell = self.services.asked.notifier_builder().create();
        Ok((asker.map_err(other)?, bell.map_err(other)?))
    }

    fn wait_for<T>(
        &mut self,
        patience: Duration,
        receive: impl Fn(&Self) -> Result<Option<T>, ReaderError>,
    ) -> Result<T, ReaderError> {
        let began = Instant::now();
        loop {
            if let Some(received) = receive(self)? {
                self.checked = Instant::now();
                return Ok(received);
            }
            let left = patience.saturating_sub(began.elapsed());
            if left.is_zero() {
                return Err(self.reason_for_silence());
            }
            // A signal cuts the wait short, which does no harm.
            self.told.timed_wait(|_| {}, left).ok();
        }
    }

    fn reason_for_silence(&mut self) -> ReaderError {
        if self.checked.elapsed() >= SUSPICIOUS_SILENCE {
            self.services.clear_away_the_dead();
            self.checked = Instant::now();
        }
        match self.services.frames.dynamic_config().number_of_publishers() {
            0 => ReaderError::NoNode,
            _ => ReaderError::TimedOut,
        }
    }
}
