//! A session's part in a rewind: the node works out the new run's first world from its recording.

use std::io;

use spm_base::time;
use spm_engine::Node;
use spm_recording::Recording;

use super::Session;

/// It works for so long at a time, so that no slot is missed.
const STINT_US: u64 = 10_000;

/// The run that is being gone back through.
pub(super) struct Retrace {
    /// Without it, the node asks its peers for the world.
    recording: Option<Recording>,
    /// Whether there is more to do at once.
    pub is_busy: bool,
}

impl Session<'_> {
    pub(super) fn go_back(&mut self, node: &mut Node<'_>) -> io::Result<()> {
        if !node.is_going_back() {
            self.retrace = None;
            return Ok(());
        }
        let retrace = match &mut self.retrace {
            Some(retrace) => retrace,
            None => {
                self.store.sync()?;
                self.console.say("going back, for another attempt");
                let recording = Recording::read(self.store.path());
                let recording = recording.inspect_err(|why| self.console.say(why)).ok();
                self.retrace.insert(Retrace {
                    recording,
                    is_busy: true,
                })
            }
        };
        let began = time::now();
        loop {
            let entries = retrace.recording.iter().flat_map(Recording::stored);
            retrace.is_busy = node.go_back(self.clock.now(), entries);
            if !retrace.is_busy || time::now().since(began) > STINT_US {
                return Ok(());
            }
        }
    }
}
