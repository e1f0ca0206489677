//! The thread that waits for requests, and looks for readers that were killed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use iceoryx2::port::notifier::Notifier;
use iceoryx2::prelude::PortFactory;

use super::{other, OpenError};
use crate::services::{Ipc, Services};

/// A reader that is killed keeps its systems for up to twice this.
const SEARCH_PERIOD: Duration = Duration::from_secs(1);

pub struct Watch {
    is_over: Arc<AtomicBool>,
    bell: Notifier<Ipc>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    pub fn start(
        services: Arc<Services>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, OpenError> {
        let listener = services.asked.listener_builder().create().map_err(other)?;
        let bell = services.asked.notifier_builder().create().map_err(other)?;
        let is_over = Arc::new(AtomicBool::new(false));
        let must_stop = is_over.clone();
        let thread = thread::spawn(move || {
            let mut searched = Instant::now();
            while !must_stop.load(Ordering::Acquire) {
                if listener.timed_wait(|_| {}, SEARCH_PERIOD).is_err() {
                    // The node is served at every tick anyway, and a fault must not make this spin.
                    thread::sleep(SEARCH_PERIOD / 10);
                }
                wake();
                // One that never asked holds nothing, and the next to come clears it away.
                let has_requesters = services.requests.dynamic_config().number_of_clients() > 0;
                if has_requesters && searched.elapsed() >= SEARCH_PERIOD {
                    services.clear_away_the_dead();
                    searched = Instant::now();
                }
            }
        });
        Ok(Self {
            is_over,
            bell,
            thread: Some(thread),
        })
    }
}

/// The thread's files are removed only if it ends before the process does.
impl Drop for Watch {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Release);
        self.bell.notify().ok();
        self.thread.take().map(JoinHandle::join);
    }
}
