//! `--shared-memory`: a session's side of the readers on its computer.

use miette::{Result, miette};
use spm_engine::{Image, Instant, Node};
use spm_shared_memory::{OpenError, Port};

use super::Session;
use crate::realtime::Setup;
use crate::realtime::console::Console;
use crate::realtime::input::{Input, Inputs};

pub fn open(
    image: &Image<'_>,
    setup: &Setup,
    console: &Console,
    inputs: Inputs,
) -> Result<Option<Port>> {
    let Some(name) = &setup.shared_memory else {
        return Ok(None);
    };
    // If the queue is full, the loop is awake already.
    let wake = move || drop(inputs.try_send(Input::Wake));
    let port = Port::open(name, image, setup.station, wake).map_err(|error| {
        let help = match error {
            OpenError::NameTaken => "Give each node a name of its own.",
            OpenError::Other(_) => {
                "This user must be able to write in /dev/shm and in iceoryx2's folder, \
                 which is /tmp/iceoryx2 unless ~/.config/iceoryx2/iceoryx2.toml names another."
            }
        };
        miette!(help = help, "--shared-memory {name}: {error}")
    })?;
    console.say(format!("readers share its memory as {name}"));
    Ok(Some(port))
}

impl Session<'_> {
    pub(super) fn serve_readers(&mut self, node: &mut Node<'_>, now: Instant) {
        let mut give = |node: &mut Node<'_>, line: &str| {
            let obey = |it| node.handle_command(now, it).map_err(|why| why.to_string());
            self.log.give(line, obey).map(drop)
        };
        (self.shared_memory.iter_mut()).for_each(|it| it.serve(node, now, &mut give));
    }
}
