//! A socket that the node shows its world on. A failure is reported once, and never ends the exercise.

use super::console::Console;
use super::radio::Transmitter;

pub struct Sender {
    protocol: &'static str,
    transmitter: Transmitter,
    is_failing: bool,
}

impl Sender {
    pub fn new(protocol: &'static str, transmitter: Transmitter) -> Self {
        Self {
            protocol,
            transmitter,
            is_failing: false,
        }
    }

    pub fn send(&mut self, datagram: &[u8], console: &mut Console) {
        let result = (self.transmitter)(datagram);
        let was_failing = std::mem::replace(&mut self.is_failing, result.is_err());
        if let (false, Err(error)) = (was_failing, result) {
            console.say(format!("cannot send {}: {error}", self.protocol));
        }
    }
}
