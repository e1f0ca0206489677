//! The four `iceoryx2` services of one name. The node makes them, and readers open them.

use std::fmt;
use std::str::FromStr;

use iceoryx2::node::NodeCreationFailure;
use iceoryx2::prelude::*;
use iceoryx2::service::builder::{self, Builder};
use iceoryx2::service::port_factory::{event, publish_subscribe, request_response};

use crate::layout::SPM_SHM_VERSION;
use crate::raw::Word;

pub type Ipc = ipc_threadsafe::Service;

pub(crate) const MAX_READERS: usize = 16;
/// The frames that wait for a reader. One more takes the place of the oldest.
const MAX_WAITING_FRAMES: usize = 16;
/// The requests that one reader can have unanswered.
pub(crate) const MAX_PENDING_REQUESTS: usize = 4;
/// Leaves room for a process to open the services and learn that they have no place for it.
const MAX_PROCESSES: usize = 2 * MAX_READERS;
const MAX_NAME_BYTES: usize = 64;

/// The name by which readers find a node.
#[derive(Clone, Debug)]
pub struct Name(String);

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
        if (1..=MAX_NAME_BYTES).contains(&text.len()) && text.chars().all(is_plain) {
            return Ok(Self(text.into()));
        }
        Err(format!(
            "a name has 1 to {MAX_NAME_BYTES} letters, digits, `-`, `_` and `.`, such as A11"
        ))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Why the services could not be had.
#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error(transparent)]
    Process(#[from] NodeCreationFailure),
    #[error(transparent)]
    MakeFrames(#[from] builder::publish_subscribe::PublishSubscribeOpenOrCreateError),
    #[error(transparent)]
    MakeRequests(#[from] builder::request_response::RequestResponseOpenOrCreateError),
    #[error(transparent)]
    MakeBell(#[from] builder::event::EventOpenOrCreateError),
    #[error(transparent)]
    OpenFrames(#[from] builder::publish_subscribe::PublishSubscribeOpenError),
    #[error(transparent)]
    OpenRequests(#[from] builder::request_response::RequestResponseOpenError),
    #[error(transparent)]
    OpenBell(#[from] builder::event::EventOpenError),
}

pub struct Services {
    pub frames: publish_subscribe::PortFactory<Ipc, [Word], ()>,
    pub requests: request_response::PortFactory<Ipc, [u8], (), [u8], ()>,
    /// Wakes the readers, for a frame or a reply.
    pub told: event::PortFactory<Ipc>,
    /// Wakes the node, for a request.
    pub asked: event::PortFactory<Ipc>,
    /// What `iceoryx2` calls a node: this process, as others see it live or die.
    process: Node<Ipc>,
}

impl Services {
    /// Makes them, or takes over those that readers have kept since the last node of this name.
    pub fn make(name: &Name) -> Result<Self, ServiceError> {
        let process = process()?;
        let bell = |part| {
            (builder(&process, name, part).event())
                .max_nodes(MAX_PROCESSES)
                .max_listeners(MAX_PROCESSES)
                .max_notifiers(MAX_PROCESSES)
                .event_id_max_value(0)
                .open_or_create()
        };
        let (told, asked) = (bell("told")?, bell("asked")?);
        let requests = (builder(&process, name, "requests").request_response::<[u8], [u8]>())
            .max_nodes(MAX_PROCESSES)
            .max_servers(1)
            .max_clients(MAX_READERS)
            .max_active_requests_per_client(MAX_PENDING_REQUESTS)
            .enable_safe_overflow_for_requests(true)
            .enable_safe_overflow_for_responses(true)
            // A shot that its reader has given up waiting for must not be fired later.
            .enable_fire_and_forget_requests(false)
            .open_or_create()?;
        // Readers open this one first, so it is made last.
        let frames = (builder(&process, name, "frames").publish_subscribe::<[Word]>())
            .max_nodes(MAX_PROCESSES)
            .max_publishers(1)
            .max_subscribers(MAX_READERS)
            .subscriber_max_buffer_size(MAX_WAITING_FRAMES)
            .subscriber_max_borrowed_samples(2)
            .history_size(0)
            .enable_safe_overflow(true)
            .open_or_create()?;
        Ok(Self {
            frames,
            requests,
            told,
            asked,
            process,
        })
    }

    pub fn open(name: &Name) -> Result<Self, ServiceError> {
        let process = process()?;
        let service = |part| builder(&process, name, part);
        Ok(Self {
            frames: service("frames").publish_subscribe::<[Word]>().open()?,
            requests: (service("requests").request_response::<[u8], [u8]>()).open()?,
            told: service("told").event().open()?,
            asked: service("asked").event().open()?,
            process,
        })
    }

    /// Removes the ports and files of processes that were killed. It reads a few files for each
    /// process that uses `iceoryx2`, so it is not for every tick.
    pub fn clear_away_the_dead(&self) {
        self.process.try_cleanup_dead_nodes();
    }
}

/// Making one also clears away the dead.
fn process() -> Result<Node<Ipc>, NodeCreationFailure> {
    (NodeBuilder::new().signal_handling_mode(SignalHandlingMode::Disabled)).create()
}

fn builder(process: &Node<Ipc>, name: &Name, part: &str) -> Builder<Ipc> {
    let whole = ServiceName::new(&format!("spm/{SPM_SHM_VERSION}/{name}/{part}"));
    process.service_builder(&whole.expect("a name is short and plain"))
}
